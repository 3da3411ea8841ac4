"""The wait from a click on Play to the game's first picture, beside Blender's own start-up."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from playset.addon.games import GAMES

from .table import Bench, Row
from .window import in_window


def rows(bench: Bench) -> Iterator[Row]:
    with _display():
        for game in GAMES:
            if bench.game in (None, game.id):
                launches = (in_window(bench, "start_window.py", game.id) for _ in range(1 + bench.repeats))
                _filling_caches, *pairs = launches
                ours, theirs = sorted(pairs, key=lambda pair: pair[0] / pair[1])[len(pairs) // 2]
                what = f"Click to first frame of {game.title}"
                yield Row(what, ours, "Blender's start-up to a window", theirs, 1, 0.5, "at most")


@contextmanager
def _display() -> Iterator[None]:
    """Where there is no screen, one that is already running: its start is no part of Blender's."""
    if sys.platform != "linux" or os.environ.get("DISPLAY") or not shutil.which("Xvfb"):
        yield
        return
    command = "Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "640x480x24"
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            assert server.stdout
            os.environ["DISPLAY"] = f":{server.stdout.readline().strip()}"
            yield
        finally:
            os.environ.pop("DISPLAY", None)
            server.terminate()
