"""The field from above: a stage's preview, and the radar in play.

The radar turns in quarters with the camera, as the keys do, so that up on it is always where Up drives.
"""

import math
import re
from functools import lru_cache

from ....play.hud.pen import ROUND, Pen
from ....play.hud.rect import Rect
from ....play.hud.shapes import Box, Colour, Point, Triangle, faded, rgb
from ....play.rules import State
from ..sim.field import BRICK, EAGLE, ICE, SIZE, STEEL, TREES, WATER
from ..sim.numbers import AHEAD, ARRIVING, CARRIER, HIDDEN
from . import paints
from .steering import quarter
from .theme import ENEMY, NIGHT, PLAYER_COLOURS, THEME

TILE_COLOURS = {
    BRICK: rgb("#8a5f3e"),
    STEEL: rgb("#97a1a3"),
    WATER: rgb("#3478b8"),
    TREES: rgb("#38622e"),
    ICE: rgb("#587c86"),
}
PICKUP, BALLOON = rgb("#b6ff6b"), rgb(paints.BALLOON)
SIGHT, SIGHT_ANGLE = 7.0, 0.55  # the wedge that shows where the camera looks: tiles, and radians each way
_RUN = re.compile(r"([^.])\1*")
Run = tuple[int, int, str]  # first column, the one after the last, and the letter


class Chart:
    """Where the field lies on the screen, in whole pixels."""

    def __init__(self, pen: Pen, rect: Rect, turns: int = 0) -> None:
        self.side = round(min(rect.width, rect.height) * pen.scale)
        left, top = (round(middle * pen.scale - self.side / 2) for middle in rect.centre)
        self.frame = left, top, self.side, turns
        self.tile = self.side / SIZE

    def spot(self, x: float, z: float) -> Point:
        return _spot(self.frame, x, z)


def _spot(frame: tuple[int, int, int, int], x: float, z: float) -> Point:
    left, top, side, turns = frame
    sin, cos = AHEAD[turns]
    x, z = x / SIZE - 0.5, z / SIZE - 0.5
    return left + (0.5 + x * cos - z * sin) * side, top + (0.5 + x * sin + z * cos) * side


def field_map(pen: Pen, rect: Rect, tiles: str, turns: int = 0, eagle: Colour = THEME.ink) -> Chart:
    pen.box(rect, NIGHT, 6)
    chart = Chart(pen, rect.inset(3), turns)
    pen.shapes += _walls(tiles, chart.frame)
    x, y = chart.spot(*EAGLE)
    pen.icon("star", (x / pen.scale, y / pen.scale), 2.7 * chart.tile / pen.scale, eagle)
    return chart


@lru_cache(maxsize=8)
def _walls(tiles: str, frame: tuple[int, int, int, int]) -> list[Box]:
    """Runs of like tiles, joined down the rows. A broken brick makes only a box or two anew."""
    boxes: list[Box] = []
    growing: dict[Run, int] = {}  # each with its first row
    for row in range(SIZE + 1):
        going_on = {run: growing.pop(run, row) for run in _runs(tiles[row * SIZE : (row + 1) * SIZE])}
        boxes += [_wall(run, first, row, frame) for run, first in growing.items()]
        growing = going_on
    return boxes


@lru_cache(maxsize=256)
def _runs(row: str) -> tuple[Run, ...]:
    return tuple((*run.span(), run[1]) for run in _RUN.finditer(row))


@lru_cache(maxsize=1024)
def _wall(run: Run, first: int, last: int, frame: tuple[int, int, int, int]) -> Box:
    corners = _spot(frame, run[0], first), _spot(frame, run[1], last)
    (left, right), (top, bottom) = (sorted(map(round, pair)) for pair in zip(*corners, strict=True))
    return Box(left, top, right - left, bottom - top, 0, TILE_COLOURS[run[2]])


def radar(pen: Pen, rect: Rect, state: State, yaw: float, blink: bool, threatened: bool) -> None:
    eagle = ENEMY if not state["eagle"] or (threatened and blink) else THEME.ink
    chart = field_map(pen, rect, state["tiles"], quarter(yaw), eagle)
    tile, players = chart.tile, []
    for key, thing in state.items():
        if key.startswith("pickup."):
            _blip(pen, chart, thing, 1.0, PICKUP, tile * 0.3, 0 if blink else tile * 0.45)
        elif not key.startswith("tank."):
            continue
        elif thing[0].startswith("player"):
            players.append(thing)
        elif thing[6] & ARRIVING:
            _blip(pen, chart, thing, 0.95, ENEMY, ROUND, tile * 0.35)
        elif not thing[6] & HIDDEN:
            colour = BALLOON if thing[6] & CARRIER else ENEMY
            half = 1.0 if thing[0] == "heavy" else 0.8
            _blip(pen, chart, thing, half + 0.3, NIGHT, ROUND)
            _blip(pen, chart, thing, half, colour, ROUND)
    for kind, x, z, direction, *_ in players:
        if kind == players[0][0]:
            left, right = (_towards(chart, x, z, yaw + math.pi + side * SIGHT_ANGLE) for side in (-1, 1))
            pen.shapes.append(Triangle(chart.spot(x, z), left, right, faded(THEME.ink, 0.16)))
        dx, dz = AHEAD[direction]
        corners = [
            chart.spot(x + dx * ahead + dz * aside, z + dz * ahead - dx * aside)
            for ahead, aside in ((0.95, 0), (-0.65, 0.75), (-0.65, -0.75))
        ]
        for colour, grow in ((NIGHT, 0.55), (PLAYER_COLOURS[int(kind[-1])], 0.22)):
            pen.shapes.append(Triangle(corners[0], corners[1], corners[2], colour, grow * tile))


def _blip(
    pen: Pen, chart: Chart, thing: tuple, tiles: float, colour: Colour, radius: float, stroke: float = 0.0
) -> None:
    (x, y), half = chart.spot(thing[1], thing[2]), tiles * chart.tile
    pen.shapes.append(
        Box(round(x - half), round(y - half), 2 * half, 2 * half, min(radius, half), colour, stroke)
    )


def _towards(chart: Chart, x: float, z: float, yaw: float) -> Point:
    """As far as sight goes that way, but not off the field."""
    x, z = x + SIGHT * math.sin(yaw), z + SIGHT * math.cos(yaw)
    return chart.spot(min(max(x, 0), SIZE), min(max(z, 0), SIZE))
