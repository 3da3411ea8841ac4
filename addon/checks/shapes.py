"""Reads a silhouette as an eye does: how solid it is, what stands apart, and where the light shows."""

import numpy as np

# In pixels of a 64×64 picture, or as shares.
WAIST = 0.75  # a lump is joined to a bigger one by something at most this share of its own thickness
WAIST_DEPTH = 0.9  # and thinner by this much on each side, which the pixel grid alone never causes
SLENDER = 0.4  # a limb is thinner than this share of the thickest lump
LIMB_LENGTH = 4.0
NOTCH_DEPTH = 4.0
HOLE_AREA = 3

_AROUND = [(dy, dx) for dy in (-1, 0, 1) for dx in (-1, 0, 1) if dy or dx]


def fill(mask: np.ndarray) -> float:
    """The share of the outline's bounding box that is black."""
    rows, columns = np.nonzero(mask)
    return len(rows) / float((np.ptp(rows) + 1) * (np.ptp(columns) + 1)) if len(rows) else 0.0


def masses(mask: np.ndarray) -> int:
    """Lumps that a waist parts from each other (body, head), plus slender limbs (legs, tail, antenna)."""
    if not mask.any():
        return 0
    mask = np.pad(mask, 1)
    radius = np.where(mask, _distance_to(~mask) - 0.5, 0)
    stout = SLENDER * radius.max()
    lumps = sum(
        top >= stout and pass_ <= WAIST * top and (top - pass_ >= WAIST_DEPTH or pass_ == 0)
        for top, pass_, _ in _peaks(radius)
    )
    trunk = mask & (_distance_to(radius >= stout) <= stout + 0.5)
    # A stout part's sharp corners stick out of the trunk too, by less than its radius.
    least = max(LIMB_LENGTH, 0.6 * stout)
    reach = _walk(trunk, mask)
    adrift = np.isinf(reach)
    limbs = sum(top - pass_ >= least for top, pass_, _ in _peaks(np.where(adrift, 0, reach)))
    return int(lumps + limbs + _islands(mask & adrift, 2 * LIMB_LENGTH))


def gaps(mask: np.ndarray) -> int:
    """Holes, plus notches that reach well inside a band stretched round the outline."""
    if not mask.any():
        return 0
    mask = np.pad(mask, 1)
    depth = _walk(~_hull(mask), ~mask)
    shut = np.isinf(depth)
    notches = sum(top - pass_ >= NOTCH_DEPTH for top, pass_, _ in _peaks(np.where(shut, 0, depth)))
    return int(notches + _islands(shut & ~mask, HOLE_AREA))


def _islands(mask: np.ndarray, least_area: float) -> int:
    return sum(pass_ == 0 and area >= least_area for _, pass_, area in _peaks(mask.astype(float)))


def _distance_to(target: np.ndarray) -> np.ndarray:
    """Each pixel's straight distance to the nearest pixel of `target`, a square picture."""
    steps = np.arange(len(target), dtype=np.int16)
    squares = (steps[:, None] - steps) ** 2
    down = (np.where(target, np.int16(0), np.int16(20_000))[:, None, :] + squares[:, :, None]).min(axis=0)
    return np.sqrt((down.T[:, :, None] + squares[:, None, :]).min(axis=0).astype(float))


def _walk(start: np.ndarray, ground: np.ndarray) -> np.ndarray:
    """Each pixel's distance from `start` by way of `ground` alone; infinite where there is no way."""
    width = len(start)
    distance = np.where(start, 0, np.inf).ravel()
    cells = np.flatnonzero(ground & ~start)
    around = cells + np.array([[dy * width + dx] for dy, dx in _AROUND])
    steps = np.array([[np.hypot(dy, dx)] for dy, dx in _AROUND])
    while not np.array_equal(better := (distance[around] + steps).min(axis=0), distance[cells]):
        distance[cells] = better
    return distance.reshape(start.shape)


def _hull(mask: np.ndarray) -> np.ndarray:
    angles = np.linspace(0, np.pi, 24, endpoint=False)
    pixels = np.indices(mask.shape, np.float32).reshape(2, -1)
    along = np.column_stack([np.cos(angles), np.sin(angles)]).astype(np.float32) @ pixels
    own = along[:, mask.ravel()]
    inside = (along >= own.min(axis=1)[:, None] - 0.01) & (along <= own.max(axis=1)[:, None] + 0.01)
    return inside.all(axis=0).reshape(mask.shape)


def _peaks(land: np.ndarray) -> list[tuple[float, float, int]]:
    """Each summit of a height map with a rim of zeros: its height, the highest pass to a higher summit
    (0 for an island's top), and the area that it rules."""
    width, heights = len(land), land.ravel()
    cells = np.flatnonzero(heights > 0)
    cells = cells[np.argsort(heights[cells], kind="stable")]
    rank = np.full(len(heights), -1)
    rank[cells] = own = np.arange(len(cells))
    around = rank[cells + np.array([[dy * width + dx] for dy, dx in _AROUND])]
    summit = np.maximum(around.max(axis=0), own)
    while not np.array_equal(higher := summit[summit], summit):
        summit = higher
    way, low = np.nonzero((around > own) & (summit[around] != summit))
    passes = set(zip(low.tolist(), summit[low].tolist(), summit[around[way, low]].tolist(), strict=True))
    tops, areas = np.unique(summit, return_counts=True)
    area = dict(zip(tops.tolist(), areas.tolist(), strict=True))
    ruler: dict[int, int] = {}
    peaks = []
    for cell, a, b in sorted(passes, reverse=True):
        while a in ruler:
            a = ruler[a]
        while b in ruler:
            b = ruler[b]
        if a != b:
            a, b = sorted((a, b))
            ruler[a] = b
            area[b] += area[a]
            peaks.append((heights[cells[a]], heights[cells[cell]], area.pop(a)))
    return peaks + [(heights[cells[top]], 0.0, size) for top, size in area.items()]
