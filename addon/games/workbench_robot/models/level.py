"""Sets the fitted assets out where a game begins."""

from collections.abc import Callable

from ....core.model import Model
from ....modelling.world import World
from ..sim import bench


def build(seed: int, asset: Callable[[str], Model]) -> Model:
    """Every seed gives the same bench."""
    top = {"min": [bench.LEFT, 0.0, bench.WALL], "max": [bench.RIGHT, 0.0, bench.FRONT]}
    world = World(asset, game="workbench_robot", seed=seed, ground=0.0, top=top)
    world.place("bench", "bench", (0, 0, 0))
    things = [(slot, place, 0.0) for slot, place in bench.FIXED.items()]
    things += [("crate", *crate) for crate in zip(bench.CRATES, bench.CRATE_YAWS, strict=True)]
    for slot, (x, z), yaw in (*things, ("ball", bench.BALL, 0.0)):
        world.collider(world.place(slot, slot, (x, 0, z), yaw))
    x, z = bench.ROBOT
    world.spawn("robot", (x, 0, z), bench.ROBOT_YAW)
    return world.model
