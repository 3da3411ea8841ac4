"""The robot's head: a pressed shell, two lenses sunk in a machined groove, mouth plates and an antenna."""

from dataclasses import replace

import numpy as np

from ....modelling.outlines import circle
from ....modelling.rig import Skeleton
from ....modelling.shape import Shape, join, ramp
from ....modelling.solids import ball, box, grid, loft
from .robot_kit import SKIN, band, beyond, hub, outside, panel, plate, screw, squircle, turned, vent

LENS = (0.0205, 0.2225, 0.1598)  # the left one
_SIDES = 32
# Sections from the nape to the groove's lip, in millimetres: z, half-width, bottom, top, squareness.
_SHELL = [
    (85, 0, 222, 222, 2.3),
    (85.5, 14, 211, 232, 2.3),
    (87.5, 25, 203, 240.5, 2.5),
    (92, 33.5, 197, 247.3, 2.7),
    (99, 39, 192.6, 251.8, 2.8),
    (109, 42.3, 190, 254.6, 2.9),
    (122, 43.8, 190.6, 255.4, 3),
    (136, 44, 193, 254, 3.2),
    (149, 43.3, 195.3, 250.8, 3.4),
    (157, 42.2, 196.8, 247.4, 3.5),
    (162, 40.6, 199, 243.8, 3.6),
    (164.8, 38.6, 202.5, 240, 3.5),
    (165.8, 36.6, 207.5, 236.8, 3.4),
]
_LIP = [(165.8, 36.6, 207.5, 236.8, 3.4), (166.6, 36, 208.3, 236.2, 3.4), (166.4, 34.6, 209.8, 234.9, 3.4)]
_WALL = [_LIP[-1], (160, 33.6, 210.8, 234, 3.4)]
_FLOOR = [_WALL[-1], (160, 0, 222.5, 222.5, 3.4)]


def _swept(sections: list[tuple[float, float, float, float, float]], sides: int = _SIDES) -> Shape:
    rings = []
    for z, width, bottom, top, square in sections:
        across = squircle(circle(1, sides), square) * (width, (top - bottom) / 2) + (0, (top + bottom) / 2)
        rings.append(np.column_stack([across, np.full(sides, z)]))
    return Shape.of(np.vstack(rings) / 1000, grid(len(rings), sides, wrap=True))


def head_solid() -> Shape:
    """The closed form, which casts the head's contact shade."""
    return _swept([*_SHELL, *_FLOOR], 16)


def head() -> Shape:
    shell = _swept(_SHELL)
    core = _swept([_SHELL[i] for i in (0, 2, 4, 6, 8, 10)], 16)
    core = replace(core, points=core.points - core.normals * SKIN)
    upper = beyond((0, 0.2015, 0.145), (0, 1, 0.2))
    front = beyond((0, 0.22, 0.14), (0, 0.12, 1))
    casing = join(
        core.paint("steel").shade(0),
        panel(shell, front, beyond((0, 0.2228, 0), (0, 1, 0))),
        panel(shell, front, beyond((0, 0.2218, 0), (0, -1, 0))),
        panel(shell, outside(front), upper),
        panel(shell, outside(front), outside(upper), paint="steel"),
    )
    barrel = band([(10.6, 0), (10.2, 3.2), (8.8, 3.4), (7.6, 0.4)], 20).paint("steel")
    groove = join(
        _swept(_LIP).paint("steel"),
        _swept(_WALL).paint("steel").shade(0.5),
        _swept(_FLOOR).paint("steel").shade(0),
        box(0.02, 0.0015, 0.003, 0)
        .at([(0, LENS[1] + 0.0036 * i, 0.1605) for i in range(-2, 3)])
        .paint("steel")
        .shade(0.35),
        barrel.move(*LENS).mirror(),
    )
    temple = join(
        band([(13.4, -2), (13, 1.2), (11.2, 1.2)], 20).paint("steel"),
        band([(11, 0.5), (10.4, 2.6), (8.6, 3.4), (0.1, 3.5)], 20).paint("panel"),
        vent(0.011, 0.0013).at([(0, y, 0.0034) for y in (-0.0034, 0, 0.0034)]),
    )
    fittings = join(
        shell.stick(temple, (0.043, 0.2235, 0.117), (1, 0, -0.08)),
        *(shell.stick(screw(), (0.042, y, 0.149)) for y in (0.211, 0.2335)),
    ).mirror()
    slits = join(shell.stick(vent(0.022, 0.0016), (0, y, 0.085)) for y in (0.218, 0.2225, 0.227))
    upper_plate = plate(0.036, 0.04, 0.009, 0.006).turn(x=90).move(0, 0.1962, 0.1425).paint("steel")
    return join(casing, groove, fittings, slits, upper_plate).bind("head")


def jaw(bones: Skeleton) -> Shape:
    """The lower gripping plate, on a hinge under the head."""
    blade = box(0.036, 0.007, 0.046, 0.0014).move(0, -0.0039, 0.0158).paint("steel")
    blade = blade.warp(lambda p: p * np.column_stack([1 + 14 * p[:, 1], 1 - 9 * p[:, 2], 1 + 20 * p[:, 1]]))
    ridges = box(0.028, 0.001, 0.0014, 0).at([(0, -0.0002, z) for z in (0.027, 0.031, 0.035)])
    pin = hub(4, 10).turn(y=90).move(0.0178, -0.003).mirror()
    return join(blade, ridges.paint("steel").shade(0.3), pin).move(*bones["jaw"]).bind("jaw")


def antenna(bones: Skeleton) -> Shape:
    base, middle = bones["antenna"], bones["antenna.tip"]
    tip = middle + np.array([0, 0.0118, -0.0042])
    boss = turned([(5.8, -3), (5.6, 4.4), (4.2, 5.6)], 12).aim(middle - base).move(*base).paint("steel")
    boot = turned([(3.4, 2), (3.2, 7), (2, 11)], 8).aim(middle - base).move(*base).paint("steel").shade(0.2)
    whip = loft([base, middle, tip], (0.0019, 0.0017, 0.0015), 6, 3).paint("steel").bind("antenna")
    return join(
        boss.bind("head"),
        boot.bind("antenna"),
        whip.bind("antenna.tip", ramp(middle - (0, 0.005, 0), middle + np.array([0, 0.005, 0]))),
        ball(0.0032, sides=10).move(*tip).paint("steel").bind("antenna.tip"),
    )


def lens() -> Shape:
    """The left one. It dims evenly towards its rim, so nothing in it reads as a pupil."""
    glass = turned([(7.9, 0.3), (6.6, 1.3), (4.6, 2.1), (2.4, 2.5)], 20).paint("amber")
    return glass.shade(lambda p: 1 - (np.linalg.norm(p[:, :2], axis=1) / 0.0079) ** 2).move(*LENS)
