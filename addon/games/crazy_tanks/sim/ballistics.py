"""Where a shell starts and how it flies. Its acceleration is constant, so every step lies on the parabola."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from ....play.rules import Models
from .numbers import FULL_POWER, GRAVITY, NAMES, SPEED, WIND_PUSH

if TYPE_CHECKING:
    from .island import Island

Vector = tuple[float, float, float]
Axes = tuple[Vector, Vector, Vector]  # where a model's +X, +Y and +Z point in the world

_SAMPLE = 0.4  # metres over the ground between the points at which an arc looks for it
_ARC_POINTS = 96


def launch_speed(power: float) -> float:
    return SPEED[0] + (SPEED[1] - SPEED[0]) * power / FULL_POWER


def direction(azimuth: float, elevation: float) -> Vector:
    level = math.cos(elevation)
    return math.sin(azimuth) * level, math.sin(elevation), math.cos(azimuth) * level


def body_axes(heading: float, up: Sequence[float]) -> Axes:
    """A hull that lies on a slope and, seen from above, points along its heading."""
    nx, ny, nz = up
    x, z = math.sin(heading), math.cos(heading)
    y = -(nx * x + nz * z) / ny
    length = math.hypot(1, y)
    x, y, z = x / length, y / length, z / length
    return (x, y, z), (nx, ny, nz), (y * nz - z * ny, z * nx - x * nz, x * ny - y * nx)


def cannon_axes(azimuth: float, elevation: float) -> Axes:
    """Aim is a world direction, whatever the hull stands on."""
    side = -math.cos(azimuth), 0.0, math.sin(azimuth)
    return direction(azimuth, elevation), direction(azimuth, elevation + math.pi / 2), side


def placed(origin: Sequence[float], axes: Axes, point: Sequence[float]) -> Vector:
    (a, b, c), (x, y, z) = axes, point
    return (
        origin[0] + a[0] * x + b[0] * y + c[0] * z,
        origin[1] + a[1] * x + b[1] * y + c[1] * z,
        origin[2] + a[2] * x + b[2] * y + c[2] * z,
    )


def mount_socket(models: Models, index: int) -> Sequence[float]:
    """In the body's own space. Without a socket, on top in the middle."""
    body = models[f"{NAMES[index]}-body"]
    low, high = body["bounds"]["min"], body["bounds"]["max"]
    return body["sockets"].get("mount") or ((low[0] + high[0]) / 2, high[1], (low[2] + high[2]) / 2)


def muzzle_socket(models: Models, index: int) -> Sequence[float]:
    """In the cannon's own space. Without a socket, at the far end of its axis."""
    cannon = models[f"{NAMES[index]}-cannon"]
    return cannon["sockets"].get("muzzle") or (cannon["bounds"]["max"][0], 0.0, 0.0)


def joint(pose: Sequence[float], models: Models, index: int) -> Vector:
    """`pose` begins like the state's `tank.N`."""
    return placed(pose, body_axes(pose[3], pose[4:7]), mount_socket(models, index))


def muzzle(pose: Sequence[float], aim: Sequence[float], models: Models, index: int) -> Vector:
    """`pose` and `aim` begin like the state's `tank.N` and `aim.N`, N being `index`."""
    return placed(joint(pose, models, index), cannon_axes(aim[0], aim[1]), muzzle_socket(models, index))


def reference_arc(
    island: "Island",
    launch: Sequence[float],
    azimuth: float,
    elevation: float,
    power: float,
    wind: Sequence[float] = (0.0, 0.0),
) -> tuple[np.ndarray, Vector]:
    """A shot's points, even in time, and where it meets land or sea. It knows of no tank, rock or bounce."""
    start, velocity = np.array(launch), np.array(direction(azimuth, elevation)) * launch_speed(power)
    pull = np.array((wind[0] * WIND_PUSH, -GRAVITY, wind[1] * WIND_PUSH)) / 2

    def at(times: np.ndarray) -> np.ndarray:
        return start + (velocity + pull * times[:, None]) * times[:, None]

    rise = velocity[1]
    to_sea = (rise + math.sqrt(max(rise * rise + 2 * GRAVITY * start[1], 0.0))) / GRAVITY
    times = np.linspace(0, to_sea, 16 + int(math.hypot(velocity[0], velocity[2]) * to_sea / _SAMPLE))
    points = at(times)
    gaps = points[:, 1] - island.heights_at(points[:, 0], points[:, 2])
    first, end = int(np.argmax(gaps <= 0)), to_sea
    if gaps[first] <= 0:
        end = np.interp(0, gaps[[first, first - 1]], times[[first, first - 1]]) if first else 0.0
    points = at(np.linspace(0, end, _ARC_POINTS))
    x, y, z = points[-1].tolist()
    return points, (x, y, z)
