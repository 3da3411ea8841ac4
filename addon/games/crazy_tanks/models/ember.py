"""Ember: a low, grinning hot rod of a tank, with a shark's nose, tail fins and a long rifle."""

import numpy as np

from ....core.model import Model
from ....modelling.fittings import crosswise, lengthwise, louvres, pipe, profile, rivets
from ....modelling.shape import Shape, join
from ....modelling.solids import ball, box, cylinder, lathe
from .workshop import body_of, cannon_of, collar, decal, mouth, plated, tracks

DECK, MOUNT, TURRET, TRACK_X = 0.42, 0.56, 0.17, 0.385


def body() -> Model:
    seat = collar(0.195, 0.1, "brick", "iron").move(y=MOUNT - 0.065)
    wheels = [(-0.46, 0.15, 0.15), (-0.185, 0.11, 0.11), (0.035, 0.095, 0.095), (0.23, 0.08, 0.08)]
    gear = tracks(wheels, 0.25, "yellow").placed(lambda side: side.move(TRACK_X).mirror())
    return body_of(join(_wings(), _hull(), _jaws(), _engine(), seat), gear, MOUNT)


def _wings() -> Shape:
    """Raked, over big wheels behind and small ones ahead."""
    wing = plated(
        [
            *((0.145, 0.385, -0.66), (0.09, 0.46, -0.58), (0.09, 0.46, -0.36), (0.145, 0.385, -0.36)),
            *((0.145, 0.24, 0.28), (0.08, 0.335, 0.24), (0.03, 0.2, 0.5), (0.03, 0.23, 0.5)),
        ]
    ).paint("coral")
    # Flames lick back from the tip.
    for colour, root in (("yellow", 0.2), ("cream", 0.37)):
        for x, length in ((-0.075, 0.26), (0.0, 0.42), (0.075, 0.3)):
            tip, slope = root - length * (1 - root), 0.04 / (length * (1 - root))
            wing = wing.paint(
                colour,
                lambda p, x=x, tip=tip, slope=slope: p[:, 0] - x - slope * (p[:, 2] - tip),
                lambda p, x=x, tip=tip, slope=slope: x - p[:, 0] - slope * (p[:, 2] - tip),
            )
    stub = pipe(0.03, 0.13, "steel", 10).turn(x=-50, y=-62)
    pipes = stub.at([(0.07, 0.385 - 0.19 * (z + 0.2), z) for z in (-0.34, -0.25, -0.16)])
    fin = profile([(-0.3, 0.44), (-0.62, 0.44), (-0.75, 0.62), (-0.63, 0.61)], 0.062, 0.018).paint("brick")
    fin = fin.paint("cream", lambda p: 0.565 - p[:, 1]).turn(z=-16, about=(0, 0.44, 0))
    return join(wing, fin, pipes).move(TRACK_X).mirror()


def _hull() -> Shape:
    hull = plated(
        [
            *((0.3, 0.25, -0.62), (0.21, DECK, -0.55), (0.23, DECK, 0.16), (0.33, 0.25, 0.3)),
            *(
                (0.22, 0.11, -0.55),
                (0.22, 0.11, 0.2),
                (0.015, 0.27, 0.8),
                (0.015, 0.31, 0.76),
                (0.1, 0.39, 0.44),
            ),
        ]
    )
    return hull.paint("coral").stripe("cream", lambda p: p[:, 0], 0.1, lambda p: 0.27 - p[:, 1])


def _jaws() -> Shape:
    """A row of teeth under the nose, and narrowed eyes above it."""
    jaw = plated([(0.27, 0.24, 0.3), (0.22, 0.09, 0.26), (0.02, 0.125, 0.64), (0.02, 0.26, 0.7)]).paint(
        "rubber"
    )
    chin = plated([(0.27, 0.135, 0.28), (0.2, 0.07, 0.26), (0.02, 0.1, 0.66), (0.02, 0.15, 0.72)]).paint(
        "brick"
    )
    tooth = lathe([(0.004, -0.095), (0.036, -0.01), (0.036, 0.01)], 6).paint("cream")
    teeth = tooth.at(np.linspace((0.25, 0.25, 0.37), (0.04, 0.265, 0.705), 5))
    slit = [(-0.085, -0.02), (0.05, -0.034), (0.085, 0.0), (0.08, 0.04)]
    eye = decal(np.array(slit) * 1.3, "rubber", 0.03) + decal(slit, "lamp", 0.044)
    eye += ball(0.016, 0.026, 0.012, sides=8).paint("rubber").move(0.015, -0.004, 0.022)
    return join(jaw, chin, (teeth + eye.aim((0.62, 0.72, 0.4)).move(0.175, 0.335, 0.43)).mirror())


def _engine() -> Shape:
    jet = pipe(0.082, 0.2, "iron", 14) + cylinder(0.05, 0.02, 0, 12).paint("flame").move(y=0.165)
    jet += cylinder(0.088, 0.03, 0.008, 14).paint("steel").move(y=0.12)
    return join(
        louvres(0.3, 0.2, 4, "brick").move(0, DECK + 0.004, -0.4),
        jet.turn(x=-80).move(0.105, 0.28, -0.54).mirror(),
        rivets([(0.195, DECK, z) for z in (-0.5, -0.4, -0.3)]).paint("steel").mirror(),
    )


def cannon() -> Model:
    globe = ball(TURRET, sides=24).paint("coral").stripe("cream", lambda p: p[:, 0], 0.07)
    cheek = profile(
        [(-0.15, 0), (-0.08, 0.085), (0.06, 0.08), (0.28, 0), (0.06, -0.08), (-0.08, -0.085)], 0.07, 0.02
    )
    cheek = cheek.paint("brick").turn(y=-11) + crosswise(cylinder(0.04, 0.1, 0.012, 10)).paint("steel")
    brake = [(0.05, 0.81), (0.082, 0.85), (0.082, 0.94), (0.068, 0.99), (0.06, 0.9967)]
    vent = box(0.03, 0.02, 0.06, 0.008).paint("flame").move(0.071).mirror()
    barrel = join(
        lathe([(0.095, 0.1), (0.085, 0.3), (0.058, 0.35), (0.05, 0.84)], 16, 0.01).paint("coral"),
        cylinder(0.078, 0.25, 0.014, 16).paint("steel").move(y=0.47),
        box(0.024, 0.05, 0.02, 0.008)
        .paint("rubber")
        .at([(0, y, 0.072) for y in (0.4, 0.47, 0.54)])
        .around(6),
        cylinder(0.098, 0.035, 0.01, 16).paint("yellow").move(y=0.31),
        cylinder(0.068, 0.03, 0.008, 16).paint("brick").move(y=0.61),
        profile([(-0.04, 0.66), (-0.115, 0.65), (-0.11, 0.69), (-0.04, 0.8)], 0.02, 0.006).paint("brick"),
        cylinder(0.056, 0.06, 0.004, 16).paint("cream").move(y=0.73),
        mouth(brake, 0.046, "iron", 16),
        vent.at([(0, 0.872, 0), (0, 0.918, 0)]),
    )
    fin = profile([(0.09, 0.13), (-0.04, 0.255), (-0.17, 0.29), (-0.12, 0.11)], 0.04, 0.012).paint("brick")
    fin = fin.paint("cream", lambda p: 0.24 - p[:, 1])
    sight = lathe([(0.026, -0.09), (0.026, 0.06), (0.042, 0.09), (0.042, 0.13)], 12, 0.005).paint("iron")
    sight += ball(0.034, 0.016, 0.034, sides=10).paint("cyan").move(y=0.13)
    cheek = cheek.paint("yellow", lambda p: np.abs(p[:, 1]) - 0.2 * (p[:, 2] - 0.06))
    return cannon_of(
        join(globe, cheek.move(0.145).mirror(), fin, lengthwise(sight).move(0.095, 0.145, 0.04)), barrel
    )
