"""The title, the pause and the end of a frame that was watched."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .....play.hud import results, screens
from .....play.hud.pen import DISPLAY, LEFT, MIDDLE
from .....play.hud.rect import FILL, Rect
from .....play.hud.widgets import button, choice
from .....play.rules import State
from ..theme import BRASS, MINT
from .cards import CREDITS, HELP
from .drawings import ball, card, plate, sign
from .scoreboard import result_board
from .walking import TABLE_BALLS

if TYPE_CHECKING:
    from ..director import Director

COMPANY = "bot", "friend", "practice", "lesson"
LEVELS = 1, 2, 3
LESSON_NUMBERS = range(4)


def title(director: Director) -> None:
    """To the left of a wide view and at the foot of a tall one."""
    session = director.session
    hud, text, body = session.hud, session.text, screens.below_bar(session.hud)
    tall = hud.area.height > hud.area.width
    roomy = body.height >= 470 and not tall
    sheet = body.place(460, 380, down=1) if tall else body.place(372, 470 if roomy else 400, LEFT)
    director.show.options.covered = 0.0 if tall else sheet.right / hud.area.width
    tight = sheet.height < 340
    with screens.sliding_in(hud):
        hud.stamp(plate, sheet, 18)
        row, gap = (40, 10) if roomy else (30, 5) if tight else (35, 8)
        inside = sheet.inset(20 if roomy else 10 if tight else 14)
        name, tables, company, detail, play, extras = inside.rows(FILL, row, row, row, row + 14, 28, gap=gap)
        hud.stamp(sign, name, text("tagline"))
        _choices(director, tables, company, detail)
        lesson = director.choices["company"] == "lesson"
        if button(hud, "play", play, text("lesson.start" if lesson else "play"), "play", "main", 21, True):
            session.start(director.first_setup())
        watch, replay, guide, about = extras.columns(FILL, extras.width * 0.42, 28, 28, gap=4)
        if screens.watch_buttons(session, watch, replay):
            director.watch()
        if button(hud, "help", guide, icon="help"):
            hud.open(HELP)
        if button(hud, "credits", about, icon="info"):
            hud.open(CREDITS)
    bar = screens.bar(hud)
    screens.top_bar(session, bar)
    if bar.width >= 720:
        switch = bar.place(200, bar.height, LEFT)
        hud.panel(switch, radius=bar.height * 0.32, lift=2)
        screens.model_switch(session, switch)


def _choices(director: Director, tables: Rect, company: Rect, detail: Rect) -> None:
    hud, text, chosen = director.session.hud, director.session.text, director.choices
    if chosen["company"] == "lesson":
        words = text(f"lesson.{chosen['lesson']}")
        hud.caption(tables, "target", words, 16, BRASS)
        _lessons(director, detail)
    else:
        names = {name: text(f"table.{name}") for name in TABLE_BALLS}
        if picked := choice(hud, "table", tables, names, chosen["table"], 15):
            director.choose(table=picked)
        for cell, name in zip(tables.inset(3).columns(FILL, FILL), TABLE_BALLS.values(), strict=True):
            ball(hud, (cell.x + 18, cell.centre[1]), 22, name)
    names = {name: text(f"company.{name}") for name in COMPANY}
    if chosen["company"] == "bot":
        levels = {str(level): text(f"level.{level}") for level in LEVELS}
        if picked := choice(hud, "level", detail, levels, str(chosen["level"])):
            director.choose(level=int(picked))
    elif chosen["company"] != "lesson":
        hud.label(detail, text(f"company.{chosen['company']}.about"), 13, hud.theme.faint, align=MIDDLE)
    if picked := choice(hud, "company", company, names, chosen["company"]):
        director.choose(company=picked)


def _lessons(director: Director, rect: Rect) -> None:
    hud, chosen = director.session.hud, director.choices["lesson"]
    names = {str(n): str(n + 1) for n in LESSON_NUMBERS}
    if picked := choice(hud, "lesson", rect, names, str(chosen), 15):
        director.choose(lesson=int(picked))
    for n, cell in enumerate(rect.inset(3).columns(*[FILL] * len(names))):
        if director.learnt(n):
            colour = hud.theme.second if n == chosen else MINT
            hud.icon("check", (cell.centre[0] + 19, cell.centre[1]), 16, colour)


def pause(director: Director) -> None:
    session = director.session
    hud, text = session.hud, session.text
    with card(hud, 400, 270, 20, screens.under_bar(session)) as inside:
        head, resume, others, own, switch = inside.rows(FILL, 52, 36, 36, 34, gap=8)
        hud.label(head, text("paused").upper(), 38, BRASS, DISPLAY, MIDDLE)
        if button(hud, "resume", resume, text("resume"), "play", "main", 20, main=True):
            session.resume()
        guide, about, home = others.columns(FILL, FILL, FILL, gap=6)
        if button(hud, "help", guide, text("help"), "help", size=13):
            hud.open(HELP)
        if button(hud, "credits", about, text("credits.short"), "info", size=13):
            hud.open(CREDITS)
        if button(hud, "home", home, text("home"), "home", size=13):
            director.go_home()
        director.option_switches(own)
        screens.model_switch(session, switch)


def result(director: Director, state: State) -> None:
    """After Watch, or a saved replay. A film closes on it, without the buttons."""
    session = director.session
    hud, table = session.hud, director.setup["table"]
    if session.filming:
        with card(hud, 360, 130) as inside:
            result_board(director, inside, state, table)
        return
    screens.top_bar(session, screens.bar(hud))
    hud.modal, body = True, screens.below_bar(hud)
    sheet = body.place(372, 348, *((MIDDLE, 1) if hud.area.height > hud.area.width else (LEFT,)))
    with screens.rising_in(hud):
        hud.stamp(plate, sheet, 18)
        inside = sheet.inset(14)
        row = 34 if inside.height >= 320 else 27
        board, first, film, replays, home = inside.rows(FILL, row + 14, row, row, row, gap=5)
        result_board(director, board, state, table)
        if button(hud, "again", first, hud.text("your_turn"), "play", "main", 19, main=True):
            session.start(director.first_setup())
        results.pictures_row(session, film, 5)
        results.replays_row(session, replays, 5)
        results.home_row(session, home, 5, director.go_home)
