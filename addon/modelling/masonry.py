"""Shapes for architecture, which repeats small things so often that each must cost few triangles."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from .outlines import rectangle, wound
from .shape import Shape, join
from .solids import grid

FRONT, RIGHT, BACK, LEFT = SIDES = (0, 1, 2, 3)  # quarter turns from +Z; RIGHT faces +X


def panel(outline: ArrayLike) -> Shape:
    """A flat, convex (x, y) outline that faces +Z and has no back."""
    points = wound(outline)
    fan = [(0, n, n + 1) for n in range(1, len(points) - 1)]
    flat = np.column_stack([points, np.zeros(len(points))])
    return Shape.of(flat, fan, np.tile((0, 0, 1), (len(points), 1)))


def pane(width: float, height: float) -> Shape:
    return panel(rectangle(width, height))


def boss(outline: ArrayLike, depth: float, slope: float = 0.025) -> Shape:
    """A convex outline standing proud of z = 0, its sides leaning in by `slope` so that they catch light."""
    base = wound(outline)
    count, middle = len(base), (base.min(axis=0) + base.max(axis=0)) / 2
    top = middle + (base - middle) * (1 - 2 * slope / np.ptp(base, axis=0))
    rings = np.vstack([np.column_stack([ring, np.full(count, z)]) for ring, z in ((base, 0), (top, depth))])
    corners = rings[grid(2, count, wrap=True)]
    normals = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]).repeat(3, axis=0)
    sides = Shape.of(corners.reshape(-1, 3), np.arange(len(normals)).reshape(-1, 3), normals)
    return join(sides, panel(top).move(z=depth), panel(base).scale(1, 1, -1))


def plate(width: float, height: float, depth: float) -> Shape:
    """A rectangular boss: 12 triangles."""
    return boss(rectangle(width, height), depth, min(0.025, width / 5, height / 5))


def arch(width: float, height: float, steps: int = 6) -> np.ndarray:
    """A centred outline with a round top."""
    angles = np.linspace(0, np.pi, steps + 1)
    top = np.column_stack([np.cos(angles), np.sin(angles)]) * width / 2 + (0, (height - width) / 2)
    return np.vstack([top, (-width / 2, -height / 2), (width / 2, -height / 2)])


@dataclass(frozen=True)
class Plan:
    """A rectangle on the ground with rounded corners, centred on (x, z)."""

    width: float
    length: float
    x: float = 0.0
    z: float = 0.0
    corners: tuple[float, ...] = (0.1,) * 4  # radii, from between FRONT and RIGHT onwards

    def span(self, side: int) -> float:
        return self.length if side % 2 else self.width

    def on(self, sides: int | Sequence[int], shape: Shape) -> Shape:
        """A shape made against z = 0, set on the middle of each of those walls."""
        sides = [sides] if isinstance(sides, int) else sides
        turned = (shape.move(z=self.span(side + 1) / 2).turn(y=90 * side) for side in sides)
        return join(turned).move(self.x, 0, self.z)

    def sweep(self, profile: ArrayLike, paints: str | Sequence[str], light: ArrayLike = 1.0) -> Shape:
        """A closed solid from (outset, y) points carried round the plan, as a moulding is.

        `paints` is one name, or one for what follows each point, the last being for the top.
        `light` is one number, or one for each point.
        """
        outs, ys = np.asarray(profile, float).T
        steps = [1 if radius < 0.15 else 3 if radius < 0.9 else 7 for radius in self.corners]
        corner = np.repeat(np.arange(4), np.add(steps, 1))
        heading = (corner + np.concatenate([np.linspace(0, 1, n + 1) for n in steps])) * np.pi / 2
        ways = np.column_stack([np.sin(heading), np.cos(heading)])
        signs = np.array([(1, 1), (1, -1), (-1, -1), (-1, 1)])[corner]
        radii = np.array(self.corners)[corner, None]
        halves = np.array([self.width, self.length]) / 2 + outs[:, None, None]
        radii = np.minimum(
            np.maximum(radii + outs[:, None, None], 0.4 * radii), 0.98 * halves.min(2)[..., None]
        )
        flat = signs * (halves - radii) + ways * radii + (self.x, self.z)
        rings = np.stack([flat[..., 0], ys[:, None] + 0 * heading, flat[..., 1]], axis=-1)

        count, bands = len(heading), len(ys) - 1
        rise, run = np.diff(ys)[:, None], np.diff(outs)[:, None]
        normals = np.stack([rise * ways[:, 0], -run + 0 * heading, rise * ways[:, 1]], axis=-1)
        normals /= np.linalg.norm(normals, axis=-1, keepdims=True)
        # Each band has rings of its own, for crisp edges and colours; the top and bottom come last.
        rows = np.append(np.arange(bands)[:, None] + (0, 1), (bands, 0))
        caps = np.array([[(0, way, 0)] * count for way in (1, -1)])
        fan = np.column_stack([np.zeros(count - 2, int), np.arange(1, count - 1), np.arange(2, count)])
        walls = grid(2, count, wrap=True) + 2 * count * np.arange(bands)[:, None, None]
        names = np.broadcast_to(np.array(paints), len(ys))
        return Shape(
            rings[rows].reshape(-1, 3),
            np.concatenate([normals.repeat(2, axis=0), caps]).reshape(-1, 3),
            np.vstack([*walls, fan + 2 * bands * count, fan[:, ::-1] + (2 * bands + 1) * count]),
            np.append(names[:-1].repeat(2), (names[-1], names[0])).repeat(count),
            np.broadcast_to(np.asarray(light, float), len(ys))[rows].repeat(count),
        )

    def inset(self, by: float) -> "Plan":
        return replace(self, width=self.width - 2 * by, length=self.length - 2 * by)
