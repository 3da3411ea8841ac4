"""What stands round the field: its kerb and gateposts, low clutter, and the scenery's places."""

import math
from functools import cache
from typing import NamedTuple

import numpy as np

from ....core import measure
from ....core.model import Mesh, Model, Primitive
from ....core.pose import Surface
from ....modelling.assembly import assemble, to_mesh
from ....modelling.masonry import plate
from ....modelling.palette import Paint, Palette
from ....modelling.shape import Shape, join
from ....modelling.solids import ball, box, lathe
from ..sim.field import EMPTY, GATES, PLAYERS, SIZE, Plan
from .ground import beyond, letters
from .lands import LANDS, SNOW, SNOW_SHADE
from .scenery import tuft

PAINTS = Palette(
    "outskirts",
    concrete=Paint("#aaa79c", 0.9, shadow="#5d5b57"),
    stone=Paint("#96968e", 0.9, shadow="#46484a"),
    iron=Paint("#434a52", 0.5, 0.3),
    steel=Paint("#9aa7b0", 0.5, 0.2, shadow="#434c58"),
    rust=Paint("#8f5138", 0.8),
    blue=Paint("#3f7086", 0.7),
    yellow=Paint("#eab735", 0.7),
    lamp=Paint("#ff5238", 0.4, glow=1),
    canvas=Paint("#bfa976", 0.95),
    grass=Paint("#9db957", 0.9, shadow="#44682f"),
    straw=Paint("#b3a06a", 0.9),
    petal=Paint("#fbf0b8", 0.9),
    snow=Paint(SNOW, 0.9, shadow=SNOW_SHADE),
)
KERB = 0.5  # its width
TRIANGLES = 125_000  # for all the scenery: there is less of it when its models are heavy
_BEHIND = 0.42  # metres of height for each metre from the field, on the side where the camera starts


class Kind(NamedTuple):
    heights: tuple[float, float]
    radius: float  # the most that it may have, as a share of its height
    out: tuple[float, float]  # metres from the field
    square: bool = False  # it stands in line with the field
    sunk: float = 0.0  # share of its height


KINDS = {
    "environment-building": Kind((5.5, 8.5), 0.62, (10, 40), True),
    "stack": Kind((10, 16), 0.14, (13, 46)),
    "silo": Kind((3.5, 6), 0.6, (5, 36)),
    "freight": Kind((1.7, 2.3), 1.25, (3.5, 24), True),
    "environment-tree": Kind((3.4, 6.6), 0.4, (3.2, 48)),
    "environment-bush": Kind((0.6, 1.1), 1.5, (1.9, 12), sunk=0.08),
}


class Spot(NamedTuple):
    kind: str
    position: tuple[float, float, float]
    yaw: float
    scale: float
    radius: float
    height: float


def scatter(biome: str, seed: int, models: dict[str, Model]) -> list[Spot]:
    """Trees stand in groves, and nothing stands in another's place, however large the models are."""
    dice, counts = np.random.default_rng(seed % 2**32), LANDS[biome].scenery
    weight = sum(count * models[name].triangle_count for name, count in counts.items())
    share = min(1.0, TRIANGLES / (1.5 if LANDS[biome].snowy else 1) / weight)
    spots: list[Spot] = []
    taken = np.zeros((0, 3))
    for name, count in counts.items():
        kind, tries, placed = KINDS[name], 60 * count, 0
        points = measure.standing(Surface(models[name]))
        tall, wide = max(float(points[:, 1].max()), 1e-6), max(float(np.hypot(*points[:, ::2].T).max()), 1e-6)
        angles = dice.uniform(0, 2 * np.pi, tries)
        ways = np.array([np.sin(angles), np.cos(angles)])
        reach = SIZE / 2 / abs(ways).max(axis=0) + np.interp(dice.random(tries) ** 1.7, (0, 1), kind.out)
        xs, zs = ways * reach + SIZE / 2
        heights, out = dice.uniform(*kind.heights, tries), abs(ways * reach).max(axis=0) - SIZE / 2
        radii = heights * kind.radius
        good = (out - radii > KERB) & (
            (zs < SIZE) | (heights < _BEHIND * (out - radii)) | (beyond(xs, 0 * zs) > radii)
        )
        good &= np.sin(0.21 * xs + seed % 7) * np.sin(0.19 * zs + seed % 5) + dice.random(tries) > 0.45
        for x, z, height, radius in np.array([xs, zs, heights, radii]).T[good].tolist():
            if placed >= max(1, int(count * share)):
                break
            if (np.hypot(taken[:, 0] - x, taken[:, 1] - z) > 0.75 * (taken[:, 2] + radius)).all():
                turn = dice.integers(4) + dice.uniform(-1, 1) * (0.1 if kind.square else 0.5)
                if name == "environment-building" and placed % 3:  # mostly its front corner is to the field
                    turn += (math.atan2(SIZE / 2 - x, SIZE / 2 - z) // (np.pi / 2)) - round(turn)
                scale = min(height / tall, radius / wide)
                at = x, -kind.sunk * tall * scale, z
                spots.append(Spot(name, at, float(turn * np.pi / 2), scale, wide * scale, tall * scale))
                taken, placed = np.vstack([taken, (x, z, radius)]), placed + 1
    return spots


def snow_on(shape: Shape) -> Shape | None:
    """A ragged layer over whatever faces upwards. None if nothing does."""
    corners = shape.points[shape.triangles]
    facing = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    upward = facing[:, 1] > 0.25 * np.linalg.norm(facing, axis=1)
    if not upward.any():
        return None
    tops, size = Shape.of(shape.points, shape.triangles[upward]), float(np.ptp(shape.points, axis=0).max())
    drifts = 0.1 * np.sin(tops.points @ (41, 17, 29) / size)
    snow, _ = tops.split(lambda _: 0.6 - tops.normals[:, 1] + drifts)
    return snow.paint("snow").move(y=min(0.006 * size, 0.03)) if len(snow.triangles) else None


def is_card(primitive: Primitive) -> bool:
    """Whether its outline is in its texture rather than in its triangles."""
    json = primitive.material.json if primitive.material else {}
    return json.get("alphaMode", "OPAQUE") != "OPAQUE" and "baseColorTexture" in json.get(
        "pbrMetallicRoughness", {}
    )


def snow_cap(model: Model) -> Mesh | None:
    surface = Surface(model)
    solid = [surface.triangles[piece.triangles] for piece in surface.pieces if not is_card(piece.primitive)]
    snow = snow_on(Shape.of(measure.standing(surface), np.vstack(solid))) if solid else None
    return to_mesh("snow", snow, PAINTS) if snow else None


@cache
def works() -> dict[str, Model]:
    """The industrial biome's own scenery."""
    stack = lathe([(1.2, 0), (1.2, 1), (0.9, 1.2), (0.55, 11.4), (0.7, 11.5), (0.7, 12)], 10).paint("rust")
    for y in (8.4, 10.2):
        stack = stack.stripe("concrete", lambda p, y=y: p[:, 1] - y, 0.9)
    stack = stack.paint("iron", lambda p: 11.35 - p[:, 1]).paint("concrete", lambda p: p[:, 1] - 1.1)
    drum = lathe([(1.9, 0), (1.9, 3.2), (1.0, 3.75), (0.3, 3.9), (0.3, 4.1)], 14).paint("steel")
    silo = join(
        drum.stripe("rust", lambda p: p[:, 1] - 2.4, 0.5).shade(lambda p: 0.4 + p[:, 1] / 4),
        lathe([(1.97, 0), (1.97, 0.1)], 14).paint("iron").at([(0, y, 0) for y in (0, 1.1, 3.12)]),
        lathe([(0.14, 0), (0.14, 3.5)], 6).paint("yellow").at([(2.08, 0, 0), (2.02, 0, 0.42)]),
    )

    def container(paint: str) -> Shape:
        ribs = plate(0.16, 0.9, 0.05).at([(0.38 * n, 0, 0.55) for n in range(-3, 4)])
        return join(box(2.8, 1.1, 1.1, 0.04).shade(0.75), ribs, ribs.turn(y=180)).paint(paint).move(y=0.55)

    freight = join(
        container("blue").move(z=-0.62),
        container("rust").move(0.4, 0, 0.62),
        container("steel").turn(y=14).move(y=1.1),
    )
    return {
        name: assemble(PAINTS, {name: s}) for name, s in dict(stack=stack, silo=silo, freight=freight).items()
    }


@cache
def _kerb() -> Shape:
    """Blocks along the field's edge, hazard paint at the gates, and a lamp on each side of those."""
    block = box(1.96, 0.4, KERB, 0.06).move(y=0.04).shade(lambda p: 0.55 + 2 * p[:, 1])
    side = join(
        block.paint("concrete").shade(1 - 0.13 * (n * n % 3) - 0.1 * (n % 2)).move(x, 0, (SIZE + KERB) / 2)
        for n, x in enumerate(range(1 - SIZE // 2, SIZE // 2, 2))
    )
    corner = (
        box(KERB + 0.1, 0.5, KERB + 0.1, 0.06).paint("yellow").move((SIZE + KERB) / 2, 0.1, (SIZE + KERB) / 2)
    )
    post = join(
        box(0.46, 1.15, 0.46, 0.05)
        .taper(0.8)
        .paint("concrete")
        .move(y=0.575)
        .stripe("rust", lambda p: p[:, 1] - 0.8, 0.22),
        lathe([(0.17, 1.15), (0.17, 1.22)], 8).paint("iron"),
        ball(0.14, sides=8).paint("lamp").move(y=1.3),
    )
    boom = box(2.2, 0.16, 0.1, 0.02).paint("yellow").move(y=0.62)
    for x in (-0.7, -0.23, 0.23, 0.7):
        boom = boom.stripe("iron", lambda p, x=x: p[:, 0] - x + p[:, 1] - 0.62, 0.22)
    gates = (post.move(x=1.25).mirror() + boom).at([(x, 0, -KERB / 2 - 0.04) for x, _ in GATES])
    return (side + corner).around(4).move(SIZE / 2, 0, SIZE / 2) + gates


def clutter(plan: Plan, seed: int) -> Mesh:
    """The kerb, and things too low to hide a tank: sandbags, traps and rocks outside it, and weeds."""
    land, dice = LANDS[plan.biome], np.random.default_rng(seed % 2**32)
    beam = box(0.09, 0.8, 0.09, 0).paint("iron").turn(x=52).move(y=0.26)
    bag = ball(0.3, 0.11, 0.18, square=3, sides=6).paint("canvas").shade(lambda p: 0.75 + 3 * p[:, 1])
    rock = ball(0.36, 0.26, 0.28, sides=6).turn(20, 0, 15).paint("stone").shade(lambda p: 0.55 + 2 * p[:, 1])
    barrel = lathe([(0.19, 0), (0.19, 0.5)], 8).paint("blue" if land.snowy else "rust")
    things = [
        beam.around(3),
        bag.at([(-0.52, 0.09, 0), (0, 0.09, 0.05), (0.52, 0.09, 0), (-0.26, 0.27, 0), (0.26, 0.27, 0.02)]),
        barrel.stripe("iron", lambda p: p[:, 1] - 0.25, 0.07).at([(0, 0, 0), (0.42, 0, 0.1)])
        if land.paved
        else rock + rock.scale(0.5).move(0.45, 0, 0.15),
    ]
    solid = [_kerb()]
    for n in range(32):
        thing = things[n % 3].turn(y=dice.uniform(-25, 25))
        along, out = (n // 4 - 3.5 + dice.uniform(-0.3, 0.3)) * 3.6, SIZE / 2 + dice.uniform(1.5, 3.4)
        solid.append(thing.move(along, 0, out).turn(y=90 * n).move(SIZE / 2, 0, SIZE / 2))
    whole = join(solid)
    if land.snowy and (snow := snow_on(join(solid[1:]))):
        whole += snow
    green = not (land.snowy or land.paved)
    weeds = [tuft(0.19 + 0.04 * n, 3, dice).paint("grass" if green else "straw") for n in range(4)]
    if green:
        weeds[0] += ball(0.04, sides=4).paint("petal").at([(0.08, 0.17, 0), (-0.07, 0.13, 0.1)])
    x, z = dice.uniform(-6, SIZE + 6, (2, 520 if green else 180))
    under = letters(plan)[z.astype(int).clip(0, SIZE - 1), x.astype(int).clip(0, SIZE - 1)]
    bare = np.min(
        [np.maximum(abs(x - a), abs(z - b)) for a, b in (*GATES, *PLAYERS, (SIZE / 2, SIZE - 1))], axis=0
    )
    free = (beyond(x, z) > KERB) | (
        (under == EMPTY) & (bare > 1.1) & (not land.paved) & (np.arange(len(x)) % 3 == 0)
    )
    places = np.column_stack([x, 0 * x, z])[free]
    return to_mesh("clutter", join(whole, (weed.at(places[n::4]) for n, weed in enumerate(weeds))), PAINTS)
