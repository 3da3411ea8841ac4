"""A stone fireplace with logs on its grate, and the bookcase beside it."""

from itertools import pairwise

import numpy as np

from ....modelling.occlusion import occlude
from ....modelling.shape import Shape, join, ramp
from ....modelling.solids import ball, box, cylinder, lathe, loft, torus
from ..sim import layout
from .walls import BACK, slab

_HALF, _BREAST = layout.FIREPLACE.half_x - 0.1, 0.6
_MOUTH, _LINTEL, _MANTEL = 0.6, 1.08, 1.4
_HEARTH, _COURSE = 0.12, 0.24


def _stones(
    dice: np.random.Generator, left: float, right: float, low: float, high: float, out: float
) -> Shape:
    stones = [slab("soot", (left + 0.02, right - 0.02), (low, high), (0, out - 0.03), 0)]
    levels = np.linspace(low, high, max(1, round((high - low) / _COURSE)) + 1)
    for n, (bottom, top) in enumerate(pairwise(levels)):
        joints = np.linspace(left, right, max(1, round((right - left) / 0.45)) + n % 2 + 1)
        joints[1:-1] += dice.uniform(-0.06, 0.06, len(joints) - 2)
        for a, b in pairwise(joints):
            colour, proud = ("stone", "flint")[dice.integers(2)], out + dice.uniform(-0.012, 0.012)
            stone = slab(colour, (a + 0.004, b - 0.004), (bottom + 0.004, top - 0.004), (0, proud), 0.02, 1)
            stones.append(stone.shade(dice.uniform(0.72, 1)))
    return join(stones)


def _clock() -> Shape:
    marks = box(0.014, 0.01, 0.05, 0).move(0, 0.03, 0.23).around(12)
    hands = box(0.016, 0.01, 0.22, 0).move(0, 0.034, -0.09).turn(y=-60)
    hands += box(0.024, 0.01, 0.16, 0).move(0, 0.04, -0.06).turn(y=55)
    face = cylinder(0.3, 0.05, 0, 24).paint("cream") + torus(0.31, 0.035, 24, 6).move(y=0.02).paint("brass")
    return (face + (marks + hands).paint("iron")).turn(x=90)


def fireplace(dice: np.random.Generator) -> Shape:
    wide = layout.FIREPLACE.half_x
    cup = lathe([(0.06, 0), (0.05, 0.03), (0.012, 0.05), (0.016, 0.12), (0.07, 0.18), (0.085, 0.29)], 12)
    cup += torus(0.04, 0.008, 10, 4).turn(x=90).move(0.095, 0.22).mirror()
    bar = slab("iron", (-0.012, 0.012), (_HEARTH, _HEARTH + 0.2), (0.56, 0.58), 0)
    log = loft([(-0.36, 0, 0), (0, 0.01, 0.01), (0.36, 0, 0)], [0.06, 0.066, 0.055], 8, 2, 0.1).paint("soot")
    body = join(
        _stones(dice, -_HALF, -_MOUTH, _HEARTH, _LINTEL, _BREAST),
        _stones(dice, _MOUTH, _HALF, _HEARTH, _LINTEL, _BREAST),
        _stones(dice, -_HALF, _HALF, _LINTEL, _MANTEL - 0.1, _BREAST),
        _stones(dice, 0.15 - _HALF, _HALF - 0.15, _MANTEL, layout.HEIGHT - 0.01, _BREAST - 0.15),
        slab("flint", (-wide, wide), (0, _HEARTH), (0, 2 * layout.FIREPLACE.half_z), 0.025, 0.3),
        slab("panel", (-wide, wide), (_MANTEL - 0.11, _MANTEL), (0, _BREAST + 0.14), 0.025),
        _clock().move(0, 2.25, _BREAST - 0.11),
        cup.paint("brass").move(0.75, _MANTEL, _BREAST).mirror(),
        bar.at([(x, 0, 0) for x in np.linspace(-0.42, 0.42, 8)]),
        slab("iron", (-0.46, 0.46), (_HEARTH + 0.13, _HEARTH + 0.155), (0.555, 0.585), 0),
        log.turn(y=8).move(0, _HEARTH + 0.1, 0.47),
        log.turn(z=16, y=-25).move(0.03, _HEARTH + 0.2, 0.38),
    )
    return BACK.hang(body, layout.FIREPLACE.x)


def embers(dice: np.random.Generator) -> Shape:
    """With the glow on the back of the firebox."""
    back = slab("ember", (-_MOUTH, _MOUTH), (_HEARTH, _LINTEL), (0, 0.1), 0, 0.12).paint("whisky")
    back = back.shade(lambda p: 1.15 - 1.45 * np.hypot(p[:, 0], p[:, 1] - 0.25))
    coal = ball(0.06, 0.04, sides=6).paint("ember").shade(ramp((0, 0.05, 0), (0, -0.04, 0)))
    spots = dice.uniform((-0.42, _HEARTH + 0.02, 0.2), (0.42, _HEARTH + 0.05, 0.52), (36, 3))
    return BACK.hang(back + coal.at(spots), layout.FIREPLACE.x)


def bookcase(dice: np.random.Generator) -> Shape:
    half, depth, levels = layout.BOOKCASE.half_x, 2 * layout.BOOKCASE.half_z, np.linspace(0.14, 2.14, 6)
    case = join(
        slab("walnut", (-half, half), (0, levels[-1]), (0, 0.09), 0, 0.25),
        slab("panel", (half - 0.06, half), (0, levels[-1]), (0, depth), cell=0.3).mirror(),
        (slab("oak", (-half, half), (y - 0.04, y), (0, depth + 0.005)) for y in levels),
    )
    book = box(1, 1, 0.2, 0).move(0.5, 0.5, depth - 0.14)
    band = box(0.8, 0.05, 0.204, 0).move(0.5, 0.78, depth - 0.14).paint("brass")
    bindings = [
        book.paint(colour) + band for colour in ("oxblood", "green", "navy", "tan", "walnut", "velvet")
    ]
    books = []
    for y in levels[:-1]:
        x = 0.07 - half
        while x < half - 0.3:
            thick, count = dice.uniform(0.04, 0.065), dice.integers(1, 5)
            one = bindings[dice.integers(len(bindings))].scale(thick - 0.005, dice.uniform(0.22, 0.32), 1)
            books += [one.move(x + n * thick, y).shade(dice.uniform(0.7, 1)) for n in range(count)]
            x += count * thick + 0.12 * (dice.random() < 0.15)
    return BACK.hang(join(occlude(case, 0.2, 0.7), books), layout.BOOKCASE.x)
