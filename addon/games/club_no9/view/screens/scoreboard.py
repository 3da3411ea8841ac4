"""The boards over a table: both players, what is on, and how a frame ended."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, NamedTuple

from .....play.hud.hud import Hud
from .....play.hud.pen import BOLD, DISPLAY, HEAVY, LEFT, MIDDLE, RIGHT, ROUND, Pen
from .....play.hud.rect import FILL, Rect
from .....play.hud.shapes import Colour, faded, mixed
from .....play.rules import State
from ...sim.eight_ball import GROUPS
from ...sim.racks import COLOURS, EIGHT, REDS
from ...sim.snooker import VALUES
from ..theme import BRASS, FLAME, IVORY, NEON
from .drawings import ball, disc, plate

if TYPE_CHECKING:
    from ..director import Director

WIDTH, HEIGHT, STATUS_HEIGHT = 620, 62, 26
MOST_FLAMES = 5
_ON_BALLS = {"colour": COLOURS, "solids": ("3",), "stripes": ("11",), "red": ("red",)}


class Side(NamedTuple):
    name: str
    note: str
    figure: str = ""  # snooker's score
    balls: tuple[str, ...] = ()  # 8-ball's; an empty name is a place with no ball in it


def points_left(state: State) -> int:
    """The most that can still be scored at snooker: a black with every red."""
    reds = sum(f"ball.snooker.{name}" in state for name in REDS)
    colours = sum(VALUES[name] for name in COLOURS if f"ball.snooker.{name}" in state)
    black = VALUES["black"]
    return reds * (1 + black) + colours + black * (state["frame.snooker"][4] == "colour")


def board(director: Director, rect: Rect, state: State, table: str) -> None:
    """Of the table as it stands between strokes."""
    hud, text = director.session.hud, director.session.text
    mode, player, winner, _, on = state[f"frame.{table}"]
    first, second, run, *frames = state[f"score.{table}"]
    top, under = rect.rows(HEIGHT, STATUS_HEIGHT, gap=5)
    if mode != "match":
        figures = (text("score.potted"), first), (text("score.left"), second), (text("score.run"), run)
        hud.stamp(
            _practice, top.place(400, HEIGHT), text("company.practice"), text(f"table.{table}"), figures
        )
        return
    sides = []
    for n, name in enumerate(director.names):
        if table == "snooker":
            note = text("score.break", points=run) if n == player and run else ""
            sides.append(Side(name, note, str((first, second)[n])))
        elif group := state["groups.pool"][n]:
            own = tuple(name if f"ball.pool.{name}" in state else "" for name in GROUPS[group])
            sides.append(Side(name, text(f"group.{group}"), balls=own if any(own) else (*own[1:], EIGHT)))
        else:
            sides.append(Side(name, "", balls=("",) * 7))
    score = f"{frames[0]} : {frames[1]}"
    hud.stamp(_match, top, tuple(sides), player if winner < 0 else winner, text("score.frames"), score)
    if winner < 0:
        balls = (EIGHT,) if (table, on) == ("pool", "black") else _ON_BALLS.get(on, (on,) * (on in COLOURS))
        words = text("on.ball", ball=text(f"ball.{on}")) if on in VALUES or on == "red" else text(f"on.{on}")
        rest = text("score.remaining", points=points_left(state)) if table == "snooker" else ""
        hud.stamp(_status, under, tuple(balls), words, rest)


def _match(pen: Pen, rect: Rect, sides: tuple[Side, Side], player: int, title: str, frames: str) -> None:
    theme = pen.theme
    plate(pen, rect, 14)
    left, middle, right = rect.inset(4).columns(FILL, 62, FILL)
    above, below = middle.inset(2, 7).rows(14, FILL)
    pen.label(above, title, 11, theme.faint, align=MIDDLE)
    pen.label(below, frames, 18, BRASS, HEAVY, MIDDLE)
    for n, (cell, side) in enumerate(zip((left, right), sides, strict=True)):
        up, outer, inner = n == player, (LEFT, RIGHT)[n], (RIGHT, LEFT)[n]
        if up:
            pen.box(cell, mixed(theme.well, BRASS, 0.12), 10)
            pen.box(cell, BRASS, 10, 1.5)
        inside, ink = cell.inset(11, 4), theme.ink if up else theme.faint
        if side.figure:
            pen.label(inside.place(62, inside.height, inner), side.figure, 34, ink, HEAVY, inner)
            inside = inside.place(inside.width - 66, inside.height, outer)
        first, second = inside.rows(20, FILL)
        name = first.place(first.width * 0.6, 20, outer) if side.balls else first if side.note else inside
        pen.label(name, side.name, 15, ink, BOLD, outer)
        if not side.balls:
            if side.note:
                pen.label(second, side.note, 14, BRASS, BOLD, outer)
            continue
        if side.note:
            pen.label(first.place(first.width * 0.4, 20, inner), side.note, 12, theme.faint, align=inner)
        for spot, name in zip(second.place(7 * 26, 26, outer).columns(*[FILL] * 7), side.balls, strict=True):
            if name:
                ball(pen, spot.centre, 23, name)
            else:
                disc(pen, spot.centre, 17, faded(theme.backdrop, 0.7))
                disc(pen, spot.centre, 17, faded(theme.faint, 0.25), 1)


def _practice(pen: Pen, rect: Rect, title: str, game: str, figures: tuple[tuple[str, int], ...]) -> None:
    plate(pen, rect, 14)
    name, *cells = rect.inset(16, 9).columns(FILL, 74, 74, 74)
    first, second = name.rows(FILL, 16)
    pen.label(first, title, 18, BRASS, HEAVY)
    pen.label(second, game, 12, pen.theme.faint)
    for cell, (words, figure) in zip(cells, figures, strict=True):
        first, second = cell.rows(FILL, 16)
        pen.label(first, str(figure), 24, face=HEAVY, align=MIDDLE)
        pen.label(second, words, 12, pen.theme.faint, align=MIDDLE)


def _status(pen: Pen, rect: Rect, balls: tuple[str, ...], words: str, rest: str) -> None:
    lead, tail = 16 * len(balls) + 4 * bool(balls), pen.measure(rest, 12) + 12 if rest else 0
    pill = rect.place(lead + pen.measure(words, 13, BOLD) + tail + 22, rect.height)
    pen.box(pill, faded(pen.theme.paper, 0.88), ROUND)
    inside = pill.inset(10, 0)
    for n, name in enumerate(balls):
        ball(pen, (inside.x + 7 + 16 * n, inside.centre[1]), 14, name)
    pen.label(inside.place(inside.width - lead, inside.height, RIGHT), words, 13, face=BOLD)
    if rest:
        pen.label(inside, rest, 12, pen.theme.faint, align=RIGHT)


def flames(hud: Hud, rect: Rect, combo: int, pulse: float) -> None:
    """One for each scoring stroke in a row, from the second on."""
    count, words = min(combo, MOST_FLAMES), hud.text("combo", count=combo)
    pill = rect.place(hud.measure(words, 15, HEAVY) + 17 * count + 34, rect.height, LEFT)
    colour = NEON if combo >= MOST_FLAMES else FLAME
    with hud.group(zoom=1 + 0.3 * pulse, about=pill.centre):
        hud.stamp(_embers, pill, words, colour)
        for n in range(count):
            lick = 0 if hud.steady else round(2 * math.sin(hud.age * 11 + n * 2.1))
            hud.stamp(_flame, pill.x + 20 + 17 * n, pill.centre[1] + 8, 22 + lick, colour)


def _embers(pen: Pen, pill: Rect, words: str, colour: Colour) -> None:
    pen.glow(pill, faded(colour, 0.5), ROUND, 9)
    pen.box(pill, pen.theme.paper, ROUND)
    pen.label(pill.inset(13, 0), words, 15, mixed(colour, IVORY, 0.55), HEAVY, RIGHT)


def _flame(pen: Pen, x: float, foot: float, size: int, colour: Colour) -> None:
    pen.icon("flame", (x, foot - size * 0.42), size, colour)
    pen.icon("flame", (x, foot - size * 0.24), size * 0.48, mixed(BRASS, IVORY, 0.6))


def result_board(director: Director, rect: Rect, state: State, table: str, why: str = "") -> None:
    hud, text, names = director.session.hud, director.session.text, director.names
    mode, _, winner, *_ = state[f"frame.{table}"]
    first, second, _, *frames = state[f"score.{table}"]
    head, reason, score = rect.place(rect.width, 124).rows(FILL, 22, 34, gap=2)
    if mode != "match":
        words, figures = text("frame.cleared"), f"{text('score.potted')} {first}"
    else:
        words = (
            text("frame.unfinished")
            if winner < 0
            else text("frame.won")
            if director.is_you(winner)
            else text("frame.winner", name=names[winner])
        )
        first, second = (first, second) if table == "snooker" else frames
        figures = f"{first} : {second}"
    hud.label(head, words.upper(), min(42, head.height), BRASS, DISPLAY, MIDDLE)
    hud.label(reason, text(f"why.{why}" if why else f"table.{table}"), 13, hud.theme.faint, align=MIDDLE)
    hud.box(score, hud.theme.well, ROUND)
    hud.label(score, figures, 19, face=HEAVY, align=MIDDLE)
    if mode == "match":
        for name, side in zip(names, (LEFT, RIGHT), strict=True):
            hud.label(
                score.inset(16, 0).place(score.width / 2 - 72, 34, side), name, 14, face=BOLD, align=side
            )
