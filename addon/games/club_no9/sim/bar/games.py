"""The bar games that the club has."""

from .darts import Darts
from .dice import Dice
from .revolver import Revolver
from .station import BarGame
from .whisky import Whisky

BAR_GAMES: list[type[BarGame]] = [
    Darts,
    Dice,
    Revolver,
    Whisky,
]
