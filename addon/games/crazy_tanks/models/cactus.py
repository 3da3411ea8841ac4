"""A plump, ribbed cactus with two arms, a pup at its foot, and pink flowers."""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from ....core.model import Model
from ....modelling.assembly import assemble
from ....modelling.occlusion import occlude
from ....modelling.shape import Shape, join
from ....modelling.solids import ball, grid, lathe, loft
from .nature import PAINTS

_RIBS = 8


def _column(radius: float, height: float) -> Shape:
    """Every other meridian is a groove, drawn in and shaded."""
    dome = np.linspace(0, np.pi / 2, 5)
    radii = np.concatenate([[0, 0.78, 0.95], np.cos(dome)])[:, None] * radius
    levels = np.concatenate([[0, 0, 0.3 * height], height - radius * (1 - np.sin(dome))])[:, None]
    ways = np.arange(2 * _RIBS) * np.pi / _RIBS
    radii = radii * np.tile((1, 0.84), _RIBS)
    points = np.stack(np.broadcast_arrays(radii * np.sin(ways), levels, radii * np.cos(ways)), axis=-1)
    column = Shape.of(points.reshape(-1, 3), grid(len(levels), len(ways), wrap=True)).paint("cactus")
    ridge = np.cos(_RIBS * np.arctan2(column.points[:, 0], column.points[:, 2]))
    spine = lathe([(0.05, 0), (0, 0.2)], 3).turn(x=90).paint("spine").move(z=radius * 0.95)
    rows = np.arange(height - radius, 0.3 * height, -0.5)
    spines = [spine.move(y=y).around(_RIBS // 2).turn(y=n * 360 / _RIBS) for n, y in enumerate(rows)]
    return join(replace(column, light=0.74 + 0.26 * ridge), spines)


def _flower(size: float, at: ArrayLike) -> Shape:
    petals = ball(0.3, 0.12, 0.46, sides=6).paint("petal").move(z=0.45).turn(x=-28).around(5)
    return (petals + ball(0.24, sides=6).paint("pollen").move(y=0.16)).scale(size).move(*np.asarray(at))


def _arm(height: float) -> Shape:
    elbow = loft([(0.3, 0, 0), (0.95, 0.05, 0), (1.25, 0.6, 0)], 0.33, sides=8, steps=3).paint("cactus")
    return elbow.shade(0.8) + _column(0.44, height).move(1.25, 0.3, 0)


def build() -> Model:
    plant = join(
        _column(0.76, 3.7),
        _arm(1.3).move(y=1.5),
        _arm(1.1).turn(y=170).move(y=1.0),
        _column(0.46, 0.8).move(0.7, 0, 0.8),
    )
    flowers = [
        _flower(0.66, (0, 3.68, 0)),
        _flower(0.45, (-1.23, 2.38, -0.22)),
        _flower(0.4, (0.7, 0.79, 0.8)),
    ]
    return assemble(PAINTS, {"cactus": join(occlude(plant, 0.5, 0.7), flowers)})
