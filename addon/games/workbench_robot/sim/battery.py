"""Five cells, which go out and light one at a time."""

import math

from . import numbers as n
from .space import clamp


class Battery:
    def __init__(self, cells: float) -> None:
        self.charge = float(cells)
        self.glow = tuple(float(i < self.cells) for i in range(n.CELLS))
        self._waited = 0.0

    @property
    def cells(self) -> int:
        return math.ceil(self.charge)

    def spend(self, cells: float) -> None:
        self.charge = max(self.charge - cells, 0.0)

    def step(self, charging: bool, working: bool) -> None:
        if not charging:
            self._waited = 0.0
            lasts = n.LAST_CELL if self.cells <= n.LOW else n.WORK_CELL if working else n.IDLE_CELL
            self.spend(n.STEP / lasts)
        elif (waited := self._waited + n.STEP) < n.CHARGE_CELL:
            self._waited = waited
        else:
            self._waited, self.charge = 0.0, float(min(self.cells + 1, n.CELLS))
        fade, cells = n.STEP / n.GLOW_FADE, self.cells
        self.glow = tuple(
            clamp(g + (fade if i < cells else -fade), 0.0, 1.0) for i, g in enumerate(self.glow)
        )
