"""Small painted meshes that effects are made of: fireballs, flashes, hoops and blots."""

import math
from typing import Any

import numpy as np

from . import shapes
from .colours import see_through
from .shapes import Form
from .stage import Stage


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


def globe(sides: int = 12) -> Form:
    down = np.linspace(0, math.pi, sides // 2 + 2)
    return shapes.turned(np.column_stack([np.sin(down), np.cos(down)]), sides)


def tipped(form: Form, angle: float, yaw: float = 0.0) -> Form:
    """Its top turned towards +Z by `angle`, and then the whole about Y."""
    x, y, z = form.points.T
    y, z = y * math.cos(angle) - z * math.sin(angle), y * math.sin(angle) + z * math.cos(angle)
    sin, cos = math.sin(yaw), math.cos(yaw)
    return form._replace(points=np.column_stack([x * cos + z * sin, y, z * cos - x * sin]))


def along(*profile: tuple[float, float]) -> Form:
    """A profile of (radius, z), from the front."""
    return tipped(shapes.turned(profile, 8), math.pi / 2)


def muzzle_flash(stage: Stage, inner: str, outer: str) -> Any:
    """A tongue of flame from the origin along +Z, in a collar of smaller ones."""
    tongue = along((0, 1), (0.13, 0.55), (0.22, 0.26), (0, 0))
    petal = shapes.turned([(0, 0.6), (0.11, 0.22), (0, 0)], 5)
    collar = [tipped(tipped(petal, 1.0, n * math.tau / 5), math.pi / 2) for n in range(5)]
    return painted(stage, "flash", (tongue, inner), (shapes.joined(collar), outer))


def fireball(stage: Stage, inner: str, outer: str, glow: float = 1.0) -> Any:
    """A cauliflower about 1 in radius."""
    lumps = shapes.ball(1).points
    sizes = np.random.default_rng(3).uniform(0.3, 0.52, len(lumps))
    knobs = [globe().scaled(size).moved(at * 0.6) for at, size in zip(lumps, sizes, strict=True)]
    parts = [(knob, inner if knob.points[:, 1].mean() > 0.1 else outer) for knob in knobs]
    return painted(stage, "fire", (globe().scaled(0.78), inner), *parts, glow=glow)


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
