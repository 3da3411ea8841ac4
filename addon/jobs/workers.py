"""A pool of worker processes, each a Blender with an empty file."""

import importlib.util
import os
import queue
import sys
import tempfile
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

from ..core.findings import Refusal
from ..core.process import LineProcess, ProcessDied

_ENTRY = str(Path(__file__).with_name("worker_entry.py"))


class Cancelled(Exception):
    pass


def blender_program() -> str:
    """The Blender that this runs in, or "" where Blender is a Python module."""
    return sys.modules["bpy"].app.binary_path if "bpy" in sys.modules else ""


def blender_identity() -> str:
    """Changes when Blender does, without loading it."""
    if program := blender_program():
        app = sys.modules["bpy"].app
        return f"{program} {app.version_string} {app.build_hash}"
    path = (
        sys.modules["bpy"].__file__
        if "bpy" in sys.modules
        else (spec := importlib.util.find_spec("bpy")) and spec.origin
    )
    # By size and not by date: uv installs the 4.5 wheel again at every run, as it is tagged wrongly.
    return f"{sys.version_info[:2]} {os.stat(path).st_size}" if path else ""


class Workers:
    """Make it on the main thread, use it from any. Processes start when they are first needed."""

    def __init__(self, count: int = 1) -> None:
        if program := blender_program():
            self._command = [
                program,
                "-b",
                "--factory-startup",
                "--disable-autoexec",
                "-noaudio",
                "-P",
                _ENTRY,
            ]
        else:
            self._command = [sys.executable, "-P", _ENTRY]
        self._idle: queue.LifoQueue[LineProcess | None] = queue.LifoQueue()
        for _ in range(count):
            self._idle.put(None)
        self._started: list[LineProcess] = []
        self._lock = threading.Lock()
        self._cancelled = False
        self.on_start: Callable[[], object] = lambda: None
        self._scratch = tempfile.TemporaryDirectory(prefix="playset-", ignore_cleanup_errors=True)
        self.scratch = Path(self._scratch.name)

    def __enter__(self) -> "Workers":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _start(self) -> LineProcess:
        # The pool fills the cores, and one thread keeps sums in one order.
        env = os.environ | {"OPENBLAS_NUM_THREADS": "1", "PYTHONHASHSEED": "0"}
        env |= dict.fromkeys(("TMPDIR", "TEMP", "TMP"), str(self.scratch))
        if (library := importlib.util.find_spec("pygltflib")) and library.origin:
            env["PLAYSET_LIBRARIES"] = str(Path(library.origin).parents[1])
        with self._lock:
            if self._cancelled:
                raise Cancelled
            self._started.append(LineProcess(self._command, env))
            self.on_start()
            return self._started[-1]

    def ask(self, task: str, **arguments: Any) -> Any:
        """Runs a function of tasks.py. Raises Refusal if that refuses, fails or crashes Blender."""
        worker = self._idle.get()
        try:
            worker = worker or self._start()
            plain = {
                key: str(value) if isinstance(value, Path) else value for key, value in arguments.items()
            }
            answer = worker.ask({"task": task, "arguments": plain})
        except ProcessDied as death:
            worker = None
            if self._cancelled:
                raise Cancelled from None
            fix = "The file may be damaged: open it in Blender and export it again."
            raise Refusal(f"Blender stopped while working on it ({death}).", fix, "file.crashed") from None
        finally:
            self._idle.put(worker)
        if "refusal" in answer:
            raise Refusal(*answer["refusal"])
        return answer["result"]

    def cancel(self) -> None:
        with self._lock:
            self._cancelled = True
            for worker in self._started:
                worker.kill()

    def close(self) -> None:
        self.cancel()
        for worker in self._started:
            worker.close()
        self._scratch.cleanup()
