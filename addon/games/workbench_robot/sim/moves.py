"""What the robot knows how to do. Each move is a generator that sets the Intent and yields once a step."""

import math
from collections.abc import Callable, Generator, Sequence
from random import Random
from typing import TypeVar

import numpy as np

from . import bench
from . import numbers as n
from .body import Body
from .intent import Intent, Point
from .layout import HEADINGS, Layout
from .routes import plan
from .space import Place, Pose, ahead, bearing, turn
from .thing import Thing
from .things import Things

T = TypeVar("T")
Move = Generator[None, None, T]

_RADIAN = 0.06  # a turn counts as this far along a route
_STUCK = 2.5


def never() -> bool:
    return False


class Moves:
    def __init__(self, things: Things, random: Random) -> None:
        self.things, self.random = things, random
        self.intent = Intent()
        self.sliding = False  # what it holds is being pushed along the bench
        self.finished = False  # a job sets this in the step that completes it
        self.misses: dict[str, int] = {}  # by slot, how often in a row the mouth has not got there

    @property
    def body(self) -> Body:
        return self.things.body

    @property
    def layout(self) -> Layout:
        return self.things.layout

    @property
    def place(self) -> Place:
        return self.body.x, self.body.z

    @property
    def held(self) -> Thing | None:
        return next((thing for thing in self.things if thing.holder == "mouth"), None)

    def relax(self) -> None:
        self.intent, self.sliding = Intent(cells=self.intent.cells, skill=self.intent.skill), False

    def drop(self) -> None:
        if thing := self.held:
            self.things.release(thing)

    def wait(self, seconds: float, until: Callable[[], object] = never) -> Move[bool]:
        for _ in range(round(seconds * n.RATE)):
            if until():
                return True
            yield
        return False

    def hesitate(self, seconds: float) -> Move[None]:
        """A pause that practice shortens and a low battery draws out."""
        tired = 1.6 if self.intent.cells <= n.TIRED else 1.0
        yield from self.wait(seconds * tired * (1 - 0.75 * self.intent.skill))

    def watch(self, thing: Thing, seconds: float, until: Callable[[], object] = never) -> Move[None]:
        for _ in range(round(seconds * n.RATE)):
            self.intent.look = thing.centre
            if until():
                return
            yield

    # Getting about

    def round(self, place: Place, distance: float, slack: Sequence[float] = (0, -0.012, 0.012)) -> np.ndarray:
        """Goals that face a place from every side."""
        yaw, off = np.tile(HEADINGS, len(slack)), np.repeat(slack, len(HEADINGS))
        x, z = place[0] - np.sin(yaw) * (distance + off), place[1] - np.cos(yaw) * (distance + off)
        return np.column_stack([x, z, yaw, np.abs(off) * 8])

    def at(self, place: Place) -> np.ndarray:
        return self.round(place, 0.0, (0.0,))

    def go(
        self, goals: np.ndarray, until: Callable[[], object] = never, within: float = 0.008
    ) -> Move[int | None]:
        """Walks to the best of the goals and says which; None if it cannot, or `until` came true first."""
        things, held = self.things, self.held
        for _ in range(4):
            changes, start = things.changes, (*self.place, self.body.yaw)
            load = held.radius if held and held.kind != "bolt" else 0.0
            route = yield from plan(self.layout, start, goals, things.piles(), things.litter(), load)
            if not route:
                break
            if (yield from self._follow(route[1], within, lambda c=changes: until() or things.changes != c)):
                self.intent.velocity = (0.0, 0.0)
                return route[0]
            if until():
                return None  # at the speed that it has, to run on into whatever is next
            self.intent.velocity = (0.0, 0.0)
        self.intent.velocity, self.intent.heading = (0.0, 0.0), None
        return None

    def _follow(self, path: list[Pose], within: float, until: Callable[[], object]) -> Move[bool]:
        intent, index, stuck, last = self.intent, 0, 0.0, len(path) - 1

        def far(i: int) -> float:
            body, (x, z, yaw) = self.body, path[i]
            return math.hypot(x - body.x, z - body.z, turn(body.yaw, yaw) * _RADIAN)

        while not until():
            stuck += n.STEP
            while index < last and far(index + 1) <= far(index) + 0.002:
                index, stuck = index + 1, 0.0
            if far(last) < within or stuck > _STUCK:
                return far(last) < within + 0.012
            x, z, yaw = path[min(index + (5 if intent.run else 3), last)]
            # It holds back until it has turned, so as to keep to the route in heading as well as place.
            seconds = max(0.22, abs(turn(self.body.yaw, yaw)) / 1.8)
            if intent.run:  # and running it does not slow for the end, but skids
                seconds = max(0.08, abs(turn(self.body.yaw, yaw)) / 2.6)
            intent.velocity = (x - self.body.x) / seconds, (z - self.body.z) / seconds
            intent.heading = yaw
            yield
        return False

    def back_off(self, distance: float) -> Move[None]:
        start = self.place
        self.intent.velocity = ahead((0.0, 0.0), self.body.yaw, -0.12)
        yield from self.wait(distance / 0.06, lambda: math.dist(start, self.place) > distance)
        self.intent.velocity = (0.0, 0.0)

    def face(self, point: Point) -> None:
        """Turns on the spot, once the neck has gone as far as is comfortable, if there is room."""
        wanted = bearing(self.place, (point[0], point[2]))
        off = turn(self.body.yaw, wanted)
        if abs(off) > 0.9 or (self.intent.heading is not None and abs(off) > 0.25):
            yaw = self.body.yaw + math.copysign(min(abs(off), 0.6), off)
            x, z, depth = self.layout.eased((*self.place, yaw), [*self.layout.walls, *self.things.piles()])
            self.intent.velocity = (x - self.body.x) * 4, (z - self.body.z) * 4
            self.intent.heading = yaw if depth < 0.001 else None
        else:
            self.intent.velocity, self.intent.heading = (0.0, 0.0), None

    # The mouth

    def stations(self, thing: Thing, centre: Point) -> np.ndarray:
        """Goals from which the mouth holds a thing with its middle there, best where the head has room."""
        forward, down = thing.bite
        goals = self.round((centre[0], centre[2]), self.body.stand_off(centre[1] + down) + forward)
        yaw = goals[:, 2]
        others = [*self.layout.props, *self.things.piles()]
        others = [
            d for d in others if d.height > centre[1] and math.hypot(d.x - centre[0], d.z - centre[2]) > 0.02
        ]
        room = self.layout.stoop(
            centre[0] - np.sin(yaw) * forward, centre[2] - np.cos(yaw) * forward, yaw, others
        )
        goals[:, 3] += 25 * np.maximum(-room, 0)
        return goals

    def squarely(self, crate: Thing, goals: np.ndarray) -> np.ndarray:
        goals[:, 3] += 0.15 * np.abs(np.sin(2 * (goals[:, 2] - crate.yaw)))
        return goals

    def reach(self, thing: Thing, centre: Point, within: float = 0.006) -> Move[bool]:
        """Brings the mouth to where it would hold a thing with its middle there."""
        forward, down = thing.bite
        x, z = ahead((centre[0], centre[2]), self.body.yaw, -forward)
        point = self.intent.mouth = (x, centre[1] + down, z)
        goal = "jar" if (centre[0], centre[2]) == bench.JAR else thing.kind
        for step in range(3 * n.RATE):  # the longer it tries, the less exact it is
            if math.dist(self.body.mouth, point) < within + max(step * n.STEP - 1, 0) * 0.012:
                self.misses.pop(goal, None)
                return True
            yield
        self.misses[goal] = self.misses.get(goal, 0) + 1
        self.intent.mouth = None
        return False

    def grip(self, thing: Thing) -> Move[bool]:
        """From where it stands."""
        intent, centre = self.intent, thing.centre
        intent.look, intent.jaw = centre, 1.0
        yield from self.hesitate(0.3)
        if (yield from self.reach(thing, centre)):
            intent.jaw = min(thing.height * 12, 0.6)
            yield from self.wait(0.12)
            if (
                not thing.holder
                and self.things.top(thing) is thing
                and math.dist(centre, thing.centre) < 0.01
            ):
                self.things.take(thing, "mouth")
                return True
        intent.mouth, intent.jaw = None, 0.0
        return False

    def take(self, *choice: Thing) -> Move[bool]:
        """Walks to the handiest of some things and picks it up."""
        if self.held in choice:
            return True
        yield from self.set_aside()
        centres = [thing.centre for thing in choice]
        goals = [self.stations(thing, thing.centre) for thing in choice]
        goals = [self.squarely(t, g) if t.kind == "crate" else g for t, g in zip(choice, goals, strict=True)]
        self.intent.look = min(centres, key=lambda centre: math.dist(centre, self.body.mouth))

        def moved() -> bool:
            return any(math.dist(t.centre, was) > 0.015 for t, was in zip(choice, centres, strict=True))

        found = yield from self.go(np.concatenate(goals), moved)
        self.intent.velocity = (0.0, 0.0)
        if found is None or not (yield from self.grip(thing := choice[found // len(goals[0])])):
            return False
        yield from self.lift(thing)
        return True

    def lift(self, thing: Thing) -> Move[None]:
        """What it has gripped."""
        if thing.kind == "crate":  # it sets its feet before it takes the weight
            self.intent.posture = "brace"
            yield from self.hesitate(0.55)
            yield from self.reach(thing, (thing.x, thing.centre[1] + 0.06, thing.z), 0.02)
        self.intent.mouth, self.intent.look, self.intent.posture = None, None, "stand"
        yield from self.hesitate(0.3)

    def put(self, thing: Thing, centres: Sequence[Point], goals: np.ndarray | None = None) -> Move[bool]:
        """Carries it to the handiest of some places, and lets go with its middle there."""
        if goals is None:
            goals = np.concatenate([self.stations(thing, centre) for centre in centres])
        x, _, z = centres[0]
        self.intent.look = (x, self.layout.tall * 0.8, z) if len(centres) == 1 else None
        found = yield from self.go(goals)
        if found is None:
            return False
        x, y, z = centres[found * len(centres) // len(goals)]
        self.intent.look = (x, y, z)
        if thing.kind == "crate":
            self.intent.posture = "brace"
            yield from self.reach(thing, (x, y + 0.025, z), 0.01)
        yield from self.hesitate(0.25)
        if not (yield from self.reach(thing, (x, y, z))):
            self.relax()
            return False
        self.intent.jaw = 1.0
        self.drop()
        return True

    def withdraw(self) -> Move[None]:
        """From what it has just put down. Tired, it then sits for a moment."""
        yield from self.wait(0.2)
        self.intent.mouth, self.intent.jaw, self.intent.posture = None, 0.0, "stand"
        yield from self.hesitate(0.3)
        yield from self.back_off(0.045)
        if self.intent.cells <= n.TIRED:
            self.intent.posture = "sit"
            yield from self.wait(n.BREATHER)
            self.intent.posture = "stand"

    def set_aside(self, keep_from: Sequence[Place] = ()) -> Move[None]:
        """Puts down whatever it holds: near by, or else well away from some places."""
        if not (thing := self.held):
            return
        spots = [(x / 10, z / 10) for x in range(-4, 6) for z in (-2, -1, 0, 1, 2.4)]
        spots = [spot for spot in spots if self.things.fits(thing, *spot, 0.02, robot=False)]
        others = [*keep_from, *((pile.x, pile.z) for pile in self.things.piles())]

        def merit(spot: Place) -> float:
            apart = min((math.dist(spot, other) for other in others), default=0.0)
            return min(apart, 0.3) * 3 + abs(spot[1]) - math.dist(spot, self.place)

        best = sorted(spots, key=merit, reverse=True)[:8]
        if not best or not (yield from self.put(thing, [(x, thing.height / 2, z) for x, z in best])):
            self.drop()
        yield from self.withdraw()

    def clear_way(self, place: Place) -> Move[Thing | None]:
        """There is no route to a place, so it moves a crate, and says which."""
        if thing := self.held:
            self.drop()
            yield from self.watch(thing, 2.0, lambda: thing.resting)
        crates = [c for c in self.things.crates if c.resting and self.things.top(c) is c]
        # Usually the one nearest to the place, but not always, lest it move the wrong one for ever.
        for crate in sorted(crates, key=lambda c: math.dist(c.place, place) * self.random.uniform(1, 2.5)):
            if (yield from self.take(crate)):
                yield from self.set_aside([place, crate.place])
                return crate
        yield from self.wait(1.0)
        return None
