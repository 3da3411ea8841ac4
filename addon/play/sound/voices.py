"""Which sounds play, and in which variant. Live play and a film's track follow the same rules."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from .cues import Cue, Sound

TOGETHER = 0.02  # seconds within which two of one cue would be heard as one, only louder


@dataclass(eq=False)
class Voice:
    sound: Sound
    variant: int
    start: float  # after its delay
    end: float
    handle: Any = None  # on the device
    outline: Sequence[float] = ()  # of its peaks

    def shift(self, seconds: float) -> None:
        self.start += seconds
        self.end += seconds


class Voices:
    def __init__(self, cues: Mapping[str, Cue], seed: int | None = None) -> None:
        self.live: list[Voice] = []
        self._cues, self._random = cues, random.Random(seed)
        self._last: dict[str, int] = {}

    def start(self, sound: Sound, now: float, lengths: list[float]) -> tuple[Voice | None, list[Voice]]:
        """The new voice, unless it would double one, and those that it ends. `lengths` are the variants'."""
        name, start = sound.name, now + sound.delay
        same = [voice for voice in self.live if voice.sound.name == name and voice.end > now]
        if any(abs(voice.start - start) < TOGETHER for voice in same):
            return None, []
        choices = [n for n in range(len(lengths)) if n != self._last.get(name)]
        variant = self._last[name] = self._random.choice(choices or [0])
        voice = Voice(sound, variant, start, start + lengths[variant] / sound.pitch)
        ended = same[: max(0, len(same) + 1 - self._cues[name].voices)]
        self.live = [*(other for other in self.live if other not in ended), voice]
        return voice, ended
