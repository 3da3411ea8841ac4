"""The small meshes of flames, splashes, wind and shadows."""

import math
from typing import Any

import numpy as np

from ....play.stage import shapes, trinkets
from ....play.stage.space import Point
from ....play.stage.stage import Stage
from . import paints


def flame(stage: Stage) -> Any:
    """A clump of tongues about 1 tall."""
    rises, radii = np.array([1, 0.8, 0.6, 0.42, 0.25, 0.1, -0.1]), [0, 0.06, 0.15, 0.24, 0.28, 0.23, 0.05]
    parts = []
    for size, x, z, yaw in ((1.0, 0, 0, 0.0), (0.62, 0.24, 0.08, 1.2), (0.5, -0.16, -0.2, 3.8)):
        for rows, colour in (
            (slice(0, 3), paints.EMBER),
            (slice(2, 5), paints.FLAME),
            (slice(4, 7), paints.SPARKS[2]),
        ):
            band = shapes.turned(np.column_stack([radii, rises])[rows], 7)
            band.points[:, 2] += 0.1 * np.sin(5.5 * band.points[:, 1]) * -band.points[:, 1]
            parts.append((trinkets.tipped(band, 0.3 * (1 - size), yaw).scaled(size).moved((x, 0, z)), colour))
    return trinkets.painted(stage, "flame", *parts)


def crown(stage: Stage) -> Any:
    """The water that a splash throws up: a jet 1 tall in a ragged collar."""
    jet = shapes.turned([(0, 1), (0.06, 0.97), (0.085, 0.88), (0.06, 0.7), (0.09, 0.35), (0.2, 0)], 8)
    drop = shapes.turned([(0, 1), (0.1, 0.95), (0.12, 0.82), (0.1, 0.5), (0.2, 0)], 6)
    parts = [(jet, paints.SPRAY[0])]
    for n, size in enumerate(np.random.default_rng(4).uniform(0.3, 0.62, 11)):
        yaw = n * math.tau / 11
        petal = trinkets.tipped(drop.scaled(size), 0.85 - size, yaw)
        parts.append((petal.moved((0.17 * math.sin(yaw), -0.03, 0.17 * math.cos(yaw))), paints.SPRAY[n % 3]))
    return trinkets.painted(stage, "splash", *parts, glow=0.3)


def streak(stage: Stage) -> Any:
    """A wisp 1 long that blows along +Z and curls up at its head."""
    share = np.linspace(0, 1, 22)
    slope = 5.2 * np.maximum((share - 0.62) / 0.38, 0) ** 1.6 + 0.12 * np.sin(7 * share)
    step = np.column_stack([0 * share, np.sin(slope), np.cos(slope)])
    spine = np.cumsum(step * (1.3 - 0.8 * share[:, None]) / 15, axis=0) - (0, 0, 0.5)
    up, width = step[:, [0, 2, 1]] * (0, 1, -1), 0.019 * np.sin(np.pi * share[:, None] ** 1.3)
    ring = [up * math.cos(a) + (math.sin(a), 0, 0) for a in np.linspace(math.tau, 0, 7)]
    return trinkets.painted(
        stage, "wind", (shapes.sheet([spine + width * out for out in ring], True), "#ffffff")
    )


def buoy(stage: Stage, colour: str) -> Any:
    """A lifebelt 1 in radius."""
    arcs = [(trinkets.hoop(1, 0.36, 45 * n, 45 * n + 45), (colour, paints.FOAM)[n % 2]) for n in range(8)]
    return trinkets.painted(stage, "buoy", *arcs, glow=0.0)


def blob(stage: Stage, count: int, squareness: float = 0.0) -> list[Any]:
    """Shadows of radius 1, for the look that casts none."""
    mesh = trinkets.film(stage, "shadow", trinkets.blot(squareness=squareness), paints.SHADE, 0.2)
    things = [stage.add("shadow", mesh) for _ in range(count)]
    for thing in things:
        stage.only_in_fast(thing)
        stage.hide(thing)
    return things


def lean(up: Point) -> tuple[float, float]:
    """What tips an upright thing until its top points that way."""
    level = math.hypot(up[0], up[2]) or 1.0
    angle = math.atan2(math.hypot(up[0], up[2]), up[1])
    return up[0] / level * angle, up[2] / level * angle


def raised(azimuth: float, elevation: float) -> tuple[float, float]:
    """The lean that raises the nose of something which points along that azimuth."""
    return -elevation * math.sin(azimuth), -elevation * math.cos(azimuth)
