"""Soft contact shade for each vertex, from how much solid lies in front of it."""

from dataclasses import replace
from itertools import product

import numpy as np

from .shape import Shape

_MOST_CELLS = 56
# How far out each probe sits, as a share of the reach.
_PROBES = (0.3, 0.6, 1.0)
# What the probes of an open, flat face pick up from the face itself.
_OWN_SHADE = 0.025


def occlude(
    shape: Shape,
    reach: float | None = None,
    strength: float = 1.0,
    ground: float | None = 0.0,
    among: Shape | None = None,
) -> Shape:
    """The shape darkened in its creases and near the ground, which is a height or None.

    `reach` is how far shade spreads, by default a tenth of the shape's size. The shade is cast by `among`,
    by default the shape itself, which must be made of closed solids.
    """
    among = among or shape
    low, high = among.bounds
    size = float((high - low).max())
    reach = reach or size / 10
    cell = max(reach / 5, (size + 2 * reach) / _MOST_CELLS)
    # The odd offset keeps cell centres off the edges of shapes drawn to round numbers.
    low = low - reach - cell * np.array([1.0137, 1.0, 1.0291])
    counts = np.ceil((high + reach - low) / cell).astype(int) + 2
    solid = _solid((among.points - low) / cell, among.triangles, counts)
    if ground is not None:
        floor = np.clip((ground - low[1]) / cell + 0.5 - np.arange(counts[1]), 0, 1)
        solid = np.maximum(solid, 0.7 * floor[:, None].astype(np.float32))
    hidden = np.zeros(len(shape.points))
    for passes, share in enumerate(_PROBES, 1):
        solid = _blurred(solid, 2 * passes - 1)
        distance = max(reach * share, cell * (0.3 + 1.2 * passes))
        hidden += _sampled(solid, (shape.points + shape.normals * distance - low) / cell)
    hidden = np.maximum(hidden / len(_PROBES) - _OWN_SHADE, 0)
    return replace(shape, light=shape.light * np.exp(-3.6 * strength * hidden))


def _solid(points: np.ndarray, triangles: np.ndarray, counts: np.ndarray) -> np.ndarray:
    """How full each cell is: going up each column, a face looking down enters a solid and one up leaves."""
    corners = points[triangles]
    first = np.ceil(corners.min(axis=1)).astype(int)
    spans = np.floor(corners.max(axis=1)).astype(int) - first + 1
    columns = spans[:, 0] * spans[:, 2]
    face = np.repeat(np.arange(len(corners)), columns)
    nth = np.arange(len(face)) - np.repeat(np.cumsum(columns) - columns, columns)
    x, z = first[face, 0] + nth % spans[face, 0], first[face, 2] + nth // spans[face, 0]
    dx, dz = corners[face, :, 0] - x[:, None], corners[face, :, 2] - z[:, None]
    areas = dx[:, [1, 2, 0]] * dz[:, [2, 0, 1]] - dx[:, [2, 0, 1]] * dz[:, [1, 2, 0]]
    hit = (areas > 0).all(axis=1) | (areas < 0).all(axis=1)
    total = areas[hit].sum(axis=1)
    y = (areas[hit] * corners[face[hit], :, 1]).sum(axis=1) / total + 0.5
    index = np.ravel_multi_index((x[hit], y.astype(int), z[hit]), tuple(counts))
    changes = np.bincount(index, np.sign(total) * (1 - y % 1), counts.prod())
    changes = changes + np.bincount(index + counts[2], np.sign(total) * (y % 1), counts.prod())
    return np.clip(changes.reshape(counts).cumsum(axis=1), 0, 1).astype(np.float32)


def _blurred(cells: np.ndarray, passes: int) -> np.ndarray:
    cells = cells.copy()
    for _, axis in product(range(passes), range(3)):
        rows = np.moveaxis(cells, axis, 0)
        rows[1:-1] = (rows[:-2] + rows[1:-1] + rows[2:]) / 3
    return cells


def _sampled(cells: np.ndarray, places: np.ndarray) -> np.ndarray:
    places = np.clip(places, 0, np.array(cells.shape) - 1.001)
    x, y, z = places.astype(int).T
    u, v, w = ((1 - share, share) for share in (places % 1).T)
    corners = product((0, 1), repeat=3)
    return np.sum([cells[x + i, y + j, z + k] * u[i] * v[j] * w[k] for i, j, k in corners], axis=0)
