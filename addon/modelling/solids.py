"""Closed, smoothly shaded shapes to build with. Those given by a size are centred on the origin."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from ..core.transforms import unit
from .outlines import circle, fill, rounded, spline, wound
from .shape import Shape

# An outline that turns by more than this at a point has a sharp edge there.
_CREASE = np.cos(np.radians(50))


def grid(rows: int, columns: int, wrap: bool = False) -> np.ndarray:
    """Triangles over points stored row by row, facing a viewer who sees rows go up and columns go right."""
    index = np.arange(rows * columns).reshape(rows, columns)
    if wrap:
        index = np.hstack([index, index[:, :1]])
    a, b, c, d = index[:-1, :-1], index[:-1, 1:], index[1:, 1:], index[1:, :-1]
    return np.stack([a, b, c, a, c, d], axis=-1).reshape(-1, 3)


def box(x: float, y: float, z: float, bevel: float = 0.04, steps: int = 1, cell: float = np.inf) -> Shape:
    """A box with flat faces and edges rounded in `steps`: 44 triangles with one, 12 with no bevel.

    Faces are divided into cells no larger than `cell`, to give shade somewhere to land.
    """
    half = np.array([x, y, z]) / 2
    bevel = min(bevel, 0.98 * half.min())
    xs, ys, zs = (np.linspace(-h, h, max(1, int(np.ceil(2 * h / cell))) + 1) for h in half - bevel)
    arc = np.linspace(0, np.pi / 2, steps + 1)
    sides = [[(u, zs[-1]) for u in xs], [(xs[-1], -v) for v in zs]]
    sides += [[(-u, -v) for u, v in side] for side in sides]
    ring = []
    for quarter, side in enumerate(sides):
        ring += [(*place, quarter * np.pi / 2) for place in side[1:-1]]
        ring += [(*side[-1], quarter * np.pi / 2 + angle) for angle in arc]
    levels = [
        *((ys[0], a - np.pi / 2) for a in arc),
        *((h, 0) for h in ys[1:-1]),
        *((ys[-1], a) for a in arc),
    ]
    u, v, heading = np.array(ring).T
    height, tilt = np.array(levels).T[..., None]
    cores = [_points(u, height, v), _points(xs, ys[-1], -zs[:, None]), _points(xs, ys[0], zs[:, None])]
    normals = [_points(np.sin(heading) * np.cos(tilt), np.sin(tilt), np.cos(heading) * np.cos(tilt))]
    normals += [np.tile((0, way, 0), (len(cores[1]), 1)) for way in (1, -1)]
    cap = grid(len(zs), len(xs)) + len(cores[0])
    triangles = np.vstack([grid(len(levels), len(ring), wrap=True), cap, cap + len(cores[1])])
    return Shape.of(np.vstack(cores) + bevel * np.vstack(normals), triangles, np.vstack(normals))


def ball(
    x: float, y: float | None = None, z: float | None = None, square: float = 2, sides: int = 16
) -> Shape:
    """An ellipsoid with these radii. `square` above 2 swells it towards a box: 4 is a cushion."""
    radii = np.array([x, x if y is None else y, x if z is None else z])
    heading = np.arange(sides) * 2 * np.pi / sides
    tilt = np.linspace(-np.pi / 2, np.pi / 2, sides // 2 + 1)[:, None]
    ways = _points(np.sin(heading) * np.cos(tilt), np.sin(tilt), np.cos(heading) * np.cos(tilt))
    points = ways / np.linalg.norm(ways, square, axis=1, keepdims=True)
    normals = np.sign(points) * np.abs(points) ** (square - 1) / radii
    return Shape.of(points * radii, grid(len(tilt), sides, wrap=True), normals)


def lathe(profile: ArrayLike, sides: int = 16, bevel: float = 0.0, steps: int = 1) -> Shape:
    """(radius, y) points from bottom to top, spun round Y and closed at both ends."""
    points = np.asarray(profile, float)
    points = wound(np.vstack([(0, points[0, 1]), points, (0, points[-1, 1])]))
    points = np.roll(
        points, -int(np.flatnonzero((points[:, 0] == 0) & (np.roll(points[:, 0], 1) == 0))[0]), 0
    )
    if bevel:
        points = rounded(points, bevel, steps, closed=False)
    # Its reflection completes the outline, which gives the poles their normals.
    index, normals = _edge_normals(np.vstack([points, points[-2:0:-1] * (-1, 1)]), soft=bool(bevel))
    own = index < len(points)
    return _spin(points[index[own]], normals[own], sides)


def cylinder(radius: float, height: float, bevel: float = 0.03, sides: int = 16, steps: int = 1) -> Shape:
    """Along Y."""
    return lathe([(radius, -height / 2), (radius, height / 2)], sides, bevel, steps)


def torus(radius: float, thickness: float, sides: int = 20, around: int = 8) -> Shape:
    """A ring lying flat; `thickness` is the radius of its tube."""
    normals = circle(1, around)[np.arange(around + 1) % around]
    return _spin(normals * thickness + (radius, 0), normals, sides)


def loft(path: ArrayLike, radii: ArrayLike, sides: int = 12, steps: int = 4, dome: float = 1.0) -> Shape:
    """A tube along a smooth curve through the path, with `steps` rings for each span.

    `radii` is one number, one for each point, or a pair for each point: along X where the path starts
    (along Z if it starts along X), and across that. `dome` is how far the ends bulge: 1 is round, 0 flat.
    """
    path, radii = np.asarray(path, float), np.asarray(radii, float)
    radii = np.broadcast_to(radii if radii.ndim == 2 else radii.reshape(-1, 1), (len(path), 2))
    centres, radii = spline(path, steps), np.maximum(spline(radii, steps), 0)
    ahead = unit(np.gradient(centres, axis=0))
    across = [np.array([1.0, 0, 0] if abs(ahead[0, 0]) < 0.95 else [0, 0, 1.0])]
    for way in ahead:
        across.append(unit(across[-1] - way * (across[-1] @ way)))
    right = np.array(across[1:])
    section = circle(1, sides)[None] * radii[:, None]
    spokes = section[..., :1] * right[:, None] + section[..., 1:] * np.cross(ahead, right)[:, None]
    arc = np.linspace(0, np.pi / 2, max(2, sides // 4) + 1)[1:, None, None]
    first, last = (
        centres[end] + spokes[end] * np.cos(arc) + way * ahead[end] * np.sin(arc) * dome * radii[end].min()
        for end, way in ((0, -1), (-1, 1))
    )
    rings = np.concatenate([first[::-1], centres[:, None] + spokes, last])
    return Shape.of(rings.reshape(-1, 3), grid(len(rings), sides, wrap=True))


def extrude(
    outline: ArrayLike, depth: float, bevel: float = 0.0, holes: Sequence[ArrayLike] = (), steps: int = 1
) -> Shape:
    """An (x, y) outline, concave or not and drawn either way round, given depth along Z."""
    loops = [wound(outline), *(wound(hole, clockwise=True) for hole in holes)]
    bevel = min(bevel, 0.49 * depth)
    arc = np.linspace(0, np.pi / 2, steps + 1)
    tilt = np.concatenate([arc[::-1], -arc])[:, None]
    z = np.repeat([1, -1], steps + 1)[:, None] * (depth / 2 - bevel) + bevel * np.sin(tilt)
    points, normals, triangles, faces = [], [], [], []
    for loop in loops:
        after = _outward(loop)
        before = np.roll(after, 1, axis=0)
        mitre = (before + after) / np.maximum(1 + (before * after).sum(axis=1, keepdims=True), 0.3)
        faces.append(loop - bevel * mitre)
        index, outward = _edge_normals(loop)
        rings = loop[index] - mitre[index] * bevel * (1 - np.cos(tilt))[..., None]
        triangles.append(grid(len(tilt), len(index), wrap=True)[:, ::-1] + sum(map(len, points)))
        points.append(_points(rings[..., 0], rings[..., 1], z))
        normals.append(_points(outward[:, 0] * np.cos(tilt), outward[:, 1] * np.cos(tilt), np.sin(tilt)))
    face, filled = np.vstack(faces), fill(faces)
    for way in (1, -1):
        triangles.append(filled[:, ::way] + sum(map(len, points)))
        points.append(_points(face[:, 0], face[:, 1], way * depth / 2))
        normals.append(np.tile((0, 0, way), (len(face), 1)))
    return Shape.of(np.vstack(points), np.vstack(triangles), np.vstack(normals))


def _points(x: ArrayLike, y: ArrayLike, z: ArrayLike) -> np.ndarray:
    return np.stack(np.broadcast_arrays(x, y, z), axis=-1).reshape(-1, 3)


def _outward(loop: np.ndarray) -> np.ndarray:
    """The normal of the edge that leaves each point of a counter-clockwise loop."""
    return unit(np.roll(loop, -1, axis=0) - loop)[:, ::-1] * (1, -1)


def _edge_normals(loop: np.ndarray, soft: bool = False) -> tuple[np.ndarray, np.ndarray]:
    """Indices into the loop and a normal for each. A sharp corner comes twice, unless `soft`.

    The longer edge decides a normal, which keeps flat faces flat beside a bevel.
    """
    after = _outward(loop)
    before = np.roll(after, 1, axis=0)
    weighted = after * ((np.roll(loop, -1, axis=0) - loop) ** 2).sum(axis=1, keepdims=True)
    smooth = unit(weighted + np.roll(weighted, 1, axis=0))
    sharp = (before * after).sum(axis=1) < (-1 if soft else _CREASE)
    both = np.where(sharp[:, None, None], np.stack([before, after], axis=1), smooth[:, None])
    wanted = np.column_stack([np.ones_like(sharp), sharp])
    return np.nonzero(wanted)[0], both[wanted]


def _spin(profile: np.ndarray, normals: np.ndarray, sides: int) -> Shape:
    cos, sin = circle(1, sides).T
    points, normals = (_points(p[:, :1] * sin, p[:, 1:], p[:, :1] * cos) for p in (profile, normals))
    return Shape.of(points, grid(len(profile), sides, wrap=True), normals)
