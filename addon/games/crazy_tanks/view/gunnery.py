"""Turns keys, pads and sliders into the rules' inputs."""

import math
from typing import Any

from ....play.hud.easing import clamp
from ....play.rules import Inputs, State
from ..sim.numbers import FULL_POWER, KINDS, STEP

FINE, RAMP_SECONDS = 0.2, 0.7  # a tap turns at this share of the full rate, which a hold reaches in that time
POWER_DELAY, POWER_RATE = 0.25, 28.0  # a tap is one point; after that many seconds, this many a second


def rivals(state: State) -> list[int]:
    return [n for n in range(3) if n != state["active"] and f"tank.{n}" in state and state[f"tank.{n}"][8]]


def _after(options: list[Any], current: Any) -> Any:
    return options[(options.index(current) + 1) % len(options)] if current in options else options[0]


def _axis(actions: frozenset[str], more: str, less: str) -> int:
    return (more in actions) - (less in actions)


class Gunnery:
    """One for each round."""

    def __init__(self) -> None:
        self.orders: dict[str, Any] = {}  # from the deck, for the next step
        self._turning = self._powering = self._power = 0.0

    def next_shell(self, state: State) -> None:
        active = state["active"]
        stocked = [kind for kind, count in zip(KINDS, state[f"ammo.{active}"], strict=True) if count]
        self.orders["shell"] = _after(stocked, state[f"aim.{active}"][3])

    def values(self, actions: Inputs, state: State, right: tuple[float, float]) -> dict[str, Any]:
        """For one step. `right` is the screen's right, on the ground."""
        held, pressed, aim = actions.held, actions.pressed, state[f"aim.{state['active']}"]
        if "shell.next" in pressed:
            self.next_shell(state)
        if "target" in pressed and (others := rivals(state)):
            self.orders["target"] = _after(others, aim[4])
        values, self.orders = self.orders, {}

        across, ahead = _axis(held, "right", "left"), _axis(held, "forward", "back")
        if length := math.hypot(across, ahead):
            x, z = right
            values["move"] = (across * x + ahead * z) / length, (across * z - ahead * x) / length

        left, up = _axis(held, "aim.left", "aim.right"), _axis(held, "aim.up", "aim.down")
        self._turning = self._turning + STEP if left or up else 0.0
        if left or up:
            rate = round(FINE + (1 - FINE) * clamp(self._turning / RAMP_SECONDS) ** 2, 1)
            values["turn"] = left * rate, up * rate

        if more := _axis(held, "power.up", "power.down"):
            if not self._powering or _axis(pressed, "power.up", "power.down"):
                self._power = round(aim[2]) + more
            self._power += more * POWER_RATE * STEP * (self._powering > POWER_DELAY)
            self._power = clamp(self._power / FULL_POWER) * FULL_POWER
            values["power"] = float(round(self._power))
        self._powering = self._powering + STEP if more else 0.0
        return values
