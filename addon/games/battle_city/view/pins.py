"""A pointer over a player's tank while a wall or a thicket hides it from the low camera."""

from ....play.hud.easing import clamp, ease_out
from ....play.hud.hud import Hud
from ....play.hud.shapes import Triangle
from ....play.rules import State
from ....play.stage.stage import Stage
from ..sim.field import BRICK, SIZE, STEEL, TREES
from .theme import NIGHT, PLAYER_COLOURS

HEIGHT, FADE = 1.5, 0.18  # metres above the ground, and seconds
_HULL, _WALL = 0.25, 0.75  # the heights between which a line of sight is followed
_TALL = frozenset((BRICK, STEEL, TREES))


def covered(tiles: str, x: float, z: float, eye: tuple[float, ...]) -> bool:
    """Whether something stands in the line from the eye to the hull."""
    for height in (_HULL, (_HULL + _WALL) / 2, _WALL):
        share = (height - _HULL) / max(eye[1] - _HULL, _WALL)
        column, row = x + (eye[0] - x) * share, z + (eye[2] - z) * share
        if 0 <= column < SIZE and 0 <= row < SIZE and tiles[int(row) * SIZE + int(column)] in _TALL:
            return True
    return False


class Pins:
    def __init__(self) -> None:
        self._shares = dict.fromkeys(PLAYER_COLOURS, 0.0)

    def draw(self, hud: Hud, stage: Stage, state: State, tanks: dict[str, tuple]) -> None:
        """`tanks` are the state's rows, by kind."""
        for player, share in self._shares.items():
            if not (tank := tanks.get(f"player{player}")):
                self._shares[player] = 0.0
                continue
            way = 1 if covered(state["tiles"], tank[1], tank[2], stage.eye) else -1
            share = self._shares[player] = clamp(share + way * hud.seconds / FADE)
            if share and (spot := stage.project((tank[1], HEIGHT, tank[2]))):
                (x, y), size = spot, ease_out(share) * hud.scale
                left, right = (x - 6 * size, y - 9 * size), (x + 6 * size, y - 9 * size)
                for colour, rim in ((NIGHT, 4), (PLAYER_COLOURS[player], 2)):
                    hud.shapes.append(Triangle(spot, left, right, colour, rim * size))
