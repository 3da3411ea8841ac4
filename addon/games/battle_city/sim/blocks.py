"""The short way to draw a stage: 13 rows of 13 blocks, each of 2×2 tiles, so that a hull fits any gap."""

from collections.abc import Sequence

from .field import BRICK, FORT, LETTERS, SIZE

BLOCKS = SIZE // 2
# A block's tiles: its top two, then its bottom two.
SHAPES = {letter: 4 * letter for letter in LETTERS} | {
    "<": "B.B.",
    ">": ".B.B",
    "^": "BB..",
    "v": "..BB",
    "[": "S.S.",
    "]": ".S.S",
    "'": "SS..",
    "_": "..SS",
}


def expand(blocks: Sequence[Sequence[str]]) -> tuple[str, ...]:
    """Rows of tiles. The eagle's brick U cuts across blocks, so it is added here."""
    grid = [[tile for block in row for tile in SHAPES[block][at : at + 2]] for row in blocks for at in (0, 2)]
    for column, row in FORT:
        grid[row][column] = BRICK
    return tuple(map("".join, grid))
