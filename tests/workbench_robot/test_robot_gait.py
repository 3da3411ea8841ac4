"""The robot's own motion. `Watched` checks every step for sliding, overreach and pops."""

import math
from itertools import groupby, pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from playset.addon.games.workbench_robot.sim.body import Body, Intent
from playset.addon.games.workbench_robot.sim.motion import turned
from playset.addon.games.workbench_robot.sim.skeleton import LEGS, pose
from playset.addon.play.rules import blend
from support.robot_body import BUILDS, PAD, STEP, Watched

AHEAD = (0.0, 1.0)


def column(states, key, index):
    return np.array([state[f"robot.{key}"][index] for state in states])


def lifts(states, leg):
    return [n for n, (a, b) in enumerate(pairwise(column(states, leg, 3))) if a > b]


def free(build="built-in"):
    return Watched(build, bounded=False)


def span(most):
    return st.floats(-most, most)


points = st.tuples(span(0.7), st.floats(0, 0.25), span(0.4))
rarely = st.one_of(st.none(), st.none(), st.none(), points)
intents = st.fixed_dictionaries(
    {
        "velocity": st.tuples(span(0.7), span(0.7)),
        "heading": st.none() | span(7),
        "run": st.booleans(),
        "skid": st.sampled_from([False, False, True]),
        "look": st.none() | points,
        "posture": st.sampled_from(["stand"] * 5 + ["sit", "crouch", "brace", "peer", "fold"]),
        "mouth": rarely,
        "paw": rarely,
        "carried": rarely,
        "jaw": st.floats(0, 1),
        "cells": st.sampled_from([4, 5, 5, 3, 2, 1, 0]),
        "skill": st.floats(0, 1),
        "load": st.sampled_from([0.0, 0.15, 1.0]),
    }
)
shoves = st.none() | st.tuples(span(1), span(1))
orders = st.lists(
    st.tuples(intents, shoves, st.sampled_from([0.5, STEP, 0.15, 1.0])), min_size=4, max_size=10
)


def obeys(build, sequence):
    robot = Watched(build)
    for intent, shove, seconds in sequence:
        if shove:
            robot.body.shove(*shove)
        robot.do(seconds, **intent)
    robot.do(3)
    assert robot.body.settled
    assert abs(robot.state["robot.body"][5]) < 0.15


@settings(max_examples=12, deadline=None, derandomize=True)
@given(st.sampled_from(list(BUILDS)), orders)
def test_no_orders_make_it_slide_overreach_pop_or_fall(build, sequence):
    obeys(build, sequence)


@pytest.mark.soak
@settings(max_examples=600, deadline=None, derandomize=True)
@given(st.sampled_from(list(BUILDS)), orders)
def test_many_orders(build, sequence):
    obeys(build, sequence)


@pytest.mark.parametrize("held", [(0.0, 0.25, 0.094, 0.25), (0.0, 0.0, 0.125, 0.1875)])
def test_a_foot_left_behind_by_two_shoves_does_not_pull_a_hip_into_the_bench(held):
    x, first, second, z = held
    calm = {"cells": 4, "skill": 0.0}
    sequence = [
        ({"carried": (x, first, -0.25)}, None, 0.5),
        ({}, None, 1.0),
        ({"carried": (x, second, z)}, None, 0.15),
        ({"heading": 1.0, "load": 1.0}, None, 0.5),
        ({}, None, 0.15 + 2 * STEP),
        ({}, (-1.0, 0.5), STEP),
        ({}, (-1.0, 0.0), 0.5),
    ]
    obeys("short", [(calm | intent, shove, seconds) for intent, shove, seconds in sequence])


@pytest.mark.parametrize("build", BUILDS)
def test_any_build_trots_turns_and_reaches(build):
    robot = free(build)
    states = robot.do(2, velocity=AHEAD, skill=1)
    assert robot.body.z > 0.25
    assert lifts(states, "FL") == lifts(states, "BR") != lifts(states, "FR") == lifts(states, "BL")
    assert len(lifts(states, "FL")) >= 2
    robot.do(1.6, heading=math.pi / 2, skill=1)
    body = robot.body
    assert body.yaw == pytest.approx(math.pi / 2, abs=0.01)
    for height in (0.007, 0.14):
        robot.do(1.3, mouth=(body.x + body.stand_off(height) + 0.01, height, body.z + 0.01))
        assert body.mouth_arrived


def test_the_rest_pose_is_the_models_own():
    robot = free()
    for bone, (place, turn) in robot.pose.items():
        assert place == pytest.approx(robot.bones[bone])
        assert turn == pytest.approx((0, 0, 0, 1), abs=1e-6)


def test_planted_feet_are_exact_between_steps():
    robot, checked = free(), 0
    for before, after in pairwise(robot.do(1.5, velocity=AHEAD, heading=2, run=True)):
        assert all(
            type(n) is float for value in after.values() for n in (value if type(value) is tuple else [value])
        )
        posed = pose(robot.bones, blend(before, after, 0.5))
        for leg in LEGS:
            if before[f"robot.{leg}"][3] and after[f"robot.{leg}"][3]:
                knee, turn = posed[f"lower.{leg}"]
                shin = np.subtract(robot.bones[f"foot.{leg}"], robot.bones[f"lower.{leg}"])
                assert turned(turn, shin, knee) == pytest.approx(after[f"robot.{leg}"][:3], abs=1e-7)
                checked += 1
    assert checked > 50


def test_it_leans_first_dips_on_each_pair_and_catches_itself():
    robot = free()
    leaning = robot.do(0.11, velocity=AHEAD, skill=1)[-1]
    assert leaning["robot.at"][2] == 0 and leaning["robot.body"][2] > 0.004
    states = robot.do(2, velocity=AHEAD, skill=1)[40:]
    heights, down = column(states, "body", 1), sum(column(states, leg, 3) for leg in LEGS)
    assert heights[down == 4].mean() - heights[down == 2].mean() > 0.002
    stopped = [state for state in robot.do(1.5, skill=1) if state["robot.at"][2] == robot.body.z]
    assert lifts(stopped, "FL") or lifts(stopped, "FR")
    assert 0.01 < abs(robot.state["robot.FL"][2] - robot.state["robot.FR"][2]) < 0.03


def test_a_run_leaves_the_ground_and_a_skid_is_as_long_as_promised():
    robot = free()
    states = robot.do(1.5, velocity=AHEAD, run=True, skill=1)
    assert (sum(column(states, leg, 3) for leg in LEGS) == 0).any()
    start, promised = robot.body.z, robot.body.skid_length
    sliding = robot.do(0.3, skid=True)[-1]
    for leg in LEGS:
        assert sliding[f"robot.{leg}"][1::2] == pytest.approx((robot.bones[f"foot.{leg}"][1], 0), abs=1e-4)
    assert sliding["robot.body"][3] < -0.1
    robot.do(1.5, skid=True)
    assert robot.body.z - start == pytest.approx(promised, abs=0.01) and robot.body.settled


def walked(**intent):
    robot = free()
    states = robot.do(3, velocity=AHEAD, **intent)[60:]
    return robot.body.speed, robot.pose["head"][0][1], column(states, "body", 5).std()


def test_each_charge_and_practice_show():
    levels = [walked(cells=cells, skill=1) for cells in range(1, 6)]
    for (slower, lower, _), (faster, higher, _) in pairwise(levels):
        assert faster > 1.1 * slower and higher > lower + 0.003
    assert levels[1][2] > 1.5 * levels[4][2]
    (slow, _, shaky), (quick, _, steady) = walked(skill=0), levels[3]
    assert quick > 1.25 * slow and shaky > 1.5 * steady


def test_it_wags_only_when_full():
    full, normal = (column(free().do(2, cells=cells, look=(0, 0.2, 9)), "tail", 1) for cells in (5, 4))
    assert np.ptp(full) > 0.6 > 0.2 > np.ptp(normal)


@pytest.mark.parametrize("point", [(0.3, 0.0, 0.3), (-0.4, 0.0, 0.2), (0.0, 0.3, 0.4)])
def test_the_head_aims_at_a_point(point):
    robot = free()
    robot.do(0.9, look=point, skill=1)
    head, turn = robot.pose["head"]
    way = np.subtract(point, head)
    assert np.dot(turned(turn, (0, 0, 1)), way) / np.linalg.norm(way) > math.cos(0.1)


def test_the_neck_leads_a_turn_and_the_antenna_lags_and_settles():
    robot = free()
    states = robot.do(0.15, heading=1.5, skill=1)
    assert states[-1]["robot.head"][1] > 2 * robot.body.yaw > 0
    assert column(states, "antenna", 1).max() > 0.15  # left behind, to the right
    stem = column(robot.do(3, posture="crouch", skill=1), "antenna", 1)
    assert stem.min() < -0.05 and np.ptp(stem[-20:]) < 0.01


def test_at_rest_it_shifts_its_weight_and_blinks_without_stepping():
    states = free().do(9, skill=1)
    assert np.ptp(column(states, "body", 0)) > 0.006
    assert not any(lifts(states, leg) for leg in LEGS)
    light = [state["robot.lens"] for state in states]
    assert 0.15 < min(light) < 0.4 and sum(dim for dim, _ in groupby(level < 0.6 for level in light)) >= 2


@pytest.mark.parametrize("side", [1, -1])
def test_shoved_it_plants_a_leg_wide(side):
    robot = free()
    robot.body.shove(0.45 * side, 0)
    states = robot.do(0.8)
    leg = "FL" if side > 0 else "FR"
    out = side * (robot.state[f"robot.{leg}"][0] - robot.body.x) - robot.bones["foot.FL"][0]
    assert out > 0.03 and robot.state[f"robot.{leg}"][3]
    assert 0.15 < (-side * column(states, "body", 5)).max() < 0.5


def test_it_keeps_to_the_bench_and_stands_on_the_pad():
    robot = Watched(z=0.15)
    robot.do(1.5, velocity=AHEAD, run=True)
    robot.body.shove(0, 0.6)
    robot.do(1)
    assert 0.2 < robot.body.z < 0.24
    robot.do(0.8, carried=(PAD.x, 0.08, PAD.z))
    assert all(robot.state[f"robot.{leg}"][1] > 0.06 for leg in LEGS)
    robot.do(1.5)
    for leg in LEGS:
        assert robot.state[f"robot.{leg}"][1] == pytest.approx(robot.bones[f"foot.{leg}"][1] + PAD.height)


def test_its_feet_catch_up_with_an_origin_that_is_moved():
    robot = free()
    robot.body.stop_at(0.12, -0.1, 0.5)
    robot.do(2.5, skill=1)
    assert robot.body.settled and robot.body.back[::2] == pytest.approx((0.12, -0.1), abs=0.012)


@pytest.mark.parametrize("further", [-0.02, 0.0, 0.05])
def test_a_paw_comes_down_on_a_ball(further):
    robot = free()
    robot.do(0.6, paw=(-0.02, 0.05, robot.body.paw_stand_off + further))
    assert robot.body.paw_arrived
    assert [robot.state[f"robot.{leg}"][3] for leg in LEGS] == [1, 0, 1, 1]


@pytest.mark.parametrize("posture", ["sit", "stand"])
def test_its_knees_stay_above_the_bench_as_it_unfolds(posture):
    robot = free()
    robot.do(2, cells=0)
    for state in robot.do(1.5, cells=1, posture=posture):
        assert min(pose(robot.bones, state)[f"lower.{leg}"][0][1] for leg in LEGS) > 0.005


def test_flat_it_folds_up_dark_and_ignores_orders():
    robot = free()
    robot.do(3, cells=0, velocity=AHEAD, heading=1)
    assert robot.state["robot.lens"] == 0 and robot.state["robot.at"] == (0, 0, 0, 0)
    assert robot.pose["head"][0][1] < 0.06 and robot.body.settled


@pytest.mark.parametrize("bones", [{}, dict.fromkeys(BUILDS["built-in"]["bones"], (0, 0, 0))])
def test_a_model_without_usable_bones_gets_about_whole(bones):
    body = Body(BUILDS["built-in"] | {"bones": bones}, 0, 0, 0, 1)
    for _ in range(90):
        body.step(Intent(velocity=AHEAD), STEP)
    assert body.state()["robot.at"][2] > 0.15
    assert pose(bones, body.state()) == {}
