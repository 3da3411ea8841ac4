"""What `playset build` writes, as the Khronos validator and three.js see it."""

import json
import shutil

import pytest
from playset.addon.export.readback import read_back
from playset.addon.slots.gltf import read_gltf
from playset.pipeline.cli import main
from support import web
from support.glb_files import document

# How far a posed vertex may be from the source's, in metres. Most of it comes from 8-bit skin weights.
TOLERANCE = {"quantize": 0.01, "meshopt": 0.01, "none": 0.0001}
ARTISTS_FILES = [
    {"bolt.glb": "robot.glb", "munch.glb": "mannequiny.glb", "bongo.fbx": "skeleton.fbx"},
    {"munch.glb": "fox.glb", "bongo.blend": "dragon.blend", "bolt.gltf": "zombie_draco.gltf"},
    {"city_car": "kenney_truck"},
]


def pairs_in(out):
    """Each export with its file in source/."""
    assets = json.loads((out / "manifest.json").read_bytes())["assets"]
    return {out / row["file"]: out / row["source_file"] for row in assets.values() if "file" in row}


def assert_sound(pairs, mode):
    assert pairs
    assert web.validate(pairs) == {}
    for path, loaded in web.load_in_three(pairs, decoder=mode == "meshopt").items():
        print(path)
        web.assert_three_agrees(loaded, read_gltf(pairs[path]).model, TOLERANCE[mode])


def test_the_default_build(built, optimizer):
    pairs = pairs_in(built)
    assert {*pairs, *pairs.values()} == set(built.rglob("*.glb"))
    assert all("KHR_mesh_quantization" in document(path)["extensionsRequired"] for path in pairs)
    assert_sound(pairs, "quantize")


def test_source_files(built):
    assert_sound({source: source for source in pairs_in(built).values()}, "none")


@pytest.mark.parametrize("mode", ["meshopt", "none"])
def test_the_other_modes(built, optimizer, decoded, tmp_path, mode):
    pairs = {tmp_path / path.relative_to(built): source for path, source in pairs_in(built).items()}
    for path, source in pairs.items():
        optimizer.optimize(source, path, mode, None)
        assert read_back(source, path) == []
    assert_sound(pairs, mode)
    if mode == "meshopt":  # the validator does not look inside meshopt data
        assert web.validate([decoded(path) for path in pairs]) == {}


def test_worlds_share_their_meshes(built):
    worlds = list(built.glob("*/world.glb"))
    assert worlds
    for path in worlds:
        before, after = document(path.parent / "source" / path.name), document(path)
        assert len(after["meshes"]) == len(before["meshes"]) < sum("mesh" in node for node in after["nodes"])


@pytest.mark.parametrize("files", ARTISTS_FILES, ids=lambda files: " ".join(files.values()))
def test_artists_files(shared, optimizer, tmp_path, files):
    slots, out = tmp_path / "slots", tmp_path / "out"
    (slots / "monster_block").mkdir(parents=True)
    for name, original in files.items():
        path = shared / "models" / original
        (shutil.copytree if path.is_dir() else shutil.copyfile)(path, slots / "monster_block" / name)
    targets = [f"monster_block/{name.partition('.')[0]}" for name in files]
    assert main(["build", *targets, "--slots", str(slots), "--out", str(out)]) == 0
    pairs = pairs_in(out)
    assert web.validate(pairs.values()) == {}
    assert_sound(pairs, "quantize")
    packed = {path.with_name(f"packed {path.name}"): source for path, source in pairs.items()}
    for path, source in packed.items():
        optimizer.optimize(source, path, "meshopt", 1024)
    assert_sound(packed, "meshopt")
