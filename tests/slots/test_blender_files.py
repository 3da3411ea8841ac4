"""Bad files are refused by name, and untidy ones read as tidy ones do."""

import bpy
import numpy as np
import pytest
from playset.addon.core.findings import Refusal
from playset.addon.core.glb import to_glb
from playset.addon.core.png import to_png
from playset.addon.slots.blender.convert import read_with_blender
from playset.addon.slots.blender.opening import empty_file
from support.artist import (
    cube,
    material,
    saved,
    trip,
)

OBJ = "mtllib my tree.mtl\no trée\nv 0 0 0\nv 1 0 0\nv 0 1 0\n"
OBJ += "vt 0 0\nvt 1 0\nvt 0 1\nusemtl 叶 子\nf 1/1 2/2 3/3\n"
MTL = "newmtl 叶 子\nKd 0.1 0.5 0.2\nmap_Kd {}\n"
PNG = to_png(np.full((2, 2, 3), 200, np.uint8))


@pytest.fixture(autouse=True)
def _empty():
    empty_file()


def write_obj(folder, named="bark 1.png", kept="bark 1.png", encoding="utf-8", newline="\n"):
    (folder / kept).parent.mkdir(parents=True, exist_ok=True)
    (folder / kept).write_bytes(PNG)
    (folder / "my tree.mtl").write_text(MTL.format(named), encoding, newline=newline)
    (folder / "tree.obj").write_text(OBJ, encoding, newline=newline)
    return folder / "tree.obj"


@pytest.mark.parametrize(
    "how",
    [
        {"encoding": "utf-8-sig"},
        {"newline": "\r\n"},
        {"newline": "\r"},
        {"named": "C:\\Users\\Zoë\\art\\bark 1.png"},
        {"named": "/home/zoe/BARK 1.PNG", "kept": "Textures/bark 1.png"},
        {"named": "art\\wood\\bark 1.png", "kept": "Art/Wood/bark 1.png"},
        {"named": '-s 1 1 1 -clamp off "bark 1.png"', "kept": "tree.fbm/bark 1.png"},
    ],
)
def test_an_untidy_obj_equals_a_tidy_one(tmp_path, how):
    tidy = read_with_blender(write_obj(tmp_path / "tidy")).model
    assert (tidy.nodes[0].name, tidy.materials[0].name, tidy.images[0].data) == ("trée", "叶 子", PNG)
    reading = read_with_blender(write_obj(tmp_path / "模型 é", **how))
    assert to_glb(reading.model) == to_glb(tidy)
    assert [path.name for path in reading.companions] == ["my tree.mtl", "bark 1.png"]


def test_decimal_commas_read_as_points_and_names_keep_theirs(tmp_path):
    def read(mark):
        obj = f"mtllib m.mtl\no 1,5\nv -1{mark}5 0 2{mark}5e-1 # a, b\n"
        obj += "v 1 0 0\nv 0 \\\n 1 0\nusemtl 0,5\nf 1 2 3\n"
        (tmp_path / "m.mtl").write_text(f"newmtl 0,5\nKd 0{mark}8 0{mark}1 0{mark}1\nd 0{mark}5\n")
        (tmp_path / "m.obj").write_text(obj)
        return read_with_blender(tmp_path / "m.obj").model

    model = read(",")
    assert to_glb(model) == to_glb(read("."))
    assert (model.nodes[0].name, model.materials[0].name) == ("1,5", "0,5")
    assert model.materials[0].json["pbrMetallicRoughness"]["baseColorFactor"] == pytest.approx(
        [0.8, 0.1, 0.1, 0.5]
    )


@pytest.mark.parametrize("damaged", [False, True])
def test_a_lost_texture_leaves_the_plain_colour(tmp_path, damaged):
    path = write_obj(tmp_path, kept="other.png")
    if damaged:
        (tmp_path / "bark 1.png").write_bytes(b"version https://git-lfs")
    reading = read_with_blender(path)
    assert reading.missing_textures == ["bark 1.png"] and tmp_path / "bark 1.png" in reading.companions
    colour = reading.model.materials[0].json["pbrMetallicRoughness"]["baseColorFactor"]
    assert colour == pytest.approx([0.1, 0.5, 0.2, 1]) and not reading.model.images


@pytest.mark.parametrize("suffix", [".blend", ".fbx"])
def test_a_moved_texture_is_found(tmp_path, suffix):
    (old := tmp_path / "old.png").write_bytes(PNG)
    paint, tree, shader = material()
    picture = tree.nodes.new("ShaderNodeTexImage")
    picture.image = bpy.data.images.load(str(old))
    tree.links.new(picture.outputs[0], shader.inputs["Base Color"])
    cube(material=paint)
    (new := tmp_path / "slot" / "textures").mkdir(parents=True)
    path = saved(new.parent).with_suffix(suffix)
    bpy.ops.export_scene.fbx(filepath=str(path.with_suffix(".fbx")))
    old.rename(new / "OLD.png")
    reading = read_with_blender(path)
    assert reading.model.images[0].data == PNG and reading.companions == [new / "OLD.png"]
    (new / "OLD.png").unlink()
    assert read_with_blender(path).missing_textures[0].endswith("old.png")


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.fbx", b"", "empty"),
        ("a.blend", b"version https://git-lfs.github.com/spec/v1\n", "Git LFS pointer"),
        ("a.obj", b"version https://git-lfs.github.com/spec/v1\n", "Git LFS pointer"),
        ("a.fbx", b"; FBX 7.4.0 project file\nFBXHeaderExtension:  {", "ASCII FBX"),
        ("a.FBX", b"glTF\2\0\0\0", "a GLB"),
        ("a.obj", b"<!DOCTYPE html>", "web page"),
        ("a.obj", b"L\x01\x03\0", "binary"),
        ("a.obj", b"hello\n", "no vertices"),
        ("a.obj", b"v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2", "cut off"),
        ("a.obj", b"v 0 0 0\nv 1 0", "cut off"),
        ("a.obj", b"v 0 0 0\nv 1.5 0.0\nv 0 1 0\nf 1 2 3\n", "line 2: `v 1.5 0.0` is not a vertex"),
        ("a.obj", b"v 0 0 0\nv 1,0,0\nv 0 1 0\nf 1 2 3\n", "line 2"),
        ("a.obj", b"v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\nf 1 2 20\n", "line 5: `f 1 2 20` names a vertex"),
        ("a.obj", OBJ.encode(), "my tree.mtl, which is missing"),
        ("a.blend", b"BLENDER17-02v0900" + bytes(99), "too new"),
    ],
)
def test_bad_files_are_refused(tmp_path, name, data, cause):
    (tmp_path / name).write_bytes(data)
    with pytest.raises(Refusal, match=f"{name}.*{cause}"):
        read_with_blender(tmp_path / name)


@pytest.mark.parametrize("suffix", [".blend", ".fbx"])
@pytest.mark.parametrize("share", [0.01, 0.5, 0.9])
def test_cut_off_files_are_refused(tmp_path, suffix, share):
    cube()
    path = saved(tmp_path).with_suffix(suffix)
    bpy.ops.export_scene.fbx(filepath=str(path.with_suffix(".fbx")))
    path.write_bytes(path.read_bytes()[: int(path.stat().st_size * share)])
    with pytest.raises(Refusal, match="cut off"):
        read_with_blender(path)


def test_linked_libraries(tmp_path):
    library = tmp_path / "parts.blend"
    wheel = cube("wheel", material()[0])
    wheel.modifiers.new("more", "ARRAY")
    bpy.data.libraries.write(str(library), {wheel})
    empty_file()
    with bpy.data.libraries.load(str(library), link=True) as (_, wanted):
        wanted.objects = ["wheel"]
    bpy.context.scene.collection.objects.link(wanted.objects[0])
    reading = trip(tmp_path)
    assert (reading.model.triangle_count, reading.companions) == (24, [library])
    library.unlink()
    with pytest.raises(Refusal, match=r"parts\.blend, which is missing"):
        read_with_blender(tmp_path / "model.blend")
