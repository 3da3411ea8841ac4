"""Soft forms that melt into each other, for creatures and rocks. Each is a distance to its surface."""

from __future__ import annotations

from dataclasses import dataclass
from functools import reduce

import numpy as np
from numpy.typing import ArrayLike

from ..core.transforms import unit
from .shape import Field, Shape, turning


@dataclass(frozen=True, eq=False)
class Clay:
    """Negative inside, so it also serves as the `where` of `Shape.paint`."""

    distance: Field
    low: np.ndarray
    high: np.ndarray

    def __call__(self, points: np.ndarray) -> np.ndarray:
        return self.distance(points)

    def add(self, other: Clay, blend: float = 0.2) -> Clay:
        """Both, with the crease between them filled for about `blend` each way."""
        low, high = np.minimum(self.low, other.low), np.maximum(self.high, other.high)
        return Clay(lambda p: _soft_min(self(p), other(p), blend), low, high)

    def cut(self, other: Field, blend: float = 0.1) -> Clay:
        return Clay(lambda p: -_soft_min(-self(p), other(p), blend), self.low, self.high)

    def keep(self, other: Field, blend: float = 0.1) -> Clay:
        return self.cut(lambda p: -other(p), blend)

    def grow(self, by: float) -> Clay:
        return Clay(lambda p: self(p) - by, self.low - by, self.high + by)

    def mirror(self) -> Clay:
        """Its +X half on both sides."""
        low = np.array([-self.high[0], *self.low[1:]])
        return Clay(lambda p: self(np.column_stack([np.abs(p[:, 0]), p[:, 1:]])), low, self.high)

    def shape(self, cell: float) -> Shape:
        """Its surface, in quads about `cell` across. Nothing thinner than two cells survives."""
        counts = np.ceil((self.high - self.low) / cell).astype(int) + 4
        first = (self.low + self.high - (counts - 1) * cell) / 2
        corners = np.indices(tuple(counts)).reshape(3, -1).T * cell + first
        values = self(corners)
        inside = (values < 0).reshape(counts)
        strides = np.array([counts[1] * counts[2], counts[2], 1])
        quads, crossings = [], []
        # Each edge of the grid that crosses the surface gets a quad joining the four cells round it.
        for axis in range(3):
            start = np.argwhere(np.diff(inside, axis=axis)) @ strides
            before, after = values[start], values[start + strides[axis]]
            crossings.append(corners[start] + np.outer(before / (before - after), np.eye(3)[axis] * cell))
            u, v = strides[(axis + 1) % 3], strides[(axis + 2) % 3]
            quads.append(start[:, None] - np.where(before[:, None] < 0, (u + v, v, 0, u), (u, 0, v, u + v)))
        vertex = np.unique(np.vstack(quads).ravel(), return_inverse=True)[1]
        sums = [np.bincount(vertex, np.repeat(along, 4)) for along in np.vstack(crossings).T]
        points = np.column_stack(sums) / np.bincount(vertex)[:, None]
        probes = np.array([(1, 1, 1), (1, -1, -1), (-1, 1, -1), (-1, -1, 1)])
        reach = cell / 12
        near = self((points[:, None] + probes * reach).reshape(-1, 3)).reshape(-1, 4)
        slope = near @ probes / (4 * reach)
        away = near.mean(axis=1) / np.maximum(np.linalg.norm(slope, axis=1), 0.2)
        points -= unit(slope) * np.clip(away, -cell / 3, cell / 3)[:, None]
        a, b, c, d = vertex.reshape(-1, 4).T
        shorter = ((points[a] - points[c]) ** 2).sum(axis=1) < ((points[b] - points[d]) ** 2).sum(axis=1)
        triangles = np.where(shorter, [a, b, c, a, c, d], [a, b, d, b, c, d]).T.reshape(-1, 3)
        return Shape.of(points, triangles, slope)


def blob(centre: ArrayLike, radii: ArrayLike, square: float = 2, turn: ArrayLike = (0, 0, 0)) -> Clay:
    """An ellipsoid, turned by (x, y, z) degrees. `square` above 2 swells it towards a box."""
    middle, size = np.asarray(centre, float), np.ones(3) * np.asarray(radii, float)
    axes = turning(*np.asarray(turn, float))

    def distance(points: np.ndarray) -> np.ndarray:
        local = np.abs((points - middle) @ (axes / size)) + 1e-9
        powers = local**square
        total = powers @ np.ones(3)
        level = total ** (1 / square)
        return (level - 1) * total / (level * np.sqrt((powers / local) ** 2 @ size**-2))

    half = np.abs(axes) @ size
    return Clay(distance, middle - half, middle + half)


def limb(path: ArrayLike, radii: ArrayLike) -> Clay:
    """Round-ended cones from each point to the next, with one radius or one at each point."""
    joints = np.asarray(path, float)
    sizes = np.ones(len(joints)) * np.asarray(radii, float)

    def cone(points: np.ndarray, i: int) -> np.ndarray:
        way, offset = joints[i + 1] - joints[i], points - joints[i]
        length, swell = np.linalg.norm(way), sizes[i + 1] - sizes[i]
        along = offset @ way / length
        aside = np.maximum(np.einsum("ij,ij->i", offset, offset) - along**2, 0)
        lean = swell / np.sqrt(max(length**2 - swell**2, 1e-9))
        nearest = np.clip(along + np.sqrt(aside) * lean, 0, length)
        return np.sqrt(aside + (along - nearest) ** 2) - sizes[i] - swell * nearest / length

    return Clay(
        lambda p: reduce(np.minimum, (cone(p, i) for i in range(len(joints) - 1))),
        (joints - sizes[:, None]).min(axis=0),
        (joints + sizes[:, None]).max(axis=0),
    )


def _soft_min(a: np.ndarray, b: np.ndarray, blend: float) -> np.ndarray:
    return np.minimum(a, b) - np.maximum(blend - np.abs(a - b), 0) ** 2 / (4 * max(blend, 1e-9))
