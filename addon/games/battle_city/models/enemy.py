"""The common enemy: a low, scowling wedge on three-cornered tracks, in pale paint that takes any tint."""

from ....core.model import Model
from ....modelling.fittings import crosswise, lengthwise, louvres, pipe, profile, rivets, track
from ....modelling.shape import Shape, join
from ....modelling.solids import box, cylinder, extrude, lathe
from .armoury import tank

TRACK_X, GUN = 0.51, 0.66


def build() -> Model:
    return tank(_running_gear() + _hull(), _turret(), _barrel(), (0, GUN, 0.2))


def _running_gear() -> Shape:
    wheels = [(0.5, 0.155, 0.1), (0.25, 0.165, 0.11), (0, 0.165, 0.11), (-0.38, 0.265, 0.21)]
    top = [(-0.6, 0.48), (-0.48, 0.58), (-0.26, 0.58), (0.52, 0.37), (0.62, 0.29)]
    under = [(0.6, 0.26), (0.5, 0.325), (-0.27, 0.535), (-0.46, 0.535), (-0.57, 0.45)]
    guard = profile([*top, *under], 0.32, 0.012).paint("pale")
    for z in (0.26, 0.4):
        guard = guard.stripe("rubber", lambda p, z=z: p[:, 2] + 0.5 * p[:, 0] - z, 0.065)
    bolts = rivets([(x, 0.58, z) for x in (-0.1, 0.1) for z in (-0.44, -0.3)]).paint("iron")
    return join(track(wheels, 0.3, "pale", 0.15), guard, bolts).move(TRACK_X).mirror()


def _hull() -> Shape:
    side = [(-0.52, 0.14), (0.46, 0.14), (0.62, 0.27), (0.26, 0.5), (-0.5, 0.52), (-0.58, 0.36)]
    tooth = extrude([(-0.06, 0), (0.06, 0), (0, -0.13)], 0.05, 0.012).paint("pale").turn(x=-30)
    return join(
        profile(side, 0.74, 0.03).paint("pale"),
        louvres(0.42, 0.2, 3, "ash").turn(x=32.5).move(0, 0.39, 0.44),
        box(0.68, 0.08, 0.08, 0.02).paint("iron").move(0, 0.26, 0.59),
        tooth.at([(x, 0.25, 0.61) for x in (-0.24, -0.08, 0.08, 0.24)]),
        crosswise(cylinder(0.095, 0.46, 0.03, 12)).paint("ash").move(0, 0.5, -0.54),
        crosswise(cylinder(0.102, 0.035, 0.008, 12)).paint("iron").move(0.13, 0.5, -0.54).mirror(),
        pipe(0.055, 0.14, "iron").turn(x=-90).move(0.2, 0.28, -0.52).mirror(),
    )


def _turret() -> Shape:
    shell = box(0.64, 0.28, 0.62, 0.05, 1, 0.16).taper(0.74, 0.76).paint("pale").move(0, 0.69, -0.08)
    eye = extrude([(0, -0.025), (0.13, -0.015), (0.14, 0.05), (0, 0.005)], 0.05, 0.006).paint("lamp")
    brow = box(0.2, 0.04, 0.1, 0.012).paint("pale").turn(z=17).move(0.07, 0.06, -0.015)
    fin = profile([(0.1, 0), (-0.2, 0.17), (-0.27, 0.17), (-0.2, 0)], 0.055, 0.012).paint("iron")
    return join(
        cylinder(0.27, 0.1, 0.015, 16).paint("iron").move(0, 0.53, -0.08),
        shell,
        box(0.5, 0.14, 0.06, 0.02).paint("rubber").turn(x=-14).move(0, 0.755, 0.15),
        (eye + brow).turn(x=-14).move(0.085, 0.75, 0.175).mirror(),
        lathe([(0.13, 0), (0.13, 0.025), (0.09, 0.05)], 12).paint("iron").move(0, 0.825, -0.08),
        box(0.1, 0.025, 0.03, 0.008).paint("pale").move(0, 0.885, -0.08),
        fin.turn(z=-28).move(0.24, 0.72, -0.18).mirror(),
        rivets([(0.3, 0.62, z) for z in (-0.26, -0.08, 0.1)], (1, 0.3, 0)).paint("iron").mirror(),
        lengthwise(cylinder(0.1, 0.12, 0.025, 12)).paint("iron").move(0, GUN, 0.22),
    )


def _barrel() -> Shape:
    jacket = cylinder(0.072, 0.26, 0.012, 12).paint("pale").move(y=0.17)
    ribs = cylinder(0.07, 0.025, 0.006, 12).paint("ash").at([(0, 0.34, 0), (0, 0.39, 0)])
    return join(
        cylinder(0.048, 0.5, 0, 12).paint("iron").move(y=0.25),
        jacket,
        ribs,
        pipe(0.07, 0.11, "iron").move(y=0.47),
    )
