"""Reads a silhouette as an eye does: how solid it is, what stands apart, and where the light shows."""

from typing import NamedTuple

import numpy as np

# In pixels of a 64×64 picture, or as shares.
WAIST = 0.7  # a lump is joined to a bigger one by something at most this share of its own thickness
WAIST_DEPTH = 1.3  # and thinner by this much on each side, which the pixel grid alone never causes
SLENDER = 0.4  # a limb is thinner than this share of the thickest lump
LIMB_LENGTH = 4.0
NOTCH_DEPTH = 4.0
HOLE_AREA = 4
PART_AREA = 6  # less of a part than this does not read at all

_AROUND = [(dy, dx) for dy in (-1, 0, 1) for dx in (-1, 0, 1) if dy or dx]


class _Peak(NamedTuple):
    pixel: int
    height: float
    saddle: float  # the highest pass to a higher peak; 0 for an island's top
    area: int  # of the land that it rules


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
        top >= stout and (saddle == 0 or saddle <= min(WAIST * top, top - WAIST_DEPTH))
        for _, top, saddle, _ in _peaks(radius)
    )
    # A limb ends far from the heart, and well clear of everything stout, whose corners do not count.
    heart = np.arange(mask.size).reshape(mask.shape) == radius.argmax()
    far, clear = _walk(heart, mask), _distance_to(radius >= stout) - stout - 0.5
    least, adrift = max(LIMB_LENGTH, 0.6 * stout), np.isinf(far)
    limbs = sum(
        min(tip.height - tip.saddle, clear.flat[tip.pixel]) >= least
        for tip in _peaks(np.where(adrift, 0, far))
    )
    loose = _islands(mask & adrift & (clear > least), 2 * LIMB_LENGTH)
    return int(lumps + limbs + loose)


def gaps(mask: np.ndarray) -> int:
    """Holes, plus notches that reach well inside a band stretched round the outline."""
    if not mask.any():
        return 0
    mask = np.pad(mask, 1)
    depth = _walk(~_hull(mask), ~mask)
    shut = np.isinf(depth)
    notches = sum(peak.height - peak.saddle >= NOTCH_DEPTH for peak in _peaks(np.where(shut, 0, depth)))
    return int(notches + _islands(shut & ~mask, HOLE_AREA))


def clearance(part: np.ndarray, rest: np.ndarray) -> float:
    """The share of a part's outline that a white pixel or more parts from the rest of the model."""
    if (part & ~rest).sum() < PART_AREA:
        return 0.0
    outline = part & (_distance_to(~part) <= 1)
    touching = _distance_to(rest) < 2
    return float((outline & ~touching).sum() / outline.sum())


def _islands(mask: np.ndarray, least_area: float) -> int:
    return sum(peak.saddle == 0 and peak.area >= least_area for peak in _peaks(mask.astype(float)))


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


def _peaks(land: np.ndarray) -> list[_Peak]:
    """Each summit of a height map that has a rim of zeros."""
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
    pixels, levels = cells.tolist(), heights[cells].tolist()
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
            peaks.append(_Peak(pixels[a], levels[a], levels[cell], area.pop(a)))
    return peaks + [_Peak(pixels[top], levels[top], 0.0, size) for top, size in area.items()]
