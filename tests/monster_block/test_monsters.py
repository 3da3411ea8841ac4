"""The three built-in monsters meet their slots, and move as the game expects."""

from functools import cache
from importlib import import_module
from pathlib import Path

import numpy as np
import pytest
from playset.addon.checks.likeness import check_likeness
from playset.addon.checks.run import run_checks, silhouette_hex
from playset.addon.core.glb import to_glb
from playset.addon.core.measure import footprint, lane_needs, standing
from playset.addon.core.pose import Surface, frames
from playset.addon.games.monster_block.models import MONSTERS
from playset.addon.modelling.biped import SLASH_CONTACT
from playset.addon.slots.sheet import Sheet

SPECS = Sheet([Path(__file__).parents[2] / "asset_slots/monster_block/slots.toml"]).named
pytestmark = pytest.mark.parametrize("name", MONSTERS)


def build(name):
    return import_module(f"playset.addon.games.monster_block.models.{name}").build()


@cache
def surface(name):
    return Surface(build(name))


@cache
def checked(name):
    return run_checks(surface(name).model, SPECS[name])


def test_checks_find_nothing(name):
    pictures = {
        other: {view: silhouette_hex(picture) for view, picture in checked(other).silhouettes.items()}
        for other in MONSTERS
    }
    findings = checked(name).findings + check_likeness(SPECS[name], pictures[name], pictures)
    assert [finding.message for finding in findings if finding.level != "note"] == []


def test_stands_on_the_origin_at_its_height_and_fits_the_streets(name):
    spec, points = SPECS[name], standing(surface(name))
    assert (points[:, 1].min(), points[:, 1].max()) == pytest.approx((0, spec.height), abs=0.005)
    lane, circle = lane_needs(footprint(surface(name), spec.clips), 0)
    assert lane <= spec.lane
    assert circle <= spec.turning_circle


def test_clips_end_as_they_start_and_stay_above_ground(name):
    for clip in surface(name).model.clips:
        poses = surface(name).through(clip, frames(clip, rate=100, most=50))
        assert np.abs(poses[0] - poses[-1]).max() < 1e-4, clip.name
        assert abs(poses[..., 1].min()) < 0.02, clip.name


def test_run_and_slash_keep_the_games_pace(name):
    model = surface(name).model
    assert model.clip("run").extras["speed"] == 9
    assert model.clip("slash").duration == pytest.approx(0.42)
    times = frames(model.clip("slash"), rate=100)
    hand = surface(name).through(model.clip("slash"), times, surface(name).part(model.node("hand.R")))
    assert times[hand[..., 2].max(axis=1).argmax()] == pytest.approx(SLASH_CONTACT, abs=0.04)


def test_builds_the_same_bytes_again(name):
    assert to_glb(build(name)) == to_glb(surface(name).model)
