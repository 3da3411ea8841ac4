"""The club's picture, from a visit's states and events alone."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Protocol

from ....play.assets import Asset
from ....play.rules import Event, Setup, State
from ....play.stage.stage import Stage
from ....play.store import Settings
from ....play.view import Screen
from .bar.darts import DartsCorner
from .bar.dice import DicePicture
from .bar.revolver import Revolver
from .bar.whisky import Pouring
from .billiards import Billiards
from .camera import Camera, Viewpoint
from .room import Room
from .takes import Replay


class Attraction(Protocol):
    """One thing to do in the club, with its own objects, which stay in the room. ATTRACTIONS lists them."""

    def set_models(self, assets: Mapping[str, Asset]) -> None: ...

    def begin(self, setup: Setup) -> None: ...

    def update(self, state: State, events: list[Event], seconds: float, playing: bool) -> Viewpoint | None:
        """Once a frame, wherever the player is. While they are at it, it says where to look from."""
        ...

    def seen(self) -> None:
        """After the camera has moved, for what depends on it."""
        ...


ATTRACTIONS: dict[str, Callable[["Show"], Attraction]] = {
    "billiards": Billiards,
    "darts": DartsCorner,
    "dice": DicePicture,
    "revolver": Revolver,
    "whisky": Pouring,
}


@dataclass
class Options:
    guide: bool = True  # a lesson has it regardless
    close_ups: bool = True
    covered: float = 0.0  # the share of the picture, from its left, that the title's card takes


class Show:
    def __init__(self, stage: Stage, settings: Settings) -> None:
        self.stage, self.settings = stage, settings
        self.options, self.replay = Options(), Replay()
        self.room, self.camera = Room(stage, settings), Camera(stage, settings)
        self.attractions = {name: make(self) for name, make in ATTRACTIONS.items()}
        self.time = 0.0  # for what idles, and so still with reduced motion

    def set_models(self, assets: Mapping[str, Asset]) -> None:
        for part in (self.room, *self.attractions.values()):
            part.set_models(assets)

    def begin(self, setup: Setup) -> None:
        self.room.begin(setup["seed"])
        if self.camera.name != "title":  # from there it glides into the visit
            self.camera.begin()
        for attraction in self.attractions.values():
            attraction.begin(setup)

    def update(self, state: State, events: list[Event], seconds: float, screen: Screen) -> None:
        self.time += 0 if self.settings.reduced_motion else seconds
        self.room.update(seconds)
        playing = screen != "title"
        wanted = [each.update(state, events, seconds, playing) for each in self.attractions.values()]
        camera, covered = self.camera, self.options.covered
        own = camera.walking(state["you"], seconds) if playing else camera.drifting(self.time, covered)
        camera.update(next(filter(None, wanted), own), seconds)
        for attraction in self.attractions.values():
            attraction.seen()
