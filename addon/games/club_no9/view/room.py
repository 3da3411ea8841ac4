"""The room and both tables on the stage, with all of the light."""

from typing import Any

from ....play.assets import Assets
from ....play.stage.stage import Stage
from ....play.store import Settings
from ..sim import layout


class Room:
    def __init__(self, stage: Stage, settings: Settings) -> None:
        self._stage = stage
        self._things: dict[str, Any] = {"room": stage.instance("room")}
        stage.camera.data.clip_start, stage.camera.data.clip_end = 0.03, 60
        for name, table in layout.TABLES.items():
            thing = self._things[f"{name}-table"] = stage.instance(name)
            stage.place(thing, (table.centre[0], 0, table.centre[1]))

    def set_models(self, assets: Assets) -> None:
        for slot, thing in self._things.items():
            self._stage.dress(thing, assets.current[slot])

    def begin(self, seed: int) -> None:
        pass

    def update(self, seconds: float) -> None:
        pass
