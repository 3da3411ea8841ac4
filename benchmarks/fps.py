"""Frames a second in play, in each look, beside the same scene with only the camera moving."""

from collections.abc import Iterator

from playset.addon.games import GAMES

from .table import Bench, Row, say
from .window import in_window


def rows(bench: Bench, looks: tuple[str, ...] = ("fast", "rich")) -> Iterator[Row]:
    games = [game for game in GAMES if bench.game in (None, game.id)]
    measured = in_window(bench, "fps_window.py", games[0].id, games=[game.id for game in games], looks=looks)
    for game in games:
        for look, found in measured[game.id].items():
            what, pairs = f"{game.title} in {look.title()}", found["pairs"]
            say(f"{what}: " + ", ".join(f"{count:,} {name}" for name, count in found["view"].items()))
            say("  each turn: " + ", ".join(f"{ours:.2f} beside {theirs:.2f}" for ours, theirs in pairs))
            say("  processor time of a frame: {:.3f} s beside {:.3f} s".format(*found["work"]))
            ours, theirs = sorted(pairs, key=lambda pair: pair[0] / pair[1])[(len(pairs) - 1) // 2]
            beside = "Only the camera moving"
            yield Row(f"Frames a second, {what}", ours, beside, theirs, 0.85, 0.95, "at least", "{:.1f}")
