"""Shots as they are shown: one run of the physics gives spin, close-ups ahead of time, and the replay."""

import math
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from ....play.rules import Event
from ....play.stage.motion import clamp
from ..sim.physics import POOL, SNOOKER, Shot, Table, simulate

TABLES = {"pool": POOL, "snooker": SNOOKER}
FALL_SECONDS, GRAVITY = 0.3, 4.0  # a ball rolls over the lip, and so drops more slowly than it would fall
LEAD_IN, TAIL = 0.5, 0.4  # seconds of a replay before the strike, and after all is still
SLOWEST, FASTEST = 0.1, 1.0

Spot = tuple[float, float]
Place = tuple[float, float, float]  # on a table, and how far above where it would rest


class Fall(NamedTuple):
    """A ball's way from the lip of a pocket into the dark."""

    lip: Spot
    pocket: Spot
    speed: float

    @staticmethod
    def near(table: Table, lip: Sequence[float], speed: float) -> "Fall":
        x, y = min((pocket.centre for pocket in table.pockets), key=lambda at: math.dist(at, lip))
        return Fall((lip[0], lip[1]), (x, y), speed)

    def place(self, age: float) -> Place:
        (x, y), (to_x, to_y) = self.lip, self.pocket
        gone = -math.expm1(-age * max(self.speed / (math.dist(self.lip, self.pocket) + 1e-3), 9))
        return x + (to_x - x) * gone, y + (to_y - y) * gone, -GRAVITY / 2 * age * age


class Drop(NamedTuple):
    time: float
    fall: Fall
    angle: float  # at which the ball comes


class Take:
    """One shot, from its `strike` event. It is worked out only as far as it is wanted."""

    def __init__(self, data: Mapping[str, Any], aim: tuple[float, ...]) -> None:
        self.table: str = data["table"]
        self.number: int = data["number"]
        self.player: int = data["player"]
        self.duration: float = data["duration"]
        self.opening: bool = data["opening"]
        self.aim = aim  # as in a state
        self.layout: dict[str, Spot] = {name: (x, y) for name, (x, y) in data["layout"].items()}
        self.turns: dict[str, Any] = {}  # how each ball lay
        self.drops: dict[str, Drop] = {}  # in order, as far as they are known
        self._stroke = data["velocity"], data["spin"]
        self._shot: Shot | None = None

    def work(self, until: float | None = None, steps: int | None = None) -> Shot:
        table = TABLES[self.table]
        shot = self._shot = self._shot or simulate(table, self.layout, *self._stroke, steps=0)
        known = len(shot.events)
        shot.advance(until, steps=steps)
        for event in shot.events[known:]:
            if event.kind == "pocket":
                name = event.names[0]
                (x, y), (from_x, from_y) = (shot.positions_at(event.time - by)[name] for by in (1e-9, 0.15))
                fall = Fall((x, y), event.point, event.speed)
                self.drops[name] = Drop(event.time, fall, math.atan2(x - from_x, y - from_y))
        return shot

    def places(self, time: float) -> dict[str, Place]:
        found = {name: (x, y, 0.0) for name, (x, y) in self.work().positions_at(time).items()}
        for name, drop in self.drops.items():
            if 0 <= time - drop.time < FALL_SECONDS:
                found[name] = drop.fall.place(time - drop.time)
        return found

    def events(self, start: float, end: float) -> list[Event]:
        """What makes a sound from the one time until before the other, as the sim told it."""
        strike = Event("strike", {"opening": self.opening, "velocity": self._stroke[0]})
        contacts = (event for event in self.work().events if start <= event.time < end)
        return [strike] * (start <= 0 < end) + [Event(one.kind, {"speed": one.speed}) for one in contacts]

    def forget(self) -> None:
        """Keeps only what it takes to work the shot out again, since a visit may have thousands."""
        self._shot = None


class Replay:
    """Any shot of the visit, again. A director may set `time`, `speed` and `playing`."""

    def __init__(self) -> None:
        self.shots: list[Take] = []
        self.index: int | None = None
        self.time, self.speed, self.playing = 0.0, FASTEST, False
        self.passed: list[Event] = []  # in the last `advance`; a drag passes nothing

    @property
    def take(self) -> Take | None:
        return None if self.index is None else self.shots[self.index]

    @property
    def is_open(self) -> bool:
        return self.index is not None

    @property
    def duration(self) -> float:
        return LEAD_IN + take.duration + TAIL if (take := self.take) else 0.0

    @property
    def marks(self) -> list[float]:
        """The times at which a ball drops."""
        return [LEAD_IN + drop.time for drop in take.drops.values()] if (take := self.take) else []

    def open(self, index: int = -1) -> None:
        self.close()
        if self.shots:
            self.index, self.time, self.playing = index % len(self.shots), 0.0, True
            self.shots[self.index].work()

    def close(self) -> None:
        if take := self.take:
            take.forget()
        self.index, self.playing, self.passed = None, False, []

    def advance(self, seconds: float) -> None:
        self.speed, before = clamp(self.speed, SLOWEST, FASTEST), self.time
        self.time = clamp(self.time + seconds * self.speed * self.playing, 0.0, self.duration)
        self.playing = self.playing and self.time < self.duration
        self.passed = take.events(before - LEAD_IN, self.time - LEAD_IN) if (take := self.take) else []
