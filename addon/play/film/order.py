"""Has a worker process render something, and follows its progress."""

from collections.abc import Callable
from typing import Any

from ...core.findings import Refusal
from ...jobs.workers import Workers

_TASKS = "play.film.tasks"


class Order:
    """Make it on the main thread. `run` may have a thread of its own, and serves once."""

    def __init__(self, kind: str, **arguments: Any) -> None:
        """`kind` names a function of tasks.py, and the arguments are its own."""
        self.kind, self._arguments = kind, arguments
        self.progress = 0.0
        self._workers = Workers()

    def run(self, on_progress: Callable[[float], object] = lambda share: None) -> bytes:
        """The finished file. Raises Refusal, or Cancelled."""
        with self._workers as workers:
            try:
                engines = workers.ask(f"{_TASKS}:has_graphics")
            except Refusal:  # without a graphics driver Blender may abort, rather than raise
                engines = False
            try:
                workers.ask(
                    f"{_TASKS}:begin",
                    kind=self.kind,
                    scratch=workers.scratch,
                    graphics=engines,
                    **self._arguments,
                )
                while type(step := workers.ask(f"{_TASKS}:proceed")) is float:
                    self.progress = step
                    on_progress(step)
            except Refusal as refusal:  # the workers' own advice is about a model's file
                found = refusal.finding
                raise (
                    Refusal(found.message, "", found.check) if found.check in _GENERAL else refusal
                ) from None
            return (workers.scratch / step).read_bytes()

    def cancel(self) -> None:
        self._workers.cancel()


_GENERAL = ("internal", "file.crashed")
