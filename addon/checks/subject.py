"""A model under test, with the measurements that several checks share."""

from functools import cached_property

import numpy as np

from ..core import measure
from ..core.model import Mesh, Model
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

    def mover(self, vertex: int) -> str:
        """The name of the bone or object that moves a vertex most."""
        return self.model.nodes[self.surface.owners[vertex]].name
