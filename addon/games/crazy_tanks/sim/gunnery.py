"""How a Mind lays its gun: the shots that reach a point in a given wind, and which of them are clear."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from .island import Island
from .numbers import ELEVATION, FULL_POWER, GRAVITY, SPEED, WIND_PUSH

_FLIGHTS = np.geomspace(0.5, 11.0, 36)  # seconds; each is one shot
_ALONG = np.linspace(0.03, 0.95, 26)  # the shares of a flight at which it is checked
HEADROOM = 3.0  # that a shot should have over a hill, less near its ends
BLOCKED = 10.0  # the cost of a shot that will not arrive; a good one costs under 1


class Shot(NamedTuple):
    azimuth: float
    elevation: float
    power: float
    cost: float


def lay(
    island: Island,
    rocks: np.ndarray,
    joint: Sequence[float],
    barrel: float,
    mark: Sequence[float],
    wind: Sequence[float],
    liked: float,
) -> Shot:
    """The clear shot nearest the `liked` elevation, or else the least bad. A rock is x, y, z and a radius."""
    pull = np.array((wind[0] * WIND_PUSH, -GRAVITY, wind[1] * WIND_PUSH)) / 2
    flights = _FLIGHTS[:, None]
    # The barrel points at where the shell would be by then if nothing pulled it.
    lines = np.subtract(mark, joint) - pull * flights**2
    lengths = np.linalg.norm(lines, axis=1, keepdims=True)
    ways, speeds = lines / lengths, (lengths - barrel) / flights
    elevations = np.arcsin(ways[:, 1])
    powers = (speeds[:, 0] - SPEED[0]) / (SPEED[1] - SPEED[0]) * FULL_POWER
    allowed, given = np.clip(elevations, *ELEVATION), np.clip(powers, 0, FULL_POWER)
    beyond = np.abs(elevations - allowed) + np.abs(powers - given) / FULL_POWER

    times = flights * _ALONG
    x, y, z = (joint[n] + ways[:, n, None] * (barrel + speeds * times) + pull[n] * times**2 for n in range(3))
    gaps = y - island.heights_at(x, z) - HEADROOM * np.sin(np.pi * _ALONG)
    for rx, ry, rz, radius in _beside(rocks, joint, mark):
        gaps = np.minimum(gaps, np.sqrt((x - rx) ** 2 + (y - ry) ** 2 + (z - rz) ** 2) - radius)
    buried = (gaps < 0) @ (1 - _ALONG)  # worst at one's own feet
    costs = np.abs(elevations - liked) + BLOCKED * ((beyond > 0) + (buried > 0) + 20 * beyond + buried)
    best = int(costs.argmin())
    azimuth = math.atan2(ways[best, 0], ways[best, 2])
    return Shot(azimuth, float(allowed[best]), float(given[best]), float(costs[best]))


def _beside(rocks: np.ndarray, joint: Sequence[float], mark: Sequence[float]) -> list[list[float]]:
    """Only near its ends is a shot low enough to meet one."""
    away = np.minimum(*(np.hypot(rocks[:, 0] - end[0], rocks[:, 2] - end[2]) for end in (joint, mark)))
    return rocks[away < 14 + rocks[:, 3]].tolist()
