"""Rocks, plants and crates: what blasts and tracks do to them."""

import math
from dataclasses import dataclass

from ....play.rules import Event, Models, State
from .ballistics import Vector
from .island import Island
from .numbers import ARMOUR, CRATE_ARMOUR, GIRTH, GRAVITY, SHATTER, STEP, UPROOT
from .tanks import Tank


@dataclass(eq=False)
class Thing:
    index: int  # in Island.props
    kind: str
    x: float
    y: float
    z: float
    scale: float
    radius: float = 0.0
    height: float = 0.0  # a rock's proxy is the half ellipsoid of this radius and height
    sinking: float = 0.0  # m/s


class Props:
    def __init__(self, island: Island, models: Models, events: list[Event]) -> None:
        self._island, self._events = island, events
        self.standing = [
            Thing(index, prop.kind, prop.x, island.height(prop.x, prop.z), prop.z, prop.scale)
            for index, prop in enumerate(island.props)
        ]
        self.rocks = [thing for thing in self.standing if thing.kind == "rock"]
        self.falling: list[Thing] = []
        self.changed: State = {}
        self.measure(models)

    def measure(self, models: Models) -> None:
        low, high = models["rock"]["bounds"]["min"], models["rock"]["bounds"]["max"]
        girth = GIRTH | {"rock": (high[0] - low[0] + high[2] - low[2]) / 4}
        for thing in self.standing:
            thing.radius = girth[thing.kind] * thing.scale
        for rock in self.rocks:
            rock.height = high[1] * rock.scale

    def meet(self, tank: Tank) -> None:
        """A tank flattens the plants and takes the crates that it touches."""
        x, z, near = tank.x, tank.z, tank.reach + 2 * GIRTH["crate"]
        for thing in [t for t in self.standing if -near < t.x - x < near and -near < t.z - z < near]:
            if thing.kind == "rock" or tank.distance((thing.x, thing.y + 1, thing.z)) > thing.radius:
                continue
            if thing.kind != "crate":
                self._topple(thing, tank.place, "tank")
            elif tank.alive:
                amount = min(CRATE_ARMOUR, ARMOUR - tank.armour)
                tank.armour += amount
                self._remove(thing, "collect", tank=tank.index, amount=amount)

    def unseat(self, point: Vector, radius: float) -> None:
        """After a crater is dug: plants in it are torn up, and the rest shatter or drop."""
        for thing in [*self.standing]:
            away = math.dist(point, (thing.x, thing.y, thing.z)) - thing.radius
            drop = thing.y - self._island.height(thing.x, thing.z)
            plant = thing.kind not in ("rock", "crate")
            if away < radius * (1 if plant else SHATTER) or (plant and drop > UPROOT):
                self._topple(thing, point, "blast")
            elif drop > 0 and thing not in self.falling:
                self.falling.append(thing)

    def step(self) -> None:
        for thing in [*self.falling]:
            ground = self._island.height(thing.x, thing.z)
            thing.sinking += GRAVITY * STEP
            thing.y = max(thing.y - thing.sinking * STEP, ground)
            self.changed[f"prop.{thing.index}"] = thing.y, 0
            if thing.kind == "crate" and thing.y < -thing.radius:
                self._topple(thing, (thing.x, 0.0, thing.z), "water")
            elif thing.y == ground:
                thing.sinking = 0.0
                self.falling.remove(thing)

    def _topple(self, thing: Thing, source: Vector, cause: str) -> None:
        yaw = math.atan2(thing.x - source[0], thing.z - source[2])
        self._remove(thing, "topple", kind=thing.kind, direction=[math.sin(yaw), math.cos(yaw)], cause=cause)

    def _remove(self, thing: Thing, event: str, **data: object) -> None:
        for things in (self.standing, self.rocks, self.falling):
            if thing in things:
                things.remove(thing)
        self.changed[f"prop.{thing.index}"] = thing.y, 1
        self._events.append(Event(event, {"prop": thing.index, "point": [thing.x, thing.y, thing.z], **data}))
