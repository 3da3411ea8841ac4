"""Brick and steel. A few tiles share each mesh, so that one can go without the whole field being redrawn."""

from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from ....core.model import Primitive
from ....play.stage.lighting import SUN
from ....play.stage.space import TO_BLENDER, move_points
from ....play.stage.workshop import SHADE, Workshop, shade
from ..models import tiles
from ..sim.field import BRICK, FORT, ICE, SIZE, STEEL

Pieces = dict[tuple[str, int], Primitive]  # by letter and variant
_SHADOWS = "shade"
# Tiles along each side of a mesh. Each mesh is a draw call, and is rewritten whole when a wall in it falls.
_CHUNKS = {BRICK: 9, STEEL: SIZE, _SHADOWS: SIZE // 2}
FALL_SECONDS, RISE_SECONDS = 0.1, 0.22
_MIRRORED_WITHIN = 2  # tiles from the ice
_AWAY = -np.array([SUN[0], SUN[2]]) / SUN[1] * tiles.WALL_HEIGHT
# Each layer is the tile itself, moved: so the layers of neighbours meet, and never double.
_SHIFTS = [
    *(_AWAY * share for share in (0.4, 0.8, 1.1)),
    (0.3, 0.12),
    (0.16, 0.26),
    (-0.14, 0.17),
    (-0.06, 0.07),
]
_SHADE = shade(np.array([(-0.5, -0.5), (-0.5, 0.5), (0.5, 0.5), (0.5, -0.5)]) + np.array(_SHIFTS)[:, None])


def _row(*values: float) -> np.ndarray:
    return np.array(values, np.float32)


def moved(primitive: Primitive, x: float, z: float) -> Primitive:
    points = primitive.attributes["POSITION"] + _row(x, 0, z)
    return Primitive(primitive.attributes | {"POSITION": points}, primitive.triangles, primitive.material)


@dataclass(eq=False)
class _Chunk:
    mesh: Any
    whole: np.ndarray  # its points with every wall standing
    points: np.ndarray


@dataclass(eq=False)
class _Wall:
    foot: np.ndarray
    wanted: bool
    share: float = 1.0  # of its size that shows
    rows: list[tuple[_Chunk, slice]] = field(default_factory=list)  # its body's, and its shade's

    def draw(self) -> None:
        wide = 0.75 + 0.25 * self.share if self.share else 0.0
        size = _row(wide, wide, self.share * (2 - self.share))
        for chunk, rows in self.rows:
            chunk.points[rows] = self.foot + (chunk.whole[rows] - self.foot) * size


def _with_reflection(body: Primitive) -> Primitive:
    """Which is seen through the ice."""
    attributes = {name: np.vstack([values, values]) for name, values in body.attributes.items()}
    count = len(body.attributes["POSITION"])
    attributes["POSITION"][count:, 1] *= -1
    triangles = np.vstack([body.triangles, body.triangles[:, ::-1] + count])
    return replace(body, attributes=attributes, triangles=triangles)


def _add_chunk(workshop: Workshop, members: list[tuple[_Wall, Primitive]]) -> None:
    parts = [part for _, part in members]
    whole = np.vstack([part.attributes["POSITION"] for part in parts]) @ TO_BLENDER
    chunk, start = _Chunk(workshop.mesh("walls", parts, normals=False), whole, whole.copy()), 0
    workshop.add("walls", chunk.mesh, changing=True).visible_shadow = parts[0].material is not SHADE
    for wall, part in members:
        wall.rows.append((chunk, slice(start, start := start + len(part.attributes["POSITION"]))))


class Walls:
    def __init__(self, workshop: Workshop, pieces: Pieces, letters: str) -> None:
        """It holds the walls in `letters`, and both kinds round the eagle, which the shovel swaps."""
        self._walls: dict[tuple[int, str], _Wall] = {}
        places = {(n, letter) for n, letter in enumerate(letters) if letter in (BRICK, STEEL)}
        places |= {(row * SIZE + column, letter) for column, row in FORT for letter in (BRICK, STEEL)}
        ice = np.pad(np.array(list(letters)).reshape(SIZE, SIZE) == ICE, _MIRRORED_WITHIN)
        mirrored = {key: _with_reflection(piece) for key, piece in pieces.items() if key[0] in _CHUNKS}
        groups: dict[tuple[str, int, int], list[tuple[_Wall, Primitive]]] = {}
        for n, letter in sorted(places):
            (row, column), reach = divmod(n, SIZE), 2 * _MIRRORED_WITHIN + 1
            x, z = column + 0.5, row + 0.5
            wall = self._walls[n, letter] = _Wall(_row(x, 0, z) @ TO_BLENDER, letters[n] == letter)
            bodies = mirrored if ice[row : row + reach, column : column + reach].any() else pieces
            for layer, part in (letter, bodies[letter, tiles.variant(column, row)]), (_SHADOWS, _SHADE):
                key = layer, row // _CHUNKS[layer], column // _CHUNKS[layer]
                groups.setdefault(key, []).append((wall, moved(part, x, z)))
        for members in groups.values():
            _add_chunk(workshop, members)
        self._letters, self._moving = letters, {wall for wall in self._walls.values() if not wall.wanted}
        self.update(letters, np.inf)

    def update(self, letters: str, seconds: float) -> None:
        if letters is not self._letters:
            before, after = (np.frombuffer(each.encode(), np.uint8) for each in (self._letters, letters))
            for n in np.flatnonzero(before != after).tolist():
                for letter in (BRICK, STEEL):
                    if wall := self._walls.get((n, letter)):
                        wall.wanted = letters[n] == letter
                        self._moving.add(wall)
            self._letters = letters
        if not (self._moving and seconds):
            return
        for wall in self._moving:
            change = seconds / RISE_SECONDS if wall.wanted else -seconds / FALL_SECONDS
            wall.share = min(max(wall.share + change, 0.0), 1.0)
            wall.draw()
        for chunk in {chunk for wall in self._moving for chunk, _ in wall.rows}:
            move_points(chunk.mesh, chunk.points)
        self._moving = {wall for wall in self._moving if wall.share != wall.wanted}
