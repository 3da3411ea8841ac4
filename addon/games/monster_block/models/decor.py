"""Trees, street furniture and rubble. Each stands on the origin."""

from collections.abc import Sequence

import numpy as np

from ....modelling.masonry import Plan, boss, plate
from ....modelling.outlines import circle
from ....modelling.shape import Shape, join
from ....modelling.solids import ball, box, extrude, lathe
from . import rooftops
from .facades import repeated, window

Lump = tuple[float, float, float, float]  # radius, then where


def _trunk(height: float) -> Shape:
    return lathe([(0.17, 0), (0.1, 0.2), (0.08, height)], 6).paint("bark")


def _crown(colour: str, lumps: Sequence[Lump], stretch: float = 0.95) -> Shape:
    balls = (ball(r, r * stretch, sides=12 if r > 0.45 else 8).move(*at) for r, *at in lumps)
    crown = join(balls).paint(colour)
    low, high = crown.bounds
    return crown.shade(lambda p: 0.45 + 0.8 * (p[:, 1] - low[1]) / (high[1] - low[1]))


def tree(colour: str = "leaf") -> Shape:
    lumps = [(0.58, 0, 1.45, 0), (0.38, 0.36, 1.1, 0.16), (0.36, -0.34, 1.16, -0.2)]
    return _trunk(1.0) + _crown(colour, lumps)


def blossom() -> Shape:
    lumps = [(0.5, 0, 1.4, 0), (0.36, 0.38, 1.12, 0), (0.34, -0.22, 1.1, 0.33), (0.34, -0.22, 1.18, -0.33)]
    return _trunk(1.0) + _crown("blossom", lumps, 0.85)


def poplar() -> Shape:
    return _trunk(0.8) + _crown("lime", [(0.47, 0, 1.4, 0), (0.27, 0.24, 0.98, 0.14)], 1.75)


def pine() -> Shape:
    def tier(radius: float, y: float) -> Shape:
        cone = lathe(
            [(radius * 0.8, 0), (radius, 0.12), (radius * 0.14, radius * 1.3), (0, radius * 1.36)], 10
        )
        return cone.paint("pine").move(y=y)

    return join(_trunk(0.6), tier(0.68, 0.45), tier(0.54, 0.98), tier(0.38, 1.5))


def bush() -> Shape:
    flowers = [(0.1, 0.66, 0.15), (-0.2, 0.56, -0.22), (0.52, 0.47, 0.12), (-0.5, 0.42, 0.16)]
    leaves = _crown("leaf", [(0.42, 0, 0.3, 0), (0.3, 0.46, 0.2, 0.06), (0.28, -0.45, 0.19, 0.05)])
    return (leaves + ball(0.08, sides=6).paint("blossom").at(flowers)).move(y=0.1)


def lamp() -> Shape:
    post = lathe([(0.32, 0), (0.3, 0.2), (0.15, 0.36), (0.13, 0.9), (0.08, 1.0), (0.07, 3.0)], 10)
    arms = box(1.3, 0.09, 0.09, 0.03).move(y=2.45)
    cap = lathe([(0.17, 0.2), (0.05, 0.33), (0, 0.42)], 8) + lathe([(0.05, -0.36), (0.15, -0.2)], 8)
    globe = ball(0.26, sides=10).paint("lit") + cap.paint("iron")
    return (post + arms).paint("iron") + globe.at([(0, 3.25, 0), (0.6, 2.82, 0), (-0.6, 2.82, 0)])


def bench() -> Shape:
    slat = box(1.4, 0.07, 0.16, 0.02).paint("wood")
    end = extrude([(-0.22, 0), (0.2, 0), (0.2, 0.3), (-0.14, 0.3), (-0.2, 0.72), (-0.28, 0.72)], 0.08)
    return join(
        slat.at([(0, 0.33, -0.04), (0, 0.33, 0.15)]),
        slat.turn(x=80).at([(0, 0.49, -0.14), (0, 0.68, -0.17)]),
        repeated(end.turn(y=-90).paint("iron"), 2, 1.1),
    )


def hydrant() -> Shape:
    body = lathe([(0.18, 0), (0.13, 0.08), (0.13, 0.4), (0.18, 0.43), (0.12, 0.56), (0, 0.62)], 8)
    return body.paint("red") + lathe([(0.07, -0.21), (0.07, 0.21)], 6).paint("trim").turn(z=90).move(y=0.3)


def postbox() -> Shape:
    body = lathe([(0.2, 0), (0.2, 0.66), (0.25, 0.68), (0.2, 0.8), (0, 0.87)], 10).paint("red")
    flap = plate(0.2, 0.06, 0.05).paint("iron").move(y=0.55) + plate(0.16, 0.16, 0.05).paint("trim").move(
        y=0.36
    )
    return body.paint("iron", lambda p: p[:, 1] - 0.14) + flap.move(z=0.17)


def signal() -> Shape:
    lenses = join(
        boss(circle(0.085, 6), 0.04, 0.015).paint(paint).move(0, y, 0.14)
        for paint, y in (("red", 1.62), ("lit", 1.42), ("leaf", 1.22))
    )
    post = lathe([(0.12, 0), (0.05, 0.2), (0.05, 1.1)], 6) + box(0.28, 0.7, 0.28).move(y=1.42)
    return post.paint("iron") + lenses.around(4)


def planter() -> Shape:
    return rooftops.shrub("lime", 0.3)


def rubble() -> Shape:
    """Low enough to walk through, and in colours that could come from any building."""
    mound = lathe([(1.8, 0), (1.5, 0.22), (0.8, 0.55), (0, 0.68)], 12).paint("deck").shade(0.6)
    mound = mound.warp(lambda p: p * (1 + 0.09 * np.sin(3 * p[:, :1] + 2 * p[:, 2:])))
    stump = [(0, 0), (1.5, 0), (1.5, 0.24), (1.05, 0.24), (1.05, 0.5), (0.55, 0.5), (0.55, 0.8), (0, 0.8)]
    wall = extrude(stump, 0.24, 0.03).paint("cream")
    corner = wall.move(-1.9, 0, -1.8) + wall.scale(0.8, 0.85, 1).turn(y=-90).move(-1.8, 0, -1.85)
    lumps = []
    for n in range(28):
        out, size = 0.34 * (n + 0.5) ** 0.5, 0.76 - 0.014 * n - 0.14 * (n % 2)
        lump = box(size * 1.3, size * 0.55, size * 0.8, 0.05).turn(
            x=23 * (n % 3) - 20, y=71 * n, z=9 * (n % 5) - 18
        )
        paint = ("trim", "terracotta", "blue", "cream", "terracotta", "sage", "paving")[n % 7]
        lumps.append(lump.paint(paint).move(out, 0.8 - 0.33 * out).turn(y=137.5 * n))
    return join(
        Plan(4.0, 4.0).sweep([(0, 0), (0, 0.05), (-0.05, 0.08)], "deck"),
        mound,
        corner,
        corner.scale(1, 0.6, 1).turn(y=180),
        lumps,
        window().turn(x=-62, y=30).move(0.5, 0.8, 0.95),
        box(1.7, 0.12, 0.16, 0.03).paint("wood").turn(y=-35, z=16).move(-0.6, 0.85, 0.4),
    )
