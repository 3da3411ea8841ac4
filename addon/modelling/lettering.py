"""Words as shapes, in Blender's own font, which covers Chinese, Japanese and Korean too."""

import textwrap
import unicodedata
from functools import cache

import numpy as np

from ..core.transforms import unit
from .shape import Shape, join

MOST_LETTERS = 48  # no sign can show more and still be read
_BOLD = 0.026  # added round each stroke, as a share of the type's size
_NOTHING = Shape(np.zeros((0, 3)), np.zeros((0, 3)), np.zeros((0, 3), int), np.full(0, ""), np.ones(0))


def text(words: str, width: float, height: float, depth: float = 0.0, triangles: int = 3000) -> Shape:
    """Bold lettering that faces +Z, centred, as large as fits; it stands `depth` proud of z = 0.

    Long text wraps. To keep within `triangles` it loses its sides, then its end. Blank text is no shape.
    """
    words = " ".join("".join(c for c in words if c.isprintable() or c.isspace()).split())
    for length in range(min(len(words), MOST_LETTERS), 0, -1):
        shown = words if length == len(words) else words[:length].rstrip() + "…"
        face = _fitted(shown, width, height)
        if len(face.triangles) <= triangles:
            solid = _raised(face, depth) if depth and len(face.triangles) else face
            return solid if len(solid.triangles) <= triangles else face.move(z=depth)
    return _NOTHING


def _fitted(words: str, width: float, height: float) -> Shape:
    """On as many lines, up to three, as make the letters largest."""
    best, best_scale = _NOTHING, 0.0
    for lines in range(1, min(3, 1 + len(words) // 9) + 1):
        columns = -(-len(words) // lines) + (lines > 1) * 3
        face = _face(textwrap.fill(words, columns))
        if len(face.triangles):
            low, high = face.bounds
            scale = min(width / (high[0] - low[0]), height / (high[1] - low[1]))
            if scale > best_scale:
                best, best_scale = face.move(*-(low + high) / 2).scale(scale), scale
    return best


@cache
def _face(body: str) -> Shape:
    import bpy

    fonts = set(bpy.data.fonts)
    curve = bpy.data.curves.new("lettering", "FONT")
    holder = bpy.data.objects.new("lettering", curve)
    try:
        assert isinstance(curve, bpy.types.TextCurve)
        dense = any(unicodedata.east_asian_width(letter) == "W" for letter in body)
        curve.body, curve.align_x, curve.space_character = body, "CENTER", 1.0 if dense else 1.09
        curve.resolution_u = 2 if dense else 3
        mesh = holder.to_mesh()
        if mesh is None or not len(mesh.polygons):
            return _NOTHING
        mesh.calc_loop_triangles()
        points = np.array([vertex.co[:] for vertex in mesh.vertices])
        triangles = np.array([triangle.vertices[:] for triangle in mesh.loop_triangles])
    finally:
        bpy.data.objects.remove(holder)
        bpy.data.curves.remove(curve)
        for font in set(bpy.data.fonts) - fonts:
            bpy.data.fonts.remove(font)
    a, b, c = points[triangles.T]
    areas = np.cross(b - a, c - a)[:, 2]
    triangles = np.where(areas[:, None] < 0, triangles[:, ::-1], triangles)[np.abs(areas) > 1e-8]
    face = _flat(points, triangles)
    return face if dense else _emboldened(face)  # ideographs would clog


def _flat(points: np.ndarray, triangles: np.ndarray) -> Shape:
    return Shape.of(points, triangles, np.tile((0, 0, 1), (len(points), 1)))


def _rim(face: Shape) -> np.ndarray:
    """The edges that only one triangle has, as (start, end), with the face on their left."""
    edges, count = face.triangles[:, [0, 1, 1, 2, 2, 0]].reshape(-1, 2), len(face.points)
    return edges[~np.isin(edges @ (count, 1), edges @ (1, count))]


def _emboldened(face: Shape) -> Shape:
    """With a border round every stroke. Blender's own offset tangles sharp letters such as M."""
    (start, end), count = _rim(face).T, len(face.points)
    outward = unit(np.cross(face.points[end] - face.points[start], (0, 0, 1)))
    mitres = np.zeros((count, 3))
    np.add.at(mitres, np.concatenate([start, end]), np.tile(outward / 2, (2, 1)))
    mitres = unit(mitres) / np.maximum(np.linalg.norm(mitres, axis=1, keepdims=True), 0.6)
    border = np.column_stack([end, start, start + count, end, start + count, end + count]).reshape(-1, 3)
    return _flat(np.vstack([face.points, face.points + _BOLD * mitres]), np.vstack([face.triangles, border]))


def _raised(face: Shape, depth: float) -> Shape:
    """A closed solid between z = 0 and the face, moved out to `depth`."""
    start, end = face.points[_rim(face).T]
    up = np.array([0, 0, depth])
    corners = np.stack([start, end, end + up, start + up], axis=1).reshape(-1, 3)
    quads = np.arange(len(start))[:, None] * 4 + np.array([0, 1, 2, 0, 2, 3])
    sides = Shape.of(corners, quads.reshape(-1, 3), np.repeat(np.cross(end - start, up), 4, axis=0))
    return join(face.move(z=depth), sides, face.scale(1, 1, -1))
