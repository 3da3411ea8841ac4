"""Supply crates: they settle when the ground goes, and leap and shrink away when they are taken."""

from collections.abc import Mapping
from typing import Any

from ....play.assets import Asset
from ....play.rules import State
from ....play.stage.motion import arch, clamp
from ....play.stage.stage import Stage
from ..sim.island import Island
from . import forms

GOING_SECONDS, LEAP = 0.45, 4.0


class Crates:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self.things: list[Any] = []
        self._shadows: list[Any] = []

    def set_models(self, assets: Mapping[str, Asset]) -> None:
        self._asset = assets["crate"]
        for thing in self.things:
            self._stage.dress(thing, self._asset)

    def begin(self, island: Island) -> None:
        self._crates = [
            (f"prop.{n}", prop, island.height(prop.x, prop.z))
            for n, prop in enumerate(island.props)
            if prop.kind == "crate"
        ]
        if (more := len(self._crates) - len(self.things)) > 0:
            self.things += [self._stage.instance("crate") for _ in range(more)]
            self._shadows += forms.blob(self._stage, more, 0.6)
            self.set_models({"crate": self._asset})
        self._gone = [0.0] * len(self._crates)
        self._shown: list[Any] = [None] * len(self._crates)
        for thing in (*self.things, *self._shadows):
            self._stage.hide(thing)

    def update(self, state: State, island: Island, seconds: float) -> None:
        for n, (key, prop, first) in enumerate(self._crates):
            y, gone = state.get(key, (first, 0))
            share = self._gone[n] = clamp(self._gone[n] + seconds / GOING_SECONDS) if gone else 0.0
            if (y, share) != self._shown[n]:
                self._shown[n], size = (y, share), prop.scale * (1 - share**2)
                lean = forms.lean(island.normal(prop.x, prop.z))
                self._stage.place(
                    self.things[n],
                    (prop.x, y + LEAP * arch(share / 2), prop.z),
                    prop.yaw + 4 * share,
                    size,
                    lean,
                )
                floor = prop.x + 0.2, island.height(prop.x, prop.z) + 0.15, prop.z - 0.3
                self._stage.place(self._shadows[n], floor, prop.yaw, (2.2 * size, 8, 2.2 * size), lean)
