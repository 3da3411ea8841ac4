"""A cluster of sandstone boulders, worn round, in beds of two colours."""

import numpy as np
from numpy.typing import ArrayLike

from ....core.model import Model
from ....modelling.assembly import assemble
from ....modelling.occlusion import occlude
from ....modelling.shape import Shape, join
from ....modelling.solids import ball
from .nature import PAINTS


def boulder(radii: ArrayLike, sides: int, twist: float = 0.0) -> Shape:
    """A lumpy cushion that narrows upwards, with its flat foot on the ground."""
    lump = ball(1, square=3.2, sides=sides).warp(lambda p: p + 0.075 * np.sin(2.9 * p[:, [1, 2, 0]] + twist))
    stood = (
        lump.taper(0.72).move(y=0.62).warp(lambda p: p + np.logaddexp(0, -14 * p[:, 1:2]) / 14 * (0, 1, 0))
    )
    return stood.scale(*np.asarray(radii, float)).turn(y=np.degrees(twist)).paint("stone")


def _bedded(stone: Shape, *levels: float) -> Shape:
    top = stone.bounds[1][1]
    for level in levels:
        stone = stone.stripe("vein", lambda p, y=level * top: p[:, 1] + 0.12 * p[:, 0] - y, 0.24)
    return stone.paint("crown", lambda p: 0.8 * top - p[:, 1] - 0.12 * p[:, 0])


def build() -> Model:
    stones = join(
        _bedded(boulder((1.65, 2.15, 1.5), 16, 0.4), 0.3, 0.56).move(-0.35, 0, -0.35),
        _bedded(boulder((1.1, 1.2, 1.05), 12, 2.0), 0.45).move(1.35, 0, 0.55),
        boulder((0.9, 0.7, 0.85), 12, 4.1).move(-1.5, 0, 1.0),
        boulder((0.5, 0.38, 0.45), 8, 1.1).paint("vein").move(0.05, 0, 1.65),
        boulder((0.6, 0.5, 0.55), 8, 5.2).move(1.15, 0, -1.45),
    )
    return assemble(PAINTS, {"rock": occlude(stones, 0.9)})
