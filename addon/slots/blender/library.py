"""Turns a fitted GLB into a .blend that the menu appends and play links."""

# Blender's stubs cannot tell one kind of node, socket or data from another by its `type`.
# pyright: reportAttributeAccessIssue=false, reportArgumentType=false

import math
import tempfile
from pathlib import Path
from typing import Any

import bpy
import numpy as np

from ...core import compat, texels
from ...core.glb import to_glb
from ...core.model import Clip, Model, Track
from ..gltf import read_gltf
from .opening import empty_file
from .shaders import source, upstream
from .swatches import split

FPS = 60
REST = "playset rest"
_IMPORTED = ("collections", "objects", "meshes", "armatures", "actions", "materials", "images")
_CUT_OUT = 0.1  # Solid mode draws nothing where a picture's alpha is lower
_CLEAREST = 0.7  # it refracts nothing either, so wholly clear glass would not be seen


def write_blend(glb: Path, target: Path, name: str, solid: bool = False) -> None:
    """The file holds one collection, `name`. Replaces whatever file this process has open.

    Each clip is an action of its name, keyed at FPS, and a muted NLA track on everything that it moves.
    Before Blender 4.4 an action moves one object, so a clip's other objects have actions of their own.
    With `solid`, textures' colours also show in Solid mode's Material colour, at the cost of more materials.
    """
    model = read_gltf(glb).model
    if model.clips:
        write_model(model, target, name, solid=solid)
    else:  # with no pose to go back to, the file serves as it is
        _write(glb, target, name, FPS, False, solid)


def write_model(
    model: Model, target: Path, name: str, fps: int = FPS, weld: bool = False, solid: bool = False
) -> None:
    """`weld` joins the vertices that glTF keeps apart, as editing needs."""
    with tempfile.TemporaryDirectory(prefix="playset-") as scratch:
        staged = Path(scratch, "model.glb")
        staged.write_bytes(to_glb(_with_rest_clip(model)))
        _write(staged, target, name, fps, weld, solid)


def _write(glb: Path, target: Path, name: str, fps: int, weld: bool, solid: bool) -> None:
    empty_file()
    try:
        scene = bpy.context.scene
        scene.render.fps, scene.render.fps_base = fps, 1.0
        bpy.ops.import_scene.gltf(
            filepath=str(glb), import_pack_images=True, disable_bone_shape=True, merge_vertices=weld
        )
        scene.frame_set(0)
        collection = bpy.data.collections.new(name)
        for thing in scene.objects:
            collection.objects.link(thing)
        _settle_clips()
        for material in list(bpy.data.materials):
            _show_in_solid_mode(material, solid)
        target.parent.mkdir(parents=True, exist_ok=True)
        # Blender writes beside the target and renames, so there is never half a file.
        bpy.data.libraries.write(str(target), {collection, *bpy.data.actions}, fake_user=True)
    finally:
        bpy.data.batch_remove([block for kind in _IMPORTED for block in getattr(bpy.data, kind)])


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


def _show_in_solid_mode(material: bpy.types.Material, by_face: bool) -> None:
    nodes = material.node_tree.nodes if material.node_tree else ()
    shader = next((node for node in nodes if node.type in ("BSDF_PRINCIPLED", "EMISSION")), None)
    if shader is None:
        return
    principled = next((node for node in nodes if node.type == "BSDF_PRINCIPLED"), None)
    colour = principled.inputs["Base Color"] if principled else shader.inputs["Color"]
    tint = [*colour.default_value[:3]] if not source(colour) else [1.0, 1.0, 1.0]
    image = None
    for node in upstream(colour):
        if node.type == "TEX_IMAGE" and node.image:
            material.node_tree.nodes.active, image = node, node.image
        elif node.type == "MIX":  # a factor that multiplies the picture or the vertex colours
            for socket in node.inputs:
                if socket.enabled and socket.type == "RGBA" and not socket.is_linked:
                    tint = [a * b for a, b in zip(tint, socket.default_value, strict=False)]
    alpha = principled.inputs["Alpha"] if principled else None
    for node in upstream(alpha) if alpha else ():
        if node.type == "TEX_IMAGE" and node.image:
            node.image.alpha_mode = "STRAIGHT"  # Solid mode cuts out no leaf of a channel-packed picture
    mean = np.multiply(tint, _mean_colour(image) if image else 1.0)
    material.diffuse_color = (*mean, _opacity(material, principled) if principled else 1.0)
    if principled:
        material.metallic, material.roughness = (
            plain if principled.inputs[name].is_linked else principled.inputs[name].default_value
            for name, plain in (("Metallic", 0.0), ("Roughness", 0.5))
        )
    if image and by_face:
        split(material, image, tint)


def _opacity(material: bpy.types.Material, shader: bpy.types.Node) -> float:
    """Solid mode has one opacity for a whole material, and only cuts out what a picture leaves clear."""
    alpha, through = shader.inputs["Alpha"], shader.inputs["Transmission Weight"]
    opacity = 1.0 if alpha.is_linked else alpha.default_value
    for node in upstream(alpha) if material.surface_render_method == "BLENDED" else ():
        if node.type == "MATH" and node.operation == "MULTIPLY":
            opacity *= math.prod(s.default_value for s in node.inputs[:2] if not s.is_linked)
        elif node.type == "TEX_IMAGE" and node.image and node.image.packed_file:
            pixels = texels.decode(node.image.packed_file.data)
            shown = pixels[3][pixels[3] > 255 * _CUT_OUT] if pixels is not None else ()
            # The median, so that leaves with soft edges stay solid.
            opacity *= float(np.median(shown)) / 255 if len(shown) else 1.0
    return opacity * (1.0 if through.is_linked else 1 - _CLEAREST * through.default_value)


def _mean_colour(image: bpy.types.Image) -> list[float]:
    small: Any = image.copy()
    small.scale(1, 1)
    colour = [value**2.2 for value in small.pixels[:3]]
    bpy.data.images.remove(small)
    return colour
