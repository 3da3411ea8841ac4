"""The space that a mesh fills, as cubic cells, and distances through it.

The number of cells is bounded, so only the first step grows with the mesh.
"""

from functools import cached_property

import numpy as np

from ...core.graph import components

MOST_CELLS = 60_000
MOST_ALONG = 128  # cells along the longest side
MOST_PIECES = 1000  # more than these are left unjoined
_TRIAL_ALONG = 32
_BRIDGE_ENDS = 4000
_BATCH = 1 << 19
_STEPS = np.array([step for step in np.ndindex(3, 3, 3) if step != (1, 1, 1)]) - 1
_LENGTHS = np.linalg.norm(_STEPS, axis=1).astype(np.float32)


class Volume:
    """Its `places` and distances are in cells, with the lowest layer at Y = 0."""

    def __init__(self, points: np.ndarray, triangles: np.ndarray) -> None:
        self.low, size = points.min(axis=0), np.ptp(points, axis=0)
        trial = size.max() / _TRIAL_ALONG
        filled = _filled(_shell((points - self.low) / trial, triangles)).sum()
        self.cell = float(max(size.max() / MOST_ALONG, trial * (filled / MOST_CELLS) ** (1 / 3)))
        solid = _filled(_shell(self.to_cells(points), triangles))
        self._number(solid)
        piece = self.pieces(np.ones(len(self.places), bool))
        self.piece_count = len(np.unique(piece))
        if 1 < self.piece_count <= MOST_PIECES:
            solid[tuple(self._bridges(piece).T + 1)] = True
            self._number(solid)

    def _number(self, solid: np.ndarray) -> None:
        self.places = np.argwhere(solid) - 1
        # Air has the number after the last cell's.
        self._numbers = np.full(solid.shape, len(self.places), np.int32)
        self._numbers[solid] = np.arange(len(self.places))
        strides = np.array(self._numbers.strides) // self._numbers.itemsize
        self.neighbours = self._numbers.ravel()[np.flatnonzero(solid)[:, None] + _STEPS @ strides]

    def to_cells(self, points: np.ndarray) -> np.ndarray:
        return (points - self.low) / self.cell

    def to_metres(self, places: np.ndarray) -> np.ndarray:
        return places * self.cell + self.low

    def at(self, places: np.ndarray) -> np.ndarray:
        """The number of the cell at each place."""
        index = np.clip(np.rint(places).astype(int) + 1, 0, np.array(self._numbers.shape) - 1)
        return self._numbers[tuple(index.T)]

    def nearest(self, place: np.ndarray) -> int:
        return int(((self.places - place) ** 2).sum(axis=1).argmin())

    def pieces(self, among: np.ndarray) -> np.ndarray:
        """For each cell of a mask, in order, a label that it shares with those it is joined to."""
        cells = np.flatnonzero(among)
        renumbered = np.full(len(among) + 1, -1)
        renumbered[cells] = np.arange(len(cells))
        others = renumbered[self.neighbours[cells, : len(_STEPS) // 2]]
        return components(len(cells), np.nonzero(others >= 0)[0], others[others >= 0])

    @cached_property
    def depth(self) -> np.ndarray:
        """How far each cell is from the air."""
        return self.distances(np.flatnonzero((self.neighbours == len(self.places)).any(axis=1))) + 1

    def distances(
        self, seeds: np.ndarray, toll: np.ndarray | None = None, limit: float = np.inf
    ) -> np.ndarray:
        """From the nearest seed, never leaving the volume. A step into a cell is multiplied by its toll."""
        best = np.full(len(self.places) + 1, limit, np.float32)
        best[seeds], best[-1] = 0, -1
        tolls = None if toll is None else np.pad(toll, (0, 1), constant_values=1).astype(np.float32)
        front = np.unique(seeds)
        while len(front):
            others = self.neighbours[front]
            offers = best[front, None] + (_LENGTHS if tolls is None else _LENGTHS * tolls[others])
            better = offers < best[others] * 0.999
            np.minimum.at(best, others[better], offers[better])
            front = np.unique(others[better])
        return best[:-1]

    def middle_line(self, start: int, end: int, barred: np.ndarray) -> np.ndarray:
        """The places on a way between two cells that keeps as deep inside as it can."""
        costs = self.distances(np.array([end]), np.where(barred, 50, self.depth**-2.0))
        costs = np.pad(costs, (0, 1), constant_values=np.inf)
        way = [start]
        while costs[way[-1]] > 0:
            others = self.neighbours[way[-1]]
            way.append(others[costs[others].argmin()])
        return self.places[way].astype(float)

    def _bridges(self, piece: np.ndarray) -> np.ndarray:
        """Places that join every piece to the rest by the shortest links."""
        outer = np.flatnonzero((self.neighbours[:, _LENGTHS == 1] == len(piece)).any(axis=1))
        ends = np.union1d(outer[:: len(outer) // _BRIDGE_ENDS + 1], piece)
        places, piece = self.places[ends].astype(np.float32), piece[ends]
        gaps, partner = np.full(len(ends), np.inf), np.zeros(len(ends), int)
        apart, newest, links = np.ones(len(ends), bool), 0, []
        while True:
            joined = np.flatnonzero(piece == piece[newest])
            apart[joined] = False
            if not len(rest := np.flatnonzero(apart)):
                return np.rint(np.vstack(links)).astype(int)
            squares = sum((places[rest, None, i] - places[joined, i]) ** 2 for i in range(3))
            nearer = np.min(squares, axis=1) < gaps[rest]
            partner[rest[nearer]] = joined[np.argmin(squares, axis=1)[nearer]]
            gaps[rest[nearer]] = np.min(squares, axis=1)[nearer]
            newest = rest[gaps[rest].argmin()]
            links.append(np.linspace(places[newest], places[partner[newest]], int(gaps[newest] ** 0.5) + 2))


def _shell(points: np.ndarray, triangles: np.ndarray) -> np.ndarray:
    """The cells that triangles pass through, with a layer of air all round."""
    shell = np.zeros(np.rint(points.max(axis=0)).astype(int) + 4, bool)
    shell[tuple(np.rint(points).astype(int).T + 1)] = True  # a vertex may be in no triangle
    corners = points.astype(np.float32)[triangles]
    sides = np.linalg.norm(corners - np.roll(corners, 1, axis=1), axis=2)
    # Each is swept from the corner that faces its shortest side, so a sliver takes few samples.
    order = (sides.argmin(axis=1)[:, None] + (1, 2, 3)) % 3
    corners = np.take_along_axis(corners, order[..., None], axis=1)
    along, across = (
        2 ** np.ceil(np.log2(np.maximum(1.5 * s, 1))).astype(int) for s in (sides.max(1), sides.min(1))
    )
    kinds = along << 16 | across
    for kind in np.unique(kinds):
        a, b = np.meshgrid(np.linspace(0, 1, (kind >> 16) + 1), np.linspace(0, 1, (kind & 0xFFFF) + 1))
        shares = np.array([1 - a, a * (1 - b), a * b], np.float32).reshape(3, -1).T
        alike = corners[kinds == kind]
        for some in np.array_split(alike, len(alike) * len(shares) // _BATCH + 1):
            shell[tuple((shares @ some + 1.5).astype(np.int32).reshape(-1, 3).T)] = True
    return shell


def _filled(shell: np.ndarray) -> np.ndarray:
    """A cell is inside if walls stand on five of its six sides, so a hole in the mesh lets nothing out."""
    walls = np.zeros(shell.shape, np.uint8)
    for axis in range(3):
        walls += np.logical_or.accumulate(shell, axis)
        walls += np.flip(np.logical_or.accumulate(np.flip(shell, axis), axis), axis)
    return walls >= 5
