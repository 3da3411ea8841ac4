"""A painted surface that is never changed in place: each method returns a new one, so calls chain."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import ArrayLike

from ..core import transforms
from ..core.transforms import unit

# Gives each of (n, 3) points a number.
Field = Callable[[np.ndarray], np.ndarray]

# A cut keeps this share of an edge away from its ends, so that it leaves no sliver.
_CUT_MARGIN = 0.03


def turning(x: float = 0.0, y: float = 0.0, z: float = 0.0) -> np.ndarray:
    """The 3×3 matrix that turns about Z, then X, then Y, in degrees."""
    return transforms.rotation_matrix(transforms.euler(*np.radians([x, y, z])))


def ramp(start: ArrayLike, end: ArrayLike) -> Field:
    """Eases from 0 at one point to 1 at another: a share for `bind` or `shade`."""
    origin = np.asarray(start, float)
    way = np.asarray(end, float) - origin
    return lambda points: ease((points - origin) @ way / (way @ way))


def ease(share: np.ndarray) -> np.ndarray:
    share = np.clip(share, 0, 1)
    return share * share * (3 - 2 * share)


def other_side(name: str) -> str:
    """`hand.R` for `hand.L` and the reverse; a name with no side stays."""
    return name[:-2] + {".L": ".R", ".R": ".L"}.get(name[-2:], name[-2:])


@dataclass(frozen=True, eq=False)
class Shape:
    points: np.ndarray  # (n, 3)
    normals: np.ndarray  # (n, 3)
    triangles: np.ndarray  # (m, 3), counter-clockwise seen from outside
    colours: np.ndarray  # (n,) names in a Palette; "" until painted
    light: np.ndarray  # (n,) 1 in the open, 0 in the deepest shade
    weights: dict[str, np.ndarray] = field(default_factory=dict)  # (n,) for each bone that moves it

    @staticmethod
    def of(points: ArrayLike, triangles: ArrayLike, normals: ArrayLike | None = None) -> Shape:
        """Welds repeated vertices and drops collapsed triangles. Without normals, it is smooth all over."""
        points, triangles = np.asarray(points, float), np.asarray(triangles, np.int64)
        keys = np.rint(points * 1e6).astype(np.int64)
        corners = keys[triangles]
        triangles = triangles[(corners != corners[:, [1, 2, 0]]).any(axis=2).all(axis=1)]
        if normals is not None:
            normals = unit(normals)
            keys = np.hstack([keys, np.rint(normals * 1e3).astype(np.int64)])
        rows = np.ascontiguousarray(keys).view(f"V{keys.shape[1] * 8}").ravel()
        _, first, same = np.unique(rows[triangles.ravel()], return_index=True, return_inverse=True)
        kept, triangles = triangles.ravel()[first], same.reshape(-1, 3)
        points = points[kept]
        normals = _smooth_normals(points, triangles) if normals is None else normals[kept]
        return Shape(points, normals, triangles, np.full(len(points), ""), np.ones(len(points)))

    @property
    def bounds(self) -> tuple[np.ndarray, np.ndarray]:
        return self.points.min(axis=0), self.points.max(axis=0)

    def __add__(self, other: Shape) -> Shape:
        return join(self, other)

    def move(self, x: float = 0.0, y: float = 0.0, z: float = 0.0) -> Shape:
        return replace(self, points=self.points + np.array([x, y, z]))

    def turn(self, x: float = 0.0, y: float = 0.0, z: float = 0.0, about: ArrayLike = (0, 0, 0)) -> Shape:
        """Degrees about Z, then X, then Y. +x tips the top forward; +y turns the front towards +X."""
        return self.transform(turning(x, y, z), about)

    def scale(self, x: float, y: float | None = None, z: float | None = None) -> Shape:
        """One number scales evenly."""
        return self.transform(np.diag([x, x if y is None else y, x if z is None else z]))

    def aim(self, direction: ArrayLike) -> Shape:
        """Turned so that its +Z points that way, staying as upright as it can."""
        x, y, z = unit(direction)
        return self.turn(x=-np.degrees(np.arcsin(y)), y=np.degrees(np.arctan2(x, z)))

    def transform(self, matrix: np.ndarray, about: ArrayLike = (0, 0, 0)) -> Shape:
        """By a 3×3 matrix."""
        about = np.asarray(about, float)
        return replace(
            self,
            points=(self.points - about) @ matrix.T + about,
            normals=unit(self.normals @ np.linalg.inv(matrix)),
            triangles=self.triangles[:, ::-1] if np.linalg.det(matrix) < 0 else self.triangles,
        )

    def flip(self) -> Shape:
        """Its reflection across X = 0, bound to the other side's bones."""
        weights = {other_side(bone): share for bone, share in self.weights.items()}
        return replace(self.scale(-1, 1, 1), weights=weights)

    def mirror(self) -> Shape:
        """Itself and its reflection across X = 0."""
        return self + self.flip()

    def at(self, places: ArrayLike) -> Shape:
        """A copy at each (x, y, z)."""
        return join(self.move(*place) for place in np.asarray(places, float).reshape(-1, 3))

    def around(self, count: int) -> Shape:
        """Copies evenly round the Y axis."""
        return join(self.turn(y=360 * i / count) for i in range(count))

    def warp(self, to: Callable[[np.ndarray], np.ndarray]) -> Shape:
        """Each point moved by a smooth function of (n, 3) points; the normals follow."""
        points = to(self.points)
        x, y, z = (to(self.points + step) - points for step in np.eye(3) * 1e-5)
        slopes = np.stack([np.cross(y, z), np.cross(z, x), np.cross(x, y)], axis=1)
        return replace(self, points=points, normals=unit(np.einsum("ni,nij->nj", self.normals, slopes)))

    def taper(self, x: float, z: float | None = None) -> Shape:
        """Its top scaled by this much about the Y axis, its bottom as it is."""
        low, high = self.bounds
        change = np.array([x, 1, x if z is None else z]) - 1
        return self.warp(lambda p: p * (1 + change * (p[:, 1:2] - low[1]) / (high[1] - low[1])))

    def bend(self, degrees: float) -> Shape:
        """The Y axis curled towards +Z from the origin, by this much over the shape's height."""
        if degrees == 0:
            return self
        radius = np.ptp(self.points[:, 1]) / np.radians(degrees)

        def curl(points: np.ndarray) -> np.ndarray:
            angle, arm = points[:, 1] / radius, radius - points[:, 2]
            return np.column_stack([points[:, 0], arm * np.sin(angle), radius - arm * np.cos(angle)])

        return self.warp(curl)

    def paint(self, colour: str, where: Field | None = None, *within: Field) -> Shape:
        """All of it, or the part where every field is negative, cut along crisp edges."""
        if where is None:
            return replace(self, colours=np.full(len(self.points), colour))
        inside, outside = self.split(where)
        return outside + inside.paint(colour, *within)

    def stripe(self, colour: str, along: Field, width: float, *within: Field) -> Shape:
        """Paints a line where the field is 0, which may be thinner than the triangles."""
        return self.paint(colour, *within, lambda p: along(p) - width / 2, lambda p: -along(p) - width / 2)

    def shade(self, light: float | Field) -> Shape:
        """Darkened towards its colours' shadow tones: 1 leaves it as it is, 0 is the darkest."""
        amount = light(self.points) if callable(light) else light
        return replace(self, light=self.light * np.clip(amount, 0, 1))

    def bind(self, bone: str, share: Field | None = None) -> Shape:
        """Moved by this bone: wholly, or by a share from 0 to 1 taken from the bones it has."""
        if share is None:
            return replace(self, weights={bone: np.ones(len(self.points))})
        taken = np.clip(share(self.points), 0, 1)
        weights = {name: old * (1 - taken) for name, old in self.weights.items()}
        return replace(self, weights=weights | {bone: weights.get(bone, 0) + taken})

    def stick(self, detail: Shape, near: ArrayLike, facing: ArrayLike | None = None) -> Shape:
        """The detail set on this surface at the spot nearest a point, and moving with it.

        The detail's origin lands on the surface, and its +Z points outward or the way given.
        """
        near = np.asarray(near, float)
        i = ((self.points - near) ** 2).sum(axis=1).argmin()
        normal = self.normals[i]
        spot = near - normal * ((near - self.points[i]) @ normal)
        weights = {bone: np.full(len(detail.points), w[i]) for bone, w in self.weights.items() if w[i]}
        return replace(detail.aim(normal if facing is None else facing).move(*spot), weights=weights)

    def split(self, where: Field) -> tuple[Shape, Shape]:
        """The parts where the field is negative and where it is not. Both are open along the cut."""
        values = where(self.points)
        inside = (values < 0)[self.triangles]
        count = inside.sum(axis=1)
        crossed = (count == 1) | (count == 2)
        lone_inside = count[crossed] == 1
        # Each crossed triangle starts at the corner that is alone on its side.
        lone = (inside[crossed] == lone_inside[:, None]).argmax(axis=1)
        a, b, c = np.take_along_axis(self.triangles[crossed], (lone[:, None] + np.arange(3)) % 3, 1).T
        size = len(self.points)
        pairs = np.sort(np.concatenate([np.column_stack([a, b]), np.column_stack([a, c])]), axis=1)
        edges, edge = np.unique(pairs[:, 0] * size + pairs[:, 1], return_inverse=True)
        start, end = np.divmod(edges, size)
        share = np.clip(values[start] / (values[start] - values[end]), _CUT_MARGIN, 1 - _CUT_MARGIN)

        def extended(old: np.ndarray) -> np.ndarray:
            return np.concatenate([old, old[start] + ((old[end] - old[start]).T * share).T])

        cut = Shape(
            extended(self.points),
            unit(extended(self.normals)),
            self.triangles,
            np.concatenate([self.colours, self.colours[start]]),
            extended(self.light),
            {bone: extended(old) for bone, old in self.weights.items()},
        )
        ab, ac = edge.reshape(2, -1) + size
        tips = np.column_stack([a, ab, ac])
        bases = np.column_stack([ab, b, c, ab, c, ac])

        def side(whole: np.ndarray, has_tip: np.ndarray) -> Shape:
            return cut._with(
                np.vstack([self.triangles[whole], tips[has_tip], bases[~has_tip].reshape(-1, 3)])
            )

        return side(count == 3, lone_inside), side(count == 0, ~lone_inside)

    def _with(self, triangles: np.ndarray) -> Shape:
        """Only these triangles and their vertices."""
        used, renumbered = np.unique(triangles.ravel(), return_inverse=True)
        return Shape(
            self.points[used],
            self.normals[used],
            renumbered.reshape(-1, 3),
            self.colours[used],
            self.light[used],
            {bone: share[used] for bone, share in self.weights.items()},
        )


def join(*shapes: Shape | Iterable[Shape]) -> Shape:
    """One shape from several, given singly or in lists."""
    parts = [part for item in shapes for part in ([item] if isinstance(item, Shape) else item)]
    starts = np.cumsum([0, *(len(part.points) for part in parts)])
    weights: dict[str, np.ndarray] = {}
    for part, start in zip(parts, starts, strict=False):
        for bone, share in part.weights.items():
            if bone not in weights:
                weights[bone] = np.zeros(starts[-1])
            weights[bone][start : start + len(share)] = share
    return Shape(
        np.concatenate([part.points for part in parts]),
        np.concatenate([part.normals for part in parts]),
        np.concatenate([part.triangles + start for part, start in zip(parts, starts, strict=False)]),
        np.concatenate([part.colours for part in parts]),
        np.concatenate([part.light for part in parts]),
        weights,
    )


def _smooth_normals(points: np.ndarray, triangles: np.ndarray) -> np.ndarray:
    """Faces count by their angle at the vertex, so the way a quad was split does not show."""
    corners = points[triangles]
    ahead, behind = unit(corners[:, [1, 2, 0]] - corners), unit(corners[:, [2, 0, 1]] - corners)
    angles = np.arccos(np.clip((ahead * behind).sum(axis=2), -1, 1))
    pulls = (unit(np.cross(ahead[:, 0], behind[:, 0]))[:, None] * angles[..., None]).reshape(-1, 3)
    return unit(np.column_stack([np.bincount(triangles.ravel(), pull, len(points)) for pull in pulls.T]))
