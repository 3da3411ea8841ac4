"""The player's hand, and the referee that watches it."""

import math
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from playset.addon.games.workbench_robot.sim import bench
from playset.addon.games.workbench_robot.sim import numbers as n
from playset.addon.play.rules import Inputs
from support.robot_bench import Played, anywhere, drop


def test_what_is_under_the_pointer_is_named():
    played = Played()
    x, y, z = played.game.body.back
    for point, prompt in (
        ((bench.JAR[0], 0.05, bench.JAR[1]), "jar"),
        (played.things.ball.centre, "ball"),
        (played.things.crates[2].centre, "crate"),
        ((x, y + 0.045, z), "scratch"),
        ((x, y - 0.03, z), "robot"),
        ((0.3, 0.0, 0.28), ""),
    ):
        assert played.play(played.hand.move(point, 0))[-1]["hover"] == prompt


def test_a_bolt_lands_under_the_pointer_and_bounces():
    played = Played(cells=0)
    played.play(played.hand.drop_bolt((0.3, 0.2)))
    heights = [state["bolt.0"][1] for state in played.leave(1)]
    assert max(heights[heights.index(0) :]) > 0 == heights[-1]
    assert played.things.bolts[0].place == pytest.approx((0.3, 0.2), abs=0.002)


def test_a_bolt_put_back_in_the_jar_asks_for_nothing():
    played = Played()
    played.play(played.hand.drop_bolt(bench.JAR))
    assert "bolt.0" not in played.leave(1)[-1] and not played.events


def test_losing_focus_drops_what_is_held():
    played = Played()
    crate = played.things.crates[2]
    played.play(played.hand.press(lambda: crate.centre, ("crate",)))
    played.play(played.hand.move((-0.2, 0.03, 0.2), 0.5))
    assert crate.y > 0.02
    assert played.leave(0.7)[-1]["dragging"] == "" and crate.resting and crate.y == 0


def test_a_quick_push_shoves_it_and_a_rub_lowers_it():
    played = Played()
    body = played.game.body
    played.play(played.hand.shove(-1))
    played.leave(1.5)
    assert [event.kind for event in played.events] == ["shove"] and body.x < bench.ROBOT[0] - 0.03
    height, place = body.back[1], played.game.do.place
    played.play(played.hand.scratch(8))
    assert body.back[1] < height - 0.015 and math.dist(played.game.do.place, place) < 0.002
    assert played.leave(1)[-1]["doing"] != "scratched" and len(played.events) == 1


def test_a_short_pull_up_from_its_back_lifts_it():
    played = Played()
    hand, (x, y, z) = played.hand, played.game.body.back
    played.play(hand.press(lambda: (x, y + 0.045, z), ("scratch",)))
    states = played.play(hand.move((x, y + 0.115, z), 0.4)) + played.play(hand.rest(0.5))
    assert states[-1]["dragging"] == "carry" and played.game.body.y > 0.04
    assert "scratched" not in {state["doing"] for state in states}


def test_the_referee_sees_each_kind_of_fault():
    for place, words in (((0.7, 0.0), "off the bench"), (bench.JAR, "in a prop"), ((0.2, 0.2), "jumped")):
        game = Played().game
        for _ in range(3):
            game.step(Inputs())
        game.things.ball.x, game.things.ball.z = place
        game.step(Inputs())
        assert any(words in problem for problem in game.problems())
    game.body.stop_at(*bench.JAR, 0.0)
    assert "The robot is inside something." in game.problems()


def test_the_referee_sees_a_job_that_gets_nowhere(monkeypatch):
    monkeypatch.setattr(n, "PATIENCE", 0.5)
    played = Played()
    drop(played, played.things.from_jar(), (0.3, 0.2))
    with pytest.raises(AssertionError, match="getting nowhere"):
        played.leave(1)


def meddle(played, random):
    """Grabs at something, drags it about at any speed, and lets go somehow."""
    hand, body = played.hand, played.game.body
    targets = [lambda thing=thing: thing.centre for thing in played.things]
    targets += [lambda: (bench.JAR[0], 0.06, bench.JAR[1]), lambda: body.back] * 2
    yield from hand.move(random.choice(targets), 0.1)
    yield from hand.press(lambda: hand.at, (played.game.hand.hover,))
    for _ in range(random.randint(1, 3)):
        x, z = anywhere(random)
        to = random.choice([(x, 0.0, z), (x, 0.0, z), (2 * x, random.uniform(-0.2, 0.8), z), *targets[:5]])
        yield from hand.move(to, random.choice((0.02, 0.2, 0.6)), ease=False)
        yield from hand.rest(random.choice((0, 0, 0.4)))
    yield from hand.release()
    yield from [Inputs()] * random.choice((0, 10, 60, 240))


def survives(seed, gestures):
    random = Random(seed)
    played = Played(seed, cells=random.randint(0, n.CELLS))
    for _ in range(gestures):
        played.play(meddle(played, random))
    return played


@settings(max_examples=3, deadline=None, derandomize=True)
@given(st.integers(0, 2**31))
def test_no_hand_can_cause_a_problem(seed):
    survives(seed, 5)


@pytest.mark.soak
@pytest.mark.parametrize("seed", range(30))
def test_whatever_a_hand_leaves_the_robot_clears_up(seed):
    played = survives(seed, 25)
    game, things = played.game, played.things
    game.battery.charge = n.CELLS
    played.leave(300, lambda: game.mind.doing == "alone" and all(thing.resting for thing in things))
    assert not things.bolts and not things.ball.asked
