"""Each biome's light, haze and sky."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from ....core.model import Primitive
from ....modelling.pictures import edge, enlarged, over, pictured, rgb, surface
from ....modelling.solids import grid
from ..models.ground import FAR, PATCH
from ..sim.field import SIZE

Light = tuple[float, float, float]
_WIDTH, _HEIGHT, _REPEATS = 1024, 256, 3
_SKY_TOP = 42.0  # metres up the dome at which its picture ends


@dataclass(frozen=True)
class Weather:
    way: Light  # to the sun: lower and more to the side than usual, so that shadows show from behind a tank
    sun: Light
    strength: float
    fill: Light
    haze: str
    sky: str
    cloud: str
    hills: str
    relief: float  # how high the hills are, in metres


WEATHER = {
    "grass": Weather(
        (-25, 27, 13), (1.0, 0.9, 0.72), 3.8, (0.52, 0.6, 0.72), "#bccfc8", "#6aa9dc", "#fdf8ea", "#7fa3a6", 7
    ),
    "snow": Weather(
        (-27, 22, 13),
        (1.0, 0.9, 0.72),
        4.0,
        (0.56, 0.66, 0.8),
        "#c9d4e6",
        "#8ea9d2",
        "#f9eeea",
        "#8fa3c4",
        11,
    ),
    "industrial": Weather(
        (-28, 20, 12),
        (1.0, 0.76, 0.52),
        4.2,
        (0.5, 0.53, 0.64),
        "#dcbd9a",
        "#7f8399",
        "#f6d2a2",
        "#998a88",
        6,
    ),
}


def haze_at(metres: np.ndarray) -> np.ndarray:
    """From 0 to 1, by the distance past the verge. It is whole before the ground ends."""
    return 1 - np.clip(1 - metres / (FAR - SIZE / 2 - PATCH - 8), 0, 1) ** 2.2


@cache
def sky(biome: str) -> Primitive:
    """A dome with clouds and three ranges of hills. Its normals point up, so it is lit as the ground is."""
    weather, dice = WEATHER[biome], np.random.default_rng(len(biome))
    up = np.linspace(_SKY_TOP, 0, _HEIGHT, dtype=np.float32)[:, None] + np.zeros(_WIDTH, np.float32)

    def layers(rows: int, columns: int, count: int, blur: float = 0.7) -> np.ndarray:
        cells = (
            dice.uniform(-1, 1, (1 if rows == 1 else rows << n, columns << n)) / 1.9**n for n in range(count)
        )
        return np.sum([enlarged(each, 1 if rows == 1 else _HEIGHT, _WIDTH, blur) for each in cells], axis=0)

    picture = over(rgb(weather.haze), weather.sky, 1 - np.exp(-np.maximum(up - 2, 0) / 11))
    clouds = edge(layers(11, 9, 4), 0.1, 0.6) * edge(up, 4, 10) * edge(up, _SKY_TOP - 2, 26)
    picture = over(picture, weather.cloud, 0.85 * clouds)
    for n, share in enumerate((1.0, 0.68, 0.42)):
        if biome == "industrial" and n:
            ridge = weather.relief * share * (1 + 0.9 * layers(1, 50, 2, 0.04)) + 4 * (
                layers(1, 300, 1, 0.1) > 0.93
            )
        else:
            ridge = weather.relief * share * (1 + 0.5 * layers(1, 7 + 3 * n, 5))
        tone = over(
            rgb(weather.haze), weather.hills, (0.5 + 0.2 * n) * edge(up / np.maximum(ridge, 1), 0.05, 1.1)
        )
        picture = over(picture, tone, edge(ridge - up, -0.12, 0.12))
    turns = np.linspace(0, 1, 49)
    rings = ((FAR, -1.0), (FAR, 0.0), (FAR, _SKY_TOP), (0.7 * FAR, 2.4 * _SKY_TOP), (1.0, 3 * _SKY_TOP))
    points = [
        (SIZE / 2 - r * np.sin(2 * np.pi * t), y, SIZE / 2 + r * np.cos(2 * np.pi * t))
        for r, y in rings
        for t in turns
    ]
    uv = [(t * _REPEATS, np.clip(1 - y / _SKY_TOP, 0.01, 0.99)) for _, y in rings for t in turns]
    return surface(points, grid(len(rings), len(turns)), uv, pictured("sky", picture, repeats=True))
