"""Filling and resetting slots."""

import json
import shutil
from pathlib import Path

import bpy
import numpy as np
import pytest
from playset.addon.slots.gltf import read_gltf
from playset.addon.ui import filling, session
from support import studio
from support.snapshot import changes, snapshot


def held(folder):
    """Every file under a folder but its slots.toml, with the dated folder in .earlier left out."""
    paths = (path.relative_to(folder).parts for path in folder.rglob("*") if path.is_file())
    names = ("/".join(parts[:1] + parts[2:] if parts[0] == ".earlier" else parts) for parts in paths)
    return sorted(name for name in names if name != "slots.toml")


def obj_file(path, texture=None):
    path.parent.mkdir(parents=True, exist_ok=True)
    corners = "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nvt 0 0\n"
    faces = "f 1/1 3/1 2/1\nf 1/1 2/1 4/1\nf 1/1 4/1 3/1\nf 2/1 3/1 4/1\n"
    if texture:
        path.with_suffix(".mtl").write_text(f"newmtl paint\nmap_Kd {texture}\n")
        corners = f"mtllib {path.stem}.mtl\nusemtl paint\n{corners}"
    path.write_text(corners + faces)
    return str(path)


def exported(playset, tmp_path, slot):
    """The manifest's entry for a slot, and its model at full resolution."""
    playset.export(game="mine", slot=slot)
    entry = json.loads((tmp_path / "exports/manifest.json").read_bytes())["assets"][f"mine/{slot}"]
    return entry, read_gltf(tmp_path / f"exports/mine/source/{slot}.glb", None, None).model


def test_a_lone_file_is_copied_and_checked(playset, slots, tmp_path):
    source = obj_file(tmp_path / "Größe 1.OBJ")
    before = snapshot()
    assert playset.fill_from_file(game="mine", slot="crate", filepath=source) == {"FINISHED"}
    assert held(slots) == ["crate.obj"]
    assert (slots / "crate.obj").read_bytes() == Path(source).read_bytes()
    row = session.listing().rows["crate"]
    assert (row.source, row.entry["triangles"], session.active_slot()) == ("crate.obj", 4, "crate")
    assert changes(before, snapshot()) == []


def test_companions_come_along_and_the_original_can_go(playset, slots, tmp_path):
    studio.texture(bpy.data.objects["Cube"], tmp_path / "download/paint/wood.png")
    source = obj_file(tmp_path / "download/model/_box.obj", "../paint/wood.png")
    playset.fill_from_file(game="mine", slot="crate", filepath=source)
    assert held(slots) == ["crate/_box.mtl", "crate/box.obj", "crate/wood.png"]
    shutil.rmtree(tmp_path / "download")
    playset.check(game="mine", slot="crate")
    assert not [found for found in session.listing().rows["crate"].findings if found.level != "note"]


def test_a_gltfs_companions_keep_their_relative_places(tmp_path):
    model, image = tmp_path / "kit/models/a.gltf", tmp_path / "kit/maps/a.png"
    assert filling.layout([model], [image]) == {model: Path("models/a.gltf"), image: Path("maps/a.png")}


def test_outside_textures_with_one_name_stay_apart(tmp_path):
    model, skin, hair = tmp_path / "m/a.fbx", tmp_path / "skin/base.png", tmp_path / "hair/base.png"
    places = filling.layout([model], [skin, hair])
    assert places == {model: Path("a.fbx"), skin: Path("skin/base.png"), hair: Path("hair/base.png")}


def test_replacing_and_resetting_keep_every_earlier_file(playset, slots, tmp_path):
    obj_file(slots / "Crate.obj")
    (slots / "crate.glb").write_text("a rival for the same slot")
    (slots / "crate.toml").write_text('author = "Someone else"')
    playset.fill_from_file(game="mine", slot="crate", filepath=obj_file(tmp_path / "new.obj"))
    earlier = [".earlier/Crate.obj", ".earlier/crate.glb", ".earlier/crate.toml"]
    assert held(slots) == [*earlier, "crate.obj"]
    playset.reset_slot(game="mine", slot="crate")
    assert held(slots) == sorted([*earlier, ".earlier/crate.obj"])
    assert (session.listing().rows["crate"].source, session.listing().problems) == ("Empty", [])


def test_the_sidecar_stays_on_request(playset, slots, tmp_path):
    obj_file(slots / "crate.obj")
    (slots / "crate.toml").write_text('author = "Me"')
    playset.fill_from_file(
        game="mine", slot="crate", filepath=obj_file(tmp_path / "new.obj"), keep_sidecar=True
    )
    assert held(slots) == [".earlier/crate.obj", ".earlier/crate.toml", "crate.obj", "crate.toml"]


@pytest.mark.parametrize(
    ("slot", "name", "cause"),
    [
        ("crate", "cut.glb", "cut.glb"),
        ("crate", "notes.txt", "no model that Playset reads"),
        ("logo", "cut.glb", "no image that Playset reads"),
        ("crate", "gone.glb", "There is no file"),
        ("crat", "cut.glb", 'no slot "crat"'),
    ],
)
def test_a_bad_file_displaces_nothing(playset, slots, tmp_path, slot, name, cause):
    obj_file(slots / "crate.obj")
    for bad in ("cut.glb", "notes.txt"):
        (tmp_path / bad).write_bytes(b"glTF\2\0")
    before = snapshot()
    with pytest.raises(RuntimeError, match=cause):
        playset.fill_from_file(game="mine", slot=slot, filepath=str(tmp_path / name))
    assert held(slots) == ["crate.obj"]
    assert changes(before, snapshot()) == []


def test_the_open_file_is_never_moved(playset, slots):
    (slots / "crate.toml").write_text('author = "Me"')
    bpy.ops.wm.save_as_mainfile(filepath=str(slots / "crate.blend"))
    with pytest.raises(RuntimeError, match="The open file is crate's own"):
        playset.reset_slot(game="mine", slot="crate")
    assert held(slots) == ["crate.blend", "crate.toml"]


def test_a_selection_takes_its_own_things_and_no_others(playset, slots, tmp_path):
    bpy.context.scene.render.fps = 60
    body, hat, other = studio.box("body"), studio.box("hat", 0.2, (0, 0, 1)), studio.box("other")
    hat.parent = body
    studio.texture(body, tmp_path / "elsewhere/skin.png")
    own, twin, alien = studio.rig(body), studio.rig(other), studio.rig(studio.box("alien"), "tentacle")
    for armature, name in ((own, "idle"), (own, "run"), (twin, "dance"), (alien, "wave"), (alien, "swim")):
        studio.clip(armature, name, frames=30)
    studio.select(body)
    before = snapshot()
    playset.fill_from_selection(game="mine", slot="hero")
    assert changes(before, snapshot()) == []

    assert held(slots) == ["hero.blend"]
    shutil.rmtree(tmp_path / "elsewhere")
    entry, model = exported(playset, tmp_path, "hero")
    assert {node.name for node in model.nodes if node.mesh} == {"body", "hat"}
    assert {clip.name: clip.duration for clip in model.clips} == pytest.approx({"idle": 0.5, "run": 0.5})
    assert not [
        found for found in entry["findings"] if "texture" in found["check"] or "file" in found["check"]
    ]
    with bpy.data.libraries.load(str(slots / "hero.blend")) as (inside, _):
        assert (sorted(inside.actions), inside.images) == (["idle", "run"], ["skin.png"])


def test_a_selection_takes_unsaved_edits_and_paint(playset, slots, tmp_path):
    import bmesh

    body = studio.box("body")
    image = studio.texture(body, tmp_path / "skin.png", (1, 0, 0, 1))
    on_disk = (tmp_path / "skin.png").read_bytes()
    image.pixels = [0, 1, 0, 1] * 64
    bpy.ops.object.mode_set(mode="EDIT")
    mesh = bmesh.from_edit_mesh(body.data)
    bmesh.ops.poke(mesh, faces=mesh.faces)
    bmesh.update_edit_mesh(body.data)
    playset.fill_from_selection(game="mine", slot="hero")
    assert (body.mode, image.is_dirty, image.packed_file) == ("EDIT", True, None)
    assert (tmp_path / "skin.png").read_bytes() == on_disk
    assert session.listing().rows["hero"].entry["triangles"] == 24

    bpy.ops.wm.open_mainfile(filepath=str(slots / "hero.blend"))
    assert np.allclose(bpy.data.images["skin.png"].pixels[:4], (0, 1, 0, 1))


def test_a_selection_without_a_mesh_is_refused(playset, slots):
    studio.select(bpy.data.objects["Camera"])
    with pytest.raises(RuntimeError, match="holds no mesh"):
        playset.fill_from_selection(game="mine", slot="hero")
    studio.select()
    assert not playset.fill_from_selection.poll()
    assert held(slots) == []
