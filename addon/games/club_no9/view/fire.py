"""The flames in the fireplace: a few tongues that leap and lean, each to its own beat."""

import math

import numpy as np

from ....play.stage.flares import pooled
from ....play.stage.shapes import Form, joined, turned
from ....play.stage.space import Point
from ....play.stage.stage import Stage

_PROFILE = (
    (0.0, 1.0),
    (0.12, 0.86),
    (0.3, 0.72),
    (0.55, 0.57),
    (0.82, 0.42),
    (1.0, 0.27),
    (0.85, 0.1),
    (0.3, 0.0),
)
_OUTER = ("#e8390c", "#f5500f", "#ff6a12", "#ff8418", "#ff9c20", "#ffb02c", "#ffc040")
_CORE = ("#ffb830", "#ffc840", "#ffd858", "#ffe478", "#ffee9c", "#fff4b8", "#fff8d0")
_SIDES = 8
# Each group of tongues: how far to the side and forward it stands, and how tall.
_TONGUES = (
    (-0.25, 0.0, 0.42),
    (-0.1, -0.08, 0.68),
    (0.02, 0.03, 0.52),
    (0.13, -0.07, 0.6),
    (0.26, 0.01, 0.4),
)


def _tongue(width: float, height: float, curl: float) -> Form:
    form = turned(_PROFILE, _SIDES).scaled((width, height, 0.5 * width))
    return form.moved(np.outer(curl * np.sin(form.points[:, 1] / height * 6), (1, 0, 0)))


class Fire:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self.at: Point | None = None
        forms = [
            _tongue(0.085, 1.0, 0.025),
            _tongue(0.045, 0.66, -0.02).moved((0.075, 0, 0)),
            _tongue(0.05, 0.55, 0.012).moved((0, 0, 0.03)),
        ]
        colours = [colour for bands in (_OUTER, _OUTER, _CORE) for colour in bands for _ in range(_SIDES)]
        self.things = pooled(stage, "flame", stage.mesh("flame", joined(forms), colours, 1.0), len(_TONGUES))

    def light(self, at: Point | None) -> None:
        """None puts it out."""
        self.at = at
        for thing in self.things:
            self._stage.hide(thing)

    def show(self, time: float) -> None:
        if self.at is None:
            return
        x, y, z = self.at
        for n, (thing, (side, out, tall)) in enumerate(zip(self.things, _TONGUES, strict=True)):
            beat = time * (1 + 0.13 * n) + 2.4 * n
            leap = 1 + 0.15 * math.sin(6.1 * beat) + 0.09 * math.sin(13.7 * beat)
            lean = 0.1 * math.sin(3.3 * beat) - 0.3 * side, 0.0
            size = 1 / leap, tall * leap, 1.0
            self._stage.place(thing, (x + side, y, z + out), 0.7 * math.sin(2.1 * beat), size, lean)
