"""The leather and brass of a pocket."""

from dataclasses import replace

import numpy as np

from ....core.transforms import unit
from ....modelling.outlines import rectangle, rounded, spline
from ....modelling.shape import Shape, join, ramp
from ....modelling.solids import ball, extrude
from ..sim.physics.tables import Table
from .cloth import CUSHION, nose_line, rail_top
from .rails import FLAT, corner, nosing, rail
from .sweeps import arc, bearing, face, raised, rightward, sweep, travelled

DEPTH = 0.15


def _opening(table: Table, index: int) -> np.ndarray:
    """From one cushion's end round behind the hole to the next one's, clockwise."""
    centre, radius, _ = table.pockets[index]
    start, end = nose_line(table, index)[0], nose_line(table, (index - 1) % len(table.pockets))[-1]
    turn = (bearing(centre, start) - bearing(centre, end)) % (2 * np.pi)
    flare = (np.linalg.norm(start - centre) - radius - 0.001) * np.linspace(-1, 1, 29) ** 4
    return arc(centre, radius + 0.001 + flare, bearing(centre, start), -turn, 28)


def pocket_fittings(table: Table, index: int) -> Shape:
    """A stitched leather collar on a brass plate, and under it a leather bag that goes down into the dark."""
    top, (centre, radius, _) = rail_top(table), table.pockets[index]
    opening, before, after = _opening(table, index), rail(table, (index - 1) % 6), rail(table, index)
    # At its ends the collar lies along the rail, so that it keeps off the cushions.
    inward, ends = unit(centre - opening), np.linspace(-1, 1, len(opening))[:, None] ** 5
    along = np.where(ends < 0, unit(after[0] - after[1]), unit(before[1] - before[0]))
    inward = unit(inward + (along - inward) * np.abs(ends))
    pad = rounded([(0, top - 0.02), (0, top + 0.005), (-0.018, top + 0.005), (-0.019, top)], 0.005, 3, False)
    collar = sweep(opening, [(-0.006, -0.045), (-0.001, -0.012), *pad], inward).shape
    for end in (0, -1):
        cap = extrude(pad, 0.001).turn(y=np.degrees(bearing((0, 0), inward[end])))
        collar += cap.move(*raised(opening[end], 0))
    seam = spline(opening - inward * 0.0115, 4)
    marks = np.searchsorted(travelled(seam), np.arange(0.004, travelled(seam)[-1] - 0.006, 0.007))
    stitch = face(rectangle(0.001, 0.004), 0.0003).paint("thread")
    stitches = join(
        stitch.aim(raised(seam[k + 1] - seam[k], 0)).move(*raised(seam[k], top + 0.005)) for k in marks
    )
    wall = [(-radius, -DEPTH), *rounded([(-0.03, -DEPTH), (0, -DEPTH + 0.01), (0, -0.03)], 0.025, 3, False)]
    ring = arc(centre, radius + 0.004, 0, -2 * np.pi, 24)
    bag = sweep(ring, [(-out * 1.085, y) for out, y in wall] + [(-0.012, -0.03)], unit(centre - ring)).shape
    # Behind the cushion, so that no daylight shows under its ends.
    backing = sweep(nose_line(table, index)[[-1, 0]], [(0, -0.04), (0, 0), (0, top - 0.001)]).shape
    leather = join(collar, bag, backing).paint("leather").shade(ramp((0, -0.025, 0), (0, top + 0.014, 0)))
    return join(leather, stitches, _plate(table, index, opening - inward * 0.01, before, after))


def _plate(table: Table, index: int, opening: np.ndarray, before: np.ndarray, after: np.ndarray) -> Shape:
    """The casting that joins two rails, folded over their outer edge."""
    proud, top = 0.0012, rail_top(table)
    outer = np.vstack([before[2], corner(table, index), after[3]])
    lid = face([before[1], *outer, after[0], *opening], top + proud)
    skirt = sweep(outer, [*nosing(table, proud)[:-1], (0, top + proud)]).shape
    section = np.vstack([nosing(table, proud), (CUSHION - FLAT, top + proud)])
    lips = ([before[1], opening[-1]], [opening[0], after[0]])
    parts = [
        lid,
        skirt,
        *(sweep(np.array(lip[::-1]), [(0, top - 0.002), (0, top + proud)]).shape for lip in lips),
    ]
    for (inner, edge), way in ((before[[1, 2]], 1), (after[[0, 3]], -1)):
        out = unit(edge - inner)
        step = np.array([-out[1], out[0]]) * 0.003
        bead = sweep(np.array([edge - step, edge + step]), section + rightward(section) * 0.0006).shape
        screws = [inner + (edge - inner) * share + way * step * 2.2 for share in (0.42, 0.8)]
        heads = (ball(0.0036, 0.0014, 0.0036, sides=10).shade(0.7)).at(raised(screws, top + proud))
        parts += [replace(bead, light=bead.light * 0.55), heads]
    # Hands have polished it round the collar, and it has dulled towards its edges.
    middle = raised(table.pockets[index].centre, top)
    return (
        join(parts)
        .paint("brass")
        .shade(lambda p: 1.45 - 8 * np.linalg.norm((p - middle) * (1, 2, 1), axis=1))
    )
