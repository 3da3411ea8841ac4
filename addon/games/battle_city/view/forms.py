"""The small meshes of shots, badges and marks."""

import math
from typing import Any

import numpy as np

from ....play.stage import shapes
from ....play.stage.shapes import Form
from ....play.stage.stage import Stage
from ....play.stage.trinkets import along, hoop, muzzle_flash, painted, tipped
from . import paints


def dashes(radius: float, thickness: float, count: int, filled: float = 0.7) -> Form:
    step = 360 / count
    return shapes.joined([hoop(radius, thickness, n * step, (n + filled) * step) for n in range(count)])


def shot(stage: Stage, colour: str) -> Any:
    """A hot head, and a trail of length 1 behind it."""
    head = along((0, 0.16), (0.1, 0.1), (0.145, 0), (0.12, -0.1))
    return painted(stage, "shot", (head, paints.HOT), (along((0.12, -0.1), (0.085, -0.35), (0, -1)), colour))


def flash(stage: Stage) -> Any:
    return muzzle_flash(stage, paints.HOT, paints.FLAME)


def ring(stage: Stage, kind: str) -> Any:
    """Player one's is whole and player two's is in pieces, so colour is not all that tells them apart."""
    form = hoop(1.04, 0.055) if kind == "player1" else dashes(1.04, 0.07, 8)
    return painted(stage, "ring", (form.scaled((1, 0.5, 1)), paints.RINGS[kind]))


def shield(stage: Stage) -> Any:
    hoops = [tipped(hoop(1.08, 0.024), 0.5, n * math.tau / 3) for n in range(3)]
    return painted(stage, "shield", (shapes.joined(hoops), paints.SHIELD))


def frost(stage: Stage) -> Any:
    """Crystals that grip the tracks."""
    crystal, luck = shapes.turned([(0, 1), (0.2, 0.72), (0.15, 0)], 5), np.random.default_rng(1)
    parts = []
    for n in range(14):
        yaw = n * math.tau / 14
        reach = 0.68 / max(abs(math.sin(yaw)), abs(math.cos(yaw)))
        form = tipped(crystal.scaled(luck.uniform(0.55, 1.0)), luck.uniform(0, 0.4), yaw)
        form = form.moved((reach * math.sin(yaw), 0, reach * math.cos(yaw)))._replace(smooth=False)
        parts.append((form, paints.FROST if n % 2 else "#7cc8f4"))
    return painted(stage, "frost", *parts, glow=0.3)


def balloon(stage: Stage) -> Any:
    """Tied to a tank that carries a pickup."""
    skin = [(0, 1.35), (0.17, 1.31), (0.29, 1.19), (0.32, 1.03), (0.25, 0.84), (0.04, 0.64), (0.07, 0.58)]
    cord = shapes.turned([(0.014, 0.6), (0.014, -0.3)], 4)
    return painted(stage, "balloon", (shapes.turned(skin, 14), paints.BALLOON), (cord, paints.CORD), glow=0.3)


def parachute(stage: Stage) -> Any:
    """What a tank arrives under. Its cords meet at the origin."""
    dome = [(math.sin(angle), 1.1 + 0.65 * math.cos(angle)) for angle in np.linspace(0, 1.5, 6)]
    gores = [
        (shapes.turned(dome, 2, 36 * n, 36 * n + 36), paints.CORD if n % 2 else paints.EMBER)
        for n in range(10)
    ]
    cord = shapes.turned([(0.012, 1.52), (0.012, 0)], 3)
    cords = shapes.joined([tipped(cord, 0.71, n * math.tau / 5) for n in range(5)])
    return painted(stage, "parachute", *gores, (cords, paints.CORD), glow=0.3)


def rank(stage: Stage, level: int) -> Any:
    """A row of stars that faces +Z."""
    angles = np.linspace(0, math.tau, 11)
    rim = np.column_stack([np.sin(angles), np.cos(angles), 0 * angles]) * np.resize([1, 0.46], 11)[:, None]
    star = shapes.sheet([0 * rim + (0, 0, 0.3), rim, 0 * rim - (0, 0, 0.3)])
    parts = []
    for n in range(level):
        x = 0.44 * (n - (level - 1) / 2)
        parts += [(star.scaled(0.18).moved((x, 0, 0)), paints.PICKUPS["star"])]
        parts += [(star.scaled((0.245, 0.245, 0.02)).moved((x, 0, -0.02)), paints.SOOT)]
    return painted(stage, "rank", *parts)


def halo() -> Form:
    return shapes.joined([hoop(0.8, 0.055), dashes(0.98, 0.03, 6, 0.55)])


def treads(length: float) -> Form:
    """What both tracks print over that length."""
    cleat = shapes.sheet([[(-1, 0, -1), (1, 0, -1)], [(-1, 0, 1), (1, 0, 1)]]).scaled((0.14, 1, length / 13))
    places = [(x, 0, (n - 1.5) * length / 4) for x in (-0.53, 0.53) for n in range(4)]
    return shapes.joined([cleat.moved(place) for place in places])


def gauge(stage: Stage) -> Any:
    return painted(stage, "gauge", (shapes.block().scaled((0.7, 0.08, 0.08)), paints.EMBER))
