"""Battle City 3D's sounds."""

from ....play.rules import Event, Setup, State
from ....play.sound.cues import Cue, Sound

CUES: dict[str, Cue] = {}


class Sounds:
    def __init__(self, setup: Setup) -> None:
        self._setup = setup

    def __call__(self, state: State, events: list[Event]) -> list[Sound]:
        return []
