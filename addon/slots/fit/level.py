"""Lays a gun level that was saved raised or askew, as the game would aim it wrongly by that much."""

import numpy as np

from ...core import transforms
from ...core.findings import Finding
from ...core.model import Model
from ...core.pose import Surface
from .forward import AXES, bore_depth, skin_points
from .move import place

_STRAIGHT = 4.0  # degrees by which a handle or a sight may pull the measured axis
_UPRIGHT = 65.0  # what is steeper is a mast or a catapult's arm


def lay_level(model: Model) -> list[Finding]:
    """Only an end with a bore is trusted, so that a gun is never laid along its trail or its stand."""
    surface = Surface(model)
    skin = skin_points(surface)
    longest = _long_axis(skin)[0]
    axis = max(_end_axis(skin, longest), _end_axis(skin, -longest), key=lambda way: bore_depth(surface, way))
    level = max(map(np.array, AXES.values()), key=lambda way: way @ axis)
    angle = float(np.arccos(min(level @ axis, 1)))
    if not _STRAIGHT < np.degrees(angle) < _UPRIGHT or not bore_depth(surface, axis):
        return []
    place(model, transforms.turn(transforms.unit(np.cross(axis, level)), angle))
    message = f"Turned by {np.degrees(angle):.0f}° to lay the barrel level."
    return [
        Finding("note", "fit.level", message, fix="To keep it as saved, set forward in the slot's .toml.")
    ]


def _long_axis(points: np.ndarray) -> tuple[np.ndarray, bool]:
    """The way in which they spread most, and whether they are slender."""
    spreads, ways = np.linalg.eigh(np.cov(points.T))
    return ways[:, 2], spreads[2] > 3 * spreads[1]


def _end_axis(skin: np.ndarray, way: np.ndarray) -> np.ndarray:
    """A slender half is a barrel by itself, and says more than the whole does with its mantlet."""
    along = skin @ way
    axis, slender = _long_axis(skin[along > along.min() + np.ptp(along) / 2])
    return axis * np.sign(axis @ way) if slender else way
