"""Where a camera must stand in order to show some points in a part of its picture."""

import math
from typing import NamedTuple

import numpy as np

from ....play.stage.camera import Shot
from ....play.stage.space import Point

_DRUM = np.array(
    [(math.sin(n * math.pi / 4), y, math.cos(n * math.pi / 4)) for n in range(8) for y in (-1, 1)]
)


class Frame(NamedTuple):
    """A part of the picture, in half heights of it from its middle, rightwards and upwards."""

    left: float
    right: float
    bottom: float
    top: float


def fitted(points: np.ndarray, yaw: float, pitch: float, degrees: float, frame: Frame, aspect: float) -> Shot:
    """The nearest shot from that side which has all the points within the frame."""
    sin, cos, rise, level = math.sin(yaw), math.cos(yaw), math.sin(pitch), math.cos(pitch)
    axes = np.array(
        [(cos, 0, -sin), (-rise * sin, level, -rise * cos), (-level * sin, -rise, -level * cos)]
    )  # right, up and ahead
    spread = math.tan(math.radians(degrees) / 2)
    left, right, bottom, top = (edge * spread for edge in frame)
    # Each edge of the frame is a plane through the eye, and is slid in until it touches a point.
    planes = np.array([(1, 0, -left), (-1, 0, right), (0, 1, -bottom), (0, -1, top), (0, 0, 1), (0, 0, -1)])
    a, b, c, d, near, far = (planes @ axes @ points.T).min(axis=1).tolist()
    eye = min((a + b) / (right - left), (c + d) / (top - bottom))
    across, up = (a - b + (left + right) * eye) / 2, (c - d + (bottom + top) * eye) / 2
    # It looks at the middle of the frame, so that it swings and zooms about what it shows.
    distance, aside, above = (near - far) / 2 - eye, (left + right) / 2, (bottom + top) / 2
    x, y, z = (np.array((across + aside * distance, up + above * distance, eye + distance)) @ axes).tolist()
    return Shot(x, y, z, yaw, pitch, distance, degrees, aside / spread / 2 / aspect, -above / spread / 2)


def around(middle: Point, radius: float, below: float, above: float) -> np.ndarray:
    """The rims of an upright drum."""
    return _DRUM * (radius, (above + below) / 2, radius) + (
        middle[0],
        middle[1] + (above - below) / 2,
        middle[2],
    )
