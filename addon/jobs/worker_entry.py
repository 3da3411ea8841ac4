"""A worker process starts here, as a script of Python or of Blender."""

import gc
import importlib
import importlib.util
import os
import sys
from pathlib import Path

if __name__ == "__main__":
    gc.disable()  # loading makes many objects and no garbage
    answers = os.fdopen(os.dup(1), "w", encoding="utf-8")
    os.dup2(2, 1)  # keeps Blender's prints out of the answers
    if libraries := os.environ.get("PLAYSET_LIBRARIES"):
        sys.path.append(libraries)
    spec = importlib.util.spec_from_file_location("playset", Path(__file__).parents[2] / "__init__.py")
    assert spec and spec.loader
    spec.loader.exec_module(sys.modules.setdefault("playset", importlib.util.module_from_spec(spec)))
    tasks = importlib.import_module("playset.addon.jobs.tasks")
    gc.freeze()
    gc.enable()
    tasks.serve(sys.stdin, answers)
    os._exit(0)
