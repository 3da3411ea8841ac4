"""What stands on the floor. Each piece is made on the origin, facing +Z, and set where the plan has it."""

import numpy as np

from ....modelling.occlusion import occlude
from ....modelling.shape import Shape, join
from ....modelling.solids import ball, box, cylinder, lathe, loft, torus
from ..sim import layout
from .walls import RIGHT, slab

BOOTH_TABLE = 0.75


def _stool() -> Shape:
    seat = lathe([(0.19, 0.7), (0.21, 0.73), (0.2, 0.775), (0.13, 0.795)], 16).paint("oxblood")
    leg = loft([(0.19, 0.01, 0), (0.13, 0.68, 0)], [0.016, 0.024], 6, 2, 0).paint("oak").around(4).turn(y=45)
    rings = torus(0.175, 0.011, 16, 4).move(y=0.26) + torus(0.195, 0.01, 16, 4).move(y=0.7)
    return join(seat, leg, rings.paint("brass"), cylinder(0.18, 0.05, 0, 12).move(y=0.675).paint("walnut"))


def _seat(width: float, depth: float, height: float, leather: str, arms: bool) -> Shape:
    """A padded bench with a fluted back."""
    half, back = width / 2, -depth / 2
    inner = half - 0.17 * arms
    flutes, cushions = max(3, round(inner / 0.095)), max(1, round(inner / 0.33))
    flute = box(2 * inner / flutes, height - 0.44, 0.14, 0.05, 2).turn(x=-7)
    cushion = box(2 * inner / cushions, 0.16, depth - 0.16, 0.055, 2, 0.25)
    parts = [
        slab(leather, (-half, half), (0.08, 0.32), (back, depth / 2 - 0.03), 0.03, 0.3).shade(0.7),
        slab(
            leather if arms else "panel", (-half, half), (0.3, height - 0.02), (back, back + 0.09), 0.03, 0.3
        ),
        slab("walnut", (0.04 - half, half - 0.04), (0, 0.08), (back + 0.04, depth / 2 - 0.08), 0),
    ]
    for pad, count, y, z in (
        (flute, flutes, height / 2 + 0.21, back + 0.14),
        (cushion, cushions, 0.39, 0.08),
    ):
        parts.append(
            pad.paint(leather).at([((2 * n + 1 - count) * inner / count, y, z) for n in range(count)])
        )
    if arms:
        roll = loft([(half - 0.1, 0.6, back + 0.06), (half - 0.1, 0.58, depth / 2 - 0.05)], 0.1, 10, 2, 0.4)
        side = slab(leather, (half - 0.17, half - 0.02), (0.1, 0.58), (back, depth / 2 - 0.02), 0.03, 0.3)
        stud = ball(0.025, sides=6).move(half - 0.1, 0.58, depth / 2 - 0.015).paint("brass")
        parts.append((roll.paint(leather) + side + stud).mirror())
    return join(parts)


def _pedestal(height: float) -> Shape:
    profile = [(0.26, 0), (0.24, 0.03), (0.06, 0.09), (0.04, 0.2), (0.07, 0.38), (0.035, 0.55)]
    return lathe([*profile, (0.09, height - 0.04)], 12).paint("walnut")


def _booth() -> Shape:
    """Open towards +X."""
    booth = layout.BOOTHS[0]
    bench = _seat(2 * booth.half_x - 0.04, 0.62, 1.15, "oxblood", False).move(0.02, 0, 0.315 - booth.half_z)
    top = slab(
        "polish",
        (0.06 - booth.half_x, booth.half_x),
        (BOOTH_TABLE - 0.05, BOOTH_TABLE),
        (-0.4, 0.4),
        0.02,
        0.3,
    )
    return join(bench, bench.scale(1, 1, -1), top, _pedestal(BOOTH_TABLE).move(0.2))


def _round_table() -> Shape:
    radius, height = layout.ROUND_TABLE.radius, layout.ROUND_TABLE_HEIGHT
    top = cylinder(radius, 0.045, 0.015, 56).move(y=height - 0.0265).paint("polish")
    baize = cylinder(radius - 0.07, 0.01, 0, 56).move(y=height - 0.005).paint("green")
    return join(top, baize, _pedestal(height))


def _barrel() -> Shape:
    heights = np.linspace(0, 0.95, 7)
    girth = 0.355 - 0.3 * (heights - 0.475) ** 2
    staves = lathe(np.column_stack([girth, heights]), 18).paint("oak")
    staves = staves.shade(lambda p: 0.85 + 0.15 * np.cos(9 * np.arctan2(p[:, 0], p[:, 2])))
    hoops = (
        cylinder(float(np.interp(y, heights, girth)) + 0.008, 0.045, 0, 18).move(y=y)
        for y in (0.08, 0.3, 0.65, 0.87)
    )
    return staves + join(hoops).paint("iron")


def _plant(dice: np.random.Generator) -> Shape:
    pot = lathe([(0.19, 0), (0.27, 0.3), (0.26, 0.44), (0.29, 0.46), (0.29, 0.5), (0.24, 0.5)], 14)
    blade = loft([(0, 0, 0), (0, 0.5, 0), (0, 1, 0)], [(0.02, 0.01), (0.06, 0.012), (0.004, 0.004)], 4, 3)
    leaves = (
        blade.scale(1, dice.uniform(0.6, 1.25), 1)
        .bend(dice.uniform(6, 24))
        .move(0, 0.48, dice.uniform(0.02, 0.13))
        .turn(y=137.5 * n)
        .paint("leaf" if n % 3 else "green")
        for n in range(20)
    )
    return join(pot.paint("clay"), cylinder(0.245, 0.01, 0, 10).move(y=0.5).paint("soot"), leaves)


def _cue_rack() -> Shape:
    half, depth = layout.CUE_RACK.half_z, 2 * layout.CUE_RACK.half_x
    cue = join(
        lathe([(0.016, 0.5), (0.013, 0.98)], 6).paint("iron"),
        lathe([(0.014, 0.98), (0.014, 1.0)], 6).paint("brass"),
        lathe([(0.013, 1.0), (0.007, 1.95)], 6).paint("maple"),
    )
    return join(
        slab("green", (-half, half), (0.45, 2.05), (0, 0.08), 0, 0.3).shade(0.7),
        slab("oak", (half - 0.05, half), (0, 2.05), (0, 0.11)).mirror(),
        (slab("oak", (-half, half), (y - 0.06, y), (0, depth)) for y in (0.5, 1.6, 2.11)),
        cue.at([(x, 0, 0.115) for x in np.linspace(0.15 - half, half - 0.15, 7)]),
    )


def pieces(dice: np.random.Generator) -> dict[str, Shape]:
    """By the name that each kind has in the plan."""

    def stood(shape: Shape, *places: layout.Box | layout.Circle, turns: tuple[float, ...] = ()) -> Shape:
        shape = occlude(shape, 0.16, 0.6)
        turns = turns or (0.0,) * len(places)
        return join(shape.turn(y=turn).move(p.x, 0, p.z) for p, turn in zip(places, turns, strict=True))

    sofa = _seat(2 * layout.SOFAS[0].half_x, 2 * layout.SOFAS[0].half_z, 0.9, "tan", True)
    return {
        "stool": stood(_stool(), *layout.STOOLS),
        "booth": stood(_booth(), *layout.BOOTHS),
        "armchair": stood(_seat(0.82, 0.74, 1.0, "oxblood", True), *layout.ARMCHAIRS, turns=(62, -62)),
        "sofa": stood(sofa, *layout.SOFAS, turns=(180, 180)),
        "round_table": stood(_round_table(), layout.ROUND_TABLE),
        "barrel": stood(_barrel(), *layout.BARRELS),
        "plant": stood(_plant(dice), *layout.PLANTS, turns=(0, 100, 220)),
        "cue_rack": RIGHT.hang(_cue_rack(), layout.CUE_RACK.z),
    }
