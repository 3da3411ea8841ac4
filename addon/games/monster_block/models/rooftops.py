"""Pitched roofs, and the things that stand on flat ones. Each stands on y = 0."""

from functools import cache

import numpy as np

from ....modelling.masonry import Plan, arch, boss, pane, panel, plate
from ....modelling.outlines import circle
from ....modelling.shape import Shape, join
from ....modelling.solids import ball, box, cylinder, extrude, lathe
from .facades import glazing, repeated, row


def rod(radius: float, height: float, colour: str) -> Shape:
    return lathe([(radius, 0), (radius, height)], 6).paint(colour)


def gable(width: float, length: float, rise: float, wall: str, tiles: str) -> Shape:
    """Courses of tiles and pale bargeboards, with the ridge along Z."""
    half = width / 2
    pitch, slope = np.degrees(np.arctan2(rise, half)), float(np.hypot(half, rise)) + 0.16
    count = round(slope / 0.42)
    course = box(slope / count + 0.08, 0.1, length + 0.1, 0.03).turn(z=7).paint(tiles)
    side = join(
        [course.shade(0.82 if n % 2 else 1).move(x) for n, x in enumerate(row(count, slope / count))],
        box(slope + 0.04, 0.22, 0.16, 0.03)
        .paint("trim")
        .at([(0, 0, way * (length / 2 + 0.08)) for way in (1, -1)]),
    )
    side = side.move(slope / 2, 0.04).turn(z=-pitch).move(y=rise)
    return join(
        extrude([(-half, 0), (half, 0), (0, rise)], length).paint(wall),
        side,
        side.scale(-1, 1, 0.99),  # a little shorter, so that the boards cross without sharing a face
        cylinder(0.14, length + 0.38, 0.04, 8).turn(x=90).paint("trim").move(y=rise + 0.08),
    )


def hipped(
    plan: Plan, y: float, rise: float, run: float, tiles: str, sag: float = 1.0, out: float = 0.22
) -> Shape:
    """Courses of tiles that climb `rise` and close in by `run`. Above 1, `sag` sweeps the eaves outwards."""
    profile = [(-0.01, y - 0.1), (out, y + 0.02), (out, y + 0.14)]
    count = max(3, round(float(np.hypot(rise, run)) / 0.42))
    for n in range(count):
        for share, lip in ((n / count, 0.06), ((n + 1) / count, 0.0)):
            profile.append((out - 0.02 - (run + out) * share, y + 0.14 + rise * share**sag + lip))
    return plan.sweep(profile, ["trim"] * 2 + [tiles] * (2 * count + 1), [0.8, 1, 1] + [1, 0.72] * count)


@cache
def dormer(wall: str, tiles: str) -> Shape:
    """Its face is at z = 0."""
    body = extrude(arch(0.66, 0.8), 0.8).paint(wall).move(0, 0.4, -0.4)
    hood = extrude(circle((0.42, 0.36), 12)[:7], 0.84).paint(tiles).move(0, 0.52, -0.45)
    return join(body, hood, glazing(arch(0.42, 0.54)).move(0, 0.42, 0.025))


@cache
def chimney(colour: str = "terracotta", height: float = 0.9) -> Shape:
    profile = [(0, 0), (0, height - 0.16), (0.06, height - 0.14), (0.06, height - 0.03), (0.02, height)]
    stack = Plan(0.56, 0.38, corners=(0.05,) * 4).sweep(profile, [colour] + ["trim"] * 4)
    return stack + repeated(rod(0.08, 0.2, "tile").move(y=height), 2, 0.26)


@cache
def water_tank() -> Shape:
    legs = box(0.09, 0.66, 0.09, 0).move(0.36, 0.33, 0.36).around(4)
    braces = box(0.95, 0.05, 0.04, 0).turn(z=35).move(0, 0.32, 0.36).around(4)
    hoops = lathe([(0.645, 0), (0.645, 0.06)], 14).at([(0, 0.8, 0), (0, 1.3, 0)])
    return join(
        join(legs, braces, hoops).paint("iron"),
        lathe([(0.63, 0.62), (0.61, 1.55)], 14, 0.04).paint("wood"),
        lathe([(0.72, 1.52), (0.72, 1.58), (0.06, 1.95), (0.06, 2.08)], 14).paint("pine"),
    )


@cache
def air_conditioner() -> Shape:
    blades = join(pane(0.36, 0.07).turn(z=60 * n) for n in range(3)).paint("steel").move(z=0.05)
    fan = (boss(circle(0.23, 10), 0.03, 0.01).paint("iron") + blades).turn(x=-90).move(y=0.42)
    vents = pane(0.46, 0.04).paint("iron").at([(0, y, 0.33) for y in (0.13, 0.22, 0.31)])
    return join(box(0.72, 0.42, 0.62, 0.05).paint("steel").move(y=0.21), fan, vents)


@cache
def vent() -> Shape:
    return lathe([(0.09, 0), (0.09, 0.3), (0.19, 0.3), (0.16, 0.4), (0, 0.46)], 8).paint("steel")


@cache
def skylight() -> Shape:
    glass = repeated(pane(0.3, 0.46), 2, 0.36).paint("glint").move(z=0.18)
    return (plate(0.86, 0.66, 0.16).paint("trim") + glass).turn(x=-90)


@cache
def stairhead(colour: str) -> Shape:
    profile = [(0, 0), (0, 0.72), (0.08, 0.75), (0.08, 0.84), (0.03, 0.88)]
    hut = Plan(0.95, 0.95).sweep(profile, [colour] + ["trim"] * 4)
    return hut + plate(0.4, 0.6, 0.04).paint("pine").move(0, 0.3, 0.475)


@cache
def parasol(colour: str) -> Shape:
    """With its table and two stools."""
    gore = boss([(0, 0), (0.58, -0.24), (0.58, 0.24)], 0.03, 0.002).turn(x=-90)
    gore = gore.warp(lambda p: p - p[:, :1] * (0, 0.42, 0)).move(y=1.05)
    return join(
        [gore.turn(y=45 * n).paint("trim" if n % 2 else colour) for n in range(8)],
        rod(0.035, 1.14, "wood"),
        lathe([(0.28, 0.32), (0.28, 0.38)], 10).paint("trim"),
        rod(0.11, 0.22, "wood").move(0.46).around(2),
    )


@cache
def shrub(colour: str = "leaf", radius: float = 0.3) -> Shape:
    pot = lathe([(radius * 0.55, 0), (radius * 0.8, radius)], 8).paint("tile")
    return pot + ball(radius, sides=8).paint(colour).move(y=radius * 1.65)


@cache
def hedge(length: float) -> Shape:
    count = round(length / 0.36)
    greens = ("leaf", "lime", "leaf", "blossom")
    lumps = [
        ball(0.25, 0.2 + 0.05 * (n % 2), 0.2, sides=6).paint(greens[n % 4]).move(x, 0.3)
        for n, x in enumerate(row(count, (length - 0.1) / count))
    ]
    return join(box(length, 0.24, 0.38, 0.03).paint("wood").move(y=0.12), lumps)


def flag(colour: str, height: float = 0.9) -> Shape:
    cloth = panel([(0, 0), (0.55, 0.15), (0, 0.32)]).paint(colour).move(0, height - 0.38, 0.01)
    tip = ball(0.06, sides=6).paint("mustard").move(y=height)
    return join(rod(0.03, height, "trim"), tip, (cloth + cloth.scale(1, 1, -1)).turn(y=40))
