"""Mouldings and flat faces over a table's plan: the physics' (x, y), with heights above the cloth."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ....core.model import Material, Primitive
from ....core.transforms import unit
from ....modelling.outlines import fill, wound
from ....modelling.pictures import surface
from ....modelling.shape import Shape, join
from ....modelling.solids import grid


class Piece(NamedTuple):
    shape: Shape
    uv: np.ndarray  # in metres: along the grain, and across it


def raised(plan: ArrayLike, height: ArrayLike) -> np.ndarray:
    """Points of the plan in the model's space."""
    x, y = np.moveaxis(np.asarray(plan, float), -1, 0)
    return np.stack(np.broadcast_arrays(x, height, -y), axis=-1)


def arc(centre: ArrayLike, radius: ArrayLike, start: float, turn: float, steps: int) -> np.ndarray:
    angles = start + np.linspace(0, turn, steps + 1)
    return np.asarray(centre) + np.column_stack([np.cos(angles), np.sin(angles)]) * np.reshape(
        radius, (-1, 1)
    )


def bearing(centre: ArrayLike, point: ArrayLike) -> float:
    x, y = np.subtract(point, centre)
    return float(np.arctan2(y, x))


def travelled(line: np.ndarray) -> np.ndarray:
    return np.concatenate([[0], np.linalg.norm(np.diff(line, axis=0), axis=1).cumsum()])


def rightward(line: np.ndarray) -> np.ndarray:
    """The normal at each point. The longer edge decides, which keeps a flat face flat beside a curve."""
    edges = np.diff(line, axis=0)
    pulls = np.pad(edges * np.linalg.norm(edges, axis=1, keepdims=True), ((1, 1), (0, 0)))
    return unit(pulls[1:] + pulls[:-1])[:, ::-1] * (1, -1)


def sweep(path: np.ndarray, profile: ArrayLike, right: np.ndarray | None = None) -> Piece:
    """Seen from the path's right. The profile is (how far to the right, height), from the bottom up."""
    profile = np.asarray(profile, float)
    right = rightward(path) if right is None else right
    (out, height), (lean, rise) = profile.T[..., None], rightward(profile).T[..., None]
    points = raised(path + right * out[..., None], height).reshape(-1, 3)
    normals = raised(right * lean[..., None], rise).reshape(-1, 3)
    uv = np.stack(np.meshgrid(travelled(path), travelled(profile)), axis=-1).reshape(-1, 2)
    count = len(points)
    return Piece(
        Shape(points, normals, grid(len(profile), len(path)), np.full(count, ""), np.ones(count)), uv
    )


def face(outline: ArrayLike, height: float) -> Shape:
    """Level, facing up."""
    outline = wound(outline)
    return Shape.of(raised(outline, height), fill([outline]), np.tile((0, 1, 0), (len(outline), 1)))


def grained(shape: Shape, along: ArrayLike, across: ArrayLike, shift: float = 0.0) -> Piece:
    """With its picture laid flat on it, the grain running the first way."""
    return Piece(shape, shape.points @ np.array([along, across]).T + shift)


def covered(pieces: Iterable[Piece], material: Material, size: tuple[float, float]) -> Primitive:
    """`size` is how many metres the material's picture spans."""
    shapes, uvs = zip(*pieces, strict=True)
    whole = join(shapes)
    a, b, c = whole.points[whole.triangles.T]
    solid = np.linalg.norm(np.cross(b - a, c - a), axis=1) > 1e-9  # a section may close to a point
    return surface(whole.points, whole.triangles[solid], np.vstack(uvs) / size, material, whole.normals)
