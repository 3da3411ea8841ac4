"""The Slots panel: new slots under a glob, earlier files, a world's colours, and all of it in a window."""

from pathlib import Path

import bpy
import numpy as np
import pytest
from playset.addon.core.glb import to_glb
from playset.addon.modelling.assembly import assemble
from playset.addon.modelling.palette import Palette
from playset.addon.modelling.solids import ball, box
from playset.addon.slots.blender.library import write_blend
from playset.addon.slots.find import find_sources
from playset.addon.slots.sheet import Sheet
from playset.addon.ui import filling, session, task

PAINTS = Palette("toy", red="#ff0000", blue="#0000ff")


def toy():
    shape = box(1, 1, 1).paint("red") + ball(0.4).move(y=0.9).paint("blue")
    return to_glb(assemble(PAINTS, {"toy": shape}))


def shelf_of(slots):
    return find_sources(Sheet([slots / "slots.toml"]), slots)


@pytest.mark.parametrize(
    ("glob", "stem", "name"),
    [
        ("props/*", "Old Oak", "props/Old Oak"),
        ("props/*", "Barrel", "props/Barrel_2"),
        ("props/*", "_a/b:c", "props/a_b_c"),
        ("tree_*", "tree_oak", "tree_oak"),
        ("tree_*", "oak", "tree_oak"),
        ("kit/**", "wall", "kit/wall"),
        ("**/*_lod?", "wall", "wall_lod1"),
    ],
)
def test_a_glob_gets_a_new_slot_named_after_the_file(slots, glob, stem, name):
    (slots / "slots.toml").write_text(f'["{glob}"]\n["props/barrel"]\n')
    assert shelf_of(slots).sheet.globs == {glob: "model"}
    assert filling.new_name(shelf_of(slots), glob, stem) == name
    slot = filling.Slot(name, lambda: shelf_of(slots), None)
    (slots.parent / "new.glb").write_text("model")
    slot.replace(slots.parent / "new.glb")
    assert shelf_of(slots).sources[name].files == [slots / f"{name}.glb"]


def test_restoring_swaps_files_with_their_credits_and_loses_none(slots):
    slot = filling.Slot("crate", lambda: shelf_of(slots), None)
    (slots / "crate").mkdir()
    (slots / "crate/first.obj").write_text("first")
    (slots / "crate.toml").write_text('author = "First"')
    (slots.parent / "new.glb").write_text("second")
    slot.replace(slots.parent / "new.glb")
    (slots / "crate.toml").write_text('author = "Second"')
    for content, author in (("first", "First"), ("second", "Second"), ("first", "First")):
        (kept,) = filling.earlier(shelf_of(slots), "crate")
        slot.restore(kept.folder.name)
        source = shelf_of(slots).sources["crate"]
        assert (source.files[0].read_text(), source.sidecar().author, source.refusal) == (
            content,
            author,
            None,
        )
    assert filling.earlier(shelf_of(slots), "hero") == []


def test_a_worlds_faces_have_their_own_colours_in_solid_mode(tmp_path):
    (tmp_path / "toy.glb").write_bytes(toy())
    write_blend(tmp_path / "toy.glb", tmp_path / "toy.blend", "world", solid=True)
    with bpy.data.libraries.load(str(tmp_path / "toy.blend")) as (held, wanted):
        wanted.meshes = held.meshes
    (mesh,) = wanted.meshes
    for face in mesh.polygons:
        expected = (0, 0, 1) if face.center.z > 0.501 else (1, 0, 0)
        assert np.allclose(mesh.materials[face.material_index].diffuse_color[:3], expected, atol=0.05)
    bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)


def test_a_card_keeps_its_last_check_until_the_next_and_tells_of_a_refused_file(playset, slots, tmp_path):
    (tmp_path / "bad.glb").write_text("no model")
    (slots / "hero.glb").write_bytes(toy())
    playset.check(game="mine", slot="hero")
    checked = session.listing().rows["hero"]
    (slots / "hero.toml").write_text("height = 2")
    session.refresh()
    row = session.listing().rows["hero"]
    assert (row.state, row.entry, row.before.pictures) == ("unchecked", {}, checked.pictures)
    with pytest.raises(RuntimeError):
        playset.fill_from_file(game="mine", slot="crate", filepath=str(tmp_path / "bad.glb"))
    assert (task.refused[0], session.active_slot()) == (("mine", "crate"), "crate")
    playset.check(game="mine", slot="hero")
    assert not task.refused and not session.listing().rows["hero"].before


@pytest.mark.window
def test_from_a_dropped_file_to_play(profile, tmp_path):
    game = tmp_path / "asset_slots/workbench_robot"
    game.mkdir(parents=True)
    (game / "slots.toml").write_text(
        "[crate]\ntriangles = 100\nsilhouette = { side = { fill = [0.1, 0.2] } }\n"
    )
    (tmp_path / "Tall.glb").write_bytes(toy())
    scenarios = Path(__file__).with_name("sidebar_scenarios.py")
    (label,) = profile.window(scenarios, "from_drop_to_play", (1000, 1100), folder=tmp_path)
    assert "GLB" in label
