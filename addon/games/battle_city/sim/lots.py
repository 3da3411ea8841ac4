"""What stands on a lot of an endless map, drawn in blocks at any size."""

import random
from collections.abc import Callable

from .field import BRICK, EMPTY, ICE, STEEL, TREES, WATER

Lot = list[str]


def _draw(width: int, height: int, corner: str, side: str, inside: str) -> Lot:
    def block(column: int, row: int) -> str:
        return (inside, side, corner)[(column in (0, width - 1)) + (row in (0, height - 1))]

    return ["".join(block(column, row) for column in range(width)) for row in range(height)]


def _set(lot: Lot, column: int, row: int, block: str) -> Lot:
    line = lot[row]
    return [*lot[:row], line[:column] + block + line[column + 1 :], *lot[row + 1 :]]


def _any(rng: random.Random, lot: Lot, block: str) -> Lot:
    return _set(lot, rng.randrange(len(lot[0])), rng.randrange(len(lot)), block)


def _roomy(width: int, height: int) -> bool:
    return min(width, height) > 2


def house(rng: random.Random, width: int, height: int) -> Lot:
    """Solid if small. A large one has a garden inside, and a door."""
    lot = _draw(width, height, BRICK, BRICK, TREES)
    if width > 2 and height > 1:
        return _set(lot, width // 2, rng.choice((0, height - 1)), EMPTY)
    return lot


def ruin(rng: random.Random, width: int, height: int) -> Lot:
    lot = _draw(width, height, BRICK, BRICK, EMPTY)
    for _ in range(1 + width * height // 4):
        lot = _any(rng, lot, rng.choice("<>^vTT"))
    return lot


def terraces(_: random.Random, width: int, height: int) -> Lot:
    """Walls with alleys between."""
    if height % 2 and (height > 1 or not width % 2):
        return [(EMPTY if row % 2 else BRICK) * width for row in range(height)]
    return [((BRICK + EMPTY) * width)[: width - 1] + BRICK] * height


def plaza(rng: random.Random, width: int, height: int) -> Lot:
    """Open ground between corner posts, round a fountain or a monument."""
    if not _roomy(width, height):
        return terraces(rng, width, height)
    return _set(_draw(width, height, BRICK, EMPTY, EMPTY), width // 2, height // 2, rng.choice("WWS"))


def pond(rng: random.Random, width: int, height: int) -> Lot:
    if _roomy(width, height):
        return _draw(width, height, TREES, WATER, WATER)
    lot = [WATER * width] * height
    return _any(rng, lot, TREES) if width * height > 3 else lot


def thicket(rng: random.Random, width: int, height: int) -> Lot:
    """It hides a wall."""
    lot = _draw(width, height, EMPTY if _roomy(width, height) else TREES, TREES, TREES)
    return _set(lot, width // 2, rng.randrange(height), BRICK)


def rink(rng: random.Random, width: int, height: int) -> Lot:
    """A frozen pond, with a hole in it or a rock."""
    lot = _draw(width, height, rng.choice("TB") if _roomy(width, height) else ICE, ICE, ICE)
    return _set(lot, width // 2, height // 2, rng.choice("WBS"))


def works(rng: random.Random, width: int, height: int) -> Lot:
    """Brick on a steel frame."""
    if _roomy(width, height):
        return _set(_draw(width, height, STEEL, BRICK, EMPTY), width // 2, rng.choice((0, height - 1)), EMPTY)
    return _any(rng, [BRICK * width] * height, STEEL)


def containers(rng: random.Random, width: int, height: int) -> Lot:
    return [rng.choice("BBS") * min(2, width) + rng.choice("Bv_") * (width - 2) for _ in range(height)]


def basin(rng: random.Random, width: int, height: int) -> Lot:
    """Cooling water behind a steel kerb."""
    if height < 2:
        return containers(rng, width, height)
    return ["_" * width, *[WATER * width] * (height - 1)]


# How often each is chosen.
FEATURES: dict[str, dict[Callable[[random.Random, int, int], Lot], int]] = {
    "grass": {house: 5, terraces: 2, ruin: 2, plaza: 2, pond: 3, thicket: 4},
    "snow": {house: 5, terraces: 2, ruin: 2, plaza: 1, pond: 1, thicket: 2, rink: 4, works: 1},
    "industrial": {house: 2, terraces: 2, ruin: 3, plaza: 1, works: 5, containers: 3, basin: 2},
}


def furnish(rng: random.Random, biome: str, width: int, height: int) -> Lot:
    features = FEATURES[biome]
    (feature,) = rng.choices([*features], [*features.values()])
    return feature(rng, width, height)
