"""Where a model's nodes and vertices are during a clip, computed as a glTF viewer does."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from . import transforms
from .model import Clip, Model, Node, Primitive, Track

# Skinning many frames of a dense mesh at once would take gigabytes; measures thin it to this.
SAMPLE_VERTICES = 12_000
# A node that moves vertices: its index, those vertices, their weights, their places in it.
_Pull = tuple[int, np.ndarray, np.ndarray, np.ndarray]


def frames(clip: Clip | None, rate: float = 30.0, most: int = 61) -> np.ndarray:
    """Even times through a clip, both ends included."""
    if clip is None:
        return np.zeros(1)
    return np.linspace(0.0, clip.duration, min(most, max(2, round(clip.duration * rate) + 1)))


def sample(track: Track, times: np.ndarray) -> np.ndarray:
    cubic = track.interpolation == "CUBICSPLINE"
    keys, values = track.times, track.values[1::3] if cubic else track.values
    before = np.maximum(np.searchsorted(keys, times, side="right") - 1, 0)
    if len(keys) == 1 or track.interpolation == "STEP":
        return values[before]
    after = np.minimum(before + 1, len(keys) - 1)
    span = keys[after] - keys[before]
    share = np.clip((times - keys[before]) / np.maximum(span, 1e-9), 0, 1)
    down = (-1, *[1] * (values.ndim - 1))  # several tracks' values may lie side by side
    a, b, t = values[before], values[after], share.reshape(down)
    if cubic:
        leaving, arriving = track.values[2::3][before], track.values[0::3][after]
        bend = span.reshape(down) * t * (1 - t) * ((1 - t) * leaving - t * arriving)
        curve = a + (b - a) * t * t * (3 - 2 * t) + bend
        return transforms.unit(curve) if track.path == "rotation" else curve
    return transforms.slerp(a, b, t[..., 0]) if track.path == "rotation" else a + (b - a) * t


def _keyed_alike(tracks: Iterable[Track]) -> Iterable[list[Track]]:
    """Most of a clip's tracks share their times, and are sampled at the cost of one."""
    groups: dict[tuple[str, str, int, bytes], list[Track]] = {}
    for track in tracks:
        key = track.path, track.interpolation, len(track.times), track.times.tobytes()
        groups.setdefault(key, []).append(track)
    return groups.values()


def world_matrices(model: Model, clip: Clip | None = None, times: ArrayLike = (0.0,)) -> np.ndarray:
    """(times, nodes, 4, 4), in the order of `model.nodes`. Without a clip, the rest pose."""
    times = np.atleast_1d(np.asarray(times, float))
    index = {node: i for i, node in enumerate(model.nodes)}
    local = {
        path: np.tile(np.array([getattr(node, path) for node in model.nodes], float), (len(times), 1, 1))
        for path in ("translation", "rotation", "scale")
    }
    for tracks in _keyed_alike(track for track in (clip.tracks if clip else ()) if track.path in local):
        together = replace(tracks[0], values=np.stack([track.values for track in tracks], axis=1))
        local[together.path][:, [index[track.node] for track in tracks]] = sample(together, times)
    matrices = transforms.compose(**local)
    for i, node in enumerate(model.nodes):
        if node.parent is not None:
            matrices[:, i] = matrices[:, index[node.parent]] @ matrices[:, i]
    return matrices


def influences(primitive: Primitive) -> tuple[np.ndarray, np.ndarray]:
    """Joints and weights of each vertex, all sets side by side."""
    sets = sorted(name[len("JOINTS_") :] for name in primitive.attributes if name.startswith("JOINTS_"))
    joints = np.hstack([primitive.attributes[f"JOINTS_{n}"] for n in sets])
    return joints, np.hstack([primitive.attributes[f"WEIGHTS_{n}"] for n in sets])


def _as_slice(indices: np.ndarray) -> slice | np.ndarray:
    """Where they form a run, as a rigid mesh's do: a slice is many times as fast."""
    return slice(indices[0], indices[-1] + 1) if (np.diff(indices) == 1).all() else indices


def _weighted(pull: _Pull) -> tuple[int, slice | np.ndarray, np.ndarray]:
    """With each place as (x, y, z, 1) times its weight, ready for the mover's matrix."""
    mover, vertices, weights, local = pull
    weighted = np.empty((4, len(vertices)))
    np.multiply(local.T, weights, out=weighted[:3])
    weighted[3] = weights
    return mover, _as_slice(vertices), weighted.T


@dataclass(frozen=True)
class Piece:
    """One primitive as one node shows it, and its place in a Surface's arrays."""

    node: Node
    primitive: Primitive
    vertices: slice
    triangles: slice


class Surface:
    """Every triangle of a model in one array, skinned or rigid, ready to be posed.

    Morph targets count at their rest weights. Make a new one after changing the model.
    """

    def __init__(self, model: Model) -> None:
        self.model = model
        self.pieces: list[Piece] = []
        self._pulls: list[_Pull] = []
        index = {node: i for i, node in enumerate(model.nodes)}
        rest = world_matrices(model)[0]
        self._windings: list[np.ndarray] = []
        count, faces = 0, 0
        for node in model.nodes:
            for primitive in node.mesh.primitives if node.mesh else ():
                size, more = len(primitive.attributes["POSITION"]), len(primitive.triangles)
                self.pieces.append(
                    Piece(node, primitive, slice(count, count + size), slice(faces, faces + more))
                )
                self._bind(node, primitive, count, index)
                mirrored = np.linalg.det(rest[index[node], :3, :3]) < 0
                self._windings.append(primitive.triangles[:, :: -1 if mirrored else 1])
                count, faces = count + size, faces + more
        self.vertex_count = count

    @cached_property
    def triangles(self) -> np.ndarray:
        triangles = np.empty((sum(map(len, self._windings)), 3), np.int64)
        for piece, own in zip(self.pieces, self._windings, strict=True):
            triangles[piece.triangles] = own.astype(np.int64) + piece.vertices.start
        return triangles

    @cached_property
    def owners(self) -> np.ndarray:
        """The node that moves each vertex most."""
        owners, strongest = np.zeros(self.vertex_count, np.int64), np.zeros(self.vertex_count)
        for mover, vertices, weights, _ in self._pulls:
            stronger = weights > strongest[vertices]
            owners[vertices[stronger]] = mover
            strongest[vertices[stronger]] = weights[stronger]
        return owners

    def _bind(self, node: Node, primitive: Primitive, first: int, index: dict[Node, int]) -> None:
        points = primitive.attributes["POSITION"].astype(float)
        for weight, target in zip(node.mesh.weights if node.mesh else (), primitive.targets, strict=False):
            if weight and "POSITION" in target:
                points += weight * target["POSITION"]
        loose = np.arange(len(points))
        if node.skin and "JOINTS_0" in primitive.attributes:
            joints, weights = influences(primitive)
            totals = weights.sum(axis=1)
            loose = np.flatnonzero(~(totals > 0))
            rows, columns = np.nonzero(weights > 0)
            # A vertex may name one joint twice; each (joint, vertex) pair must appear once.
            pairs, pair = np.unique(
                joints[rows, columns].astype(np.int64) * len(points) + rows, return_inverse=True
            )
            shares = np.bincount(pair, weights[rows, columns] / totals[rows])
            ends = np.searchsorted(pairs, np.arange(len(node.skin.joints) + 1) * len(points))
            for j, joint in enumerate(node.skin.joints):
                if ends[j] < ends[j + 1]:
                    own = pairs[ends[j] : ends[j + 1]] % len(points)
                    local = transforms.apply(node.skin.inverse_binds[j], points[own])
                    self._pulls.append((index[joint], own + first, shares[ends[j] : ends[j + 1]], local))
        if len(loose):
            self._pulls.append((index[node], loose + first, np.ones(len(loose)), points[_as_slice(loose)]))

    def through(self, clip: Clip | None, times: ArrayLike, only: np.ndarray | None = None) -> np.ndarray:
        """(times, vertices, 3) in world space; `only` picks distinct vertices, in the order given."""
        matrices = world_matrices(self.model, clip, times)
        if only is None or np.array_equal(only, np.arange(self.vertex_count)):
            count, pulls = self.vertex_count, self._weighted_pulls
        else:
            count, pulls = len(only), map(_weighted, self._pulls_on(only))
        points = np.zeros((count, len(matrices) * 3), np.float32)
        for mover, vertices, weighted in pulls:
            points[vertices] += weighted @ matrices[:, mover, :3].reshape(-1, 4).T
        return points.reshape(count, len(matrices), 3).transpose(1, 0, 2)

    @cached_property
    def _weighted_pulls(self) -> list[tuple[int, slice | np.ndarray, np.ndarray]]:
        return [*map(_weighted, self._pulls)]

    def _pulls_on(self, only: np.ndarray) -> Iterator[_Pull]:
        """With each vertex numbered by its place in `only`."""
        place = np.full(self.vertex_count, -1)
        place[only] = np.arange(len(only))
        for mover, vertices, weights, local in self._pulls:
            if len(wanted := np.flatnonzero(place[vertices] >= 0)):
                yield mover, place[vertices[wanted]], weights[wanted], local[wanted]

    def straying(self, clip: Clip | None, times: np.ndarray, few: np.ndarray) -> np.ndarray:
        """The most that each vertex is, at those times, from going straight between a few of them."""
        matrices = world_matrices(self.model, clip, times)[:, :, :3]
        shares = np.array([np.interp(times, few, one) for one in np.eye(len(few))]).T
        straight = np.tensordot(shares, matrices[np.searchsorted(times, few)], 1)
        errors, most = np.linalg.norm(matrices - straight, axis=2).max(axis=0), np.zeros(self.vertex_count)
        for mover, vertices, weighted in self._weighted_pulls:
            most[vertices] += np.abs(weighted) @ errors[mover]
        return most

    def at(self, clip: Clip | None = None, time: float = 0.0) -> np.ndarray:
        """(vertices, 3) in world space at one moment."""
        return self.through(clip, [time])[0]

    def thinned(self) -> np.ndarray:
        """Vertices that stand for the whole when sampling many frames: all, unless there are very many."""
        if self.vertex_count <= SAMPLE_VERTICES:
            return np.arange(self.vertex_count)
        keep = [np.linspace(0, self.vertex_count - 1, SAMPLE_VERTICES).astype(np.int64)]
        ways = np.mgrid[-1:2, -1:2, -1:2].reshape(3, -1)
        # Each bone's outermost vertices too, so that a claw or the tip of a tail is never lost.
        keep += [vertices[(ways.T @ local.T).argmax(axis=1)] for _, vertices, _, local in self._pulls]
        return np.unique(np.concatenate(keep))

    def part(self, node: Node, with_children: bool = False) -> np.ndarray:
        """The vertices that a bone or object moves most."""
        nodes = self.model.nodes
        inside = np.array([node in other.lineage() if with_children else node is other for other in nodes])
        return np.flatnonzero(inside[self.owners])
