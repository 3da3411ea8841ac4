"""Small meshes for effects and markers: Y-up points, and faces that all have the same number of corners."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import bmesh
import numpy as np
from numpy.typing import ArrayLike


class Form(NamedTuple):
    points: np.ndarray
    faces: np.ndarray
    smooth: bool = False

    def scaled(self, by: ArrayLike) -> "Form":
        return self._replace(points=self.points * by)

    def moved(self, by: ArrayLike) -> "Form":
        return self._replace(points=self.points + by)


def joined(forms: Sequence[Form]) -> Form:
    firsts = np.cumsum([0, *(len(form.points) for form in forms)])
    faces = [form.faces + first for form, first in zip(forms, firsts, strict=False)]
    return Form(np.vstack([form.points for form in forms]), np.vstack(faces), forms[0].smooth)


def ball(detail: int = 2) -> Form:
    """Of radius 1."""
    mesh: Any = bmesh.new()
    bmesh.ops.create_icosphere(mesh, subdivisions=detail, radius=1)
    points, faces = [v.co[:] for v in mesh.verts], [[v.index for v in f.verts] for f in mesh.faces]
    mesh.free()
    return Form(np.array(points), np.array(faces), True)


def block() -> Form:
    """From -1 to 1."""
    faces = [(0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)]
    return Form(np.mgrid[-1:2:2, -1:2:2, -1:2:2].reshape(3, -1).T.astype(float), np.array(faces))


def sheet(rows: ArrayLike, smooth: bool = False) -> Form:
    """Quads between equally long rows of points."""
    rows = np.asarray(rows, float)
    at = np.arange(rows.shape[0] * rows.shape[1]).reshape(rows.shape[:2])
    faces = np.stack([at[:-1, :-1], at[1:, :-1], at[1:, 1:], at[:-1, 1:]], axis=-1).reshape(-1, 4)
    return Form(rows.reshape(-1, 3), faces, smooth)


def turned(profile: ArrayLike, sides: int = 24, start: float = 0.0, end: float = 360.0) -> Form:
    """A profile of (radius, y), from the top or the middle outwards, swept about Y through those degrees."""
    angles = np.radians(np.linspace(start, end, sides + 1))
    rows = [
        np.column_stack([r * np.sin(angles), 0 * angles + y, r * np.cos(angles)])
        for r, y in np.asarray(profile)
    ]
    return sheet(rows, True)


def star() -> Form:
    """A spark: six spikes of length 1."""
    cube = block()
    tips = cube.points[cube.faces].mean(axis=1)
    faces = [(face[k], face[(k + 1) % 4], 8 + n) for n, face in enumerate(cube.faces) for k in range(4)]
    return Form(np.vstack([cube.points * 0.22, tips]), np.array(faces))
