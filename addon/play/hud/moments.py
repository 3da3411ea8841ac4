"""What a HUD remembers of a round's events: how long ago each kind came, pop-ups, and a running score."""

import math
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from .easing import clamp, ease_out, overshoot
from .hud import Hud
from .shapes import Colour, Point

MOST_POP_UPS = 6
EDGE = 64  # pop-ups keep this far inside the screen
PULSE_SECONDS = 0.3


class PopUp(NamedTuple):
    text: str
    point: Sequence[float]  # in the world
    size: int
    colour: Colour
    life: float
    above: float  # how far above the point it starts


class Moments:
    """One for each round."""

    def __init__(self, score: int = 0) -> None:
        self.score = float(score)  # as shown, which runs after the real one
        self.now = 0.0
        self._last: dict[str, float] = {}
        self._pop_ups: list[tuple[PopUp, float]] = []  # each with its time

    def advance(self, seconds: float, score: int) -> None:
        self.now += seconds
        behind = (score - self.score) * math.exp(-14 * seconds)
        self.score = score - (behind if abs(behind) > 2 else 0)
        self._pop_ups = [(pop, born) for pop, born in self._pop_ups if self.now - born < pop.life]

    def mark(self, kind: str) -> None:
        self._last[kind] = self.now

    def happened(self, kind: str) -> bool:
        return kind in self._last

    def since(self, kind: str) -> float:
        return self.now - self._last.get(kind, -math.inf)

    def pulse(self, kind: str) -> float:
        """1 at such an event, and soon 0."""
        return 1 - ease_out(self.since(kind) / PULSE_SECONDS)

    def pop(self, pop_up: PopUp) -> None:
        self._pop_ups = [*self._pop_ups, (pop_up, self.now)][-MOST_POP_UPS:]

    def draw_pop_ups(self, hud: Hud, project: Callable[[Any], Point | None], top: float = EDGE) -> None:
        for pop, born in self._pop_ups:
            if spot := project(pop.point):
                age, (x, y) = self.now - born, hud.from_pixels(spot)
                rise = pop.above + (0 if hud.steady else 40 * ease_out(age / pop.life))
                alpha, zoom = clamp((pop.life - age) / 0.2), 0.5 + 0.5 * overshoot(age / 0.2)
                x = min(max(x, EDGE), hud.area.width - EDGE)
                hud.shout((x, max(y - rise, top)), pop.text, pop.size, pop.colour, alpha, zoom)
