"""The floor, the brickwork and the ceiling: each one picture, with the lamplight painted in."""

import numpy as np

from ....core.model import Material, Primitive
from ....modelling.pictures import edge, enlarged, over, pictured, rgb, surface
from ..sim import layout
from . import neon, views
from .lamplight import exposed, light_on
from .paints import matt, self_lit
from .walls import BACK, DADO, PICTURE, SCONCE_HEIGHT, WINDOW, Wall

_PIXELS = 136  # to a metre
_QUAD, _CORNERS = [(0, 1, 2), (0, 2, 3)], np.array([(0, 1), (1, 1), (1, 0), (0, 0)])
_BLOCK, _BLOCKS_LONG = 0.11, 5  # of the parquet
_BRICK_ROWS, _BRICK_COLUMNS = 11, 32  # pixels
_GLARE = 0.7  # metres
_HALOS = {"pink": (1.0, 0.13, 0.42), "blue": (0.08, 0.62, 0.95)}
# Each with its field and border colours.
_RUGS = (
    *(
        (layout.Box("rug", *table.centre, table.half[0] + 0.7, table.half[1] + 0.7), "#a3282a", "#24365a")
        for table in layout.TABLES.values()
    ),
    (layout.Box("rug", layout.FIREPLACE.x, -3.45, 1.25, 0.8), "#2f5a55", "#8f2a24"),
    (layout.Box("rug", layout.DOOR_X, 4.85, 0.8, 0.5), "#2f5a55", "#8f2a24"),
)


def _middles(start: float, end: float, count: int) -> np.ndarray:
    return (start + (np.arange(count) + 0.5) * (end - start) / count).astype(np.float32)


def _lit(picture: np.ndarray, coarse: np.ndarray) -> np.ndarray:
    """Under light that was worked out on a coarser grid."""
    height, width, _ = picture.shape
    gains = [enlarged(part, height, width, 1.0, wrap=False) for part in np.moveaxis(exposed(coarse), -1, 0)]
    return picture * np.stack(gains, axis=-1)


def _plain(name: str, picture: np.ndarray) -> Material:
    return matt(self_lit(pictured(name, picture)))


def _level_light(height: float, facing: float) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    x, z = np.meshgrid(_middles(layout.LEFT, layout.RIGHT, 150), _middles(layout.BACK, layout.FRONT, 110))
    points = np.stack([x, 0 * x + height, z], axis=-1)
    light = light_on(points.reshape(-1, 3), np.array([0, facing, 0])).reshape(points.shape)
    from_walls = np.minimum(layout.RIGHT - abs(x), layout.FRONT - abs(z))
    return light * (0.45 + 0.55 * edge(from_walls, 0, 0.7))[..., None], x, z


def _level(x: float, z: float, half_x: float, half_z: float, y: float, material: Material) -> Primitive:
    """Part of a picture of the whole plan. Above head height it faces down."""
    plan = (_CORNERS * 2 - 1) * (half_x, half_z) + (x, z)
    uv, way = plan / (layout.WIDTH, layout.DEPTH) + 0.5, -1 if y > 2 else 1
    return surface(np.insert(plan, 1, y, axis=1), np.array(_QUAD)[:, ::way], uv, material, (0, way, 0))


def floor(dice: np.random.Generator) -> list[Primitive]:
    xs = _middles(layout.LEFT, layout.RIGHT, int(layout.WIDTH * _PIXELS))
    zs = _middles(layout.BACK, layout.FRONT, int(layout.DEPTH * _PIXELS))
    picture = _parquet(dice, xs[None], zs[:, None])
    for rug, field, border in _RUGS:
        columns, rows = (
            np.flatnonzero(abs(xs - rug.x) < rug.half_x),
            np.flatnonzero(abs(zs - rug.z) < rug.half_z),
        )
        woven = _rug(abs(xs[columns] - rug.x)[None], abs(zs[rows] - rug.z)[:, None], rug, field, border)
        picture[np.ix_(rows, columns)] = woven
    light, x, z = _level_light(0, 1)
    for thing in layout.OBSTACLES:
        soft, dark = (0.42, 0.93) if thing.name in layout.TABLES else (0.22, 0.8)
        if isinstance(thing, layout.Circle):
            outside = np.hypot(x - thing.x, z - thing.z) - thing.radius
        else:
            outside = np.maximum(abs(x - thing.x) - thing.half_x, abs(z - thing.z) - thing.half_z)
        light *= 1 - dark * edge(outside, soft, -soft / 2)[..., None]
    boards = self_lit(pictured("parquet", _lit(picture, light), roughness=0.42))
    rough = boards.json["pbrMetallicRoughness"] | {"roughnessFactor": 1.0}
    wool = Material(boards.json | {"name": "rugs", "pbrMetallicRoughness": rough})
    rugs = [_level(*rug[1:], 0.006, wool) for rug, _, _ in _RUGS]
    return [_level(0, 0, layout.RIGHT, layout.FRONT, 0, boards), *rugs]


def _parquet(dice: np.random.Generator, x: np.ndarray, z: np.ndarray) -> np.ndarray:
    """Herringbone. One repeat is worked out, and each block then takes a tone of its own."""
    scale = np.float32(1 / _BLOCK / np.sqrt(2))
    u, v = (x + z + 20) * scale, (z - x + 20) * scale
    i, j = u.astype(np.int16), v.astype(np.int16)
    step = (i - j) % (2 * _BLOCKS_LONG)
    lying = step < _BLOCKS_LONG
    u, v = u - i, v - j
    back = np.where(lying, step, 2 * _BLOCKS_LONG - 1 - step)
    along, across = np.where(lying, u, v) + back, np.where(lying, v, u)
    block = ((i - back * lying).astype(np.int32) * 131 + (j - back * ~lying) * 17) & 1023
    grain = dice.uniform(0.72, 1.08, (1024, 1)) * dice.uniform(0.94, 1.06, (1024, 6))
    tone = grain.astype(np.float32).take(block * 6 + (across * 5.99).astype(np.int32))
    joint = np.minimum(np.minimum(across, 1 - across), np.minimum(along, _BLOCKS_LONG - along))
    tone *= np.minimum(0.5 + joint * 6, 1) * (1 - np.float32(0.1) * lying)
    return np.stack([tone * part for part in rgb("#b57648")], axis=-1)


def _rug(x: np.ndarray, z: np.ndarray, rug: layout.Box, field: str, border: str) -> np.ndarray:
    """`x` and `z` are distances from its middle."""
    gold, inset = "#dcae62", np.minimum(rug.half_x - x, rug.half_z - z)
    diamond = abs(x / 0.3 % 1 - 0.5) + abs(z / 0.3 % 1 - 0.5)
    picture = np.broadcast_to(rgb(field), (*inset.shape, 3))
    picture = over(picture, border, edge(abs(diamond - 0.5), 0.07, 0.03) * 0.7)
    picture = over(picture, gold, edge(abs(diamond - 0.13), 0.07, 0.03) * 0.7)
    picture = over(picture, border, inset < 0.34)
    along = np.where(rug.half_x - x < rug.half_z - z, z, x)
    motif = abs(along / 0.2 % 1 - 0.5) * 0.2 + abs(inset - 0.19)
    picture = over(picture, field, edge(motif, 0.075, 0.065))
    picture = over(picture, gold, edge(abs(motif - 0.07), 0.014, 0.004) + edge(motif, 0.025, 0.015))
    return over(picture, gold, edge(abs(abs(inset - 0.19) - 0.135), 0.017, 0.009))


def ceiling(dice: np.random.Generator) -> Primitive:
    boards, rows, columns = 66, 66 * 8, 512
    tone = enlarged(dice.uniform(0.75, 1.05, (boards, 5)), boards, columns).repeat(rows // boards, axis=0)
    tone[:: rows // boards] *= 0.55
    picture = _lit(tone[..., None] * rgb("#7d5a42"), _level_light(layout.HEIGHT, -1)[0])
    return _level(0, 0, layout.RIGHT, layout.FRONT, layout.HEIGHT, _plain("ceiling", picture))


def brickwork(dice: np.random.Generator, wall: Wall) -> Primitive:
    half, low, high = wall.length / 2, DADO - 0.05, layout.HEIGHT
    xs = _middles(-half, half, int(wall.length * _PIXELS))
    ys = _middles(high, low, int((high - low) * _PIXELS))
    x, y = np.meshgrid(_middles(-half, half, len(xs) // 8), _middles(high, low, len(ys) // 8))
    points = wall.world(np.stack([x, y, 0 * x], axis=-1))
    light = light_on(points.reshape(-1, 3), wall.normal).reshape(points.shape)
    light *= (0.4 + 0.6 * edge(np.minimum(half - abs(x), high - 0.1 - y), 0, 0.6))[..., None]
    picture = _lit(_bricks(dice, len(ys), len(xs)), light)
    for places, (width, bottom, top), draw in (
        (wall.windows, WINDOW, views.night),
        (wall.pictures, PICTURE, views.landscape),
    ):
        rows = np.flatnonzero((ys > bottom - 0.02) & (ys < top + 0.02))
        for place in places:
            columns = np.flatnonzero(abs(xs - place) < width / 2 + 0.02)
            picture[np.ix_(rows, columns)] = draw(dice, len(rows), len(columns))
    for place in wall.sconces:  # the air round a lamp glows too
        columns = np.flatnonzero(abs(xs - place) < _GLARE)
        apart = np.hypot(xs[columns] - place, (ys[:, None] - SCONCE_HEIGHT) * 0.8)
        picture[:, columns] += (edge(apart, _GLARE, 0) ** 2)[..., None] * rgb("#48340f")
    if wall is BACK:
        _add_halo(picture, xs, ys)
    corners = wall.world([(-half, low, 0), (half, low, 0), (half, high, 0), (-half, high, 0)])
    return surface(corners, _QUAD, _CORNERS, _plain(f"{wall.name}_wall", picture), wall.normal)


def _bricks(dice: np.random.Generator, height: int, width: int) -> np.ndarray:
    course, down = np.divmod(np.arange(height)[:, None], _BRICK_ROWS)
    brick, across = np.divmod(np.arange(width) + course % 2 * _BRICK_COLUMNS // 2, _BRICK_COLUMNS)
    fired = np.array([rgb(c) for c in ("#ad6240", "#a05538", "#b8724a", "#8c4c35", "#a85c3c", "#9c6044")])
    picture = fired[dice.integers(len(fired), size=(course.max() + 1, brick.max() + 1))][course, brick]
    wear = 1 + 0.09 * enlarged(dice.uniform(-1, 1, (height // 4, width // 6)), height, width)
    relief = np.select([down == 1, down == _BRICK_ROWS - 1], [1.12, 0.78], 1).astype(np.float32)
    return over(picture * (wear * relief)[..., None], "#5e4636", (down == 0) | (across < 2))


def _add_halo(picture: np.ndarray, xs: np.ndarray, ys: np.ndarray) -> None:
    """The neon's glow on the bricks behind it."""
    tubes = neon.strokes()
    middle = np.vstack([path for _, path in tubes])[:, 0].mean()
    columns = np.flatnonzero(abs(xs - middle) < 2.6)
    x, y = np.meshgrid(xs[columns][::3], ys[::3])
    patch = picture[:, columns]
    patch *= 1 - 0.5 * edge(abs(xs[columns] - middle), 2.5, 1.5)[:, None]
    for colour, tint in _HALOS.items():
        paths = [path for own, path in tubes if own == colour]
        beads = np.vstack([np.linspace(path[:-1], path[1:], 6).reshape(-1, 2) for path in paths])
        beads = np.unique(np.round(beads / 0.025), axis=0).astype(np.float32) * 0.025
        apart = np.sqrt(((x[..., None] - beads[:, 0]) ** 2 + (y[..., None] - beads[:, 1]) ** 2).min(axis=-1))
        near, far = (enlarged(np.exp(-apart / r), len(ys), len(columns), 1.0, False) for r in (0.06, 0.26))
        patch += (0.6 * near + 1.5 * far * picture[:, columns, 0])[..., None] * np.array(tint, np.float32)
    picture[:, columns] = patch
