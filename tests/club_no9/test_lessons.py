"""Each exercise can be passed by a beginner's hand, and not without the thing that it teaches."""

import math

import pytest
from playset.addon.games.club_no9.sim.lessons import LESSONS, fault
from playset.addon.games.club_no9.sim.numbers import FIRST_POWER
from playset.addon.games.club_no9.sim.physics import POOL
from playset.addon.games.club_no9.sim.planner import Stroke, play
from playset.addon.games.club_no9.sim.potting import bearing, pots
from playset.addon.games.club_no9.sim.rules import RULES

STEPS = {step.key: step for lesson in LESSONS for step in lesson.steps}
EXERCISES = [key for key in STEPS if not key.endswith(".0")]


def tried(key, **changes):
    step = STEPS[key]
    return fault(step, play(POOL, step.layout, step.solution._replace(**changes)))


def test_four_lessons_have_a_demonstration_and_three_exercises():
    assert list(STEPS) == [f"{name}.{n}" for name in ("aim", "power", "spin", "position") for n in range(4)]


@pytest.mark.parametrize("key", STEPS)
def test_the_recorded_stroke_passes_and_the_ring_is_on_the_cloth(key):
    x, y, radius = STEPS[key].target
    assert tried(key) == ""
    assert abs(x) + radius <= POOL.width / 2 and abs(y) + radius <= POOL.length / 2


@pytest.mark.parametrize("key", EXERCISES)
@pytest.mark.parametrize("way", [-1, 1])
def test_a_hand_that_is_a_little_out_still_passes(key, way):
    _, angle, power, side, top = STEPS[key].solution
    assert tried(key, angle=angle + way * math.radians(0.3)) == ""
    assert tried(key, power=power + way * 0.02) == ""
    assert tried(key, side=side * (1 + way / 10), top=top * (1 + way / 10)) == ""


@pytest.mark.parametrize("key", EXERCISES)
def test_shooting_without_doing_anything_fails(key):
    assert tried(key, **Stroke(None, STEPS[key].facing, FIRST_POWER)._asdict())


@pytest.mark.parametrize("key", ["aim.0", "aim.1", "aim.2", "aim.3"])
def test_aiming_at_the_ring_pots_and_a_cut_aimed_at_the_ball_does_not(key):
    step = STEPS[key]
    assert tried(key, angle=bearing(step.layout["cue"], step.target[:2])) == ""
    assert tried(key, angle=bearing(step.layout["cue"], step.layout["1"])) == (
        "" if key == "aim.1" else "no_pot"
    )


@pytest.mark.parametrize("key", ["spin.1", "spin.2", "spin.3", "position.3"])
def test_no_power_makes_up_for_the_spin(key):
    assert all(tried(key, power=n / 50, side=0, top=0) for n in range(51))


@pytest.mark.parametrize("key", [step.key for step in LESSONS[3].steps])
def test_good_position_leaves_the_next_ball_easy(key):
    step = STEPS[key]
    left = play(POOL, step.layout, step.solution).final
    assert next(pots(POOL, left, left.keys() - {"cue"}, left["cue"], 0.002)).chance > 0.5


@pytest.mark.parametrize(
    ("key", "changes", "why"),
    [
        ("power.1", {"power": 0.15}, "short"),
        ("power.1", {"power": 0.3}, "long"),
        ("power.2", {"power": 0.3}, "short"),
        ("spin.3", {"side": 0}, "wide"),
        ("spin.1", {"power": 0.46}, "scratch"),
        ("aim.1", {"angle": 0}, "no_hit"),
        ("position.1", {"angle": 0.75}, "wrong_ball"),
    ],
)
def test_a_failure_is_named(key, changes, why):
    assert tried(key, **changes) == why


@pytest.mark.soak
def test_the_bot_graduates_through_real_inputs():
    game = RULES.start({"seed": 1, "mode": "lesson", "walk": True, "one_frame": True}, {})
    bot, marks = RULES.bot(game, 1), []
    for _ in range(300 * RULES.rate):
        marks += [data["passed"] for kind, data in game.step(bot()) if kind == "exercise"]
        if game.outcome:
            break
    assert marks == [True] * 12 and "graduate" in game.summary()["badges"]
