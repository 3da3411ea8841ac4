"""Four lessons on the pool table, each a demonstration and three exercises.

`LESSONS[lesson].steps[exercise]` follows State's `lesson`: step 0 is the demonstration, whose `solution` is
played for the learner. An exercise's `key` is for texts: "aim.0" to "position.3".

`fault` names why a try failed: "scratch" (the cue ball went down), "no_hit" (it touched no ball),
"wrong_ball" (it touched another ball first), "no_pot", "short" or "long" (the cue ball stopped before or past
its ring), or "wide" (to one side of it).
"""

import math
from typing import NamedTuple

from .frames import CUE, Point, facts
from .numbers import FIRST_POWER
from .physics import POOL, Shot
from .planner import Stroke, play

GHOST = POOL.radius  # the ring round a place to aim at


class Goal(NamedTuple):
    hit: str = ""  # the ball to touch first
    pot: bool = False  # whether it must go down
    stop: bool = False  # whether the cue ball must stop in the ring; if not, the ring marks where to aim


class Exercise(NamedTuple):
    key: str
    layout: dict[str, Point]
    target: tuple[float, float, float]  # the ring: x, y and radius
    goal: Goal
    solution: Stroke
    facing: float = 0.0  # the aim that a try starts from


class Lesson(NamedTuple):
    key: str
    steps: tuple[Exercise, ...]


POT, STOP, POT_AND_STOP = Goal("1", pot=True), Goal(stop=True), Goal("1", pot=True, stop=True)


def _aiming(key: str, cue: Point, ball: Point, ghost: Point, angle: float, facing: float) -> Exercise:
    """The power that a turn starts with will do, so there is only the aim to think about."""
    stroke = Stroke(None, angle, FIRST_POWER)
    return Exercise(key, {CUE: cue, "1": ball}, (*ghost, GHOST), POT, stroke, facing)


def _cueing(key: str, layout: dict[str, Point], ring: tuple[float, float, float], *stroke: float) -> Exercise:
    """The cue starts on the right line, so there are only the power and the tip to think about."""
    goal = POT_AND_STOP if "1" in layout else STOP
    return Exercise(key, layout, ring, goal, Stroke(None, *stroke), stroke[0])


_AIM = (
    # Watch: the cue ball is sent to the ring, where it meets the ball and cuts it in.
    _aiming("aim.0", (0.25, 0.35), (0.38, 0.98), (0.343, 0.936), 0.1544, facing=0.35),
    # Pot the straight ball: line the guide up with the pocket.
    _aiming("aim.1", (0.04, 0.672), (0.29, 0.925), (0.25, 0.884), 0.779, facing=0.6),
    # Cut the ball into the corner: send the cue ball to the ring, not to the ball's middle.
    _aiming("aim.2", (0.33, 0.55), (0.44, 1.06), (0.402, 1.017), 0.1492, facing=0.2124),
    # Cut the ball the other way, into the middle pocket.
    _aiming("aim.3", (0.0, -0.26), (-0.42, -0.02), (-0.363, -0.025), -0.993, facing=-1.0517),
)
# After the ring come the angle, the power, the side and the top.
_POWER = (
    # Watch: a gentle stroke rolls the cue ball into the ring.
    _cueing("power.0", {CUE: (0.0, -0.7)}, (0.0, 0.59, 0.25), 0.0, 0.25),
    # Roll the cue ball into the ring: hold to charge, and trim with the wheel.
    _cueing("power.1", {CUE: (0.0, -0.6)}, (0.0, 0.2, 0.27), 0.0, 0.21),
    # Bring the cue ball back off the far cushion into the ring.
    _cueing("power.2", {CUE: (-0.3, -0.3)}, (0.14, 0.2, 0.32), 0.15, 0.375),
    # Pot the ball softly, so that the cue ball stays in the ring.
    _cueing("power.3", {CUE: (0.52, 0.85), "1": (0.55, 1.19)}, (0.42, 1.14, 0.13), -0.0315, 0.24),
)
_SPIN = (
    # Watch: struck low, the cue ball comes back after the pot.
    _cueing("spin.0", {CUE: (-0.2, 0.0), "1": (0.2, 0.0)}, (-0.24, 0.0, 0.2), 1.5708, 0.47, 0.0, -0.8),
    # Pot the ball with top spin (W), and follow through into the ring.
    _cueing("spin.1", {CUE: (-0.36, 0.27), "1": (-0.19, 0.442)}, (0.24, 0.87, 0.24), 0.7793, 0.36, 0.0, 0.9),
    # Pot the ball with back spin (S), and draw back into the ring.
    _cueing("spin.2", {CUE: (0.2, 0.836), "1": (0.36, 0.998)}, (-0.03, 0.6, 0.3), 0.7784, 0.41, 0.0, -0.9),
    # Play straight at the cushion with right side (D), to come off it into the ring.
    _cueing("spin.3", {CUE: (-0.3, 0.7)}, (0.04, 0.43, 0.26), 0.0, 0.35, 0.8),
)
_POSITION = (
    # Watch: pot one ball, and stop behind the next.
    _cueing(
        "position.0",
        {CUE: (-0.1, -0.25), "1": (0.35, -0.03), "2": (0.51, 0.8)},
        (0.47, 0.33, 0.15),
        1.069,
        0.3,
    ),
    # Pot the 1 and stop dead, with a little back spin, for the 2.
    _cueing(
        "position.1",
        {CUE: (-0.2, 0.0), "1": (0.3, 0.0), "2": (0.42, 0.66)},
        (0.23, 0.0, 0.1),
        1.5708,
        0.47,
        0.0,
        -0.5,
    ),
    # Pot the 1 and come off the cushion into the ring, for the 2.
    _cueing(
        "position.2",
        {CUE: (0.42, 0.55), "1": (0.44, 1.06), "2": (-0.46, 1.11)},
        (-0.13, 0.79, 0.22),
        -0.0416,
        0.36,
    ),
    # Pot the 1 and draw across the table into the ring, for the black.
    _cueing(
        "position.3",
        {CUE: (0.12, 0.09), "1": (0.38, 0.01), "8": (-0.42, -0.95)},
        (-0.12, -0.42, 0.28),
        1.9411,
        0.43,
        0.0,
        -0.8,
    ),
)
LESSONS = Lesson("aim", _AIM), Lesson("power", _POWER), Lesson("spin", _SPIN), Lesson("position", _POSITION)


def fault(exercise: Exercise, shot: Shot) -> str:
    """Empty for a pass."""
    goal, stroke = exercise.goal, facts(shot)
    if stroke.in_off:
        return "scratch"
    if stroke.first != goal.hit:
        return "wrong_ball" if stroke.first else "no_hit"
    if goal.pot and goal.hit not in stroke.potted:
        return "no_pot"
    x, y, radius = exercise.target
    if not goal.stop or math.dist(stroke.left[CUE], (x, y)) <= radius:
        return ""
    if any(math.dist(point, (x, y)) <= radius for point in _path(shot)):
        return "long"
    right = _path(play(POOL, exercise.layout, exercise.solution))
    return "short" if any(math.dist(point, stroke.left[CUE]) <= radius for point in right) else "wide"


def passed(exercise: Exercise, shot: Shot) -> bool:
    return not fault(exercise, shot)


def _path(shot: Shot) -> list[Point]:
    """The cue ball's, from the first ball that it hits, if any. The points crowd where it is fast."""
    start = next((event.time for event in shot.events if event.kind == "ball"), 0.0)
    return [shot.positions_at(start + (shot.duration - start) * (n / 80) ** 2)[CUE] for n in range(81)]
