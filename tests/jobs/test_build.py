"""Whole builds through the command line, on a small game of a user's own."""

import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from playset.addon.core.files import cache_folder, file_hash
from playset.addon.core.png import to_png
from playset.addon.slots.gltf import read_gltf
from support.cli import checks, playset, playset_json, save
from support.models import biped, crate, material

SHEET = '[hero]\nheight = 3.6\ntriangles = 5000\nclips = ["idle", "run"]\n["props/*"]\ntriangles = 100\n'


class Project:
    def __init__(self, folder):
        self.slots, self.out = folder / "my slots é", folder / "out 出"
        self.game = self.slots / "kit"
        save(self.game / "slots.toml", SHEET)
        save(self.game / "hero.glb", biped())
        save(self.game / "props" / "crate.glb", crate())

    def build(self, *more, target="kit", **options):
        return playset_json("build", target, "--slots", self.slots, "--out", self.out, *more, **options)

    def files(self, stamp=file_hash):
        return {path.relative_to(self.out): stamp(path) for path in self.out.rglob("*") if path.is_file()}

    def manifest(self):
        return json.loads((self.out / "manifest.json").read_text())["assets"]


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path)


def test_a_users_game_builds_once_and_always_to_the_same_bytes(project):
    source = file_hash(project.game / "hero.glb")
    assert project.build()["summary"].startswith("2 exported")
    hero = project.manifest()["kit/hero"]
    assert hero["sha256"] == file_hash(project.out / "kit" / "hero.glb") and hero["optimized"]
    assert hero["origin"] == {"kind": "file", "file": "kit/hero.glb", "sha256": source}
    assert hero["clips"] == {"idle": 2.0, "run": 0.8, "slash": 0.5}
    assert hero["bounds"]["max"][1] == pytest.approx(3.6)
    assert file_hash(project.game / "hero.glb") == source
    first, times = project.files(), project.files(lambda path: path.stat().st_mtime_ns)
    assert project.build()["summary"].startswith("2 up to date")
    assert project.files(lambda path: path.stat().st_mtime_ns) == times
    assert project.build("--force", "--jobs", 1)["summary"].startswith("2 exported")
    assert project.files() == first


def test_a_build_with_nothing_changed_loads_neither_numpy_nor_blender(built):
    arguments = ["build", "--slots", str(built.parent / "no_slots"), "--out", str(built)]
    code = f"import sys; from playset.pipeline.cli import main; main({arguments}); print(sorted(sys.modules))"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert "up to date" in loaded and "'numpy'" not in loaded and "'bpy'" not in loaded


def test_a_change_to_a_sidecar_a_companion_or_an_export_is_noticed(project):
    save(project.game / "props" / "sign.obj", "mtllib s.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")
    save(project.game / "props" / "s.mtl", "newmtl a\nKd 1 0 0\n")
    project.build()
    first = project.files()
    save(project.game / "props" / "s.mtl", "newmtl a\nKd 0 0 1\n")
    save(project.game / "hero.toml", "height = 1")
    save(project.out / "kit" / "props" / "crate.glb", b"scribble")
    assert project.build()["summary"].startswith("3 exported")
    changed = {path.name for path, content in project.files().items() if content != first.get(path)}
    assert {"sign.glb", "hero.glb"} <= changed and "crate.glb" not in changed


def scribble(path):
    """Changes one byte, in place, and puts the date back."""
    data, before = path.read_bytes(), path.stat()
    path.write_bytes(data[:-1] + bytes([data[-1] ^ 1]))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


@pytest.mark.skipif(sys.platform == "win32", reason="Windows keeps no date of last change")
def test_a_change_that_keeps_size_and_date_is_noticed(project):
    project.build()
    first, before = project.files(), project.manifest()
    for name in ("hero.glb", "source/hero.glb", "pictures/hero/side.png"):
        scribble(project.out / "kit" / name)
    assert project.build()["summary"].startswith("1 exported") and project.files() == first
    scribble(project.game / "props" / "crate.glb")
    project.build()
    assert project.manifest()["kit/props/crate"] != before["kit/props/crate"]


def test_a_bad_file_leaves_the_earlier_export_stale_and_the_rest_builds(project):
    project.build()
    before = project.manifest()["kit/hero"]
    save(project.game / "hero.glb", (project.game / "hero.glb").read_bytes()[:500])
    save(project.game / "props" / "big.glb", crate(cuts=4))
    save(project.game / "props" / "new.glb", crate())
    rows = project.build()["assets"]
    assert {name: (row["status"], checks(row)) for name, row in rows.items()} == {
        "kit/hero": ("stale", ["file.cut_off"]),
        "kit/props/big": ("failed", ["budget.triangles"]),
        "kit/props/crate": ("ok", []),
        "kit/props/new": ("ok", []),
    }
    assert file_hash(project.out / "kit" / "hero.glb") == before["sha256"] == rows["kit/hero"]["sha256"]
    assert not (project.out / "kit" / "props" / "big.glb").exists()
    save(project.game / "slots.toml", "[hero]\nhieght = 2")
    assert "kit/slots.toml" in project.build()["problems"][0]["message"]
    assert project.manifest()["kit/props/crate"]["status"] == "stale"


def test_reduce_changes_only_the_runtime_copy(project):
    save(project.game / "props" / "crate.glb", crate(cuts=6))
    save(project.game / "props" / "crate.toml", "reduce = true")
    row = project.build(target="kit/props")["assets"]["kit/props/crate"]
    assert "budget.reduced" in checks(row, "note")
    assert read_gltf(project.out / row["file"]).model.triangle_count <= 100
    assert read_gltf(project.out / row["source_file"]).model.triangle_count == 432


def test_strict_makes_warnings_fail(project):
    save(project.game / "slots.toml", '[hero]\nclips = ["swim"]\nstrict = true\n["props/*"]')
    assert checks(project.build()["assets"]["kit/hero"], "error") == ["fit.stand_in"]


def test_two_slots_with_one_silhouette_fail(project):
    save(project.game / "slots.toml", '[hero]\nsilhouette.unlike = "props/crate"\n["props/*"]')
    save(project.game / "props" / "crate.glb", biped())
    assert checks(project.build(target="kit/hero")["assets"]["kit/hero"]) == ["silhouette.likeness"]


def test_a_meshopt_export_can_fill_a_slot_but_not_without_node(project, tmp_path):
    project.build("--compress", "meshopt")
    save(project.game / "hero.glb", (project.out / "kit" / "hero.glb").read_bytes())
    bare = os.environ | {"PATH": "", "PLAYSET_CACHE": str(tmp_path / "cache"), "PLAYSET_NODE": "none"}
    result = project.build(env=bare)
    assert checks(result["assets"]["kit/hero"]) == ["file.undecodable"]
    row = project.manifest()["kit/props/crate"]
    assert (
        "not optimized" in result["summary"] and not row["optimized"] and "Node" in row["unoptimized_because"]
    )
    assert read_gltf(project.out / row["file"]).model.triangle_count == 12
    assert project.build()["assets"]["kit/hero"]["triangles"] == biped().triangle_count


def test_a_damaged_cache_or_manifest_is_made_again(project):
    save(project.game / "hero.glb", crate((1, 2, 1.2345), material((0.1, 0.2, 0.3, 1))))
    project.build()
    first = project.files()
    for path in (cache_folder() / "fitted").glob("*/source.glb"):
        if path.stat().st_size == project.manifest()["kit/hero"]["source_bytes"]:
            path.write_bytes(b"junk")
    save(project.out / "manifest.json", (project.out / "manifest.json").read_bytes()[:200])
    assert project.build()["ok"] and project.files() == first


def test_two_builds_at_once_both_reach_the_manifest(project):
    with ThreadPoolExecutor(2) as pool:
        assert all(r["ok"] for r in pool.map(lambda t: project.build(target=t), ["kit/hero", "kit/props"]))
    assert list(project.manifest()) == ["kit/hero", "kit/props/crate"]


def test_other_peoples_files_are_never_overwritten(project):
    source = file_hash(project.game / "hero.glb")
    assert playset("build", "--slots", project.slots, "--out", project.slots).returncode == 2
    assert file_hash(project.game / "hero.glb") == source
    web_app = save(project.out / "manifest.json", '{"name": "My game"}')
    assert not project.build()["ok"] and web_app.read_text() == '{"name": "My game"}'


@pytest.mark.parametrize(
    "call",
    [["build", "kti"], ["build", "kit/hreo"], ["build", "--jobs", "0"], ["check", "a.glb", "--slot", "kit"]],
)
def test_a_wrong_call_exits_with_2(project, call, tmp_path):
    done = playset(*call, "--slots", project.slots, cwd=tmp_path)
    assert done.returncode == 2 and done.stderr and not (tmp_path / "exports").exists()


@pytest.mark.parametrize(
    "name", ["monster_block/munch.glb", "monster_block/munhc.glb", "monster_blok/munch.glb"]
)
def test_the_built_in_model_never_stands_in_for_a_bad_file(project, name):
    save(project.slots / name, b"")
    assert not project.build(target="monster_block/munch")["ok"]
    assert not (project.out / "monster_block" / "munch.glb").exists()


def test_the_world_follows_its_parts_and_names_their_makers(project):
    project.build("--seed", 7, target="monster_block/world")
    save(project.slots / "monster_block" / "city_car.van.glb", crate((1, 0.8, 2), material()))
    save(project.slots / "monster_block" / "city_car.van.toml", 'author = "Ana"')
    save(project.slots / "monster_block" / "tripo_logo.png", to_png(np.full((8, 8, 4), 255, np.uint8)))
    world = project.build(target="monster_block/city_car.van")["assets"]["monster_block/world"]
    assert (world["seed"], world["origin"]["kind"]) == (7, "mixed")
    assert world["origin"]["parts"]["city_car.van"]["author"] == "Ana"
    save(project.slots / "monster_block" / "city_car.van.glb", b"")
    again = project.build(target="monster_block/world")["assets"]["monster_block/world"]
    assert (again["status"], again["sha256"]) == ("stale", world["sha256"])


def test_every_built_in_model_passes_without_a_warning(built):
    rows = json.loads((built / "manifest.json").read_text())["assets"]
    assert len(rows) > 20 and {name: checks(row) for name, row in rows.items() if checks(row)} == {}
