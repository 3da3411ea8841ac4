"""What the HUD makes of a round's events: pop-ups over the city, damage pips, pulses and banners."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING

from ....play.hud.easing import clamp, ease_out, overshoot
from ....play.hud.hud import Hud
from ....play.hud.pen import ROUND, Pen
from ....play.hud.rect import Rect
from ....play.hud.shapes import Colour, faded
from ....play.rules import Event, State
from ..sim.city import Point, layout
from ..sim.numbers import EXTRA_HEALTH
from .theme import THEME

if TYPE_CHECKING:
    from ....play.session import Session

MOST_POP_UPS = 6
EDGE = 64  # pop-ups keep this far inside the screen
PULSE_SECONDS = 0.3
BANNER_SECONDS = 1.1
# For each event that scores: the size of its figure, its colour, its seconds, and how far above it starts.
_POP_UPS = {
    "hit": (24, THEME.paper, 0.6, 14),
    "crash": (28, THEME.paper, 0.8, 38),
    "demolish": (40, THEME.second, 1.1, 62),
}


@dataclass
class PopUp:
    text: str
    point: Point
    size: int
    colour: Colour
    life: float
    above: float
    born: float


class Feedback:
    """One for each round."""

    def __init__(self, block: int) -> None:
        self._buildings = layout(block).buildings
        self._pop_ups: list[PopUp] = []
        self._now = 0.0
        self._last: dict[str, float] = {}  # when each kind of event last came
        self._multiplier = 1
        self._banner: tuple[str, dict[str, int]] = "banner.go", {}
        self._last["banner"] = 0.0
        self.score = 0.0  # as shown, which runs after the real one
        self.why = ""  # an action was last refused

    def take(self, state: State, events: list[Event], seconds: float) -> None:
        self._now += seconds
        behind = (state["score"] - self.score) * math.exp(-14 * seconds)
        self.score = state["score"] - (behind if abs(behind) > 2 else 0)
        for kind, data in events:
            self._last[kind] = self._now
            if kind in _POP_UPS and data["points"]:
                self._pop_ups.append(PopUp(f"+{data['points']:,}", data["point"], *_POP_UPS[kind], self._now))
            elif kind == "refuse":
                self.why = data["why"] if data["why"] in ("no_car", "cooldown") else "other"
            elif kind == "end":
                self._announce("banner.cleared" if data["outcome"] == "cleared" else "banner.time")
        if state["multiplier"] > self._multiplier and "end" not in self._last:
            self._announce("banner.multiplier", multiplier=state["multiplier"])
        self._multiplier = state["multiplier"]
        self._pop_ups = [pop for pop in self._pop_ups[-MOST_POP_UPS:] if self._now - pop.born < pop.life]

    def _announce(self, key: str, **values: int) -> None:
        self._banner, self._last["banner"] = (key, values), self._now

    def since(self, kind: str) -> float:
        return self._now - self._last.get(kind, -math.inf)

    def pulse(self, kind: str) -> float:
        """1 at such an event, and soon 0."""
        return 1 - ease_out(self.since(kind) / PULSE_SECONDS)

    def draw(self, session: Session, state: State) -> None:
        hud = session.hud
        if 0 <= (target := state["target"]) < len(self._buildings) and "end" not in self._last:
            building = self._buildings[target]
            x, _, z = building.position
            if spot := session.stage.project((x, building.height + 0.6, z)):
                _pips(hud, hud.from_pixels(spot), state["health"][target], building.floors + EXTRA_HEALTH)
        # Figures keep below a banner for as long as they might meet it.
        crowded = self.since("banner") < BANNER_SECONDS + 0.3 and "end" not in self._last
        top = hud.ease(
            "pop_up_top", _banner_line(hud) + 46 if crowded and hud.area.height > 500 else EDGE, 25
        )
        for pop in self._pop_ups:
            if spot := session.stage.project(pop.point):
                age, (x, y) = self._now - pop.born, hud.from_pixels(spot)
                rise = pop.above + (0 if hud.steady else 40 * ease_out(age / pop.life))
                alpha, zoom = clamp((pop.life - age) / 0.2), 0.5 + 0.5 * overshoot(age / 0.2)
                x = min(max(x, EDGE), hud.area.width - EDGE)
                hud.shout((x, max(y - rise, top)), pop.text, pop.size, pop.colour, alpha, zoom)
        self._draw_banner(hud)

    def _draw_banner(self, hud: Hud) -> None:
        age, ended = self.since("banner"), "end" in self._last
        if age < BANNER_SECONDS or ended:
            key, values = self._banner
            spot = hud.area.centre[0], hud.area.height * 0.4 if ended else _banner_line(hud)
            alpha = 1.0 if ended else clamp((BANNER_SECONDS - age) / 0.25)
            hud.shout(
                spot,
                hud.text(key, **values),
                64 if ended else 44,
                THEME.second,
                alpha,
                0.4 + 0.6 * overshoot(age / 0.3),
            )


def _banner_line(hud: Hud) -> float:
    """Clear of the combo in a narrow view, and of the monster."""
    return 190 if hud.area.width < 800 else 130


def _pips(pen: Pen, spot: tuple[float, float], health: int, full: int) -> None:
    plate = Rect.around((spot[0], spot[1] - 10), full * 15 + 9, 18)
    pen.box(plate, pen.theme.ink, ROUND)
    for n in range(full):
        colour = pen.theme.second if n < health else faded(pen.theme.paper, 0.22)
        pen.box(Rect(plate.x + 6 + n * 15, plate.y + 5, 12, 8), colour, 4)
