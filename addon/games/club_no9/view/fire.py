"""The flames in the fireplace: a few tongues that leap and lean, each to its own beat."""

import math

from ....play.stage.flares import pooled
from ....play.stage.shapes import Form, joined, turned
from ....play.stage.space import Point
from ....play.stage.stage import Stage
from ..models.flames import GROUPS, PROFILE, SIDES, TONGUES, licking

_OUTER = ("#e8390c", "#f5500f", "#ff6a12", "#ff8418", "#ff9c20", "#ffb02c", "#ffc040")
_CORE = ("#ffb830", "#ffc840", "#ffd858", "#ffe478", "#ffee9c", "#fff4b8", "#fff8d0")


class Fire:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self.at: Point | None = None
        plain = turned(PROFILE, SIDES)
        forms = [Form(licking(plain.points, *tongue), plain.faces, plain.smooth) for tongue in TONGUES]
        colours = [colour for bands in (_OUTER, _OUTER, _CORE) for colour in bands for _ in range(SIDES)]
        self.things = pooled(stage, "flame", stage.mesh("flame", joined(forms), colours, 1.0), len(GROUPS))

    def light(self, at: Point | None) -> None:
        """None puts it out."""
        self.at = at
        for thing in self.things:
            self._stage.hide(thing)

    def show(self, time: float) -> None:
        if self.at is None:
            return
        x, y, z = self.at
        for n, (thing, (side, out, tall)) in enumerate(zip(self.things, GROUPS, strict=True)):
            beat = time * (1 + 0.13 * n) + 2.4 * n
            leap = 1 + 0.15 * math.sin(6.1 * beat) + 0.09 * math.sin(13.7 * beat)
            lean = 0.1 * math.sin(3.3 * beat) - 0.3 * side, 0.0
            size = 1 / leap, tall * leap, 1.0
            self._stage.place(thing, (x + side, y, z + out), 0.7 * math.sin(2.1 * beat), size, lean)
