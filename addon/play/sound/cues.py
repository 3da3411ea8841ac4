"""What a game can sound like, and how it asks for a sound."""

import functools
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from . import synth
from .synth import MARIMBA, WOOD, Rng, Signal, mix, note, ring

LOUDEST = 0.2  # the loudness of a cue at level 0
PEAK = 0.9
_LAP = synth.count(0.2)  # of a loop's far end, which is long enough for a filter to settle


@dataclass(frozen=True)
class Cue:
    make: Callable[[Rng], Signal]  # variant n is made from a generator seeded with n, at any scale
    variants: int = 1
    level: float = 0.0  # decibels, 0 or less
    voices: int = 2  # how many may sound at once; a further one ends the oldest
    loop: bool = False  # music: it plays round and round, unasked, for as long as the game is open


class Sound(NamedTuple):
    """A request to play the cue of this name."""

    name: str
    volume: float = 1.0
    pitch: float = 1.0  # 2 is an octave up, and twice as fast
    delay: float = 0.0  # seconds


def master(signal: Signal, level: float, loop: bool = False) -> Signal:
    """Centred, at its level and under PEAK. It is silent at both ends, unless they are to meet."""
    if loop:
        return master(np.pad(signal, _LAP, "wrap"), level)[_LAP:-_LAP]
    signal = synth.fade(synth.band(signal, 35), 0.0005, 0.005)
    signal *= LOUDEST * synth.decibels(level) / synth.loudness(signal)
    return synth.limit(signal, PEAK).astype(np.float32)


@functools.cache
def variants(cue: Cue) -> tuple[Signal, ...]:
    return tuple(master(cue.make(np.random.default_rng(n)), cue.level, cue.loop) for n in range(cue.variants))


def with_ui(cues: Mapping[str, Cue]) -> dict[str, Cue]:
    """A game with no cues stays silent, menus and all."""
    return {**UI, **cues} if cues else {}


def _taps(first: str, second: str) -> Callable[[Rng], Signal]:
    return lambda _: mix(0.7 * ring(note(first), 0.1, MARIMBA), (0.045, ring(note(second), 0.18, MARIMBA)))


UI = {
    "ui.click": Cue(_taps("G5", "C6"), level=-8),
    "ui.move": Cue(lambda rng: ring(rng.uniform(900, 1000), 0.05, WOOD), variants=3, level=-18),
    "ui.back": Cue(_taps("G5", "C5"), level=-9),
}
