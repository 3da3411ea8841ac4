"""The bench, with its top at y = 0, and as much of a room as the camera can see."""

from itertools import pairwise

import numpy as np

from ....core.model import Mesh, Model, Node, Primitive
from ....core.transforms import unit
from ....modelling.assembly import assemble
from ....modelling.shape import Shape, join
from ....modelling.solids import ball, box, cylinder, grid
from ..sim.bench import FRONT, LEFT, RIGHT, WALL
from . import wood
from .paints import PALETTE

THICKNESS, APRON, LEG = 0.036, 0.085, 0.066
FLOOR = -0.78
LEG_X, LEG_Z = RIGHT - 0.075, FRONT - 0.058
# The wall curves forward at both ends, so that no view along it finds an edge.
ROOM_SIDE, ROOM_FRONT, ROOM_TOP, ROOM_CURVE = 3.6, 3.4, 2.4, 1.8
PLASTER = WALL - 0.002
SKIRTING = ((0, 0.016), (0.085, 0.016), (0.098, 0.011), (0.1, 0))

# A piece of timber, and where on the picture of the wood each of its points lies.
Timber = tuple[Shape, np.ndarray]


def build() -> Model:
    model = assemble(PALETTE, {"room": _wall() + _floor(), "fittings": _fittings()})
    shapes, places = zip(*_planks(), *_frame(), strict=True)
    timber = join(shapes)
    attributes = {"POSITION": timber.points, "NORMAL": timber.normals, "TEXCOORD_0": np.vstack(places)}
    attributes = {name: values.astype(np.float32) for name, values in attributes.items()}
    primitive = Primitive(attributes, timber.triangles.astype(np.uint32), wood.material())
    model.nodes.insert(0, Node("bench", mesh=Mesh("bench", [primitive])))
    return model


def _planks() -> list[Timber]:
    def worn(points: np.ndarray) -> np.ndarray:
        """The front edge has lost a little to years of elbows."""
        x, y, z = points.T
        loss = (0.6 + 0.4 * np.sin(19 * x + 1) * np.sin(31 * x)) * np.exp((z - FRONT + y) / 0.006)
        return points - 0.0022 * loss[:, None] * (0, 1, 1)

    planks = []
    for back, front in pairwise(wood.JOINTS):
        plank = box(RIGHT - LEFT, THICKNESS, front - back - 0.0006, 0.0026, 3, cell=0.06)
        plank = plank.move(0, -THICKNESS / 2, (back + front) / 2).warp(worn)
        x, y, z = plank.points.T
        # The grain folds over the front edge.
        planks.append((plank, wood.uv(x, z - y * np.clip(plank.normals[:, 2], 0, 1))))
    return planks


def _board(length: float, width: float, depth: float) -> Timber:
    """Along X, hanging from y = 0, with the grain of the spare board."""
    board = box(length, width, depth, 0.004, 2).move(y=-width / 2)
    return board, wood.uv(board.points[:, 0], wood.SPARE[0] - board.points[:, 1])


def _frame() -> list[Timber]:
    """Four legs, an apron between their tops and a stretcher between their shins."""
    long, long_grain = _board(2 * LEG_X, APRON, 0.024)
    short, short_grain = _board(2 * LEG_Z, APRON, 0.024)
    height = -FLOOR - THICKNESS
    leg = box(LEG, height, LEG, 0.006, 2).move(y=-THICKNESS - height / 2)
    x, y, z = leg.points.T
    leg_grain = wood.uv(y + 0.3, wood.SPARE[1] - 0.042 + (x - z) * 0.6)
    frame = []
    for side in (-1, 1):
        frame += [(leg.move(side * LEG_X, 0, z), leg_grain) for z in (-LEG_Z, LEG_Z)]
        frame.append((long.move(0, -THICKNESS, side * (LEG_Z + 0.012)), long_grain))
        for level in (-THICKNESS, FLOOR + 0.24):
            frame.append((short.turn(y=90).move(side * (LEG_X + 0.012), level), short_grain))
    frame.append((long.move(y=FLOOR + 0.24), long_grain))
    return frame


def _fittings() -> Shape:
    """The dark of the joints, the plugs that hold the planks, and the coach bolts in the legs."""
    joints = box(RIGHT - LEFT - 0.002, THICKNESS - 0.003, FRONT - WALL - 0.02, 0).move(y=-THICKNESS / 2)
    spots = [a + share * (b - a) for a, b in pairwise(wood.JOINTS) for share in (0.27, 0.73)]
    plugs = cylinder(0.0042, 0.001, 0, 12).at([(LEG_X + 0.03, -0.0003, z) for z in spots]).mirror()
    head = ball(0.0075, 0.0075, 0.0035, sides=12) + cylinder(0.0105, 0.002, 0.0005).turn(x=90)
    level = -THICKNESS - APRON / 2
    heads = head.move(LEG_X, level, LEG_Z + LEG / 2) + head.turn(y=90).at(
        [(LEG_X + LEG / 2, level, z) for z in (-LEG_Z, LEG_Z)]
    )
    return join(joints.paint("joint"), plugs.paint("deal"), heads.mirror().paint("iron"))


def _spread(low: float, high: float, count: int) -> np.ndarray:
    """Places that crowd round 0, where the shade has most detail."""
    return 0.25 * np.sinh(np.linspace(np.arcsinh(low / 0.25), np.arcsinh(high / 0.25), count))


def _gloom(points: np.ndarray) -> np.ndarray:
    """Light falls away from the lamp's side of the bench, and little gets under it."""
    x, y, z = points.T
    pool = 0.3 + 0.7 / (1 + ((x + 0.05) / 1.05) ** 2 + ((y - 0.16) / 0.62) ** 2 + ((z - WALL) / 1.6) ** 2)
    beside = np.hypot(np.maximum(np.abs(x) - RIGHT + 0.1, 0), np.maximum(z - FRONT + 0.1, 0))
    under = np.exp(-((beside / 0.24) ** 2) - (np.maximum(y + 0.03, 0) / 0.05) ** 2)
    return pool * (1 - 0.75 * under)


def _wall() -> Shape:
    straight = ROOM_SIDE - ROOM_CURVE
    arc = np.linspace(0, np.pi / 2, 13)[1:]
    curve = np.column_stack([np.sin(arc), 1 - np.cos(arc)]) * ROOM_CURVE + (straight, PLASTER)
    end = np.vstack([curve, (ROOM_SIDE, ROOM_FRONT)])
    back = np.column_stack([np.linspace(-straight, straight, 41), np.full(41, PLASTER)])
    plan = np.vstack([end[::-1] * (-1, 1), back, end])

    inward = unit(np.gradient(plan, axis=0))[:, ::-1] * (-1, 1)

    def swept(profile: list[tuple[float, float]]) -> Shape:
        """Along the plan; each point of the profile is a height and how far it stands out."""
        points = [(x, y, z) for y, out in profile for x, z in plan + out * inward]
        return Shape.of(points, grid(len(profile), len(plan)))

    skirting = swept([(FLOOR + y, out) for y, out in SKIRTING]).paint("skirting")
    return (swept([(y, 0) for y in _spread(FLOOR, ROOM_TOP, 30)]).paint("wall") + skirting).shade(_gloom)


def _floor() -> Shape:
    xs, zs = _spread(-ROOM_SIDE, ROOM_SIDE, 31), _spread(PLASTER, ROOM_FRONT, 18)[::-1]
    points = [(x, FLOOR, z) for z in zs for x in xs]
    return Shape.of(points, grid(len(zs), len(xs))).paint("floor").shade(_gloom)
