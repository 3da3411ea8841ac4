"""The switch between slot models and built-in ones, beside the tank that it has chosen."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ....play.hud import screens
from ....play.hud.pen import BOLD, MIDDLE, ROUND, Pen
from ....play.hud.rect import FILL, Rect
from ....play.hud.shapes import faded
from ....play.hud.widgets import focus_ring
from .parts import picture, plate

if TYPE_CHECKING:
    from ....play.session import Session

BOTH_FROM = 280  # a narrower switch names only the chosen mode


class ModelSwitch:
    def __init__(self, session: Session) -> None:
        self._session = session

    def draw(self, rect: Rect, side: float) -> None:
        """`side` is the width of the tank's porthole, which may stand out from the strip."""
        session, hud = self._session, self._session.hud
        porthole = Rect(rect.x, rect.centre[1] - side / 2, side, side)
        room = rect.columns(side + 2, FILL)[1]
        hud.stamp(_frame, rect, porthole)
        if rect.width >= BOTH_FROM:
            screens.model_switch(session, room.inset(4))
        else:
            touch, slots = hud.touch("models", rect), session.assets.use_slots
            focus_ring(hud, rect, touch, 12)
            if touch.hovered:
                hud.box(room.inset(3), faded(hud.theme.ink, 0.1), 8)
            hud.stamp(_mode, room, hud.text("switch.slots" if slots else "switch.built_in"))
            if touch.clicked:
                session.use_slot_models(not slots)
        hud.image(porthole.inset(side * 0.08), picture(session, "player"))

    def end_frame(self) -> None:
        pass


def _frame(pen: Pen, rect: Rect, porthole: Rect) -> None:
    plate(pen, rect.columns(porthole.width / 2, FILL)[1])
    pen.panel(porthole, pen.theme.well, ROUND, 2)
    pen.box(porthole, pen.theme.accent, ROUND, 2.5)


def _mode(pen: Pen, rect: Rect, name: str) -> None:
    words, mark = rect.inset(4, 0).columns(FILL, 16, gap=2)
    pen.label(words, name, 12, face=BOLD, align=MIDDLE, lines=2)
    pen.icon("swap", mark.centre, 14, pen.theme.accent)
