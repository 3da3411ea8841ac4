"""Gives a material the colour and opacity that Solid mode shows, from its nodes."""

# Blender's stubs cannot tell one kind of node, socket or data from another by its `type`.
# pyright: reportAttributeAccessIssue=false, reportArgumentType=false

import math
from typing import Any

import bpy
import numpy as np

from ...core import texels
from .shaders import source, upstream
from .swatches import split

_CUT_OUT = 0.1  # Solid mode draws nothing where a picture's alpha is lower
_CLEAREST = 0.7  # it refracts nothing either, so wholly clear glass would not be seen


def show_in_solid_mode(material: bpy.types.Material, by_face: bool = False) -> None:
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
    bpy.data.images.remove(small, do_unlink=False)
    return colour
