"""The cue in the player's hands. Its slow moves are generators, which yield once a step."""

import math
from collections.abc import Iterator

from ....play.rules import Inputs
from . import numbers as n
from .activity import clamped, number, pair, unwrapped
from .frames import CUE, Frame
from .planner import Stroke
from .referee import legal_targets

TURN_RATE = 1.5  # radians a second
CLICK = 0.15  # seconds: a shorter press is no charge


def shares(seconds: float) -> Iterator[float]:
    """How much of that time has gone, at each step of it."""
    steps = max(1, round(seconds * n.RATE))
    return (step / steps for step in range(1, steps + 1))


def eased(start: float, end: float, share: float) -> float:
    return end + (start - end) * (1 - share * share * (3 - 2 * share))


def turned(angle: float, towards: float) -> float:
    """One step's turn, which slows as it arrives."""
    return angle + clamped(4 * (unwrapped(towards, angle) - angle), -TURN_RATE, TURN_RATE) * n.DT


def natural_aim(frame: Frame) -> float:
    """At the nearest ball that is on and in plain sight; failing that, at the nearest that is on."""
    (x, y), apart = frame.balls[CUE], 2 * frame.table.radius
    others = {name: (bx - x, by - y) for name, (bx, by) in frame.balls.items() if name != CUE}
    targets = [name for name in legal_targets(frame) if name in others]
    # Another ball that is on hides nothing, as hitting it first is as good.
    wrong = [offset for name, offset in others.items() if name not in targets]

    def hardness(name: str) -> tuple[bool, float]:
        dx, dy = others[name]
        far = math.hypot(dx, dy)
        ahead = ((ox, oy) for ox, oy in wrong if 0 < (ox * dx + oy * dy) / far < far - apart / 4)
        return any(abs(ox * dy - oy * dx) / far < apart for ox, oy in ahead), far

    return math.atan2(*others[min(targets, key=hardness)]) if targets else 0.0


class Cue:
    def __init__(self) -> None:
        self.angle = 0.0
        self._held = self._charging = False
        self._before, self._charged_for = 0.0, 0.0  # the power before this charge, and its seconds
        self.reset(n.FIRST_POWER)

    @property
    def gap(self) -> float:
        return n.ADDRESS + n.BACKSWING * self.power if self._swung is None else self._swung

    def reset(self, power: float) -> None:
        self.power, self.side, self.top = power, 0.0, 0.0
        self._swung: float | None = None
        self._charging = False

    def turn(self, angle: float) -> None:
        self.angle = unwrapped(angle, self.angle)

    def feel(self, inputs: Inputs, aiming: bool) -> None:
        """A button that went down for something else, such as placing the ball, does not charge."""
        held, was_held = "charge" in inputs.held, self._held and "charge" not in inputs.pressed
        let_go, trim = self._charging and not held, number(inputs, "power") or 0.0
        self._held, self._charging = held, aiming and held and (self._charging or not was_held)
        if not aiming:
            return
        if self._charging:
            if not was_held:
                self._before, self._charged_for, self.power = self.power, 0.0, 0.0
            self.power += n.CHARGE_RATE * n.DT
            self._charged_for += n.DT
        elif let_go and self._charged_for < CLICK and not trim:
            self.power = self._before
        self.power = clamped(self.power + trim, 0.0, 1.0)
        if (angle := number(inputs, "aim")) is not None:
            self.turn(angle)
        if rates := pair(inputs, "spin"):
            side = self.side + clamped(rates[0]) * n.SPIN_RATE * n.DT
            top = self.top + clamped(rates[1]) * n.SPIN_RATE * n.DT
            excess = max(1.0, math.hypot(side, top))
            self.side, self.top = side / excess, top / excess

    def lining_up(self, stroke: Stroke) -> Iterator[None]:
        start, end, power = self.angle, unwrapped(stroke.angle, self.angle), self.power
        for share in shares(n.LINE_UP_TIME):
            self.angle, self.power = eased(start, end, share), eased(power, 0.0, share)
            self.side, self.top = eased(0.0, stroke.side, share), eased(0.0, stroke.top, share)
            yield
        for share in shares(n.DRAW_TIME):
            self.power = eased(0.0, stroke.power, share)
            yield

    def swinging(self) -> Iterator[None]:
        drawn = self.gap
        for share in shares(n.SWING_TIME):
            self._swung = drawn * (1 - share * share)
            yield

    def follow_through(self, seconds: float) -> None:
        left = max(0.0, 1 - seconds / n.FOLLOW_TIME)
        self._swung = -n.FOLLOW_THROUGH * self.power * (1 - left * left)
