"""Fetch, stack and chase."""

import math
from itertools import pairwise

import pytest
from playset.addon.games.workbench_robot.sim import bench
from playset.addon.games.workbench_robot.sim import numbers as n
from playset.addon.games.workbench_robot.sim.rules import RULES
from playset.addon.play.playtest import play_round
from support.robot_bench import MODELS, Played, box, drop, placed
from support.robot_body import BUILDS

JOBS = ("fetch", "stack", "chase")


def finishes(job, seed):
    played = placed(job, seed)
    played.finish(job)
    things = played.things
    if job == "fetch":
        assert not things.bolts
    elif job == "stack":
        assert sorted(crate.y for crate in things.crates) == pytest.approx([0, 0.055, 0.11])
        assert all(math.dist(crate.place, things.crates[0].place) < 0.002 for crate in things.crates)
    else:
        assert things.ball.z > 0.15 and abs(things.ball.x - n.PLAYER[0]) < 0.25


@pytest.mark.parametrize(("job", "seed"), [("fetch", 0), ("fetch", 6), ("chase", 1), ("stack", 3)])
def test_a_job_finishes(job, seed):
    finishes(job, seed)


@pytest.mark.soak
@pytest.mark.parametrize("job", JOBS)
@pytest.mark.parametrize("seed", range(200))
def test_every_job_finishes_from_200_placements(job, seed):
    finishes(job, seed)


def fetched(**setup):
    played = Played(**setup)
    played.play(played.hand.drop_bolt(bench.BOWL))
    played.leave(1)
    assert played.things.bolts[0].nest == played.things.layout.bowl
    played.finish("fetch")
    return played


def test_a_bolt_in_the_bowl_is_fetched_slower_when_tired_and_quicker_with_practice():
    fresh, tired, practised = fetched(), fetched(cells=2), fetched(practice=n.PRACTISED)
    assert tired.seconds > 1.2 * fresh.seconds
    assert practised.seconds < 0.9 * fresh.seconds
    assert fresh.game.do.intent.skill == 1 / n.PRACTISED and practised.game.do.intent.skill == 1
    assert n.CELLS - fresh.game.battery.charge > 2 * fresh.seconds / n.IDLE_CELL


def test_stacking_waits_for_the_third_crate_pushes_one_and_can_be_asked_again():
    played = Played(practice=n.PRACTISED)
    crates, hand = played.things.crates, played.hand
    for crate, place in zip(crates[::-1], ((0.35, 0.05), (-0.1, 0.22), (0.2, 0.22)), strict=True):
        assert not played.events
        played.play(hand.place(crate, place))
    states = played.finish("stack")
    (base,) = [crate for crate in crates if not crate.nest]
    track = [state[base.key] for state in states[n.RATE :]]
    assert math.dist(track[0][:3], track[-1][:3]) > n.PUSH / 2
    assert max(place[1] for place in track) == 0
    played.leave(2)
    played.play(hand.place(played.things.top(base), (-0.3, 0.22)))
    played.finish("stack")


def test_every_crate_is_pushed_before_it_is_lifted():
    played, pushed = Played(practice=n.PRACTISED), set()
    do = played.game.do
    for crate, place in zip(played.things.crates, ((-0.25, 0.15), (0.15, 0.2), (0.3, 0.05)), strict=True):
        drop(played, crate, place)
    played.leave(40, lambda: (do.sliding and pushed.add(do.held)) or len(pushed) == 3)


def test_a_bolt_dropped_against_a_crate_leaves_room_for_the_head():
    played = Played(cells=0)
    crate, bolt = played.things.crates[0], played.things.from_jar()
    drop(played, crate, (0.3, 0.1))
    drop(played, bolt, (0.36, 0.1))
    played.leave(3, lambda: bolt.resting and crate.resting)
    assert math.dist(bolt.place, crate.place) > crate.radius + 0.038


def test_it_runs_after_the_ball_skids_and_stops_it_with_a_foot():
    played = Played()
    body, ball, seen = played.game.body, played.things.ball, []
    played.play(played.hand.roll((0.2, 0.24), (-0.4, -0.02)))
    assert ball.speed > 0.3

    def caught():
        seen.append("paw" if body.paw_arrived else "skid" if body.skidding else "run" * (body.speed > 0.3))
        return ball.holder

    played.leave(15, caught)
    assert seen.index("run") < seen.index("skid") < seen.index("paw")


def test_a_bolt_taken_from_its_mouth_is_watched_and_fetched_from_where_it_lands():
    played = Played(practice=n.PRACTISED)
    drop(played, bolt := played.things.from_jar(), (0.3, 0.2))
    played.leave(10, lambda: bolt.holder == "mouth")
    states = played.play(played.hand.place(bolt, (-0.1, 0.2)))
    assert {state["doing"] for state in states if state["dragging"]} == {"attend"}
    assert not played.game.mind.done["fetch"]
    played.finish("fetch")


@pytest.mark.parametrize("upset", [lambda hand: hand.shove(1), lambda hand: hand.carry((-0.05, 0.1))])
def test_shoved_or_lifted_with_a_bolt_it_still_finishes(upset):
    played = Played(practice=n.PRACTISED)
    drop(played, bolt := played.things.from_jar(), (-0.4, 0.2))
    played.leave(10, lambda: bolt.holder == "mouth")
    assert {"stagger", "carried"} & {state["doing"] for state in played.play(upset(played.hand))}
    played.finish("fetch")


def test_it_moves_a_crate_that_walls_a_bolt_in():
    played = Played(practice=n.PRACTISED)
    things = played.things
    drop(played, things.from_jar(), (0.59, 0.29))
    drop(played, things.crates[0], (0.46, 0.255))
    drop(played, things.crates[1], (0.5, 0.14))
    states = played.finish("fetch")
    assert any(
        b[key][1] > a[key][1] > 0.06 for a, b in pairwise(states[n.RATE :]) for key in ("crate.0", "crate.1")
    )


@pytest.mark.soak
def test_a_pile_that_walls_the_last_crate_in_is_built_again_elsewhere():
    played = Played(practice=n.PRACTISED)
    last, bottom, top = played.things.crates
    top.x, top.z = bottom.x, bottom.z = -0.45, 0.13
    top.y, top.nest, top.asked, bottom.asked = bottom.height, bottom, True, True
    drop(played, last, (-0.59, 0.29))
    played.finish("stack")
    assert math.dist(bottom.place, (-0.45, 0.13)) > 0.1


def test_a_swap_keeps_the_state_and_the_job():
    played = Played(cells=4, practice=n.PRACTISED)
    drop(played, bolt := played.things.from_jar(), (0.3, 0.2))
    played.leave(10, lambda: bolt.holder == "mouth")
    before = played.game.state()
    played.game.swap(MODELS | {"robot": BUILDS["splayed"], "jar": box(0.09, 0.1, 0.09)})
    after = played.game.state()
    assert all(after[key] == before[key] for key in ("cells", "doing", "ball", "bolt.0", "crate.0"))
    played.finish("fetch")


@pytest.mark.soak
@pytest.mark.parametrize("seed", range(5))
def test_the_bot_shows_everything(seed):
    played, problems = play_round("workbench_robot", RULES, seed, MODELS)
    assert not problems and all(played.summary["jobs"].values())
    shown = {changes.get("doing") for _, changes in played.replay().states}
    assert shown >= {"attend", "stagger", "scratched", "asleep", "carried", "recharge", "alone"}
