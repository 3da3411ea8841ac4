"""Makes nodes of objects and bones, and tracks of what Blender evaluates for them on each frame.

Sampling final matrices bakes constraints, IK and drivers, many times as fast as Blender's exporter.
"""

# Blender's stubs cannot tell one kind of node, socket or data from another by its `type`.
# pyright: reportAttributeAccessIssue=false

import math

import bpy
import numpy as np
from bpy.types import Object

from ...core import transforms
from ...core.model import Clip, Node, Skin, Track
from .arrays import read
from .objects import extras

Y_UP = np.array([[1, 0, 0, 0], [0, 0, 1, 0], [0, -1, 0, 0], [0, 0, 0, 1]], float)
PATHS = ("translation", "rotation", "scale")
STILL = 2e-5  # less change than this is the rounding of Blender's 32-bit matrices


def object_matrix(world: np.ndarray) -> np.ndarray:
    """An object's own axes turn with the world's. A bone's do not: Y stays along it."""
    return Y_UP @ world @ Y_UP.T


def _matrices(bones: object, name: str) -> np.ndarray:
    return read(bones, name, 16).reshape(-1, 4, 4).transpose(0, 2, 1).astype(float)


class Hierarchy:
    def __init__(self, things: list[Object], rigs: dict[Object, Object]) -> None:
        """`rigs` gives the armature of each skinned object."""
        self.things = things
        self.of = {thing: Node(thing.name, extras=extras(thing)) for thing in things}
        self.bones: dict[Object, dict[str, Node]] = {}
        for thing in things:
            poses = thing.pose.bones if thing.pose else ()
            own = {b.name: Node(b.name, extras=extras(b) or extras(b.bone)) for b in poses}
            for bone in poses:
                own[bone.name].parent = own[bone.parent.name] if bone.parent else self.of[thing]
            self.bones[thing] = own
        for thing in things:
            child = thing
            while child.parent in rigs and thing in (rigs[child.parent], *_ancestors(rigs[child.parent])):
                child = child.parent  # a rig that hangs from its own mesh
            if thing in rigs:
                self.of[thing].parent = self.of[rigs[thing]]
            elif child.parent:
                bone = child.parent_bone if child.parent_type == "BONE" else ""
                self.of[thing].parent = self.bones[child.parent].get(bone, self.of[child.parent])
        sampled = [node for thing in things for node in (self.of[thing], *self.bones[thing].values())]
        self.column = {node: i for i, node in enumerate(sampled)}
        self.nodes = sorted(sampled, key=lambda node: [self.column[n] for n in node.lineage()][::-1])
        self.skinned = {self.of[thing] for thing in rigs}

    def snapshot(self) -> np.ndarray:
        """Every node's world matrix now, by `column`."""
        rows = []
        for thing in self.things:
            world = np.array(thing.matrix_world)
            rows.append(object_matrix(world)[None])
            if thing.pose:
                rows.append(Y_UP @ world @ _matrices(thing.pose.bones, "matrix"))
        return np.concatenate(rows) if rows else np.zeros((0, 4, 4))

    def settle(self) -> None:
        """Takes the present pose as the nodes' own."""
        for node, parts in self._locals(self.snapshot()[None]).items():
            node.translation, node.rotation, node.scale = (part[0] for part in parts)

    def skin(self, rig: Object) -> Skin:
        """For vertices in the armature's own space."""
        rests = np.array([bone.bone.matrix_local for bone in rig.pose.bones])
        return Skin(list(self.bones[rig].values()), np.linalg.inv(Y_UP @ rests), rig.name)

    def _locals(self, worlds: np.ndarray) -> dict[Node, tuple[np.ndarray, ...]]:
        """Against each parent as glTF will compose it, without shear, so that errors do not add up."""
        reached: dict[Node | None, np.ndarray] = {None: np.tile(np.eye(4), (len(worlds), 1, 1))}
        parts = {}
        for node in self.nodes:
            above = reached[node.parent]
            if node in self.skinned:
                reached[node] = above
                continue
            local = _inverse(above) @ np.nan_to_num(worlds[:, self.column[node]])
            parts[node] = transforms.decompose(local)
            reached[node] = above @ transforms.compose(*parts[node])
        return parts

    def clips(self, takes: list[tuple[str, np.ndarray, np.ndarray]]) -> list[Clip]:
        """From each clip's name, times and snapshots. A track that never leaves the rest pose is dropped."""
        if not takes:
            return []
        worlds = np.concatenate([snapshots for _, _, snapshots in takes])
        moving, clips, first = self._locals(worlds), [], 0
        reach = max(float(np.abs(worlds[..., :3, 3]).max()), 1e-6)
        units = {n: np.abs(n.parent.world_matrix()[:3, :3]).max() if n.parent else 1.0 for n in moving}
        for name, times, _ in takes:
            tracks = []
            for node, parts in moving.items():
                for path, part in zip(PATHS, parts, strict=True):
                    values, rest = part[first : first + len(times)], getattr(node, path)
                    if path == "rotation":
                        steps = np.sum(values * np.vstack([rest, values[:-1]]), axis=1)
                        values = values * np.cumprod(np.where(steps < 0, -1, 1))[:, None]
                    still = STILL * reach / max(units[node], 1e-9) / 10 if path == "translation" else STILL
                    tracks += changing(node, path, times, values, rest, still)
            clips.append(Clip(name, tracks))
            first += len(times)
        return clips


def changing(
    node: Node, path: str, times: np.ndarray, values: np.ndarray, rest: object, still: float = STILL
) -> list[Track]:
    """No track if it stays at rest, and two keys if it holds another value."""
    if np.abs(values - rest).max() <= still:
        return []
    keys = [0, -1] if np.ptp(values, axis=0).max() <= still else slice(None)
    return [Track(node, path, times[keys].astype(np.float32), values[keys].astype(np.float32))]


def go_to(frame: float) -> None:
    bpy.context.scene.frame_set(math.floor(frame), subframe=frame - math.floor(frame))


def _ancestors(thing: Object) -> list[Object]:
    return [thing.parent, *_ancestors(thing.parent)] if thing.parent else []


def _inverse(matrices: np.ndarray) -> np.ndarray:
    try:
        return np.linalg.inv(matrices)
    except np.linalg.LinAlgError:  # scaled to nothing, as artists hide things
        return np.linalg.pinv(matrices)
