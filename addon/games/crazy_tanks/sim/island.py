"""The island of one seed: a height field that shells dig, its starting places, and what stands on it."""

import copy
import math
import random
from functools import lru_cache
from typing import NamedTuple

import numpy as np

CELL = 2.0
HALF_X, HALF_Z = 130.0, 92.0  # all dry land lies within these
EDGE_X, EDGE_Z = 144.0, 108.0  # and the grid within these, with room for the shallows
XS = np.arange(-EDGE_X, EDGE_X + 1, CELL)
ZS = np.arange(-EDGE_Z, EDGE_Z + 1, CELL)
SEA_BED, BEDROCK = -7.0, -24.0
PAD, PAD_BLEND = 9.0, 24.0  # a start is level out to the first, and wild again beyond the second
_LIP = 0.15  # rounds the edge of a crater, which the grid would otherwise notch
_COLUMNS, _ROWS = len(XS) - 1, len(ZS) - 1

Box = tuple[int, int, int, int]  # heights[top:bottom, left:right] as (top, bottom, left, right)
Spot = tuple[float, float]


class Prop(NamedTuple):
    kind: str  # the name of its slot
    x: float
    z: float
    yaw: float
    scale: float


class _Habit(NamedTuple):
    """Where one kind of prop is found."""

    groups: int
    most: int  # in a group
    heights: tuple[float, float]
    scales: tuple[float, float]
    room: float  # its radius at scale 1
    steepest: float


_HABITS = {
    "rock": _Habit(9, 3, (0.3, 30.0), (0.7, 1.7), 2.4, 0.4),
    "palm": _Habit(14, 4, (1.3, 8.0), (0.8, 1.3), 2.6, 0.45),
    "cactus": _Habit(8, 3, (5.0, 30.0), (0.8, 1.3), 1.9, 0.4),
}
_CRATE_REACH = (20.0, 30.0)  # from its start: more than one turn's drive, less than two
_CLEARING = 15.0  # nothing stands this near a start


def ease(low: float, high: float, values: np.ndarray) -> np.ndarray:
    """0 at `low`, 1 at `high`, and smooth between."""
    share = np.clip((values - low) / (high - low), 0, 1)
    return share * share * (3 - 2 * share)


def swell(chance: random.Random, length: float, xs: np.ndarray, zs: np.ndarray) -> np.ndarray:
    """Smooth noise on the grid [zs, xs], mostly within ±1, with bumps about `length` apart."""
    total = np.zeros((len(zs), len(xs)))
    for wave in range(6):
        way, rate = (wave + chance.random()) * math.pi / 6, math.tau / length * chance.uniform(0.6, 1.4)
        across, down = xs * rate * math.cos(way) + chance.uniform(0, math.tau), zs * rate * math.sin(way)
        total += np.outer(np.cos(down), np.sin(across)) + np.outer(np.sin(down), np.cos(across))
    return total / 3.2


class Island:
    """Each cell is two triangles that share the diagonal from (x + CELL, z) to (x, z + CELL)."""

    def __init__(self, seed: int) -> None:
        self.seed = seed
        heights, self._starts, props, islets = _raise(seed)
        self.heights, self.props, self.islets = heights.copy(), list(props), list(islets)

    def copy(self) -> "Island":
        twin = copy.copy(self)
        twin.heights = self.heights.copy()
        return twin

    def starts(self, count: int) -> list[Spot]:
        """Two or three level places. The first two lie furthest apart."""
        return list(self._starts[:count])

    def height(self, x: float, z: float) -> float:
        u, v = (x + EDGE_X) / CELL, (z + EDGE_Z) / CELL
        if not (0 <= u < _COLUMNS and 0 <= v < _ROWS):
            return SEA_BED
        column, row, at = int(u), int(v), self.heights.item
        u, v = u - column, v - row
        east, south = at(row, column + 1), at(row + 1, column)
        if u + v <= 1:
            return at(row, column) * (1 - u - v) + east * u + south * v
        return at(row + 1, column + 1) * (u + v - 1) + east * (1 - v) + south * (1 - u)

    def normal(self, x: float, z: float) -> tuple[float, float, float]:
        u, v = (x + EDGE_X) / CELL, (z + EDGE_Z) / CELL
        if not (0 <= u < _COLUMNS and 0 <= v < _ROWS):
            return 0.0, 1.0, 0.0
        column, row, at = int(u), int(v), self.heights.item
        east, south = at(row, column + 1), at(row + 1, column)
        if u - column + v - row <= 1:
            a, b = at(row, column) - east, at(row, column) - south
        else:
            a, b = south - at(row + 1, column + 1), east - at(row + 1, column + 1)
        length = math.hypot(a, CELL, b)
        return a / length, CELL / length, b / length

    def heights_at(self, xs: np.ndarray, zs: np.ndarray) -> np.ndarray:
        return sample(self.heights, xs, zs)

    def dig(self, x: float, y: float, z: float, radius: float, depth: float) -> Box:
        """Scoops out a bowl, less deep by as much as the blast was above the ground."""
        # The grid's rim is never dug, so that it always meets the sea bed.
        top, bottom = (_line(z + EDGE_Z + side, _ROWS) for side in (-radius, radius))
        left, right = (_line(x + EDGE_X + side, _COLUMNS) for side in (-radius, radius))
        depth -= max(y - self.height(x, z), 0.0)
        if depth > 0 and radius > 0:
            out = ((XS[left:right] - x) ** 2 + (ZS[top:bottom, None] - z) ** 2) / radius**2
            ground = self.heights[top:bottom, left:right]
            bowl = np.maximum(1 - out, 0)
            np.maximum(ground - depth * bowl * bowl * (1 + _LIP) / (bowl + _LIP), BEDROCK, out=ground)
        return top, bottom, left, right


def sample(heights: np.ndarray, xs: np.ndarray, zs: np.ndarray) -> np.ndarray:
    """The height of a grid's triangles at many points. Beyond the grid, that of its rim."""
    u = np.clip((np.asarray(xs) + EDGE_X) / CELL, 0, _COLUMNS)
    v = np.clip((np.asarray(zs) + EDGE_Z) / CELL, 0, _ROWS)
    column, row = np.minimum(u.astype(int), _COLUMNS - 1), np.minimum(v.astype(int), _ROWS - 1)
    u, v = u - column, v - row
    east, south, beyond = heights[row, column + 1], heights[row + 1, column], u + v - 1
    near = east * u + south * v - heights[row, column] * beyond
    return np.where(
        beyond <= 0, near, heights[row + 1, column + 1] * beyond + east * (1 - v) + south * (1 - u)
    )


def _line(metres: float, last: int) -> int:
    return min(max(math.ceil(metres / CELL), 1), last)


@lru_cache(maxsize=8)
def _raise(seed: int) -> tuple[np.ndarray, list[Spot], list[Prop], list[Prop]]:
    chance = random.Random(f"island {seed}")
    east, south = chance.choice((-1, 1)), chance.choice((-1, 1))
    starts = [
        (east * (x + chance.uniform(-5, 5)), south * (z + chance.uniform(-5, 5)))
        for x, z in ((-72, 24), (72, 24), (0, -52))
    ]
    # Rounded, so that the last digits of a sine, which differ between machines, never reach a match.
    heights = _land(chance, starts).round(3)
    return heights, starts, _scatter(chance, heights, starts), _islets(chance)


def _from(spot: Spot) -> np.ndarray:
    return np.sqrt((XS - spot[0]) ** 2 + (ZS[:, None] - spot[1]) ** 2)


def _inland(chance: random.Random, starts: list[Spot]) -> np.ndarray:
    """Roughly the metres from the shore, negative at sea: an oval with bays bitten out of it."""
    x, z = XS / HALF_X, ZS[:, None] / HALF_Z
    oval = (1 - (np.abs(x) ** 2.5 + np.abs(z) ** 2.5) ** 0.4) * 100
    bites = 4 + 6 * swell(chance, 70, XS, ZS) + 1.5 * swell(chance, 30, XS, ZS)
    for (ax, az), (bx, bz) in zip(starts, starts[1:] + starts[:1], strict=True):
        way = math.atan2((az + bz) / HALF_Z, (ax + bx) / HALF_X) + chance.uniform(-0.2, 0.2)
        mouth = HALF_X * math.cos(way), HALF_Z * math.sin(way)
        bites += chance.uniform(20, 38) * np.exp(-((_from(mouth) / chance.uniform(24, 32)) ** 2))
    return oval - np.logaddexp(bites, 0)


def _land(chance: random.Random, starts: list[Spot]) -> np.ndarray:
    inland = _inland(chance, starts)
    beach = 11 + 4 * swell(chance, 110, XS, ZS)
    shore = np.where(inland < 0, SEA_BED * (1 - np.exp(inland / 14)), 2.0 * (1 - np.exp(-np.abs(inland) / 5)))
    meadow = 4.2 + 1.5 * swell(chance, 62, XS, ZS) + 0.3 * swell(chance, 24, XS, ZS)

    # A hill stands between every two starts, and knolls behind them. One hill is a mesa with rock walls.
    pairs = zip(starts, starts[1:] + starts[:1], strict=True)
    hills = [((ax + bx) * 0.5, (az + bz) * 0.5, 32.0, 15.0) for (ax, az), (bx, bz) in pairs]
    hills += [(x * 1.12, -z * 1.3, 22.0, 8.0) for x, z in starts[:2]]
    mesa, rough = chance.randrange(3), 1 + 0.16 * swell(chance, 36, XS, ZS)
    relief = np.zeros_like(inland)
    for index, (x, z, radius, height) in enumerate(hills):
        middle = x + chance.uniform(-7, 7), z + chance.uniform(-7, 7)
        out = _from(middle) * rough / (radius * chance.uniform(0.9, 1.15))
        shape = ease(1.15, -0.1, out)
        if index == mesa:
            crags = out + 0.035 * swell(chance, 13, XS, ZS)
            shape = 0.42 * ease(1.2, 0.1, out) + 0.66 * ease(0.72, 0.5, crags)
        relief += (shape * height * chance.uniform(0.85, 1.2)) ** 2
    heights = shore + ease(0, 16, inland - beach + 3) * meadow + ease(2, 24, inland) * np.sqrt(relief)

    for start in starts:
        level = min(max(float(sample(heights, *np.array(start))), 6.5), 9.0)
        heights += (level - heights) * ease(PAD_BLEND, PAD, _from(start)) * ease(0, 10, inland)
    # The shelf ends within the grid, on a curve.
    out = (np.abs(XS / EDGE_X) ** 2.8 + np.abs(ZS[:, None] / EDGE_Z) ** 2.8) ** (1 / 2.8)
    return SEA_BED + (heights - SEA_BED) * ease(1, 0.87, out)


def _scatter(chance: random.Random, heights: np.ndarray, starts: list[Spot]) -> list[Prop]:
    slopes = np.hypot(*np.gradient(heights, CELL))
    x, z = np.meshgrid(XS, ZS)
    room = np.min([_from(start) for start in starts], axis=0) - _CLEARING  # metres to the nearest thing
    props: list[Prop] = []

    def plant(kind: str, places: np.ndarray, scale: float, radius: float) -> Spot | None:
        """Somewhere among those points of the grid, if there is room."""
        free = places[room.flat[places] > radius]
        if not len(free):
            return None
        place = int(free[chance.randrange(len(free))])
        spot = float(x.flat[place]), float(z.flat[place])
        props.append(Prop(kind, *spot, round(chance.uniform(0, math.tau), 3), round(scale, 2)))
        row, column = divmod(place, len(XS))
        near = np.s_[max(row - 6, 0) : row + 7, max(column - 6, 0) : column + 7]
        room[near] = np.minimum(room[near], np.hypot(x[near] - spot[0], z[near] - spot[1]) - radius)
        return spot

    firm = (heights > 2) & (slopes < 0.3)
    for start in starts:
        away = _from(start)
        plant("crate", np.flatnonzero(firm & (away > _CRATE_REACH[0]) & (away < _CRATE_REACH[1])), 1, 4)
    for _ in range(2):
        plant("crate", np.flatnonzero(firm & (np.hypot(x, z) < 55)), 1, 4)
    for kind, habit in _HABITS.items():
        low, high = habit.heights
        places = np.flatnonzero((heights > low) & (heights < high) & (slopes < habit.steepest))
        xs, zs, lonely = x.flat[places], z.flat[places], np.ones(len(places), bool)
        for _ in range(habit.groups):
            scales = sorted(chance.uniform(*habit.scales) for _ in range(chance.randint(1, habit.most)))
            largest = scales.pop()
            if spot := plant(kind, places[lonely], largest, habit.room * largest):
                away = np.hypot(xs - spot[0], zs - spot[1])
                lonely &= away > 26
                for scale in scales:
                    plant(kind, places[away < 9], scale, habit.room * scale)
    return props


def _islets(chance: random.Random) -> list[Prop]:
    """A loose ring of them, the further the larger."""
    islets, count = [], 12
    for index in range(count):
        way = (index + chance.uniform(-0.18, 0.18)) * math.tau / count
        far = chance.uniform(0.55, 1) if index % 2 else chance.uniform(0, 0.3)
        x, z = (270 + 330 * far) * math.sin(way), (235 + 330 * far) * math.cos(way)
        scale = chance.uniform(0.7, 1.0) + far
        islets.append(Prop("islet", round(x, 1), round(z, 1), chance.uniform(0, math.tau), round(scale, 2)))
    return islets
