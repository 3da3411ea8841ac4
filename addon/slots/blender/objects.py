"""Decides which objects of the open file are the model, and readies them for evaluation."""

# Blender's stubs cannot tell one kind of node, socket or data from another by its `type`.
# pyright: reportAttributeAccessIssue=false, reportReturnType=false

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import bpy
from bpy.types import LayerCollection, Object, Scene

from ...core.findings import Finding, Refusal
from ..reading import Reading

KEPT_TYPES = {"MESH", "CURVE", "SURFACE", "FONT", "META", "ARMATURE", "EMPTY"}
# Blender's and its add-ons' own settings, which older files keep among the custom properties.
NOT_EXTRAS = {"_RNA_UI", "cycles", "cycles_visibility", "cycles_curves", "glTF2ExportSettings"}


def choose_scene(path: Path, wanted: str | None, reading: Reading) -> Scene:
    names = ", ".join(scene.name for scene in bpy.data.scenes)
    scene = bpy.context.scene
    if wanted is not None and path.suffix.lower() == ".blend":
        if wanted not in bpy.data.scenes:
            raise Refusal(f'{path.name} has no scene "{wanted}".', f"Choose one of: {names}.")
        scene = bpy.data.scenes[wanted]
    elif not scene.objects:
        scene = next((other for other in bpy.data.scenes if other.objects), scene)
    if len(bpy.data.scenes) > 1 and scene.objects:
        message = f'{path.name} holds several scenes ({names}); took "{scene.name}".'
        reading.findings.append(Finding("note", "file.scenes", message, fix="Set `scene` to take another."))
    if not scene.objects:  # an asset library, whose objects are in no scene
        for thing in bpy.data.objects:
            if not any(group.users_dupli_group for group in thing.users_collection):
                scene.collection.objects.link(thing)
    if bpy.context.window and bpy.context.scene != scene:
        bpy.context.window.scene = scene
    return scene


def _rendered(layer: LayerCollection) -> Iterator[Object]:
    if not layer.exclude and not layer.collection.hide_render:
        yield from (thing for thing in layer.collection.objects if not thing.hide_render)
        for child in layer.children:
            yield from _rendered(child)


def rig_of(thing: Object) -> Object | None:
    """The armature that deforms an object."""
    rigs = [m.object for m in thing.modifiers if m.type == "ARMATURE" and m.show_render]
    rigs += [thing.parent] if thing.parent_type == "ARMATURE" else []
    return next((rig for rig in rigs if rig and rig.pose and len(rig.pose.bones)), None)


def choose_objects(scene: Scene, reading: Reading) -> tuple[list[Object], set[Object]]:
    """The model's objects, and those of them that show. The rest are there only as parents or rigs."""
    layer = bpy.context.view_layer
    rendered = set(_rendered(layer.layer_collection))
    for collection in bpy.data.collections:
        collection.hide_viewport = False
    for thing in bpy.data.objects:
        thing.hide_viewport = thing.hide_select = False
    _wake(scene, rendered)
    rendered |= _realise_collections(rendered)
    shapes = {bone.custom_shape for rig in bpy.data.objects if rig.pose for bone in rig.pose.bones}
    shown = {t for t in rendered - shapes if t.type in KEPT_TYPES and t.visible_camera}
    kept, waiting = set(), list(shown)
    while waiting:
        if (thing := waiting.pop()) and thing not in kept:
            kept.add(thing)
            waiting += [thing.parent, rig_of(thing)]
    if dropped := sorted(thing.name for thing in scene.objects if thing not in kept):
        listed = ", ".join(dropped[:8]) + (f" and {len(dropped) - 8} more" if len(dropped) > 8 else "")
        message = f"Left out cameras, lights, bone shapes and whatever does not render: {listed}."
        reading.findings.append(Finding("note", "file.dropped", message))
    _wake(scene, kept)
    return sorted(kept, key=lambda thing: thing.name), shown


def _wake(scene: Scene, things: set[Object]) -> None:
    """Blender evaluates and selects only what the view layer shows."""
    for thing in sorted(things - set(scene.collection.objects), key=lambda thing: thing.name):
        scene.collection.objects.link(thing)
    bpy.context.view_layer.update()


def _realise_collections(rendered: set[Object]) -> set[Object]:
    """Instanced collections become real objects, so that their rigs and sockets count."""
    holders = {thing for thing in rendered if thing.instance_type == "COLLECTION"}
    if not holders:
        return set()
    before = set(bpy.data.objects)
    for thing in bpy.context.view_layer.objects:
        thing.hide_set(False)
        thing.select_set(thing in holders)
    bpy.ops.object.duplicates_make_real(use_base_parent=True, use_hierarchy=True)
    made = set(bpy.data.objects) - before
    # The first copy of each takes the name of its original, unless that shows too.
    for copy in sorted(made, key=lambda thing: thing.name):
        original = bpy.data.objects.get(name := copy.name.rpartition(".")[0])
        if original in before and original not in rendered:
            original.name = f"{name} (instanced)"
            copy.name = name
    return {thing for thing in made if not thing.hide_render}


def extras(owner: Any) -> dict[str, Any] | None:
    """Custom properties as JSON."""
    own = {key: owner[key] for key in owner.keys() if key not in NOT_EXTRAS}  # noqa: SIM118
    return _plain({k: v for k, v in own.items() if k not in owner.bl_rna.properties}) or None


def _plain(value: Any) -> Any:
    if hasattr(value, "items") and not isinstance(value, bpy.types.ID):
        return {key: _plain(inner) for key, inner in value.items()}
    if hasattr(value, "to_list") or isinstance(value, list):
        return [_plain(inner) for inner in value]
    if isinstance(value, float):
        return value if abs(value) < float("inf") else None
    return value if isinstance(value, str | int) else getattr(value, "name", None)
