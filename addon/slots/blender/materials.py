"""Makes glTF materials of Blender's: finds their textures, bakes what glTF cannot say, exports the rest."""

# Blender's stubs cannot tell one kind of node, socket or data from another by its `type`.
# pyright: reportAttributeAccessIssue=false, reportArgumentType=false, reportReturnType=false
# pyright: reportOptionalIterable=false

import os
from dataclasses import dataclass, field
from pathlib import Path

import bpy
import numpy as np
from bpy.types import Node, NodeSocket

from ...core import compat
from ...core.findings import Finding
from ...core.model import Material
from ..gltf import read_gltf
from ..reading import Reading
from .baking import BAKED_UV, bake, workshop
from .companions import find
from .objects import extras
from .shaders import as_principled, feed, source, surface, upstream, value_of
from .shapes import Shape

# Inputs that share one glTF texture are baked together.
TEXTURES = (("Base Color", "Alpha"), ("Metallic", "Roughness"), ("Emission Color",), ("Normal",))
PAINT = ("VERTEX_COLOR", "ATTRIBUTE")


@dataclass
class Look:
    material: Material | None = None
    uv_maps: list[str] = field(default_factory=list)  # by texCoord; "" is the mesh's default one
    colours: str | None = None  # the colour attribute that tints it; "" is the default one


def read_looks(
    shapes: list[Shape], path: Path, scratch: Path, reading: Reading
) -> dict[bpy.types.Material | None, Look]:
    users: dict[bpy.types.Material, list[Shape]] = {}
    for shape in shapes:
        for material in dict.fromkeys(filter(None, shape.mesh.materials)):
            users.setdefault(material, []).append(shape)
    looks: dict[bpy.types.Material | None, Look] = {None: Look(colours="")}
    seen = {image for material in users for image in _locate_images(material, path, reading)}
    for image in sorted(set(bpy.data.images) - seen, key=lambda image: image.name):
        absent = image.source == "FILE" and not image.packed_file
        if absent and not find(image.filepath.removeprefix("//"), path.parent, path, Reading(reading.model)):
            message = f"{image.filepath} is missing, but no material of the model shows it."
            reading.findings.append(Finding("note", "file.unused_texture", message))
    for material, own in users.items():
        shader, translated = as_principled(material)
        if translated:
            message = f'Material "{material.name}" is not a Principled BSDF; used the nearest one.'
            reading.findings.append(Finding("note", "material.translated", message))
        if baked := _to_bake(shader):
            reading.findings += bake(material, shader, baked, own, scratch)
        looks[material] = look = Look(colours=_take_paint(shader))
        painted = any(shape.mesh.color_attributes for shape in own)
        colour = value_of(shader.inputs["Base Color"])
        blank = isinstance(colour, tuple) and np.ptp(colour[:3]) < 0.01 and colour[0] >= 0.5
        if path.suffix.lower() != ".blend" and painted and blank:  # these formats cannot wire colours in
            look.colours = ""
            message = f'Material "{material.name}" has no colour of its own, so it shows the vertex colours.'
            reading.findings.append(Finding("note", "material.vertex_colours", message))
    if users:
        _export(list(users), looks, scratch)
    return looks


def _locate_images(material: bpy.types.Material, path: Path, reading: Reading) -> list[bpy.types.Image]:
    """Unplugs those that cannot be had, so that the plain colour shows. Gives all that it looked for."""
    end = surface(material) if compat.uses_nodes(material) else None
    pictures = [node for node in upstream(end) if node.type == "TEX_IMAGE"] if end else []
    for node in pictures:
        if not (node.image and _locate(node.image, path, reading)):
            for socket in [link.to_socket for output in node.outputs for link in output.links]:
                feed(socket, (0.5, 0.5, 1.0, 1.0) if socket.node.type == "NORMAL_MAP" else None)
    return [node.image for node in pictures]


def _locate(image: bpy.types.Image, path: Path, reading: Reading) -> bool:
    if image.packed_file or image.source == "GENERATED":
        return True
    named = image.filepath.removeprefix("//")
    if path.suffix.lower() != ".blend":  # the importers put the model's folder in front
        named = named.removeprefix(f"{path.parent}{os.sep}")
    found = find(named.replace("<UDIM>", "1001"), path.parent, path, reading)
    if found and image.source != "TILED":
        image.filepath = str(found)
    # Decoding a large picture is slow, so only one that does not begin and end as it should is tried.
    if found and (_whole(found.read_bytes()) or image.size[0]):
        return True
    if found:
        message = f"{named} is not a picture that Blender can read."
        reading.findings.append(Finding("warning", "file.texture", message, fix="Save or copy it again."))
    reading.missing_textures.append(named)
    return False


def _whole(data: bytes) -> bool:
    return (data[:4], data[-8:-4]) == (b"\x89PNG", b"IEND") or data[:2] + data[-2:] == b"\xff\xd8\xff\xd9"


def _inputs(node: Node) -> list[NodeSocket]:
    return [socket for socket in node.inputs if socket.enabled]


def _is_uv(socket: NodeSocket, mapped: bool = False) -> bool:
    output = source(socket)
    if output is None:
        return not mapped
    node = output.node
    if node.type == "MAPPING" and not mapped and node.vector_type == "POINT":
        flat = not any(node.inputs["Rotation"].default_value[:2])
        return flat and not any(map(source, _inputs(node)[1:])) and _is_uv(node.inputs[0], True)
    return node.type == "UVMAP" or (node.type == "TEX_COORD" and output.name == "UV")


def _is_product(node: Node) -> bool:
    mixes = node.type in ("MIX", "MIX_RGB") and getattr(node, "data_type", "RGBA") == "RGBA"
    return mixes and node.blend_type == "MULTIPLY" and value_of(_inputs(node)[0]) == (1, 1, 1, 1)


def _exportable(socket: NodeSocket) -> bool:
    """Whether glTF can say what feeds this input: a picture by UV, perhaps times a number or a colour."""
    output = source(socket)
    if output is None:
        return True
    node, fed = output.node, [inner for inner in _inputs(output.node) if source(inner)]
    if node.type == "TEX_IMAGE":
        return node.projection == "FLAT" and node.image.source != "TILED" and _is_uv(node.inputs[0])
    if node.type == "NORMAL_MAP":
        return node.space == "TANGENT" and all(s.name == "Color" and _exportable(s) for s in fed)
    cuts = ("ROUND", "GREATER_THAN", "LESS_THAN", "SUBTRACT") if socket.name == "Alpha" else ()
    if node.type == "MATH" and node.operation in cuts:
        return all(n.type in ("MATH", "TEX_IMAGE", "UVMAP") for n in upstream(socket))
    simple = (
        (node.type == "SEPARATE_COLOR" and node.mode == "RGB" and socket.type == "VALUE")
        or (node.type == "MATH" and node.operation == "MULTIPLY")
        or (node.type == "MIX" and _is_product(node))
    )
    scaled = [n for n in upstream(socket) if n.type in ("MATH", "MIX")]
    return simple and len(fed) == 1 and len(scaled) <= 1 and _exportable(fed[0])


def _paint(shader: Node) -> tuple[Node, NodeSocket | None] | None:
    """The vertex colour node that tints the base colour, and the input that it is multiplied by."""
    output = source(shader.inputs["Base Color"])
    if output and output.node.type in PAINT:
        return output.node, None
    if output and _is_product(output.node):
        _, a, b = _inputs(output.node)
        for one, other in ((a, b), (b, a)):
            if (tint := source(one)) and tint.node.type in PAINT and _exportable(other):
                return tint.node, other
    return None


def _take_paint(shader: Node) -> str | None:
    if not (paint := _paint(shader)):
        return None
    node, other = paint
    feed(shader.inputs["Base Color"], value_of(other) if other else (1.0, 1.0, 1.0, 1.0))
    return node.layer_name if node.type == "VERTEX_COLOR" else node.attribute_name


def _to_bake(shader: Node) -> list[str]:
    for socket in shader.inputs:
        if socket.is_linked:
            feed(socket, value_of(socket) if socket.type != "VECTOR" else source(socket))
    normal = source(shader.inputs["Normal"])
    if normal and normal.node.type == "NORMAL_MAP" and not source(normal.node.inputs["Color"]):
        feed(shader.inputs["Normal"], None)
    if value_of(shader.inputs["Emission Strength"]) == (0, 0, 0, 1):
        feed(shader.inputs["Emission Color"], (0.0, 0.0, 0.0, 1.0))
    hard = {s.name for s in shader.inputs if s.is_linked and not _exportable(s)}
    hard -= {"Base Color"} if _paint(shader) else set()
    for name in hard.difference(*TEXTURES):
        feed(shader.inputs[name], None)
    return [n for names in TEXTURES if hard.intersection(names) for n in names if shader.inputs[n].is_linked]


def _export(
    materials: list[bpy.types.Material], looks: dict[bpy.types.Material | None, Look], scratch: Path
) -> None:
    """Blender's exporter knows every glTF extension. It is shown one triangle of each material."""
    names = {}
    with workshop() as scene:
        for i, material in enumerate(materials):
            named = (node.uv_map for node in upstream(surface(material)) if node.type == "UVMAP")
            names[material] = ["", *sorted(set(named) - {""})][:8]
            swatch = bpy.data.meshes.new("swatch")
            swatch.from_pydata([(0, 0, 0), (1, 0, 0), (0, 1, 0)], [], [(0, 1, 2)])
            swatch.materials.append(material)
            for name in names[material]:
                swatch.uv_layers.new(name=name or f"{BAKED_UV} default")
            scene.collection.objects.link(bpy.data.objects.new(f"playset swatch {i}", swatch))
        target = scratch / "materials.glb"
        bpy.ops.export_scene.gltf(filepath=str(target), use_active_scene=True, export_animations=False)
    exported = {node.name: node.mesh for node in read_gltf(target).model.nodes if node.mesh}
    for i, material in enumerate(materials):
        look = looks[material]
        look.material = result = exported[f"playset swatch {i}"].primitives[0].material
        assert result
        if own := extras(material):
            result.json["extras"] = own
        for use in sorted(result.texture_uses(), key=lambda use: use[1] != "baseColorTexture"):
            info = use[0][use[1]]
            name = names[material][info.pop("texCoord", 0)]
            info.get("extensions", {}).get("KHR_texture_transform", {}).pop("texCoord", None)
            look.uv_maps += [name] if name not in look.uv_maps else []
            if index := look.uv_maps.index(name):
                info["texCoord"] = index
