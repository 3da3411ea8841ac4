"""Boxes and convex outlines on the ground. Points are (x, z); a yaw of 0 faces +Z, and pi/2 faces +X."""

import math
from collections.abc import Iterable, Sequence
from itertools import combinations, pairwise
from typing import NamedTuple

Vector = tuple[float, float]
# How far apart two things are (negative if they overlap), and the direction that parts them.
Contact = tuple[float, float, float]


class Box(NamedTuple):
    x: float
    z: float
    half_x: float
    half_z: float

    def nearest(self, x: float, z: float) -> Vector:
        middle_x, middle_z, half_x, half_z = self
        return middle_x + clamp(x - middle_x, half_x), middle_z + clamp(z - middle_z, half_z)

    def distance(self, x: float, z: float) -> float:
        across, along = abs(x - self.x) - self.half_x, abs(z - self.z) - self.half_z
        return math.hypot(across if across > 0 else 0.0, along if along > 0 else 0.0)

    def beside(self, x: float, z: float, half_x: float, half_z: float) -> Vector:
        """The nearest place at which another box of that size is outside this one."""
        in_x, in_z = self.half_x + half_x - abs(x - self.x), self.half_z + half_z - abs(z - self.z)
        if in_x <= 0 or in_z <= 0:
            return x, z
        if in_x < in_z:
            return x + math.copysign(in_x, x - self.x), z
        return x, z + math.copysign(in_z, z - self.z)

    def ray(self, x: float, z: float, way: Vector, grown: float = 0.0) -> float:
        """How far a ray goes before it meets the box; infinity if it never does."""
        enter, leave = 0.0, math.inf
        for to, half, speed in ((self.x - x, self.half_x, way[0]), (self.z - z, self.half_z, way[1])):
            if abs(speed) > 1e-9:
                middle, spread = to / speed, (half + grown) / abs(speed)
                enter, leave = max(enter, middle - spread), min(leave, middle + spread)
            elif abs(to) > half + grown:
                return math.inf
        return enter if enter <= leave else math.inf


class Outline:
    """The convex hull of some points round a pivot."""

    def __init__(self, points: Iterable[Sequence[float]]) -> None:
        self.corners = _hull(points)
        self.radius = max(math.hypot(x, z) for x, z in self.corners)
        self.half_width = max(abs(x) for x, _ in self.corners)
        self.front = max(z for _, z in self.corners)
        self._sides = []
        for (x, z), (next_x, next_z) in pairwise([*self.corners, self.corners[0]]):
            out_x, out_z = unit(next_z - z, x - next_x)
            self._sides.append((out_x, out_z, out_x * x + out_z * z))
        self._yaw = math.nan
        self._turned: list[tuple[float, float, float, float, float]] = []
        self._extent = (0.0, 0.0, 0.0, 0.0)

    def extent(self, yaw: float) -> tuple[float, float, float, float]:
        """Least and greatest x, then z, about the pivot."""
        if yaw != self._yaw:
            cos, sin = math.cos(yaw), math.sin(yaw)
            xs = [x * cos + z * sin for x, z in self.corners]
            zs = [z * cos - x * sin for x, z in self.corners]
            self._yaw, self._turned, self._extent = yaw, [], (min(xs), max(xs), min(zs), max(zs))
        return self._extent

    def contact(self, x: float, z: float, yaw: float, box: Box, within: float = math.inf) -> Contact:
        """By separating axes. The direction moves the outline away. A gap over `within` is rough."""
        left, right, back, front = self.extent(yaw)
        to_x, to_z, half_x, half_z = box.x - x, box.z - z, box.half_x, box.half_z
        best = max(
            (to_x - half_x - right, -1.0, 0.0),
            (left - to_x - half_x, 1.0, 0.0),
            (to_z - half_z - front, 0.0, -1.0),
            (back - to_z - half_z, 0.0, 1.0),
        )
        if best[0] > within:
            return best
        if not self._turned:
            cos, sin = math.cos(yaw), math.sin(yaw)
            self._turned = [
                (a := across * cos + along * sin, b := along * cos - across * sin, abs(a), abs(b), out)
                for across, along, out in self._sides
            ]
        gaps = [a * to_x + b * to_z - c * half_x - d * half_z - out for a, b, c, d, out in self._turned]
        gap = max(gaps)
        if gap <= best[0]:
            return best
        side = self._turned[gaps.index(gap)]
        return gap, -side[0], -side[1]


def least_push(contacts: list[Contact]) -> Vector | None:
    """The shortest move that leaves no gap negative, if there is one."""
    pushes = [(-gap * x, -gap * z) for gap, x, z in contacts if gap < -1e-9]
    if not pushes:
        return 0.0, 0.0

    def parts(push: Vector) -> bool:
        return all(gap + x * push[0] + z * push[1] > -1e-9 for gap, x, z in contacts)

    if found := next(filter(parts, pushes), None):
        return found
    pushes = [
        ((other * z - gap * other_z) / cross, (gap * other_x - other * x) / cross)
        for (gap, x, z), (other, other_x, other_z) in combinations(contacts, 2)
        if abs(cross := x * other_z - z * other_x) > 1e-6
    ]
    return min(filter(parts, pushes), key=lambda push: math.hypot(*push), default=None)


def clipped(corners: list[Vector], box: Box) -> list[Vector]:
    """The part of a convex outline that lies in a box."""
    for axis, sign in ((0, 1), (0, -1), (1, 1), (1, -1)):
        edge, kept = sign * box[axis] + box[axis + 2], []
        for a, b in pairwise(corners + corners[:1]):
            a_out, b_out = sign * a[axis] - edge, sign * b[axis] - edge
            if a_out <= 0:
                kept.append(a)
            if a_out * b_out < 0:
                share = a_out / (a_out - b_out)
                kept.append((a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share))
        corners = kept
    return corners


def clamp(value: float, limit: float) -> float:
    return limit if value > limit else -limit if value < -limit else value


def unit(x: float, z: float) -> Vector:
    length = math.hypot(x, z)
    return (x / length, z / length) if length > 1e-12 else (0.0, 0.0)


def turned(x: float, z: float, yaw: float) -> Vector:
    cos, sin = math.cos(yaw), math.sin(yaw)
    return x * cos + z * sin, z * cos - x * sin


def angle(a: Vector, b: Vector) -> float:
    return abs(math.atan2(a[0] * b[1] - a[1] * b[0], a[0] * b[0] + a[1] * b[1]))


def _hull(points: Iterable[Sequence[float]]) -> list[Vector]:
    def chain(ordered: list[Vector]) -> list[Vector]:
        kept: list[Vector] = []
        for x, z in ordered:
            while len(kept) > 1:
                (a, b), (c, d) = kept[-2:]
                if (c - a) * (z - b) - (d - b) * (x - a) > 1e-9:
                    break
                kept.pop()
            kept.append((x, z))
        return kept[:-1]

    ordered = sorted({(float(x), float(z)) for x, z in points})
    corners = chain(ordered) + chain(ordered[::-1])
    if len(corners) > 2:
        return corners
    # A flat cut-out still needs an inside.
    return _hull((x + a, z + b) for x, z in ordered for a in (-0.01, 0.01) for b in (-0.01, 0.01))
