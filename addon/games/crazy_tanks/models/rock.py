"""Sandstone worn into round slabs, among boulders and tufts of grass."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from ....core.model import Model
from ....modelling.assembly import assemble
from ....modelling.occlusion import occlude
from ....modelling.shape import Shape, join
from ....modelling.solids import ball, lathe
from .nature import PAINTS

Bed = tuple[float, float, str]  # its share of the radius, its height and its paint


def boulder(radii: ArrayLike, sides: int, twist: float = 0.0) -> Shape:
    """A lumpy cushion that narrows upwards, with its flat foot on the ground."""
    lump = ball(1, square=3.2, sides=sides).warp(lambda p: p + 0.075 * np.sin(2.9 * p[:, [1, 2, 0]] + twist))
    stood = (
        lump.taper(0.72).move(y=0.62).warp(lambda p: p + np.logaddexp(0, -14 * p[:, 1:2]) / 14 * (0, 1, 0))
    )
    return stood.scale(*np.asarray(radii, float)).turn(y=np.degrees(twist)).paint("stone")


def stack(radius: float, beds: Sequence[Bed], sides: int, phase: float) -> Shape:
    """Slabs with rounded, wandering edges, each set a little off the one below."""
    slabs, level = [], 0.0
    for n, (share, height, colour) in enumerate(beds):
        edge = [(0.95, -0.08), (1, 0.14), (0.95, 0.8), (0.88, 0.97), (0.72, 1.02)]
        slab = lathe(np.array(edge) * (share * radius, height), sides)
        slab = Shape.of(slab.points, slab.triangles).paint(colour)
        slab = slab.shade(lambda p, height=height: 0.72 + 0.5 * p[:, 1] / height)
        turn, off = phase + 0.35 * n, 0.04 * radius * bool(n)
        slabs.append(lobed(slab, radius, turn).move(off * np.sin(3 * turn), level, off * np.cos(3 * turn)))
        level += height
    return join(slabs)


def lobed(shape: Shape, radius: float, phase: float) -> Shape:
    """A round thing with a wandering edge."""

    def wander(points: np.ndarray) -> np.ndarray:
        way = np.arctan2(points[:, 0], points[:, 2])[:, None]
        out = np.hypot(points[:, :1], points[:, 2:]) / radius
        lobes = 0.08 * np.sin(3 * way + phase) + 0.045 * np.sin(5 * way + 2 * phase)
        return points * (1 + out * lobes * (1, 0.9, 1))

    return shape.warp(wander)


def _leaning(points: np.ndarray) -> np.ndarray:
    """The beds dip to one side, the more so the higher they lie."""
    x, y, z = points.T
    return np.column_stack([x - 0.035 * y**2, y * (1 - 0.07 * x + 0.03 * np.sin(2.5 * z)), z])


def _tuft(size: float, x: float, y: float, z: float) -> Shape:
    blade = lathe([(0.13, 0), (0.11, 0.4), (0, 1)], 3).shade(lambda p: 0.5 + p[:, 1])
    return (
        (blade.paint("shoot") + blade.scale(0.8).turn(x=35).around(4).paint("frond"))
        .scale(size)
        .move(x, y, z)
    )


def build() -> Model:
    tall = [
        (1, 0.9, "vein"),
        (0.9, 1.15, "stone"),
        (0.76, 0.3, "vein"),
        (0.72, 0.65, "stone"),
        (0.56, 0.4, "crown"),
    ]
    low = [(1, 0.5, "vein"), (0.9, 0.8, "stone"), (0.7, 0.36, "crown")]
    stones = join(
        stack(1.7, tall, 18, 0.4).warp(_leaning).move(-0.3, 0, -0.35),
        stack(1.12, low, 14, 2.0).warp(_leaning).move(1.35, 0, 0.55),
        boulder((0.9, 0.7, 0.85), 10, 4.1).move(-1.5, 0, 1.0),
        boulder((0.5, 0.38, 0.45), 8, 1.1).paint("vein").move(0.05, 0, 1.65),
        boulder((0.6, 0.5, 0.55), 8, 5.2).move(1.15, 0, -1.45),
    )
    tufts = _tuft(0.8, -0.6, 0.05, 1.55), _tuft(0.62, 0.6, 1.5, 0.75), _tuft(0.8, 1.75, 0.05, -0.75)
    return assemble(PAINTS, {"rock": join(occlude(stones, 0.9, 0.7), tufts)})
