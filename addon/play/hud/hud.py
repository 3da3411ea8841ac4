"""The HUD's memory between frames: what is where, and who has the pointer and the keyboard.

Screens are laid out afresh in each frame. Events that come between two frames go to the widgets of the last.
"""

import math
from collections.abc import Callable
from typing import Literal, NamedTuple

from ..sound.cues import Sound
from ..store import Settings
from ..texts import Translator
from .pen import Pen
from .rect import Rect
from .shapes import Point, Shape, faded
from .theme import Theme

SMALLEST = 480, 360  # every screen has at least this many units
ROOMY = 1280, 760  # in a larger viewport the HUD grows with it
DEAF_SECONDS = 0.5  # so that keys meant for the game do not answer a dialog
REPEAT_DELAY, REPEAT_GAP = 0.35, 0.04  # seconds, for an arrow that is held on a slider
ARROWS = {"LEFT_ARROW": (-1, 0), "RIGHT_ARROW": (1, 0), "UP_ARROW": (0, -1), "DOWN_ARROW": (0, 1)}
# A trigger is a button for play: it can take the focus there, and Enter then holds it down.
Kind = Literal["button", "slider", "trigger", "pad", "disabled"]
_PLAY_KINDS = "slider", "trigger"


class Widget(NamedTuple):
    rect: Rect
    kind: Kind


class Touch(NamedTuple):
    """What is being done to one widget."""

    hovered: bool = False
    focused: bool = False
    down: bool = False  # the pointer went down on it, and has not come up
    began: bool = False  # it went down since the last frame
    clicked: bool = False
    nudge: int = 0  # arrow presses on a slider


_UNTOUCHED = Touch()


class Hud(Pen):
    def __init__(
        self, theme: Theme, text: Translator, settings: Settings, play: Callable[[Sound], object]
    ) -> None:
        super().__init__(theme)
        self.text, self.settings, self._play = text, settings, play
        self.area = Rect(0, 0, *SMALLEST)
        self.screen, self.dialog = "", ""
        self.age = self.seconds = 0.0  # since this screen or dialog appeared, and since the last frame
        self.widgets: dict[str, Widget] = {}
        self.toasts: list[Rect] = []  # where the last frame's notices were, for a game's labels to avoid
        self.main = self.focus = (
            ""  # the widget that Enter takes unless another has the focus, and that other
        )
        self.modal = False  # this frame shows a dialog, which takes every key and press
        self.dim = False  # and the game behind it is darkened
        self.notices_aside = 0.0  # a height: this frame's notices keep to the right, from there down
        self.hush = 0.0  # and it takes no key until none has been pressed for this many seconds
        # The on-screen pad: actions, and the stick's lean to the right and down.
        self.held: set[str] = set()
        self.pressed: set[str] = set()
        self.latched: set[str] = set()
        self.stick: Point = (0.0, 0.0)
        self.down_for = 0.0  # how long the pointer's last press has lasted
        self._pointer: Point | None = None
        self._hovered = self._down = self._entered = ""
        self._began: set[str] = set()
        self._clicked: set[str] = set()
        self._nudge = 0
        self._arrow, self._repeat_in = ("", ""), 0.0  # the key that is held, and the slider that it moves
        self._mashed = 0.0  # the age at the last key that came before the hush
        self._shown = ("", "")
        self._stale = True  # the last frame's widgets no longer answer
        self._eased: dict[str, float] = {}

    # Each frame

    def begin(self, screen: str, width: int, height: int, ui_scale: float, seconds: float) -> None:
        wanted = max(ui_scale, min(width / ROOMY[0], height / ROOMY[1]))
        self.scale = max(0.1, min(wanted, width / SMALLEST[0], height / SMALLEST[1]))
        self.area = Rect(0, 0, max(width / self.scale, SMALLEST[0]), max(height / self.scale, SMALLEST[1]))
        self.seconds, self.steady = seconds, self.settings.reduced_motion
        self.age += seconds
        self.down_for += seconds * bool(self._down)
        if screen != self.screen:
            self.screen, self.dialog = screen, ""
        if self._shown != (screen, self.dialog):
            self.release()
            self._shown, self.age, self.focus = (screen, self.dialog), 0.0, ""
            self._mashed = 0.0
        self._repeat_arrow(seconds)
        self._hovered = self._under_pointer()
        self.shapes, self.cut, self.widgets, self.main = [], [], {}, ""
        self.held, self.pressed, self.stick = set(), set(), (0.0, 0.0)
        if dim := self.ease("scrim", self.dim, 12):
            self.box(self.area.inset(-2), faded(self.theme.scrim, dim), 0)
        self.modal = self.dim = self._stale = False
        self.hush = self.notices_aside = 0.0

    def end(self) -> list[Shape]:
        self._began, self._clicked, self._nudge = set(), set(), 0
        if self.focus not in self.widgets:
            self.focus = ""
        return self.shapes

    def touch(self, name: str, rect: Rect, kind: Kind = "button", main: bool = False) -> Touch:
        """Makes a part of the screen a widget. Its name must be the same in each frame, and no other's."""
        self.widgets[name] = Widget(rect, kind)
        if kind == "disabled":
            return _UNTOUCHED
        if main:
            self.main = name
        clicked, began, focused = name in self._clicked, name in self._began, name == self.focus
        if clicked and kind == "button":
            self.sound("ui.click")
        hovered, down = name == self._hovered, self.holds(name)
        return Touch(hovered, focused, down, began, clicked, self._nudge * focused)

    def holds(self, name: str) -> bool:
        """Whether that widget is down at this moment, which may be between two frames."""
        return name in (self._down, self._entered)

    def attention(self) -> tuple[str, ...]:
        """The widgets that are hovered, focused or down. While these stay, no widget looks different."""
        return self._hovered, self.focus, self._down, self._entered

    def busy(self) -> set[str]:
        """The widgets that have something to answer in this frame."""
        return {self._down, self._entered, self.focus if self._nudge else "", *self._began, *self._clicked}

    def ease(self, name: str, target: float, speed: float = 18.0) -> float:
        """A number that follows its target, starting on it."""
        value = self._eased.get(name, target)
        near = abs(target - value) < 0.01
        value = float(target) if near else target + (value - target) * math.exp(-speed * self.seconds)
        self._eased[name] = value
        return value

    def sound(self, cue: str) -> None:
        self._play(Sound(cue))

    def open(self, dialog: str) -> None:
        """The director draws it in place of its screen, until Esc, a change of screen or `open("")`."""
        self.dialog, self._stale = dialog, True

    def from_pixels(self, point: Point) -> Point:
        return point[0] / self.scale, point[1] / self.scale

    @property
    def pointer(self) -> Point | None:
        return self._pointer and self.from_pixels(self._pointer)

    @property
    def listening(self) -> bool:
        return self.age - self._mashed >= self.hush

    # Events

    def pointer_move(self, x: float, y: float) -> None:
        self._pointer = x, y

    def pointer_button(self, down: bool) -> bool:
        """Whether the HUD takes it, so that the game must not."""
        name = self._under_pointer()
        if down:
            self._down, self.down_for = name, 0.0
            self._began.add(name)
            self.focus = name if name and self.widgets[name].kind in _PLAY_KINDS else ""
        else:
            if name == self._down:
                self._clicked.add(name)
            self._down = ""
        return bool(name) or self.modal

    def key(self, key: str, shift: bool = False) -> bool:
        """Whether the HUD takes this key press."""
        if not (self.listening or self._stale or key == "ESC"):
            self._mashed = self.age
            return True
        if self.dialog != self._shown[1] or (self.modal and not self._stale and self.age < DEAF_SECONDS):
            return True
        if self._stale:
            return False
        # In play the keys are the game's, unless the player has picked a slider or a trigger.
        menu = self.modal or self.screen != "play"
        kinds = ("button", "slider") if menu else _PLAY_KINDS
        names = [name for name, widget in self.widgets.items() if widget.kind in kinds]
        focus = self.focus if self.focus in names else ""
        if key == "ESC" and self.dialog:
            self.open("")
            self.sound("ui.back")
        elif (
            key in ARROWS and focus and self.widgets[focus].kind == "slider" and (ARROWS[key][0] or not menu)
        ):
            self._nudge += ARROWS[key][0] - ARROWS[key][1]
            self._arrow, self._repeat_in = (key, focus), REPEAT_DELAY
        elif names and (key == "TAB" or (menu and key in ARROWS)):
            self.focus = self._next(names, focus, key, shift) if focus else self.main or names[0]
            self.sound("ui.move")
        elif key == "RET" and focus and self.widgets[focus].kind == "trigger":
            self._entered = focus
            self._began.add(focus)
        elif menu and (key in ("RET", "NUMPAD_ENTER") or (key == "SPACE" and focus)):
            self._clicked.add(focus if focus and self.widgets[focus].kind == "button" else self.main)
        else:
            return False
        return True

    def key_up(self, key: str) -> None:
        if key == "RET":
            self._entered = ""
        elif key == self._arrow[0]:
            self._arrow = "", ""

    def release(self) -> None:
        """Forgets every press: its release may never come, or would come on another screen."""
        self._began, self._clicked, self._down, self._nudge = set(), set(), "", 0
        self.held, self.pressed, self.latched, self.stick = set(), set(), set(), (0.0, 0.0)
        self._entered, self._arrow, self._stale = "", ("", ""), True

    def _repeat_arrow(self, seconds: float) -> None:
        key, slider = self._arrow
        if key and slider == self.focus:
            self._repeat_in -= min(seconds, REPEAT_DELAY / 3)  # a tap across a slow frame is still a tap
            while self._repeat_in < 0:
                self._repeat_in += REPEAT_GAP
                self._nudge += ARROWS[key][0] - ARROWS[key][1]

    def _under_pointer(self) -> str:
        if self._stale or not (pointer := self.pointer):
            return ""
        return next((name for name, widget in self.widgets.items() if widget.rect.holds(pointer)), "")

    def _next(self, names: list[str], focus: str, key: str, shift: bool) -> str:
        if key == "TAB":
            return names[(names.index(focus) + (-1 if shift else 1)) % len(names)]
        (across, down), here = ARROWS[key], self.widgets[focus].rect

        def distance(name: str) -> float:
            """To the nearest in that direction, much preferring those in line."""
            there = self.widgets[name].rect
            x, y = there.centre[0] - here.centre[0], there.centre[1] - here.centre[1]
            gaps = abs(x) - (here.width + there.width) / 2, abs(y) - (here.height + there.height) / 2
            ahead, aside = gaps if across else gaps[::-1]
            if x * across + y * down <= 0 or ahead < -1:
                return math.inf
            return ahead + 4 * max(aside, 0) + 0.01 * math.hypot(x, y)

        nearest = min(names, key=distance)
        return nearest if distance(nearest) < math.inf else focus
