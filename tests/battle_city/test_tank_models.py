"""The tanks, the eagle and the pickups, and artists' files in their slots."""

import shutil
from functools import cache
from itertools import combinations

import numpy as np
import pytest
from playset.addon.checks.likeness import check_likeness
from playset.addon.checks.run import run_checks, silhouette_hex
from playset.addon.core.measure import standing
from playset.addon.core.pose import Surface
from playset.addon.games.battle_city import GAME, models
from playset.addon.games.battle_city.sim.numbers import HULL, PICKUPS
from playset.addon.slots.fit.move import place
from playset.addon.slots.fit.run import Fit
from playset.addon.slots.read import read_file
from playset.addon.slots.sheet import Sheet
from support.cli import checks, playset_json, save
from support.models import box, objects

SPECS = Sheet([GAME.sheet]).named
TANKS = ("player", "enemy", "heavy")


@cache
def fitted(slot):
    return Fit(models.build(SPECS[slot], {}), SPECS[slot]).run()


@cache
def checked(slot):
    return run_checks(fitted(slot).model, SPECS[slot])


def hull_and_tip(model):
    """The points below the gun, and the middle of the foremost ones."""
    points, muzzle = standing(Surface(model)), model.node("muzzle").world_matrix()[:3, 3]
    foremost = points[points[:, 2] > points[:, 2].max() - 0.01]
    assert muzzle == pytest.approx((foremost.min(axis=0) + foremost.max(axis=0)) / 2, abs=0.015)
    return points[points[:, 1] < 0.7 * muzzle[1]], muzzle


@pytest.mark.parametrize("slot", [*TANKS, "eagle", *(f"pickup-{kind}" for kind in PICKUPS)])
def test_a_model_passes_its_slots_checks(slot):
    findings = fitted(slot).findings + checked(slot).findings
    assert [finding.message for finding in findings if finding.level != "note"] == []


@pytest.mark.parametrize(("one", "other"), list(combinations(TANKS, 2)))
def test_tanks_differ_in_outline(one, other):
    own, theirs = (
        {view: silhouette_hex(picture) for view, picture in checked(slot).silhouettes.items()}
        for slot in (one, other)
    )
    assert check_likeness(SPECS[one], own, {other: theirs}) == []
    assert check_likeness(SPECS[one], own, {other: own}) != []


@pytest.mark.parametrize("slot", TANKS)
def test_a_tank_fills_its_collision_box_and_fires_from_its_barrel(slot):
    model = fitted(slot).model
    hull, muzzle = hull_and_tip(model)
    for reach in (-hull.min(axis=0)[[0, 2]], hull.max(axis=0)[[0, 2]]):
        assert (reach > 0.88 * HULL).all() and (reach < HULL + 1e-4).all()
    assert muzzle[2] > HULL
    assert [node.name for node in model.node("muzzle").lineage()] == ["muzzle", "barrel", "turret", "hull"]


def test_the_players_tracks_turn_end_for_end_in_place_and_move_their_links():
    node = fitted("player").model.node("reversible_tracks")
    world = node.world_matrix()
    points = node.mesh.primitives[0].attributes["POSITION"] @ world[:3, :3].T + world[:3, 3]
    assert (points.min(axis=0) + points.max(axis=0))[::2] == pytest.approx(0, abs=0.02)
    edges = np.unique(points[points[:, 1] < 0.004, 2].round(3))  # of the cleats on the ground
    cleats = ((edges[1:] + edges[:-1]) / 2)[np.diff(edges) < 0.07]
    assert abs(cleats[:, None] + cleats).min() > 0.3 * np.diff(cleats).min()


def test_the_heavy_has_a_plate_at_each_corner():
    plates = [fitted("heavy").model.node(f"armour.{n}") for n in (1, 2, 3, 4)]
    assert len({tuple(np.sign(plate.translation[[0, 2]])) for plate in plates if plate.mesh}) == 4


def test_a_tank_turns_on_its_tracks_however_long_its_gun():
    model = objects(hull=box((2, 1, 2), (0, 0.5, 0)), barrel=box((0.2, 0.2, 3), (0, 1.1, 1.5)))
    place(model, offset=np.array([5.0, 0, 7.0]))
    hull, _ = hull_and_tip(Fit(model, SPECS["player"]).run().model)
    assert (hull.min(axis=0) + hull.max(axis=0))[[0, 2]] == pytest.approx(0, abs=1e-4)


def test_an_artists_tank_faces_forwards_at_the_size_of_the_collision_box(shared):
    model = Fit(read_file(shared / "models" / "tank.fbx").model, SPECS["player"]).run().model
    hull, muzzle = hull_and_tip(model)
    assert muzzle[2] > HULL and abs(muzzle[0]) < 0.02
    assert np.abs(hull[:, [0, 2]]).max() == pytest.approx(HULL, abs=0.03)


def check(path, slot):
    return playset_json("check", path, "--slot", f"battle_city/{slot}")["assets"][f"battle_city/{slot}"]


def test_an_artists_tree_is_brought_to_size(shared):
    spec, file = SPECS["environment-tree"], next((shared / "models" / "sketchfab_tree").glob("*.gl*"))
    fit = Fit(read_file(file).model, spec).run()
    assert {finding.level for finding in fit.findings + run_checks(fit.model, spec).findings} == {"note"}
    assert standing(Surface(fit.model))[:, 1].max() == pytest.approx(spec.height, abs=0.001)


def test_a_building_over_budget_fails_until_it_is_reduced(shared, tmp_path):
    folder = tmp_path / "battle_city" / "environment-building"
    shutil.copytree(shared / "models" / "kaykit_catapult", folder, copy_function=shutil.copyfile)
    assert checks(check(folder, "environment-building"), "error") == ["budget.triangles"]
    save(folder.with_suffix(".toml"), "reduce = true")
    row = check(folder, "environment-building")
    assert row["status"] == "ok" and row["triangles"] <= 1800
