"""Brick and steel. A few tiles share each mesh, so that one can go without the whole field being redrawn."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ....core.model import Primitive
from ....play.stage.lighting import SUN
from ....play.stage.space import TO_BLENDER, move_points
from ....play.stage.workshop import Workshop, shade
from ..models import tiles
from ..sim.field import BRICK, FORT, ICE, SIZE, STEEL

Pieces = dict[tuple[str, int], Primitive]  # by letter and variant
CHUNK = 4  # tiles along each side of a mesh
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


def moved(primitive: Primitive, x: float, z: float, upright: int = 1) -> Primitive:
    points = primitive.attributes["POSITION"] * _row(1, upright, 1) + _row(x, 0, z)
    attributes = primitive.attributes | {"POSITION": points}
    return replace(primitive, attributes=attributes, triangles=primitive.triangles[:, ::upright])


@dataclass(eq=False)
class _Chunk:
    mesh: Any
    whole: np.ndarray  # its points with every wall standing
    points: np.ndarray


@dataclass(eq=False)
class _Wall:
    chunk: _Chunk
    rows: slice
    foot: np.ndarray
    share: float = 1.0  # of its size that shows
    wanted: bool = True

    def draw(self) -> None:
        wide = 0.75 + 0.25 * self.share if self.share else 0.0
        size = _row(wide, wide, self.share * (2 - self.share))
        self.chunk.points[self.rows] = self.foot + (self.chunk.whole[self.rows] - self.foot) * size


class Walls:
    def __init__(self, workshop: Workshop, pieces: Pieces, letters: str) -> None:
        """It holds the walls in `letters`, and both kinds round the eagle, which the shovel swaps."""
        self._walls: dict[tuple[int, str], _Wall] = {}
        self._moving: set[_Wall] = set()
        places = {(n, letter) for n, letter in enumerate(letters) if letter in (BRICK, STEEL)}
        places |= {(row * SIZE + column, letter) for column, row in FORT for letter in (BRICK, STEEL)}
        groups: dict[tuple[int, int], list[tuple[int, str]]] = {}
        for place in sorted(places):
            groups.setdefault((place[0] // SIZE // CHUNK, place[0] % SIZE // CHUNK), []).append(place)
        ice = np.pad(np.array(list(letters)).reshape(SIZE, SIZE) == ICE, _MIRRORED_WITHIN)
        for group in groups.values():
            self._make(workshop, pieces, group, ice)
        self._letters = letters
        for (n, letter), wall in self._walls.items():
            if letters[n] != letter:
                wall.wanted = False
                self._moving.add(wall)
        self.update(letters, np.inf)

    def _make(
        self, workshop: Workshop, pieces: Pieces, places: list[tuple[int, str]], ice: np.ndarray
    ) -> None:
        parts, ends, feet, reach = [], [0], [], 2 * _MIRRORED_WITHIN + 1
        for n, letter in places:
            row, column = divmod(n, SIZE)
            x, z = column + 0.5, row + 0.5
            body = pieces[letter, tiles.variant(column, row)]
            own = [moved(body, x, z), moved(_SHADE, x, z)]
            if ice[row : row + reach, column : column + reach].any():
                own.append(moved(body, x, z, upright=-1))  # its reflection, seen through the ice
            parts += own
            ends.append(ends[-1] + sum(len(part.attributes["POSITION"]) for part in own))
            feet.append(_row(x, 0, z) @ TO_BLENDER)
        whole = np.vstack([part.attributes["POSITION"] for part in parts]) @ TO_BLENDER
        chunk = _Chunk(workshop.mesh("walls", parts, normals=False), whole, whole.copy())
        workshop.add("walls", chunk.mesh, changing=True)
        for place, start, end, foot in zip(places, ends, ends[1:], feet, strict=False):
            self._walls[place] = _Wall(chunk, slice(start, end), foot)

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
        for chunk in {wall.chunk for wall in self._moving}:
            move_points(chunk.mesh, chunk.points)
        self._moving = {wall for wall in self._moving if wall.share != wall.wanted}
