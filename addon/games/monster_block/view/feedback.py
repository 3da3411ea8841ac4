"""What the HUD makes of a round's events: pop-ups over the city, damage pips, pulses and banners."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, cast

from ....play.hud.easing import clamp, overshoot
from ....play.hud.hud import Hud
from ....play.hud.moments import EDGE, Moments, PopUp
from ....play.hud.pen import ROUND, Pen
from ....play.hud.rect import Rect
from ....play.hud.shapes import faded
from ....play.rules import Event, State
from ....play.texts import Translator
from ..sim.city import layout
from ..sim.numbers import EXTRA_HEALTH
from .shots import YAW
from .theme import THEME

if TYPE_CHECKING:
    from ....play.session import Session
    from .show import Show

BANNER_SECONDS = 1.1
BANNER, LAST_BANNER = 44, 64  # sizes
_OVER_POINTER = 2.0  # metres from the tip of the pointer on a roof to its pips
_UNDER_CLOCK = 92  # pips stay this far down the screen
_ASIDE = 3.2  # metres across the picture from the monster to a figure
# For each event that scores: the size of its figure, its colour, its seconds, and how far above it starts.
_POP_UPS = {
    "hit": (24, THEME.paper, 0.6, 14),
    "crash": (28, THEME.paper, 0.8, 38),
    "demolish": (40, THEME.second, 1.1, 62),
}


def shouts(text: Translator) -> Iterator[tuple[str, float]]:
    yield from (("+1,0", size) for size, *_ in _POP_UPS.values())
    yield from ((words, BANNER) for words in (text("banner.go"), text("banner.multiplier", multiplier=2)))
    yield from ((text(key), LAST_BANNER) for key in ("banner.cleared", "banner.time"))


class Feedback(Moments):
    def __init__(self, block: int) -> None:
        super().__init__()
        self._buildings = layout(block).buildings
        self._multiplier = 1
        self._banner: tuple[str, dict[str, int]] = "banner.go", {}
        self.mark("banner")
        self.why = ""  # an action was last refused

    def take(self, state: State, events: list[Event], seconds: float) -> None:
        self.advance(seconds, state["score"])
        for kind, data in events:
            self.mark(kind)
            if kind in _POP_UPS and data["points"]:
                point = _aside(data["point"], state["monster"])
                self.pop(PopUp(f"+{data['points']:,}", point, *_POP_UPS[kind]))
            elif kind == "refuse":
                self.why = data["why"] if data["why"] in ("no_car", "cooldown") else "other"
            elif kind == "end":
                self._announce("banner.cleared" if data["outcome"] == "cleared" else "banner.time")
        if state["multiplier"] > self._multiplier and not self.happened("end"):
            self._announce("banner.multiplier", multiplier=state["multiplier"])
        self._multiplier = state["multiplier"]

    def _announce(self, key: str, **values: int) -> None:
        self._banner = key, values
        self.mark("banner")

    def draw(self, session: Session, state: State) -> None:
        hud = session.hud
        if 0 <= (target := state["target"]) < len(self._buildings) and not self.happened("end"):
            building, (x, y, z) = self._buildings[target], cast("Show", session.show).markers.roof.at
            if spot := session.stage.project((x, y + _OVER_POINTER, z)):
                _pips(hud, hud.from_pixels(spot), state["health"][target], building.floors + EXTRA_HEALTH)
        # Figures keep below a banner for as long as they might meet it.
        crowded = self.since("banner") < BANNER_SECONDS + 0.3 and not self.happened("end")
        under = _banner_line(hud) + 46
        top = hud.ease("pop_up_top", under if crowded and under < hud.area.height / 2 else EDGE, 25)
        self.draw_pop_ups(hud, session.stage.project, top)
        self._draw_banner(hud)

    def _draw_banner(self, hud: Hud) -> None:
        age, ended = self.since("banner"), self.happened("end")
        if age < BANNER_SECONDS or ended:
            key, values = self._banner
            spot = hud.area.centre[0], hud.area.height * 0.4 if ended else _banner_line(hud)
            alpha = 1.0 if ended else clamp((BANNER_SECONDS - age) / 0.25)
            hud.shout(
                spot,
                hud.text(key, **values),
                LAST_BANNER if ended else BANNER,
                THEME.second,
                alpha,
                0.4 + 0.6 * overshoot(age / 0.3),
            )


def _aside(point: Sequence[float], monster: Sequence[float]) -> tuple[float, float, float]:
    """Moved across the picture, if it must be, so that a figure there does not cover the monster."""
    (x, y, z), sin, cos = point, math.sin(YAW), math.cos(YAW)
    right = (x - monster[0]) * cos - (z - monster[1]) * sin
    more = math.copysign(max(_ASIDE - abs(right), 0), right)
    return x + more * cos, y, z - more * sin


def _banner_line(hud: Hud) -> float:
    """Clear of the combo in a narrow view, and of the monster."""
    return 190 if hud.area.width < 600 else 130 if hud.area.height > 500 else 104


def _pips(pen: Pen, spot: tuple[float, float], health: int, full: int) -> None:
    plate = Rect.around((spot[0], max(spot[1] - 10, _UNDER_CLOCK)), full * 15 + 9, 18)
    pen.box(plate, pen.theme.ink, ROUND)
    for n in range(full):
        colour = pen.theme.second if n < health else faded(pen.theme.paper, 0.22)
        pen.box(Rect(plate.x + 6 + n * 15, plate.y + 5, 12, 8), colour, 4)
