"""Vectors, quaternions (x y z w) and springs on plain floats: for one point, numpy is ten times slower."""

import math
from collections.abc import Sequence
from math import cos, sin

from .intent import Point

Quaternion = tuple[float, float, float, float]
Vector = Sequence[float]


def clamp(value: float, low: float, high: float) -> float:
    return low if value < low else high if value > high else value


def ease(share: float) -> float:
    share = clamp(share, 0.0, 1.0)
    return share * share * (3 - 2 * share)


def towards(value: float, goal: float, most: float) -> float:
    return value + clamp(goal - value, -most, most)


def capped(x: float, z: float, most: float) -> tuple[float, float]:
    length = math.hypot(x, z)
    return (x, z) if length <= most else (x * most / length, z * most / length)


def swung(x: float, z: float, yaw: float) -> tuple[float, float]:
    """Left and ahead, as the world's x and z. A negative yaw goes back."""
    c, s = cos(yaw), sin(yaw)
    return x * c + z * s, z * c - x * s


def add(a: Vector, b: Vector) -> Point:
    return a[0] + b[0], a[1] + b[1], a[2] + b[2]


def minus(a: Vector, b: Vector) -> Point:
    return a[0] - b[0], a[1] - b[1], a[2] - b[2]


def between(a: Vector, b: Vector, share: float) -> Point:
    return a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share, a[2] + (b[2] - a[2]) * share


def approach(a: Point, b: Point, most: float) -> Point:
    apart = math.dist(a, b)
    return b if apart <= most else between(a, b, most / apart)


def dot(a: Vector, b: Vector) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


def cross(a: Vector, b: Vector) -> Point:
    return a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]


def unit(a: Vector) -> Point:
    length = math.hypot(*a) or 1.0
    return a[0] / length, a[1] / length, a[2] / length


def euler(pitch: float, yaw: float, roll: float = 0.0) -> Quaternion:
    """Roll (left side up), then pitch (nose down), then yaw (to the left)."""
    cx, sx, cy, sy = cos(pitch / 2), sin(pitch / 2), cos(yaw / 2), sin(yaw / 2)
    cz, sz = cos(roll / 2), sin(roll / 2)
    return (
        cy * sx * cz + sy * cx * sz,
        sy * cx * cz - cy * sx * sz,
        cy * cx * sz - sy * sx * cz,
        cy * cx * cz + sy * sx * sz,
    )


def hinge(axis: Point, angle: float) -> Quaternion:
    s = sin(angle / 2)
    return axis[0] * s, axis[1] * s, axis[2] * s, cos(angle / 2)


def arc(start: Point, end: Point) -> Quaternion:
    """The shortest turn from one unit vector to another."""
    x, y, z = cross(start, end)
    w = 1 + dot(start, end)
    length = math.hypot(x, y, z, w)
    return (x / length, y / length, z / length, w / length) if length else (1.0, 0.0, 0.0, 0.0)


def times(after: Quaternion, first: Quaternion) -> Quaternion:
    ax, ay, az, aw = after
    bx, by, bz, bw = first
    return (
        aw * bx + bw * ax + ay * bz - az * by,
        aw * by + bw * ay + az * bx - ax * bz,
        aw * bz + bw * az + ax * by - ay * bx,
        aw * bw - ax * bx - ay * by - az * bz,
    )


def inverse(turn: Quaternion) -> Quaternion:
    return -turn[0], -turn[1], -turn[2], turn[3]


def turned(turn: Quaternion, vector: Vector, origin: Vector = (0.0, 0.0, 0.0)) -> Point:
    """The vector turned, and laid off from `origin`."""
    x, y, z, w = turn
    a, b, c = vector
    i, j, k = 2 * (y * c - z * b), 2 * (z * a - x * c), 2 * (x * b - y * a)
    return (
        origin[0] + a + w * i + y * k - z * j,
        origin[1] + b + w * j + z * i - x * k,
        origin[2] + c + w * k + x * j - y * i,
    )


class Spring:
    """A number that follows a goal. `rate` is in radians a second; a damping under 1 overshoots."""

    __slots__ = ("damping", "rate", "speed", "value")

    def __init__(self, rate: float, damping: float = 1.0, value: float = 0.0) -> None:
        self.rate, self.damping, self.value, self.speed = rate, damping, value, 0.0

    def follow(self, goal: float, dt: float) -> float:
        turn = self.rate * dt
        self.speed = (self.speed + turn * self.rate * (goal - self.value)) / (1 + 2 * self.damping * turn)
        self.value += self.speed * dt
        return self.value


def waver(time: float, channel: float) -> float:
    """Smooth noise within -1 and 1, of about one swing a second."""
    return 0.6 * sin(time * (5.3 + 0.7 * channel) + channel) + 0.4 * sin(time * (9.1 - channel) + 2 * channel)
