"""The buildings of four and five floors. Each stands on the origin with its front to +Z."""

from ....modelling.lettering import text
from ....modelling.masonry import BACK, FRONT, LEFT, RIGHT, SIDES, Plan, pane, plate
from ....modelling.outlines import rectangle
from ....modelling.shape import Shape, join
from ....modelling.solids import ball, box, lathe
from . import rooftops as roof
from .facades import (
    awning,
    back_door,
    balcony,
    band,
    door,
    eye,
    fire_escape,
    flat_roof,
    glazing,
    glint,
    level,
    plinth,
    quoins,
    repeated,
    shop,
    shopfront,
    signboard,
    walls,
    window,
    windows,
)
from .shops import FLANKS, SQUARE


def mansard() -> Shape:
    plan, top = SQUARE, level(3)
    ridge = top + 1.42
    return join(
        walls(plan, "cream", level(1)),
        walls(plan, "pink", top, level(1)),
        plinth(plan),
        band(plan, level(1) + 0.04),
        roof.hipped(plan, top, 1.3, 0.5, "slate", sag=0.9),
        flat_roof(plan.inset(0.52), ridge, "slate", out=0.1),
        plan.on(SIDES, repeated(roof.dormer("trim", "slate"), 2, 1.5).move(0, top + 0.25, 0.08)),
        plan.on(FRONT, shop(3.1, "slate", "red")),
        plan.on(BACK, back_door("slate")),
        plan.on((FRONT, *FLANKS), balcony(3.2).move(y=level(2) + 0.12)),
        windows(plan, (0,), style="arched", sides=FLANKS),
        windows(plan, (1, 2)),
        roof.chimney("pink", 0.7).at([(-0.8, ridge + 0.1, -0.85), (0.75, ridge + 0.1, -0.85)]),
        roof.skylight().move(0.2, ridge + 0.1, 0.45),
    )


def terraces() -> Shape:
    """Each floor above the second steps back and leaves a garden."""
    low, middle, high = Plan(4.2, 4.0), Plan(4.2, 2.8, z=-0.6), Plan(2.5, 2.8, -0.85, -0.6)
    first, second, third = (level(floors) + 0.1 for floors in (2, 3, 4))
    pool = plate(1.15, 1.9, 0.16).paint("trim") + pane(0.9, 1.65).paint("water").move(z=0.18)
    beams = repeated(box(0.09, 0.09, 1.5, 0), 5, 0.32).move(y=0.92)
    frame = box(0.1, 0.85, 0.1, 0).at([(x, 0.42, z) for x, z in rectangle(1.3, 1.1)])
    frame += box(1.6, 0.09, 0.12, 0).at([(0, 0.84, -0.55), (0, 0.84, 0.55)])
    return join(
        walls(low, "sage", level(2)),
        walls(middle.inset(0.04), "sage", level(3), level(2)),
        walls(high.inset(0.08), "cream", level(4), level(3)),
        plinth(low),
        flat_roof(low, level(2), "grass", out=0.12),
        flat_roof(middle.inset(0.04), level(3), "wood", out=0.12),
        flat_roof(high.inset(0.08), level(4), "grass", out=0.12),
        low.on(FRONT, shop(3.3, "wood", "mustard")),
        windows(low, (0, 1), 2, "wide", (*FLANKS, BACK)),
        windows(low, (1,), 2, "wide", (FRONT,)),
        windows(middle.inset(0.04), (2,), 2, "wide", (FRONT, BACK)),
        windows(middle.inset(0.04), (2,), 2, "sash", FLANKS),
        windows(high.inset(0.08), (3,), 1, "wide"),
        roof.hedge(2.2).move(-0.7, first, 1.55),
        roof.shrub("blossom", 0.38).move(1.45, first, 1.4),
        pool.turn(x=-90).move(1.2, second, -0.6),
        (beams + frame).paint("wood").move(-0.95, third, -0.85),
        roof.shrub().at([(-0.2, third, 0.2), (-1.5, third, 0.25)]),
    )


def tenement() -> Shape:
    plan, top = Plan(3.9, 3.9), level(4)
    brackets = repeated(plate(0.14, 0.22, 0.14).paint("trim"), 7, 0.56).move(y=top - 0.1)
    return join(
        walls(plan, "terracotta", top),
        plinth(plan, "bark", 0.4),
        band(plan, level(1) + 0.02),
        flat_roof(plan, top + 0.05, out=0.26),
        plan.on(SIDES, brackets),
        plan.on(FRONT, shop(3.2, "pine", "mustard")),
        plan.on(FLANKS, fire_escape((1, 2, 3))),
        plan.on(BACK, back_door()),
        windows(plan, (0,), sides=FLANKS),
        windows(plan, (1, 2, 3)),
        roof.water_tank().move(-0.75, top + 0.15, -0.7),
        roof.stairhead("terracotta").move(1.05, top + 0.15, -1.0),
        roof.air_conditioner().move(0.9, top + 0.15, 0.95),
        roof.vent().at([(-1.1, top + 0.15, 1.1), (-0.55, top + 0.15, 1.2)]),
    )


def studio() -> Shape:
    """A bay window climbs its front; its roof is left clear for the brand's sculpture."""
    plan, top = Plan(4.0, 3.8, z=-0.15), level(4)
    bay = Plan(1.9, 1.0, 0.75, 1.7, corners=(0.2,) * 4)
    column = join(window().move(-1.15, eye(floor)) for floor in (1, 2, 3))
    return join(
        walls(plan, "teal", top),
        plinth(plan),
        flat_roof(plan, top, "paving"),
        walls(bay, "cream", top - 0.2, level(1)),
        [band(bay, y) for y in (level(1), top - 0.15)],
        windows(bay, (1, 2, 3), 1, "wide", (FRONT,)),
        plan.on(FRONT, column + door("orange").move(-1.15) + shopfront(2.0, "trim").move(0.75)),
        plan.on(BACK, back_door("orange")),
        windows(plan, (0, 1, 2, 3), 2, "shutters", FLANKS, "mustard"),
        windows(plan, (1, 2, 3), 2, "wide", (BACK,)),
        roof.vent().move(-1.45, top + 0.1, -1.5),
        roof.shrub("lime", 0.24).at([(1.45, top + 0.1, 1.2), (-1.45, top + 0.1, 1.2)]),
    )


def hotel() -> Shape:
    plan, top = Plan(3.9, 3.7), level(5)
    letters = join(text(letter, 0.36, 0.4).move(y=1.04 - 0.52 * n) for n, letter in enumerate("HOTEL"))
    blade = box(0.62, 2.85, 0.2, 0.07).paint("red") + letters.paint("trim").move(z=0.125).around(2)
    board = signboard("HOTEL", 3.3, 1.1, "red", "trim").move(y=1.0).around(2)
    sign = board + repeated(roof.rod(0.07, 0.55, "iron"), 3, 1.2)
    entrance = (
        door("glass", 0.9) + awning(1.5, "red", 1.7) + repeated(window("arched").move(y=eye(0)), 2, 2.5)
    )
    return join(
        walls(plan, "mustard", top),
        plinth(plan),
        quoins(plan, level(1) + 0.2),
        [band(plan, level(floor) + 0.03) for floor in (1, 4)],
        flat_roof(plan, top, out=0.26),
        plan.on((FRONT, BACK), entrance),
        plan.on(FRONT, join(balcony(1.0, "trim").move(y=level(floor) + 0.14) for floor in (2, 3))),
        windows(plan, (1, 2, 3), pitch=1.08),
        windows(plan, (4,), style="arched", pitch=1.08),
        windows(plan, (0,), style="arched", sides=FLANKS, pitch=1.08),
        plan.on(FRONT, blade.turn(y=90).move(1.68, 4.2, 0.33)),
        sign.move(0, top + 0.1, 0.5),
        roof.air_conditioner().move(-0.9, top + 0.1, -1.15),
        roof.vent().move(1.2, top + 0.1, -1.2),
    )


def tower() -> Shape:
    """Three setbacks, pale piers and a spire."""
    tiers = ((Plan(4.2, 4.2), 0, 2, 4), (Plan(3.3, 3.3), 2, 4, 3), (Plan(2.4, 2.4), 4, 5, 2))
    parts = []
    for plan, first, last, bays in tiers:
        bottom, top = level(first), level(last)
        pier = plate(0.17, top - bottom + 0.42, 0.17).paint("trim").move(y=(top + bottom + 0.42) / 2)
        parts += [
            walls(plan, "blue", top, bottom),
            flat_roof(plan, top, out=0.09),
            plan.on(SIDES, repeated(pier, bays + 1, 0.9) if first else repeated(pier, 2, 3.7)),
            windows(plan, range(max(first, 1), last), bays, "slim", pitch=0.9),
        ]
    base, crown = tiers[0][0], level(5) + 0.1
    steps = [(0, 0), (0, 0.5), (-0.08, 0.58), (-0.25, 0.58), (-0.25, 0.95), (-0.33, 1.02), (-0.62, 1.3)]
    spire = lathe([(0.16, 1.25), (0.03, 2.2)], 8) + ball(0.14, sides=8).move(y=1.75)
    return join(
        parts,
        plinth(base, "slate"),
        base.on(
            (FRONT, BACK), shopfront(3.1, "slate") + plate(3.3, 0.14, 0.26).paint("mustard").move(y=1.52)
        ),
        windows(base, (0,), 4, "slim", FLANKS, pitch=0.9),
        Plan(1.55, 1.55)
        .sweep(steps, ["blue", "trim", "trim", "blue", "trim", "mustard", "mustard"])
        .move(y=crown),
        spire.paint("mustard").move(y=crown),
    )


def offices() -> Shape:
    """Ribbons of glass round a soft-cornered block; its roof is left clear for the brand's billboard."""
    plan, top = Plan(4.1, 4.1, corners=(0.75,) * 4), level(5)
    profile, paints, light, fittings = [(0.0, 0.0)], ["sage"], [1.0], []
    for floor in range(1, 5):
        y = eye(floor)
        profile += [
            (0, y - 0.42),
            (0.07, y - 0.4),
            (0.07, y - 0.31),
            (-0.06, y - 0.29),
            (-0.06, y + 0.36),
            (0, y + 0.38),
        ]
        paints += ["trim", "trim", "trim", "glass", "sage", "sage"]
        light += [1, 1, 1, 1, 0.3, 1]
        mullions = repeated(plate(0.07, 0.68, 0.06).paint("trim"), 4, 0.86)
        lit = glazing(rectangle(0.78, 0.62), "lit").move(0.86 * (floor % 3 - 1), 0, 0.02)
        shine = glint(0.56).move(0.86 * ((floor + 1) % 3 - 1), 0, 0.02)
        fittings += [plan.on(SIDES, (mullions + shine).move(0, y + 0.03, -0.06))]
        fittings += [plan.on(floor % 4, lit.move(0, y + 0.03, -0.06))]
    canopy = box(2.6, 0.14, 0.36, 0.05).paint("orange").move(0, 1.52, 0.14)
    return join(
        plan.sweep([*profile, (0, top)], [*paints, "sage"], [*light, 1]),
        fittings,
        plinth(plan),
        flat_roof(plan, top),
        plan.on((FRONT, BACK), shopfront(2.4, "trim") + canopy),
        windows(plan, (0,), 2, "sash", (RIGHT, LEFT), pitch=1.3),
        roof.air_conditioner().at([(-0.6, top + 0.1, -1.35), (0.5, top + 0.1, -1.35)]),
        roof.hedge(1.7).move(0, top + 0.1, 1.4),
    )
