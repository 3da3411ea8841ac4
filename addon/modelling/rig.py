"""Skeletons, clips written as functions of time, and the skinned Model that they make.

Bones rest unturned, so every angle is about the model's own axes as the bone's parent carries them.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import ArrayLike

from ..core import transforms
from ..core.model import Clip, Model, Node, Skin, Track
from ..core.transforms import unit
from .assembly import to_mesh
from .palette import Palette
from .shape import Shape, ease, other_side

INFLUENCES = 4
_FAINT = 0.01  # a smaller weight is dropped
_REST = {"translation": (0.0, 0.0, 0.0), "rotation": (0.0, 0.0, 0.0, 1.0), "scale": (1.0, 1.0, 1.0)}
_INVERSE = np.array([-1, -1, -1, 1])

Bones = Mapping[str, tuple[str | None, ArrayLike]]


class Skeleton:
    """Each bone's parent and its place in the model, parents first. A `.L` bone gets its `.R` twin."""

    def __init__(self, bones: Bones) -> None:
        self.parents = {name: parent for name, (parent, _) in bones.items()}
        self.places = {name: np.asarray(place, float) for name, (_, place) in bones.items()}
        for name, (parent, _) in bones.items():
            if (twin := other_side(name)) not in self.parents:
                self.parents[twin] = parent and other_side(parent)
                self.places[twin] = self.places[name] * (-1, 1, 1)

    def __getitem__(self, bone: str) -> np.ndarray:
        return self.places[bone]

    def __contains__(self, bone: str) -> bool:
        return bone in self.places

    def offset(self, bone: str) -> np.ndarray:
        """From its parent."""
        parent = self.parents[bone]
        return self[bone] - (self[parent] if parent else 0)

    def length(self, *bones: str) -> float:
        """Along a chain."""
        return float(np.linalg.norm(np.diff([self[bone] for bone in bones], axis=0), axis=1).sum())

    def scaled(self, by: float) -> Skeleton:
        return Skeleton({name: (parent, self[name] * by) for name, parent in self.parents.items()})


class Motion:
    """A clip being written. Every amount is a number, or an array with a value for each of `times`.

    Calls add up, so a character can put its own acting on top of a stock motion.
    """

    def __init__(
        self, skeleton: Skeleton, name: str, duration: float, rate: float = 30, speed: float | None = None
    ) -> None:
        self.skeleton, self.name, self.speed = skeleton, name, speed
        self.times = np.linspace(0, duration, round(duration * rate) + 1)
        self.phase = self.times / duration
        self.changes: dict[tuple[str, str], np.ndarray] = {}

    def wave(self, cycles: int = 1, lag: float = 0.0) -> np.ndarray:
        """A sine that fits the clip; `lag` is in cycles."""
        return np.sin(2 * np.pi * (self.phase * cycles - lag))

    def keys(self, times: Sequence[float], values: Sequence[float]) -> np.ndarray:
        """Eases from each value to the next; times are in seconds."""
        place = np.interp(self.times, times, np.arange(len(times)))
        return np.interp(np.floor(place) + ease(place % 1), np.arange(len(values)), values)

    def turn(self, bone: str, x: ArrayLike = 0.0, y: ArrayLike = 0.0, z: ArrayLike = 0.0) -> None:
        """Degrees, as `Shape.turn`."""
        self._rotate(bone, _euler(x, y, z))

    def hinge(self, bone: str, axis: ArrayLike, degrees: ArrayLike) -> None:
        self._rotate(bone, transforms.turn(axis, np.radians(degrees)))

    def move(self, bone: str, x: ArrayLike = 0.0, y: ArrayLike = 0.0, z: ArrayLike = 0.0) -> None:
        self.changes[bone, "translation"] = self._get(bone, "translation") + self._vectors(x, y, z)

    def scale(self, bone: str, x: ArrayLike = 1.0, y: ArrayLike = 1.0, z: ArrayLike = 1.0) -> None:
        self.changes[bone, "scale"] = self._get(bone, "scale") * self._vectors(x, y, z)

    def stretch(self, bone: str, by: np.ndarray) -> None:
        """Taller by this share, or squashed if it is negative, keeping its volume."""
        self.scale(bone, (1 + by) ** -0.5, 1 + by, (1 + by) ** -0.5)

    def reach(self, end: str, target: ArrayLike, bend: ArrayLike = (0, 0, 1), pitch: ArrayLike = 0.0) -> None:
        """Bends the two bones above `end` to bring it to a place, or as near as they can.

        The knee points towards `bend`, and `end` stays level but for `pitch`. Pose their ancestors first,
        and do not scale them.
        """
        bend = np.asarray(bend, float)
        lower = self.skeleton.parents[end] or ""
        upper = self.skeleton.parents[lower] or ""
        thigh, shin = self.skeleton.offset(lower), self.skeleton.offset(end)
        a, b = np.linalg.norm(thigh), np.linalg.norm(shin)
        carried, _ = self.world(self.skeleton.parents[upper])
        span = np.asarray(target, float) - self.world(upper)[1]
        length = np.clip(np.linalg.norm(span, axis=1, keepdims=True), abs(a - b) + 1e-6, a + b - 1e-6)
        way, along = unit(span), (a * a - b * b + length**2) / (2 * length)
        pin = unit(np.cross(bend, way))
        knee = way * along + np.cross(way, pin) * np.sqrt(np.maximum(a * a - along**2, 0))
        rest_pin = np.cross(bend, thigh + shin)
        above, below = (
            transforms.quaternion(_frame(now, pin) @ _frame(rest, rest_pin).T)
            for now, rest in ((knee, thigh), (way * length - knee, shin))
        )
        chain = ((upper, carried, above), (lower, above, below), (end, below, _euler(pitch, 0, 0)))
        for bone, parent, wanted in chain:
            self.changes[bone, "rotation"] = transforms.multiply(parent * _INVERSE, wanted)

    def world(self, bone: str | None) -> tuple[np.ndarray, np.ndarray]:
        """A bone's rotation and place in each frame so far, leaving scale out."""
        if bone is None:
            return self._get("", "rotation"), self._get("", "translation")
        rotation, place = self.world(self.skeleton.parents[bone])
        offset = self.skeleton.offset(bone) + self._get(bone, "translation")
        place = place + np.einsum("nij,nj->ni", transforms.rotation_matrix(rotation), offset)
        return transforms.multiply(rotation, self._get(bone, "rotation")), place

    def track(self, node: Node, path: str) -> Track:
        values = self._get(node.name, path) + (node.translation if path == "translation" else 0)
        if path == "rotation":
            # q and -q are one rotation, but not to a player that blends them number by number.
            flips = np.where((values[1:] * values[:-1]).sum(axis=1) < 0, -1, 1)
            values[1:] *= np.cumprod(flips)[:, None]
        if np.allclose(values[0], values[-1], atol=1e-6):
            values[-1] = values[0]
        keys = [0, -1] if np.ptp(values, axis=0).max() < 1e-7 else slice(None)
        return Track(node, path, self.times[keys].astype(np.float32), values[keys].astype(np.float32))

    def _get(self, bone: str, path: str) -> np.ndarray:
        known = self.changes.get((bone, path))
        return np.tile(_REST[path], (len(self.times), 1)) if known is None else known

    def _rotate(self, bone: str, by: np.ndarray) -> None:
        self.changes[bone, "rotation"] = transforms.multiply(by, self._get(bone, "rotation"))

    def _vectors(self, x: ArrayLike, y: ArrayLike, z: ArrayLike) -> np.ndarray:
        return np.column_stack(np.broadcast_arrays(x, y, z, self.times)[:3])


def rigged(name: str, shape: Shape, palette: Palette, skeleton: Skeleton, motions: Sequence[Motion]) -> Model:
    """One skinned mesh."""
    skin, clips = animated(name, skeleton, motions)
    mesh = to_mesh(name, shape, palette)
    mesh.primitives[0].attributes |= _influences(shape, list(skeleton.parents))
    return Model([*skin.joints, Node(name, mesh=mesh, skin=skin)], clips)


def animated(name: str, skeleton: Skeleton, motions: Sequence[Motion]) -> tuple[Skin, list[Clip]]:
    """Every clip keys the same channels, so none leaves a bone where another put it."""
    bones: dict[str, Node] = {}
    for bone, parent in skeleton.parents.items():
        bones[bone] = Node(bone, bones[parent] if parent else None, skeleton.offset(bone))
    binds = transforms.compose([-skeleton[bone] for bone in bones], _REST["rotation"])
    skin = Skin(list(bones.values()), binds, name)
    channels = sorted({channel for motion in motions for channel in motion.changes})
    clips = [
        Clip(
            motion.name,
            [motion.track(bones[bone], path) for bone, path in channels],
            {} if motion.speed is None else {"speed": motion.speed},
        )
        for motion in motions
    ]
    return skin, clips


def _influences(shape: Shape, bones: list[str]) -> dict[str, np.ndarray]:
    table = np.zeros((len(shape.points), max(len(bones), INFLUENCES)), np.float32)
    for bone, share in shape.weights.items():
        if bone not in bones:
            raise KeyError(f"A shape is bound to {bone!r}, which the skeleton lacks.")
        table[:, bones.index(bone)] = share
    if (loose := table.max(axis=1) < _FAINT).any():
        raise ValueError(f"A shape painted {shape.colours[loose.argmax()]} is bound to no bone.")
    return strongest(table)


def strongest(table: np.ndarray) -> dict[str, np.ndarray]:
    """glTF's joints and weights, from each bone's share (a column) of each vertex (a row)."""
    table = np.where(table < _FAINT, 0, table).astype(np.float32)
    joints = np.argsort(-table, axis=1, kind="stable")[:, :INFLUENCES]
    weights = np.take_along_axis(table, joints, axis=1)
    return {
        "JOINTS_0": np.where(weights > 0, joints, 0).astype(np.uint16),
        "WEIGHTS_0": weights / weights.sum(axis=1, keepdims=True),
    }


def _euler(x: ArrayLike, y: ArrayLike, z: ArrayLike) -> np.ndarray:
    return transforms.euler(np.radians(x), np.radians(y), np.radians(z))


def _frame(along: np.ndarray, pin: np.ndarray) -> np.ndarray:
    along, up = unit(along), unit(np.cross(along, pin))
    return np.stack([along, up, np.cross(along, up)], axis=-1)
