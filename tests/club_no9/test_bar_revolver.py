"""Revolver roulette: its odds, its turns, and where the toy points."""

import math
from collections import Counter
from itertools import pairwise
from types import SimpleNamespace

import bpy
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from mathutils import Vector
from playset.addon.core import transforms
from playset.addon.core.glb import to_glb
from playset.addon.games.club_no9 import GAME
from playset.addon.games.club_no9.sim import layout
from playset.addon.games.club_no9.sim.bar.revolver import CHAMBERS, HOUSE, YOU, Revolver
from playset.addon.games.club_no9.sim.numbers import DT
from playset.addon.games.club_no9.view.bar import revolver as picture
from playset.addon.games.club_no9.view.bar.revolver_glove import WRIST
from playset.addon.games.club_no9.view.bar.revolver_sounds import CUES, heard
from playset.addon.modelling.assembly import assemble
from playset.addon.modelling.palette import Palette
from playset.addon.modelling.solids import box
from playset.addon.play.assets import Assets
from playset.addon.play.rules import Inputs
from playset.addon.play.stage.space import from_blender
from playset.addon.play.stage.stage import Stage
from playset.addon.play.store import Settings
from support.club import Visit

PULL = Inputs(frozenset({"shoot"}), frozenset({"shoot"}))


def new(seed=1):
    return Revolver({"seed": seed}, {})


def until(game, phase, inputs=PULL):
    events = []
    for _ in range(3000):
        events += game.step(inputs)
        if game.phase == phase:
            return events
    raise AssertionError(f"Still at {game.phase}.")


def loaded_for(pull):
    game = new()
    game.step(PULL)
    game.loaded = (game.chamber + pull) % CHAMBERS
    return game


def pulls(events):
    return [(kind, data["player"]) for kind, data in events if kind in ("revolver.click", "revolver.bang")]


@pytest.mark.parametrize("pull", range(1, CHAMBERS + 1))
def test_each_pull_turns_one_chamber_on_and_changes_hands_until_the_flag(pull):
    game = loaded_for(pull)
    start, loser = game.notches, (pull - 1) % 2
    clicks = [("revolver.click", n % 2) for n in range(pull - 1)]
    assert pulls(until(game, "over")) == [*clicks, ("revolver.bang", loser)]
    assert game.state(True)["revolver.parts"] == (start + pull, 0, 0)
    assert game.summary() == {"won": int(loser == HOUSE), "lost": int(loser == YOU)}


@pytest.mark.parametrize("seeds", [120, pytest.param(12000, marks=pytest.mark.soak)])
def test_the_odds_on_the_panel_are_true(seeds):
    ends = Counter(until(new(seed), "bang")[-1].data["pulls"] for seed in range(seeds))
    assert sorted(ends) == [1, 2, 3, 4, 5, 6]
    for pull in ends:
        tries, chance = sum(n for end, n in ends.items() if end >= pull), 1 / (CHAMBERS + 1 - pull)
        assert abs(ends[pull] - tries * chance) <= 3 * math.sqrt(tries * chance * (1 - chance))


def test_it_waits_for_you_and_answers_at_once_but_the_house_goes_first_in_every_other_round():
    game = new()
    assert [event.kind for event in game.step(PULL)] == ["revolver.spin"]
    until(game, "ready", Inputs())
    assert not [event for _ in range(600) for event in game.step(Inputs())]
    assert [event.kind for event in game.step(PULL)] == ["revolver.cock"]
    until(game, "over")
    game.step(PULL)
    assert pulls(until(game, "hold", Inputs())) == [] and (game.player, game.pulls) == (HOUSE, 0)


@settings(max_examples=15, deadline=None, derandomize=True)
@given(st.integers(0, 99), st.lists(st.tuples(st.integers(1, 150), st.integers(1, 60)), max_size=8))
def test_leaving_and_coming_back_dodges_nothing_and_it_only_goes_off_when_held_up(seed, absences):
    game, events = new(seed), []
    for inputs in (each for here, away in absences for each in [PULL] * here + [None] * away):
        if not any(game.wins):
            events += (told := game.step(inputs))
            assert not pulls(told) or game.state(True)["revolver.lift"] == 1
            assert not game.problems()
    events += [] if any(game.wins) else until(game, "bang")
    assert pulls(events) == pulls(until(new(seed), "bang"))


def test_stepping_back_mid_round_keeps_the_round_and_the_tables():
    visit = Visit(walk=True)
    visit.game.walker.stand(visit.game.bar["revolver"].leave())
    visit.step(steps=120)
    before = {key: value for key, value in visit.game.state().items() if "pool" in key or "snooker" in key}
    visit.step("use")
    visit.step("charge", steps=115)
    mid = visit["revolver"], visit["revolver.parts"]
    visit.step("back")
    visit.step("shoot", steps=200)
    assert (visit["doing"], visit["revolver.lift"], mid[0][0]) == ("walk", 0, "squeeze")
    assert (visit["revolver"], visit["revolver.parts"]) == mid
    assert before.items() <= visit.game.state().items()


def test_the_cylinder_never_jumps_or_turns_back_and_all_of_it_is_heard():
    game, notches, names = new(3), [], set()
    for inputs in game.script(0):
        names |= {sound.name for event in game.step(inputs) for sound in heard(event)}
        notches.append(game.state(True)["revolver.parts"][0])
    assert all(0 <= after - before < 0.5 for before, after in pairwise(notches))
    assert game.pulls > 1 and names >= set(CUES)


@pytest.fixture
def stage():
    bpy.ops.wm.read_factory_settings(use_empty=True)
    made = Stage("Test")
    yield made
    made.close()


ALONG_THE_ARM = Vector((0, math.cos(WRIST), math.sin(WRIST)))  # a metre, in Blender's axes


def on_stage(stage, slots):
    shown = picture.Revolver(SimpleNamespace(stage=stage, settings=Settings(), time=0.0))
    shown.set_models(Assets(GAME, slots).wait().current)
    return shown


def test_the_toy_clears_the_table_points_up_and_away_and_its_parts_move(stage, tmp_path):
    shown, game = on_stage(stage, tmp_path), new(3)
    parts, turns, flags = shown.puppet.objects, {name: set() for name in picture.PARTS}, set()
    points = np.array(
        [from_blender(parts["frame"].matrix_basis @ v.co) for v in parts["frame"].data.vertices]
    )
    for inputs in (each for script in ([None], game.script(0), [None] * 90) for each in script):
        events, state = game.step(inputs), game.state(True)
        shown.update(state | {"at": "revolver"}, events, DT, True)
        turn = transforms.rotation_matrix(shown.rotation)
        assert turn[0, 2] > 0.05 and (turn[1, 2] > 0.45 or state["revolver.lift"] < 1)
        assert (points @ turn[1]).min() + shown.gun.location.z > layout.ROUND_TABLE_HEIGHT - 1e-3
        assert stage.shows(shown.glove.thing) == (state["revolver.lift"] > 0)
        elbow = shown.gun.matrix_basis @ shown.glove.arm.matrix_basis @ ALONG_THE_ARM
        assert state["revolver.lift"] < 1 or elbow.z > layout.ROUND_TABLE_HEIGHT + 0.05  # even in the kick
        flags.add((game.phase, stage.shows(shown.flag.banner)))
        for name, seen in turns.items():
            seen.add(round(parts[name].matrix_basis.to_quaternion().angle, 2))
    assert all(len(seen) > 10 for seen in turns.values())
    assert ("over", True) in flags and ("hold", True) not in flags and not stage.shows(shown.flag.stick)


@pytest.mark.parametrize(
    ("other", "moves"), [("HAMMER", True), pytest.param("Cube", False, marks=pytest.mark.soak)]
)
def test_an_artists_cylinder_turns_in_place_unless_it_is_just_a_tube(stage, tmp_path, other, moves):
    parts = {"Cylinder": box(1, 1, 1).move(0, 2, 1), other: box(0.3, 0.5, 5).move(0, 1, 0)}
    model = assemble(
        Palette("own", grey="#888888"), {name: part.paint("grey") for name, part in parts.items()}
    )
    (tmp_path / GAME.id).mkdir()
    (tmp_path / GAME.id / "revolver.glb").write_bytes(to_glb(model))
    shown, places = on_stage(stage, tmp_path), []
    drum = shown.puppet.objects["Cylinder"]
    for notches in (0.0, 2.0):
        shown.update(new().state(True) | {"revolver.parts": (notches, 0, 0)}, [], DT, False)
        places.append(np.array([drum.matrix_basis @ v.co for v in drum.data.vertices]))
    assert places[0].mean(axis=0) == pytest.approx(places[1].mean(axis=0), abs=1e-4)
    assert (np.abs(places[0] - places[1]).max() > 0.01) == moves
