"""A little geometry. A place is (x, z); a yaw of 0 faces +Z, and pi/2 faces +X."""

import math
from collections.abc import Sequence

from .intent import Disc, Point

Place = tuple[float, float]
Pose = tuple[float, float, float]  # x, z and yaw


def clamp(value: float, low: float, high: float) -> float:
    return low if value < low else high if value > high else value


def turn(start: float, end: float) -> float:
    """The shorter way round."""
    return math.remainder(end - start, math.tau)


def bearing(start: Place, end: Place) -> float:
    return math.atan2(end[0] - start[0], end[1] - start[1])


def ahead(place: Place, yaw: float, distance: float) -> Place:
    return place[0] + math.sin(yaw) * distance, place[1] + math.cos(yaw) * distance


def gap(disc: Disc, x: float, z: float) -> float:
    return math.hypot(x - disc.x, z - disc.z) - disc.radius


def away(disc: Disc, x: float, z: float) -> Place:
    """The direction out of a disc."""
    return ahead((0.0, 0.0), math.atan2(x - disc.x, z - disc.z), 1.0)


def outside(disc: Disc, x: float, z: float, radius: float) -> Place:
    """The nearest place for a circle that is clear of the disc."""
    depth = radius - gap(disc, x, z)
    if depth <= 0:
        return x, z
    out_x, out_z = away(disc, x, z)
    return x + out_x * depth, z + out_z * depth


def capped(x: float, z: float, most: float) -> Place:
    length = math.hypot(x, z)
    return (x, z) if length <= most else (x * most / length, z * most / length)


class Ray:
    def __init__(self, values: Sequence[float]) -> None:
        length = math.hypot(*values[3:]) or 1.0
        self.origin: Point = (values[0], values[1], values[2])
        self.way: Point = (values[3] / length, values[4] / length, values[5] / length)

    def at(self, distance: float) -> Point:
        (x, y, z), (a, b, c) = self.origin, self.way
        return x + a * distance, y + b * distance, z + c * distance

    def depth(self, point: Point) -> float:
        """How far along it comes nearest to a point."""
        (x, y, z), (a, b, c) = self.origin, self.way
        return (point[0] - x) * a + (point[1] - y) * b + (point[2] - z) * c

    def ball(self, centre: Point, radius: float) -> float:
        """How far along it enters a sphere; infinity if it never does."""
        depth = self.depth(centre)
        miss = math.dist(self.at(depth), centre)
        return depth - math.sqrt(radius**2 - miss**2) if miss < radius and depth > 0 else math.inf

    def level(self, height: float, wall: float) -> Point:
        """Where it comes down to a height, or else meets the wall."""
        (_, y, z), (_, down, back) = self.origin, self.way
        reaches = [3.0]
        if down < 0 and y > height:
            reaches.append((height - y) / down)
        if back < 0 and z > wall:
            reaches.append((wall - z) / back)
        return self.at(min(reaches))
