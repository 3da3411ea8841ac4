"""Plays as a person does, through Inputs: walks up to the table, and plays the frame out."""

from typing import Any

from ....play.rules import Inputs


class Bot:
    def __init__(self, game: Any, seed: int) -> None:
        self._game, self._seed = game, seed

    def __call__(self) -> Inputs:
        raise NotImplementedError
