"""What stands on a tile: a brick wall, a steel block or a thicket. Each is centred on the origin."""

from functools import cache
from itertools import pairwise

import numpy as np

from ....core.model import Material, Mesh, Primitive
from ....core.transforms import unit
from ....modelling.assembly import to_mesh
from ....modelling.masonry import boss
from ....modelling.outlines import rectangle
from ....modelling.palette import Paint, Palette
from ....modelling.pictures import centres, edge, noise, over, pictured, rgb, surface
from ....modelling.shape import Shape, join
from ....modelling.solids import ball, box
from ..sim.field import BRICK, STEEL, TREES
from .lands import LANDS, SNOW, SNOW_SHADE
from .scenery import leaves

NAMES = {BRICK: "brick", STEEL: "steel", TREES: "thicket"}
VARIANTS = 4
COURSE = 0.19  # the height of one row of bricks
WALL_HEIGHT = 4 * COURSE
_CELL = 128  # pixels along one picture in an atlas
_CLAYS = ("#b7603f", "#a85338", "#c2734b", "#9a4b36")
_MORTAR, _FRESH_SNOW = "#b9a58a", "#dfe2e8"


def variant(column: int, row: int) -> int:
    return (column * 7 + row * 13 + column * row // 3) % VARIANTS


@cache
def tile(letter: str, biome: str, number: int) -> Mesh:
    dice, name = np.random.default_rng(number), f"{NAMES[letter]}_{number}"
    if letter == TREES:
        return to_mesh(name, _thicket(number), _foliage(biome))
    snowy = LANDS[biome].snowy
    return Mesh(name, [_wall(number, dice, snowy) if letter == BRICK else _block(number, snowy)])


def _slab(width: float, length: float, height: float, slope: float) -> Shape:
    return boss(rectangle(width, length), height, slope).turn(x=-90)


def _wrapped(parts: list[tuple[Shape, int, int]], material: Material) -> Primitive:
    """Each part has one picture of a 4×4 atlas on each of its sides and another on top, and no underside."""
    points, normals, spots = [], [], []
    for shape, side, top in parts:
        corners = shape.points[shape.triangles]
        facing = unit(np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]))
        corners, facing = corners[facing[:, 1] > -0.9], facing[facing[:, 1] > -0.9]
        low, high = shape.bounds
        x, y, z = ((corners - low) / (high - low)).transpose(2, 0, 1)
        axis = abs(facing).argmax(axis=1)[:, None]
        cell = np.where(axis == 1, top, side)
        u, v = np.where(axis == 0, z, x), np.where(axis == 1, z, 1 - y)
        spots.append(np.stack([cell % 4 + 0.02 + 0.96 * u, cell // 4 + 0.02 + 0.96 * v], axis=-1) / 4)
        points.append(corners)
        normals.append(facing.repeat(3, axis=0))
    # The two halves of a face share their corners.
    rows = np.hstack([np.vstack(points).reshape(-1, 3), np.vstack(spots).reshape(-1, 2), np.vstack(normals)])
    rows, triangles = np.unique(rows.round(4) + 0.0, axis=0, return_inverse=True)
    return surface(rows[:, :3], triangles, rows[:, 3:5], material, unit(rows[:, 5:]))


def _atlas(cells: list[np.ndarray]) -> np.ndarray:
    cells = cells + cells[-1:] * (16 - len(cells))
    return np.vstack([np.hstack(cells[n : n + 4]) for n in range(0, 16, 4)])


def _wall(number: int, dice: np.random.Generator, snowy: bool) -> Primitive:
    """Three painted courses, and a fourth of real bricks that gives it an uneven top."""
    parts = [(box(1, 3 * COURSE, 1, 0).move(y=1.5 * COURSE), number, 12)]
    parts.append((box(0.93, 0.6 * COURSE, 0.93, 0).move(y=3.3 * COURSE), 12, 12))
    for row in range(4):
        joints = (0, 0.5, 1) if row % 2 else (0, 0.25, 0.75, 1)
        for start, end in pairwise(joints):
            clay = int(dice.integers(len(_CLAYS)))
            brick = _slab(end - start - 0.016, 0.236, COURSE * dice.uniform(0.86, 1.06), 0.013)
            parts.append((brick.move((start + end - 1) / 2, 3 * COURSE, row / 4 - 0.375), 4 + clay, 8 + clay))
    return _wrapped(parts, _brickwork(snowy))


@cache
def _brickwork(snowy: bool) -> Material:
    dice, (u, v) = np.random.default_rng(1), centres(_CELL)
    clays = np.array([rgb(clay) for clay in _CLAYS])

    def grain() -> np.ndarray:
        return 1 + 0.07 * noise(dice, _CELL, 6, 20, 50)[..., None]

    sides = []
    for _ in range(VARIANTS):
        course, down = np.divmod(v * 3, 1)
        place, along = np.divmod(u * 2 + 0.5 * (course % 2 == 0), 1)
        picture = clays[dice.integers(len(clays), size=(3, 3))[course.astype(int), place.astype(int)]]
        picture = picture * (1 + 0.16 * edge(down, 0.3, 0.14) - 0.25 * edge(down, 0.78, 1))[..., None]
        inside = np.minimum((0.5 - abs(along - 0.5)) * 0.5, (down - 0.07) * COURSE + 0.004)
        picture = over(picture, _MORTAR, edge(inside + 0.004 * noise(dice, _CELL, 24), 0.019, 0.009))
        sides.append(over(picture * grain(), "#40302a", 0.5 * edge(v, 0.55, 1.1)))
    faces = [clay * grain() * (1.06 - 0.2 * v[..., None]) for clay in clays]
    inside = np.minimum(0.5 - abs(u - 0.5), (0.5 - abs(v - 0.5)) / 2)
    tops = [over(clay * grain(), "#5e3528", 0.7 * edge(inside, 0.055, 0.025)) for clay in clays]
    if snowy:  # it covers the tops, with the joints just showing, and hangs over their edges
        snow = over(rgb(SNOW_SHADE), _FRESH_SNOW, 0.45 + 0.55 * edge(inside, -0.02, 0.16))
        tops = [over(top, snow, edge(noise(dice, _CELL, 3, 9) + 4 * inside, -0.75, -0.45)) for top in tops]
        faces = [
            over(face, _FRESH_SNOW, edge(v + 0.25 * noise(dice, _CELL, 4, 9), 0.42, 0.32)) for face in faces
        ]
    return pictured("brick", _atlas([*sides, *faces, *tops, rgb(_MORTAR) * grain() * 0.62]))


def _block(number: int, snowy: bool) -> Primitive:
    """Plated sides, a chamfer that catches the light, and a raised lid."""
    shoulder = WALL_HEIGHT - 0.04
    parts = [
        (_slab(0.99, 0.99, shoulder, 0.008), number, 8),
        (_slab(0.974, 0.974, 0.07, 0.065).move(y=shoulder), 8, 4 + number),
        (_slab(0.5, 0.5, 0.05, 0.045).move(y=shoulder + 0.07), 8, 9),
    ]
    return _wrapped(parts, _plating(snowy))


@cache
def _plating(snowy: bool) -> Material:
    dice, (u, v) = np.random.default_rng(2), centres(_CELL)
    x, y = abs(u - 0.5), abs(v - 0.5)
    out, bright = np.maximum(x, y), "#b4c0ca"

    def plate(colour: str) -> np.ndarray:
        picture = rgb(colour) * (1 + 0.07 * noise(dice, _CELL, 4, 14, 60)[..., None])
        return over(picture, "#7c4f34", 0.5 * edge(noise(dice, _CELL, 5, 18) + out, 0.85, 1.2))

    def riveted(picture: np.ndarray, at: float) -> np.ndarray:
        for drop, radius, colour in (
            (0.014, 0.05, "#1d2229"),
            (0, 0.036, "#8795a2"),
            (-0.01, 0.018, "#dde5ea"),
        ):
            across = np.minimum(abs(x - at), np.where(y > at / 2, x, 1))
            picture = over(
                picture,
                colour,
                edge(np.hypot(across, abs(v - 0.5 - drop) - at), radius + 0.008, radius - 0.004),
            )
        return picture

    sides, tops = [], []
    for _ in range(VARIANTS):
        side = over(plate("#505a64"), "#2c343e", 0.75 * edge(out, 0.3, 0.285) * edge(abs(x - y), 0.04, 0.06))
        side = over(side, bright, 0.5 * edge(out, 0.455, 0.48))
        sides.append(over(riveted(side, 0.385), "#1f2228", 0.5 * edge(v, 0.6, 1.1)))
        top = over(
            over(plate("#414a53"), bright, 0.7 * edge(out, 0.42, 0.445)), "#232931", edge(out, 0.3, 0.24)
        )
        tops.append(riveted(top, 0.345))
    lid = over(plate("#56616a"), bright, 0.7 * edge(out, 0.39, 0.43))
    lid = over(lid, SNOW, edge(out + 0.06 * noise(dice, _CELL, 6), 0.44, 0.38) * snowy)
    return pictured("steel", _atlas([*sides, *tops, plate("#77828b"), lid]), roughness=0.42, metal=0.35)


@cache
def _foliage(biome: str) -> Palette:
    usual, young, shaded = LANDS[biome].leaves
    return Palette("thicket", leaf=Paint(usual, 0.8, shadow=shaded), shoot=Paint(young, 0.8, shadow=usual))


@cache
def _thicket(number: int) -> Shape:
    """A leafy dome that overlaps its neighbours, and is tall enough to swallow a tank."""
    dice = np.random.default_rng(number)
    radius, rise = 0.64, 0.46 + 0.1 * number
    core = ball(radius, rise, square=2.4, sides=6).paint("leaf")
    core = core.warp(lambda p: p * np.where(p[:, 1:2] < 0, (1, 0.55 / rise, 1), 1))
    blades = leaves((radius * 0.92, rise), 34, 0.31, dice)
    crown = join(leaf.paint("shoot" if n < 13 or n % 7 == 0 else "leaf") for n, leaf in enumerate(blades))
    crown = crown.shade(lambda p: 0.5 + 0.9 * p[:, 1])
    x, z = dice.uniform(-0.07, 0.07, 2)
    return (core.shade(lambda p: 0.25 + 0.6 * p[:, 1]) + crown).turn(y=dice.uniform(0, 360)).move(x, 0.5, z)
