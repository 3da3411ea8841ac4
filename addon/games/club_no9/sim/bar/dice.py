"""High or low: call it, shake three dice under a cup, and lift it. dice_world.py is their physics.

Inputs: "low" or "high" calls; the value "shake" (right, up) moves the hand by so many metres; "lift".

State:
  dice        the phase ("call", "shake", "set" while it is put down, "open"), and the call or ""
  dice.tray   right, up, and the tilt to the left
  dice.cup    from 0, on the tray, to 1, standing beside it
  dice.N      x, y, z and a quaternion, in the tray
  dice.mixed  from 0 to 1, at which the cup may be lifted
  dice.read   the last counted faces, and "won", "lost" or "triple"; empty until the next are counted
  dice.score  wins, rounds, the run of wins, the best run

Events: dice_call (call), dice_cover, dice_knock (on, speed), dice_down, dice_lift, dice_helped (it was not
shaken enough), dice_cocked (again: it is covered and shaken, not nudged), dice_result (faces, verdict, run).
"""

import math
import random
from collections.abc import Iterator, Sequence
from typing import Any

from .....play.rules import Inputs, Models, Setup, State
from ..activity import clamped, pair
from ..numbers import DT
from .dice_world import GRAVITY, RIM, SIDE, Die, Vector, World
from .station import BarGame

CALLS = {"low": range(4, 11), "high": range(11, 18)}  # three alike lose both
TUMBLES = 12  # times that each die must roll on to a new face under the cup
NUDGES = 3  # before a cocked die is shaken again
CUP_HEIGHT, CUP_BASE, ROOFS = 0.125, 0.008, (0.08, 0.16)
COVER_TIME, LIFT_TIME = 0.35, 0.6
CLEAR = 0.75  # how far off the cup must be before the dice are read
PATIENCE = 2.5  # seconds for dice to lie still, after which they count as cocked

# The hand
SWING, HELD, ARC = 0.06, 0.075, 9.0  # its reach each way, its height, and how it rises towards the sides
TILT = 4.0  # radians for each metre aside
STIFFNESS, RETURN = 30.0, 2.5  # per second: it follows the mouse, and drifts back to the middle
HOUSE_HERTZ = 3.7, 4.9  # the house's own shake, across and up
SLAM, NUDGE = 0.02, 0.3  # how far below the counter it aims, in metres; the speed of a nudge


def verdict(call: str, faces: Sequence[int]) -> str:
    return "triple" if len(set(faces)) == 1 else "won" if sum(faces) in CALLS[call] else "lost"


def laid_out() -> list[Die]:
    """As a visit finds them."""
    root = math.sqrt(0.5)
    spots = (-0.027, 0.012, 0.5, (0, 0, 0, 1)), (0.004, -0.024, -0.3, (root, 0, 0, root))
    dice = []
    for x, z, yaw, (i, j, k, w) in (*spots, (0.024, 0.02, 0.9, (0, 0, root, root))):
        sin, cos = math.sin(yaw / 2), math.cos(yaw / 2)
        dice.append(Die((x, SIDE / 2, z), (cos * i + sin * k, cos * j + sin * w, cos * k - sin * i, cos * w)))
    return dice


class Hand:
    """Carries the tray, on a spring towards where it is wanted, and never through the counter."""

    def __init__(self) -> None:
        self.x = self.y = self._across = self._up = 0.0

    @property
    def down(self) -> bool:
        return not (self.y or self._up or self._across)

    @property
    def tilt(self) -> float:
        return TILT * self.x * min(self.y / HELD, 1.0)

    def nudge(self, across: float) -> None:
        self._across, self._up = across * NUDGE, NUDGE

    def step(self, goal: tuple[float, float] | None) -> Vector | None:
        """With no goal it puts the tray down. Gives gravity as the dice feel it, unless it stays put."""
        if goal is None and self.down:
            return None
        x, y = (goal[0], HELD + goal[1] + ARC * goal[0] ** 2) if goal else (0.0, -SLAM)
        before, damping = (self._across, self._up), 1 + 1.2 * STIFFNESS * DT
        self._across = (self._across + STIFFNESS**2 * (x - self.x) * DT) / damping
        self._up = (self._up + STIFFNESS**2 * (y - self.y) * DT) / damping
        if goal is None and not self.y and before[1] <= 0:
            self._across = self._up = 0.0
        self.x, self.y = self.x + self._across * DT, max(self.y + self._up * DT, 0.0)
        across, up = (before[0] - self._across) / DT, (before[1] - self._up) / DT - GRAVITY
        sin, cos = math.sin(self.tilt), math.cos(self.tilt)
        return across * cos + up * sin, up * cos - across * sin, 0.0


class Dice(BarGame):
    name = "dice"

    def __init__(self, setup: Setup, models: Models) -> None:
        super().__init__(setup, models)
        self._luck = random.Random(f"{setup['seed']} dice")  # for the hand's tremor: it never picks a face
        self.world, self.hand = World(laid_out(), ROOFS[0]), Hand()
        self.phase, self.call, self.cup = "call", "", 1.0
        self.read: tuple[Any, ...] = ()
        self.wins = self.rounds = self.run = self.best = self._nudges = 0
        self._goal, self._age = (0.0, 0.0), 0.0
        self._asked = False  # for the cup to be lifted
        self._tumbles, self._faces = [0] * 3, [(0, 0)] * 3
        self._shown: State = {}
        self.swap(models)

    def swap(self, models: Models) -> None:
        """It takes effect when the dice are next covered."""
        bounds = models.get("dice-cup", {}).get("bounds")
        height = bounds["max"][1] - bounds["min"][1] if bounds else CUP_HEIGHT
        self._roof = clamped(RIM + height - CUP_BASE, *ROOFS)

    @property
    def mixed(self) -> float:
        return sum(min(count, TUMBLES) for count in self._tumbles) / (TUMBLES * len(self._tumbles))

    def play(self, inputs: Inputs | None) -> None:
        if inputs is not None:
            self._obey(inputs)
        elif self.phase == "shake" and not self._asked:  # they left before lifting, so the call is off
            self.call = ""
            self._turn_to("set")
        if self.phase == "call" and self.cup == 1:
            return
        self._age, self._shown = self._age + DT, {}
        self._move_cup()
        held, was_up = self.phase == "shake" and self.world.covered, self.hand.y > 0
        pull = self.hand.step(self._goal if held else None)
        if pull and held:  # no hand keeps to one plane
            pull = pull[0], pull[1], self._luck.gauss(0, 0.25) * math.hypot(pull[0], pull[1] + GRAVITY)
        if was_up and not self.hand.y:
            self.tell("dice_down")
        for knock in self.world.step(DT, pull):
            self.tell("dice_knock", on=knock.on, speed=round(knock.speed, 2))
        if held:
            self._shake()
        elif self.phase == "set":
            self._uncover()
        elif self.phase == "open":
            self._read()

    def _turn_to(self, phase: str) -> None:
        self.phase, self._age = phase, 0.0

    def _obey(self, inputs: Inputs) -> None:
        if self.phase == "call":
            if len(calls := inputs.pressed & CALLS.keys()) == 1:
                (self.call,), self.read = calls, ()
                self.tell("dice_call", call=self.call)
                self._cover(asked=False)
        elif self.phase == "shake" and not self._asked:
            by, kept = pair(inputs, "shake") or (0.0, 0.0), 1 - RETURN * DT
            x, y = (
                clamped(was * kept + more, -SWING, SWING) for was, more in zip(self._goal, by, strict=True)
            )
            self._goal, self._asked = (x, y), "lift" in inputs.pressed
            if self._asked and self.mixed < 1:
                self.tell("dice_helped")

    def _cover(self, asked: bool) -> None:
        self._turn_to("shake")
        self._asked, self._goal, self._nudges = asked, (0.0, 0.0), 0
        self._tumbles, self._faces = [0] * 3, [(die.top, die.top) for die in self.world.dice]

    def _move_cup(self) -> None:
        if self.phase in ("call", "open"):
            self.cup = min(self.cup + DT / LIFT_TIME, 1.0)
        elif not self.world.covered:
            self.cup = max(self.cup - DT / COVER_TIME, 0.0)
            if not self.cup:
                self.world.covered, self.world.roof = True, self._roof
                self.tell("dice_cover")

    def _shake(self) -> None:
        for n, die in enumerate(self.world.dice):
            before, last = self._faces[n]
            if (top := die.top) != last:
                self._tumbles[n] += top != before  # rocking to and fro is no tumble
                self._faces[n] = last, top
        if self._asked and self.mixed == 1:
            self._turn_to("set")
        elif self._asked:
            across, up = (SWING * math.sin(math.tau * hertz * self._age) for hertz in HOUSE_HERTZ)
            self._goal = across, 0.8 * up

    def _uncover(self) -> None:
        """As soon as no die could jump out, so that the end of the roll is seen."""
        if self.hand.down and self.world.covered and self.world.contained:
            self.world.covered = False
            self._turn_to("open")
            self.tell("dice_lift")
        elif self._age > PATIENCE or (self.hand.down and self.world.asleep and self.world.covered):
            self.tell("dice_cocked", again=True)  # one lies on another
            self._cover(asked=True)

    def _read(self) -> None:
        world = self.world
        if self.cup < CLEAR or not self.hand.down or not (world.asleep or self._age > PATIENCE):
            return
        if world.asleep and not any(die.cocked for die in world.dice):
            if self.call:
                self._count([die.top for die in world.dice])
            self._turn_to("call")
            return
        self.tell("dice_cocked", again=self._nudges == NUDGES)
        if self._nudges == NUDGES:
            self._cover(asked=True)
        else:
            self._nudges, self._age = self._nudges + 1, 0.0
            self.hand.nudge((-1) ** self._nudges)

    def _count(self, faces: list[int]) -> None:
        result = verdict(self.call, faces)
        self.read, won = (*faces, result), result == "won"
        self.rounds, self.wins, self.run = self.rounds + 1, self.wins + won, (self.run + 1) * won
        self.best = max(self.best, self.run)
        self.tell("dice_result", faces=faces, verdict=result, run=self.run)

    def script(self, seed: int) -> Iterator[Inputs]:
        luck = random.Random(seed)
        while self.phase != "call":
            yield Inputs()
        call = frozenset({luck.choice(list(CALLS))})
        yield Inputs(call, call)
        way, pace, size = luck.uniform(0, math.pi), luck.uniform(18, 32), luck.uniform(0.01, 0.04)
        for step in range(luck.randrange(60, 180)):
            by = size * math.cos(pace * step * DT)
            yield Inputs(values={"shake": (by * math.cos(way), by * math.sin(way))})
        yield Inputs(frozenset({"lift"}), frozenset({"lift"}))
        while self.phase != "call":
            yield Inputs()

    def state(self, here: bool) -> State:
        self._shown = self._shown or {
            "dice": (self.phase, self.call),
            "dice.tray": _brief(self.hand.x, self.hand.y, self.hand.tilt),
            "dice.cup": self.cup,
            "dice.mixed": self.mixed,
            "dice.read": self.read,
            "dice.score": (self.wins, self.rounds, self.run, self.best),
            **{f"dice.{n}": _brief(*die.at, *die.rotation) for n, die in enumerate(self.world.dice)},
        }
        return self._shown

    def summary(self) -> dict[str, Any]:
        return {"wins": self.wins, "rounds": self.rounds, "best_run": self.best}

    def problems(self) -> list[str]:
        return self.world.problems()


def _brief(*numbers: float) -> tuple[float, ...]:
    """A replay stores them."""
    return tuple(round(number, 5) for number in numbers)
