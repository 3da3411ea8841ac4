"""A plump brass shell with a dark tip and fuse, a cyan band and four fins."""

from ....core.model import Model
from ....modelling.assembly import Part
from ....modelling.fittings import lengthwise, profile, rivets
from ....modelling.outlines import spline
from ....modelling.shape import join
from ....modelling.solids import cylinder, lathe
from .workshop import METRES, finished

LENGTH = 1.6


def build() -> Model:
    tip = spline([(0.335, 0.1), (0.305, 0.32), (0.22, 0.52), (0.125, 0.65)], 2)
    case = lathe([(0.2, -0.74), (0.22, -0.62), (0.345, -0.36), (0.345, 0.1)], 18, 0.03).paint("brass")
    fin = profile([(0.18, -0.78), (0.47, -0.8), (0.47, -0.6), (0.31, -0.3)], 0.055, 0.016).paint("iron")
    shell = join(
        case,
        fin.paint("cyan", lambda p: 0.41 - p[:, 2]).around(4).turn(y=45),
        cylinder(0.235, 0.07, 0.02, 14).paint("copper").move(y=-0.755),
        cylinder(0.356, 0.045, 0.01, 18).paint("copper").move(y=-0.27),
        cylinder(0.362, 0.12, 0.025, 18).paint("cyan").move(y=0.08),
        rivets([(0, -0.1, 0.342)], (0, 0, 1), 0.04).paint("copper").around(6),
        lathe(tip, 18).paint("iron"),
        lathe([(0.14, 0.63), (0.135, 0.67), (0.09, 0.75), (0.03, 0.8)], 12).paint("rubber"),
        cylinder(0.15, 0.03, 0, 12).paint("brass").move(y=0.635),
    )
    half = LENGTH / 2 / METRES
    parts = {"shell": Part(lengthwise(shell).scale(1 / METRES))}
    parts |= {"front": Part(None, (0, 0, half), "shell"), "back": Part(None, (0, 0, -half), "shell")}
    return finished(parts, None, 0.02)
