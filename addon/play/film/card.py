"""The score card's surface. A game lays it out with the HUD's own pen."""

from collections.abc import Callable

import numpy as np

from ..hud.canvas import paint
from ..hud.pen import Pen
from ..hud.rect import Rect
from ..hud.theme import Theme

SIZE = 1080, 1350


class Card(Pen):
    def __init__(self, theme: Theme, photograph: Callable[[int, int], np.ndarray]) -> None:
        super().__init__(theme)
        self.area = Rect(0, 0, *SIZE)
        self._photograph = photograph
        self._pixels_so_far = np.zeros((SIZE[1], SIZE[0], 3), np.uint8)
        self.box(self.area, theme.paper, 0)

    def photograph(self, rect: Rect) -> None:
        """Fills a part of the card with what the stage's camera sees now."""
        x, y, width, height = map(round, rect)
        self.picture()[y : y + height, x : x + width] = self._photograph(width, height)

    def picture(self) -> np.ndarray:
        shapes, self.shapes = self.shapes, []
        return paint(self._pixels_so_far, shapes)
