"""Straight-grained wood that takes baked light as a palette does: U runs across the grain, V into shade."""

from functools import cache

import numpy as np

from ....core.model import Material, Primitive
from ....modelling.pictures import enlarged, pictured, rgb, surface
from ....modelling.shape import Shape
from .paints import DARKEST, PAINTS, self_lit

# The paints that show grain, and how far across it a metre along X, Y and Z goes.
GRAINED = {"veneer": (1.0, 0.0, 1.0), "polish": (0.0, 1.0, 1.0)}
_WIDTH, _HEIGHT, _MARGIN = 512, 64, 0.15


@cache
def _material(name: str) -> Material:
    dice, paint = np.random.default_rng(1), PAINTS.paints[name]
    streaks = sum(enlarged(dice.uniform(-0.085, 0.085, (1, n)), 1, _WIDTH) for n in (11, 47, 190))
    depth = np.clip((np.linspace(0, 1, _HEIGHT) - _MARGIN) / (1 - 2 * _MARGIN), 0, 1)[:, None, None]
    picture = rgb(paint.colour) * (1 + (np.array(DARKEST) - 1) * depth) * (1 + np.atleast_3d(streaks))
    return self_lit(pictured(name, picture, paint.roughness, repeats=True))


def grained(shape: Shape, name: str) -> Primitive:
    uv = np.column_stack([shape.points @ GRAINED[name], 1 - _MARGIN - shape.light * (1 - 2 * _MARGIN)])
    return surface(shape.points, shape.triangles, uv, _material(name), shape.normals)
