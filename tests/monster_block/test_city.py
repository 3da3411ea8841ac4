import hashlib
from itertools import combinations

from hypothesis import given, settings
from hypothesis import strategies as st
from playset.addon.games.monster_block.sim import city

seeded = settings(max_examples=40, derandomize=True, deadline=None)
cities = st.integers(-(2**40), 2**70).map(city.layout)


def apart(a, b):
    return max(abs(a[0] - b[0]), abs(a[2] - b[2]))


def off_avenue(coordinate):
    return min(abs(coordinate - avenue) for avenue in city.AVENUES)


def test_a_seed_names_one_city_on_every_python():
    plan = city.layout(20270102)
    placed = [(thing.asset, thing.position, thing.turns) for thing in plan.buildings + plan.cars + plan.trees]
    assert hashlib.sha256(repr(placed).encode()).hexdigest()[:12] == "86fdadc63ace"


def test_seeds_give_different_cities():
    assert len({city.layout(seed).buildings for seed in range(30)}) == 30


@seeded
@given(cities)
def test_sixteen_different_buildings_fill_the_grid(plan):
    centres = (-15.6, -5.2, 5.2, 15.6)
    assert sorted(b.position[::2] for b in plan.buildings) == [(x, z) for x in centres for z in centres]
    assert len({b.asset for b in plan.buildings}) == 16
    assert {b.floors for b in plan.buildings} == {2, 3, 4, 5}
    assert sorted(s.mount for b in plan.buildings for s in b.scenery) == ["front", "roof", "roof", "roof"]


@seeded
@given(cities)
def test_cars_keep_to_their_lanes_and_clear_of_each_other(plan):
    assert len(plan.cars) == 13
    assert [car.asset for car in plan.cars].count(city.YELLOW_CAR) == 3
    assert plan.cars[0].asset == city.YELLOW_CAR
    assert 4.8 < apart(plan.cars[0].position, plan.start) < 6
    for car in plan.cars:
        across = car.position[2 if car.turns % 2 else 0]
        assert abs(off_avenue(across) - city.LANE) < 1e-6
        assert min(apart(car.position, plan.start), apart(car.position, plan.home)) > 4.8
    assert all(apart(a.position, b.position) > 2.6 for a, b in combinations(plan.cars, 2))


@seeded
@given(cities)
def test_trees_and_furniture_stay_off_the_roads_and_on_the_platform(plan):
    props = plan.trees + plan.furniture + plan.lamps
    for x, _, z in (prop.position for prop in props):
        reach = max(abs(x), abs(z))
        assert reach < city.PLATFORM / 2 - 1
        assert reach > city.RIM + 1 or min(off_avenue(x), off_avenue(z)) > city.ROAD / 2 + 0.4
    assert all(apart(a.position, b.position) > 1.5 for a, b in combinations(props, 2))
    assert len({lamp.position for lamp in plan.lamps}) == 4
