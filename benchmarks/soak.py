"""python -m benchmarks.soak: half an hour of a bot's play with no window, in six parts."""

import argparse
import gc
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

import numpy as np
from playset.addon.games import GAMES
from playset.addon.play.clock import LONGEST_FRAME

PARTS, SIZE = 6, (1920, 1080)
HEADER = (
    "| Game | Minute | Rounds | Peak MB | Python's blocks | Blender's blocks | Frame, median | Step, 99.9% | "
    "Step, worst | Collection, worst |\n" + "|---" * 10 + "|"
)


class Stopwatch:
    """Laps in milliseconds of this thread's own processor time, which other programs disturb least."""

    def __init__(self) -> None:
        self.laps: list[float] = []
        self.start()

    def start(self) -> None:
        self._since = time.thread_time()

    def lap(self) -> None:
        self.laps.append((time.thread_time() - self._since) * 1000)
        self.start()

    def take(self, *percentiles: float) -> list[str]:
        laps, self.laps = self.laps or [0.0], []
        return [f"{ms:.1f} ms" for ms in np.percentile(laps, percentiles)]


def peak_megabytes() -> str:
    if sys.platform == "win32":
        return ""
    import resource

    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return f"{peak / (2**20 if sys.platform == 'darwin' else 2**10):.0f}"


def soak(session: Any, minutes: float) -> Iterator[list[object]]:
    """Frames are as long as they may be. A step is the bot's thinking, the sim's, and the recorder's."""
    import bpy

    frames, steps, collections, rounds = Stopwatch(), Stopwatch(), Stopwatch(), 0
    layer = session.stage.scene.view_layers[0]

    def collecting(phase: str, _: object) -> None:
        if session.screen == "play" and session.round.steps:
            collections.start() if phase == "start" else collections.lap()

    session.assets.wait()
    session.frame(0.0, *SIZE)
    gc.callbacks.append(collecting)
    for part in range(1, PARTS + 1):
        for _ in range(round(minutes * 60 / LONGEST_FRAME / PARTS)):
            if not rounds or session.screen != "play":
                rounds += 1
                endless = {"one_frame": False} if session.game.id == "club_no9" else {}
                session.start(session.rules.setup(rounds + 1) | endless, "bot")
                session.round.after_step = steps.lap
            frames.start()
            steps.start()
            session.frame(LONGEST_FRAME, *SIZE)
            layer.update()
            frames.lap()
        times = [*frames.take(50), *steps.take(99.9, 100), *collections.take(100)]
        memory = peak_megabytes(), f"{sys.getallocatedblocks():,}", len(bpy.data.user_map())
        yield [session.game.title, f"{minutes * part / PARTS:g}", rounds, *memory, *times]
    gc.callbacks.remove(collecting)


def main() -> None:
    from playset.addon.play.session import Session

    parser = argparse.ArgumentParser(prog="python -m benchmarks.soak", description=__doc__)
    parser.add_argument("--game", choices=[game.id for game in GAMES], help="default: each in turn")
    parser.add_argument("--minutes", type=float, default=30)
    arguments = parser.parse_args()
    print(HEADER)
    for game in GAMES:
        if arguments.game in (None, game.id):
            with tempfile.TemporaryDirectory() as slots, closing(Session(game, Path(slots))) as session:
                for cells in soak(session, arguments.minutes):
                    print(f"| {' | '.join(map(str, cells))} |", flush=True)


if __name__ == "__main__":
    main()
