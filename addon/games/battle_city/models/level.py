"""The first endless stage of a seed as one model, from the same tiles and ground as the game shows."""

import math
from collections.abc import Callable

import numpy as np

from ....core.model import Mesh, Model, Node
from ....modelling.world import World
from ..sim import field
from . import ground, outskirts, tiles
from .lands import LANDS


def build(seed: int, asset: Callable[[str], Model]) -> Model:
    plan = field.plan_for({"seed": seed, "campaign": "endless"})
    own = dict(outskirts.works())
    world = World(
        lambda name: own.get(name) or asset(name),
        game="battle_city",
        seed=seed,
        size=field.SIZE,
        biome=plan.biome,
        rows=list(plan.rows),
    )

    def place(kind: str, mesh: Mesh, x: float = 0.0, z: float = 0.0) -> Node:
        own.setdefault(mesh.name, Model([Node("mesh", mesh=mesh)]))
        return world.place(kind, mesh.name, (x, 0, z))

    parts = ground.meshes(plan, seed) | ground.surroundings(plan.biome)
    parts["clutter"] = outskirts.clutter(plan, seed)
    floors = {name: place(name, mesh) for name, mesh in parts.items()}
    for (row, column), letter in np.ndenumerate(ground.letters(plan)):
        node = floors["water"] if letter == field.WATER else None
        if letter in tiles.NAMES:
            mesh = tiles.tile(letter, plan.biome, tiles.variant(column, row))
            node = place(tiles.NAMES[letter], mesh, column + 0.5, row + 0.5)
        if node and letter != field.TREES:
            # The whole tile, as in the rules, whatever is drawn on it.
            box = {"min": [column, 0, row], "max": [column + 1, tiles.WALL_HEIGHT, row + 1]}
            world.model.extras["colliders"].append(
                {"node": node.name, "kind": node.extras["kind"], "shape": "box", **box}
            )
    world.collider(world.place("eagle", "eagle", (field.EAGLE[0], 0, field.EAGLE[1])))

    models = {name: world.asset(name).model for name in LANDS[plan.biome].scenery}
    for spot in outskirts.scatter(plan.biome, seed, models):
        world.place("scenery", spot.kind, spot.position, spot.yaw, spot.scale)
    for n, (x, z) in enumerate(field.PLAYERS, 1):
        world.spawn(f"player_{n}", (x, 0, z), math.pi)
    for n, (x, z) in enumerate(field.GATES, 1):
        world.spawn(f"gate_{n}", (x, 0, z))
    return world.model
