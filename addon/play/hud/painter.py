"""Draws a HUD's shapes in a viewport: one draw call for all but the pictures."""

# The stubs for gpu lack its constructors and results.
# pyright: reportCallIssue=false, reportArgumentType=false

import math
import struct
from collections.abc import Sequence

import gpu
import numpy as np

from . import shader
from .atlas import Atlas, Full
from .pictures import read_picture
from .shapes import Arc, Box, Colour, Image, Line, Shape, Text

_ROW = struct.Struct("24f")  # a quad's bounds and its texture's, then the shader's other four attributes
_CORNERS = np.array([(0, 1, 4, 5), (2, 1, 6, 5), (2, 3, 6, 7), (0, 1, 4, 5), (2, 3, 6, 7), (0, 3, 4, 7)])
_NONE = (0.0, 0.0, 0.0, 0.0)
_FOUR = struct.Struct("4f")
_AS_LETTERS = struct.pack("12f", shader.LETTERS, *[0] * 11)
_KEPT_ROWS = 4000
_LARGEST_ATLAS = 8192


class Painter:
    """Use it where there is a GPU context, as in a POST_PIXEL handler."""

    def __init__(self) -> None:
        self._shader: gpu.types.GPUShader | None = None

        self._atlas: Atlas | None = None
        self._rows: dict[Shape, bytes] = {}
        self._textures: dict[tuple[str, int], gpu.types.GPUTexture | None] = {}
        self._shapes: Sequence[Shape] = ()
        self._batches: list[tuple[gpu.types.GPUBatch, gpu.types.GPUTexture]] = []

    def draw(self, shapes: Sequence[Shape], width: int, height: int) -> None:
        if not shapes:
            return
        before = gpu.state.blend_get(), gpu.state.depth_test_get()
        try:
            gpu.state.depth_test_set("NONE")
            program = self._shader = self._shader or shader.make_shader()
            if shapes != self._shapes:
                self._prepare(shapes)
            gpu.state.blend_set("ALPHA")
            program.bind()
            program.uniform_float("viewport", (width, height))
            for batch, texture in self._batches:
                program.uniform_sampler("sheet", texture)
                batch.draw(program)
        finally:
            gpu.state.blend_set(before[0])
            gpu.state.depth_test_set(before[1])

    def close(self) -> None:
        """Safe to call twice."""
        self._batches, self._shapes, self._rows, self._textures, self._shader = [], (), {}, {}, None
        self._atlas = None

    def _prepare(self, shapes: Sequence[Shape]) -> None:
        atlas, rows = self._packed(shapes)
        atlas.flush()
        self._batches, self._shapes, first = [], list(shapes), 0
        for n, picture in [(n, shape) for n, shape in enumerate(shapes) if type(shape) is Image]:
            self._add(rows[first:n], atlas.texture)
            self._add(rows[n : n + 1], self._texture(picture))
            first = n + 1
        self._add(rows[first:], atlas.texture)

    def _packed(self, shapes: Sequence[Shape]) -> tuple[Atlas, list[bytes]]:
        """A full atlas is emptied, and grows only if one frame's text does not fit."""
        atlas = self._atlas = self._atlas or Atlas(2048)
        emptied = False
        while True:
            known = self._rows = self._rows if len(self._rows) < _KEPT_ROWS else {}
            try:
                return atlas, [known.get(s) or known.setdefault(s, _row(s, atlas)) for s in shapes]
            except Full:
                self._rows = {}
                if not emptied:
                    atlas.clear()
                elif atlas.side < _LARGEST_ATLAS:
                    atlas = self._atlas = Atlas(atlas.side * 2)
                else:
                    raise
                emptied = True

    def _add(self, rows: list[bytes], texture: gpu.types.GPUTexture | None) -> None:
        if not rows or texture is None:
            return
        table = np.frombuffer(b"".join(rows), np.float32).reshape(-1, 6, 4)
        vertices = gpu.types.GPUVertBuf(shader.vertex_format(), len(table) * 6)
        vertices.attr_fill("corner", table.reshape(-1, 24).take(_CORNERS, axis=1).reshape(-1, 4))
        for n, name in enumerate(shader.ATTRIBUTES[1:], 2):
            vertices.attr_fill(name, table[:, n].repeat(6, axis=0))
        self._batches.append((gpu.types.GPUBatch(type="TRIS", buf=vertices), texture))

    def _texture(self, image: Image) -> gpu.types.GPUTexture | None:
        """Halved until it is less than twice as large as it is shown, so that it does not sparkle."""
        key = image.path, 2 ** math.ceil(math.log2(max(image.width, image.height, 1)))
        if key not in self._textures:
            pixels = read_picture(*key)
            self._textures[key] = None
            if pixels is not None:
                data = gpu.types.Buffer("FLOAT", pixels.size, pixels.ravel())
                self._textures[key] = gpu.types.GPUTexture(pixels.shape[1::-1], format="RGBA16F", data=data)
        return self._textures[key]


def _row(shape: Shape, atlas: Atlas) -> bytes:
    if isinstance(shape, Text):
        return _letters(shape, atlas)
    if isinstance(shape, Image):
        bounds = shape.x, shape.y, shape.x + shape.width, shape.y + shape.height
        return _ROW.pack(*bounds, 0, 0, 1, 1, 1, 1, 1, shape.alpha, shader.PICTURE, 0, 0, 0, *_NONE, *_NONE)
    if isinstance(shape, Box):
        x, y, width, height, radius, colour, stroke, soft = shape
        style = shader.BOX, min(radius, width / 2, height / 2), stroke, soft
        middle = x + width / 2, y + height / 2, width / 2, height / 2
        return _figure((x, x + width), (y, y + height), soft, colour, style, middle + _NONE)
    if isinstance(shape, Arc):
        (x, y), radius, start, sweep, stroke, colour = shape
        middle, half = (start + sweep / 2) * math.tau, sweep * math.pi
        numbers = x, y, radius, 0, math.sin(middle), -math.cos(middle), math.sin(half), math.cos(half)
        return _figure((x,), (y,), radius + stroke / 2, colour, (shader.ARC, stroke / 2, 0, 0), numbers)
    if isinstance(shape, Line):
        kind, reach, points = shader.LINE, shape.stroke / 2, shape.start + shape.end
    else:
        kind, reach, points = shader.TRIANGLE, shape.grow, shape.a + shape.b + shape.c
    return _figure(points[::2], points[1::2], reach, shape.colour, (kind, reach, 0, 0), (points + _NONE)[:8])


def _letters(text: Text, atlas: Atlas) -> bytes:
    size, quads = atlas.quads(text)
    x, y, down = text.x, text.y, text.size / max(size, 1)
    across, rest = down * text.squeeze, _FOUR.pack(*text.colour) + _AS_LETTERS
    return b"".join(
        [
            _FOUR.pack(x + left * across, y + top * down, x + right * across, y + bottom * down)
            + place
            + rest
            for left, top, right, bottom, place in quads
        ]
    )


def _figure(
    xs: Sequence[float],
    ys: Sequence[float],
    reach: float,
    colour: Colour,
    style: Sequence[float],
    numbers: Sequence[float],
) -> bytes:
    reach += 1
    bounds = min(xs) - reach, min(ys) - reach, max(xs) + reach, max(ys) + reach
    return _ROW.pack(*bounds, *_NONE, *colour, *style, *numbers)
