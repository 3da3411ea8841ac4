"""Weights from distance through the body, so that a hand beside a thigh does not drag it."""

import numpy as np

from ...core.graph import components
from ...core.transforms import unit
from ...modelling.rig import strongest
from .anatomy import Anatomy, NotABiped

_BLEND = 0.045  # of the height: a bone that is this much further off than the nearest has no pull
_KIN = 2  # bones more joints apart than this never share a vertex
_STRANGERS = 4  # nor, beyond this, an edge
_MAJORITY = 0.6
_BATCH = 1 << 15


def skin(anatomy: Anatomy, points: np.ndarray, triangles: np.ndarray) -> dict[str, np.ndarray]:
    """JOINTS_0 and WEIGHTS_0 for each point, in the order of the anatomy's bones."""
    volume, kin = anatomy.volume, _within(anatomy, _KIN)
    pulls = _pulls(anatomy)
    owners = pulls.argmax(axis=1)
    pulls[:-1] *= kin[owners[:-1]]
    # Vertices that are split for UVs or normals are weighted as one, or the seam would open.
    places = volume.to_cells(points)
    x, y, z = np.rint(places * 1000).astype(np.int64).T
    _, first, welded = np.unique(x << 42 | y << 21 | z, return_index=True, return_inverse=True)
    places, triangles = places[first], welded[triangles]
    # Where two limbs touch, a cell holds both; the flesh behind a vertex says whose it is.
    behind = volume.at(places - 1.2 * _normals(places, triangles))
    limbs = owners[np.where(behind < len(volume.places), behind, volume.at(places))]
    parts = []
    for start in range(0, len(places), _BATCH):
        some = slice(start, start + _BATCH)
        low, table = np.floor(places[some]), 0
        for corner in np.ndindex(2, 2, 2):
            share = (1 - np.abs(places[some] - low - corner)).prod(axis=1).astype(np.float32)
            table = table + share[:, None] * pulls[volume.at(low + corner)]
        table = table * kin[limbs[some]] + 1e-4 * np.eye(len(kin), dtype=np.float32)[limbs[some]]
        parts.append(strongest(table / table.sum(axis=1, keepdims=True)))
    weights = {name: np.vstack([part[name] for part in parts]) for name in parts[0]}
    sources = _untangled(anatomy, weights["JOINTS_0"][:, 0], triangles)[welded]
    return {name: values[sources] for name, values in weights.items()}


def _untangled(anatomy: Anatomy, owners: np.ndarray, triangles: np.ndarray) -> np.ndarray:
    """Whose weights each vertex takes. A patch of a hand that went to the leg beside it is won back."""
    related = _within(anatomy, _STRANGERS)
    a, b = triangles.ravel(), np.roll(triangles, 1, axis=1).ravel()
    parts = [name.partition(".")[0] for name in anatomy.bones]
    resting = np.outer(np.isin(parts, ("forearm", "hand")), np.isin(parts, ("hips", "spine")))
    sources, sound = np.arange(len(owners)), (related & ~(resting | resting.T))[owners[a], owners[b]]
    if sound.all():
        return sources
    patch = components(len(owners), a[sound], b[sound])
    a, b, sound = np.r_[a, b], np.r_[b, a], np.r_[sound, sound]
    rank = np.bincount(patch)[patch] * len(patch) + patch
    lost = np.isin(patch, patch[a[~sound & (rank[a] < rank[b])]])
    lost = _outvoted(anatomy, owners, components(len(owners), a, b), a[~sound], lost)
    to, beside = a[lost[a]], b[lost[a]]
    while (edge := ~lost[beside]).any():
        sources[to[edge]], lost[to[edge]] = sources[beside[edge]], False
        to, beside = to[lost[to]], beside[lost[to]]
    one, other = owners[sources[a]], owners[sources[b]]
    if (fused := ~related[one, other]).any():
        names = [list(anatomy.bones)[bones[fused.argmax()]] for bones in (one, other)]
        raise NotABiped(
            f"its {_spoken(names[0])} and {_spoken(names[1])} are one surface, which would tear",
            "Pose it with its arms out and its feet apart.",
        )
    return sources


def _outvoted(
    anatomy: Anatomy, owners: np.ndarray, piece: np.ndarray, torn: np.ndarray, lost: np.ndarray
) -> np.ndarray:
    """A separate piece that would tear, such as a glove, goes wholly to the limb that has most of it."""
    limbs = list(dict.fromkeys(bone.limb for bone in anatomy.bones.values()))
    limb = np.array([limbs.index(bone.limb) for bone in anatomy.bones.values()])[owners]
    pieces, piece = np.unique(piece, return_inverse=True)
    votes = np.bincount(piece * len(limbs) + limb, minlength=len(pieces) * len(limbs)).reshape(
        len(pieces), -1
    )
    winner = votes.argmax(axis=1)
    won = (winner != limbs.index("trunk")) & (votes.max(axis=1) > _MAJORITY * votes.sum(axis=1))
    return np.where(won[piece] & np.isin(piece, piece[torn]), limb != winner[piece], lost)


def _spoken(bone: str) -> str:
    part, _, side = bone.partition(".")
    return {"L": "left ", "R": "right "}.get(side, "") + part.replace("_", " ")


def _pulls(anatomy: Anatomy) -> np.ndarray:
    """(cells, bones), and a last row of zeros for the air."""
    volume, bones = anatomy.volume, anatomy.bones.values()
    blend = max(_BLEND * anatomy.height, 2)
    limit = float(volume.distances(np.concatenate([bone.core for bone in bones])).max()) + blend + 1
    far = np.column_stack([volume.distances(bone.core, limit=limit) for bone in bones])
    pulls = np.maximum(1 - (far - far.min(axis=1, keepdims=True)) / blend, 0) ** 2
    return np.vstack([pulls / pulls.sum(axis=1, keepdims=True), np.zeros(len(bones))]).astype(np.float32)


def _within(anatomy: Anatomy, joints: int) -> np.ndarray:
    """For each pair of bones, whether they are at most so many joints apart."""
    names = list(anatomy.bones)
    joined = np.array([[other in (name, anatomy.bones[name].parent) for other in names] for name in names])
    return np.linalg.matrix_power(joined | joined.T, joints)


def _normals(places: np.ndarray, triangles: np.ndarray) -> np.ndarray:
    a, b, c = places[triangles.T]
    faces = np.cross(b - a, c - a)
    sums = [np.bincount(triangles.ravel(), np.repeat(axis, 3), len(places)) for axis in faces.T]
    return unit(np.column_stack(sums))
