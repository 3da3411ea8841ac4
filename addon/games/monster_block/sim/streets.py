"""What stands in the way: each building's box, as its model measures, until it falls."""

import math
from typing import Any

from ....play.rules import Models
from . import city
from .shapes import Box, Vector, turned

EDGE = city.PLATFORM / 2
_CELL = 2.0
_NEAR = 7.5  # from a cell's middle: beyond any monster's reach from anywhere in the cell
_LEAST_SCALE = 0.45  # of scenery on a small roof, as models/level.py mounts it


class Streets:
    def __init__(self, plan: city.City, models: Models, standing: list[int]) -> None:
        self.boxes = [_building_box(building, models) for building in plan.buildings]
        self.tops = [b.position[1] + models[b.asset]["bounds"]["max"][1] for b in plan.buildings]
        self.standing = {index: self.boxes[index] for index in standing}
        self._cells: dict[tuple[int, int], dict[int, Box]] = {}

    def open(self, index: int) -> None:
        del self.standing[index]
        self._cells.clear()

    def near(self, x: float, z: float) -> dict[int, Box]:
        cell = round(x / _CELL), round(z / _CELL)
        if cell not in self._cells:
            x, z = cell[0] * _CELL, cell[1] * _CELL
            self._cells[cell] = {n: box for n, box in self.standing.items() if box.distance(x, z) < _NEAR}
        return self._cells[cell]

    def first_on(self, x: float, z: float, way: Vector, length: float) -> tuple[int, float]:
        """The first building on a ray and how far off it is, or -1 and the ray's length."""
        first = -1
        for index, box in self.standing.items():
            beside = abs((box.x - x) * way[1] - (box.z - z) * way[0]) > box.half_x + box.half_z
            if not beside and (distance := box.ray(x, z, way)) < length:
                first, length = index, distance
        return first, length


def placed(bounds: dict[str, Any], position: city.Point = (0, 0, 0), turns: int = 0) -> Box:
    (left, _, back), (right, _, front) = bounds["min"], bounds["max"]
    x, z = turned((left + right) / 2, (back + front) / 2, turns * math.pi / 2)
    halves = (right - left) / 2, (front - back) / 2
    return Box(position[0] + x, position[2] + z, halves[turns % 2], halves[1 - turns % 2])


def _building_box(building: city.Building, models: Models) -> Box:
    bounds = models[building.asset]["bounds"]
    low, high = list(bounds["min"]), list(bounds["max"])
    for scenery in building.scenery:
        extra = models[scenery.asset]["bounds"]
        size = [max(b - a, 1e-6) for a, b in zip(extra["min"], extra["max"], strict=True)]
        if scenery.mount == "front":
            scale = min(1.0, *((high[axis] - low[axis]) / size[axis] for axis in (0, 1)))
            high[2] = max(high[2], min(high[2] + size[2] * scale, city.LOT / 2))
        else:
            for axis in (0, 2):
                low[axis] = min(low[axis], extra["min"][axis] * _LEAST_SCALE)
                high[axis] = max(high[axis], extra["max"][axis] * _LEAST_SCALE)
    return placed({"min": low, "max": high}, building.position, building.turns)
