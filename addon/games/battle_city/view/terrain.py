"""The battlefield and all that lies round it."""

from collections.abc import Mapping

from ....play.assets import Asset
from ....play.stage.stage import Stage
from ....play.store import Settings
from ..sim.field import Plan


class Terrain:
    def __init__(self, stage: Stage, settings: Settings) -> None:
        self._stage = stage

    def set_models(self, assets: Mapping[str, Asset]) -> None:
        self._assets = assets

    def begin(self, plan: Plan, seed: int) -> None:
        self._plan = plan

    def update(self, tiles: str, seconds: float) -> None:
        self._tiles = tiles
