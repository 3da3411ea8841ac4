"""The game as the host runs it. The rule book itself is game.py, and its figures are in numbers.py."""

from ....play.rules import Rules, Setup
from .bot import Bot
from .game import Game
from .numbers import LONGEST, RATE

_TABLES = (("person", "ai", "ai"), ("person", "ai"), ("person", "person", "ai"), ("person", "person"))


def _setup(seed: int) -> Setup:
    """Seeds in a row go through the free-for-all and the duel, alone and with a friend."""
    return {"seed": seed, "players": [*_TABLES[seed % len(_TABLES)]]}


RULES = Rules(rate=RATE, start=Game, bot=Bot, setup=_setup, longest=LONGEST)
