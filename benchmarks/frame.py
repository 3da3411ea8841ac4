"""One 60 Hz frame's work in each game's busiest moment, beside moving 1,000 plain objects."""

from collections.abc import Iterator

import numpy as np
from playset.addon.games import GAMES

from .table import Bench, Row, say
from .window import in_window

BUSIEST_FRAMES = 300
TANKS = next(game for game in GAMES if game.id == "crazy_tanks")


def rows(bench: Bench) -> Iterator[Row]:
    skipping = TANKS, TANKS.load("view.director").SKIP_SPEED
    for game, speed in [*((game, 1.0) for game in GAMES), skipping]:
        if bench.game not in (None, game.id):
            continue
        measured = in_window(bench, "frame_window.py", game.id, speed=speed)
        title = game.title if speed == 1 else f"{game.title}, fast-forwarded {speed:g}×"
        parts = measured["parts"]
        moments = [_busiest(np.array(frames) * 1000) for frames in measured["rounds"]]
        say(f"{title} in Blender {measured['blender']}, in ms (median, 99th percentile):")
        for index, part in enumerate(parts):
            typical, worst = np.median([np.percentile(m[:, index], (50, 99)) for m in moments], axis=0)
            say(f"  {part:<12}{typical:6.2f}{worst:6.2f}")
        pairs = [
            (float(np.percentile(m[:, :-1].sum(axis=1), 99)), float(np.median(m[:, -1]))) for m in moments
        ]
        say("  each repeat: " + ", ".join(f"{ours:.2f} beside {theirs:.2f}" for ours, theirs in pairs))
        ours, theirs = sorted(pairs, key=lambda pair: pair[0] / pair[1])[len(pairs) // 2]
        what = f"A busy frame of {title}"
        yield Row(what, ours, "Moving 1,000 objects", theirs, 1, 0.5, "at most", "{:.2f} ms")


def _busiest(frames: np.ndarray) -> np.ndarray:
    """The five seconds that cost most. Each row is a frame, and each column but the last a part of it."""
    length = min(BUSIEST_FRAMES, len(frames))
    first = int(np.convolve(frames[:, :-1].sum(axis=1), np.ones(length), "valid").argmax())
    return frames[first : first + length]
