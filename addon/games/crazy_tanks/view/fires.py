"""Fire zones: a rim of flames at the edge of the danger, and more within, wherever the ground is dry."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from ....play.stage.crowd import Crowd
from ....play.stage.stage import Stage
from ..sim.island import Island
from ..sim.numbers import FIRE_ACTIONS, NAMES, WEAPONS
from . import forms
from .blasts import Blasts

ZONES = len(NAMES) * WEAPONS["incendiary"].stock
RIM, WITHIN = 20, 12
HEIGHT, CATCH_SECONDS, SMOKE_GAP = 5.4, 0.6, 0.5
_ANGLES = np.concatenate([np.arange(RIM) * math.tau / RIM, np.arange(WITHIN) * 2.4])
_REACH = np.concatenate([np.full(RIM, 0.94), 0.75 * np.sqrt((np.arange(WITHIN) + 0.5) / WITHIN)])
_SPOTS = np.column_stack([np.sin(_ANGLES), np.cos(_ANGLES)]) * _REACH[:, None]


class Fires:
    def __init__(self, stage: Stage, blasts: Blasts) -> None:
        self._blasts, dice = blasts, np.random.default_rng(5)
        self._places = np.zeros((ZONES, len(_SPOTS), 3))
        self._beat, self._build = dice.random((2, ZONES, len(_SPOTS)))
        self._crowd = Crowd(
            stage, "fires", self._places.reshape(-1, 3).tolist(), (40 * self._beat).ravel().tolist()
        )
        stage.add("flame", forms.flame(stage), self._crowd.thing, changing=True).visible_shadow = False
        self._zones: dict[str, int] = {}
        self._strength = np.zeros(ZONES)
        self.sizes = np.zeros((ZONES, len(_SPOTS)))
        self._crowd.resize(self.sizes.ravel())
        self._time = self._smoked = 0.0
        self._ground = -1

    def update(self, rows: Mapping[str, Sequence[Any]], island: Island, craters: int, seconds: float) -> None:
        """The flames find the ground again whenever the count of craters changes."""
        if not (seconds and (rows or self._zones)):
            return
        self._time += seconds
        moved, self._ground = craters != self._ground, craters
        for key in rows.keys() - self._zones.keys():
            if free := set(range(ZONES)) - set(self._zones.values()):
                self._zones[key], moved = min(free), True
        for key, n in list(self._zones.items()):
            goal = 0.6 + 0.4 * rows[key][3] / FIRE_ACTIONS if key in rows else 0.0
            step = seconds / CATCH_SECONDS
            self._strength[n] += min(max(goal - self._strength[n], -step), step)
            if key not in rows and self._strength[n] <= 0:
                del self._zones[key]
            elif key in rows and moved:
                xs, zs = (_SPOTS * rows[key][2] + rows[key][:2]).T
                self._places[n] = np.column_stack([xs, island.heights_at(xs, zs), zs])
        if moved:
            self._crowd.move(self._places.reshape(-1, 3))
        time = 0.0 if self._blasts.effects.calm else self._time
        flicker = 0.55 + 0.45 * self._build + 0.16 * np.sin((7 + 6 * self._beat) * time + 50 * self._beat)
        self.sizes = HEIGHT * self._strength[:, None] * flicker * (self._places[..., 1] > 0)
        self._crowd.resize(self.sizes.ravel())
        if self._time - self._smoked > SMOKE_GAP and len(burning := self._places[self.sizes > 1]):
            self._smoked = self._time
            self._blasts.smoke(burning[int(self._time * 977) % len(burning)] + (0, 2.5, 0), 1, 0.9)
