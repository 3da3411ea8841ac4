"""glTF's accessors and primitives as numpy arrays."""

import numpy as np

from ..core.findings import Refusal
from ..core.glb import COMPONENTS, WIDTHS
from ..core.model import Json
from .gltf_file import GltfFile
from .intake import MAX_TRIANGLES

TRIANGLES, STRIP, FAN = 4, 5, 6
_MOST_NUMBERS = 250_000_000


def too_many_triangles(name: str, count: int) -> Refusal:
    return Refusal(
        f"{name} has {count:,} triangles or more; the limit is {MAX_TRIANGLES:,}.",
        "Decimate it first.",
        "file.too_large",
    )


def raw(file: GltfFile, index: int) -> np.ndarray:
    """(count, width), in the type that it is stored in."""
    row = file.row("accessors", index)
    dtype, shape = np.dtype(COMPONENTS[row["componentType"]]), (row["count"], WIDTHS[row["type"]])
    if row["count"] > 3 * MAX_TRIANGLES:
        raise too_many_triangles(file.path.name, row["count"] // 3)
    # An accessor may have no data behind it, or be used many times, so the file's size bounds nothing.
    file.unpacked += shape[0] * shape[1]
    if file.unpacked > _MOST_NUMBERS:
        message = f"{file.path.name} unpacks to over {_MOST_NUMBERS:,} numbers, which is the limit."
        raise Refusal(message, "Decimate it, or remove some shape keys.", "file.too_large")
    if "bufferView" in row:
        stride = file.row("bufferViews", row["bufferView"]).get("byteStride") or dtype.itemsize * shape[1]
        view = file.view(row["bufferView"])
        array = np.ndarray(shape, dtype, view, row.get("byteOffset", 0), (stride, dtype.itemsize)).copy()
    else:
        array = np.zeros(shape, dtype)
    if sparse := row.get("sparse"):
        where = _packed(
            file, sparse["indices"], COMPONENTS[sparse["indices"]["componentType"]], sparse["count"]
        )
        array[where] = _packed(file, sparse["values"], dtype, len(where) * shape[1]).reshape(-1, shape[1])
    return array


def _packed(file: GltfFile, row: Json, dtype: np.dtype | str, count: int) -> np.ndarray:
    return np.frombuffer(file.view(row["bufferView"]), dtype, count, row.get("byteOffset", 0))


def floats(file: GltfFile, index: int) -> np.ndarray:
    array = raw(file, index)
    if file.row("accessors", index).get("normalized") and array.dtype.kind != "f":
        return np.maximum(array.astype(np.float32) / np.iinfo(array.dtype).max, -1)
    return array.astype(np.float32, copy=False)


def attributes(file: GltfFile, table: Json) -> dict[str, np.ndarray]:
    return {
        name: raw(file, index).astype(np.uint16) if name.startswith("JOINTS_") else floats(file, index)
        for name, index in table.items()
    }


def triangles(file: GltfFile, primitive: Json, vertex_count: int) -> np.ndarray:
    order = raw(file, primitive["indices"]).ravel() if "indices" in primitive else np.arange(vertex_count)
    order = order.astype(np.uint32)
    if len(order) and order.max() >= vertex_count:
        raise ValueError("a triangle names a vertex that is not there")
    mode = primitive.get("mode", TRIANGLES)
    if mode == TRIANGLES or len(order) < 3:
        return order[: len(order) // 3 * 3].reshape(-1, 3)
    if mode == FAN:
        return np.column_stack([np.full(len(order) - 2, order[0]), order[1:-1], order[2:]])
    strip = np.column_stack([order[:-2], order[1:-1], order[2:]])
    strip[1::2] = strip[1::2, ::-1]
    # Strips repeat a vertex to jump from one run to the next.
    return strip[(strip != np.roll(strip, 1, axis=1)).all(axis=1)]
