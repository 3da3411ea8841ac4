"""Watches for what must never happen."""

import math
from itertools import combinations

from ....play.rules import Problem
from . import bench
from . import numbers as n
from .intent import Point
from .mind import JOBS, Mind
from .space import gap

_LEAP = 0.06  # in one step
_TRIES = 3  # in a row; one miss may be a thing that rolled away
_GIVE = 0.006  # things are boxes and circles only roughly


class Referee:
    def __init__(self, mind: Mind) -> None:
        self._mind = mind
        self._places: dict[object, Point] = {}
        self._leaps: list[str] = []
        self._done = 0
        self._waited = 0.0

    def forget(self) -> None:
        """New models may move things at once."""
        self._places = {}

    def watch(self, meddling: bool) -> None:
        mind, body = self._mind, self._mind.do.body
        places: dict[object, Point] = {thing: thing.centre for thing in mind.do.things}
        places["robot"] = (body.x, body.y, body.z)
        self._leaps = [
            f"The {getattr(key, 'kind', key)} jumped from one place to another."
            for key, place in places.items()
            if math.dist(place, self._places.get(key, place)) > _LEAP
        ]
        # Going round in circles is no better than standing still, so only finishing counts as progress.
        done = sum(mind.done.values())
        self._waited = 0.0 if meddling or done != self._done else self._waited + n.STEP * (mind.doing in JOBS)
        self._places, self._done = places, done

    def problems(self) -> list[str]:
        do, found = self._mind.do, list(self._leaps)
        things, body, layout = do.things, do.body, do.layout
        for name, x, y, z, edge in (
            ("robot", body.x, body.y, body.z, layout.half_width),
            *((thing.kind, thing.x, thing.y, thing.z, thing.radius) for thing in things),
        ):
            if max(abs(x) - bench.RIGHT, abs(z) - bench.FRONT) + edge > _GIVE or y < -_GIVE:
                found.append(Problem(f"The {name} is off the bench.", "penetrating", name))
        for disc in (
            *layout.walls,
            *(crate.disc for crate in things.crates if crate.resting and not crate.nest),
        ):
            inside = disc.radius - layout.contact((body.x, body.z, body.yaw), disc.x, disc.z)[0]
            if min(inside, disc.height - body.y) > _GIVE:
                found.append(Problem("The robot is inside something.", "penetrating", "robot"))
        resting = [thing for thing in things if thing.resting]
        for thing in resting:
            props = [prop for prop in layout.props if prop != thing.nest]
            if any(gap(prop, thing.x, thing.z) < thing.radius - _GIVE for prop in props):
                found.append(
                    Problem(f"The {thing.kind} has come to rest in a prop.", "penetrating", thing.kind)
                )
            if not thing.nest and thing.y > layout.pad.height + _GIVE:
                found.append(f"The {thing.kind} has come to rest in the air.")
        for a, b in combinations(resting, 2):
            above = max(a.y - b.y - b.height, b.y - a.y - a.height)
            if max(above, math.dist(a.place, b.place) - a.radius - b.radius) < -_GIVE:
                found.append(Problem(f"The {a.kind} has come to rest in a {b.kind}.", "penetrating", a.kind))
        for slot, misses in do.misses.items():
            if misses >= _TRIES:
                found.append(Problem(f"The robot's mouth cannot reach the {slot}.", "unreachable", slot))
        if self._waited > n.PATIENCE:
            found.append(Problem(f"The job of {self._mind.doing} is getting nowhere.", "stuck"))
        return found
