"""On foot: a round body that slides along the walls and the furniture."""

import math
from collections.abc import Sequence

from ....play.rules import Event, Inputs, Models
from . import layout
from . import numbers as n
from .activity import Stance, clamped, pair, unwrapped

Things = Sequence[layout.Box | layout.Circle]

_TOUCH = 1e-4  # metres of overlap that count as touching
_STILL = 0.01  # m/s
_NEAR = 1.0  # metres


class Walker:
    def __init__(self, stance: Stance, models: Models) -> None:
        self.yaw = stance.yaw
        self._walked = 0.0
        self.x, self.z, _ = layout.START
        self.furnish(models)
        self.stand(stance)

    def furnish(self, models: Models) -> None:
        """Another room has other furniture, and whoever now stands in some steps out of it."""
        self._things = layout.obstacles(models.get("room", {}).get("furniture"))
        self._near: tuple[tuple[float, float], Things] = (math.inf, 0.0), ()
        self.x, self.z = _cleared(self._things, self.x, self.z) or layout.START[:2]

    def _nearby(self) -> Things:
        """An artist's room may hold a thousand boxes."""
        if math.dist(self._near[0], here := (self.x, self.z)) > _NEAR / 2:
            self._near = here, [thing for thing in self._things if thing.distance(*here) < _NEAR + n.BODY]
        return self._near[1]

    @property
    def stance(self) -> Stance:
        return Stance(self.x, self.z, self.yaw)

    def stand(self, stance: Stance) -> None:
        self.x, self.z = _cleared(self._things, stance.x, stance.z) or (self.x, self.z)
        self.yaw, self.pitch = unwrapped(stance.yaw, self.yaw), n.FIRST_PITCH
        self._vx = self._vz = 0.0

    def step(self, inputs: Inputs) -> list[Event]:
        if look := pair(inputs, "look"):
            self.yaw, self.pitch = unwrapped(look[0], self.yaw), clamped(look[1], -n.MOST_PITCH, n.MOST_PITCH)
        right, forward = pair(inputs, "walk") or (0.0, 0.0)
        pace = n.WALK_SPEED / max(1.0, math.hypot(right, forward))
        sin, cos, share = math.sin(self.yaw), math.cos(self.yaw), -math.expm1(-n.WALK_GRIP * n.DT)
        self._vx += (pace * (forward * sin - right * cos) - self._vx) * share
        self._vz += (pace * (forward * cos + right * sin) - self._vz) * share
        if math.hypot(self._vx, self._vz) < _STILL:
            return []
        before, strides = (self.x, self.z), int(self._walked / n.STRIDE)
        self.x, self.z = (
            _cleared(self._nearby(), self.x + self._vx * n.DT, self.z + self._vz * n.DT) or before
        )
        self._walked += math.dist(before, (self.x, self.z))
        if int(self._walked / n.STRIDE) == strides:
            return []
        return [Event("step", {"point": [self.x, self.z], "foot": strides % 2})]

    def problems(self) -> list[str]:
        found = [
            f"The player is inside the {thing.name}." for thing in _in_the_way(self._nearby(), self.x, self.z)
        ]
        if max(abs(self.x) - layout.RIGHT, abs(self.z) - layout.FRONT) > _TOUCH - n.BODY:
            found.append("The player is inside a wall.")
        return found


def _in_the_way(things: Things, x: float, z: float) -> Things:
    return [thing for thing in things if thing.distance(x, z) < n.BODY - _TOUCH]


def _cleared(obstacles: Things, x: float, z: float) -> tuple[float, float] | None:
    """Pushed out of whatever it is in, or None in a gap too narrow for the body."""
    for _ in range(6):
        x = clamped(x, layout.LEFT + n.BODY, layout.RIGHT - n.BODY)
        z = clamped(z, layout.BACK + n.BODY, layout.FRONT - n.BODY)
        if not (things := _in_the_way(obstacles, x, z)):
            return x, z
        for thing in things:
            gap = thing.distance(x, z)
            outwards = math.atan2(thing.distance(x + _TOUCH, z) - gap, thing.distance(x, z + _TOUCH) - gap)
            depth = max(n.BODY - gap, 0.0)
            x, z = x + depth * math.sin(outwards), z + depth * math.cos(outwards)
    return None
