"""Plays the people's tanks, for playtests and Watch, with the computer's own Mind."""

from typing import TYPE_CHECKING

from ....play.rules import Inputs
from .mind import Mind

if TYPE_CHECKING:
    from .game import Game


class Bot:
    def __init__(self, game: "Game", seed: int) -> None:
        self._game = game
        self._minds = {tank.index: Mind(game, tank.index, seed) for tank in game.tanks if tank.person}

    def __call__(self) -> Inputs:
        mind = self._minds.get(self._game.active)
        return mind.inputs() if mind else Inputs()
