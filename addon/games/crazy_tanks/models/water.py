"""The sea: one level sheet with no overlaps, which carries foam, shallows and haze on a chart of its own.

Across the chart runs the way out from the nearest shore. Down it runs the time of one wave, and each stretch
of coast has its own place in that, so rolling the chart makes the waves come in.
"""

import random
from functools import cache

import numpy as np

from ....core.model import Material, Primitive
from ....core.transforms import unit
from ....modelling.outlines import circle, fill, wound
from ....modelling.pictures import edge, over, pictured, rgb, surface
from ....modelling.solids import grid
from ..sim.island import EDGE_X, EDGE_Z, SEA_BED, XS, ZS, Box, Island, Prop, swell
from . import ground

HAZE, OPEN_SEA = "#d0ecec", "#2bb4c4"
CLEAR, HORIZON = 740.0, 1900.0  # haze begins at the first, and is whole at the second
ISLET_DRAUGHT = 0.8  # how deep an islet stands, at scale 1
DRY = 4.0  # ground this high has no say in the foam
_SHELF = 0.5  # the slope of a beach under water
_INLAND, _OPEN, _LOST = -5.0, -SEA_BED / _SHELF, 21.0
OUT = np.linspace(_INLAND, _LOST, 256)  # at each column of the chart
_SHALLOWS = ((0.0, "#bdead3"), (2.5, "#8ee0cf"), (6.5, "#5bd3cb"), (10.5, "#3dc4c9"), (_OPEN - 0.3, OPEN_SEA))
_FOAM, _WAVE = "#fffffa", 3.4  # and the way from one line of it to the next
_SIDES = 24  # of the open sea
_WAYS, _WIDEST = 28, 34.0  # of an islet's coast


@cache
def picture() -> np.ndarray:
    out, time = OUT, np.arange(64)[:, None] / 64
    stops, colours = [at for at, _ in _SHALLOWS], np.array([rgb(colour) for _, colour in _SHALLOWS])
    water = np.stack([np.interp(out, stops, channel) + 0 * time for channel in colours.T], axis=-1)
    # A line of foam gathers as it nears the shore, and the wash at the edge swells as it arrives.
    crest = np.abs((out / _WAVE + time) % 1 - 0.5) * _WAVE
    width = 0.42 * edge(out, 10.5, 2.5) * (0.75 + 0.25 * np.sin(4 * np.pi * time))
    water = over(water, _FOAM, 0.85 * edge(crest - width, 0.06, -0.1) * edge(out, 9.5, 4.0))
    water = over(water, _FOAM, edge(out - 0.3 * np.sin(2 * np.pi * time), 1.15, 0.95))
    return over(water, HAZE, haze(out))


def haze(out: np.ndarray) -> np.ndarray:
    return 1 - np.clip((_LOST - 0.4 - out) / (_LOST - _OPEN - 0.6), 0, 1) ** 1.5


def across(out: np.ndarray | float) -> np.ndarray:
    """The chart's U, so far from the shore."""
    return np.clip((out - _INLAND) / (_LOST - _INLAND), 0.01, 0.995)


def facing_in(points: np.ndarray) -> np.ndarray:
    """Normals for the horizon and the sky, which Fast then lights alike, and brightly."""
    return unit(unit(points * (-1, 0, -1)) * 0.55 + (0, 1, 0))


@cache
def chart() -> Material:
    return pictured("sea", picture(), roughness=0.15)


def coast(points: np.ndarray) -> np.ndarray:
    """The radius of an islet's waterline each way, from the points of any model."""
    level = np.hypot(points[:, 0], points[:, 2]) * (points[:, 1] < points[:, 1].min() + 4 * ISLET_DRAUGHT)
    way = np.rint(np.arctan2(points[:, 2], points[:, 0]) / (2 * np.pi) * _WAYS).astype(int) % _WAYS
    radii = np.zeros(_WAYS)
    np.maximum.at(radii, way, level)
    known = np.flatnonzero(radii)
    if not len(known):
        return radii + 1
    return np.minimum(np.interp(np.arange(_WAYS), known, radii[known], period=_WAYS) - 1, _WIDEST).clip(1)


class Water:
    def __init__(self, island: Island) -> None:
        chance = random.Random(island.seed + 1)
        self._islets = island.islets
        self._time = (0.5 + 0.26 * swell(chance, 90, XS, ZS) + 0.06 * swell(chance, 17, XS, ZS)).clip(
            0.02, 0.98
        )
        # A flooded crater is a lagoon, however deep it is.
        self._furthest = _OPEN - 3 * edge(island.heights, SEA_BED, 0.0)

    def uv(self, heights: np.ndarray, box: Box = ground.WHOLE) -> np.ndarray:
        area = ground.window(box)
        out = -heights[area] / np.maximum(np.hypot(*ground.slopes(heights, box)), _SHELF)
        return np.stack([across(np.minimum(out, self._furthest[area])), self._time[area]], axis=-1)

    def inshore(self, heights: np.ndarray) -> Primitive:
        """Over the whole grid, since a crater may flood anywhere."""
        return surface(ground.points(0 * heights), ground.triangles(), self.uv(heights), chart())

    def offshore(self, radii: np.ndarray, to_horizon: bool) -> list[Primitive]:
        """The rest, with a hole for the grid and one for the shallows round each islet."""
        shores = [_shallows(islet, radii) for islet in self._islets]
        corners = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1)]) * (EDGE_X, EDGE_Z)
        parts, hole = [part for part, _ in shores], []
        # A fan along each side meets every point of the grid's rim, so that no crack shows.
        for start, end, count in zip(corners, corners[1:], (len(XS), len(ZS)) * 2, strict=False):
            tip, n = (start + end) * 0.55, np.arange(1, count)
            fan = np.column_stack([0 * n, n, n + 1])
            parts.append(_level(np.vstack([tip, np.linspace(start, end, count)]), fan, _OPEN))
            hole += [start, tip]
        loops = [
            wound(circle(CLEAR, _SIDES)),
            *(wound(loop, True) for loop in (hole, *(rim for _, rim in shores))),
        ]
        parts.append(_level(np.vstack(loops), fill(loops)[:, ::-1], _OPEN))
        if to_horizon:
            rings = np.vstack([circle(CLEAR, _SIDES), circle(HORIZON, _SIDES)])
            parts.append(_level(rings, grid(2, _SIDES, wrap=True), np.repeat([_OPEN, _LOST], _SIDES)))
            parts[-1].attributes["NORMAL"][_SIDES:] = facing_in(parts[-1].attributes["POSITION"][_SIDES:])
        return parts


def _level(
    spots: np.ndarray, triangles: np.ndarray, out: np.ndarray | float, time: np.ndarray | float = 0.5
) -> Primitive:
    uv = np.stack(np.broadcast_arrays(across(out), time, spots[:, 0])[:2], axis=-1)
    return surface(np.insert(spots, 1, 0, axis=1), triangles, uv, chart())


def _shallows(islet: Prop, radii: np.ndarray) -> tuple[Primitive, np.ndarray]:
    """The water under and round an islet, and its outline. Few corners make the sea quick to fill."""
    ways = np.arange(_WAYS) * 2 * np.pi / _WAYS - islet.yaw
    shore = radii * islet.scale
    shelf = np.maximum((shore + shore.mean()) / 2 + 19, shore + 13)
    reaches = np.array([0 * shore, shore - 1, shore + 9, shelf, 0 * shore + 1.16 * shelf.max()])
    spots = reaches[..., None] * np.column_stack([np.cos(ways), np.sin(ways)]) + (islet.x, islet.z)
    outline = spots[-1, 1::4].copy()
    spots[-1] = outline.repeat(4, axis=0)
    out, time = np.repeat([0, -0.5, 7.5, _OPEN, _OPEN], _WAYS), np.tile(0.5 + 0.3 * np.sin(2 * ways), 5)
    spots, triangles = spots.reshape(-1, 2), grid(len(reaches), _WAYS, wrap=True)
    whole = (spots[triangles] != spots[np.roll(triangles, 1, axis=1)]).any(axis=2).all(axis=1)
    return _level(spots, triangles[whole], out, time), outline
