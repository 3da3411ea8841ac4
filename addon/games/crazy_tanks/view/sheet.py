"""A mesh over the island's grid, repainted a part at a time."""

from typing import Any

import numpy as np

from ..models.ground import window
from ..sim.island import Box


class Sheet:
    def __init__(self, mesh: Any, uv: np.ndarray, used: np.ndarray | None = None) -> None:
        """`used` tells which points of the grid the mesh has, if not all of them."""
        self._mesh, self._uv = mesh, (uv * (1, -1) + (0, 1)).astype(np.float32)
        corners = np.empty(len(mesh.loops), np.int32)
        mesh.attributes[".corner_vert"].data.foreach_get("value", corners)
        self._corners = corners.astype(np.intp) if used is None else used[corners]
        # Faces come row by row, so the corners of some rows of the grid are one stretch of the list.
        rows = self._corners.reshape(-1, 3).min(axis=1) // uv.shape[1]
        self._starts = (3 * rows.searchsorted(np.arange(-1, len(uv) + 1))).tolist()
        self._pairs = self._uv.view(np.int64).ravel()  # a pair is copied faster as one number
        self._written = self._pairs[self._corners]

    def paint(self, box: Box, uv: np.ndarray) -> None:
        uv = (uv * (1, -1) + (0, 1)).astype(np.float32)
        if np.array_equal(uv, self._uv[window(box)]):
            return
        self._uv[window(box)] = uv
        stretch = slice(self._starts[box[0]], self._starts[box[1] + 1])
        self._written[stretch] = self._pairs[self._corners[stretch]]
        self._mesh.uv_layers[0].uv.foreach_set("vector", self._written.view(np.float32))
        self._mesh.update_tag()
