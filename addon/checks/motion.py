"""Loops that jump, and feet that sink, float or slide."""

from collections.abc import Iterator

import numpy as np

from ..core import transforms
from ..core.findings import Finding
from ..core.model import Clip
from ..core.pose import frames
from .subject import Subject
from .wording import figure, metres

# Shares of the model's stature.
JUMP = 0.02  # beyond what a vertex moves in a frame anyway: many loops leave out their repeated last frame
SINK = FLOAT = 0.04
SOLE = 0.04  # a bone with a vertex this near the ground, standing, is a foot
CONTACT = 0.015  # a vertex this near the lowest that the feet get is planted
CREEP = 0.08  # a second: slower sliding is not seen
TRAVEL = 0.1  # a clip that ends this far from its start travels
SLIP = 0.35  # of the ground's speed
FRAME = 1 / 24
WATCHED_VERTICES = 1500

_FORWARD = {"+Z": (0, 1), "-Z": (0, -1), "+X": (1, 0), "-X": (-1, 0)}


class _Take:
    """A clip played through on a sample of the model's vertices."""

    def __init__(self, subject: Subject, clip: Clip, vertices: np.ndarray) -> None:
        self.clip, self.vertices = clip, vertices
        self.times = frames(clip, rate=60, most=41)
        self.poses = subject.surface.through(clip, self.times, vertices)
        travel = np.median(self.poses[-1] - self.poses[0], axis=0) * [1, 0, 1]
        self.travels = bool(np.linalg.norm(travel) > TRAVEL * subject.stature)
        self.travel = travel * (self.travels and clip.name not in subject.spec.in_place)
        heights, owners = subject.standing[vertices, 1], subject.surface.owners[vertices]
        on_foot = np.isin(owners, owners[heights <= heights.min() + SOLE * subject.stature])
        self.foot_vertices, self.feet = vertices[on_foot], self.poses[:, on_foot]


def _watched(subject: Subject) -> np.ndarray:
    """An even sample of the vertices, more of the low ones, and the outermost of each bone's."""
    vertices = subject.thinned
    if len(vertices) <= WATCHED_VERTICES:
        return vertices
    points, owners = subject.standing[vertices], subject.surface.owners[vertices]
    low = np.flatnonzero(points[:, 1] < points[:, 1].min() + 0.1 * subject.stature)
    keep = [some[:: 2 * len(some) // WATCHED_VERTICES + 1] for some in (np.arange(len(points)), low)]
    ways = np.mgrid[-1:2, -1:2, -1:2].reshape(3, -1).astype(np.float32)
    for owner in np.unique(owners):
        own = np.flatnonzero(owners == owner)
        keep.append(own[(points[own] @ ways).argmax(axis=0)])
    return vertices[np.unique(np.concatenate(keep))]


def check_motion(subject: Subject) -> Iterator[Finding]:
    spec = subject.spec
    clips = [c for c in subject.model.clips if c.name in spec.looping_clips + spec.grounded_clips]
    if not clips:
        return
    vertices = _watched(subject)
    for clip in clips:
        take = _Take(subject, clip, vertices)
        if clip.name in spec.looping_clips and clip.duration > 0:
            yield from _jump(subject, take)
        if clip.name in spec.grounded_clips and not clip.extras.get("stand_in"):
            yield from _footing(subject, take)
            yield from _slide(subject, take) if clip.duration > 0 else ()


def _jump(subject: Subject, take: _Take) -> Iterator[Finding]:
    poses = take.poses
    jumps = np.linalg.norm(poses[-1] - take.travel - poses[0], axis=1)
    steps = np.linalg.norm(poses[[1, -1]] - poses[[0, -2]], axis=2).max(axis=0)
    limits = JUMP * subject.stature + 1.5 * steps * FRAME / take.times[1]
    worst = int((jumps - limits).argmax())
    if jumps[worst] > limits[worst]:
        name, bone = take.clip.name, subject.mover(take.vertices[worst])
        yield Finding(
            "warning",
            "rig.loop",
            f'"{name}" jumps as it loops: "{bone}" ends {metres(jumps[worst])} from where it starts.',
            figure(jumps[worst]),
            figure(limits[worst]),
            f'Copy the pose in the first frame of "{name}" to its last frame.',
            where={"parts": [bone], "clip": name, "time": figure(take.clip.duration)},
        )


def _footing(subject: Subject, take: _Take) -> Iterator[Finding]:
    ground = 0.0 if subject.spec.pivot == "ground" else float(subject.standing[:, 1].min())
    frame, deepest = np.unravel_index(take.feet[..., 1].argmin(), take.feet.shape[:2])
    name, bone = take.clip.name, subject.mover(take.foot_vertices[deepest])
    depth, height = ground - float(take.feet[frame, deepest, 1]), float(take.poses[..., 1].min()) - ground
    if depth > SINK * subject.stature:
        yield Finding(
            "warning",
            "rig.feet_sink",
            f'In "{name}", "{bone}" sinks {metres(depth)} into the ground at {take.times[frame]:.2f} s.',
            figure(depth),
            figure(SINK * subject.stature),
            f'Raise "{bone}" or the hips by {metres(depth)} there.',
            where={"parts": [bone], "clip": name, "time": figure(float(take.times[frame]))},
        )
    elif height > FLOAT * subject.stature:
        yield Finding(
            "warning",
            "rig.feet_float",
            f'In "{name}", the model never comes nearer the ground than {metres(height)}.',
            figure(height),
            figure(FLOAT * subject.stature),
            f'Lower the root by {metres(height)} throughout "{name}".',
            where={"parts": [bone], "clip": name, "time": figure(float(take.times[frame]))},
        )


def _slide(subject: Subject, take: _Take) -> Iterator[Finding]:
    heights = np.maximum(take.feet[1:, :, 1], take.feet[:-1, :, 1])
    # The level at which the feet tread, so that a foot dipping once below it does not hide the others.
    level = np.quantile(heights.min(axis=1), 0.25)
    planted = heights < level + CONTACT * subject.stature
    low, stance = planted.any(axis=0), planted.any(axis=1)
    velocities = np.diff(take.feet[:, low][..., ::2], axis=0)[stance] / take.times[1]
    planted, heights = planted[stance][:, low], heights[stance][:, low]
    soles = velocities[np.arange(len(heights)), heights.argmin(axis=1)]
    back = -transforms.unit(_FORWARD.get(subject.spec.forward) or -np.median(soles, axis=0))

    def slip_at(speed: float) -> float:
        # A rolling foot holds its place with one vertex only, so each frame is judged by its best.
        slips = np.where(planted, np.linalg.norm(velocities - speed * back, axis=2), np.inf)
        return float(np.median(slips.min(axis=1)))

    given = take.clip.extras.get("speed")
    if take.travels:
        speed = 0.0
    elif isinstance(given, int | float):
        speed = float(given)
    else:
        backward = (soles @ back).clip(min=0)
        speed = min(np.quantile(backward, np.linspace(0.1, 0.9, 9)).tolist(), key=slip_at)
    pace = max(abs(speed), float(np.linalg.norm(take.travel)) / take.clip.duration)
    slip, limit = slip_at(speed), max(CREEP * subject.stature, SLIP * pace)
    if slip > limit:
        name = take.clip.name
        against = f" against ground that passes at {speed:.3g} m/s" if speed else ""
        yield Finding(
            "warning",
            "rig.feet_slide",
            f'In "{name}", planted feet slide at {slip:.3g} m/s{against}.',
            figure(slip),
            figure(limit),
            f"Move each planted foot straight back at a steady {speed:.3g} m/s, with linear keys."
            if speed
            else "Keep each planted foot still or, in a walk on the spot, move it back at one steady speed.",
            where={
                "parts": sorted({subject.mover(v) for v in take.foot_vertices[low]}),
                "clip": name,
                "time": 0,
            },
        )
