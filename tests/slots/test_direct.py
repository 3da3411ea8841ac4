"""A model that is made directly shows and moves as the work of Blender's importer does."""

import bpy
import numpy as np
import pytest
from playset.addon.core import transforms
from playset.addon.core.glb import to_glb
from playset.addon.core.model import Clip, Image, Node, Primitive, Texture, Track
from playset.addon.core.png import to_png
from playset.addon.slots.blender.arrays import corner_normals, positions, read
from playset.addon.slots.blender.library import write_blend
from playset.addon.slots.blender.materials import PAINT
from playset.addon.slots.direct.plain import is_light, is_plain
from playset.addon.slots.fit.mend import mend
from playset.addon.slots.gltf import read_gltf
from support import models


def wiring(socket):
    if not socket.is_linked:
        return np.round(np.array(getattr(socket, "default_value", 0), float), 5).tolist()
    node, output = socket.links[0].from_node, socket.links[0].from_socket
    if node.type in PAINT:  # since 5.3 the importer names the first layer, in another kind of node
        return "paint", output.name, getattr(node, "attribute_name", None) or node.layer_name or "Color"
    settings = ("operation", "blend_type", "extension", "interpolation", "uv_map", "space")
    image = getattr(node, "image", None)
    return (
        (node.type, output.name, [getattr(node, name, None) for name in settings]),
        image and (image.packed_file.data, image.colorspace_settings.name, image.alpha_mode),
        {each.identifier: wiring(each) for each in node.inputs if each.enabled},
    )


def paint(material):
    nodes = material.node_tree.nodes
    shown = getattr(nodes.active, "image", None)
    return (
        wiring(next(node for node in nodes if node.type == "OUTPUT_MATERIAL").inputs[0]),
        np.round([*material.diffuse_color, material.metallic, material.roughness], 5).tolist(),
        (material.use_backface_culling, material.surface_render_method, shown and shown.packed_file.data),
    )


def corners(thing):
    """Place, normal, and all that is painted on each corner, as Blender has them now."""
    thing = thing.evaluated_get(bpy.context.evaluated_depsgraph_get())
    mesh, matrix = thing.data, np.array(thing.matrix_world)
    places = transforms.apply(matrix, positions(mesh))[read(mesh.loops, "vertex_index", dtype=np.int32)]
    normals = transforms.unit(corner_normals(mesh) @ np.linalg.inv(matrix[:3, :3]))
    layers = [read(layer.uv, "vector", 2) for layer in mesh.uv_layers]
    layers += [read(layer.data, "color", 4) for layer in mesh.color_attributes]
    slots = read(mesh.polygons, "material_index", dtype=np.int32).repeat(3)
    return places, normals, np.column_stack([*layers, slots])


def seen(glb, draft):
    write_blend(glb, blend := glb.with_suffix(".blend"), "hero", draft=draft)
    with bpy.data.libraries.load(str(blend)) as (_, wanted):
        wanted.collections = ["hero"]
    scene, things = bpy.context.scene, list(wanted.collections[0].objects)
    scene.collection.children.link(wanted.collections[0])
    meshes = sorted((thing for thing in things if thing.type == "MESH"), key=lambda thing: thing.name)
    facts = {
        thing.name: (thing.type, thing.parent_bone, thing.pose and thing.pose.bones.keys())
        for thing in things
    }
    facts["paints"] = [[*map(paint, thing.data.materials)] for thing in meshes]
    poses = [[*map(corners, meshes)]]
    lanes = [lane for thing in things if thing.animation_data for lane in thing.animation_data.nla_tracks]
    facts["clips"] = sorted((lane.id_data.name, lane.name) for lane in lanes)
    for clip in sorted({lane.name for lane in lanes})[:4]:
        for lane in (lane for lane in lanes if lane.name == clip):
            data, strip = lane.id_data.animation_data, lane.strips[0]
            data.action = strip.action
            if hasattr(data, "action_slot"):
                data.action_slot = strip.action_slot
        for frame in (7, 22):
            scene.frame_set(frame, subframe=0.4)
            poses.append([*map(corners, meshes)])
    return facts, [mesh for pose in poses for mesh in pose]


def assert_alike(model, folder):
    mend(model)
    (glb := folder / "a.glb").write_bytes(to_glb(model))
    assert is_plain(read_gltf(glb).model)
    (facts, meshes), (their_facts, their_meshes) = seen(glb, True), seen(glb, False)
    assert facts == their_facts
    size = max(np.abs(places).max() for places, _, _ in their_meshes)
    for ours, theirs in zip(meshes, their_meshes, strict=True):
        assert np.abs(ours[0] - theirs[0]).max() < 2e-4 * size
        # Rounding decides whether a face that is all but flat is shaded flat, which shows once it bends.
        assert np.mean(np.abs(ours[1] - theirs[1]).max(axis=1) > 0.01) < 0.02
        assert np.abs(ours[2] - theirs[2]).max() < 1e-6


def texture(seed, **sampler):
    pixels = np.random.default_rng(seed).integers(0, 256, (4, 4, 3), np.uint8)
    return {"index": Texture(Image(f"picture {seed}", to_png(pixels)), sampler)}


def painted(**json):
    material = models.material()
    material.json |= json
    return models.crate(paint=material)


@pytest.mark.parametrize("vertex_colours", [0, 3])
@pytest.mark.parametrize(
    "json",
    [
        {"doubleSided": True, "emissiveFactor": [0.2, 0.4, 0.1]},
        {"pbrMetallicRoughness": {}, "normalTexture": texture(1) | {"scale": 0.5}},
        {
            "pbrMetallicRoughness": {
                "baseColorTexture": texture(1, magFilter=9728, minFilter=9984, wrapS=33648, wrapT=33648),
                "baseColorFactor": [1, 0.5, 0.2, 0.3],
                "metallicRoughnessTexture": texture(2, magFilter=9728, minFilter=9729),
                "roughnessFactor": 0.4,
            },
            "emissiveTexture": texture(3, wrapS=33071, wrapT=33071),
            "emissiveFactor": [0.5, 0.5, 0.5],
        },
    ],
)
def test_materials(tmp_path, json, vertex_colours):
    model = painted(**json)
    table = model.primitives[0].attributes
    if vertex_colours:
        table["COLOR_0"] = np.random.default_rng(0).random((len(table["POSITION"]), 3), np.float32)
    assert is_light(model)
    assert_alike(model, tmp_path)


def test_shared_mirrored_and_untidy_meshes(tmp_path):
    model = models.crate(paint=models.material(), cuts=2)
    mesh, whole = model.meshes[0], model.primitives[0]
    untidy = np.vstack([whole.triangles[:6], whole.triangles[:1, ::-1], [[0, 0, 1]]]).astype(np.uint32)
    bare = {"POSITION": whole.attributes["POSITION"] + 2}
    mesh.primitives += [
        Primitive(whole.attributes, untidy, models.material((1, 0, 0, 1))),
        Primitive(bare, whole.triangles, whole.material),
    ]
    turn, scale = transforms.euler(0.3, 1, 2), np.array([-1, 2, 0.5])
    model.nodes.append(Node("again", model.nodes[0], np.array([1.0, 2, 3]), turn, scale, mesh))
    assert_alike(model, tmp_path)


@pytest.mark.parametrize("interpolation", ["LINEAR", "STEP", "CUBICSPLINE"])
def test_a_rig_that_rests_off_its_bind_pose_and_carries_things(tmp_path, interpolation):
    model, random = models.biped(2), np.random.default_rng(1)
    for primitive in model.primitives:
        primitive.material = primitive.material or models.material()
    bone = model.bones[2]
    bone.rotation, bone.scale = transforms.euler(0.3, 0.2, 0.1), np.array([1, 1.2, 0.9])
    mesh = models.crate((0.2, 0.3, 0.4), models.material()).meshes[0]
    model.nodes.append(hat := Node("hat", bone, np.array([0.1, 0.2, 0.3]), transforms.euler(1, 2), mesh=mesh))
    times, rows = np.array([0, 0.2, 0.5]), 9 if interpolation == "CUBICSPLINE" else 3
    tracks = [
        Track(node, path, times, values, interpolation)
        for node in (hat, bone)
        for path, values in (
            ("translation", random.normal(size=(rows, 3))),
            ("rotation", transforms.unit(random.normal(size=(rows, 4)))),
            ("scale", random.uniform(0.5, 2, (rows, 3))),
        )
    ]
    model.clips.append(Clip("dance", tracks))
    assert not is_light(model)
    assert_alike(model, tmp_path)


@pytest.mark.soak
@pytest.mark.parametrize("name", ["fox.glb", "mannequiny.glb", "robot.glb"])
def test_artists_files(shared, tmp_path, name):
    assert_alike(read_gltf(shared / "models" / name).model, tmp_path)


@pytest.mark.parametrize(
    "json",
    [
        {"alphaMode": "MASK"},
        {"name": "\ud800"},
        {"emissiveFactor": [1, 1]},
        {"emissiveTexture": {"texCoord": 0}},
        {"normalTexture": texture(1) | {"scale": "1"}},
        {"pbrMetallicRoughness": {"roughnessFactor": None}},
        {"emissiveTexture": texture(1, wrapS=[], wrapT=[])},
        {"extensions": {"KHR_materials_unlit": {}}},
        {"occlusionTexture": texture(1)},
        {"emissiveTexture": texture(1) | {"texCoord": 1}},
        {"emissiveTexture": texture(1) | {"extensions": {"KHR_texture_transform": {"rotation": 1}}}},
        {"emissiveTexture": texture(1, wrapS=33071)},
    ],
)
def test_any_other_material_is_left_to_the_importer(json):
    assert not is_plain(painted(**json))
