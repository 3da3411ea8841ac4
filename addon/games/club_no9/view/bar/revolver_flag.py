"""What comes out of the toy revolver: a stick with a flag, and confetti. They suit any model in its slot."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from .....modelling.outlines import circle, rectangle, rounded
from .....modelling.shape import Shape, join
from .....modelling.solids import ball, extrude, loft
from .....play.stage.effects import Matter, Particles
from .....play.stage.kept import kept
from .....play.stage.motion import Spring
from .....play.stage.shapes import Form, block
from .....play.stage.space import Point
from .....play.stage.stage import Stage
from ...sim import layout

STICK, WIDTH, DROP = 0.21, 0.175, 0.105  # metres
RED, YELLOW, CREAM = "#e0233c", "#ffd53d", "#fff3dc"
COLOURS = (RED, YELLOW, CREAM, "#22c4ee", "#ff5c93", "#6fe0b4")
PAPER = Matter(gravity=1.6, drag=3.6, bounce=0.05, spin=16.0, swell=0.01, fade=0.15, uneven=0.3)
PIECES = 120
# Each letter's strokes, on a grid 4 wide and 8 high.
_LETTERS = (
    (((0, 0), (0, 8)), ((0, 8), (3.6, 8), (3.6, 4.2), (0, 4.2)), ((0, 4.2), (4, 4.2), (4, 0), (0, 0))),
    (((0, 0), (2, 8)), ((2, 8), (4, 0)), ((0.7, 2.2), (3.3, 2.2))),
    (((0, 0), (0, 8)), ((0, 8), (4, 0)), ((4, 0), (4, 8))),
    (((3.6, 8), (0, 8), (0, 0), (4, 0), (4, 3.6)), ((4, 3.6), (2.4, 3.6))),
    (((0.2, 8), (0.2, 2.8)), ((0.2, 0.2), (0.2, 0))),
)
_PITCH, _UNIT = 6.3, 0.0044


def _banner() -> Shape:
    """It hangs from the Z axis, and reads from both sides."""
    strokes = (
        loft(np.pad(rounded(np.add(line, (n * _PITCH, 0)), 1.8, 4, False), ((0, 0), (0, 1))), 0.85, 6, 1)
        for n, letter in enumerate(_LETTERS)
        for line in letter
    )
    word = join(strokes).move(-2 * _PITCH, -4).scale(_UNIT, _UNIT, _UNIT / 3).paint(RED)
    burst = circle((0.48 * WIDTH, 0.46 * DROP), 28) * np.tile([[1], [0.8]], (14, 1))
    cloth = extrude(rounded(rectangle(WIDTH, DROP), 0.004), 0.001).paint(RED)
    faces = word.move(z=0.0016) + word.move(z=0.0016).turn(y=180)
    return join(cloth, extrude(burst, 0.002).paint(YELLOW), faces).turn(y=90).move(y=-DROP / 2)


def _stick() -> Shape:
    rod = loft([(0, 0, 0), (0, 0, STICK)], 0.003, 8, 1).paint(CREAM)
    return rod + ball(0.008, sides=12).move(z=STICK).paint(YELLOW)


def attached(stage: Stage, name: str, make: Callable[[], Shape], gun: Any, smooth: bool = False) -> Any:
    """A shape that is painted in "#rrggbb" colours, as an object that moves with the gun."""
    shape = kept(make)
    form, colours = Form(shape.points, shape.triangles, smooth), shape.colours[shape.triangles[:, 0]].tolist()
    return stage.add(name, stage.mesh(name, form, colours, 0.5), gun)


class Flag:
    def __init__(self, stage: Stage, gun: Any) -> None:
        self._stage, self.muzzle = stage, (0.0, 0.0, 0.0)  # in the gun's space
        self.stick = attached(stage, "flag stick", _stick, gun)
        self.banner = attached(stage, "flag", _banner, gun)
        self.confetti = Particles(stage, "confetti", block().scaled((1, 0.06, 0.6)), PIECES, PAPER, 0.5)
        self.confetti.floor = layout.ROUND_TABLE_HEIGHT - 0.002
        self._chance = np.random.default_rng(0)
        self.begin()

    def begin(self) -> None:
        self._out, self._open, self._swing = Spring(0, 34, 0.5), Spring(0, 20, 0.45), Spring(0, 9, 0.14)
        self._drawn: object = None
        self.confetti.clear()

    def pop(self, muzzle: Point) -> None:
        """The confetti goes up and over the middle of the table, on which it comes down."""
        x, _, z = layout.STATIONS["revolver"].prop
        towards = np.array([x - muzzle[0], 0.12, z - muzzle[2]])
        turn, far = self._chance.uniform(0, math.tau, PIECES), 0.36 * self._chance.random(PIECES) ** 0.5
        spread = np.column_stack(
            [far * np.sin(turn), self._chance.uniform(-0.1, 0.2, PIECES), far * np.cos(turn)]
        )
        self.confetti.emit(muzzle, (towards + spread) * PAPER.drag, 0.009, 4.0, COLOURS)
        self._swing.push(0.6)

    def update(self, out: bool, seconds: float) -> None:
        """The stick comes out before the flag drops, and goes in after it has rolled up."""
        self.confetti.update(seconds)
        length = self._out.step(float(out or self._open.value > 0.1), seconds)
        drop = self._open.step(float(out and length > 0.7), seconds)
        swing = self._swing.step(0.0, seconds)
        if (length, drop, swing, self.muzzle) == self._drawn:
            return
        self._drawn, (x, y, z) = (length, drop, swing, self.muzzle), self.muzzle
        self._stage.place(self.stick, self.muzzle, size=(1, 1, length))
        middle = x, y, z + length * (STICK - WIDTH / 2 - 0.01)
        self._stage.place(self.banner, middle, size=(1, drop, length), lean=(swing, 0.0))
