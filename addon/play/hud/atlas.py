"""Lines of text, each drawn once into a texture, so that they go out in one batch with the other shapes."""

# The stubs for gpu lack its constructors and results.
# pyright: reportCallIssue=false, reportGeneralTypeIssues=false, reportArgumentType=false

import math
import struct
from collections.abc import Iterator
from contextlib import contextmanager
from string import digits
from typing import NamedTuple

import blf
import gpu
from mathutils import Matrix

from .lettering import FONT, HAIR_SPACE, width_of
from .shapes import Text

ABOVE, BELOW = 1.1, 0.35  # of the size: how far letters may reach from their baseline


# Left, top, right and bottom from the start of the baseline, and the same on the texture, packed.
Quad = tuple[float, float, float, float, bytes]
_PLACE = struct.Struct("4f")
_KEPT_LINES = 2000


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
        self._lines: dict[tuple[str, int, float], list[Quad]] = {}
        self._top = 0
        self._waiting: list[tuple[str, float, Patch]] = []
        self._dirty = True

    def clear(self) -> None:
        self._patches, self._lines, self._shelves = {}, {}, {}
        self._top, self._waiting, self._dirty = 0, [], True

    def quads(self, text: Text) -> tuple[int, list[Quad]]:
        """The size at which a line is kept, and its parts at that size."""
        # A size between pixels is that of a text in motion: a few larger ones, scaled down, serve for all.
        size = int(text.size) if text.size % 1 == 0 else 3 * 2 ** math.ceil(math.log2(max(text.size, 24) / 3))
        key = text.text, size, round(text.bold / max(text.size, 1) * size, 1)
        if key not in self._lines:
            self._lines = self._lines if len(self._lines) < _KEPT_LINES else {}
            self._lines[key] = list(self._parts(*key))
        return size, self._lines[key]

    def _parts(self, text: str, size: int, bold: float) -> Iterator[Quad]:
        """Spaced letters are kept one by one, so that a running score draws nothing new."""
        along, side = 0.0, self.side
        for part in text.split(HAIR_SPACE):
            if (part, size, bold) not in self._patches:
                for new in digits if len(part) == 1 and part in digits else (part,):
                    self._patches[new, size, bold] = patch = self._place(new, size, bold)
                    self._waiting.append((new, bold, patch))
            x, y, width, height, (left, below), _ = self._patches[part, size, bold]
            place = _PLACE.pack(x / side, (y + height) / side, (x + width) / side, y / side)
            yield along - left, below - height, along - left + width, below, place
            along += width_of(part, size) + width_of(HAIR_SPACE, size)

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
    across, up = (math.ceil(reach / max(1.0, size * 0.075)) for reach in (bold, bold / 2))
    return [(bold * x / across, bold / 2 * y / up) for x in range(across + 1) for y in range(up + 1)]
