"""What the HUD makes of a round's events: pop-ups, the last pickup, and danger to the base."""

import math

from ....play.hud.moments import Moments, PopUp
from ....play.rules import Event, State
from ..sim.field import EAGLE, FORT
from ..sim.numbers import ENEMIES, FROZEN, HIDDEN, KINDS
from .theme import THEME

POP_UP = 26  # the size of its figure
THREAT_RANGE = 6.5  # an enemy in sight this near the eagle raises the warning
THREAT_SECONDS = 2.0  # which stays up this long after the last sign
_FORT = frozenset(FORT)


class Feedback(Moments):
    def __init__(self, score: int) -> None:
        super().__init__(score)
        self.pickup = ""  # the kind that was collected last
        self.outcome = ""

    def take(self, state: State, events: list[Event], seconds: float) -> None:
        self.advance(seconds, state["score"])
        for kind, data in events:
            self.mark(kind)
            if kind in ("destroy", "collect") and data["points"]:
                colour = THEME.accent if kind == "collect" else THEME.ink
                self.pop(PopUp(f"+{data['points']}", data["point"], POP_UP, colour, 0.9, 30))
            if kind == "collect":
                self.pickup = data["kind"]
            elif kind == "end":
                self.outcome = data["outcome"]
            elif kind == "brick" and data["side"] == ENEMIES and _FORT & set(map(tuple, data["tiles"])):
                self.mark("threat")
        if any(_threatens(tank) for key, tank in state.items() if key.startswith("tank.")):
            self.mark("threat")

    @property
    def threatened(self) -> bool:
        return self.since("threat") < THREAT_SECONDS and not self.outcome


def _threatens(tank: tuple) -> bool:
    return tank[0] in KINDS and not tank[6] & (HIDDEN | FROZEN) and math.dist(tank[1:3], EAGLE) < THREAT_RANGE
