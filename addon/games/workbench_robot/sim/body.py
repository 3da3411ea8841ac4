"""The robot's body: it turns an Intent into motion."""

import math
from collections.abc import Sequence
from typing import Any

from .intent import Disc, Intent, Point

__all__ = ["Body", "Disc", "Intent"]


class Body:
    def __init__(self, measures: dict[str, Any], x: float, z: float, yaw: float, seed: int) -> None:
        self.x, self.y, self.z, self.yaw = x, 0.0, z, yaw  # y is the ground under it, or the hand's height
        self.velocity = (0.0, 0.0)
        # The mind sets these three, at any time.
        self.bounds = (-math.inf, -math.inf, math.inf, math.inf)  # low x, low z, high x, high z: for the feet
        self.obstacles: Sequence[Disc] = ()  # feet land clear of them; steering round them is the mind's job
        self.platforms: Sequence[Disc] = ()  # low things that it stands on
        # Its outline: a capsule of this radius, from `half_length` behind its origin to as far ahead.
        self.radius, self.half_length = 0.065, 0.04
        self.paw_stand_off = 0.13  # how far ahead of its origin a point for a paw is best
        self.skid_length = 0.0  # how far it would slide if it braked now
        self.mouth: Point = (x, 0.2, z)
        self.mouth_rotation = (0.0, 0.0, 0.0, 1.0)  # the head's, x y z w
        self.back: Point = (x, 0.15, z)  # the middle of its trunk
        self.mouth_arrived = self.paw_arrived = False
        self.staggering = self.skidding = self.airborne = False
        self.settled = True  # still, in the posture asked for, on all its feet

    @property
    def speed(self) -> float:
        return math.hypot(*self.velocity)

    def top_speed(self, intent: Intent) -> float:
        """As charge, skill, load and posture allow. It stops from a walk in about 0.1 s of travel."""
        return 0.45 if intent.run else 0.18

    def stand_off(self, height: float) -> float:
        """How far ahead of its origin the mouth best reaches a point at this height, give or take 2 cm."""
        return 0.15

    def shove(self, x: float, z: float) -> None:
        """A push, as the velocity that it gives: 0.2 m/s is a nudge, and 0.6 the most that counts."""

    def step(self, intent: Intent, dt: float) -> None:
        """At 60 steps a second or more."""
        share = min(1.0, self.top_speed(intent) / (math.hypot(*intent.velocity) or 1.0))
        self.velocity = (intent.velocity[0] * share, intent.velocity[1] * share)
        self.x, self.y, self.z = intent.carried or (
            self.x + self.velocity[0] * dt,
            0.0,
            self.z + self.velocity[1] * dt,
        )
        if intent.heading is not None:
            self.yaw += max(-2 * dt, min(2 * dt, math.remainder(intent.heading - self.yaw, math.tau)))
        self.mouth = intent.mouth or (
            self.x + 0.15 * math.sin(self.yaw),
            0.2,
            self.z + 0.15 * math.cos(self.yaw),
        )
        self.mouth_arrived, self.paw_arrived = intent.mouth is not None, intent.paw is not None

    def state(self) -> dict[str, Any]:
        """The State's "robot.*" keys. "robot.at" is x, y, z and yaw; "robot.lens" is 0 (dark) to about 1."""
        return {"robot.at": (self.x, self.y, self.z, self.yaw), "robot.lens": 1.0}
