"""Choosing where to fight: an endless map, or one stage of the classic campaign or of a pack."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from ....play.hud.pen import BOLD, HEAVY, MIDDLE
from ....play.hud.rect import FILL, Rect
from ....play.hud.widgets import button, choice, dialog, dialog_head
from ..sim.field import BIOMES, KINDS, Plan, plan_for
from .radar import field_map
from .theme import NIGHT

if TYPE_CHECKING:
    from .director import Director

STAGES = "stages"  # the dialog's name
COLUMNS, ROWS = 7, 5


def stage_card(director: Director, rect: Rect) -> None:
    """The map, beside its name and the buttons that change it."""
    hud, choices, text = director.session.hud, director.choices, director.session.text
    if not choices.count:
        hud.box(rect, NIGHT)
        hud.label(
            rect.inset(12, 4),
            text("pack.about"),
            14 if rect.height > 100 else 12,
            hud.theme.faint,
            align=MIDDLE,
            lines=4,
        )
        return
    side = min(rect.height, rect.width * 0.4 if rect.width > 300 else 76)
    chart, rest = rect.place(rect.width, max(side, min(rect.height, 110))).columns(side, FILL, gap=10)
    field_map(hud, chart.place(side, side), director.plan.tiles)
    tall = 36 if rest.height >= 110 else 30 if rest.height >= 70 else 26
    above, row = rest.rows(FILL, tall, gap=4)
    if choices.campaign == "endless":
        if rest.height >= 130:
            words, dice = above.rows(FILL, tall - 4, gap=2)
        else:
            words, corner = above.columns(FILL, tall + 4, gap=4)
            dice = corner.place(tall + 4, tall)
        _heading(director, words, text("map", seed=choices.seed), director.plan)
        if button(hud, "roll", dice, text("map.roll") if dice.width > 100 else "", "dice", size=13):
            choices.roll()
            director.go_home()
        names = {biome: text(f"biome.{biome}") for biome in BIOMES}
        if biome := choice(hud, "biome", row.inset(0, -2).moved(0, 2), names, choices.biome, 12):
            director.choose(biome=biome)
        return
    if choices.campaign == "pack":
        above, other = above.columns(FILL, tall + 4, gap=4)
        if button(hud, "pack", other.place(tall + 4, tall), icon="folder"):
            director.pick_pack()
    _heading(director, above, text("stage.of", number=choices.stage, count=choices.count), director.plan)
    before, every, after = row.columns(tall + 4, FILL, tall + 4, gap=5)
    step = button(hud, "next", after, icon="right") - button(hud, "previous", before, icon="left")
    if button(hud, "stages", every, text("stages.all"), "grid" if every.width > 130 else "", size=13):
        hud.open(STAGES)
    if step:
        choices.set_stage(choices.stage + step)
        director.go_home()


def _heading(director: Director, rect: Rect, over: str, plan: Plan) -> None:
    hud, roomy = director.session.hud, rect.height >= 56
    small, name = rect.place(rect.width, 64 if roomy else 36).rows(16 if roomy else 14, FILL)
    hud.label(small, over, 12, hud.theme.faint)
    hud.label(
        name,
        director.name_of(plan),
        20 if roomy and rect.width > 150 else 15,
        face=HEAVY,
        lines=2 if name.height > 44 else 1,
    )


def stages_dialog(director: Director) -> None:
    """Every stage's number, and the map of the one that the pointer or the focus is on."""
    hud, choices, text = director.session.hud, director.choices, director.session.text
    page, shown = (choices.stage - 1) // (COLUMNS * ROWS), choices.stage
    pages = math.ceil(choices.count / (COLUMNS * ROWS))
    with dialog(hud, 660, 360, 20 if hud.area.width > 700 else 12) as inside:
        head, body = inside.rows(34, FILL, gap=12)
        dialog_head(hud, head, text(f"campaign.{choices.campaign}"))
        grid, side = body.columns(FILL, body.width * 0.36, gap=14)
        cells = [
            cell for row in grid.rows(*[FILL] * ROWS, gap=5) for cell in row.columns(*[FILL] * COLUMNS, gap=5)
        ]
        for stage, cell in zip(range(page * len(cells) + 1, choices.count + 1), cells, strict=False):
            name, chosen = f"stage.{stage}", stage == choices.stage
            if button(hud, name, cell, str(stage), style="main" if chosen else "quiet", main=chosen):
                choices.set_stage(stage)
                director.go_home()
                hud.open("")
            if hud.focus == name or (not hud.focus and hud.pointer and cell.holds(hud.pointer)):
                shown = stage
        plan = plan_for(choices.setup(shown))
        chart, name, wave, _ = side.rows(side.width, 28, 34, FILL, gap=2)
        field_map(hud, chart, plan.tiles)
        hud.label(name, director.name_of(plan), 16, hud.theme.accent, HEAVY, MIDDLE)
        kinds = [
            f"{text(f'kind.{kind}')}\u00a0{plan.wave.count(kind)}" for kind in KINDS if kind in plan.wave
        ]
        hud.label(wave, " · ".join(kinds), 12, hud.theme.faint, align=MIDDLE, lines=2)
        if pages > 1:
            before, figure, after = head.place(240, 34, 1).columns(40, FILL, 40, 40, gap=4)[:3]
            hud.label(figure, f"{page + 1} / {pages}", 14, face=BOLD, align=MIDDLE)
            if step := button(hud, "next", after, icon="right") - button(
                hud, "previous", before, icon="left"
            ):
                choices.set_stage((page + step) % pages * len(cells) + 1)
                director.go_home()
