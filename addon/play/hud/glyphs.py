"""Text as pixels, from the outlines of Blender's font. Before 4.5, blf draws only to a GPU."""

import math
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import blf
import bpy
import numpy as np

from .lettering import FONT, width_of

_FONT_FILE = "Inter.woff2"  # blf's font 0
_IN_NO_FONT = "\U0010fffd"
_GAMMA = 1.43  # as blf thickens its edges
_FINE = 4  # samples along each side of a pixel
_MEASURED_AT = 1000  # so large that blf's rounding to pixels does not show


def _outline(body: str, own: bool) -> np.ndarray:
    """(edges, 2 ends, x and y), each running the way that its contour does."""
    curve: Any = bpy.data.curves.new("glyph", "FONT")
    holder = bpy.data.objects.new("glyph", curve)
    try:
        if own:  # a text object's default font falls back on the same others as blf does
            fonts = bpy.utils.system_resource("DATAFILES", path="fonts")  # pyright: ignore[reportAttributeAccessIssue]
            curve.font = bpy.data.fonts.load(str(Path(fonts, _FONT_FILE)), check_existing=True)
        curve.body, curve.fill_mode, curve.resolution_u = body, "NONE", 6
        if not (mesh := holder.to_mesh()) or not len(mesh.edges):
            return np.zeros((0, 2, 2))
        points = np.array([vertex.co[:2] for vertex in mesh.vertices])
        return points[np.array([edge.vertices[:] for edge in mesh.edges])]
    finally:
        bpy.data.objects.remove(holder)
        bpy.data.curves.remove(curve)


@cache
def _glyph(letter: str) -> np.ndarray:
    """Its outline at size 1, y down. Each font has a scale of its own, which the letter's height shows."""
    edges = _outline(letter, own=True)
    if np.array_equal(edges, _outline(_IN_NO_FONT, own=True)):
        edges = _outline(letter, own=False)
    if not len(edges):
        return edges
    blf.size(FONT, _MEASURED_AT)
    return edges * (1, -1) * blf.dimensions(FONT, letter)[1] / _MEASURED_AT / np.ptp(edges[..., 1])


def _filled(edges: np.ndarray, width: int, height: int) -> np.ndarray:
    """By winding number, since a variable font's contours overlap."""
    (x0, y0), (x1, y1) = edges[:, 0].T, edges[:, 1].T
    first, last = np.ceil(y0 - 0.5).astype(int), np.ceil(y1 - 0.5).astype(int)
    counts = np.abs(last - first)
    edge = np.repeat(np.arange(len(edges)), counts)
    row = np.minimum(first, last)[edge] + np.arange(len(edge)) - (np.cumsum(counts) - counts)[edge]
    x = x0[edge] + (row + 0.5 - y0[edge]) * (x1 - x0)[edge] / (y1 - y0)[edge]
    crossings = np.zeros((height, width), np.int8)
    np.add.at(crossings, (row, np.ceil(x - 0.5).astype(int)), np.sign(last - first)[edge].astype(np.int8))
    return crossings.cumsum(axis=1, dtype=np.int8) != 0


@lru_cache(256)
def line_cover(text: str, size: float, bold: float, squeeze: float) -> tuple[int, int, np.ndarray]:
    """The left and top of a line's pixels, from the start of its baseline, and how much each is covered."""
    pens = (width_of(text[: i + 1], size) - width_of(letter, size) for i, letter in enumerate(text))
    placed = [_glyph(letter) * size + (pen, 0) for letter, pen in zip(text, pens, strict=True)]
    edges = np.concatenate([np.zeros((0, 2, 2)), *placed]) * (squeeze, 1)
    if not len(edges):
        return 0, 0, np.zeros((0, 0), np.float32)
    low, high = edges.min(axis=(0, 1)), edges.max(axis=(0, 1))
    left, top = math.floor(low[0]), math.floor(low[1] - bold / 2)
    width, height = math.ceil(high[0] + bold * squeeze) + 1 - left, math.ceil(high[1]) - top
    inside = _filled((edges - (left, top)) * _FINE, width * _FINE, height * _FINE)
    for _ in range(round(bold * squeeze * _FINE)):
        inside[:, 1:] |= inside[:, :-1]
    for _ in range(round(bold / 2 * _FINE)):
        inside[:-1] |= inside[1:]
    rows = inside.reshape(height, _FINE, -1).sum(axis=1, dtype=np.uint8)
    cover = rows.reshape(height, width, _FINE).sum(axis=2, dtype=np.float32) / _FINE**2
    return left, top, cover ** (1 / _GAMMA)
