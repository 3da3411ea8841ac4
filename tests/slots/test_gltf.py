import contextlib
import json
import struct

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from playset.addon.core.findings import Refusal
from playset.addon.core.glb import pack_glb, to_glb
from playset.addon.core.png import to_png
from playset.addon.core.pose import Surface
from playset.addon.slots import intake
from playset.addon.slots.read import read_file, read_slot
from support.cli import save
from support.models import biped, crate, material

PIXELS = np.full((2, 2, 3), 200, np.uint8)


def unpacked(model):
    data = to_glb(model)
    (size,) = struct.unpack_from("<I", data, 12)
    return json.loads(data[20 : 20 + size]), data[28 + size :]


def loose_crate(folder, image="My Paint.png", buffer="crate.bin"):
    """crate.gltf, with its buffer and texture in files of their own."""
    document, binary = unpacked(crate(paint=material(pixels=PIXELS)))
    document["buffers"][0]["uri"], document["images"] = buffer, [{"uri": image}]
    save(folder / "crate.bin", binary)
    save(folder / "My Paint.png", to_png(PIXELS))
    return save(folder / "crate.gltf", "\ufeff" + json.dumps(document, indent=1).replace("\n", "\r\n"))


def test_a_model_comes_back_as_it_was_written(tmp_path):
    model = biped()
    model.extras, model.nodes[0].extras, model.credits = {"level": 3}, {"hp": 5}, {"author": "Ana"}
    primitive = model.primitives[0]
    primitive.targets = [{"POSITION": primitive.attributes["POSITION"] * 0.1}]
    again = read_file(save(tmp_path / "a.glb", model)).model
    assert (again.extras, again.node("hips").extras, again.credits) == (
        {"level": 3},
        {"hp": 5},
        model.credits,
    )
    assert np.array_equal(again.primitives[0].targets[0]["POSITION"], primitive.targets[0]["POSITION"])
    for clip in model.clips:
        assert np.allclose(
            Surface(again).at(again.clip(clip.name), 0.3), Surface(model).at(clip, 0.3), atol=1e-6
        )


@pytest.mark.parametrize("uri", ["My%20Paint.png", "My Paint.png", "my paint.PNG", ".\\My Paint.png"])
def test_companions_are_found_however_they_are_written(tmp_path, uri):
    reading = read_file(loose_crate(tmp_path / "é 模型", uri))
    assert [image.data for image in reading.model.images] == [to_png(PIXELS)]
    assert {path.name for path in reading.companions} == {"crate.bin", "My Paint.png"}


def test_missing_companions_are_named(tmp_path):
    assert read_file(loose_crate(tmp_path, image="gone.png")).missing_textures == ["gone.png"]
    with pytest.raises(Refusal, match=r"crate\.gltf needs gone\.bin"):
        read_file(loose_crate(tmp_path, buffer="gone.bin"))


def test_nothing_is_fetched_from_an_address(tmp_path):
    with pytest.raises(Refusal, match="nothing from the network"):
        read_file(loose_crate(tmp_path, image="https://example.invalid/a.png"))


def test_a_file_outside_the_models_folder_is_named(tmp_path):
    save(tmp_path / "far.png", to_png(PIXELS))
    _, reading = read_slot([loose_crate(tmp_path / "slot", "../far.png")], None)
    assert [(f.check, "../far.png" in f.message) for f in reading.findings] == [("file.outside_folder", True)]


@pytest.mark.parametrize(
    ("name", "content", "said"),
    [
        ("a.glb", b"", "is empty"),
        ("a.gltf", b"", "is empty"),
        ("a.glb", to_glb(crate())[:-9], "cut off"),
        ("a.glb", b"glTF\2", "cut off"),
        ("a.gltf", b'{"asset": {', "cut off"),
        ("a.gltf", to_glb(crate()), "looks like a GLB"),
        ("a.glb", b"Kaydara FBX Binary  \0", "looks like an FBX"),
        ("a.glb", b"version https://git-lfs.github.com/spec/v1", "Git LFS"),
        ("a.gltf", b'{"name": "x"}', "not glTF"),
        ("a.gltf", b'{"asset": {}, "nodes": [{}]}', "no mesh"),
        (
            "a.gltf",
            b'{"asset": {}, "scenes": [{"nodes": [0]}], "nodes": [{"children": [0]}]}',
            "own ancestor",
        ),
        ("a.gltf", b'{"asset": {}, "extensionsRequired": ["KHR_texture_basisu"]}', "KHR_texture_basisu"),
        ("a.gltf", b'{"asset": {}, "extensionsUsed": ["KHR_draco_mesh_compression"]}', "Draco"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_files_are_refused_by_name(tmp_path, name, content, said):
    with pytest.raises(Refusal, match=said) as caught:
        read_slot([save(tmp_path / name, content)], None)
    assert name in str(caught.value)


def test_size_limits_refuse_before_reading(tmp_path):
    with (tmp_path / "a.glb").open("wb") as file:
        file.truncate(intake.MAX_FILE_BYTES + 1)
    with pytest.raises(Refusal, match="limit is 512 MB"):
        read_file(tmp_path / "a.glb")
    document, binary = unpacked(crate())
    document["accessors"][0] = {"componentType": 5126, "type": "VEC3", "count": 10**11}
    with pytest.raises(Refusal, match="limit is 3,000,000"):
        read_file(save(tmp_path / "b.glb", pack_glb(document, binary)))


def test_cameras_and_lights_are_left_out_and_scenes_can_be_chosen(tmp_path):
    document, binary = unpacked(crate())
    document["nodes"] += [{"camera": 0}, {"extensions": {"KHR_lights_punctual": {"light": 0}}}, {"name": "b"}]
    document["scenes"] = [{"nodes": [0, 1, 2]}, {"name": "Other", "nodes": [3]}]
    path = save(tmp_path / "a.glb", pack_glb(document, binary))
    assert [node.name for node in read_file(path).model.nodes] == ["crate"]
    assert [node.name for node in read_file(path, "Other").model.nodes] == ["b"]


def test_a_folder_gives_one_model_and_its_takes(tmp_path):
    model, take = biped(), biped()
    model.clips, take.clips = [], take.clips[1:2]
    take.clips[0].name, take.nodes = "mixamo.com", take.nodes[:-1]
    files = [save(tmp_path / "Fast Run.glb", take), save(tmp_path / "X Bot.glb", model)]
    main, reading = read_slot(files, tmp_path)
    assert main.name == "X Bot.glb" and [clip.name for clip in reading.model.clips] == ["Fast Run"]
    with pytest.raises(Refusal, match="both for one slot"):
        read_slot([*files, save(tmp_path / "crate.glb", crate())], tmp_path)


def places(value):
    for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
        yield value, key
        if isinstance(inner, dict | list):
            yield from places(inner)


@settings(max_examples=300)
@given(st.integers(0), st.sampled_from([None, -1, 0, 1, 7, 10**9, 0.5, "x", [], {}, [0, 0]]))
def test_any_damage_is_read_or_refused(tmp_path_factory, where, junk):
    document, binary = unpacked(biped())
    everywhere = list(places(document))
    table, key = everywhere[where % len(everywhere)]
    table[key] = junk
    with contextlib.suppress(Refusal):
        model = read_file(save(tmp_path_factory.getbasetemp() / "a.glb", pack_glb(document, binary))).model
        assert all(p.triangles.max() < len(p.attributes["POSITION"]) for p in model.primitives)


def with_changes(tmp_path, **changes):
    document, binary = unpacked(crate(paint=material()))
    return save(tmp_path / "a.glb", pack_glb(document | changes, binary))


@pytest.mark.parametrize("uri", ["%5C%5Cstudio/a.png", "/\\studio/a.png", "file:////studio/a.png"])
def test_no_spelling_of_a_windows_share_is_read(tmp_path, uri):
    with pytest.raises(Refusal, match="nothing from the network"):
        read_file(with_changes(tmp_path, images=[{"uri": uri}]))


def test_a_damaged_material_is_named_and_a_null_is_left_out(tmp_path):
    nulls = with_changes(tmp_path, materials=[{"name": "a", "extensions": None, "normalTexture": None}])
    assert read_file(nulls).model.materials[0].json == {"name": "a"}
    with pytest.raises(Refusal, match=r"a\.glb is damaged: a material's emissiveFactor is \[1\]"):
        read_file(with_changes(tmp_path, materials=[{"emissiveFactor": [1]}]))


def test_a_small_file_cannot_ask_for_all_the_memory(tmp_path, monkeypatch):
    monkeypatch.setattr("playset.addon.slots.gltf_arrays._MOST_NUMBERS", 1000)
    empty = [{"componentType": 5126, "count": 90, "type": "VEC3"}]
    shapes = {"attributes": {"POSITION": 0}, "targets": [{"POSITION": 0}] * 9}
    with pytest.raises(Refusal, match="unpacks to over"):
        read_file(with_changes(tmp_path, accessors=empty, meshes=[{"primitives": [shapes]}]))
    model = crate(paint=material(pixels=np.zeros((2, 2, 3))))
    [image] = model.images
    image.data = image.data[:16] + (60_000).to_bytes(4) * 2 + image.data[24:]
    with pytest.raises(Refusal, match="60,000×60,000 pixels"):
        read_file(save(tmp_path / "a.glb", model))
