"""The dartboard's corner: the board in its cabinet, three darts, and the score in chalk on the doors."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Any

import numpy as np

from .....play.assets import Asset
from .....play.rules import Event, Setup, State
from .....play.stage.motion import mix, smooth
from .....play.stage.shapes import Form, joined, sheet
from .....play.stage.space import TO_BLENDER, move_points
from ...models.bar.darts_figures import strokes
from ...sim.bar.darts import CHALKED, DARTS, DRAW, HAND, START
from ...sim.bar.darts_board import OCHE, WALL_DEPTH
from ...sim.bar.darts_places import BOARD_FRONT, FACING, SLATE, SLATE_DEPTH, rack, turned, world
from ..camera import Pose, Viewpoint

if TYPE_CHECKING:
    from ..show import Show

VIEWPOINT = Viewpoint("darts", Pose.looking(world((0, -0.08, OCHE + 0.4)), world((0, 0.002, 0)), 15.0), 0.8)
POCKET = (HAND[0] + 0.05, HAND[1] - 0.2, HAND[2], 0.0, 0.9)  # spare darts wait just below the picture
BACKSWING = 0.09
BURIED = 0.008  # of the point
SPLAY = (-0.05, 0.17, -0.24)  # radians to the right, so that darts in one bed all show
CARRY = {"hand": 0.25, "spare": 0.55}  # seconds to get there
QUIVER, QUIVER_RATE, QUIVER_SECONDS = 0.16, 55.0, 0.45  # radians; radians a second
CHALK, LINE = "#f1eee2", 0.068


class _Dart:
    def __init__(self, show: Show, number: int) -> None:
        self._show, self._number = show, number
        self.thing = show.stage.add(f"dart {number}")
        self.model = show.stage.instance(f"dart {number} model", self.thing)
        self.begin()

    def begin(self) -> None:
        self._told: object = None
        self._doing, self._age = ("spare", False), math.inf
        self._from = self._shown = rack(self._number)

    def update(self, dart: Sequence[Any], here: bool, drawn: float, seconds: float) -> None:
        doing, *goal = dart
        told = dart, here, drawn * (doing == "hand")
        if told == self._told and self._age > 1:
            return
        if (now := (doing, here and doing == "spare")) != self._doing:
            self._doing, self._age, self._from = now, 0.0, self._shown
        self._age += seconds
        if doing == "spare":
            goal = POCKET if here else rack(self._number)
        elif doing == "hand":
            goal[2] += BACKSWING * drawn
            goal[4] += 0.12 * drawn
        elif doing == "stuck":
            swing = QUIVER * max(1 - self._age / QUIVER_SECONDS, 0) ** 2 * math.sin(QUIVER_RATE * self._age)
            swing *= not self._show.settings.reduced_motion
            goal[3:] = goal[3] + SPLAY[self._number] + 0.4 * swing, goal[4] + swing
        if doing in CARRY and self._age < CARRY[doing]:
            share = smooth(self._age / CARRY[doing])
            goal = [mix(a, b, share) for a, b in zip(self._from, goal, strict=True)]
        if tuple(goal) != self._shown or self._told is None:
            self._show.stage.put(self.thing, world(goal), turned(*goal[3:]))
        self._told, self._shown = told, tuple(goal)


class DartsCorner:
    def __init__(self, show: Show) -> None:
        stage = self._stage = show.stage
        self.board, self._cabinet = stage.instance("dartboard"), stage.instance("dart cabinet")
        stage.place(self._cabinet, world((0, 0, -WALL_DEPTH)), FACING)
        self.darts = [_Dart(show, number) for number in range(DARTS)]
        # Enough loose quads for the fullest slate, since a new mesh would stall a frame.
        room = len(_chalked(888, (888,) * 2 * CHALKED))
        blank = Form(np.zeros((4 * room, 3)), np.arange(4 * room).reshape(-1, 4))
        self.chalk = stage.add("chalk", stage.mesh("chalk", blank, CHALK, 0.6), changing=True)
        stage.place(self.chalk, world((0, 0, 0.0015 - SLATE_DEPTH)), FACING)
        self._write(START, ())
        self._drawn = 0.0

    def set_models(self, assets: Mapping[str, Asset]) -> None:
        """Whatever their depth, a board's front is where darts land, and a dart's front is its point."""
        stage = self._stage
        stage.dress(self._cabinet, assets["dart-cabinet"])
        stage.dress(self.board, assets["dartboard"])
        board, dart = (assets[name].measures["bounds"]["max"][2] for name in ("dartboard", "dart"))
        stage.place(self.board, world((0, 0, BOARD_FRONT - board)), FACING)
        for each in self.darts:
            stage.dress(each.model, assets["dart"])
            stage.place(each.model, (0, 0, BURIED - dart))

    def begin(self, setup: Setup) -> None:
        for dart in self.darts:
            dart.begin()

    def update(self, state: State, events: list[Event], seconds: float, playing: bool) -> Viewpoint | None:
        here = playing and state["at"] == "darts"
        drawing, held = state["darts.draw"]
        self._drawn = smooth(held / DRAW) if drawing else max(self._drawn - 8 * seconds, 0.0)
        for number, dart in enumerate(self.darts):
            dart.update(state[f"darts.{number}"], here, self._drawn, seconds)
        if (score := (state["darts.score"][0], state["darts.chalk"])) != self._written:
            self._write(*score)
        return VIEWPOINT if here else None

    def seen(self) -> None:
        pass

    def _write(self, left: int, turns: tuple[int, ...]) -> None:
        self._written, quads = (left, turns), _chalked(left, turns).reshape(-1, 3)
        points = np.zeros((len(self.chalk.data.vertices), 3), np.float32)
        points[: len(quads)] = quads @ TO_BLENDER
        move_points(self.chalk.data, points)


def _chalked(left: int, turns: tuple[int, ...]) -> np.ndarray:
    """Quads. On the left door, each turn and what it left. On the right, what is left now."""
    middle, width, height = SLATE
    top, column = height / 2 - 0.05, width / 4
    rule = top - LINE / 2
    forms = [
        _writing(START, -middle + column, top, 0.04),
        _line(np.array([(-middle - 0.11, rule - 0.002), (-middle + 0.11, rule + 0.001)]), 0.0012),
        _line(np.array([(-middle + 0.002, top + 0.03), (-middle - 0.002, 0.04 - height / 2)]), 0.0012),
        _writing(left, middle, 0.12, 0.095),
        _line(np.array([(middle - 0.1, 0.045), (middle, 0.052), (middle + 0.1, 0.053)]), 0.002),
    ]
    for n, number in enumerate(turns):
        x, y = -middle + column * (1 if n % 2 else -1), top - LINE * (n // 2 + 1)
        forms.append(_writing(number if number or n % 2 else "-", x, y, 0.04))
    return np.vstack([form.points[form.faces] for form in forms])


def _line(path: np.ndarray, half: float) -> Form:
    along = np.gradient(path, axis=0)
    aside = along[:, ::-1] * (-half, half) / np.hypot(*along.T)[:, None]
    rows = np.zeros((2, len(path), 3))
    rows[..., :2] = path - aside, path + aside
    return sheet(rows)


@lru_cache(maxsize=128)
def _number(number: int | str, height: float) -> Form:
    """In a slanting hand."""
    return joined([_line(path @ ((1, 0.03), (0.14, 1)), height / 24) for path in strokes(number, height)])


def _writing(number: int | str, x: float, y: float, height: float) -> Form:
    return _number(number, height).moved((x, y, 0))
