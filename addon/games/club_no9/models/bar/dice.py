"""High or low: a leather cup, ivory dice, and the tray, mat and chip that go with them."""

import math
from typing import Any

import numpy as np

from .....core import transforms
from .....core.model import Mesh, Model, Node
from .....modelling.assembly import assemble, to_mesh
from .....modelling.lettering import text
from .....modelling.outlines import circle, rectangle, rounded
from .....modelling.palette import Paint, Palette
from .....modelling.shape import Shape, join, ramp
from .....modelling.solids import ball, box, cylinder, extrude, lathe, torus
from .....modelling.world import World
from ...sim import layout
from ...sim.bar.dice import CALLS, CUP_BASE, CUP_HEIGHT, laid_out
from ...sim.bar.dice_world import PIPS, RIM, ROUNDING, SIDE, TAPER, WELL

PAINTS = Palette(
    "dice",
    ivory=Paint("#fffaf0", 0.25, shadow="#b08d5c"),
    jet=Paint("#17141c", 0.3),
    red=Paint("#d81f26", 0.3),
    leather=Paint("#9c2a22", 0.45),
    hide=Paint("#3a1d14", 0.5),
    thread=Paint("#f3d9a4", 0.9),
    brass=Paint("#f0bd58", 0.3, 0.5),
    felt=Paint("#1f8a5c", 1.0, shadow="#0a3a28"),
    baize=Paint("#173f3a", 1.0, shadow="#071a18"),
    walnut=Paint("#6b381d", 0.3),
    low=Paint("#2b62b0", 0.9),
    high=Paint("#b8302c", 0.9),
)
# From the middle of the mat, on the counter. The player looks along -Z, with +X on their right.
MAT = 0.003  # thick
FELT = MAT + 0.008  # the height of the tray's floor
CUP_SPOT = 0.2, MAT, -0.135
FIELDS = {"low": -0.185, "high": 0.185}
CHIP_SPOTS = {"": (0.0, MAT, 0.125), **{call: (x, MAT, 0.085) for call, x in FIELDS.items()}}

_SIDES, _HIDE = 48, 0.005
RED_FACES = 1, 4
_CORNERS, _MIDDLE = [(-1, -1), (1, 1), (-1, 1), (1, -1)], [(0, 0)]
PATTERNS = {n: _CORNERS[: n // 2 * 2] + _MIDDLE * (n % 2) for n in range(1, 6)} | {
    6: [(x, y) for x in (-0.9, 0.9) for y in (-1.05, 0, 1.05)]
}


def die() -> Model:
    """As Chinese dice are painted: a large red one, and a red four."""
    body = box(SIDE, SIDE, SIDE, ROUNDING, 4).paint("ivory")
    parts = [body.shade(lambda _: np.abs(body.normals).max(axis=1) ** 0.8)]  # its edges have yellowed
    for axis, ends in zip(np.eye(3), PIPS, strict=True):
        for way, count in zip((1, -1), ends, strict=True):
            radius = SIDE * (0.18 if count == 1 else 0.092)
            pip = lathe([(radius, -0.0002), (radius, 0.00004), (0.6 * radius, 0.00008)], 16).turn(x=90)
            spots = [(0.225 * SIDE * x, 0.225 * SIDE * y, SIDE / 2) for x, y in PATTERNS[count]]
            # Drilled to the eye, and flat to the physics: paint pooled in a dish, in a worn rim.
            dish = pip.paint("red" if count in RED_FACES else "jet")
            dish = dish.shade(lambda p, radius=radius: 0.7 - 0.45 * p[:, 1] / radius)
            rim = lathe([(1.2 * radius, -0.0002), (1.2 * radius, 0.00002)], 16).turn(x=90).paint("ivory")
            rim = rim.shade(lambda p, radius=radius: 0.62 - 0.35 * p[:, 1] / radius)
            ring = torus(1.5 * radius, 0.00022, 24, 4).scale(1, 0.3, 1).turn(x=90).paint("brass")
            parts.append(join(dish, rim, [ring] * (count == 1)).at(spots).aim(way * axis))
    return assemble(PAINTS, {"die": join(parts)})


def cup() -> Model:
    """Mouth up, lined with felt."""

    def outside(y: Any) -> Any:
        return WELL + _HIDE - TAPER * (CUP_HEIGHT - y)

    def hoop(y: float, thickness: float, colour: str) -> Shape:
        return torus(outside(y), thickness, _SIDES, 6).move(y=y).paint(colour)

    def stitches(y: float) -> Shape:
        return (
            ball(0.0022, 0.0006, 0.0006, sides=4).move(0, y, outside(y) + 0.0008).around(44).paint("thread")
        )

    top = CUP_HEIGHT - 0.003
    heights = 0, 0.022, 0.0225, 0.06, 0.0985, 0.099, top
    wall = [(outside(y) + 0.0008 * (not 0.022 < y < 0.099), y) for y in heights]
    lining = [(outside(y) - _HIDE, y) for y in (top, 0.07, CUP_BASE)]
    body = lathe([*wall, *lining], _SIDES, 0.002).paint("hide")
    body = body.paint("leather", lambda p: 0.0225 - p[:, 1], lambda p: p[:, 1] - 0.0985)
    inside, body = body.split(
        lambda p: np.maximum(
            np.hypot(p[:, 0], p[:, 2]) - outside(p[:, 1]) + _HIDE / 2, CUP_BASE / 2 - p[:, 1]
        )
    )
    ring = torus(0.0175, 0.0012, 28, 6).turn(x=90)
    crest = (ring + text("9", 0.02, 0.022, 0.0012, 1200)).move(0, 0.06, 0.0006).paint("brass")

    def wrapped(points: np.ndarray) -> np.ndarray:
        x, y, z = points.T
        radius = outside(y) + z
        return np.column_stack([radius * np.sin(x / radius), y, radius * np.cos(x / radius)])

    shape = join(
        body.shade(ramp((0, -0.08, 0), (0, 0.06, 0))),
        inside.paint("felt").shade(ramp((0, 0, 0), (0, CUP_HEIGHT, 0))),
        torus(WELL + 0.004, 0.004, _SIDES, 8).scale(1, 0.75, 1).move(y=top).paint("brass"),
        (hoop(y, 0.0013, "brass") for y in (0.0225, 0.0985)),
        (stitches(y) for y in (0.012, 0.109)),
        crest.warp(wrapped),
        crest.turn(z=180, about=(0, 0.06, 0)).warp(wrapped).turn(y=180),  # upright when it is turned over
        (torus(radius, 0.002, _SIDES, 6).scale(1, 0.3, 1).paint("brass") for radius in (0.018, 0.04)),
    )
    return assemble(PAINTS, {"cup": shape})


def tray() -> Mesh:
    """With the middle of its felt on the origin."""
    foot, ledge = MAT - FELT, WELL + 0.011
    outer = [(0.082, foot), (0.088, foot + 0.004), (0.088, 0.004), (0.081, 0.012), (0.08, RIM)]
    wood = lathe([*outer, (WELL, RIM), (WELL, -0.001)], _SIDES, 0.002, 2).paint("walnut")
    felt = lathe([(WELL, -0.0005), (WELL, 0), (WELL - 0.014, 0)], _SIDES).paint("felt")
    shape = join(
        wood.shade(ramp((0, -0.02, 0), (0, RIM, 0))),
        felt.shade(lambda p: 0.3 + (WELL - np.hypot(p[:, 0], p[:, 2])) / 0.02),
        torus(ledge + 0.003, 0.0016, _SIDES, 6).move(y=RIM).paint("brass"),
        ball(0.0028, sides=6).move(0, 0.001, 0.0875).around(20).paint("brass"),
    )
    return to_mesh("dice_tray", shape, PAINTS)


def mat() -> Mesh:
    """A field for each call, either side of the tray."""

    def flat(shape: Shape, colour: str, height: float) -> Shape:
        return shape.turn(x=-90).move(y=height).paint(colour)

    def card(width: float, depth: float, corner: float, colour: str, top: float) -> Shape:
        return flat(extrude(rounded(rectangle(width, depth), corner, 5), top), colour, top / 2)

    cloth = join(
        card(0.6, 0.38, 0.04, "hide", MAT - 0.0012),
        card(0.576, 0.356, 0.032, "brass", MAT - 0.0009),
        card(0.571, 0.351, 0.03, "baize", MAT - 0.0006),
    )
    parts = [cloth.move(z=-0.025)]
    for call, x in FIELDS.items():
        totals, way = CALLS[call], math.copysign(1, x)
        arrow = extrude([(-0.017, -0.009 * way), (0.017, -0.009 * way), (0, 0.011 * way)], 0.0002)
        field = join(
            card(0.15, 0.165, 0.022, "brass", MAT - 0.0003),
            card(0.145, 0.16, 0.02, call, MAT),
            flat(arrow, "thread", MAT + 0.0002).move(z=-0.056),
            flat(text(f"{totals[0]} - {totals[-1]}", 0.125, 0.03), "thread", MAT + 0.0003).move(z=-0.018),
            flat(extrude(circle(0.025, 32), 0.0002, holes=[circle(0.023, 32)]), "thread", MAT).move(z=0.042),
        )
        parts.append(field.move(x, 0, CHIP_SPOTS[call][2] - 0.042))
    return to_mesh("dice_mat", join(parts), PAINTS)


def chip() -> Mesh:
    shape = join(
        cylinder(0.02, 0.005, 0.001, 32).paint("ivory"),
        box(0.007, 0.0054, 0.005, 0.0004).move(z=0.0176).around(8).paint("jet"),
        cylinder(0.0115, 0.0056, 0.0004, 24).paint("brass"),
    )
    return to_mesh("dice_chip", shape.move(y=0.0028), PAINTS)


def furnish(world: World) -> None:
    """As a visit finds it."""
    middle = np.array(layout.STATIONS["dice"].prop)
    felt = np.add(middle, (0, FELT, 0))
    for mesh, spot in ((mat(), middle), (tray(), felt), (chip(), middle + CHIP_SPOTS[""])):
        world.model.nodes.append(Node(mesh.name, None, spot, transforms.euler(), mesh=mesh))
    world.place("dice_cup", "dice-cup", middle + CUP_SPOT)
    for one in laid_out():
        world.place("die", "die", felt + one.at).rotation = np.array(one.rotation)
