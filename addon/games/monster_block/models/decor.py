"""Trees, street furniture and rubble. Each stands on the origin."""

from collections.abc import Sequence

import numpy as np

from ....modelling.masonry import Plan, arch, boss, panel, plate
from ....modelling.outlines import circle, rectangle
from ....modelling.shape import Shape, join
from ....modelling.solids import ball, box, extrude, lathe
from .facades import repeated, window

Lump = tuple[float, float, float, float]  # radius, then where


def _trunk(height: float, boughs: int = 0) -> Shape:
    bole = lathe([(0.19, 0), (0.11, 0.18), (0.08, height)], 5)
    bough = lathe([(0.06, 0), (0.035, 0.55)], 4).turn(z=-42).move(y=0.5 * height)
    return join(bole, [bough.turn(y=360 * n / boughs) for n in range(boughs)]).paint("bark")


def _ring(count: int, radius: float, out: float, y: float, start: float = 0.0) -> list[Lump]:
    """Lumps round the trunk, a little uneven in size and height."""
    angles = np.radians(start) + np.arange(count) * 2 * np.pi / count
    return [
        (radius * (1 - 0.07 * (n % 3)), out * np.cos(a), y + 0.07 * (n % 2), -out * np.sin(a))
        for n, a in enumerate(angles)
    ]


def _crown(colour: str, lumps: Sequence[Lump], stretch: float = 0.95) -> Shape:
    """One cloud of leaves: what lies inside another lump is left out."""
    sizes, centres = np.array(lumps)[:, 0], np.array(lumps)[:, 1:]
    balls = []
    for r, *at in lumps:
        lump = ball(r, r * stretch, sides=10 if r > 0.45 else 8).move(*at)
        depth = np.linalg.norm((lump.points[:, None] - centres) / (1, stretch, 1), axis=2) / sizes
        buried = (depth < 0.92)[lump.triangles].all(axis=1).any(axis=1)
        balls.append(Shape.of(lump.points, lump.triangles[~buried], lump.normals))
    crown = join(balls).paint(colour)
    low, high = crown.bounds
    return crown.shade(lambda p: 0.45 + 0.8 * (p[:, 1] - low[1]) / (high[1] - low[1]))


def _dotted(crown: Shape, detail: Shape, count: int) -> Shape:
    """Fruit or flowers, in a spiral down from the top."""
    low, high = crown.bounds
    rise, turn = np.linspace(0.9, -0.1, count), 2.4 * np.arange(count)
    ways = np.column_stack([np.sin(turn), 0 * turn, np.cos(turn)]) * np.sqrt(1 - rise**2)[:, None]
    ways[:, 1] = rise
    wanted = (low + high + ways * (high - low)) / 2
    spots = np.unique(np.linalg.norm(crown.points - wanted[:, None], axis=2).argmin(axis=1))
    return join(crown, [crown.stick(detail, spot) for spot in crown.points[spots]])


def _flower(radius: float, colour: str) -> Shape:
    """Five petals, which droop onto the leaves."""
    return lathe([(radius, -0.3 * radius), (0, 0.3 * radius)], 5).turn(x=90).paint(colour)


def tree() -> Shape:
    crown = _crown("leaf", [(0.52, 0, 1.51, 0), *_ring(4, 0.39, 0.35, 1.14, 20)])
    return _trunk(1.0) + _dotted(crown, ball(0.08, sides=6).paint("red"), 3)


def maple() -> Shape:
    crown = _crown("amber", [(0.46, 0, 1.58, 0), *_ring(3, 0.36, 0.3, 1.36, 60)], 0.9)
    return join(_trunk(1.2), crown, _crown("orange", _ring(3, 0.36, 0.42, 1.06), 0.85))


def blossom() -> Shape:
    crown = _crown("blossom", [(0.5, 0, 1.43, 0), *_ring(4, 0.38, 0.42, 1.14, 20)], 0.8)
    return _trunk(1.0, 2) + _dotted(crown, _flower(0.08, "trim"), 3)


def poplar() -> Shape:
    lumps = [(0.3, 0, 1.72, 0), *_ring(3, 0.27, 0.16, 1.36, 60), *_ring(3, 0.3, 0.21, 0.95)]
    return _trunk(0.8) + _crown("lime", lumps, 1.65)


def pine() -> Shape:
    def tier(radius: float, y: float, start: float) -> Shape:
        """Its hem hangs in six points."""
        skirt = lathe(
            [(radius * 0.5, 0.06), (radius, 0), (radius * 0.5, radius * 0.55), (0, radius * 1.4)], 12
        )

        def scalloped(p: np.ndarray) -> np.ndarray:
            tips = np.cos(6 * np.arctan2(p[:, :1], p[:, 2:])) * (p[:, :1] ** 2 + p[:, 2:] ** 2) / radius**2
            return p * (1 + 0.08 * tips * (1, 0, 1)) - 0.05 * tips * (0, 1, 0)

        lit = skirt.warp(scalloped).paint("pine").shade(lambda p: 1 - 0.6 * p[:, 1] / radius * (y < 1.4))
        return lit.turn(y=start).move(y=y)

    tiers = ((0.68, 0.45), (0.57, 0.82), (0.46, 1.18), (0.34, 1.54))
    return join(_trunk(0.6), [tier(radius, y, 30 * n) for n, (radius, y) in enumerate(tiers)])


def bush() -> Shape:
    lumps = [(0.4, 0, 0.4, 0), (0.31, 0.44, 0.28, 0.06), (0.29, -0.43, 0.26, 0.05), (0.24, 0.16, 0.22, 0.3)]
    return _dotted(_crown("leaf", lumps), _flower(0.085, "blossom"), 8)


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
    barrel = lathe([(0.18, 0), (0.18, 0.05), (0.12, 0.08), (0.12, 0.4)], 8).paint("red")
    bonnet = lathe([(0.17, 0.39), (0.17, 0.44), (0.13, 0.45), (0.11, 0.52), (0.04, 0.57)], 8).paint("trim")
    nut = boss(circle(0.04, 5), 0.06, 0.005).paint("mustard")
    outlet = boss(circle(0.075, 8), 0.09, 0.01).paint("trim") + nut.move(z=0.07)
    outlets = [outlet.move(0, 0.27, 0.09).turn(y=way) for way in (-90, 0, 90)]
    return join(barrel, bonnet, nut.turn(x=-90).move(y=0.56), outlets)


def postbox() -> Shape:
    """Round-topped and on legs, with a letter in its slot."""
    body = extrude(arch(0.44, 0.68), 0.4, 0.03).paint("red").move(y=0.53)
    legs = boss(rectangle(0.08, 0.08), 0.21, 0.012).turn(x=90).paint("iron").move(0.16, 0.21, 0.15).around(4)
    face = join(
        plate(0.28, 0.07, 0.03).paint("iron").move(y=0.66),
        plate(0.26, 0.17, 0.02).paint("trim").move(y=0.42),
        panel([(-0.1, 0.485), (0, 0.41), (0.1, 0.485)]).paint("mustard").move(z=0.03),
    )
    letter = box(0.17, 0.015, 0.16, 0).paint("trim").turn(x=-20).move(0, 0.68, 0.26)
    return join(body, legs, face.move(z=0.2).around(2), letter)


def signal() -> Shape:
    hood = box(0.18, 0.025, 0.08, 0).paint("mustard").move(0, 0.095, 0.04)
    lenses = join(
        (panel(circle(0.08, 8)).paint(paint).move(z=0.02) + hood).move(0, y, 0.15)
        for paint, y in (("red", 1.58), ("lit", 1.37), ("leaf", 1.16))
    )
    post = lathe([(0.13, 0), (0.11, 0.14), (0.05, 0.22), (0.05, 1.05)], 8).paint("iron")
    cap = lathe([(0.13, 1.72), (0, 1.78)], 8).paint("iron")
    return join(post, cap, box(0.3, 0.72, 0.3).paint("iron").move(y=1.37), lenses.around(4))


def planter() -> Shape:
    pot = lathe([(0.17, 0), (0.24, 0.26), (0.28, 0.27), (0.28, 0.35), (0.2, 0.35)], 10).paint("tile")
    leaves = _crown("leaf", [(0.21, 0, 0.58, 0), *_ring(3, 0.19, 0.14, 0.44)])
    return pot + _dotted(leaves, _flower(0.06, "amber"), 7)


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
