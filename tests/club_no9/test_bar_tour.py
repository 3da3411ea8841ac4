"""A playtest's walk round the four bar games."""

import pytest
from playset.addon.games.club_no9.sim import layout
from playset.addon.games.club_no9.sim.rules import RULES
from playset.addon.play.round import Round, rerun
from playset.pipeline.playtesting import ROUNDS

TOURS = [seed for seed in range(90) if RULES.setup(seed)["tour"]]


def test_a_playtest_of_the_usual_length_has_a_tour_whatever_its_seed():
    assert all(set(range(first, first + ROUNDS)) & set(TOURS) for first in range(20))


@pytest.mark.parametrize("seed", [TOURS[0], *(pytest.param(s, marks=pytest.mark.soak) for s in TOURS[1:])])
def test_the_bot_plays_each_bar_game_and_finds_its_table_untouched(seed):
    game = RULES.start(RULES.setup(seed), {})
    bot, visited = RULES.bot(game, seed), []
    before = {name: table.state(False) for name, table in game.tables.items()}
    unplayed = {name: bar_game.summary() for name, bar_game in game.bar.items()}
    for step in range(300 * RULES.rate):
        visited += [data["table"] for kind, data in game.step(bot()) if kind == "approach"]
        assert step % 10 or not game.problems()
        if len(visited) == len(layout.STATIONS) and game.near == game.first.name:
            break
    assert sorted(visited) == sorted(layout.STATIONS) and game.near == game.first.name
    assert all(game.summary()[name] != result for name, result in unplayed.items())
    assert {name: table.state(False) for name, table in game.tables.items()} == before


@pytest.mark.soak
def test_a_tour_replays_exactly():
    played = Round("club_no9", RULES, RULES.setup(TOURS[0]), {}, None)
    played.last_step = 200 * RULES.rate
    while not played.over:
        played.advance(0.1)
    assert rerun(played.replay(), RULES).state_hash() == played.state_hash()
