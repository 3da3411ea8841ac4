"""A hand-spliced cue: an ash shaft, four points of walnut edged in veneer, a white ferrule, a chalked tip."""

from pathlib import Path

import numpy as np

from ....core.model import Mesh, Model, Node
from ....modelling.assembly import to_mesh
from ....modelling.palette import Paint, Palette
from ....modelling.pictures import pictured
from ....modelling.shape import Field, Shape, join
from ....modelling.solids import grid, lathe
from ....modelling.timber import board
from .sweeps import covered, grained
from .wood import walnut

PALETTE = Palette(
    "cue",
    chalk=Paint("#4f9fd6", 1.0),
    hide=Paint("#3a78a8", 0.9),
    brass=Paint("#d9ad5a", 0.3, 0.8),
    ebony=Paint("#17100d", 0.25),
    veneer=Paint("#1f7a66", 0.3),
    ivory=Paint("#f1e8d0", 0.3),
    rubber=Paint("#161616", 0.9),
)
LENGTH = 1.45
# Distances are from the tip.
TAPER = ((0, 0.3, 0.75, LENGTH), (0.0052, 0.0066, 0.0102, 0.0148))
TIP, FERRULE, POINTS, SPLICE, CAP = 0.007, 0.026, 0.66, 1.0, 1.4
_SIDES = 32  # a multiple of eight puts an edge under each point and each valley


def build(wood: Path | None = None) -> Model:
    shaft, rest = _wood().split(_behind(POINTS))
    inlays = []
    for paint, start in (("ebony", 0.02), ("veneer", 0.045), ("ivory", 0.06)):
        inlay, rest = rest.split(_behind(POINTS + start))
        inlays.append(inlay.paint(paint))
    dome = [(_radius(0) * np.sin(a), 0.0022 * (1 - np.cos(a))) for a in np.linspace(0, np.pi / 2, 5)]
    bumper = [(0.0125, LENGTH - 0.008), (0.012, LENGTH - 0.002), (0.008, LENGTH)]
    fittings = [
        lathe(dome, 20).paint("chalk"),
        _band(0.0022, TIP, "hide"),
        _band(TIP, FERRULE - 0.004, "ivory"),
        _band(FERRULE - 0.004, FERRULE, "brass"),
        _band(1.12, 1.124, "ebony"),
        _band(1.124, 1.136, "brass"),
        _band(1.136, 1.14, "ebony"),
        _band(CAP - 0.003, CAP, "ivory"),
        _band(CAP, LENGTH - 0.012, "ebony"),
        _band(LENGTH - 0.012, LENGTH - 0.008, "brass"),
        lathe(bumper, 20).paint("rubber"),
    ]
    ash = pictured("ash", board(4, "#e2c48e", "#9a6c3a", 128, 1024, rings=9), 0.35, repeats=True)
    grain = (0, 0, 1), (1, 0.3, 0)
    primitives = [
        covered([grained(shaft.turn(x=-90), *grain)], ash, (0.9, 0.03)),
        covered([grained(rest.turn(x=-90), *grain)], *walnut(wood)),
        *to_mesh("fittings", join(inlays, fittings).turn(x=-90), PALETTE).primitives,
    ]
    return Model([Node("cue", mesh=Mesh("cue", primitives))])


def _radius(distance: float | np.ndarray) -> np.ndarray:
    return np.interp(distance, *TAPER)


def _wood() -> Shape:
    """From the ferrule to the butt's cap, along Y."""
    along = np.array([FERRULE, 0.3, *np.linspace(POINTS - 0.01, SPLICE + 0.07, 9), CAP])[:, None]
    turn = np.arange(_SIDES) * 2 * np.pi / _SIDES
    points = np.stack(
        np.broadcast_arrays(_radius(along) * np.sin(turn), along, _radius(along) * np.cos(turn)), -1
    )
    return Shape.of(points.reshape(-1, 3), grid(len(along), _SIDES, wrap=True))


def _behind(start: float) -> Field:
    """Positive behind a zigzag whose four points begin at `start`."""

    def field(points: np.ndarray) -> np.ndarray:
        x, y, z = points.T
        aside = np.abs((np.arctan2(x, z) / (np.pi / 2) + 0.5) % 1 - 0.5) * 2
        return y - start - aside * (SPLICE - POINTS)

    return field


def _band(start: float, end: float, paint: str) -> Shape:
    return lathe([(_radius(at) + 0.00012, at) for at in (start, end)], _SIDES).paint(paint)
