"""The twenty enemies of a stage that has no table of its own."""

import random

from .field import KINDS

RISE = 14  # the stage by which waves are as hard as they get
FIRST, LAST = (16, 3, 1, 0), (1, 5, 6, 8)  # how many of each kind, in stage 1 and from RISE on


def wave_for(stage: int, seed: int = 0) -> tuple[str, ...]:
    """The stage sets the mix and the seed its order, which leans towards the strongest coming last."""
    share = (min(stage, RISE) - 1) / (RISE - 1)
    ranks: list[int] = []
    for rank in range(len(KINDS)):
        # Rounding the running total keeps the sum at twenty, and no wave weaker than the one before.
        first, last = sum(FIRST[: rank + 1]), sum(LAST[: rank + 1])
        ranks += [rank] * (round(first + (last - first) * share) - len(ranks))
    rng = random.Random(f"wave/{seed}/{stage}")
    return tuple(KINDS[rank] for rank in sorted(ranks, key=lambda rank: rank + 5 * rng.random()))
