"""A plain model's objects, rig and clips."""

from dataclasses import dataclass
from typing import Any

import bpy
import numpy as np
from mathutils import Matrix

from ...core import compat, transforms
from ...core.model import Clip, Mesh, Model, Node, Skin, Track
from ..blender.arrays import TO_BLENDER
from . import OWN_NAME, meshes
from .materials import Keep, Materials
from .plain import armature, bind_scale

_PROPERTIES = {"translation": "location", "rotation": "rotation_quaternion", "scale": "scale"}
_INTERPOLATIONS = {"STEP": "CONSTANT", "CUBICSPLINE": "BEZIER"}
_AXES = np.eye(4)
_AXES[:3, :3] = TO_BLENDER.T


@dataclass
class _Part:
    """An object or a pose bone. Its values are linear in the node's: (value - origin) @ map."""

    block: Any
    origin: np.ndarray
    maps: dict[str, np.ndarray]

    def values(self, path: str, values: np.ndarray) -> np.ndarray:
        return (values - self.origin if path == "translation" else values) @ self.maps[path]


_WXYZ = np.eye(4)[:, [3, 0, 1, 2]]
_OBJECT_MAPS = {"translation": TO_BLENDER, "rotation": _AXES.T @ _WXYZ, "scale": np.abs(TO_BLENDER)}


def make(model: Model, collection: Any, fps: int, keep: Keep = lambda block: block) -> None:
    """Each clip is an NLA track. With no rig, the scene is not touched."""
    maker = _Maker(model, collection, keep)
    for clip in reversed(model.clips):
        maker.key(clip, fps)


class _Maker:
    def __init__(self, model: Model, collection: Any, keep: Keep) -> None:
        self._collection, self._keep, self._materials = collection, keep, Materials(keep)
        self._meshes: dict[tuple[Mesh, Skin | None], Any] = {}
        self._parts: dict[Node | None, _Part] = {}
        self._rig: Any = None
        skin = next(iter(model.skins), None)
        holder, bones = armature(model, skin) if skin else (None, [])
        if skin and not holder:
            self._add_rig(None, skin, bones)
        for n, node in enumerate(model.nodes):
            if skin and node is holder:
                self._add_rig(node, skin, bones)
            elif node not in self._parts and not node.skin:
                self._add(node, node.name or (node.mesh and node.mesh.name) or f"Node_{n}")
        for node in model.nodes:
            if node.skin:
                self._add_skinned(node, node.skin)
                continue
            part = self._parts[node]
            for path, name in _PROPERTIES.items():
                setattr(part.block, name, part.values(path, getattr(node, path)))
        self._materials.finish()

    def _object(self, name: str, data: Any) -> Any:
        thing = self._keep(bpy.data.objects.new(name, data))
        thing.rotation_mode, thing[OWN_NAME] = "QUATERNION", name
        self._collection.objects.link(thing)
        return thing

    def _add(self, node: Node | None, name: str, data: Any = None) -> Any:
        thing = self._object(name, self._mesh(node.mesh, None) if node and node.mesh else data)
        if node and (above := self._parts.get(node.parent)):
            thing.parent = above.block.id_data
            if bone := getattr(above.block, "bone", None):
                # Blender hangs it from the bone's tail, and a bone keeps glTF's axes.
                thing.parent_type, thing.parent_bone = "BONE", bone.name
                thing.matrix_parent_inverse = Matrix.Translation((0, -bone.length, 0)) @ _matrix(_AXES.T)
        self._parts[node] = _Part(thing, np.zeros(3), _OBJECT_MAPS)
        return thing

    def _mesh(self, mesh: Mesh, skin: Skin | None) -> Any:
        if (mesh, skin) not in self._meshes:
            made = self._meshes[mesh, skin] = self._keep(bpy.data.meshes.new(mesh.name or "Mesh"))
            meshes.fill(made, meshes.trimmed(mesh), self._materials, 1 / bind_scale(skin) if skin else 1)
        return self._meshes[mesh, skin]

    def _add_skinned(self, node: Node, skin: Skin) -> None:
        assert node.mesh
        thing = self._object(node.name or node.mesh.name or "Mesh", self._mesh(node.mesh, skin))
        thing.parent = thing.modifiers.new("Armature", "ARMATURE").object = self._rig
        if not thing.vertex_groups:  # they belong to the mesh, which may be shown twice
            meshes.weigh(thing, meshes.trimmed(node.mesh), [self._parts[j].block.name for j in skin.joints])

    def _add_rig(self, holder: Node | None, skin: Skin, bones: list[Node]) -> None:
        """The bones rest as the meshes were bound to them, and the model's own rest is a pose."""
        data = self._keep(bpy.data.armatures.new(skin.name or "Armature"))
        rig = self._rig = self._add(holder, (holder and holder.name) or data.name, data)
        bound = np.linalg.inv(skin.inverse_binds)
        bound[:, :3] /= bind_scale(skin)
        rests: dict[Node | None, np.ndarray] = {holder: np.eye(4)}
        rests.update(zip(skin.joints, bound, strict=True))
        for bone in bones:
            rests.setdefault(bone, rests[bone.parent])

        context: Any = bpy.context
        context.scene.collection.objects.link(rig)
        context.view_layer.objects.active = rig
        bpy.ops.object.mode_set(mode="EDIT")
        edits, length = {}, max(0.1 * np.abs(bound[:, :3, 3]).max(), 0.01)
        for bone in bones:
            edit = edits[bone] = data.edit_bones.new(bone.name or "Bone")
            edit.tail, edit.parent = (0, length, 0), edits.get(bone.parent)
            edit.matrix = _matrix(_AXES @ rests[bone])
        names = [edit.name for edit in edits.values()]
        bpy.ops.object.mode_set(mode="OBJECT")

        seats = np.linalg.inv([rests[bone.parent] for bone in bones]) @ np.array([rests[b] for b in bones])
        undone = transforms.quaternion(seats[:, :3, :3]) * (-1, -1, -1, 1)
        turns = transforms.multiply(undone[:, None], np.eye(4)) @ _WXYZ
        for bone, name, seat, turn in zip(bones, names, seats, turns, strict=True):
            maps = {"translation": seat[:3, :3], "rotation": turn, "scale": np.eye(3)}
            self._parts[bone] = _Part(rig.pose.bones[name], seat[:3, 3], maps)

    def key(self, clip: Clip, fps: int) -> None:
        owned: dict[Any, list[Track]] = {}
        for track in clip.tracks:
            owned.setdefault(self._parts[track.node].block.id_data, []).append(track)
        for owner, tracks in owned.items():
            data = owner.animation_data_create()
            data.action = self._keep(bpy.data.actions.new(clip.name))
            for track in tracks:
                _key(self._parts[track.node], track, fps)
            lane = data.nla_tracks.new()
            lane.name, strip = clip.name, lane.strips.new(clip.name, 1, data.action)
            if slot := getattr(data, "action_slot", None):
                strip.action_slot = slot


def _key(part: _Part, track: Track, fps: int) -> None:
    values = part.values(
        track.path, track.values[1::3] if track.interpolation == "CUBICSPLINE" else track.values
    )
    if track.path == "rotation":  # each the short way from the last
        values[1:] *= np.cumprod(np.where((values[1:] * values[:-1]).sum(axis=1) < 0, -1, 1))[:, None]
    kinds: Any = bpy.types.Keyframe.bl_rna.properties
    settings = {"interpolation": _INTERPOLATIONS.get(track.interpolation, "LINEAR")}
    if track.interpolation == "CUBICSPLINE":
        settings |= {"handle_left_type": "AUTO", "handle_right_type": "AUTO"}
    codes = {name: [kinds[name].enum_items[value].value] * len(values) for name, value in settings.items()}
    path, keys = part.block.path_from_id(_PROPERTIES[track.path]), np.empty((len(values), 2), np.float32)
    keys[:, 0] = track.times * fps
    for index, keys[:, 1] in enumerate(values.T):
        curve = compat.new_curve(part.block.id_data, path, index)
        curve.keyframe_points.add(len(keys))
        curve.keyframe_points.foreach_set("co", keys.ravel())
        for name, each in codes.items():
            curve.keyframe_points.foreach_set(name, each)
        curve.update()


def _matrix(array: np.ndarray) -> Matrix:
    return Matrix(array.tolist())
