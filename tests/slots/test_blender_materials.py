"""Materials that glTF cannot describe still come out in their colours."""

import bpy
import numpy as np
import pytest
from playset.addon.core.glb import to_glb
from playset.addon.core.png import to_png
from playset.addon.slots.blender import baking
from playset.addon.slots.blender.convert import read_with_blender
from playset.addon.slots.blender.opening import empty_file
from support.artist import (
    checks,
    cube,
    material,
    trip,
)

RED = (0.8, 0.1, 0.05, 1.0)


@pytest.fixture(autouse=True)
def _empty(monkeypatch):
    monkeypatch.setattr(baking, "SIZE", 128)
    empty_file()


def wire(tree, kind, into, output=0, **inputs):
    node = tree.nodes.new(f"ShaderNode{kind}")
    for name, value in inputs.items():
        node.inputs[name].default_value = value
    tree.links.new(node.outputs[output], into)
    return node


def end_of(tree):
    return tree.nodes["Material Output"].inputs["Surface"]


def picture(tree, into, folder, colour=(255, 0, 0)):
    (folder / "picture.png").write_bytes(to_png(np.array([[colour, (0, 0, 0)]] * 2, np.uint8)))
    node = wire(tree, "TexImage", into)
    node.image, node.interpolation = bpy.data.images.load(str(folder / "picture.png")), "Closest"
    return node


def pbr(model):
    return model.materials[0].json["pbrMetallicRoughness"]


def pixels(info, folder):
    (folder / "seen.png").write_bytes(info["index"].image.data)
    image = bpy.data.images.load(str(folder / "seen.png"))
    return np.array(image.pixels).reshape(image.size[1], image.size[0], 4)[::-1]


@pytest.mark.parametrize("uvs", [True, False])
def test_a_procedural_colour_is_baked_where_it_was(tmp_path, uvs):
    paint, tree, shader = material()
    wire(tree, "NewGeometry", wire(tree, "VectorMath", shader.inputs["Base Color"]).inputs[0], "Position")
    cube("a", paint, uvs, location=(0.5, 0.5, 0.5), scale=(0.5, 0.5, 0.5))
    other = cube("b", material("plain")[0], uvs, location=(0.25, 0.25, 0.25), scale=(0.2, 0.2, 0.2))
    other.data.materials.append(paint)
    other.data.polygons[3].material_index = 1
    reading = trip(tmp_path)
    assert checks(reading) == ["material.baked"]
    info = pbr(reading.model)["baseColorTexture"]
    image = pixels(info, tmp_path)
    for node in reading.model.nodes:
        part = node.mesh.primitives[-1]
        uv, place = (
            part.attributes[name][part.triangles].mean(axis=1) for name in ("TEXCOORD_0", "POSITION")
        )
        x, y, z = (place * node.scale + node.translation).T
        seen = image[(uv[:, 1] * 128).astype(int), (uv[:, 0] * 128).astype(int), :3] ** 2.2
        assert seen == pytest.approx(np.column_stack([x, -z, y]), abs=0.03)
    assert "texCoord" not in info
    assert to_glb(read_with_blender(tmp_path / "model.blend").model) == to_glb(reading.model)


def test_bumps_roughness_and_alpha_are_baked(tmp_path):
    paint, tree, shader = material()
    for socket in (
        wire(tree, "Bump", shader.inputs["Normal"], Distance=1).inputs["Height"],
        shader.inputs["Roughness"],
        shader.inputs["Alpha"],
    ):
        wire(tree, "TexNoise", socket)
    shader.inputs["Base Color"].default_value = RED
    cube(material=paint)
    model = trip(tmp_path).model
    normals = pixels(model.materials[0].json["normalTexture"], tmp_path)
    assert normals[..., 0].std() > 0.02 and normals[..., 0].mean() == pytest.approx(0.5, abs=0.05)
    assert pixels(pbr(model)["metallicRoughnessTexture"], tmp_path)[..., 1].mean() == pytest.approx(
        0.5, abs=0.05
    )
    base = pixels(pbr(model)["baseColorTexture"], tmp_path).mean(axis=(0, 1))
    assert base * pbr(model)["baseColorFactor"] == pytest.approx([*RED[:3], 0.5], abs=0.05)


def test_a_recoloured_picture_keeps_its_uvs(tmp_path):
    paint, tree, shader = material()
    picture(tree, wire(tree, "Invert", shader.inputs["Base Color"]).inputs["Color"], tmp_path)
    cube(material=paint)
    model = trip(tmp_path).model
    assert pixels(pbr(model)["baseColorTexture"], tmp_path)[0, :, :3].tolist() == [[0, 1, 1], [1, 1, 1]]
    assert "TEXCOORD_1" not in model.primitives[0].attributes


def test_a_picture_on_a_second_uv_map_with_vertex_colours_is_not_baked(tmp_path):
    paint, tree, shader = material()
    mix = tree.nodes.new("ShaderNodeMix")
    mix.data_type, mix.blend_type, mix.inputs[0].default_value = "RGBA", "MULTIPLY", 1
    tree.links.new(mix.outputs[2], shader.inputs["Base Color"])
    mapping = wire(tree, "Mapping", picture(tree, mix.inputs[6], tmp_path).inputs[0], Scale=(3, 3, 1))
    wire(tree, "UVMap", mapping.inputs[0]).uv_map = "second"
    wire(tree, "VertexColor", mix.inputs[7]).layer_name = "dirt"
    mesh = cube(material=paint).data
    mesh.uv_layers.new(name="second").uv.foreach_set("vector", [0.25] * 48)
    mesh.color_attributes.new("dirt", "FLOAT_COLOR", "POINT").data.foreach_set("color", RED * 8)
    reading = trip(tmp_path)
    info, attributes = pbr(reading.model)["baseColorTexture"], reading.model.primitives[0].attributes
    assert not reading.findings and info["index"].image.data == (tmp_path / "picture.png").read_bytes()
    assert info["extensions"]["KHR_texture_transform"]["scale"] == [3, 3]
    assert np.allclose(attributes["TEXCOORD_0"], (0.25, 0.75)) and np.allclose(attributes["COLOR_0"], RED)


def test_diffuse_under_glossy_is_paint(tmp_path):
    paint, tree, _ = material()
    mix = wire(tree, "MixShader", end_of(tree))
    wire(tree, "BsdfDiffuse", mix.inputs[1], Color=RED)
    wire(tree, "BsdfAnisotropic", mix.inputs[2], Roughness=0.25)
    cube(material=paint)
    model = trip(tmp_path).model
    assert pbr(model) == {"baseColorFactor": pytest.approx(RED), "metallicFactor": 0, "roughnessFactor": 0.25}
    assert "emissiveFactor" not in model.materials[0].json


def test_a_cut_out_leaf_keeps_its_picture(tmp_path):
    paint, tree, _ = material()
    mix = wire(tree, "MixShader", end_of(tree))
    wire(tree, "BsdfTransparent", mix.inputs[1])
    leaf = picture(tree, wire(tree, "BsdfDiffuse", mix.inputs[2]).inputs["Color"], tmp_path)
    tree.links.new(leaf.outputs["Alpha"], mix.inputs[0])
    cube(material=paint)
    reading = trip(tmp_path)
    assert checks(reading) == ["material.translated"] and len(reading.model.images) == 1
    assert reading.model.materials[0].json["alphaMode"] == "BLEND"


def test_a_shader_inside_a_group(tmp_path):
    inside = bpy.data.node_groups.new("toy", "ShaderNodeTree")
    inside.interface.new_socket("Tint", in_out="INPUT", socket_type="NodeSocketColor")
    inside.interface.new_socket("Shader", in_out="OUTPUT", socket_type="NodeSocketShader")
    toon = wire(inside, "BsdfToon", inside.nodes.new("NodeGroupOutput").inputs[0])
    invert = wire(inside, "Invert", toon.inputs["Color"])
    inside.links.new(inside.nodes.new("NodeGroupInput").outputs[0], invert.inputs["Color"])
    paint, tree, _ = material()
    group = tree.nodes.new("ShaderNodeGroup")
    group.node_tree = inside
    group.inputs[0].default_value = RED
    tree.links.new(group.outputs[0], end_of(tree))
    cube(material=paint)
    model = trip(tmp_path).model
    assert pbr(model)["baseColorFactor"] == pytest.approx([0.2, 0.9, 0.95, 1], abs=1e-3) and not model.images


def test_emission_glows(tmp_path):
    paint, tree, _ = material()
    wire(tree, "Emission", end_of(tree), Color=RED)
    cube(material=paint)
    assert trip(tmp_path).model.materials[0].json["emissiveFactor"] == pytest.approx(RED[:3])


def test_a_material_without_nodes_linked_to_the_object(tmp_path):
    paint = bpy.data.materials.new("old")
    paint.diffuse_color = RED
    if paint.node_tree:
        paint.node_tree.nodes.clear()
    slot = cube(material=material()[0]).material_slots[0]
    slot.link = "OBJECT"
    slot.material = paint
    model = trip(tmp_path).model
    assert pbr(model)["baseColorFactor"] == pytest.approx(RED)
    assert "emissiveFactor" not in model.materials[0].json


@pytest.mark.parametrize(
    ("maker", "metallic"), [(b"Blender (stable FBX IO)", 1), (b"FBX SDK/FBX Plugins 202", 0)]
)
def test_only_blender_means_metal_by_fbx_reflectivity(tmp_path, maker, metallic):
    paint, _, shader = material()
    shader.inputs["Metallic"].default_value = 1
    cube(material=paint)
    bpy.ops.export_scene.fbx(filepath=str(path := tmp_path / "a.fbx"))
    path.write_bytes(path.read_bytes().replace(b"Blender (stable FBX IO)", maker))
    assert pbr(read_with_blender(path).model).get("metallicFactor", 1) == metallic
