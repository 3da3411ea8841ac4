"""Puts a level together from fitted assets, with its collision proxies and spawn points as data.

An asset may be an artist's, of any size and hierarchy, so everything here goes by measurement.
"""

from collections import Counter
from collections.abc import Callable, Container, Iterable
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from ..core import measure, transforms
from ..core.model import Json, Model, Node
from ..core.pose import Surface, sample

FORMAT = 1
_PAIRS = 250_000  # of a spot and a triangle, looked at in one go


@dataclass(frozen=True)
class Asset:
    """A model as it stands, in its own space."""

    model: Model
    points: np.ndarray
    triangles: np.ndarray
    offset: np.ndarray  # how far the model was moved to stand there

    @property
    def bounds(self) -> tuple[np.ndarray, np.ndarray]:
        return measure.bounds(self.points)

    def surface_at(self, spots: ArrayLike, axis: int = 1) -> np.ndarray:
        """Where the model is first met coming down an axis, at spots in the other two; NaN for a miss."""
        corners = self.points[self.triangles].astype(float)
        flat, depths = np.delete(corners, axis, axis=2), corners[..., axis]
        edges = (flat[:, 1:] - flat[:, :1]).transpose(0, 2, 1)
        # Written out, as LAPACK wakes its threads for each tiny matrix, which stalls a frame.
        (a, b), (c, d) = edges.transpose(1, 2, 0)
        facing = np.abs(area := a * d - b * c) > 1e-12
        unmix = (np.array([[d, -b], [-c, a]])[..., facing] / area[facing]).transpose(2, 0, 1)
        flat, depths = flat[facing], depths[facing]
        (left, near), (right, far) = flat.min(axis=1).T, flat.max(axis=1).T
        spots = np.asarray(spots, float).reshape(-1, 2)
        found, batch = np.full(len(spots), np.nan), 1 + _PAIRS // max(len(flat), 1)
        for start in range(0, len(spots), batch):
            u, v = spots[start : start + batch].T[..., None]
            within = (left <= u) & (u <= right) & (near <= v) & (v <= far)
            spot, close = np.unravel_index(np.flatnonzero(within), within.shape)
            shares = np.einsum("tij,tj->ti", unmix[close], spots[start + spot] - flat[close, 0])
            weights = np.column_stack([1 - shares.sum(axis=1), shares])
            hit = weights.min(axis=1) > -1e-9
            np.fmax.at(found, start + spot[hit], (weights * depths[close]).sum(axis=1)[hit])
        return found


class World:
    def __init__(self, asset: Callable[[str], Model], centred: Container[str] = (), **about: object) -> None:
        """The `centred` assets stand on the middle of their bounds, wherever their pivots are."""
        self._load, self._centred = asset, centred
        self._assets: dict[str, Asset] = {}
        self._shown: dict[Node, Asset] = {}
        self._counts: Counter[str] = Counter()
        self.model = Model([], extras={"format": FORMAT, **about, "colliders": [], "spawns": []})

    def asset(self, name: str) -> Asset:
        if name not in self._assets:
            model = self._load(name)
            surface = Surface(model)
            points = measure.standing(surface)
            offset = np.mean(measure.bounds(points), axis=0) * (-1, 0, -1) * (name in self._centred)
            self._assets[name] = Asset(model, points + offset, surface.triangles, offset)
            if model.credits:
                self.model.extras.setdefault("credits", {})[name] = model.credits
        return self._assets[name]

    def place(
        self,
        kind: str,
        asset: str,
        position: ArrayLike,
        yaw: float = 0.0,
        scale: ArrayLike = 1.0,
        parent: Node | None = None,
        **extras: object,
    ) -> Node:
        """A node named like "tree_07", with a copy of the asset's nodes beneath it. Meshes are shared."""
        holder = _stood(f"{kind}_{self._counts[kind]:02}", position, yaw)
        holder.parent, holder.scale = parent, np.full(3, scale, float)
        holder.extras = {"kind": kind, "asset": asset, **extras}
        self._counts[kind] += 1
        self._shown[holder] = self.asset(asset)
        self.model.nodes += [holder, *_copies(self._shown[holder], holder)]
        return holder

    def collider(self, node: Node, attached: Iterable[Node] = ()) -> None:
        """Records the box, along the world's axes, round a placed thing and those attached to it."""
        points = [transforms.apply(n.world_matrix(), self._shown[n].points) for n in (node, *attached)]
        low, high = measure.bounds(np.vstack(points))
        box = {"shape": "box", "min": _listed(low), "max": _listed(high)}
        self.model.extras["colliders"].append({"node": node.name, "kind": node.extras["kind"], **box})

    def spawn(self, name: str, position: ArrayLike, yaw: float = 0.0) -> None:
        node = _stood(f"spawn_{name}", position, yaw)
        node.extras = {"kind": "spawn"}
        self.model.nodes.append(node)
        row: Json = {"name": name, "node": node.name, "position": _listed(position), "yaw": yaw}
        self.model.extras["spawns"].append(row)


def _listed(point: ArrayLike) -> list[float]:
    return (np.round(np.asarray(point, float), 4) + 0.0).tolist()


def _stood(name: str, position: ArrayLike, yaw: float) -> Node:
    return Node(name, translation=np.array(position, float), rotation=transforms.euler(y=yaw))


def _copies(asset: Asset, holder: Node) -> list[Node]:
    """A model's nodes under a holder, uniquely named, in the pose in which it was measured."""
    model = asset.model
    copies: dict[Node, Node] = {}
    taken: set[str] = set()
    for node in model.nodes:
        name = f"{holder.name}_{node.name}"
        while name in taken:
            name += f"_{len(copies)}"
        taken.add(name)
        copies[node] = replace(node, name=name, parent=copies[node.parent] if node.parent else holder)
    for skin in model.skins:
        own = replace(skin, joints=[copies[joint] for joint in skin.joints])
        for copy in copies.values():
            copy.skin = own if copy.skin is skin else copy.skin
    clip = measure.standing_clip(model)
    for track in clip.tracks if clip else ():
        if track.path != "weights":
            setattr(copies[track.node], track.path, sample(track, np.zeros(1))[0])
    for root in model.roots:
        copies[root].translation = copies[root].translation + asset.offset
    return list(copies.values())
