"""What the bar games share: where one steps up to them, and how one leaves. games.py lists them."""

import math
from collections.abc import Iterator
from typing import Any, ClassVar

from .....play.rules import Event, Inputs, Models, Setup, State
from .. import layout
from ..activity import Stance

REACH = 1.2  # metres from where its player stands, or from halfway to its prop
IN_VIEW = math.radians(60)  # the most by which one may be looking away from its prop


class BarGame:
    """An activity. `name` is its key in layout.STATIONS, and State's `at`, `near` and `doing`."""

    name: ClassVar[str]

    def __init__(self, setup: Setup, models: Models) -> None:
        self.station = layout.STATIONS[self.name]
        self._events: list[Event] = []

    @property
    def doing(self) -> str:
        return self.name

    def distance(self, stance: Stance) -> float:
        x, _, z = self.station.prop
        stand = self.station.stand
        halfway = (stand[0] + x) / 2, (stand[1] + z) / 2
        gap = min(math.dist(stance[:2], stand), math.dist(stance[:2], halfway))
        aside = math.remainder(math.atan2(x - stance.x, z - stance.z) - stance.yaw, math.tau)
        return gap if gap <= REACH and abs(aside) <= IN_VIEW else math.inf

    def leave(self) -> Stance:
        return Stance(*self.station.stand, self.station.yaw)

    def tell(self, kind: str, **data: Any) -> None:
        self._events.append(Event(kind, {"table": self.name, **data}))

    def step(self, inputs: Inputs | None) -> list[Event]:
        if inputs is not None and "back" in inputs.pressed:
            self.tell("leave")
            inputs = None
        self.play(inputs)
        events, self._events = self._events, []
        return events

    # Each game's own

    def enter(self) -> None:
        """The player has stepped up."""

    def swap(self, models: Models) -> None:
        """A model was replaced."""

    def play(self, inputs: Inputs | None) -> None:
        """One step, with None while the player is elsewhere."""
        raise NotImplementedError

    def script(self, seed: int) -> Iterator[Inputs]:
        """Plays it once, as a person would who has just stepped up. It does not leave."""
        raise NotImplementedError

    def state(self, here: bool) -> State:
        raise NotImplementedError

    def summary(self) -> dict[str, Any]:
        return {}

    def problems(self) -> list[str]:
        return []
