"""Every stage can be played: the endless ones, the classic ones, and the 1985 ones if they are at hand."""

import itertools
import json
from collections import Counter

import numpy as np
import pytest
from playset.addon.games.battle_city.sim import classic, field, routes
from playset.addon.games.battle_city.sim.blocks import expand
from playset.addon.games.battle_city.sim.field import BIOMES, GATES, KINDS, PLAYERS, SIZE, plan_for
from playset.addon.games.battle_city.sim.packs import read_pack
from playset.addon.games.battle_city.sim.waves import RISE, wave_for
from playset.addon.games.battle_city.view.stage_names import STAGE_NAMES

OPEN = "." * SIZE**2


def endless(seed, stage=1, biome="grass"):
    return plan_for({"seed": seed, "campaign": "endless", "stage": stage, "biome": biome})


def strength(wave):
    return sum(KINDS.index(kind) for kind in wave)


def assert_playable(plan, brick):
    assert [len(row) for row in plan.rows] == [SIZE] * SIZE and {*plan.tiles} <= {*field.LETTERS}
    assert len(plan.wave) == 20 and {*plan.wave} <= {*KINDS} and plan.biome in BIOMES
    assert {*GATES, *PLAYERS} <= routes.costs(plan.tiles).keys(), "a tank would arrive in a wall"
    assert all(plan.rows[row][column] == "." for column, row in field.EAGLE_TILES)
    assert {*GATES, *PLAYERS} <= routes.distances(plan.tiles, PLAYERS[:1], brick).keys(), plan.rows


def assert_guarded(plan):
    assert all(plan.rows[row][column] == "B" for column, row in field.FORT)
    assert any(row[12:14] == "SS" for row in plan.rows[2:22]), (
        "the middle gate can shoot through to the eagle"
    )


def likeness(plan, other):
    """Of the tiles that either fills, the share that match, at the best of small shifts and a mirror."""
    one, two = (np.frombuffer(p.tiles.encode(), np.uint8).reshape(SIZE, SIZE)[:22] for p in (plan, other))
    moved = [np.roll(two, shift, (0, 1)) for shift in ((0, 0), (0, 2), (0, -2), (2, 0), (-2, 0))]
    others = np.array([*moved, two[:, ::-1]])
    filled = (one != ord(".")) | (others != ord("."))
    return (((one == others) & filled).sum((1, 2)) / filled.sum((1, 2))).max()


def walled(line):
    return OPEN[: 10 * SIZE] + line.ljust(SIZE, "S") + OPEN[11 * SIZE :]


@pytest.mark.parametrize(
    ("gap", "driven", "dug"),
    [
        ("S.", None, None),
        ("..", 18, 18),
        ("TI", 18, 18),
        (".W", None, None),
        (".B", None, 28),
        (".S.", None, None),
    ],
)
def test_a_route_needs_two_tiles_and_pays_for_brick(gap, driven, dug):
    assert routes.distances(walled(gap), [(1, 1)]).get((1, 19)) == driven
    assert routes.distances(walled(gap), [(1, 1)], brick=5).get((1, 19)) == dug


def test_routes_found_together_are_those_found_one_by_one():
    starts = [*GATES, *PLAYERS, field.EAGLE]
    for tiles in (walled("S."), *(plan.tiles for plan in classic.stages()[::12])):
        alone = [routes.distances(tiles, [start], 3) for start in starts]
        assert routes.distances_from_each(tiles, starts, 3) == alone


def test_a_route_goes_round_the_eagle_but_may_start_from_it():
    assert routes.distances(OPEN, PLAYERS[:1])[PLAYERS[1]] == 12
    assert routes.distances(OPEN, [(13, 24)])[13, 20] == 4


@pytest.mark.parametrize("seeds", [range(60), pytest.param(range(1000), marks=pytest.mark.soak)], ids=len)
def test_endless_maps_are_joined_guarded_and_all_different(seeds):
    plans = [endless(seed, 1 + seed % 20) for seed in seeds]
    for plan in plans:
        assert_playable(plan, brick=None)
        assert_guarded(plan)
        assert 0.2 < 1 - plan.tiles.count(".") / SIZE**2 < 0.75
        # Few places are out of reach even by digging.
        assert len(routes.distances(plan.tiles, GATES, 0)) > 0.9 * len(routes.costs(plan.tiles, 0))
    assert len({plan.rows for plan in plans}) == len(plans)
    made_of = {b: Counter("".join(plan.tiles for plan in plans if plan.biome == b)) for b in BIOMES}
    for biome, letter in zip(BIOMES, "TIS", strict=True):
        assert max(BIOMES, key=lambda b: made_of[b][letter]) == biome
    assert not made_of["grass"]["I"]


def test_a_seed_gives_the_same_map_and_biomes_take_turns():
    first = endless(7)
    assert [endless(7, n, "snow").biome for n in range(1, 11)][:4] == ["snow", "industrial", "grass", "snow"]
    assert endless(7) == first and endless(7) is not first and endless(7, 4).rows != first.rows


def test_endless_waves_rise_and_then_stay_hard():
    waves = [wave_for(stage, seed=3) for stage in range(1, 40)]
    strengths = [strength(wave) for wave in waves]
    assert {len(wave) for wave in waves} == {20} and "heavy" not in waves[0]
    assert strengths == sorted(strengths) and len({*strengths}) == RISE


def test_classic_stages_are_playable_named_and_rising():
    plans = classic.stages()
    assert len(plans) == field.CLASSIC_STAGES
    for plan in plans:
        assert_playable(plan, brick=0)
        assert_guarded(plan)
        assert routes.distances(plan.tiles, GATES, 0).keys() == routes.costs(plan.tiles, 0).keys()
    assert [plan.name for plan in (endless(1), *plans)] == [*STAGE_NAMES]
    assert all(len({*names}) == len(STAGE_NAMES) for names in zip(*STAGE_NAMES.values(), strict=True))
    strengths = [strength(plan.wave) for plan in plans]
    assert strengths == sorted(strengths) and strengths[0] < 5 and strengths[-1] > 45
    assert max(likeness(*pair) for pair in itertools.combinations(plans, 2)) < 0.5
    assert plan_for({"seed": 1, "campaign": "classic", "stage": 35}) == plans[-1]


def test_a_packs_stage_travels_in_the_setup():
    plan = field.Plan("Mine", expand(["." * 13] * 13), wave_for(2), "snow")
    assert plan_for(json.loads(json.dumps({"seed": 1, "campaign": "pack", "plan": plan.to_json()}))) == plan


def test_the_1985_stages_are_playable_and_none_of_ours_is_near_one(shared):
    originals = read_pack(shared / "stages/classic_stages.json")
    assert len(originals) == 35
    for plan in originals:
        assert_playable(plan, brick=0)
    texts = read_pack(shared / "stages/text")
    assert [plan.name for plan in texts] == ["1", "4", "17"]
    assert all(likeness(plan, originals[int(plan.name) - 1]) > 0.9 for plan in texts)
    assert max(likeness(ours, theirs) for ours in classic.stages() for theirs in originals) < 0.5
