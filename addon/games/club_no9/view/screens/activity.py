"""Something to do in the club. Each kind is one file, and one entry in `activities.ACTIVITIES`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, ClassVar

from .....play.hud.hud import Hud
from .....play.hud.rect import Rect
from .....play.hud.shapes import Point
from .....play.rules import Event, Inputs, State
from .....play.view import Texts
from .drawings import Hint

if TYPE_CHECKING:
    from ..director import Director

MARGIN = 10
FINE = 0.15  # of the mouse's usual speed, while Shift is down
_FORGET_FRAMES, _FORGET_SECONDS = 3, 0.1


class Activity:
    """A new one is made for each visit."""

    doings: ClassVar[tuple[str, ...]] = ()  # the values of the state's "doing" in which it has the controls
    # Its own words. "near.NAME" is the prompt where the state's "near" is NAME, and "badge.NAME" a badge's.
    texts: ClassVar[Texts] = {}

    def __init__(self, director: Director) -> None:
        self.director, self.session = director, director.session

    def inputs(self, actions: Inputs, state: State) -> Inputs:
        """For one step of the sim."""
        return actions

    def notice(self, state: State, events: list[Event], seconds: float) -> None:
        """Once a frame, whichever activity has the controls."""

    def draw(self, hud: Hud, state: State, room: Rect) -> None:
        """Its panels, in the room above the hints. Setting `hud.modal` gives the cursor back."""

    def hints(self, state: State) -> Sequence[Hint]:
        """For the strip at the foot of the screen, the most useful first."""
        return ()


class Steered:
    """Numbers that the mouse moves and the sim is told outright.

    The state shows them a little late, so they are kept here while the mouse moves. At rest the sim's count,
    as it may set them too.
    """

    def __init__(self) -> None:
        self._value: Point | None = None
        self._frames, self._seconds = 0, 0.0

    def move(self, shown: Sequence[float], by: Point, limits: Point) -> Point | None:
        """What to send, if anything. Each number stays within its limit either side of 0."""
        if not any(by):
            return None
        first, second = (
            min(limit, max(-limit, value + change))
            for value, change, limit in zip(self._value or shown, by, limits, strict=True)
        )
        self._value, self._frames, self._seconds = (first, second), 0, 0.0
        return self._value

    def wait(self, seconds: float) -> None:
        self._frames, self._seconds = self._frames + 1, self._seconds + seconds
        if self._frames >= _FORGET_FRAMES and self._seconds >= _FORGET_SECONDS:
            self.forget()

    def forget(self) -> None:
        self._value = None


def lean(actions: Inputs) -> Point:
    """The four walking keys, as right and forward."""
    held = actions.held
    return float(("right" in held) - ("left" in held)), float(("forward" in held) - ("back_up" in held))
