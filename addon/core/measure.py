"""The measurements by which fitting, checks and games know a model."""

from collections.abc import Iterable

import numpy as np

from .model import Clip, Model
from .pose import Surface, frames

FOOTPRINT_SIDES = 24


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
    angles = np.arange(FOOTPRINT_SIDES) * 2 * np.pi / FOOTPRINT_SIDES
    ways = np.array([np.cos(angles), np.zeros_like(angles), np.sin(angles)], np.float32)
    only = surface.thinned()
    # A claw can sweep half a metre in a thirtieth of a second, so short clips are sampled finely.
    poses = (points for clip in clips for points in surface.through(clip, frames(clip, 120.0), only))
    return np.max([(ways.T @ points.T).max(axis=1) for points in poses], axis=0).astype(float)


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


def lane_needs(outline: np.ndarray) -> tuple[float, float]:
    """The width of lane that a footprint needs to go straight, and the diameter it needs to turn."""
    return 2 * float(np.abs(outline[:, 0]).max()), 2 * float(np.linalg.norm(outline, axis=1).max())
