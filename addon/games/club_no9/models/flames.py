"""The fire's flames. Play moves each tongue, and an exported world has them standing still."""

import numpy as np

from ....core.model import Mesh
from ....modelling.assembly import to_mesh
from ....modelling.shape import join, ramp
from ....modelling.solids import lathe
from .paints import GLOWS, self_lit

# A tongue's radius at each share of its height, from its tip down
PROFILE = ((0, 1), (0.12, 0.86), (0.3, 0.72), (0.55, 0.57), (0.82, 0.42), (1, 0.27), (0.85, 0.1), (0.3, 0))
SIDES = 8
# The tongues of one group, of which the last is its core: radius, height, curl and place
TONGUES = (
    (0.085, 1.0, 0.025, (0, 0, 0)),
    (0.045, 0.66, -0.02, (0.075, 0, 0)),
    (0.05, 0.55, 0.012, (0, 0, 0.03)),
)
# Each group: how far to the side and forward it stands, and how tall
GROUPS = ((-0.25, 0.0, 0.42), (-0.1, -0.08, 0.68), (0.02, 0.03, 0.52), (0.13, -0.07, 0.6), (0.26, 0.01, 0.4))


def licking(
    points: np.ndarray, radius: float, height: float, curl: float, at: tuple[float, ...]
) -> np.ndarray:
    """The turned profile's points, as one of TONGUES."""
    return points * (radius, height, radius / 2) + np.outer(curl * np.sin(6 * points[:, 1]), (1, 0, 0)) + at


def still() -> Mesh:
    plain = lathe(PROFILE[::-1], SIDES).paint("ember").shade(ramp((0, 1.1, 0), (0, 0.1, 0)))
    group = join(plain.warp(lambda p, tongue=tongue: licking(p, *tongue)) for tongue in TONGUES)
    mesh = to_mesh("flames", join(group.scale(1, tall, 1).move(x, 0, z) for x, z, tall in GROUPS), GLOWS)
    mesh.primitives[0].material = self_lit(GLOWS.material, 1.0)
    return mesh
