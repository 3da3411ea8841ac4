"""Shots in flight, each with a trail that grows from where it was fired."""

import math
from typing import Any

from ....play.stage.flares import pooled
from ....play.stage.motion import clamp
from ....play.stage.stage import Stage
from ..sim.numbers import PLAYERS
from . import forms, paints

TRAIL = 1.5
EACH = 10  # of each colour


class Shots:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._free = {
            look: pooled(stage, "shot", forms.shot(stage, colour), EACH)
            for look, colour in paints.SHOTS.items()
        }
        self.flying: dict[str, tuple[Any, str, float, float]] = {}  # its object, look and first place

    def update(self, shots: dict[str, tuple[Any, ...]], size: float = 1.0) -> None:
        for key in self.flying.keys() - shots.keys():
            thing, look, _, _ = self.flying.pop(key)
            self._stage.hide(thing)
            self._free[look].append(thing)
        for key, (x, y, z, direction, side, power) in shots.items():
            if key not in self.flying:
                look = "enemy" if side != PLAYERS else "piercing" if power else "player"
                if not self._free[look]:
                    continue
                self.flying[key] = self._free[look].pop(), look, x, z
            thing, _, from_x, from_z = self.flying[key]
            flown = abs(x - from_x) + abs(z - from_z)
            width = size * clamp(0.4 + flown)  # it starts inside the barrel
            self._stage.place(
                thing, (x, y, z), direction * math.pi / 2, (width, width, clamp(flown, 0.4, TRAIL))
            )
