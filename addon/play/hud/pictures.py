"""A picture file as pixels for a painter."""

import numpy as np

from .canvas import read_image


def read_picture(path: str, side: int) -> np.ndarray | None:
    """Premultiplied sRGB rows, top first, halved while at least `side` is left. None if it is unreadable."""
    try:
        pixels = read_image(path) / 255
    except RuntimeError:
        return None
    if not pixels.size:
        return None
    pixels[..., :3] *= pixels[..., 3:]
    while min(pixels.shape[:2]) >= 2 * side:
        even = pixels[: len(pixels) // 2 * 2, : pixels.shape[1] // 2 * 2]
        pixels = (even[::2, ::2] + even[1::2, ::2] + even[::2, 1::2] + even[1::2, 1::2]) / 4
    return np.ascontiguousarray(pixels, np.float32)
