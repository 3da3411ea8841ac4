import math
import random
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from playset.addon.games.club_no9.sim.physics import SNOOKER
from playset.addon.games.club_no9.sim.racks import COLOURS, REDS, placed, racked
from playset.addon.games.club_no9.sim.referee import badges, frame_problems, judge, legal_targets
from playset.addon.games.club_no9.sim.snooker import respotted
from support.club import made_up, verdict_on

RACK = racked("snooker", "match", random.Random(0))
SPOTS, BALL = SNOOKER.spots, 2 * SNOOKER.radius


def position(on, *names, **fields):
    balls = {name: RACK.balls[name] for name in ("cue", *(names or RACK.balls))}
    return replace(RACK, balls=balls, on=on, opening=False, in_hand="", **fields)


RED, COLOUR = position("red"), position("colour")


def in_the_d(point):
    return point[1] <= SNOOKER.baulk and math.dist(point, SPOTS["brown"]) <= SNOOKER.d_radius + 1e-9


def test_the_rack():
    assert len(RACK.balls) == 22 and not frame_problems(RACK)
    assert all(RACK.balls[colour] == SPOTS[colour] for colour in COLOURS)
    assert all(SPOTS["pink"][1] < RACK.balls[red][1] < SPOTS["black"][1] for red in REDS)
    assert min(math.dist(RACK.balls[red], SPOTS["pink"]) for red in REDS) < BALL + 0.004
    assert RACK.in_hand == "d" and in_the_d(RACK.balls["cue"])


def test_reds_score_one_each_and_lead_to_any_colour():
    after = verdict_on(RED, "red1", ["red1", "red2"]).frame
    assert (after.scores, after.run, after.player, legal_targets(after)) == ((2, 0), 2, 0, list(COLOURS))


@pytest.mark.parametrize(("value", "colour"), list(enumerate(COLOURS, 2)))
def test_a_colour_scores_and_comes_back_while_reds_remain(value, colour):
    after = verdict_on(COLOUR, colour, [colour]).frame
    assert (after.scores, after.on, after.player, after.balls[colour]) == (
        (value, 0),
        "red",
        0,
        SPOTS[colour],
    )


def test_a_miss_ends_the_break_and_needs_no_cushion():
    verdict = verdict_on(position("colour", run=9, combo=3), "blue", cushions=[])
    after = verdict.frame
    assert (verdict.foul, after.player, after.on, after.run, after.combo) == ("", 1, "red", 0, 0)


@pytest.mark.parametrize(
    ("frame", "first", "potted", "foul", "penalty"),
    [
        (RED, "", [], "no_hit", 4),
        (RED, "red1", ["red1", "cue"], "in_off", 4),
        (RED, "yellow", [], "wrong_ball", 4),
        (RED, "blue", [], "wrong_ball", 5),
        (RED, "pink", ["red1"], "wrong_ball", 6),
        (RED, "black", ["cue"], "in_off", 7),
        (RED, "red1", ["red1", "pink"], "wrong_pot", 6),
        (RED, "blue", ["black"], "wrong_ball", 7),
        (COLOUR, "", [], "no_hit", 4),
        (COLOUR, "red1", [], "wrong_ball", 4),
        (COLOUR, "black", ["red1"], "wrong_pot", 7),
        (COLOUR, "green", ["blue"], "wrong_pot", 5),
        (COLOUR, "pink", ["pink", "yellow"], "wrong_pot", 6),
        (COLOUR, "blue", ["blue", "cue"], "in_off", 5),
        (position("yellow", *COLOURS), "green", ["green"], "wrong_ball", 4),
        (position("pink", "pink", "black"), "", [], "no_hit", 6),
        (position("pink", "pink", "black"), "pink", ["pink", "cue"], "in_off", 6),
        (position("pink", "pink", "black"), "pink", ["pink", "black"], "wrong_pot", 7),
    ],
)
def test_each_foul_and_its_price(frame, first, potted, foul, penalty):
    verdict = verdict_on(frame, first, potted)
    after = verdict.frame
    assert (verdict.foul, verdict.penalty, after.scores, after.player) == (foul, penalty, (0, penalty), 1)
    assert after.in_hand == ("d" if "cue" in potted else "") and in_the_d(after.balls["cue"])
    assert frame.balls.keys() - after.balls.keys() == set(potted) & set(REDS)


def test_after_the_last_red_any_colour_comes_back_and_then_the_yellow_is_on():
    last = position("red", "red1", *COLOURS)
    frame = verdict_on(last, "red1", ["red1"]).frame
    assert frame.on == "colour"
    potted, missed = verdict_on(frame, "yellow", ["yellow"]).frame, verdict_on(frame, "black").frame
    assert (potted.on, potted.player, "yellow" in potted.balls) == ("yellow", 0, True)
    assert (missed.on, missed.player) == ("yellow", 1)
    assert verdict_on(last, "red1", ["red1", "cue"]).frame.on == "yellow"


def test_a_maximum_passes_each_badge_once():
    frame, earned = RED, []
    for name in [*(ball for red in REDS for ball in (red, "black")), *COLOURS]:
        assert frame.winner == -1 and name in legal_targets(frame)
        shot = made_up(frame, name, [name], [])
        verdict = judge(frame, shot)
        earned += [
            (badge, verdict.frame.run) for badge in badges(frame, shot, verdict) if badge != "long_pot"
        ]
        frame = verdict.frame
    assert (frame.scores, frame.winner, list(frame.balls)) == ((147, 0), 0, ["cue"])
    assert earned == [("streak", 17), ("fifty", 56), ("century", 104), ("clearance", 147), ("maximum", 147)]


def test_penalties_are_no_part_of_a_break():
    frame = verdict_on(position("red", run=99), "black").frame
    assert (frame.scores, frame.run) == ((0, 7), 0)


@pytest.mark.parametrize(
    ("scores", "first", "potted", "winner"),
    [
        ((40, 46), "black", ["black"], 0),
        ((40, 48), "black", ["black"], 1),
        ((40, 34), "", [], 1),
        ((40, 32), "black", ["black", "cue"], 0),
        ((40, 34), "black", [], -1),
    ],
)
def test_on_the_last_black_a_score_or_a_foul_ends_the_frame(scores, first, potted, winner):
    assert verdict_on(position("black", "black", scores=scores), first, potted).frame.winner == winner


@pytest.mark.parametrize("toss", [0, 1])
@pytest.mark.parametrize(("scores", "first", "potted"), [((40, 47), "black", ["black"]), ((47, 40), "", [])])
def test_a_tie_re_spots_the_black(toss, scores, first, potted):
    frame = position("black", "black", scores=scores, toss=toss, run=20)
    verdict = verdict_on(frame, first, potted, moved={"black": (0.5, 0.5), "cue": SPOTS["black"]})
    after = verdict.frame
    assert (verdict.why, after.winner, after.player, after.in_hand, after.run) == ("tie", -1, toss, "d", 0)
    assert after.balls["black"] == SPOTS["black"] and in_the_d(after.balls["cue"])
    assert verdict_on(after, "black", ["black"]).frame.winner == toss
    assert verdict_on(after).frame.winner == 1 - toss


def test_a_colour_whose_spot_is_covered_takes_the_highest_free_one():
    balls = {"cue": (SPOTS["green"][0] + BALL * 0.9, SPOTS["green"][1]), "black": SPOTS["black"]}
    assert respotted(balls, ["green"])["green"] == SPOTS["pink"]


def test_own_spots_come_first_and_then_the_higher_colour():
    balls = {"red1": SPOTS["black"], "red2": SPOTS["yellow"]}
    after = respotted(balls, ["yellow", "pink", "black"])
    assert [after[c] for c in ("pink", "black", "yellow")] == [SPOTS[c] for c in ("pink", "blue", "brown")]


COVERED = {red: SPOTS[colour] for red, colour in zip(REDS, COLOURS, strict=False)}


@pytest.mark.parametrize("colour", COLOURS)
def test_with_every_spot_covered_it_goes_just_towards_the_top_cushion(colour):
    x, y = respotted(COVERED, [colour])[colour]
    assert x == SPOTS[colour][0] and BALL < y - SPOTS[colour][1] < BALL + 0.001


def test_with_no_room_up_to_the_cushion_the_black_goes_below_its_spot():
    line = {red: (0.0, SPOTS["black"][1] + 0.09 * row) for row, red in enumerate(REDS[6:9], 1)}
    x, y = respotted(COVERED | line, ["black"])["black"]
    assert x == 0 and BALL < SPOTS["black"][1] - y < BALL + 0.001


@settings(max_examples=30, deadline=None, derandomize=True)
@given(st.floats(-1, 1), st.floats(-2, 2), st.sampled_from(["d", "table"]))
def test_the_ball_in_hand_always_finds_a_legal_place(x, y, area):
    for wanted in ((x, y), (x / 10, 1.05 + y / 20), (x / 3, SNOOKER.baulk)):  # anywhere, the pack, the line
        point = placed(replace(RACK, in_hand=area), wanted)
        assert not frame_problems(replace(RACK, balls=RACK.balls | {"cue": point}))
        assert area == "table" or in_the_d(point)


# The white behind the blue, in line with the one ball that is on
HIDDEN = {"cue": (0.0, -0.2), "red1": (0.0, 0.7), "yellow": (0.0, 0.7)}
FREE_RED, FREE_YELLOW = position("red", free=True), position("yellow", *COLOURS, free=True)


@pytest.mark.parametrize(
    ("first", "potted", "cue", "free"),
    [
        ("", [], (0.0, -0.2), True),
        ("", [], (0.04, -0.2), True),  # one edge of the red is not enough
        ("", [], (0.3, -0.2), False),
        ("red1", [], (0.0, -0.2), False),  # a fair snooker
        ("red1", ["cue"], (0.0, -0.2), False),  # it can be seen from the side of the D
    ],
)
def test_a_foul_that_leaves_a_snooker_gives_a_free_ball(first, potted, cue, free):
    frame = position("red", "red1", *COLOURS)
    after = verdict_on(frame, first, potted, moved={"cue": cue, "red1": HIDDEN["red1"]}).frame
    assert (after.free, "black" in legal_targets(after)) == (free, free)


@pytest.mark.parametrize(
    ("frame", "first", "potted", "scores", "on"),
    [
        (FREE_RED, "black", ["black"], (1, 0), "colour"),
        (FREE_RED, "black", ["black", "red1"], (2, 0), "colour"),
        (FREE_RED, "black", ["black", "cue"], (0, 4), "red"),
        (FREE_RED, "red1", ["black"], (0, 7), "red"),
        (FREE_YELLOW, "pink", ["pink"], (2, 0), "yellow"),
        (FREE_YELLOW, "pink", ["pink", "yellow"], (2, 0), "green"),
    ],
)
def test_a_free_ball_is_worth_the_ball_on_and_comes_back(frame, first, potted, scores, on):
    after = verdict_on(frame, first, potted).frame
    assert (after.scores, after.on, after.free) == (scores, on, False) and first in after.balls


def test_hiding_behind_the_free_ball_is_a_foul_until_only_pink_and_black_are_left():
    moved = {name: HIDDEN[name] for name in ("cue", "yellow")}
    assert verdict_on(FREE_YELLOW, "blue", moved=moved)[1:3] == ("behind_free_ball", 4)
    assert not verdict_on(FREE_YELLOW, "black", moved=moved).foul
    last = position("pink", "pink", "black", free=True)
    assert not verdict_on(last, "black", moved={"cue": HIDDEN["cue"], "black": SPOTS["blue"]}).foul
