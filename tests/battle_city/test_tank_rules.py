import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from playset.addon.games.battle_city.sim import numbers as n
from playset.addon.games.battle_city.sim.field import FORT, SIZE
from playset.addon.games.battle_city.sim.numbers import EAST, NORTH, SOUTH, WEST
from playset.addon.games.battle_city.sim.pickups import Pickup
from playset.addon.games.battle_city.sim.rules import RULES, next_setup
from playset.addon.play.rules import Inputs
from support.tank_range import block, dummy, firing_range, give, only, run, setup_of, shoot

WALL = range(SIZE)


def kill(game, seat=1):
    tank = game.players[seat]
    tank.shield = tank.arriving = 0.0
    gunner = dummy(game, "basic", tank.x, tank.z - 2)
    game._fire(gunner, 20.0, 1.0)
    events = run(game, 0.1)
    game.tanks.remove(gunner)
    del game.minds[gunner]
    return events


def fort(game):
    return {game.ground.at(*tile) for tile in FORT}


@pytest.mark.parametrize("direction", range(4))
def test_a_tank_drives_along_one_axis_at_its_speed(direction):
    game, tank = firing_range(at=(12, 12))
    run(game, 1, direction)
    dx, dz = n.AHEAD[direction]
    assert (tank.x, tank.z) == pytest.approx((12 + 4.2 * dx, 12 + 4.2 * dz))


@pytest.mark.parametrize("letter, stops", [("B", True), ("S", True), ("W", True), ("T", False), ("I", False)])
def test_what_stops_a_tank(letter, stops):
    game, tank = firing_range(block(letter, WALL, [8]))
    run(game, 3, NORTH)
    assert tank.z == pytest.approx(9.72 if stops else 0.72)


@pytest.mark.parametrize("off", [-0.9, -0.5, -0.29, 0.0, 0.29, 0.5, 0.9])
@pytest.mark.parametrize("direction", range(4))
def test_a_gap_is_easy_to_enter(direction, off):
    lanes, (dx, dz) = [lane for lane in range(20) if lane not in (9, 10)], n.AHEAD[direction]
    tiles = block("S", [9, 10], lanes) if dx else block("S", lanes, [9, 10])
    game, tank = firing_range(tiles, at=(10 - 3 * dx + off * abs(dz), 10 - 3 * dz + off * abs(dx)))
    run(game, 1.5, direction)
    assert (tank.x - 10) * dx + (tank.z - 10) * dz > 2.5


def test_a_flat_wall_does_not_steer():
    game, tank = firing_range(block("S", WALL, [8]), at=(5.4, 12))
    run(game, 2, NORTH)
    assert tank.x == 5.4


def test_tanks_neither_overlap_nor_push():
    game, tank = firing_range()
    enemy = dummy(game, "heavy", 9, 13)
    run(game, 2, EAST)
    assert (tank.x, enemy.x) == pytest.approx((9 - 1.44, 9))
    run(game, 0.5, WEST)
    assert tank.x == pytest.approx(9 - 1.44 - 2.1)


def test_ice_is_slow_to_start_on_and_to_stop_on():
    game, tank = firing_range(block("I", WALL, range(8, 16)))
    run(game, 0.2, EAST)
    assert tank.x - 5 < 0.3
    run(game, 1, EAST)
    let_go = tank.x
    assert len(only(run(game, 2), "slide")) == 1
    assert tank.x - let_go == pytest.approx(4.2**2 / (2 * n.ICE_DRAG), abs=0.05)
    assert not tank.moving


def test_vegetation_hides_an_enemy():
    game, _ = firing_range(block("T", [9, 10], [4, 5]))
    inside, outside = dummy(game, "basic", 10, 5), dummy(game, "basic", 12, 5)
    assert game.state()[f"tank.{inside.id}"][6] & n.HIDDEN
    assert not game.state()[f"tank.{outside.id}"][6] & n.HIDDEN


@pytest.mark.parametrize("speed", [13.0, 500.0, 5000.0])
@pytest.mark.parametrize("z", [9.72, 14.0])
@pytest.mark.parametrize("letter, event", [("B", "brick"), ("S", "steel")])
def test_no_shot_passes_a_wall_even_at_point_blank(letter, event, z, speed):
    long_barrel = {"player": {"sockets": {"muzzle": [0, 0.5, 2.5]}}}
    game, tank = firing_range(block(letter, WALL, [8]), at=(5, z), models=long_barrel)
    enemy = dummy(game, "basic", 5, 7.28)
    game._fire(tank, speed, 1.0)
    (hit,) = only(run(game, 1), event)
    assert hit["point"] == pytest.approx([5, 0.5, 9])
    assert enemy in game.tanks


def test_shots_cross_water_and_hit_a_hull_that_touches():
    game, _ = firing_range(block("W", WALL, [8]))
    dummy(game, "basic", 5, 12 - 1.44)
    dummy(game, "fast", 5, 4)
    assert [hit["kind"] for hit in only(shoot(game) + shoot(game), "destroy")] == ["basic", "fast"]


@pytest.mark.parametrize("speed", [13.0, 900.0])
@pytest.mark.parametrize(
    "place, direction, meet",
    [((5, 4), SOUTH, True), ((9, 8), WEST, True), ((11, 8), WEST, False), ((6, 4), SOUTH, False)],
)
def test_opposing_shots_meet_only_at_the_same_place_and_time(place, direction, meet, speed):
    game, tank = firing_range()
    game._fire(dummy(game, "basic", *place, direction), speed, 1.0)
    game._fire(tank, speed, 1.0)
    assert len(only(run(game, 1), "clash")) == meet


@pytest.mark.parametrize("x", [5.0, 5.2, 5.27, 5.5, 5.75])
def test_a_tank_can_follow_its_shots_through_brick(x):
    game, tank = firing_range(block("B", WALL, range(6, 10)), at=(x, 12))
    run(game, 3, NORTH, fire=True)
    assert (tank.x, tank.z < 5) == (x, True)


@pytest.mark.parametrize(
    "kind, hits, points", [("basic", 1, 100), ("fast", 1, 200), ("power", 1, 300), ("heavy", 4, 400)]
)
def test_hits_and_points(kind, hits, points):
    game, _ = firing_range()
    dummy(game, kind, 5, 8)
    events = [event for _ in range(hits - 1) for event in shoot(game)]
    assert [hit["health"] for hit in only(events, "armour")] == [3, 2, 1][: hits - 1]
    assert game.score == 0
    shoot(game)
    assert (game.score, game.kills[kind]) == (points, 1)


def test_friendly_fire_harms_neither_a_friend_nor_the_base():
    game, _ = firing_range(at=(9, 25), players=2)
    run(game, 4, EAST, fire=True)
    friend = game.players[2]
    friend.x, friend.z = 7.0, 25.0
    assert only(run(game, 1, WEST, fire=True), "shielded")
    assert (game.outcome, game.lives, friend.health) == (None, 3, 1)


def test_a_tap_just_before_the_gun_is_ready_still_fires():
    game, tank = firing_range()
    tank.loaded_at = 0.1
    game.step(Inputs(frozenset({"fire.1"}), frozenset({"fire.1"})))
    assert len(only(run(game, 2), "fire")) == 1


def test_the_base_falls_to_an_enemy():
    game, _ = firing_range()
    gunner, events = dummy(game, "basic", 13, 20), []
    for _ in range(2):
        game._fire(gunner, 10.0, 1.0)
        events += run(game, 1)
    assert [event.kind for event in events[-2:]] == ["eagle", "end"]
    assert (game.outcome, game.state()["eagle"]) == ("eagle", 0)


def test_three_lives_and_a_shield_on_arrival():
    game, _ = firing_range(stars=[2])
    for lives in 2, 1:
        kill(game)
        run(game, 2)
        tank = game.players[1]
        assert (game.lives, tank.point, tank.level, game.shielded(tank)) == (lives, (9, 25), 0, True)
        run(game, 3)
        assert not game.shielded(tank)
    kill(game)
    assert (game.outcome, game.lives) == ("lives", 0)


def test_a_friend_plays_on_with_no_lives_and_can_bring_the_other_back():
    game, _ = firing_range(players=2, lives=1)
    kill(game)
    run(game, 3)
    assert (game.outcome, [*game.players]) == (None, [2])
    give(game, "life", seat=2)
    game.players[2].x = 9.0  # on the other's place
    run(game, 2)
    assert (len(game.players), game.problems()) == (2, [])


def test_twenty_kills_clear_a_stage_and_the_next_carries_on():
    game, tank = firing_range(players=2, score=50, stars=[2, 3])
    kill(game, 2)
    game._next_arrival, tank.shield = 0.0, 1000.0
    while not game.outcome:
        run(game, 0.5)
        for enemy in [*game.minds]:
            game._destroy(enemy, 1)
        game.pickups.lying.clear()
    assert (game.outcome, game.kills["basic"], game.state()["left"]) == ("cleared", 20, 0)
    after = next_setup(setup_of(players=2), json.loads(json.dumps(game.summary())))
    assert [after[key] for key in ("seed", "stage", "score", "lives", "stars")] == [1, 2, 2050, 2, [2, 0]]
    assert RULES.start(after, {}).players[1].level == 2


def test_a_retry_starts_afresh():
    setup = RULES.setup(0)
    games = []
    for _ in range(2):
        game = RULES.start(setup, {})
        games.append((game.state(), run(game, 8, NORTH, fire=True), game.state()))
    assert games[0] == games[1]
    assert games[0][0]["tiles"] != games[0][2]["tiles"]


def test_a_model_switch_keeps_the_state_and_moves_the_muzzle():
    game, _ = firing_range()
    shoot(game, 0.1)
    before = game.state()
    game.swap({"player": {"sockets": {"muzzle": [0.1, 1.25, 0.9]}}})
    assert game.state() == before
    run(game, 1)
    (fired,) = only(shoot(game, 0), "fire")
    assert fired["point"] == pytest.approx([4.9, 1.25, 11.1])
    assert game.state()[f"shot.{fired['shot']}"][1] == 1.25


def most_shots(game):
    return max((run(game, n.STEP, fire=True), len(game.shots))[1] for _ in range(n.RATE))


def test_stars_give_faster_shots_then_two_then_break_steel():
    game, _ = firing_range(block("S", WALL, [0]), at=(5, 20))
    seen = []
    for _ in range(5):
        most, speed = most_shots(game), game.shots[0].speed
        run(game, 2)
        seen.append((speed > n.SHOT_SPEED, most, game.ground.at(5, 0)))
        give(game, "star")
    assert seen == [(False, 1, "S"), (True, 1, "S"), (True, 2, "S"), (True, 2, "."), (True, 2, ".")]
    assert game.score == 2500


@pytest.mark.parametrize(
    "timer, seconds",
    [("helmet.1", 12), ("clock", 9), ("shovel", 16), ("ammo.1", 14), ("magnet.1", 20), ("boost.1", 12)],
)
def test_how_long_effects_last(timer, seconds):
    game, _ = firing_range()
    give(game, timer.partition(".")[0])
    run(game, seconds - n.STEP)
    assert f"timer.{timer}" in game.state()
    run(game, n.STEP)
    assert f"timer.{timer}" not in game.state()


def test_helmet_ammo_and_boost():
    game, tank = firing_range(at=(5, 20))
    for kind in "helmet", "ammo", "boost":
        give(game, kind)
    assert only(kill(game), "shielded")
    assert most_shots(game) == 4
    run(game, 1, EAST)
    assert tank.x == pytest.approx(5 + 6.3)


def test_repair_adds_two_up_to_three():
    game, tank = firing_range()
    give(game, "repair")
    kill(game)
    assert (tank.health, game.lives) == (2, 3)
    give(game, "repair")
    assert tank.health == 3


def test_the_clock_stops_enemies_and_a_grenade_destroys_them():
    game, _ = firing_range()
    enemy = game.add_enemy("heavy", 5, 6)
    give(game, "clock")
    place = enemy.x, enemy.z
    assert not only(run(game, 8.9), "fire")
    assert (enemy.x, enemy.z) == place
    give(game, "grenade")
    assert (game.minds, game.kills["heavy"]) == ({}, 1)


@pytest.mark.parametrize(
    "x, wall, taken", [(9.9, ".", True), (10.1, ".", False), (9, "B", False), (9, "S", False)]
)
def test_the_magnet_reaches_five_units_and_not_through_walls(x, wall, taken):
    game, _ = firing_range(block(wall, [7], range(20)))
    give(game, "magnet")
    game.pickups.lying.append(Pickup(99, "life", x, 12.0))
    run(game, 1)
    assert game.lives == 3 + taken


def test_the_shovel_rebuilds_in_steel_round_a_tank_and_leaves_brick():
    game, tank = firing_range(at=(13, 23))
    game.ground.put(FORT, ".")
    give(game, "shovel")
    assert (fort(game), game.problems()) == ({"S", "."}, [])
    run(game, 1, NORTH)
    assert (fort(game), tank.z < 20) == ({"S"}, True)
    run(game, 15)
    assert fort(game) == {"B"}


def test_the_shovel_leaves_a_way_out_of_a_pocket():
    pocket = block("S", range(6, 13), [21]) | block("S", [6], range(21, 26))
    game, tank = firing_range(pocket, at=(9, 23))
    game.ground.put(FORT, ".")
    give(game, "shovel")
    run(game, 2, EAST)
    assert tank.x > 16
    assert fort(game) == {"S"}


def test_pickups_come_from_a_deck_within_reach_and_last_25_seconds():
    game, _ = firing_range(block("W", WALL, [18]))
    dealt = [game.pickups.deal(number, []) for number in range(20)]
    kinds = [pickup.kind for pickup in dealt]
    assert sorted(kinds[:10]) == sorted(kinds[10:]) == sorted(n.PICKUPS)
    assert kinds[:10] != kinds[10:]
    assert all(pickup.z > 19 and game.ground.free(pickup.x, pickup.z) for pickup in dealt)
    run(game, 24.9)
    assert len(game.pickups.lying) == 20
    run(game, 0.2)
    assert not game.pickups.lying


def test_the_referee_sees_overlaps_walls_and_stuck_tanks():
    game, tank = firing_range(block("W", [5], [5]))
    enemy = dummy(game, "basic", 20, 5)
    assert game.problems() == []
    run(game, 26)
    tank.x, tank.z = 5.0, 4.4
    dummy(game, "fast", 6.4, 3)
    found = " ".join(game.problems())
    assert all(words in found for words in ("in a wall", "overlap", f"tank.{enemy.id} (basic) is stuck"))


MOVES = st.sampled_from([None, 0, 1, 2, 3])
TURNS = st.tuples(MOVES, MOVES, st.booleans(), st.integers(1, 90), st.sampled_from([None, *n.PICKUPS]))


@settings(max_examples=12, deadline=None, derandomize=True)
@given(st.integers(0, 500), st.lists(TURNS, min_size=15, max_size=25))
def test_no_input_breaks_the_rules(seed, turns):
    game = RULES.start(RULES.setup(seed) | {"players": 2}, {})
    for one, two, fire, steps, gift in turns:
        moves = {key: move for key, move in (("move.1", one), ("move.2", two)) if move is not None}
        if gift and 1 in game.players:
            give(game, gift)
        for _ in range(steps):
            json.dumps(game.step(Inputs(frozenset({"fire.1", "fire.2"} if fire else ()), values=moves)))
        assert game.problems() == []
        assert game.state()["left"] + sum(game.kills.values()) == 20
        assert all(0 <= shot.x <= SIZE and 0 <= shot.z <= SIZE for shot in game.shots)
