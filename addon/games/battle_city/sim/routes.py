"""Where a whole hull can go. It is wider than one tile, so it moves from point to point between four."""

import functools
import heapq
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from .field import BRICK, EAGLE_TILES, SIZE, STEEL, WATER, Point, tiles_under

STEPS = ((0, 1), (1, 0), (0, -1), (-1, 0))  # by direction
POINTS = tuple((x, z) for z in range(1, SIZE) for x in range(1, SIZE))
_CLEAR_OF_EAGLE = tuple(point for point in POINTS if not {*tiles_under(point)} & {*EAGLE_TILES})


@functools.lru_cache(4)
def costs(tiles: str, brick: int | None = None) -> dict[Point, int]:
    """Each point where a hull fits, and the cost of a step onto it: 1, and `brick` more if it must be dug.

    With no `brick`, brick is a wall. `tiles` is the whole field, row after row. Do not change the answer.
    """
    found = {}
    for x, z in _CLEAR_OF_EAGLE:
        at = z * SIZE + x
        under = tiles[at - SIZE - 1 : at - SIZE + 1] + tiles[at - 1 : at + 1]
        if STEEL in under or WATER in under:
            continue
        if BRICK not in under:
            found[x, z] = 1
        elif brick is not None:
            found[x, z] = 1 + brick
    return found


def neighbours(point: Point) -> Iterator[Point]:
    return ((point[0] + dx, point[1] + dz) for dx, dz in STEPS)


def distances(tiles: str, starts: Iterable[Point], brick: int | None = None) -> dict[Point, int]:
    """The least cost from any of `starts` to each point that can be reached, nearest first.

    A start need not be free itself. `brick=0` goes through brick as through air.
    """
    left = dict(costs(tiles, brick))
    queue = sorted((0, start) for start in {*starts})
    for _, start in queue:
        left.pop(start, None)
    found = {}
    while queue:
        far, point = heapq.heappop(queue)
        found[point] = far
        x, z = point
        for beside in (x, z + 1), (x + 1, z), (x, z - 1), (x - 1, z):
            # A step costs the same from every side, so the first way found to a point is the best.
            if cost := left.pop(beside, 0):
                heapq.heappush(queue, (far + cost, beside))
    return found


def distances_from_each(tiles: str, starts: Sequence[Point], brick: int) -> list[dict[Point, int]]:
    """As `distances` from each start alone, though in no order. All spread at once, which is far quicker."""
    never, width, known = 10_000, SIZE + 1, costs(tiles, brick)
    cost = np.full((width * width, 1), never, np.int16)
    cost[[x * width + z for x, z in known], 0] = [*known.values()]
    far = np.full((len(cost), len(starts)), never, np.int16)
    far[[x * width + z for x, z in starts], range(len(starts))] = 0
    inside, before = far[width:-width], None
    while before != (before := far.tobytes()):
        for step in (1, -1, width, -width):
            beside = far[width + step : len(far) - width + step]
            np.minimum(inside, beside + cost[width:-width], out=inside)
    points = [divmod(n, width) for n in range(len(cost))]
    return [{p: d for p, d in zip(points, row, strict=True) if d < never} for row in far.T.tolist()]
