"""A car is parked (and shoved about), then lifting, held, flying and wrecked."""

import math
from typing import Any

from . import city
from .monster import Monster
from .numbers import LIFT_SECONDS, RATE, SHORTEST_THROW, THROW_ARC, THROW_SPEED, steps
from .shapes import Box, Vector, clamp, turned
from .streets import EDGE, Streets, placed

_SHOVE = 18.0 / RATE  # a step: faster than any monster runs
_SWERVES = (0.0, 0.7, -0.7, 1.5, -1.5)  # off the way that it is pushed, for a car against a wall
_HAND_HEIGHT = 0.5  # of the monster's
_INTO_WALL = 1.8  # a throw is aimed at the ground this far behind a wall, so that it bursts well up it


class Car:
    def __init__(self, prop: city.Prop, measures: dict[str, Any]) -> None:
        self.prop, self.phase = prop, "parked"
        self.x, self.y, self.z = prop.position
        self.yaw = prop.turns * math.pi / 2
        self._from = self._to = (0.0, 0.0, 0.0, 0.0)
        self._age, self._steps = 0, 1
        self._grip = 0.0  # its yaw in the hand, from the monster's
        self.fit(measures)

    def fit(self, measures: dict[str, Any]) -> None:
        _, _, self._half_x, self._half_z = placed(measures["bounds"], turns=self.prop.turns)

    @property
    def box(self) -> Box:
        return Box(self.x, self.z, self._half_x, self._half_z)

    def state(self) -> tuple[str, float, float, float, float, float]:
        return self.phase, self.x, self.y, self.z, self.yaw, self._age / self._steps

    def make_way(self, monster: Monster, others: list["Car"]) -> None:
        """Skids out from under the monster, never into a building, and nudges the cars that it meets."""

        def contact(x: float, z: float) -> tuple[float, float, float]:
            box = Box(x, z, self._half_x, self._half_z)
            return monster.trunk.contact(monster.x, monster.z, monster.yaw, box, 0.0)

        gap, x, z = contact(self.x, self.z)
        if gap >= -1e-6:
            return
        best = gap, self.x, self.z
        for swerve in _SWERVES:
            step = _SHOVE if swerve else min(-gap, _SHOVE)
            by = turned(-x * step, -z * step, swerve)
            spot = self._kept_out(self.x + by[0], self.z + by[1], monster.streets)
            best = max(best, (contact(*spot)[0], *spot))
            if best[0] >= min(gap + _SHOVE, 0.0) - 1e-6:
                break
        _, self.x, self.z = best
        for other in others:
            if other is not self and abs(other.x - self.x) + abs(other.z - self.z) < city.LOT:
                spot = self.box.beside(other.x, other.z, other._half_x, other._half_z)
                other.x, other.z = other._kept_out(*spot, monster.streets)

    def settle(self, streets: Streets) -> None:
        self.x, self.z = self._kept_out(self.x, self.z, streets)

    def _kept_out(self, x: float, z: float, streets: Streets) -> Vector:
        for box in streets.near(x, z).values():
            x, z = box.beside(x, z, self._half_x, self._half_z)
        return clamp(x, EDGE - self._half_x), clamp(z, EDGE - self._half_z)

    def lift(self, monster: Monster) -> None:
        self._begin("lifting", LIFT_SECONDS)
        # Held crosswise, by whichever end needs less turning.
        self._grip = self.yaw - monster.yaw - math.remainder(self.yaw - monster.yaw - math.pi / 2, math.pi)

    def carry(self, monster: Monster) -> None:
        self._age = min(self._age + 1, self._steps)
        x, z = turned(0.0, max(monster.outline.front - 0.7, 0.0), monster.yaw)
        self._to = monster.x + x, monster.height * _HAND_HEIGHT, monster.z + z, monster.yaw + self._grip
        self._between(1 - (1 - self._age / self._steps) ** 2)
        if self._age == self._steps:
            self.phase = "held"

    def throw(self, spot: Vector, at_wall: bool, monster: Monster) -> None:
        x, z = spot
        if at_wall:
            further = _INTO_WALL / max(math.dist(spot, (monster.x, monster.z)), 1e-6)
            x, z = x + (x - monster.x) * further, z + (z - monster.z) * further
        self._begin("flying", max(math.hypot(x - self.x, z - self.z) / THROW_SPEED, SHORTEST_THROW))
        self._to = x, city.GROUND, z, self.yaw + math.pi

    def fly(self, streets: Streets) -> bool:
        """Whether it has met a building or the ground."""
        self._age += 1
        share = self._age / self._steps
        self._between(share)
        self.y += 4 * share * (1 - share) * THROW_ARC * self._steps / RATE
        if share == 1 or any(
            box.distance(self.x, self.z) == 0 and self.y < streets.tops[index]
            for index, box in streets.near(self.x, self.z).items()
        ):
            self.phase, self._age = "wrecked", self._steps
        return self.phase == "wrecked"

    def _begin(self, phase: str, seconds: float) -> None:
        self.phase, self._age, self._steps = phase, 0, steps(seconds)
        self._from = self.x, self.y, self.z, self.yaw

    def _between(self, share: float) -> None:
        self.x, self.y, self.z, self.yaw = (
            a + (b - a) * share for a, b in zip(self._from, self._to, strict=True)
        )
