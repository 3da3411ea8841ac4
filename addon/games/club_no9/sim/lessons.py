"""Four lessons on the pool table, each a demonstration and three exercises.

`LESSONS[lesson].steps[exercise]` follows State's `lesson`: step 0 is the demonstration, whose `solution` is
played for the learner. An exercise's `key` is for texts: "aim.0" to "position.3".

`fault` names why a try failed: "scratch" (the cue ball went down), "no_hit" (it touched no ball), "wrong_ball"
(it touched another ball first), "no_pot", "short" or "long" (the cue ball stopped before or past its ring), or
"wide" (to one side of it).
"""

from typing import Any, NamedTuple

from .planner import Stroke


class Goal(NamedTuple):
    hit: str = ""  # the ball to touch first
    pot: bool = False  # whether it must go down
    stop: bool = False  # whether the cue ball must stop in the ring; if not, the ring marks where to aim


class Exercise(NamedTuple):
    key: str
    layout: dict[str, tuple[float, float]]
    target: tuple[float, float, float]  # the ring: x, y and radius
    goal: Goal
    solution: Stroke
    facing: float = 0.0  # the aim that a try starts from


class Lesson(NamedTuple):
    key: str
    steps: tuple[Exercise, ...]


# aim.0 Watch: the cue ball is sent to the ring, where it meets the ball and cuts it in.
# aim.1 Pot the straight ball: line the guide up with the pocket.
# aim.2 Cut the ball into the corner: send the cue ball to the ring, not to the ball's middle.
# aim.3 Cut the ball the other way, into the middle pocket.
# power.0 Watch: a gentle stroke rolls the cue ball into the ring.
# power.1 Roll the cue ball into the ring: hold to charge, and trim with the wheel.
# power.2 Bring the cue ball back off the far cushion into the ring.
# power.3 Pot the ball softly, so that the cue ball stays in the ring.
# spin.0 Watch: struck low, the cue ball comes back after the pot.
# spin.1 Pot the ball with top spin (W), and follow through into the ring.
# spin.2 Pot the ball with back spin (S), and draw back into the ring.
# spin.3 Play straight at the cushion with right side (D), to come off it into the ring.
# position.0 Watch: pot one ball, and stop behind the next.
# position.1 Pot the 1 and stop dead, with a little back spin, for the 2.
# position.2 Pot the 1 and come off the cushion into the ring, for the 2.
# position.3 Pot the 1 and draw across the table into the ring, for the black.
LESSONS: tuple[Lesson, ...] = ()


def fault(exercise: Exercise, shot: Any) -> str:
    """Empty for a pass."""
    raise NotImplementedError


def passed(exercise: Exercise, shot: Any) -> bool:
    return not fault(exercise, shot)
