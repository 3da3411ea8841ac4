"""Blender's events as a session's keys, pointer and wheel."""

import math
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ..session import Session

_WHEEL = {"WHEELUPMOUSE": 1, "WHEELINMOUSE": 1, "WHEELDOWNMOUSE": -1, "WHEELOUTMOUSE": -1}
_PIXELS_A_CLICK = 30  # of scrolling on a trackpad
_LEASH = 48  # pixels that a grabbed cursor may stray from the middle


class Events:
    def __init__(self, session: "Session", window: Any) -> None:
        self._session, self._window = session, window
        self.focused = True
        self._grabbed = False
        self._last: tuple[int, int] | None = None
        self._warping = False
        self._panned = 0.0

    def take(self, event: Any, region: Any) -> None:
        kind, session = event.type, self._session
        if kind == "WINDOW_DEACTIVATE":
            self.focused, self._last = False, None
            session.lose_focus()
        elif kind == "MOUSEMOVE" or (kind == "INBETWEEN_MOUSEMOVE" and self._grabbed):
            self._move(event, region)
        elif kind in _WHEEL:
            session.controls.scroll(_WHEEL[kind])
        elif kind == "TRACKPADPAN":
            self._panned += (event.mouse_y - event.mouse_prev_y) / _PIXELS_A_CLICK
            session.controls.scroll(int(self._panned))
            self._panned -= int(self._panned)
        elif event.value in ("PRESS", "DOUBLE_CLICK", "RELEASE") and not event.is_repeat:
            self.focused = self.focused or event.value != "RELEASE"
            if kind.endswith("MOUSE"):  # a pen can press where it has not hovered
                self._move(event, region)
            session.key("RET" if kind == "NUMPAD_ENTER" else kind, event.value != "RELEASE", event.shift)

    def _move(self, event: Any, region: Any) -> None:
        x, y = event.mouse_x - region.x, region.y + region.height - 1 - event.mouse_y
        middle = region.width // 2, region.height // 2
        # Events from before a jump to the middle may still arrive after it was asked for.
        if self._warping and self._last and math.dist((x, y), middle) < math.dist((x, y), self._last):
            self._warping, self._last = False, middle
        if self._last:
            self._session.controls.move(x - self._last[0], y - self._last[1])
        self._last = x, y
        self._session.point(*(middle if self._grabbed else (x, y)))

    def follow_grab(self, region: Any) -> None:
        """A game that looks around with the mouse has the cursor hidden and kept in, except in menus."""
        session = self._session
        wanted = session.controls.grab and self.focused and session.screen == "play"
        self._grab(wanted and session.player == "person")
        x, y = region.width // 2, region.height // 2
        if self._grabbed and self._last and math.dist(self._last, (x, y)) > _LEASH:
            self._warping = True
            self._window.cursor_warp(region.x + x, region.y + region.height - 1 - y)

    def close(self) -> None:
        self._grab(False)

    def _grab(self, wanted: bool) -> None:
        if wanted != self._grabbed:
            self._grabbed, self._warping = wanted, False
            if wanted:
                self._window.cursor_modal_set("NONE")
            else:
                self._window.cursor_modal_restore()
