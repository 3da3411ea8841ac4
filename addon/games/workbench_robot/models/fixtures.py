"""The things that stay where they are: the pad, the jar, the cloth and the bowl."""

import numpy as np

from ....core.model import Material, Model, Node
from ....modelling.assembly import assemble, to_mesh
from ....modelling.occlusion import occlude
from ....modelling.outlines import circle
from ....modelling.shape import Shape, join
from ....modelling.solids import box, cylinder, extrude, grid, lathe, loft, torus
from ..sim import bench
from .paints import PALETTE, finished
from .toys import hex_bolt

# Without a picture, its alpha also shows in Solid mode.
GLASS = Material(
    {
        "name": "glass",
        "alphaMode": "BLEND",
        "pbrMetallicRoughness": {
            "baseColorFactor": [0.62, 0.78, 0.8, 0.2],
            "metallicFactor": 0.0,
            "roughnessFactor": 0.14,
        },
    }
)
_LIGHTNING = [(0.3, 1), (-0.55, -0.14), (-0.06, -0.14), (-0.3, -1), (0.55, 0.18), (0.06, 0.18)]
_CABLE = 0.0029  # its radius


def _from_axis(points: np.ndarray) -> np.ndarray:
    return np.hypot(points[:, 0], points[:, 2])


def pad() -> Model:
    """A screwed steel bezel on a rubber foot, round a winding of dull copper and a lightning mark."""
    radius, top = bench.PAD_RADIUS, bench.PAD_HEIGHT
    face = top - 0.00045

    def ring(inner: float, outer: float) -> Shape:
        section = [(outer, face - 0.002), (outer - 0.0008, top), (inner + 0.0008, top), (inner, face)]
        points = [(r * x, y, -r * z) for r, y in section for x, z in circle(1, 48)]
        return Shape.of(points, grid(len(section), 48, wrap=True))

    foot = lathe([(radius, 0), (radius, 0.002), (radius - 0.004, face - 0.001)], 48).paint("rubber")
    plate = lathe([(radius - 0.01, 0.001), (radius - 0.01, face)], 48).paint("slate").shade(0.55)
    bezel = ring(radius - 0.021, radius - 0.005).paint("steel")
    winding = join(ring(r, r + 0.0062) for r in np.arange(0.052, 0.088, 0.0085)).paint("copper")
    slot = box(0.0065, 0.0004, 0.0012, 0).paint("steel").turn(y=35).move(y=0.0003)
    screws = (
        (cylinder(0.0042, 0.0006, 0, 10).paint("rubber") + slot).move(radius - 0.013, top - 0.0001).around(8)
    )
    clamps = box(0.05, 0.0012, 0.011, 0.0004).paint("slate").move(0.072, top - 0.0003).around(4).turn(y=45)
    mark = extrude(np.array(_LIGHTNING) * 0.036, 0.0009).turn(x=-90).move(y=face).paint("linen")
    disc = join(foot, plate, bezel, winding, screws, clamps, mark)
    return assemble(PALETTE, {"pad": disc + occlude(_cable(), 0.008, strength=0.7)})


def _cable() -> Shape:
    """From a plug in the disc's edge, up through a loose coil, and away behind the bench."""
    x, z = np.subtract(bench.COIL, bench.PAD)
    wall, edge = bench.WALL - bench.PAD[1], -bench.PAD_RADIUS
    turns = np.arange(0, 4.3, 1 / 8)
    angles = 2 * np.pi * turns + 0.2
    radii = bench.COIL_RADIUS - _CABLE - 0.003 * (1 - np.cos(3.9 * turns))
    heights = _CABLE + turns / turns[-1] * (bench.COIL_HEIGHT - 2 * _CABLE)
    coil = np.column_stack([x - radii * np.sin(angles), heights, z + radii * np.cos(angles)])
    lead = [(0, _CABLE, edge - 0.012), (-0.004, _CABLE, edge - 0.03), (-0.03, _CABLE, edge - 0.042)]
    lead += [(x + 0.05, _CABLE, z + 0.014), (x + 0.022, _CABLE, z + 0.031)]
    away = [
        (x - 0.034, 0.014, z - 0.018),
        (x - 0.036, 0.006, wall + 0.006),
        (x - 0.036, _CABLE, wall - 0.008),
    ]
    plug = box(0.014, 0.0075, 0.02, 0.002, 2).move(0, 0.00375, edge - 0.006).paint("slate")
    return plug + loft(np.vstack([lead, coil, away]), _CABLE, sides=8, steps=3).paint("rubber")


def jar() -> Model:
    """An open preserving jar. Its lip, thread and foot are solid, which outlines it in any light."""
    radius, height = bench.JAR_RADIUS, bench.JAR_HEIGHT
    neck = 0.86 * radius
    outside = [(radius, 0.001), (radius, 0.73 * height), (neck, 0.84 * height), (neck, 1.2 * height)]
    wall, _ = lathe(outside, 40, 0.007, 4).split(lambda p: p[:, 1] - (height - 0.002))
    edges = join(
        torus(neck - 0.0006, 0.0022, 40).move(y=height - 0.0022),
        torus(neck, 0.0017, 40, 6).turn(z=2).move(y=height - 0.0095),
        torus(radius - 0.0038, 0.0024, 40).move(y=0.0024),
    )
    gleam = loft([(0, y * height, radius) for y in (0.2, 0.42, 0.64)], (0.0008, 0.0016, 0.0019), 6, 2)
    edges += gleam.move(z=-radius).scale(1, 1, 0.2).move(z=radius - 0.0002).turn(y=-18)
    contents = edges.paint("glass_edge") + _label() + occlude(_heap(), 0.008, strength=0.8)
    model = assemble(PALETTE, {"jar": contents})
    glass = to_mesh("glass", wall.paint("glass_edge"), PALETTE)
    glass.primitives[0].material = GLASS
    del glass.primitives[0].attributes["TEXCOORD_0"]
    model.nodes.append(Node("glass", mesh=glass))
    return model


def _label() -> Shape:
    """A strip of tape, stuck on askew, with a bolt drawn on it."""

    def stuck(left: float, right: float, half: float, lift: float) -> Shape:
        out = bench.JAR_RADIUS + lift
        angles = np.linspace(left, right, 7) / out
        points = [(out * np.sin(a), y + 0.003 * a, out * np.cos(a)) for y in (-half, half) for a in angles]
        return Shape.of(points, grid(2, len(angles)))

    drawing = stuck(-0.013, -0.007, 0.0055, 0.0004) + stuck(-0.007, 0.013, 0.0024, 0.0004)
    tape = stuck(-0.022, 0.022, 0.0095, 0.0002).paint("linen")
    return (tape + drawing.paint("joint")).turn(y=22).move(y=0.56 * bench.JAR_HEIGHT)


def _heap() -> Shape:
    """Layers of bolts, each lying round the glass, about a dark core that stands for those within."""
    rng = np.random.default_rng(4)
    one, room = hex_bolt(threads=4, sides=7), bench.JAR_RADIUS - 0.002
    levels = np.linspace(0.013, bench.JAR_FILL - 0.008, 4)
    spots = [(y, 72 * i + 41 * n, 0.03) for n, y in enumerate(levels) for i in range(5)]
    spots += [(levels[-1] + 0.001, 120 * i, 0.01) for i in range(3)]
    bolts = []
    for y, angle, out in spots:
        laid = one.turn(x=rng.uniform(-22, 22), y=rng.choice([0, 180]) + rng.uniform(-28, 28), z=angle)
        laid = laid.paint(str(rng.choice(["steel", "iron", "iron"]))).move(out, y)
        while _from_axis(laid.points).max() > room:
            laid = laid.move(-0.001)
        bolts.append(laid.turn(y=angle))
    depth = bench.JAR_FILL - 0.016
    return join(bolts, cylinder(0.024, depth, 0.004, 12).move(y=0.003 + depth / 2).paint("iron").shade(0.1))


def cloth() -> Model:
    """A checked cloth rolled along X, a little slumped, pinched by two ties and with a bow on each."""
    half, radius, thickness, turns = bench.CLOTH_LENGTH / 2, bench.CLOTH_RADIUS, 0.0042, 3.6
    ties = np.array([-0.42, 0.42]) * half
    share = np.linspace(0, 1, 50)
    angles = 2 * np.pi * turns * (share - 1) + np.radians(78)
    ways = np.column_stack([np.cos(angles), np.sin(angles)])  # (y, z)
    middle = (0.003 + share * (radius - 0.003 - thickness / 2))[:, None]
    lip = ways[-1:] * middle[-1] + 0.0018 * ways[-1:, ::-1] * (-1, 1)
    spiral = np.vstack([ways * (middle + thickness / 2), lip, (ways * (middle - thickness / 2))[::-1]])
    centre = np.vstack([ways * middle, ways[-1:] * middle[-1], (ways * middle)[::-1]])
    stations = np.sort(np.r_[np.linspace(-half + 0.002, half - 0.002, 8), ties - 0.006, ties, ties + 0.006])
    rings = [(-half, centre), *((x, spiral) for x in stations), (half, centre)]
    points = np.vstack([np.column_stack([np.full(len(ring), x), ring]) for x, ring in rings])
    roll = Shape.of(points, grid(len(rings), len(spiral), wrap=True)).paint("linen")
    for place, width in ((0.82, 0.011), (0.66, 0.004)):
        roll = roll.stripe("denim", lambda p, place=place: np.abs(p[:, 0]) - place * half, width)
    for y in (-0.006, 0.013):  # on the outermost turn alone
        roll = roll.stripe(
            "denim", lambda p, y=y: p[:, 1] - y, 0.004, lambda p: 0.8 * radius - np.hypot(p[:, 1], p[:, 2])
        )
    twine = torus(0.8 * radius / 0.86, 0.0013, 24, 6).turn(z=90).paint("twine")
    twine = twine.at([(x + step, 0, 0) for x in ties for step in (-0.0012, 0.0012)])
    loop = [(0, 0, 0), (0.007, 0.004, 0), (0.012, 0.002, 0.001), (0.007, -0.002, 0.001), (0, 0, 0.001)]
    bow = loft([*loop, (-0.006, -0.009, -0.001)], 0.0011, 4, 2).mirror().paint("twine")
    twine += bow.move(z=radius).turn(x=-35).at([(x, 0, 0) for x in ties])

    def slumped(p: np.ndarray) -> np.ndarray:
        pinch = 1 - 0.14 * np.exp(-(((p[:, :1] - ties) / 0.012) ** 2)).sum(axis=1)
        wave = 1 + 0.025 * np.sin(70 * p[:, 0] + 130 * p[:, 1])
        x = p[:, 0] * (1 - 0.07 * (p[:, 1] ** 2 + p[:, 2] ** 2) / radius**2)
        return np.column_stack([x, p[:, 1] * pinch * wave * 0.92, p[:, 2] * pinch])

    shape = (roll + twine).warp(slumped)
    low, high = shape.bounds
    return finished("cloth", shape.move(0, -low[1], -(low + high)[2] / 2), 0.006)


def bowl() -> Model:
    """Pressed tin with a rolled rim, two rings in its floor and one old dent."""
    radius, height, floor = bench.BOWL_RADIUS, bench.BOWL_HEIGHT, bench.BOWL_FLOOR
    flat, roll = bench.BOWL_FLAT * radius, 0.0019
    sweep = np.linspace(0, 1.15, 7)
    rise = np.column_stack([np.sin(sweep) / np.sin(sweep[-1]), (1 - np.cos(sweep)) / (1 - np.cos(sweep[-1]))])
    inside = (flat, floor) + rise * (radius - flat - 1.5 * roll, height - floor - roll)
    outside = (flat, 0) + rise * (radius - flat - 0.6 * roll, height - 1.4 * roll)
    rings = [(r * flat, floor) for r in (0.8, 0.4)]
    dish = lathe([*outside, *inside[::-1], *rings], 48).paint("tin")
    dish = dish.shade(
        lambda p: np.interp(_from_axis(p), (0.4 * flat, flat, 0.85 * radius, radius), (1, 0.7, 0.4, 0.9))
    )
    for share in (0.5, 0.9):
        dish = dish.stripe("steel", lambda p, share=share: _from_axis(p) - share * flat, 0.004)
    shape = dish + torus(radius - roll, roll, 48).move(y=height - roll).paint("tin")
    # Painted gleams, so that it is tin and not china where there is nothing to mirror.
    shape = shape.shade(lambda p: 0.76 + 0.24 * np.cos(4 * np.arctan2(p[:, 0], p[:, 2]) + 2))
    dent = np.array([0.5, 0, 0.86]) * radius + (0, height, 0)

    def dented(p: np.ndarray) -> np.ndarray:
        return p - np.exp(-((p - dent) ** 2).sum(axis=1, keepdims=True) / 0.012**2) * (0.0008, 0.002, 0.0014)

    return finished("bowl", shape.warp(dented), 0.012)
