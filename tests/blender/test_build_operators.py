"""Check, Export, Build World, the report, the optimizer and the folders."""

import json
import subprocess
from pathlib import Path

import bpy
import pytest
from playset.addon.core.files import ROOT
from playset.addon.core.findings import Refusal
from playset.addon.ui import building, preferences, session, task
from support import studio
from support.snapshot import changes, snapshot


def save_model(path, thing):
    bpy.data.libraries.write(str(path), {thing})


def test_the_snapshot_sees_what_an_operator_might_disturb(playset):
    disturbances = [
        lambda: studio.select(),
        lambda: setattr(bpy.context.scene.render, "fps", 30),
        lambda: setattr(bpy.context.scene, "frame_current", 7),
        lambda: bpy.data.objects["Cube"].__setitem__("note", 1),
        lambda: bpy.data.actions.new("stray"),
    ]
    for disturb in disturbances:
        before = snapshot()
        disturb()
        assert changes(before, snapshot())


def test_own_games_are_listed_and_choices_stay_out_of_the_file(playset, tmp_path):
    before = snapshot()
    settings = bpy.context.window_manager.playset
    settings.game, settings.seed = "mine", 7
    assert list(session.listing().rows) == ["hero", "crate", "logo"]
    assert changes(before, snapshot()) == []
    (tmp_path / "asset_slots/before_it").mkdir()
    (tmp_path / "asset_slots/before_it/slots.toml").write_text("[a]")
    session.refresh()
    assert settings.game == "mine"


def test_a_bad_sheet_is_shown_not_raised(playset, slots):
    (slots / "slots.toml").write_text("[hero]\nhieght = 2")
    session.show("mine")
    (problem,) = session.listing().problems
    assert "hieght" in problem.message
    with pytest.raises(RuntimeError, match="hieght"):
        playset.check()


def test_check_lists_findings_until_the_file_changes(playset, slots, tmp_path):
    bpy.ops.mesh.primitive_uv_sphere_add()
    save_model(slots / "crate.blend", bpy.context.object)
    before = snapshot()
    with pytest.raises(RuntimeError, match="1 failed"):
        playset.check(game="mine", slot="crate")
    assert changes(before, snapshot()) == []
    assert not (tmp_path / "exports").exists()
    row = session.listing().rows["crate"]
    assert (row.state, row.findings[0].check, row.findings[0].limit) == ("error", "budget.triangles", 100)

    save_model(slots / "crate.blend", bpy.data.objects["Cube"])
    session.refresh()
    assert session.listing().rows["crate"].state == "unchecked"


def test_export_writes_beside_the_file_and_the_report_opens(playset, slots, tmp_path, monkeypatch):
    save_model(slots / "crate.blend", bpy.data.objects["Cube"])
    assert not playset.open_report.poll()
    # With no window, even an invoked operator runs to its end.
    assert playset.export("INVOKE_DEFAULT", game="mine", slot="crate") == {"FINISHED"}
    assert (
        json.loads((tmp_path / "exports/manifest.json").read_bytes())["assets"]["mine/crate"]["status"]
        == "ok"
    )
    opened = []
    monkeypatch.setattr("webbrowser.open", opened.append)
    playset.open_report()
    assert opened == [(tmp_path / "exports/report.html").as_uri()]


def test_the_menu_never_installs_unasked(playset, slots, tmp_path, monkeypatch):
    monkeypatch.setenv("PLAYSET_CACHE", str(tmp_path / "cache"))
    save_model(slots / "crate.blend", bpy.data.objects["Cube"])
    playset.export(game="mine", slot="crate")
    assert "not optimized" in task.last[1]
    assert not list((tmp_path / "cache").rglob("node_modules"))


def test_install_optimizer_needs_online_access(playset, monkeypatch):
    calls = []
    monkeypatch.setattr(building, "install_optimizer", calls.append)
    system = bpy.context.preferences.system
    system.use_online_access = False
    with pytest.raises(RuntimeError, match="Allow Online Access"):
        playset.install_optimizer()
    assert not calls
    system.use_online_access = True
    try:
        assert playset.install_optimizer() == {"FINISHED"}
    finally:
        system.use_online_access = False
    assert len(calls) == 1


def test_build_world_adds_one_editable_collection_and_nothing_else(playset):
    before = snapshot()
    playset.build_world(game="monster_block", seed=1)
    world = bpy.context.scene.collection.children["Monster Block 1"]
    meshes = [thing for thing in world.all_objects if thing.type == "MESH"]
    assert len(meshes) > 16
    assert not any(thing.library or thing.data.library for thing in meshes)
    assert not bpy.data.libraries
    assert [name for name in changes(before, snapshot()) if name in before] == ["collections", "scenes/Scene"]


def test_build_world_refuses_a_game_without_one(playset):
    before = snapshot()
    with pytest.raises(RuntimeError, match="has no world"):
        playset.build_world(game="mine")
    assert changes(before, snapshot()) == []


def test_the_folders_follow_the_file_and_the_preferences(playset, tmp_path, monkeypatch):
    assert preferences.slots_folder() == tmp_path / "asset_slots"
    preferences.preferences().exports_folder = "//web/assets"
    assert preferences.exports_folder() == tmp_path / "web/assets"
    bpy.ops.wm.read_homefile(use_factory_startup=True)
    assert preferences.slots_folder().is_relative_to(bpy.utils.resource_path("USER"))

    monkeypatch.setattr(preferences, "IS_EXTENSION", True)
    monkeypatch.setattr(preferences, "_home", lambda: tmp_path)
    preferences.preferences().slots_folder = str(ROOT / "asset_slots")
    with pytest.raises(Refusal, match="install folder"):
        preferences.slots_folder()


def test_open_folder_makes_it_first(playset, tmp_path, monkeypatch):
    opened = []
    monkeypatch.setattr(subprocess, "check_call", lambda command: opened.append(command[-1]))
    monkeypatch.setattr("os.startfile", opened.append, raising=False)
    playset.open_folder(folder="exports")
    assert [Path(path) for path in opened] == [tmp_path / "exports"]
    assert (tmp_path / "exports").is_dir()
