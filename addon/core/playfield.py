"""Finds and measures the level, walled surface of a games table, by cutting it with upright planes.

`corners` are (triangles, 3, 3). Places and ways on the table are (x, z).
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

# Where each wall is measured, as shares of its length from its middle: clear of pockets and of racked balls.
STATIONS = (-0.38, -0.27, -0.16, 0.16, 0.27, 0.38)
SIDES = {"+X": (1.0, 0.0), "-X": (-1.0, 0.0), "+Z": (0.0, 1.0), "-Z": (0.0, -1.0)}
_LEVEL = np.cos(np.radians(1))
_MOST_LEVELS = 12
_SQUARE = np.radians(1)  # a bed this near an axis lies along it: uneven pockets can skew the estimate so much
_CLEAR = 0.1  # of a ball's diameter: anything lower is part of the bed
_FLUSH = 0.005  # of a ball's diameter: so near the foremost point is still the nose


class Cut:
    """The lines in which an upright plane meets the triangles, as (distance along the way, height)."""

    def __init__(self, corners: np.ndarray, start: ArrayLike, way: ArrayLike) -> None:
        (x, z), (dx, dz) = np.asarray(start, float), np.asarray(way, float)
        aside = (corners[..., 0] - x) * dz - (corners[..., 2] - z) * dx
        crossed = (aside > 0) != (aside > 0)[:, [1, 2, 0]]
        triangle, a = np.nonzero(crossed)  # always two edges of a triangle
        b = (a + 1) % 3
        share = aside[triangle, a] / (aside[triangle, a] - aside[triangle, b])
        points = corners[triangle, a] + (corners[triangle, b] - corners[triangle, a]) * share[:, None]
        self.along = ((points[:, 0] - x) * dx + (points[:, 2] - z) * dz).reshape(-1, 2)
        self.height = points[:, 1].reshape(-1, 2)

    def wall(self, bed: float, ball: float, way: int = 1) -> tuple[float, float, float]:
        """How far off the first thing in a ball's way is, and the lowest and highest level of its nose."""
        low, high = bed + _CLEAR * ball, bed + ball
        met = (self.height.max(axis=1) > low) & (self.height.min(axis=1) < high)
        along, height = way * self.along[met], self.height[met]
        clipped, rise = height.clip(low, high), np.diff(height)
        along = along + (clipped - height) * np.diff(along) / np.where(rise == 0, 1, rise)
        if not (along > 0).any():
            return np.inf, np.nan, np.nan
        nearest = along[along > 0].min()
        nose = clipped[(along > 0) & (along <= nearest + _FLUSH * ball)] - bed
        return float(nearest), float(nose.min()), float(nose.max())

    def ground(self, distances: ArrayLike, under: float) -> np.ndarray:
        """The highest surface below a level at each distance; minus infinity where there is none."""
        start, run = self.along[:, :1], np.diff(self.along)
        share = (np.asarray(distances, float) - start) / np.where(run == 0, np.nan, run)
        heights = self.height[:, :1] + share * np.diff(self.height)
        return np.max(heights, axis=0, where=(share >= 0) & (share <= 1) & (heights < under), initial=-np.inf)


@dataclass(frozen=True)
class Bed:
    centre: np.ndarray  # (x, y, z), midway between the walls
    yaw: float  # of its length, from +Z towards +X
    width: float
    length: float


def between(corners: np.ndarray, low: float, high: float) -> np.ndarray:
    """The triangles that reach between two levels."""
    heights = corners[..., 1]
    return corners[(heights.max(axis=1) >= low) & (heights.min(axis=1) <= high)]


def find_bed(corners: np.ndarray, ball_share: float) -> Bed | None:
    """The highest broad, level surface with a wall on every side, at any scale and turned any way.

    `ball_share` is a ball's diameter over the square root of the surface's area.
    """
    normals = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    level = normals[:, 1] > _LEVEL * np.linalg.norm(normals, axis=1)
    if not level.any():
        return None
    flats, areas = corners[level], normals[level, 1] / 2
    heights, left = flats[..., 1].mean(axis=1), np.ones(len(flats), bool)
    step = 2e-4 * np.sqrt(areas.sum())
    layers = np.unique(np.rint(heights / step), return_inverse=True)[1]
    beds = []
    for _ in range(_MOST_LEVELS):
        if not left.any():
            break
        broadest = layers == np.bincount(layers, areas * left).argmax()
        own = left & (np.abs(heights - heights[broadest].mean()) <= step)
        left &= ~own
        area = areas[own].sum()
        if bed := _walled(corners, flats[own], areas[own], ball_share * np.sqrt(area)):
            beds.append((area, bed))
    broad = [bed for area, bed in beds if area > 0.4 * max(area for area, _ in beds)]
    return max(broad, key=lambda bed: bed.centre[1], default=None)


def _walled(corners: np.ndarray, flats: np.ndarray, areas: np.ndarray, ball: float) -> Bed | None:
    x, height, z = np.average(flats.mean(axis=1), axis=0, weights=areas)
    # The midpoints of a triangle's edges give its second moments exactly.
    spots = ((flats + flats[:, [1, 2, 0]]) / 2)[..., ::2].reshape(-1, 2)
    spreads, axes = np.linalg.eigh(np.cov(spots.T, aweights=areas.repeat(3), bias=True))
    yaw = (np.arctan2(*axes[:, 1]) + np.pi / 4) % np.pi - np.pi / 4
    square = np.rint(yaw / (np.pi / 2)) * np.pi / 2
    yaw = float(square if abs(yaw - square) < _SQUARE else yaw)
    ways = np.array([(np.cos(yaw), -np.sin(yaw)), (np.sin(yaw), np.cos(yaw))])
    near, centre, sizes = between(corners, height, height + ball), np.array([x, z]), []
    for way, beside, extent in zip(ways, ways[::-1], np.sqrt(12 * np.abs(spreads[::-1])), strict=True):
        cuts = [Cut(near, (x, z) + beside * extent * share, way) for share in STATIONS]
        ahead, behind = (np.median([cut.wall(height, ball, to)[0] for cut in cuts]) for to in (1, -1))
        if not np.isfinite(ahead + behind):
            return None
        centre = centre + way * (ahead - behind) / 2
        sizes.append(float(ahead + behind))
    if areas.sum() < 0.5 * sizes[0] * sizes[1]:
        return None  # a rim or a ledge
    return Bed(np.array([centre[0], height, centre[1]]), yaw, *sizes)
