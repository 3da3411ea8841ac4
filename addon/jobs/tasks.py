"""What a worker process can be asked to do. Arguments and results are JSON."""

import importlib
import json
import os
import traceback
from collections.abc import Callable, Iterable
from dataclasses import asdict
from pathlib import Path
from typing import Any, TextIO

from ..core import texels
from ..core.files import file_hash
from ..core.findings import Refusal
from ..core.process import ANSWER_MARK
from ..slots.read import read_file
from .cache import digest, entries_folder
from .game import WORLD
from .prepare import decode, picture, prepare_slot, prepare_world
from .workers import blender_identity


def companions(file: str) -> list[str]:
    """The files that a model uses."""
    found = read_file(Path(file), decode=decode).companions
    return [str(path) for path in dict.fromkeys(found) if path.is_file()]


def expect_compare() -> None:
    """Loads the reader while the first file is still being optimized."""
    importlib.import_module("..export.readback", __package__)


def compare(source: str, exported: str) -> list[dict[str, Any]]:
    from ..export.readback import read_back  # pygltflib is slow to load

    return [asdict(finding) for finding in read_back(Path(source), Path(exported))]


def blend(glb: str, target: str, name: str, draft: bool = False) -> None:
    from ..slots.blender.library import write_blend

    write_blend(Path(glb), Path(target), name, solid=name == WORLD, draft=draft)


TASKS: dict[str, Callable[..., Any]] = {
    task.__name__: task
    for task in (prepare_slot, prepare_world, companions, expect_compare, compare, blend, picture)
}


def _task(name: str) -> Callable[..., Any]:
    """A higher layer names its own as "module:function", from the addon folder."""
    module, _, function = name.rpartition(":")
    return getattr(importlib.import_module(f"...{module}", __name__), function) if module else TASKS[name]


def serve(requests: Iterable[str], answers: TextIO) -> None:
    texels.kept_in = entries_folder() / digest(blender_identity(), file_hash(Path(texels.__file__)))[:12]
    for line in requests:
        request = json.loads(line)
        try:
            answer = {"result": _task(request["task"])(**request["arguments"])}
        except Refusal as refusal:
            answer = {"refusal": [refusal.finding.message, refusal.finding.fix, refusal.finding.check]}
        except OSError as error:
            answer = {"refusal": [f"{error}.", "", "file.system"]}
        except Exception as error:  # one odd file must not stop the other slots
            cause = traceback.format_exc() if os.environ.get("PLAYSET_DEBUG") else repr(error)
            fix = "Try exporting the file again. If it is sound, this is a fault in Playset."
            answer = {"refusal": [f"Playset could not process it: {cause}.", fix, "internal"]}
        print(ANSWER_MARK + json.dumps(answer), file=answers, flush=True)
