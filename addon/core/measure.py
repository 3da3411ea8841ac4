"""The measurements by which fitting, checks and games know a model."""

from collections.abc import Iterable

import numpy as np

from .model import Clip, Model
from .pose import Surface, frames

FOOTPRINT_SIDES = 24
_STRIDE = 6


def standing_clip(model: Model) -> Clip | None:
    """A model is measured in the first frame of this clip: a rest pose can be far from how it stands."""
    return model.clip("idle")


def standing(surface: Surface) -> np.ndarray:
    return surface.at(standing_clip(surface.model))


def bounds(points: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    columns = np.ascontiguousarray(points.T)  # numpy is ten times as slow down short rows
    return columns.min(axis=-1).astype(float), columns.max(axis=-1).astype(float)


def extent(points: np.ndarray) -> np.ndarray:
    low, high = bounds(points)
    return (high - low).astype(points.dtype)


def ground_reach(surface: Surface, clips: Iterable[Clip | None]) -> np.ndarray:
    """How far the model ever gets from its pivot in each of FOOTPRINT_SIDES directions, from +X to +Z."""
    angles = np.arange(FOOTPRINT_SIDES // 2) * 2 * np.pi / FOOTPRINT_SIDES  # and each one's opposite
    ways = np.array([np.cos(angles), np.zeros_like(angles), np.sin(angles)], np.float32)
    only, reach = surface.thinned(), np.full(FOOTPRINT_SIDES, -np.inf)
    for clip in clips:
        # A claw can sweep half a metre in a thirtieth of a second, so short clips are sampled finely.
        times = frames(clip, 120.0)
        few = np.unique([*times[::_STRIDE], times[-1]])
        rough = _spans(ways, surface.through(clip, few, only))
        reach = np.maximum(reach, rough.max(axis=1))
        # Between those few moments, only the vertices that may get farther are followed.
        near = (rough + surface.straying(clip, times, few)[only] > reach[:, None]).any(axis=0)
        if near.any():
            reach = np.maximum(reach, _spans(ways, surface.through(clip, times, only[near])).max(axis=1))
    return reach


def _spans(ways: np.ndarray, poses: np.ndarray) -> np.ndarray:
    """(directions, vertices): how far each gets along those ways, and then against them."""
    high, low = (np.full((ways.shape[1], poses.shape[1]), end, np.float32) for end in (-np.inf, np.inf))
    for points in poses:
        span = ways.T @ points.T
        np.maximum(high, span, out=high)
        np.minimum(low, span, out=low)
    return np.vstack([high, -low])


def footprint(surface: Surface, clip_names: Iterable[str]) -> np.ndarray:
    """A convex (x, z) outline round all the ground that the model covers in those clips."""
    clips = [clip for name in clip_names if (clip := surface.model.clip(name))]
    reach = ground_reach(surface, clips or [standing_clip(surface.model)])
    step = 2 * np.pi / FOOTPRINT_SIDES
    angles = np.arange(FOOTPRINT_SIDES) * step
    # Each corner is where one side meets the next.
    along = (np.roll(reach, -1) - reach * np.cos(step)) / np.sin(step)
    cos, sin = np.cos(angles), np.sin(angles)
    return np.column_stack([reach * cos - along * sin, reach * sin + along * cos])


def lane_needs(outline: np.ndarray, across: int) -> tuple[float, float]:
    """The width of lane that a footprint needs to go straight, and the diameter it needs to turn.

    `across` is the axis of the model's width: 0 for X, or 2 for Z.
    """
    return 2 * float(np.abs(outline[:, across // 2]).max()), 2 * float(np.linalg.norm(outline, axis=1).max())
