"""The cue: behind the white, off its centre for spin, and raised over whatever lies in its way."""

import math
from collections.abc import Iterable, Sequence

from ....play.assets import Asset
from ....play.stage.motion import Spring, approach, smooth
from ....play.stage.stage import Stage
from ..sim import layout
from ..sim.physics import Table
from ..sim.physics.cue import MISCUE
from .takes import TABLES, Spot

LENGTH = 1.45
TIP, TAPER = 0.008, 0.007  # its half thickness with a little air, and what each metre adds
RAIL_ABOVE_NOSE = 0.012
FLATTEST, STEEPEST = math.radians(4), math.radians(75)


def elevation(table: Table, white: Spot, aim: Sequence[float], others: Iterable[Sequence[float]]) -> float:
    """The least angle at which it clears the rail and every ball behind the white."""
    angle, _, side, top = aim
    sin, cos, radius = math.sin(angle), math.cos(angle), table.radius
    lift, shift = top * MISCUE * radius, side * MISCUE * radius

    def over(behind: float, height: float, clearance: float) -> float:
        """A line `lift` above the white's centre that passes a point by `clearance`."""
        share = (clearance - lift) / max(math.hypot(behind, height), 1e-6)
        return math.atan2(height, behind) + math.asin(max(min(share, 1), -1))

    halves = zip((table.width / 2, table.length / 2), white, (sin, cos), strict=True)
    to_rail = min((half + math.copysign(1, way) * at) / max(abs(way), 1e-6) for half, at, way in halves)
    least = over(to_rail, table.nose_height + RAIL_ABOVE_NOSE - radius, TIP + TAPER * min(to_rail, LENGTH))
    for x, y, *_ in others:
        x, y = x - white[0], y - white[1]
        behind, aside = -x * sin - y * cos, x * cos - y * sin - shift
        if 0 < behind < LENGTH and abs(aside) < (reach := radius + TIP + TAPER * behind):
            least = max(least, over(behind, 0, math.sqrt(reach * reach - aside * aside)))
    return min(max(least, FLATTEST), STEEPEST)


class Cue:
    def __init__(self, stage: Stage) -> None:
        self._stage, self.thing = stage, stage.add("cue")
        self._model = stage.instance("cue model", self.thing)
        self.begin()

    def set_model(self, asset: Asset) -> None:
        """Whatever its origin, its front end is the tip."""
        self._stage.dress(self._model, asset)
        low, high = (asset.measures["bounds"][end] for end in ("min", "max"))
        self._stage.place(self._model, (-(low[0] + high[0]) / 2, -(low[1] + high[1]) / 2, -high[2]))

    def begin(self) -> None:
        self._presence, self.raised = Spring(pace=11), FLATTEST
        self._held: tuple[str, Spot, Sequence[float], float] | None = None
        self._drawn: object = None
        self.tip = (0.0, 0.0, 0.0)
        self._stage.hide(self.thing)

    def hold(
        self,
        table: str,
        white: Spot,
        aim: Sequence[float],
        back: float,
        others: Iterable[Sequence[float]],
        seconds: float,
    ) -> None:
        """`back` is how far it is drawn from the ball."""
        least = elevation(TABLES[table], white, aim, others)
        # It must never be in a ball, so it rises at once and only sinks gently.
        self.raised = least if self.raised < least + 1e-3 else approach(self.raised, least, 10, seconds)
        if self._held and self._held[:2] != (table, white) and math.dist(self._held[1], white) > 0.1:
            self._presence.snap(0)
        self._held = table, white, aim, back
        self._draw(self._presence.step(1, seconds))

    def withdraw(self, seconds: float) -> None:
        self._draw(self._presence.step(0, seconds))

    def _draw(self, presence: float) -> None:
        if (self._held, presence, self.raised) == self._drawn:
            return
        self._drawn = self._held, presence, self.raised
        if not self._held or presence < 0.02:
            self._stage.hide(self.thing)
            return
        table, (x, y), (angle, _, side, top), back = self._held
        radius, away = TABLES[table].radius, 1 - presence
        right, up, raised = side * MISCUE * radius, top * MISCUE * radius, self.raised + 0.25 * away
        along = math.sqrt(max(radius**2 - right**2 - up**2, 0)) + back + 0.7 * away
        behind = along * math.cos(raised) - up * math.sin(raised)
        height = max(radius + along * math.sin(raised) + up * math.cos(raised), TIP)
        sin, cos = math.sin(angle), math.cos(angle)
        self.tip = layout.TABLES[table].world(
            x - behind * sin + right * cos, y - behind * cos - right * sin, height
        )
        thick = smooth(2.5 * presence)
        lean = raised * sin, -raised * cos
        self._stage.place(self.thing, self.tip, math.pi - angle, (thick, thick, 1.0), lean)
