"""Darts: from 301 to exactly nothing, three darts a turn, and the last in a double or the bull.

A turn that goes below nothing, or leaves 1, or reaches nothing without a double, is bust and does not count.
Points are in the board's own space (darts_board.py).

Inputs: value "point" (x, y) aims. Holding "charge" or "shoot" draws the dart back, and letting go throws it:
truly after DRAW seconds, high before that, and low after.

State:
  darts.aim     x, y
  darts.draw    whether it is drawn back, and for how many seconds
  darts.N       dart 0, 1 or 2: "spare", "hand", "flying", "stuck" or "fallen"; its point; angles right and up
  darts.score   what is left, the darts thrown in this leg, and the fewest that have won one (or 0)
  darts.turn    number and times of each dart that has landed in this turn
  darts.chalk   points and what was left, for each of the leg's last turns

Events:
  darts.draw, darts.fumble (let go at once, so not thrown), darts.collect
  darts.throw   timing (seconds late)
  darts.land    dart, on (see Flight.landing), point, number, times
  darts.drop    a dart that bounced out meets the floor
  darts.turn    points, result ("scored", "bust" or "won"), thrown
  badge         name "one_eighty"
"""

import math
import random
from collections.abc import Iterator
from functools import cache
from typing import Any

from .....play.rules import Inputs, Models, Setup, State
from .. import layout
from ..activity import clamped, pair
from ..numbers import DT
from ..stick import eased, shares
from .darts_board import BULL_NUMBER, MISS, OCHE, SECTORS, Bed, Flight, Vector, bed_at, middle_of, solve
from .station import BarGame

START, DARTS, MAXIMUM = 301, 3, 180
HAND: Vector = (0.1, -0.075, OCHE - 0.32)  # where a dart is let go
AIM_LIMITS = (0.36, 0.33)
DRAW = 0.7  # seconds; the best moment then comes round again every twice that
FUMBLE = 0.15  # a shorter press throws nothing
LIFT = 0.15  # radians upwards, for each second early
TREMOR, SNATCH = 0.0009, 0.05  # radians of scatter: always, and for each second early or late
REBOUND = 0.16  # of its speed, off a wire
TUMBLE = 14.0  # radians a second
ADMIRING, WINNING = 1.7, 3.5  # seconds before the darts are pulled out
CHALKED = 5  # turns that the slate has room for
FLOOR = 0.01 - layout.STATIONS["darts"].prop[1]
THROW_KEYS = frozenset({"charge", "shoot"})

_SPARE = ("spare", *HAND, 0.0, 0.0)
_EASY_DOUBLES = (20, 16, 8, 18, 12, 10, 4, 14, 6, 2, 1)  # a single in them still leaves a double, but for 1
_FINISHES = [Bed(number, 2) for number in (*_EASY_DOUBLES, *range(19, 1, -2), BULL_NUMBER)]
_SET_UPS = [Bed(number, times) for times in (1, 3) for number in sorted(SECTORS, reverse=True)]


def lateness(held: float) -> float:
    """Seconds after the nearest best moment; negative before it."""
    return math.remainder(held - DRAW, 2 * DRAW)


@cache
def advice(left: int) -> Bed:
    """A double that wins, or else the easiest bed that leaves one, or else the most points."""
    wins = (bed for bed in _FINISHES if bed.points == left)
    leaves = (bed for bed in _SET_UPS for last in _EASY_DOUBLES if bed.points + 2 * last == left)
    return next(wins, None) or next(leaves, Bed(20, 3))


class Darts(BarGame):
    name = "darts"

    def __init__(self, setup: Setup, models: Models) -> None:
        super().__init__(setup, models)
        self._random = random.Random(f"{setup['seed']} darts")
        self.aim, self.left, self.thrown = (0.0, 0.0), START, 0
        self.turn: list[Bed] = []
        self._chalk: tuple[int, ...] = ()
        self._darts: list[tuple[Any, ...]] = [_SPARE] * DARTS
        self._flight: Flight | None = None
        self._held: float | None = None
        self._age = self._pause = 0.0
        self._falling = False
        self._best_turn = self._best_leg = self._legs = 0

    @property
    def ready(self) -> bool:
        return not (self._flight or self._pause)

    def play(self, inputs: Inputs | None) -> None:
        if self._flight:
            self._age += DT
            (self._fall if self._falling else self._fly)(self._flight)
        elif self._pause:
            hurried = inputs is not None and bool(inputs.pressed & THROW_KEYS)
            self._pause = 0.0 if hurried else max(self._pause - DT, 0.0)
            if not self._pause:
                self._collect()
        if inputs is None:
            self._held = None
            return
        if point := pair(inputs, "point"):
            across, up = AIM_LIMITS
            self.aim = clamped(point[0], -across, across), clamped(point[1], -up, up)
        if self.ready:
            self._handle(bool(inputs.held & THROW_KEYS))

    def _handle(self, holding: bool) -> None:
        if self._held is None:
            if holding:
                self._held = 0.0
                self.tell("darts.draw")
            return
        self._held += DT
        if not holding:
            held, self._held = self._held, None
            if held < FUMBLE:
                self.tell("darts.fumble")
            else:
                self._throw(lateness(held))

    def _throw(self, late: float) -> None:
        scatter = TREMOR + SNATCH * abs(late)
        right, up = solve(HAND, *self.aim)
        right += self._random.gauss(0, scatter)
        up += self._random.gauss(0, TREMOR) - LIFT * late
        self._flight, self._age = Flight.launched(HAND, right, up), 0.0
        self._fly(self._flight)
        self.tell("darts.throw", timing=late)

    def _fly(self, flight: Flight) -> None:
        arrival, on = flight.landing()
        seconds, dart = min(self._age, arrival), len(self.turn)
        point, arrived = flight.at(seconds), self._age >= arrival
        self._darts[dart] = (
            "stuck" if arrived and on != "wire" else "flying",
            *point,
            *flight.angles(seconds),
        )
        if not arrived:
            return
        bed = bed_at(*point[:2]) if on == "board" else MISS
        self.tell("darts.land", dart=dart, on=on, point=list(point), number=bed.number, times=bed.times)
        self._flight = None
        if on == "wire":
            back = self._random.uniform(-0.4, 0.4), 0.5, -REBOUND * flight.velocity[2]
            self._flight, self._age, self._falling = Flight(point, back), 0.0, True
        self._score(bed)

    def _fall(self, flight: Flight) -> None:
        (x, y, z), dart = flight.at(self._age), len(self.turn) - 1
        *_, right, up = self._darts[dart]
        if y > FLOOR:
            self._darts[dart] = ("flying", x, y, z, right + TUMBLE * DT / 4, up - TUMBLE * DT)
        else:
            self._darts[dart] = ("fallen", x, FLOOR, z, right, 0.0)
            self._flight, self._falling = None, False
            self.tell("darts.drop")

    def _score(self, bed: Bed) -> None:
        self.turn.append(bed)
        self.thrown += 1
        self.left -= bed.points
        points = sum(each.points for each in self.turn)
        if self.left == 0 and bed.times == 2:
            result = "won"
            self._legs, self._best_leg = self._legs + 1, min(self._best_leg or self.thrown, self.thrown)
        elif self.left < 2:
            result, self.left, points = "bust", self.left + points, 0
        elif len(self.turn) == DARTS:
            result = "scored"
        else:
            return
        self._chalk = (*self._chalk, points, self.left)[-2 * CHALKED :]
        self._best_turn, self._pause = max(self._best_turn, points), WINNING if result == "won" else ADMIRING
        self.tell("darts.turn", points=points, result=result, thrown=self.thrown)
        if points == MAXIMUM:
            self.tell("badge", name="one_eighty", player=0)

    def _collect(self) -> None:
        self.turn, self._darts = [], [_SPARE] * DARTS
        if not self.left:
            self.left, self.thrown, self._chalk = START, 0, ()
        self.tell("darts.collect")

    def script(self, seed: int) -> Iterator[Inputs]:
        """One turn."""
        chance = random.Random(f"{seed} thrower")
        while True:
            while not self.ready:
                yield Inputs()
            (x, y), (to_x, to_y) = self.aim, middle_of(advice(self.left))
            for share in shares(0.5):
                yield Inputs(values={"point": (eased(x, to_x, share), eased(y, to_y, share))})
            for _ in range(round(chance.gauss(DRAW, 0.02) / DT)):
                yield Inputs(held=frozenset({"charge"}))
            yield Inputs()
            while self._flight:
                yield Inputs()
            if self._pause:
                break
        while self._pause:
            yield Inputs()

    def state(self, here: bool) -> State:
        state: State = {f"darts.{number}": dart for number, dart in enumerate(self._darts)}
        if here and self.ready:
            state[f"darts.{len(self.turn)}"] = ("hand", *HAND, *solve(HAND, *self.aim))
        return state | {
            "darts.aim": self.aim,
            "darts.draw": (self._held is not None, self._held or 0.0),
            "darts.score": (self.left, self.thrown, self._best_leg),
            "darts.turn": sum(self.turn, ()),
            "darts.chalk": self._chalk,
        }

    def summary(self) -> dict[str, Any]:
        return {
            "left": self.left,
            "best_turn": self._best_turn,
            "legs": self._legs,
            "best_leg": self._best_leg,
        }
