"""Play is Y-up and Blender is Z-up. The stage converts here, and nothing outside it does."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from mathutils import Matrix, Quaternion, Vector

from ...slots.blender.arrays import TO_BLENDER as TO_BLENDER
from ...slots.blender.arrays import fill_mesh as fill_mesh

_FEW_POINTS = 6000
Point = Sequence[float] | np.ndarray
Size = float | Point


def to_blender(point: Point) -> Vector:
    return Vector((point[0], -point[2], point[1]))


def from_blender(point: Any) -> tuple[float, float, float]:
    return point[0], point[2], -point[1]


def rigid(position: Point, rotation: Sequence[float]) -> Matrix:
    """`rotation` is a quaternion as x, y, z, w, of any length: a blended one is short."""
    x, y, z, w = rotation
    return Matrix.LocRotScale(to_blender(position), Quaternion((w, x, -z, y)).normalized(), None)


def placement(position: Point, yaw: float, size: Size, lean: tuple[float, float] | None) -> Matrix:
    """`lean` tips the top towards that (x, z) direction, by its length in radians."""
    turn = Quaternion((0, 0, 1), yaw)
    if lean:
        turn = Quaternion((lean[1], lean[0], 0)) @ turn
    scale = (size, size, size) if isinstance(size, float | int) else (size[0], size[2], size[1])
    return Matrix.LocRotScale((position[0], -position[2], position[1]), turn, scale)


def move_points(mesh: Any, points: np.ndarray) -> None:
    """The quickest way to move all of a mesh's vertices. The points are float32, in Blender's space."""
    flat = points.ravel()
    if len(flat) <= 3 * _FEW_POINTS:
        # Slower for each point. But after the other way, Blender works out anew what shows in the scene.
        mesh.vertices.foreach_set("co", flat)
        mesh.use_auto_texspace = True  # as it was: this says that the shape alone has changed
    else:
        mesh.attributes["position"].data.foreach_set("vector", flat)
        mesh.vertices[0].co = flat[:3]  # which makes Blender drop its normals and bounds
