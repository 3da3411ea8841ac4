"""The buildings of two and three floors. Each stands on the origin with its front to +Z."""

import numpy as np

from ....modelling.masonry import BACK, FRONT, LEFT, RIGHT, SIDES, Plan, arch, boss, pane, plate
from ....modelling.outlines import circle, rectangle
from ....modelling.shape import Shape, join
from ....modelling.solids import ball, box, extrude, lathe, loft, torus
from . import rooftops as roof
from .facades import (
    awning,
    back_door,
    band,
    clock,
    door,
    eye,
    flat_roof,
    glazing,
    level,
    plinth,
    quoins,
    repeated,
    row,
    shop,
    signboard,
    walls,
    window,
    windows,
)

FLANKS = (RIGHT, LEFT)
SQUARE = Plan(3.9, 3.9)


def corner_shop() -> Shape:
    plan, top = SQUARE, level(3)
    return join(
        walls(plan, "terracotta", top),
        plinth(plan),
        band(plan, level(1) + 0.06),
        flat_roof(plan, top),
        plan.on(FRONT, shop(3.2, "trim", "pine")),
        plan.on(FLANKS, repeated(window("wide").move(y=0.85) + awning(1.45, "pine"), 2, 1.75)),
        plan.on(BACK, back_door("pine")),
        windows(plan, (1, 2)),
        roof.air_conditioner().move(1.1, top + 0.1, -1.25),
        roof.vent().at([(-1.2, top + 0.1, -1.3), (-1.25, top + 0.1, 1.2)]),
        roof.skylight().move(0.8, top + 0.1, 1.2),
    )


def noods() -> Shape:
    plan, top = Plan(3.8, 3.8), level(2)
    lantern = ball(0.17, 0.2, sides=8).paint("red") + roof.rod(0.07, 0.5, "iron").move(y=-0.23)
    bowl = lathe(
        [(0.5, 0), (0.48, 0.12), (0.85, 0.36), (1.08, 0.72), (1.12, 0.98), (1.02, 0.98), (1, 0.8)], 20
    )
    bowl = bowl.paint("red").paint("trim", lambda p: 0.78 - p[:, 1])
    noodles = [torus(r, 0.1, 12, 5).move(-0.1, y) for r, y in ((0.68, 0.88), (0.46, 0.98), (0.22, 1.06))]
    egg = ball(0.28, 0.1, 0.22, sides=8).paint("trim") + ball(0.13, 0.09, sides=8).paint("orange").move(
        y=0.05
    )
    chopstick = lathe([(0.04, 0), (0.07, 1.6)], 6).paint("wood")
    dinner = join(
        bowl,
        join(noodles).paint("mustard"),
        egg.move(0.5, 1.02, 0.48),
        ball(0.16, 0.09, sides=6).paint("leaf").at([(-0.5, 1.03, 0.55), (0.72, 0.96, -0.2)]),
        [chopstick.turn(x=-lean, z=-48).move(0, 0.9, -lean / 90) for lean in (12, 26)],
    )
    return join(
        walls(plan, "cream", top),
        plinth(plan, "slate"),
        roof.rod(0.15, top, "red").move(1.84, 0, 1.84).around(4),
        roof.hipped(plan, top, 0.8, 1.05, "pine", sag=1.6, out=0.42),
        plan.on((FRONT, *FLANKS), shop(2.5, "bark", "red") + repeated(lantern.move(0, 1.3, 0.26), 2, 3.1)),
        plan.on((FRONT, *FLANKS), signboard("NOODS", 2.7, 0.84, "red", "trim").turn(x=-8).move(0, 2.1, 0.2)),
        plan.on(BACK, back_door("red")),
        windows(plan, (1,), sides=(BACK,)),
        dinner.move(y=top + 0.92),
    )


def bakery() -> Shape:
    plan, top = Plan(3.9, 3.9, corners=(0.4,) * 4), level(2)
    icing = torus(0.8, 0.42, 20, 10).paint("wood")
    icing = icing.paint("blossom", lambda p: 0.07 * np.sin(7 * np.arctan2(p[:, 0], p[:, 2])) - 0.1 - p[:, 1])
    sprinkle = box(0.2, 0.07, 0.07, 0)
    sprinkles = [
        sprinkle.paint(("trim", "teal", "red", "mustard")[n % 4])
        .turn(y=67 * n)
        .move(0.8 + off, 0.42 - 1.3 * off**2)
        .turn(y=22.5 * n)
        for n, off in enumerate((0.14, -0.12, 0.04, -0.03) * 4)
    ]
    doughnut = join(icing, sprinkles).turn(x=68).move(y=1.3)
    return join(
        walls(plan, "pink", top),
        plinth(plan),
        flat_roof(plan, top, "paving"),
        plan.on((FRONT, *FLANKS), shop(2.9, "trim", "teal")),
        plan.on(BACK, back_door("teal")),
        windows(plan, (1,), style="arched", pitch=1.05),
        (doughnut + lathe([(0.7, 0), (0.7, 0.14), (0.45, 0.3)], 12, 0.04).paint("trim")).move(y=top + 0.1),
        roof.chimney("pink").move(-1.2, top + 0.1, -1.3),
        roof.vent().move(1.3, top + 0.1, -1.2),
    )


def workshop() -> Shape:
    """Its front is one flat door, which the brand's shopfront covers."""
    plan, top = Plan(4.3, 3.8), level(2) + 0.2
    tooth = join(
        extrude([(-0.6, 0), (0.6, 0), (0.6, 0.8)], 4.1).paint("blue"),
        box(1.6, 0.11, 4.36, 0.04).paint("slate").turn(z=33.7).move(0.02, 0.46),
        box(1.56, 0.06, 0.08, 0).paint("trim").turn(z=33.7).at([(0, 0.53, z) for z in row(5, 1.04)]),
        repeated(glazing(rectangle(0.62, 0.46)), 5, 0.76).turn(y=90).move(0.62, 0.4),
    )
    slats = pane(3.0, 0.05).paint("slate").at([(0, 1.0 + y, 0.06) for y in row(5, 0.34)])
    lights = repeated(glazing(rectangle(0.6, 0.42)), 4, 0.74).move(0, 2.25, 0.06)
    shutter = join(plate(3.26, 2.7, 0.04).paint("steel").move(y=1.35), slats, lights)
    stack = lathe([(0.3, 0), (0.23, 1.75), (0.3, 1.78), (0.3, 1.95), (0.18, 1.95), (0.18, 1.7)], 12)
    stack = stack.paint("terracotta").paint("trim", lambda p: 1.45 - p[:, 1])
    return join(
        walls(plan, "blue", top),
        plinth(plan, "slate"),
        band(plan, top, out=0.14),
        repeated(tooth, 3, 1.22).turn(y=-90).move(y=top + 0.06),
        windows(plan, (0, 1), 2, "wide", FLANKS),
        windows(plan, (1,), 2, "wide", (BACK,)),
        plan.on(BACK, back_door("slate")),
        plan.on(FRONT, shutter),
        stack.move(-1.4, top, -1.2),
    )


def fire_station() -> Shape:
    hall, tower, top = Plan(3.0, 4.1, 0.6), Plan(1.35, 1.5, -1.5, 1.4), level(2)
    store, belfry = Plan(1.3, 2.6, -1.45, -0.65), top + 1.5
    garage = join(
        boss(arch(1.2, 1.5), 0.09).paint("trim").move(y=0.75),
        glazing(arch(0.98, 1.36), "red").move(0, 0.7, 0.11),
        repeated(pane(0.22, 0.24), 3, 0.28).paint("glass").move(0, 0.9, 0.13),
        pane(0.98, 0.035).paint("trim").at([(0, y, 0.13) for y in (0.3, 0.58)]),
    )
    bell = lathe([(0.3, 0), (0.19, 0.14), (0.16, 0.38), (0, 0.48)], 10).paint("mustard")
    posts = box(0.2, 0.8, 0.2).paint("trim").at([(x, 0.4, z) for x, z in rectangle(1.05, 1.2)])
    badge = boss(circle(0.34, 12), 0.06).paint("trim") + glazing(circle(0.24, 12)).move(z=0.08)
    return join(
        walls(hall, "terracotta", top),
        walls(tower, "cream", belfry),
        walls(store, "cream", level(1)),
        flat_roof(store, level(1), out=0.1),
        plinth(hall),
        plinth(tower, height=0.3),
        band(hall, level(1) + 0.05),
        band(tower, belfry, out=0.12),
        roof.gable(3.0, 4.1, 1.15, "terracotta", "slate").move(0.6, top),
        hall.on(FRONT, repeated(garage, 2, 1.32).move(0.04)),
        hall.on(FRONT, signboard("FIRE", 1.9, 0.76, "red", "trim").move(y=2.3)),
        hall.on((FRONT, BACK), badge.move(y=top + 0.4)),
        windows(hall, (0, 1), sides=(RIGHT,), style="arched"),
        windows(hall, (0, 1), 2, sides=(BACK,), style="arched"),
        windows(store, (0,), 2, sides=(LEFT,)),
        windows(tower, (0, 1, 2), 1, "slim", (FRONT, LEFT)),
        (posts + bell.move(y=0.2)).move(tower.x, belfry, tower.z),
        roof.hipped(tower, belfry + 0.8, 0.6, 0.6, "red", out=0.14),
    )


def cinema() -> Shape:
    plan, top = Plan(4.1, 3.7, z=-0.2), level(3)
    crest = [(2.08, 0), (2.08, 0.45), (1.4, 0.45), (1.4, 0.85), (0.7, 0.85), (0.7, 1.25)]
    crest = np.array(crest + [(-x, y) for x, y in reversed(crest)])
    star = circle(1, 10)[:, ::-1] * np.tile((0.42, 0.19), 5)[:, None]
    marquee = join(
        box(3.6, 0.86, 0.56, 0.08).paint("red").move(z=0.26),
        signboard("CINEMA", 3.1, 0.72, "trim", "iron").move(z=0.46),
        repeated(ball(0.075, sides=6).paint("lit"), 9, 0.4).move(0, 0.47, 0.44),
    )
    posters = [
        plate(0.72, 1.0, 0.07).paint("trim")
        + glazing(rectangle(0.56, 0.84), paint).move(z=0.09)
        + boss(circle(0.16, 8), 0.03, 0.01).paint("lit").move(0, 0.1, 0.09)
        for paint in ("red", "slate", "orange")
    ]
    vault = extrude(circle((1.85, 0.85), 20)[:11], 3.2).paint("slate")
    ribs = extrude(circle((1.9, 0.91), 20)[:11], 0.1).paint("trim").at([(0, 0, z) for z in row(4, 1.06)])
    return join(
        walls(plan, "teal", top),
        plinth(plan, "iron"),
        band(plan, top, out=0.16),
        (vault + ribs).move(0, top + 0.05, plan.z - 0.1),
        plan.on(FRONT, extrude(crest, 0.3, 0.04).paint("trim").move(0, top, -0.12)),
        plan.on(FRONT, extrude(crest * (0.92, 0.85), 0.36).paint("teal").move(0, top + 0.02, -0.12)),
        plan.on(FRONT, extrude(star, 0.14).paint("mustard").move(0, top + 0.55, 0.1)),
        plan.on(FRONT, marquee.move(y=1.95) + repeated(door("red"), 3, 1.1)),
        plan.on(FRONT, repeated(plate(0.16, 1.7, 0.12).paint("mustard"), 4, 1.05).move(y=3.3)),
        plan.on(FLANKS, join(poster.move(x, 0.95) for poster, x in zip(posters, row(3, 1.1), strict=True))),
        plan.on(BACK, back_door("red")),
        windows(plan, (2,), 3, "slim", (FRONT,), pitch=1.05),
        windows(plan, (1, 2), 3, "slim", (*FLANKS, BACK)),
    )


def cafe() -> Shape:
    plan, top = Plan(3.9, 3.9, corners=(1.5, 0.1, 0.1, 0.1)), level(3)
    pivot = plan.width / 2 - 1.5

    def on_curve(shape: Shape, degrees: float) -> Shape:
        return shape.move(z=1.48).turn(y=degrees).move(pivot, 0, pivot)

    upstairs = join(repeated(window("arched"), 2, 1.0).move(y=eye(floor)) for floor in (1, 2))
    front = (upstairs + shop(2.0, "pine", "orange")).move(-0.72)
    return join(
        walls(plan, "mustard", top),
        plinth(plan, "pine"),
        [band(plan, level(floor) + 0.04) for floor in (1, 2)],
        flat_roof(plan, top, "wood"),
        plan.on(FRONT, front),
        plan.on(RIGHT, front.flip()),
        on_curve(door("pine"), 45),
        [
            on_curve(window("arched", "lit" if a + n == 26 else "dark").move(y=eye(n)), a)
            for a in (24, 66)
            for n in (1, 2)
        ],
        windows(plan, (0, 1, 2), style="arched", sides=(BACK, LEFT)),
        roof.parasol("orange").move(0.7, top + 0.1, 0.6),
        roof.parasol("teal").turn(y=45).move(-0.95, top + 0.1, 0.9),
        roof.stairhead("mustard").move(-1.1, top + 0.1, -1.1),
        roof.hedge(1.8).move(0.65, top + 0.1, -1.45),
    )


def townhouses() -> Shape:
    def house(x: float, colour: str, tiles: str, paint: str, top: float, length: float) -> Shape:
        plan, outside = Plan(2.1, length, x), RIGHT if x > 0 else LEFT
        attic = boss(circle(0.25, 10), 0.05).paint("trim") + glazing(circle(0.16, 10)).move(z=0.07)
        entrance = door(paint, 0.56).move(-0.45) + window("slim", "flowers").move(0.5, eye(0))
        return join(
            walls(plan, colour, top),
            plinth(plan, height=0.26 + x / 30),
            roof.gable(2.1, length, 1.35, colour, tiles).move(x, top),
            plan.on((FRONT, BACK), entrance + attic.move(y=top + 0.4)),
            windows(plan, (1, 2), 2, sides=(FRONT, BACK), pitch=0.92),
            windows(plan, (0, 1, 2), 2, "shutters", (outside,), paint),
            roof.chimney(height=1.15).turn(y=90).move(x * 1.45, top + 0.5, -x * 0.8),
        )

    return house(-1.05, "sage", "tile", "pine", level(3) + 0.35, 3.8) + house(
        1.05, "blue", "slate", "red", level(3) - 0.1, 4.1
    )


def town_hall() -> Shape:
    plan, tower, top = Plan(4.2, 3.6, z=-0.3), Plan(1.45, 1.45, z=-0.1), level(3) - 0.1
    column = lathe([(0.19, 0), (0.19, 0.1), (0.13, 0.14), (0.11, 2.3), (0.19, 2.36), (0.19, 2.46)], 8)
    portico = join(
        [box(3.0, 0.14, depth, 0.03).move(0, y, depth / 2) for y, depth in ((0.07, 0.85), (0.2, 0.66))],
        repeated(column, 4, 0.76).move(0, 0.26, 0.42),
        extrude([(-1.5, 0), (1.5, 0), (1.5, 0.2), (0, 0.9), (-1.5, 0.2)], 0.7, 0.04).move(0, 2.7, 0.33),
    ).paint("trim")
    portico += boss([(-0.95, 0), (0.95, 0), (0, 0.46)], 0.03, 0.01).paint("teal").move(0, 2.92, 0.68)
    eaves = top + 2.35
    dome = loft([(0, 0, 0), (0, 0.45, 0), (0, 0.85, 0), (0, 1.1, 0)], [0.7, 0.6, 0.2, 0.06], 12, 2, dome=0)
    return join(
        walls(plan, "cream", top),
        plinth(plan),
        quoins(plan, top),
        roof.hipped(plan, top, 0.95, 1.3, "tile"),
        plan.on(FRONT, portico + door("pine", 0.6).move(y=0.24)),
        windows(plan, (0,), 2, "slim", (FRONT,), pitch=1.55),
        windows(plan, (1,), 3, "slim", (FRONT,), pitch=0.77),
        windows(plan, (0, 1, 2), 3, "arched", (*FLANKS, BACK), pitch=0.92),
        walls(tower, "cream", eaves, top + 0.5),
        tower.on(SIDES, clock(0.46).move(y=eaves - 0.64)),
        band(tower, eaves, out=0.16),
        (dome.paint("teal") + roof.flag("red", 0.7).move(y=1.05)).move(0, eaves + 0.05, tower.z),
    )
