"""The robot's legs. Every joint is round about its pivot, so it stays closed at any angle."""

import numpy as np

from ....modelling.rig import Skeleton
from ....modelling.shape import Shape, join
from ....modelling.solids import ball, extrude, grid
from .robot_bones import FOOT_RADIUS, LEGS
from .robot_kit import band, hub, screw, vent


def _link(first: float, second: float, length: float, steps: int = 8) -> np.ndarray:
    """The outline round two circles, the first on the origin and the second below it."""
    lean = np.arcsin((first - second) / length)
    top, bottom = (
        np.linspace(-lean, np.pi + lean, steps + 3),
        np.linspace(np.pi + lean, 2 * np.pi - lean, steps - 1),
    )
    arcs = [np.column_stack([np.cos(angles), np.sin(angles)]) for angles in (top, bottom)]
    return np.vstack([arcs[0] * first, arcs[1] * second - (0, length)])


def _fairing(radius: float, length: float) -> Shape:
    """A domed teardrop over the hip, facing +Z."""
    levels = [
        (0.0098, -0.0068),
        (0.0002, -0.0058),
        (0, 0.003),
        (0.0014, 0.0066),
        (0.005, 0.0089),
        (0.0098, 0.0096),
    ]
    outlines = [_link(radius - inset, 0.0098 - inset, length, 10) for inset, _ in levels]
    for face in (0, -1):  # each face closes on its centre line
        outlines[face] *= (0, 1)
    rings = [
        np.column_stack([ring, np.full(len(ring), z)]) for ring, (_, z) in zip(outlines, levels, strict=True)
    ]
    return Shape.of(np.vstack(rings), grid(len(rings), len(rings[0]), wrap=True)).paint("panel")


def _thigh(length: float, haunch: float) -> Shape:
    """Hanging down from the hip, its outer face towards +Z."""
    cheek = extrude(_link(0.008, 0.0074, length, 6), 0.003, 0.0007).paint("steel")
    return join(
        _fairing(haunch, 0.55 * length),
        hub(9.6, 18).move(z=0.0095),
        screw().move(0, -0.55 * length, 0.0095),
        cheek.at([(0, 0, -0.0046), (0, 0, 0.0046)]),
        hub(6.6, 14).move(0, -length, 0.0061),
        hub(6.6, 10).turn(y=180).move(0, -length, -0.0061),
    )


def _shin(length: float) -> Shape:
    """Hanging down from the knee: a milled blade, then a rod into the foot's cup."""
    blade = extrude(_link(0.0082, 0.0044, 0.56 * length, 7), 0.0064, 0.0012).paint("steel")
    pocket = vent(0.0032, 0.3 * length).move(0, -0.34 * length, 0.0031)
    rod = band([(3.3, 14), (3.3, 500 * length)], 10).paint("steel")
    cup = band([(9.7, 6.9), (7.8, 10.2), (4.6, 12.6)], 16).paint("steel")
    ring = band([(5.2, 12), (5, 15.4), (3, 15.8)], 12).paint("brass")
    return join(blade, pocket, pocket.turn(y=180), (rod + cup + ring).turn(x=-90).move(y=-length))


def _along(part: Shape, start: np.ndarray, end: np.ndarray) -> Shape:
    """A hanging part of a left leg, swung to run between two joints."""
    _, down, forward = end - start
    return part.turn(y=90).turn(x=np.degrees(np.arctan2(-forward, -down))).move(*start)


def legs(bones: Skeleton) -> Shape:
    parts = []
    for leg, (side, end) in LEGS.items():
        names = [f"{bone}.{leg}" for bone in ("upper", "lower", "foot")]
        hip, knee, foot = (bones[name] * (side, 1, 1) for name in names)
        motor = band([(14, -26), (16, -12), (14.5, -7), (7, -2)], 12).turn(y=90).move(*hip).paint("steel")
        left = join(
            motor.bind("body"),
            _along(_thigh(bones.length(*names[:2]), 0.0195 if end > 0 else 0.0225), hip, knee).bind(names[0]),
            _along(_shin(bones.length(*names[1:])), knee, foot).bind(names[1]),
            ball(FOOT_RADIUS, sides=16).move(*foot).paint("rubber").bind(names[2]),
        )
        parts.append(left.scale(side, 1, 1))
    return join(parts)
