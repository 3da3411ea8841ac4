"""Artists' files from a slot into play and export, through the command line."""

import json
import os
import shutil
import subprocess
import sys

import pytest
from playset.addon.core.images import image_size
from playset.addon.slots.gltf import read_gltf
from playset.addon.ui.toml_text import changed
from support.cli import checks, playset_json, save
from support.generated import ogre

pytestmark = pytest.mark.soak

SEEDS = {"munch": 3, "bongo": 1, "bolt": 2}  # at which the bot plays each monster
# Each file, its slot, and the errors that it starts with.
FILES = [
    ("robot.glb", "monster_block/bolt", []),
    ("mannequiny.glb", "monster_block/munch", []),
    ("skeleton.fbx", "monster_block/bongo", []),
    ("fox.glb", "monster_block/munch", []),
    ("dragon.blend", "monster_block/munch", []),
    ("zombie_draco.gltf", "monster_block/munch", []),
    ("kenney_truck", "monster_block/city_car", []),
    ("tank.fbx", "battle_city/player", []),
    ("sketchfab_tree", "battle_city/environment-tree", []),
    ("kaykit_catapult", "battle_city/environment-building", ["budget.triangles"]),
    ("cannon.fbx", "crazy_tanks/jade-cannon", []),
    ("kaykit_tree", "crazy_tanks/palm", []),
]


def fill(folder, slot, source):
    target = folder / "slots" / (slot + source.suffix)
    target.parent.mkdir(parents=True)
    (shutil.copytree if source.is_dir() else shutil.copyfile)(source, target)


def build(folder, slot):
    return playset_json("build", slot, "--slots", folder / "slots", "--out", folder / "out")["assets"][slot]


def play(folder, slot):
    game, name = slot.split("/")
    seed = SEEDS.get(name, 1)
    options = "--slots", folder / "slots", "--out", folder / "replays", "--rounds", 1, "--seed", seed
    result = playset_json("playtest", game, *options)
    assert name not in SEEDS or result["rounds"][0]["monster"] == name
    return result["problems"]


@pytest.mark.parametrize(("file", "slot", "errors"), FILES)
def test_a_file_is_played_and_exported_after_its_one_button_fix(shared, tmp_path, file, slot, errors):
    fill(tmp_path, slot, shared / "models" / file)
    row = build(tmp_path, slot)
    assert checks(row, "error") == errors
    if cures := [finding["remedy"] for finding in row["findings"] if finding["level"] == "error"]:
        keys = {cure["key"]: next(iter(cure["choices"].values())) for cure in cures}
        save(tmp_path / "slots" / f"{slot}.toml", changed("", keys))
        row = build(tmp_path, slot)
    assert row["status"] == "ok" and "fit.stand_in" not in checks(row)
    assert read_gltf(tmp_path / "out" / f"{slot}.glb").model.triangle_count == row["triangles"]
    assert not play(tmp_path, slot)


def test_a_flat_file_is_refused_by_build_and_play(shared, tmp_path):
    slot = "crazy_tanks/crate"
    fill(tmp_path, slot, shared / "models" / "multiple_scenes.gltf")
    assert checks(build(tmp_path, slot), "error") == ["fit.flat"]
    assert not (tmp_path / "out" / f"{slot}.glb").exists()
    assert [(problem["kind"], problem["slot"]) for problem in play(tmp_path, slot)] == [("file", "crate")]


def cost_of_build(folder, slot):
    """Processor seconds and the largest process's memory, workers included."""
    script = (
        "import resource, sys; from playset.pipeline.cli import main; main(sys.argv[1:]);"
        "own, rest = (resource.getrusage(w) for w in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN));"
        "print([sum(own[:2] + rest[:2]), rest.ru_maxrss])"
    )
    arguments = "build", slot, "--slots", folder / "slots", "--out", folder / "out", "--force"
    done = subprocess.run([sys.executable, "-c", script, *arguments], capture_output=True, check=True)
    return json.loads(done.stdout.splitlines()[-1])


@pytest.mark.skipif(os.name == "nt", reason="Windows has no getrusage")
def test_a_dense_generated_monster_costs_no_more_than_its_size(tmp_path):
    slot, costs = "monster_block/munch", []
    for triangles, texture in ((50_000, 1296), (500_000, 4096)):
        folder = tmp_path / str(triangles)
        save(folder / "slots" / f"{slot}.glb", model := ogre(triangles, texture))
        save(folder / "slots" / f"{slot}.toml", "reduce = true")
        assert model.triangle_count == pytest.approx(triangles, rel=0.02)
        costs.append(cost_of_build(folder, slot))
        row = build(folder, slot)
        assert row["status"] == "ok" and not checks(row) and "fit.rigged" in checks(row, "note")
        exported = read_gltf(folder / "out" / f"{slot}.glb").model
        assert exported.triangle_count <= 16_000 and len(exported.clips) == 3
        assert {image_size(image.data) for image in exported.images} == {(1024, 1024)}
        assert not play(folder, slot)
    print("seconds and memory:", costs)
    assert all(large < 10 * small for small, large in zip(*costs, strict=True))
