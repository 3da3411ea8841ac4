"""Watches for what must never happen, by other geometry than the kind that moves the monster."""

import math

from ....play.rules import Problem
from .monster import STILL, Monster
from .numbers import steps
from .shapes import Vector, clipped
from .streets import EDGE

_PATIENCE = steps(1.0)
_HEADWAY = 0.5  # metres in that time
_NEW_WISH = 0.3
_FIRM = 0.5  # a stick held less far than this may well creep


class Referee:
    def __init__(self, monster: Monster, slot: str) -> None:
        self._monster, self._slot = monster, slot
        self._spot, self._wish, self._steps = STILL, STILL, 0

    def watch(self, wish: Vector) -> None:
        """Counts the steps for which one wish has been held in one place."""
        spot = self._monster.x, self._monster.z
        self._steps += 1
        if (
            math.hypot(*wish) < _FIRM
            or math.dist(spot, self._spot) > _HEADWAY
            or math.dist(wish, self._wish) > _NEW_WISH
        ):
            self._spot, self._wish, self._steps = spot, wish, 0

    def problems(self) -> list[str]:
        monster = self._monster
        x, z, radius = monster.x, monster.z, monster.measured.radius
        corners = monster.corners()
        found: list[str] = [
            Problem(f"The monster is inside building {index}.", "penetrating", self._slot)
            for index, box in monster.streets.standing.items()
            if box.distance(x, z) < radius and clipped(corners, box)
        ]
        if max(abs(x), abs(z)) + radius > EDGE and any(max(abs(a), abs(b)) > EDGE for a, b in corners):
            found.append(Problem("The monster is over the platform's edge.", "penetrating", self._slot))
        if self._steps > _PATIENCE:
            way, far = monster.pointing, 2 * radius + 1
            at_edge = max(abs(x + way[0] * far), abs(z + way[1] * far)) > EDGE
            if not at_edge and monster.streets.first_on(x, z, way, far)[0] < 0:
                found.append(Problem("The monster is stuck with an open way ahead.", "stuck", self._slot))
        return found
