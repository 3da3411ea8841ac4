"""The first thing that a straight stretch of flight meets, however long the stretch."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from .ballistics import Vector
from .island import CELL, EDGE_X, EDGE_Z, Island
from .props import Thing
from .tanks import Tank

_UP = (0.0, 1.0, 0.0)


class Hit(NamedTuple):
    share: float  # of the stretch
    surface: str
    normal: Vector = _UP
    tank: int = -1


def along(start: Vector, end: Vector, share: float) -> Vector:
    (x, y, z), (to_x, to_y, to_z) = start, end
    return x + (to_x - x) * share, y + (to_y - y) * share, z + (to_z - z) * share


def sweep(
    start: Vector, end: Vector, island: Island, rocks: Iterable[Thing], tanks: Iterable[Tank]
) -> Hit | None:
    x, _, z = start
    length = math.dist(start, end)
    hits = [_ground(start, end, island), _water(start, end)]
    hits += [_rock(start, end, r) for r in rocks if abs(r.x - x) < r.radius + length > abs(r.z - z)]
    for tank in tanks:
        if math.dist(tank.place, start) < tank.reach + length:
            mantlet = _ball(start, end, tank.joint, (tank.mantlet,) * 3, "tank")
            hits += [_hull(start, end, tank), mantlet and mantlet._replace(tank=tank.index)]
    return min(filter(None, hits), default=None)


def _water(start: Vector, end: Vector) -> Hit | None:
    """Only on the way down, so that a flooded cannon can still fire upwards."""
    if end[1] > 0 or end[1] >= start[1]:
        return None
    return Hit(max(start[1], 0.0) / (start[1] - end[1]), "water")


def _ground(start: Vector, end: Vector, island: Island) -> Hit | None:
    """The gap to the ground is linear between the triangles' edges, so those are all that need looking at."""
    u, v = (start[0] + EDGE_X) / CELL, (start[2] + EDGE_Z) / CELL
    to_u, to_v = (end[0] + EDGE_X) / CELL, (end[2] + EDGE_Z) / CELL
    shares = [0.0, 1.0]
    for a, b in ((u, to_u), (v, to_v), (u + v, to_u + to_v)):
        shares += [(edge - a) / (b - a) for edge in range(math.floor(min(a, b)) + 1, math.ceil(max(a, b)))]
    last, clear = 0.0, 0.0
    for share in sorted(shares):
        x, y, z = along(start, end, share)
        if (gap := y - island.height(x, z)) <= 0:
            share = last + (share - last) * clear / (clear - gap) if clear else 0.0
            x, _, z = along(start, end, share)
            return Hit(share, "ground", island.normal(x, z))
        last, clear = share, gap
    return None


def _rock(start: Vector, end: Vector, rock: Thing) -> Hit | None:
    return _ball(start, end, (rock.x, rock.y, rock.z), (rock.radius, rock.height, rock.radius), "rock")


def _ball(start: Vector, end: Vector, middle: Vector, sizes: Vector, surface: str) -> Hit | None:
    """An ellipsoid, measured so that it is a unit ball."""
    origin = [(at - centre) / size for at, centre, size in zip(start, middle, sizes, strict=True)]
    way = [(to - at) / size for at, to, size in zip(start, end, sizes, strict=True)]
    a, b, c = _dot(way, way), _dot(origin, way), _dot(origin, origin) - 1
    if c <= 0:
        return Hit(0.0, surface)
    if b >= 0 or b * b < a * c or (share := (-b - math.sqrt(b * b - a * c)) / a) > 1:
        return None
    x, y, z = ((at + step * share) / size for at, step, size in zip(origin, way, sizes, strict=True))
    length = math.hypot(x, y, z)
    return Hit(share, surface, (x / length, y / length, z / length))


def _hull(start: Vector, end: Vector, tank: Tank) -> Hit | None:
    enters, leaves = 0.0, 1.0
    for a, b, low, high in zip(tank.local(start), tank.local(end), tank.low, tank.high, strict=True):
        if a != b:
            near, far = sorted(((low - a) / (b - a), (high - a) / (b - a)))
            enters, leaves = max(enters, near), min(leaves, far)
        elif not low <= a <= high:
            return None
    return Hit(enters, "tank", tank=tank.index) if enters <= leaves else None


def _dot(a: list[float], b: list[float]) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
