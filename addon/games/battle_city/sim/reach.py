"""Whether a stage can be won at all. A set of tiles is one integer's bits, as a pack may have a thousand."""

from collections.abc import Iterable, Sequence

from .field import EAGLE_TILES, GATES, LETTERS, PLAYERS, SIZE, STEEL, WATER, Point, Tile

_ROW = SIZE + 1  # with a spare bit, so that nothing wraps round the field's side


def safe_gates(rows: Sequence[str]) -> list[Point]:
    """Those whose tanks a lone player could never drive to, dig to, or shoot at across water."""
    ground = _all_but(rows, STEEL + WATER) & ~_bits(EAGLE_TILES)
    air, driven = _all_but(rows, STEEL), _driven(ground, PLAYERS[0])
    in_range = _spread(driven, air, 1) | _spread(driven, air, _ROW)
    return [gate for gate in GATES if not (_bits([gate]) & driven or _driven(ground, gate) & in_range)]


def _bits(tiles: Iterable[Tile]) -> int:
    return sum(1 << row * _ROW + column for column, row in tiles)


def _all_but(rows: Sequence[str], letters: str) -> int:
    digits = str.maketrans({letter: "0" if letter in letters else "1" for letter in LETTERS})
    return int("0".join(rows).translate(digits)[::-1], 2)


def _spread(tiles: int, within: int, *steps: int) -> int:
    before = 0
    while tiles != before:
        before = tiles
        for step in steps:
            tiles |= (tiles << step | tiles >> step) & within
    return tiles


def _driven(ground: int, start: Point) -> int:
    """The tiles that a hull can cover. It is two wide, and is followed by its top left one."""
    pairs = ground & ground >> 1
    corners = _spread(_bits([(start[0] - 1, start[1] - 1)]), pairs & pairs >> _ROW, 1, _ROW)
    pairs = corners | corners << 1
    return pairs | pairs << _ROW
