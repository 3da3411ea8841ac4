"""Club No.9's physics beside pooltool: the time for three shots, and how closely two-ball shots agree."""

import json
import os
import random
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from math import atan2, cos, dist, sin, sqrt
from pathlib import Path
from statistics import median
from typing import Any

from playset.addon.core.files import cache_folder
from playset.addon.games.club_no9.sim.physics import POOL, SNOOKER, Point, Table, simulate

from .table import Bench, Row, run, say, seconds

VERSION = "0.6.0"
PANDA = "panda3d==1.10.15"  # it pins a development build, which its solver does not need
RACKS = 7  # each repeat breaks so many racks, as one break says little about the next
PAIRS = 400

Layout = dict[str, Point]
Peer = Callable[..., dict[str, Any]]


def environment() -> Path:
    """The Python that has pooltool: in PLAYSET_POOLTOOL's environment, or in one made in the cache."""
    program = "Scripts/python.exe" if sys.platform == "win32" else "bin/python"
    if chosen := os.environ.get("PLAYSET_POOLTOOL"):
        if not (Path(chosen) / program).exists():
            sys.exit(f"PLAYSET_POOLTOOL must name a virtual environment, and {chosen} has no {program}.")
        return Path(chosen) / program
    folder = cache_folder() / f"pooltool-{VERSION}"
    if not (folder / "ready").exists():
        uv = shutil.which("uv") or sys.exit("The pool benchmark installs pooltool with uv: put it on PATH.")
        say(f"Installing pooltool {VERSION} in {folder}")
        shutil.rmtree(folder, ignore_errors=True)
        run(uv, "venv", "--no-project", "--python", sys.executable, folder)
        (folder / "overrides.txt").write_text(PANDA, encoding="utf-8")
        options = "--python", folder / program, "--override", "overrides.txt"
        run(uv, "pip", "install", *options, f"pooltool-billiards=={VERSION}", cwd=folder)
        (folder / "ready").touch()
    return folder / program


@contextmanager
def pooltool(home: Path) -> Iterator[Peer]:
    """A function that plays a shot there. It gets an empty home, so that its settings are the defaults."""
    command = [environment(), "-I", Path(__file__).with_name("pool_peer.py")]
    env = os.environ | {"HOME": str(home), "USERPROFILE": str(home)}
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, env=env) as peer:

        def play(table: Table, layout: Layout, angle: float, speed: float, **tip: float) -> dict[str, Any]:
            assert peer.stdin and peer.stdout
            ask = {key: getattr(table, key) for key in ("width", "length", "radius", "rolling")}
            ask |= {"table": table.name, "nose": table.nose_height, "layout": layout}
            ask |= {"angle": angle, "speed": speed, "side": 0.0, "top": 0.0} | tip
            print(json.dumps(ask), file=peer.stdin, flush=True)
            return json.loads(peer.stdout.readline() or sys.exit("pooltool stopped."))

        yield play


def towards(start: Point, end: Point) -> float:
    return atan2(end[0] - start[0], end[1] - start[1])


def triangle(table: Table, apex: float, seed: int) -> Layout:
    """Fifteen balls, a tenth of a millimetre apart or so."""
    shake, pitch = partial(random.Random(seed).uniform, -3e-5, 3e-5), 2 * table.radius + 1e-4
    places = [(k - row / 2, row * sqrt(3) / 2) for row in range(5) for k in range(row + 1)]
    return {str(n): (x * pitch + shake(), apex + y * pitch + shake()) for n, (x, y) in enumerate(places, 1)}


def pool_break(seed: int) -> tuple[Table, Layout, float, float]:
    layout = {"cue": (0.1, POOL.baulk)} | triangle(POOL, POOL.spots["foot"][1], seed)
    return POOL, layout, towards(layout["cue"], layout["1"]), 8.0


def snooker_break(seed: int) -> tuple[Table, Layout, float, float]:
    """Into the side of the reds, clear of the blue and the pink."""
    reds = triangle(SNOOKER, SNOOKER.spots["pink"][1] + 2 * SNOOKER.radius + 0.002, seed)
    layout = {"cue": (0.2, SNOOKER.baulk)} | SNOOKER.spots | reds
    return SNOOKER, layout, towards(layout["cue"], layout["6"]) + 0.008, 8.0


def pot(_: int) -> tuple[Table, Layout, float, float]:
    ball, cue = (0.35, 0.99), (0.0, 0.2)
    line = towards(ball, POOL.pockets[2].mouth)
    ghost = ball[0] - 2 * POOL.radius * sin(line), ball[1] - 2 * POOL.radius * cos(line)
    return POOL, {"cue": cue, "1": ball}, towards(cue, ghost), 2.0


def race(peer: Peer, what: str, make: Callable[[int], tuple[Table, Layout, float, float]], runs: int) -> Row:
    ours, theirs = [], []
    for seed in [*range(RACKS)] * (runs + 1):
        table, layout, angle, speed = make(seed)
        answer = peer(table, layout, angle, speed)
        play = partial(simulate, table, layout, answer["velocity"], answer["spin"])
        theirs.append(answer["seconds"] * 1000)
        ours.append(seconds(play) * 1000)
        if make is pot and not (play().potted == ["1"] and "ball_pocket" in answer["kinds"]):
            sys.exit("The pot was missed.")
    # The first pass only warms both up: pooltool compiles its code as it first needs it.
    beside = f"pooltool {VERSION}"
    return Row(what, median(ours[RACKS:]), beside, median(theirs[RACKS:]), must=2, goal=5, unit="{:.2f} ms")


def agreement(peer: Peer) -> None:
    """How far apart the two leave the balls, after cuts of up to 60° with any spin."""
    rng = random.Random(0)
    misses: dict[str, list[float]] = {"no cushion": [], "one cushion": [], "more cushions": [], "a jaw": []}
    for _ in range(PAIRS):
        cue, ball = (rng.uniform(-0.2, 0.2), -0.6), (rng.uniform(-0.2, 0.2), rng.uniform(-0.4, -0.1))
        layout = {"cue": cue, "1": ball}
        angle = towards(cue, ball) + rng.uniform(-0.87, 0.87) * 2 * POOL.radius / dist(cue, ball)
        tip = {"side": rng.uniform(-0.3, 0.3), "top": rng.uniform(-0.3, 0.3)}
        answer = peer(POOL, layout, angle, 0.4 * 6 ** rng.random(), **tip)
        shot = simulate(POOL, layout, answer["velocity"], answer["spin"])
        kinds = [event.kind for event in shot.events]
        # The pockets differ in shape, so pots are left out.
        if "ball" in kinds and not shot.potted and "ball_pocket" not in answer["kinds"]:
            miss = max(dist(place, answer["final"][name]) for name, place in shot.final.items())
            jaw = "ball_circular_cushion" in answer["kinds"]
            misses["a jaw" if jaw else list(misses)[min(kinds.count("cushion"), 2)]].append(miss * 1000)
    for kind, found in misses.items():
        middle, worst = median(found), max(found)
        say(f"{len(found)} two-ball shots, {kind}: {middle:.2f} mm apart at the median, {worst:.2f} at most")


def rows(bench: Bench) -> Iterator[Row]:
    with pooltool(bench.folder) as peer:
        yield race(peer, "An 8-ball break at 8 m/s", pool_break, bench.repeats)
        yield race(peer, "A snooker break at 8 m/s", snooker_break, bench.repeats)
        yield race(peer, "A pot", pot, bench.repeats)
        agreement(peer)
