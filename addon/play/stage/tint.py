"""Repaints a model in one colour, so that one slot can dress several sides.

Colour goes into pictures and material colours rather than into extra shading, so both looks show it.
"""

from typing import Any

import bpy
import numpy as np

from ...slots.blender.shaders import upstream
from ..assets import Asset
from .blocks import PREFIX, Blocks
from .colours import linear
from .stage import Stage

_LONGEST_SIDE = 512  # of a tinted picture
_LUMA = np.array([0.2126, 0.7152, 0.0722], np.float32)
# Shares of the lightest paint. Below the first, tyres and shadows keep their colour; above the second, none.
_DARK, _LIGHT = 0.1, 0.3
_GAMMA = 2.2


def tinted(stage: Stage, asset: Asset, colour: str) -> Any:
    """A collection like the asset's, whose lightest paint is `colour`. It goes with the asset's own.

    The model's own hues are replaced, not multiplied, so a dark green tank turns as red as a white one.
    Meshes are shared with the asset.
    """
    library = stage.library
    return library.once(asset, colour, lambda blocks: _repainted(blocks, library.collection(asset), colour))


def _repainted(blocks: Blocks, model: Any, colour: str) -> Any:
    originals = list(model.all_objects)
    materials = {slot.material for thing in originals for slot in thing.material_slots if slot.material}
    coats = {material: _Coat(blocks, material) for material in materials}
    lightest = max((coat.lightest for coat in coats.values()), default=1.0)
    for coat in coats.values():
        coat.repaint(linear(colour), max(lightest, 1e-4))

    collection = blocks.new("collections", f"{model.name} {colour}")
    copies = {thing: _copy(blocks, thing) for thing in originals}
    for thing, copy in copies.items():
        collection.objects.link(copy)
        if thing.parent:
            copy.parent = copies[thing.parent]
            copy.matrix_parent_inverse = thing.matrix_parent_inverse
        for modifier in copy.modifiers:
            if modifier.type == "ARMATURE":
                modifier.object = copies.get(modifier.object)
        for slot in copy.material_slots:
            if coat := coats.get(slot.material):
                slot.link = "OBJECT"
                slot.material = coat.material
    return collection


class _Coat:
    """A copy of one material, and the colours that it shows."""

    def __init__(self, blocks: Blocks, original: Any) -> None:
        self._blocks, self.material = blocks, _copy(blocks, original)
        nodes = self.material.node_tree.nodes
        shaders = [node for kind in ("BSDF_PRINCIPLED", "EMISSION") for node in nodes if node.type == kind]
        self._socket = shaders[0].inputs[0] if shaders else None
        feeding: list[Any] = upstream(self._socket) if self._socket else []
        self._texture = next(
            (n for n in feeding if n.type == "TEX_IMAGE" and n.image and n.image.size[0]), None
        )
        if self._texture:
            small = self._texture.image.copy()
            self._size = [min(side, _LONGEST_SIDE) for side in small.size]
            small.scale(*self._size)
            self._colours = np.empty((self._size[0] * self._size[1], 4), np.float32)
            small.pixels.foreach_get(self._colours.ravel())
            bpy.data.images.remove(small)
            self._colours[:, :3] **= _GAMMA
        else:
            self._colours = np.array([self.material.diffuse_color], np.float32)
        # A few white lamps or letters are not the paint.
        self.lightest = float(np.percentile(self._colours[:, :3] @ _LUMA, 95))

    def repaint(self, tint: np.ndarray, lightest: float) -> None:
        own = self._colours[:, :3]
        light = np.minimum(own @ _LUMA / lightest, 1)[:, None]
        own += (tint * light - own) * np.clip((light - _DARK) / (_LIGHT - _DARK), 0, 1)
        self.material.diffuse_color[:3] = own.mean(axis=0)
        if self._socket is None:
            return
        tree = self.material.node_tree
        if self._texture:
            own **= 1 / _GAMMA
            image = self._texture.image = self._blocks.new("images", "tinted", *self._size)
            image.pixels.foreach_set(self._colours.ravel())
            image.pack()
            # Straight to the shader: a coloured factor on the way would muddy the tint.
            tree.links.new(self._texture.outputs[0], self._socket)
        else:
            for link in self._socket.links:
                tree.links.remove(link)
            self._socket.default_value = self.material.diffuse_color


def _copy(blocks: Blocks, block: Any) -> Any:
    copy = blocks.adopt(block.copy())
    copy.name, copy.use_fake_user = PREFIX + block.name, False
    return copy
