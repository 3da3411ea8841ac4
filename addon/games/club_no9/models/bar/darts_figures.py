"""Numerals as single strokes, for bending from wire and for writing in chalk."""

import numpy as np

from .....modelling.outlines import spline

# On a grid 4 wide and 8 high, as "xy" pairs. Each stroke is a smooth curve.
_STROKES = {
    "0": ("28 06 02 20 42 46 28",),
    "1": ("17 28", "28 20"),
    "2": ("06 28 46 23 00", "00 40"),
    "3": ("07 28 46 24", "24 42 20 01"),
    "4": ("38 02", "02 42", "38 30"),
    "5": ("48 18", "18 04", "04 25 43 31 20 01"),
    "6": ("38 16 02 20 42 24 03",),
    "7": ("08 48", "48 10"),
    "8": ("24 06 28 46 24 02 20 42 24",),
    "9": ("45 24 06 28 46 32 10",),
    "-": ("04 44",),
}
_PITCH, _NARROW = 6.0, 1.0  # from one to the next; and what a 1 gives up on each side


def strokes(number: object, height: float) -> list[np.ndarray]:
    """Paths of (x, y), centred on the origin."""
    paths, x = [], 0.0
    for figure in str(number):
        x -= _NARROW * (figure == "1")
        for stroke in _STROKES[figure]:
            keys = np.array([(int(across) + x, int(up) - 4) for across, up in stroke.split()])
            paths.append(spline(keys, 3) if len(keys) > 2 else keys)
        x += _PITCH - _NARROW * (figure == "1")
    return [(path - (x / 2 - 1, 0)) * height / 8 for path in paths]
