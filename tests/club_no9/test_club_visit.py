import json
import math
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from playset.addon.games.club_no9.sim import layout
from playset.addon.games.club_no9.sim import numbers as n
from playset.addon.games.club_no9.sim.activity import Stance
from playset.addon.games.club_no9.sim.lessons import LESSONS
from playset.addon.games.club_no9.sim.physics import POOL, SNOOKER, simulate
from playset.addon.games.club_no9.sim.racks import HEAD_STRING
from playset.addon.games.club_no9.sim.rules import RULES
from playset.addon.games.club_no9.sim.walking import Walker
from playset.addon.play.playtest import play_round, playtest
from playset.addon.play.round import rerun
from playset.addon.play.rules import Event, Inputs
from support.club import Visit, straight_pot

SPARE = {"2": (-0.3, -0.3), "9": (-0.3, -0.6), "8": (-0.3, 0.0)}
GROUPS = ("solids", "stripes")


def tables(visit):
    return {key: value for key, value in visit.game.state().items() if key.endswith("pool") or "ball" in key}


def mid_match(**setup):
    visit = Visit(**setup)
    balls, angle = straight_pot(POOL, "1")
    visit.lay(balls | SPARE)
    visit.shoot(angle, 0.4, top=-0.6)
    return visit


def test_walking_follows_the_eyes_and_a_diagonal_is_no_faster():
    ends = []
    for walk in ((0, 1), (1, 0), (1, 1)):
        visit = Visit(walk=True)
        visit.game.walker.stand(Stance(0.0, 1.0, math.pi))
        visit.step(walk=walk, steps=25)
        ends.append((visit["you"][0], visit["you"][1] - 1.0))
    far = math.hypot(*ends[0])
    assert ends[0] == pytest.approx((0, -far)) and ends[1] == pytest.approx((far, 0))
    assert math.hypot(*ends[2]) == pytest.approx(far) and far > 0.7


def test_a_table_stops_the_walker_who_slides_along_it_and_makes_no_steps_on_the_spot():
    place, visit = layout.TABLES["pool"], Visit(walk=True)
    visit.game.walker.stand(Stance(0.0, place.centre[1], -math.pi / 2))
    visit.step(walk=(0, 1), steps=60)
    steps, edge = len(visit.told("step")), place.centre[0] + place.half[0] + n.BODY
    visit.step(walk=(0, 1), steps=60)
    assert visit["you"][0] == pytest.approx(edge) and len(visit.told("step")) == steps == 1
    visit.step(walk=(1, 1), steps=30)
    assert visit["you"][0] == pytest.approx(edge) and visit["you"][1] < place.centre[1] - 0.5


@pytest.mark.parametrize("walks", [8, pytest.param(1500, marks=pytest.mark.soak)])
def test_a_walker_never_gets_into_anything_or_jumps(walks):
    chance, walker = random.Random(0), Walker(Stance(*layout.START), {})
    for _ in range(walks):
        inputs = Inputs(values={"walk": (0, 1), "look": (chance.uniform(-4, 4), 0.0)})
        for _ in range(150):
            before = walker.x, walker.z
            walker.step(inputs)
            assert not walker.problems()
            assert math.dist(before, (walker.x, walker.z)) < 1.5 * n.WALK_SPEED * n.DT


def test_a_room_of_another_plan_has_none_of_the_built_in_furniture():
    visit = Visit(walk=True)
    x, z = next((t.x, t.z) for t in layout.OBSTACLES if isinstance(t, layout.Circle))
    visit.game.swap({"room": {"furniture": []}})
    visit.game.walker.stand(Stance(x, z, 0.0))
    assert visit["you"][:2] == (x, z)
    visit.game.swap({})
    assert visit["you"][:2] != (x, z) and not visit.game.problems()


@pytest.mark.parametrize("across", [-0.28, -0.146, 0.1, 0.146, 0.28])
def test_the_first_line_at_a_snooker_break_meets_a_red(across):
    visit = Visit(table="snooker")
    visit.step("hand")
    visit.step(place=(across, SNOOKER.baulk))
    visit.step("hand")
    visit.step(power=0.3)
    visit.step("shoot")
    visit.wait("roll")
    assert visit.told("ball")[0]["names"][1].startswith("red")


def test_a_mere_click_keeps_the_power():
    visit = Visit()
    power = visit["aim"][1]
    for steps, wanted in ((4, power), (30, 30 * n.CHARGE_RATE * n.DT)):
        visit.step(held=["charge"], steps=steps)
        visit.step()
        assert visit["aim"][1] == pytest.approx(wanted, abs=1e-3)


def test_stepping_up_needs_a_table_near_and_ahead():
    visit = Visit(walk=True)
    visit.step("use")
    assert (visit["doing"], visit["near"]) == ("walk", "")
    visit.step(walk=(0, 1), steps=80)
    visit.step("use", look=(0.0, 0.0), steps=1)
    assert visit["doing"] == "walk"
    visit.step(look=(math.pi / 2, 0.0), walk=(0, 1), steps=20)
    assert visit["near"] == "snooker"
    visit.step("use")
    assert (visit["doing"], visit["at"], visit["near"]) == ("aim", "snooker", "")
    assert visit.told("approach") == [{"table": "snooker"}]


@pytest.mark.parametrize("table", ["pool", "snooker"])
@pytest.mark.parametrize("angle", [0.0, 0.7, math.pi / 2, 3.0, -2.0])
def test_stepping_back_leaves_one_behind_the_cue_and_able_to_step_up_again(table, angle):
    visit = Visit(table=table)
    visit.step(aim=angle)
    before = tables(visit)
    visit.step("back")
    x, z, yaw, _ = visit["you"]
    ball = layout.TABLES[table].world(*visit[f"ball.{table}.cue"])
    assert math.remainder(math.atan2(ball[0] - x, ball[2] - z) - yaw, math.tau) == pytest.approx(0, abs=1e-9)
    assert (visit["doing"], visit["near"], tables(visit)) == ("walk", table, before)
    visit.step("use")
    assert visit["aim"][0] == angle and not visit.game.problems()


def test_stepping_back_from_a_cushion_never_lands_in_the_furniture():
    for name, table in (("pool", POOL), ("snooker", SNOOKER)):
        visit, chance = Visit(table=name), random.Random(0)
        for _ in range(40):
            x, y = (chance.choice((-1, 1)) * (size / 2 - 0.05) for size in (table.width, table.length))
            visit.lay({"cue": (x, y * chance.random())}, mode="practice")
            visit.step(aim=chance.uniform(-math.pi, math.pi))
            visit.step("back")
            assert visit["near"] == name and not visit.game.problems()
            visit.step("use")


def test_an_activity_is_one_object_and_leaves_the_tables_alone():
    class Bell:
        doing = "ring"

        def distance(self, stance):
            return 0.0

        def enter(self):
            self.rung = 0

        def step(self, inputs):
            return [Event("leave", {})] if inputs and "back" in inputs.pressed else []

        def leave(self):
            return Stance(0.0, 3.0, 0.0)

        def state(self, here):
            return {"bell": self.rung} if here else {}

    visit = mid_match()
    visit.step("back")
    before = tables(visit)
    visit.game.activities["bell"] = Bell()
    visit.step("use")
    visit.step("shoot", "rerack", "confirm")
    assert (visit["doing"], visit["bell"]) == ("ring", 0)
    visit.step("back")
    assert (visit["doing"], visit["you"][:2], tables(visit)) == ("walk", (0.0, 3.0), before)


def test_power_rises_while_held_stays_and_is_trimmed_by_the_wheel():
    visit = Visit()
    visit.step(held=["charge"], steps=n.RATE)
    visit.step(steps=10)
    assert (visit["doing"], visit["aim"][1]) == ("aim", pytest.approx(n.CHARGE_RATE))
    drawn = visit["cue"]
    visit.step(power=-0.05)
    assert visit["aim"][1] == pytest.approx(n.CHARGE_RATE - 0.05) and visit["cue"] < drawn
    visit.step(held=["charge"], steps=3 * n.RATE)
    assert visit["aim"][1] == 1


def test_spin_stays_on_the_ball_and_reset_centres_it():
    visit = Visit()
    visit.step(spin=(1, -1), aim=0.3, steps=90)
    assert visit["aim"][2:] == pytest.approx((math.sqrt(0.5), -math.sqrt(0.5)))
    visit.step("reset")
    assert visit["aim"] == (0.3, n.BREAK_POWER["pool"], 0.0, 0.0)


def test_the_aim_does_not_wrap():
    visit = Visit()
    visit.step(aim=3.1)
    visit.step(aim=-3.1)
    assert visit["aim"][0] == pytest.approx(math.tau - 3.1)


def test_a_stroke_is_told_so_that_it_can_be_simulated_again():
    visit = mid_match()
    (told,) = json.loads(json.dumps(visit.told("strike")))
    shot = simulate(POOL, told["layout"], told["velocity"], told["spin"])
    assert shot.final == visit.table.frame.balls and shot.duration == told["duration"]
    heard = [event.kind for event in visit.events if event.kind in ("ball", "cushion", "pocket")]
    assert heard == [event.kind for event in shot.events]
    assert "ball.pool.1" not in visit.game.state() and visit["groups.pool"] == GROUPS
    assert (visit["score.pool"], visit["combo.pool"]) == ((1, 1, 1, 0, 0), 1)
    assert visit.told("points")[0]["names"] == ["1"] and visit.told("groups") and not visit.told("turn")


def test_balls_roll_on_after_one_walks_away():
    stayed, left = Visit(), Visit()
    stayed.step("shoot")
    stayed.wait("roll")
    left.step("shoot")
    left.step("back")
    left.step(steps=15 * n.RATE)
    assert left["doing"] == "walk" and tables(left) == tables(stayed)


def test_the_break_is_played_from_behind_the_line():
    for table, line in (("pool", HEAD_STRING), ("snooker", SNOOKER.baulk)):
        visit = Visit(table=table)
        visit.step("hand")
        visit.step("hand", place=(0.1, 0.5))
        assert (visit["doing"], visit[f"ball.{table}.cue"]) == ("aim", (0.1, line))


def test_a_foul_puts_the_ball_in_hand_and_the_click_that_places_it_does_not_charge():
    visit = mid_match()
    visit.step("hand")
    assert visit["doing"] == "aim" and visit.told("refused")
    visit.shoot(0.0, 0.0)
    assert (visit["doing"], visit["frame.pool"]) == ("place", ("match", 1, -1, 1, "stripes"))
    visit.step("charge", place=(0.2, 0.9))
    visit.step(held=["charge"], steps=10)
    assert (visit["doing"], visit["ball.pool.cue"], visit["aim"][1]) == ("aim", (0.2, 0.9), n.FIRST_POWER)
    visit.step("hand")
    assert visit["doing"] == "place"


@pytest.mark.parametrize(("command", "mode"), [("rerack", "match"), ("mode", "practice")])
def test_a_match_is_not_thrown_away_unasked(command, mode):
    visit = mid_match()
    before = tables(visit)
    for no in (lambda: visit.step("back"), lambda: visit.step(steps=round(n.ASK_TIME * n.RATE) + 1)):
        visit.step(command)
        visit.step("shoot")
        assert visit["asking"] == command
        no()
        assert (visit["asking"], visit["doing"], tables(visit)) == ("", "aim", before)
    for yes in ("confirm", command):
        visit = mid_match()
        visit.step(command)
        visit.step(yes)
        assert visit["frame.pool"][0] == mode and len(visit.table.frame.balls) == 16


def test_practice_asks_nothing_and_the_ball_is_always_to_hand():
    visit = Visit()
    visit.step("mode")
    for _ in ("before the break", "after it"):
        visit.step("hand")
        visit.step("hand", place=(0.3, 0.2))
        assert visit["ball.pool.cue"] == (0.3, 0.2)
        visit.shoot(0.0, 0.1)
    visit.step("rerack")
    assert (visit["asking"], visit["hand"], len(visit.told("rack"))) == ("", "kitchen", 2)


def test_a_decided_frame_offers_another_which_the_other_player_breaks():
    visit = Visit()
    balls, angle = straight_pot(POOL, "8")
    visit.lay(balls | {"9": SPARE["9"]}, groups=GROUPS)
    visit.shoot(angle, 0.4, top=-0.6)
    visit.step("shoot")
    assert visit.told("frame") == [{"table": "pool", "winner": 0, "why": "black"}]
    assert (visit["doing"], visit.game.outcome, visit["badges"]) == ("watch", None, ("winner",))
    visit.step("confirm")
    assert (visit["frame.pool"], visit["score.pool"]) == (("match", 1, -1, 1, "break"), (7, 7, 0, 1, 0))


def test_a_century_is_called_and_the_black_comes_back():
    visit = Visit(table="snooker")
    balls, angle = straight_pot(SNOOKER, "black")
    visit.lay(visit.table.frame.balls | balls, on="colour", run=97, scores=(97, 0))
    visit.shoot(angle, 0.4, top=-0.6)
    assert visit["score.snooker"][:3] == (104, 0, 104) and visit["badges"] == ("century",)
    assert (
        visit.told("respot")[0]["name"] == "black" and visit["ball.snooker.black"] == SNOOKER.spots["black"]
    )


def test_the_computer_takes_its_turn_whatever_is_pressed_and_waits_while_one_is_away():
    visit = mid_match(opponent="bot", level=1)
    visit.shoot(0.0, 0.0)
    assert visit["doing"] == "watch" and visit.told("turn")[0]["computer"]
    visit.step("back")
    visit.step(steps=600)
    assert len(visit.told("strike")) == 2
    visit.step("use")
    visit.step("shoot", "hand", aim=1.0, place=(0.0, 0.0))
    assert (visit["doing"], visit["thinking"]) == ("watch", 1)
    visit.wait("watch")
    visit.wait("roll")
    assert visit.told("strike")[2]["player"] == 1 and len(visit.told("foul")) == 1 and visit.told("place")


def test_a_lesson_shows_then_repeats_an_exercise_until_it_is_passed_or_skipped():
    visit = Visit(mode="lesson", table="snooker")
    assert (visit["at"], visit["doing"], visit["lesson"]) == ("pool", "watch", (0, 0, 0, 0))
    visit.wait("watch", "roll")
    exercise = LESSONS[0].steps[1]
    visit.shoot(exercise.facing, 0.0)
    assert visit["lesson"] == (0, 1, 1, 0) and visit.table.frame.balls == exercise.layout
    assert visit["lesson.target"] == exercise.target
    visit.shoot(*exercise.solution[1:])
    assert [told["passed"] for told in visit.told("exercise")] == [False, True]
    assert visit["lesson"] == (0, 2, 0, 1)
    visit.step("next", steps=2)
    assert visit["lesson"] == (1, 0, 0, 0) and visit.told("lesson")[0]["passed"] == 1


def test_a_pass_is_kept_by_a_re_rack_and_a_lesson_is_not_left_unasked():
    visit = Visit(mode="lesson")
    visit.step("next")
    visit.step("shoot", aim=LESSONS[0].steps[1].solution.angle)
    for _ in range(20 * n.RATE):
        if not visit.told("exercise"):
            visit.step()
    visit.step("rerack")
    assert visit["lesson"] == (0, 2, 0, 1)
    visit.step("mode")
    assert visit["frame.pool"][0] == "lesson"
    visit.step("confirm")
    assert visit["frame.pool"][0] == "practice" and "lesson" not in visit.game.state()


def test_the_whole_course_earns_its_badge_and_ends_in_practice():
    visit = Visit(mode="lesson")
    for lesson in LESSONS:
        visit.step("next")
        for exercise in lesson.steps[1:]:
            visit.shoot(*exercise.solution[1:])
    assert [(told["passed"], told["last"]) for told in visit.told("lesson")] == [(3, False)] * 3 + [(3, True)]
    assert (visit["badges"], visit["frame.pool"][0]) == (("graduate",), "practice")
    assert "lesson" not in visit.game.state()


def test_problems_finds_balls_and_players_out_of_place():
    visit = Visit()
    visit.lay({"cue": (0.0, 0.0), "1": (0.05, 0.0), "8": (0.62, 0.5)})
    visit.game.walker.x, visit.game.walker.z = layout.TABLES["snooker"].centre
    assert visit.game.problems() == [
        "The player is inside the snooker.",
        "On the pool table: Ball 8 is off the cloth.",
        "On the pool table: Balls cue and 1 overlap.",
    ]


KEYS = (
    "use",
    "shoot",
    "shoot",
    "shoot",
    "charge",
    "back",
    "reset",
    "hand",
    "rerack",
    "mode",
    "next",
    "confirm",
)
NUMBERS = st.floats(-4, 4) | st.sampled_from([math.nan, math.inf, 1e9])
PAIRS = st.tuples(NUMBERS, NUMBERS)
VALUES = {"aim": NUMBERS, "power": NUMBERS} | dict.fromkeys(("walk", "look", "spin", "place"), PAIRS)
MOVES = st.tuples(
    st.lists(st.sampled_from(KEYS), max_size=2),
    st.fixed_dictionaries({}, optional=VALUES),
    st.sampled_from([0, 3, 30, 300]),
)
CHOICES = {
    "table": ("pool", "snooker"),
    "mode": ("match", "practice", "lesson"),
    "opponent": ("bot", "friend"),
}
SETUPS = st.fixed_dictionaries({key: st.sampled_from(choices) for key, choices in CHOICES.items()})


@pytest.mark.parametrize("examples", [6, pytest.param(250, marks=pytest.mark.soak)])
def test_any_inputs_leave_the_club_in_order(examples):
    @settings(max_examples=examples, deadline=None, derandomize=True)
    @given(SETUPS, st.lists(MOVES, min_size=6, max_size=20))
    def play(setup, moves):
        visit = Visit(**setup)
        for keys, values, steps in moves:
            visit.step(*keys, **values)
            visit.step(held=keys, steps=steps, **values)
            assert not visit.game.problems()
            json.dumps([visit.game.state(), visit.game.summary()], allow_nan=False)
        json.dumps(visit.events, allow_nan=False)

    play()


def test_the_bot_plays_a_frame_from_the_door_and_its_inputs_repeat_it():
    played, problems = play_round("club_no9", RULES, 0, {}, 10, {"level": 1})
    assert (played.outcome, problems) == ("frame", [])
    assert rerun(played.replay(), RULES).state_hash() == played.state_hash()


def test_the_bot_and_the_computer_play_out_a_snooker_frame_from_the_pink():
    visit = Visit(table="snooker", opponent="bot", one_frame=True)
    balls = {name: visit.table.frame.balls[name] for name in ("cue", "pink", "black")}
    visit.lay(balls, on="pink", scores=(40, 44), player=1)
    bot = RULES.bot(visit.game, 0)
    for _ in range(600 * n.RATE):
        if visit.game.outcome:
            break
        visit.events += visit.game.step(bot())
    result = visit.game.summary()
    assert visit.game.outcome == "frame" and result["scores"][result["winner"]] == max(result["scores"])
    assert sum(result["scores"]) == 84 + sum(
        told["points"] for told in visit.told("points") + visit.told("foul")
    )


@pytest.mark.soak
def test_whole_frames_of_both_games_at_every_level():
    stages = [{"level": level} for level in (1, 2, 3)]
    result = playtest("club_no9", RULES, range(12), {}, 10, stages)
    assert not result["problems"]
    assert {(played["table"], played["outcome"]) for played in result["rounds"]} == {
        ("pool", "frame"),
        ("snooker", "frame"),
    }
