"""Turns a fitted GLB into a .blend that the menu appends and play links."""

import tempfile
from pathlib import Path

import bpy

from ...core import compat
from ...core.files import write_atomic
from .opening import empty_file
from .shaders import source, upstream

FPS = 60


def write_blend(glb: Path, target: Path, name: str) -> None:
    """The file holds one collection, `name`. Replaces whatever file this process has open.

    Each clip is an action of its name, keyed at FPS, and a muted NLA track on everything that it moves.
    Before Blender 4.4 an action moves one object, so a clip's other objects have actions of their own.
    """
    empty_file()
    try:
        scene = bpy.context.scene
        scene.render.fps, scene.render.fps_base = FPS, 1.0
        bpy.ops.import_scene.gltf(filepath=str(glb), import_pack_images=True, disable_bone_shape=True)
        collection = bpy.data.collections.new(name)
        for thing in scene.objects:
            collection.objects.link(thing)
        _settle_clips()
        for material in bpy.data.materials:
            _show_in_solid_mode(material)
        with tempfile.TemporaryDirectory(prefix="playset-") as scratch:
            partial = Path(scratch, "library.blend")
            bpy.data.libraries.write(str(partial), {collection, *bpy.data.actions}, fake_user=True)
            write_atomic(target, partial.read_bytes())
    finally:
        empty_file()


def _settle_clips() -> None:
    """The importer leaves the first clip playing, whichever that is."""
    named = set()
    # Rigs first, so that where a clip needs several actions, theirs has its name.
    for owner in (*sorted(bpy.data.objects, key=lambda thing: not thing.pose), *bpy.data.shape_keys):
        if not (data := owner.animation_data):
            continue
        data.action = None
        for track in data.nla_tracks:
            track.mute, strip = True, track.strips[0]
            if track.name not in named:
                strip.action.name = track.name
                named.add(track.name)
            if track.name == "idle":
                compat.assign_action(owner, strip.action, getattr(strip, "action_slot", None))


def _show_in_solid_mode(material: bpy.types.Material) -> None:
    nodes = material.node_tree.nodes if material.node_tree else ()
    shader = next((node for node in nodes if node.type in ("BSDF_PRINCIPLED", "EMISSION")), None)
    if shader is None:
        return
    principled = next((node for node in nodes if node.type == "BSDF_PRINCIPLED"), None)
    colour = principled.inputs["Base Color"] if principled else shader.inputs["Color"]
    tint = [*colour.default_value[:3]] if not source(colour) else [1.0, 1.0, 1.0]
    for node in upstream(colour):
        if node.type == "TEX_IMAGE" and node.image:
            material.node_tree.nodes.active = node
            tint = [a * b for a, b in zip(tint, _mean_colour(node.image), strict=True)]
        elif node.type == "MIX":  # a factor that multiplies the picture or the vertex colours
            for socket in node.inputs:
                if socket.enabled and socket.type == "RGBA" and not socket.is_linked:
                    tint = [a * b for a, b in zip(tint, socket.default_value, strict=False)]
    alpha = principled.inputs["Alpha"] if principled else None
    material.diffuse_color = (*tint, alpha.default_value if alpha and not alpha.is_linked else 1.0)
    if principled:
        material.metallic, material.roughness = (
            plain if principled.inputs[name].is_linked else principled.inputs[name].default_value
            for name, plain in (("Metallic", 0.0), ("Roughness", 0.5))
        )


def _mean_colour(image: bpy.types.Image) -> list[float]:
    small = image.copy()
    small.scale(1, 1)
    colour = [value**2.2 for value in small.pixels[:3]]
    bpy.data.images.remove(small)
    return colour
