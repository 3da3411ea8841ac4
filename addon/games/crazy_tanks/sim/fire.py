"""Burning ground."""

import itertools
import math
from dataclasses import dataclass

from ....play.rules import Event
from .island import Island
from .numbers import FIRE_ACTIONS, FIRE_RADIUS
from .tanks import Tank


@dataclass
class Zone:
    id: int
    x: float
    z: float
    owner: int
    left: int = FIRE_ACTIONS  # the action that lights it is the first
    radius: float = FIRE_RADIUS


class Fires:
    def __init__(self, island: Island, events: list[Event]) -> None:
        self._island, self._events, self._ids = island, events, itertools.count()
        self.zones: list[Zone] = []

    def light(self, x: float, z: float, owner: int) -> None:
        if (y := self._island.height(x, z)) < 0:
            self._events.append(Event("douse", {"point": [x, 0.0, z], "fire": -1, "cause": "water"}))
            return
        self.zones.append(zone := Zone(next(self._ids), x, z, owner))
        self._events.append(Event("burn", {"point": [x, y, z], "radius": zone.radius, "fire": zone.id}))

    def under(self, tank: Tank) -> Zone | None:
        """The one fire that burns a tank, however many overlap. Nothing burns in the sea."""
        inside = (zone for zone in self.zones if math.hypot(tank.x - zone.x, tank.z - zone.z) <= zone.radius)
        return next(inside, None) if tank.y >= 0 else None

    def flood(self) -> None:
        for zone in [zone for zone in self.zones if self._island.height(zone.x, zone.z) < 0]:
            self._end(zone, "water")

    def age(self) -> None:
        for zone in [*self.zones]:
            zone.left -= 1
            if not zone.left:
                self._end(zone, "spent")

    def _end(self, zone: Zone, cause: str) -> None:
        self.zones.remove(zone)
        point = [zone.x, max(self._island.height(zone.x, zone.z), 0.0), zone.z]
        self._events.append(Event("douse", {"point": point, "fire": zone.id, "cause": cause}))
