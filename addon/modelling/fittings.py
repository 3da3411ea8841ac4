"""Fittings for toy machines about 1.5 m long. They use the paints "iron", "rubber" and "steel"."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from .assembly import Part
from .occlusion import occlude
from .outlines import circle, rounded
from .shape import Shape, join
from .solids import box, cylinder, extrude, lathe, loft

Wheel = tuple[float, float, float]  # z, y and radius
BELT = 0.055  # from a wheel's rim to the face of a link


def lengthwise(upright: Shape) -> Shape:
    """Its +Y turned to +Z."""
    return upright.turn(x=90)


def crosswise(upright: Shape) -> Shape:
    """Its +Y turned to +X."""
    return upright.turn(z=-90)


def profile(outline: ArrayLike, width: float, bevel: float = 0.015, holes: Sequence[ArrayLike] = ()) -> Shape:
    """A (z, y) outline, as seen from the side, given width."""
    return extrude(outline, width, bevel, holes).turn(y=-90)


def faceted(shape: Shape) -> Shape:
    """Each triangle shaded flat. It comes out unpainted."""
    corners = shape.points[shape.triangles]
    normals = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]).repeat(3, axis=0)
    return Shape.of(corners.reshape(-1, 3), np.arange(len(normals)).reshape(-1, 3), normals)


def rail(path: ArrayLike, radius: float, corner: float = 0.04) -> Shape:
    """A bar bent through the points."""
    return loft(rounded(path, corner, 2, closed=False), radius, 6, 1)


def rivets(places: ArrayLike, facing: ArrayLike = (0, 1, 0), radius: float = 0.018) -> Shape:
    return lengthwise(lathe([(radius, -0.005), (radius * 0.6, radius * 0.7)], 6)).aim(facing).at(places)


def pipe(radius: float, length: float, colour: str, sides: int = 12) -> Shape:
    """Standing on the origin, with a sooty bore."""
    bore, floor = radius * 0.66, length * 0.5
    wall = [(radius * 0.8, 0), (radius, radius * 0.2), (radius, length - radius * 0.15)]
    tube = lathe([*wall, (radius * 0.85, length), (bore, length), (bore, floor)], sides).paint(colour)
    return tube + cylinder(bore * 1.02, length * 0.3, 0, sides).paint("rubber").move(y=length * 0.68)


def lamp(radius: float, colour: str, housing: str = "iron") -> Shape:
    """Shining along +Z."""
    pot = lathe([(radius * 0.6, -radius), (radius * 1.2, -radius * 0.3), (radius * 1.2, radius * 0.3)], 10)
    lens = lathe([(radius, radius * 0.2), (radius * 0.8, radius * 0.5), (radius * 0.3, radius * 0.7)], 10)
    return lengthwise(pot.paint(housing) + lens.paint(colour))


def chevron(width: float, thickness: float, depth: float = 0.02) -> Shape:
    """Pointing up."""
    x, rise = width / 2, width * 0.36
    return extrude(
        [(-x, 0), (0, rise), (x, 0), (x, thickness), (0, rise + thickness), (-x, thickness)], depth
    )


def louvres(width: float, length: float, count: int, colour: str) -> Shape:
    """A grille lying flat."""
    slat = box(width * 0.9, 0.012, length / count * 0.6, 0).turn(x=-25).paint(colour)
    rows = (np.arange(count) + 0.5) / count - 0.5
    well = box(width, 0.02, length + 0.02, 0.008).paint("rubber")
    return well + slat.at([(0, 0.018, row * length) for row in rows])


def track(wheels: Sequence[Wheel], width: float, hubs: str, pitch: float = 0.105) -> Shape:
    """Linked plates stretched round the wheels, whose hubs face +X. The lowest links rest on y = 0."""
    ways = circle(1, 32)
    centres, radii = np.array(wheels)[:, :2], np.array(wheels)[:, 2]
    outermost = (ways @ centres.T + radii).argmax(axis=1)
    loop = (centres[outermost] + ways * radii[outermost, None])[[*range(32), 0]]
    run = np.r_[0, np.linalg.norm(np.diff(loop, axis=0), axis=1).cumsum()]
    stops = np.linspace(0, run[-1], round(run[-1] / pitch), endpoint=False)
    pins = np.column_stack([np.interp(stops, run, along) for along in loop.T])
    link = box(width, 0.036, pitch * 0.88, 0.012).paint("iron").move(y=0.022)
    link += box(width * 0.6, 0.02, pitch * 0.42, 0).paint("rubber").move(y=BELT - 0.01)
    links = []
    for start, end in zip(pins, np.roll(pins, -1, axis=0), strict=True):
        (z, y), (ahead, up) = (start + end) / 2, end - start
        links.append(link.turn(x=np.degrees(np.arctan2(up, -ahead))).move(0, y, z))
    belt = profile(pins, width * 0.55, 0).paint("rubber")
    whole = join(belt, links, [_wheel(r, width * 0.9, hubs).move(0, y, z) for z, y, r in wheels])
    return whole.move(y=-whole.bounds[0][1])


def _wheel(radius: float, width: float, hubs: str) -> Shape:
    face = width / 2
    tyre = lathe([(radius, -face), (radius, face - 0.012), (radius * 0.88, face)], 12).paint("rubber")
    dish = [(0.8, -0.01), (0.76, 0.014), (0.62, 0.014), (0.52, 0.003)]
    disc = lathe([(radius * share, face + lift) for share, lift in dish], 12).paint(hubs)
    cap = lathe([(radius * 0.3, face), (radius * 0.22, face + 0.022)], 6).paint("steel")
    return crosswise(tyre + disc + cap)


def shaded(parts: Mapping[str, Part], reach: float, ground: float | None) -> dict[str, Part]:
    """The parts shade one another, as they stand at rest."""
    whole = join(part.shape for part in parts.values() if part.shape)
    return {
        name: replace(part, shape=occlude(part.shape, reach, 0.6, ground, whole)) if part.shape else part
        for name, part in parts.items()
    }
