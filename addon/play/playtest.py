"""Has a game's bot play seeded rounds, with no window, and gathers what went wrong."""

import itertools
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from ..core.files import write_atomic
from .clock import LONGEST_FRAME
from .replay import SUFFIX, Replay
from .round import Round
from .rules import Models, Problem, Rules, Setup

LEAD_SECONDS = 2.0  # a problem's replay opens this long before it


def play_round(
    game: str, rules: Rules, seed: int, models: Models, fps: float = 60, stage: Setup | None = None
) -> tuple[Round, list[dict[str, Any]]]:
    """The finished round, and each problem with the step at which it first showed."""
    played = Round(game, rules, rules.setup(seed) | (stage or {}), models, None)
    first: dict[object, dict[str, Any]] = {}

    def keep(*problems: str) -> None:
        for said in problems:
            found = said if isinstance(said, Problem) else Problem(said)
            when = {"seed": seed, "step": played.steps, "seconds": round(played.steps / rules.rate, 2)}
            # A model that is too wide enters every wall, and one of those says it all.
            first.setdefault(
                (found.kind, found.slot) if found.slot else found,
                when | {"kind": found.kind, "slot": found.slot, "message": str(found)},
            )

    played.after_step = lambda: keep(*played.sim.problems())
    played.last_step = round(rules.longest * rules.rate)
    while not played.over:
        played.advance(min(1 / fps, LONGEST_FRAME))
    if played.outcome is None and not rules.endless:
        keep(Problem(f"The round had not ended after {rules.longest:g} s.", "stuck"))
    return played, list(first.values())


def _save_replay(replay: Replay, problem: dict[str, Any], path: Path) -> None:
    remark = f"{problem['slot']}: {problem['message']}" if problem["slot"] else problem["message"]
    opens_at = max(0, problem["step"] - round(LEAD_SECONDS * replay.rate))
    write_atomic(path, replace(replay, remark=remark, opens_at=opens_at).to_bytes())


def playtest(
    game: str,
    rules: Rules,
    seeds: range,
    models: Models,
    fps: float,
    stages: Sequence[Setup] = (),
    replays: Path | None = None,
    suspect: str | None = None,
) -> dict[str, Any]:
    """The rounds play any `stages` in turn. With `replays`, each problem leaves one in that folder.

    `suspect` is the slot to name when something is stuck and the referee cannot tell why.
    """
    rounds, problems = [], []
    for seed, stage in zip(seeds, itertools.cycle(stages or [{}])):
        played, found = play_round(game, rules, seed, models, fps, stage)
        outcome = played.outcome or "stopped"
        facts = {"seed": seed, "outcome": outcome, "steps": played.steps, "state_hash": played.state_hash()}
        # A stage's whole layout would bury the result.
        choices = {key: value for key, value in played.setup.items() if not isinstance(value, dict)}
        rounds.append(facts | choices | played.summary)
        problems += found
        for number, problem in enumerate(found, 1):
            if problem["kind"] == "stuck" and not stages:
                problem["slot"] = problem["slot"] or suspect
            if replays:
                path = replays / f"{game}-seed{seed}-{number}-{problem['kind']}{SUFFIX}"
                _save_replay(played.replay(), problem, path)
                problem["replay"] = str(path)
    return {"rounds": rounds, "problems": problems}
