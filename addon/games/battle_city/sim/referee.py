"""Looks for what must never happen, from the state alone and with none of the rules' own geometry."""

import itertools
import math
from typing import Any

from ....play.rules import Models, Problem, State, buried
from .field import BRICK, EAGLE_TILES, SIZE, STEEL, WATER
from .numbers import AHEAD, FROZEN, HULL, KINDS, slot_of
from .reach import safe_gates

_TOLERANCE = 1e-4
_STUCK_SECONDS, _STUCK_WITHIN = 25.0, 0.75
_OVERHANG = 0.3  # a gun may reach this far into a wall before it shows


class Referee:
    def __init__(self) -> None:
        self._last_moved: dict[str, tuple[float, float, float]] = {}
        self._begun = False

    def problems(self, state: State, models: Models, fired: set[str]) -> list[str]:
        """`fired` holds the slots whose tanks have a shot in the air."""
        tanks = {key: value for key, value in state.items() if key.startswith("tank.")}
        found, now = [], state["seconds"]
        if not self._begun:
            self._begun, found = True, _safe_gates(state["tiles"])
        for key, (kind, x, z, direction, *_, flags) in tanks.items():
            if _in_a_wall(state["tiles"], x, z):
                found.append(Problem(f"{key} ({kind}) is in a wall or in water.", "penetrating"))
            if "bounds" in (model := models.get(slot := slot_of(kind), {})):
                if _shows_in_a_wall(state["tiles"], x, z, direction, model["bounds"]):
                    message = f"The model reaches into a wall: only {2 * HULL:g} m square of it collides."
                    found.append(Problem(message, "penetrating", slot))
                if _muzzle_in_the_hull(model) and slot in fired:
                    found.append(Problem("Shots leave from inside the hull.", "muzzle", slot))
            since, *place = self._last_moved.setdefault(key, (now, x, z))
            if flags & FROZEN or math.dist(place, (x, z)) > _STUCK_WITHIN:
                self._last_moved[key] = now, x, z
            elif kind in KINDS and now - since > _STUCK_SECONDS:
                found.append(Problem(f"{key} ({kind}) is stuck.", "stuck"))
        for (one, a), (other, b) in itertools.combinations(tanks.items(), 2):
            if abs(a[1] - b[1]) < 2 * HULL - _TOLERANCE and abs(a[2] - b[2]) < 2 * HULL - _TOLERANCE:
                found.append(Problem(f"{one} and {other} overlap.", "penetrating"))
        return found


def _safe_gates(tiles: str) -> list[str]:
    rows = [tiles[start : start + SIZE] for start in range(0, len(tiles), SIZE)]
    said = "Player one can neither reach the gate at column {} nor shoot at its tanks."
    return [Problem(said.format(x), "unreachable") for x, _ in safe_gates(rows)]


def _muzzle_in_the_hull(model: dict[str, Any]) -> bool:
    muzzle, bounds = model.get("sockets", {}).get("muzzle"), model["bounds"]
    return bool(muzzle) and buried(muzzle, bounds["min"], bounds["max"])


def _shows_in_a_wall(tiles: str, x: float, z: float, direction: int, bounds: dict[str, Any]) -> bool:
    (right, _, back), (left, _, front), (dx, dz) = bounds["min"], bounds["max"], AHEAD[direction]
    if max(-right, -back, left, front) <= HULL + _OVERHANG:
        return False
    corners = (right + _OVERHANG, back + _OVERHANG), (left - _OVERHANG, front - _OVERHANG)
    places = [(x + dx * ahead + dz * aside, z + dz * ahead - dx * aside) for aside, ahead in corners]
    spans = (range(max(0, int(min(on))), min(SIZE, int(max(on)) + 1)) for on in zip(*places, strict=True))
    return any(tiles[r * SIZE + c] in (BRICK, STEEL) for c, r in itertools.product(*spans))


def _in_a_wall(tiles: str, x: float, z: float) -> bool:
    reach = HULL - _TOLERANCE
    if not (reach <= x <= SIZE - reach and reach <= z <= SIZE - reach):
        return True
    under = itertools.product(
        {int(x - reach), int(x), int(x + reach)}, {int(z - reach), int(z), int(z + reach)}
    )
    return any(tiles[r * SIZE + c] in (BRICK, STEEL, WATER) or (c, r) in EAGLE_TILES for c, r in under)
