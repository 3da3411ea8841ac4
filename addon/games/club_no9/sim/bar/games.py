"""The bar games that the club has."""

from .revolver import Revolver
from .station import BarGame

BAR_GAMES: list[type[BarGame]] = [
    # one line each
    Revolver,
]
