"""Pickups, hovering and turning in rings of their own colours."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from ....play.assets import Asset
from ....play.stage.flares import pooled
from ....play.stage.motion import clamp, overshoot
from ....play.stage.stage import Stage
from ....play.store import Settings
from ..sim.numbers import PICKUPS
from . import forms, paints

HOVER, SIZE = 0.6, 1.25
WARNING = 5.0  # seconds for which one blinks before it goes
GROWING, GOING = 0.35, 0.22


@dataclass
class _Pickup:
    model: Any
    halo: Any
    kind: str
    x: float = 0.0
    z: float = 0.0
    left: float = 0.0
    age: float = 0.0
    gone: float = 0.0


class Pickups:
    def __init__(self, stage: Stage, settings: Settings) -> None:
        self._stage, self._settings = stage, settings
        rings = forms.halo()
        # A stage never gets through its deck, so one of each is enough.
        self._all = [
            _Pickup(stage.instance(kind), halo, kind)
            for kind in PICKUPS
            for halo in pooled(stage, "halo", stage.mesh("halo", rings, paints.PICKUPS[kind], glow=1.0))
        ]
        for each in self._all:
            stage.hide(each.model)
        self.lying: dict[str, _Pickup] = {}
        self._going: list[_Pickup] = []

    def set_models(self, assets: Mapping[str, Asset]) -> None:
        for each in self._all:
            self._stage.dress(each.model, assets[f"pickup-{each.kind}"])

    def update(self, pickups: dict[str, tuple[Any, ...]], seconds: float) -> None:
        self._going += [self.lying.pop(key) for key in self.lying.keys() - pickups.keys()]
        for key, (kind, x, z, left) in pickups.items():
            if key not in self.lying:
                busy = [*self.lying.values(), *self._going]
                if not (free := next((p for p in self._all if p.kind == kind and p not in busy), None)):
                    continue
                free.age = free.gone = 0.0
                self.lying[key] = free
            each = self.lying[key]
            each.x, each.z, each.left = x, z, left
            each.age += seconds
            self._draw(each)
        for each in self._going:
            each.gone += seconds / GOING
            self._draw(each)
        self._going = [each for each in self._going if each.gone < 1]

    def _draw(self, each: _Pickup) -> None:
        calm, stage = self._settings.reduced_motion, self._stage
        time, size = 0.0 if calm else each.age, overshoot(each.age / GROWING) * (1 - clamp(each.gone) ** 2)
        blink = 1.0
        if each.left < WARNING:  # under reduced motion its ring closes instead
            blink = (
                0.5 + 0.5 * each.left / WARNING
                if calm
                else clamp(1.3 + 1.5 * math.cos(each.left * 5 * math.pi))
            )
        height = HOVER + 0.12 * math.sin(2.6 * time) + 1.2 * each.gone
        stage.place(each.model, (each.x, height, each.z), 1.7 * time, SIZE * size * (0.75 + 0.25 * blink))
        stage.place(each.halo, (each.x, 0.3, each.z), -1.1 * time, size * blink)
