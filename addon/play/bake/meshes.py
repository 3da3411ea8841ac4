"""Meshes that a game rewrites. Moving points become shape keys, and fresh paint a copy that is swapped in."""

from collections.abc import Callable, Iterator
from typing import Any

import bpy
import numpy as np

from .keys import Track, key_pose, key_shapes, read, switched

MOST_SHAPES = 40  # shape keys of one copy; then another takes over
_WHOLE, _PATCH = 8000, 2000  # faces: a mesh with more is cut into patches, so that a crater copies little
_SAME_CHANGE = 4  # frames between two repaintings that are one change
_NEAR = 4e-4  # of its own size: how far a copy's points may be from the game's

Add = Callable[[Any], Any]  # makes an object for a mesh


def points_of(mesh: Any) -> np.ndarray:
    return read(mesh.attributes["position"].data, "vector", 3) if mesh.vertices else np.zeros((0, 3), "f")


def paint_of(mesh: Any) -> np.ndarray:
    return read(mesh.uv_layers[0].uv, "vector", 2) if mesh.uv_layers else np.zeros((len(mesh.loops), 2), "f")


class Faces:
    """How a mesh is put together, from which some of its faces can be made again."""

    def __init__(self, mesh: Any) -> None:
        self.mesh = mesh
        self.corners = read(mesh.loops, "vertex_index", 1, np.int32)[:, 0]
        self.starts, self.sizes, self.materials = (
            read(mesh.polygons, name, 1, np.int32)[:, 0]
            for name in ("loop_start", "loop_total", "material_index")
        )
        self.smooth = read(mesh.polygons, "use_smooth", 1, bool)[:, 0]


class Patch:
    def __init__(self, whole: Faces, faces: np.ndarray) -> None:
        self._whole, self.faces = whole, faces
        sizes = whole.sizes[faces]
        self._starts = np.cumsum(sizes) - sizes
        self.loops = np.repeat(whole.starts[faces] - self._starts, sizes) + np.arange(sizes.sum())
        self.vertices, self._corners = np.unique(whole.corners[self.loops], return_inverse=True)

    def mesh(self, points: np.ndarray, paint: np.ndarray, normals: np.ndarray | None = None) -> Any:
        whole = self._whole
        mesh: Any = bpy.data.meshes.new(whole.mesh.name)
        mesh.vertices.add(len(points))
        mesh.loops.add(len(self.loops))
        mesh.polygons.add(len(self.faces))
        mesh.vertices.foreach_set("co", points.astype("f").ravel())
        mesh.loops.foreach_set("vertex_index", self._corners.astype(np.int32))
        mesh.polygons.foreach_set("loop_start", self._starts.astype(np.int32))
        mesh.polygons.foreach_set("material_index", whole.materials[self.faces])
        mesh.polygons.foreach_set("use_smooth", whole.smooth[self.faces])
        mesh.uv_layers.new().uv.foreach_set("vector", paint.astype("f").ravel())
        for material in whole.mesh.materials:
            mesh.materials.append(material)
        mesh.update(calc_edges=True)
        if normals is not None:
            mesh.normals_split_custom_set(normals.tolist())
        return mesh


class Morph:
    """A shape over time, as its first form plus a weighted sum of as few changes as will do.

    A change is added only when those so far cannot make a frame's shape, so waves take a handful however
    long they roll, and a crater about one.
    """

    def __init__(self, frame: int, points: np.ndarray, paint: np.ndarray, normals: Any = None) -> None:
        self.start, self.paint, self.normals = frame, paint, normals
        self.first = self.last = points
        self._changes = np.zeros((0, points.size))  # at right angles to each other, and of unit length
        self._weights = {frame: np.zeros(0)}

    @property
    def full(self) -> bool:
        return len(self._changes) >= MOST_SHAPES

    def see(self, frame: int, points: np.ndarray) -> None:
        self.last, moved = points, (points - self.first).ravel().astype(float)
        weights = self._changes @ moved
        left = moved - weights @ self._changes
        if abs(left).max() > max(_NEAR * min(np.ptp(points, axis=0).max(), 10), 2e-5):
            length = np.linalg.norm(left)
            self._changes, weights = np.vstack([self._changes, left / length]), np.append(weights, length)
        self._weights[frame] = weights

    def build(self, patch: Patch, add: Add) -> Any:
        mesh = patch.mesh(self.last, self.paint, self.normals)  # normals are kept relative to the faces
        mesh.vertices.foreach_set("co", self.first.astype("f").ravel())
        mesh.update()
        thing = add(mesh)
        if not len(self._changes):
            return thing
        table = np.zeros((len(self._weights), len(self._changes)))
        for row, weights in zip(table, self._weights.values(), strict=True):
            row[: len(weights)] = weights
        extremes = abs(table).max(axis=0)
        thing.shape_key_add(name="Basis")
        for n, (change, most) in enumerate(zip(self._changes, extremes, strict=True)):
            shape = thing.shape_key_add(name=f"Change {n + 1}", from_mix=False)
            shape.data.foreach_set("co", (self.first.ravel() + change * most).astype("f"))
            shape.slider_min = -1
        key_shapes(mesh, Track(np.array(list(self._weights)), table / extremes))
        return thing


class Changing:
    """Watches one mesh, which may turn out never to change."""

    def __init__(self, frame: int, mesh: Any, kept: Any) -> None:
        """`kept` is a copy of the mesh as it is now."""
        self._start, self._kept = frame, kept
        self._points, self._paint = points_of(mesh), paint_of(mesh)
        self._patches: list[Patch] = []
        self._copies: dict[Patch, list[Morph]] = {}
        self._painted: dict[Patch, int] = {}

    @property
    def changed(self) -> bool:
        return bool(self._copies)

    def see(self, frame: int, mesh: Any) -> None:
        points, paint = points_of(mesh), paint_of(mesh)
        if np.array_equal(points, self._points) and np.array_equal(paint, self._paint):
            return
        if not self._patches:
            self._cut()
        moved = (points != self._points).any(axis=1)
        repainted = (paint.view(np.int64) != self._paint.view(np.int64))[:, 0]
        normals = self._normals(mesh)
        for patch in self._patches:
            fresh = repainted[patch.loops].any()
            if not (fresh or moved[patch.vertices].any()):
                continue
            if patch not in self._copies:
                self._copies[patch] = [Morph(self._start, *self._of(patch, *self._first))]
            copies, now = self._copies[patch], self._of(patch, points, paint, normals)
            # Paint that goes on changing takes one copy, which shows how it ends.
            if copies[-1].full or (fresh and frame - self._painted.get(patch, -np.inf) > _SAME_CHANGE):
                copies.append(Morph(frame, *now))
            copies[-1].see(frame, now[0])
            copies[-1].paint, copies[-1].normals = now[1:]
            if fresh:
                self._painted[patch] = frame
        self._points, self._paint = points, paint

    def build(self, add: Add) -> None:
        if still := [patch.faces for patch in self._patches if patch not in self._copies]:
            rest = Patch(self._faces, np.sort(np.concatenate(still)))
            add(rest.mesh(*self._of(rest, *self._first)))
        for patch, copies in self._copies.items():
            for copy, following in zip(copies, [*copies[1:], None], strict=True):
                ends = [(following.start, False)] if following else []
                key_pose(copy.build(patch, add), switched([(copy.start, True), *ends]))

    def _cut(self) -> None:
        faces = self._faces = Faces(self._kept)
        every, places = np.arange(len(faces.starts)), self._points[faces.corners[faces.starts]]
        self._patches = [
            Patch(faces, some) for some in (_halved(every, places) if len(every) > _WHOLE else [every])
        ]
        self._first = self._points, self._paint, self._normals(self._kept)

    def _normals(self, mesh: Any) -> np.ndarray | None:
        """Patches need those of the whole, or their seams would show."""
        if mesh.has_custom_normals or (len(self._patches) > 1 and self._faces.smooth.any()):
            return read(mesh.corner_normals, "vector", 3)
        return None

    @staticmethod
    def _of(patch: Patch, points: np.ndarray, paint: np.ndarray, normals: Any) -> tuple[Any, Any, Any]:
        return points[patch.vertices], paint[patch.loops], None if normals is None else normals[patch.loops]


def _halved(faces: np.ndarray, places: np.ndarray) -> Iterator[np.ndarray]:
    if len(faces) <= _PATCH:
        yield np.sort(faces)
        return
    own = places[faces]
    for half in np.array_split(faces[np.argsort(own[:, np.ptp(own, axis=0).argmax()], kind="stable")], 2):
        yield from _halved(half, places)
