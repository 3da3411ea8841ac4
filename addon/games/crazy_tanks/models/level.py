"""The island of a seed as one model, from the same ground and water as the game shows."""

import math
from collections.abc import Callable

from ....core.model import Mesh, Model, Node
from ....modelling.world import World
from ..sim.island import Island
from ..sim.numbers import NAMES
from . import ground, meadow, water

_SOLID = ("rock", "crate")


def build(seed: int, asset: Callable[[str], Model]) -> Model:
    island, own = Island(seed), {}
    world = World(lambda name: own.get(name) or asset(name), game="crazy_tanks", seed=seed, sea_level=0.0)
    land, sea = ground.Ground(island), water.Water(island)
    coast = water.coast(world.asset("islet").points)
    surfaces = {
        "ground": [land.surface(ground.chart(ground.SHADE_IN_SUN), lowest=-3.0)[0]],
        "meadow": [meadow.Meadow(island, land).surface],
        "sea": [sea.inshore(island.heights), *sea.offshore(coast, to_horizon=False)],
    }
    for name, primitives in surfaces.items():
        own[name] = Model([Node("mesh", mesh=Mesh(name, primitives))])
        node = world.place(name, name, (0, 0, 0))
        if name == "ground":
            world.model.extras["colliders"].append({"node": node.name, "kind": name, "shape": "mesh"})

    for kind, x, z, yaw, scale in island.props:
        y = island.height(x, z) - ground.rooting(island, kind, x, z, scale)
        node = world.place(kind, kind, (x, y, z), yaw, scale)
        if kind in _SOLID:
            world.collider(node)
    for kind, x, z, yaw, scale in island.islets:
        world.place(kind, kind, (x, -water.ISLET_DRAUGHT * scale, z), yaw, scale)
    for name, (x, z) in zip(NAMES, island.starts(len(NAMES)), strict=True):
        world.spawn(name, (x, island.height(x, z), z), math.atan2(-x, -z))
    return world.model
