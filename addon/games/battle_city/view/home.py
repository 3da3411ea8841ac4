"""The title screen. It keeps to the left of a wide view and the ends of a tall one, clear of the tank."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ....play.hud import screens
from ....play.hud.pen import DISPLAY, LEFT, MIDDLE, RIGHT, Pen
from ....play.hud.rect import FILL, Rect
from ....play.hud.shapes import Line, faded
from ....play.hud.widgets import button, chip, choice, legend
from .choices import CAMPAIGNS
from .guide import GUIDE
from .parts import key_lines, plate
from .stage_picker import stage_card

if TYPE_CHECKING:
    from .director import Director


def home(director: Director) -> None:
    session = director.session
    hud, area = session.hud, session.hud.area
    header, body = screens.bar(hud), screens.below_bar(hud)
    with screens.sliding_in(hud):
        (_tall if area.height > area.width else _wide)(director, body)
    screens.top_bar(session, header)
    both = header.width >= 780
    strip = header.place(330 if both else 136, header.height, LEFT).inset(0, -4 * both)
    director.switch.draw(strip, 62 if both and header.y >= 20 else 44)


def _wide(director: Director, body: Rect) -> None:
    hud = director.session.hud
    side, stage = body.columns(min(max(hud.area.width * 0.4 - body.x, 272), 420), FILL, gap=8)
    roomy = side.height >= 520 and side.width >= 320
    card = side.inset(0, 8 * roomy).place(side.width, 580 if roomy else 400)
    plate(hud, card, 18, 8)
    if roomy:
        name, tagline, players, campaign, where, play, extras = card.inset(20).rows(
            card.height * 0.145, 34, 38, 38, FILL, 58, 30, gap=10
        )
        hud.label(tagline, hud.text("tagline"), 14, hud.theme.faint, align=MIDDLE, lines=2)
    else:
        tight = card.height < 370
        row = 30 if tight else 36
        name, players, campaign, where, play, extras = card.inset(9 if tight else 14).rows(
            card.height * 0.115, row, row, FILL, row + 12, 26, gap=5 if tight else 10
        )
    _options(director, name, players, campaign)
    stage_card(director, where)
    _play(director, play)
    if extras.width >= 360:
        watch, replay, guide = extras.columns(FILL, extras.width * 0.38, FILL, gap=2)
    else:
        watch, replay = extras.columns(FILL, extras.width * 0.55, gap=2)
        guide = None
    _extras(director, watch, replay, guide)
    record, spare, _ = stage.rows(28, 32, FILL, gap=6)
    if not guide:
        _guide_button(director, (spare if director.session.best else record).place(130, 32, RIGHT, 0))
    _record(director, record, RIGHT)
    _keys(director, stage, RIGHT)


def _tall(director: Director, body: Rect) -> None:
    hud = director.session.hud
    body, roomy = body.place(560, body.height), body.height > 740
    top, middle, card = body.rows(138 if roomy else 88, FILL, 196 if roomy else 126, gap=6)
    plate(hud, top, 16, 5)
    name, options = top.inset(12 if roomy else 8).rows(FILL, 38 if roomy else 30, gap=6)
    players, campaign = options.columns(options.width * 0.38, FILL, gap=8)
    _options(director, name, players, campaign)
    _record(director, middle.place(middle.width, 26, down=0), RIGHT)
    _keys(director, middle, MIDDLE)
    plate(hud, card, 16, 5)
    above, extras = card.inset(12 if roomy else 8).rows(FILL, 28 if roomy else 26, gap=6)
    if roomy:
        where, play = above.rows(FILL, 50, gap=8)
    else:
        where, play = above.columns(FILL, 138, gap=10)
    stage_card(director, where)
    _play(director, play.place(play.width, 60))
    _extras(director, *extras.columns(FILL, FILL, FILL, gap=4))


def _logo(pen: Pen, rect: Rect, name: str) -> None:
    """The name and a "3D" tag, over a strip of hazard stripes where there is room."""
    theme = pen.theme
    if rect.height >= 60:
        rect, strip = rect.rows(FILL, 8, gap=6)
        for n in range(int(strip.width // 14)):
            x = strip.x + strip.width % 14 / 2 + 14 * n + 3
            ends = [(a * pen.scale, b * pen.scale) for a, b in ((x, strip.bottom - 1), (x + 7, strip.y + 1))]
            pen.shapes.append(Line(ends[0], ends[1], 3.5 * pen.scale, faded(theme.accent, 0.85)))
    size = round(rect.height * (1.0 if name.isascii() else 0.8))
    size = min(size, int(size * (rect.width - 4) / (pen.measure(name, size, DISPLAY) + size * 1.1)))
    widths = pen.measure(name, size, DISPLAY), size * 0.95
    words, tag = rect.place(sum(widths) + size * 0.15, rect.height).columns(*widths, gap=size * 0.15)
    pen.label(words, name, size, face=DISPLAY)
    tag = tag.place(tag.width, size * 0.8)
    pen.box(tag, theme.accent, size * 0.14)
    pen.label(tag, "3D", round(size * 0.62), theme.on_accent, DISPLAY, MIDDLE)


def _options(director: Director, name: Rect, players: Rect, campaign: Rect) -> None:
    hud, choices = director.session.hud, director.choices
    hud.stamp(_logo, name, hud.text("name"))
    size = 14 if players.height > 34 else 12
    crews = {str(count): hud.text(f"players.{count}") for count in (1, 2)}
    if picked := choice(hud, "players", players, crews, str(choices.players), size):
        director.choose(players=int(picked))
    campaigns = {key: hud.text(f"campaign.{key}") for key in CAMPAIGNS}
    if picked := choice(hud, "campaign", campaign, campaigns, choices.campaign, size):
        director.choose(campaign=picked)


def _play(director: Director, rect: Rect) -> None:
    hud = director.session.hud
    size = 22 if rect.height > 50 and rect.width > 200 else 18
    if not director.choices.count:
        if button(hud, "pack", rect, hud.text("pack.open"), "folder", "main", size, main=True):
            director.pick_pack()
    elif button(hud, "play", rect, hud.text("play"), "play", "main", size, main=True):
        director.play()


def _extras(director: Director, watch: Rect, replay: Rect, guide: Rect | None) -> None:
    hud = director.session.hud
    if screens.watch_buttons(director.session, watch, replay):
        director.play("bot")
    if guide and button(hud, "guide", guide, hud.text("guide"), "star", "plain", 13):
        hud.open(GUIDE)


def _guide_button(director: Director, rect: Rect) -> None:
    hud = director.session.hud
    if button(hud, "guide", rect, hud.text("guide"), "star", "float", 13):
        hud.open(GUIDE)


def _record(director: Director, rect: Rect, align: float) -> None:
    session, theme = director.session, director.session.hud.theme
    if session.best:
        words = session.text("best", score=f"{session.best:,}")
        chip(session.hud, rect, "flag", words, theme.paper, theme.accent, align)


def _keys(director: Director, room: Rect, align: float) -> None:
    session, lines = director.session, key_lines(director.session, director.choices.players)
    if room.width < 300:  # a line for each entry that matters
        lines = [(entry,) for line in lines for entry in line[:2]]
    for n, line in enumerate(reversed(lines)):
        session.hud.stamp(legend, room.place(room.width, 32, down=1).moved(0, -36 * n), line, align)
