"""A camera that eases from shot to shot, and that a blow can knock."""

import math
from collections.abc import Callable
from typing import NamedTuple

from ..store import Settings
from .motion import Spring
from .space import Point
from .stage import Stage


class Shot(NamedTuple):
    x: float  # what it looks at
    y: float
    z: float
    yaw: float  # the way from there to the camera, in radians
    pitch: float
    distance: float
    degrees: float  # the vertical field of view
    right: float = 0.0  # where that point shows, in shares of the picture from its middle
    down: float = 0.0

    @staticmethod
    def between(eye: Point, target: Point, degrees: float) -> "Shot":
        x, y, z = (a - b for a, b in zip(eye, target, strict=True))
        way = math.atan2(x, z), math.atan2(y, math.hypot(x, z))
        return Shot(target[0], target[1], target[2], *way, math.hypot(x, y, z), degrees)


class Rig:
    def __init__(self, stage: Stage, settings: Settings) -> None:
        self._stage, self._settings = stage, settings
        self._springs: list[Spring] = []
        self._kick = [Spring(pace=26, damping=0.45) for _ in range(3)]
        self._shake = self._time = 0.0

    def kick(self, x: float, y: float, z: float) -> None:
        """Knocks the camera about that many metres, and lets it swing back."""
        if not self._settings.reduced_motion:
            for spring, by in zip(self._kick, (x, y, z), strict=True):
                spring.push(by * 1.7)

    def shake(self, metres: float) -> None:
        if not self._settings.reduced_motion:
            self._shake = max(self._shake, metres)

    def update(
        self,
        goal: Shot,
        seconds: float,
        pace: float = 5.0,
        floor: Callable[[float, float], float] | None = None,
    ) -> None:
        """The first shot is taken at once. A higher pace follows more tightly.

        `floor` gives the least height of the eye at an x and z.
        """
        self._springs = self._springs or [Spring(value) for value in goal]
        for spring in self._springs:
            spring.pace = pace
        shot = Shot(*(spring.step(value, seconds) for spring, value in zip(self._springs, goal, strict=True)))
        self._time += seconds
        self._shake *= math.exp(-7 * seconds)
        tall = 2 * shot.distance * math.tan(math.radians(shot.degrees) / 2)
        right = -shot.right * tall * self._stage.width / self._stage.height + self._shake * math.sin(
            61 * self._time
        )
        up = shot.down * tall + self._shake * math.sin(47 * self._time + 1)
        sin, cos, rise, level = (
            math.sin(shot.yaw),
            math.cos(shot.yaw),
            math.sin(shot.pitch),
            math.cos(shot.pitch),
        )
        x, y, z = (spring.step(0, seconds) for spring in self._kick)
        x += shot.x + right * cos - up * rise * sin
        y += shot.y + up * level
        z += shot.z - right * sin - up * rise * cos
        eye = x + shot.distance * level * sin, y + shot.distance * rise, z + shot.distance * level * cos
        if floor:
            eye = eye[0], max(eye[1], floor(eye[0], eye[2])), eye[2]
        self._stage.point_camera(eye, (x, y, z), shot.degrees)
