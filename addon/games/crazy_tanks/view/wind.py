"""Wisps that drift the way the wind blows: more, longer and faster as it rises."""

import math
import random
from collections.abc import Sequence
from dataclasses import dataclass

from ....play.stage.flares import pooled
from ....play.stage.motion import arch
from ....play.stage.stage import Stage
from ....play.store import Settings
from ..sim.island import Island
from ..sim.numbers import WIND
from . import forms

COUNT, LIFE = 9, 2.2
DEPTHS = 50.0, 130.0  # metres from the camera
LENGTH, PACE = 0.13, 0.014  # for each metre of depth: at most, and for each m/s of wind


@dataclass(slots=True)
class _Wisp:
    age: float
    at: tuple[float, float, float] = 0.0, 0.0, 0.0
    wind: Sequence[float] = 0.0, 0.0
    depth: float = 0.0


class Wind:
    def __init__(self, stage: Stage, settings: Settings) -> None:
        self._stage, self._settings, self._dice = stage, settings, random.Random(0)
        self.things = pooled(stage, "wind", forms.streak(stage), COUNT)
        self._wisps = [_Wisp(LIFE * n / COUNT) for n in range(COUNT)]

    def update(self, wind: Sequence[float], island: Island, seconds: float) -> None:
        if not seconds:
            return
        stage, dice = self._stage, self._dice
        wanted = (
            0 if self._settings.reduced_motion else math.ceil(COUNT * math.sqrt(math.hypot(*wind) / WIND[1]))
        )
        for n, (thing, wisp) in enumerate(zip(self.things, self._wisps, strict=True)):
            # One from before the wind changed would mislead, so it hurries away.
            wisp.age += seconds * (4 if wisp.depth and math.dist(wisp.wind, wind) > 0.5 else 1)
            if wisp.age >= LIFE:
                eye, way = stage.ray(
                    dice.uniform(0.1, 0.9) * stage.width, dice.uniform(0.15, 0.6) * stage.height
                )
                depth = dice.uniform(*DEPTHS)
                x, y, z = (a + b * depth for a, b in zip(eye, way, strict=True))
                wisp.at, wisp.wind = (x, max(y, island.height(x, z) + 7, 7), z), wind
                wisp.age, wisp.depth = wisp.age % LIFE, depth * (n < wanted)
            (x, y, z), (east, south) = wisp.at, wisp.wind
            near = min(wisp.depth, math.dist(wisp.at, stage.eye))  # the camera may have come up to it
            gone, full = (
                (wisp.age - LIFE / 2) * PACE * wisp.depth,
                arch(wisp.age / LIFE) * LENGTH * near,
            )
            long = 0.7 + 0.6 * math.hypot(east, south) / WIND[1]
            stage.place(
                thing,
                (x + east * gone, y, z + south * gone),
                math.atan2(east, south),
                (full, full, full * long),
            )
