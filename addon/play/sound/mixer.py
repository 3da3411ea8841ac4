"""Plays a game's cues on Blender's audio device."""

import contextlib
import time
from collections.abc import Callable, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from ...core.findings import Refusal
from ..store import Settings
from . import files as slots
from .cues import Cue, Sound, variants, with_ui
from .synth import RATE, Signal, count, peaks
from .voices import Voice, Voices

FULL = 0.7  # the gain at full volume, which leaves room for big moments to be louder than small ones
_CEILING = 0.95
_CENTRE = 0.71  # the most of a mono sound that each of two speakers gets
_BLOCK = 0.02  # seconds for each entry of a sound's outline
_LATENCY = 0.06  # how far the device may be behind our clock, and how early a delayed sound counts
_RECOVERY = 1.5  # gain a second, after a crowded moment


class _Loaded(NamedTuple):
    """A cue's variants, ready for the device."""

    buffers: list[Any]
    lengths: list[float]
    outlines: list[list[float]]  # the highest peak still to come, block by block


class Mixer:
    """Use it from the main thread. Sounds are made on another, and each is skipped until it is ready."""

    def __init__(
        self, cues: Mapping[str, Cue], settings: Settings, clock: Callable[[], float] = time.perf_counter
    ) -> None:
        self.complaints: list[tuple[str, dict[str, Any]]] = []  # a text's key, and its values
        self._cues, self._settings, self._clock = with_ui(cues), settings, clock
        self._voices = Voices(self._cues)
        self._loops = [name for name, cue in cues.items() if cue.loop]
        self._held: list[Voice] = []
        self._loaded: dict[str, _Loaded] = {}
        self._jobs: list[tuple[str, bool, Future[_Loaded]]] = []  # True for an artist's file
        self._own: dict[str, bool] = {}  # the same, of what is loaded
        self._worker = ThreadPoolExecutor(1, "playset-sound")
        self._files: Mapping[str, Path] = {}
        self._stamps: dict[str, object] = {}
        self._gain, self._duck, self._ceiling = 0.0, 1.0, _CEILING
        self._updated = clock()
        self._aud: Any = slots.audio() if cues else None
        self._device: Any = self._open() if self._aud else None
        if self._device:
            self._ceiling /= _CENTRE if self._device.channels == 2 else 1
            for name in self._cues:
                self._load(name, None)
        elif cues:
            self.complaints.append(("sound.none", {}))

    def play(self, sound: Sound) -> None:
        loaded = self._loaded.get(sound.name)
        if not loaded or not self._volume():
            return
        now = self._clock()
        voice, ended = self._voices.start(sound, now, loaded.lengths)
        if not voice:
            return
        buffer = loaded.buffers[voice.variant]
        voice.outline = loaded.outlines[voice.variant]
        # Locked, so that the device plays nothing of it before its volume is set.
        self._device.lock()
        try:
            for old in ended:
                old.handle.stop()
            voice.handle = self._device.play(
                buffer.delay(sound.delay * sound.pitch) if sound.delay else buffer
            )
            if self._cues[sound.name].loop:
                voice.handle.loop_count = -1
                voice.end, voice.outline = np.inf, voice.outline[:1]
            if sound.pitch != 1:
                voice.handle.pitch = sound.pitch
            voice.handle.volume = self._gain * sound.volume
            self._balance(now, 0.0)
        except self._aud.error:  # the device is full or unplugged
            self._voices.live.remove(voice)
            if voice.handle:
                voice.handle.stop()
        finally:
            self._device.unlock()

    def update(self, paused: bool = False) -> None:
        """Once a frame."""
        if not self._device:
            return
        now = self._clock()
        while self._jobs and self._jobs[0][2].done():
            self._collect()
        if paused:
            self._hold(now)
        elif self._held:
            self._release(now)
        self._voices.live = [voice for voice in self._voices.live if voice.handle.status]
        for name in self._loops:
            if not paused and all(voice.sound.name != name for voice in self._voices.live):
                self.play(Sound(name))
        self._balance(now, now - self._updated)
        self._updated = now

    def use_files(self, files: Mapping[str, Path]) -> None:
        """By slot. A new mapping makes it look for files that have changed."""
        if files is self._files or not self._device:
            return
        self._files = files
        for name in self._cues:
            path = files.get(slots.slot_of(name))
            if (stamp := path and _stamp(path)) != self._stamps.get(name):
                self._stamps[name] = stamp
                self._load(name, path)

    def drop_held(self) -> None:
        """Forgets the sounds that a pause interrupted, for a round that will not go on."""
        for voice in self._held:
            voice.handle.stop()
        self._held = []

    def wait(self) -> "Mixer":
        while self._jobs:
            self._collect()
        return self

    def close(self) -> None:
        """The device is Blender's own, so only our handles are stopped."""
        self._held += self._voices.live
        self.drop_held()
        self._worker.shutdown(cancel_futures=True)
        self._voices.live, self._jobs, self._loaded, self._device = [], [], {}, None

    def _open(self) -> Any:
        try:
            device = self._aud.Device()
        except self._aud.error:
            return None
        return device if device.rate else None  # Blender's "None" device has no rate

    def _load(self, name: str, path: Path | None) -> None:
        def load() -> _Loaded:
            cue = self._cues[name]
            signals = [slots.read(path, cue)] if path else variants(cue)
            buffers = [self._aud.Sound.buffer(signal.reshape(-1, 1), RATE) for signal in signals]
            return _Loaded(buffers, [len(signal) / RATE for signal in signals], [*map(_outline, signals)])

        self._jobs.append((name, bool(path), self._worker.submit(load)))

    def _collect(self) -> None:
        name, own, job = self._jobs.pop(0)
        try:
            self._loaded[name], self._own[name] = job.result(), own
            for voice in (*self._voices.live, *self._held):
                if voice.sound.name == name and name in self._loops:
                    voice.handle.stop()  # or it would never give way to its replacement
        except Refusal as refusal:
            key = "problem.kept" if self._own.get(name) else "problem.sound"
            self.complaints.append((key, {"slot": slots.slot_of(name), "reason": str(refusal)}))

    def _volume(self) -> float:
        return 0.0 if self._settings.muted else FULL * self._settings.volume

    def _balance(self, now: float, seconds: float) -> None:
        """The device has no limiter, so voices give way when their peaks could add up past the ceiling."""
        volume, worst = self._volume(), 0.0
        for voice in self._voices.live:
            if voice.start > now + _LATENCY:
                continue
            block = int(max(0.0, now - voice.start - _LATENCY) * voice.sound.pitch / _BLOCK)
            worst += volume * voice.sound.volume * voice.outline[min(block, len(voice.outline) - 1)]
        self._duck = min(self._duck + _RECOVERY * seconds, self._ceiling / max(worst, self._ceiling))
        if (gain := volume * self._duck) != self._gain:
            self._gain = gain
            self._set_volumes(self._voices.live)

    def _set_volumes(self, voices: list[Voice]) -> None:
        for voice in voices:
            with contextlib.suppress(self._aud.error):  # it has just finished
                voice.handle.volume = self._gain * voice.sound.volume

    def _hold(self, now: float) -> None:
        for voice in self._voices.live:
            if not _of_menus(voice) and voice.handle.pause():
                voice.shift(-now)  # its times count from the pause until it is released
                self._held.append(voice)
        self._voices.live = [voice for voice in self._voices.live if _of_menus(voice)]

    def _release(self, now: float) -> None:
        held, self._held = self._held, []
        for voice in held:
            voice.shift(now)
        self._voices.live += held
        self._balance(now, 0.0)
        self._set_volumes(held)
        for voice in held:
            voice.handle.resume()


def _of_menus(voice: Voice) -> bool:
    return voice.sound.name.startswith("ui.")


def _outline(signal: Signal) -> list[float]:
    return np.maximum.accumulate(peaks(signal, count(_BLOCK))[::-1])[::-1].tolist()


def _stamp(path: Path) -> object:
    try:
        status = path.stat()
    except OSError:
        return path
    return path, status.st_mtime_ns, status.st_size
