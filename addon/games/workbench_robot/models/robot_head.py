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
    (85, 0, 221, 221, 2.4),
    (85.5, 14, 211, 230, 2.4),
    (87.5, 25, 203.5, 237.5, 2.6),
    (92, 33.5, 198, 243.5, 2.8),
    (99, 39, 194.5, 247.5, 3),
    (109, 42.3, 193, 250, 3.2),
    (122, 43.8, 193, 250.6, 3.4),
    (136, 44, 194, 249.6, 3.6),
    (149, 43.3, 195.3, 247.4, 3.7),
    (157, 42.2, 196.8, 245, 3.7),
    (162, 40.6, 199, 242.4, 3.7),
    (164.8, 38.6, 202.5, 239.4, 3.6),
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
    core = _swept([_SHELL[i] for i in (0, 2, 4, 6, 8)], 16)
    core = replace(core, points=core.points - core.normals * SKIN)
    upper = beyond((0, 0.2015, 0.145), (0, 1, 0.2))
    front = beyond((0, 0.22, 0.14), (0, 0.12, 1))
    casing = join(
        core.paint("steel").shade(0),
        panel(shell, front),
        panel(shell, outside(front), upper),
        panel(shell, outside(front), outside(upper), paint="steel"),
    )
    barrel = band([(10.6, 0), (10.2, 3.2), (8.8, 3.4), (7.6, 0.4)], 20).paint("steel")
    groove = join(
        _swept(_LIP).paint("steel"),
        _swept(_WALL).paint("steel").shade(0.3),
        _swept(_FLOOR).paint("steel").shade(0),
        barrel.move(*LENS).mirror(),
    )
    temple = join(
        band([(13.4, -2), (13, 1.2), (11.2, 1.2)], 20).paint("steel"),
        band([(11, 0.5), (10.4, 2.6), (8.6, 3.4), (0.1, 3.5)], 20).paint("panel"),
        vent(0.011, 0.0013).at([(0, y, 0.0034) for y in (-0.0034, 0, 0.0034)]),
    )
    fittings = join(
        shell.stick(temple, (0.043, 0.2235, 0.117), (1, 0, -0.08)),
        shell.stick(screw(), (0.043, 0.2235, 0.149)),
    ).mirror()
    slits = join(shell.stick(vent(0.022, 0.0016), (0, y, 0.085)) for y in (0.218, 0.2225, 0.227))
    upper_plate = plate(0.046, 0.04, 0.009, 0.012).turn(x=90).move(0, 0.1962, 0.1405).paint("steel")
    return join(casing, groove, fittings, slits, upper_plate).bind("head")


def jaw(bones: Skeleton) -> Shape:
    """The lower gripping plate, on a hinge under the head."""
    blade = box(0.046, 0.007, 0.044, 0.003, 2).move(0, -0.0038, 0.0145).paint("steel")
    blade = blade.warp(lambda p: p * np.column_stack([1 + 22 * p[:, 1], 1 - 11 * p[:, 2], 1 + 14 * p[:, 1]]))
    ridges = box(0.028, 0.001, 0.0014, 0).at([(0, -0.0002, z) for z in (0.024, 0.028, 0.032)])
    pin = hub(4, 10).turn(y=90).move(0.0225, -0.002).mirror()
    return join(blade, ridges.paint("steel").shade(0.3), pin).move(*bones["jaw"]).bind("jaw")


def antenna(bones: Skeleton) -> Shape:
    base, middle = bones["antenna"], bones["antenna.tip"]
    tip = middle + np.array([0, 0.0118, -0.0042])
    boss = turned([(5.6, -3), (5.4, 1.2), (4, 2.4)], 12).aim(middle - base).move(*base).paint("steel")
    boot = turned([(3.2, 0), (3, 4), (1.8, 8)], 8).aim(middle - base).move(*base).paint("steel").shade(0.2)
    whip = loft([base, middle, tip], 0.0011, 6, 3).paint("steel").bind("antenna")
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
