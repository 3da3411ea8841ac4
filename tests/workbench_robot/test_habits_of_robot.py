"""Its attention and its battery."""

import math
from itertools import groupby

import pytest
from playset.addon.games.workbench_robot.sim import bench
from playset.addon.games.workbench_robot.sim import numbers as n
from support.robot_bench import Played, drop


def test_the_head_follows_the_pointer_before_the_body_does():
    played = Played()
    body, start = played.game.body, played.game.body.mouth
    played.hand.at = (-0.3, 0.0, 0.25)
    played.play(played.hand.rest(0.5))
    assert body.yaw == bench.ROBOT_YAW and body.mouth[0] < start[0] - 0.03
    played.play(played.hand.rest(2.5))
    assert body.yaw == pytest.approx(math.atan2(-0.3 - body.x, 0.25 - body.z), abs=0.3)


def test_it_does_not_turn_its_back_for_a_pointer_on_the_wall():
    played = Played()
    played.hand.at = (-0.3, 0.12, bench.WALL)
    played.play(played.hand.rest(3))
    assert played.game.hand.point[2] == pytest.approx(bench.WALL)
    assert played.game.body.yaw == bench.ROBOT_YAW


def test_with_the_pointer_on_itself_it_looks_at_the_player():
    played = Played()
    body = played.game.body
    played.hand.at = body.back
    played.play(played.hand.rest(0.8))
    assert played.game.hand.hover in ("robot", "scratch") and played.game.do.intent.look[2] > bench.FRONT


def test_asleep_before_the_jar_it_keeps_its_head_out_of_it():
    played = Played(cells=0)
    body, jar = played.game.body, played.things.layout.jar
    body.stop_at(jar.x, jar.z + 0.15, math.pi)
    played.leave(3.5)
    assert played.game.mind.doing == "asleep" and jar.height < body.mouth[1] < 0.15


def test_left_alone_it_looks_over_the_edge_and_backs_off():
    played = Played()
    do, body = played.game.do, played.game.body
    played.leave(15, lambda: do.intent.posture == "peer")
    played.leave(1)
    assert body.mouth[0] > bench.RIGHT or body.mouth[2] > bench.FRONT
    brink, yaw = do.place, body.yaw
    played.leave(4.5)
    assert math.dist(brink, do.place) > 0.08 and body.yaw == pytest.approx(yaw, abs=0.1)


def test_at_two_cells_it_sits_between_actions():
    for cells, posture in ((3, "stand"), (2, "sit")):
        played = Played(cells=cells)
        played.leave(0.5)
        assert (played.game.do.intent.posture, played.game.do.intent.cells) == (posture, cells)


def test_at_one_cell_it_goes_to_the_pad_where_cells_light_one_at_a_time():
    played = Played(cells=1)
    states = played.leave(25, lambda: played.game.battery.cells == n.CELLS)
    runs = [(cells, len(list(run))) for cells, run in groupby(state["cells"] for state in states)]
    assert [cells for cells, _ in runs] == [1, 2, 3, 4, 5]
    assert all(steps > n.RATE for _, steps in runs[:-1])
    assert all(sum(0 < glow < 1 for glow in state["glow"]) <= 1 for state in states)
    assert math.dist(played.game.do.place, bench.PAD) < 0.02


def test_kept_from_the_pad_it_goes_dark_until_carried_there_and_loses_nothing():
    played = Played(cells=0.1, practice=7)
    game = played.game
    played.play(played.hand.scratch(16))
    drop(played, played.things.from_jar(), (0.1, 0.2))
    place = game.do.place
    state = played.leave(3)[-1]
    assert (state["cells"], state["doing"], state["glow"]) == (0, "asleep", (0.0,) * 5)
    assert state["robot.lens"] < 0.02 and game.do.place == place
    played.play(played.hand.carry(bench.PAD))
    played.finish("fetch")
    assert game.battery.cells == n.CELLS and game.do.intent.skill == 8 / n.PRACTISED


def test_a_scratch_does_not_stop_it_charging():
    played = Played(cells=2)
    played.play(played.hand.carry(bench.PAD))
    played.leave(2, lambda: played.game.mind.charging)
    states = played.play(played.hand.scratch(4)) + played.leave(1)
    assert "scratched" in {state["doing"] for state in states}
    assert all(state["charging"] for state in states)
