"""A triangle rasteriser in numpy, for silhouettes and thumbnails on machines with no GPU.

Screen points are (x, y, depth): pixels from the top left corner, and smaller depths are nearer.
A triangle covers a pixel when it covers the pixel's centre.
"""

from collections.abc import Callable, Iterator

import numpy as np

from . import transforms

BATCH = 1 << 17  # rows or pixels worked on at once: this bounds memory, whatever the triangles' size

# Given each fragment's triangle, x and y, says which fragments are drawn.
Filter = Callable[[np.ndarray, np.ndarray, np.ndarray], np.ndarray]


def view_axes(yaw: float, pitch: float) -> np.ndarray:
    """Rows right, up and towards the viewer, who is `yaw` degrees from +Z to +X and `pitch` above."""
    return transforms.rotation_matrix(transforms.euler(x=-np.radians(pitch), y=np.radians(yaw))).T


def to_screen(points: np.ndarray, size: int, margin: float, frame: np.ndarray | None = None) -> np.ndarray:
    """View-space points, placed so that they (or those of `frame`) fill a square but for a margin."""
    frame = points if frame is None else frame
    columns = np.ascontiguousarray(frame.T)
    columns = columns[:, np.isfinite(columns).all(axis=0)] if not np.isfinite(columns).all() else columns
    if not columns.size:
        return np.full(points.shape, np.nan, np.float32)
    low, high = columns.min(axis=1), columns.max(axis=1)
    scale = size * (1 - 2 * margin) / (float((high - low)[:2].max()) or 1.0)
    return ((points - (low + high) / 2) * [scale, -scale, -scale] + [size / 2, size / 2, 0]).astype(
        np.float32
    )


def _runs(counts: np.ndarray) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Each i with each step below counts[i], as two arrays, in batches of about BATCH."""
    ends = np.cumsum(counts)
    starts, first = ends - counts, 0
    while first < len(counts):
        last = max(first + 1, int(np.searchsorted(ends, starts[first] + BATCH, side="right")))
        owner = np.repeat(np.arange(first, last), counts[first:last])
        yield owner, np.arange(starts[first], ends[last - 1]) - starts[owner]
        first = last


def _first_pixel(edge: np.ndarray, size: int) -> np.ndarray:
    return np.clip(np.ceil(edge - 0.5), 0, size).astype(np.int64)


def _spans(screen: np.ndarray, triangles: np.ndarray, size: int) -> Iterator[tuple[np.ndarray, ...]]:
    """Batches of (triangle, row, first column, end column). Triangles with a NaN corner are left out."""
    xs, ys = screen[:, 0].copy(), screen[:, 1].copy()
    shown = np.arange(len(triangles))
    if not np.isfinite(screen).all():
        shown = shown[np.isfinite(screen).all(axis=1)[triangles].all(axis=1)]
    for start in range(0, len(shown), BATCH):
        ids = shown[start : start + BATCH]
        a, b, c = triangles[ids].T
        a, b = np.where(ys[a] > ys[b], (b, a), (a, b))
        b, c = np.where(ys[b] > ys[c], (c, b), (b, c))
        a, b = np.where(ys[a] > ys[b], (b, a), (a, b))
        # An edge is always followed from its top, so that two triangles agree exactly on one they share.
        long, upper, lower = (
            (xs[q] - xs[p]) / np.maximum(ys[q] - ys[p], np.float32(1e-9)) for p, q in ((a, c), (a, b), (b, c))
        )
        ax, ay, bx, by = xs[a], ys[a], xs[b], ys[b]
        top = _first_pixel(ay, size)
        for t, step in _runs(_first_pixel(ys[c], size) - top):
            row = top[t] + step
            y = row.astype(np.float32) + np.float32(0.5)
            x0, below_a, below_b = ax[t], y - ay[t], y - by[t]
            one = x0 + below_a * long[t]
            other = np.where(below_b < 0, x0 + below_a * upper[t], bx[t] + below_b * lower[t])
            left, right = np.minimum(one, other), np.maximum(one, other)
            yield ids[t], row, _first_pixel(left, size), _first_pixel(right, size)


def coverage(screen: np.ndarray, triangles: np.ndarray, size: int) -> np.ndarray:
    """(size, size) bool: the pixels that any triangle covers."""
    changes = np.zeros(size * (size + 1), np.int64)
    for _, row, left, right in _spans(screen, triangles, size):
        changes += np.bincount(row * (size + 1) + left, minlength=len(changes))
        changes -= np.bincount(row * (size + 1) + right, minlength=len(changes))
    return changes.reshape(size, size + 1).cumsum(axis=1)[:, :size] > 0


class Planes:
    """Interpolates values across triangles on screen."""

    def __init__(self, screen: np.ndarray, triangles: np.ndarray) -> None:
        self.corners = np.ascontiguousarray(triangles.T)
        x, y = screen[:, 0][self.corners], screen[:, 1][self.corners]
        (bx, cx), (by, cy) = x[1:] - x[0], y[1:] - y[0]
        area = bx * cy - cx * by
        self.front = area < 0  # counter-clockwise to the viewer, since y runs down
        area[np.abs(area) < 1e-12] = 1
        self._terms = np.array([x[0] - 0.5, y[0] - 0.5, cy / area, -cx / area, -by / area, bx / area])

    def weights(self, triangle: np.ndarray, x: np.ndarray, y: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The shares of the second and third corner at these pixels' centres."""
        x0, y0, bx, by, cx, cy = self._terms.take(triangle, axis=1)
        dx, dy = x.astype(np.float32) - x0, y.astype(np.float32) - y0
        return np.clip(bx * dx + by * dy, 0, 1), np.clip(cx * dx + cy * dy, 0, 1)

    def blend(self, values: np.ndarray, triangle: np.ndarray, x: np.ndarray, y: np.ndarray) -> np.ndarray:
        """From (channels, vertices) to (channels, pixels)."""
        second, third = self.weights(triangle, x, y)
        a, b, c = (values.take(corner[triangle], axis=-1) for corner in self.corners)
        return a + (b - a) * second + (c - a) * third

    def slopes(self, values: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """For each triangle, a per-vertex value at pixel (0, 0), and its change by column and by row."""
        x0, y0, bx, by, cx, cy = self._terms.astype(float)
        a, b, c = values[self.corners]
        across, down = (b - a) * bx + (c - a) * cx, (b - a) * by + (c - a) * cy
        return a - across * x0 - down * y0, across, down


def nearest(
    screen: np.ndarray, triangles: np.ndarray, size: int, keep: Filter | None = None
) -> tuple[np.ndarray, np.ndarray]:
    """Each pixel's nearest triangle (-1 where there is none) and its depth (infinite there)."""
    depths = screen[:, 2].astype(float)
    finite = depths[np.isfinite(depths)]
    near, far = (finite.min(), finite.max()) if len(finite) else (0.0, 0.0)
    levels = 1 << 30
    unit = ((far - near) or 1.0) / levels
    origin, across, down = Planes(screen, triangles).slopes((depths - near) / unit)
    # Depth and triangle share one integer, so a single minimum picks both and breaks ties the same way.
    empty = np.iinfo(np.int64).max
    best = np.full(size * size, empty)
    for triangle, row, left, right in _spans(screen, triangles, size):
        slope = across[triangle]
        depth, pixel = origin[triangle] + slope * left + down[triangle] * row, row * size + left
        for span, step in _runs(right - left):
            level = np.clip(depth[span] + slope[span] * step, 0, levels).astype(np.int64)
            owner, place = triangle[span], pixel[span] + step
            keys = level << 32 | owner
            if keep is not None:
                drawn = keep(owner, place % size, row[span])
                place, keys = place[drawn], keys[drawn]
            np.minimum.at(best, place, keys)
    best = best.reshape(size, size)
    bare = best == empty
    depth = (best >> 32).astype(np.float32) * np.float32(unit) + np.float32(near)
    return np.where(bare, -1, best & 0xFFFFFFFF), np.where(bare, np.float32(np.inf), depth)
