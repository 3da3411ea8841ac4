"""Each comparison fails on a file that is wrong in just that way."""

import pygltflib
import pytest
from playset.addon.core.glb import to_glb
from playset.addon.export.readback import read_back
from support.glb_files import document, everything, rewrite


def named(file, name, table="nodes"):
    return next(row for row in file[table] if row.get("name") == name)


def part(file, mesh):
    return named(file, mesh, "meshes")["primitives"][0]


def times(file, clip):
    return file["accessors"][named(file, clip, "animations")["samplers"][0]["input"]]


def move_muzzle_to_the_top(file):
    file["scenes"][0]["nodes"] += named(file, "turret").pop("children")


# The check that must fail, a word of its message, and the damage.
DAMAGE = [
    ("nodes", "muzzle", lambda f: named(f, "turret").pop("children")),
    ("nodes", "muzzle", move_muzzle_to_the_top),
    ("nodes", "hand.001", lambda f: named(f, "hand").update(name="hand.001")),
    ("transforms", "translation", lambda f: named(f, "turret").update(translation=[2, 0.501, 0])),
    ("transforms", "rotation", lambda f: named(f, "turret").pop("rotation")),
    ("transforms", "scale", lambda f: named(f, "mirrored").pop("scale")),
    ("extras", "turret", lambda f: named(f, "turret").pop("extras")),
    ("extras", "aim", lambda f: named(f, "aim", "animations").pop("extras")),
    ("extras", "scene", lambda f: f["scenes"][0].pop("extras")),
    ("triangles", "body", lambda f: f["accessors"][part(f, "body")["indices"]].update(count=3)),
    ("triangles", "mirrored", lambda f: named(f, "mirrored").pop("mesh")),
    ("materials", "face", lambda f: part(f, "face").pop("material")),
    ("materials", "face", lambda f: part(f, "face")["attributes"].pop("TEXCOORD_0")),
    ("materials", "material 1", lambda f: f["materials"][1].pop("extensions")),
    ("skins", "body", lambda f: named(f, "body").pop("skin")),
    ("skins", "body", lambda f: f["skins"][0]["joints"].reverse()),
    ("morphs", "targets", lambda f: part(f, "face")["targets"].pop()),
    ("morphs", "targets", lambda f: named(f, "face", "meshes").pop("extras")),
    ("morphs", "weights", lambda f: named(f, "face", "meshes").pop("weights")),
    ("clips", "wait", lambda f: f["animations"].pop()),
    ("clips", "duration", lambda f: times(f, "aim").update(max=[1.333])),
    ("clips", "24 keys", lambda f: times(f, "slash").update(count=24)),
    ("clips", "arm.R", lambda f: named(f, "run", "animations")["channels"].pop()),
    ("textures", "no image", lambda f: f.pop("images")),
    ("textures", "no image", lambda f: f["images"][0].update(mimeType="image/webp")),
    ("credits", "copyright", lambda f: f["asset"].pop("copyright")),
    ("credits", "credits", lambda f: f["asset"].pop("extras")),
    ("file", "cannot be read", lambda f: f.pop("accessors")),
]


@pytest.fixture
def pair(tmp_path):
    paths = tmp_path / "source.glb", tmp_path / "export.glb"
    for path in paths:
        path.write_bytes(to_glb(everything()))
    return paths


def test_a_true_copy_passes(pair):
    assert read_back(*pair) == []
    # Read-back spares itself pygltflib's slow decoder, which must still accept our files.
    assert pygltflib.GLTF2.load(pair[1]).asset.copyright == "© Zoë"


@pytest.mark.parametrize(("check", "word", "damage"), DAMAGE)
def test_each_difference_is_an_error(pair, check, word, damage):
    changed = document(pair[1])
    damage(changed)
    rewrite(pair[1], changed)
    findings = read_back(*pair)
    assert all(finding.level == "error" and finding.fix for finding in findings)
    assert any(finding.check == f"readback.{check}" and word in finding.message for finding in findings)


@pytest.mark.parametrize("length", [0, 30, -4])
def test_a_cut_off_export_is_an_error(pair, length):
    pair[1].write_bytes(pair[1].read_bytes()[:length])
    assert [finding.check for finding in read_back(*pair)] == ["readback.file"]
