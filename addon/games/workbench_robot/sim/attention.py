"""Where the robot looks, and all that it has for a face: a tilt of the head, the lenses and the antenna."""

import math
import random

from .intent import Point
from .motion import Quaternion, Spring, clamp, ease, inverse, minus, turned

WIDEST, HIGHEST, LOWEST = 1.45, -0.7, 0.5  # how far it turns its head; any lower would hide its lenses
NOTICED = 0.16  # what it watches moves this far before the head jumps after it
DWELL = 0.3  # or this long passes
TILT = 0.3
BLINK, BLINK_DEPTH = 1.1, 0.72  # seconds, and the share of the light that goes


class Gaze:
    """It holds a direction in the world and jumps to the next, as a bird does."""

    def __init__(self, yaw: float, chance: random.Random) -> None:
        self._chance = chance
        self._yaw, self._pitch = yaw, 0.0
        self._held = 0.0
        self._glance, self._glance_in = (0.0, 0.0), 1.5
        self._tilt, self._tilt_in = 0.0, 1.0
        self._side = 0.0

    def step(
        self, eye: Point, yaw: float, look: Point | None, still: bool, energy: float, dt: float
    ) -> tuple[float, float, float]:
        """Pitch against the level, yaw against the body, and tilt."""
        chance = self._chance
        self._held += dt
        self._glance_in -= dt * energy
        self._tilt_in -= dt * energy * still
        if self._glance_in < 0:
            self._glance_in = chance.uniform(0.9, 2.6)
            about = chance.uniform(-0.15, 0.35), chance.uniform(-0.75, 0.75)
            self._glance = about if chance.random() < 0.65 else (0.0, 0.0)
        if self._tilt_in < 0:
            self._tilt = 0.0 if self._tilt else chance.choice((-1, 1)) * chance.uniform(0.6, 1.0) * TILT
            self._tilt_in = chance.uniform(0.8, 1.5) if self._tilt else chance.uniform(1.2, 3.5)
        if not still:
            self._glance, self._tilt, self._tilt_in = (0.0, 0.0), 0.0, 0.6
        if look is None:
            self._pitch, self._yaw = self._glance[0], yaw + self._glance[1]
        else:
            x, y, z = minus(look, eye)
            pitch, bearing = math.atan2(-y, math.hypot(x, z)), math.atan2(x, z)
            moved = math.hypot(pitch - self._pitch, math.remainder(bearing - self._yaw, math.tau))
            if moved > NOTICED or self._held > DWELL or not still:
                self._pitch, self._yaw, self._held = pitch, bearing, 0.0
        aside = math.remainder(self._yaw - yaw, math.tau)
        # Something right behind it is watched over one shoulder, not each in turn.
        if abs(aside) < 2.7 or not self._side:
            self._side = clamp(aside, -WIDEST, WIDEST)
        else:
            self._side = math.copysign(WIDEST, self._side)
        return clamp(self._pitch, HIGHEST, LOWEST), self._side, self._tilt


class Lenses:
    def __init__(self, chance: random.Random) -> None:
        self._chance, self._blink_in = chance, 2.0
        self.light = Spring(7.0, value=1.0)
        self.brightness = 1.0

    def step(self, level: float, still: bool, dt: float) -> None:
        if still or self._blink_in < 0:
            self._blink_in -= dt
        if self._blink_in < -BLINK:
            self._blink_in = self._chance.uniform(2.5, 5.0)
        dimmed = ease(1 - abs(2 * self._blink_in / BLINK + 1))
        light = self.light.follow(level, dt if level else dt * 0.6)
        self.brightness = light * (1 - BLINK_DEPTH * dimmed) if light > 1e-3 else 0.0


class Antenna:
    """A weight on a springy stalk: whatever the head does, it is left behind and catches up."""

    def __init__(self, offset: Point, size: float) -> None:
        self._offset, self._size = offset, size
        self._stem = Spring(17.0, 0.21), Spring(17.0, 0.21)
        self._tip = Spring(24.0, 0.3), Spring(24.0, 0.3)
        self._place: Point | None = None
        self._velocity: Point = (0.0, 0.0, 0.0)
        self.angles = (0.0, 0.0, 0.0, 0.0)

    def step(self, head: Point, turn: Quaternion, droop: float, dt: float) -> None:
        place = turned(turn, self._offset, head)
        x, y, z = minus(place, self._place or place)
        velocity = (x / dt, y / dt, z / dt)
        x, y, z = turned(inverse(turn), minus(velocity, self._velocity))
        self._place, self._velocity = place, velocity
        # It leans back a little, so a bob whips it too.
        self._stem[0].speed -= clamp((z + 0.6 * y) / self._size, -2.0, 2.0)
        self._stem[1].speed += clamp(x / self._size, -2.0, 2.0)
        pitch = 0.9 * math.tanh(self._stem[0].follow(droop * 0.7, dt) / 0.9)
        roll = 0.7 * math.tanh(self._stem[1].follow(0.0, dt) / 0.7)
        self.angles = (pitch, roll, self._tip[0].follow(0.7 * pitch, dt), self._tip[1].follow(0.7 * roll, dt))
