"""Driving, aiming, charging, and how a match goes round and ends."""

import itertools
import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from playset.addon.games.crazy_tanks.sim import numbers as n
from playset.addon.games.crazy_tanks.sim.island import XS, Island
from playset.addon.games.crazy_tanks.sim.rules import RULES
from playset.addon.play.round import Round
from playset.addon.play.rules import Inputs
from support.artillery import (
    CANCEL,
    EAST,
    HOLD,
    IDLE,
    PRESS,
    add,
    boxes,
    control,
    drop,
    finish,
    proving_ground,
    run,
    shoot,
    skip,
    told,
)


def sloped(rise, start=-150, level=30.0):
    game = proving_ground((0, 0), (-100, 60), level=level)
    game.island.heights += np.maximum(XS - start, 0) * rise
    game.swap(game.models)
    return game, game.tanks[0]


@pytest.mark.parametrize("rise", [0, 0.5])
def test_a_turn_gives_eighteen_metres_along_the_ground(rise):
    game, tank = sloped(rise)
    start = tank.place
    control(game, 3, move=(1, 0))
    assert math.dist(start, tank.place) == pytest.approx(18, abs=0.01) and game.move == 0
    assert tank.up == pytest.approx(np.array([-rise, 1, 0]) / math.hypot(rise, 1))
    skip(game)
    assert game.move == 18


@pytest.mark.parametrize("way", [(0, 1), (-1, 0), (-0.6, -0.8)])
def test_a_tank_goes_the_way_it_is_told_and_keeps_its_aim(way):
    game, tank = sloped(0)
    control(game, 4, move=way)
    assert (tank.x, tank.z) == pytest.approx((18 * way[0], 18 * way[1]), abs=0.01)
    assert tank.azimuth == EAST and math.sin(tank.heading - math.atan2(*way)) == pytest.approx(0, abs=1e-6)


@pytest.mark.parametrize(("rise", "level"), [(3, 30.0), (-3, 30.0), (-0.5, 1.0)])
def test_cliffs_and_deep_water_stop_a_tank_that_can_then_back_away(rise, level):
    game, tank = sloped(rise, start=6, level=level)
    control(game, 2, move=(1, 0))
    assert tank.x < 11.1 and tank.y >= -n.WADE and math.hypot(tank.up[0], tank.up[2]) / tank.up[1] <= n.GRIP
    assert game.state()["barred"]
    game.move, furthest = n.MOVE, tank.x
    control(game, 1.5, move=(-1, 0))
    assert not game.state()["barred"]
    assert tank.x < furthest - 5


@pytest.mark.parametrize("obstacle", ["rock", "tank"])
def test_a_tank_slips_round_what_it_grazes(obstacle):
    game = proving_ground((0, 0), (11, 4) if obstacle == "tank" else (100, 0))
    if obstacle == "rock":
        add(game, "rock", 9, 3)
    for _ in range(4 * n.RATE):
        control(game, move=(1, 0))
        assert not game.problems()
    assert game.tanks[0].x > 15 and game.tanks[0].z < -1.5


@pytest.mark.parametrize(("before", "after"), [(50, 70), (92, 100)])
def test_a_crate_gives_twenty_armour_up_to_a_hundred(before, after):
    game, tank = sloped(0)
    add(game, "crate", 10, 0)
    add(game, "palm", 16, 1)
    tank.armour = before
    events = control(game, 3, move=(1, 0))
    assert [crate["amount"] for crate in told(events, "collect")] == [after - before] and tank.armour == after
    assert [fallen["kind"] for fallen in told(events, "topple")] == ["palm"]


def test_aim_keeps_to_its_limits_and_never_wraps():
    game, tank = sloped(0)
    control(game, elevation=3, power=140, azimuth=EAST + math.tau + 0.5, shell="part", target=7)
    assert game.state()["aim.0"] == (pytest.approx(EAST + 0.5), math.radians(80), 100, "he", 1)
    control(game, 4, turn=(1, -1), power=-1)
    assert (tank.elevation, tank.power) == (math.radians(10), 0) and tank.azimuth > math.pi


def test_picking_an_opponent_only_turns_towards_it():
    game = proving_ground((0, 0), (50, 0), (-30, -30))
    before = game.state()["aim.0"]
    control(game, target=2)
    run(game, 1)
    assert game.state()["aim.0"] == (pytest.approx(1.25 * math.pi), *before[1:4], 2)


@pytest.mark.parametrize(("seconds", "power"), [(0, 0), (2.5, 45), (8, 100)])
def test_a_charge_rises_from_zero_and_fires_exactly_once_at_that_power(seconds, power):
    game = proving_ground()
    events = game.step(PRESS) + run(game, seconds, HOLD) + game.step(IDLE)
    assert not told(run(game, 0.79, PRESS), "fire")
    assert [shot["power"] for shot in told(events + finish(game), "fire")] == [power]


def test_everything_locks_while_charging():
    game = proving_ground((0, 0), (50, 0), (-30, -30))
    game.step(PRESS)
    before = game.state()
    values = {"move": (1, 0), "turn": (1, 1), "azimuth": 0, "power": 9, "target": 2, "shell": "seismic"}
    run(game, 1, Inputs(HOLD.held, values=values))
    assert game.state() == before | {"charge": 18}


@pytest.mark.parametrize("cancel", [CANCEL, Inputs(pressed=CANCEL.pressed)])
def test_a_cancelled_charge_never_fires(cancel):
    game = proving_ground()
    before = game.state()
    events = game.step(PRESS) + run(game, 1, HOLD) + game.step(cancel) + run(game, 1, HOLD) + run(game, 2)
    assert [event.kind for event in events] == ["turn", "charge", "cancel"] and game.state() == before
    assert told(shoot(game, 9), "fire")[0]["power"] == 9


def test_fire_held_from_the_last_turn_does_not_charge_the_next():
    skip(game := proving_ground())
    run(game, 1, HOLD)
    assert game.phase == "aim"


def test_turns_pass_over_the_fallen_and_the_wind_changes_with_each():
    game = proving_ground((-100, 0), (0, 0), (100, 0), wind=None)
    game.tanks[1].armour = 1
    turns = told(drop(game, "he", 0, 0) + skip(game) + skip(game), "turn")
    assert [turn["tank"] for turn in turns] == [0, 2, 0, 2] and game.tanks[0].target == 2
    assert all(math.dist(a["wind"], b["wind"]) >= n.WIND_CHANGE for a, b in itertools.pairwise(turns))


def test_a_shot_that_takes_both_tanks_is_a_draw():
    game = proving_ground((0, 0), (0, 10))
    game.tanks[0].armour = game.tanks[1].armour = 5
    assert told(drop(game, "he", 0, 5), "end") == [{"outcome": "draw", "winner": -1}]


def test_worn_barrels_end_a_match_in_which_nobody_ever_hits():
    game = proving_ground()
    while not game.outcome:
        assert game.state()["worn"] or game.tanks[0].armour == 100
        skip(game)
    assert game.round == n.WEAR_ROUND - 1 + math.ceil(n.ARMOUR / n.WEAR)


@pytest.mark.parametrize("players", [["person"], ["ai"] * 4, ["person", "cat"]])
def test_a_bad_table_is_refused(players):
    with pytest.raises(ValueError, match="two or three players"):
        RULES.start({"seed": 1, "players": players}, boxes())


def test_a_change_of_models_keeps_the_match_and_moves_only_the_muzzle():
    game = proving_ground()
    drop(game, "incendiary", 100, 55)
    run(game, 1, PRESS)
    before = game.state()
    game.swap(boxes(barrel=8.0))
    assert math.dist(game.state()["launch"], before["launch"]) == pytest.approx(2)
    game.swap(boxes())
    assert game.state() == before


def test_larger_models_are_moved_clear_and_lower_ones_do_not_drown():
    game = proving_ground((0, 0), (0, 6.5), level=-5.0)
    add(game, "rock", 7.5, 0)
    game.swap(boxes(length=12.0, height=2.0, barrel=3.0, rock=7.0))
    assert not told(run(game, 0.1), "out") and game.tanks[0].top < 0
    game.phase_steps = 0
    assert not game.problems() and 1 < math.hypot(game.tanks[0].x, game.tanks[0].z) < 6


def test_the_referee_sees_what_is_wrong():
    game = proving_ground((0, 0), (50, 0), models=boxes(height=6.0, barrel=0.5))
    game.models["jade-body"]["sockets"]["mount"] = [0, 3, 0]
    add(game, "rock", 30, 0)
    game.step(PRESS)
    game.step(IDLE)
    game.tanks[1].x, game.tanks[1].y = 30.0, 20.0
    assert game.problems() == [
        "ember is under the ground.",
        "ember is inside a rock.",
        "The muzzle of jade-cannon is inside jade-body.",
    ]
    game.phase, game.phase_steps = "flight", 61 * n.RATE
    assert "The match is stuck in its flight phase." in game.problems()


def test_frame_rate_and_fast_forward_change_nothing_and_never_skip_a_person():
    def played(fps, speed):
        script = [Inputs(values={"move": (0.6, 0.8), "shell": "cluster"})] * 90 + [PRESS] + [HOLD] * 400
        source = itertools.chain(script, itertools.repeat(IDLE))
        setup = {"seed": 2, "players": ["person", "ai"]}
        match = Round("crazy_tanks", RULES, setup, boxes(), source.__next__, recorded=False)
        match.last_step, events = 40 * n.RATE, []
        while not match.over:
            events += match.advance(1 / fps, speed)
        return match.sim.state(), events

    (state, events), *others = (played(*pace) for pace in ((30, 1), (60, 1), (144, 1), (60, 16)))
    assert others == [(state, events)] * 3
    assert (state["turn"], state["active"], state["phase"], len(told(events, "fire"))) == (3, 0, "aim", 2)


ANGLES = st.floats(0, math.tau)
MODELS = st.builds(boxes, st.floats(7, 11), st.floats(2, 6), st.floats(4, 8), st.floats(3, 7))
TURNS = st.tuples(MODELS, ANGLES, st.sampled_from(n.KINDS), st.integers(0, 2), ANGLES, st.floats(0, 20))


def any_match_keeps_the_rules(seed, turns):
    """Each turn is a change of models, a drive, and then a shell that lands near some tank."""
    game = RULES.start({"seed": seed, "players": ["person"] * 3}, boxes())
    for models, way, kind, victim, side, miss in turns:
        if game.outcome:
            break
        game.swap(models)
        assert not game.problems()
        before, ground = [tank.armour for tank in game.tanks], game.island.heights.copy()
        start, driver, events = game.tanks[game.active].place, game.tanks[game.active], []
        for _ in range(14):
            events += control(game, 0.2, move=(math.sin(way), math.cos(way)))
            assert not game.problems()
        assert math.dist(start, driver.place) <= n.MOVE - game.move + 0.1
        mark = game.tanks[victim]
        events += drop(game, kind, mark.x + miss * math.sin(side), mark.z + miss * math.cos(side), height=9)
        for tank in game.tanks:
            lost, won = (
                sum(data["amount"] for data in told(events, what) if data["tank"] == tank.index)
                for what in ("damage", "collect")
            )
            assert 0 <= tank.armour == before[tank.index] - lost + won <= n.ARMOUR
            assert (tank.y, tank.up) == tank.footing(game.island)
            assert tank.pose[5] >= 1 / math.hypot(1, n.GRIP) - 1e-9, "it lies on its side"
        assert (game.island.heights <= ground).all()
        assert bool(game.outcome) == (sum(tank.alive for tank in game.tanks) < 2)
    twin = Island(seed)
    for key, crater in game.state().items():
        if key.startswith("crater."):
            twin.dig(*crater)
    assert (twin.heights == game.island.heights).all()


def matches(count, turns):
    drawn = given(st.integers(0, count), st.lists(TURNS, min_size=2, max_size=turns))
    return settings(max_examples=count, deadline=None, derandomize=True)(drawn(any_match_keeps_the_rules))


def test_any_match_keeps_the_rules():
    matches(6, 4)()


@pytest.mark.soak
def test_many_long_matches_keep_the_rules():
    matches(250, 14)()
