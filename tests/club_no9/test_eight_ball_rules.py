import random
from dataclasses import replace

import pytest
from playset.addon.games.club_no9.sim.physics import POOL, Event
from playset.addon.games.club_no9.sim.racks import FOOT_SPOT, HEAD_STRING, SOLIDS, STRIPES, racked
from playset.addon.games.club_no9.sim.referee import badges, ball_on, frame_problems, judge, legal_targets
from support.club import made_up, verdict_on

RACK = racked("pool", "match", random.Random(0))
OPEN = replace(RACK, opening=False, in_hand="")
SET = replace(OPEN, groups=("solids", "stripes"))


def without(frame, *names):
    return replace(frame, balls={name: at for name, at in frame.balls.items() if name not in names})


ON_BLACK = without(SET, *SOLIDS)


@pytest.mark.parametrize("seed", range(5))
def test_the_rack_has_the_black_in_the_middle_and_one_of_each_in_the_corners(seed):
    frame = racked("pool", "match", random.Random(seed))
    rows = sorted(
        frame.balls.keys() - {"cue"}, key=lambda n: (round(frame.balls[n][1] / 0.02), frame.balls[n])
    )
    assert len(rows) == 15 and not frame_problems(frame)
    assert frame.balls[rows[0]] == pytest.approx(FOOT_SPOT, abs=0.003)
    assert frame.balls["8"] == pytest.approx((0, FOOT_SPOT[1] + 0.1), abs=0.01)
    corners = [name for name in rows if abs(frame.balls[name][0]) > 0.1]
    assert sorted(name in SOLIDS for name in corners) == [False, True]
    assert frame.in_hand == "kitchen" and frame.balls["cue"][1] <= HEAD_STRING


def test_a_pot_on_the_break_keeps_the_turn_and_leaves_the_table_open():
    after = verdict_on(RACK, "1", ["3"]).frame
    assert (after.player, after.groups, ball_on(after), after.in_hand) == (0, ("", ""), "open", "")


@pytest.mark.parametrize(
    ("cushions", "foul"),
    [(["1", "2", "3", "4"], ""), (["1", "2", "3", "cue"], "weak_break"), (["1"] * 4, "weak_break")],
)
def test_a_dry_break_must_drive_four_balls_to_a_cushion(cushions, foul):
    verdict = verdict_on(RACK, "1", cushions=cushions)
    assert (verdict.foul, verdict.frame.player) == (foul, 1)


@pytest.mark.parametrize(("potted", "player", "foul"), [(["8"], 0, ""), (["8", "cue"], 1, "in_off")])
def test_the_black_on_the_break_is_spotted(potted, player, foul):
    verdict = verdict_on(RACK, "1", potted)
    x, y = verdict.frame.balls["8"]
    assert (verdict.frame.winner, verdict.frame.player, verdict.foul) == (-1, player, foul)
    assert verdict.respotted == ("8",) and x == 0 and y > FOOT_SPOT[1]  # the apex ball is still on the spot


@pytest.mark.parametrize("player", [0, 1])
@pytest.mark.parametrize(("potted", "group"), [(["3"], "solids"), (["12", "3"], "stripes")])
def test_the_first_ball_down_after_the_break_sets_the_groups(player, potted, group):
    verdict = verdict_on(replace(OPEN, player=player), "1", potted)
    assert verdict.frame.groups[player] == group and set(verdict.frame.groups) == {"solids", "stripes"}
    assert (verdict.frame.player, verdict.points) == (player, 1)


def test_a_pot_in_a_foul_stays_down_and_sets_no_groups():
    after = verdict_on(OPEN, "1", ["1", "cue"]).frame
    assert after.groups == ("", "") and "1" not in after.balls


@pytest.mark.parametrize(
    ("frame", "stroke", "foul"),
    [
        (SET, {"first": "1", "potted": ["cue"]}, "in_off"),
        (SET, {}, "no_hit"),
        (RACK, {}, "no_hit"),
        (SET, {"first": "9", "potted": ["1"]}, "wrong_ball"),
        (SET, {"first": "8"}, "wrong_ball"),
        (OPEN, {"first": "8"}, "wrong_ball"),
        (ON_BLACK, {"first": "9"}, "wrong_ball"),
        (ON_BLACK, {"first": "8", "potted": ["cue"]}, "in_off"),
        (SET, {"first": "1", "cushions": []}, "no_cushion"),
    ],
)
def test_each_foul_gives_ball_in_hand(frame, stroke, foul):
    verdict = verdict_on(frame, **stroke)
    after = verdict.frame
    assert (verdict.foul, after.player, after.in_hand, after.winner) == (foul, 1, "table", -1)


def test_a_cushion_counts_only_after_the_hit():
    shot = made_up(SET, "1", cushions=[])
    shot.events.insert(0, Event(0.0, "cushion", ("cue",), 1.0, (0.0, 0.0)))
    assert judge(SET, shot).foul == "no_cushion"
    assert verdict_on(SET, "1", cushions=["cue"]).foul == ""


@pytest.mark.parametrize(("potted", "player"), [([], 1), (["9"], 1), (["2"], 0), (["9", "2"], 0)])
def test_only_ones_own_ball_keeps_the_turn_and_the_combo(potted, player):
    verdict = verdict_on(replace(SET, run=2, combo=2), "1", potted)
    assert (verdict.foul, verdict.frame.player, verdict.frame.in_hand) == ("", player, "")
    assert verdict.frame.combo == verdict.frame.run == (0 if player else 3)


@pytest.mark.parametrize(
    ("frame", "first", "potted", "winner", "why"),
    [
        (ON_BLACK, "8", ["8"], 0, "black"),
        (ON_BLACK, "8", ["9", "8"], 0, "black"),
        (ON_BLACK, "8", ["8", "cue"], 1, "foul_on_black"),
        (ON_BLACK, "9", ["8"], 1, "foul_on_black"),
        (SET, "1", ["8"], 1, "early_black"),
        (OPEN, "1", ["1", "8"], 1, "early_black"),
        (without(SET, *SOLIDS[1:]), "1", ["1", "8"], 1, "early_black"),
        (without(OPEN, *SOLIDS, *STRIPES), "8", ["8"], 0, "black"),
    ],
)
def test_the_black_decides(frame, first, potted, winner, why):
    verdict = verdict_on(frame, first, potted)
    assert (verdict.frame.winner, verdict.why, verdict.frame.in_hand) == (winner, why, "")


def test_the_balls_that_are_on():
    assert set(legal_targets(OPEN)) == {*SOLIDS, *STRIPES}
    assert legal_targets(replace(SET, player=1)) == list(STRIPES)
    assert (legal_targets(ON_BLACK), ball_on(ON_BLACK)) == (["8"], "black")


def test_practice_takes_any_ball_and_ends_when_the_table_is_clear():
    frame = replace(OPEN, mode="practice")
    after = verdict_on(frame, "8", ["8"]).frame
    assert (after.winner, after.player, after.run) == (-1, 0, 1)
    assert verdict_on(frame).foul == "" and verdict_on(frame, "1", ["cue"]).frame.in_hand == "table"
    assert verdict_on(without(frame, *SOLIDS, *STRIPES), "8", ["8"]).why == "cleared"


def earned(frame, shot):
    return badges(frame, shot, judge(frame, shot))


def test_badges():
    x, y = pocket = POOL.pockets[2].centre
    near = replace(SET, balls=SET.balls | {"cue": (x - 0.5, y - 0.5), "1": (x - 0.3, y - 0.3)})

    def shot(*before, potted=("1",), frame=near):
        made = made_up(frame, "", potted, [])
        contacts = (*before, *(("pocket", (name,), pocket) for name in potted))
        made.events = [Event(0.0, kind, names, 1.0, point) for kind, names, point in contacts]
        return made

    hit = ("ball", ("cue", "1"), (0.0, 0.0))
    assert earned(near, shot(hit)) == []
    assert earned(near, shot(hit, ("cushion", ("1",), (x - 0.05, y)))) == []  # a jaw
    assert earned(near, shot(hit, ("cushion", ("1",), (-x, 0.5)))) == ["bank"]
    assert earned(near, shot(("ball", ("cue", "2"), pocket), ("ball", ("2", "1"), pocket))) == ["plant"]
    assert earned(near, shot(hit, potted=("1", "2"))) == ["double"]
    assert earned(near, shot(hit, potted=("1", "2", "cue"))) == []
    assert earned(replace(near, combo=4), shot(hit)) == ["streak"]
    assert earned(replace(near, balls=near.balls | {"cue": (0.0, -1.0)}), shot(hit)) == ["long_pot"]
    assert earned(RACK, made_up(RACK, "1", ["2"])) == ["break_pot"]
    for run in (6, 7):
        assert ("clearance" in earned(replace(ON_BLACK, run=run), made_up(ON_BLACK, "8", ["8"]))) == (
            run == 7
        )
