"""Links the games' models into the open file."""

import shutil
import tempfile
from collections.abc import Callable, Hashable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import bpy
import numpy as np

from ...core.findings import Refusal
from ...core.measure import standing
from ...core.model import Mesh, Model, Node, Primitive
from ...core.pose import Surface
from ...slots.direct import OWN_NAME
from ...slots.gltf import read_gltf
from ..assets import Asset
from .blocks import Blocks, Share
from .colours import main_colours
from .shapes import Form, block

if TYPE_CHECKING:
    from .stage import Stage

T = TypeVar("T")


def own_name(thing: Any) -> str:
    """What the model calls one of its collection's objects."""
    return thing.get(OWN_NAME, thing.name) if not thing.library else thing.name


@dataclass
class _Held:
    """All that has been made of one model."""

    blocks: Share
    made: dict[Hashable, Any] = field(default_factory=dict)
    copy: Path | None = None


class Library:
    """Links from copies, so that it never shares a library with the user, nor loses one to the cache."""

    def __init__(self, stage: "Stage") -> None:
        self._stage = stage
        self._folder: Path | None = None
        self._held: dict[tuple[Path, Path | None], _Held] = {}
        self._numbers = count()
        self._models: dict[Path, Model] = {}
        self.failures: list[tuple[str, str]] = []  # a slot that shows in one plain colour, and why

    def collection(self, asset: Asset) -> Any:
        def make(blocks: Blocks) -> Any:
            try:
                return self._link(asset, asset.blend, blocks) if asset.blend else self._make(asset, blocks)
            except (OSError, RuntimeError) as error:
                self.failures.append(
                    (asset.name, getattr(error, "strerror", None) or "Its cached .blend is damaged.")
                )
                return self._plain(asset)

        return self.once(asset, "collection", make)

    def once(self, asset: Asset, what: Hashable, make: Callable[[Blocks], T]) -> T:
        """Something made from a model, which goes with it. Ask for it anew whenever models are set."""
        held = self._held.setdefault((asset.glb, asset.blend), _Held(Share(self._stage.blocks)))
        if what not in held.made:
            held.made[what] = make(held.blocks)
        return held.made[what]

    def keep_only(self, assets: Iterable[Asset]) -> None:
        """Frees the models that these have replaced, or each save during play would cost its memory."""
        wanted = {(asset.glb, asset.blend) for asset in assets}
        for key in self._held.keys() - wanted:
            held = self._held.pop(key)
            held.blocks.close()
            if held.copy:
                with suppress(OSError):  # Windows refuses while the cache's file is being read
                    held.copy.unlink()
        self._models = {glb: self._models[glb] for glb, _ in wanted if glb in self._models}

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

    def _make(self, asset: Asset, blocks: Blocks) -> Any:
        from ...slots.direct.objects import make  # only a save during play needs these
        from ...slots.direct.plain import is_light

        if not is_light(model := self.model(asset)):
            raise RuntimeError("no file")
        make(model, collection := blocks.new("collections", asset.name), 0, blocks.adopt)
        return collection

    def _link(self, asset: Asset, blend: Path, blocks: Blocks) -> Any:
        self._folder = self._folder or Path(tempfile.mkdtemp(prefix="playset-", dir=bpy.app.tempdir or None))
        copy = self._folder / f"playset-{next(self._numbers)}.blend"
        self._held[asset.glb, asset.blend].copy = copy
        try:
            copy.hardlink_to(blend)  # copying a large one would hold the window for several frames
        except OSError:  # it is on another drive
            shutil.copyfile(blend, copy)
        before = set(bpy.data.libraries)
        loading: Any = bpy.data.libraries.load(str(copy), link=True)
        try:
            with loading as (held, wanted):
                wanted.collections = held.collections[:1]
        finally:
            for library in set(bpy.data.libraries) - before:
                blocks.adopt(library)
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
        self._folder, self._held, self._models = None, {}, {}
