"""A plump brass shell with a dark tip and a cyan band."""

from ....core.model import Model
from ....modelling.assembly import Part
from ....modelling.fittings import lengthwise
from ....modelling.outlines import spline
from ....modelling.shape import join
from ....modelling.solids import cylinder, lathe
from .workshop import METRES, finished

LENGTH = 1.6


def build() -> Model:
    tip = spline([(0.335, 0.1), (0.3, 0.36), (0.18, 0.62), (0.03, 0.8)], 3)
    shell = join(
        lathe([(0.3, -0.72), (0.345, -0.6), (0.345, 0.1)], 20, 0.02).paint("brass"),
        cylinder(0.37, 0.09, 0.025, 20).paint("brass").move(y=-0.74),
        cylinder(0.13, 0.04, 0.01, 12).paint("copper").move(y=-0.78),
        cylinder(0.358, 0.07, 0.012, 20).paint("copper").move(y=-0.46),
        cylinder(0.362, 0.15, 0.025, 20).paint("cyan").move(y=0.06),
        lathe(tip, 20).paint("iron"),
    )
    half = LENGTH / 2 / METRES
    parts = {"shell": Part(lengthwise(shell).scale(1 / METRES))}
    parts |= {"front": Part(None, (0, 0, half), "shell"), "back": Part(None, (0, 0, -half), "shell")}
    return finished(parts, None, 0.02)
