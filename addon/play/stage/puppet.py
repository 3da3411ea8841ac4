"""An animated model whose clips are blended and layered at times that a game chooses."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from mathutils import Matrix, Quaternion

from ...core import compat
from ..assets import Asset
from .library import own_name
from .space import Point, from_blender, rigid
from .stage import Stage

FPS = 60  # at which a library's clips are keyed
_MOST_SAMPLES = 240
# A pose has a row for each bone, object and shape key, with these columns. A shape key uses the first.
_COLUMNS = {"location": slice(0, 3), "rotation_quaternion": slice(3, 7), "scale": slice(7, 10)}
_TURN = _COLUMNS["rotation_quaternion"]


class _Joint(NamedTuple):
    name: str
    part: Any
    holder: str | None  # the nearest joint that it hangs from
    to_origin: Matrix
    unseat: Matrix  # from the root's space to the one in which it is posed, at rest
    rest: Matrix


class Puppet:
    """A copy of the model's objects under `root`. Make a pose with `at` and `blend`, and `show` it."""

    def __init__(self, stage: Stage, asset: Asset) -> None:
        self._stage = stage
        self.lengths: dict[str, float] = asset.measures["clips"]
        self.root = stage.add(asset.name, changing=True)
        self._made: list[Any] = [self.root]
        self._parts: list[Any] = []  # one for each row
        self._rigs: list[tuple[Any, slice]] = []
        self._curves: dict[str, list[tuple[int, int, Any]]] = {}
        self._chains: dict[int, list[tuple[Matrix, Any]]] = {}
        originals = list(stage.library.collection(asset).all_objects)
        copies = {original: self._copy(original) for original in originals}
        # By the model's own names: a copy's may have been changed to avoid one in the user's file.
        self.objects: dict[str, Any] = {own_name(original): copy for original, copy in copies.items()}
        self._joints: dict[tuple[str, ...], list[_Joint]] = {}
        for original, copy in copies.items():
            inverse = original.matrix_parent_inverse.copy()
            copy.parent = copies.get(original.parent, self.root)
            if original.parent:
                copy.parent_type, copy.parent_bone = original.parent_type, original.parent_bone
            copy.matrix_parent_inverse = inverse
            for modifier in copy.modifiers:
                if modifier.type == "ARMATURE":
                    modifier.object = copies.get(modifier.object)
            self._take(original, copy)
        self._rows = {part: row for row, part in enumerate(self._parts)}
        self._rest = np.array([_values(part) for part in self._parts], np.float32).reshape(-1, 10)
        self._clips: dict[str, np.ndarray] = {}  # each is sampled when it is first played
        moved = sorted({row for curves in self._curves.values() for row, _, _ in curves})
        self._loose = [row for row in moved if not hasattr(self._parts[row], "bone")]

    def remove(self) -> None:
        self._stage.discard(self._made)

    # Posing

    def at(self, clip: str, seconds: float, loop: bool = False) -> np.ndarray:
        """The pose at a moment of a clip. A model without that clip rests."""
        if clip not in self._curves:
            return self._rest
        if (samples := self._clips.get(clip)) is None:
            samples = self._clips[clip] = self._sampled(clip)
        share = seconds / max(self.lengths.get(clip, 0), 1e-6)
        place = (share % 1 if loop else min(max(share, 0), 1)) * (len(samples) - 1)
        before = min(int(place), len(samples) - 2)
        return samples[before] + (samples[before + 1] - samples[before]) * np.float32(place - before)

    def blend(self, under: np.ndarray, over: np.ndarray, weight: float | np.ndarray) -> np.ndarray:
        """`weight` is one number, or a multiple of what `branch` gives."""
        change = over - under
        opposed = np.einsum("ij,ij->i", under[:, _TURN], over[:, _TURN]) < 0
        if opposed.any():
            change[opposed, _TURN] -= 2 * over[opposed, _TURN]
        return under + change * weight

    def show(self, pose: np.ndarray) -> None:
        """Blender brings blended rotations back to unit length itself."""
        for rig, rows in self._rigs:
            for name, columns in _COLUMNS.items():
                rig.pose.bones.foreach_set(name, pose[rows, columns].astype(np.float32).ravel())
            rig.update_tag(refresh={"OBJECT"})  # "DATA" would have the whole scene looked over
        for row in self._loose:
            if hasattr(part := self._parts[row], "value"):
                part.value = pose[row, 0]
            else:
                for name, columns in _COLUMNS.items():
                    setattr(part, name, pose[row, columns])

    def reach(self, places: Mapping[str, tuple[Point, Sequence[float]]]) -> None:
        """Gives bones or objects, by name, a position and a rotation from rest (x, y, z, w) in root's space.

        All else stays at rest on what it hangs from, so a rig's axes, scale and other bones do not matter.
        """
        if (names := tuple(places)) not in self._joints:
            self._joints[names] = self._jointed(names)
        joints = self._joints[names]
        moves = {joint.name: rigid(*places[joint.name]) @ joint.to_origin for joint in joints}
        for name, part, holder, _, unseat, rest in joints:
            part.matrix_basis = (unseat @ moves[holder].inverted() if holder else unseat) @ moves[name] @ rest

    def has(self, names: Iterable[str]) -> bool:
        return self._named().keys() >= set(names)

    def _named(self) -> dict[str, Any]:
        return self.objects | {part.name: part for part in self._parts if hasattr(part, "bone")}

    def _jointed(self, names: tuple[str, ...]) -> list[_Joint]:
        parts = self._named()
        named = {self._rows[parts[name]]: name for name in names}
        joints = []
        for row, name in named.items():
            lineage, seat, rest = list(self._lineage(row)), Matrix(), Matrix()
            for link in reversed(lineage):
                values = self._rest[link].tolist()
                seat = rest @ _seat(self._parts[link])
                rest = seat @ Matrix.LocRotScale(values[:3], Quaternion(values[_TURN]), values[7:])
            holder = next((named[link] for link in lineage[1:] if link in named), None)
            to_origin = Matrix.Translation(-rest.translation)
            joints.append(_Joint(name, parts[name], holder, to_origin, seat.inverted_safe(), rest))
        return joints

    # Parts

    def find(self, pattern: str) -> list[int]:
        """The bones and objects in whose names that expression is found, in any case, outermost last."""
        found = [row for row, part in enumerate(self._parts) if re.search(pattern, part.name, re.I)]
        found = [row for row in found if not hasattr(self._parts[row], "value")]
        return sorted(found, key=lambda row: len(list(self._lineage(row))))

    def branch(self, part: int) -> np.ndarray:
        """A column that is 1 for a part and all that hangs from it, and 0 for the rest."""
        return np.array([[part in self._lineage(row)] for row in range(len(self._parts))], np.float32)

    def position(self, part: int) -> tuple[float, float, float]:
        """Where a part is in the world as last shown, without waiting for Blender to evaluate it."""
        if part not in self._chains:
            self._chains[part] = [(_seat(self._parts[r]), self._parts[r]) for r in self._lineage(part)][::-1]
        matrix = self.root.matrix_basis
        for seat, link in self._chains[part]:
            matrix = matrix @ seat @ link.matrix_basis
        return from_blender(matrix.translation)

    def _lineage(self, row: int | None) -> Iterator[int]:
        while row is not None:
            yield row
            part = self._parts[row]
            if hasattr(part, "value"):
                return
            if hasattr(part, "bone"):
                row = self._rows[part.parent or part.id_data]
            else:
                row = self._rows.get(_holding_bone(part) or part.parent)

    # Making

    def _copy(self, original: Any) -> Any:
        copy = self._own(original)
        copy.animation_data_clear()
        if getattr(original.data, "shape_keys", None):
            copy.data = self._own(original.data)
            copy.data.shape_keys.animation_data_clear()
        self._stage.changing.objects.link(copy)
        return copy

    def _own(self, block: Any) -> Any:
        copy = self._stage.blocks.adopt(block.copy())
        copy.use_fake_user = False
        self._made.append(copy)
        return copy

    def _take(self, original: Any, copy: Any) -> None:
        bones = list(copy.pose.bones) if copy.pose else []
        if bones:
            self._rigs.append((copy, slice(len(self._parts) + 1, len(self._parts) + 1 + len(bones))))
        self._take_curves(original, [copy, *bones])
        if keys := getattr(copy.data, "shape_keys", None):
            self._take_curves(original.data.shape_keys, list(keys.key_blocks))

    def _take_curves(self, owner: Any, parts: list[Any]) -> None:
        cells = {}
        for row, part in enumerate(parts, len(self._parts)):
            columns = {"value": slice(0, 1)} if hasattr(part, "value") else _COLUMNS
            cells |= {part.path_from_id(name): (row, span.start) for name, span in columns.items()}
        self._parts += parts
        for track in owner.animation_data.nla_tracks if owner.animation_data else ():
            strip = track.strips[0]
            for slot, curves in compat.action_curves(strip.action):
                for curve in curves if slot == getattr(strip, "action_slot", None) else ():
                    if cell := cells.get(curve.data_path):
                        found = self._curves.setdefault(track.name, [])
                        found.append((cell[0], cell[1] + curve.array_index, curve))

    def _sampled(self, clip: str) -> np.ndarray:
        last = self.lengths.get(clip, 0) * FPS
        frames = np.linspace(0, last, min(max(round(last) + 1, 2), _MOST_SAMPLES)).tolist()
        samples = np.tile(self._rest, (len(frames), 1, 1))
        for row, column, curve in self._curves[clip]:
            samples[:, row, column] = list(map(curve.evaluate, frames))
        turns = samples[:, :, _TURN]
        turns[1:] *= np.cumprod(np.where((turns[1:] * turns[:-1]).sum(axis=2) < 0, -1, 1), axis=0)[..., None]
        return samples


def _values(part: Any) -> list[float]:
    if hasattr(part, "value"):
        return [part.value, 0, 0, 1, 0, 0, 0, 1, 1, 1]
    return [value for name in _COLUMNS for value in getattr(part, name)]


def _holding_bone(thing: Any) -> Any:
    return thing.parent.pose.bones.get(thing.parent_bone) if thing.parent_type == "BONE" else None


def _seat(part: Any) -> Matrix:
    """From its parent's space to the one in which it is posed."""
    if hasattr(part, "bone"):
        rest = part.bone.matrix_local
        return part.parent.bone.matrix_local.inverted_safe() @ rest if part.parent else rest.copy()
    bone = _holding_bone(part)
    return Matrix.Translation((0, bone.bone.length if bone else 0, 0)) @ part.matrix_parent_inverse
