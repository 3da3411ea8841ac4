"""The small meshes of shots, badges and marks."""

import math
from typing import Any

import numpy as np

from ....play.stage import shapes
from ....play.stage.colours import see_through
from ....play.stage.shapes import Form
from ....play.stage.stage import Stage
from . import paints


def painted(stage: Stage, name: str, *parts: tuple[Form, str], glow: float = 1.0) -> Any:
    colours = [colour for form, colour in parts for _ in form.faces]
    return stage.mesh(name, shapes.joined([form for form, _ in parts]), colours, glow)


def film(stage: Stage, name: str, form: Form, colour: str, opacity: float) -> Any:
    """A mesh that the ground shows through, in both looks."""
    mesh = stage.mesh(name, form)
    mesh.materials[0] = see_through(stage.blocks, name, colour, opacity)
    return mesh


def hoop(radius: float, thickness: float, start: float = 0.0, end: float = 360.0) -> Form:
    round_it = np.linspace(0, math.tau, 7)
    profile = np.column_stack([radius + thickness * np.sin(round_it), thickness * np.cos(round_it)])
    return shapes.turned(profile, max(round((end - start) / 10), 2), start, end)


def dashes(radius: float, thickness: float, count: int, filled: float = 0.7) -> Form:
    step = 360 / count
    return shapes.joined([hoop(radius, thickness, n * step, (n + filled) * step) for n in range(count)])


def globe(sides: int = 12) -> Form:
    down = np.linspace(0, math.pi, sides // 2 + 2)
    return shapes.turned(np.column_stack([np.sin(down), np.cos(down)]), sides)


def tipped(form: Form, angle: float, yaw: float = 0.0) -> Form:
    """Its top turned towards +Z by `angle`, and then the whole about Y."""
    x, y, z = form.points.T
    y, z = y * math.cos(angle) - z * math.sin(angle), y * math.sin(angle) + z * math.cos(angle)
    sin, cos = math.sin(yaw), math.cos(yaw)
    return form._replace(points=np.column_stack([x * cos + z * sin, y, z * cos - x * sin]))


def _along(*profile: tuple[float, float]) -> Form:
    """A profile of (radius, z), from the front."""
    return tipped(shapes.turned(profile, 8), math.pi / 2)


def shot(stage: Stage, colour: str) -> Any:
    """A hot head, and a trail of length 1 behind it."""
    head = _along((0, 0.16), (0.1, 0.1), (0.145, 0), (0.12, -0.1))
    return painted(stage, "shot", (head, paints.HOT), (_along((0.12, -0.1), (0.085, -0.35), (0, -1)), colour))


def flash(stage: Stage) -> Any:
    """A tongue of flame from the origin along +Z, in a collar of smaller ones."""
    tongue = _along((0, 1), (0.13, 0.55), (0.22, 0.26), (0, 0))
    petal = shapes.turned([(0, 0.6), (0.11, 0.22), (0, 0)], 5)
    collar = [tipped(tipped(petal, 1.0, n * math.tau / 5), math.pi / 2) for n in range(5)]
    return painted(stage, "flash", (tongue, paints.HOT), (shapes.joined(collar), paints.FLAME))


def fireball(stage: Stage, inner: str, outer: str) -> Any:
    """A cauliflower about 1 in radius."""
    lumps = shapes.ball(1).points
    sizes = np.random.default_rng(3).uniform(0.3, 0.52, len(lumps))
    knobs = [globe().scaled(size).moved(at * 0.6) for at, size in zip(lumps, sizes, strict=True)]
    parts = [(knob, inner if knob.points[:, 1].mean() > 0.1 else outer) for knob in knobs]
    return painted(stage, "fire", (globe().scaled(0.78), inner), *parts)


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


def halo(stage: Stage, colour: str) -> Any:
    rings = shapes.joined([hoop(0.8, 0.055), dashes(0.98, 0.03, 6, 0.55)])
    return painted(stage, "halo", (rings, colour))


def blot(ragged: float = 0.0, squareness: float = 0.0) -> Form:
    """Layers about 1 in radius, which as a film are darkest in the middle."""
    angles, luck = np.linspace(0, math.tau, 24, endpoint=False), np.random.default_rng(2)
    circle = np.column_stack([np.sin(angles), 0 * angles, np.cos(angles)])
    outline = np.sign(circle) * abs(circle) ** (1 - squareness)
    layers = [
        outline * size * (1 - ragged * luck.random((len(angles), 1))) + (0, 0.003 * n, 0)
        for n, size in enumerate((1.0, 0.88, 0.74))
    ]
    return shapes.joined([Form(layer, np.arange(len(angles))[None]) for layer in layers])


def treads(length: float) -> Form:
    """What both tracks print over that length."""
    cleat = shapes.sheet([[(-1, 0, -1), (1, 0, -1)], [(-1, 0, 1), (1, 0, 1)]]).scaled((0.14, 1, length / 13))
    places = [(x, 0, (n - 1.5) * length / 4) for x in (-0.53, 0.53) for n in range(4)]
    return shapes.joined([cleat.moved(place) for place in places])


def gauge(stage: Stage) -> Any:
    return painted(stage, "gauge", (shapes.block().scaled((0.7, 0.08, 0.08)), paints.EMBER))
