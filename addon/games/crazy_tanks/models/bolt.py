"""Bolt: a tall, riveted bulldozer of a tank on triangular tracks, with a mortar like a drainpipe."""

import numpy as np

from ....core.model import Model
from ....modelling.fittings import crosswise, louvres, profile, rail, rivets
from ....modelling.shape import Shape, join
from ....modelling.solids import box, cylinder
from .workshop import body_of, cannon_of, collar, decal, mouth, plated, tracks

DECK, MOUNT, TURRET, TRACK_X = 0.64, 0.82, 0.235, 0.41
_LIGHTNING = np.array(
    [(0.1, 1), (-0.6, -0.15), (-0.1, -0.15), (-0.35, -1), (0.6, 0.25), (0.1, 0.25), (0.55, 1)]
)


def body() -> Model:
    seat = collar(0.27, 0.1, "indigo", "steel", 24).move(y=MOUNT - 0.095)
    wheels = [(z, 0.115, 0.115) for z in (-0.54, -0.26, 0.02, 0.3)] + [
        (-0.36, 0.38, 0.08),
        (0.12, 0.38, 0.08),
    ]
    gear = tracks(wheels, 0.27, "steel").placed(lambda side: side.move(TRACK_X).mirror())
    return body_of(join(_skirts(), _hull(), _blade(), _boiler(), seat), gear, MOUNT)


def _skirts() -> Shape:
    outline = [(-0.6, 0.27), (0.37, 0.27), (0.37, 0.33), (0.2, 0.6), (-0.44, 0.6), (-0.6, 0.35)]
    skirt = profile(outline, 0.05, 0.016).paint("violet").move(0.145)
    panel = profile([(-0.4, 0.33), (0.16, 0.33), (0.1, 0.55), (-0.34, 0.55)], 0.03, 0.012).paint("indigo")
    studs = [(0.17, y, z) for y, z in ((0.32, -0.53), (0.32, 0.29), (0.55, -0.41), (0.55, 0.17))]
    roof = box(0.31, 0.05, 0.205, 0.016).paint("violet") + rivets([(0.1, 0.025, 0)], radius=0.022).paint(
        "steel"
    )
    guard = _hazard(box(0.31, 0.04, 0.15, 0.014), 0.11, (1, 0, 1)).turn(x=38)
    return (
        join(
            skirt,
            panel.move(0.17),
            decal(_LIGHTNING * 0.125, "yellow", 0.024).turn(z=-50, y=90).move(0.19, 0.44, -0.12),
            rivets(studs, (1, 0, 0), 0.024).paint("steel"),
            roof.at([(0.01, 0.595, z) for z in (-0.335, -0.12, 0.095)]),
            guard.move(0.01, 0.555, 0.255),
        )
        .move(TRACK_X)
        .mirror()
    )


def _hull() -> Shape:
    hull = plated(
        [
            (0.29, DECK, -0.54),
            (0.29, DECK, 0.33),
            (0.29, 0.4, 0.5),
            (0.29, 0.14, 0.4),
            (0.29, 0.14, -0.56),
            (0.29, 0.45, -0.64),
        ],
        0.02,
    ).paint("violet")
    # Two square lamps frown under a heavy brow.
    eye = box(0.19, 0.125, 0.08, 0.02).paint("iron") + box(0.14, 0.08, 0.096, 0.016).paint("cyan")
    eye += box(0.045, 0.06, 0.104, 0.012).paint("rubber").move(-0.015, 0.008)
    eye += box(0.24, 0.045, 0.15, 0.014).paint("steel").turn(z=11).move(y=0.07)
    return hull + eye.turn(x=-16).move(0.14, 0.53, 0.425).mirror()


def _hazard(shape: Shape, pitch: float, across: tuple[float, float, float]) -> Shape:
    """In yellow and black stripes."""
    shape, along = shape.paint("yellow"), shape.points @ across
    for at in np.arange(along.min() + pitch / 2, along.max(), pitch):
        shape = shape.stripe("rubber", lambda p, at=at: p @ across - at, 0.45 * pitch)
    return shape


def _blade() -> Shape:
    scoop = [
        (0.72, 0.04),
        (0.63, 0.13),
        (0.62, 0.25),
        (0.67, 0.35),
        (0.62, 0.37),
        (0.55, 0.26),
        (0.56, 0.1),
        (0.63, 0.03),
    ]
    blade = _hazard(profile(scoop, 1.0, 0.012), 0.22, (1, 0.7, 0))
    tooth = profile([(0.66, 0.1), (0.785, 0.025), (0.64, 0.025)], 0.09, 0.008).paint("steel")
    end = profile([(0.74, 0.025), (0.69, 0.385), (0.6, 0.385), (0.53, 0.26), (0.55, 0.025)], 0.05).paint(
        "indigo"
    )
    return join(
        blade,
        tooth.at([(x, 0, 0) for x in np.linspace(-0.38, 0.38, 5)]),
        (end.move(0.51) + box(0.07, 0.09, 0.24, 0.02).paint("iron").move(0.2, 0.22, 0.48)).mirror(),
    )


def _boiler() -> Shape:
    stack = mouth([(0.052, 0), (0.052, 0.27), (0.066, 0.29), (0.066, 0.33)], 0.046, "steel", 12) + cylinder(
        0.074, 0.18, 0.016, 12
    ).paint("iron").move(y=0.11)
    toolbox = box(0.13, 0.06, 0.22, 0.014).paint("red") + box(0.136, 0.066, 0.03, 0.01).paint("steel")
    spare = cylinder(0.105, 0.07, 0.016).paint("rubber") + cylinder(0.065, 0.085, 0.01).paint("steel")
    rung = rail([(-0.07, 0, 0), (-0.07, 0, -0.06), (0.07, 0, -0.06), (0.07, 0, 0)], 0.012, 0.02).paint(
        "yellow"
    )
    return join(
        toolbox.move(TRACK_X, 0.645, -0.3),
        spare.move(-TRACK_X, 0.62, -0.24),
        stack.move(0.2, 0.36, -0.64).mirror(),
        louvres(0.26, 0.14, 3, "indigo").move(0, DECK + 0.004, -0.44),
        rung.at([(0, 0.27, -0.585), (0, 0.39, -0.615), (0, 0.51, -0.6)]),
        box(0.1, 0.06, 0.04, 0.014).paint("flame").move(0.2, 0.25, -0.595).mirror(),
    )


def cannon() -> Model:
    """Its turret is an eight-sided drum, which looks right at any elevation."""
    side = TURRET * np.tan(np.pi / 8)
    corners = [(a * i, b * j) for a, b in ((side, TURRET), (TURRET, side)) for i in (1, -1) for j in (1, -1)]
    drum = plated([(x, y * k, z * k) for y, z in corners for x, k in ((0.13, 1), (0.19, 0.8))], 0.012, 1)
    drum = drum.paint("violet").stripe("cream", lambda p: p[:, 0], 0.08)
    hub = cylinder(0.15, 0.05, 0.014, 20).paint("indigo") + cylinder(0.06, 0.1, 0.012, 6).paint("yellow")
    hub += rivets([(0.11, 0.025, 0)]).around(6).paint("steel")
    brake = [(0.12, 0.5), (0.168, 0.53), (0.168, 0.66), (0.15, 0.6817)]
    ram = cylinder(0.036, 0.2, 0.01, 10).paint("iron") + cylinder(0.02, 0.16, 0, 8).paint("steel").move(
        y=0.14
    )
    barrel = join(
        cylinder(0.128, 0.36, 0, 20).paint("violet").move(y=0.36),
        box(0.32, 0.1, 0.32, 0.035).paint("indigo").move(y=0.25),
        ram.move(0.065, 0.32, -0.14).mirror(),
        mouth(brake, 0.118, "indigo"),
        cylinder(0.174, 0.045, 0.006, 20).paint("yellow").move(y=0.575),
    )
    return cannon_of(drum + crosswise(hub).move(0.19).mirror(), barrel)
