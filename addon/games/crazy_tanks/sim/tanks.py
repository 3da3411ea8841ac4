"""One tank: what it carries, and the room that its models take up."""

import math
from collections.abc import Sequence

from ....play.rules import Models
from .ballistics import Vector, body_axes, joint, mount_socket, muzzle, placed
from .island import Island
from .numbers import ARMOUR, BELLY, FIRST_ELEVATION, FIRST_POWER, GRIP, KINDS, NAMES, TREAD, WEAPONS

Disc = tuple[float, float, float]  # x, z, radius

_TRACKS = 0.75  # the share of the hull's length and width that bears on the ground


class Tank:
    def __init__(self, index: int, person: bool, x: float, z: float, heading: float, models: Models) -> None:
        self.index, self.person = index, person
        self.x, self.y, self.z, self.heading = x, 0.0, z, heading
        self.up: Vector = (0.0, 1.0, 0.0)  # of the ground under it
        self.velocity: Vector = (0.0, 0.0, 0.0)
        self.loose = False  # flying, falling or sliding
        self.moving = False  # on its own tracks
        self.watched: tuple[int, Vector] = (0, self.velocity)  # steps since it was at a place, while loose
        self.spared = False  # put under water by a change of models, not by play
        self.armour = ARMOUR
        self.azimuth, self.elevation, self.power = heading, FIRST_ELEVATION, FIRST_POWER
        self.kind, self.target = KINDS[0], index
        self.ammo = {kind: WEAPONS[kind].stock for kind in KINDS}
        self.dealt = self.hits = self.shots = 0
        self.measure(models)

    def measure(self, models: Models) -> None:
        self._models = models
        body, cannon = (models[f"{NAMES[self.index]}-{part}"]["bounds"] for part in ("body", "cannon"))
        self.low, self.high = body["min"], body["max"]
        self.mantlet = (cannon["max"][1] - cannon["min"][1]) / 2  # the radius of a ball about the joint
        self._length = (self.high[0] - self.low[0]) / 2
        self._width = (self.high[2] - self.low[2]) / 2
        # No part of the hull or the mantlet is further than this from its origin.
        corner = math.hypot(*(max(-a, b) for a, b in zip(self.low, self.high, strict=True)))
        self.reach = max(corner, math.hypot(*mount_socket(models, self.index)) + self.mantlet)

    @property
    def alive(self) -> bool:
        return self.armour > 0

    @property
    def place(self) -> Vector:
        return self.x, self.y, self.z

    @property
    def lean(self) -> Vector:
        """The hull's own up. On a wall too steep for tracks, it beds into the soil and stays upright."""
        x, y, z = self.up
        y = max(y, math.hypot(x, z) / GRIP)
        size = math.hypot(x, y, z)
        return x / size, y / size, z / size

    @property
    def pose(self) -> tuple[float, ...]:
        return self.x, self.y, self.z, self.heading, *self.lean

    @property
    def centre(self) -> Vector:
        return placed(self.place, body_axes(self.heading, self.lean), (0.0, self.high[1] / 2, 0.0))

    @property
    def joint(self) -> Vector:
        return joint(self.pose, self._models, self.index)

    @property
    def muzzle(self) -> Vector:
        return muzzle(self.pose, (self.azimuth, self.elevation), self._models, self.index)

    @property
    def top(self) -> float:
        """The height of its highest part, hull or cannon."""
        axes = body_axes(self.heading, self.lean)
        hull = sum(
            max(axis[1] * a, axis[1] * b) for axis, a, b in zip(axes, self.low, self.high, strict=True)
        )
        lip = self.mantlet / 2 * math.cos(self.elevation)  # a barrel is about half as thick
        return max(self.y + hull, self.joint[1] + self.mantlet, self.muzzle[1] + lip)

    def bearing(self, other: "Tank") -> float:
        return math.atan2(other.x - self.x, other.z - self.z)

    def discs(self) -> list[Disc]:
        """The hull from above, rounded so that it slips past what it grazes."""
        out = max(self._length - self._width, 0.0)
        x, z = math.sin(self.heading) * out, math.cos(self.heading) * out
        return [(self.x + x * side, self.z + z * side, self._width) for side in (-1, 0, 1)]

    def footing(self, island: Island) -> tuple[float, Vector]:
        """The height and the up of the hull if it lay on the ground here."""
        x, z, height = self.x, self.z, island.height
        sin, cos = math.sin(self.heading), math.cos(self.heading)
        length, width = self._length * _TRACKS, self._width * _TRACKS
        ax, az, bx, bz = sin * length, cos * length, cos * width, -sin * width
        front_left, front_right = height(x + ax + bx, z + az + bz), height(x + ax - bx, z + az - bz)
        back_left, back_right = height(x - ax + bx, z - az + bz), height(x - ax - bx, z - az - bz)
        pitch = (front_left + front_right - back_left - back_right) / (4 * length)
        roll = (front_left + back_left - front_right - back_right) / (4 * width)
        size = math.hypot(pitch, roll, 1)
        up = -(pitch * sin + roll * cos) / size, 1 / size, -(pitch * cos - roll * sin) / size
        level = (front_left + front_right + back_left + back_right) / 4
        # On uneven ground it rides on whatever stands proudest: two corners, a track's middle or its belly.
        twist = abs(front_left + back_right - front_right - back_left) / 4
        middle = max(height(x + bx, z + bz) - roll * width, height(x - bx, z - bz) + roll * width)
        return max(level, level + twist - TREAD, middle - TREAD, height(x, z) - BELLY), up

    def local(self, point: Sequence[float]) -> list[float]:
        x, y, z = point[0] - self.x, point[1] - self.y, point[2] - self.z
        return [a * x + b * y + c * z for a, b, c in body_axes(self.heading, self.lean)]

    def distance(self, point: Sequence[float]) -> float:
        """From the hull's box or the mantlet; nothing inside them."""
        sides = zip(self.local(point), self.low, self.high, strict=True)
        hull = math.hypot(*(max(low - at, at - high, 0.0) for at, low, high in sides))
        return min(hull, max(math.dist(point, self.joint) - self.mantlet, 0.0))
