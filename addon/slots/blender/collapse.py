"""Quadric decimation on arrays: many edges collapse at once, each onto one of its own ends.

No new vertex is made, so weights, UVs and morph targets stay exact, which Blender's Decimate modifier
does not manage along seams. A wedge is a vertex as one side of a seam or hard edge sees it.
"""

from dataclasses import dataclass

import numpy as np

from ...core.transforms import unit

CHEAPEST = 0.35  # the share of vertices that may go in one pass
LEAP = 30.0  # how much dearer than its usual collapse a pass may go
OUTLINE = 4.0  # how firmly borders and seams keep their line
TEAR = 0.3  # the cost of dragging a seam out of line, as if the surface moved by this share of the edge
FEWEST = 12  # triangles that a mesh keeps while others have any to spare
LEAST_COSINE = 0.2  # between a triangle's normals before and after
BATCH = 8192  # edges costed at a time, so that their rows stay in the processor's cache
ROW, COLUMN = np.triu_indices(4)


@dataclass
class Soup:
    points: np.ndarray  # (vertices, 3)
    traits: np.ndarray  # (vertices, n): what else should not be smeared, such as weights; about 0 to 1
    mesh_of: np.ndarray  # (vertices,)
    copies: np.ndarray  # (meshes,): how many times each is drawn
    vertex_of: np.ndarray  # (wedges,); a wedge that must follow a collapse is given its new vertex
    wedges: np.ndarray  # (triangles, 3)
    faces: np.ndarray  # (triangles,): which of the first triangles each one is

    def drawn(self) -> np.ndarray:
        return self.copies[self.mesh_of[self.vertex_of[self.wedges[:, 0]]]]

    def drop_slivers(self) -> None:
        a, b, c = self.vertex_of[self.wedges].T
        whole = (a != b) & (b != c) & (c != a)
        self.wedges, self.faces = self.wedges[whole], self.faces[whole]


def face_normals(points: np.ndarray, corners: np.ndarray) -> np.ndarray:
    """As long as twice the area."""
    a, b, c = (points.take(corners[:, i], axis=0) for i in range(3))
    return np.cross(b - a, c - a)


def _products(points: np.ndarray, last: np.ndarray) -> np.ndarray:
    full = np.column_stack([points, last])
    return full[:, ROW] * full[:, COLUMN]


def _quadrics(soup: Soup) -> tuple[np.ndarray, np.ndarray]:
    """For each vertex, the squared distance from the planes round it, by area; and that area."""
    points, corners = soup.points, soup.vertex_of[soup.wedges]
    normals = face_normals(points, corners)
    areas, normals = np.linalg.norm(normals, axis=1), unit(normals)
    quadrics = np.zeros((len(points), 10))

    def add(ends: np.ndarray, ways: np.ndarray, weights: np.ndarray) -> None:
        planes = _products(ways, -np.sum(ways * points[ends[:, 0]], axis=1)) * weights[:, None]
        for k in range(10):
            quadrics[:, k] += np.bincount(ends.ravel(), np.repeat(planes[:, k], ends.shape[1]), len(points))

    add(corners, normals, areas)
    start, end, size = soup.wedges.ravel(), np.roll(soup.wedges, -1, axis=1).ravel(), len(soup.vertex_of)
    open_ = np.flatnonzero(~np.isin(start * size + end, end * size + start))
    ends = soup.vertex_of[np.column_stack([start[open_], end[open_]])]
    along = points[ends[:, 1]] - points[ends[:, 0]]
    add(ends, unit(np.cross(along, normals[open_ // 3])), OUTLINE * np.sum(along**2, axis=1))
    return quadrics * np.where(ROW == COLUMN, 1, 2), np.bincount(
        corners.ravel(), areas.repeat(3), len(points)
    )


def _squared_gaps(rows: np.ndarray, a: np.ndarray, b: np.ndarray) -> np.ndarray:
    gaps = rows.take(a, axis=0) - rows.take(b, axis=0)
    return np.einsum("ij,ij->i", gaps, gaps)


def _distinct(keys: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    keys = np.sort(keys)
    first = np.flatnonzero(np.diff(keys, prepend=-1))
    return keys[first], np.diff(first, append=len(keys))


def _reversed(counts: np.ndarray, edges: np.ndarray, size: int) -> np.ndarray:
    """Each edge's count as taken from its other end. Nearly all are 1, and need no search."""
    result, several = np.ones_like(counts), counts > 1
    start, end = np.divmod(edges[several], size)
    result[np.searchsorted(edges, end * size + start)] = counts[several]
    return result


def collapse(soup: Soup, budget: int) -> None:
    soup.drop_slivers()
    quadrics, areas = _quadrics(soup)
    places = _products(soup.points, np.ones(len(soup.points)))
    size, random = len(soup.points), np.random.default_rng(0)
    refusals = np.zeros(0, np.int64)  # edges that would have folded the surface
    while (excess := int(soup.drawn().sum()) - budget) > 0:
        corners = soup.vertex_of[soup.wedges]
        here, there = soup.wedges.ravel(), np.roll(soup.wedges, -1, axis=1).ravel()
        here, there = np.concatenate([here, there]), np.concatenate([there, here])
        reached = soup.vertex_of[there]
        # An edge keeps seams if each wedge of its start has a triangle along it, and so a wedge to become.
        reach, _ = _distinct(here * size + reached)
        edges, served = _distinct(soup.vertex_of[reach // size] * size + reach % size)
        start, end = edges // size, edges % size
        sides = np.bincount(soup.vertex_of[np.flatnonzero(np.bincount(here))], minlength=size)
        # Nor may the seam end at its start, leaving one wedge with two to become.
        tears = served < np.maximum(sides[start], _reversed(served, edges, size))
        costs = np.empty(len(edges))
        for some in (slice(first, first + BATCH) for first in range(0, len(edges), BATCH)):
            a, b = start[some], end[some]
            drag = 1e-5 + _squared_gaps(soup.traits, a, b) + TEAR**2 * tears[some]
            costs[some] = np.abs(np.einsum("ij,ij->i", quadrics.take(a, axis=0), places.take(b, axis=0)))
            costs[some] += areas[a] * _squared_gaps(soup.points, a, b) * drag
        small = np.bincount(soup.mesh_of[corners[:, 0]], minlength=len(soup.copies)) <= FEWEST
        at = np.minimum(np.searchsorted(edges, refusals), len(edges) - 1)
        refused = np.zeros(len(edges), bool)
        refused[at[edges[at] == refusals]] = True
        costs[small[soup.mesh_of[start]]] += 1e3
        costs[refused] += 1e6
        firsts = np.flatnonzero(np.diff(start, prepend=-1))
        least = np.minimum.reduceat(costs, firsts)
        best = np.flatnonzero(costs == np.repeat(least, np.diff(firsts, append=len(costs))))
        best = best[np.diff(start[best], prepend=-1) > 0]
        tried = min(int(len(best) * CHEAPEST) + 1, (excess + 1) // 2 + len(best) // 50)
        best = best[np.argsort(costs[best], kind="stable")[:tried]]
        # Dear ones wait: once the cheap ones are done, more that are cheap may have come free.
        best = best[costs[best] <= LEAP * costs[best[len(best) // 4]]]
        # A last resort, such as a fold, waits until nothing else is left.
        best = best[costs[best] < next(limit for limit in (1e3, 1e6, np.inf) if costs[best[0]] < limit)]
        best = best[_apart(start[best], start, end, size, random)]
        target = np.arange(size)
        target[start[best]] = end[best]
        bad = _folds(soup.points, corners, target, edges)[start[best]] & ~refused[best]
        refused[best[bad]] = True
        best = best[~bad]
        saved = np.cumsum(2 * soup.copies[soup.mesh_of[start[best]]])
        best = best[: np.searchsorted(saved, excess) + 1]
        target = np.arange(size)
        target[start[best]] = end[best]
        changed = np.zeros(size, bool)
        changed[end[target[start] != start]] = True
        refusals = edges[refused & ~changed[start]]
        np.add.at(quadrics, end[best], quadrics[start[best]])
        np.add.at(areas, end[best], areas[start[best]])
        becomes = np.arange(len(soup.vertex_of))
        along = target[soup.vertex_of][here] == reached
        becomes[here[along]] = there[along]
        soup.wedges, soup.vertex_of = becomes[soup.wedges], target[soup.vertex_of]
        soup.drop_slivers()


def _apart(
    wanted: np.ndarray, start: np.ndarray, end: np.ndarray, size: int, random: np.random.Generator
) -> np.ndarray:
    """Which of these vertices can move at once: no two may be neighbours."""
    rank = np.zeros(size, np.int64)
    rank[wanted] = random.permutation(len(wanted)) + 1
    chosen = np.zeros(size, bool)
    for _ in range(3):
        both = (rank[start] > 0) & (rank[end] > 0)
        start, end = start[both], end[both]
        wins = rank > 0
        wins[start[rank[start] < rank[end]]] = False
        chosen |= wins
        rank[wins] = rank[end[wins[start]]] = 0
    return chosen[wanted]


def _folds(points: np.ndarray, corners: np.ndarray, target: np.ndarray, edges: np.ndarray) -> np.ndarray:
    """For each vertex, whether going to its target turns a triangle over or pinches the surface."""
    size = len(points)
    moving = target != np.arange(size)
    corners = corners[moving[corners[:, 0]] | moving[corners[:, 1]] | moving[corners[:, 2]]]
    movers, moved = corners[moving[corners]], target[corners]
    stays = (moved != np.roll(moved, 1, axis=1)).all(axis=1)
    before, after = (unit(face_normals(points, each[stays])) for each in (corners, moved))
    bad = np.zeros(size, bool)
    bad[movers[stays][(np.sum(before * after, axis=1) < LEAST_COSINE) & before.any(axis=1)]] = True
    # The two ends may share no neighbour but those across the edge's own triangles.
    start, end = np.divmod(edges[moving[edges // size]], size)
    onward = target[start] * size + end
    shared = edges[np.minimum(np.searchsorted(edges, onward), len(edges) - 1)] == onward
    return bad | (np.bincount(start[shared], minlength=size) > np.bincount(movers[~stays], minlength=size))
