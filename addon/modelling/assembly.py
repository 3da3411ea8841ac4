"""Turns painted shapes into a Model with named parts and sockets."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..core.model import Mesh, Model, Node, Primitive
from .palette import Palette
from .shape import Shape


@dataclass(frozen=True)
class Part:
    """A piece that moves by itself or, without a shape, a socket. Both are given in the model's space."""

    shape: Shape | None = None
    pivot: ArrayLike = (0.0, 0.0, 0.0)
    parent: str | None = None  # an earlier part


def to_mesh(name: str, shape: Shape, palette: Palette) -> Mesh:
    attributes = {
        "POSITION": shape.points,
        "NORMAL": shape.normals,
        "TEXCOORD_0": palette.uv(shape.colours, shape.light),
    }
    attributes = {key: values.astype(np.float32) for key, values in attributes.items()}
    return Mesh(name, [Primitive(attributes, shape.triangles.astype(np.uint32), palette.material)])


def assemble(palette: Palette, parts: Mapping[str, Shape | Part]) -> Model:
    """`assemble(palette, {"hull": hull, "muzzle": Part(pivot=(0, 1, 2), parent="hull")})`."""
    nodes: dict[str, Node] = {}
    for name, given in parts.items():
        part = given if isinstance(given, Part) else Part(given)
        parent = nodes[part.parent] if part.parent else None
        pivot = np.asarray(part.pivot, float)
        mesh = to_mesh(name, part.shape.move(*-pivot), palette) if part.shape else None
        nodes[name] = Node(name, parent, pivot - (parent.world_matrix()[:3, 3] if parent else 0), mesh=mesh)
    return Model(list(nodes.values()))
