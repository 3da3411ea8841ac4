"""The reference arc and its landing ring. They are HUD shapes, so the sea never reflects them."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

import numpy as np

from ....play.hud.hud import Hud
from ....play.hud.rect import Rect
from ....play.hud.shapes import Colour, Line, Shape, rgb
from ....play.stage.stage import Stage
from .theme import TEAL

if TYPE_CHECKING:
    from ..sim.island import Island

DASH, PERIOD, STROKE = 9.0, 20.0, 2.6  # in the HUD's units
RING_RADIUS = 5.5  # metres
HALO = rgb("#ffffff", 0.72)  # or teal would be lost against the sea
_TURN = np.linspace(0, math.tau, 17)
_CIRCLE = np.cos(_TURN) * RING_RADIUS, np.sin(_TURN) * RING_RADIUS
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

    def draw(self, hud: Hud, island: Island, points: np.ndarray, landing: tuple[float, ...]) -> None:
        stage = self._stage
        view = [round(number, 2) for number in stage.eye], [round(number, 4) for number in stage.axes[2]]
        key = view, hud.area, hud.scale, tuple(landing), tuple(points[1])
        if key != self._key:
            self._key, self._shapes = key, self._lay_out(hud, island, points, landing)
        hud.shapes += self._shapes

    def _lay_out(
        self, hud: Hud, island: Island, points: np.ndarray, landing: tuple[float, ...]
    ) -> list[Shape]:
        xs, zs = _CIRCLE[0] + landing[0], _CIRCLE[1] + landing[2]
        circle = np.column_stack((xs, np.maximum(island.heights_at(xs, zs), 0), zs))
        spots = self._stage.project_all(np.vstack((circle, points)))
        ring, path = spots[: len(circle)], spots[len(circle) :]
        rows = dashes(path, hud.area.inset(-DASH), hud.scale)
        if np.abs(ring).max() < _FARTHEST:
            rows = np.vstack((rows, np.hstack((ring[:-1], ring[1:])), np.tile(path[-1], 2) + _DOT))
        ends = [((a, b), (c, d)) for a, b, c, d in rows.round(1).tolist()]

        def lines(stroke: float, colour: Colour) -> list[Shape]:
            return [Line(start, end, stroke * hud.scale, colour) for start, end in ends]

        return lines(STROKE + 2.2, HALO) + lines(STROKE, TEAL)
