"""A model's mesh as one of Blender's."""

from itertools import pairwise
from typing import Any

import numpy as np

from ...core.model import Mesh, Primitive
from ...core.pose import influences
from ..blender.arrays import TO_BLENDER, fill_mesh, read
from .materials import Materials

_MOST_LAYERS = 8
_FLAT = 0.9999999  # a face whose corners' normals are this like its own is shaded flat


def trimmed(mesh: Mesh) -> list[Primitive]:
    """Its primitives with only the vertices that they use, as several may share one long list."""
    parts = []
    for part in mesh.primitives:
        used = np.zeros(len(part.attributes["POSITION"]), bool)
        used[part.triangles] = True
        if not used.all():
            attributes = {name: array[used] for name, array in part.attributes.items()}
            part = Primitive(attributes, (np.cumsum(used) - 1)[part.triangles], part.material)
        parts.append(part)
    return parts


def fill(mesh: Any, parts: list[Primitive], materials: Materials, scale: float) -> None:
    firsts = np.cumsum([0, *(len(part.attributes["POSITION"]) for part in parts)])
    faces = np.vstack([part.triangles + first for part, first in zip(parts, firsts, strict=False)])
    sizes = [len(part.triangles) for part in parts]
    fill_mesh(mesh, _joined(parts, "POSITION", 3) @ TO_BLENDER * scale, faces)

    for n, name in enumerate(_layers(parts, "TEXCOORD")):
        uv = _joined(parts, name, 2)
        uv[:, 1] = 1 - uv[:, 1]
        layer = mesh.uv_layers.new(name=_numbered("UVMap", n), do_init=False)
        layer.uv.foreach_set("vector", uv.take(faces.ravel(), 0).ravel())
    for n, name in enumerate(_layers(parts, "COLOR")):
        layer = mesh.color_attributes.new(_numbered("Color", n), "BYTE_COLOR", "CORNER")
        layer.data.foreach_set("color", _joined(parts, name, 4, 1).take(faces.ravel(), 0).ravel())
        mesh.color_attributes.render_color_index = 0

    paints = [materials.get(p.material, "COLOR_0" in p.attributes) for p in parts if p.material]
    slots = {paint: n for n, paint in enumerate(dict.fromkeys(paints))}
    for paint in slots:
        mesh.materials.append(paint)
    _set_faces(mesh, "material_index", "INT", np.array([slots[p] for p in paints], np.int32).repeat(sizes))

    normals, own = _joined(parts, "NORMAL", 3) @ TO_BLENDER, read(mesh.polygon_normals, "vector", 3)
    flat = np.all([np.einsum("ij,ij->i", normals.take(c, 0), own) > _FLAT for c in faces.T], axis=0)
    bare = np.repeat(["NORMAL" not in part.attributes for part in parts], sizes)
    _set_faces(mesh, "sharp_face", "BOOLEAN", flat | bare)
    if _repeats(faces):
        mesh.validate()
    if not bare.all():
        mesh.normals_split_custom_set_from_vertices(normals)


def weigh(thing: Any, parts: list[Primitive], bones: list[str]) -> None:
    """Blender takes one weight at a time, but for any number of vertices."""
    groups, first = [thing.vertex_groups.new(name=name) for name in bones], 0
    for part in parts:
        joints, weights = influences(part)
        rows, columns = np.nonzero(weights)
        joints, shares = joints[rows, columns], weights[rows, columns]
        order = np.lexsort((shares, joints))
        joints, shares, vertices = joints[order], shares[order], (rows[order] + first).tolist()
        starts = np.flatnonzero(np.r_[True, (joints[1:] != joints[:-1]) | (shares[1:] != shares[:-1])])
        runs = pairwise([*starts.tolist(), len(vertices)])
        for joint, share, (a, b) in zip(joints[starts].tolist(), shares[starts].tolist(), runs, strict=True):
            groups[joint].add(vertices[a:b], share, "ADD")
        first += len(weights)


def _repeats(faces: np.ndarray) -> bool:
    """Whether a triangle may name a vertex twice, or be there twice. Blender's own search is slow."""
    a, b, c = faces.T.astype(np.uint64)
    low, high = np.minimum(np.minimum(a, b), c), np.maximum(np.maximum(a, b), c)
    keys = np.sort((low << np.uint64(42)) + (high << np.uint64(21)) + (a ^ b ^ c))
    return bool(((a == b) | (b == c) | (c == a)).any() or (keys[1:] == keys[:-1]).any())


def _joined(parts: list[Primitive], name: str, width: int, missing: float = 0) -> np.ndarray:
    tables = []
    for part in parts:
        tables.append(table := np.full((len(part.attributes["POSITION"]), width), missing, np.float32))
        if (given := part.attributes.get(name)) is not None:
            table[:, : given.shape[1]] = given
    return np.vstack(tables)


def _layers(parts: list[Primitive], kind: str) -> list[str]:
    names = (f"{kind}_{n}" for n in range(_MOST_LAYERS))
    return [name for name in names if any(name in part.attributes for part in parts)]


def _numbered(name: str, n: int) -> str:
    return f"{name}.{n:03}" if n else name


def _set_faces(mesh: Any, name: str, kind: str, values: np.ndarray) -> None:
    if values.any():
        mesh.attributes.new(name, kind, "FACE").data.foreach_set("value", values)
