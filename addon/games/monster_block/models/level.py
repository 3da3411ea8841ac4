"""Sets the fitted assets out as the seed's layout says."""

from collections.abc import Callable

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ....core.model import Model
from ....modelling.world import Asset, World
from ..sim import city

QUARTER = np.pi / 2
_ROOF_SAMPLES = 20  # along each side of a building
_ROOF_PATCH = 6  # a roof is at least this many samples across; anything smaller is a chimney or a spire
_LEAST_SCALE = 0.45
_LEAST_RELIEF = 0.15  # share of its depth that a shopfront keeps on a building that fills the lot
Mounting = tuple[np.ndarray, np.ndarray]  # position and scale, in the building's space


def build(seed: int, asset: Callable[[str], Model]) -> Model:
    plan = city.layout(seed)
    world = World(
        asset, city.DESIGNS, game="monster_block", seed=seed, ground=city.GROUND, size=city.PLATFORM
    )
    world.place("platform", city.PLATFORM_ASSET, under_roads(world.asset(city.PLATFORM_ASSET)))

    for building in plan.buildings:
        x, _, z = building.position
        world.place("pavement", city.PAVEMENT_ASSET, (x, city.GROUND, z))
        node = world.place(
            "building",
            building.asset,
            building.position,
            building.turns * QUARTER,
            floors=building.floors,
            height=building.height,
        )
        attached = []
        for scenery in building.scenery:
            position, scale = mounting(world, building.asset, scenery)
            attached.append(world.place("scenery", scenery.asset, position, scale=scale, parent=node))
        world.collider(node, attached)

    for kind, props in (
        ("car", plan.cars),
        ("tree", plan.trees),
        ("lamp", plan.lamps),
        ("prop", plan.furniture),
    ):
        for prop in props:
            node = world.place(kind, prop.asset, prop.position, prop.turns * QUARTER, prop.scale)
            if kind == "car":
                world.collider(node)
    world.spawn("start", plan.start)
    world.spawn("home", plan.home)
    return world.model


def under_roads(platform: Asset) -> city.Point:
    """The road's level is the usual height of the lanes, whatever marks or gaps an artist's platform has."""
    lanes = platform.surface_at([(x + city.LANE, z) for x in city.AVENUES for z in city.LOTS])
    return 0, city.GROUND - _usual(lanes, platform.bounds[1][1]), 0


def mounting(world: World, building: str, scenery: city.Scenery) -> Mounting:
    mount = on_roof if scenery.mount == "roof" else on_front
    return mount(world.asset(building), world.asset(scenery.asset))


def on_roof(building: Asset, scenery: Asset) -> Mounting:
    """In the middle of the highest roof that is broad enough, and no larger than that roof."""
    low, high = building.bounds
    step = (high - low)[::2] / _ROOF_SAMPLES
    cells = np.mgrid[:_ROOF_SAMPLES, :_ROOF_SAMPLES].transpose(1, 2, 0)
    heights = building.surface_at((low[::2] + (cells + 0.5) * step).reshape(-1, 2))
    heights = np.nan_to_num(heights, nan=low[1]).reshape(cells.shape[:2])
    patches = sliding_window_view(heights, (_ROOF_PATCH, _ROOF_PATCH)).min(axis=(2, 3))
    roof = patches >= patches.max() - 0.03
    spots = np.argwhere(roof)
    i, j = spots[np.linalg.norm(spots - spots.mean(axis=0), axis=1).argmin()]
    first, last = np.transpose([_run(roof[:, j], i), _run(roof[i], j)])
    x, z = low[::2] + (first + last + _ROOF_PATCH) / 2 * step
    size = np.subtract(*scenery.bounds[::-1])[::2]
    room = (last - first + _ROOF_PATCH) * step / np.maximum(size, 1e-6)
    scale = float(np.clip(room.min(), _LEAST_SCALE, 1.0))
    slack = np.maximum(city.LOT - size * scale, 0) / 2
    x, z = np.clip((x, z), -slack, slack)
    return np.array([x, patches[i, j], z]), np.full(3, scale)


def on_front(building: Asset, scenery: Asset) -> Mounting:
    """Against the front wall, no larger than it, and flattened as far as it must be to stay on the lot."""
    (low, high), (back, front) = building.bounds, scenery.bounds
    size = np.maximum(front - back, 1e-6)
    scale = min(1.0, float((0.92 * (high - low) / size)[:2].min()))
    spots = [
        (x * size[0] * scale, y * size[1] * scale) for x in (-0.4, -0.2, 0, 0.2, 0.4) for y in (0.2, 0.5, 0.8)
    ]
    depth = size[2] * scale
    wall = min(_usual(building.surface_at(spots, axis=2), high[2]), city.LOT / 2 - _LEAST_RELIEF * depth)
    relief = scale * min(1.0, (city.LOT / 2 - wall) / depth)
    return np.array([0, 0, wall - back[2] * relief]), np.array([scale, scale, relief])


def _usual(measures: np.ndarray, otherwise: float) -> float:
    met = measures[~np.isnan(measures)]
    return float(np.median(met)) if len(met) else float(otherwise)


def _run(flags: np.ndarray, through: int) -> tuple[int, int]:
    """The ends of the unbroken run of True that holds that place."""
    gaps = np.flatnonzero(~np.pad(flags, 1)) - 1
    return int(gaps[gaps < through].max()) + 1, int(gaps[gaps > through].min()) - 1
