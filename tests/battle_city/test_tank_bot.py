import pytest
from playset.addon.games.battle_city.sim.field import BIOMES, CLASSIC_STAGES, plan_for
from playset.addon.games.battle_city.sim.rules import RULES
from support.tank_range import bot_round, run

CAMPAIGNS = ("endless", "classic")


def test_seeds_go_through_campaigns_biomes_and_co_op():
    setups = [RULES.setup(seed) for seed in range(2 * CLASSIC_STAGES)]
    assert len({(setup["campaign"], setup["players"]) for setup in setups[:4]}) == 4
    assert {plan_for(setup).biome for setup in setups[:6]} == {*BIOMES}
    assert len({setup["stage"] for setup in setups if setup["campaign"] == "classic"}) == CLASSIC_STAGES


@pytest.mark.parametrize("seed", [0, 3])
def test_the_bot_clears_an_early_stage_and_collects_pickups(seed):
    game, problems = bot_round(RULES.setup(seed))
    assert (game.outcome, problems) == ("cleared", set())
    from_kills = sum(100 * place * count for place, count in enumerate(game.kills.values(), 1))
    assert game.score > from_kills


@pytest.mark.parametrize("campaign", CAMPAIGNS)
@pytest.mark.parametrize("seeds", [1, pytest.param(40, marks=pytest.mark.soak)])
def test_the_base_outlasts_a_newcomer_s_first_half_minute_but_not_neglect(campaign, seeds):
    for seed in range(seeds):
        game = RULES.start({"seed": seed, "campaign": campaign, "lives": 99}, {})
        run(game, 32)
        assert game.outcome is None
        run(game, 400)
        assert game.outcome == "eagle"


@pytest.mark.soak
@pytest.mark.parametrize("players", [1, 2])
@pytest.mark.parametrize("campaign", CAMPAIGNS)
def test_every_bot_round_ends_well_and_early_stages_are_mostly_cleared(campaign, players):
    early = []
    for stage in range(1, CLASSIC_STAGES + 1):
        for seed in range(3):
            setup = {"seed": seed, "campaign": campaign, "stage": stage, "players": players}
            game, problems = bot_round(setup)
            assert game.outcome and not problems, (setup, problems)
            early += [game.outcome == "cleared"] * (stage <= 7)
    assert sum(early) >= 0.75 * len(early)
