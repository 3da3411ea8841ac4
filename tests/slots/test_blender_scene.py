"""Objects, meshes and clips come out of Blender as Blender shows them."""

import bpy
import numpy as np
import pytest
from playset.addon.core import compat
from playset.addon.core.findings import Refusal
from playset.addon.core.glb import to_glb
from playset.addon.slots.blender.convert import read_with_blender
from playset.addon.slots.blender.opening import empty_file
from support.artist import (
    act,
    add,
    blender_points,
    checks,
    cube,
    gap,
    points,
    rig,
    saved,
    skin,
    trip,
)

ARM = {"upper": (None, (0, 0, 0), (0, 0.1, 1)), "lower": ("upper", (0, 0.1, 1), (0, 0, 2))}


@pytest.fixture(autouse=True)
def _empty():
    empty_file()


def test_only_what_renders_is_kept(tmp_path):
    body = cube("body")
    body["team"], body["stats"] = "red", {"speed": [1.5, 2.0]}
    add("muzzle", parent=body, location=(0, -2, 1))
    add("camera", bpy.data.cameras.new("camera"))
    add("lamp", bpy.data.lights.new("lamp", "SUN"))
    cube("hidden", hide_render=True)
    cube("out of the way", hide_viewport=True, location=(5, 0, 0))
    rig(ARM).pose.bones[0].custom_shape = cube("widget")
    drafts, draft = bpy.data.collections.new("drafts"), cube("draft")
    draft.users_collection[0].objects.unlink(draft)
    drafts.objects.link(draft)
    bpy.context.scene.collection.children.link(drafts)
    bpy.context.view_layer.layer_collection.children["drafts"].exclude = True
    model = trip(tmp_path).model
    assert {n.name for n in model.nodes} == {"body", "muzzle", "out of the way", "rig", "upper", "lower"}
    assert model.node("muzzle").parent is model.node("body")
    assert model.node("muzzle").translation == pytest.approx([0, 1, 2])
    assert model.node("out of the way").translation == pytest.approx([5, 0, 0])
    assert model.node("body").extras == {"team": "red", "stats": {"speed": [1.5, 2.0]}}


def test_modifiers_mirrors_and_shear(tmp_path):
    parent = cube("parent", scale=(-1, 3, 1))
    parent.modifiers.new("more", "ARRAY")
    child = cube("child", location=(4, 0, 0), rotation_euler=(0, 0, 0.7))
    child.parent, child.matrix_parent_inverse = parent, child.matrix_basis.copy()
    expected = blender_points()
    model = trip(tmp_path).model
    assert model.triangle_count == 36
    assert gap(points(model), expected) < 1e-4


def test_instances_curves_and_text_become_meshes(tmp_path):
    kit, post = bpy.data.collections.new("kit"), cube("post")
    post.users_collection[0].objects.unlink(post)
    kit.objects.link(post)
    for x in (5, 9):
        add(f"fence {x}", instance_type="COLLECTION", instance_collection=kit, location=(x, 0, 0))
    add("sign", bpy.data.curves.new("sign", "FONT"))
    bpy.ops.curve.primitive_bezier_circle_add()
    bpy.context.object.name, bpy.context.object.data.bevel_depth = "ring", 0.1
    cube("stud", parent=cube("field", instance_type="VERTS", show_instancer_for_render=False))
    model = trip(tmp_path).model
    assert model.node("post").mesh is model.node("post.002").mesh
    assert model.node("post").world_matrix()[0, 3] == 5
    assert model.node("sign").mesh and model.node("ring").mesh
    studs = [node for node in model.nodes if node.mesh and node.parent is model.node("field")]
    assert len(studs) == 8 and len({node.mesh for node in studs}) == 1
    assert sum(bool(node.mesh) for node in model.nodes) == 12


def test_shape_keys_pass_through_modifiers_and_animate(tmp_path):
    body = cube()
    body.shape_key_add(name="Basis")
    key = body.shape_key_add(name="tall")
    for point in key.data:
        point.co.z *= 2
    body.modifiers.new("more", "ARRAY")
    act(body.data.shape_keys, "grow", {(key, "value"): {1: 0.0, 13: 1.0}})
    key.value = 0.25
    model = trip(tmp_path).model
    (primitive,) = model.primitives
    assert len(primitive.triangles) == 24
    assert primitive.targets[0]["POSITION"] == pytest.approx(primitive.attributes["POSITION"] * (0, 1, 0))
    assert (model.meshes[0].weights, model.meshes[0].extras) == ([0.25], {"targetNames": ["tall"]})
    (track,) = model.clip("grow").tracks
    assert (track.path, track.values[0, 0], track.values[-1, 0]) == ("weights", 0, 1)


def test_every_influence_is_kept_and_none_is_invented(tmp_path):
    body = skin(rig({f"b{i}": (None, (i, 0, 0), (i, 0, 1)) for i in range(6)}))
    for group in body.vertex_groups:
        group.add([0], 0.5, "REPLACE")
        group.remove([1])
    attributes = trip(tmp_path).model.primitives[0].attributes
    weights = np.hstack([attributes["WEIGHTS_0"], attributes["WEIGHTS_1"]])
    assert (weights > 0).sum(axis=1)[:3].tolist() == [6, 0, 1]


@pytest.mark.parametrize("fps", [8, 24, 29.97, 120])
def test_unassigned_actions_are_clips_of_exact_length_with_ik_baked(tmp_path, fps):
    render = bpy.context.scene.render
    render.fps, render.fps_base = round(fps), round(fps) / fps
    arm = rig(ARM | {"goal": (None, (0, 0, 2), (0, 1, 2))}, location=(1, 2, 3), scale=(2, 2, 2))
    skin(arm).location = (0.2, 0, 0)
    arm.hide_render = True
    solver = arm.pose.bones["lower"].constraints.new("IK")
    solver.target, solver.subtarget = arm, "goal"
    goal = arm.pose.bones["goal"]
    act(arm, "spin", {(goal, "rotation_quaternion"): {0: (1, 0, 0, 0), 4: (0, 1, 0, 0)}})
    goal.rotation_quaternion = (1, 0, 0, 0)
    act(arm, "reach", {(goal, "location"): {-3: (0, 0, 0), 10.4: (0.5, 0.5, -1)}}, assigned=True)
    expected = {frame: blender_points(frame) for frame in (-3, 4, 10.4)}
    goal.rotation_quaternion = (0, 0, 1, 0)  # left over from the other action
    model = trip(tmp_path).model
    assert {c.name: c.duration for c in model.clips} == pytest.approx({"reach": 13.4 / fps, "spin": 4 / fps})
    for frame, where in expected.items():
        assert gap(points(model, "reach", (frame + 3) / fps), where) < 1e-3


def test_object_actions_steps_and_strays(tmp_path):
    door, lamp = cube("door"), add("lamp", bpy.data.lights.new("lamp", "SUN"))
    act(door, "open", {(door, "location"): {0: (0, 0, 0), 12: (3, 0, 0)}})
    blink = act(door, "blink", {(door, "scale"): {0: (1, 1, 1), 12: (0, 0, 0)}}, assigned=True)
    for curve in compat.action_curves(blink)[0][1]:
        curve.keyframe_points[0].interpolation = "CONSTANT"
    act(lamp, "sweep", {(lamp, "location"): {0: (0, 0, 0), 12: (3, 0, 0)}}, assigned=True)
    door.location = (0, 0, 0)
    bpy.context.scene.frame_set(0)
    model = trip(tmp_path).model
    assert [clip.name for clip in model.clips] == ["blink", "open"]
    assert points(model, "open", 0.5)[:, 0].max() == pytest.approx(4)
    assert [points(model, "blink", time).max() for time in (0.49, 0.5)] == pytest.approx([1, 0])


def test_a_rig_that_hangs_from_its_own_mesh(tmp_path):
    arm = rig(ARM)
    body = skin(arm)
    body.parent, body.location, arm.parent = None, (1, 0, 0), body
    arm.pose.bones["lower"].rotation_quaternion = (0.8, 0.6, 0, 0)
    expected = blender_points()
    assert gap(points(trip(tmp_path).model), expected) < 1e-4


def test_an_fbx_take_that_moves_two_objects_is_one_clip(tmp_path):
    for name in ("left", "right"):
        thing = cube(name)
        act(thing, name, {(thing, "location"): {1: (0, 0, 0), 25: (0, 0, 2)}}, assigned=True)
    bpy.context.scene.frame_end = 25
    path = tmp_path / "pair.fbx"
    bpy.ops.export_scene.fbx(
        filepath=str(path), bake_anim_use_all_actions=False, bake_anim_use_nla_strips=False
    )
    (clip,) = read_with_blender(path).model.clips
    assert (clip.name, clip.duration) == ("Scene", pytest.approx(1))
    assert {track.node.name for track in clip.tracks} == {"left", "right"}


def test_objects_in_no_scene(tmp_path):
    arm = rig(ARM)
    body = skin(arm)
    wave = act(arm, "wave", {(arm.pose.bones[0], "location"): {0: (0, 0, 0), 25: (1, 0, 0)}})
    bpy.data.libraries.write(str(tmp_path / "chosen.blend"), {arm, body, wave}, fake_user=True)
    model = read_with_blender(tmp_path / "chosen.blend").model
    assert model.clip("wave").duration == pytest.approx(25 / 24)
    assert model.triangle_count == 2


def test_scenes(tmp_path):
    cube("first")
    bpy.data.scenes.new("Other").collection.objects.link(bpy.data.objects.new("second", bpy.data.meshes[0]))
    path = saved(tmp_path)
    reading = read_with_blender(path)
    assert [node.name for node in reading.model.nodes] == ["first"] and "file.scenes" in checks(reading)
    assert [node.name for node in read_with_blender(path, "Other").model.nodes if node.mesh] == ["second"]
    with pytest.raises(Refusal, match="Other, Scene"):
        read_with_blender(path, "Third")


def test_scripts_and_python_drivers_do_not_run(tmp_path):
    script = bpy.data.texts.new("setup.py")
    script.write(f"open({str(tmp_path / 'ran')!r}, 'w').close()")
    script.use_module = True
    driver = cube().driver_add("location", 0).driver
    driver.expression = "[7][0] + frame"
    reading = trip(tmp_path)
    assert "file.drivers" in checks(reading)
    assert [path.name for path in tmp_path.iterdir()] == ["model.blend"]


def test_a_file_saved_in_edit_mode(tmp_path):
    cube()
    bpy.ops.object.mode_set(mode="EDIT")
    bpy.ops.mesh.subdivide()
    assert trip(tmp_path).model.triangle_count == 48


@pytest.mark.parametrize(("name", "count"), [("dragon.blend", 5), ("skeleton.fbx", 5), ("tank.fbx", 4)])
def test_real_files_move_as_in_blender(shared, name, count):
    path = shared / "models" / name
    model = read_with_blender(path).model
    assert len(model.clips) == count
    (bpy.ops.import_scene.fbx if name.endswith("fbx") else bpy.ops.wm.open_mainfile)(filepath=str(path))
    arm = next(thing for thing in bpy.data.objects if thing.animation_data)
    arm.animation_data.use_nla = False
    for clip in model.clips[1:3]:
        for bone in arm.pose.bones:
            bone.matrix_basis.identity()
        action = next(action for action in bpy.data.actions if action.name.endswith(clip.name))
        compat.assign_action(arm, action, compat.action_curves(action)[0][0])
        expected = blender_points(action.frame_range[0] + 9)
        assert gap(points(model, clip.name, 9 / bpy.context.scene.render.fps), expected) < 2e-3
    assert to_glb(read_with_blender(path).model) == to_glb(model)
