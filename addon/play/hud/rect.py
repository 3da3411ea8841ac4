"""Rectangles to lay a screen out with, in the HUD's units from the top left."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from .shapes import Point

FILL = 0.0  # as the size of a row or column: an equal share of what the others leave


class Rect(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @staticmethod
    def around(centre: Point, width: float, height: float) -> Rect:
        return Rect(centre[0] - width / 2, centre[1] - height / 2, width, height)

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def centre(self) -> Point:
        return self.x + self.width / 2, self.y + self.height / 2

    def holds(self, point: Point) -> bool:
        return self.x <= point[0] <= self.right and self.y <= point[1] <= self.bottom

    def inset(self, across: float, down: float | None = None) -> Rect:
        down = across if down is None else down
        return Rect(self.x + across, self.y + down, self.width - 2 * across, self.height - 2 * down)

    def moved(self, across: float, down: float) -> Rect:
        return Rect(self.x + across, self.y + down, self.width, self.height)

    def place(self, width: float, height: float, across: float = 0.5, down: float = 0.5) -> Rect:
        """A part of this one. `across` and `down` run from 0, at the left or top, to 1."""
        width, height = min(width, self.width), min(height, self.height)
        return Rect(
            self.x + (self.width - width) * across, self.y + (self.height - height) * down, width, height
        )

    def rows(self, *heights: float, gap: float = 0.0) -> tuple[Rect, ...]:
        return _split(self, heights, gap, False)

    def columns(self, *widths: float, gap: float = 0.0) -> tuple[Rect, ...]:
        return _split(self, widths, gap, True)


@lru_cache(maxsize=512)
def _split(whole: Rect, sizes: tuple[float, ...], gap: float, across: bool) -> tuple[Rect, ...]:
    at, room = (whole.x, whole.width) if across else (whole.y, whole.height)
    share = (room - sum(sizes) - gap * (len(sizes) - 1)) / max(1, sizes.count(FILL))
    parts = []
    for size in (size or share for size in sizes):
        parts.append(
            Rect(at, whole.y, size, whole.height) if across else Rect(whole.x, at, whole.width, size)
        )
        at += size + gap
    return tuple(parts)
