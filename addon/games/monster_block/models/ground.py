"""The platform with its roads and park, and the pavement of a lot."""

import numpy as np

from ....modelling.masonry import SIDES, Plan, boss, pane, panel
from ....modelling.outlines import circle, rectangle, rounded
from ....modelling.shape import Shape, join
from ....modelling.solids import lathe
from ..sim.city import AVENUES, KERB, LOTS, PAVEMENT, PLATFORM, RIM, RIM_LINE, ROAD, SPACING
from .facades import repeated, row

THICKNESS = 2.2
PAINT = 0.02  # road marks lie this far above the road, which no depth buffer confuses with it


def _laid(shape: Shape, y: float) -> Shape:
    return shape.turn(x=-90).move(y=y)


def _stripe(width: float, length: float) -> Shape:
    return _laid(panel(rounded(rectangle(width, length), 0.06, 1)), PAINT)


def platform() -> Shape:
    """The road lies THICKNESS above its foot."""
    plan, park = Plan(PLATFORM, PLATFORM, corners=(2.4,) * 4), RIM - PLATFORM / 2
    edge = [
        (-0.5, -THICKNESS, "bark", 0.3),
        (-0.5, -1.95, "wood", 0.4),
        (-0.1, -1.9, "wood", 0.7),
        (0, -1.75, "wood", 0.9),
        (0, -1.35, "wood", 1),
        (-0.14, -1.25, "terracotta", 0.9),
        (-0.14, -0.5, "trim", 0.55),
        (0, -0.42, "trim", 0.9),
        (0, 0.06, "trim", 1),
        (-0.12, 0.2, "trim", 1),
        (-0.42, 0.2, "trim", 1),
        (-0.5, KERB, "grass", 0.7),
        (-0.9, KERB, "grass", 1),
        (park + 1.3, KERB, "grass", 1),
        (park + 1.0, KERB, "paving", 0.85),
        (park + 0.2, KERB, "trim", 1),
        (park + 0.05, KERB, "trim", 1),
        (park, 0, "road", 0.7),
        (park - 0.4, 0, "road", 1),
    ]
    outs, ys, paints, light = zip(*edge, strict=True)
    studs = repeated(boss(circle(0.16, 8), 0.08, 0.05).paint("mustard"), 9, SPACING / 2).move(0, -0.88, -0.14)
    slab = plan.sweep(np.column_stack([outs, ys]), paints, light)
    return join(slab, plan.on(SIDES, studs), _road_marks(), _flower_beds()).move(y=THICKNESS)


def _road_marks() -> Shape:
    zebra = repeated(_stripe(0.36, 1.3), 6, 0.6).paint("trim").move(z=ROAD / 2 + 0.9)
    crossings = [(0, 0), *((x, z) for x in (-SPACING, SPACING) for z in (-SPACING, SPACING))]
    dash = _stripe(0.16, 0.85).paint("trim")
    dashes = dash.at(
        [
            (x, 0, z)
            for x in AVENUES
            for z in np.add.outer(LOTS, row(4, 1.6)).ravel()
            if all(np.hypot(x - u, z - v) > 4.2 for u, v in crossings)
        ]
    )
    bend = join(dash.move(1.9).turn(y=-degrees) for degrees in (14, 60)).turn(y=-8)
    bends = bend.move(AVENUES[-1] - 1.9, 0, AVENUES[-1] - 1.9).around(4)
    junction = join(_stripe(0.14, 2.6).move(1.4), _stripe(0.12, 1.7).move(z=0.95).turn(y=45))
    cover = _laid(boss(circle(0.36, 10), PAINT).paint("road").shade(0.45), 0)
    cover += _laid(panel(circle(0.24, 10)).paint("road").shade(0.8), 2 * PAINT)
    covers = [
        (SPACING * i + 0.9, 0, SPACING * j - 0.7) for i, j in ((1, 0), (-1, 2), (2, -1), (-2, 0), (1, 2))
    ]
    return join(
        dashes,
        dashes.turn(y=90),
        bends,
        zebra.around(4).at([(x, 0, z) for x, z in crossings]),
        junction.paint("mustard").around(4),
        cover.at(covers),
    )


def _flower_beds() -> Shape:
    """One where each avenue meets the park."""
    bed = Plan(2.3, 0.8, corners=(0.38,) * 4).sweep(
        [(0, 0), (-0.02, 0.12), (-0.1, 0.12)], ["trim", "trim", "leaf"]
    )
    bloom = lathe([(0.17, 0), (0.15, 0.11), (0, 0.17)], 5)
    beds = [
        join(
            bed,
            [
                bloom.paint(paints[n % 2]).move(x, 0.11, 0.2 * (n % 2) - 0.1)
                for n, x in enumerate(row(6, 0.33))
            ],
        )
        for paints in (("red", "trim"), ("amber", "blossom"))
    ]
    return join(beds[n % 2].move(x, KERB, RIM_LINE) for n, x in enumerate(AVENUES)).around(4)


def pavement() -> Shape:
    """A kerb round flagstones, which darken towards the building's foot."""
    plan = Plan(PAVEMENT, PAVEMENT, corners=(0.5,) * 4)
    kerb = plan.sweep(
        [(0, 0), (-0.04, KERB), (-0.2, KERB), (-0.22, KERB - 0.025)], ["trim"] * 3 + ["deck"], [0.6, 1, 1, 1]
    )
    count = 8
    pitch = (PAVEMENT - 0.46) / count
    stone = _laid(pane(pitch - 0.035, pitch - 0.035), KERB - 0.005).paint("paving")
    stones = join(
        stone.shade(1 - 0.06 * ((3 * i + 5 * j + i * j) % 3)).move(x, 0, z)
        for i, x in enumerate(row(count, pitch))
        for j, z in enumerate(row(count, pitch))
    )
    return kerb + stones.shade(lambda p: np.clip(np.abs(p[:, ::2]).max(axis=1) * 0.4 - 0.05, 0.65, 1))
