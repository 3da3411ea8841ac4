"""The plan of a table's rails, which its timber and its pockets' plates share."""

import numpy as np

from ....core.transforms import unit
from ....modelling.outlines import rounded
from ..sim.physics.tables import Table
from .cloth import CUSHION, nose_line, rail_top
from .sweeps import arc, bearing, rightward

FLAT, CORNER = 0.14, 0.11  # the rail's flat top ends this far behind the nose; the radius of its corners
PLATE = 0.03  # how far a pocket's brass runs along the rail beyond the cushion's end
# The rail's outer edge from the bottom up, as how far out from the flat top and how far above it.
NOSING = ((-0.004, -0.048), (0.02, -0.046), (0.02, 0.0), (-0.002, 0.0))


def corner(table: Table, index: int) -> np.ndarray:
    """The flat top's outer edge where it rounds a corner pocket. A middle pocket has none."""
    signs = np.sign(table.pockets[index].centre)
    centre = signs * (np.array([table.width, table.length]) / 2 + FLAT - CORNER)
    curve = arc(centre, CORNER, bearing((0, 0), signs) - np.pi / 4, np.pi / 2, 10)
    return curve if signs[1] else curve[:0]


def rim(table: Table) -> np.ndarray:
    """Right round the flat top, from the middle of a side."""
    start = (-table.width / 2 - FLAT, 0)
    return np.vstack([start, *(corner(table, i) for i in (5, 0, 2, 3)), start])


def rail(table: Table, index: int) -> np.ndarray:
    """A rail's flat top between two plates: inner start, inner end, outer end, outer start."""
    start, end = nose_line(table, index)[[0, -1]]
    along = unit(end - start) * PLATE
    inner = np.array([start + along, end - along])
    return np.vstack([inner, inner[::-1] - np.multiply(table.cushions[index].normal, FLAT - CUSHION)])


def nosing(table: Table, proud: float = 0.0) -> np.ndarray:
    curve = rounded(NOSING, 0.02, 5, closed=False)
    return curve + rightward(curve) * proud + (0, rail_top(table))
