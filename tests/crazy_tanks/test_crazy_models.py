"""The tanks, the shell and the crate, and artists' files in their slots."""

import math
from functools import cache
from itertools import combinations

import numpy as np
import pytest
from playset.addon.checks.likeness import check_likeness
from playset.addon.checks.run import run_checks, silhouette_hex
from playset.addon.core import transforms
from playset.addon.core.measure import bounds, standing
from playset.addon.core.pose import Surface
from playset.addon.games.crazy_tanks import GAME, models
from playset.addon.games.crazy_tanks.sim import numbers
from playset.addon.games.crazy_tanks.sim.ballistics import body_axes
from playset.addon.games.crazy_tanks.sim.game import Game
from playset.addon.play.rules import Inputs
from playset.addon.slots.fit.forward import skin_points
from playset.addon.slots.fit.move import place
from playset.addon.slots.fit.run import Fit
from playset.addon.slots.read import read_file
from playset.addon.slots.sheet import Sheet
from support.models import ships_gun

SPECS = Sheet([GAME.sheet]).named
PARTS = [f"{name}-{part}" for name in numbers.NAMES for part in ("body", "cannon")]


@cache
def fitted(slot):
    return Fit(models.build(SPECS[slot], {}), SPECS[slot]).run()


@cache
def checked(slot):
    return run_checks(fitted(slot).model, SPECS[slot])


def points_of(model, part=None):
    surface = Surface(model)
    points = standing(surface)
    return points[surface.owners == model.nodes.index(model.node(part))] if part else points


def socket(model, name):
    return model.node(name).world_matrix()[:3, 3]


def measures(slot, model):
    low, high = bounds(points_of(model))
    sockets = {name: socket(model, name).tolist() for name in SPECS[slot].sockets}
    return {"bounds": {"min": low.tolist(), "max": high.tolist()}, "sockets": sockets}


def aimed(points, azimuth, elevation):
    """A cannon's points, raised and then turned. An azimuth of 0 faces +Z."""
    turn = transforms.multiply(
        transforms.turn((0, 1, 0), azimuth - math.pi / 2), transforms.turn((0, 0, 1), elevation)
    )
    return points @ transforms.rotation_matrix(turn).T


@pytest.mark.parametrize("slot", [*PARTS, "shell", "crate"])
def test_a_model_passes_its_slots_checks(slot):
    findings = fitted(slot).findings + checked(slot).findings
    assert [finding.message for finding in findings if finding.level != "note"] == []


@pytest.mark.parametrize("part", ["body", "cannon"])
@pytest.mark.parametrize("pair", list(combinations(numbers.NAMES, 2)))
def test_tanks_differ_in_outline(pair, part):
    one, other = (f"{name}-{part}" for name in pair)
    own, theirs = (
        {view: silhouette_hex(picture) for view, picture in checked(slot).silhouettes.items()}
        for slot in (one, other)
    )
    assert check_likeness(SPECS[one], own, {other: theirs}) == []
    assert check_likeness(SPECS[one], own, {other: own}) != []


@pytest.mark.parametrize("name", numbers.NAMES)
def test_the_lowest_barrel_sweeps_clear_of_its_own_hull(name):
    body, cannon = (fitted(f"{name}-{part}").model for part in ("body", "cannon"))
    hull = skin_points(Surface(body), 40_000) - socket(body, "mount")
    barrel = aimed(skin_points(Surface(cannon)), 0, numbers.ELEVATION[0])
    out, reach = (np.hypot(points[:, 0], points[:, 2]) for points in (hull, barrel))
    for ring in np.arange(2.1, reach.max(), 0.2):  # beyond the collar that the cannon sits in
        under = barrel[np.abs(reach - ring) < 0.1, 1].min()
        assert hull[np.abs(out - ring) < 0.1, 1].max(initial=-np.inf) < under, ring


@pytest.mark.parametrize("name", numbers.NAMES)
def test_driving_takes_each_link_to_the_next_and_those_on_the_ground_backwards(name):
    (links,) = fitted(f"{name}-body").model.node("tracks").mesh.primitives
    points, change = links.attributes["POSITION"], links.targets[0]["POSITION"]
    assert np.sort(points + change, axis=0) == pytest.approx(np.sort(points, axis=0), abs=1e-3)
    assert np.median(change[points[:, 1] < 0.1, 0]) == pytest.approx(-0.69, abs=0.05)


@pytest.fixture(params=["built in", "generated", "cannon.fbx"])
def cannon(request):
    if request.param == "built in":
        return fitted("jade-cannon").model
    if request.param == "generated":
        place(model := ships_gun(), transforms.turn((0, 1, 0), math.pi), (-0.6, 0.9, 0.8))
    else:
        model = read_file(request.getfixturevalue("shared") / "models" / request.param).model
    return Fit(model, SPECS["jade-cannon"]).run().model


def test_a_shell_leaves_from_the_middle_of_the_cannons_own_mouth(cannon):
    points = points_of(cannon)
    lip = points[points[:, 0] > points[:, 0].max() - 0.02]
    assert np.ptp(points[:, 0]) == pytest.approx(SPECS["jade-cannon"].length, abs=0.01)
    assert np.linalg.norm(lip[:, 1:], axis=1).min() > 0.4  # a ring round the axis: no knob, and no ball

    known = {slot: measures(slot, fitted(slot).model) for slot in [*PARTS, "crate", "rock"]}
    known["jade-cannon"] = measures("jade-cannon", cannon)
    game = Game({"seed": 1, "players": ["person", "person"]}, known)
    azimuth, elevation = 2.1, 0.9
    game.step(Inputs(values={"azimuth": azimuth, "elevation": elevation}))
    game.step(Inputs(held=frozenset({"fire"})))
    events = (event for _ in range(2 * numbers.RATE) for event in game.step(Inputs()))
    shot = next(event for event in events if event.kind == "fire")

    pose = game.state()["tank.0"]
    joint = pose[:3] + socket(fitted("jade-body").model, "mount") @ body_axes(pose[3], pose[4:7])
    mouth = joint + aimed(np.mean(bounds(lip), axis=0), azimuth, elevation)
    assert shot.data["point"] == pytest.approx(mouth, abs=0.03)
    assert game.problems() == []


def test_an_artists_tank_carries_the_cannon_on_its_turret_in_place_of_its_own(shared):
    model = Fit(read_file(shared / "models" / "tank.fbx").model, SPECS["jade-body"]).run().model
    low, high = bounds(points_of(model, "Tank_Turret"))
    mount = socket(model, "mount")
    assert np.ptp(points_of(model)[:, 0]) == pytest.approx(9, abs=0.01) and not model.node("Tank_Gun").mesh
    assert mount[[0, 2]] == pytest.approx((low + high)[[0, 2]] / 2, abs=0.3)
    assert low[1] + 0.8 < mount[1] < high[1] - 1  # on the roof, under the antenna's tip


def test_an_artists_tree_stands_in_for_a_palm_with_its_texture(shared):
    fit = Fit(read_file(next((shared / "models" / "kaykit_tree").glob("*.obj"))).model, SPECS["palm"]).run()
    assert {finding.level for finding in fit.findings + run_checks(fit.model, fit.spec).findings} == {"note"}
    assert np.array(bounds(points_of(fit.model)))[:, 1] == pytest.approx((0, 11), abs=0.01)
    assert fit.model.images
