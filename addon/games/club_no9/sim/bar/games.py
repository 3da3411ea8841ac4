"""The bar games that the club has."""

from .station import BarGame

BAR_GAMES: list[type[BarGame]] = [
    # one line each
]
