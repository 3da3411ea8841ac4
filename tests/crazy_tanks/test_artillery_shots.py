"""Flight, the six shells, and what they do where they land."""

import math

import numpy as np
import pytest
from playset.addon.games.crazy_tanks.sim import numbers as n
from playset.addon.games.crazy_tanks.sim.ballistics import launch_speed, muzzle, reference_arc
from playset.addon.games.crazy_tanks.sim.island import XS, ZS
from playset.addon.games.crazy_tanks.sim.rules import RULES
from playset.addon.games.crazy_tanks.sim.sweep import sweep
from support.artillery import EAST, add, boxes, control, drop, proving_ground, shoot, skip, told


def ring(game):
    state = game.state()
    return reference_arc(game.island, state["launch"], *state[f"aim.{state['active']}"][:3])[1]


def hole(game, level=30.0):
    """The width and the depth of what has been dug."""
    dug = XS[(game.island.heights < level).any(axis=0)]
    return dug.max() - dug.min(), level - game.island.heights.min()


@pytest.mark.parametrize(("seed", "power", "degrees"), [(1, 0, 10), (2, 45, 30), (3, 60, 72), (4, 99, 45)])
def test_a_windless_shot_at_the_reference_power_lands_in_the_ring(seed, power, degrees):
    game = RULES.start({"seed": seed, "players": ["person"] * 2, "wind": (0, 0)}, boxes())
    game.props.rocks.clear()  # the ring promises nothing about rocks
    control(game, power=power, elevation=math.radians(degrees))
    promised = ring(game)
    assert math.dist(told(shoot(game, power), "blast")[0]["point"], promised) < 0.05


def test_opposite_winds_move_the_shell_and_not_the_ring():
    games = [proving_ground(wind=(0, speed)) for speed in (-6, 0, 6)]
    assert len({ring(game) for game in games}) == 1
    left, still, right = (told(shoot(game, 51), "blast")[0]["point"] for game in games)
    assert still[2] == pytest.approx(0, abs=1e-6)
    assert right[2] == pytest.approx(-left[2])
    assert right[2] > 9  # a tank's length


@pytest.mark.parametrize(("power", "degrees", "wind"), [(0, 45, 0), (60, 10, 0), (72, 45, -5), (99, 80, 8)])
def test_the_range_is_that_of_the_closed_form(power, degrees, wind):
    angle, speed = math.radians(degrees), launch_speed(power)
    rise, height = speed * math.sin(angle), 3.2 + 6 * math.sin(angle)
    seconds = (rise + math.sqrt(rise**2 + 2 * 9.81 * height)) / 9.81
    far = (6 + speed * seconds) * math.cos(angle) + wind * n.WIND_PUSH * seconds**2 / 2
    [blast] = told(shoot(proving_ground(wind=(wind, 0)), power, elevation=angle), "blast")
    assert blast["point"] == pytest.approx([far - 100, 30, 0], abs=0.01)


def test_the_muzzle_follows_the_sockets_and_the_slope_while_aim_stays_in_the_world():
    models = boxes()
    models["jade-body"]["sockets"]["mount"] = [1, 3, 0.5]
    models["jade-cannon"]["sockets"]["muzzle"] = [5, 0.25, -0.75]
    assert muzzle((0, 0, 0, EAST, 0, 1, 0), (EAST, 0), models, 0) == pytest.approx((6, 3.25, -0.25))
    # Nose up a 3-4-5 slope to the east, with the cannon level and to the south.
    tilted = muzzle((10, 20, 30, EAST, -0.6, 0.8, 0), (0, 0), models, 0)
    assert tilted == pytest.approx((10 + 0.8 - 1.8 + 0.75, 20 + 0.6 + 2.4 + 0.25, 30 + 0.5 + 5))
    models["jade-body"]["sockets"].clear()
    models["jade-cannon"]["sockets"].clear()
    assert muzzle((0, 0, 0, EAST, 0, 1, 0), (EAST, 0), models, 0) == pytest.approx((6, 4, 0))


def test_he_hurts_less_from_afar_and_pushes_away():
    game = proving_ground((-100, 0), (0, 0), (0, 18))
    events = drop(game, "he", 0, 6)
    _, near, far = game.tanks
    assert near.armour < far.armour < 100 == game.tanks[0].armour
    assert [hurt["amount"] for hurt in told(events, "damage")] == [100 - near.armour, 100 - far.armour]
    assert near.z < -2 and far.z > 18.1
    assert game.summary()["hits"] == [1, 0, 0]


def test_a_cluster_splits_into_five_falling_parts():
    events = shoot(game := proving_ground(), 51, shell="cluster")
    [split], blasts = told(events, "split"), told(events, "blast")
    assert [blast["kind"] for blast in blasts] == ["part"] * 5
    points = np.array([blast["point"] for blast in blasts])
    assert split["point"][1] > 50 and 10 < np.ptp(points[:, 2]) < 25
    assert sum(key.startswith("crater.") for key in game.state()) == 5


def test_a_bouncer_bounces_twice_and_then_bursts():
    events = shoot(proving_ground(), 51, shell="bouncer")
    path = [event for event in events if event.kind in ("bounce", "blast")]
    assert [event.kind for event in path] == ["bounce", "bounce", "blast"]
    first, second, last = (event.data["point"][0] for event in path)
    assert second - first > last - second > 0


@pytest.mark.parametrize(("kind", "width", "depth"), [("seismic", 28, 13), ("cataclysm", 46, 22)])
def test_the_great_craters_have_their_size(kind, width, depth):
    drop(game := proving_ground(), kind, 0, 0)
    wide, deep = hole(game)
    assert width - 4 <= wide <= width
    assert deep == pytest.approx(depth)


def test_he_never_runs_out_and_each_tank_has_one_cataclysm():
    game, fired = proving_ground(), []
    for _ in range(2):
        fired += [shot["kind"] for shot in told(shoot(game, 30, shell="cataclysm"), "fire")]
        skip(game)
    assert fired == ["cataclysm", "he"]
    assert (game.state()["ammo.0"], game.state()["ammo.1"]) == ((-1, 2, 2, 2, 0, 2), (-1, 2, 2, 2, 1, 2))


@pytest.mark.parametrize("speed", [55.0, 1e3, 2e4])
def test_no_speed_carries_a_shell_through_anything(speed):
    def struck(game, height=1.0):
        [blast] = told(drop(game, "he", -10, 0, (speed, 0.0, 0.0), height), "blast")
        return blast["surface"], pytest.approx(blast["point"][0], abs=0.3)

    assert struck(proving_ground((-100, 0), (0, 0))) == ("tank", -4.5)
    add(game := proving_ground(), "rock", 0, 0)
    assert struck(game) == ("rock", -2.4)
    game = proving_ground()
    game.island.heights[:, XS == 0] += 4  # a ridge, one line of the grid wide
    game.swap(game.models)
    assert struck(game, 3.0) == ("ground", -0.6)


def test_a_mantlet_above_the_hull_is_part_of_the_tank():
    models = boxes()
    models["ember-body"] = models["ember-body"] | {"sockets": {"mount": [0, 5, 0]}}
    game = proving_ground((-100, 0), (0, 0), models=models)
    events = drop(game, "he", -3, 0, (55.0, 0.0, 0.0), 5.0)
    assert told(events, "blast")[0]["point"] == pytest.approx([-1, 35, 0], abs=0.02)
    assert told(events, "damage")[0]["amount"] == n.WEAPONS["he"].damage


def test_a_short_cannon_fires_past_its_own_hull_uphill():
    game = proving_ground((0, 0), (-100, 60), models=boxes(barrel=2.0))
    game.island.heights += np.clip(XS, -5, 5) * 0.4
    game.models["jade-body"]["sockets"]["mount"] = [0, 4.8, 0]
    game.swap(game.models)
    assert told(shoot(game, 60, elevation=n.ELEVATION[0]), "blast")[0]["point"][0] > 40


def test_a_sweep_finds_the_first_ground_on_any_line():
    island, chance = (
        RULES.start({"seed": 5, "players": ["person"] * 2}, boxes()).island,
        np.random.default_rng(5),
    )
    for start, end in chance.uniform((-90, 0, -60), (90, 0, 60), (40, 2, 3)) + np.array(
        [[0, 40, 0], [0, 0.5, 0]]
    ):
        points = np.linspace(start, end, 4001)
        under = np.flatnonzero(points[:, 1] <= island.heights_at(points[:, 0], points[:, 2]))
        hit = sweep(tuple(start), tuple(end), island, [], [])
        assert (hit.share if hit else 2) == pytest.approx(under[0] / 4000 if len(under) else 2, abs=3e-4)


def test_a_deep_crater_fills_with_sea_and_stops_later_shells():
    drop(game := proving_ground(level=6.0), "cataclysm", 0, 0)
    assert game.island.height(0, 0) == pytest.approx(-16)
    events = drop(game, "he", 0, 0)
    [blast] = told(events, "blast")
    assert (blast["surface"], blast["point"][1]) == ("water", pytest.approx(0))
    assert told(events, "splash") and game.island.height(0, 0) == pytest.approx(-16)


def test_a_tank_falls_to_the_floor_of_a_crater_and_is_hurt_by_it():
    events = drop(game := proving_ground((-100, 0), (0, 0)), "cataclysm", 0, 4)
    tank = game.tanks[1]
    assert tank.y < 14 and tank.y == pytest.approx(game.island.height(tank.x, tank.z), abs=1)
    assert [hurt["cause"] for hurt in told(events, "damage")] == ["blast", "fall"]


@pytest.mark.parametrize("miss", [8, 12, 16])
def test_a_tank_that_lands_on_a_crater_wall_slides_down_it(miss):
    drop(game := proving_ground((-100, 0), (0, 0)), "cataclysm", 0, miss)
    x, y, z = game.tanks[1].up
    assert math.hypot(x, z) / y <= n.GRIP and game.tanks[1].y < 15


def test_a_cataclysm_sinks_only_what_is_near_it():
    def sunk(miss):
        events = drop(proving_ground((-100, 0), (0, 0), level=7.0), "cataclysm", 0, miss)
        return [out["cause"] for out in told(events, "out")] == ["water"]

    assert [sunk(miss) for miss in (0, 4, 12, 16, 20)] == [True, True, False, False, False]


def test_a_crater_unseats_what_stood_there():
    game = proving_ground()
    things = [
        add(game, *what) for what in (("palm", 10, 0), ("rock", 5, 0), ("rock", -12, 0), ("crate", 0, 12))
    ]
    add(game, "cactus", 30, 0)
    drop(game, "seismic", 0, 0)
    state = game.state()
    assert [state[f"prop.{thing.index}"][1] for thing in things] == [1, 1, 0, 0]
    assert state["prop.2"][0] == state["prop.3"][0] == game.island.height(0, 12) < 30
    assert "prop.4" not in state


def burns(events):
    return [hurt["amount"] for hurt in told(events, "damage") if hurt["cause"] == "fire"]


def test_fire_does_eight_damage_after_each_of_six_actions():
    game = proving_ground((-100, 0), (0, 11.5), (0, -12.5))
    actions = [drop(game, "incendiary", 0, 0, height=0.1) if not turn else skip(game) for turn in range(8)]
    assert [burns(events) for events in actions] == [[8]] * 6 + [[], []]
    assert told(actions[5], "douse")[0]["cause"] == "spent" and "fire.0" not in game.state()


def test_fires_do_not_stack_and_can_be_driven_out_of():
    game = proving_ground((-100, 0), (0, 0))
    drop(game, "incendiary", 0, 9)
    assert burns(drop(game, "incendiary", 0, -9)) == burns(skip(game)) == [8]
    control(game, 3, move=(1, 0))
    assert burns(skip(game)) == [] and len(game.fires.zones) == 2


def test_the_sea_puts_fire_out():
    game = proving_ground(level=6.0)
    drop(game, "incendiary", 0, 0)
    assert told(drop(game, "seismic", 0, 0), "douse")[0]["cause"] == "water"
    assert not told(drop(game, "incendiary", 0, 0), "burn") and not game.fires.zones


def test_a_tank_that_sinks_wholly_is_out_at_once():
    events = drop(game := proving_ground((-100, 0), (0, 0), level=3.0), "cataclysm", 0, 5)
    [out] = told(events, "out")
    assert (out["tank"], out["cause"]) == (1, "water")
    assert out["point"][1] > game.tanks[1].centre[1] + 3  # on its way down
    assert (game.outcome, game.summary()["winner"]) == ("won", 0)


def test_a_raised_cannon_keeps_a_flooded_tank_in_play_and_firing():
    game = proving_ground()
    game.island.heights[np.ix_(abs(ZS) < 20, XS < -80)] = -6
    game.swap(game.models)
    assert told(shoot(game, 30, elevation=n.ELEVATION[1]), "fire") and game.tanks[0].alive
    skip(game)
    [out] = told(control(game, 3, turn=(0, -1)), "out")
    assert out["cause"] == "water" and -0.6 < game.tanks[0].muzzle[1] < 0
