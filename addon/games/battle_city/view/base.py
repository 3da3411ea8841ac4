"""The statue that the players defend, and its fall."""

from collections.abc import Mapping

from ....play.assets import Asset
from ....play.stage.motion import Spring
from ....play.stage.stage import Stage
from ..sim.field import EAGLE
from .blasts import Blasts

SPOT = EAGLE[0], 0.0, EAGLE[1]
SMOKE_GAP = 0.3


class Base:
    def __init__(self, stage: Stage, blasts: Blasts) -> None:
        self._stage, self._blasts = stage, blasts
        self.thing = stage.instance("base")
        self.fallen = Spring(pace=6.5, damping=0.55)
        self._smoke = 0.0
        self._draw()

    def set_models(self, assets: Mapping[str, Asset]) -> None:
        self._stage.dress(self.thing, assets["eagle"])

    def update(self, standing: bool, seconds: float) -> None:
        if not self.fallen.rests_at(goal := 0.0 if standing else 1.0):
            self.fallen.step(goal, seconds)
            self._draw()
        self._smoke -= seconds
        if not standing and self._smoke < 0:
            self._smoke = SMOKE_GAP
            self._blasts.smoke((SPOT[0] + 0.3, 0.8, SPOT[2] - 0.6), 1, 0.34)

    def _draw(self) -> None:
        fallen = 1 - abs(1 - self.fallen.value)  # it bounces off the ground, and not through it
        at = SPOT[0] + 0.45 * fallen, 0.12 * fallen, SPOT[2] + 0.3 * fallen
        self._stage.place(self.thing, at, 0.35 * fallen, lean=(-0.75 * fallen, -0.8 * fallen))
