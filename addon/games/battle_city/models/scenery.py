"""The three environment slots: a ruined block of flats, a pine and a bush. Each stands on the origin."""

from collections.abc import Sequence

import numpy as np

from ....core.model import Model
from ....core.transforms import unit
from ....modelling.assembly import assemble
from ....modelling.masonry import pane, panel, plate
from ....modelling.outlines import rectangle
from ....modelling.palette import Paint, Palette
from ....modelling.shape import Shape, join
from ....modelling.solids import ball, box, extrude, grid, lathe
from ....slots.spec import Spec

PAINTS = Palette(
    "scenery",
    plaster=Paint("#c4b596", 0.9, shadow="#5f5a4e"),
    concrete=Paint("#9f9c93", 0.9, shadow="#55534f"),
    brick=Paint("#9f5b40", 0.9),
    soot=Paint("#45423f", 0.9, shadow="#1b1c20"),
    teal=Paint("#5f9391", 0.7),
    rust=Paint("#8a4b2d", 0.7),
    bark=Paint("#86593a", 0.9),
    needles=Paint("#6b9f52", 0.9, shadow="#143c36"),
    leaf=Paint("#6f9f4a", 0.8, shadow="#22492c"),
    berry=Paint("#e8523c", 0.5),
    shoot=Paint("#b2c95c", 0.8, shadow="#4a7233"),
)
_STOREY, _BAY, _WALL = 1.7, 1.4, 0.24
_WIDE, _DEEP = 4 * _BAY, 3 * _BAY
_GOLDEN = 137.5  # degrees between one leaf and the next


def build(spec: Spec) -> Model:
    name = spec.name.removeprefix("environment-")
    return assemble(PAINTS, {name: {"building": building, "tree": pine, "bush": bush}[name]()})


def _wall(storeys: Sequence[int], dice: np.random.Generator) -> Shape:
    """Facing +Z, with so many storeys left in each bay. Where it is not whole, its top is jagged."""
    left = -len(storeys) * _BAY / 2
    top, windows, trim = [], [], []
    for bay, count in enumerate(storeys):
        x, y = left + bay * _BAY, count * _STOREY + 0.3
        if count == 4:
            top += [(x + 0.02 * (bay > 0), y + 0.2)] * (bay == 0 or storeys[bay - 1] < 4)
            top += [(x + _BAY, y + 0.2)] * (bay == len(storeys) - 1 or storeys[bay + 1] < 4)
            continue
        rises = np.sort(dice.uniform(0, 1.1, 3))[:: 1 if storeys[0] < storeys[-1] else -1]
        top += [(x + along * _BAY, y + up) for along, up in zip((0.12, 0.5, 0.88), rises, strict=True)]
        bare = [(0.17, -0.12), (1.23, -0.12), (1.23, rises[2]), (0.7, rises[1]), (0.17, rises[0])]
        trim.append(extrude(bare, _WALL + 0.03).paint("brick").move(x, y + 0.01, -_WALL / 2))
    for bay, count in enumerate(storeys):
        for storey in range(count):
            x, y, luck = left + (bay + 0.5) * _BAY, (storey + 0.58) * _STOREY, dice.random()
            windows.append(rectangle(0.74, 0.92) + dice.normal((x, y), 0.012, (4, 2)))
            if luck < 0.16:
                trim.append(pane(0.95, 0.17).paint("bark").turn(z=25 - 300 * luck).move(x, y, 0.02))
            elif luck < 0.42:
                trim.append(pane(0.3, 0.92).paint("teal").turn(z=luck * 30 - 9).move(x - 0.42, y, 0.02))
            elif luck < 0.6:
                scar = [(-0.6, -0.2), (0.1, -0.26), (0.5, -0.05), (0.3, 0.16), (-0.45, 0.18)]
                trim.append(panel(scar).paint("brick").move(x, y - 0.68, 0.012))
            elif luck < 0.85:
                trim.append(pane(0.06, 0.92).paint("concrete").move(x, y, -0.08))
    top[0], top[-1] = (left, top[0][1]), (-left, top[-1][1])
    wall = extrude([(-left, 0), (left, 0), *top], _WALL, holes=windows).move(z=-_WALL / 2).paint("plaster")
    stains = dice.uniform(0.4, 1.0, 64)
    wall = wall.shade(lambda p: stains[(p[:, 0] * 7 + p[:, 1] * 13).astype(int) % 64] * (0.6 + p[:, 1] / 6))
    return join(wall.shade(lambda p: np.where(p[:, 2] < -_WALL / 2, 0.3, 1)), trim)


def building() -> Shape:
    """Four storeys, of which a shell has taken the front right corner and bared the floors."""
    dice = np.random.default_rng(3)
    walls = [
        _wall((4, 4, 3, 1), dice).move(z=_DEEP / 2),
        _wall((1, 2, 3), dice).scale(0.99, 1, 1).move(z=_WIDE / 2 + 0.01).turn(y=90),
        _wall((3, 4, 4, 4), dice).move(z=_DEEP / 2).turn(y=180),
        _wall((4, 4, 4), dice).scale(0.99, 1, 1).move(z=_WIDE / 2 + 0.01).turn(y=270),
    ]
    x, z = _WIDE / 2 + 0.09, _DEEP / 2 + 0.09
    breaks = [
        [(x, z)],
        [(x, 0.5), (1.9, 0.7), (1.7, 1.5), (1.3, z)],
        [(x, -0.9), (1.6, -0.5), (1.3, 0.9), (0.9, z)],
        [(1.3, -z), (0.7, -0.8), (0.9, 0.2), (0.1, 1.0), (-0.1, z)],
    ]
    floors = [
        extrude([(-x, z), (-x, -z), *[(x, -z)] * (n < 4), *edge], 0.14).turn(x=90).move(y=n * _STOREY + 0.1)
        for n, edge in enumerate(breaks, 1)
    ]
    rooms = [
        box(_WIDE - 0.6, _STOREY, _DEEP - 0.6, 0).move(y=_STOREY / 2),
        box(2.3, 3 * _STOREY, _DEEP - 0.6, 0).move(-1.35, 2.5 * _STOREY),
    ]
    # The inner wall that the shell laid open, with each flat's wallpaper and door.
    bared = [
        (pane(_DEEP - 0.6, _STOREY).paint(paper).shade(0.55) + door).move(y=(n + 0.5) * _STOREY)
        for n, paper in enumerate(("plaster", "brick", "teal"), 1)
        for door in [pane(0.6, 1.2).paint("soot").move(0.8 * (-1) ** n, -0.1, 0.02)]
    ]
    balcony = join(
        box(1.2, 0.1, 0.55, 0).paint("concrete").move(z=0.27),
        plate(1.2, 0.42, 0.06).paint("teal").move(0, 0.28, 0.5),
    )
    rubble = [
        box(0.9 - 0.05 * n, 0.3, 0.5, 0)
        .paint(("concrete", "brick", "plaster")[n % 3])
        .turn(*dice.uniform(-30, 30, 3) * (1, 6, 1))
        .move(0.5 + 0.07 * n, 0.75 - 0.045 * n)
        .turn(y=_GOLDEN * n)
        for n in range(8)
    ]
    heap = lathe([(1.35, 0), (0.8, 0.55), (0, 0.95)], 7).paint("concrete").shade(0.55)
    rod = lathe([(0.03, 0), (0, 0.9)], 3).paint("rust")
    return join(
        walls,
        join(floors).paint("concrete"),
        join(rooms).paint("soot").shade(0.4),
        join(bared).turn(y=90).move(-0.19, 0, 0),
        box(_WIDE + 0.2, 0.42, _DEEP + 0.2, 0).paint("concrete").shade(0.6).move(y=0.21),
        box(1.7, 0.13, 1.5, 0).paint("concrete").turn(z=-38, x=12).move(1.75, 2.55, 1.0),
        balcony.at([(-2.1, n * _STOREY + 0.2, _DEEP / 2) for n in (1, 2)]),
        balcony.turn(z=-16, x=14).move(-0.7, 3 * _STOREY + 0.1, _DEEP / 2),
        plate(0.9, 1.45, 0.14).paint("rust").move(-0.7, 0.75, _DEEP / 2),
        box(1.3, 0.1, 0.7, 0).paint("concrete").turn(z=6).move(-0.7, 1.58, _DEEP / 2 + 0.3),
        box(0.55, 1.1, 0.8, 0).paint("brick").move(-1.9, 4 * _STOREY + 0.7, -1.0),
        lathe([(0.45, 0), (0.45, 0.8), (0, 1.05)], 7).paint("rust").move(-1.1, 4 * _STOREY + 0.15, 0.7),
        [rod.turn(z=-50 - 14 * n).move(0.7, 4 * _STOREY + 0.1, 0.3 - 0.5 * n) for n in range(3)],
        join(heap, rubble).move(x - 0.6, 0, z - 0.3),
    )


def _boughs(radius: float, rise: float, count: int, dice: np.random.Generator) -> Shape:
    """A whorl of plump, drooping branches, each of its own length, and lightest at its tip."""
    tips = np.arange(2 * count) % 2 == 0
    angles = (np.arange(2 * count) + dice.uniform(-0.3, 0.3, 2 * count)) * np.pi / count
    reach = radius * np.where(tips, dice.uniform(0.88, 1.15, 2 * count), 0.74)
    droop = np.where(tips, -0.2 * reach * dice.uniform(0.6, 1.4, 2 * count), 0.06)
    rings = [
        (0 * reach, 0 * droop + 0.2 * rise),
        (reach, droop),
        ((0.5 + 0.12 * tips) * reach, (0.3 + 0.12 * tips) * rise),
        (0 * reach, 0 * droop + rise),
    ]
    points = np.array([np.column_stack([r * np.sin(angles), y, r * np.cos(angles)]) for r, y in rings])
    under, over = (
        Shape.of(part.reshape(-1, 3), grid(len(part), 2 * count, wrap=True))
        for part in (points[:2], points[1:])
    )
    over = over.shade(lambda p: (np.hypot(p[:, 0], p[:, 2]) / radius) ** 1.3)
    return (under.shade(0.05) + over).paint("needles")


def pine() -> Shape:
    dice = np.random.default_rng(5)
    trunk = lathe([(0.3, 0), (0.2, 0.4), (0.15, 1.8)], 6).paint("bark")
    root = lathe([(0.16, 0), (0, 0.62)], 3).paint("bark").turn(x=105).move(y=0.2)
    stub = lathe([(0.06, 0), (0, 0.7)], 3).paint("bark")
    tiers = [(1.55, 1.45, 8), (1.3, 2.2, 7), (1.05, 2.9, 7), (0.76, 3.55, 6), (0.47, 4.15, 5)]
    crown = [
        _boughs(radius, 0.7 + 0.5 * radius, count, dice).turn(x=dice.uniform(3, 9), y=_GOLDEN * n).move(y=y)
        for n, (radius, y, count) in enumerate(tiers)
    ]
    tree = join(trunk.shade(lambda p: 1 - p[:, 1] / 2), root.around(3), stub.turn(z=68).move(y=0.7), crown)
    tree = tree.warp(lambda p: p + 0.13 * np.sin(p[:, 1:2] * 0.9) * (1, 0, 0.4))
    return tree.move(y=-tree.bounds[0][1])


def leaves(radii: Sequence[float], count: int, length: float, dice: np.random.Generator) -> list[Shape]:
    """Folded leaves that stand off the top of an ellipsoid, lit as if they were part of it."""
    blade = np.array([(0, 0, -0.4), (-0.36, 0.1, 0.1), (0, 0.05, 0.7), (0.36, 0.1, 0.1)]) * length
    leaf = Shape.of(blade, [(0, 1, 2), (0, 2, 3)])
    found = []
    for n in range(count):
        up = 1 - 0.95 * (n + 0.5) / count
        out = np.sqrt(1 - up * up)
        tilted = leaf.turn(x=np.degrees(np.arccos(up)) * 0.7 - 24, y=dice.uniform(-35, 35))
        placed = tilted.move(0, up * radii[1], out * radii[0]).turn(y=_GOLDEN * n)
        normals = unit(placed.normals + unit(placed.points))
        light = min(0.45 + 0.5 * up + 0.25 * dice.random(), 1)
        found.append(Shape(placed.points, normals, placed.triangles, placed.colours, placed.light * light))
    return found


def tuft(height: float, blades: int, dice: np.random.Generator) -> Shape:
    """Three-sided blades of grass that lean apart."""
    spike = Shape.of(
        [(0.08, 0, 0), (-0.04, 0, -0.07), (-0.04, 0, 0.07), (0, 1, 0)], [(0, 1, 3), (1, 2, 3), (2, 0, 3)]
    ).shade(lambda p: 0.35 + p[:, 1])
    return join(
        spike.scale(height * dice.uniform(0.7, 1.1)).move(z=0.03).turn(x=dice.uniform(8, 36), y=_GOLDEN * n)
        for n in range(blades)
    )


def bush() -> Shape:
    """Three leafy cushions with berries on them, among tufts of grass."""
    dice = np.random.default_rng(8)
    parts = []
    for radius, count, x, z in ((0.52, 48, 0, 0), (0.38, 28, 0.54, 0.18), (0.34, 24, -0.52, -0.08)):
        core = ball(radius, square=2.3, sides=8).paint("leaf").shade(lambda p: 0.3 + 0.7 * p[:, 1])
        blades = leaves((radius, radius), count, 0.27, dice)
        berry = ball(0.055, sides=4).paint("berry").move(y=1.17 * radius)
        berries = [berry.turn(x=35 + 11 * n, y=_GOLDEN * n) for n in range(count // 9)]
        lump = join(
            core, berries, (leaf.paint("leaf" if n % 3 else "shoot") for n, leaf in enumerate(blades))
        )
        parts.append(lump.warp(lambda p, r=radius: p * (1, 0.85, 1) + (0, 0.85 * r, 0)).move(x, 0, z))
    spots = [(0.15, 0.56), (-0.45, 0.36), (0.85, -0.15), (-0.3, -0.5)]
    return join(parts, (tuft(0.5, 5, dice).paint("shoot").move(x, 0, z) for x, z in spots))
