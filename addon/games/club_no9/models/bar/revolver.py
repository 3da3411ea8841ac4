"""A conjuror's toy revolver: teal enamel, gilt scrolls, a pearl grip, and a fat orange muzzle.

Outlines are drawn from the side, in millimetres, as (forward, up) from the middle of the cylinder.
"""

import numpy as np
from numpy.typing import ArrayLike

from .....core.model import Model
from .....modelling.assembly import Part, assemble
from .....modelling.occlusion import occlude
from .....modelling.outlines import circle, rounded, spline
from .....modelling.palette import Paint, Palette
from .....modelling.shape import Shape, join
from .....modelling.solids import ball, extrude, lathe, loft, torus
from ...sim.bar.revolver import CHAMBERS
from ..paints import self_lit

PALETTE = Palette(
    "revolver",
    enamel=Paint("#1fa3a8", 0.3, shadow="#0a3a4c"),
    gilt=Paint("#ffcb55", 0.3, 0.5, shadow="#8a4a12"),
    pearl=Paint("#fff3dc", 0.3, shadow="#b08a70"),
    orange=Paint("#ff6a13", 0.45, shadow="#b02e05"),
    ruby=Paint("#e8274b", 0.2, shadow="#6e0a24"),
    hollow=Paint("#2a1620", 0.9),
)
MM = 0.001
LAMPLIT = 0.7  # the share of its colour that it gives off, as the room does
BORE, DRUM, FRAME = 19.0, 33.0, 24.0  # the barrel's height, the cylinder's radius, the frame's thickness
HAMMER_PIN, TRIGGER_PIN = (-52, 8), (-14, -42)
_GRIP = ((-54, -22), (-74, -44), (-90, -78), (-93, -112))
_GRIP_RADII = ((14, 17), (17, 20), (19, 23), (21, 28))


def build() -> Model:
    parts = {"frame": join(_frame(), _barrel(), _grip()), "cylinder": _cylinder()}
    parts |= {"hammer": _hammer(), "trigger": _trigger()}
    parts = {name: shape.scale(MM) for name, shape in parts.items()}
    pins = {"hammer": HAMMER_PIN, "trigger": TRIGGER_PIN}
    model = assemble(
        PALETTE,
        {
            name: Part(_shaded(shape), _side([pins.get(name, (0, 0))])[0] * MM)
            for name, shape in parts.items()
        },
    )
    material = self_lit(PALETTE.material, LAMPLIT)
    for primitive in (p for node in model.nodes if node.mesh for p in node.mesh.primitives):
        primitive.material = material
    return model


def _shaded(shape: Shape) -> Shape:
    """Dark in its creases, and where it turns away from someone who sees it from the side."""
    shape = occlude(shape, 12 * MM, 0.6, None)
    return shape.shade(lambda _: 0.55 + 0.45 * np.abs(shape.normals[:, 0]))


def _side(points: ArrayLike, x: float = 0.0) -> np.ndarray:
    forward, up = np.asarray(points, float).T
    return np.column_stack([np.full(len(up), x), up, forward])


def _plate(outline: ArrayLike, thickness: float, bevel: float, *holes: ArrayLike) -> Shape:
    return extrude(outline, thickness, bevel, holes, 2).turn(y=-90)


def _turned(profile: ArrayLike, up: float = 0.0, sides: int = 24) -> Shape:
    """From (radius, forward) points."""
    return lathe(profile, sides).turn(x=90).move(y=up)


def _bead(forward: float, radius: float, thickness: float, up: float = BORE) -> Shape:
    return torus(radius, thickness, 24, 6).turn(x=90).move(0, up, forward).paint("gilt")


def _star(radius: float) -> np.ndarray:
    return (circle(radius, 10) * np.tile([[1], [0.48]], (5, 1)))[:, ::-1]


def _scroll(forward: float, up: float, radius: float, start: float, way: int) -> Shape:
    """A gilt curl on both sides of the frame."""
    share = np.linspace(0, 1, 11)
    angle, arm = np.radians(start) + way * 8.5 * share, radius * (1 - 0.85 * share)
    path = np.column_stack([forward + arm * np.cos(angle), up + arm * np.sin(angle)])
    return loft(_side(path, FRAME / 2), 0.9 + 0.6 * share, 5, 2).paint("gilt").mirror()


def _frame() -> Shape:
    outline = [(50, 42), (-40, 42), (-48, 22), (-66, 6), (-74, -24), (-46, -50), (30, -50), (50, -30)]
    window = rounded([(-29, -34), (29, -34), (29, 34), (-29, 34)], 3, 2)
    guard = [(16, -47), (18, -66), (2, -83), (-24, -84), (-41, -68), (-44, -46)]
    pins = _side([(40, 33), (40, -24), TRIGGER_PIN], FRAME / 2)
    return join(
        _plate(rounded(outline, 12, 4), FRAME, 3, window).paint("enamel"),
        loft(_side(guard), [(6, 3)] * len(guard), 8).paint("gilt"),
        _turned([(10, -39), (20, -35), (25, -30), (25, -29)]).paint("gilt"),
        ball(2, 3, 3, sides=8).at(pins).paint("gilt").mirror(),
        _scroll(-53, -12, 13, 80, 1),
        _scroll(-40, -35, 8, 200, -1),
        _scroll(39, 14, 8, 90, 1),
        _scroll(39, -6, 8, -90, -1),
        loft(_side([(-4, -42), (8, -43), (24, -41)], FRAME / 2), (0.7, 1.5, 0.7), 5).paint("gilt").mirror(),
    )


def _barrel() -> Shape:
    """Striped like a barber's pole, and flared like a trumpet."""
    tube = _turned([(13.5, along) for along in np.linspace(48, 160, 29)], sides=32).paint("enamel")
    tube = tube.paint("pearl", lambda p: np.cos(np.arctan2(p[:, 0], p[:, 1]) + p[:, 2] / 6) + 0.55)
    bell = [(15, 158), (15.5, 170), (18, 182), (23, 192), (25, 195), (25, 199), (22, 202), (17, 200)]
    return join(
        tube.move(y=BORE),
        _turned([*bell, (11, 194)], BORE, 32).paint("orange"),
        _turned([(11, 193), (11, 194.5)], BORE).paint("hollow"),
        _turned([(17, 47), (17, 56), (14, 62)], BORE).paint("gilt"),
        _bead(65, 14, 2),
        _bead(157, 15, 3),
        _bead(151, 14, 1.6),
        loft(_side([(48, -4), (108, -2)]), 4.5, 10, 1).paint("gilt"),
        ball(7.5, sides=12).move(0, -2, 112).paint("ruby"),
        _plate(_star(10), 4, 0.8).move(0, BORE + 20, 140).paint("gilt"),
    )


def _grip() -> Shape:
    forward, up = _GRIP[-1]
    cap = ball(23, 9, 30, 2.6, 20).move(0, up - 3, forward).paint("gilt")
    badge = _plate(circle(13, 20), 40, 1.5).paint("gilt") + _plate(_star(10), 43, 0.8).paint("ruby")
    return join(
        loft(_side(_GRIP), _GRIP_RADII, 20, 5, 0.2).paint("pearl"),
        badge.move(0, -74, -88),
        cap,
        torus(8, 2, 16, 6).turn(z=90).move(0, up - 17, forward).paint("gilt"),
    )


def _cylinder() -> Shape:
    """Fluted between its chambers, each of which has a jewel, so that every notch shows."""

    def fluted(points: np.ndarray) -> np.ndarray:
        x, y, z = points.T
        groove = np.maximum(-np.cos(CHAMBERS * np.arctan2(x, z)), 0) * np.clip((y + 16) / 10, 0, 1)
        return points * (1 - 0.13 * groove[:, None] * (1, 0, 1))

    profile = [(DRUM - 3, -27), *((DRUM, y) for y in (-24, -16, -11, -6, 8, 24)), (DRUM - 3, 27)]
    drum = lathe(profile, 12 * CHAMBERS).warp(fluted).paint("gilt")
    drum = drum.paint("ruby", lambda p: np.hypot(p[:, 0], p[:, 2]) - DRUM + 1.2, lambda p: abs(p[:, 1]) - 23)
    jewel = ball(4, 7, 2.5, sides=10).move(0, 4, DRUM - 0.8).paint("pearl")
    mouth = lathe([(6.5, -27.4), (6.5, 27.4)], 12).move(z=BORE + 1).paint("hollow")
    belt = torus(DRUM - 0.8, 1.6, 36, 6).move(y=-20).paint("enamel")
    return join(drum, belt, (jewel + mouth).around(CHAMBERS)).turn(x=90)


def _hammer() -> Shape:
    outline = [
        (-44, 4),
        (-38, 30),
        (-39, 47),
        (-50, 50),
        (-62, 52),
        (-74, 60),
        (-76, 52),
        (-60, 36),
        (-60, 4),
    ]
    spur = ball(8, 6, 6, sides=12).move(0, 57, -75).paint("ruby")
    return _plate(rounded(outline, 5), 10, 1.5).paint("gilt") + spur


def _trigger() -> Shape:
    path = spline([TRIGGER_PIN, (-17, -55), (-15, -66), (-6, -74)], 2)
    return loft(_side(path), [(5, r) for r in np.linspace(5, 2.2, len(path))], 8, 2).paint("ruby")
