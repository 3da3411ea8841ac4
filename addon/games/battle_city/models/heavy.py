"""The heavy enemy: a tall, smoking fortress on four tracks, with a slab of armour over each."""

from ....core.model import Model
from ....modelling.fittings import lamp, louvres, pipe, profile, rivets, track
from ....modelling.shape import Shape, join
from ....modelling.solids import box, cylinder, extrude, lathe
from .armoury import tank

TRACK_X, POD_Z, DECK, GUN = 0.5, 0.36, 0.72, 0.9


def build() -> Model:
    front, rear = _armour(), _armour().scale(1, 1, -1)
    slabs = {f"armour.{n}": slab for n, slab in enumerate((front, front.flip(), rear, rear.flip()), 1)}
    return tank(_hull(), _turret(), _barrel(), (0, GUN, 0.3), **slabs)


def _armour() -> Shape:
    side = [(0.03, 0.42), (0.69, 0.42), (0.71, 0.54), (0.52, 0.76), (0.03, 0.76)]
    slab = profile(side, 0.33, 0.035).paint("orange")
    slab = slab.stripe("cream", lambda p: p[:, 2] - 0.27 + 0.5 * (p[:, 1] - 0.6), 0.11)
    studs = rivets([(0.165, 0.48, z) for z in (0.11, 0.5, 0.62)], (1, 0, 0), 0.024).paint("iron")
    spike = lathe([(0.06, 0), (0.05, 0.03), (0.008, 0.11)], 8).paint("steel").turn(x=49).move(0, 0.645, 0.61)
    return join(slab, studs, spike).move(0.535)


def _hull() -> Shape:
    pod = track([(-0.15, 0.195, 0.14), (0.15, 0.195, 0.14)], 0.38, "navy", 0.16)
    pod += box(0.3, 0.12, 0.5, 0.03).paint("iron").move(-0.04, 0.46)
    tusk = profile([(0, 0.14), (0.05, 0.14), (0.13, -0.1), (0, -0.06)], 0.07).paint("steel")
    stack = cylinder(0.075, 0.42, 0.02, 12).paint("iron").move(y=0.21) + pipe(0.095, 0.16, "steel").move(
        y=0.4
    )
    return join(
        pod.at([(TRACK_X, 0, POD_Z), (TRACK_X, 0, -POD_Z)]).mirror(),
        box(0.8, DECK - 0.16, 1.24, 0.07, 2, 0.16).paint("navy").move(y=(DECK + 0.16) / 2),
        tusk.at([(x, 0.24, 0.58) for x in (-0.21, -0.07, 0.07, 0.21)]),
        louvres(0.3, 0.2, 3, "steel").turn(x=90).move(0, 0.52, 0.62),
        lamp(0.048, "ember").move(0.25, 0.54, 0.63).mirror(),
        louvres(0.5, 0.26, 4, "steel").turn(x=-90).move(0, 0.44, -0.62),
        stack.turn(x=-6).move(0.22, DECK - 0.02, -0.53).mirror(),
    )


def _turret() -> Shape:
    keep = box(0.8, 0.42, 0.78, 0.08, 2, 0.16).taper(0.84).paint("navy").move(0, 0.98, 0)
    eye = extrude([(0, -0.025), (0.17, -0.015), (0.18, 0.055), (0, 0.01)], 0.05, 0.006).paint("ember")
    brow = box(0.25, 0.055, 0.13, 0.016).paint("iron").turn(z=14).move(0.09, 0.065, 0)
    cupola = join(
        cylinder(0.19, 0.14, 0.025).paint("iron"),
        box(0.08, 0.035, 0.02, 0).paint("ember").move(0, 0.015, 0.185).around(6),
        lathe([(0.21, 0.06), (0.21, 0.09), (0.13, 0.14), (0.03, 0.155)], 16).paint("navy"),
        lathe([(0.05, 0.14), (0.008, 0.28)], 8).paint("steel"),
    )
    mortars = (
        pipe(0.042, 0.18, "steel", 8).turn(x=20, z=-22).at([(0.385, 0.93, z) for z in (-0.2, -0.09, 0.02)])
    )
    return join(
        cylinder(0.34, 0.1, 0.015, 20).paint("iron").move(y=DECK + 0.03),
        keep,
        box(0.38, 0.26, 0.16, 0.05, 2).paint("iron").move(0, GUN, 0.37),
        (eye + brow).turn(x=-8).move(0.08, 1.075, 0.335).mirror(),
        cupola.move(0, 1.23, -0.05),
        mortars.mirror(),
        rivets([(0.23, 1.19, z) for z in (-0.22, 0, 0.2)], radius=0.024).paint("steel").mirror(),
    )


def _barrel() -> Shape:
    tube = lathe([(0.12, 0), (0.12, 0.27), (0.095, 0.3), (0.095, 0.5)], 14, 0.01).paint("navy")
    band = cylinder(0.105, 0.05, 0.008, 14).paint("orange").move(y=0.38)
    return join(tube, band, pipe(0.135, 0.2, "iron", 14).move(y=0.45))
