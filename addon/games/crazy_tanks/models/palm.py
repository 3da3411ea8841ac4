"""A coconut palm: a curved trunk of stacked cups under three layers of notched fronds."""

from itertools import pairwise

import numpy as np

from ....core.model import Model
from ....modelling.assembly import assemble
from ....modelling.outlines import spline
from ....modelling.shape import Shape, join, ramp
from ....modelling.solids import ball, grid, lathe
from .nature import PAINTS

_SPINE = np.array([(0, 0, 0), (0.75, 2.8, 0), (1.0, 5.8, 0), (0.45, 8.7, 0)])
# From the lowest layer up: how many fronds, their length, their rise and their droop in degrees, their paint.
_LAYERS = ((6, 4.7, 14, 80, "frond"), (5, 4.6, 44, 88, "shoot"), (3, 3.3, 72, 80, "shoot"))


def frond(length: float, rise: float, droop: float, notches: int = 4) -> Shape:
    """An arched leaf along +Z, folded at its rib, with a top and an underside."""
    along = np.concatenate([[0], (np.arange(notches)[:, None] + (0.92, 1.0)).ravel() / (notches + 0.8), [1]])
    notched = np.array([1, *(1.0, 0.66) * notches, 1])
    width = length * 0.21 * np.sin(np.pi * (0.04 + 0.96 * along) ** 0.85) ** 0.7 * notched
    width[-1] = 0
    sweep = along + np.array([0, *(0.07, 0.0) * notches, 0])  # the teeth point to the tip

    def arch(share: np.ndarray, across: np.ndarray, down: np.ndarray) -> np.ndarray:
        start, radius = np.radians(rise), length / np.radians(droop)
        angle = start - share * np.radians(droop)
        y, z = (radius - down) * np.cos(angle), (down - radius) * np.sin(angle)
        return np.column_stack([across, y - radius * np.cos(start), z + radius * np.sin(start)])

    left, right = (arch(sweep, side * width, 0.42 * width) for side in (1, -1))
    top, under = (
        Shape.of(
            np.stack([a, arch(along, 0 * width, down * width), b], 1).reshape(-1, 3), grid(len(along), 3)
        )
        for a, b, down in ((left, right, 0), (right, left, 0.16))
    )
    leaf = top + under.shade(0.55)
    return leaf.shade(lambda p: 0.35 + np.linalg.norm(p, axis=1) / length * 0.9)


def _trunk() -> Shape:
    joints, cups = spline(_SPINE, 3), []
    for n, (foot, head) in enumerate(pairwise(joints)):
        radius, length = 0.62 - 0.028 * n, float(np.linalg.norm(head - foot))
        profile = [(radius * (0.8 if n else 1.3), 0), (radius, length * 0.88), (radius * 0.8, length * 1.08)]
        cup = lathe(profile, 9).shade(lambda p, tall=length: 0.45 + 0.65 * p[:, 1] / tall)
        cups.append((cup.turn(x=90).aim(head - foot) if n else cup).move(*foot))
    return join(cups).paint("bark").shade(lambda p: 1 - 0.5 * ramp((0, 6.5, 0), (0, 9, 0))(p))


def build() -> Model:
    dice = np.random.default_rng(3)
    fronds = [
        frond(length * dice.uniform(0.92, 1.06), rise + dice.uniform(-5, 5), droop)
        .paint(paint)
        .turn(y=360 * (n + 0.45 * layer) / count + dice.uniform(-7, 7))
        for layer, (count, length, rise, droop, paint) in enumerate(_LAYERS)
        for n in range(count)
    ]
    nuts = ball(0.42, sides=8).paint("nut").move(0, -0.45, 0.55).around(3)
    return assemble(PAINTS, {"palm": _trunk() + join(fronds, nuts).turn(z=7).move(*_SPINE[-1])})
