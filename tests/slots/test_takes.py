"""Animation-only files move a model as they move their own skeleton."""

import bpy
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from playset.addon.core import transforms
from playset.addon.core.findings import Refusal
from playset.addon.core.model import Clip, Model, Node, Skin, Track
from playset.addon.core.pose import world_matrices
from playset.addon.slots.blender.convert import read_with_blender
from playset.addon.slots.blender.opening import empty_file
from playset.addon.slots.gltf import read_gltf
from playset.addon.slots.takes import add_take
from support import artist

JOINTS = {"Hips": (None, (0, 1, 0)), "Spine": ("Hips", (0, 1.3, 0.02)), "Head": ("Spine", (0, 1.6, 0))}
for side, x in (("Left", 1), ("Right", -1)):
    JOINTS |= {
        f"{side}Arm": ("Spine", (0.2 * x, 1.5, 0)),
        f"{side}ForeArm": (f"{side}Arm", (0.5 * x, 1.5, 0)),
        f"{side}Hand": (f"{side}ForeArm", (0.8 * x, 1.5, 0)),
        f"{side}Leg": ("Hips", (0.1 * x, 0.9, 0)),
        f"{side}Foot": (f"{side}Leg", (0.1 * x, 0.1, 0)),
    }
TIMES = np.linspace(0, 1, 31)


def skeleton(prefix="", unit=1.0, axes=None, yaw=0.0):
    """`axes` is a random generator that turns each bone's own axes anyhow."""
    top = Node("Armature", rotation=transforms.euler(y=yaw), scale=np.full(3, unit))
    bones, rests = {}, {None: np.eye(4)}
    for name, (parent, place) in JOINTS.items():
        rests[name] = transforms.compose(
            place, transforms.unit(axes.normal(size=4)) if axes else (0, 0, 0, 1)
        )
        local = transforms.decompose(np.linalg.inv(rests[parent]) @ rests[name])
        bones[name] = Node(prefix + name, bones.get(parent, top), *local)
    top.skin = Skin(list(bones.values()), np.linalg.inv([bone.world_matrix() for bone in bones.values()]))
    return Model([top, *bones.values()])


def dance(model, random, name="mixamo.com"):
    tracks = []
    for bone in model.bones:
        swing = transforms.turn(random.normal(size=3), np.sin(TIMES * 5 + 1))
        tracks.append(Track(bone, "rotation", TIMES, transforms.multiply(bone.rotation, swing)))
    hips = model.bones[0]
    tracks.append(Track(hips, "translation", TIMES, hips.translation + np.outer(TIMES + 0.3, (0.2, -0.3, 2))))
    model.clips.append(Clip(name, tracks))
    return model


def joints(model, clip):
    return world_matrices(model, model.clip(clip), TIMES)[:, 1:, :3, 3]


def lower_arms(model):
    for side, sign in (("Left", -1), ("Right", 1)):
        arm = next(bone for bone in model.bones if bone.name.endswith(f"{side}Arm"))
        axis = np.linalg.inv(arm.world_matrix())[:3, :3] @ (0, 0, 1)
        arm.rotation = transforms.multiply(arm.rotation, transforms.turn(axis, sign * 0.8))


@given(st.integers(0, 999), st.sampled_from([1, 100, 0.01]), st.booleans(), st.sampled_from([0, 1, 2]))
def test_any_unit_bone_axes_facing_and_rest_pose(seed, unit, a_pose, quarters):
    random = np.random.default_rng(seed)
    take, model = dance(skeleton("mixamorig1:", axes=random), random), skeleton("mixamorig:", axes=random)
    expected = joints(take, "mixamo.com")
    take.nodes[0].scale, take.nodes[0].rotation = np.full(3, unit), transforms.euler(y=quarters * np.pi / 2)
    if a_pose:
        lower_arms(model)
    assert [finding.level for finding in add_take(model, take, "run")] == ["note"]
    assert joints(model, "run") == pytest.approx(expected, abs=2e-3)
    assert model.clip("run").duration == pytest.approx(1)


@given(st.integers(0, 999))
def test_a_take_that_rests_in_a_frame_of_its_motion(seed):
    take, model = (skeleton(axes=np.random.default_rng(seed)) for _ in range(2))
    for track in dance(take, np.random.default_rng(seed)).clips[0].tracks:
        setattr(track.node, track.path, track.values[0])
    add_take(model, take, "crouch")
    assert joints(model, "crouch") == pytest.approx(joints(take, "mixamo.com"), abs=2e-3)


def test_names():
    random, model = np.random.default_rng(0), skeleton("mixamorig")
    add_take(model, dance(dance(skeleton("rig:"), random, "walk"), random, "jump"), "moves")
    take = dance(skeleton(), random)
    take.clips.append(Clip("Take 001", [Track(take.bones[0], "scale", TIMES, np.ones((31, 3)))]))
    add_take(model, take, "walk")
    assert [clip.name for clip in model.clips] == ["jump", "walk"]


def test_too_few_matching_bones():
    take = dance(skeleton(), np.random.default_rng(0))
    with pytest.raises(Refusal, match="0 of the 13 bones"):
        add_take(skeleton("other"), take, "run")
    model = skeleton()
    for name in ("Head", "LeftHand", "RightHand"):
        model.node(name).name = "x"
    assert "10 of the 13" in add_take(model, take, "run")[0].message


def test_an_fbx_take_in_centimetres_on_a_glb_model(tmp_path):
    def build(prefix, unit):
        empty_file()
        places = {name: np.array([x, -z, y]) / unit for name, (_, (x, y, z)) in JOINTS.items()}
        tail = np.array([0, 0.05, 0.1]) / unit
        bones = {prefix + n: (p and prefix + p, places[n], places[n] + tail) for n, (p, _) in JOINTS.items()}
        arm = artist.rig(bones, "Armature", scale=[unit] * 3)
        return arm, artist.skin(arm, 0.1 / unit)

    build("mixamorig:", 1)
    bpy.ops.export_scene.gltf(filepath=str(tmp_path / "hero.glb"))
    arm, body = build("mixamorig1:", 0.01)
    keys = {
        (bone, "rotation_quaternion"): {1: (1, 0.1, 0, 0), 25: (1, 0.3, 0.2, -0.2)} for bone in arm.pose.bones
    }
    artist.act(
        arm, "mixamo.com", keys | {(arm.pose.bones[0], "location"): {1: (0, 0, 0), 25: (10, -20, 90)}}, True
    )
    expected = artist.blender_points(13)
    bpy.data.objects.remove(body)
    bpy.ops.export_scene.fbx(
        filepath=str(tmp_path / "run.fbx"), primary_bone_axis="X", secondary_bone_axis="Z"
    )
    model = read_gltf(tmp_path / "hero.glb").model
    add_take(model, read_with_blender(tmp_path / "run.fbx").model, "run")
    assert artist.gap(artist.points(model, "run", 0.5), expected) < 5e-3
