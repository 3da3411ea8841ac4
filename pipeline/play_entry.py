"""What Blender runs for `playset play`: this copy of Playset, enabled for as long as the window is open."""

import importlib.util
import json
import os
import sys
from pathlib import Path
from typing import Any

import bpy

_blender: Any = bpy


def enable(job: dict[str, Any]) -> None:
    sys.path.append(job["libraries"])
    spec = importlib.util.spec_from_file_location("playset", Path(__file__).parents[1] / "__init__.py")
    assert spec and spec.loader
    package = sys.modules["playset"] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(package)
    preferences = _blender.context.preferences
    preferences.use_preferences_save = preferences.view.show_splash = False
    entry = preferences.addons.new()
    entry.module = "playset"
    package.register()
    entry.preferences.slots_folder = job["slots"]


def start(job: dict[str, Any]) -> None:
    try:
        with _blender.context.temp_override(window=_blender.context.window_manager.windows[0]):
            _blender.ops.playset.play(game=job["game"], watch=job["watch"], replay=job.get("replay", ""))
    except RuntimeError as error:
        print(f"playset: {error}", file=sys.stderr, flush=True)
        os._exit(1)  # Blender ignores an exit from a timer


if __name__ == "__main__":
    order = json.loads(sys.argv[-1])
    enable(order)
    bpy.app.timers.register(lambda: start(order), first_interval=0.1)  # once the window has been laid out
