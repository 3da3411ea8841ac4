"""What the referee calls out, and the badges. Any activity may use them."""

from collections.abc import Callable, Hashable
from typing import NamedTuple

from .....play.hud.easing import clamp, overshoot
from .....play.hud.hud import Hud
from .....play.hud.pen import BOLD, HEAVY, MIDDLE, Pen
from .....play.hud.rect import FILL, Rect
from .....play.hud.shapes import Colour, faded
from ..theme import BRASS
from .drawings import medal, plate

CALL_SECONDS, BADGE_SECONDS = 4.0, 2.8
_WIDEST = 440


class Call(NamedTuple):
    title: str
    detail: str = ""
    colour: Colour = BRASS


class Calls:
    def __init__(self) -> None:
        self._call: Call | None = None
        self._badges: list[str] = []  # the first is on show
        self._call_age = self._badge_age = 0.0

    def say(self, call: Call | None) -> None:
        self._call, self._call_age = call, 0.0

    def award(self, badge: str) -> None:
        self._badges.append(badge)

    def draw(self, hud: Hud, room: Rect, corner: Rect, seconds: float) -> None:
        """Calls at the foot of `room`, and badges at the top right of `corner`: clear of the line of aim."""
        if call := self._call:
            self._call_age += seconds
            life = CALL_SECONDS if call.detail else CALL_SECONDS / 2
            width = max(hud.measure(call.title, 19, HEAVY), hud.measure(call.detail, 13)) + 44
            lines = bool(call.detail) + (width > min(room.width, _WIDEST))
            card = room.place(min(width, _WIDEST), 38 + 17 * lines, down=1)
            self._pop(hud, card, self._call_age, life, _call, call, lines)
            self._call = call if self._call_age < life else None
        if self._badges:
            self._badge_age += seconds
            words = hud.text("badge"), hud.text(f"badge.{self._badges[0]}")
            self._pop(hud, corner.place(210, 48, 1, 0), self._badge_age, BADGE_SECONDS, _badge, *words)
            if self._badge_age >= BADGE_SECONDS:
                self._badges, self._badge_age = self._badges[1:], 0.0

    @staticmethod
    def _pop(
        hud: Hud, card: Rect, age: float, life: float, draw: Callable[..., None], *values: Hashable
    ) -> None:
        alpha = min(clamp(age / 0.12), clamp((life - age) / 0.3))
        with hud.group(alpha, zoom=0.8 + 0.2 * overshoot(age / 0.3), about=card.centre):
            hud.stamp(draw, card, *values)


def _call(pen: Pen, rect: Rect, call: Call, lines: int) -> None:
    plate(pen, rect, 14, call.colour)
    title, detail = rect.inset(14, 7).rows(24, FILL)
    pen.label(title, call.title, 19, call.colour, HEAVY, MIDDLE)
    if call.detail:
        pen.label(detail, call.detail, 13, align=MIDDLE, lines=lines)


def _badge(pen: Pen, rect: Rect, kind: str, name: str) -> None:
    pen.glow(rect, faded(BRASS, 0.45), 24, 10)
    plate(pen, rect, 24, BRASS)
    mark, words = rect.inset(5).columns(38, FILL, gap=9)
    medal(pen, mark.centre, 38)
    first, second = words.rows(15, FILL)
    pen.label(first, kind, 11, BRASS, BOLD)
    pen.label(second, name, 16, face=HEAVY)
