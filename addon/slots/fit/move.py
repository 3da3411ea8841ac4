"""Moves, turns and scales a whole model with its rig and clips, adding no node and no scale to any."""

import numpy as np
from numpy.typing import ArrayLike

from ...core import transforms
from ...core.model import Model, Node


def carriers(model: Model) -> list[Node]:
    """The roots that place the model. A skinned mesh follows its bones, wherever its own node is."""
    parents = {node.parent for node in model.nodes}
    return [node for node in model.roots if not node.skin or node in parents]


def rescale(model: Model, factor: float) -> None:
    """About the origin."""
    for node in model.nodes:
        node.translation = node.translation * factor
    for primitive in dict.fromkeys(model.primitives):
        for table in (primitive.attributes, *primitive.targets):
            if "POSITION" in table:
                table["POSITION"] = table["POSITION"] * np.float32(factor)
    for skin in model.skins:
        skin.inverse_binds = skin.inverse_binds.copy()
        skin.inverse_binds[:, :3, 3] *= factor
    for track in dict.fromkeys(track for clip in model.clips for track in clip.tracks):
        if track.path == "translation":
            track.values = track.values * factor
    for clip in model.clips:
        if isinstance(speed := clip.extras.get("speed"), int | float):
            clip.extras["speed"] = round(speed * factor, 4)


def place(model: Model, rotation: ArrayLike = (0, 0, 0, 1), offset: ArrayLike = (0, 0, 0)) -> None:
    """Turns about the origin, then moves."""
    matrix, offset = transforms.rotation_matrix(rotation), np.asarray(offset, float)
    roots = set(carriers(model))
    for node in roots:
        node.translation = matrix @ node.translation + offset
        node.rotation = transforms.multiply(rotation, node.rotation)
    for track in dict.fromkeys(track for clip in model.clips for track in clip.tracks):
        if track.node in roots and track.path == "rotation":
            track.values = transforms.multiply(rotation, track.values)
        elif track.node in roots and track.path == "translation":
            track.values = track.values @ matrix.T
            track.values[slice(1, None, 3) if track.interpolation == "CUBICSPLINE" else slice(None)] += offset


def add_root(model: Model, name: str) -> Node:
    """One node at the origin that carries the whole model."""
    root = Node(name)
    for node in carriers(model):
        node.parent = root
    model.nodes.insert(0, root)
    return root
