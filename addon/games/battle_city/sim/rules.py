"""The game as the host runs it. The rule book itself is game.py, and its figures are in numbers.py."""

from typing import Any

from ....play.rules import Rules, Setup
from .bot import Bot
from .field import BIOMES, CLASSIC_STAGES
from .game import Game
from .numbers import LIVES, LONGEST, RATE
from .packs import pack_setups


def _setup(seed: int) -> Setup:
    """Seeds in a row go through both campaigns, the biomes, solo and co-op, and ever later stages."""
    players = 1 + seed // 2 % 2
    return {
        "seed": seed,
        "campaign": "classic" if seed % 2 else "endless",
        "stage": 1 + seed // 2 % CLASSIC_STAGES if seed % 2 else 1 + seed // 6 % CLASSIC_STAGES,
        "biome": BIOMES[seed // 2 % len(BIOMES)],
        "players": players,
        "score": 0,
        "lives": LIVES,
        "stars": [0] * players,
    }


def next_setup(setup: Setup, summary: dict[str, Any]) -> Setup:
    """The stage after a cleared one. For a pack, the caller puts in the next "plan"."""
    return setup | {
        "stage": setup.get("stage", 1) + 1,
        "score": summary["score"],
        "lives": max(1, summary["lives"]),  # a friend may have cleared it on no lives at all
        "stars": [*summary["stars"]],
    }


RULES = Rules(rate=RATE, start=Game, bot=Bot, setup=_setup, longest=LONGEST, stages=pack_setups)
