"""The computer's gunnery, its choices, and whole matches."""

import math
from collections import Counter
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from playset.addon.games.crazy_tanks import GAME
from playset.addon.games.crazy_tanks.sim import numbers as n
from playset.addon.games.crazy_tanks.sim.ballistics import direction, reference_arc
from playset.addon.games.crazy_tanks.sim.bot import Bot
from playset.addon.games.crazy_tanks.sim.game import Game
from playset.addon.games.crazy_tanks.sim.gunnery import BLOCKED, lay
from playset.addon.games.crazy_tanks.sim.island import XS, Island
from playset.addon.play.assets import Assets
from playset.addon.play.rules import Inputs

NO_ROCKS = np.zeros((0, 4))
winds = st.tuples(st.floats(-6, 6), st.floats(-6, 6))


@pytest.fixture(scope="module")
def models(tmp_path_factory):
    assets = Assets(GAME, tmp_path_factory.mktemp("slots")).wait()
    yield assets.models
    assets.close()


def plain(height=6.0):
    island = Island(0)
    island.heights[:] = height
    return island


def play(game, seed=0):
    """Each event, as it happens. The bot plays any people."""
    bot = Bot(game, seed)
    for _ in range(round(n.LONGEST * n.RATE)):
        yield from game.step(bot())
        if game.outcome:
            return


def first_turn(game):
    return next(data for kind, data in play(game) if kind == "release")


def duel(models, seed):
    return Game({"seed": seed, "players": ["ai", "ai"]}, models)


@settings(max_examples=25)
@given(st.floats(-40, 100), st.floats(-80, 80), winds)
def test_a_shot_that_is_laid_for_a_wind_lands_on_its_mark(x, z, wind):
    island, joint = plain(), np.array((-80, 9.0, 0))
    shot = lay(island, NO_ROCKS, joint, 6, (x, 6, z), wind, 0.8)
    muzzle = joint + 6 * np.array(direction(shot.azimuth, shot.elevation))
    assert reference_arc(island, muzzle, *shot[:3], wind)[1] == pytest.approx((x, 6, z), abs=0.05)


def test_it_lobs_over_a_ridge_or_a_rock_and_knows_when_it_cannot():
    def shot(ridge, rocks=NO_ROCKS):
        island = plain()
        island.heights[:, np.abs(XS) < 8] = ridge
        return lay(island, rocks, (-60, 9, 0), 6, (60, 6, 0), (0, 0), 0.5)

    assert shot(6).elevation == pytest.approx(0.5, abs=0.05)
    for high in (shot(50), shot(6, np.array([(-48, 12, 0, 6.0)]))):
        assert high.elevation > 0.75 and high.cost < BLOCKED
    assert shot(200).cost > BLOCKED


@pytest.mark.parametrize("seed", range(4))
def test_it_drives_out_of_a_fire(models, seed):
    game = duel(models, seed)
    game.fires.light(game.tanks[0].x, game.tanks[0].z, 1)
    first_turn(game)
    assert not game.fires.under(game.tanks[0])


def test_it_climbs_out_of_a_flooded_crater(models):
    game = duel(models, 1)
    tank = game.tanks[0]
    game.island.heights[:] = 6
    game.island.dig(tank.x, 6, tank.z, 18, 7)
    tank.y, tank.up = tank.footing(game.island)
    assert tank.y < 0
    first_turn(game)
    assert tank.y > 3


@pytest.mark.parametrize(("armour", "after"), [(50, 70), (100, 100)])
def test_it_fetches_a_crate_only_when_it_is_hurt(models, armour, after):
    game = duel(models, 2)
    tank, crate = game.tanks[0], next(thing for thing in game.props.standing if thing.kind == "crate")
    tank.armour, crate.x, crate.y, crate.z = (
        armour,
        tank.x,
        game.island.height(tank.x, tank.z - 16),
        tank.z - 16,
    )
    first_turn(game)
    assert (tank.armour, crate in game.props.standing) == (after, armour == after)


def test_it_swings_its_gun_and_charges_from_nothing_to_about_its_reference(models):
    game = duel(models, 3)
    tank, bot, trail = game.tanks[0], Bot(game, 3), []
    while game.phase != "ready":
        game.step(bot())
        trail.append((tank.azimuth, tank.elevation, tank.power, game.charge))
    most = np.abs(np.diff(trail, axis=0)).max(axis=0) * n.RATE
    assert (
        most.all() and (most <= np.array((n.FACING_RATE, n.ELEVATION_RATE, 50, n.CHARGE_RATE)) + 1e-6).all()
    )
    assert game.charge == pytest.approx(tank.power, abs=n.GOLD_BAND)


def test_a_match_with_no_skill_named_is_the_normal_one_and_each_skill_aims_its_own_way(models):
    def first_shot(**skill):
        game = Game({"seed": 3, "players": ["ai", "ai"]} | skill, models)
        while game.phase != "charge":
            game.step(Inputs())
        return game.state()["aim.0"]

    assert first_shot() == first_shot(skill="normal") != first_shot(skill="hard")
    with pytest.raises(ValueError, match="easy, normal, hard"):
        first_shot(skill="cruel")


@pytest.mark.soak
def test_the_bot_wins_less_as_the_computers_skill_rises(models):
    def wins(skill):
        games = [
            Game({"seed": seed, "players": ["person", "ai"], "skill": skill}, models) for seed in range(60)
        ]
        for seed, game in enumerate(games):
            list(play(game, seed))
        return sum(game.winner == 0 for game in games)

    easy, normal, hard = map(wins, n.SKILLS)
    assert easy - 6 > normal > hard + 6, (easy, normal, hard)


def shots_of(game, seed):
    """For each: who fired, at whom, how many tanks were left, and the nearest that it burst to its target."""
    shots = []
    for kind, data in play(game, seed):
        if kind == "fire":
            target = game.tanks[game.tanks[data["tank"]].target]
            shots.append([data["tank"], target.index, sum(tank.alive for tank in game.tanks), math.inf])
        elif kind == "blast":
            shots[-1][3] = min(shots[-1][3], math.dist(data["point"], target.place))
    return shots


def check_matches(models, seeds, players):
    misses, winners = {}, Counter()
    for seed in seeds:
        game = Game({"seed": seed, "players": players}, models)
        shots, tries = shots_of(game, seed), Counter()
        assert game.outcome and not game.problems(), seed
        winners[game.winner] += 1
        for one, other in pairwise(shots):
            assert not (one[1:3] == other[1:3] and game.tanks[one[1]].person and one[0] != other[0]), seed
        for tank, target, _, miss in shots:
            tries[tank, target] += 1
            misses.setdefault(min(tries[tank, target], 3), []).append(miss)
    assert np.median(misses[3]) < 0.75 * np.median(misses[1]), "it does not close in"
    return winners


def test_matches_end_with_the_aim_closing_in_and_no_ganging_up_on_the_person(models):
    check_matches(models, range(2), ["person", "ai", "ai"])


@pytest.mark.soak
@pytest.mark.parametrize("players", [["ai"] * 3, ["ai"] * 2, ["person", "ai", "ai"]], ids="-".join)
def test_a_hundred_matches_all_end_and_every_seat_can_win(models, players):
    winners = check_matches(models, range(100), players)
    assert min(winners[seat] for seat in range(len(players))) >= 60 / len(players), winners
