"""The player's tank: a round-shouldered mustard campaigner, with its luggage where the camera sees it."""

from dataclasses import replace

import numpy as np

from ....core.model import Model
from ....modelling.fittings import chevron, crosswise, lamp, louvres, pipe, profile, rail, rivets, track
from ....modelling.outlines import rounded
from ....modelling.shape import Shape, join
from ....modelling.solids import ball, box, cylinder, extrude, lathe, loft, torus
from .armoury import tank

DECK, TRACK_X, GUN = 0.58, 0.52, 0.78


def build() -> Model:
    hull = _fenders() + _hull() + _tail()
    return tank(hull, _turret(), _barrel(), (0, GUN, 0.3), reversible_tracks=_tracks())


def _tracks() -> Shape:
    """Turned end for end, its links are about half a link on, and its spokes a sixth of a turn."""
    wheels = [(z, 0.18, 0.14) for z in (-0.3, 0, 0.3)]
    spokes = crosswise(box(0.045, 0.012, 0.06, 0).move(0, 0.152, 0.07).around(3)).paint("rubber")
    belt = track([*wheels, (0.545, 0.24, 0.1), (-0.545, 0.24, 0.1)], 0.32, "mustard", 0.146)
    belt = replace(belt, colours=np.where(belt.colours == "iron", "slate", belt.colours))
    return (belt + spokes.at([(0, y + 0.01, z) for z, y, _ in wheels])).move(TRACK_X).mirror()


def _fenders() -> Shape:
    top = rounded([(-0.71, 0.39), (-0.6, 0.52), (0.57, 0.52), (0.71, 0.41)], 0.09, closed=False)
    under = top[::-1] * (0.965, 1) - (0, 0.05)
    fender = profile([*top, *under], 0.36).paint("mustard")
    fender = fender.paint("teal", lambda p: 0.5 - p[:, 2]).stripe("cream", lambda p: p[:, 2] - 0.46, 0.045)
    return (
        join(
            fender,
            lamp(0.055, "lamp", "ochre").move(0, 0.575, 0.42),
            lamp(0.045, "ember").turn(y=180).move(0.05, 0.53, -0.6),
            rivets([(0.14, 0.52, z) for z in (-0.5, -0.3, -0.1, 0.1, 0.3)]).paint("ochre"),
        )
        .move(TRACK_X)
        .mirror()
    )


def _hull() -> Shape:
    body = box(0.78, DECK - 0.14, 1.24, 0.09, 2, 0.16).move(y=(DECK + 0.14) / 2)
    # The nose slopes down.
    body = body.warp(lambda p: p - (p[:, 2:] - 0.2).clip(0) * (p[:, 1:2] - 0.3).clip(0) * (0, 1.2, 0))
    body = body.paint("mustard").stripe(
        "cream", lambda p: p[:, 2] + 0.6 * abs(p[:, 0]) - 0.53, 0.07, lambda p: 0.43 - p[:, 1]
    )
    locker = box(0.2, 0.13, 0.42, 0.025).paint("teal") + box(0.22, 0.04, 0.44, 0.015).paint("teal").move(
        y=0.06
    )
    locker += box(0.235, 0.07, 0.04, 0.01).paint("cream").at([(0, 0.05, -0.12), (0, 0.05, 0.12)])
    can = box(0.2, 0.12, 0.24, 0.03).paint("red") + cylinder(0.03, 0.04, 0.01, 8).paint("steel").move(
        0.04, 0.07, 0.06
    )
    spare = box(0.2, 0.04, 0.07, 0.012).paint("iron").at([(0, 0, z) for z in (-0.085, 0, 0.085)])
    return join(
        body,
        torus(0.04, 0.014, 10, 5).paint("iron").turn(z=90).move(0.24, 0.3, 0.64).mirror(),
        box(0.62, 0.07, 0.08, 0.025).paint("ochre").move(0, 0.37, 0.61),
        locker.move(0.54, 0.58, -0.2),
        can.move(-0.54, 0.58, -0.3),
        spare.move(-0.54, 0.54, 0.05),
    )


def _tail() -> Shape:
    stack = join(
        loft([(0, 0.3, 0.08), (0, 0.3, 0), (0, 0.4, -0.01)], 0.035, 8, 2).paint("iron"),
        cylinder(0.062, 0.22, 0.025, 12).paint("steel").move(y=0.47),
        cylinder(0.067, 0.035, 0.008, 12).paint("iron").move(y=0.47),
        pipe(0.052, 0.15, "iron").turn(x=-22).move(y=0.56),
    )
    return join(
        stack.move(0.27, 0, -0.645).mirror(),
        louvres(0.4, 0.17, 3, "steel").move(0, DECK + 0.005, -0.45),
        box(0.34, 0.22, 0.04, 0.018).paint("teal").move(0, 0.39, -0.62),
        chevron(0.22, 0.04).paint("cream").at([(0, 0.305, -0.64), (0, 0.365, -0.64)]),
        torus(0.04, 0.014, 10, 5).paint("iron").move(0, 0.22, -0.64),
    )


def _turret() -> Shape:
    dome = ball(0.37, 0.215, 0.37, square=2.9, sides=28).taper(0.86).paint("mustard")
    dome = dome.stripe("cream", lambda p: p[:, 1] + 0.005, 0.125).stripe(
        "teal", lambda p: p[:, 1] + 0.005, 0.08
    )
    lid = lathe([(0.125, 0), (0.125, 0.02), (0.08, 0.05), (0.02, 0.06)], 16).paint("teal")
    lid += rail([(-0.04, 0.04, 0), (-0.04, 0.09, 0), (0.04, 0.09, 0), (0.04, 0.04, 0)], 0.011).paint("cream")
    cupola = join(
        cylinder(0.14, 0.12, 0.02).paint("ochre"),
        box(0.06, 0.035, 0.02, 0).paint("glass").move(0, 0.022, 0.135).around(6),
        lid.move(y=0.06),
    )
    bedroll = cylinder(0.078, 0.46, 0.035, 12, 2).paint("canvas")
    bedroll += cylinder(0.083, 0.035, 0.006, 12).paint("leather").at([(0, -0.13, 0), (0, 0.13, 0)])
    bedroll += torus(0.035, 0.01, 10, 4).paint("leather").at([(0, -0.23, 0), (0, 0.23, 0)])
    pennant = extrude([(0, 0.055), (0, -0.055), (-0.2, 0.005)], 0.012).paint("teal").turn(y=-35)
    antenna = join(
        cylinder(0.028, 0.08, 0.01, 8).paint("iron"),
        loft([(0, 0, 0), (0, 0.25, -0.01), (0, 0.46, -0.05)], [0.012, 0.01, 0.008], 5).paint("iron"),
        ball(0.02, sides=8).paint("red").move(0, 0.47, -0.05),
        pennant.move(0, 0.385, -0.035),
    )
    return join(
        cylinder(0.31, 0.08, 0.015, 24).paint("iron").move(0, DECK + 0.02, 0),
        dome.move(0, 0.79, 0),
        crosswise(cylinder(0.125, 0.34, 0.05, 14, 2)).paint("ochre").move(0, GUN, 0.31),
        cupola.move(0.09, 1.01, -0.04),
        box(0.1, 0.07, 0.1, 0.02).paint("ochre").move(-0.15, 0.995, 0.12),
        box(0.07, 0.03, 0.02, 0).paint("glass").move(-0.15, 1.005, 0.165),
        crosswise(bedroll).move(0, 0.87, -0.385),
        rail([(-0.2, 0.78, -0.3), (-0.2, 0.79, -0.46), (0.2, 0.79, -0.46), (0.2, 0.78, -0.3)], 0.012).paint(
            "iron"
        ),
        antenna.move(-0.2, 0.97, -0.17),
    )


def _barrel() -> Shape:
    tube = lathe([(0.092, 0), (0.092, 0.2), (0.068, 0.225), (0.062, 0.52)], 14, 0.01).paint("mustard")
    band = cylinder(0.071, 0.05, 0.006, 14).paint("teal").move(y=0.42)
    return join(tube, band, pipe(0.092, 0.15, "iron", 14).move(y=0.49))
