"""A yellow armoured supply crate with iron corners, and a cyan cross on its lid and every side."""

from itertools import product

import numpy as np

from ....core.model import Model
from ....modelling.assembly import Part
from ....modelling.fittings import rivets
from ....modelling.shape import Shape, join
from ....modelling.solids import box, cylinder
from .workshop import decal, finished

HALF, HEIGHT, CORNER = 0.232, 0.42, 0.125


def build() -> Model:
    chest = box(2 * HALF, HEIGHT - 0.03, 2 * HALF, 0.02, 1, 0.12).paint("yellow").move(y=HEIGHT / 2)
    edge = 0.25 - CORNER / 2
    corner = box(CORNER, CORNER, CORNER, 0.026, 2).paint("iron")
    corners = corner.at(list(product((edge, -edge), (CORNER / 2, HEIGHT - CORNER / 2), (edge, -edge))))
    lid = _mark().scale(1.12).turn(x=-90).move(y=HEIGHT - 0.015)
    studs = rivets([(edge, HEIGHT, edge)], radius=0.02).paint("steel").around(4)
    return finished({"crate": Part(join(chest, corners, lid, studs, _side(edge).around(4)))}, 0, 0.06)


def _mark() -> Shape:
    arm = np.array([(0.026, -0.026), (0.075, -0.026), (0.075, 0.026)])
    cross = np.vstack([arm, arm[:, ::-1] * (-1, 1), -arm, arm[:, ::-1] * (1, -1)])
    plate = cylinder(0.118, 0.016, 0.004, 20).paint("cream") + cylinder(0.102, 0.024, 0.004, 20).paint(
        "rubber"
    )
    return plate.turn(x=90) + decal(cross, "cyan", 0.036)


def _side(edge: float) -> Shape:
    studs = [(x, y, 0.248) for x in (edge, -edge) for y in (CORNER / 2, HEIGHT - CORNER / 2)]
    beam = box(0.3, 0.055, 0.06, 0.014).paint("yellow")
    return join(
        _mark().move(0, HEIGHT / 2, HALF),
        beam.at([(0, y, 0.214) for y in (0.036, HEIGHT - 0.034)]),
        box(0.05, 0.2, 0.05, 0.012).paint("steel").move(0.217, HEIGHT / 2, 0.217),
        rivets(studs, (0, 0, 1), 0.02).paint("steel").scale(1, 1, 0.96),
    )
