"""Blender's collections as numpy arrays."""

from typing import Any

import numpy as np

# Rows of Y-up points, times this, are Blender's.
TO_BLENDER = np.array([[1, 0, 0], [0, 0, 1], [0, -1, 0]], np.float32)


def read(items: Any, name: str, width: int = 1, dtype: type = np.float32) -> np.ndarray:
    flat = np.empty(len(items) * width, dtype)
    items.foreach_get(name, flat)
    return flat.reshape(-1, width) if width > 1 else flat


def positions(mesh: Any) -> np.ndarray:
    return read(mesh.attributes["position"].data, "vector", 3) if mesh.vertices else np.zeros((0, 3))


def corner_normals(mesh: Any) -> np.ndarray:
    return read(mesh.corner_normals, "vector", 3)


def fill_mesh(mesh: Any, points: np.ndarray, faces: np.ndarray) -> None:
    """The quickest way to give an empty mesh smooth faces, all of one size, on points in Blender's space."""
    mesh.vertices.add(len(points))
    mesh.loops.add(faces.size)
    mesh.polygons.add(len(faces))
    if faces.size:
        # Attributes are copied whole, where other properties are set one by one.
        mesh.attributes["position"].data.foreach_set("vector", points.astype(np.float32).ravel())
        mesh.attributes[".corner_vert"].data.foreach_set("value", faces.astype(np.int32).ravel())
        mesh.polygons.foreach_set("loop_start", np.arange(0, faces.size, faces.shape[1], dtype=np.int32))
    mesh.update(calc_edges=True)


def alike(*columns: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Groups equal rows, in the order met: the first row of each group, and each row's group."""
    # Sorting one 64-bit hash a row is ten times as fast as sorting the rows.
    hashes = np.zeros(len(columns[0]), np.uint64)
    for column in columns:
        words = (column + 0.0).astype(np.float32).view(np.uint32) if column.dtype.kind == "f" else column
        for word in words.reshape(len(hashes), -1).T:
            hashes = (hashes ^ word.astype(np.uint64)) * np.uint64(0x9E3779B97F4A7C15)
            hashes ^= hashes >> np.uint64(29)
    _, first, group = np.unique(hashes, return_index=True, return_inverse=True)
    order = np.argsort(first)
    return first[order], np.argsort(order)[group]
