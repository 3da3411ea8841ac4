"""The classic campaign: Playset's own stages, kept as a pack like any other."""

import functools
from pathlib import Path

from .field import Plan
from .packs import read_pack


@functools.cache
def stages() -> tuple[Plan, ...]:
    return tuple(read_pack(Path(__file__).with_suffix(".json")))
