"""Looks for what must never happen, from the state alone and with none of the rules' own geometry."""

import itertools
import math

from ....play.rules import State
from .field import BRICK, EAGLE_TILES, SIZE, STEEL, WATER
from .numbers import FROZEN, HULL, KINDS

_TOLERANCE = 1e-4
_STUCK_SECONDS, _STUCK_WITHIN = 25.0, 0.75


class Referee:
    def __init__(self) -> None:
        self._last_moved: dict[str, tuple[float, float, float]] = {}

    def problems(self, state: State) -> list[str]:
        tanks = {key: value for key, value in state.items() if key.startswith("tank.")}
        found, now = [], state["seconds"]
        for key, (kind, x, z, *_, flags) in tanks.items():
            if _in_a_wall(state["tiles"], x, z):
                found.append(f"{key} ({kind}) is in a wall or in water.")
            since, *place = self._last_moved.setdefault(key, (now, x, z))
            if flags & FROZEN or math.dist(place, (x, z)) > _STUCK_WITHIN:
                self._last_moved[key] = now, x, z
            elif kind in KINDS and now - since > _STUCK_SECONDS:
                found.append(f"{key} ({kind}) is stuck.")
        for (one, a), (other, b) in itertools.combinations(tanks.items(), 2):
            if abs(a[1] - b[1]) < 2 * HULL - _TOLERANCE and abs(a[2] - b[2]) < 2 * HULL - _TOLERANCE:
                found.append(f"{one} and {other} overlap.")
        return found


def _in_a_wall(tiles: str, x: float, z: float) -> bool:
    reach = HULL - _TOLERANCE
    if not (reach <= x <= SIZE - reach and reach <= z <= SIZE - reach):
        return True
    under = itertools.product(
        {int(x - reach), int(x), int(x + reach)}, {int(z - reach), int(z), int(z + reach)}
    )
    return any(tiles[r * SIZE + c] in (BRICK, STEEL, WATER) or (c, r) in EAGLE_TILES for c, r in under)
