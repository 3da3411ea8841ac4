"""Keys and the pad as one of four directions for each tank, as seen from the camera."""

import math
from collections.abc import Sequence

from ....play.hud.shapes import Point
from ....play.rules import Inputs

# Quarter turns from the way that leads towards the camera.
TURNS = {"down": 0, "right": 1, "up": 2, "left": 3}


def quarter(yaw: float) -> int:
    """The direction that leads most nearly towards a camera at this yaw."""
    return round(yaw / (math.pi / 2)) % 4


class Steering:
    """One for each round."""

    def __init__(self, players: int) -> None:
        self._tank_of = {"1": 1, "2": players}  # alone, both sets of keys drive the one tank
        self._taps: dict[int, list[str]] = {tank: [] for tank in range(1, players + 1)}

    def inputs(self, actions: Inputs, history: Sequence[str], stick: Point, yaw: float) -> Inputs:
        """`history` orders the actions, with the one pressed last at its end."""
        ways: dict[int, str] = {1: _way_of(stick)} if any(stick) else {}
        for action in history:
            way, _, keys = action.partition(".")
            if way in TURNS and action in actions.held:
                ways[self._tank_of[keys]] = way
                if action in actions.pressed:
                    self._taps[self._tank_of[keys]].append(way)
        # Presses that came between the same two steps get a step each, so that none is lost.
        ways |= {tank: taps.pop(0) for tank, taps in self._taps.items() if taps}
        moves = {f"move.{tank}": (quarter(yaw) + TURNS[way]) % 4 for tank, way in ways.items()}
        return Inputs(self._guns(actions.held), self._guns(actions.pressed), moves)

    def _guns(self, actions: frozenset[str]) -> frozenset[str]:
        return frozenset(f"fire.{tank}" for keys, tank in self._tank_of.items() if f"fire.{keys}" in actions)


def _way_of(stick: Point) -> str:
    across, down = stick
    if abs(across) > abs(down):
        return "right" if across > 0 else "left"
    return "down" if down > 0 else "up"
