"""Models that are replaced again and again during one visit."""

import shutil
from contextlib import closing
from dataclasses import replace

import bpy
import pytest
from playset.addon.games import GAMES
from playset.addon.play.session import Session


@pytest.mark.parametrize(
    "game",
    [pytest.param(g, id=g.id, marks=[pytest.mark.soak] * (g.id != "battle_city")) for g in GAMES],
)
def test_a_replaced_model_is_freed_and_can_come_back(game, tmp_path):
    def wear(version):
        (folder := tmp_path / version).mkdir(exist_ok=True)
        session.use_slot_models(False)
        session.assets.own = {
            name: replace(asset, glb=shutil.copyfile(asset.glb, folder / f"{name}.glb"))
            for name, asset in session.assets.built_in.items()
        }
        session.use_slot_models(True)
        session.frame(0.1, 960, 540)
        (layer := session.stage.scene.view_layers[0]).update()
        shown = sum(each.object.type == "MESH" for each in layer.depsgraph.object_instances)
        return len(bpy.data.user_map()), shown

    with closing(Session(game, tmp_path / "slots", watch=True)) as session:
        session.assets.wait()
        session.frame(0.0, 960, 540)
        session.held = True
        assert wear("first") == wear("second") == wear("first")
