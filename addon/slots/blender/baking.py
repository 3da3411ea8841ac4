"""Bakes the inputs of a Principled BSDF to pictures, with Cycles, and wires those in instead."""

# Blender's stubs cannot tell one kind of node, socket or data from another by its `type`.
# pyright: reportAttributeAccessIssue=false, reportArgumentType=false

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import bmesh
import bpy
import numpy as np
from bpy.types import Material, Node, Object, Scene
from mathutils import Matrix

from ...core.findings import Finding
from ...core.png import to_png
from .arrays import read
from .shaders import feed, source, surface, upstream
from .shapes import Shape

SIZE = 1024
LARGEST = 2048
MARGIN = 6  # pixels
BAKED_UV = "playset_baked"  # one UV map serves every baked material, since no face has two
COLOURS = ("Base Color", "Emission Color")
# Nodes that only do arithmetic on what they are given.
ARITHMETIC = {
    *("MIX", "MIX_RGB", "MATH", "VECT_MATH", "VALTORGB", "HUE_SAT", "BRIGHTCONTRAST", "GAMMA", "INVERT"),
    *("CURVE_RGB", "CURVE_FLOAT", "MAP_RANGE", "CLAMP", "RGBTOBW", "RGB", "VALUE", "BLACKBODY"),
    *("SEPARATE_COLOR", "COMBINE_COLOR", "SEPXYZ", "COMBXYZ", "GROUP", "GROUP_INPUT", "NORMAL_MAP"),
}


@contextmanager
def workshop() -> Iterator[Scene]:
    """A new scene, current for operators, so that none of the artist's settings count."""
    scene = bpy.data.scenes.new("playset")
    window, before = bpy.context.window, bpy.context.scene
    window.scene = scene
    try:
        yield scene
    finally:
        window.scene = before
        bpy.data.scenes.remove(scene)


def bake(
    material: Material, shader: Node, names: list[str], shapes: list[Shape], scratch: Path
) -> list[Finding]:
    nodes = [node for name in names for node in upstream(shader.inputs[name])]
    pictures = [node for node in nodes if node.type == "TEX_IMAGE"]
    # Pictures that are only recoloured keep the artist's UVs, and so their tiling and sharpness.
    flat = all(n.type in ARITHMETIC or n in pictures for n in nodes) and not any(
        source(n.inputs[0]) or n.projection != "FLAT" or n.image.source == "TILED" for n in pictures
    )
    sharpest = max((max(node.image.size) for node in pictures), default=4)
    size = min(sharpest if flat else max(sharpest, SIZE), LARGEST)
    with workshop() as scene:
        scene.render.engine = "CYCLES"
        scene.cycles.device, scene.cycles.use_denoising = "CPU", False
        scene.cycles.samples = 16 if any(node.type in ("AMBIENT_OCCLUSION", "BEVEL") for node in nodes) else 1
        if flat:
            bpy.ops.mesh.primitive_plane_add()
            bpy.context.object.data.materials.append(material)
            things = [bpy.context.object]
        else:
            things = _unwrapped(scene, material, shapes)
        results = {name: _render(material, shader, name, size) for name in names} if things else {}
    for name in names:
        feed(shader.inputs[name], None)
    for name, pixels in results.items():
        _wire(material, shader, name, pixels, "" if flat else BAKED_UV, scratch)
    if not (baked := [name for name in results if shader.inputs[name].is_linked]):
        return []
    message = f'Material "{material.name}": baked {", ".join(baked)} to {size}×{size} textures.'
    return [Finding("note", "material.baked", message)]


def _unwrapped(scene: Scene, material: Material, shapes: list[Shape]) -> list[Object]:
    """Gives the material's faces a square of their own: the artist's UVs may overlap, or be absent."""
    things = []
    for shape in shapes:
        mesh = shape.mesh
        slots = [i for i, slot in enumerate(mesh.materials) if slot == material]
        own = np.isin(read(mesh.polygons, "material_index", 1, np.int32), slots)
        if not own.any():
            continue
        if not mesh.uv_layers:
            mesh.uv_layers.new(name=f"{BAKED_UV} none").uv.foreach_set(
                "vector", np.zeros(len(mesh.loops) * 2)
            )
        if len(mesh.uv_layers) == 8 and BAKED_UV not in mesh.uv_layers:  # Blender holds no more
            mesh.uv_layers.remove(mesh.uv_layers[-1])
        mesh.uv_layers.active = mesh.uv_layers.get(BAKED_UV) or mesh.uv_layers.new(name=BAKED_UV)
        part = mesh.copy()
        # Generated coordinates are shares of the whole mesh's bounds.
        place, size = mesh.texspace_location.copy(), mesh.texspace_size.copy()
        part.use_auto_texspace, part.texspace_location, part.texspace_size = False, place, size
        editable = bmesh.new()
        editable.from_mesh(part)
        others = [face for face, keep in zip(editable.faces, own, strict=True) if not keep]
        bmesh.ops.delete(editable, geom=others, context="FACES")
        editable.to_mesh(part)
        editable.free()
        part.materials.clear()
        part.materials.append(material)
        thing = bpy.data.objects.new(shape.name, part)
        thing.matrix_world = Matrix(shape.world.tolist())
        scene.collection.objects.link(thing)
        thing.select_set(True)
        things.append((thing, mesh, np.repeat(own, read(mesh.polygons, "loop_total", 1, np.int32))))
    if things:
        bpy.context.view_layer.objects.active = things[0][0]
        bpy.ops.object.mode_set(mode="EDIT")
        bpy.ops.mesh.reveal()
        bpy.ops.mesh.select_all(action="SELECT")
        bpy.ops.uv.smart_project(island_margin=0.01, correct_aspect=False)
        bpy.ops.object.mode_set(mode="OBJECT")
    for thing, mesh, corners in things:
        uv = read(mesh.uv_layers[BAKED_UV].uv, "vector", 2)
        uv[corners] = read(thing.data.uv_layers[BAKED_UV].uv, "vector", 2)
        mesh.uv_layers[BAKED_UV].uv.foreach_set("vector", uv.ravel())
    return [thing for thing, _, _ in things]


def _render(material: Material, shader: Node, name: str, size: int) -> np.ndarray:
    """Linear RGBA, bottom row first; alpha is 0 where no face lies."""
    tree, end = material.node_tree, surface(material)
    target = tree.nodes.new("ShaderNodeTexImage")
    target.image = image = bpy.data.images.new("bake", size, size, alpha=True, float_buffer=True)
    image.generated_color = (0, 0, 0, 0)
    tree.nodes.active = target
    stand_in = tree.nodes.new("ShaderNodeBsdfDiffuse" if name == "Normal" else "ShaderNodeEmission")
    feed(stand_in.inputs["Normal" if name == "Normal" else "Color"], source(shader.inputs[name]))
    feed(end, stand_in.outputs[0])
    bpy.ops.object.bake(type="NORMAL" if name == "Normal" else "EMIT", margin=0, use_clear=False)
    feed(end, shader.outputs[0])
    pixels = np.empty(size * size * 4, np.float32)
    image.pixels.foreach_get(pixels)
    tree.nodes.remove(target)
    bpy.data.images.remove(image)
    return pixels.reshape(size, size, 4)


def _spread(colours: np.ndarray, covered: np.ndarray) -> np.ndarray:
    """Islands grow into the gaps, and the rest takes their mean, so that filtering shows no seams."""
    colours[~covered] = colours[covered].mean(axis=0)
    for _ in range(MARGIN):
        for axis, step in ((0, 1), (0, -1), (1, 1), (1, -1)):
            edge = np.nonzero(np.roll(covered, step, axis) & ~covered)
            colours[edge] = colours[
                tuple((at - step * (i == axis)) % len(covered) for i, at in enumerate(edge))
            ]
            covered[edge] = True
    return colours


def _wire(material: Material, shader: Node, name: str, pixels: np.ndarray, uv: str, scratch: Path) -> None:
    covered = pixels[..., 3] > 0.5
    if not covered.any():
        return
    colours, seen = np.clip(pixels[..., :3], 0, 1), pixels[covered][:, :3]
    if np.ptp(seen, axis=0).max() < 0.002:
        feed(shader.inputs[name], (*np.clip(seen[0], 0, 1).tolist(), 1.0))
        return
    if name == "Emission Color" and seen.max() > 1:
        colours = np.clip(pixels[..., :3] / seen.max(), 0, 1)
        shader.inputs["Emission Strength"].default_value *= float(seen.max())
    if name in COLOURS:
        colours = np.where(colours < 0.0031308, colours * 12.92, 1.055 * colours ** (1 / 2.4) - 0.055)
    elif name != "Normal":
        colours = colours @ np.array([[0.2126], [0.7152], [0.0722]], np.float32).repeat(3, axis=1)
    file = scratch / str(len(bpy.data.images)) / f"{bpy.path.clean_name(f'{material.name} {name}')}.png"
    file.parent.mkdir(exist_ok=True)
    file.write_bytes(to_png(np.round(_spread(colours, covered)[::-1] * 255).astype(np.uint8)))
    tree = material.node_tree
    picture = tree.nodes.new("ShaderNodeTexImage")
    picture.image = bpy.data.images.load(str(file))
    if name not in COLOURS:
        picture.image.colorspace_settings.is_data = True
    if uv:
        coordinates = tree.nodes.new("ShaderNodeUVMap")
        coordinates.uv_map = uv
        feed(picture.inputs[0], coordinates.outputs[0])
    output = picture.outputs["Color"]
    if name == "Normal":
        normal = tree.nodes.new("ShaderNodeNormalMap")
        feed(normal.inputs["Color"], output)
        output = normal.outputs[0]
    feed(shader.inputs[name], output)
