"""The tiles as they are now, and what they stop."""

import math
from collections.abc import Iterable

from .field import BRICK, EAGLE_TILES, SIZE, STEEL, WATER, Tile
from .numbers import AHEAD, HULL, SHOT_RADIUS

EDGE, BASE = "#", "E"  # letters for what is not a tile of the plan
STOPS_SHOTS = frozenset((BRICK, STEEL, EDGE, BASE))
STOPS_TANKS = STOPS_SHOTS | {WATER}
HAIR = 1e-6  # things that touch do not overlap


def span(middle: float, half: float) -> range:
    """The columns or rows that a width lies on."""
    return range(math.floor(middle - half + HAIR), math.floor(middle + half - HAIR) + 1)


def tiles_touched(x: float, z: float) -> list[Tile]:
    return [(column, row) for column in span(x, HULL) for row in span(z, HULL)]


class Ground:
    def __init__(self, tiles: str) -> None:
        self.tiles = tiles
        self._letters = {(at % SIZE, at // SIZE): letter for at, letter in enumerate(tiles)}
        self._letters |= dict.fromkeys(EAGLE_TILES, BASE)

    def at(self, column: int, row: int) -> str:
        return self._letters.get((column, row), EDGE)

    def under(self, x: float, z: float) -> str:
        return self._letters.get((int(x), int(z)), EDGE)

    def put(self, tiles: Iterable[Tile], letter: str) -> None:
        for column, row in tiles:
            if self._letters[column, row] != letter:
                self._letters[column, row] = letter
                at = row * SIZE + column
                self.tiles = self.tiles[:at] + letter + self.tiles[at + 1 :]

    def free(self, x: float, z: float, half: float = HULL, stops: frozenset[str] = STOPS_TANKS) -> bool:
        rows = span(z, half)
        return not any(self.at(column, row) in stops for column in span(x, half) for row in rows)

    def sweep(
        self, x: float, z: float, direction: int, far: float, half: float, stops: frozenset[str]
    ) -> tuple[float, list[Tile]]:
        """How far a square can go, up to `far`, and the tiles that stop it short."""
        sideways, sign = direction % 2, 1 if direction < 2 else -1
        along, across = (x, z) if sideways else (z, x)
        front = sign * along + half  # counted in the direction of travel
        line = math.ceil(front - HAIR)
        if line >= front + far:
            return far, []
        lanes, letters = span(across, half), self._letters
        while line < front + far:
            depth = line if sign > 0 else -line - 1
            tiles = [(depth, lane) if sideways else (lane, depth) for lane in lanes]
            if met := [tile for tile in tiles if letters.get(tile, EDGE) in stops]:
                return max(0.0, line - front), met
            line += 1
        return far, []

    def line_of_fire(
        self, x: float, z: float, direction: int, far: float, stops: frozenset[str] = STOPS_SHOTS
    ) -> list[Tile]:
        """The tiles that a shot would hit within `far`."""
        return self.sweep(x, z, direction, far, SHOT_RADIUS, stops)[1]

    def in_view(self, x: float, z: float, to_x: float, to_z: float) -> bool:
        """Whether no wall lies on a straight line. The squares tried overlap, so no corner leaks."""
        count = max(1, math.ceil(math.hypot(to_x - x, to_z - z) / 0.4))
        return all(
            self.free(x + (to_x - x) * n / count, z + (to_z - z) * n / count, 0.2, STOPS_SHOTS)
            for n in range(count + 1)
        )


def relative(direction: int, dx: float, dz: float) -> tuple[float, float]:
    """An offset as how far ahead it is, and how far to the side of the next direction."""
    ahead_x, ahead_z = AHEAD[direction]
    return dx * ahead_x + dz * ahead_z, dx * ahead_z - dz * ahead_x


def towards(dx: float, dz: float) -> int:
    """The direction nearest to an offset."""
    if abs(dx) > abs(dz):
        return 1 if dx > 0 else 3
    return 0 if dz > 0 else 2
