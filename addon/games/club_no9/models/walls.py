"""The four walls, and where things hang on them."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ....modelling.shape import Shape, turning
from ....modelling.solids import box
from ..sim import layout

DADO = 1.15  # panelling below, brick above
SCONCE_HEIGHT = 2.12
WINDOW = (1.2, 1.35, 2.75)  # width, sill, head
PICTURE = (0.9, 1.6, 2.3)


class Wall(NamedTuple):
    """Its own space has x to the right of someone facing it, and z out into the room."""

    name: str
    turn: float  # degrees
    length: float
    away: float  # from the middle of the room
    sconces: tuple[float, ...] = ()
    windows: tuple[float, ...] = ()
    pictures: tuple[float, ...] = ()

    def hang(self, shape: Shape, x: float = 0.0) -> Shape:
        return shape.move(x, 0, -self.away).turn(y=self.turn)

    def world(self, points: ArrayLike) -> np.ndarray:
        return (np.asarray(points, float) - (0, 0, self.away)) @ turning(y=self.turn).T

    @property
    def normal(self) -> np.ndarray:
        return turning(y=self.turn)[:, 2]


_LONG, _SHORT = (layout.WIDTH, layout.FRONT), (layout.DEPTH, layout.RIGHT)
BACK = Wall("back", 0, *_LONG, sconces=(-6.65, 1.45, 4.92))
LEFT = Wall("left", 90, *_SHORT, (-4.3, -1.95, 0.35, 2.7), tuple(-b.z for b in layout.BOOTHS), (3.8,))
FRONT = Wall("front", 180, *_LONG, (-5.0, -1.6, 1.6, 5.0), tuple(-s.x for s in layout.SOFAS), (-6.2, 6.2))
RIGHT = Wall("right", -90, *_SHORT, (-3.0, -1.25, 1.0, 3.7), (-4.25,), (-2.12, 4.6))
WALLS = (BACK, LEFT, FRONT, RIGHT)


def slab(
    colour: str,
    x: tuple[float, float],
    y: tuple[float, float],
    z: tuple[float, float],
    bevel: float = 0.012,
    cell: float = 0.6,
) -> Shape:
    """A painted board between those limits."""
    low, high = np.array([x, y, z]).T
    width, height, depth = high - low
    return box(width, height, depth, bevel, cell=cell).move(*(low + high) / 2).paint(colour)


def frame(colour: str, width: float, low: float, high: float, rim: float, depth: float) -> Shape:
    """Four boards round an opening in the plane z = 0."""
    half, out = width / 2, (0.0, depth)
    side = slab(colour, (half, half + rim), (low, high), out)
    across = (-half - rim, half + rim)
    return (
        side.mirror()
        + slab(colour, across, (low - rim, low), out)
        + slab(colour, across, (high, high + rim), out)
    )
