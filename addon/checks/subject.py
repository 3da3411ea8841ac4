"""A model under test, with the measurements that several checks share."""

from fnmatch import fnmatchcase
from functools import cached_property

import numpy as np

from ..core import measure
from ..core.model import Mesh, Model, Node
from ..core.pose import Surface
from ..slots.spec import Spec
from .topology import Topology


class Subject:
    def __init__(self, model: Model, spec: Spec) -> None:
        self.model, self.spec = model, spec
        self.surface = Surface(model)
        self.standing = measure.standing(self.surface)

    @cached_property
    def size(self) -> np.ndarray:
        """Along X, Y and Z, standing."""
        low, high = measure.bounds(self.standing)
        return high - low

    @cached_property
    def stature(self) -> float:
        """What limits on motion are shares of: the height, or half the length of a long, low model."""
        return float(max(self.size[1], self.size.max() / 2))

    @cached_property
    def thinned(self) -> np.ndarray:
        return self.surface.thinned()

    @cached_property
    def topologies(self) -> dict[Mesh, Topology]:
        return {mesh: Topology(mesh) for mesh in self.model.meshes if mesh.primitives}

    def named(self, *patterns: str) -> list[Node]:
        """The bones and objects with one of these names, in which * and ? are wildcards."""
        return [n for n in self.model.nodes if any(n.name == p or fnmatchcase(n.name, p) for p in patterns)]

    def part(self, node: Node) -> np.ndarray:
        """An object's vertices, or those that a bone moves most."""
        # A skinned object's vertices all belong to bones, and an empty or a control bone has none.
        own = [np.arange(p.vertices.start, p.vertices.stop) for p in self.surface.pieces if p.node is node]
        vertices = np.concatenate(own) if own else self.surface.part(node)
        return vertices if len(vertices) else self.surface.part(node, with_children=True)

    def mover(self, vertex: int) -> str:
        """The name of the bone or object that moves a vertex most."""
        return self.model.nodes[self.surface.owners[vertex]].name
