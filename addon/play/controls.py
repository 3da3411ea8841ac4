"""Keys, pointer and on-screen buttons as named actions."""

from collections.abc import Iterable, Mapping

from .rules import Inputs

Bindings = Mapping[str, Iterable[str]]  # action -> Blender's names for keys and mouse buttons


class Controls:
    def __init__(self, bindings: Bindings) -> None:
        self.bindings = {action: tuple(keys) for action, keys in bindings.items()}
        self.pointer: tuple[float, float] | None = None  # pixels from the top left; None when outside
        self.grab = False  # a director sets this to have the cursor hidden and kept in the window
        self.history: list[str] = []  # the actions that keys have pressed, each once, the latest last
        self.clears = 0  # how often every key was dropped, which a game must not take for letting go
        self._down: set[str] = set()
        self._touched: frozenset[str] = frozenset()
        self._pressed: set[str] = set()
        self._motion, self._wheel = (0.0, 0.0), 0

    def key(self, key: str, down: bool) -> None:
        if not down:
            self._down.discard(key)
        elif key not in self._down:
            self._down.add(key)
            actions = [action for action, keys in self.bindings.items() if key in keys]
            self._pressed.update(actions)
            self.history = [action for action in self.history if action not in actions] + actions

    def touch(self, held: Iterable[str], pressed: Iterable[str]) -> None:
        """The on-screen buttons, once a frame."""
        self._touched = frozenset(held)
        self._pressed.update(pressed)

    def move(self, across: float, down: float) -> None:
        self._motion = self._motion[0] + across, self._motion[1] + down

    def scroll(self, clicks: int) -> None:
        self._wheel += clicks

    def take_motion(self) -> tuple[float, float]:
        """How far the mouse went since this was last asked."""
        motion, self._motion = self._motion, (0.0, 0.0)
        return motion

    def take_wheel(self) -> int:
        clicks, self._wheel = self._wheel, 0
        return clicks

    def is_down(self, key: str) -> bool:
        return key in self._down

    def holds(self, action: str) -> bool:
        return action in self._touched or not self._down.isdisjoint(self.bindings.get(action, ()))

    def take(self) -> Inputs:
        """For one step. A press waits here until a step takes it, so no tap is too short."""
        pressed, self._pressed = frozenset(self._pressed), set()
        return Inputs(pressed.union(self._touched, filter(self.holds, self.bindings)), pressed)

    def clear(self) -> None:
        """Releases may never arrive, and a press belongs to the screen that it began on."""
        self.clears += 1
        self._down, self._pressed, self._touched = set(), set(), frozenset()
        self._motion, self._wheel = (0.0, 0.0), 0
