"""The game as the host runs it. game.py is the club, and eight_ball.py and snooker.py its rule books."""

from ....play.rules import Rules, Setup
from .bot import Bot
from .game import USUAL, Game
from .numbers import LONGEST, RATE


def _setup(seed: int) -> Setup:
    """Seeds in a row alternate the two games, each a frame against the computer from the door.

    Every third goes round the bar games first.
    """
    varied = {"seed": seed, "table": ("pool", "snooker")[seed % 2], "tour": seed % 3 == 2}
    return USUAL | varied | {"walk": True, "one_frame": True}


RULES = Rules(rate=RATE, start=Game, bot=Bot, setup=_setup, longest=LONGEST)
