"""A stage's routes, worked out before it starts, so that no step has to search.

They stay true all round: brick can always be dug, and only the fort is ever rebuilt.
"""

import functools
from collections.abc import Collection

from . import routes
from .field import EAGLE, FORT, GATES, PLAYERS, SIZE, STEEL, Point, Tile, tiles_under
from .ground import Ground
from .numbers import DIGGING, PICKUP_STEPS

Route = dict[Point, int]  # how far each point is from somewhere

_LANDMARKS = tuple((x, z) for x in range(3, SIZE, 5) for z in range(4, SIZE, 5))
_BESIDE_THE_BASE = ((EAGLE[0], EAGLE[1] - 2), (EAGLE[0] - 2, EAGLE[1]), (EAGLE[0] + 2, EAGLE[1]))
_ENOUGH_PLACES = 30


def steps_between(a: Point, b: Point) -> int:
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


def _nearest(points: Collection[Point], to: Point) -> Point:
    return to if to in points else min(points, key=functools.partial(steps_between, to))


def fortified(tiles: str) -> str:
    ground = Ground(tiles)
    ground.put(FORT, STEEL)
    return ground.tiles


class Atlas:
    def __init__(self, tiles: str) -> None:
        self._from_gates = routes.distances(tiles, GATES, 0)
        self._outside = routes.distances(fortified(tiles), GATES, 0)
        ends = [point for point in _BESIDE_THE_BASE if point in self._from_gates]
        self.to_base = routes.distances(tiles, ends or PLAYERS, DIGGING)
        marks = sorted({_nearest(self._outside, mark) for mark in _LANDMARKS})
        self.landmarks = dict(zip(marks, routes.distances_from_each(tiles, marks, DIGGING), strict=True))
        self.homes = [[*routes.distances(tiles, [start], DIGGING)] for start in PLAYERS]  # nearest first
        self.places = _pickup_places(tiles)

    def route_near(self, point: Point) -> Route:
        return self.landmarks[_nearest(self.landmarks, point)]

    def way_out(self, point: Point) -> set[Tile]:
        """The tiles that a tank here must cross to reach open ground, were the fort of steel."""
        far, tiles = self._from_gates, set()
        while point in far and point not in self._outside:
            tiles.update(tiles_under(point))
            point = min((beside for beside in routes.neighbours(point) if beside in far), key=far.__getitem__)
        return tiles


def _pickup_places(tiles: str) -> list[Point]:
    """Open ground that the players can drive to, or dig to where they start walled in."""
    tiles, (least, most) = fortified(tiles), PICKUP_STEPS
    clear, places = routes.costs(tiles), []
    for digging in None, DIGGING:
        far = routes.distances(tiles, PLAYERS[:1], digging)
        places = [point for point in far if least <= far[point] <= most and point in clear]
        if len(places) >= _ENOUGH_PLACES:
            break
    return places or [PLAYERS[0]]


@functools.lru_cache(2)
def atlas_of(tiles: str) -> Atlas:
    """Kept, so that a retry starts at once."""
    return Atlas(tiles)
