"""Which parts of a room must go, so that an artist's never hides the play."""

import numpy as np

from ..sim import layout

_ANKLE, HEADROOM = 0.08, 1.9
_FURNITURE = 4.5  # metres: a smaller thing goes whole, and a larger one only where it is in the way
_KEPT_CLEAR = (  # as middles and half sizes
    *((table.centre, np.add(table.half, layout.CUEING_SPACE)) for table in layout.TABLES.values()),
    (layout.START[:2], np.array([0.8, 0.5])),
)


def in_the_way(corners: np.ndarray) -> np.ndarray:
    """Which of one object's (n, 3, 3) triangles to leave out, for being by a table or the start."""
    by_axis = np.ascontiguousarray(corners.transpose(1, 2, 0))  # numpy is slow along a last axis of three
    low, high = by_axis.min(axis=0).T, by_axis.max(axis=0).T
    found = np.zeros(len(corners), bool)
    for centre, reach in _KEPT_CLEAR:
        found |= ((low[:, ::2] < centre + reach) & (high[:, ::2] > centre - reach)).all(axis=1)
    found &= (high[:, 1] > _ANKLE) & (low[:, 1] < HEADROOM)
    whole = found.any() and (high.max(axis=0) - low.min(axis=0)).max() < _FURNITURE
    return found | whole
