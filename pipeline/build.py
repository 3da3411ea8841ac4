"""blender -b -P pipeline/build.py -- [the arguments of `playset build`]"""

import importlib
import importlib.util
import sys
import traceback
from pathlib import Path


def run() -> int:
    spec = importlib.util.spec_from_file_location(
        "playset", Path(__file__).resolve().parents[1] / "__init__.py"
    )
    assert spec and spec.loader
    spec.loader.exec_module(sys.modules.setdefault("playset", importlib.util.module_from_spec(spec)))
    arguments = sys.argv[sys.argv.index("--") + 1 :] if "--" in sys.argv else []
    return importlib.import_module("playset.pipeline.cli").main(["build", *arguments])


if __name__ == "__main__":
    try:
        sys.exit(run())
    except Exception:  # Blender would print it and exit with 0
        traceback.print_exc()
        sys.exit(1)
