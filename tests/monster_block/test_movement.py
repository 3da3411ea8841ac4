"""The monster goes where it is steered, whatever its shape, and never into a building."""

import math
import random

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from playset.addon.games.monster_block.sim import city
from playset.addon.games.monster_block.sim import numbers as n
from playset.addon.games.monster_block.sim.shapes import clipped, unit
from support.monster_block import SHAPES, block, measures, models, place, play

# W, W and A, A, and so on, as the camera turns them.
KEYS = [(math.sin(a), math.cos(a)) for a in (math.atan2(-35, -41) + k * math.pi / 4 for k in range(8))]
each_shape = pytest.mark.parametrize("shape", SHAPES)


@st.composite
def footprints(draw):
    """Anything that the slots admit: 5.3 m across and 7.6 m to turn."""
    width, front, back = (draw(st.floats(0.3, most)) for most in (2.65, 3.8, 3.8))
    corners = [(width, front), (-width, front), (-width, -back), (width, -back)]
    shares = st.sampled_from([1.0, 1.0, 0.7, 0.3, 0.0])
    points = [(x * draw(shares), z * draw(shares)) for x, z in corners] + [(0, front), (0, -back)]
    points += [(side * width * draw(shares), draw(st.floats(-back, front))) for side in (-1, 1)]
    return [(x * (scale := min(1, 3.8 / (math.hypot(x, z) or 1))), z * scale) for x, z in points]


def checked(game, seconds, move, held=()):
    for _ in range(n.steps(seconds)):
        before = game.monster.x, game.monster.z
        play(game, 1 / n.RATE, move, held)
        assert game.problems() == []
        assert math.dist(before, (game.monster.x, game.monster.z)) < 0.2, "it jumped"


def wander(game, dice, moves):
    for _ in range(moves):
        turn = dice.uniform(0, math.tau)
        move = dice.choice([dice.choice(KEYS), (math.sin(turn), math.cos(turn)), (0.0, 0.0)])
        checked(game, dice.choice([0.05, 0.2, 0.6, 1.3]), move, ["claw"] * (dice.random() < 0.15))


def steer_to(game, x, z):
    """Points at a spot, as a player would, and allows half as long again as a straight run."""
    monster = game.monster
    for _ in range(n.steps(0.8 + 1.5 * math.dist((x, z), (monster.x, monster.z)) / n.SPEED) // 5):
        if math.dist((x, z), (monster.x, monster.z)) < 1.2 or game.outcome:
            return
        checked(game, 0.05, unit(x - monster.x, z - monster.z))
    pytest.fail(f"stuck at {game.state()['monster']} on the way to {x, z}")


def wander_and_return(outline, seed):
    dice, game = random.Random(seed), block(outline, seed, lot=city.LOT)
    wander(game, dice, 10)
    at = [min(range(5), key=lambda i: abs(city.AVENUES[i] - v)) for v in (game.monster.x, game.monster.z)]
    for _ in range(4):
        steer_to(game, city.AVENUES[at[0]], city.AVENUES[at[1]])
        axis = dice.randrange(2)
        at[axis] = min(max(at[axis] + dice.choice((-1, 1)), 0), 4)


@settings(max_examples=15, deadline=None, derandomize=True, phases=[Phase.generate])
@given(footprints(), st.integers(0, 10**6))
def test_any_footprint_stays_out_of_buildings_and_can_go_anywhere(outline, seed):
    wander_and_return(outline, seed)


@pytest.mark.soak
@settings(max_examples=400, deadline=None, derandomize=True, phases=[Phase.generate])
@given(footprints() | st.sampled_from(list(SHAPES.values())), st.integers(0, 10**6))
def test_many_footprints(outline, seed):
    wander_and_return(outline, seed)


def test_it_starts_stops_and_turns_at_once():
    game = block()
    play(game, 0.12, (1, 0))
    assert game.state()["velocity"] == pytest.approx((n.SPEED, 0))
    play(game, 0.12)
    assert game.state()["velocity"] == (0, 0)
    place(game, 0, 22, math.pi / 2)
    play(game, 0.3, (-1, 0))
    assert game.monster.facing[0] < -0.99


@pytest.mark.parametrize(("move", "speed"), [((0.5, 0), 0.5), ((3, 0), 1), ((math.nan, 0), 0)])
def test_the_stick_sets_the_pace(move, speed):
    game = block()
    play(game, 0.3, move)
    assert game.state()["velocity"] == pytest.approx((speed * n.SPEED, 0))


@each_shape
@pytest.mark.parametrize("key", [0, 1, 3, 6])
def test_a_held_key_crosses_the_city(shape, key):
    game = block(SHAPES[shape])
    place(game, 0, 0, math.pi / 2)
    checked(game, 2.5, KEYS[key])
    assert game.monster.x * KEYS[key][0] + game.monster.z * KEYS[key][1] > 0.6 * 2.5 * n.SPEED


@each_shape
def test_it_backs_out_of_an_avenue_at_speed_and_then_turns(shape):
    game = block(SHAPES[shape], lot=city.LOT)
    place(game, 5.2, 0, math.pi / 2)
    checked(game, 0.6, (-1, 0))
    assert game.monster.x < 5.2 - 0.55 * 0.6 * n.SPEED
    checked(game, 1.0, (-1, 0))
    assert game.monster.facing[0] < -0.99


@each_shape
@pytest.mark.parametrize("side", [-1, 1])
def test_it_stays_at_and_claws_the_wall_that_it_points_at(shape, side):
    game = block(SHAPES[shape], lot=city.LOT)
    place(game, 5.2, 0, math.pi / 2)
    checked(game, 1, (0, side))
    hits = [event.data["building"] for event in play(game, 0.6, (0, side), ["claw"]) if event.kind == "hit"]
    assert [game.plan.buildings[index].position[::2] for index in hits] == [(5.2, side * 5.2)] * 2


@each_shape
def test_clawing_on_a_diagonal_finishes_the_building(shape):
    game = block(SHAPES[shape])
    events = play(game, 3.2, KEYS[0], ["claw"])
    hits = [event.data["building"] for event in events if event.kind == "hit"]
    assert game.health[hits[0]] == 0


def test_a_demolished_lot_is_open():
    game = block()
    place(game, 5.2, 22, math.pi)
    play(game, 1, (0, -1))
    assert game.monster.z > 20
    while not game.down:
        play(game, 0.1, (0, -1), ["claw"])
    play(game, 1, (0, -1))
    assert (game.monster.x, game.monster.z < 15.6) == (pytest.approx(5.2, abs=0.1), True)


def test_walls_are_where_the_models_measure():
    stops = []
    for lot in (4.8, 3.0):
        game = block(SHAPES["slab"], lot=lot)
        place(game, 5.2, 22, math.pi)
        play(game, 1, (0, -1))
        stops.append(game.monster.z - 2.7 - lot / 2 - 15.6)
    assert stops == pytest.approx([0.04, 0.04], abs=0.01)


def test_a_shopfront_is_part_of_its_building():
    game = block(lot=3.0)
    index, shop = next((i, b) for i, b in enumerate(game.plan.buildings) if b.asset.endswith("workshop"))
    box, axis = game.streets.boxes[index], 1 - shop.turns
    assert box[axis] + box[axis + 2] - shop.position[2 * axis] == pytest.approx(1.5 + 0.4)
    assert box[axis] - box[axis + 2] - shop.position[2 * axis] == pytest.approx(-1.5)


@each_shape
@pytest.mark.parametrize("seed", range(4))
def test_a_swap_moves_the_monster_to_a_free_pose_nearby(shape, seed):
    game = block(SHAPES["slim"], seed, lot=3.0)
    wander(game, random.Random(seed), 5)
    before, health = game.state()["monster"], list(game.health)
    game.swap(models(SHAPES[shape], lot=city.LOT))
    assert (game.problems(), game.health) == ([], health)
    assert math.dist(before[:2], game.state()["monster"][:2]) < 4.5
    settled = game.state()
    game.swap(models(SHAPES[shape], lot=city.LOT))
    assert game.state() == settled


@each_shape
def test_a_car_is_shoved_aside_and_can_still_be_grabbed(shape):
    game = block(SHAPES[shape])
    car = game.cars[0]
    place(game, -1, car.z - 0.5, math.pi / 2)
    for _ in range(n.steps(1.6)):
        play(game, 1 / n.RATE, (1, 0))
        monster = game.monster
        assert monster.trunk.contact(monster.x, monster.z, monster.yaw, car.box)[0] > -0.35
        corners = [(car.x + a * 0.99, car.z + b * 0.59) for a in (-1, 1) for b in (-a, a)]
        assert not any(clipped(corners, box) for box in game.streets.standing.values())
    assert (car.x, car.z) != car.prop.position[::2]
    while game.near_car != 0 and not game.outcome:
        play(game, 0.05, unit(car.x - game.monster.x, car.z - game.monster.z))
    play(game, 0.01, pressed=["grab"])
    assert game.holding == 0


def test_problems_sees_penetration_the_edge_and_a_trap():
    game = block()
    place(game, 5.2, 1.2, math.pi / 2)
    assert game.problems() == ["The monster is inside building 10."]
    place(game, 25, 0, math.pi / 2)
    assert game.problems() == ["The monster is over the platform's edge."]
    place(game, 0, 0, 0)
    game.monster.walk = lambda *_, **__: None
    play(game, 1.1, (0, 1))
    assert game.problems() == ["The monster is stuck with an open way ahead."]


def test_a_monster_too_large_for_its_slot_plays_and_is_reported():
    game = block()
    game.swap(models() | {"munch": measures([(-4, -4), (4, -4), (4, 4), (-4, 4)], 5.6)})
    play(game, 2, (1, 0))
    assert game.monster.x > 12
    assert "inside building" in game.problems()[0]
