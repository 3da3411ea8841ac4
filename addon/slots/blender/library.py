"""Turns a fitted GLB into a .blend that the menu appends and play links."""

# Blender's stubs cannot tell one kind of node, socket or data from another by its `type`.
# pyright: reportAttributeAccessIssue=false, reportArgumentType=false

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import bpy
import numpy as np

from ...core import compat
from ...core.glb import to_glb
from ...core.model import Clip, Model, Track
from ..direct.objects import make
from ..direct.plain import is_plain
from ..gltf import read_gltf
from .opening import empty_file
from .solid_mode import show_in_solid_mode

FPS = 60
REST = "playset rest"
_IMPORTED = ("collections", "objects", "meshes", "armatures", "actions", "materials", "images")


def write_blend(glb: Path, target: Path, name: str, solid: bool = False, draft: bool = False) -> None:
    """The file holds one collection, `name`. Replaces whatever file this process has open.

    Each clip is an action of its name, keyed at FPS, and a muted NLA track on everything that it moves.
    Before Blender 4.4 an action moves one object, so a clip's other objects have actions of their own.
    With `solid`, textures' colours also show in Solid mode's Material colour, at the cost of more materials.
    A `draft` is only for play: it looks and moves the same, but may have an action for each object.
    """
    model = read_gltf(glb).model
    if draft and is_plain(model):
        if bpy.data.filepath or _blocks():
            empty_file()
        with _saved(target, name) as collection:
            make(model, collection, FPS)
    elif model.clips:
        write_model(model, target, name, solid=solid)
    else:  # with no pose to go back to, the file serves as it is
        _write(glb, target, name, FPS, False, solid)


def write_model(
    model: Model, target: Path, name: str, fps: int = FPS, weld: bool = False, solid: bool = False
) -> None:
    """`weld` joins the vertices that glTF keeps apart, as editing needs."""
    with tempfile.TemporaryDirectory(prefix="playset-", ignore_cleanup_errors=True) as scratch:
        staged = Path(scratch, "model.glb")
        staged.write_bytes(to_glb(_with_rest_clip(model)))
        _write(staged, target, name, fps, weld, solid)


def _write(glb: Path, target: Path, name: str, fps: int, weld: bool, solid: bool) -> None:
    empty_file()
    with _saved(target, name) as collection:
        scene = bpy.context.scene
        scene.render.fps, scene.render.fps_base = fps, 1.0
        bpy.ops.import_scene.gltf(
            filepath=str(glb), import_pack_images=True, disable_bone_shape=True, merge_vertices=weld
        )
        scene.frame_set(0)
        for thing in scene.objects:
            collection.objects.link(thing)
        for material in list(bpy.data.materials):
            show_in_solid_mode(material, solid)


@contextmanager
def _saved(target: Path, name: str) -> Iterator[Any]:
    """A collection to fill."""
    try:
        yield (collection := bpy.data.collections.new(name))
        _settle_clips()
        target.parent.mkdir(parents=True, exist_ok=True)
        # Blender writes beside the target and renames, so there is never half a file.
        bpy.data.libraries.write(str(target), {collection, *bpy.data.actions}, fake_user=True)
    finally:
        bpy.data.batch_remove(_blocks())


def _blocks() -> list[Any]:
    return [block for kind in _IMPORTED for block in getattr(bpy.data, kind)]


def _with_rest_clip(model: Model) -> Model:
    """The importer poses the model with the first clip, and what that moves never goes back by itself."""
    tracks = {}
    for track in (track for clip in model.clips for track in clip.tracks):
        node, path = track.node, track.path
        rest = (
            node.mesh.weights or [0.0] * track.values.shape[1] if path == "weights" else getattr(node, path)
        )
        tracks[node, path] = Track(node, path, np.zeros(1), np.array([rest]))
    model.clips.insert(0, Clip(REST, list(tracks.values())))
    return model


def _settle_clips() -> None:
    named, resting = set(), set()
    # Rigs first, so that where a clip needs several actions, theirs has its name.
    for owner in (*sorted(bpy.data.objects, key=lambda thing: not thing.pose), *bpy.data.shape_keys):
        if not (data := owner.animation_data):
            continue
        data.action = None
        for track in list(data.nla_tracks):
            track.mute, strip = True, track.strips[0]
            if track.name == REST:
                resting.add(strip.action)
                data.nla_tracks.remove(track)
                continue
            if track.name not in named:
                strip.action.name = track.name
                named.add(track.name)
            if track.name == "idle":
                compat.assign_action(owner, strip.action, getattr(strip, "action_slot", None))
    bpy.data.batch_remove(resting)
