"""A far islet: grass-capped sandstone bluffs on a skirt of sand, with boulders and a few palms."""

import numpy as np

from ....core.model import Model
from ....modelling.assembly import assemble
from ....modelling.occlusion import occlude
from ....modelling.shape import Shape, join
from ....modelling.solids import lathe, loft
from .nature import PAINTS
from .palm import frond
from .rock import boulder

# (radius, height) from foot to top, as shares of the whole.
_SKIRT = [(1, 0), (0.95, 0.45), (0.86, 0.8), (0.7, 1)]
_CLIFF = [(1.05, 0), (0.98, 0.2), (0.93, 0.42), (0.93, 0.62)]
_TURF = [(0.9, 0.55), (0.99, 0.57), (1.0, 0.64), (0.92, 0.73), (0.72, 0.86), (0.4, 0.96), (0, 1)]


def _lobed(profile: list, radius: float, height: float, phase: float) -> Shape:
    """Spun into a round with a wandering edge."""

    def wander(points: np.ndarray) -> np.ndarray:
        way = np.arctan2(points[:, 0], points[:, 2])[:, None]
        out = np.hypot(points[:, :1], points[:, 2:]) / radius
        lobes = 0.08 * np.sin(3 * way + phase) + 0.045 * np.sin(5 * way + 2 * phase)
        return points * (1 + out * lobes * (1, 0.9, 1))

    return lathe(np.array(profile) * (radius, height), 28).warp(wander)


def _bluff(radius: float, height: float, phase: float) -> Shape:
    cliff = _lobed(_CLIFF, radius, height, phase).paint("stone")
    cliff = cliff.stripe("vein", lambda p: p[:, 1] - 0.34 * height, 0.08 * height)
    return cliff + _lobed(_TURF, radius, height, phase).paint("grass")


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
    stones = [(-23, 8, 2.6), (-20, 12, 1.6), (5, -18, 3.0), (23, -6, 2.2), (25, -2, 1.3), (-3, 18, 1.7)]
    land = join(
        _lobed(_SKIRT, 29, 2.6, 1.0).scale(1, 1, 0.82).paint("sand"),
        _bluff(14, 19, 0.3).move(-7, 0.5, -3),
        _bluff(11, 11.5, 2.2).move(9, 0.5, -2),
        _bluff(8, 7, 4.0).move(-4, 0.5, 9),
        [boulder((size, size, size), 8, x).move(x, 1, z) for x, z, size in stones],
    )
    palms = [(15, 2.5, 11), (19, 2.3, 7.5), (8, 2.5, 14), (11, 11, -3), (-9, 18.5, -2), (-5, 18.6, -6)]
    trees = [_palm(137 * n).move(*place) for n, place in enumerate(palms)]
    return assemble(PAINTS, {"islet": join(occlude(land, 4, 0.8, ground=None), trees)})
