"""The balls of both games: one picture, one material, and a sphere for each that shows its own tile.

A tile is a map of half a ball seen along Z, true to angle from its middle. Both halves show the same tile.
"""

from functools import cache

import numpy as np

from ....core.model import Material, Mesh
from ....core.raster import coverage
from ....modelling.lettering import text
from ....modelling.pictures import centres, edge, over, pictured, rgb, surface
from ....modelling.shape import Shape
from ....modelling.solids import box, grid

IVORY, INK, CUE_SPOT = "#f6f0dc", "#121214", "#c8231f"
# Balls 1 to 8; 9 to 15 wear the same colours as stripes.
SUITS = ("#f5b50a", "#1443b0", "#d8231b", "#56248c", "#f2690d", "#0b7a3e", "#7d1a1c", INK)
COLOURS = {
    "red": "#c2101a",
    "yellow": "#f7c80e",
    "green": "#086b3a",
    "brown": "#7c4016",
    "blue": "#124cc4",
    "pink": "#f58a9e",
    "black": INK,
}
_TILES = ("cue", *map(str, range(1, 16)), *COLOURS)
_COLUMNS, _ROWS, _TILE = 6, 4, 192
_REACH = 0.46  # of the ball's equator, in tiles: the rest keeps neighbours out of the smaller mip-maps
_DISC, _STRIPE, _SPOT = 0.46, 0.6, 0.1  # radians from their middles
_SIDES, _RINGS = 40, 10


def colour_of(name: str) -> str:
    """As "#rrggbb"."""
    if name.isdigit():
        return SUITS[(int(name) - 1) % len(SUITS)]
    return IVORY if name == "cue" else COLOURS[_kind(name)]


@cache
def ball_atlas() -> Material:
    """The polished resin of every ball."""
    picture = np.zeros((_ROWS, _TILE, _COLUMNS, _TILE, 3), np.float32)
    for i, name in enumerate(_TILES):
        picture[i // _COLUMNS, :, i % _COLUMNS] = _tile(name)
    return pictured("balls", picture.reshape(_ROWS * _TILE, -1, 3), roughness=0.08)


def tile_middle(name: str) -> np.ndarray:
    row, column = divmod(_TILES.index(_kind(name)), _COLUMNS)
    return np.array([(column + 0.5) / _COLUMNS, (row + 0.5) / _ROWS])


def ball_mesh(name: str, radius: float = 1.0) -> Mesh:
    """Centred on the origin, with its number upright towards +Z and -Z."""
    away, turn = np.meshgrid(
        np.linspace(1, 0, _RINGS + 1), np.arange(_SIDES) * 2 * np.pi / _SIDES, indexing="ij"
    )
    flat = np.column_stack([np.cos(turn).ravel(), np.sin(turn).ravel()])
    angle = away.reshape(-1, 1) * np.pi / 2
    front = np.hstack([flat * np.sin(angle), np.cos(angle)])
    uv = flat * away.reshape(-1, 1) * (_REACH / _COLUMNS, -_REACH / _ROWS) + tile_middle(name)
    half = grid(_RINGS + 1, _SIDES, wrap=True)
    half = half[(half >= _RINGS * _SIDES).sum(axis=1) < 2]  # the last ring is one point
    ways = np.vstack([front, front * (-1, 1, -1)])
    triangles = np.vstack([half, half + len(front)])
    return Mesh(name, [surface(ways * radius, triangles, np.tile(uv, (2, 1)), ball_atlas(), ways)])


def _kind(name: str) -> str:
    return "red" if name.startswith("red") else name


def _tile(name: str) -> np.ndarray:
    picture = np.broadcast_to(rgb(colour_of(name)), (_TILE, _TILE, 3))
    if name in COLOURS:
        return picture
    across, down = ((share - 0.5) * np.pi / 2 / _REACH for share in centres(_TILE))
    angle = np.hypot(across, down)
    pixel = 0.7 * np.pi / 2 / _REACH / _TILE

    def within(values: np.ndarray, limit: float) -> np.ndarray:
        return edge(values, limit + pixel, limit - pixel)

    x, y = np.abs([across, down]) * np.sin(angle) / angle
    if name == "cue":  # six spots, which show its spin
        return over(picture, CUE_SPOT, within(np.minimum(angle, np.arccos(np.maximum(x, y))), _SPOT))
    if int(name) > len(SUITS):
        picture = over(picture, IVORY, 1 - within(np.arcsin(y), _STRIPE))
    return over(over(picture, IVORY, within(angle, _DISC)), INK, _number(name))


def _number(name: str) -> np.ndarray:
    """How much of each pixel of a tile is ink."""
    figures: Shape = text(name, 0.165, 0.145)
    if name in ("6", "9"):
        figures = figures.scale(0.9).move(y=0.012) + box(0.07, 0.012, 0.01, 0).move(y=-0.078)
    fine = 3
    screen = ((figures.points * (1, -1, 0) + 0.5) * _TILE * fine).astype(np.float32)
    margin = int(min(screen[:, :2].min(), _TILE * fine - screen[:, :2].max())) // fine  # where no ink is
    drawn = coverage(screen - margin * fine, figures.triangles, (_TILE - 2 * margin) * fine)
    return np.pad(np.mean([drawn[i::fine, j::fine] for i, j in np.ndindex(fine, fine)], axis=0), margin)
