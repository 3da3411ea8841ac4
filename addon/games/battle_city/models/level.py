"""The first endless stage of a seed as one model."""

import math
from collections.abc import Callable

from ....core.model import Model
from ....modelling.world import World
from ..sim import field


def build(seed: int, asset: Callable[[str], Model]) -> Model:
    world = World(asset, game="battle_city", seed=seed, size=field.SIZE)
    world.collider(world.place("eagle", "eagle", (field.EAGLE[0], 0, field.EAGLE[1])))
    for n, (x, z) in enumerate(field.PLAYERS, 1):
        world.spawn(f"player_{n}", (x, 0, z), math.pi)
    return world.model
