"""Picture files, known by their headers."""

import struct
from pathlib import Path

from .findings import Refusal
from .model import Image

LARGEST_SIDE = 16384  # pixels: the most that graphics cards take, and already a gigabyte
_JPEG_FRAMES = set(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}


def image_size(data: bytes) -> tuple[int, int] | None:
    """Width and height from a PNG, JPEG or WebP header; None if there is no such header."""
    try:
        if data.startswith(b"\x89PNG\r\n\x1a\n"):
            return struct.unpack_from(">II", data, 16)
        if data.startswith(b"\xff\xd8"):
            at = 2
            while data[at] == 0xFF and data[at + 1] not in _JPEG_FRAMES:
                at += 1 if data[at + 1] == 0xFF else 2 + struct.unpack_from(">H", data, at + 2)[0]
            height, width = struct.unpack_from(">HH", data, at + 5)
            return (width, height) if data[at] == 0xFF else None
        if not data.startswith(b"RIFF"):
            return None
        if data[8:16] == b"WEBPVP8 ":
            width, height = struct.unpack_from("<HH", data, 26)
            return width & 0x3FFF, height & 0x3FFF
        if data[8:16] == b"WEBPVP8L":
            (bits,) = struct.unpack_from("<I", data, 21)
            return (bits & 0x3FFF) + 1, (bits >> 14 & 0x3FFF) + 1
        if data[8:16] == b"WEBPVP8X":
            width, height = (struct.unpack_from("<I", data, at)[0] >> 8 for at in (23, 26))
            return width + 1, height + 1
    except (struct.error, IndexError):
        pass  # cut off
    return None


def check_pixels(data: bytes, name: str) -> None:
    """A small file can claim any size, which decoding it would then take in memory."""
    if max(size := image_size(data) or (0, 0)) > LARGEST_SIDE:
        message = f"{name} is {size[0]:,}×{size[1]:,} pixels; the limit is {LARGEST_SIDE:,} a side."
        raise Refusal(message, "Save it smaller.", "file.too_large")


def is_cut_off(data: bytes) -> bool:
    """Whether a picture with a sound header lacks its end, as one that is still being saved does."""
    if data.startswith(b"\xff\xd8"):
        return data.rfind(b"\xff\xd9") <= data.rfind(b"\xff\xda")  # no end after the last scan
    if data.startswith(b"RIFF"):
        return len(data) < int.from_bytes(data[4:8], "little") + 8
    return data.rfind(b"IEND") < 0


def read_image(path: Path, name: str) -> tuple[Image, float]:
    """An artist's picture, unchanged, and its width over its height."""
    data = path.read_bytes()
    size = image_size(data)
    if not size or 0 in size:
        raise Refusal(f"{path.name} is not a PNG, JPEG or WebP picture.", f"Save the {name} as a PNG.")
    check_pixels(data, path.name)
    kind = {b"\x89": "png", b"\xff": "jpeg", b"R": "webp"}[data[:1]]
    return Image(name, data, f"image/{kind}"), size[0] / size[1]
