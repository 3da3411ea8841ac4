"""One step on the bench: the hand, the robot's mind, its body, the loose things and the battery."""

import math
from random import Random
from typing import Any

from ....play.rules import Event, Inputs, Models, Setup, State
from . import bench, habits
from . import numbers as n
from .battery import Battery
from .body import Body
from .hand import Hand
from .layout import Layout
from .mind import JOBS, Mind
from .moves import Moves
from .referee import Referee
from .space import Pose, capped
from .things import Things

_YIELDING = 0.8  # how fast it gives way to something solid


class Game:
    outcome = None  # it never ends

    def __init__(self, setup: Setup, models: Models) -> None:
        """Besides its seed, a setup may give the "cells" and the "practice", in jobs, to start with."""
        self._seed, self._robot = setup["seed"], models["robot"]
        random = Random(self._seed)
        self.body = body = Body(self._robot, *bench.ROBOT, bench.ROBOT_YAW, self._seed)
        self.things = Things(models, Layout(models, body), body, random)
        self.battery = Battery(setup.get("cells", n.CELLS))
        self.hand = Hand(self.things)
        self.do = Moves(self.things, random)
        self.mind = Mind(self.do, self.hand, self.battery, setup.get("practice", 0))
        self._referee = Referee(self.mind)

    def step(self, inputs: Inputs) -> list[Event]:
        hand, battery, mind, cells = self.hand, self.battery, self.mind, self.battery.cells
        events = []
        hand.step(inputs, asleep=not cells)
        if hand.shove:
            self.body.shove(*hand.shove)
            battery.spend(n.SHOVE_COST)
            events.append(Event("shove", {}))
        events += mind.step()
        self._walk()
        if held := self.do.held:
            self.things.hold(held, self.do.sliding)
        self.things.step()
        battery.step(mind.charging, mind.doing in JOBS)
        if battery.cells != cells:
            events.append(Event("cell", {"cells": battery.cells}))
        self._referee.watch(meddling=bool(hand.dragging))
        return events

    def _walk(self) -> None:
        body, layout, intent = self.body, self.things.layout, self.do.intent
        piles = self.things.piles()
        body.bounds = (bench.LEFT, bench.WALL, bench.RIGHT, bench.FRONT)
        body.platforms, body.wall = [layout.pad], bench.WALL
        underfoot = (*layout.props, *piles, *self.things.litter())
        body.obstacles = [d for d in underfoot if math.hypot(d.x - body.x, d.z - body.z) < d.radius + 0.2]
        before: Pose = (body.x, body.z, body.yaw)
        body.step(intent, n.STEP)
        if not body.airborne:
            solids = [*layout.walls, *piles]
            x, z, depth = layout.eased((body.x, body.z, body.yaw), solids)
            wedged = depth > 0.001 and layout.eased(before, solids)[2] < depth
            way = capped(x - body.x, z - body.z, _YIELDING * n.STEP)
            body.stop_at(*(before if wedged else (body.x + way[0], body.z + way[1], body.yaw)))

    def swap(self, models: Models) -> None:
        body = self.body
        if models["robot"] != self._robot:
            self._robot = models["robot"]
            body = self.body = Body(self._robot, body.x, body.z, body.yaw, self._seed)
        old, new = self.things.layout, Layout(models, body)
        for thing in self.things:
            thing.nest = (
                new.jar if thing.nest == old.jar else new.bowl if thing.nest == old.bowl else thing.nest
            )
        self.things.swap(models, new, body)
        if self.mind.doing != "carried":
            body.stop_at(*habits.footing(self.do, self.do.place), body.yaw)
        self.mind.restart()
        self._referee.forget()

    def state(self) -> State:
        hand = self.hand
        return {
            **self.body.state(),
            **{thing.key: thing.state() for thing in self.things},
            "cells": self.battery.cells,
            "glow": self.battery.glow,
            "charging": self.mind.charging,
            "hover": hand.hover,
            "dragging": hand.dragging,
            "hand": hand.point or (),
            "doing": self.mind.doing,
        }

    def summary(self) -> dict[str, Any]:
        return {"jobs": dict(self.mind.done), "cells": self.battery.cells}

    def problems(self) -> list[str]:
        return self._referee.problems()
