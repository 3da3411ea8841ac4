"""Where the dartboard's own space, and the things in it, lie in the room."""

import math
from collections.abc import Sequence

from .. import layout
from .darts_board import CABINET, OCHE, Vector

_STATION = layout.STATIONS["darts"]
FACING = _STATION.yaw - math.pi  # the yaw of what hangs on the wall
BOARD_FRONT = 0.002  # how far a board's wires stand out from its face
SLATE = (CABINET[0] - 0.152, 0.256, 2 * CABINET[1] - 0.048)  # each door's: its middle's x, width and height
SLATE_DEPTH = 0.04  # behind the face


def world(point: Sequence[float]) -> Vector:
    (x, z), sin, cos = _STATION.stand, math.sin(FACING), math.cos(FACING)
    out = point[2] - OCHE
    return x + point[0] * cos + out * sin, _STATION.prop[1] + point[1], z - point[0] * sin + out * cos


def turned(right: float, up: float) -> tuple[float, float, float, float]:
    """The quaternion that points a model's +Z at those angles from the way that the thrower faces."""
    yaw, pitch = (_STATION.yaw - right) / 2, -up / 2
    sin, cos = math.sin(yaw), math.cos(yaw)
    return cos * math.sin(pitch), sin * math.cos(pitch), -sin * math.sin(pitch), cos * math.cos(pitch)


def rack(dart: int) -> tuple[float, float, float, float, float]:
    """The point and angles of a dart that stands in the right door's ledge."""
    return SLATE[0] + 0.05 * (dart - 1), -SLATE[2] / 2 - 0.004, 0.02 - SLATE_DEPTH, 0.0, -math.pi / 2
