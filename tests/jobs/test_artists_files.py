"""Real artists' files, each with its own trap, in Monster Block's slots."""

import shutil

import numpy as np
import pytest
from playset.addon.core import transforms
from playset.addon.core.pose import Surface
from playset.addon.slots.fit.move import place
from playset.addon.slots.fit.run import Fit
from playset.addon.slots.read import read_file
from playset.addon.slots.spec import Spec
from support.cli import checks, playset_json


def check(path, slot):
    return playset_json("check", path, "--slot", f"monster_block/{slot}")["assets"][f"monster_block/{slot}"]


@pytest.mark.parametrize(
    ("file", "slot", "height", "idle", "stand_ins"),
    [
        ("robot.glb", "bolt", 4.9, 3.333, 0),
        ("mannequiny.glb", "munch", 5.6, 1.367, 0),
        ("skeleton.fbx", "bongo", 4.5, None, 0),
        ("fox.glb", "munch", None, 3.417, 0),
        ("dragon.blend", "munch", None, None, 0),
        ("zombie_draco.gltf", "munch", 5.6, 3.2, 0),
    ],
)
def test_a_monster_comes_out_fitted(shared, file, slot, height, idle, stand_ins):
    row = check(shared / "models" / file, slot)
    assert row["status"] == "ok" and sorted(row["clips"]) == ["idle", "run", "slash"]
    assert row["bounds"]["min"][1] == pytest.approx(0, abs=0.001)
    assert ("fit.shrunk" in checks(row)) == (height is None)
    assert height is None or row["bounds"]["max"][1] == pytest.approx(height, abs=0.005)
    assert idle is None or row["clips"]["idle"] == pytest.approx(idle, abs=0.001)
    assert checks(row).count("fit.stand_in") == stand_ins
    assert not any("turned" in finding["message"] for finding in row["findings"])  # all face +Z as saved


def test_the_truck_needs_its_texture(shared, tmp_path):
    assert check(shared / "models" / "kenney_truck", "city_car")["status"] == "ok"
    alone = shutil.copy(shared / "models" / "kenney_truck" / "truck.glb", tmp_path)
    assert checks(check(alone, "city_car"), "error") == ["texture.missing"]


def test_a_flat_file_is_refused(shared):
    assert checks(check(shared / "models" / "multiple_scenes.gltf", "city_building")) == ["fit.flat"]


@pytest.mark.parametrize("file", ["robot.glb", "mannequiny.glb", "fox.glb"])
@pytest.mark.parametrize("quarters", [1, 2, 3])
def test_a_turned_monster_is_turned_back(shared, file, quarters):
    spec = Spec("m", shape="creature", clips=("idle", "run"))
    model = read_file(shared / "models" / file).model
    before = Surface(model).at()
    place(model, transforms.turn((0, 1, 0), quarters * np.pi / 2))
    assert np.allclose(Surface(Fit(model, spec).run().model).at(), before, atol=1e-3)
