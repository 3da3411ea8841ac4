"""Curves and flat outlines, from which solids are swept."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from ..core.transforms import unit


def spline(keys: ArrayLike, steps: int = 4) -> np.ndarray:
    """A smooth curve through numbers or rows of any width, with `steps` points for each span."""
    keys = np.asarray(keys, float)
    slopes = np.gradient(keys, axis=0)
    along = np.linspace(0, len(keys) - 1, (len(keys) - 1) * steps + 1)
    i = np.minimum(along.astype(int), len(keys) - 2)
    t = (along - i).reshape(-1, *[1] * (keys.ndim - 1))
    ease = keys[i] + (keys[i + 1] - keys[i]) * t * t * (3 - 2 * t)
    return ease + t * (1 - t) * ((1 - t) * slopes[i] - t * slopes[i + 1])


def circle(radius: float | tuple[float, float], sides: int = 16) -> np.ndarray:
    """Counter-clockwise; two radii make an ellipse."""
    angles = np.arange(sides) * 2 * np.pi / sides
    return np.column_stack([np.cos(angles), np.sin(angles)]) * radius


def rectangle(width: float, height: float) -> np.ndarray:
    return np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * (width / 2, height / 2)


def rounded(outline: ArrayLike, radius: float, steps: int = 3, closed: bool = True) -> np.ndarray:
    """Each corner replaced by a curve that starts up to `radius` before it. Works in 2D and 3D."""
    points = np.asarray(outline, float)
    t = np.linspace(0, 1, steps + 1)[:, None, None]
    ends = []
    for shift in (1, -1):
        edge = np.roll(points, shift, axis=0) - points
        ends.append(unit(edge) * np.minimum(radius, 0.48 * np.linalg.norm(edge, axis=1, keepdims=True)))
    curves = (points + ends[0] * (1 - t) ** 2 + ends[1] * t**2).transpose(1, 0, 2)
    return np.vstack(list(curves) if closed else [points[:1], *curves[1:-1], points[-1:]])


def wound(outline: ArrayLike, clockwise: bool = False) -> np.ndarray:
    """The outline going that way round, without repeated points."""
    points = np.asarray(outline, float)
    points = points[np.linalg.norm(points - np.roll(points, 1, axis=0), axis=1) > 1e-9]
    area = _cross(points, np.roll(points, -1, axis=0)).sum()
    return points[::-1] if (area < 0) != clockwise else points


def fill(loops: Sequence[np.ndarray]) -> np.ndarray:
    """Triangles inside a counter-clockwise outline and outside the clockwise holes after it.

    They index the loops' points laid end to end.
    """
    points = np.vstack(loops)
    ring, *holes = np.split(np.arange(len(points)), np.cumsum([len(loop) for loop in loops])[:-1])
    for hole in sorted(holes, key=lambda hole: -points[hole, 0].max()):
        ring = _bridged(points, ring, np.roll(hole, -int(points[hole, 0].argmax())))
    triangles, tiny = [], 1e-9 * np.ptp(points) ** 2
    while len(ring) > 3:
        corners = np.column_stack([np.roll(ring, 1), ring, np.roll(ring, -1)])
        a, b, c = points[corners.T]
        convex = _cross(b - a, c - b) > tiny
        others = ring[~convex]
        covers = (others[:, None, None] != corners).all(axis=2)
        for start, end in ((a, b), (b, c), (c, a)):
            covers &= _cross(end - start, points[others, None] - start) >= -tiny
        ears = np.flatnonzero(convex & ~covers.any(axis=0))
        if not len(ears):
            raise ValueError("The outline crosses itself or a hole, or its bevel is too wide for it.")
        ear = ears[np.linalg.norm(c - a, axis=1)[ears].argmin()]
        triangles.append(corners[ear])
        ring = np.delete(ring, ear)
    return np.array([*triangles, ring])


def _bridged(points: np.ndarray, ring: np.ndarray, hole: np.ndarray) -> np.ndarray:
    """The ring with a detour round the hole, from the nearest corner that sees the hole's first point."""
    eye, corners = points[hole[0]], points[ring]
    before, after = np.roll(corners, 1, axis=0), np.roll(corners, -1, axis=0)
    sights = (corners - eye)[:, None]
    straddles = _cross(sights, corners - eye) * _cross(sights, after - eye) < 0
    reaches = _cross(after - corners, eye - corners) * _cross(after - corners, corners[:, None] - corners) < 0
    left = np.array([_cross(corners - before, eye - corners), _cross(after - corners, eye - corners)]) > 0
    faces = np.where(_cross(corners - before, after - corners) > 0, left.all(axis=0), left.any(axis=0))
    sees = faces & (corners[:, 0] >= eye[0]) & ~(straddles & reaches).any(axis=1)
    best = int(np.where(sees, np.linalg.norm(corners - eye, axis=1), np.inf).argmin())
    return np.concatenate([ring[: best + 1], hole, hole[:1], ring[best:]])


def _cross(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    return a[..., 0] * b[..., 1] - a[..., 1] * b[..., 0]
