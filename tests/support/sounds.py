"""What every game's cues must be."""

from pathlib import Path

import numpy as np
import pytest
from playset.addon.jobs.catalog import open_game
from playset.addon.play.sound.cues import LOUDEST, PEAK, variants
from playset.addon.play.sound.files import slot_of
from playset.addon.play.sound.synth import RATE, decibels, loudness


def share(signal, low, high=RATE):
    """Of its energy, between two pitches."""
    energy, hertz = np.abs(np.fft.rfft(signal)) ** 2, np.fft.rfftfreq(len(signal), 1 / RATE)
    return energy[(low <= hertz) & (hertz < high)].sum() / energy.sum()


def assert_clean(cue, longest):
    assert len({signal.tobytes() for signal in variants(cue)}) == cue.variants
    for signal in variants(cue):
        peak = np.abs(signal).max()
        assert peak <= PEAK and abs(signal.mean()) < 0.001
        assert 0.04 < len(signal) / RATE < longest
        assert np.abs(signal[:3]).max() < 0.01 * peak, "it starts with a click"
        assert np.abs(signal[-RATE // 150 :]).max() < 0.02 * peak, "it is cut off"
        assert np.argmax(np.abs(signal) > 0.1 * peak) < 0.03 * RATE, "it answers late"
        assert loudness(signal) == pytest.approx(LOUDEST * decibels(cue.level), rel=0.05)
        assert share(signal, 300) > 0.15, "a laptop would lose it"
        assert share(signal, 8000) < 0.05, "it is shrill"


def assert_slots(game, cues, tmp_path):
    folder = tmp_path / game.id / "sounds"
    folder.mkdir(parents=True)
    for name in cues:
        (folder / f"{Path(slot_of(name)).name}.wav").write_bytes(b"RIFF")
    shelf = open_game([game], tmp_path, game.id)
    slots = {name for name, spec in shelf.specs.items() if spec.kind == "sound"}
    assert slots == {slot_of(name) for name in cues}
    assert all(shelf.sources[name].files for name in slots) and not shelf.problems
