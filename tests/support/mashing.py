"""Random use of a game's window, in the form of Blender's events."""

import random
from typing import NamedTuple

_MENU_KEYS = ("RET", "NUMPAD_ENTER", "TAB", "SPACE", "UP_ARROW", "DOWN_ARROW", "LEFT_ARROW", "RIGHT_ARROW")
_RARE_KEYS = ("ESC", "M", "ONE", "TWO", "THREE", "X", "Z", "DEL", "F12", "BACK_SPACE", "LEFT_SHIFT", "OSKEY")
_BUTTONS = ("LEFTMOUSE", "LEFTMOUSE", "LEFTMOUSE", "RIGHTMOUSE", "MIDDLEMOUSE")


class Event(NamedTuple):
    type: str
    value: str
    mouse_x: int
    mouse_y: int
    mouse_prev_y: int
    shift: bool = False
    is_repeat: bool = False


class Masher:
    """It aims at buttons and favours the game's own keys, or it would seldom get past the first menu."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self._x = self._y = 0
        self._down = []
        self._calm = False

    def events(self, session):
        """Those of one frame."""
        chance, pick = self.random.random, self.random.choice
        if chance() < 0.005:
            self._calm = not self._calm  # spells without interruptions let a round get somewhere
        rare = 0.0 if self._calm and session.screen == "play" else 1.0
        own = [key for action, keys in session.controls.bindings.items() if action != "pause" for key in keys]
        if self._down and chance() < 0.1 * len(self._down):
            yield self._event(self._down.pop(self.random.randrange(len(self._down))), "RELEASE")
        for share, keys in ((0.25, own), (0.08 * rare, _MENU_KEYS), (0.02 * rare, (*_RARE_KEYS, "P"))):
            if chance() < share:
                yield from self._press(pick(keys))
        if chance() < 0.3:
            reach = pick((3, 30, 300))
            yield self._move(session, *(at + self.random.gauss(0, reach) for at in (self._x, self._y)))
        if chance() < 0.03:
            yield self._move(session, chance() * session.stage.width, chance() * session.stage.height)
        if chance() < 0.08:
            if session.hud.widgets and chance() < 0.7 * rare:
                x, y, width, height = (
                    n * session.hud.scale for n in pick([*session.hud.widgets.values()]).rect
                )
                yield self._move(session, x + chance() * width, session.stage.height - y - chance() * height)
            yield from self._press(pick(_BUTTONS))
        if chance() < 0.03:
            wheel = self._event(pick(("WHEELUPMOUSE", "WHEELDOWNMOUSE")), "PRESS")
            yield from [wheel] * pick((1, 1, 12))
        if chance() < 0.005:
            yield self._event("TRACKPADPAN", "NOTHING")._replace(mouse_prev_y=self._y + pick((-400, 7, 400)))
        if chance() < 0.005 * rare:
            self._down = self._down[: pick((0, 9))]  # another program may get the releases
            yield self._event("WINDOW_DEACTIVATE", "NOTHING")

    def _event(self, kind, value):
        return Event(kind, value, self._x, self._y, self._y)

    def _move(self, session, x, y):
        """Up to a little outside the window, as in a drag."""
        self._x = round(max(-50, min(session.stage.width + 50, x)))
        self._y = round(max(-50, min(session.stage.height + 50, y)))
        return self._event("MOUSEMOVE", "NOTHING")

    def _press(self, key):
        shift = key != "ESC" and self.random.random() < 0.1  # Shift+Esc leaves
        yield self._event(key, "PRESS")._replace(shift=shift, is_repeat=key in self._down)
        if key not in self._down:
            if self.random.random() < 0.6:
                yield self._event(key, "RELEASE")
            else:
                self._down.append(key)
