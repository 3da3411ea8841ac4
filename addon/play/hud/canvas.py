"""Paints a HUD's shapes onto a picture in memory, with no GPU and no window."""

import math
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

import bpy
import numpy as np

from .glyphs import line_cover
from .shapes import Arc, Box, Image, Line, Point, Shape, Text, Triangle


def paint(picture: np.ndarray, shapes: Iterable[Shape]) -> np.ndarray:
    """Changes and returns the picture: (height, width, 3) uint8 sRGB, top row first."""
    height, width = picture.shape[:2]
    for shape in shapes:
        if isinstance(shape, Image):
            size = round(shape.width), round(shape.height)
            if min(size) > 0 and shape.alpha > 0:
                overlay(picture, round(shape.x), round(shape.y), _image(shape.path, *size), shape.alpha)
        elif shape.colour[3] > 0:
            if isinstance(shape, Text):
                left, top, cover = line_cover(shape.text, shape.size, shape.bold, shape.squeeze)
                left, top = left + round(shape.x), top + round(shape.y)
            else:
                left, top, cover = _cover(shape._replace(colour=None), width, height)
            colour = np.array(shape.colour[:3], np.float32) * 255
            _blend(picture, left, top, np.broadcast_to(colour, (*cover.shape, 3)), cover * shape.colour[3])
    return picture


def overlay(picture: np.ndarray, left: int, top: int, pixels: np.ndarray, alpha: float = 1.0) -> None:
    """Lays RGBA pixels, from 0 to 255 and with straight alpha, over the picture."""
    _blend(picture, left, top, pixels[..., :3], pixels[..., 3] * np.float32(alpha / 255))


def read_image(path: str) -> np.ndarray:
    """(height, width, 4) float32 from 0 to 255, top row first."""
    # Not in the open file: after any block comes or goes there, Blender builds the scene's graph anew.
    scratch: Any = bpy.data.temp_data()
    with scratch as data:
        image = data.images.load(path)
        pixels = np.empty((image.size[1], image.size[0], 4), np.float32)
        image.pixels.foreach_get(pixels.ravel())
    return pixels[::-1] * 255


def _blend(picture: np.ndarray, left: int, top: int, colours: np.ndarray, cover: np.ndarray) -> None:
    x, y = max(left, 0), max(top, 0)
    under = picture[y : max(top + cover.shape[0], 0), x : max(left + cover.shape[1], 0)]
    part = np.s_[y - top : y - top + under.shape[0], x - left : x - left + under.shape[1]]
    for channel in range(3):  # numpy is slow over a last axis as short as a colour
        old = under[..., channel].astype(np.float32)
        under[..., channel] = old + (colours[part][..., channel] - old) * cover[part] + 0.5


@lru_cache(32)
def _image(path: str, width: int, height: int) -> np.ndarray:
    def weights(old: int, new: int) -> np.ndarray:
        apart = (np.arange(new)[:, None] + 0.5) * old / new - (np.arange(old) + 0.5)
        shares = np.maximum(1 - np.abs(apart) / max(old / new, 1), 0).astype(np.float32)
        return shares / shares.sum(axis=1, keepdims=True)

    planes = np.ascontiguousarray(read_image(path).transpose(2, 0, 1))
    planes[:3] *= planes[3]  # or the colour of clear pixels would bleed into the edges
    planes = weights(planes.shape[1], height) @ planes @ weights(planes.shape[2], width).T
    planes[:3] /= np.maximum(planes[3], 1e-3)
    return planes.transpose(1, 2, 0).clip(0, 255)


@lru_cache(128, typed=True)
def _cover(shape: Box | Line | Arc | Triangle, width: int, height: int) -> tuple[int, int, np.ndarray]:
    """How much of each pixel it covers. Most of a HUD is where it was a frame ago."""
    match shape:
        case Box():
            corners = (shape.x, shape.y), (shape.x + shape.width, shape.y + shape.height)
            reach, distance = shape.soft, _from_box
        case Line():
            corners, reach, distance = (shape.start, shape.end), shape.stroke / 2, _from_line
        case Arc():
            corners, reach, distance = (shape.centre,), shape.radius + shape.stroke / 2, _from_arc
        case Triangle():
            corners, reach, distance = (shape.a, shape.b, shape.c), shape.grow, _from_triangle
    xs, ys = zip(*corners, strict=True)
    left, top = max(math.floor(min(xs) - reach - 1), 0), max(math.floor(min(ys) - reach - 1), 0)
    x = np.arange(left, min(max(xs) + reach + 1, width), dtype=np.float32)[None] + 0.5
    y = np.arange(top, min(max(ys) + reach + 1, height), dtype=np.float32)[:, None] + 0.5
    soft = max(getattr(shape, "soft", 0.0), 0.5)
    share = np.clip(0.5 - distance(shape, x, y) / (2 * soft), 0, 1)  # pyright: ignore[reportArgumentType]
    return left, top, share * share * (3 - 2 * share) if soft > 0.5 else share


# Each of these is the distance from a shape's edge, below 0 inside it.


def _from_box(box: Box, x: np.ndarray, y: np.ndarray) -> np.ndarray:
    radius = min(box.radius, box.width / 2, box.height / 2)
    across = np.abs(x - (box.x + box.width / 2)) - (box.width / 2 - radius)
    down = np.abs(y - (box.y + box.height / 2)) - (box.height / 2 - radius)
    outside = np.sqrt(np.maximum(across, 0) ** 2 + np.maximum(down, 0) ** 2)
    distance = outside + np.minimum(np.maximum(across, down), 0) - radius
    return np.abs(distance + box.stroke / 2) - box.stroke / 2 if box.stroke > 0 else distance


def _from_segment(start: Point, end: Point, x: np.ndarray, y: np.ndarray) -> np.ndarray:
    dx, dy, x, y = end[0] - start[0], end[1] - start[1], x - start[0], y - start[1]
    along = np.clip((x * dx + y * dy) / max(dx * dx + dy * dy, 1e-9), 0, 1)
    return np.hypot(x - along * dx, y - along * dy)


def _from_line(line: Line, x: np.ndarray, y: np.ndarray) -> np.ndarray:
    return _from_segment(line.start, line.end, x, y) - line.stroke / 2


def _from_arc(arc: Arc, x: np.ndarray, y: np.ndarray) -> np.ndarray:
    x, y = x - arc.centre[0], y - arc.centre[1]
    middle = (arc.start + arc.sweep / 2) * math.tau
    off = (np.arctan2(x, -y) - middle + math.pi) % math.tau - math.pi
    nearest = middle + np.clip(off, -arc.sweep * math.pi, arc.sweep * math.pi)
    return np.hypot(x - arc.radius * np.sin(nearest), y + arc.radius * np.cos(nearest)) - arc.stroke / 2


def _from_triangle(triangle: Triangle, x: np.ndarray, y: np.ndarray) -> np.ndarray:
    sides = (triangle.a, triangle.b), (triangle.b, triangle.c), (triangle.c, triangle.a)
    distance = np.min([_from_segment(start, end, x, y) for start, end in sides], axis=0)
    turns = np.array([(q[0] - p[0]) * (y - p[1]) - (q[1] - p[1]) * (x - p[0]) for p, q in sides])
    inside = (turns > 0).all(axis=0) | (turns < 0).all(axis=0)
    return np.where(inside, -distance, distance) - triangle.grow
