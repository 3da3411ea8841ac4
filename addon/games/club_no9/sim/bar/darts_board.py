"""A regulation dartboard, and a dart's flight to it.

The board's own space is in metres from the bull: x to the thrower's right, y up, z out towards the thrower.
"""

import math
from bisect import bisect_left
from typing import NamedTuple

Vector = tuple[float, float, float]

SECTORS = (20, 1, 18, 4, 13, 6, 10, 15, 2, 17, 3, 19, 7, 16, 8, 11, 14, 9, 12, 5)  # clockwise from the top
SECTOR = math.tau / len(SECTORS)
BULL, OUTER_BULL, TREBLE, DOUBLE = 0.00635, 0.0159, (0.099, 0.107), (0.162, 0.170)
RINGS = (BULL, OUTER_BULL, *TREBLE, *DOUBLE)
TIMES = (2, 1, 1, 3, 1, 2, 0)  # inside each ring, and beyond the last
BULL_NUMBER = 25
RADIUS = 0.2255  # with the band that carries the numbers
CROWN = 0.0001  # a point this near the middle of a wire cannot slide off it
OCHE = 2.37  # from the face to the thrower's toes
CABINET = (0.6, 0.29)  # half its width, with the doors open, and half its height
CABINET_DEPTH, WALL_DEPTH = 0.04, 0.07  # behind the face

GRAVITY, SPEED = 9.81, 6.5


class Bed(NamedTuple):
    number: int
    times: int

    @property
    def points(self) -> int:
        return self.number * self.times


MISS = Bed(0, 0)


def bed_at(x: float, y: float) -> Bed:
    ring = bisect_left(RINGS, math.hypot(x, y))
    number = BULL_NUMBER if ring < 2 else SECTORS[round(math.atan2(x, y) / SECTOR) % len(SECTORS)]
    return Bed(number, TIMES[ring]) if TIMES[ring] else MISS


def middle_of(bed: Bed) -> tuple[float, float]:
    """For a single, of the larger of its two beds."""
    if bed.number == BULL_NUMBER:
        return 0.0, (BULL + OUTER_BULL) / 2 * (bed.times == 1)
    radius = sum({1: (TREBLE[1], DOUBLE[0]), 2: DOUBLE, 3: TREBLE}[bed.times]) / 2
    angle = SECTORS.index(bed.number) * SECTOR
    return radius * math.sin(angle), radius * math.cos(angle)


def on_wire(x: float, y: float) -> bool:
    radius = math.hypot(x, y)
    from_spoke = radius * abs(math.sin(math.remainder(math.atan2(x, y) - SECTOR / 2, SECTOR)))
    on_spoke = OUTER_BULL < radius < DOUBLE[1] and from_spoke < CROWN
    return on_spoke or any(abs(radius - ring) < CROWN for ring in RINGS)


class Flight(NamedTuple):
    start: Vector
    velocity: Vector

    @staticmethod
    def launched(start: Vector, right: float, up: float) -> "Flight":
        """At those angles from straight ahead."""
        level = SPEED * math.cos(up)
        return Flight(start, (level * math.sin(right), SPEED * math.sin(up), -level * math.cos(right)))

    def at(self, seconds: float) -> Vector:
        x, y, z = (place + speed * seconds for place, speed in zip(self.start, self.velocity, strict=True))
        return x, y - GRAVITY * seconds**2 / 2, z

    def angles(self, seconds: float) -> tuple[float, float]:
        """Right and up: a dart points the way that it is going."""
        x, y, z = self.velocity
        return math.atan2(x, -z), math.atan2(y - GRAVITY * seconds, math.hypot(x, z))

    def landing(self) -> tuple[float, str]:
        """When it arrives, and in what: "board", "wire", "cabinet" or "wall"."""
        face, cabinet, wall = (
            (self.start[2] + depth) / -self.velocity[2] for depth in (0.0, CABINET_DEPTH, WALL_DEPTH)
        )
        x, y, _ = self.at(face)
        if math.hypot(x, y) <= RADIUS:
            return face, "wire" if on_wire(x, y) else "board"
        x, y, _ = self.at(cabinet)
        return (cabinet, "cabinet") if abs(x) <= CABINET[0] and abs(y) <= CABINET[1] else (wall, "wall")


def solve(start: Vector, x: float, y: float) -> tuple[float, float]:
    """The angles, right and up, of the flatter of the two throws that meet the face's plane at that point."""
    across, rise = x - start[0], y - start[1]
    far, squared = math.hypot(across, start[2]), SPEED**2
    root = math.sqrt(squared**2 - GRAVITY * (GRAVITY * far**2 + 2 * rise * squared))
    return math.atan2(across, start[2]), math.atan2(squared - root, GRAVITY * far)
