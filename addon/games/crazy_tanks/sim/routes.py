"""Where a Mind would rather stand: the straight drives that it can make this turn, and what each is worth."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from .island import Island
from .numbers import GRIP, MOVE, WADE

_WAYS = np.linspace(0, 2 * np.pi, 24, endpoint=False)[:, None]
_STRIDE = 1.5
_METRES = np.arange(0, MOVE + 0.1, _STRIDE)
HULL = 4.5  # half a tank's length
DRY = 5.0  # ground lower than this is one deep crater from the sea
ELBOW_ROOM = 40.0  # nearer a rival than this, a tank's own blasts reach it

# What things are worth, in about points of armour.
BURNING, CROWDED, DODGE = 40.0, 20.0, 7.0
FOR_EACH_METRE_LOW, FOR_EACH_METRE_DRIVEN, FOR_SLOPE = 3.5, 0.2, 4.0


class Scene(NamedTuple):
    """Each array has a row for each thing: x, y, z and a radius."""

    rocks: np.ndarray
    crates: np.ndarray
    fires: np.ndarray
    rivals: np.ndarray


class Drives(NamedTuple):
    """Each array has a row for each direction and a column for each stride along it."""

    x: np.ndarray
    z: np.ndarray
    ground: np.ndarray
    effort: np.ndarray  # infinite where it cannot get to


class Place(NamedTuple):
    x: float
    z: float
    worth: float


def _gaps(things: np.ndarray, x: np.ndarray, z: np.ndarray) -> np.ndarray:
    """From each point to the edge of the nearest thing."""
    dx, dz = x - things[:, 0, None, None], z - things[:, 2, None, None]
    return (np.sqrt(dx * dx + dz * dz) - things[:, 3, None, None]).min(axis=0, initial=1000.0)


def survey(island: Island, scene: Scene, here: Sequence[float], whim: float) -> Drives:
    """`whim` turns the whole fan of drives."""
    x, z = here[0] + np.sin(_WAYS + whim) * _METRES, here[2] + np.cos(_WAYS + whim) * _METRES
    ground = island.heights_at(x, z)
    rises = np.diff(ground, prepend=ground[:, :1]) / _STRIDE
    solid = np.concatenate((scene.rocks, scene.rivals))
    room = _gaps(solid[np.hypot(solid[:, 0] - here[0], solid[:, 2] - here[2]) < 2 * MOVE], x, z)
    # A tank that starts against a rock or in the sea may still drive away from it.
    barred = (np.abs(rises) > 0.9 * GRIP) | (room < min(HULL, room[0, 0]))
    barred |= ground < min(-WADE / 2, ground[0, 0])
    driven = np.cumsum(np.hypot(1, rises), axis=1) * _STRIDE - _STRIDE
    effort = FOR_EACH_METRE_DRIVEN * driven + FOR_SLOPE * np.abs(rises)
    effort[np.logical_or.accumulate(barred, axis=1) | (driven > MOVE + 0.5)] = np.inf
    return Drives(x, z, ground, effort)


def places(drives: Drives, scene: Scene, mending: float, restless: float) -> list[Place]:
    """Staying put, then the best stop in each direction, best first. `mending` is what a crate would give."""
    x, z, ground, effort = drives
    crate = np.minimum.accumulate(_gaps(scene.crates, x, z), axis=1)
    worth = mending * np.where(crate < 1, 1.0, 0.7 * np.clip(1 - crate / (2 * MOVE), 0, 1))
    worth -= BURNING * np.clip(1 - (_gaps(scene.fires, x, z) - HULL / 2) / HULL, 0, 1)
    worth -= FOR_EACH_METRE_LOW * np.maximum(DRY - ground, 0)
    worth -= CROWDED * np.maximum(1 - _gaps(scene.rivals, x, z) / ELBOW_ROOM, 0)
    worth += restless * DODGE * np.minimum(_METRES / (0.6 * MOVE), 1) - effort

    stops = np.arange(len(_WAYS)), 2 + worth[:, 2:].argmax(axis=1)
    rows = np.stack((x[stops], z[stops], worth[stops]), axis=1).tolist()
    ranked = sorted((Place(*row) for row in rows if row[2] > -np.inf), key=lambda place: -place.worth)
    return [Place(x.item(0), z.item(0), worth.item(0)), *ranked]
