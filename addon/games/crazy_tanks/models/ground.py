"""The island's surface, painted from a chart rather than from a picture of it.

Across the chart lies what covers the ground, from deep soil through sand and grass to rock; down it the light
fades. Each point of the grid names a spot on the chart, so edges are crisp from any distance, and a crater is
painted by moving a few texture coordinates.
"""

import math
import random
from collections.abc import Iterable, Mapping
from functools import cache

import numpy as np

from ....core.model import Material, Primitive
from ....core.transforms import unit
from ....modelling.pictures import edge, over, pictured, rgb, surface
from ....modelling.solids import grid
from ..sim.island import CELL, XS, ZS, Box, Island, Prop, swell

SUN = unit((-0.56, 0.72, 0.42))  # the way to it
WHOLE: Box = (0, len(ZS), 0, len(XS))
SOIL, GRASS, ROCK = 0.0, 2.0, 10.0  # where the first ends, and where the others begin
_FIRST, _LAST = -14.0, 18.0
# Where each band begins, over how much it blends in, and its colour in the sun and in the shade.
_BANDS = (
    (_FIRST, 0.1, "#a06a45", "#5a3832"),
    (-10.5, 0.15, "#b4784a", "#6b4338"),
    (-8.0, 0.15, "#a56c45", "#5e3a33"),
    (-5.6, 0.15, "#c98d55", "#774b3b"),
    (-3.8, 0.1, "#a96c42", "#664036"),
    (-2.0, 0.1, "#c4854f", "#734839"),
    (-0.7, 0.4, "#8f5c3d", "#553630"),
    (SOIL + 0.2, 0.12, "#d8c291", "#967c62"),
    (0.8, 0.2, "#e8dcba", "#b3a68d"),
    (GRASS - 0.14, 0.1, "#d6cc9b", "#a8956f"),
    (GRASS, 0.03, "#82b957", "#3a7d52"),
    (GRASS + 0.25, 0.15, "#9dcf69", "#44895a"),
    (4.6, 0.05, "#aad773", "#4d925d"),
    (6.6, 0.05, "#b9de80", "#589a61"),
    (ROCK - 0.5, 0.2, "#88ba59", "#3a7a50"),
    (ROCK, 0.05, "#c48c5c", "#7d5346"),
    (ROCK + 1.0, 1.0, "#ebbf8b", "#aa7560"),
    (12.3, 0.04, "#dda877", "#9f6b57"),
    (12.7, 0.04, "#eec592", "#b07d66"),
    (13.6, 0.04, "#e2b180", "#a46f5a"),
    (13.85, 0.04, "#f0cc9b", "#b4836b"),
)
SHADE_IN_SUN = 0.4  # the share of its painted shade that ground keeps under a real sun
_FEET = {"rock": 2.0, "palm": 0.8, "cactus": 1.1}  # radii
_STEEP = 0.88  # grass holds on no more than this, as rise over run

Shadow = tuple[float, float]  # of a prop at scale 1: the radius and the height of what casts it


def points(heights: np.ndarray) -> np.ndarray:
    return np.stack(np.broadcast_arrays(XS, heights, ZS[:, None]), axis=-1).reshape(-1, 3)


def triangles() -> np.ndarray:
    """Of the whole grid, split as `Island.height` splits it."""
    return grid(len(ZS), len(XS)).reshape(-1, 6)[:, [0, 5, 1, 1, 5, 2]].reshape(-1, 3)


def window(box: Box) -> tuple[slice, slice]:
    return slice(*box[:2]), slice(*box[2:])


def round_about(x: float, z: float, reach: float) -> Box:
    (top, bottom), (left, right) = (
        line.searchsorted((at - reach, at + reach)).tolist() for line, at in ((ZS, z), (XS, x))
    )
    return top, bottom, left, right


def slopes(heights: np.ndarray, box: Box) -> tuple[np.ndarray, np.ndarray]:
    """The rise for each metre along X and along Z."""
    rows, columns = (np.arange(start - 1, end + 1) for start, end in (box[:2], box[2:]))
    wider = heights.take(rows, 0, mode="clip").take(columns, 1, mode="clip") / (2 * CELL)
    return wider[1:-1, 2:] - wider[1:-1, :-2], wider[2:, 1:-1] - wider[:-2, 1:-1]


def rooting(island: Island, kind: str, x: float, z: float, scale: float) -> float:
    """How far a prop is let into the ground, so that no gap shows under it on a slope."""
    east, up, south = island.normal(x, z)
    return _FEET.get(kind, 0.0) * scale * min(math.hypot(east, south) / up + 0.05, 0.6)


def _blurred(values: np.ndarray, times: int) -> np.ndarray:
    for axis in (0, 1) * times:
        values = (np.roll(values, 1, axis) + 2 * values + np.roll(values, -1, axis)) / 4
    return values


@cache
def chart(shade: float) -> Material:
    """With that share of its shade."""
    across = np.linspace(_FIRST, _LAST, 1024)
    tones = np.zeros((2, len(across), 3), np.float32)
    for start, blend, lit, dark in _BANDS:
        share = edge(across, start - blend, start + blend) if start > _FIRST else 1.0
        tones = over(tones, np.array([[rgb(lit)], [rgb(dark)]]), share)
    return pictured("ground", tones[0] + (tones[1] - tones[0]) * np.linspace(0, shade, 32)[:, None, None])


class Ground:
    def __init__(self, island: Island) -> None:
        chance, heights = random.Random(island.seed), island.heights.copy()
        self.untouched = heights
        broad, fine = swell(chance, 46, XS, ZS), swell(chance, 13, XS, ZS)
        self._ragged = swell(chance, 9, XS, ZS)
        # Grass grows lighter with height, in the steps of a contour map.
        rise = _blurred(heights, 1) - 2.9 + 0.35 * broad + 0.16 * fine
        beach = np.maximum(GRASS + 1.1 * rise, 0.6 + 0.55 * edge(heights, 0.0, 1.4))
        meadow = np.minimum(beach, np.clip(2.9 + 0.27 * heights + 1.0 * broad + 0.2 * fine, 3, 8))
        steepness = _blurred(np.hypot(*slopes(heights, WHOLE)), 1) + 0.05 * fine
        cliffs = ROCK + 13 * (steepness - _STEEP) - 9 * edge(heights, 4.5, 2.0)
        beds = ROCK + 0.8 + 0.19 * heights + 0.06 * fine  # of sandstone, which lie level
        self.cover = _blurred(np.minimum(_blurred(np.maximum(meadow, cliffs), 1), beds), 1)
        self._tone = 0.025 * self._ragged + np.clip(0.16 * (_blurred(heights, 6) - heights), -0.08, 0.2)
        self._tone += edge(cliffs, ROCK - 1, ROCK + 2) * 0.2 * (self._ragged - 0.5)
        self._from_crater, self._shadows = np.full_like(heights, np.inf), np.zeros_like(heights)

    def scar(self, x: float, z: float, radius: float) -> Box:
        """Bares the soil, in a ring of scorched sand."""
        box = round_about(x, z, radius + 8)
        rows, columns = area = window(box)
        out = np.hypot(XS[columns] - x, ZS[rows, None] - z) - radius
        thrown = np.maximum(out, 0) * (1 + 0.15 * self._ragged[area])
        self.cover[area] = np.minimum(
            self.cover[area], 0.7 * (out + 0.4 + 0.4 * self._ragged[area]) + 0.045 * thrown**3
        )
        self._from_crater[area] = np.minimum(self._from_crater[area], out)
        return box

    def cast(self, prop: Prop, shadow: Shadow, share: float = 1.0) -> Box:
        """Adds a prop's shadow. A negative share takes it away again."""
        radius, height = (metres * prop.scale for metres in shadow)
        x, z = prop.x - height * SUN[0] / SUN[1], prop.z - height * SUN[2] / SUN[1]
        box = round_about(prop.x, prop.z, height + radius + 2 * CELL)
        rows, columns = area = window(box)
        crown = edge(np.hypot(XS[columns] - x, ZS[rows, None] - z), radius + 1.2, radius * 0.4)
        foot = edge(np.hypot(XS[columns] - prop.x, ZS[rows, None] - prop.z), CELL, 0.0)
        self._shadows[area] += share * np.maximum(0.55 * crown, 0.4 * foot)
        return box

    def cast_all(self, props: Iterable[Prop], shadows: Mapping[str, Shadow]) -> None:
        self._shadows[:] = 0
        for prop in props:
            self.cast(prop, shadows[prop.kind])

    def uv(self, heights: np.ndarray, box: Box = WHOLE) -> np.ndarray:
        area, (east, south) = window(box), slopes(heights, box)
        sunlight = (SUN[1] - east * SUN[0] - south * SUN[2]) / np.sqrt(1 + east * east + south * south)
        soot = 0.24 * edge(np.abs(self._from_crater[area] + 0.5), 5.5, 0.0)
        shade = np.minimum(0.85 - sunlight, 0.7) * 0.9 + self._tone[area] + soot
        shade += np.minimum(self._shadows[area], 0.6) + (self.untouched[area] - heights[area]) * 0.003
        return np.stack([(self.cover[area] - _FIRST) / (_LAST - _FIRST), shade], axis=-1).clip(0.02, 0.98)

    def surface(self, material: Material, lowest: float = 0.0) -> tuple[Primitive, np.ndarray]:
        """All that reaches above `lowest`, and which points of the grid it has."""
        heights, corners = self.untouched, triangles()
        corners = corners[heights.ravel()[corners].max(axis=1) > lowest]
        used, corners = np.unique(corners.ravel(), return_inverse=True)
        east, south = slopes(heights, WHOLE)
        normals = unit(np.stack([-east, np.ones_like(east), -south], axis=-1).reshape(-1, 3)[used])
        return surface(
            points(heights)[used], corners, self.uv(heights).reshape(-1, 2)[used], material, normals
        ), used
