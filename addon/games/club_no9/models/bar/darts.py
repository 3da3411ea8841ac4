"""A bristle dartboard, the cabinet that it hangs in, and a dart."""

import math
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from .....core.model import Mesh, Model, Node, Primitive
from .....modelling.assembly import to_mesh
from .....modelling.fittings import lengthwise
from .....modelling.lettering import text
from .....modelling.outlines import circle, rectangle, rounded
from .....modelling.palette import Paint, Palette
from .....modelling.pictures import centres, edge, enlarged, noise, over, pictured, rgb, surface
from .....modelling.shape import Shape, join
from .....modelling.solids import ball, extrude, lathe, loft, torus
from .....modelling.world import World
from ...sim.bar import darts_board as board
from ...sim.bar.darts_places import BOARD_FRONT, FACING, SLATE, SLATE_DEPTH, rack, turned, world
from ..paints import matt, self_lit
from ..walls import slab
from .darts_figures import strokes

PALETTE = Palette(
    "darts",
    wire=Paint("#dcdfe2", 0.35, 0.3, shadow="#5c6066"),
    white=Paint("#f4efe2", 0.5),
    band=Paint("#26221f", 0.5),
    walnut=Paint("#63351b", 0.45, shadow="#1e0e07"),
    oak=Paint("#96562a", 0.45, shadow="#35190b"),
    brass=Paint("#e2b04e", 0.3, 0.4, shadow="#6b4414"),
    baize=Paint("#1d6148", 1.0, shadow="#04140f"),
    pink=Paint("#ff4f8b", 0.4, shadow="#a01c4c"),
)
DARK, PALE, RED, GREEN = "#1b1917", "#ead9ab", "#cf2a27", "#178a4c"
THICKNESS, WIRE = 0.038, 0.00055
NUMBERS, NUMBER_HEIGHT = 0.197, 0.024  # the radius at which they stand
DART_LENGTH = 0.16
_PIXELS = 1024
_SELF_LIT = 0.7  # as under its own lamp


def build(name: str) -> Model:
    primitives = {"dartboard": _board, "dart": _dart, "dart-cabinet": _cabinet}[name]()
    return Model([Node(name, mesh=Mesh(name, primitives))])


def furnish(level: World) -> None:
    level.place("dart_cabinet", "dart-cabinet", world((0, 0, -board.WALL_DEPTH)), FACING)
    front = level.asset("dartboard").bounds[1][2]
    level.place("dartboard", "dartboard", world((0, 0, BOARD_FRONT - front)), FACING)
    _, high = level.asset("dart").bounds
    for number in range(3):
        x, y, z, right, up = rack(number)
        dart = level.place("dart", "dart", world((x, y + high[2], z)))
        dart.rotation = np.array(turned(right, up))


def _drawn(shape: Shape) -> Primitive:
    primitive = to_mesh("", shape, PALETTE).primitives[0]
    primitive.material = self_lit(PALETTE.material, _SELF_LIT)
    return primitive


# The board


def face() -> np.ndarray:
    """Dyed sisal, from edge to edge of the board, pricked where people aim."""
    dice = np.random.default_rng(180)
    across, down = centres(_PIXELS)
    x, y = np.broadcast_arrays((2 * across - 1) * board.RADIUS, (1 - 2 * down) * board.RADIUS)
    radius = np.hypot(x, y)
    ring, odd = np.searchsorted(board.RINGS, radius), np.rint(np.arctan2(x, y) / board.SECTOR).astype(int) % 2
    single, multiple = (DARK, PALE), (RED, GREEN)
    dyes = ((RED, RED), (GREEN, GREEN), single, multiple, single, multiple, (DARK, DARK))
    picture = np.array([[rgb(dye) for dye in both] for both in dyes])[ring, odd]
    fibres = enlarged(dice.uniform(-1, 1, (300, 300)), _PIXELS, _PIXELS) + 0.5 * noise(dice, _PIXELS, 9, 40)
    picture = picture * (1 + 0.05 * fibres[..., None]) + 0.018 * fibres[..., None]
    worn = 0.001 + sum(0.03 * np.exp(-(x**2 + (y - at) ** 2) / 0.035**2) for at in (0, board.TREBLE[0]))
    picture = over(picture, "#4a3d2c", 0.5 * (dice.random(radius.shape) < worn))
    return np.clip(picture * (1 - 0.12 * edge(-y, -0.1, 0.25))[..., None], 0, 1)


def _wire(path: np.ndarray, radius: float) -> Shape:
    return loft(np.column_stack([path, np.zeros(len(path))]), radius, 5, 1, 0.5)


def _hoop(radius: float, thickness: float) -> Shape:
    return lengthwise(torus(radius, thickness, 80 if radius > 0.05 else 28, 5))


def spider() -> Shape:
    """The wires between the beds."""
    spoke = _wire(np.array([(0, board.OUTER_BULL), (0, board.DOUBLE[1] + 0.006)]), WIRE)
    spokes = (spoke.turn(z=math.degrees((n + 0.5) * board.SECTOR)) for n in range(len(board.SECTORS)))
    return join(spokes, (_hoop(ring, WIRE) for ring in board.RINGS)).paint("wire")


def _board() -> list[Primitive]:
    numbers = (
        _wire(path + NUMBERS * np.array([math.sin(n * board.SECTOR), math.cos(n * board.SECTOR)]), 0.0013)
        for n, number in enumerate(board.SECTORS)
        for path in strokes(number, NUMBER_HEIGHT)
    )
    ring = join(numbers, _hoop(0.2185, 0.0012)).paint("white").move(z=BOARD_FRONT - 0.0013)
    side = [(board.RADIUS, -THICKNESS), (board.RADIUS, -0.002), (board.RADIUS - 0.001, -0.001)]
    body = lengthwise(lathe(side, 80)).paint("band")
    rim = _hoop(board.RADIUS - 0.0012, 0.0012).paint("wire").shade(0.4)
    outline = np.vstack([(0, 0), circle(board.RADIUS - 0.001, 80)])
    fan = [(0, 1 + n, 1 + (n + 1) % 80) for n in range(80)]
    uv = 0.5 + outline * (1, -1) / (2 * board.RADIUS)
    sisal = matt(self_lit(pictured("sisal", face(), 1.0), _SELF_LIT))
    disc = surface(np.column_stack([outline, np.zeros(len(outline))]), fan, uv, sisal, (0, 0, 1))
    return [disc, _drawn(join(spider(), ring, body, rim))]


# The cabinet, with its origin on the wall behind the bull


def _lamplight(spread: float) -> Callable[[np.ndarray], np.ndarray]:
    return lambda p: np.clip(1.1 - np.hypot(p[:, 0] * 0.75, (p[:, 1] - 0.25) * 0.8) / spread, 0.15, 1)


def _moulding(width: float, height: float, rim: float, depth: float) -> Shape:
    """Round an opening, with a line of brass inside it."""

    def band(outset: float, deep: float, bevel: float) -> Shape:
        outline = rectangle(width + 2 * outset, height + 2 * outset)
        return extrude(outline, deep, bevel, [rectangle(width, height)]).move(z=deep / 2)

    return band(rim, depth, 0.004).paint("oak") + band(0.003, depth + 0.001, 0).paint("brass")


def _slates(front: float) -> Primitive:
    """Wiped many times, and never clean."""
    dice, (middle, width, height) = np.random.default_rng(301), SLATE
    across, down = centres(256)
    wipes = np.sin(70 * np.hypot(across - 0.2, 1.4 * down - 1.6) + 5 * noise(dice, 256, 4))
    dust = edge(noise(dice, 256, 3, 9, 60), -0.3, 1.2) * (0.09 + 0.025 * wipes) + 0.08 * edge(down, 0.8, 1)
    picture = over(np.full((256, 256, 3), rgb("#222928")), "#d8dcd6", dust)
    corners = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])
    points = np.vstack([corners * (width / 2, height / 2) + np.array([x, 0]) for x in (-middle, middle)])
    uv = 0.5 + points / (2 * middle + width, -height)
    triangles = [(n, n + k, n + k + 1) for n in (0, 4) for k in (1, 2)]
    slate = matt(self_lit(pictured("slate", picture), _SELF_LIT))
    return surface(np.column_stack([points, np.full(8, front)]), triangles, uv, slate, (0, 0, 1))


def _pediment(half: float, depth: float) -> Shape:
    """A swept top with a moulded edge, a plaque for the name, and a finial at each end."""
    x = np.linspace(-1, 1, 25)
    top = np.column_stack([x * (half - 0.03), 0.018 + 0.052 * edge(np.abs(x), 1, 0.25)])
    plaque = rounded(rectangle(0.225, 0.04), 0.014)
    finial = lathe([(0.013, 0), (0.006, 0.008), (0.013, 0.02), (0.009, 0.031), (0.002, 0.044)], 12)
    return join(
        extrude([(top[0, 0], 0), *top, (top[-1, 0], 0)], depth).move(z=depth / 2).paint("walnut"),
        loft(np.insert(top, 2, depth, axis=1), 0.006, 6, 1).paint("oak"),
        extrude(plaque * (1.02, 1.12), 0.003).move(0, 0.028, depth).paint("brass"),
        extrude(plaque, 0.005).move(0, 0.028, depth).paint("baize").shade(0.6),
        finial.move(half - 0.008, 0, depth / 2 + 0.006).paint("brass").mirror(),
    )


def _brasses(x: float, y: float, rim: float) -> Shape:
    """A pinned bracket on each corner of a frame."""
    half, arm = 0.4 * rim, 2 * rim
    outline = [
        (half, half),
        (-arm, half),
        (half - arm, -half),
        (-half, -half),
        (-half, half - arm),
        (half, -arm),
    ]
    corner = extrude(outline, 0.002).shade(0.8) + ball(0.004, 0.004, 0.003, sides=8)
    pair = corner.move(x, y).paint("brass").mirror()
    return pair + pair.turn(z=180)


def _cabinet() -> list[Primitive]:
    (wide, high), back, rim = board.CABINET, board.WALL_DEPTH - board.CABINET_DEPTH, 0.024
    middle, slate_width, slate_height = SLATE
    half = middle - slate_width / 2 - rim - 0.004

    def board_shadow(p: np.ndarray) -> np.ndarray:
        return 0.1 + 0.9 * edge(np.hypot(p[:, 0], p[:, 1] + 0.02), board.RADIUS - 0.01, board.RADIUS + 0.035)

    baize = slab("baize", (rim - half, half - rim), (rim - high, high - rim), (0, back), 0, 0.02).shade(
        board_shadow
    )
    case = _moulding(2 * (half - rim), slate_height, rim, back + 0.012)
    front = board.WALL_DEPTH - SLATE_DEPTH
    across, up = (-slate_width / 2, slate_width / 2), (-slate_height / 2, slate_height / 2)
    door = join(
        _moulding(slate_width, slate_height, rim, front + 0.008),
        slab("walnut", across, (up[0] - 0.006, up[0] + 0.008), (0, front + 0.034), 0.004),
        ball(0.007, sides=10).move(wide - middle - rim / 2, 0, front + 0.014).paint("brass"),
    ).move(middle)
    knuckle = lathe([(0.005, -0.025), (0.005, 0.025)], 10, 0.002).paint("brass")
    hinges = knuckle.at([(half + 0.002, y, back + 0.012) for y in (-0.18, 0.18)])
    chalk = lathe([(0.005, -0.026), (0.0045, 0.026)], 10, 0.001).turn(z=90, y=8).paint("white")
    woodwork = join(
        case,
        (door + hinges).mirror(),
        slab("walnut", (-half - 0.012, half + 0.012), (high, high + 0.016), (0, back + 0.026), 0.005),
        slab("walnut", (-half - 0.012, half + 0.012), (-high - 0.016, -high), (0, back + 0.026), 0.005),
        _pediment(half, back).move(y=high + 0.014),
        _brasses(half - rim / 2, high - rim / 2, rim).move(z=back + 0.012),
        _brasses(slate_width / 2 + rim / 2, high - rim / 2, rim).move(middle, 0, front + 0.008).mirror(),
        chalk.move(-middle + 0.05, up[0] + 0.013, front + 0.02),
    )
    name = text("CLUB No.9", 0.19, 0.026, 0.002, 1500).move(0, high + 0.042, back + 0.003).paint("brass")
    return [_drawn(join(baize.shade(_lamplight(0.9)), woodwork.shade(_lamplight(1.0)), name)), _slates(front)]


def oche() -> Shape:
    """The strip on the floor that a thrower's toes stay behind."""
    x, _, z = world((0, 0, board.OCHE - 0.02))
    strip = slab("brass", (-0.35, 0.35), (0, 0.012), (-0.02, 0.02), 0.004)
    return strip.turn(y=math.degrees(FACING)).move(x, 0, z)


# The dart, pointing along +Z


def _dart() -> list[Primitive]:
    """Drawn standing on its point."""
    point = lathe([(0.0002, 0), (0.0011, 0.012), (0.0012, 0.032)], 8).paint("wire")
    grip = [(0.0041 - 0.0006 * (n % 2), 0.042 + 0.0016 * n) for n in range(17)]
    barrel = lathe([(0.0014, 0.03), (0.0033, 0.036), *grip, (0.0038, 0.074), (0.0029, 0.081)], 14)
    barrel = barrel.paint("brass")
    for height in (0.045, 0.0514, 0.0578, 0.0642):
        barrel = barrel.stripe("walnut", lambda p, height=height: p[:, 1] - height, 0.0016)
    stem = lathe([(0.0028, 0.081), (0.0017, 0.1), (0.0016, 0.126)], 10).paint("band")
    outline = rounded([(0, 0.114), (0.018, 0.134), (0.018, 0.154), (0.006, DART_LENGTH), (0, 0.156)], 0.003)
    vane = (
        extrude(outline, 0.0005)
        .paint("pink")
        .stripe("white", lambda p: p[:, 1] - 0.5 * p[:, 0] - 0.138, 0.005)
    )
    # Lit as if tilted to the tail: edge on, they would show black from the oche.
    vane = replace(vane, normals=0.6 * vane.normals * (1, 0, 1) + np.array([0, 0.8, 0]))
    vane = replace(vane, normals=vane.normals / np.linalg.norm(vane.normals, axis=1, keepdims=True))
    flights = (vane.turn(y=45 + 90 * n).shade(1 - 0.3 * (n % 2)) for n in range(4))
    return [_drawn(join(point, barrel, stem, flights).turn(x=-90))]
