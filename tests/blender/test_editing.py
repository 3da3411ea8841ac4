"""Edit, Save to Slot, and the buttons under a finding."""

import json
import shutil
from pathlib import Path

import bmesh
import bpy
import numpy as np
import pytest
from playset.addon.core.glb import to_glb
from playset.addon.core.pose import Surface
from playset.addon.slots.fit.run import Fit
from playset.addon.slots.gltf import read_gltf
from playset.addon.slots.spec import Sidecar, Spec
from playset.addon.ui import copies, guides, pointing, session
from playset.addon.ui.building import BuildTask
from support import models, studio
from support.snapshot import changes, snapshot

SHEET = """
[hero]
height = 3
shape = "creature"
pivot = "ground"
clips = ["idle", "run", "slash"]
sockets = ["hand"]
[gun]
length = 4
forward = "+X"
shape = "cannon"
pivot = "joint"
sockets = ["muzzle"]
[crate]
triangles = 100
"""


@pytest.fixture
def mine(playset, slots):
    (slots / "slots.toml").write_text(SHEET)
    (slots / "hero.glb").write_bytes(to_glb(models.biped()))
    (slots / "gun.glb").write_bytes(to_glb(models.ships_gun()))
    return playset


def fitted(slot, game="mine"):
    task = BuildTask(game, 1, slot)
    task.work()
    entry = task.outcome.entries[f"{game}/{slot}"]
    return read_gltf(entry.folder / "source.glb").model, entry.result


def assert_alike(before, after):
    (one, was), (other, now) = before, after
    assert [clip.name for clip in one.clips] == [clip.name for clip in other.clips]
    assert {node.name for node in one.nodes} <= {node.name for node in other.nodes}
    assert {paint.name for paint in one.materials} == {paint.name for paint in other.materials}
    for key in ("clips", "speeds"):
        assert now["measures"][key] == pytest.approx(was["measures"][key], rel=1e-3)
    for name, place in was["measures"]["sockets"].items():
        assert now["measures"]["sockets"][name] == pytest.approx(place, abs=2e-3)
    ways = np.random.default_rng(1).normal(size=(3, 200))
    for clip in one.clips or [None]:
        for time in np.array([0, 0.37, 0.8]) * (clip.duration if clip else 0):
            reach = (Surface(one).at(clip, time) @ ways).max(axis=0)
            again = (Surface(other).at(clip and other.clip(clip.name), time) @ ways).max(axis=0)
            assert again == pytest.approx(reach, abs=0.01)
    faults = [{f["check"] for f in result["findings"] if f["level"] != "note"} for result in (was, now)]
    assert faults[1] <= faults[0]


def test_each_turn_goes_the_way_that_it_says():
    def fit(forward):
        return Fit(models.biped(), Spec("hero", shape="creature"), Sidecar(forward=forward)).run()

    [turns] = [finding.remedy["choices"] for finding in fit("+X").findings if finding.remedy]
    x, y, z = fit("+X").model.node("hand").world_matrix()[:3, 3]
    for way, place in {"Left": (z, y, -x), "Round": (-x, y, -z), "Right": (-z, y, x)}.items():
        assert fit(turns[way]).model.node("hand").world_matrix()[:3, 3] == pytest.approx(place)


def test_a_part_that_was_moved_away_is_saved(mine):
    mine.edit_slot(game="mine", slot="gun")
    before = fitted("gun")[0].triangle_count
    bpy.data.objects["knob"].matrix_world.translation.z += 3
    mine.save_to_slot(game="mine", slot="gun")
    assert fitted("gun")[0].triangle_count == before


def test_a_copy_stands_clear_of_tall_instances_but_not_of_a_floor(playset):
    points = np.array([(-1, -1, 0), (1, 1, 2)])
    cube = bpy.data.objects["Cube"]
    cube.scale, cube.location.z = (50, 50, 1), -1
    assert guides._clear_of_scene(points) == 0
    cube.scale = 50, 50, 20
    block = bpy.data.objects.new("block", None)
    block.instance_type, block.instance_collection = "COLLECTION", cube.users_collection[0]
    bpy.context.scene.collection.children.unlink(block.instance_collection)
    bpy.context.scene.collection.objects.link(block)
    assert 55 < guides._clear_of_scene(points) < 65


def test_any_clip_of_the_file_is_offered_for_one_that_it_lacks():
    fit = Fit(models.biped(), Spec("hero", clips=("idle", "cheer"), extra_clips="drop")).run()
    [remedy] = [f.remedy for f in fit.findings if f.remedy and f.remedy["key"] == "clips.cheer"]
    assert list(remedy["choices"]) == ["idle", "run", "slash"]


@pytest.mark.window
def test_edit_undo_select_fix_and_save_in_a_window(profile, slots, tmp_path):
    (slots / "slots.toml").write_text(SHEET)
    (slots / "gun.glb").write_bytes(to_glb(models.ships_gun()))
    profile.window(Path(__file__).with_name("edit_scenarios.py"), "a_gun", (640, 480), folder=tmp_path)


@pytest.mark.soak
def test_a_second_copy_goes_back_under_its_own_names_with_its_credits(mine, slots):
    sidecar = '\ufeff# Mine\r\nforward = "+X" # sideways\r\nauthor = "Zoë"\r\nclips.run = "slash"\r\n'
    (slots / "hero.toml").write_bytes(sidecar.encode())
    before, scene, file = fitted("hero"), snapshot(), (slots / "hero.glb").read_bytes()
    for _ in range(2):
        mine.edit_slot(game="mine", slot="hero")
    touched = {name for name in changes(scene, snapshot()) if name in scene}
    assert touched <= {"active", "collections", "file", "selected", "scenes/Scene"}
    assert "body.001" in bpy.data.objects
    bpy.context.scene.frame_set(9)
    mine.save_to_slot(game="mine", slot="hero")
    after = fitted("hero")
    assert_alike(before, after)
    assert after[0].triangle_count == before[0].triangle_count
    assert after[1]["credits"] == {"author": "Zoë"}
    assert (slots / "hero.toml").read_bytes().decode() == sidecar.replace("+X", "+Z").replace("cl", "# cl")
    assert {path.read_bytes() for path in slots.glob(".earlier/*/hero.*")} == {file, sidecar.encode()}


@pytest.mark.soak
def test_what_is_added_is_saved_where_it_stands_in_the_cage(mine):
    mine.edit_slot(game="mine", slot="hero")
    cage = copies.copies_of("mine", "hero")[0].cage
    assert cage.location.x > 1  # beside Blender's cube
    studio.box("badge", 0.2, (cage.location.x, -0.5, 2))
    mine.save_to_slot(game="mine", slot="hero")
    assert fitted("hero")[0].node("badge").world_matrix()[:3, 3] == pytest.approx((0, 2, 0.5), abs=1e-3)


@pytest.mark.soak
def test_a_copy_does_not_take_the_credits_of_a_file_that_came_since(mine, slots):
    (slots / "hero.toml").write_text('author = "Ana"')
    mine.edit_slot(game="mine", slot="hero")
    (slots / "hero.glb").write_bytes(to_glb(models.biped(2)))
    (slots / "hero.toml").write_text('author = "Bo"\nlicence = "MIT"')
    mine.save_to_slot(game="mine", slot="hero")
    assert fitted("hero")[1]["credits"] == {"author": "Ana"}


@pytest.mark.soak
def test_a_click_selects_the_faces_and_a_button_reduces(mine, slots):
    model = models.crate(cuts=4)
    model.primitives[0].triangles[5] = model.primitives[0].triangles[5, ::-1].copy()
    (slots / "crate.glb").write_bytes(to_glb(model))
    found = {finding["check"]: finding for finding in fitted("crate")[1]["findings"]}
    mine.show_finding(game="mine", slot="crate", where=json.dumps(found["mesh.inside_out"]["where"]))
    [face] = [face for face in bmesh.from_edit_mesh(bpy.context.object.data).faces if face.select]
    assert face.normal.dot(face.calc_center_median() - bpy.context.object.location) < 0
    remedy = found["budget.triangles"]["remedy"]
    mine.fix(game="mine", slot="crate", key=remedy["key"], value=json.dumps(remedy["choices"][""]))
    assert session.listing().rows["crate"].entry["triangles"] <= 100


@pytest.mark.soak
def test_a_click_selects_the_bone_in_its_clip_and_loose_vertices(mine):
    where = {"parts": ["foot.L"], "clip": "run", "time": 0.5}
    mine.show_finding(game="mine", slot="hero", where=json.dumps(where))
    assert [bone.name for bone in bpy.context.selected_pose_bones] == ["foot.L"]
    assert (bpy.context.object.animation_data.action.name, bpy.context.scene.frame_current) == ("run", 12)
    for group in bpy.data.objects["body"].vertex_groups:
        group.remove([3, 4])
    assert (
        pointing.show(copies.copies_of("mine", "hero")[0], {"vertices": "unweighted"})
        == "Selected 2 vertices."
    )


@pytest.mark.soak
@pytest.mark.parametrize(
    ("slot", "file"),
    [
        ("monster_block/munch", None),
        ("crazy_tanks/jade-cannon", None),
        ("workbench_robot/robot", None),
        ("monster_block/bolt", "robot.glb"),
        ("monster_block/munch", "mannequiny.glb"),
        ("monster_block/bongo", "skeleton.fbx"),
        ("battle_city/player", "tank.fbx"),
        ("crazy_tanks/jade-cannon", "cannon.fbx"),
    ],
)
def test_unedited_round_trips_change_nothing(playset, tmp_path, request, slot, file):
    game, name = slot.split("/")
    if file:
        (tmp_path / "asset_slots" / game).mkdir()
        source = request.getfixturevalue("shared") / "models" / file
        shutil.copy(source, tmp_path / "asset_slots" / f"{slot}{source.suffix}")
    before, counts = fitted(name, game), set()
    for _ in range(2):
        playset.edit_slot(game=game, slot=name)
        bpy.context.scene.frame_set(7)
        playset.save_to_slot(game=game, slot=name)
        assert_alike(before, after := fitted(name, game))
        counts.add(len(after[0].nodes))
    assert len(counts) == 1
    assert file or "licence" not in after[1]["credits"]
