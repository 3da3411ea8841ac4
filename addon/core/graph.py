"""Things joined by links."""

import numpy as np


def components(count: int, a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """For each of `count` things, the lowest one that the links (a[i], b[i]) join it to."""
    label = np.arange(count)
    while len(a):
        label[np.maximum(a, b)] = np.minimum(a, b)
        while not np.array_equal(shorter := label[label], label):
            label = shorter
        a, b = label[a], label[b]
        a, b = a[a != b], b[a != b]
        # In this order the last write above, which is the one that stays, is each thing's lowest link.
        order = np.argsort(-np.minimum(a, b))
        a, b = a[order], b[order]
    return label
