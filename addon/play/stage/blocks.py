"""Keeps account of the data-blocks that a stage makes, so that all of them, and no others, can go."""

import uuid
from collections.abc import Callable
from typing import Any
from weakref import WeakSet

import bpy

TAG = "playset_stage"
PREFIX = "Playset "
_KINDS = ("objects", "collections", "meshes", "materials", "images", "cameras", "lights", "worlds")
_open: "WeakSet[Blocks]" = WeakSet()


class Blocks:
    """Finds its own by their tag, since loading a file invalidates every reference."""

    def __init__(self) -> None:
        self.token = uuid.uuid4().hex
        _open.add(self)

    def new(self, kind: str, name: str, *arguments: Any) -> Any:
        """`kind` names a collection of bpy.data."""
        return self.adopt(getattr(bpy.data, kind).new(PREFIX + name, *arguments))

    def adopt(self, block: Any) -> Any:
        block[TAG] = self.token
        return block

    def close(self) -> None:
        _open.discard(self)
        _remove(lambda token: token == self.token)


class Share(Blocks):
    """Some of another's blocks, which can go before the rest."""

    def __init__(self, whole: Blocks) -> None:
        self.token = whole.token
        self._own: list[Any] = []

    def adopt(self, block: Any) -> Any:
        self._own.append(block)
        return super().adopt(block)

    def close(self) -> None:
        bpy.data.batch_remove(self._own)
        self._own = []


def remove_leftovers() -> None:
    """Clears out what a file kept of a stage, as it does when Blender quits in the middle of play."""
    in_use = {blocks.token for blocks in _open}
    _remove(lambda token: token not in in_use)


def _remove(chosen: Callable[[Any], bool]) -> None:
    def tagged(kind: str) -> list[Any]:
        return [b for b in getattr(bpy.data, kind) if TAG in b and not b.library and chosen(b[TAG])]

    for scene in tagged("scenes"):
        other = next((s for s in bpy.data.scenes if s != scene and TAG not in s), None)
        other = other or bpy.data.scenes.new("Scene")
        for window in (window for manager in bpy.data.window_managers for window in manager.windows):
            if window.scene == scene:
                window.scene = other
        bpy.data.scenes.remove(scene)
    libraries = set(tagged("libraries"))
    # A library takes all that was linked from it along.
    if blocks := [*(block for kind in _KINDS for block in tagged(kind)), *libraries]:
        bpy.data.batch_remove(blocks)
