"""The half of start.py that runs inside Blender's window."""

import runpy
import time
from collections.abc import Callable, Generator
from pathlib import Path
from typing import Any

import bpy
import gpu

LONGEST_SECONDS = 300


def watch(wanted: Callable[[], object]) -> list[float]:
    """Gains the time at which the pixels of the first such picture of a 3D view are done."""
    times = []

    def look() -> None:
        if not times and wanted():
            gpu.state.active_framebuffer_get().read_color(0, 0, 1, 1, 4, 0, "UBYTE")  # waits for them
            times.append(time.time())

    bpy.types.SpaceView3D.draw_handler_add(look, (), "WINDOW", "POST_PIXEL")
    return times


def measure(job: dict[str, Any]) -> Generator[None, None, tuple[float, float]]:
    from playset.addon.ui import playing

    while not opened:
        yield
    clicked = time.time()
    with bpy.context.temp_override(window=bpy.context.window_manager.windows[0]):
        bpy.ops.playset.play(game=job["game"])
    session = playing.visit.session
    session.settings.look = "fast"
    shown = watch(lambda: session.round)  # after the HUD, whose handler is the older
    while not shown:
        if playing.visit is None or time.time() - clicked > LONGEST_SECONDS:
            raise RuntimeError("The game never showed.")
        yield
    playing.leave()
    return shown[0] - clicked, opened[0] - job["launched"] - enabling


if __name__ == "__main__":
    opened, began = watch(lambda: True), time.time()
    runpy.run_path(str(Path(__file__).with_name("inside.py")))["drive"](measure)
    enabling = time.time() - began  # Playset's share of this start-up
