"""The counter, and the lit shelves of bottles behind it."""

from functools import cache

import numpy as np

from ....modelling.shape import Shape, join, ramp
from ....modelling.solids import ball, cylinder, lathe, loft
from ..sim import layout
from .joinery import panels
from .walls import BACK, slab

_HALF, _DEPTH, _TOP = layout.COUNTER.half_x, 2 * layout.COUNTER.half_z, layout.COUNTER_HEIGHT
_SHELVES, _HEAD, _BAYS = (1.02, 1.44, 1.86), 2.26, 5
_BAY = (2 * _HALF - 0.2) / _BAYS
_GLASS = ("whisky", "whisky", "whisky", "wine", "olive", "olive", "gin", "stout", "stout", "clear")
# A bottle's radius, and the heights of its shoulder, the foot of its neck and its lip.
_BOTTLES = (
    (0.04, 0.17, 0.22, 0.3),
    (0.052, 0.14, 0.165, 0.23),
    (0.034, 0.15, 0.26, 0.33),
    (0.06, 0.09, 0.15, 0.22),
)


@cache
def bottle(kind: int, glass: str, label: str) -> Shape:
    radius, shoulder, neck, lip = _BOTTLES[kind]
    profile = [(radius, 0), (radius, shoulder), (radius * 0.72, (shoulder + neck) / 2 + 0.005), (0.015, neck)]
    body = lathe([*profile, (0.013, lip - 0.03)], 8).paint(glass)
    body = body.shade(lambda p: 0.35 + 0.65 * np.maximum(body.normals[:, 2], 0) ** 2 - 0.8 * p[:, 1])
    paper = slab(
        label, (-0.6 * radius, 0.6 * radius), (0.25 * shoulder, 0.8 * shoulder), (0, radius + 0.002), 0
    )
    cap = cylinder(0.016, 0.04, 0, 5).move(y=lip - 0.02).paint("seal" if kind % 2 else "foil")
    return body + (paper + cap).shade(0.75)


def _bar() -> Shape:
    """In the back wall's space. It turns back to the wall at both ends."""
    face = _DEPTH - 0.2
    end = panels(face, 0.14, _TOP - 0.06).turn(y=90).move(_HALF - 0.12, 0, face / 2)
    end += slab("polish", (_HALF - 0.5, _HALF), (_TOP - 0.06, _TOP), (0.45, _DEPTH - 0.68), 0.02)
    end += slab("walnut", (_HALF - 0.45, _HALF - 0.11), (0, _TOP - 0.06), (0, face))
    corbel = slab("oak", (-0.035, 0.035), (0.82, _TOP - 0.06), (face, face + 0.13), 0.03)
    stay = slab("brass", (-0.012, 0.012), (0.19, 0.215), (face, _DEPTH - 0.03), 0)
    spots = [(x, 0, 0) for x in np.linspace(0.2 - _HALF, _HALF - 0.2, 6)]
    rail = loft([(0.1 - _HALF, 0.22, _DEPTH - 0.03), (_HALF - 0.1, 0.22, _DEPTH - 0.03)], 0.022, 8, 8)
    return join(
        slab("walnut", (0.1 - _HALF, _HALF - 0.1), (0, _TOP - 0.06), (face - 0.4, face)),
        panels(2 * _HALF - 0.2, 0.14, _TOP - 0.06).move(z=face),
        slab("polish", (-_HALF, _HALF), (_TOP - 0.06, _TOP), (_DEPTH - 0.68, _DEPTH), 0.025, 0.35),
        end.mirror(),
        (corbel + stay).at(spots),
        rail.paint("brass"),
        _taps().move(0, _TOP, _DEPTH - 0.5),
    )


def _taps() -> Shape:
    post = lathe([(0.05, 0), (0.024, 0.03), (0.024, 0.26)], 10).move(0.24).paint("brass").mirror()
    bridge = loft([(-0.27, 0.27, 0), (0.27, 0.27, 0)], 0.032, 10, 1).paint("brass")
    handle = lathe([(0.008, 0.29), (0.012, 0.34), (0.022, 0.44), (0.01, 0.46)], 8)
    spout = ball(0.012, 0.045, sides=6).move(0, 0.23, -0.03).paint("brass")
    pulls = zip((-0.17, -0.06, 0.06, 0.17), ("iron", "cream", "oxblood", "green"), strict=True)
    return join(post, bridge, ((handle.paint(colour) + spout).move(x) for x, colour in pulls))


def _back_bar() -> Shape:
    run = (-_HALF, _HALF)
    post = slab("panel", (-0.06, 0.06), (_SHELVES[0], _HEAD), (0, 0.3), 0.02, 0.4)
    post += slab("brass", (-0.068, 0.068), (_HEAD - 0.1, _HEAD - 0.06), (0, 0.31), 0)
    return join(
        slab("walnut", (0.12 - _HALF, _HALF - 0.12), (0, _SHELVES[0] - 0.04), (0, 0.42)),
        (slab("oak", run, (y - 0.035, y), (0, 0.45 if y == _SHELVES[0] else 0.26)) for y in _SHELVES),
        post.at([((n - _BAYS / 2) * _BAY, 0, 0) for n in range(_BAYS + 1)]),
        slab("panel", run, (_HEAD - 0.04, _HEAD + 0.06), (0, 0.32)),
        slab("oak", (-_HALF - 0.04, _HALF + 0.04), (_HEAD + 0.06, _HEAD + 0.1), (0, 0.36)),
    )


def counter() -> Shape:
    return BACK.hang(_bar() + _back_bar(), layout.COUNTER.x)


def bottles(dice: np.random.Generator) -> Shape:
    """With the glowing panels behind them."""
    parts = []
    for middle in (np.arange(_BAYS) - (_BAYS - 1) / 2) * _BAY:
        for y in _SHELVES:
            glow = slab("amber", (-_BAY / 2, _BAY / 2), (y, y + 0.4), (0, 0.085), 0, 0.21)
            glow = glow.shade(ramp((0, y + 0.55, 0), (0, y - 0.05, 0))).shade(lambda p: 1 - p[:, 0] ** 2)
            parts.append(glow.move(middle))
            x = 0.16 - _BAY / 2
            while x < _BAY / 2 - 0.14:
                kind = int(dice.integers(len(_BOTTLES)))
                label = ("label", "label", "foil", "stout")[dice.integers(4)]
                one = bottle(kind, _GLASS[dice.integers(len(_GLASS))], label)
                for _ in range(dice.integers(1, 3)):
                    if x < _BAY / 2 - 0.12:
                        parts.append(one.move(middle + x, y, dice.uniform(0.15, 0.19)))
                    x += 2 * _BOTTLES[kind][0] + 0.022
                x += dice.uniform(0.01, 0.06)
    return BACK.hang(join(parts), layout.COUNTER.x)
