"""Copies the selected objects out of the open file, which is only read."""

from pathlib import Path
from typing import Any

import bpy
import numpy as np
from bpy.types import Action, Object

from ..core.findings import Refusal
from ..slots.blender.actions import performances
from ..slots.blender.objects import rig_of
from .untyped import Context

SOLID = {"MESH", "CURVE", "SURFACE", "FONT", "META"}


def write_selection(context: Context, folder: Path, objects: set[Object] | None = None) -> dict[str, Any]:
    """Writes a library into `folder`. Returns what extract.py needs to make a whole file of it."""
    objects = _with_what_they_need(context) if objects is None else objects
    if not any(thing.type in SOLID or thing.instance_collection for thing in objects):
        raise Refusal("The selection holds no mesh.", "Select the model, or its armature.")
    bpy.ops.ed.flush_edits()  # what Edit and Sculpt mode still hold
    actions = _own_actions(objects)
    library = folder / "selection.blend"
    bpy.data.libraries.write(str(library), {*objects, *actions}, path_remap="ABSOLUTE")

    painted = {}
    for image in bpy.data.images:
        if image.is_dirty and not image.library:  # paint that is in no file yet
            pixels = np.empty((image.size[1], image.size[0], image.channels), np.float32)
            image.pixels.foreach_get(pixels.ravel())  # pyright: ignore[reportAttributeAccessIssue]
            np.save(path := folder / f"paint{len(painted)}.npy", pixels)
            painted[image.name] = str(path), image.is_float
    scene = context.scene
    return {
        "library": str(library),
        "objects": sorted(thing.name for thing in objects if not thing.library),
        "linked": [(thing.name, thing.library.name) for thing in objects if thing.library],
        "actions": sorted(action.name for action in actions),
        "painted": painted,
        "fps": (scene.render.fps, scene.render.fps_base),
        "frames": (scene.frame_start, scene.frame_end, scene.frame_current),
        "unit": scene.unit_settings.scale_length,
    }


def _with_what_they_need(context: Context) -> set[Object]:
    """The selection, its children, its rigs, and their sockets."""
    in_layer = set(context.view_layer.objects)
    chosen = {thing for thing in in_layer if thing.select_get() or thing.mode != "OBJECT"}
    chosen |= {
        child
        for thing in chosen
        for child in thing.children_recursive
        if child in in_layer and not all(group.hide_render for group in child.users_collection)
    }
    holders = (thing.parent if thing.parent_type == "BONE" else rig_of(thing) for thing in chosen)
    rigs = {rig for rig in holders if rig}
    return chosen | rigs | {child for rig in rigs for child in rig.children if child.type == "EMPTY"}


def _own_actions(objects: set[Object]) -> set[Action]:
    """Those that the reader would give to these objects if it were shown the whole file."""
    ours = {*objects, *(getattr(thing.data, "shape_keys", None) for thing in objects)}
    # Ours come first, to win an unused action that fits another rig just as well.
    everything = sorted(bpy.data.objects, key=lambda thing: thing not in objects)
    clips, _ = performances(everything, imported=False)
    return {binding.action for clip in clips for binding in clip.bindings if binding.owner in ours}
