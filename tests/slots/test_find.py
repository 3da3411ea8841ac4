import unicodedata

import pytest
from playset.addon.jobs.catalog import open_game
from support.cli import save

SHEET = '[old_car]\nfills_variants = true\nvariants.van = {}\n["héros"]\n["props/*"]\n[logo]\nkind = "image"'


@pytest.fixture
def shelf(tmp_path):
    def opened(*names):
        save(tmp_path / "kit" / "Slots.TOML", SHEET)
        for name in names:
            save(tmp_path / "kit" / name, "")
        return open_game((), tmp_path, "kit")

    return opened


def filled(shelf):
    return {
        name: [path.name for path in source.files] for name, source in shelf.sources.items() if source.files
    }


def test_case_spaces_accents_and_litter_make_no_difference(shelf):
    hero = unicodedata.normalize("NFD", "Héros.blend")
    litter = (
        ".DS_Store",
        "._héros.blend",
        "héros.blend1",
        "Thumbs.db",
        "_old/a.glb",
        "__MACOSX/a.glb",
        "a.png",
    )
    found = shelf("Old Car.GLB", "old-car.toml", hero, *litter)
    assert filled(found) == {"old_car": ["Old Car.GLB"], "héros": [hero]}
    assert found.sources["old_car"].sidecar_file.name == "old-car.toml"
    assert not found.problems and not any(source.refusal for source in found.sources.values())


def test_a_glob_makes_a_slot_of_each_file_and_folder(shelf):
    found = shelf("props/barrel.obj", "props/barrel.mtl", "props/tree/scene.gltf", "props/textures/a.png")
    assert filled(found) == {"props/barrel": ["barrel.obj"], "props/tree": ["scene.gltf"]}
    assert not found.problems


def test_a_variant_takes_its_slots_file_unless_it_has_its_own(shelf):
    assert shelf("old_car.glb").source_for("old_car.van").files[0].name == "old_car.glb"
    assert shelf("old_car.van.glb").source_for("old_car.van").files[0].name == "old_car.van.glb"


@pytest.mark.parametrize(
    ("names", "slot", "check"),
    [
        (("old_car.glb", "old_car.fbx"), "old_car", "file.two_for_one"),
        (("old_car.glb", "old_car/a.glb"), "old_car", "file.two_for_one"),
        (("old_cra.glb",), "old_car", "file.no_such_slot"),
        (("old_cra/a.glb",), "old_car", "file.no_such_slot"),
        (("old_car.glb", "old_cra.toml"), "old_car", "file.no_such_slot"),
        (("old_car.glb", "old_car.toml.txt"), "old_car", "file.no_such_slot"),
        (("old_car.stl",), "old_car", "file.wrong_kind"),
        (("old_car/car.zip",), "old_car", "file.wrong_kind"),
        (("logo.psd",), "logo", "file.wrong_kind"),
    ],
)
def test_a_file_meant_for_a_slot_is_never_passed_over(shelf, names, slot, check):
    refusal = shelf(*names).sources[slot].refusal
    assert refusal.check == check and names[-1].split("/")[0] in refusal.message


def test_a_file_for_no_slot_is_a_problem(shelf):
    assert [problem.message for problem in shelf("zebra.glb").problems] == ["zebra.glb is for no slot."]


def test_a_link_to_a_folder_above_does_not_loop(shelf, tmp_path):
    shelf("old_car/a.glb")
    (tmp_path / "kit" / "old_car" / "up").symlink_to(tmp_path)
    assert filled(shelf()) == {"old_car": ["a.glb"]}
