"""The woodwork of the room itself: panelling, beams, windows, picture frames and the door."""

import numpy as np

from ....modelling.occlusion import occlude
from ....modelling.shape import Shape, join, ramp
from ....modelling.solids import ball, loft
from ..sim import layout
from .walls import DADO, FRONT, PICTURE, WALLS, WINDOW, Wall, frame, slab

_DOOR_WIDTH, _DOOR_HEIGHT = 1.6, 2.3
_BEAM_DEPTH = 0.2


def panels(length: float, low: float, high: float) -> Shape:
    """A run of raised panels between stiles, centred on x = 0."""
    count = max(1, round(length / 0.62))
    half = length / count / 2
    ground = slab("walnut", (-length / 2, length / 2), (low, high), (0, 0.02), 0).shade(0.55)
    field = slab("veneer", (0.1 - half, half - 0.1), (low + 0.06, high - 0.06), (0, 0.04), 0.018, 0.5)
    field = field.shade(lambda p: 0.6 + 0.4 * (p[:, 1] - low) / (high - low))
    stile = slab("veneer", (-0.045, 0.045), (low, high), (0, 0.045), 0, 0.45)
    edges = np.linspace(-length / 2, length / 2, count + 1)
    fields = [field.move(x + half).shade(0.86 + 0.14 * np.sin(7 * x)) for x in edges[:-1]]
    return join(ground, fields, (stile.move(x) for x in np.clip(edges, edges[0] + 0.045, edges[-1] - 0.045)))


def _panelling(wall: Wall) -> Shape:
    run = (-wall.length / 2, wall.length / 2)
    return join(
        panels(wall.length, 0.18, DADO - 0.1),
        slab("walnut", run, (0, 0.18), (0, 0.06)),
        slab("panel", run, (DADO - 0.12, DADO - 0.03), (0, 0.05), 0),
        slab("oak", run, (DADO - 0.03, DADO + 0.015), (0, 0.075)),
        slab("walnut", run, (layout.HEIGHT - 0.22, layout.HEIGHT - 0.002), (0, 0.09), 0.03),
    )


def _window() -> Shape:
    width, sill, head = WINDOW
    half = width / 2
    bars = [slab("walnut", (x - 0.014, x + 0.014), (sill, head), (0, 0.035), 0) for x in (-0.2, 0.2)]
    bars += [slab("walnut", (-half, half), (y - 0.014, y + 0.014), (0, 0.03), 0) for y in (1.82, 2.29)]
    folds = join(
        loft(
            [(half - 0.16 + 0.085 * n, head + 0.12, 0.095), (half - 0.06 + 0.065 * n, 2.2, 0.095),
             (half + 0.06 + 0.03 * n, 1.7, 0.095), (half + 0.02 + 0.045 * n, sill - 0.08, 0.095)],
            [0.052, 0.045, 0.026, 0.036], 6, 2, 0.2,
        ).paint("velvet").shade(1 - 0.25 * (n % 2))
        for n in range(4)
    )  # fmt: skip
    tie = ball(0.085, 0.02, 0.045, sides=8).move(half + 0.105, 1.7, 0.095).paint("brass")
    pole = slab("brass", (-half - 0.25, half + 0.25), (head + 0.12, head + 0.155), (0.075, 0.11))
    ledge = slab("oak", (-half - 0.1, half + 0.1), (sill - 0.1, sill - 0.05), (0, 0.12))
    return join(frame("oak", width, sill, head, 0.07, 0.06), bars, (folds + tie).mirror(), pole, ledge)


def _door() -> Shape:
    half = _DOOR_WIDTH / 2
    leaf = join(
        slab("green", (0.005, half), (0.01, _DOOR_HEIGHT), (0, 0.09), cell=0.2).shade(0.8),
        slab("green", (0.14, half - 0.12), (0.35, 0.95), (0, 0.11), 0.02),
        slab("navy", (0.14, half - 0.12), (1.25, 2.1), (0, 0.095), 0).shade(ramp((0, 2.3, 0), (0, 1.2, 0))),
        slab("brass", (0.14, half - 0.12), (1.665, 1.685), (0, 0.102), 0),
        slab("brass", (half / 2, half / 2 + 0.02), (1.25, 2.1), (0, 0.104), 0),
        frame("brass", half - 0.26, 1.25, 2.1, 0.025, 0.11).move(half / 2 + 0.01),
        slab("brass", (0.03, half - 0.03), (0.04, 0.22), (0, 0.096), 0),
        loft(
            [(0.08, 0.95, 0.09), (0.08, 1.0, 0.122), (0.08, 1.2, 0.122), (0.08, 1.25, 0.09)], 0.013, 6, 2
        ).paint("brass"),
    )
    post = slab("oak", (half, half + 0.14), (0, _DOOR_HEIGHT), (0, 0.13))
    lintel = slab("oak", (-half - 0.2, half + 0.2), (_DOOR_HEIGHT, _DOOR_HEIGHT + 0.2), (0, 0.16), 0.03)
    return occlude((leaf + post).mirror() + lintel, 0.15, 0.6)


def woodwork() -> Shape:
    window = _window()
    gilt = frame("brass", *PICTURE, 0.03, 0.035) + frame(
        "walnut", PICTURE[0] + 0.06, PICTURE[1] - 0.03, PICTURE[2] + 0.03, 0.05, 0.05
    )
    parts = [FRONT.hang(_door(), -layout.DOOR_X)]
    for wall in WALLS:
        parts += [wall.hang(_panelling(wall)), *(wall.hang(window, x) for x in wall.windows)]
        parts += [wall.hang(gilt, x) for x in wall.pictures]
    return join(parts)


def beams() -> Shape:
    top = layout.HEIGHT - 0.002
    across = slab("beam", (layout.LEFT, layout.RIGHT), (top - _BEAM_DEPTH, top), (-0.1, 0.1), 0.025, 0.8)
    along = slab("beam", (-0.07, 0.07), (top - 0.13, top), (layout.BACK, layout.FRONT), 0.02, 0.8)
    return across.at([(0, 0, z) for z in (-3.7, -1.45, 0.8, 3.05)]) + along.at(
        [(x, 0, 0) for x in (-4.8, -2.4, 0, 2.4, 4.8)]
    )
