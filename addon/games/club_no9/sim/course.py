"""A learner's way through the lessons: an exercise comes back until it is passed or skipped."""

from collections.abc import Callable

from ....play.rules import State
from .frames import Frame
from .lessons import LESSONS, Exercise, fault
from .physics import Shot


class Course:
    def __init__(self, lesson: int, tell: Callable[..., None]) -> None:
        self.lesson, self.step, self.tries, self.over = lesson, 0, 0, False
        self._passed: set[tuple[int, int]] = set()
        self._tell = tell

    @property
    def exercise(self) -> Exercise:
        return LESSONS[self.lesson].steps[self.step]

    @property
    def demonstrating(self) -> bool:
        return self.step == 0

    @property
    def _passed_here(self) -> int:
        return sum(lesson == self.lesson for lesson, _ in self._passed)

    def frame(self) -> Frame:
        return Frame("pool", dict(self.exercise.layout), "lesson")

    def mark(self, shot: Shot) -> bool:
        """Whether to go on."""
        if self.demonstrating:
            return True
        why = fault(self.exercise, shot)
        self.tries += 1
        self._tell("exercise", passed=not why, why=why, lesson=self.lesson, exercise=self.step)
        if not why:
            self._passed.add((self.lesson, self.step))
            if len(self._passed) == sum(len(lesson.steps) - 1 for lesson in LESSONS):
                self._tell("badge", name="graduate", player=0)
        return not why

    def go_on(self) -> None:
        self.tries = 0
        if self.step + 1 < len(LESSONS[self.lesson].steps):
            self.step += 1
            return
        self.over = self.lesson + 1 == len(LESSONS)
        self._tell("lesson", lesson=self.lesson, passed=self._passed_here, last=self.over)
        if not self.over:
            self.lesson, self.step = self.lesson + 1, 0

    def state(self) -> State:
        progress = self.lesson, self.step, self.tries, self._passed_here
        return {"lesson": progress, "lesson.target": self.exercise.target}
