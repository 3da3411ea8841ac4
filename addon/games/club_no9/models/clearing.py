"""Which parts of a room must go, so that an artist's never hides the play."""

import numpy as np

from ..sim import layout

_ANKLE, HEADROOM = 0.08, 1.9
_FURNITURE = 4.5  # metres: a smaller thing goes whole, and a larger one only where it is in the way


def in_the_way(corners: np.ndarray) -> np.ndarray:
    """Which of one object's (n, 3, 3) triangles to leave out, for standing in a table's cueing space."""
    low, high = corners.min(axis=1), corners.max(axis=1)
    found = np.zeros(len(corners), bool)
    for table in layout.TABLES.values():
        reach = np.add(table.half, layout.CUEING_SPACE)
        found |= ((low[:, ::2] < table.centre + reach) & (high[:, ::2] > table.centre - reach)).all(axis=1)
    found &= (high[:, 1] > _ANKLE) & (low[:, 1] < HEADROOM)
    whole = found.any() and (high.max(axis=0) - low.min(axis=0)).max() < _FURNITURE
    return found | whole
