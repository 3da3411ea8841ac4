"""Sound slots: an artist's file in place of a cue."""

from pathlib import Path
from typing import Any

import numpy as np

from ...core.findings import Refusal
from .cues import Cue, master
from .synth import RATE, Signal, decibels

LONGEST, LONGEST_LOOP = 10.0, 180.0  # seconds
_FASTEST, _MOST_CHANNELS = 384_000, 8
_SILENCE = decibels(-50)  # of a file's peak


def slot_of(cue: str) -> str:
    """A full stop in a file's name would read as its suffix."""
    return f"sounds/{cue.replace('.', '_')}"


def audio() -> Any:
    """Blender's `aud`, or None in a build without it."""
    try:
        import bpy  # noqa: F401, I001  (where Blender is a module, this is what provides aud)
        import aud
    except ImportError:
        return None
    return aud


def read(path: Path, cue: Cue) -> Signal:
    """Mono, trimmed of silence unless it loops, and as loud as the cue that it replaces. Raises Refusal."""
    longest = LONGEST_LOOP if cue.loop else LONGEST
    if not (aud := audio()):
        raise Refusal("This build of Blender cannot read sound files.")
    try:
        sound = aud.Sound(str(path))
        rate, channels = sound.specs
        if not (0 < rate <= _FASTEST and 0 < channels <= _MOST_CHANNELS):  # aud would crash Blender
            raise Refusal(f"{path.name} is damaged: it claims {channels} channels at {rate:,.0f} Hz.")
        # Without cache(), a file that fails to open ends the whole process in Blender 4.
        samples = sound.limit(0, longest + 0.1).cache().data()
    except aud.error:
        raise Refusal(f"{path.name} is damaged, or is not a sound file.") from None
    if len(samples) > longest * rate:
        raise Refusal(f"{path.name} is longer than {longest:g} seconds.")
    if not len(samples) or not np.isfinite(samples).all():
        raise Refusal(f"{path.name} is damaged.")
    mono = samples.mean(axis=1, dtype=float)
    size = np.abs(mono)
    heard = np.flatnonzero(size > _SILENCE * size.max())
    if np.ptp(mono) < decibels(-70) or heard[-1] - heard[0] < 0.001 * rate:
        raise Refusal(f"{path.name} is silent.")
    mono = mono if cue.loop else mono[heard[0] : heard[-1] + 1]
    return master(np.fft.irfft(np.fft.rfft(mono), round(len(mono) * RATE / rate)), cue.level, cue.loop)
