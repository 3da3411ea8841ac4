"""Lines of text, each drawn once into a texture, so that they go out in one batch with the other shapes."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

import blf
import gpu
from mathutils import Matrix

from .lettering import FONT, width_of
from .shapes import Text

ABOVE, BELOW = 1.1, 0.35  # of the size: how far letters may reach from their baseline


class Full(Exception):
    pass


class Patch(NamedTuple):
    """Where a line lies in the atlas, in pixels from the bottom left."""

    x: int
    y: int
    width: int
    height: int
    origin: tuple[int, int]  # of its baseline, within the patch
    size: int


class Atlas:
    def __init__(self, side: int) -> None:
        self.side = side
        # Not a GPUOffScreen, since making one unbinds the viewport that is being drawn.
        self.texture = gpu.types.GPUTexture((side, side), format="RGBA8")
        self._sheet = gpu.types.GPUFrameBuffer(color_slots=self.texture)
        self._patches: dict[tuple[str, int, float], Patch] = {}
        self._shelves: dict[int, tuple[int, int]] = {}  # a height -> where its next patch goes
        self._top = 0
        self._waiting: list[tuple[str, float, Patch]] = []
        self._dirty = True

    def clear(self) -> None:
        self._patches, self._shelves, self._top, self._waiting, self._dirty = {}, {}, 0, [], True

    def patch(self, text: Text) -> Patch:
        # A size between pixels is that of a text in motion: a few larger ones, scaled down, serve for all.
        size = (
            int(text.size)
            if text.size % 1 == 0
            else math.ceil(1.4 ** math.ceil(math.log(max(text.size, 1), 1.4)))
        )
        key = text.text, size, round(text.bold / max(text.size, 1) * size, 1)
        if key not in self._patches:
            self._patches[key] = self._place(*key)
            self._waiting.append((text.text, key[2], self._patches[key]))
        return self._patches[key]

    def _place(self, text: str, size: int, bold: float) -> Patch:
        origin = 2 + size // 8, 2 + math.ceil(size * BELOW)
        width = min(math.ceil(width_of(text, size) + bold) + 2 * origin[0], self.side)
        height = math.ceil((origin[1] + size * ABOVE + bold / 2 + 2) / 8) * 8
        x, y = self._shelves.get(height, (self.side, 0))
        if x + width > self.side:
            x, y, self._top = 0, self._top, self._top + height
            if self._top > self.side:
                raise Full
        self._shelves[height] = x + width, y
        return Patch(x, y, width, height, origin, size)

    def flush(self) -> None:
        """Draws the lines that are new."""
        if not (self._waiting or self._dirty):
            return
        with self._bound():
            if self._dirty:
                self._sheet.clear(color=(0.0, 0.0, 0.0, 0.0))
            blf.color(FONT, 1, 1, 1, 1)
            blf.position(FONT, 0, 0, 0)
            for text, bold, patch in self._waiting:
                blf.size(FONT, patch.size)
                for across, up in _smear(bold, patch.size):
                    at = patch.x + patch.origin[0] + across, patch.y + patch.origin[1] + up, 0
                    gpu.matrix.load_matrix(Matrix.Translation(at))
                    blf.draw(FONT, text)
        self._waiting, self._dirty = [], False

    @contextmanager
    def _bound(self) -> Iterator[None]:
        unit = 2 / self.side
        with self._sheet.bind(), gpu.matrix.push_pop(), gpu.matrix.push_pop_projection():
            gpu.matrix.load_projection_matrix(
                Matrix.Translation((-1, -1, 0)) @ Matrix.Diagonal((unit, unit, 1, 1))
            )
            yield


def _smear(bold: float, size: int) -> list[tuple[float, float]]:
    """Offsets close enough that the thinnest stroke leaves no gap."""
    if bold < 1.1:
        return [(0.0, 0.0), (bold, 0.0)] if bold else [(0.0, 0.0)]
    across, up = (math.ceil(reach / max(1.0, size * 0.06)) for reach in (bold, bold / 2))
    return [(bold * x / across, bold / 2 * y / up) for x in range(across + 1) for y in range(up + 1)]
