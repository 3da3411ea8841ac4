"""Monster Block as the host runs it. The rule book itself is game.py, and its figures are in numbers.py."""

from ....play.rules import Rules, Setup
from .bot import Bot
from .game import Game
from .numbers import MONSTERS, RATE, ROUND_SECONDS


def _setup(seed: int) -> Setup:
    return {"seed": seed, "monster": MONSTERS[seed % len(MONSTERS)]}


RULES = Rules(rate=RATE, start=Game, bot=Bot, setup=_setup, longest=ROUND_SECONDS)
