"""Runs one of the benchmarks' scripts in a real Blender's smallest window."""

import json
import os
import shutil
import sys
import time
from pathlib import Path
from typing import Any

from playset.pipeline.launching import blender_environment, find_blender, job_for

from .table import Bench, run


def in_window(bench: Bench, script: str, game: str, **details: Any) -> Any:
    """What the script writes, as JSON, to its job's "out"."""
    program, out = find_blender(os.environ.get("PLAYSET_BLENDER")), bench.folder / f"{game}.json"
    headless = sys.platform == "linux" and not os.environ.get("DISPLAY") and shutil.which("xvfb-run")
    job = job_for(game, bench.slots or bench.folder, watch=True)
    job |= {"out": str(out), "repeats": bench.repeats, "launched": time.time(), **details}
    run(
        *([headless, "-a"] if headless else []),
        *(program, "--factory-startup", "-p", "0", "0", "640", "480", "--python-exit-code", "1"),
        *("-P", Path(__file__).with_name(script), "--", json.dumps(job)),
        env=blender_environment() | {"BLENDER_USER_RESOURCES": str(bench.folder / "profile")},
    )
    return json.loads(out.read_bytes())
