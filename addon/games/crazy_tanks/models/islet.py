"""A far islet: grass-capped sandstone bluffs on a skirt of sand, with boulders and a few palms."""

import numpy as np

from ....core.model import Model
from ....modelling.assembly import assemble
from ....modelling.occlusion import occlude
from ....modelling.shape import Shape, join
from ....modelling.solids import ball, lathe, loft
from .nature import PAINTS
from .palm import frond
from .rock import boulder, lobed, stack

# (radius, height) from foot to top, as shares of the whole.
_SKIRT = [(1, 0), (0.95, 0.45), (0.86, 0.8), (0.7, 1)]
_TURF = [(0.85, -0.1), (1.0, 0), (1.0, 0.22), (0.88, 0.5), (0.62, 0.8), (0.3, 0.96), (0, 1)]
_BEDS = ((1.1, 0.4, "stone"), (0.99, 0.2, "vein"), (0.93, 0.4, "stone"))


def _lobed(profile: list, radius: float, height: float, phase: float) -> Shape:
    return lobed(lathe(np.array(profile) * (radius, height), 24), radius, phase)


def _bluff(radius: float, height: float, phase: float) -> Shape:
    """`height` is that of its cliff, over which the turf hangs."""
    cliff = stack(radius, [(share, tall * height, paint) for share, tall, paint in _BEDS], 18, phase)
    turf = _lobed(_TURF, radius, 0.36 * radius, phase + 0.7).paint("grass")
    return cliff + turf.move(y=height - 0.09 * radius)


def _bush(size: float, x: float, y: float, z: float) -> Shape:
    lump = ball(1, 0.85, sides=8).shade(lambda p: 0.8 + 0.4 * p[:, 1])
    return (
        (lump.paint("frond") + lump.scale(0.7).move(0.9, -0.1, 0.5).paint("shoot")).scale(size).move(x, y, z)
    )


def _palm(yaw: float) -> Shape:
    trunk = loft([(0, -1, 0), (0.7, 2.5, 0), (0.6, 5.5, 0)], [0.6, 0.45, 0.38], sides=5, steps=2).paint(
        "bark"
    )
    return (
        trunk
        + (
            frond(4.2, 22, 105, 2).paint("frond").around(5) + frond(3.6, 62, 105, 1).paint("shoot").around(3)
        ).move(0.6, 5.6)
    ).turn(y=yaw)


def build() -> Model:
    stones = [(-23, 8, 2.6), (-20, 12, 1.6), (5, -18, 3.0), (24, 1, 1.9), (22, 4, 1.1), (-3, 18, 1.7)]
    land = join(
        _lobed(_SKIRT, 29, 2.6, 1.0).scale(1, 1, 0.82).paint("sand"),
        _bluff(12, 15, 0.3).move(-8, 0.9, -4),
        _bluff(10, 8.5, 2.2).move(7, 0.9, -3),
        _bluff(7.5, 4.5, 4.0).move(-5, 0.9, 9),
        _bluff(3.4, 10, 5.1).move(21, 0.9, -7),
        [boulder((size, size, size), 8, x).move(x, 1, z) for x, z, size in stones],
    )
    palms = [(15, 2.5, 11), (19, 2.3, 7.5), (8, 2.5, 14), (9, 11.6, -3), (-10, 18.4, -2), (-6, 18.4, -7)]
    bushes = [
        (2.4, -4, 18.2, 1),
        (2.0, -13, 18.2, -8),
        (2.2, 3, 11.3, 1),
        (1.9, -7, 7.5, 11),
        (2.2, 4, 3.2, 9),
        (2, -18, 3, 5),
    ]
    trees = [_palm(137 * n).move(*place) for n, place in enumerate(palms)]
    return assemble(
        PAINTS, {"islet": join(occlude(land, 4, 0.8, ground=None), trees, [_bush(*bush) for bush in bushes])}
    )
