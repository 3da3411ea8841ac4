"""Values over time, and the fewest keyframes that follow them."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import bpy
import numpy as np

from ...core import compat
from ..stage.stage import TINY

CLOSE = 2e-4  # how far a curve may stray from what it follows, in the value's own units
_CLOSE_SHAPE = 1e-3
PLACE, TURN, SIZE = slice(0, 3), slice(3, 7), slice(7, 10)  # the columns of a pose
REST = np.array([0, 0, 0, 1, 0, 0, 0, 1, 1, 1], np.float32)
_STRETCH = 128  # changes between two keys at most, which keeps thinning in proportion to the length
_LINEAR = 1  # among a keyframe's interpolations


class Track(NamedTuple):
    """A row of values for each frame at which they changed. They hold until the next."""

    frames: np.ndarray
    values: np.ndarray

    def stepped(self) -> "Track":
        """With a row at the end of each hold, so that straight lines join them all."""
        holds = np.flatnonzero(np.diff(self.frames) > 1) + 1
        return Track(
            np.insert(self.frames, holds, self.frames[holds] - 1),
            np.insert(self.values, holds, self.values[holds - 1], axis=0),
        )


class Log:
    """Tracks of many numbered things, which cost nothing while they are still."""

    def __init__(self, width: int) -> None:
        self._last = np.empty((0, width), np.float32)
        self._rows: list[tuple[np.ndarray, np.ndarray, np.ndarray]] = []

    def see(self, frame: int, numbers: np.ndarray, values: np.ndarray) -> None:
        if not len(numbers):
            return
        if (more := numbers.max() + 1 - len(self._last)) > 0:
            self._last = np.pad(self._last, ((0, more), (0, 0)), constant_values=np.nan)
        values = values.astype(np.float32)
        if (changed := (self._last[numbers] != values).any(axis=1)).any():
            self._last[numbers] = values
            self._rows.append((numbers[changed], np.full(changed.sum(), frame), values[changed]))

    def tracks(self) -> dict[int, Track]:
        if not self._rows:
            return {}
        numbers, frames, values = map(np.concatenate, zip(*self._rows, strict=True))
        order = np.argsort(numbers, kind="stable")
        groups = np.split(order, np.flatnonzero(np.diff(numbers[order])) + 1)
        return {int(numbers[rows[0]]): Track(frames[rows], values[rows]) for rows in groups}


def thinned(frames: np.ndarray, values: np.ndarray, within: float) -> np.ndarray:
    """The rows to keep, so that straight lines between them pass that near to all the others."""
    keep = np.zeros(len(frames), bool)
    keep[::_STRETCH] = keep[-1] = True
    while True:
        kept = np.flatnonzero(keep)
        lines = np.column_stack([np.interp(frames, frames[kept], column) for column in values[kept].T])
        off = abs(lines - values).max(axis=1)
        worst = np.maximum.reduceat(off, kept)[np.cumsum(keep) - 1]
        if not (more := (off == worst) & (off > within)).any():
            return kept
        keep |= more


def key(owner: Any, name: str, track: Track, within: float = CLOSE) -> None:
    """Sets a property of an object, bone or anything else, and animates what changes of it."""
    frames, values = track
    setattr(owner, name, values[0].tolist() if values.shape[1] > 1 else float(values[0, 0]))
    if not len(moving := np.flatnonzero(np.ptp(values, axis=0) > within)):
        return
    if name == "rotation_quaternion":  # exporters want all of one
        moving = np.arange(4)
    channels = [(owner.path_from_id(name), index) for index in moving.tolist()]
    _write(owner.id_data, channels, Track(frames, values[:, moving]), within)


def key_shapes(mesh: Any, track: Track) -> None:
    """A column for each shape key after the basis. All are keyed at the same frames, as glTF needs."""
    shapes = mesh.shape_keys.key_blocks[1:]
    for shape, value in zip(shapes, track.values[0].tolist(), strict=True):
        shape.value = value
    if len(track.frames) > 1:
        channels = [(shape.path_from_id("value"), 0) for shape in shapes]
        _write(mesh.shape_keys, channels, track.stepped(), _CLOSE_SHAPE)


def _write(block: Any, channels: list[tuple[str, int]], track: Track, within: float) -> None:
    kept = thinned(*track, within)
    if not (block.animation_data or block.animation_data_create()).action:
        block.animation_data.action = bpy.data.actions.new(block.name)
    for (path, index), values in zip(channels, track.values[kept].T, strict=True):
        curve = compat.new_curve(block, path, index)
        points = curve.keyframe_points
        points.add(len(kept))
        points.foreach_set("co", np.column_stack([track.frames[kept], values]).astype("f").ravel())
        points.foreach_set("interpolation", np.full(len(kept), _LINEAR, np.int32))
        curve.update()


def shown(poses: np.ndarray) -> np.ndarray:
    return abs(poses[:, SIZE]).max(axis=1) > 2 * TINY


def key_pose(owner: Any, track: Track, within: Sequence[float] = (CLOSE,) * 3, hides: bool = True) -> None:
    """`within` is for the place, the turn and the size.

    What is hidden shrinks where it was last seen and grows where it is next seen. It does not fly to the
    stage's hiding place and back, which would show between frames and in motion blur.
    """
    frames, poses = track.stepped()
    poses, seen = poses.copy(), shown(poses)
    if hides and seen.any() and not seen.all():
        rows = np.arange(len(seen))
        nearest = np.maximum.accumulate(np.where(seen, rows, seen.argmax()))
        coming = np.flatnonzero(~seen[:-1] & seen[1:])
        nearest[coming] = coming + 1
        poses[:, : SIZE.start] = poses[nearest, : SIZE.start]
        poses[~seen, SIZE] = TINY
        if not seen[:2].any():  # an exporter measures children here, and so small only the origin is exact
            poses[0, PLACE] = 0
    turns = poses[:, TURN]
    turns /= np.maximum(np.linalg.norm(turns, axis=1, keepdims=True), 1e-9)
    turns[1:] *= np.cumprod(np.where((turns[1:] * turns[:-1]).sum(axis=1) < 0, -1, 1))[:, None]
    owner.rotation_mode = "QUATERNION"
    names = "location", "rotation_quaternion", "scale"
    for name, columns, near in zip(names, (PLACE, TURN, SIZE), within, strict=True):
        key(owner, name, Track(frames, poses[:, columns]), near)


def switched(changes: Sequence[tuple[int, bool]]) -> Track:
    """The poses of something that is only turned on and off, at those frames. It starts off."""
    states = {1: False} | dict(changes)
    poses = np.tile(REST, (len(states), 1))
    poses[~np.array(list(states.values())), SIZE] = 0
    return Track(np.array(list(states)), poses)


def poses_of(places: np.ndarray, axes: np.ndarray) -> np.ndarray:
    """From matrices whose columns are at right angles."""
    sizes = np.linalg.norm(axes, axis=1)
    (a, b, c), (d, e, f), (g, h, i) = (axes / np.maximum(sizes, 1e-12)[:, None]).transpose(1, 2, 0)
    # Each row is a multiple of the quaternion, and the longest is the most exact.
    rows = np.array(
        [
            [1 + a + e + i, h - f, c - g, d - b],
            [h - f, 1 + a - e - i, b + d, c + g],
            [c - g, b + d, 1 - a + e - i, f + h],
            [d - b, c + g, f + h, 1 - a - e + i],
        ]
    )
    turns = rows[np.einsum("iin->in", rows).argmax(axis=0), :, np.arange(len(axes))]
    return np.hstack([places, turns / np.linalg.norm(turns, axis=1, keepdims=True), sizes])


def read(items: Any, name: str, width: int, kind: Any = np.float32) -> np.ndarray:
    """One property of all in a collection, a row each."""
    values = np.empty(len(items) * width, kind)
    items.foreach_get(name, values)
    return values.reshape(-1, width)
