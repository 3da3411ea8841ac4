"""What the player most likely means to claw, or to throw a car at."""

import math

from .monster import Monster
from .numbers import CLAW_ARC, CLAW_REACH, LEAST_CLAW_RANGE, THROW_CONE, THROW_RANGE
from .shapes import Box, Vector, angle, clamp, unit
from .streets import EDGE

_PRESSED = 0.4  # a footprint this near a wall is against it
_IN_FRONT = math.radians(60)
_LOYALTY = 0.35  # radians of favour for the last target, so that the marker does not flicker
_A_METRE = 0.25  # radians that a metre of distance counts as


def claw_target(monster: Monster, last: int) -> int:
    x, z, outline = monster.x, monster.z, monster.outline
    reach = max(outline.front + CLAW_REACH, LEAST_CLAW_RANGE)
    best, least = -1, math.inf
    for index, box in monster.streets.near(x, z).items():
        distance = box.distance(x, z)
        if distance > reach and (distance > outline.radius + _PRESSED or monster.gap(box) > _PRESSED):
            continue
        wall = box.nearest(x, z)
        way = wall[0] - x, wall[1] - z
        off = angle(monster.pointing, way)
        if off > CLAW_ARC and angle(monster.facing, way) > _IN_FRONT:
            continue
        if box.ray(x, z, monster.pointing) < math.inf:
            off = -_LOYALTY
        cost = off + distance * _A_METRE - _LOYALTY * (index == last)
        if cost < least:
            best, least = index, cost
    return best


def leans_on(monster: Monster, box: Box) -> bool:
    """Whether the player steers into a building rather than past it."""
    x, z = monster.x, monster.z
    if box.ray(x, z, monster.pointing) < math.inf:
        return True
    wall = box.nearest(x, z)
    alongside = abs(x - box.x) < box.half_x or abs(z - box.z) < box.half_z
    return alongside and angle(monster.pointing, (wall[0] - x, wall[1] - z)) < _IN_FRONT


def throw_target(monster: Monster) -> tuple[int, Vector]:
    """The best building ahead and the spot on its wall, or -1 and a spot on the ground."""
    x, z, streets, way = monster.x, monster.z, monster.streets, monster.pointing
    index, distance = streets.first_on(x, z, way, THROW_RANGE)
    if index < 0:
        ahead = [
            (off + box.distance(x, z) * _A_METRE / 8, to)
            for box in streets.standing.values()
            if box.distance(x, z) < THROW_RANGE
            and (off := angle(way, to := (box.x - x, box.z - z))) < THROW_CONE
        ]
        if ahead:
            way = unit(*min(ahead)[1])
            index, distance = streets.first_on(x, z, way, math.inf)
    return index, (clamp(x + way[0] * distance, EDGE - 1), clamp(z + way[1] * distance, EDGE - 1))
