"""Whisky: tip the bottle, and pour to the line. Volumes are in millilitres.

Inputs: "pour" tips the bottle further while it is held; it comes back, not quite at once, when let go.

State:
  whisky          the phase ("ready", "pour", "judged", "serve"), the glass's number, line, and grade or ""
  whisky.bottle   the bottle's number, its tilt in radians, what is in it, and whether it is being changed
  whisky.glass    the number of the glass in sight, what is in it, what is spilt, and what runs over in a step
  whisky.air      what left the bottle in each of the last FALL steps, the newest first
  whisky.clock    the phase, and its share gone: of the wait before a grade, or of the changing of the glass
  whisky.score    glasses poured, their points, and the best

Events: whisky.lift, whisky.down, whisky.serve, whisky.glug (left: the bottle's share), whisky.trickle (fill:
the glass's share; flow: of the fastest; over), whisky.grade (grade, error, points, spilt).
"""

import math
import random
from collections import deque
from collections.abc import Iterator
from typing import Any

from .....play.rules import Inputs, Models, Setup, State
from ..activity import clamped
from ..numbers import DT
from .station import BarGame
from .whisky_vessels import BOTTLE, Vessel

BOTTLE_HOLDS, OPENED_WITH, GLASS_HOLDS = 750.0, 600.0, 200.0
LINES = range(50, 171, 10)
LINES_APART = 30  # at least, from one glass to the next
SPARE = 40.0  # a bottle that could not overfill a glass by this much is changed

FASTEST, FULL_HEAD = 50.0, 0.02  # ml a second, with so many metres of liquid over the lip
GLUGS_FROM, GLUGS, GULP = 0.3, 5.5, 0.4  # a share of the fastest; a second; how deeply the flow pulses
FALL = 9  # steps in the air
TRICKLE = 4  # steps between two sounds

SWING, CREEP, BACK = 2.6, 0.07, 0.45  # radians a second: at most, while it pours, and as it is let go
EAGERNESS = 42.0  # radians a second more, for each metre that the liquid is short of the lip
DRIBBLE = 0.005  # the head up to which it is tipped eagerly
POISED = 0.0  # the head at which it waits to top up
STEEPEST = math.radians(125)

SETTLE, SERVE = 1.0, 1.0  # seconds without a drop before the grade; seconds to change the glass
TASTE = 0.5  # less than this is no pour yet
GRADES = {"perfect": 2.0, "good": 6.0, "fair": 15.0, "poor": math.inf}  # the most that each may be off
POINTS_LOST = 3  # of 100, for each ml

_BOTTLE = Vessel(BOTTLE)


def graded(error: float, spilt: float) -> tuple[str, int]:
    if spilt:
        return "spilt", 0
    grade = next(name for name, most in GRADES.items() if abs(error) <= most)
    return grade, max(0, round(100 - POINTS_LOST * abs(error)))


class Whisky(BarGame):
    name = "whisky"

    def __init__(self, setup: Setup, models: Models) -> None:
        super().__init__(setup, models)
        self._chance = random.Random(f"whisky {setup['seed']}")
        self.phase, self.grade, self.line = "ready", "", self._chance.choice(LINES)
        self.bottle = self.opened = OPENED_WITH
        self.air = deque([0.0] * FALL)
        self.glass = self.spill = self.cleared = 0.0  # cleared: served, wiped up, or taken away in a bottle
        self.tilt = self._clock = self._gulp = self._over = 0.0
        self.points: list[int] = []
        self._glasses = self._bottles = self._running = 0
        self._wanted = self._stale = self._changing = False

    def play(self, inputs: Inputs | None) -> None:
        pressed = inputs is not None and "pour" in inputs.pressed
        held = inputs is not None and "pour" in inputs.held
        self._stale &= held  # the press that asks for a glass must not also pour into it
        if self.phase == "judged":
            self._wanted |= pressed
            if self._wanted and not self.tilt:
                self._call_for_glass(held)
        elif self.phase == "serve":
            self._serve()
        elif held and not self._stale:
            self.phase = "pour"
        tipping = held and self.phase == "pour"
        if tipping or self.tilt or any(self.air):
            head = _BOTTLE.head(self.bottle / BOTTLE_HOLDS, self.tilt)
            self._tip(
                tipping, head, poised=inputs is not None and self.phase == "pour" and self.glass > TASTE
            )
            self._flow(head)
        if self.phase == "pour":
            self._wait(tipping and self.bottle > 0)

    def _tip(self, tipping: bool, head: float, poised: bool) -> None:
        """Briskly while the liquid is far from the lip, and with care once it is there."""
        before, short = self.tilt, EAGERNESS * max(-head, 0)
        if tipping:
            self.tilt += min(CREEP + EAGERNESS * max(DRIBBLE - head, 0), SWING) * DT
        elif not poised or head > POISED:
            self.tilt -= min(BACK + short + EAGERNESS * max(head - FULL_HEAD, 0), SWING) * DT
        self.tilt = clamped(self.tilt, 0.0, STEEPEST)
        if bool(before) != bool(self.tilt):
            self.tell("whisky.lift" if self.tilt else "whisky.down")

    def _flow(self, head: float) -> None:
        """As over a weir. In a full neck, air has to get in by gulps."""
        flow = clamped(head / FULL_HEAD, 0.0, 1.0) ** 1.5 if self.bottle else 0.0
        if flow > GLUGS_FROM:
            if (gulp := self._gulp + GLUGS * DT) >= 1:
                self.tell("whisky.glug", left=self.bottle / BOTTLE_HOLDS)
            self._gulp = gulp % 1
            flow *= 1 - GULP * (flow - GLUGS_FROM) * math.sin(math.tau * self._gulp)
        leaving, landing = min(self.bottle, flow * FASTEST * DT), self.air.pop()
        self.bottle -= leaving
        self.air.appendleft(leaving)
        self._over = max(self.glass + landing - GLASS_HOLDS, 0.0)
        self.glass = min(self.glass + landing, GLASS_HOLDS)
        self.spill += self._over
        if landing and self._running % TRICKLE == 0:
            fill, share = self.glass / GLASS_HOLDS, min(landing / DT / FASTEST, 1.0)
            self.tell("whisky.trickle", fill=fill, flow=share, over=self._over > 0)
        self._running = self._running + 1 if landing else 0
        self._over *= any(self.air)

    def _wait(self, tipping: bool) -> None:
        self._clock = 0.0 if tipping or any(self.air) or self.glass <= TASTE else self._clock + DT / SETTLE
        if self.glass <= TASTE and not self.tilt:
            self.phase = "ready"
        elif self._clock >= 1:
            error = self.glass - self.line
            self.grade, points = graded(error, self.spill)
            self.points.append(points)
            self.phase, self._clock = "judged", 0.0
            self.tell("whisky.grade", grade=self.grade, error=error, points=points, spilt=self.spill)

    def _call_for_glass(self, held: bool) -> None:
        self.phase, self._wanted, self._stale = "serve", False, held
        self._changing = self.bottle < GLASS_HOLDS + SPARE
        self.tell("whisky.serve")

    def _serve(self) -> None:
        """The full glass slides away, and half way through a clean one starts back."""
        self._clock += DT / SERVE
        if self.grade and self._clock >= 0.5:
            self.cleared += self.glass + self.spill
            self.glass, self.spill, self.grade = 0.0, 0.0, ""
            self.line = self._chance.choice([n for n in LINES if abs(n - self.line) >= LINES_APART])
            self._glasses += 1
            if self._changing:
                self.cleared, self.opened = self.cleared + self.bottle, self.opened + OPENED_WITH
                self.bottle, self._bottles = OPENED_WITH, self._bottles + 1
        if self._clock >= 1:
            self.phase, self._clock, self._changing = "ready", 0.0, False

    def script(self, seed: int) -> Iterator[Inputs]:
        pour, early = frozenset({"pour"}), random.Random(seed).uniform(2, 9)
        if self.phase == "judged":
            yield Inputs(pour, pour)
        while self.phase in ("judged", "serve"):
            yield Inputs()
        yield Inputs()
        while self.phase != "judged":
            short = self.line - self.glass - (1 + early / 4) * sum(self.air)
            yield Inputs(pour) if short > early else Inputs()
        while self.tilt:
            yield Inputs()

    def state(self, here: bool) -> State:
        return {
            "whisky": (self.phase, self._glasses, self.line, self.grade),
            "whisky.bottle": (self._bottles, self.tilt, self.bottle, self._changing),
            "whisky.glass": (self._glasses, self.glass, self.spill, self._over),
            "whisky.air": tuple(self.air),
            "whisky.clock": (self.phase, self._clock),
            "whisky.score": tuple(self.summary().values()),
        }

    def summary(self) -> dict[str, Any]:
        return {"glasses": len(self.points), "points": sum(self.points), "best": max(self.points, default=0)}

    def problems(self) -> list[str]:
        lost = self.opened - (self.bottle + sum(self.air) + self.glass + self.spill + self.cleared)
        return [f"{lost:.3f} ml of whisky is unaccounted for"] if abs(lost) > 1e-6 else []
