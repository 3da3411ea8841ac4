"""Links the games' models into the open file."""

import shutil
import tempfile
from pathlib import Path
from typing import TYPE_CHECKING, Any

import bpy
import numpy as np

from ...core.findings import Refusal
from ...core.measure import standing
from ...core.model import Mesh, Model, Node, Primitive
from ...core.pose import Surface
from ...slots.gltf import read_gltf
from ..assets import Asset
from .colours import main_colours
from .shapes import Form, block

if TYPE_CHECKING:
    from .stage import Stage


class Library:
    """Links from copies, so that it never shares a library with the user, nor loses one to the cache."""

    def __init__(self, stage: "Stage") -> None:
        self._stage = stage
        self._folder: Path | None = None
        self._collections: dict[tuple[Path, Path | None], Any] = {}
        self._models: dict[Path, Model] = {}
        self.failures: list[tuple[str, str]] = []  # a slot that shows in one plain colour, and why

    def collection(self, asset: Asset) -> Any:
        key = asset.glb, asset.blend
        if key not in self._collections:
            try:
                self._collections[key] = self._link(asset)
            except (OSError, RuntimeError) as error:
                self.failures.append(
                    (asset.name, getattr(error, "strerror", None) or "Its cached .blend is damaged.")
                )
                self._collections[key] = self._plain(asset)
        return self._collections[key]

    def model(self, asset: Asset) -> Model:
        """For measuring. If its file cannot be read, a box of its size."""
        if asset.glb not in self._models:
            try:
                self._models[asset.glb] = read_gltf(asset.glb).model
            except (OSError, Refusal):
                low, high = (np.array(asset.measures["bounds"][end]) for end in ("min", "max"))
                box = block().scaled((high - low) / 2).moved((high + low) / 2)
                triangles = box.faces[:, [0, 1, 2, 0, 2, 3]].reshape(-1, 3).astype(np.uint32)
                mesh = Mesh(asset.name, [Primitive({"POSITION": box.points.astype(np.float32)}, triangles)])
                self._models[asset.glb] = Model([Node(asset.name, mesh=mesh)])
        return self._models[asset.glb]

    def _link(self, asset: Asset) -> Any:
        if not asset.blend:
            raise RuntimeError("no file")
        self._folder = self._folder or Path(tempfile.mkdtemp(prefix="playset-", dir=bpy.app.tempdir or None))
        copy = self._folder / f"playset-{len(self._collections)}.blend"
        shutil.copyfile(asset.blend, copy)
        before = set(bpy.data.libraries)
        loading: Any = bpy.data.libraries.load(str(copy), link=True)
        try:
            with loading as (held, wanted):
                wanted.collections = held.collections[:1]
        finally:
            for library in set(bpy.data.libraries) - before:
                self._stage.blocks.adopt(library)
        if not (wanted.collections and wanted.collections[0] and wanted.collections[0].all_objects):
            raise RuntimeError("no model")
        return wanted.collections[0]

    def _plain(self, asset: Asset) -> Any:
        surface = Surface(self.model(asset))
        mesh = self._stage.mesh(
            asset.name, Form(standing(surface), surface.triangles), main_colours(asset.picture)[0]
        )
        collection = self._stage.blocks.new("collections", asset.name)
        collection.objects.link(self._stage.blocks.new("objects", asset.name, mesh))
        return collection

    def close(self) -> None:
        if self._folder:
            shutil.rmtree(self._folder, ignore_errors=True)
        self._folder, self._collections, self._models = None, {}, {}
