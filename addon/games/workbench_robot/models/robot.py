"""The robot: a heavy block of bone-white panels, carried on slender machined legs."""

import numpy as np

from ....core.model import Model, Node
from ....core.transforms import unit
from ....modelling.assembly import to_mesh
from ....modelling.occlusion import occlude
from ....modelling.outlines import circle
from ....modelling.palette import Paint, Palette
from ....modelling.rig import Skeleton, rigged
from ....modelling.shape import Shape, join, turning
from ....modelling.solids import ball, extrude, grid
from .clips import clips
from .robot_bones import MOUTH, skeleton
from .robot_head import antenna, head, head_solid, jaw, lens
from .robot_kit import PALETTE, SKIN, Hull, band, beyond, outside, pane, panel, plate, screw, slot, vent
from .robot_legs import legs

__all__ = ["MOUTH", "build", "skeleton"]

BODY = Hull((0, 0.129, 0), (0.059, 0.044, 0.089), section=3.1, ends=4.2)
AMBER = Paint("#ffa526", 0.25, glow=1, shadow="#a8480a")
NECK_BALL = 0.0275
WAISTLINE = 0.1005  # where the panels end and the bare chassis shows
CELLS = 5
CELL_SIZE, CELL_PITCH, CELL_HEIGHT = (0.0112, 0.0105), 0.0134, 0.1435


def build() -> Model:
    model = standing()
    model.clips = clips(model)
    return model


def standing() -> Model:
    """Rigged, with no clips. Each light is an object with a material of its own, so that it can be dimmed."""
    bones = skeleton()
    shape = join(_body(), _neck(bones), head(), jaw(bones), antenna(bones), _tail(bones), legs(bones))
    # Only the big forms cast baked shade: a leg's would stay behind on the flank when it swings.
    solids = BODY.shape(16, 11, SKIN).warp(_sculpted) + head_solid()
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
    hull = BODY.shape(36, 23)
    above = beyond((0, WAISTLINE, 0), (0, 1, 0))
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
    core = BODY.shape(20, 13, SKIN).paint("steel").shade(lambda p: (WAISTLINE - p[:, 1]) / 0.004)
    screws = [(0.025, 0.172, z) for z in (-0.035, 0.035)]
    screws += [(0.042, 0.165, 0.049), (0.042, 0.165, -0.049), (0.039, 0.128, 0.084), (0.039, 0.125, -0.085)]
    slits = vent(0.0018, 0.016).turn(x=-90).at([(0.005 * i, 0, -0.058) for i in range(-3, 4)])
    width, height = CELL_PITCH * (CELLS - 1) + CELL_SIZE[0] + 0.003, CELL_SIZE[1] + 0.003
    window = slot(width, height, 0.003)
    bezel = extrude(slot(width + 0.0036, height + 0.0036, 0.0048), 0.004, 0.0006, [window]).paint("steel")
    tray = plate(width + 0.001, height + 0.001, 0.0016, 0.003).paint("steel").shade(0)
    return (
        join(
            panels,
            core,
            join(hull.stick(screw(), place) for place in screws).mirror(),
            BODY.on_top(slits),
            _on_flanks(bezel + tray),
        )
        .warp(_sculpted)
        .bind("body")
    )


def _sculpted(points: np.ndarray) -> np.ndarray:
    """From a block to an animal: a deep chest, a belly tucked up behind, a back that falls to the rump."""
    x, y, z = ((points - BODY.centre) / BODY.half).T
    belly = np.clip(-y, 0, 1) ** 1.3 * (0.07 - 0.2 * np.sin(1.9 * z + 0.3))
    back = np.clip(y, 0, 1) ** 2 * (0.07 - 0.16 * (z - 0.25) ** 2)
    prow = np.clip(z, 0, 1) ** 2 * (0.03 - 0.07 * x**2 - 0.1 * np.clip(-y, 0, 1) ** 2)
    return np.column_stack([x, y + belly + back, z + prow]) * BODY.half + BODY.centre


def _on_flanks(detail: Shape) -> Shape:
    """Drawn facing +Z with the head to its left; set into the battery's place on both sides."""
    return detail.turn(y=90).turn(z=7).move(0.0582, CELL_HEIGHT).mirror()


def _cell(index: int) -> Shape:
    """The first is nearest the tail, so the charge fills towards the head."""
    glass = pane(*CELL_SIZE).paint("amber")
    return _on_flanks(glass.move(((CELLS - 1) / 2 - index) * CELL_PITCH, 0, 0.0008)).warp(_sculpted)


def _neck(bones: Skeleton) -> Shape:
    """A ribbed sleeve between two ball joints."""
    base, top = bones["neck"], bones["head"]
    ribs = [
        (radius, 27 + 6.4 * i + step)
        for i in range(5)
        for radius, step in ((15.2, 0), (17.6, 2.1), (17.6, 4.3))
    ]
    column = join(
        ball(NECK_BALL, sides=20).turn(x=90).paint("steel"),
        band([(20.2, 17), (20, 25.4), (18.8, 26.6), (14, 26.8)], 20).paint("brass"),
        band(ribs, 16).paint("rubber"),
        ball(0.017, sides=10).move(z=bones.length("neck", "head")).paint("rubber"),
    )
    return column.aim(top - base).move(*base).bind("neck") + _collar(base).bind("body")


def _collar(centre: np.ndarray, sides: int = 24) -> Shape:
    """A bead that follows the line where the neck's ball sinks into the chest."""
    spread = np.linspace(0, 2.2, 200)[:, None, None]
    ways = np.column_stack([circle(1, sides), np.zeros(sides)]) * np.sin(spread) + np.cos(spread) * (0, 0, 1)
    arcs = centre + (NECK_BALL - 0.0012) * ways @ turning(x=-45).T
    line = arcs[BODY.holds(arcs).argmax(axis=0), range(sides)]
    along = unit(np.roll(line, -1, axis=0) - np.roll(line, 1, axis=0))
    out = unit(line - centre)
    rings = [line + u * out + v * np.cross(out, along) for u, v in circle(0.0026, 6)[[*range(6), 0]]]
    return Shape.of(np.vstack(rings), grid(len(rings), sides, wrap=True)).warp(_sculpted).paint("steel")


def _tail(bones: Skeleton) -> Shape:
    """A pendulum's bob on a short, tapering arm."""
    root = bones["tail"]
    knuckles = [
        (radius - i * 0.75, 7 + 9 * i + step)
        for i in range(4)
        for radius, step in ((5, 0), (7, 1.5), (6.3, 9))
    ]
    face = band([(11.2, 6), (10.2, 8.4), (6.6, 10.2), (1, 10.8)], 18).paint("panel") + screw().move(z=0.0107)
    rim = band([(10.6, -6.4), (12.6, -5), (12.6, 5), (10.6, 6.4)], 18).paint("steel")
    arm = join(
        ball(0.0095, sides=10).paint("steel"),
        band(knuckles, 10).paint("steel").turn(x=-90).bend(26).turn(x=-76),
        (rim.turn(y=90) + face.turn(y=90).mirror()).move(0, 0.0255, -0.0452),
    )
    collar = band([(12.4, -7), (12.4, 3.6), (11.4, 4.8), (7, 4.8)], 16).paint("brass")
    return arm.move(*root).bind("tail") + collar.aim((0, 0.2, -1)).move(*root).bind("body")
