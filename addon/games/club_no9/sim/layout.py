"""The club's floor plan, from which the room is both drawn and walked. Metres, with the floor at y = 0.

The door is at +Z. From there the counter is ahead on the left, the fireplace ahead on the right.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

WIDTH, DEPTH, HEIGHT = 15.0, 11.0, 3.4
LEFT, RIGHT, BACK, FRONT = -WIDTH / 2, WIDTH / 2, -DEPTH / 2, DEPTH / 2
_WALL = 0.5  # the most by which a room built to this plan may differ at each side
CUEING_SPACE = 1.7  # clear floor all round a table


class Box(NamedTuple):
    name: str
    x: float  # its centre
    z: float
    half_x: float
    half_z: float

    def distance(self, x: float, z: float) -> float:
        """From its edge: negative inside."""
        across, along = abs(x - self.x) - self.half_x, abs(z - self.z) - self.half_z
        return math.hypot(max(across, 0), max(along, 0)) + min(max(across, along), 0)


class Circle(NamedTuple):
    name: str
    x: float
    z: float
    radius: float

    def distance(self, x: float, z: float) -> float:
        """From its edge: negative inside."""
        return math.hypot(x - self.x, z - self.z) - self.radius


class TablePlace(NamedTuple):
    centre: tuple[float, float]  # x, z
    half: tuple[float, float]  # over the rails, along x and z
    bed: float = 0.82  # the cloth's height

    def world(self, x: float, y: float, height: float = 0.0) -> tuple[float, float, float]:
        """From the table's own frame, in which y runs away from the door."""
        return self.centre[0] + x, self.bed + height, self.centre[1] - y


class Station(NamedTuple):
    """Where a bar game is played."""

    prop: tuple[float, float, float]  # on the surface that carries it
    stand: tuple[float, float]  # the player's x and z
    yaw: float  # the way the player faces


TABLES = {"pool": TablePlace((-2.4, 0.8), (0.79, 1.43)), "snooker": TablePlace((2.4, 0.8), (1.05, 1.945))}
START = (0.0, 4.75, math.pi)  # x, z, yaw
DOOR_X = 0.0

SHADE_HEIGHT = 2.12  # of the rims of the lamps over the tables
LAMPS = {  # each table's row of shades
    name: tuple((TABLES[name].centre[0], SHADE_HEIGHT, TABLES[name].centre[1] + along) for along in row)
    for name, row in (("pool", (-0.8, 0.0, 0.8)), ("snooker", (-1.15, 0.0, 1.15)))
}

COUNTER = Box("counter", -2.6, -4.6, 3.2, 0.9)  # with the aisle and the back bar
COUNTER_HEIGHT = 1.08
STOOLS = tuple(Circle("stool", x, -3.35, 0.21) for x in (-5.3, -3.4, -2.6, -1.8, 0.1))
FIREPLACE = Box("fireplace", 3.4, -5.05, 1.15, 0.45)
FIRE = (FIREPLACE.x, 0.2, BACK + 0.36)  # the foot of the flames
ARMCHAIRS = (Circle("armchair", 1.85, -3.75, 0.5), Circle("armchair", 4.85, -3.75, 0.5))
ROUND_TABLE = Circle("round_table", 6.45, -2.2, 0.45)
ROUND_TABLE_HEIGHT = 0.76
BOOTHS = tuple(Box("booth", LEFT + 0.75, z, 0.75, 1.15) for z in (-1.5, 0.8, 3.1))
CUE_RACK = Box("cue_rack", RIGHT - 0.08, -0.3, 0.08, 0.6)
SOFAS = tuple(Box("sofa", x, FRONT - 0.42, 1.05, 0.42) for x in (-3.6, 3.6))
BARRELS = (Circle("barrel", -6.95, -4.95, 0.36), Circle("barrel", -6.98, -4.15, 0.36))
BOOKCASE = Box("bookcase", 6.2, BACK + 0.19, 0.9, 0.19)
PLANTS = tuple(Circle("plant", x, z, 0.3) for x, z in ((-1.5, 5.1), (1.5, 5.1), (7.0, 5.0)))

OBSTACLES: tuple[Box | Circle, ...] = (
    *(Box(name, *table.centre, *table.half) for name, table in TABLES.items()),
    *(COUNTER, FIREPLACE, ROUND_TABLE, CUE_RACK, BOOKCASE),
    *(*STOOLS, *ARMCHAIRS, *BOOTHS, *SOFAS, *BARRELS, *PLANTS),
)

STATIONS = {
    "darts": Station((RIGHT - 0.03, 1.73, 2.6), (RIGHT - 2.44, 2.6), math.pi / 2),
    "dice": Station((-0.85, COUNTER_HEIGHT, -3.98), (-0.85, -3.25), math.pi),
    "whisky": Station((-4.35, COUNTER_HEIGHT, -3.98), (-4.35, -3.25), math.pi),
    "revolver": Station((ROUND_TABLE.x, ROUND_TABLE_HEIGHT, ROUND_TABLE.z), (5.55, -2.2), math.pi / 2),
}
AISLE = -2.2  # the z of a clear way across the room, straight off which lie the door and every station


def route(start: Sequence[float], end: Sequence[float]) -> list[tuple[float, float]]:
    """The points to walk to in turn, between any two of those places."""
    return [(start[0], AISLE), (end[0], AISLE), (end[0], end[1])]


def to_plan(low: Sequence[float], high: Sequence[float]) -> bool:
    """Whether a room with these bounds has the built-in one's size."""
    corners = zip((low[0], low[2], high[0], high[2]), (LEFT, BACK, RIGHT, FRONT), strict=True)
    return all(abs(own - planned) <= _WALL for own, planned in corners)


def obstacles(furniture: Sequence[Sequence[float]] | None) -> tuple[Box | Circle, ...]:
    """With the boxes that were measured in an artist's room, or None for the built-in one."""
    if furniture is None:
        return OBSTACLES
    return *OBSTACLES[: len(TABLES)], *(Box("furniture", *box) for box in furniture)
