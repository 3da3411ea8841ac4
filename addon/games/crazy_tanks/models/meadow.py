"""Tufts, flowers, pebbles and starfish: too small for slots, and all one mesh."""

from functools import cache

import numpy as np

from ....modelling.pictures import surface
from ....modelling.shape import Shape
from ....modelling.solids import ball
from ..sim.island import HALF_X, HALF_Z, Island, sample
from .ground import GRASS, ROCK, Ground
from .nature import PAINTS

_PATCHES, _PATCH = 720, 2.2  # tries over the whole map, and the spread of one


def _spike(width: float, height: float) -> Shape:
    corners = [(width, 0, 0), (-width / 2, 0, -width), (-width / 2, 0, width), (0, height, 0)]
    return Shape.of(corners, [(0, 1, 3), (1, 2, 3), (2, 0, 3)], np.array(corners) + np.array([0, width, 0]))


def _star(arms: int, radius: float, waist: float, height: float) -> Shape:
    n = np.arange(2 * arms)
    reach, way = radius * np.where(n % 2, waist, 1), n * np.pi / arms
    rim = np.column_stack([reach * np.sin(way), 0 * way, reach * np.cos(way)])
    return Shape.of([*rim, (0, height, 0)], np.column_stack([n, np.roll(n, -1), 0 * n + len(n)]))


def _flower(paint: str) -> Shape:
    head = _star(5, 0.5, 0.6, 0.04).paint(paint) + _spike(0.17, 0.16).paint("pollen")
    return head.turn(x=14).move(y=0.4)


@cache
def _kinds() -> list[tuple[Shape, tuple[float, float], int]]:
    """Each with the cover that it lies on, and how many there are to a patch."""
    tuft = _spike(0.24, 1.25).turn(x=24).move(y=-0.15, z=0.12).around(3).paint("shoot")
    tuft = tuft.shade(lambda p: 0.55 + p[:, 1])
    grass, sand = (GRASS + 0.5, ROCK - 1.5), (0.9, GRASS - 0.3)
    return [
        (tuft, grass, 4),
        (tuft, grass, 3),
        (_flower("spine"), grass, 4),
        (_flower("petal"), grass, 3),
        (ball(0.55, 0.32, 0.42, sides=6).paint("stone"), sand, 3),
        (_star(5, 0.85, 0.42, 0.25).paint("petal").move(y=0.12), sand, 1),
    ]


class Meadow:
    def __init__(self, island: Island, land: Ground) -> None:
        dice, kinds = np.random.default_rng(abs(island.seed)), _kinds()
        points, normals, uv, triangles, roots, start = [], [], [], [], [], 0
        for shape, (low, high), count in kinds:
            patches = dice.uniform(-1, 1, (_PATCHES // len(kinds), 1, 2)) * (HALF_X, HALF_Z)
            x, z = (patches + dice.normal(0, _PATCH, (len(patches), count, 2))).reshape(-1, 2).T
            cover, y = sample(land.cover, x, z), island.heights_at(x, z)
            places = np.column_stack([x, y, z])[(cover > low) & (cover < high) & (y > 0.4)]
            yaws, sizes = dice.uniform((0, 0.75), (2 * np.pi, 1.25), (len(places), 1, 2)).transpose(2, 0, 1)
            points.append(_turned(shape.points, yaws) * sizes[..., None] + places[:, None])
            normals.append(_turned(shape.normals, yaws))
            uv.append(np.tile(PAINTS.uv(shape.colours, shape.light), (len(places), 1)))
            triangles.append(
                shape.triangles + start + len(shape.points) * np.arange(len(places))[:, None, None]
            )
            roots.append(places.repeat(len(shape.points), axis=0))
            start += len(roots[-1])
        self.roots = np.vstack(roots)  # for each point, where its plant stands
        points, triangles, normals = (
            np.concatenate(each, axis=None) for each in (points, triangles, normals)
        )
        self.surface = surface(points, triangles, np.vstack(uv), PAINTS.material, normals.reshape(-1, 3))


def _turned(points: np.ndarray, yaws: np.ndarray) -> np.ndarray:
    (x, y, z), cos, sin = points.T, np.cos(yaws), np.sin(yaws)
    return np.stack([x * cos + z * sin, y + 0 * cos, z * cos - x * sin], axis=-1)
