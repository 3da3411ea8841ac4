"""Round vessels, and where a liquid stands in one that is tipped. Metres, from the middle of its foot."""

import math
from collections.abc import Sequence

import numpy as np

# The inside of the house bottle, as (radius, height). Every bottle pours as this one does.
BOTTLE = (
    *((0.036, 0.014), (0.0385, 0.02), (0.04, 0.15), (0.038, 0.165), (0.031, 0.178), (0.019, 0.189)),
    *((0.0125, 0.2), (0.0115, 0.212), (0.0125, 0.228), (0.0105, 0.246), (0.0095, 0.27)),
)
_DISCS, _TILT_STEP = 64, 0.06
_TRIALS = np.linspace(0, 1, 48)[:, None]
UPRIGHT = 0.004  # radians: nothing is taken to stand straighter, so a surface always crosses its discs


class Vessel:
    """A tilt tips its top towards -X. A level is a height above its foot, along the true vertical."""

    def __init__(self, profile: Sequence[Sequence[float]]) -> None:
        self.radii, self.heights = np.array(profile, float).T
        self.lip, self.top = float(self.radii[-1]), float(self.heights[-1])
        self._y = self.heights[0] + (np.arange(_DISCS) + 0.5) / _DISCS * (self.top - self.heights[0])
        self._r = self.radius(self._y)
        self._shares = self._r**2 / (self._r**2).sum() / math.pi
        self._tables: dict[int, tuple[np.ndarray, np.ndarray]] = {}

    def radius(self, heights: np.ndarray) -> np.ndarray:
        return np.interp(heights, self.heights, self.radii)

    def level(self, share: float, tilt: float = 0.0) -> float:
        """When that share of it is full."""
        below, part = divmod(tilt / _TILT_STEP, 1)
        first, second = (float(np.interp(share, *self._table(int(below) + n))) for n in (0, 1))
        return first + (second - first) * part

    def _table(self, step: int) -> tuple[np.ndarray, np.ndarray]:
        if step not in self._tables:
            self._tables[step] = self._fillings(step * _TILT_STEP)
        return self._tables[step]

    def _fillings(self, tilt: float) -> tuple[np.ndarray, np.ndarray]:
        """Shares, and the level of each."""
        sin, cos = math.sin(max(tilt, UPRIGHT)), math.cos(tilt)
        middles = self._y * cos
        # Discs have a thickness too, without which an upright vessel would fill in steps.
        reach = np.hypot(self._r * sin, (self._y[1] - self._y[0]) / 2 * cos)
        low, high = (middles - reach).min(), (middles + reach).max()
        levels = low + (high - low) * _TRIALS
        chords = np.clip((levels - middles) / reach, -1, 1)
        wet = np.arccos(-chords) + chords * np.sqrt(1 - chords * chords)
        return wet @ self._shares, levels[:, 0]

    def head(self, share: float, tilt: float) -> float:
        """How far the liquid stands above the lowest point of the lip."""
        return self.level(share, tilt) - (self.top * math.cos(tilt) - self.lip * math.sin(tilt))
