"""The computer's thinking: it tries shots on the physics until it has one to play."""

from typing import Any, NamedTuple


class Stroke(NamedTuple):
    place: tuple[float, float] | None  # where the ball in hand goes first
    angle: float
    power: float  # 0 to 1, as on the gauge
    side: float = 0.0
    top: float = 0.0


class Planner:
    """Thinks about one shot at level 1, 2 or 3. It copies what it needs, and never changes the frame."""

    def __init__(self, table: Any, frame: Any, level: int, seed: int) -> None:
        self._table, self._frame, self._level, self._seed = table, frame, level, seed

    def step(self) -> Stroke | None:
        """A little more thought; the stroke, with the hand's error in it, once it is decided."""
        raise NotImplementedError
