"""Pickups on the field: dealt from a deck, drawn by a magnet, and gone if nobody comes."""

import math
import random
from dataclasses import dataclass

from . import numbers as n
from .field import Point
from .ground import Ground
from .tanks import Tank

_MAGNET_EVERY = 6  # steps between looks through the walls


@dataclass(slots=True, eq=False)
class Pickup:
    id: int
    kind: str
    x: float
    z: float
    seconds: float = n.PICKUP_SECONDS
    drawn_by: Tank | None = None  # once caught by a magnet, it flies all the way


class Pickups:
    def __init__(self, places: list[Point], chance: random.Random) -> None:
        self._places, self._chance = places, chance
        self._deck: list[str] = []
        self.lying: list[Pickup] = []

    def deal(self, number: int, players: list[Tank]) -> Pickup:
        """No kind comes twice until all have come. It lands clear of players and other pickups if it can."""
        if not self._deck:
            self._deck = self._chance.sample(n.PICKUPS, len(n.PICKUPS))
        others = [*self.lying, *players]
        x, z = max(
            self._chance.choices(self._places, k=6),
            key=lambda place: min([3.0, *(math.dist(place, (other.x, other.z)) for other in others)]),
        )
        self.lying.append(Pickup(number, self._deck.pop(), float(x), float(z)))
        return self.lying[-1]

    def step(
        self, steps: int, players: list[Tank], magnets: list[Tank], ground: Ground
    ) -> list[tuple[Pickup, Tank]]:
        """Those collected, and by whom."""
        taken = []
        for pickup in [*self.lying]:
            pickup.seconds -= n.STEP
            if pickup.drawn_by in players:
                _draw(pickup)
            elif (steps + pickup.id) % _MAGNET_EVERY == 0:
                pickup.drawn_by = next((tank for tank in magnets if _attracts(tank, pickup, ground)), None)
            for tank in players:
                if abs(tank.x - pickup.x) < n.PICKUP_REACH and abs(tank.z - pickup.z) < n.PICKUP_REACH:
                    taken.append((pickup, tank))
                    pickup.seconds = 0.0
                    break
            if pickup.seconds <= 0:
                self.lying.remove(pickup)
        return taken


def _attracts(tank: Tank, pickup: Pickup, ground: Ground) -> bool:
    near = math.hypot(tank.x - pickup.x, tank.z - pickup.z) <= n.MAGNET_RANGE
    return near and ground.in_view(pickup.x, pickup.z, tank.x, tank.z)


def _draw(pickup: Pickup) -> None:
    if tank := pickup.drawn_by:
        dx, dz = tank.x - pickup.x, tank.z - pickup.z
        share = n.MAGNET_PULL * n.STEP / max(math.hypot(dx, dz), n.HULL)
        pickup.x += dx * share
        pickup.z += dz * share
