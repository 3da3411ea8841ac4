"""A player's hand that tries everything, with nothing but the pointer and its button."""

import math
from collections.abc import Callable, Iterator
from random import Random

from ....play.rules import Inputs
from . import bench
from . import numbers as n
from .game import Game
from .intent import Point
from .mind import JOBS
from .space import Place
from .thing import Thing

EYE: Point = (0.38, 0.48, 1.0)
Gesture = Iterator[Inputs]


class Pointer:
    """Gestures as a person makes them, each a run of inputs."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.at: Point = (0.3, 0.0, 0.25)
        self.down = False

    def _inputs(self, pressed: bool = False) -> Inputs:
        ray = (*EYE, *(round(to - eye, 5) for to, eye in zip(self.at, EYE, strict=True)))
        grab = frozenset({"grab"} if self.down else ())
        return Inputs(grab, grab if pressed else frozenset(), {"ray": ray})

    def rest(self, seconds: float, until: Callable[[], object] = lambda: False) -> Gesture:
        for _ in range(round(seconds * n.RATE)):
            if until():
                return
            yield self._inputs()

    def move(self, to: Point | Callable[[], Point], seconds: float, ease: bool = True) -> Gesture:
        start, steps = self.at, max(round(seconds * n.RATE), 1)
        for step in range(1, steps + 1):
            share = (1 - math.cos(math.pi * step / steps)) / 2 if ease else step / steps
            x, y, z = (a + (b - a) * share for a, b in zip(start, to() if callable(to) else to, strict=True))
            self.at = x, y, z
            yield self._inputs()

    def press(self, on: Callable[[], Point], prompts: tuple[str, ...]) -> Gesture:
        """Where nothing else is in front of it; if there is no such place, not at all."""
        yield from self.move(on, 0.5)
        for step in range(4 * n.RATE):
            if self.game.hand.hover in prompts:
                self.down = True
                yield self._inputs(pressed=True)
                return
            if self.game.hand.hover == "carry":  # it has run down
                return
            x, y, z = on()  # it feels about, ever wider, for a part that shows
            wide = 0.09 * step / (4 * n.RATE)
            yield from self.move((x + wide * math.sin(step / 8), y + wide * math.cos(step / 8) / 2, z), 0)

    def release(self) -> Gesture:
        self.down = False
        yield self._inputs()

    def drop_bolt(self, place: Place) -> Gesture:
        jar = self.game.things.layout.jar
        yield from self.press(lambda: (jar.x, jar.height * 0.8, jar.z), ("jar",))
        yield from self._set_down((place[0], bench.BOLT_RADIUS, place[1]))

    def place(self, thing: Thing, place: Place) -> Gesture:
        yield from self.press(lambda: thing.centre, (thing.kind,))
        yield from self._set_down((place[0], thing.height / 2, place[1]))

    def _set_down(self, point: Point) -> Gesture:
        yield from self.move(point, 0.8)
        yield from self.rest(0.3)
        yield from self.release()

    def roll(self, start: Place, way: Place) -> Gesture:
        """`way` is the ball's velocity."""
        ball = self.game.things.ball
        yield from self.press(lambda: ball.centre, ("ball",))
        yield from self.move((start[0], ball.radius, start[1]), 1.2)
        yield from self.move((start[0] + way[0] / 4, ball.radius, start[1] + way[1] / 4), 0.25, ease=False)
        yield from self.release()

    def _on_robot(self, up: float) -> Callable[[], Point]:
        game = self.game
        return lambda: (game.body.back[0], game.body.back[1] + up, game.body.back[2])

    def _nudged(self, across: float, up: float) -> Point:
        return self.at[0] + across, self.at[1] + up, self.at[2]

    def shove(self, side: float) -> Gesture:
        yield from self.press(self._on_robot(-0.03), ("robot",))
        yield from self.move(self._nudged(0.12 * side, 0.0), 0.12, ease=False)
        yield from self.release()

    def scratch(self, strokes: int) -> Gesture:
        yield from self.press(self._on_robot(0.045), ("scratch",))
        for stroke in range(strokes):
            yield from self.move(self._nudged(0.035 * (-1) ** stroke, 0.0), 0.2)
        yield from self.release()

    def carry(self, place: Place) -> Gesture:
        yield from self.press(self._on_robot(-0.01), ("robot", "carry", "scratch"))
        height = self.at[1] + n.ROBOT_LIFT
        yield from self.move(self._nudged(0.0, 0.09), 0.4)
        yield from self.move((place[0], height, place[1]), 1.2)
        yield from self.rest(0.4)
        yield from self.release()


class Bot:
    def __init__(self, game: Game, seed: int) -> None:
        self._game, self._random, self._hand = game, Random(seed), Pointer(game)
        self._script = self._play()

    def __call__(self) -> Inputs:
        return next(self._script)

    def _play(self) -> Gesture:
        game, hand, random = self._game, self._hand, self._random
        while True:
            for x, z in ((0.45, 0.2), (-0.3, 0.25), (0.3, 0.1)):
                yield from hand.move((x, 0.0, z), 0.9)
            yield from hand.drop_bolt(bench.BOWL)
            yield from self._watch_job()
            yield from hand.roll((0.45, random.uniform(0.15, 0.22)), (-random.uniform(0.5, 0.7), -0.05))
            yield from self._watch_job()
            yield from hand.shove(random.choice((-1, 1)))
            yield from hand.rest(1.6)
            yield from hand.scratch(10)
            for crate, x in zip(game.things.crates[::-1], (0.36, -0.33, -0.05), strict=True):
                yield from hand.place(game.things.top(crate), (x, random.uniform(0.08, 0.22)))
            yield from self._watch_job()
            yield from self._tire()
            yield from hand.rest(2.5)
            yield from hand.carry(bench.PAD)
            yield from hand.rest(12, lambda: game.battery.cells == n.CELLS)
            yield from [Inputs()] * (16 * n.RATE)

    def _watch_job(self) -> Gesture:
        """For longer than the referee will, so that a job that gets nowhere is seen."""
        mind = self._game.mind
        yield from self._hand.rest(0.5)
        yield from self._hand.rest(n.PATIENCE + 1, lambda: mind.doing not in JOBS)

    def _tire(self) -> Gesture:
        """Fetching runs it down to one cell, and a long scratch keeps it from the pad."""
        battery, hand, random = self._game.battery, self._hand, self._random
        for _ in range(6):
            if battery.cells > n.LOW:
                yield from hand.drop_bolt((random.uniform(-0.5, 0.55), random.uniform(0.1, 0.25)))
                yield from self._watch_job()
        for _ in range(12):
            if battery.cells == n.LOW:
                yield from hand.shove(1)
                yield from hand.scratch(8)
