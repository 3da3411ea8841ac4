"""The light fittings. Each comes as its metalwork and the part that glows."""

import numpy as np

from ....modelling.shape import Shape, join, ramp
from ....modelling.solids import ball, cylinder, lathe, loft, torus
from ..sim import layout
from .furniture import BOOTH_TABLE
from .lamplight import PENDANTS
from .walls import SCONCE_HEIGHT, WALLS

Fitting = tuple[Shape, Shape]
_RIM, _CROWN = 0.22, 0.19


def _rod(height: float) -> Shape:
    """From that height up to the ceiling."""
    top = layout.HEIGHT - 0.005
    return lathe([(0.007, height), (0.007, top - 0.18), (0.05, top - 0.15), (0.05, top)], 8).paint("brass")


def _green_shade() -> Fitting:
    """With its rim at y = 0."""
    glass = lathe([(_RIM, 0), (0.2, 0.06), (0.145, 0.13), (0.08, 0.17), (0.04, _CROWN)], 20).paint("shade")
    inside = lathe([(0.001, -0.004), (_RIM - 0.006, -0.002), (_RIM - 0.006, 0.004)], 20).paint("bulb")
    inside = inside.shade(lambda p: 1.25 - 4 * np.hypot(p[:, 0], p[:, 2]))
    cap = lathe([(0.05, _CROWN - 0.015), (0.04, _CROWN + 0.03), (0.012, _CROWN + 0.05), (0.012, 0.3)], 10)
    glow = join(glass.shade(ramp((0, 0.22, 0), (0, -0.08, 0))), inside, ball(0.045, sides=8).paint("bulb"))
    return (cap + torus(_RIM, 0.008, 20, 4)).paint("brass"), glow


def over_table(name: str) -> Fitting:
    row = np.array(layout.LAMPS[name])
    metal, glow = _green_shade()
    ends = row[[0, -1]] + [(0, 0.3, -0.12), (0, 0.3, 0.12)]
    rods = _rod(ends[0, 1]).at((row[:-1] + row[1:]) / 2 * (1, 0, 1))
    bar = loft(ends, 0.016, 8, 4) + ball(0.032, sides=8).at(ends)
    return join(metal.at(row), rods, bar.paint("brass")), glow.at(row)


def _lampshade(radius: float, height: float) -> Shape:
    cone = lathe([(radius, 0), (0.8 * radius, height / 2), (0.6 * radius, height)], 12).paint("bulb")
    return cone.shade(lambda p: 1 - abs(p[:, 1] / height - 0.4) * 1.5)


def others() -> Fitting:
    """On the walls, over the counter and the round table, and in the booths."""
    arm = loft([(0, -0.2, 0), (0, -0.25, 0.09), (0, -0.2, 0.17), (0, -0.05, 0.18)], 0.011, 6, 2)
    bracket = (arm + ball(0.05, 0.09, 0.02, sides=8).move(y=-0.2)).paint("brass").move(y=SCONCE_HEIGHT)
    shade = _lampshade(0.11, 0.17).move(0, SCONCE_HEIGHT - 0.07, 0.18)
    metal = [wall.hang(bracket, x) for wall in WALLS for x in wall.sconces]
    glow = [wall.hang(shade, x) for wall in WALLS for x in wall.sconces]
    globe = ball(0.13, sides=14).paint("bulb").shade(ramp((0, 0.2, 0), (0, -0.1, 0)))
    for x, y, z in PENDANTS:
        collar = cylinder(0.05, 0.05, 0.01, 10).move(y=y + 0.135).paint("brass")
        metal.append((_rod(y + 0.1) + collar).move(x, 0, z))
        glow.append(globe.move(x, y, z))
    stem = lathe([(0.07, 0), (0.06, 0.02), (0.012, 0.04), (0.028, 0.12), (0.01, 0.2), (0.01, 0.3)], 8)
    for booth in layout.BOOTHS:
        metal.append(stem.paint("brass").move(booth.x - 0.3, BOOTH_TABLE, booth.z))
        glow.append(_lampshade(0.13, 0.17).move(booth.x - 0.3, BOOTH_TABLE + 0.27, booth.z))
    (fitting, green), table = _green_shade(), layout.ROUND_TABLE
    metal.append((fitting.move(y=2.1) + _rod(2.38)).move(table.x, 0, table.z))
    glow.append(green.move(table.x, 2.1, table.z))
    return join(metal), join(glow)
