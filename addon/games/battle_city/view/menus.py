"""The pause and result cards."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from ....play.hud import results, screens
from ....play.hud.easing import ease_out
from ....play.hud.pen import BOLD, DISPLAY, HEAVY, LEFT, MIDDLE, RIGHT
from ....play.hud.rect import FILL, Rect
from ....play.hud.widgets import button, chip, dialog
from ....play.rules import State
from ..sim.numbers import KINDS
from .guide import GUIDE
from .parts import plate
from .radar import field_map
from .theme import KIND_COLOURS, NIGHT

if TYPE_CHECKING:
    from .director import Director

COUNT_SECONDS = 0.9
HUSH_SECONDS = 0.9  # Enter fires player two's gun, so a result waits for the keys to fall still


def pause(director: Director, state: State) -> None:
    session = director.session
    hud, text, theme = session.hud, session.text, session.hud.theme
    with dialog(hud, 400, 300, 20 if hud.area.height >= 440 else 12, screens.under_bar(session)) as inside:
        head, resume, others, switch = inside.rows(FILL, 52, 40, 36, gap=10)
        words, chart = head.columns(FILL, head.height, gap=10)
        title, stage, name, score = words.rows(FILL, 18, 24, 20)
        hud.label(title, text("paused").upper(), 40, face=DISPLAY)
        hud.label(stage, text("stage", number=director.setup["stage"]), 13, theme.faint)
        hud.label(name, director.name_of(director.plan), 18, theme.accent, HEAVY)
        hud.label(score, text("standing", score=f"{state['score']:,}", left=state["left"]), 13, theme.faint)
        field_map(hud, chart, state["tiles"])
        if button(hud, "resume", resume, text("resume"), "play", "main", 20, main=True):
            session.resume()
        retry, guide, home = others.columns(FILL, FILL, FILL, gap=8)
        if button(hud, "retry", retry, screens.retry_text(session), "retry", size=13):
            director.retry()
        if button(hud, "guide", guide, text("guide"), "star", size=13):
            hud.open(GUIDE)
        if button(hud, "home", home, text("home"), "home", size=13):
            director.go_home()
        screens.model_switch(session, switch)


def result(director: Director, summary: dict[str, Any]) -> None:
    """Clear of the tank or the eagle, where there is room for both."""
    session = director.session
    hud, room = session.hud, screens.under_bar(session)
    hud.hush, tall = HUSH_SECONDS, hud.area.height > hud.area.width
    if hud.area.height < (700 if tall else 510) or (not tall and hud.area.width < 800):
        with dialog(hud, 640, 310, 10, room) as inside:
            left, right = inside.columns(FILL, inside.width * 0.48, gap=10)
            _report(director, left, summary)
            _next(director, right, summary)
        return
    hud.modal = True
    body = screens.below_bar(hud)
    with screens.rising_in(hud):
        if tall:
            above, _, below = body.place(520, body.height).rows(250, FILL, 190)
            plate(hud, below, 18, 5)
            below = below.inset(12)
        else:
            card = body.place(min(max(hud.area.width * 0.4 - body.x, 320), 420), 580, LEFT)
            plate(hud, card, 18, 8)
            above, below = card.inset(14).rows(FILL, card.height * 0.36, gap=12)
        _report(director, above, summary)
        _next(director, below, summary)


def end_title(director: Director, summary: dict[str, Any]) -> None:
    """A film closes on the result, without its buttons."""
    hud = director.session.hud
    area, tall = hud.area.inset(24), hud.area.height > hud.area.width
    rect = (
        area.place(400, 270, down=0) if tall else area.place(min(max(area.width * 0.36, 260), 380), 300, LEFT)
    )
    with hud.group(ease_out(hud.age / 0.35)):
        _report(director, rect, summary)


def _report(director: Director, rect: Rect, summary: dict[str, Any]) -> None:
    session = director.session
    hud, text, theme = session.hud, session.text, session.hud.theme
    hud.box(rect, NIGHT, 14)
    inside = rect.inset(22 if rect.width > 300 else 12, 12)
    stage, title, table, figure, verdict = inside.rows(16, 38, FILL, inside.height * 0.17, 26, gap=3)
    outcome = summary.get("outcome") or "stopped"
    won = outcome == "cleared"
    outcome = "campaign" if won and director.can_go_on and director.at_last_stage else outcome
    where = f"{text('stage', number=director.setup['stage'])} · {director.name_of(director.plan)}"
    hud.label(stage, where, 13, theme.faint, align=MIDDLE)
    hud.label(
        title, text(f"outcome.{outcome}").upper(), 34, theme.accent if won else theme.warning, DISPLAY, MIDDLE
    )
    share = ease_out(hud.age / COUNT_SECONDS)
    for (kind, facts), row in zip(KINDS.items(), table.inset(0, 2).rows(*[FILL] * len(KINDS)), strict=True):
        count = round(summary.get("kills", {}).get(kind, 0) * share)
        mark, name, times, points = row.columns(22, FILL, 40, 54, gap=4)
        colour = theme.ink if count else theme.faint
        hud.icon("tank", mark.centre, 19, KIND_COLOURS[kind])
        hud.label(name, text(f"kind.{kind}"), 14, colour)
        hud.label(times, f"×{count}", 14, colour, BOLD, RIGHT)
        hud.label(points, f"{count * facts.points:,}", 14, theme.faint, align=RIGHT)
    hud.box(Rect(table.x, table.bottom, table.width, 1), theme.well, 0)
    before = director.setup.get("score", 0)
    counted = round(before + (summary.get("score", 0) - before) * share)
    word, total = figure.columns(56, FILL)
    hud.label(word, text("score"), 14, theme.faint, BOLD)
    hud.label(total, f"{counted:,}", round(figure.height * 0.9), face=DISPLAY, align=RIGHT)
    with hud.group(ease_out((hud.age - COUNT_SECONDS * 0.7) / 0.2)):
        if session.new_best:
            chip(hud, verdict, "star", text("best.new"), theme.accent, theme.on_accent)
        elif session.player != "person":
            words = text("result.bot" if session.player == "bot" else "replay")
            chip(hud, verdict, "eye", words, theme.well, theme.ink)
        elif session.best:
            chip(hud, verdict, "flag", text("best", score=f"{session.best:,}"), theme.well, theme.ink)


def _next(director: Director, rect: Rect, summary: dict[str, Any]) -> None:
    session = director.session
    hud, text, gap = session.hud, session.text, 6
    cleared = summary.get("outcome") == "cleared" and session.player == "person" and director.can_go_on
    beside = cleared and rect.width > 340 and session.sharing.progress is None
    first, *again, film, replays, home = rect.rows(54, *[FILL] * (3 + (cleared and not beside)), gap=gap)
    if beside:
        *again, film = film.columns(FILL, FILL, gap=gap)
    if not cleared:
        name, words, icon, act = "retry", screens.retry_text(session), "retry", director.retry
    elif director.at_last_stage:
        name, words, icon, act = "again", text("campaign.again"), "flag", director.start_over
    else:
        name, words, icon, act = "next", text("stage.next"), "forward", director.next_stage
    if button(hud, name, first, words, icon, "main", 20, main=True):
        act()
    for row in again:
        results.button_row(session, row, gap, ("retry", "retry", director.retry))
    results.pictures_row(session, film, gap)
    results.replays_row(session, replays, gap)
    results.home_row(session, home, gap, director.go_home)
