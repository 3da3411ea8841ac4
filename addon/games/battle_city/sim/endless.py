"""The endless campaign's maps: a net of streets, and a feature of the biome on each lot between them.

Maps are drawn in blocks, as wide as a hull needs. Nothing solid is ever put on a street, so the gates and
the players' starts are always joined, and no map has to be tried and thrown away.
"""

import functools
import itertools
import random
from collections.abc import Iterator, Sequence

from .blocks import BLOCKS, expand
from .field import BRICK, EMPTY, ICE, STEEL, TREES, WATER, Plan
from .lots import Lot, furnish
from .waves import wave_for

Block = tuple[int, int]  # column, row
Grid = dict[Block, str]

LAST, MIDDLE = BLOCKS - 1, BLOCKS // 2
YARD = 9  # the row of the street that passes in front of the base
MIRRORED = 0.55  # the share of maps whose two halves match
CROSSING = {"grass": 0.35, "snow": 0.25, "industrial": 0.3}  # the share that a river or canal crosses
PAVING = {"grass": (TREES, 3), "snow": (ICE, 5), "industrial": (TREES, 1)}  # over streets: what, how often
_FLIP = str.maketrans("<>[]", "><][")
_OPEN = (EMPTY, TREES, ICE)


@functools.lru_cache(8)
def generate(seed: int, stage: int, biome: str) -> Plan:
    rng = random.Random(f"map/{seed}/{stage}")
    mirrored = rng.random() < MIRRORED
    grid: Grid = dict.fromkeys(itertools.product(range(BLOCKS), range(BLOCKS)), EMPTY)
    bands = _bands(rng)
    river = rng.choice(bands[1:]) if rng.random() < CROSSING[biome] else None
    for rows in bands:
        if rows == river:
            _river(grid, rng, rows, biome)
        else:
            _district(grid, rng, rows, biome, mirrored)
    _home(grid, rng, biome)
    _pave(grid, rng, biome)
    _cover(grid, rng, bands, river)
    if mirrored:
        for column, row in itertools.product(range(MIDDLE), range(BLOCKS)):
            grid[LAST - column, row] = grid[column, row].translate(_FLIP)
    _fill_pockets(grid)
    rows = expand([[grid[column, row] for column in range(BLOCKS)] for row in range(BLOCKS)])
    return Plan("stage.endless", rows, wave_for(stage, seed), biome)


def _spans(start: int, sizes: Sequence[int]) -> Iterator[range]:
    """One after another, with a street between."""
    for size in sizes:
        yield range(start, start + size)
        start += size + 1


def _bands(rng: random.Random) -> list[range]:
    """The rows of lots between the gates' street and the yard's."""
    heights = list(rng.choice(((2, 2, 2), (1, 2, 3), (1, 2, 3), (3, 4), (2, 5))))
    rng.shuffle(heights)
    return list(_spans(1, heights))


def _widths(rng: random.Random, mirrored: bool) -> list[range]:
    """A lot always spans the middle column, so no street runs from the middle gate to the eagle."""
    centre = rng.choice((1, 3, 3, 5))
    sides = []
    for _ in range(2):
        room = MIDDLE - centre // 2 - 1
        edge = int(rng.random() < 0.55)  # whether a street follows the field's edge
        room -= edge
        first = rng.randint(1, room - 2) if room > 3 else rng.choice((1, 3, 3)) if room == 3 else room
        sides.append((edge, [first] if first == room else [first, room - 1 - first]))
    (edge, left), (_, right) = sides[0], sides[0 if mirrored else 1]
    return list(_spans(edge, [*left, centre, *right[::-1]]))


def _put(grid: Grid, columns: range, rows: range, lot: Lot) -> None:
    for row, line in zip(rows, lot, strict=True):
        grid.update(((column, row), block) for column, block in zip(columns, line, strict=True))


def _district(grid: Grid, rng: random.Random, rows: range, biome: str, mirrored: bool) -> None:
    for columns in _widths(rng, mirrored):
        _put(grid, columns, rows, furnish(rng, biome, len(columns), len(rows)))


def _river(grid: Grid, rng: random.Random, rows: range, biome: str) -> None:
    """It wanders within its rows, between banks. Each half of the field has a bridge."""
    bridges = rng.randint(1, 4), LAST - rng.randint(1, 4)
    bank = BRICK if biome == "industrial" else TREES
    at = rng.choice(rows)
    for column in range(BLOCKS):
        before = at
        if biome != "industrial" and column not in bridges:  # a canal is straight
            at = min(max(at + rng.choice((-1, 0, 1)), rows[0]), rows[-1])
        for row in rows:
            if column in bridges:
                block = ICE if biome == "snow" else EMPTY
            elif row in (before, at):
                block = WATER
            elif column - 1 in bridges or column + 1 in bridges:
                block = BRICK
            else:
                block = rng.choice((bank, bank, EMPTY))
            grid[column, row] = block


def _home(grid: Grid, rng: random.Random, biome: str) -> None:
    """A screen before the eagle, and on each side a wall against shots along the last row."""
    _put(grid, range(MIDDLE - 1, MIDDLE + 2), range(YARD + 1, YARD + 2), [rng.choice(("BBB", "B'B", "vBv"))])
    for columns, wall in (range(3), 2), (range(LAST - 2, BLOCKS), LAST - 2):
        _put(grid, columns, range(YARD + 1, LAST), furnish(rng, biome, 3, 2))
        grid[wall, LAST] = rng.choice((BRICK, BRICK, STEEL))


def _pave(grid: Grid, rng: random.Random, biome: str) -> None:
    """Stretches of street are overgrown or frozen, away from the gates and the base."""
    letter, stretches = PAVING[biome]
    streets = [(c, r) for (c, r), block in grid.items() if block == EMPTY and 0 < r <= YARD]
    for column, row in rng.sample(streets, stretches):
        for near in itertools.product(range(column - 1, column + 2), range(row - 1, row + 2)):
            if near in streets:
                grid[near] = letter


def _cover(grid: Grid, rng: random.Random, bands: list[range], river: range | None) -> None:
    """Steel on the line from the middle gate to the eagle, and more in another band, staggered to a side."""
    dry = [rows for rows in bands if rows != river]
    rng.shuffle(dry)
    grid[MIDDLE, dry[0][len(dry[0]) // 2]] = STEEL
    # Only in place of a wall, which no street runs through.
    walls = [(c, r) for r in dry[-1] for c in range(MIDDLE - 3, MIDDLE) if grid[c, r] == BRICK]
    if walls:
        grid[rng.choice(walls)] = STEEL


def _fill_pockets(grid: Grid) -> None:
    """Bare ground that a lot walls in would look like a place to go, so it is planted."""
    reached, edge = {(0, 0)}, [(0, 0)]
    while edge:
        column, row = edge.pop()
        for near in (column + 1, row), (column - 1, row), (column, row + 1), (column, row - 1):
            if near not in reached and grid.get(near) in _OPEN:
                reached.add(near)
                edge.append(near)
    for (column, row), block in grid.items():
        if block == EMPTY and (column, row) not in reached and row < YARD:
            grid[column, row] = TREES
