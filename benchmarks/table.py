"""What every benchmark shares: a scratch folder, a stopwatch and the table's rows."""

import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

HEADER = "| What | Playset | Beside | | Ratio | Must reach | Goal | Reached |\n" + "|---" * 8 + "|"


@dataclass(frozen=True)
class Bench:
    folder: Path  # empty, and deleted afterwards
    repeats: int
    slots: Path | None
    game: str | None = None  # the one whose frame is measured, if not all

    def median(self, measure: Callable[[], float]) -> float:
        return statistics.median(measure() for _ in range(self.repeats))


@dataclass(frozen=True)
class Row:
    what: str
    ours: float
    beside: str
    theirs: float
    must: float
    goal: float
    # "faster" is theirs / ours; "at most" and "at least" are ours / theirs.
    ratio: Literal["faster", "at most", "at least"] = "faster"
    unit: str = "{:.2f} s"

    def __str__(self) -> str:
        ratio = self.theirs / self.ours if self.ratio == "faster" else self.ours / self.theirs
        goal, must = (ratio <= n if self.ratio == "at most" else ratio >= n for n in (self.goal, self.must))
        times = "× faster" if self.ratio == "faster" else "×"
        cells = [self.what, self.unit.format(self.ours), self.beside, self.unit.format(self.theirs)]
        cells += [f"{ratio:.2f}{times}", f"{self.must:g}×", f"{self.goal:g}×"]
        return f"| {' | '.join(cells)} | {'goal' if goal else 'yes' if must else 'NO'} |"


def seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def say(text: str) -> None:
    print(text, file=sys.stderr)


def run(*command: str | Path, **options: Any) -> str:
    """What a program prints. One that fails ends the benchmark: its time would mean nothing."""
    done = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace", **options)
    if done.returncode:
        sys.exit(f"{' '.join(map(str, command))} failed:\n{done.stdout}{done.stderr}")
    return done.stdout
