"""Each rule of Monster Block, with its figure written out."""

import json
import math

import pytest
from playset.addon.games.monster_block.sim import numbers as n
from playset.addon.games.monster_block.sim.rules import RULES
from support.monster_block import SHAPES, block, place, play

STEP = 1 / n.RATE
AHEAD = 11  # the building at (5.2, 15.6)


def of(kind, events):
    return [event.data for event in events if event.kind == kind]


def steps_until(game, kind, **inputs):
    for count in range(1, 5000):
        if of(kind, play(game, STEP, **inputs)):
            return count
    pytest.fail(f"no {kind}")


def facing_a_wall(outline=SHAPES["dinosaur"]):
    game = block(outline)
    place(game, 5.2, 21.6, math.pi)
    play(game, 0.6, (0, -1))
    return game


def fell(game, index):
    """Claws a building down with one blow, which lands in the last step."""
    game.health[index] = 1
    x, _, z = game.plan.buildings[index].position
    place(game, x - 5.2, z, 0)
    game.monster.pointing = (1.0, 0.0)
    return play(game, 0.11, pressed=["claw"])


def holding_a_car():
    game = block()
    place(game, 1.5, 10.4, math.pi / 2)
    assert of("grab", play(game, STEP, pressed=["grab"])) == [{"car": 0}]
    return game


def test_a_round_starts_in_the_avenue_and_health_is_floors_plus_one():
    game = block()
    state = game.state()
    assert (state["time"], state["score"], state["monster"][:2]) == (45, 0, (0, 10.4))
    assert state["health"] == tuple(building.floors + 1 for building in game.plan.buildings)
    json.dumps(state, allow_nan=False)


def test_seeds_go_round_the_monsters():
    assert [RULES.setup(seed)["monster"] for seed in range(4)] == ["munch", "bongo", "bolt", "munch"]


def test_a_round_lasts_45_seconds_and_counts_down_the_last_five():
    game = block()
    events = play(game, 44.99)
    assert (game.outcome, [tick["seconds"] for tick in of("tick", events)]) == (None, [5, 4, 3, 2, 1])
    assert of("end", play(game, STEP)) == [{"outcome": "time", "bonus": 0}]


def test_nothing_scores_after_time():
    game = facing_a_wall()
    play(game, game.seconds_left - 0.05)
    events = play(game, 2, held=["claw"]) + play(game, 1, pressed=["stomp"])
    assert [event.kind for event in events] == ["swing", "end"]
    assert game.score == 0


def test_a_held_claw_does_1_damage_and_20_points_every_420_ms():
    game = facing_a_wall()
    health = game.health[AHEAD]
    assert [steps_until(game, "hit", held=["claw"]) * STEP for _ in range(2)] == pytest.approx([0.11, 0.42])
    assert (game.health[AHEAD], game.score) == (health - 2, 40)


def test_a_tap_is_one_whole_swing_and_a_swing_at_nothing_misses():
    assert [event.kind for event in play(facing_a_wall(), 2, pressed=["claw"])] == ["swing", "hit"]
    game = block(SHAPES["slim"])
    place(game, 0, 24, 0)
    assert [event.kind for event in play(game, 2, pressed=["claw"])] == ["swing", "miss"]


def test_a_tap_just_before_the_next_swing_is_kept():
    game = facing_a_wall()
    play(game, 0.3, pressed=["claw"])
    assert not of("swing", play(game, 0.12, pressed=["claw"]))
    assert of("swing", play(game, STEP))


def test_a_swing_lands_on_what_was_in_reach_when_it_began():
    game = facing_a_wall()
    play(game, STEP, pressed=["claw"])
    assert [hit["building"] for hit in of("hit", play(game, 0.1, (0, 1)))] == [AHEAD]


@pytest.mark.parametrize(("height", "points"), [(4.82, 421), (5.87, 474), (6.45, 503), (9.15, 638)])
def test_a_demolition_scores_180_and_50_a_metre(height, points):
    game = block()
    index = [building.height for building in game.plan.buildings].index(height)
    assert of("demolish", fell(game, index))[0]["points"] == points
    assert (game.score, game.down) == (20 + points, 1)


def test_the_multiplier_rises_before_a_demolition_scores_and_clearing_pays_for_time():
    game, multipliers = block(), [1, 1, 2, 2, 3, 3, 4, 4] + [5] * 9
    for index, building in enumerate(game.plan.buildings):
        play(game, 0.4)
        events = fell(game, index)
        (hit,), (demolition,) = of("hit", events), of("demolish", events)
        assert hit["points"] == 20 * multipliers[index]
        worth = (36_000 + 100 * round(building.height * 100) + 100) // 200
        assert (demolition["combo"], demolition["points"]) == (index + 1, worth * multipliers[index + 1])
    assert game.seconds_left == pytest.approx(36.84)
    assert of("end", events) == [{"outcome": "cleared", "bonus": 3700}]
    assert game.summary() | {"score": 0, "title": ""} == {
        "score": 0,
        "down": 16,
        "best_combo": 16,
        "bonus": 3700,
        "title": "",
    }


@pytest.mark.parametrize(("apart", "combo"), [(3.5, 2), (3.51, 1)])
def test_a_combo_lasts_3500_ms(apart, combo):
    game = block()
    fell(game, 0)
    play(game, apart - 0.11)
    assert of("demolish", fell(game, 15))[0]["combo"] == combo


def test_hits_do_not_extend_a_combo():
    game = block()
    fell(game, 0)
    place(game, 5.2, 21.6, math.pi)
    game.health[AHEAD] = 99
    assert steps_until(game, "combo_end", held=["claw"]) * STEP == pytest.approx(3.5)
    assert game.health[AHEAD] < 95
    assert (game.combo, game.best_combo) == (0, 1)


def test_a_stomp_leaps_and_does_3_damage_to_each_building_in_its_radius():
    game = block()
    before = list(game.health)
    assert [event.kind for event in play(game, 0.2, pressed=["stomp"])] == ["jump"]
    assert of("stomp", play(game, STEP))
    lost = {index: was - game.health[index] for index, was in enumerate(before) if was != game.health[index]}
    assert lost == {6: 3, 7: 3, 10: 3, 11: 3}


def test_a_stomp_cools_for_7_seconds_and_a_press_just_before_is_kept():
    game = block()
    play(game, 3, pressed=["stomp"])
    assert of("refuse", play(game, 3.9, pressed=["stomp"])) == [{"action": "stomp", "why": "cooldown"}]
    assert play(game, 0.1, pressed=["stomp"]) == []
    assert [event.kind for event in play(game, STEP)] == ["stomp_ready", "jump"]


def test_a_refused_stomp_never_comes_later():
    for early in range(20, 30):
        game = block()
        play(game, 7 - early * STEP, pressed=["stomp"])
        events = play(game, 1, pressed=["stomp"])
        assert len(of("refuse", events)) + len(of("jump", events)) == 1


def test_a_grab_needs_a_car_nearby():
    game = block()
    place(game, 0, 20.8, 0)
    assert game.state()["near_car"] == -1
    assert of("refuse", play(game, 1, pressed=["grab"])) == [{"action": "grab", "why": "no_car"}]


def test_a_lift_takes_220_ms_and_a_throw_waits_for_it():
    game = holding_a_car()
    assert not of("throw", play(game, 0.21, pressed=["grab"]))
    assert game.state()["car.0"][0] == "lifting"
    assert of("throw", play(game, STEP)) == [{"car": 0}]


def test_a_throw_is_drawn_to_a_building_and_does_4_damage_and_75_points():
    game = holding_a_car()
    game.health[AHEAD] = 6
    place(game, 12, 22.5, 0)
    play(game, 0.3, (-0.1, -0.03))
    assert game.streets.boxes[AHEAD].distance(*game.state()["aim"]) == pytest.approx(0, abs=1e-6)
    events = play(game, 1.5, pressed=["grab"])
    (crash,) = of("crash", events)
    assert crash["point"][1] > 0.5
    assert (game.health[AHEAD], crash["points"], game.score) == (2, 75, 95)
    assert (game.state()["car.0"][0], game.holding, "aim" in game.state()) == ("wrecked", -1, False)


def test_a_throw_at_nothing_bursts_on_the_platform():
    game = holding_a_car()
    place(game, 0, 20.8, 0)
    play(game, 0.3)
    x, z = game.state()["aim"]
    events = play(game, 1.5, pressed=["grab"])
    assert of("crash", events)[0]["point"] == pytest.approx([x, 0, z])
    assert (z < 26.3, of("hit", events)) == (True, [])


def test_a_monster_can_claw_and_keep_its_car():
    game = holding_a_car()
    place(game, 5.2, 21.6, math.pi)
    assert of("hit", play(game, 0.5, pressed=["claw"]))
    assert game.state()["car.0"][0] == "held"


def test_titles_go_by_score():
    game = block()
    for rank, least in enumerate(n.TITLE_SCORES[1:], 1):
        for score, title in ((least - 1, rank - 1), (least, rank)):
            game.score = score
            assert game.summary()["title"] == f"title.{title}"
    assert rank == 5
