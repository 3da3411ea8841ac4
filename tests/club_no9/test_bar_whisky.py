import math
import random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from playset.addon.games.club_no9.models.bar import whisky as models
from playset.addon.games.club_no9.sim.bar import whisky
from playset.addon.games.club_no9.sim.bar.whisky_vessels import BOTTLE, Vessel
from playset.addon.play.rules import Inputs

POUR = frozenset({"pour"})


def start(seed=1):
    return whisky.Whisky({"seed": seed}, {})


def hold(game, steps):
    return [e for n in range(steps) for e in game.step(Inputs(POUR, frozenset() if n else POUR))]


def wait(game, steps, here=True):
    return [e for _ in range(steps) for e in game.step(Inputs() if here else None)]


def scripted(game, seed):
    return [event for inputs in game.script(seed) for event in game.step(inputs)]


def check_every_drop(game, moves):
    for move, steps in moves:
        for n in range(steps):
            game.step(
                {"hold": Inputs(POUR, frozenset() if n else POUR), "rest": Inputs(), "away": None}[move]
            )
            state = game.state(True)
            parts = state["whisky.bottle"][2], *state["whisky.air"], *state["whisky.glass"][1:3]
            assert min(parts) >= 0 and game.glass <= whisky.GLASS_HOLDS
            assert abs(sum(parts) + game.cleared - 600 * (1 + state["whisky.bottle"][0])) < 1e-6
            assert not game.spill or game.glass == whisky.GLASS_HOLDS
    assert not game.problems()


@settings(max_examples=8, deadline=None, derandomize=True)
@given(st.lists(st.tuples(st.sampled_from(["hold", "rest", "away"]), st.integers(1, 200)), max_size=6))
def test_no_drop_is_made_or_lost(moves):
    check_every_drop(start(), [("hold", 120), *moves])


@pytest.mark.soak
@pytest.mark.parametrize("seed", range(40))
def test_no_drop_is_made_or_lost_over_many_bottles(seed):
    chance = random.Random(seed)
    moves = [(chance.choice(["hold", "rest", "away"]), chance.randint(1, 300)) for _ in range(30)]
    check_every_drop(start(seed), moves)


def test_a_lost_drop_is_a_problem():
    game = start()
    game.bottle -= 0.1
    assert game.problems()


def test_a_level_keeps_its_volume_at_any_tilt():
    can = Vessel([(0.04, 0), (0.04, 0.2)])
    assert can.level(0.3) == pytest.approx(0.06, abs=2e-4)
    assert can.level(0.5, math.pi / 2) == pytest.approx(0, abs=2e-4)
    assert can.level(0.4, 0.5) == pytest.approx(0.08 * math.cos(0.5), abs=2e-4)


def test_it_tips_at_once_and_pours_only_when_the_whisky_is_at_the_lip():
    game = start()
    assert [e.kind for e in hold(game, 1)] == ["whisky.lift"] and game.tilt > 0
    while game.bottle == whisky.OPENED_WITH:
        hold(game, 1)
    assert 60 < math.degrees(game.tilt) < 90 and game.glass == 0 < game.air[0]


def test_a_dry_tip_is_not_graded():
    game = start()
    hold(game, 10)
    wait(game, 120)
    assert (game.phase, game.tilt, game.points) == ("ready", 0, [])


def test_holding_on_spills_and_an_empty_bottle_is_changed():
    game = start()
    events = hold(game, 1500) + wait(game, 150)
    assert game.grade == "spilt" and game.points == [0]
    assert game.spill == pytest.approx(400, abs=5)
    assert any(e.kind == "whisky.glug" for e in events)
    hold(game, 100)  # which asks for a glass, and must not pour into it
    assert (game.phase, game.bottle, game.glass, game.spill) == ("ready", 600, 0, 0)


@pytest.mark.parametrize(
    ("error", "result"),
    [
        (0, ("perfect", 100)),
        (-2, ("perfect", 94)),
        (2.1, ("good", 94)),
        (-15, ("fair", 55)),
        (50, ("poor", 0)),
    ],
)
def test_grades(error, result):
    assert whisky.graded(error, 0) == result


def test_each_glass_has_another_line_and_can_be_poured_near_it():
    game, lines = start(3), []
    for seed in range(4):
        scripted(game, seed)
        lines.append(game.line)
        assert abs(game.glass - game.line) <= 15
    assert min(abs(np.diff(lines))) >= whisky.LINES_APART


def test_leaving_mid_pour_puts_the_bottle_down():
    game = start()
    hold(game, 130)
    assert "leave" in [e.kind for e in game.step(Inputs(POUR, frozenset({"back"})))]
    wait(game, 200, here=False)
    assert game.tilt == 0 and not any(game.air) and game.glass > 0


def test_the_pour_sounds_higher_as_the_glass_fills():
    from playset.addon.games.club_no9.view.bar.whisky_sounds import CUES, heard

    sounds = [sound for event in hold(start(), 380) for sound in heard(event)]
    pitches = [sound.pitch for sound in sounds if sound.name == "whisky.trickle"]
    assert pitches == sorted(pitches) and pitches[-1] > 2 * pitches[0]
    assert {sound.name for sound in sounds} <= set(CUES)


def test_the_drawn_whisky_stays_inside_and_under_its_level():
    pytest.importorskip("bpy")
    from playset.addon.games.club_no9.view.bar.whisky_liquid import filling

    bottle = Vessel(BOTTLE)
    for share in (0.02, 0.4, 0.8):
        for tilt in (0.004, 0.3, 1.0, math.pi / 2, 2.1):
            level = bottle.level(share, tilt)
            x, y, z = np.moveaxis(filling(bottle, level, tilt)[0], -1, 0)
            wet = z.any(axis=1)  # a dry row has no width
            assert (y * math.cos(tilt) + x * math.sin(tilt))[wet].max() == pytest.approx(level, abs=5e-4)
            assert (np.hypot(x, z) <= bottle.radius(y) + 0.002).all()


def test_the_inside_of_a_glass_is_measured_from_its_model():
    pytest.importorskip("bpy")
    from playset.addon.games.club_no9.view.bar.whisky_liquid import hollow

    model = models.glass()
    inside = hollow(model, True)
    assert inside.heights[0] == pytest.approx(0.017, abs=0.001) and 0.038 < inside.lip < 0.04
    model.nodes[0].scale = np.array([0.5, 1, 0.5])
    assert 0.018 < hollow(model, True).lip < 0.02


def test_glass_has_no_picture_or_fast_would_draw_it_solid():
    for material in models.glass().materials:
        assert material.json["alphaMode"] == "BLEND" and not list(material.texture_uses())
