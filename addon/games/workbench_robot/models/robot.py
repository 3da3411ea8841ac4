"""The robot: a heavy block of bone-white panels, carried on slender machined legs."""

import numpy as np

from ....core.model import Model, Node
from ....modelling.assembly import to_mesh
from ....modelling.occlusion import occlude
from ....modelling.palette import Paint, Palette
from ....modelling.rig import Skeleton, rigged
from ....modelling.shape import Shape, join
from ....modelling.solids import ball, extrude
from .robot_bones import MOUTH, skeleton
from .robot_head import antenna, head, head_solid, jaw, lens
from .robot_kit import PALETTE, SKIN, Hull, band, beyond, outside, panel, plate, screw, slot, turned, vent
from .robot_legs import legs

__all__ = ["MOUTH", "build", "skeleton"]

BODY = Hull((0, 0.129, 0), (0.059, 0.044, 0.089), section=3.1, ends=4.2)
AMBER = Paint("#ffa526", 0.25, glow=1, shadow="#a8480a")
CELLS = 5
CELL_SIZE, CELL_PITCH, CELL_HEIGHT = (0.0112, 0.0105), 0.0134, 0.1435


def build() -> Model:
    bones = skeleton()
    model = _model(bones)
    return model


def _model(bones: Skeleton) -> Model:
    shape = join(_body(), _neck(bones), head(), jaw(bones), antenna(bones), _tail(bones), legs(bones))
    # Only the big forms cast baked shade: a leg's would stay behind on the flank when it swings.
    solids = BODY.shape(16, 11, SKIN) + head_solid()
    model = rigged("robot", occlude(shape, 0.016, 0.6, None, solids), PALETTE, bones, [])
    lights = {"lens.L": ("head", lens()), "lens.R": ("head", lens().flip())}
    lights |= {f"cell.{i + 1}": ("body", _cell(i)) for i in range(CELLS)}
    for name, (bone, light) in lights.items():
        middle = np.mean(light.bounds, axis=0)
        mesh = to_mesh(name, light.move(*-middle), Palette(name, amber=AMBER))
        model.nodes.append(Node(name, model.node(bone), middle - bones[bone], mesh=mesh))
    model.nodes.append(Node("mouth", model.node("head"), MOUTH - bones["head"]))
    return model


def _body() -> Shape:
    hull = BODY.shape(40, 29)
    above = beyond((0, 0.1035, 0), (0, 1, 0))
    fore, aft = beyond((0, 0, 0.0415), (0, 0, 1)), beyond((0, 0, -0.0415), (0, 0, -1))
    left, right = (beyond((0.031 * side, 0, 0), (side, 0, 0)) for side in (1, -1))
    spine, waist = (outside(left), outside(right)), (outside(fore), outside(aft))
    flank = panel(hull, above, left, *waist) + panel(hull, above, left, aft)
    panels = join(
        panel(hull, above, left, fore, paint="replaced"),
        panel(hull, above, right, fore),
        flank.mirror(),
        panel(hull, above, *spine, fore),
        panel(hull, above, *spine, *waist),
        panel(hull, above, *spine, aft),
    )
    core = BODY.shape(24, 17, SKIN * 1.1).paint("steel").shade(lambda p: (0.1035 - p[:, 1]) / 0.004)
    screws = [(0.025, 0.172, z) for z in (-0.035, 0.035)]
    screws += [(0.042, 0.165, 0.049), (0.042, 0.165, -0.049), (0.039, 0.125, 0.085), (0.039, 0.125, -0.085)]
    slits = vent(0.0018, 0.016).turn(x=-90).at([(0.005 * i, 0, -0.058) for i in range(-3, 4)])
    grille = join(hull.stick(vent(0.03, 0.0018), (0, y, 0.089)) for y in (0.111, 0.1155))
    width, height = CELL_PITCH * (CELLS - 1) + CELL_SIZE[0] + 0.003, CELL_SIZE[1] + 0.003
    window = slot(width, height, 0.003)
    bezel = extrude(slot(width + 0.0036, height + 0.0036, 0.0048), 0.004, 0.0006, [window]).paint("steel")
    tray = plate(width + 0.001, height + 0.001, 0.0016, 0.003).paint("rubber")
    return join(
        panels,
        core,
        join(hull.stick(screw(), place) for place in screws).mirror(),
        BODY.lay(slits, 1),
        grille,
        _on_flanks(bezel + tray),
    ).bind("body")


def _on_flanks(detail: Shape) -> Shape:
    """Drawn facing +Z with the head to its left; set into the battery's place on both sides."""
    return detail.turn(y=90).turn(z=7).move(0.0582, CELL_HEIGHT).mirror()


def _cell(index: int) -> Shape:
    """The first is nearest the tail, so the charge fills towards the head."""
    glass = plate(*CELL_SIZE, 0.002, 0.002).paint("amber").shade(lambda p: p[:, 2] / 0.001)
    return _on_flanks(glass.move(((CELLS - 1) / 2 - index) * CELL_PITCH, 0, 0.0008))


def _neck(bones: Skeleton) -> Shape:
    """A ribbed sleeve between two ball joints."""
    base, top = bones["neck"], bones["head"]
    ribs = [(radius, 29 + 5.6 * i + step) for i in range(5) for radius, step in ((11, 0), (13.6, 1.9), (13.6, 3.7))]
    column = join(
        ball(0.0265, sides=20).turn(x=90).paint("steel"),
        band([(16.4, 20), (16.4, 26), (15.4, 27.2), (11, 27.4)], 20).paint("brass"),
        band([(11, 26), *ribs, (11, 57)], 16).paint("rubber"),
        ball(0.017, sides=12).move(z=bones.length("neck", "head")).paint("steel"),
    )
    collar = band([(29, 2), (28.4, 12.5), (26.6, 14.5), (22, 14)], 24).paint("steel")
    return column.aim(top - base).move(*base).bind("neck") + collar.aim((0, 1, 1)).move(*base).bind("body")


def _tail(bones: Skeleton) -> Shape:
    """A weight on a short arm."""
    root = bones["tail"]
    weight = [(4, 34), (8.6, 38), (11.4, 46), (12, 53), (11.6, 58)]
    arm = join(
        ball(0.0095, sides=12).paint("steel"),
        band([(5, 6), (4.6, 16), (3.4, 18), (3.4, 36)], 10).paint("steel"),
        turned(weight, 16).paint("panel"),
        turned([(10.4, 57), (10.8, 60), (9.2, 65), (5.4, 68.4)], 16).paint("steel"),
    )
    collar = band([(13, -6), (13, 3.6), (12, 4.8), (8, 4.8)], 18).paint("brass")
    return arm.aim((0, 0.5, -1)).move(*root).bind("tail") + collar.aim((0, 0.15, -1)).move(*root).bind("body")
