"""Decodes a model's textures and samples them as a glTF viewer does."""

import contextlib
import hashlib
import io
import os
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from .files import write_atomic
from .model import Json, Primitive

LARGEST = 1024  # bigger pictures are scaled down first: a thumbnail cannot show more
_NEAREST, _CLAMP, _MIRROR = 9728, 33071, 33648

_UNIT = np.arange(256, dtype=np.float32) / 255
_LINEAR = np.where(_UNIT <= 0.04045, _UNIT / 12.92, ((_UNIT + 0.055) / 1.055) ** 2.4).astype(np.float32)

# A worker keeps each decoded picture in a folder whose name starts so. Loading Blender to decode one
# would take longer than the rest of a model's build.
kept_in: Path | None = None
_room = 128 * 2**20  # the bytes that it may still add, so that a large build does not fill the disk


@lru_cache(maxsize=16)
def decode(data: bytes) -> np.ndarray | None:
    """(4, height, width) uint8 RGBA, top row first, or None if the bytes are no picture."""
    global _room
    if kept_in is None:
        return _decode(data)
    path = kept_in.with_name(f"{kept_in.name}-{hashlib.sha256(data).hexdigest()[:32]}") / "pixels.npz"
    # A zip holds a checksum, and damage to one shows as any of many errors.
    with contextlib.suppress(Exception), np.load(path) as kept:
        os.utime(path.parent)
        return kept["pixels"]
    if (pixels := _decode(data)) is not None and pixels.nbytes <= _room:
        _room -= pixels.nbytes
        np.savez(zipped := io.BytesIO(), pixels=pixels)
        with contextlib.suppress(OSError):
            write_atomic(path, zipped.getvalue())
    return pixels


def packed(name: str, data: bytes) -> Any:
    """A new image of Blender's that holds an encoded picture, with its colour apart from its alpha."""
    import bpy

    image: Any = bpy.data.images.new(name, 1, 1)
    image.pack(data=data, data_len=len(data))
    image.source, image.alpha_mode = "FILE", "CHANNEL_PACKED"
    return image


@contextlib.contextmanager
def _opened(data: bytes) -> Iterator[Any]:
    import bpy

    image = packed("Playset texture", data)
    try:
        yield image
    finally:
        bpy.data.images.remove(image)


def opens(data: bytes) -> bool:
    """Whether Blender can read the picture."""
    with _opened(data) as image:
        return all(image.size)


def _decode(data: bytes) -> np.ndarray | None:
    if not data:
        return None
    with _opened(data) as image:
        image.colorspace_settings.is_data = True  # keeps the file's own numbers
        width, height = image.size
        if not width * height:
            return None
        if max(width, height) > LARGEST:
            width, height = min(width, LARGEST), min(height, LARGEST)
            image.scale(width, height)
        pixels = np.empty(width * height * 4, np.float32)
        image.pixels.foreach_get(pixels)
    rows = (pixels.clip(0, 1) * 255 + 0.5).astype(np.uint8).reshape(height, width, 4)[::-1]
    return np.ascontiguousarray(rows.transpose(2, 0, 1))


def coordinates(primitive: Primitive, use: Json) -> np.ndarray:
    """(2, vertices): where each vertex lies in the texture of a use such as baseColorTexture."""
    moved = use.get("extensions", {}).get("KHR_texture_transform", {})
    uv = primitive.attributes.get(f"TEXCOORD_{moved.get('texCoord', use.get('texCoord', 0))}")
    if uv is None:
        return np.zeros((2, len(primitive.attributes["POSITION"])))
    cos, sin = np.cos(moved.get("rotation", 0.0)), np.sin(moved.get("rotation", 0.0))
    turned = (uv * moved.get("scale", (1, 1))) @ np.array([[cos, -sin], [sin, cos]])
    return np.nan_to_num(turned + moved.get("offset", (0, 0)), posinf=0, neginf=0).T


def _wrap(index: np.ndarray, size: int, mode: int | None) -> np.ndarray:
    if mode == _CLAMP or (index.min(initial=0) >= 0 and index.max(initial=0) < size):
        return index.clip(0, size - 1)
    if mode == _MIRROR:
        index = index % (2 * size)
        return np.minimum(index, 2 * size - 1 - index)
    return index % size


def sample(use: Json, uv: np.ndarray, channels: slice, colour: bool) -> np.ndarray | float:
    """(channels, points) from 0 to 1, made linear if they hold a colour. A broken picture is white."""
    texture = use["index"]
    pixels = decode(texture.image.data)
    if pixels is None:
        return 1.0
    _, height, width = pixels.shape
    flat, table = pixels[channels].reshape(-1, height * width), _LINEAR if colour else _UNIT
    sharp = texture.sampler.get("magFilter") == _NEAREST
    place = uv * np.array([[width], [height]], np.float32) - (0 if sharp else 0.5)
    corner = np.floor(place)
    (across, down), (x, y) = place - corner, corner.astype(np.int64)
    left, right = (_wrap(x + step, width, texture.sampler.get("wrapS")) for step in (0, 1))
    top, bottom = (_wrap(y + step, height, texture.sampler.get("wrapT")) * width for step in (0, 1))
    if sharp:
        return table.take(flat.take(top + left, axis=1))
    a, b, c, d = (table.take(flat.take(row + x, axis=1)) for row in (top, bottom) for x in (left, right))
    upper = a + (b - a) * across
    return upper + (c + (d - c) * across - upper) * down
