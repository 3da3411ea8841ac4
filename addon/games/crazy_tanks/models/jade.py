"""Jade: a round, wide-eyed tortoise of a tank under a gold-rimmed shield, packed for the seaside."""

import numpy as np

from ....core.model import Model
from ....modelling.fittings import crosswise, lengthwise, pipe, rail, rivets
from ....modelling.outlines import rounded
from ....modelling.shape import Shape, join, turning
from ....modelling.solids import ball, box, cylinder, lathe, loft, torus
from .workshop import body_of, cannon_of, collar, decal, mouth, tracks

RIM, MOUNT, TURRET = 0.34, 0.71, 0.225
_SHIELD = rounded([(-1, 1), (0, 1.2), (1, 1), (0.95, -0.35), (0, -1.3), (-0.95, -0.35)], 0.25, 2)


def body() -> Model:
    wheels = [(z, 0.165, 0.125) for z in (-0.42, -0.15, 0.12, 0.39)]
    gear = tracks(wheels, 0.27, "cream").placed(lambda side: side.move(0.37, 0, -0.04).mirror())
    belly = ball(0.33, 0.17, 0.66, 3).paint("pine").move(0, 0.26, 0)
    shield = _shield()
    seat = collar(0.235, 0.14, "pine", "gold").move(y=MOUNT - 0.075)
    return body_of(join(belly, shield, seat, _face(shield), _luggage(shield)), gear, MOUNT)


def _outline(points: np.ndarray) -> np.ndarray:
    """Draws a unit circle out into a shield: broad shoulders behind, and a soft point ahead."""
    x, y, z = points.T
    width = 0.545 * (1 + 0.3 * z**2 - 0.08 * z - 0.3 * z**3)
    return np.column_stack([x * width, y, z * 0.72 * (1 + 0.2 * x**2)])


def _shield() -> Shape:
    arc = np.linspace(0, 1.45, 10)
    dome = lathe(np.column_stack([np.cos(arc) ** 0.8, 0.25 * np.sin(arc)]), 48).paint("jade")
    dome = _scutes(dome).stripe("cream", lambda p: p[:, 0], 0.26)
    rim = lathe([(0.96, -0.035), (1.035, -0.035), (1.035, 0.02), (0.96, 0.03)], 48, 0.016).paint("gold")
    stud = ball(0.02, sides=8).paint("gold")
    angles = np.radians([60, 90, 120, 150])
    spots = _outline(np.column_stack([np.sin(angles) * 0.955, np.full(4, 0.085), np.cos(angles) * 0.955]))
    return ((dome + rim).warp(_outline) + stud.at(spots).mirror()).move(y=RIM + 0.025)


def _scutes(dome: Shape) -> Shape:
    """A tortoise's plates: a paler crown, and a band of small ones round the edge."""

    def out(points: np.ndarray) -> np.ndarray:
        return np.hypot(points[:, 0], points[:, 2]) - 0.81

    crown, band = dome.split(out)
    for degrees in range(15, 180, 30):
        across = turning(y=degrees)[:, 0]
        band = band.stripe("pine", lambda p, across=across: p @ across, 0.028)
    crown = crown.paint("mint")
    for degrees in (60, 120):
        across = turning(y=degrees)[:, 0]
        crown = crown.stripe("pine", lambda p, across=across: p @ across, 0.028)
    return (crown + band).stripe("pine", out, 0.028)


def _face(shield: Shape) -> Shape:
    """Two headlamps under their hoods make the eyes, and the bumper smiles."""
    hood = ball(0.108, 0.108, 0.15).split(lambda p: p[:, 2] - 0.03)[0].paint("jade")
    eye = join(
        hood,
        lengthwise(torus(0.096, 0.018, 16, 6)).paint("gold").move(z=0.035),
        ball(0.09, 0.09, 0.04).paint("lamp").move(z=0.035),
        ball(0.046, 0.054, 0.02, sides=12).paint("rubber").move(-0.01, 0.004, 0.064),
        ball(0.015, sides=8).paint("lamp").move(0.006, 0.026, 0.078),
    )
    smile = loft(
        [(-0.22, 0.28, 0.6), (-0.12, 0.225, 0.675), (0.12, 0.225, 0.675), (0.22, 0.28, 0.6)], 0.03, 8
    )
    badge = decal(_SHIELD * 0.075, "gold", 0.03) + decal(_SHIELD * 0.05, "pine", 0.042)
    return join(
        eye.turn(y=8).move(0.205, 0.525, 0.56).mirror(),
        smile.paint("cream"),
        shield.stick(badge, (0, 0.54, 0.52)),
    )


def _luggage(shield: Shape) -> Shape:
    buoy = torus(0.092, 0.036, 20, 8).paint("cream").turn(y=9)
    buoy = buoy.paint("red", lambda p: p[:, 0] * p[:, 2])
    roll = crosswise(
        cylinder(0.062, 0.44, 0.025, 14, 2).paint("canvas")
        + cylinder(0.067, 0.035, 0.008, 14).paint("leather").at([(0, -0.12, 0), (0, 0.12, 0)])
    )
    hatch = lathe([(0.095, -0.02), (0.095, 0.015), (0.07, 0.035), (0.02, 0.044)], 16).paint("pine")
    hatch += rail(
        [(-0.035, 0.03, 0), (-0.035, 0.066, 0), (0.035, 0.066, 0), (0.035, 0.03, 0)], 0.01, 0.02
    ).paint("gold")
    return join(
        shield.stick(lengthwise(buoy).move(z=0.025), (0.35, 0.53, -0.3)),
        shield.stick(lengthwise(hatch), (-0.35, 0.53, -0.3)),
        roll.move(0, 0.565, -0.57),
        pipe(0.048, 0.16, "steel").turn(x=-90).move(0.12, 0.25, -0.59).mirror(),
        shield.stick(box(0.09, 0.05, 0.04, 0.018).paint("flame"), (0.32, 0.44, -0.68)).mirror(),
    )


def cannon() -> Model:
    globe = ball(TURRET, sides=28).paint("jade").stripe("cream", lambda p: p[:, 0], 0.11)
    boss = lathe([(0.115, 0), (0.115, 0.045), (0.09, 0.06)], 20, 0.008).paint("gold")
    boss += lathe([(0.075, 0.05), (0.06, 0.075), (0.02, 0.085)], 16).paint("pine")
    studs = rivets([(0.135, 0, 0)], (0, 1, 0), 0.016).around(8).paint("gold")
    tube = lathe([(0.112, 0.15), (0.108, 0.36), (0.085, 0.5), (0.08, 0.68)], 20).paint("jade")
    bell = [(0.08, 0.65), (0.092, 0.7), (0.122, 0.745), (0.13, 0.775), (0.124, 0.798), (0.108, 0.808)]
    barrel = join(
        tube,
        lathe([(0.145, 0.16), (0.145, 0.235), (0.11, 0.27)], 20, 0.015).paint("pine"),
        torus(0.108, 0.018, 20, 6).paint("gold").move(y=0.36),
        torus(0.083, 0.012, 20, 6).paint("gold").move(y=0.61),
        mouth(bell, 0.084, "gold"),
    )
    hatch = lathe([(0.1, 0.18), (0.1, 0.222), (0.085, 0.232)], 20).paint("gold")
    hatch += lathe([(0.08, 0.22), (0.06, 0.244), (0.02, 0.252)], 16).paint("pine")
    hatch += torus(0.026, 0.009, 12, 5).paint("gold").turn(x=90).move(y=0.262)
    return cannon_of(
        globe + hatch.turn(x=-8) + crosswise(boss.move(y=0.17) + studs.move(y=0.18)).mirror(), barrel
    )
