"""Encodes pixels as PNG. Blender's own writer needs a data-block and a file, and its bytes vary."""

import struct
import zlib

import numpy as np

_COLOUR_TYPES = {1: 0, 3: 2, 4: 6}


def to_png(pixels: np.ndarray, quick: bool = False) -> bytes:
    """From uint8 rows, top first: grey (h, w), RGB (h, w, 3) or RGBA (h, w, 4)."""
    pixels = np.atleast_3d(pixels)
    height, width, channels = pixels.shape
    rows = pixels.reshape(height, -1)
    # PNG's "up" filter: each row as its difference from the one above.
    filtered = np.hstack([np.full((height, 1), 2, np.uint8), np.diff(rows, axis=0, prepend=np.uint8(0))])
    header = struct.pack(">IIBBBBB", width, height, 8, _COLOUR_TYPES[channels], 0, 0, 0)
    packer = zlib.compressobj(strategy=zlib.Z_RLE if quick else zlib.Z_DEFAULT_STRATEGY)
    chunks = (b"IHDR" + header, b"IDAT" + packer.compress(filtered.tobytes()) + packer.flush(), b"IEND")
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks
    )
