"""Tinted copies of a model: their colours in both looks, and what they leave behind."""

import bpy
import numpy as np
import pytest
from playset.addon.play.stage.colours import linear
from playset.addon.play.stage.stage import Stage
from playset.addon.play.stage.tint import tinted
from support import models
from support.assets import asset_of
from support.snapshot import changes, snapshot

RED, TYRE = "#e04030", (12, 12, 14)


@pytest.fixture
def stage():
    made = Stage("Test")
    yield made
    made.close()


def shader_colour(thing):
    nodes = thing.material_slots[0].material.node_tree.nodes
    return next(node for node in nodes if node.type == "BSDF_PRINCIPLED").inputs["Base Color"]


def picture(thing):
    """That of the active node, which Solid mode shows; the shader must use the same."""
    node = thing.material_slots[0].material.node_tree.nodes.active
    assert shader_colour(thing).links[0].from_node == node
    return np.array(node.image.pixels).reshape(node.image.size[1], -1, 4)[..., :3] * 255


@pytest.mark.parametrize("paint", [(235, 235, 230), (50, 90, 40)])
@pytest.mark.parametrize("factor", [(1, 1, 1, 1), (0.2, 1, 0.2, 1)])
def test_textured_paint_takes_the_tint_and_tyres_stay_dark(stage, tmp_path, paint, factor):
    pixels = np.repeat([[paint, TYRE]], 512, axis=1).repeat(4, axis=0)
    asset = asset_of(models.crate(paint=models.material(factor, pixels)), tmp_path)
    shown = picture(tinted(stage, asset, RED).objects[0])
    assert shown.shape[1] == 512
    assert shown[0, 10] == pytest.approx(list(bytes.fromhex(RED[1:])), abs=8)
    assert shown[0, -10] == pytest.approx(TYRE, abs=1)


def test_a_plain_rigged_model_takes_the_tint_and_keeps_its_own_rig(stage, tmp_path):
    asset = asset_of(models.biped(), tmp_path)
    copies = list(tinted(stage, asset, RED).objects)
    body = next(thing for thing in copies if thing.type == "MESH")
    assert shader_colour(body).default_value[:3] == pytest.approx(linear(RED), abs=0.01)
    assert body.material_slots[0].material.diffuse_color[:3] == pytest.approx(linear(RED), abs=0.01)
    assert body.modifiers[0].object in copies
    assert all(thing.parent in copies for thing in copies if thing.parent)
    original = next(thing for thing in stage.library.collection(asset).objects if thing.type == "MESH")
    assert shader_colour(original).default_value[:3] == pytest.approx((0.2, 0.6, 0.25), abs=0.01)


def test_nothing_is_left_behind(tmp_path):
    asset = asset_of(models.crate(paint=models.material(pixels=np.full((4, 4, 3), 200))), tmp_path)
    bpy.ops.wm.read_factory_settings()
    before = snapshot()
    stage = Stage("Test")
    stage.instance("tank").instance_collection = tinted(stage, asset, RED)
    stage.close()
    assert not changes(before, snapshot())
