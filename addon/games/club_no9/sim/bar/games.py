"""The bar games that the club has."""

from .dice import Dice
from .revolver import Revolver
from .station import BarGame

BAR_GAMES: list[type[BarGame]] = [
    # one line each
    Dice,
    Revolver,
]
