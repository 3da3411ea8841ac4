"""Has a game's bot play seeded rounds, with no window, and gathers what went wrong."""

import itertools
from collections.abc import Sequence
from typing import Any

from .clock import LONGEST_FRAME
from .round import Round
from .rules import Models, Rules, Setup


def play_round(
    game: str, rules: Rules, seed: int, models: Models, fps: float = 60, stage: Setup | None = None
) -> tuple[Round, list[dict[str, Any]]]:
    """The finished round, and each problem with the step at which it first showed."""
    played = Round(game, rules, rules.setup(seed) | (stage or {}), models, None)
    first: dict[str, int] = {}
    played.after_step = lambda: [first.setdefault(problem, played.steps) for problem in played.sim.problems()]
    played.last_step = round(rules.longest * rules.rate)
    while not played.over:
        played.advance(min(1 / fps, LONGEST_FRAME))
    if played.outcome is None and not rules.endless:
        first[f"The round had not ended after {rules.longest:g} s."] = played.steps
    return played, [{"seed": seed, "step": step, "message": problem} for problem, step in first.items()]


def playtest(
    game: str, rules: Rules, seeds: range, models: Models, fps: float, stages: Sequence[Setup] = ()
) -> dict[str, Any]:
    """With `stages`, the rounds play them in turn."""
    rounds, problems = [], []
    for seed, stage in zip(seeds, itertools.cycle(stages or [{}])):
        played, found = play_round(game, rules, seed, models, fps, stage)
        outcome = played.outcome or "stopped"
        facts = {"seed": seed, "outcome": outcome, "steps": played.steps, "state_hash": played.state_hash()}
        # A stage's whole layout would bury the result.
        choices = {key: value for key, value in played.setup.items() if not isinstance(value, dict)}
        rounds.append(facts | choices | played.summary)
        problems += found
    return {"rounds": rounds, "problems": problems}
