"""How a mesh's triangles join, once vertices split for UVs, normals or materials are one again."""

import numpy as np

from ..core.graph import components
from ..core.model import Mesh

GRID = 1 << 20  # vertices in the same cell of this many along the mesh's longest side are one
FLAT = 1e-7  # a triangle lower than this share of its mesh's size has no area that float32 can hold


class Topology:
    """Vertices and triangles are numbered through the mesh's primitives in order."""

    def __init__(self, mesh: Mesh) -> None:
        positions = [primitive.attributes["POSITION"] for primitive in mesh.primitives]
        starts = np.cumsum([0, *map(len, positions)])
        self.triangles = np.vstack(
            [p.triangles.astype(np.int64) + start for p, start in zip(mesh.primitives, starts, strict=False)]
        )
        points = np.ascontiguousarray(np.vstack(positions).T, float)
        points -= points.min(axis=1, keepdims=True, initial=np.inf)
        points /= points.max(initial=0) or 1.0
        x, y, z = np.rint(points * GRID).astype(np.int64)
        welded = np.unique(x << 42 | y << 21 | z, return_inverse=True)[1][self.triangles]

        a, b, c = (points.take(corner, axis=1) for corner in self.triangles.T)
        normals = np.cross(b - a, c - a, axis=0)
        self.areas = np.linalg.norm(normals, axis=0)
        self.volumes = (normals * a).sum(axis=0)
        longest = np.maximum(np.linalg.norm(b - a, axis=0), np.linalg.norm(c - a, axis=0))
        self.degenerate = self.areas <= FLAT * longest

        # Side 3t + i of triangle t runs from its corner i to the next.
        start, end = welded.ravel(), np.roll(welded, -1, axis=1).ravel()
        sides = np.flatnonzero(np.repeat((start != end).reshape(-1, 3).all(axis=1), 3))
        edges = (np.minimum(start, end) << 32 | np.maximum(start, end))[sides]
        order = np.argsort(edges)
        sides, edges = sides[order], edges[order]
        firsts = np.flatnonzero(np.diff(edges, prepend=-1))
        shared = firsts[np.diff(firsts, append=len(edges)) == 2]
        # The two sides of each edge that exactly two triangles share.
        self.joins = np.array([sides[shared], sides[shared + 1]])
        self.agree = start[self.joins[0]] != start[self.joins[1]]

    def seams(self) -> np.ndarray:
        """(pairs, 2): vertices that are stored apart but are one point of the surface."""
        starts, ends = self.triangles.ravel(), np.roll(self.triangles, -1, axis=1).ravel()
        one, other = self.joins[:, self.agree]
        pairs = np.column_stack([np.r_[starts[one], ends[one]], np.r_[ends[other], starts[other]]])
        return pairs[pairs[:, 0] != pairs[:, 1]]

    def inside_out(self) -> np.ndarray:
        """For each triangle: whether it faces into a closed shell, or against most of an open one."""
        count = len(self.triangles)
        a, b = self.joins // 3
        patch = components(count, a[self.agree], b[self.agree])
        # Each patch has a front (2p) and a back (2p + 1). Where two disagree, a front continues a back.
        p, q = 2 * patch[a[~self.agree]], 2 * patch[b[~self.agree]]
        face = components(2 * count, np.r_[p, p + 1], np.r_[q + 1, q])
        front, back = face[2 * patch], face[2 * patch + 1]
        shell, way = np.minimum(front, back), np.sign(back - front)
        closed = np.bincount(shell, 3 - np.bincount(np.r_[a, b], minlength=count)) == 0
        volume, area = np.bincount(shell, way * self.volumes), np.bincount(shell, way * self.areas)
        solid = closed & (np.abs(volume) > FLAT * np.bincount(shell, self.areas))
        # A card with a face on each side is closed but holds nothing, and has no wrong side.
        outward = np.where(solid, np.sign(volume), np.where(area < 0, -1, 1))
        return (way * outward[shell] < 0) & ~self.degenerate
