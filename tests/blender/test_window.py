"""The installed zip in a clean profile: used through its menu in a real window, and from a script."""

import shutil
from pathlib import Path

import numpy as np
import pytest
from playset.addon.core.png import to_png
from playset.addon.export.tools import install_optimizer
from support.tools import need

pytestmark = pytest.mark.window

SCENARIOS = Path(__file__).with_name("scenarios.py")


def files(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*.glb")}


def test_build_world_is_one_undo_step(profile):
    assert profile.window(SCENARIOS, "build_world_and_undo") > 16


def test_a_menu_export_equals_the_command_lines(profile, slots, tmp_path):
    need("Node.js", shutil.which("node"))
    install_optimizer(print)  # the command line would install it, and the menu would not
    (slots / "slots.toml").write_text('[hero]\nclips = ["idle"]\ngrounded = []\n[crate]\n')
    (slots / "crate.glb").write_text("not a model")
    fill, check, export = profile.window(SCENARIOS, "fill_and_export", folder=tmp_path)
    assert fill[0], fill
    assert not check[0] and "crate.glb" in check[1]
    assert not export[0] and "1 exported" in export[1]

    # Forced, or the command line would only copy what the menu made.
    script = Path(__file__).parents[2] / "pipeline/build.py"
    profile.run(
        "-b",
        "--factory-startup",
        "-P",
        script,
        "--",
        "mine/hero",
        "--force",
        "--slots",
        slots.parent,
        "--out",
        tmp_path / "cli",
    )
    assert files(tmp_path / "exports") == files(tmp_path / "cli") != {}


def test_cancel_file_load_and_disabling_leave_nothing_running(profile, monkeypatch, tmp_path):
    monkeypatch.setitem(profile.env, "PLAYSET_CACHE", str(tmp_path))  # so that there is work to interrupt
    assert profile.window(SCENARIOS, "interruptions") == []


def test_a_script_can_export_and_the_install_folder_stays_clean(profile):
    installed = profile.folder / "profile/extensions/user_default/playset"
    before = set(installed.rglob("*"))
    profile.script("import bpy; bpy.ops.playset.export(game='monster_block', slot='bolt')")
    user = profile.folder / "profile/extensions/.user/user_default/playset"
    assert (user / "exports/monster_block/bolt.glb").read_bytes().startswith(b"glTF")
    assert [path for path in set(installed.rglob("*")) - before if "__pycache__" not in path.parts] == []


def test_the_file_browser_fills_a_slot(profile, slots, tmp_path):
    (tmp_path / "Brand mark.png").write_bytes(to_png(np.zeros((4, 4, 3), np.uint8)))
    ok, text = profile.window(SCENARIOS, "browse", folder=tmp_path, name="Brand mark.png")
    assert ok, text
    assert (slots / "logo.png").read_bytes() == (tmp_path / "Brand mark.png").read_bytes()
