"""The title, pause and result screens."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from ....play.hud import results, screens
from ....play.hud.easing import ease_out
from ....play.hud.pen import BOLD, DISPLAY, HEAVY, LEFT, MIDDLE, RIGHT, ROUND, Pen
from ....play.hud.rect import FILL, Rect
from ....play.hud.shapes import faded
from ....play.hud.widgets import button, chip, choice, dialog
from ....play.rules import State
from ..sim.numbers import SKILLS
from .guide import HELP
from .panels import badge, role
from .theme import TANK_COLOURS, TANK_NAMES, TEAL

if TYPE_CHECKING:
    from .director import Director

HUSH_SECONDS = 0.6  # Enter and Space fire, so a result waits for the keys to fall still
COUNT_SECONDS = 0.9


def title(director: Director) -> None:
    """To the left of a wide view and at the foot of a tall one, clear of the island."""
    session = director.session
    hud, text, body = session.hud, session.text, screens.below_bar(session.hud)
    tall = hud.area.height > hud.area.width
    roomy = body.height >= 540 and not tall
    if tall:
        card = body.place(460, 380, down=1)
    else:
        card = body.place(min(max(hud.area.width * 0.33, 280), 390), 528 if roomy else 420, LEFT)
    tight = card.height < 380
    with screens.sliding_in(hud):
        hud.panel(card, radius=24, lift=8)
        row, gap = (38, 10) if roomy else (31, 3) if tight else (34, 7)
        inside = card.inset(22 if roomy else 10 if tight else 14)
        name, tanks, rivals, skill, island, play, extras = inside.rows(
            FILL, row, row, row, row, row + 18, 28, gap=gap
        )
        hud.stamp(_name, name, text("name"), text("subtitle"), text("tagline"))
        counts = {count: text(f"tanks.{count}") for count in "32"}
        if picked := choice(hud, "tanks", tanks, counts, str(director.tanks)):
            director.choose(tanks=int(picked))
        kinds = {kind: text(f"rivals.{kind}") for kind in ("ai", "person")}
        if picked := choice(hud, "rivals", rivals, kinds, director.rivals):
            director.choose(rivals=picked)
        if director.rivals == "person":
            hud.label(skill, text("rivals.person.about"), 12, hud.theme.faint, align=MIDDLE)
        elif picked := choice(hud, "skill", skill, {s: text(f"skill.{s}") for s in SKILLS}, director.skill):
            director.choose(skill=picked)
        number, roll = island.columns(FILL, FILL, gap=6)
        hud.label(number, text("island", seed=director.seed), 13, hud.theme.faint, BOLD, MIDDLE)
        if button(hud, "roll", roll, text("island.roll"), "dice", size=13):
            director.new_island()
        if button(hud, "play", play, text("play"), "play", "main", 22, main=True):
            session.start(director.first_setup())
        watch, replay, guide = extras.columns(FILL, extras.width * 0.5, 28, gap=2)
        if screens.watch_buttons(session, watch, replay):
            session.start(director.first_setup(), "bot")
        if button(hud, "help", guide, icon="help"):
            hud.open(HELP)
    bar = screens.bar(hud)
    screens.top_bar(session, bar)
    switch = (bar if bar.width >= 720 else body).place(
        200, bar.height, LEFT if bar.width >= 720 else RIGHT, 0
    )
    if switch.x > card.right or switch.bottom < card.y:
        hud.panel(switch, radius=bar.height * 0.32, lift=2)
        screens.model_switch(session, switch)


def _name(pen: Pen, rect: Rect, name: str, subtitle: str, tagline: str) -> None:
    if rect.height >= 170:
        rect, words = rect.rows(FILL, 40, gap=4)
        pen.label(words, tagline, 13, pen.theme.faint, align=MIDDLE, lines=2)
    if rect.height >= 120:
        tanks, rect = rect.rows(46, FILL, gap=4)
        for n, across in ((1, -42), (2, 42), (0, 0)):
            badge(pen, (tanks.centre[0] + across, tanks.centre[1]), 34 if n else 44, TANK_COLOURS[n])
    first, second = rect.place(rect.width, 80).rows(FILL, 22)
    pen.label(first, name, min(first.height * 0.95, 50), face=DISPLAY, align=MIDDLE)
    pen.label(second, subtitle, 16, TEAL, HEAVY, MIDDLE)
    half = pen.measure(subtitle, 16, HEAVY) / 2 + 10
    for side in (-1, 1):
        x, y = second.centre[0] + side * half, second.centre[1]
        pen.line((x, y), (x + side * 34, y), 3, pen.theme.accent)


def pause(director: Director) -> None:
    session = director.session
    hud, text = session.hud, session.text
    with dialog(hud, 380, 226, 20, screens.under_bar(session)) as inside:
        head, resume, others, switch = inside.rows(FILL, 54, 40, 36, gap=10)
        hud.label(head, text("paused").upper(), 42, face=DISPLAY, align=MIDDLE)
        if button(hud, "resume", resume, text("resume"), "play", "main", 20, main=True):
            session.resume()
        again, guide, home = others.columns(FILL, FILL, 96, gap=6)
        if button(hud, "again", again, _again(director), "retry", size=13):
            session.start(director.setup)
        if button(hud, "help", guide, text("help"), "help", size=13):
            hud.open(HELP)
        if button(hud, "home", home, text("home"), "home", size=13):
            director.go_home()
        screens.model_switch(session, switch)


def _again(director: Director) -> str:
    return director.session.text("again" if director.session.player == "person" else "your_turn")


def result(director: Director, state: State, summary: dict[str, Any]) -> None:
    """Beside the winner, where there is room for both."""
    session = director.session
    hud, room = session.hud, screens.under_bar(session)
    hud.hush, tall = HUSH_SECONDS, hud.area.height > hud.area.width
    if hud.area.height < 560:
        with dialog(hud, 620, 260, 12, room) as inside:
            left, right = inside.columns(FILL, inside.width * 0.42, gap=12)
            report(director, left, state, summary)
            _next(director, right)
        return
    hud.modal = True
    card = screens.below_bar(hud).place(*((440, 450, MIDDLE, 1) if tall else (380, 490, LEFT)))
    with screens.rising_in(hud):
        hud.panel(card, radius=24, lift=8)
        above, below = card.inset(18).rows(FILL, 180, gap=12)
        report(director, above, state, summary)
        _next(director, below)


def end_title(director: Director, state: State, summary: dict[str, Any]) -> None:
    """A film closes on the result, without its buttons."""
    hud = director.session.hud
    card = hud.area.inset(20).place(340, 280, LEFT, 0 if hud.area.height > hud.area.width else MIDDLE)
    with hud.group(ease_out(hud.age / 0.35)):
        hud.panel(card, radius=24, lift=8)
        report(director, card.inset(16), state, summary)


def report(director: Director, rect: Rect, state: State, summary: dict[str, Any]) -> None:
    session, players = director.session, director.players
    hud, text, theme = session.hud, session.text, session.hud.theme
    outcome, winner = (session.round and session.round.outcome) or "stopped", summary["winner"]
    words = text(f"outcome.{outcome}")
    colour = theme.warning if outcome == "lost" else TANK_COLOURS[winner] if winner >= 0 else theme.ink
    if winner >= 0 and (players.count("person") != 1 or session.player != "person"):
        words, colour = text("outcome.winner", name=text(TANK_NAMES[winner])), TANK_COLOURS[winner]
    head, middle, foot = rect.rows(52, FILL, 30, gap=5)
    heads, table = middle.place(middle.width, 21 + 46 * len(players)).rows(16, FILL, gap=5)
    hud.label(head, words.upper(), 44, colour, DISPLAY, MIDDLE)
    share, widths = ease_out(hud.age / COUNT_SECONDS), (30, FILL, 46, 34, 50)
    for key, cell in zip(
        ("armour", "hits", "damage"), heads.inset(5, 0).columns(*widths, gap=2)[2:], strict=True
    ):
        hud.label(cell, text(f"result.{key}"), 11, theme.faint, align=MIDDLE)
    order = sorted(range(len(players)), key=lambda n: (n != winner, -summary["damage"][n]))
    for n, row in zip(order, table.rows(*[FILL] * len(order), gap=4), strict=True):
        hud.box(row, faded(theme.accent, 0.4) if n == winner else faded(theme.well, 0.6), ROUND)
        mark, name, *cells = row.inset(5, 0).columns(*widths, gap=2)
        badge(hud, mark.centre, 28, TANK_COLOURS[n])
        first, second = name.inset(2, 0).place(name.width, 29).rows(16, FILL)
        hud.label(first, text(TANK_NAMES[n]), 13, face=HEAVY)
        hud.label(second, role(text, players, n), 11, theme.faint)
        armour, alive = state[f"tank.{n}"][7:9]
        for cell, figure in zip(
            cells, (armour * alive, summary["hits"][n], summary["damage"][n]), strict=True
        ):
            hud.label(cell, str(round(figure * share)), 15, face=BOLD, align=MIDDLE)
    score = f"{text('score')} {round(summary.get('score', 0) * share):,}"
    hud.label(foot.inset(6, 0), score, 17, face=HEAVY)
    if session.new_best:
        chip(hud, foot.inset(0, 2), "star", text("best.new"), theme.accent, theme.on_accent, RIGHT, 11)
    else:
        hud.label(foot.inset(6, 0), text("turn", number=state["turn"]), 12, theme.faint, align=RIGHT)


def _next(director: Director, rect: Rect) -> None:
    session, gap = director.session, 6
    first, film, replays, home = rect.rows(54, FILL, FILL, FILL, gap=gap)
    if button(session.hud, "again", first, _again(director), "retry", "main", 20, main=True):
        session.start(director.setup)
    results.pictures_row(session, film, gap)
    results.replays_row(session, replays, gap)
    results.home_row(session, home, gap, director.go_home)
