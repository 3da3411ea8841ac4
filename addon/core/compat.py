"""What differs between Blender versions."""

from typing import Any

import bpy


def action_curves(action: bpy.types.Action) -> list[tuple[Any, list[bpy.types.FCurve]]]:
    """Each slot of an action, with its curves. Before Blender 4.4 there is one slot, None."""
    either: Any = action
    if bpy.app.version < (4, 4):
        return [(None, list(either.fcurves))]
    bags = (bag for layer in either.layers for strip in layer.strips for bag in strip.channelbags)
    return [(bag.slot, list(bag.fcurves)) for bag in bags]


def uses_nodes(material: bpy.types.Material) -> bool:
    """From Blender 5.0 every material does, and asking is deprecated."""
    return bpy.app.version >= (5, 0) or material.use_nodes


def assign_action(owner: Any, action: bpy.types.Action, slot: Any) -> None:
    """Plays an action on an object or shape keys. `slot` is None before Blender 4.4."""
    owner.animation_data.action = action
    if slot:
        owner.animation_data.action_slot = slot


def write_video(scene: bpy.types.Scene) -> None:
    """Has the scene render through FFmpeg. From Blender 5.0 that is a kind of media, not only a format."""
    settings: Any = scene.render.image_settings
    if bpy.app.version >= (5, 0):
        settings.media_type = "VIDEO"
    settings.file_format = "FFMPEG"


def strips(scene: bpy.types.Scene) -> Any:
    """The scene's video editor's strips, which before Blender 4.4 are called sequences."""
    editor: Any = scene.sequence_editor_create()
    return editor.strips if bpy.app.version >= (4, 4) else editor.sequences


EEVEE = "BLENDER_EEVEE" if bpy.app.version >= (5, 0) else "BLENDER_EEVEE_NEXT"


def node_tree(owner: Any) -> Any:
    """A new material's or world's nodes, which before Blender 5.0 must be asked for."""
    if bpy.app.version < (5, 0):
        owner.use_nodes = True
    return owner.node_tree


def select_bone(bone: Any, selected: bool) -> None:
    """A pose bone, which from Blender 5.0 has a selection of its own."""
    (bone if bpy.app.version >= (5, 0) else bone.bone).select = selected


def new_curve(block: Any, path: str, index: int) -> Any:
    """In the action that a data-block plays. From Blender 4.4 it belongs to a slot."""
    action = block.animation_data.action
    if bpy.app.version < (4, 4):
        return action.fcurves.new(path, index=index)
    return action.fcurve_ensure_for_datablock(block, path, index=index)
