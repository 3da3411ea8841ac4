"""The robot's finishes, and the ways its parts are made: pressed panels, turned joints and screws."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from ....core.transforms import unit
from ....modelling.outlines import circle, rectangle, rounded
from ....modelling.palette import Paint, Palette
from ....modelling.shape import Field, Shape, join
from ....modelling.solids import extrude, grid, lathe

PALETTE = Palette(
    "robot",
    panel=Paint("#ebe5d6", 0.55, shadow="#99958b"),
    replaced=Paint("#dfded6", 0.5, shadow="#91908b"),
    # Only partly metallic: under one lamp, a true mirror has nothing but the dark to reflect.
    steel=Paint("#99a1ac", 0.36, 0.55, shadow="#404348"),
    brass=Paint("#cfa968", 0.32, 0.7, shadow="#826a41"),
    rubber=Paint("#2a2a2c", 0.8, shadow="#1a1a1b"),
)
SEAM = 0.0009  # the gap between two panels
SKIN = 0.0016  # a panel's thickness


@dataclass(frozen=True)
class Hull:
    """A rounded block: a squarish section, drawn out along Z and closed by squarish ends."""

    centre: tuple[float, float, float]
    half: tuple[float, float, float]
    section: float  # 2 is an ellipse; higher is squarer
    ends: float

    def shape(self, sides: int, rings: int, inset: float = 0.0) -> Shape:
        tilt = np.linspace(-np.pi / 2, np.pi / 2, rings)
        girth, along = squircle(np.column_stack([np.cos(tilt), np.sin(tilt)]), self.ends).T
        across = squircle(circle(1, sides), self.section)
        local = np.dstack([girth[:, None, None] * across, np.repeat(along[:, None], sides, 1)]).reshape(-1, 3)
        half = np.array(self.half) - inset
        slope = np.column_stack(
            [
                np.tile(_power(across, self.section - 1), (rings, 1))
                * np.repeat(np.abs(girth) ** (self.ends - 1), sides)[:, None],
                _power(local[:, 2], self.ends - 1),
            ]
        )
        return Shape.of(local * half + self.centre, grid(rings, sides, wrap=True), slope / half)

    def holds(self, points: np.ndarray) -> np.ndarray:
        local = np.abs((points - self.centre) / self.half)
        return (
            np.linalg.norm(local[..., :2], self.section, axis=-1) ** self.ends + local[..., 2] ** self.ends
            < 1
        )

    def on_top(self, detail: Shape) -> Shape:
        """A detail modelled on the ground, raised and bent on to the top."""

        def raised(points: np.ndarray) -> np.ndarray:
            x, _, z = np.abs((points - self.centre) / self.half).T
            height = ((1 - z**self.ends) ** (self.section / self.ends) - x**self.section) ** (
                1 / self.section
            )
            return points + np.outer(self.centre[1] + self.half[1] * height, (0, 1, 0))

        return detail.warp(raised)


def squircle(ways: np.ndarray, square: float) -> np.ndarray:
    """Where each direction meets a superellipse of radius 1."""
    return ways / np.linalg.norm(ways, square, axis=1, keepdims=True)


def _power(values: np.ndarray, exponent: float) -> np.ndarray:
    return np.sign(values) * np.abs(values) ** exponent


def beyond(point: ArrayLike, way: ArrayLike) -> Field:
    """Negative on the side of a plane that `way` points to."""
    return lambda p: (np.asarray(point, float) - p) @ unit(way)


def outside(region: Field) -> Field:
    return lambda p: -region(p)


def panel(surface: Shape, *regions: Field, paint: str = "panel") -> Shape:
    """The piece of a surface inside all the regions, less half a seam, with its edge rolled under."""
    for region in regions:
        surface = surface.split(lambda p, region=region: region(p) + SEAM)[0]
    sides = np.column_stack([surface.triangles.ravel(), np.roll(surface.triangles, -1, axis=1).ravel()])
    count = len(surface.points)
    start, end = sides[~np.isin(sides @ (count, 1), sides @ (1, count))].T
    away = np.zeros_like(surface.points)
    for corner in (start, end):
        np.add.at(
            away, corner, np.cross(surface.points[end] - surface.points[start], surface.normals[corner])
        )
    away = unit(away)
    lip = Shape.of(
        np.vstack([surface.points, surface.points + away * SEAM / 2 - surface.normals * SKIN]),
        np.column_stack([end, start, start + count, end, start + count, end + count]).reshape(-1, 3),
        np.vstack([surface.normals + 0.4 * away, away + 0.3 * surface.normals]),
    )
    return (surface + replace(lip, light=lip.light * 0.6)).paint(paint)


def turned(profile: ArrayLike, sides: int = 16, bevel: float = 0.0) -> Shape:
    """(radius, z) points, given in millimetres as on a drawing, spun round +Z."""
    return lathe(np.asarray(profile, float) / 1000, sides, bevel / 1000).turn(x=90)


def band(profile: ArrayLike, sides: int = 16) -> Shape:
    """As `turned`, but open at both ends: a ring on a shaft."""
    shape = turned(profile, sides)
    on_axis = np.linalg.norm(shape.points[:, :2], axis=1) < 1e-6
    kept = shape.triangles[~on_axis[shape.triangles].any(axis=1)]
    return Shape.of(shape.points, kept, shape.normals)


def hub(radius: float, sides: int = 16) -> Shape:
    """A joint's face, towards +Z: a ring round a steel cap with a socket. The radius is in millimetres."""
    rim = band([(radius, -0.6), (radius - 0.4, 1.3), (0.74 * radius, 1.3)], sides)
    cap = band([(0.74 * radius, 0.6), (0.6 * radius, 1.7), (0.15 * radius, 1.7)], sides)
    return join(rim.paint("brass"), cap.paint("steel"), _spot(0.0002 * radius).move(z=0.0018))


def screw() -> Shape:
    """Facing +Z."""
    return band([(1.8, -0.1), (0.5, 0.5)], 8).paint("steel") + _spot(0.0007).move(z=0.00055)


def _spot(radius: float) -> Shape:
    corners = np.column_stack([circle(radius, 6), np.zeros(6)])
    return Shape.of(corners, [(0, i, i + 1) for i in range(1, 5)]).paint("steel").shade(0)


def slot(width: float, height: float, corner: float, steps: int = 3) -> np.ndarray:
    return rounded(rectangle(width, height), corner, steps)


def plate(width: float, height: float, depth: float, corner: float) -> Shape:
    """Facing +Z."""
    return extrude(slot(width, height, corner, 2), depth, min(depth, corner) / 4)


def vent(width: float, height: float) -> Shape:
    """A dark slit, to lie just off a surface that faces +Z."""
    outline = slot(width, height, min(width, height), 2)
    fan = [(0, i, i + 1) for i in range(1, len(outline) - 1)]
    return Shape.of(np.column_stack([outline, np.full(len(outline), 0.0003)]), fan).paint("steel").shade(0)


def pane(width: float, height: float) -> Shape:
    """A cushion of glass facing +Z, which darkens towards its edge."""
    outline = slot(width, height, 0.0024, 2)
    levels = ((1, 0), (0.72, 0.001), (0, 0.0011))
    rings = [np.column_stack([outline * size, np.full(len(outline), z)]) for size, z in levels]
    return Shape.of(np.vstack(rings), grid(3, len(outline), wrap=True)).shade(lambda p: p[:, 2] / 0.0011)
