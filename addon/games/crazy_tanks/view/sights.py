"""The reference arc and its landing ring. They are HUD shapes, so the sea never reflects them."""

import math

import numpy as np

from ....play.hud.hud import Hud
from ....play.hud.pen import BOLD, MIDDLE, ROUND, Pen
from ....play.hud.rect import Rect
from ....play.hud.shapes import Colour, Line, Point, Shape, rgb
from ....play.stage.stage import Stage
from .panels import wedge
from .theme import GOLD, TEAL

DASH, PERIOD, STROKE = 9.0, 20.0, 2.6  # in the HUD's units
RING_RADIUS = 5.5  # metres
LEAST_RING, FLATTEST = 13.0, 0.42  # its radius in the HUD's units, and its height over its width
HALO = rgb("#ffffff", 0.72)  # or teal would be lost against the sea
_TURN = np.linspace(0, math.tau, 17)
_CIRCLE = np.column_stack((np.cos(_TURN), np.sin(_TURN)))
_DOT = np.array((-1, 0, 1, 0))
_FARTHEST = 20_000  # pixels: a point beside the lens projects to no useful place


def dashes(spots: np.ndarray, room: Rect, scale: float) -> np.ndarray:
    """Rows of x, y, x, y: even dashes along a line of pixels, counted from its end, inside the room."""
    spots = spots[np.abs(spots).max(axis=1) < _FARTHEST][::-1]
    if len(spots) < 2:
        return np.empty((0, 4))
    along = np.concatenate(([0], np.cumsum(np.hypot(*np.diff(spots, axis=0).T))))
    starts = np.arange(0, along[-1] - DASH * scale, PERIOD * scale)
    rows = np.array(
        [np.interp(at, along, axis) for at in (starts, starts + DASH * scale) for axis in spots.T]
    )
    x, y = rows[0] / scale, rows[1] / scale
    return rows.T[(x > room.x) & (x < room.right) & (y > room.y) & (y < room.bottom)]


class Sights:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._key: object = None
        self._shapes: list[Shape] = []

    def draw(self, hud: Hud, points: np.ndarray, landing: tuple[float, ...]) -> None:
        stage = self._stage
        view = [round(number, 2) for number in stage.eye], [round(number, 4) for number in stage.axes[2]]
        key = view, hud.area, hud.scale, tuple(landing), tuple(points[1])
        if key != self._key:
            self._key, self._shapes = key, self._lay_out(hud, points, landing)
        hud.shapes += self._shapes

    def _lay_out(self, hud: Hud, points: np.ndarray, landing: tuple[float, ...]) -> list[Shape]:
        right, _, ahead = self._stage.axes
        rim = np.multiply(right, RING_RADIUS) + landing
        spots = self._stage.project_all(np.vstack((points, landing, rim)))
        rows = dashes(spots[:-2], hud.area.inset(-DASH), hud.scale)
        centre, radius = spots[-2], spots[-1, 0] - spots[-2, 0]
        if radius < _FARTHEST:  # and not NaN
            # Level, and never seen quite edge-on, so that it reads on a cliff or a far hilltop too.
            ring = centre + _CIRCLE * (1, max(-ahead[1], FLATTEST)) * max(radius, LEAST_RING * hud.scale)
            rows = np.vstack((rows, np.hstack((ring[:-1], ring[1:])), np.tile(centre, 2) + _DOT))
        ends = [((a, b), (c, d)) for a, b, c, d in rows.round(1).tolist()]

        def lines(stroke: float, colour: Colour) -> list[Shape]:
            return [Line(start, end, stroke * hud.scale, colour) for start, end in ends]

        return lines(STROKE + 2.2, HALO) + lines(STROKE, TEAL)


def bubble(pen: Pen, tip: Point, words: str, room: Rect) -> None:
    """A hint that points up at `tip`, kept within the room's width."""
    (x, y), width = tip, pen.measure(words, 13, BOLD) + 22
    card = Rect(min(max(x - width / 2, room.x), room.right - width), y + 7, width, 26)
    pen.panel(card, GOLD, ROUND, 2)
    wedge(pen, (x - 5, card.y), (x + 5, card.y), (x, y + 2), GOLD)
    pen.label(card, words, 13, pen.theme.on_accent, BOLD, MIDDLE)
