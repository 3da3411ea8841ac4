"""The club's sounds, with the bar games' added.

Each game's module has `CUES`, and `heard(event)`, which gives the Sounds for one of that game's events.
"""

from types import ModuleType

from .....play.rules import Event, State
from .....play.sound.cues import Sound
from .. import sounds as club
from . import darts_sounds, dice_sounds, revolver_sounds, whisky_sounds

GAMES: dict[str, ModuleType] = {
    "darts": darts_sounds,
    "dice": dice_sounds,
    "revolver": revolver_sounds,
    "whisky": whisky_sounds,
}
CUES = club.CUES | {name: cue for game in GAMES.values() for name, cue in game.CUES.items()}


class Sounds(club.Sounds):
    def __call__(self, state: State, events: list[Event]) -> list[Sound]:
        heard, others = [], []
        for event in events:
            if event.data.get("table") in GAMES and event.kind != "badge":
                heard += GAMES[event.data["table"]].heard(event)
            else:
                others.append(event)
        return super().__call__(state, others) + heard
