"""The stage: what it leaves in a file, where its camera looks, and how its models and effects move."""

from dataclasses import replace

import bpy
import numpy as np
import pytest
from bpy_extras.object_utils import world_to_camera_view
from hypothesis import given
from hypothesis import strategies as st
from mathutils.kdtree import KDTree
from playset.addon.core import transforms
from playset.addon.core.model import Mesh, Node, Track
from playset.addon.core.pose import Surface, world_matrices
from playset.addon.play.hud.pictures import read_picture
from playset.addon.play.stage.camera import Rig, Shot
from playset.addon.play.stage.effects import Effects
from playset.addon.play.stage.motion import Spring
from playset.addon.play.stage.puppet import Puppet
from playset.addon.play.stage.shapes import Form
from playset.addon.play.stage.space import TO_BLENDER, from_blender, move_points, to_blender
from playset.addon.play.stage.stage import Stage, remove_leftovers
from playset.addon.play.store import Settings
from playset.addon.slots.gltf import read_gltf
from support import models
from support.assets import asset_of
from support.snapshot import changes, snapshot


@pytest.fixture(scope="module")
def figure(tmp_path_factory):
    """Skinned, with a hat that hangs on a bone and swells by a shape key, under an object that moves."""
    model = models.biped()
    top = Node("top")
    for root in model.roots:
        root.parent = top
    brim = models.box((0.5, 0.1, 0.5), paint=models.material())
    brim.targets = [{"POSITION": brim.attributes["POSITION"].copy()}]
    hat = Node("hat", model.bones[-1], np.array([0.1, 0.3, 0.2]), mesh=Mesh("hat", [brim], [0.0]))
    model.nodes = [top, *model.nodes, hat]
    times = np.array([0, model.clip("slash").duration])
    model.clip("slash").tracks += [
        Track(top, "rotation", times, transforms.euler(y=[0, 0.4])),
        Track(top, "translation", times, np.array([[0, 0, 0], [0, 0.5, 0.2]])),
    ]
    model.clip("run").tracks.append(Track(hat, "weights", np.array([0, 0.2]), np.array([[0.0], [1.0]])))
    return asset_of(model, tmp_path_factory.mktemp("figure"))


@pytest.fixture
def stage():
    made = Stage("Test")
    yield made
    made.close()


def evaluated(stage):
    with bpy.context.temp_override(scene=stage.scene, view_layer=stage.scene.view_layers[0]):
        return bpy.context.evaluated_depsgraph_get()


def vertices(stage):
    """Of all that the scene shows, Y-up."""
    points = [
        from_blender(each.matrix_world @ vertex.co)
        for each in evaluated(stage).object_instances
        if each.object.type == "MESH"
        for vertex in each.object.data.vertices
    ]
    return np.array(points)


def farthest(points, others):
    tree = KDTree(len(others))
    for n, point in enumerate(others):
        tree.insert(point, n)
    tree.balance()
    return max(tree.find(point)[2] for point in points)


def fill(stage, figure):
    Puppet(stage, figure)
    Effects(stage, Settings())
    stage.dress(stage.instance("still"), figure)


def test_it_leaves_a_file_as_it_was_even_with_the_same_names_and_library(figure):
    bpy.ops.wm.read_factory_settings()
    with bpy.data.libraries.load(str(figure.blend), link=True) as (_, wanted):
        wanted.collections = ["figure"]
    bpy.context.scene.collection.children.link(wanted.collections[0])
    for name in ("Playset camera", "hat", "top"):
        bpy.data.objects.new(name, None)
    bpy.data.scenes.new("Playset Test")
    bpy.context.view_layer.update()
    before = snapshot()
    stage = Stage("Test")
    fill(stage, figure)
    during = snapshot()
    assert len(during) > len(before) + 20
    assert [key for key in changes(before, during) if key in before] == []
    stage.close()
    stage.close()
    assert changes(before, snapshot()) == []


def test_leftovers_go_from_a_file_that_was_saved_in_play(figure, tmp_path):
    bpy.ops.wm.read_factory_settings()
    before = set(snapshot())
    stage = Stage("Test")
    fill(stage, figure)
    bpy.context.window.scene = stage.scene
    remove_leftovers()
    assert "Playset Test" in bpy.data.scenes  # it is still in use
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "quit.blend"), copy=True)
    bpy.ops.wm.read_factory_settings()
    stage.close()
    bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "quit.blend"))
    assert bpy.data.libraries and bpy.context.scene.name == "Playset Test"
    remove_leftovers()
    assert set(snapshot()) <= before and bpy.context.scene.name == "Scene"


@pytest.mark.parametrize("damage", ["gone", "empty", "half", "glb too"])
def test_a_damaged_library_shows_a_plain_model_and_says_so(figure, tmp_path, stage, damage):
    broken = replace(figure, blend=tmp_path / "broken.blend")
    whole = figure.blend.read_bytes()
    if damage != "gone":
        broken.blend.write_bytes(whole[: len(whole) // 2] if damage == "half" else b"")
    if damage == "glb too":
        broken = replace(broken, glb=broken.blend)
    puppet = Puppet(stage, broken)
    puppet.show(puppet.at("run", 0.1))
    assert [slot for slot, _ in stage.library.failures] == ["figure"]
    assert np.ptp(vertices(stage)[:, 1]) > 1.7


@pytest.mark.parametrize("size", [(1280, 720), (390, 844)])
def test_projection_and_rays_agree_with_blenders_camera(stage, size):
    stage.resize(*size)
    stage.point_camera((35, 37, 41), (0, 0.4, 0), 44)
    evaluated(stage)
    for point in np.random.default_rng(1).uniform(-20, 20, (20, 3)):
        x, y, _ = world_to_camera_view(stage.scene, stage.camera, to_blender(point))
        assert stage.project(point) == pytest.approx((x * size[0], (1 - y) * size[1]), abs=0.05)
        origin, way = stage.ray(*stage.project(point))
        assert way == pytest.approx(transforms.unit(point - origin))
    assert stage.project((70, 74, 82)) is None


@pytest.mark.parametrize("look", ["fast", pytest.param("rich", marks=pytest.mark.soak)])
def test_the_background_comes_out_in_its_colour(stage, tmp_path, look):
    stage.set_look(look)
    stage.resize(8, 8)
    stage.lighting.set_background("#f1e9d4")
    stage.scene.render.filepath = str(tmp_path / "sky.png")
    bpy.ops.render.render(write_still=True, scene=stage.scene.name)
    image = bpy.data.images.load(stage.scene.render.filepath)
    assert np.array(image.pixels[:3]) * 255 == pytest.approx((0xF1, 0xE9, 0xD4), abs=1.01)
    assert stage.scene.eevee.use_shadows  # which a new scene does not
    assert not stage.scene.world.sun_threshold  # a second sun would double the cost of shadows


def assert_poses_match(stage, asset, clips, within):
    model, puppet = read_gltf(asset.glb).model, Puppet(stage, asset)
    for name in clips:
        clip = model.clip(name)
        for seconds in (0.3 * clip.duration, 0.8 * clip.duration):
            puppet.show(puppet.at(name, seconds))
            assert farthest(Surface(model).at(clip, seconds), vertices(stage)) < within


def test_a_puppet_takes_the_poses_of_its_file(figure, stage):
    assert_poses_match(stage, figure, ("slash", "idle"), 0.02)


@pytest.mark.parametrize("file", ["robot.glb", "fox.glb"])
def test_artists_models_take_their_poses(shared, tmp_path, request, file):
    model = read_gltf(shared / "models" / file).model
    model.clips = model.clips[:2]
    asset, size = asset_of(model, tmp_path), np.ptp(Surface(model).at(), axis=0).max()
    assert_poses_match(request.getfixturevalue("stage"), asset, [c.name for c in model.clips], 0.02 * size)


def test_a_puppet_knows_where_its_parts_are_and_moves_shape_keys(figure, stage):
    model, puppet = read_gltf(figure.glb).model, Puppet(stage, figure)
    stage.place(puppet.root, (3, 0, 1))
    puppet.show(puppet.at("slash", 0.2))
    place = world_matrices(model, model.clip("slash"), 0.2)[0, model.nodes.index(model.node("hat")), :3, 3]
    assert puppet.position(puppet.find("^hat")[0]) == pytest.approx(np.add(place, (3, 0, 1)), abs=0.01)
    keys = next(thing for thing in stage.scene.objects if thing.name.startswith("hat")).data.shape_keys
    assert keys.key_blocks[1].value == 0
    puppet.show(puppet.blend(puppet.at("idle", 0), puppet.at("run", 0.25), 0.5))
    assert keys.key_blocks[1].value == pytest.approx(0.5)


@given(st.floats(0.2, 1), st.sampled_from([10, 30, 144]))
def test_a_spring_moves_the_same_at_any_frame_rate(damping, rate):
    coarse, fine = Spring(100, 5, damping), Spring(100, 5, damping)
    for _ in range(rate // 2):
        fine.step(0, 1 / rate)
    assert fine.value == pytest.approx(coarse.step(0, 0.5), abs=0.01)


def test_a_shot_puts_its_subject_where_it_says(stage):
    Rig(stage, Settings()).update(Shot(2, 3, 4, 0.5, 0.3, 20, 38, 0.2, 0.1), 0)
    assert stage.project((2, 3, 4)) == pytest.approx((0.7 * stage.width, 0.6 * stage.height))


@pytest.mark.parametrize("reduced", [False, True])
def test_reduced_motion_removes_shake_and_debris_but_not_rings(stage, reduced):
    settings, shot = Settings(reduced_motion=reduced), Shot(0, 0, 0, 0, 0.5, 20, 38)
    rig, effects = Rig(stage, settings), Effects(stage, settings)
    rig.update(shot, 0)
    eye = stage.eye
    rig.kick(1, 0, 0)
    rig.shake(1)
    effects.burst(effects.chunks, (0, 2, 0), 9, ["#ff0000"], size=0.3, life=1)
    effects.strokes.ring((0, 0, 0), 3, 1, 1, "#ffffff")
    rig.update(shot, 0.05)
    effects.update(0.05)
    assert (stage.eye == eye, effects.chunks.alive, effects.strokes.alive) == (
        reduced,
        0 if reduced else 9,
        1,
    )


def test_debris_stays_on_the_floor_and_then_goes(stage):
    effects = Effects(stage, Settings())
    effects.burst(effects.chunks, (0, 3, 0), 30, ["#ff0000"], size=0.3, life=2, speed=4)
    for _ in range(60):
        effects.update(1 / 60)
    points = vertices(stage) @ TO_BLENDER
    assert points[:, 2].min() > -0.5 and points[:, 2].max() < 2 and np.ptp(points[:, 0]) > 2
    for _ in range(100):
        effects.update(1 / 60)
    assert not vertices(stage).any()


@pytest.mark.parametrize("count", [30, 9000])
def test_moved_points_take_their_bounds_and_normals_along(stage, count):
    dice = np.random.default_rng(0)
    form = Form(dice.random((count, 3)), np.arange(count).reshape(-1, 3))
    thing = stage.add("moved", stage.mesh("moved", form), changing=True)
    for reach in (2, 5, 3):
        points = dice.uniform(0, reach, (count, 3)).astype(np.float32)
        move_points(thing.data, points)
        shown = thing.evaluated_get(evaluated(stage))
        normal = transforms.unit(np.cross(points[1] - points[0], points[2] - points[0]))
        assert np.array(shown.bound_box).max(axis=0) == pytest.approx(points.max(axis=0))
        assert shown.data.polygon_normals[0].vector[:] == pytest.approx(normal, abs=1e-4)


def test_a_pool_reaches_no_further_than_what_it_shows(stage):
    effects = Effects(stage, Settings())
    effects.burst(effects.puffs, (40, 5, 40), 3, ["#ffffff"], size=0.5, life=1.0)
    effects.update(0.1)
    assert np.ptp(np.array(effects.puffs.thing.evaluated_get(evaluated(stage)).bound_box), axis=0).max() < 2


def test_reading_a_picture_does_not_disturb_the_scene(stage, tmp_path):
    image = bpy.data.images.new("dot", 4, 4)
    image.save(filepath=str(tmp_path / "dot.png"))
    bpy.data.images.remove(image)
    evaluated(stage)
    seen = []
    bpy.app.handlers.depsgraph_update_post.append(handler := lambda *_: seen.append(1))
    try:
        assert read_picture(str(tmp_path / "dot.png"), 4).shape == (4, 4, 4)
        assert read_picture(str(tmp_path / "none.png"), 4) is None
        evaluated(stage)
    finally:
        bpy.app.handlers.depsgraph_update_post.remove(handler)
    assert not seen
