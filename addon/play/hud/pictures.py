"""A picture file as pixels for a painter."""

from typing import Any

import bpy
import numpy as np


def read_picture(path: str, side: int) -> np.ndarray | None:
    """Premultiplied sRGB rows, top first, halved while at least `side` is left. None if it is unreadable."""
    try:
        image: Any = bpy.data.images.load(path)
    except RuntimeError:
        return None
    try:
        width, height = image.size
        pixels = np.empty((height, width, 4), np.float32)
        image.pixels.foreach_get(pixels.ravel())
    finally:
        bpy.data.images.remove(image)
    if not pixels.size:
        return None
    pixels[..., :3] *= pixels[..., 3:]
    while min(pixels.shape[:2]) >= 2 * side:
        even = pixels[: len(pixels) // 2 * 2, : pixels.shape[1] // 2 * 2]
        pixels = (even[::2, ::2] + even[1::2, ::2] + even[::2, 1::2] + even[1::2, 1::2]) / 4
    return np.ascontiguousarray(pixels[::-1])
