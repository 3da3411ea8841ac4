"""Where an artist's room has something for a walker to bump into."""

from itertools import pairwise

import numpy as np

from ....core.measure import standing
from ....core.model import Model
from ....core.pose import Surface
from ..sim import layout
from .clearing import in_the_way

_CELL = 0.125  # metres
_KNEE, _HEAD = 0.3, 1.6
_WAY = 0.7  # to each side of the way to a bar game, which stays open whatever stands there
_LOW, _SIZE = np.array([layout.LEFT, layout.BACK]), (round(layout.WIDTH / _CELL), round(layout.DEPTH / _CELL))
_MOST_STEPS = 4 * max(_SIZE)  # along one edge


def furniture(room: Model) -> list[list[float]]:
    """Boxes, each as x, z, half_x and half_z, round what is left of the room between knee and head."""
    surface, taken = Surface(room), np.zeros(_SIZE, bool)
    points = standing(surface)
    for node in dict.fromkeys(piece.node for piece in surface.pieces):
        corners = points[
            np.vstack([surface.triangles[p.triangles] for p in surface.pieces if p.node is node])
        ]
        if len(corners):
            _mark(taken, *_lines(corners[~in_the_way(corners)]))
    x, z = np.ix_(*(low + (np.arange(count) + 0.5) * _CELL for low, count in zip(_LOW, _SIZE, strict=True)))
    for station in layout.STATIONS.values():
        for (ax, az), (bx, bz) in pairwise([layout.START[:2], *layout.route(layout.START, station.stand)]):
            across, along = (
                abs(x - (ax + bx) / 2) - abs(ax - bx) / 2,
                abs(z - (az + bz) / 2) - abs(az - bz) / 2,
            )
            taken &= np.maximum(across, along) > _WAY
    return _boxes(taken)


def _lines(corners: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Starts and ends: the edges, for a table's top, and level cuts, for a wall."""
    corners = corners[(corners[..., 1].max(axis=1) > _KNEE) & (corners[..., 1].min(axis=1) < _HEAD)]
    following = np.roll(corners, 1, axis=1)
    starts, ends = [corners.reshape(-1, 3)], [following.reshape(-1, 3)]
    for height in np.linspace(_KNEE, _HEAD, 5)[1:-1]:
        crossing = (corners[..., 1] < height) != (
            following[..., 1] < height
        )  # two edges of a triangle, or none
        a, b = corners[crossing], following[crossing]
        cuts = a + (b - a) * ((height - a[:, 1]) / (b[:, 1] - a[:, 1]))[:, None]
        starts.append(cuts[::2])
        ends.append(cuts[1::2])
    return np.vstack(starts), np.vstack(ends)


def _mark(taken: np.ndarray, starts: np.ndarray, ends: np.ndarray) -> None:
    steps = np.ceil(np.linalg.norm(ends - starts, axis=1) * 2 / _CELL).clip(1, _MOST_STEPS)
    for step in range(int(steps.max(initial=-1)) + 1):
        starts, ends, steps = (each[steps >= step] for each in (starts, ends, steps))
        points = starts + (ends - starts) * (step / steps)[:, None]
        cells = np.floor((points[:, ::2] - _LOW) / _CELL)
        wanted = (
            (points[:, 1] > _KNEE) & (points[:, 1] < _HEAD) & ((cells >= 0) & (cells < _SIZE)).all(axis=1)
        )
        taken[tuple(cells[wanted].astype(int).T)] = True


def _boxes(taken: np.ndarray) -> list[list[float]]:
    """A run of cells along z, with the like runs beside it."""
    boxes, begun = [], dict[tuple[int, int], int]()
    for n, column in enumerate([*taken, []]):
        edges = np.flatnonzero(np.diff([False, *column, False])).tolist()
        runs = dict.fromkeys(zip(edges[::2], edges[1::2], strict=True), n)
        for (start, end), first in begun.items():
            if (start, end) in runs:
                runs[start, end] = first
            else:
                middle, size = np.array([first + n, start + end]), np.array([n - first, end - start])
                boxes.append([*(_LOW + middle * _CELL / 2).tolist(), *(size * _CELL / 2).tolist()])
        begun = runs
    return boxes
