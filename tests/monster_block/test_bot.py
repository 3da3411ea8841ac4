"""Bots play whole rounds with the real models, and with artists' models."""

import shutil
from statistics import mean

import pytest
from playset.addon.games.monster_block import GAME
from playset.addon.games.monster_block.sim.bot import SKILLS, Bot
from playset.addon.games.monster_block.sim.rules import RULES
from playset.addon.play.assets import Assets
from playset.addon.play.playtest import play_round, playtest
from playset.addon.play.round import rerun
from support.monster_block import SHAPES, models


@pytest.fixture(scope="module")
def built_in(tmp_path_factory):
    return Assets(GAME, tmp_path_factory.mktemp("slots"), blends=False).wait().models


def plays_well(seeds, measured):
    report = playtest(GAME.id, RULES, seeds, measured, 10)
    assert report["problems"] == []
    assert min(played["down"] for played in report["rounds"]) >= 13
    return report["rounds"]


def test_the_three_monsters_play_well(built_in):
    assert {played["monster"] for played in plays_well(range(3), built_in)} == {"munch", "bongo", "bolt"}


@pytest.mark.parametrize("file", ["mannequiny.glb", "fox.glb"])
def test_an_artists_monster_plays_well(file, built_in, shared, tmp_path):
    (tmp_path / GAME.id).mkdir()
    shutil.copy(shared / "models" / file, tmp_path / GAME.id / "munch.glb")
    assets = Assets(GAME, tmp_path, blends=False).wait()
    assert assets.models["munch"]["footprint"] != built_in["munch"]["footprint"], assets.failures
    plays_well(range(0, 6, 3), assets.models)


def test_a_round_repeats_from_its_inputs_and_at_any_frame_rate():
    slow, fast = (play_round(GAME.id, RULES, 5, models(), fps)[0] for fps in (10, 144))
    assert slow.state_hash() == fast.state_hash() == rerun(slow.replay(), RULES).state_hash()


def test_a_new_player_fells_about_half_the_city(built_in):
    downs = []
    for seed in range(3):
        game = RULES.start(RULES.setup(seed), built_in)
        bot = Bot(game, seed, SKILLS["new"])
        while not game.outcome:
            game.step(bot())
        downs.append(game.down)
    assert 6 <= mean(downs) <= 10


@pytest.mark.soak
def test_hundreds_of_blocks(built_in):
    plays_well(range(210), built_in)
    for first, outline in enumerate(SHAPES.values()):
        plays_well(range(first, 30, 6), models(outline))
