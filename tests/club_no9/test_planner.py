"""The computer's choices, and the bot that plays them through Inputs."""

import math
import random
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from playset.addon.games.club_no9.sim import planner
from playset.addon.games.club_no9.sim.frames import TABLES, Frame
from playset.addon.games.club_no9.sim.physics import POOL, SNOOKER, simulate, strike
from playset.addon.games.club_no9.sim.planner import ESCAPING, SKILLS, Planner, play
from playset.addon.games.club_no9.sim.potting import aim, bearing, lines, pots
from playset.addon.games.club_no9.sim.racks import placed, racked
from playset.addon.games.club_no9.sim.referee import judge, legal_targets
from playset.addon.games.club_no9.sim.rules import RULES

SOLIDS = ("solids", "stripes")
LONGEST = max(ESCAPING, *(skill.patience for skill in SKILLS.values())) + 20  # it finishes the shot in hand


def decide(frame, level=3, seed=0):
    mind = Planner(frame.table, frame, level, seed)
    stroke = next(filter(None, (mind.step() for _ in range(LONGEST))))
    assert stroke.place is None or (
        frame.in_hand and placed(frame, stroke.place) == pytest.approx(stroke.place)
    )
    assert 0 <= stroke.power <= 1 and math.hypot(stroke.side, stroke.top) <= 1
    return stroke, judge(frame, play(frame.table, frame.balls, stroke)), mind.potting


def chance_left(frame):
    left = pots(frame.table, frame.balls, legal_targets(frame), frame.balls["cue"], planner.RIVAL)
    return max((pot.chance for pot in left), default=0)


@pytest.mark.parametrize("table", TABLES.values(), ids=TABLES)
def test_a_pocket_is_as_wide_as_it_is_taken_to_be(table):
    chance, inside, outside = random.Random(1), [], []
    for _ in range(25):
        point = chance.uniform(-0.46, 0.46) * table.width, chance.uniform(-0.47, 0.47) * table.length
        for line in lines(table, point):
            for share, results in ((0.6, inside), (-0.6, inside), (2.5, outside), (-2.5, outside)):
                sent = strike(table, bearing(point, line.end) + share * line.slack, 2.0, 0, 0.8)
                shot = simulate(table, {"cue": point}, *sent, events=4)
                results.append(bool(shot.potted) and math.dist(shot.events[-1].point, line.end) < 0.1)
    assert sum(inside) > 0.95 * len(inside) and sum(outside) < 0.1 * len(outside)


@pytest.mark.parametrize(("side", "top"), [(0, 0), (0.6, 0), (-0.5, -0.6)])
def test_the_aim_allows_for_throw_and_squirt_where_the_bare_ghost_ball_misses(side, top):
    balls = {"cue": (0.05, -0.5), "1": (0.15, -0.2)}
    pot = next(
        pot for pot in pots(POOL, balls, ["1"], balls["cue"], 0.001) if pot.line.end[0] < 0 < pot.line.end[1]
    )

    def potted(angle):
        return "1" in simulate(POOL, balls, *strike(POOL, angle, 2.2, side, top)).potted

    assert potted(aim(POOL, pot, balls["1"], 2.2, side, top))
    assert not potted(bearing(balls["cue"], pot.line.ghost))


def test_a_ball_in_either_path_rules_a_pot_out():
    balls = {"cue": (-0.3, 0.0), "1": (0.3, 0.0)}
    for more, expected in (({}, True), ({"9": (0.0, 0.05)}, False), ({"9": (0.5, -0.05)}, False)):
        seen = pots(POOL, balls | more, ["1"], balls["cue"], 0.001)
        assert any(pot.line.end[0] > 0 and abs(pot.line.end[1]) < 0.1 for pot in seen) == expected


def test_it_pots_and_gets_on_the_black_at_the_other_end():
    frame = Frame(
        "pool", {"cue": (0.1, 0.6), "1": (0.45, 1.05), "8": (0.1, -1.0), "9": (-0.5, 0.3)}, groups=SOLIDS
    )
    _, verdict, potting = decide(frame)
    assert potting == "1" and verdict.points == 1 and chance_left(verdict.frame) > 0.5


def test_it_finds_a_way_out_of_a_snooker():
    balls = {"cue": (0.0, -0.9), "brown": (0.0, -0.75), "blue": (0.06, -0.75), "pink": (-0.06, -0.75)}
    frame = Frame("snooker", balls | {"red1": (0.1, 0.5), "black": SNOOKER.spots["black"]})
    assert not any(decide(frame, seed=seed)[1].foul for seed in range(2))


def test_it_breaks_off_at_snooker_without_leaving_an_easy_red():
    stroke, verdict, _ = decide(racked("snooker", "match", random.Random(1)))
    assert stroke.place and not verdict.foul
    assert verdict.frame.balls["cue"][1] < 0 and chance_left(verdict.frame) < 0.5


def test_in_hand_a_beginner_lines_up_an_easy_pot():
    balls = {"cue": (0.0, -1.0), "1": (-0.4, 1.0), "8": (0.0, 0.0), "9": (0.3, 0.3)}
    stroke, verdict, _ = decide(Frame("pool", balls, in_hand="table", groups=SOLIDS), level=1)
    assert math.dist(stroke.place, balls["1"]) < 0.4 and verdict.points == 1


def test_a_seed_fixes_the_stroke():
    frame = Frame("pool", {"cue": (0.0, 0.0), "1": (0.3, 0.8), "8": (0.0, -1.0)}, "practice")
    assert decide(frame, 1, 5)[0] == decide(frame, 1, 5)[0] != decide(frame, 1, 6)[0]


@settings(max_examples=5, deadline=None, derandomize=True)
@given(st.sampled_from(list(TABLES)), st.integers(0, 999), st.booleans())
def test_it_decides_in_time_even_when_frozen_to_the_pack(game, seed, in_hand):
    frame = replace(racked(game, "match", random.Random(seed)), opening=False, in_hand="table")
    cue = placed(frame, random.Random(seed).choice(list(frame.balls.values())))
    decide(replace(frame, balls={**frame.balls, "cue": cue}, in_hand="table" * in_hand), 1, seed)


@pytest.mark.parametrize("seed", [0, 1])
def test_the_bot_walks_to_its_table_and_plays_exactly_the_planned_break(seed):
    setup = RULES.setup(seed)
    game = RULES.start(setup, {})
    bot, table = RULES.bot(game, seed), game.tables[setup["table"]]
    mind = Planner(table.frame.table, table.frame, 3, random.Random(f"{seed} bot").getrandbits(32))
    stroke = next(filter(None, (mind.step() for _ in range(LONGEST))))
    events = (event for _ in range(12 * RULES.rate) for event in game.step(bot()))
    struck = next(data for kind, data in events if kind == "strike")
    assert struck["table"] == setup["table"] and struck["layout"]["cue"] == pytest.approx(stroke.place)
    assert (table.cue.power, table.cue.side, table.cue.top) == pytest.approx(stroke[2:])
    assert math.remainder(table.cue.angle - stroke.angle, math.tau) == pytest.approx(0)


@pytest.mark.soak
@pytest.mark.parametrize("game", TABLES)
@pytest.mark.parametrize("levels", [(1, 2), (2, 3)])
def test_the_higher_level_wins_most_frames(game, levels):
    winners = []
    for seed in range(8):
        frame = racked(game, "match", random.Random(seed), seed % 2)
        for stroke in range(300):
            frame = decide(frame, levels[frame.player], 1000 * seed + stroke)[1].frame
            if frame.winner >= 0:
                break
        winners.append(frame.winner)
    assert -1 not in winners and sum(winners) >= 5
