from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np
import pytest
from playset.addon.checks.run import run_checks
from playset.addon.core import measure, transforms
from playset.addon.core.findings import Refusal
from playset.addon.core.glb import to_glb
from playset.addon.core.model import Mesh, Model, Node
from playset.addon.core.png import to_png
from playset.addon.core.pose import Surface
from playset.addon.games.monster_block import GAME, models
from playset.addon.games.monster_block.sim import city
from playset.addon.modelling.lettering import text
from playset.addon.slots.fit.run import Fit
from playset.addon.slots.sheet import Sheet
from support import models as samples

SPECS = Sheet([Path(__file__).parents[2] / "asset_slots/monster_block/slots.toml"]).named
ASSETS = [name for name, spec in SPECS.items() if spec.family in GAME.world_slots]
BRANDED = [name for name in ASSETS if name.startswith("tripo_scenery")]


@cache
def fit(name):
    return Fit(models.build(SPECS[name], {}), SPECS[name]).run()


def world(**replaced):
    return models.world(3, lambda name: replaced.get(name.partition(".")[0]) or fit(name).model)


def complaints(findings):
    return [str(finding) for finding in findings if finding.level != "note"]


def blocks(*boxes):
    mesh = Mesh("blocks", [samples.box(size, centre) for size, centre in boxes])
    return Model([Node("blocks", mesh=mesh)])


def scenery_bounds(level):
    """Of each piece of scenery, in its building's space."""
    for node in level.nodes:
        if (node.extras or {}).get("kind") == "scenery":
            local = transforms.compose(node.translation, node.rotation, node.scale)
            points = transforms.apply(local, Surface(fit(node.extras["asset"]).model).at())
            yield node.extras["asset"], *measure.bounds(points)


@pytest.mark.parametrize("name", ASSETS)
def test_each_asset_is_built_to_its_slot_and_passes_its_checks(name):
    fitted = fit(name)
    assert complaints(fitted.findings + run_checks(fitted.model, SPECS[name]).findings) == []
    if name in city.DESIGNS:
        assert "fit.scale" not in [finding.check for finding in fitted.findings]
        assert city.DESIGNS[name][1] == SPECS[name].height


def test_the_world_is_light_shared_and_uniquely_named():
    level = world()
    assert level.triangle_count < 115_000
    assert len(level.meshes) <= len(ASSETS)
    assert len({node.name for node in level.nodes}) == len(level.nodes)
    assert level.extras["format"] == 1
    assert level.node("spawn_start").translation.tolist() == [0, 0, 10.4]
    assert level.node("spawn_home").translation.tolist() == [0, 0, 20.8]
    assert level.node("platform_00").translation[1] == pytest.approx(-2.2, abs=1e-3)
    assert to_glb(level) == to_glb(world())


@pytest.mark.parametrize("building", [None, blocks(((4.8, 6, 4.8), (0.4, 3, -0.4)))])
def test_buildings_and_their_scenery_stay_on_their_lots(building):
    boxes = [box for box in world(city_building=building).extras["colliders"] if box["kind"] == "building"]
    for box, planned in zip(boxes, city.layout(3).buildings, strict=True):
        reach = np.abs(np.array([box["min"], box["max"]]) - planned.position)[:, ::2]
        assert reach.min() > 2 and reach.max() <= city.LOT / 2 + 1e-3


def test_scenery_stands_on_the_decks_of_the_built_in_roofs():
    feet = {name: low[1] for name, low, _ in scenery_bounds(world())}
    decks = {"tripo_scenery.sign": 4.35, "tripo_scenery": 5.65, "tripo_scenery.billboard": 6.95}
    assert feet == pytest.approx(decks | {"tripo_scenery.workshop": 0}, abs=0.02)


def test_scenery_finds_the_roof_and_wall_of_an_artists_building():
    base, tower, aerial = ((4, 3, 3), (0, 1.5, 0)), ((2, 6, 2), (1, 6, -0.5)), ((0.3, 3, 0.3), (1, 10, -0.5))
    found = list(scenery_bounds(world(city_building=blocks(base, tower, aerial))))
    assert len(found) == 4
    for name, low, high in found:
        if name.endswith("workshop"):
            assert low[2] == pytest.approx(1.5, abs=1e-3)
        else:
            assert low[1] == pytest.approx(9, abs=1e-3)
            assert low[0] > -0.15 and high[0] < 2.15


def test_each_copy_of_a_skinned_asset_has_bones_of_its_own():
    level = world(city_car=samples.biped())
    owners = [{list(joint.lineage())[-1] for joint in skin.joints} for skin in level.skins]
    assert [len(owner) for owner in owners] == [1] * city.PLAIN_CARS
    assert len(set.union(*owners)) == city.PLAIN_CARS


@pytest.mark.parametrize("name", ["", " \n\0", "MW&Ж", "阿猛工房" * 500, "A Very Long Name " * 500], ids=len)
def test_any_brand_name_fits_its_scenery(name):
    for asset in ("tripo_scenery", "tripo_scenery.car"):
        spec = SPECS[asset]
        model = models.build(replace(spec, data=spec.data | {"name": name}), {})
        assert complaints(run_checks(model, spec).findings) == []
        assert model.triangle_count != fit(asset).model.triangle_count


@pytest.mark.parametrize(("key", "value"), [("name", 7), ("colour", "yellow"), ("colour", [1, 1, 0])])
def test_bad_brand_data_is_refused_by_its_key(key, value):
    with pytest.raises(Refusal, match=f"data.{key} "):
        models.build(replace(SPECS[BRANDED[0]], data=SPECS[BRANDED[0]].data | {key: value}), {})


@pytest.mark.parametrize("width", [8, 16, 64])
def test_a_logo_is_on_every_piece_in_its_own_proportions(tmp_path, width):
    logo = tmp_path / "logo.png"
    logo.write_bytes(to_png(np.zeros((16, width, 4), np.uint8)))
    for name in BRANDED:
        model = models.build(SPECS[name], {"tripo_logo": logo})
        a, b, c = model.primitives[-1].attributes["POSITION"][:3]
        assert np.linalg.norm(b - a) / np.linalg.norm(c - b) == pytest.approx(width / 16, rel=1e-3)
        assert logo.read_bytes() in [image.data for image in model.images]
        assert complaints(run_checks(model, SPECS[name]).findings) == []


def test_a_logo_that_is_no_picture_is_refused(tmp_path):
    (tmp_path / "logo.png").write_text("<svg/>")
    with pytest.raises(Refusal, match=r"logo\.png"):
        models.build(SPECS[BRANDED[0]], {"tripo_logo": tmp_path / "logo.png"})


def test_lettering_fills_its_space_and_leaves_nothing_in_blender():
    import bpy

    def blocks_in_blender():
        return [len(kind) for kind in (bpy.data.objects, bpy.data.curves, bpy.data.meshes, bpy.data.fonts)]

    before = blocks_in_blender()
    low, high = text("Unseen", 2, 1, depth=0.1).bounds
    assert (high - low)[::2] == pytest.approx([2, 0.1])
    assert blocks_in_blender() == before
