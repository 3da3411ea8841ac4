"""Roulette with a toy revolver: one of six chambers holds a flag, and you and the house pull in turn.

Inputs: "shoot" or "charge" spins the cylinder, or pulls the trigger. A round waits while one is away.

State:
  revolver        phase, whose turn (YOU or HOUSE), pulls so far. The phases are "idle", "spin", "ready",
                  "squeeze" (the hammer rises and the cylinder turns a notch), "hold", "click", "bang"
                  and "over"
  revolver.parts  the cylinder in notches, the hammer and the trigger from 0 to 1
  revolver.lift   0 on the table, 1 held up
  revolver.wins   yours, the house's

Events:
  revolver.lift    up (or it is put down)
  revolver.spin
  revolver.notch   speed, from 0 to 1
  revolver.turn    player
  revolver.cock
  revolver.beat    chambers (that are left): a heartbeat, while the hammer is held
  revolver.click   player
  revolver.bang    player (who has lost), pulls
"""

import math
import random
from collections.abc import Iterator
from typing import Any

from .....play.rules import Inputs, Models, Setup, State
from .. import layout
from ..activity import clamped
from ..numbers import DT
from .station import BarGame

CHAMBERS = 6
YOU, HOUSE = 0, 1
TRIGGERS = frozenset({"shoot", "charge"})
SPIN_TURNS = 3  # at least
LIFT_TIME, BEAT_TIME = 0.6, 0.42
HOUSE_TIME = 1.0  # before it pulls
TIMES = {"spin": 1.7, "squeeze": 0.45, "click": 0.65, "bang": 1.5}
HOLDS = (0.3, 0.65, 0.75, 1.1, 1.55, 0.75)  # by pull: longer as the odds rise, until there is no doubt left
LYING = (0.0, 1.0, math.pi / 2)  # turns about X, Y and Z that lay it on its side, pointing at the wall


def lying(width: float) -> tuple[float, float, float]:
    """Where the middle of a revolver this thick is, on its side on the table."""
    x, y, z = layout.STATIONS["revolver"].prop
    return x, y + width / 2, z


class Revolver(BarGame):
    name = "revolver"

    def __init__(self, setup: Setup, models: Models) -> None:
        super().__init__(setup, models)
        self._chance = random.Random(f"{setup['seed']} revolver")
        self.phase, self.player, self.pulls, self.wins = "idle", YOU, 0, [0, 0]
        self.notches = self._spun = 0  # how far the cylinder has ever turned, and how far in the last spin
        self.loaded = 0  # the chamber with the flag
        self._time = self._lift = 0.0

    @property
    def chamber(self) -> int:
        """The one under the hammer."""
        return self.notches % CHAMBERS

    def enter(self) -> None:
        self.tell("revolver.lift", up=True)

    def play(self, inputs: Inputs | None) -> None:
        before, self._lift = self._lift, clamped(self._lift + (DT if inputs else -DT) / LIFT_TIME, 0.0)
        if inputs is None:
            if before and not self._lift:
                self.tell("revolver.lift", up=False)
            if self.phase in ("bang", "over"):
                self._begin("idle")
            return
        if self.phase == "hold" and self._lift < 1:  # it never goes off on the way up
            return
        was, self._time = self._time, self._time + DT
        pressed, done = bool(inputs.pressed & TRIGGERS), self._time >= TIMES.get(self.phase, math.inf)
        match self.phase:
            case "idle" | "over" if pressed:
                self._spin()
            case "spin" if done:
                self._hand_to(self.player)
            case "spin" if int(self._to_spin(was)) != int(self._to_spin(self._time)):
                self.tell("revolver.notch", speed=1 - self._time / TIMES["spin"])
            case "ready" if pressed if self.player == YOU else self._time >= HOUSE_TIME:
                self._begin("squeeze")
                self.notches += 1
                self.tell("revolver.cock")
            case "squeeze" if done:
                self._begin("hold")
            case "hold" if self._time >= HOLDS[self.pulls]:
                self._drop_hammer()
            case "hold" if self.pulls and math.ceil(was / BEAT_TIME) != math.ceil(self._time / BEAT_TIME):
                self.tell("revolver.beat", chambers=CHAMBERS - self.pulls)
            case "click" if done:
                self._hand_to(1 - self.player)
            case "bang" if done:
                self._begin("over")

    def _begin(self, phase: str) -> None:
        self.phase, self._time = phase, 0.0

    def _spin(self) -> None:
        """The flag goes back into any chamber. You and the house take turns at going first."""
        self.loaded = self._chance.randrange(CHAMBERS)
        self._spun = SPIN_TURNS * CHAMBERS + self._chance.randrange(CHAMBERS)
        self.notches += self._spun
        self.player, self.pulls = sum(self.wins) % 2, 0
        self._begin("spin")
        self.tell("revolver.spin")

    def _to_spin(self, time: float) -> float:
        """The notches still to go by, under a steady drag."""
        return self._spun * (1 - time / TIMES["spin"]) ** 2

    def _hand_to(self, player: int) -> None:
        self.player = player
        self._begin("ready")
        self.tell("revolver.turn", player=player)

    def _drop_hammer(self) -> None:
        self.pulls += 1
        if self.chamber == self.loaded:
            self.wins[1 - self.player] += 1
            self._begin("bang")
            self.tell("revolver.bang", player=self.player, pulls=self.pulls)
        else:
            self._begin("click")
            self.tell("revolver.click", player=self.player)

    def _parts(self) -> tuple[float, float, float]:
        notches = float(self.notches)
        match self.phase:
            case "spin":
                return notches - self._to_spin(self._time), 0.0, 0.0
            case "squeeze":
                left = (1 - self._time / TIMES["squeeze"]) ** 2
                return notches - left, 1 - left, 0.7 * (1 - left)
            case "hold":
                return notches, 1.0, 0.7 + 0.3 * self._time / HOLDS[self.pulls]
            case "click" | "bang":
                return notches, 0.0, clamped(2 - self._time / 0.15, 0.0)
        return notches, 0.0, 0.0

    def script(self, seed: int) -> Iterator[Inputs]:
        played, nerve = sum(self.wins), random.Random(seed)
        while sum(self.wins) == played or self.phase != "over":
            waiting = self.phase in ("idle", "over") or (self.phase, self.player) == ("ready", YOU)
            press = frozenset({"shoot"} if waiting and self._time > nerve.uniform(0.5, 2) else ())
            yield Inputs(press, press)

    def state(self, here: bool) -> State:
        return {
            "revolver": (self.phase, self.player, self.pulls),
            "revolver.parts": self._parts(),
            "revolver.lift": self._lift,
            "revolver.wins": tuple(self.wins),
        }

    def summary(self) -> dict[str, Any]:
        return {"won": self.wins[YOU], "lost": self.wins[HOUSE]}

    def problems(self) -> list[str]:
        missed = self.pulls >= CHAMBERS and self.phase not in ("bang", "over", "idle")
        return ["The revolver has tried every chamber, and found no flag."] if missed else []
