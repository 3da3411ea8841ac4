"""What the view needs to know of each building's model, which may be an artist's."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from mathutils import Vector
from mathutils.bvhtree import BVHTree

from ....core import transforms
from ....modelling.world import World
from ....play.assets import Asset
from ....play.stage.colours import main_colours
from ....slots.gltf import read_gltf
from ..models import level
from ..sim import city

CELLS = 6  # along each side of a skyline
# Where cracks open, as shares of the wall's width and of the height of its eaves.
_CRACKS = ((-0.16, 0.68), (0.14, 0.6), (0.2, 0.3))
Spot = tuple[tuple[float, float, float], float]  # a position and a yaw


@dataclass(frozen=True)
class Design:
    offset: np.ndarray  # of the model from the middle of its lot
    scenery: list[tuple[str, np.ndarray, np.ndarray]]  # asset, position and scale, in the model's own space
    half: tuple[float, float]  # of its width and its depth
    skyline: np.ndarray  # (CELLS², 3): the highest point in each cell of its plan, scenery and all
    cracks: list[list[Spot]]  # on the walls that face the camera, for no turn and for a quarter turn
    picture: Path | None

    @cached_property
    def colours(self) -> list[str]:
        return main_colours(self.picture)

    @property
    def height(self) -> float:
        return float(self.skyline[:, 1].max())


def measure(world: World, name: str, assets: Mapping[str, Asset]) -> Design:
    body = world.asset(name)
    points, triangles, scenery = body.points, body.triangles, []
    for each in (city.Scenery(*row) for row in city.BRANDED.get(name, ())):
        position, scale = level.mounting(world, name, each)
        extra = world.asset(each.asset)
        triangles = np.vstack([triangles, extra.triangles + len(points)])
        points = np.vstack([points, extra.points * scale + position])
        scenery.append((each.asset, position - body.offset, scale))
    tree: Any = BVHTree.FromPolygons(points.tolist(), triangles.tolist())
    half = np.maximum(np.abs(points).max(axis=0)[::2], 0.1)
    skyline = _skyline(tree, points, half)
    eaves = float(np.percentile(skyline[:, 1], 35))
    cracks = [
        [
            _on_wall(tree, (n % 2 - turns) * math.pi / 2, x * city.LOT, y * eaves, body.offset)
            for n, (x, y) in enumerate(_CRACKS)
        ]
        for turns in (0, 1)
    ]
    return Design(
        body.offset,
        scenery,
        (float(half[0]), float(half[1])),
        skyline,
        cracks,
        assets[name].picture,
    )


def measure_all(assets: Mapping[str, Asset]) -> dict[str, Design]:
    """For `kept`: an asset's path is named after its content. Raises if a file cannot be read."""
    world = World(lambda name: read_gltf(assets[name].glb).model, city.DESIGNS)
    return {name: measure(world, name, assets) for name in city.DESIGNS}


def _skyline(tree: BVHTree, points: np.ndarray, half: np.ndarray) -> np.ndarray:
    middles = ((np.mgrid[:CELLS, :CELLS].reshape(2, -1).T + 0.5) * 2 / CELLS - 1) * half
    # A broad roof has no vertices in its middle, and a ray can miss a spire.
    hits = (tree.ray_cast(Vector((x, 100, z)), Vector((0, -1, 0)))[0] for x, z in middles)
    heights = np.array([hit.y if hit else 0.01 for hit in hits])
    cells = np.minimum((points[:, ::2] / half + 1) * CELLS / 2, CELLS - 1).astype(int) @ (CELLS, 1)
    np.maximum.at(heights, cells, points[:, 1])
    return np.column_stack([middles[:, 0], heights, middles[:, 1]])


def _on_wall(tree: BVHTree, yaw: float, x: float, y: float, offset: np.ndarray) -> Spot:
    """Against the wall that faces that way, or in the building's middle if there is none."""
    turn = transforms.rotation_matrix(transforms.euler(y=yaw))
    starts = [turn @ (x + u, y + v, city.LOT) for u in (-0.5, 0, 0.5) for v in (-0.5, 0, 0.5)]
    hits = [tree.ray_cast(Vector(start), Vector(-turn[:, 2]))[3] for start in starts]
    a, b, c = turn @ (x, y, city.LOT - np.median([hit or city.LOT for hit in hits])) - offset
    return (a, b, c), yaw
