"""A jointed desk lamp. It reaches forward and looks along the bench, so that shadows are long."""

import numpy as np
from numpy.typing import ArrayLike

from ....core.model import Model
from ....core.transforms import unit
from ....modelling.assembly import Part
from ....modelling.shape import Shape, join
from ....modelling.solids import ball, cylinder, lathe, loft, torus
from ..sim.bench import LAMP_RADIUS
from .paints import finished

FOOT = np.array([0.0, 0.042, 0.0])
ELBOW = np.array([0.034, 0.335, -0.03])
WRIST = np.array([-0.04, 0.426, 0.17])
AIM = unit((0.7, -0.7, 0.14))
ACROSS = unit(np.cross((0, 1, 0), WRIST - ELBOW))  # the axis of the hinges
SHADE_DEPTH, SHADE_RADIUS = 0.085, 0.056


def build() -> Model:
    # The light sits just clear of the bulb and the shade, so that neither hides any of the bench from it.
    socket = Part(pivot=WRIST + AIM * (SHADE_DEPTH + 0.012))
    return finished("lamp", join(_base(), _arm(), _along(_shade(), AIM, WRIST)), 0.016, bulb=socket)


def _along(shape: Shape, way: ArrayLike, place: np.ndarray) -> Shape:
    """Its Y axis pointing that way."""
    return shape.turn(x=90).aim(way).move(*place)


def _base() -> Shape:
    r = LAMP_RADIUS
    steps = [(r, 0.002), (r, 0.011), (0.8 * r, 0.016), (0.42 * r, 0.02), (0.24 * r, 0.026), (0.2 * r, 0.038)]
    switch = cylinder(0.0055, 0.004, 0.001).paint("steel") + cylinder(0.0034, 0.011, 0.0014).paint("cream")
    return join(
        cylinder(r - 0.002, 0.003, 0.0005, 40).move(y=0.0015).paint("rubber"),
        lathe(steps, 40, 0.004, 3).paint("enamel"),
        switch.move(0.02, 0.018, 0.028),
    )


def _arm() -> Shape:
    """Two tubes between big hinges, and a spring in front of the lower. Finer parts would flicker in play."""
    tubes = join(loft(ends, 0.0056, sides=12, steps=6) for ends in ((FOOT, ELBOW), (ELBOW, WRIST)))
    hinge = cylinder(0.0145, 0.019, 0.003, 24, 2).paint("enamel")
    hinge += cylinder(0.0065, 0.026, 0.002, 12).paint("steel")
    up = unit(ELBOW - FOOT)
    start, length = FOOT + 0.0155 * np.cross(ACROSS, up) + 0.03 * up, 0.075
    spring = torus(0.0038, 0.0022, 8, 4).at([(0, y, 0) for y in np.linspace(0, length, 19)])
    anchor = FOOT + 0.135 * up
    wire = loft([FOOT, start - 0.006 * up, start + (length + 0.006) * up, anchor], 0.0017, sides=6, steps=1)
    collar = cylinder(0.0074, 0.009, 0.0015, 12)
    return join(
        tubes.paint("enamel"),
        [_along(hinge, ACROSS, place) for place in (FOOT, ELBOW)],
        join(_along(spring, up, start), wire, _along(collar, up, anchor)).paint("iron"),
    )


def _shade() -> Shape:
    """A bell that opens along +Y, enamelled outside and pale within."""
    sweep = np.linspace(0.36, 1.45, 9)
    flare = (np.cos(sweep[0]) - np.cos(sweep)) / (np.cos(sweep[0]) - np.cos(sweep[-1]))
    bell = np.column_stack([SHADE_RADIUS * np.sin(sweep), 0.024 + flare * (SHADE_DEPTH - 0.024)])
    within = bell[::-1] + np.array([-0.0018, 0.0008])
    lining = lathe([*(bell + np.array([-0.0009, 0.0004])), *(within - (0.0006, 0))], 36)
    return join(
        lathe([(0.011, -0.022), (0.019, -0.016), (0.02, 0.028)], 24, 0.005, 3).paint("enamel"),
        lathe([*bell, *within], 36).paint("enamel"),
        lining.paint("bulb"),
        torus(bell[-1, 0] - 0.0006, 0.0021, 36).move(y=SHADE_DEPTH).paint("steel"),
        torus(0.02, 0.0014, 24, 6).move(y=0.018).paint("steel"),
        cylinder(0.004, 0.008, 0.0015, 10).move(y=-0.024).paint("steel"),
        ball(0.019, 0.024, sides=16).move(y=0.054).paint("bulb"),
    )
