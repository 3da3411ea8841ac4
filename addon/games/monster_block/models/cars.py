"""Chubby toy cars, facing +Z, about two metres long."""

from functools import cache

from ....modelling.masonry import Plan, boss, plate
from ....modelling.outlines import circle, rectangle
from ....modelling.shape import Shape, join
from ....modelling.solids import ball, box, lathe

WIDTH, WHEEL, WAIST = 1.04, 0.25, 0.68


@cache
def _wheel() -> Shape:
    tyre = lathe([(WHEEL, -0.1), (WHEEL, 0.05), (WHEEL - 0.06, 0.11)], 12).paint("tyre").turn(z=-90)
    return tyre + boss(circle(0.13, 8), 0.03).paint("trim").turn(y=90).move(0.11)


def chassis(colour: str, length: float = 2.0) -> Shape:
    """The body up to the waist, with wheels, lamps and bumpers."""
    nose = length / 2 - 0.06
    return join(
        box(WIDTH, WAIST - 0.17, 2 * nose, 0.17, 2).paint(colour).move(y=(WAIST + 0.17) / 2),
        _wheel().at([(WIDTH / 2 - 0.06, WHEEL, way * (nose - 0.38)) for way in (1, -1)]).mirror(),
        box(WIDTH - 0.06, 0.13, 0.18, 0.05).paint("trim").move(0, 0.25, nose - 0.03).around(2),
        boss(circle(0.11, 8), 0.1).paint("lit").move(0.3, 0.49, nose - 0.06).mirror(),
        plate(0.3, 0.12, 0.03).paint("iron").move(0, 0.43, nose),
        plate(0.17, 0.11, 0.07).paint("red").turn(y=180).move(0.3, 0.48, 0.04 - nose).mirror(),
    )


def cabin(roof: str, pillars: str, length: float, z: float, height: float = 0.36, rake: float = 0.1) -> Shape:
    """Glass all round, leaning in by `rake`, under a domed roof."""
    plan, top = Plan(WIDTH - 0.12, length, z=z, corners=(0.14,) * 4), WAIST + height
    profile = [
        (0, WAIST - 0.06),
        (-rake, top),
        (0.03 - rake, top),
        (0.03 - rake, top + 0.05),
        (-0.06 - rake, top + 0.11),
    ]
    shell = plan.sweep(profile, ["glass", roof, roof, roof, roof])
    places = [(x, along, 1) for x, along in rectangle(plan.width - 0.13, length - 0.13)]
    bays = round(length / 0.5)
    places += [
        (way * (plan.width / 2 - 0.03), length * (n / bays - 0.5), 0)
        for n in range(1, bays)
        for way in (1, -1)
    ]
    post = box(0.09, height + 0.06, 0.09, 0).paint(pillars).move(y=(height + 0.06) / 2)

    def leaning(x: float, along: float, corner: int) -> Shape:
        lean = rake / (height + 0.06)
        shear = (-lean if x > 0 else lean, 0, corner * (-lean if along > 0 else lean))
        return post.warp(lambda p: p + p[:, 1:2] * shear).move(x, WAIST - 0.06, z + along)

    return join(shell, [leaning(*place) for place in places])


def saloon(colour: str = "red", roof: str = "trim") -> Shape:
    return chassis(colour) + cabin(roof, colour, 1.15, -0.12)


def van() -> Shape:
    board = ball(0.2, 0.04, 0.75, square=2.4, sides=10).paint("orange").move(0, 1.3, -0.05)
    rack = box(0.7, 0.07, 0.07, 0).paint("iron").at([(0, 1.23, -0.45), (0, 1.23, 0.3)])
    return join(chassis("teal", 2.1), cabin("trim", "trim", 1.74, -0.03, 0.42, 0.06), board, rack)


def pickup() -> Shape:
    sides = [(0, 0.55), (0, 0.82), (-0.08, 0.82), (-0.08, 0.7)]
    bed = Plan(WIDTH - 0.06, 0.9, z=-0.5).sweep(sides, ["blue", "trim", "blue", "wood"])
    pumpkins = ball(0.19, 0.16, sides=8).paint("orange").at([(0.16, 0.85, -0.34), (-0.14, 0.85, -0.66)])
    return join(chassis("blue", 2.1), cabin("blue", "blue", 0.72, 0.28, 0.4, 0.07), bed, pumpkins)


def bubble() -> Shape:
    dome = ball(0.47, 0.52, 0.58, square=2.5, sides=14).paint("glass").paint("trim", lambda p: 0.37 - p[:, 1])
    hoop = ball(0.485, 0.5, 0.07, square=2.5, sides=10).paint("trim")
    return chassis("pink", 1.7) + (dome + hoop).move(0, WAIST - 0.02, -0.08)


def bus() -> Shape:
    hatches = box(0.44, 0.08, 0.4, 0.03).paint("orange").at([(0, 1.3, -0.55), (0, 1.3, 0.45)])
    stripe = plate(0.9, 0.09, 0.02).paint("trim").turn(y=90).move(WIDTH / 2, 0.46).mirror()
    return join(chassis("orange", 2.6), cabin("trim", "orange", 2.34, 0, 0.5, 0.04), hatches, stripe)
