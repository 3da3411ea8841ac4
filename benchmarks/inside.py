"""The half of window.py that runs inside Blender."""

import json
import os
import runpy
import sys
import traceback
from collections.abc import Callable, Generator
from pathlib import Path
from typing import Any

import bpy


def drive(measure: Callable[[dict[str, Any]], Generator[None, None, Any]]) -> None:
    """Enables Playset and runs `measure`, which yields to let Blender draw, and returns what it found."""
    job = json.loads(sys.argv[-1])
    runpy.run_path(str(Path(__file__).parents[1] / "pipeline/play_entry.py"))["enable"](job)
    steps = measure(job)

    def advance() -> float:
        try:
            next(steps)
        except StopIteration as end:
            Path(job["out"]).write_text(json.dumps(end.value))
            os._exit(0)
        except BaseException:
            traceback.print_exc()
            sys.stderr.flush()
            os._exit(1)
        return 0.02

    bpy.app.timers.register(advance, first_interval=0.5)
