"""A round's sounds as one recording, for a film. Needs no audio device."""

import contextlib
import wave
from collections.abc import Iterable, Mapping
from pathlib import Path

import numpy as np

from ...core.findings import Refusal
from .cues import PEAK, Cue, Sound, variants, with_ui
from .files import read, slot_of
from .synth import RATE, Signal, count, fade, limit
from .voices import Voice, Voices

_CUT = 0.01  # seconds over which a voice fades when another ends it
_OUTRO = 1.0  # seconds over which music fades at the end


def soundtrack(
    cues: Mapping[str, Cue],
    timed: Iterable[tuple[float, Sound]],
    seconds: float,
    files: Mapping[str, Path] | None = None,
) -> Signal:
    """Mono float32 at RATE, the same each time. As in play, a slot's file that is refused keeps its cue."""
    cues = with_ui(cues)
    wanted = sorted((at, sound) for at, sound in timed if sound.name in cues and 0 <= at < seconds)
    loops = [name for name, cue in cues.items() if cue.loop]
    names = {*loops, *(sound.name for _, sound in wanted)}
    signals = {name: _signals(cues[name], (files or {}).get(slot_of(name))) for name in names}
    voices, played = Voices(cues, seed=0), list[Voice]()
    for at, sound in wanted:
        voices.live = [voice for voice in voices.live if voice.end > at]
        voice, ended = voices.start(sound, at, [len(signal) / RATE for signal in signals[sound.name]])
        played += [voice] if voice else []
        for old in ended:
            old.end = min(old.end, at + _CUT)
    track = np.zeros(count(seconds), np.float32)
    for name in loops:
        track += fade(np.resize(signals[name][0], len(track)), _CUT, _OUTRO)
    for voice in played:
        sound, span = voice.sound, track[count(voice.start) : count(voice.end)]
        signal = signals[sound.name][voice.variant]
        pitched = np.interp(np.arange(len(span)) * sound.pitch, np.arange(len(signal)), signal)
        span += sound.volume * fade(pitched, 0, _CUT)
    return limit(track, PEAK).astype(np.float32) if played or loops else track


def write_wav(path: Path, samples: Signal) -> None:
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, RATE, len(samples), "NONE", ""))
        file.writeframes(np.round(np.clip(samples, -1, 1) * 32767).astype(np.int16).tobytes())


def _signals(cue: Cue, path: Path | None) -> tuple[Signal, ...]:
    if path:
        with contextlib.suppress(Refusal):
            return (read(path, cue),)
    return variants(cue)
