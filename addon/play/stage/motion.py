"""Easing and springs. Each gives the same motion at any frame rate."""

import math
from dataclasses import dataclass


def clamp(value: float, low: float = 0.0, high: float = 1.0) -> float:
    return low if value < low else high if value > high else value


def mix(a: float, b: float, share: float) -> float:
    return a + (b - a) * share


def smooth(share: float) -> float:
    share = clamp(share)
    return share * share * (3 - 2 * share)


def overshoot(share: float, by: float = 1.7) -> float:
    """From 0, a little past 1, and back to it."""
    left = clamp(share) - 1
    return 1 + left * left * ((by + 1) * left + by)


def arch(share: float) -> float:
    """The height of a jump: 0 at both ends and 1 in the middle."""
    share = clamp(share)
    return 4 * share * (1 - share)


def approach(value: float, goal: float, rate: float, seconds: float) -> float:
    """Covers 63% of the way that is left in each 1 / rate seconds."""
    return goal + (value - goal) * math.exp(-rate * seconds)


def nearest_turn(angle: float, to: float) -> float:
    """The same direction as `angle`, within half a turn of `to`."""
    return to + math.remainder(angle - to, math.tau)


@dataclass(slots=True)
class Spring:
    value: float = 0.0
    pace: float = 14.0  # radians a second
    damping: float = 1.0  # 1 never overshoots; less wobbles
    speed: float = 0.0

    def snap(self, value: float) -> None:
        self.value, self.speed = value, 0.0

    def push(self, by: float) -> None:
        """A knock that would carry it this far if nothing damped it."""
        self.speed += by * self.pace

    def rests_at(self, goal: float) -> bool:
        return self.value == goal and not self.speed

    def step(self, goal: float, seconds: float) -> float:
        away = self.value - goal
        if abs(away) < 2e-3 and abs(self.speed) < 2e-3 * self.pace:
            self.value, self.speed = goal, 0.0
            return goal
        decay = self.pace * self.damping
        swing = self.pace * math.sqrt(max(1 - self.damping**2, 1e-8))
        fade, cos, sin = math.exp(-decay * seconds), math.cos(swing * seconds), math.sin(swing * seconds)
        push = (self.speed + decay * away) / swing
        self.value = goal + fade * (away * cos + push * sin)
        self.speed = fade * (self.speed * cos - (decay * push + swing * away) * sin)
        return self.value
