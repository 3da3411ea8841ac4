"""Has a worker process render something, and follows its progress."""

import base64
from collections.abc import Callable
from typing import Any

from ...core.findings import Refusal
from ...jobs.workers import Workers

_TASKS = "play.film.tasks"
_GENERAL = ("internal", "file.crashed")  # the workers' advice for these is about a model's file


class Order:
    """Make it on the main thread. `run` may have a thread of its own, and serves once."""

    def __init__(self, kind: str, **arguments: Any) -> None:
        """`kind` names a function of tasks.py, and the arguments are its own. None leaves one out."""
        self.kind, self.progress = kind, 0.0
        self.fallbacks: list[tuple[str, str]] = []  # afterwards: slots whose file was no use, and why
        self._arguments = {
            name: base64.b64encode(value).decode() if isinstance(value, bytes) else value
            for name, value in arguments.items()
            if value is not None
        }
        self._workers = Workers()

    def run(self, on_progress: Callable[[float], object] = lambda share: None) -> bytes:
        """The finished file. Raises Refusal, or Cancelled."""
        with self._workers as workers:
            draws = "game" in self._arguments and self.kind != "bake"
            found = {"graphics": self._has_graphics()} if draws else {}
            try:
                workers.ask(
                    f"{_TASKS}:begin", kind=self.kind, scratch=workers.scratch, **self._arguments | found
                )
                while not isinstance(step := workers.ask(f"{_TASKS}:proceed"), str):
                    self.progress = step
                    on_progress(step)
                self.fallbacks = [(slot, reason) for slot, reason in workers.ask(f"{_TASKS}:fallbacks")]
            except Refusal as refusal:
                if refusal.finding.check in _GENERAL:
                    raise Refusal(refusal.finding.message, check=refusal.finding.check) from None
                raise
            return (workers.scratch / step).read_bytes()

    def _has_graphics(self) -> bool:
        try:
            return self._workers.ask(f"{_TASKS}:try_graphics", scratch=self._workers.scratch)
        except Refusal:  # if Blender aborted, the next question starts another
            return False

    def cancel(self) -> None:
        self._workers.cancel()
