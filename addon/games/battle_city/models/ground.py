"""The ground of one stage: the worn floor, its pools and ice, and the country beyond."""

from functools import cache

import numpy as np

from ....core.model import Material, Mesh, Primitive
from ....modelling.pictures import (
    centres,
    edge,
    enlarged,
    noise,
    over,
    pictured,
    rgb,
    squares,
    strips,
    surface,
)
from ....modelling.shape import Shape
from ..sim.field import BRICK, EAGLE, EMPTY, GATES, ICE, PLAYERS, SIZE, STEEL, TREES, WATER, Plan
from .lands import LANDS

PATCH = SIZE // 2  # metres after which the turf repeats, and the width of the verge round the field
COUNTRY = 14  # patches across all the ground there is
FAR = COUNTRY * PATCH / 2  # from the middle of the field to where it ends
WATER_LEVEL, SWELL = -0.17, 0.04
_PATCH_PIXELS, _FLOOR_PIXELS = 512, 1024
COUNTRY_PIXELS = 32 * COUNTRY
_BED = -0.42
_SLUSH = "#8896b2"  # the field is trodden, so that walls with snow on them stand out from it
_RIPPLE = 4.0  # metres after which the water's picture repeats
_TRACK = 0.52  # from the middle of a tank to the middle of a track


def letters(plan: Plan) -> np.ndarray:
    return np.array([list(row) for row in plan.rows])


def beyond(x: np.ndarray, z: np.ndarray, margin: float = 0.0) -> np.ndarray:
    """Metres outside the field, or outside a square so much wider on each side."""
    return np.hypot(*(np.maximum(abs(along - SIZE / 2) - SIZE / 2 - margin, 0) for along in (x, z)))


def meshes(plan: Plan, seed: int) -> dict[str, Mesh]:
    """What differs from stage to stage. One without pools or ice has no "water" or "ice"."""
    cells = letters(plan)
    parts = {"floor": _floor(cells, plan.biome, seed)}
    if (cells == WATER).any():
        points, triangles = squares(cells == WATER, 2)
        points[:, 1], uv = waves(points[:, 0], points[:, 2], 0.0)
        parts["water"] = [surface(points, triangles, uv, _water(plan.biome))]
    if (cells == ICE).any():
        points, triangles = squares(cells == ICE)
        parts["ice"] = [surface(points, triangles, points[:, ::2] / 4, _ice())]
    return {name: Mesh(name, primitives) for name, primitives in parts.items()}


def surroundings(biome: str) -> dict[str, Mesh]:
    parts = {"marks": _marks(), "verge": [_verge(biome)], "country": [_country(biome)]}
    return {name: Mesh(name, primitives) for name, primitives in parts.items()}


def waves(x: np.ndarray, z: np.ndarray, seconds: float) -> tuple[np.ndarray, np.ndarray]:
    """The water's height and its place in its picture. Both follow from where it is, not from the tile."""
    long, short = np.sin(1.5 * x + 0.9 * z - 1.7 * seconds), np.sin(2.3 * z - 1.1 * x - 2.3 * seconds)
    drift = 0.04 * seconds % 1
    uv = np.column_stack([(x + 0.07 * short) / _RIPPLE - drift, (z + 0.07 * long) / _RIPPLE - drift])
    return WATER_LEVEL + SWELL * (0.6 * long + 0.4 * short), uv


@cache
def _turf(biome: str) -> np.ndarray:
    land, dice, size = LANDS[biome], np.random.default_rng(4), _PATCH_PIXELS
    usual, light, dark = land.turf
    clumps, fine = noise(dice, size, 70, 150), noise(dice, size, 230)
    picture = over(rgb(usual), light, 0.8 * edge(noise(dice, size, 5, 13, 31) + 0.3 * clumps, 0, 0.8))
    picture = over(picture, dark, 0.7 * edge(noise(dice, size, 7, 19, 41) + 0.4 * clumps, 0.1, 0.8))
    return picture * (1 + (0.015 if land.snowy else 0.06) * (clumps + fine))[..., None]


def _floor(cells: np.ndarray, biome: str, seed: int) -> list[Primitive]:
    """Level, but for the pools' beds, whose banks slope down from the edges of their tiles."""
    dice = np.random.default_rng(seed % 2**32)
    material = pictured("floor", _floor_picture(cells, biome, dice))
    points, triangles = squares(~np.isin(cells, (WATER, ICE)))
    parts = [surface(points, triangles, points[:, ::2] / SIZE, material)]
    if (cells == WATER).any():
        points, triangles = squares(cells == WATER, 3)
        wet = np.pad((cells == WATER).repeat(3, 0).repeat(3, 1), 1)
        open_water = wet[1:, 1:] & wet[:-1, 1:] & wet[1:, :-1] & wet[:-1, :-1]
        x, _, z = np.rint(points * 3).astype(int).T
        points[:, 1] = open_water[z, x] * _BED * dice.uniform(0.75, 1.25, len(points))
        bed = Shape.of(points, triangles[points[triangles, 1].max(axis=1) > WATER_LEVEL])
        parts.append(surface(bed.points, bed.triangles, bed.points[:, ::2] / SIZE, material, bed.normals))
    return parts


def _floor_picture(cells: np.ndarray, biome: str, dice: np.random.Generator) -> np.ndarray:
    land, size = LANDS[biome], _FLOOR_PIXELS

    def near(kinds: str, blur: float) -> np.ndarray:
        return enlarged(np.isin(cells, list(kinds)), size, size, blur, wrap=False)

    # Both are too fine for anyone to see them repeat.
    grit, chips = (np.tile(noise(dice, size // 4, *cells), (4, 4)) for cells in ((28, 75), (52,)))
    patches = noise(dice, size, 9, 22, 50)
    turf = over(_turf(biome), _SLUSH, 0.55) if land.snowy else _turf(biome)
    picture = _paving(dice, grit) if land.paved else np.tile(turf, (2, 2, 1))
    ruts, trodden = _ruts(np.isin(cells, (EMPTY, TREES)), dice)
    walls, trees, shore, ice = near(BRICK + STEEL, 0.4), near(TREES, 0.7), near(WATER, 0.45), near(ICE, 0.4)
    for rows in strips(size, size):
        fine, broad = grit[rows], patches[rows]
        wear = edge(trodden[rows] + 0.55 * broad + 0.22 * fine, 0.3, 0.85) * (0.5 if land.paved else 0.85)
        strip = over(picture[rows], over(rgb("#000000"), land.worn, 1 + 0.07 * fine), wear)
        strip = over(strip, land.rut, ruts[rows] * np.clip(0.42 + 0.4 * broad + 0.15 * fine, 0, 1))
        # What a wall leaves when it is shot away.
        rubble = over(rgb(land.rut) * 0.5 + rgb(land.worn) * 0.5, "#b4603c", edge(chips[rows], 0.3, 0.45))
        strip = over(strip, rubble, 0.8 * edge(walls[rows] + 0.25 * fine, 0.35, 0.75))
        strip = over(strip, land.leaves[2], 0.75 * edge(trees[rows], 0.05, 0.7))
        if shore[rows].any():
            strip = over(strip, land.bank, edge(shore[rows] + 0.12 * fine, 0.12, 0.45))
            strip = over(strip, land.water[2], edge(shore[rows] + 0.04 * fine, 0.63, 0.7))
        if ice[rows].any():
            strip = over(strip, "#e6f1f6", 0.85 * edge(ice[rows] + 0.2 * fine, 0.15, 0.5))
        picture[rows] = strip
    return picture


def _paving(dice: np.random.Generator, grit: np.ndarray) -> np.ndarray:
    """Concrete slabs two tiles wide, cracked and stained with oil."""
    size, count = len(grit), SIZE // 2
    tones = enlarged(dice.uniform(-1, 1, (count, count)), size, size, 0.01, wrap=False)
    picture = rgb("#97958e") * (1 + 0.06 * tones + 0.035 * grit)[..., None]
    joints = np.maximum(*(abs(along * count % 1 - 0.5) for along in centres(size)))
    cracks = edge(abs(noise(dice, size, 16, 60, 150)), 0.03, 0) * edge(noise(dice, size, 8), 0.1, 0.4)
    picture = over(picture, "#45443f", 0.7 * np.maximum(edge(joints, 0.478, 0.495), cracks))
    return over(picture, "#3b3835", 0.5 * edge(noise(dice, size, 20, 55) + 0.1 * grit, 0.6, 0.85))


def _ruts(clear: np.ndarray, dice: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    """The prints of tracks along some of the lanes that a tank fits, and the bare earth round them."""
    size = _FLOOR_PIXELS
    metres = centres(size)[0][0] * SIZE
    found = []
    for rows in (clear, clear.T):
        prints, bare = np.zeros((2, size, size), np.float32)
        lanes, last = rows[1:] & rows[:-1], -SIZE
        for middle, lane in enumerate(lanes, 1):
            long = np.convolve(np.convolve(lane, np.ones(5), "same") == 5, np.ones(5), "same") > 0
            if middle - last < 3 or long.sum() < 8 or dice.random() < 0.25:
                continue
            last, band = middle, abs(metres - middle) < 1.6
            along = enlarged(long[None], 1, size, 1.0, wrap=False)
            off = abs(metres[band, None] - middle - 0.1 * np.sin(0.6 * metres + dice.uniform(0, 6)))
            prints[band] += along * edge(abs(off - _TRACK), 0.17, 0.11) * (0.72 + 0.28 * np.sin(30 * metres))
            bare[band] += along * edge(off, 1.4, 0.5) * 0.62
        found.append((prints, bare))
    (prints, bare), (prints_down, bare_down) = found
    return np.maximum(prints, prints_down.T), np.maximum(bare, bare_down.T)


def _ring(width: int, hole: int) -> tuple[np.ndarray, np.ndarray]:
    """A square so many patches wide, less a smaller one, round the middle of the field."""
    points, triangles = squares(
        np.pad(np.zeros((hole, hole), bool), (width - hole) // 2, constant_values=True)
    )
    return (points - (width / 2 - 1, 0, width / 2 - 1)) * PATCH, triangles


@cache
def _verge(biome: str) -> Primitive:
    points, triangles = _ring(4, 2)
    return surface(points, triangles, points[:, ::2] / PATCH, pictured("verge", _turf(biome), repeats=True))


def country_places() -> tuple[np.ndarray, np.ndarray]:
    """The x and z of each pixel of the country's picture."""
    across, down = centres(COUNTRY_PIXELS)
    return (2 * across - 1) * FAR + SIZE / 2, (2 * down - 1) * FAR + SIZE / 2


@cache
def _country(biome: str) -> Primitive:
    land = LANDS[biome]
    pixels, dice = COUNTRY_PIXELS // COUNTRY, np.random.default_rng(6)
    patch = _turf(biome).reshape(pixels, -1, pixels, _PATCH_PIXELS // pixels, 3).mean(axis=(1, 3))
    picture, out = np.tile(patch, (COUNTRY, COUNTRY, 1)), edge(beyond(*country_places(), PATCH), 0, 6)
    for colour in (*land.turf[1:], land.worn):
        picture = over(picture, colour, 0.6 * out * edge(noise(dice, COUNTRY_PIXELS, 14, 40), 0.1, 0.6))
    points, triangles = _ring(COUNTRY, 4)
    return surface(
        points, triangles, (points[:, ::2] - SIZE / 2) / (2 * FAR) + 0.5, pictured("country", picture)
    )


@cache
def _marks() -> list[Primitive]:
    """Plates in the ground: red chevrons at the gates, a star for each player, and paving for the eagle."""
    u, v = centres(128)
    x, y = u - 0.5, v - 0.5
    out, round_ = np.maximum(abs(x), abs(y)), np.hypot(x, y)
    worn = 1 + 0.09 * noise(np.random.default_rng(7), 128, 6, 30)[..., None]
    gate = over(rgb("#3b3e44"), "#e0503a", edge(abs((y + abs(x)) * 3.2 % 1 - 0.5), 0.26, 0.21) * (out < 0.33))
    hazard = over(rgb("#26272b"), "#eebb35", edge(abs((x + y) * 5 % 1 - 0.5), 0.28, 0.22))
    gate = over(gate, hazard, edge(out, 0.39, 0.4))
    point = abs((np.arctan2(x, -y) / np.pi * 2.5 + 0.5) % 1 - 0.5) * np.pi / 2.5
    star = edge(round_ * np.cos(point - 1.257), 0.092, 0.08) + edge(abs(round_ - 0.37), 0.03, 0.02)
    slab = over(rgb("#6f7164"), "#4a4c44", edge(out, 0.455, 0.47))
    pictures = np.hstack([gate * worn, over(slab, "#e6d796", 0.85 * star) * worn, slab * worn, slab])
    material, (square, triangles) = pictured("marks", pictures), squares(np.ones((1, 1), bool))
    places = [(at, n) for n, group in enumerate((GATES, PLAYERS, [EAGLE])) for at in group]
    points = [(square - (0.5, 0, 0.5)) * 1.94 + (x, 0.008, z) for (x, z), _ in places]
    uv = [(square[:, ::2] * 0.98 + (n + 0.01, 0.01)) / (4, 1) for _, n in places]
    return [surface(points, [triangles + 4 * n for n in range(len(places))], uv, material)]


@cache
def _water(biome: str) -> Material:
    deep, shallow, crest = LANDS[biome].water
    dice, size = np.random.default_rng(9), 256
    swell = noise(dice, size, 4, 9)
    picture = over(rgb(deep), shallow, edge(swell, -0.7, 0.7))
    phase = centres(size)[1] * 9 + 0.75 * noise(dice, size, 6, 15)
    picture = picture * (1 + 0.09 * np.sin(2 * np.pi * phase))[..., None]
    crests = edge(abs(phase % 1 - 0.3), 0.1, 0.02) * edge(noise(dice, size, 11), -0.1, 0.45)
    return pictured("water", over(picture, crest, 0.75 * crests), roughness=0.16, repeats=True)


@cache
def _ice() -> Material:
    """Partly clear, so that the view can stand the walls' reflections under it."""
    dice, size = np.random.default_rng(10), 512
    u, v = centres(size)
    picture = over(rgb("#86c3e2"), "#c8e9f5", edge(noise(dice, size, 3, 8), -0.7, 0.8))
    gleam = edge(abs((u + v) * 3 % 1 - 0.5), 0.09, 0.05) + edge(abs((u + v) * 3 % 1 - 0.68), 0.025, 0.01)
    picture = over(picture, "#f4fcff", 0.45 * gleam)
    seeds = dice.random((14, 2, 1, 1), np.float32)
    apart = np.sort(np.hypot(*((np.array([u, v]) - seeds + 0.5) % 1 - 0.5).transpose(1, 0, 2, 3)), axis=0)
    picture = over(picture, "#ffffff", 0.8 * edge(apart[1] - apart[0], 0.007, 0.001))
    return pictured("ice", picture, roughness=0.08, alpha=0.45, repeats=True)
