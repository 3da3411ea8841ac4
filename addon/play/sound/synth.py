"""A small kit for making sounds. A signal is a mono array at RATE; times are seconds, pitches hertz."""

from collections.abc import Callable, Sequence

import numpy as np

RATE = 48_000
Signal = np.ndarray
Rng = np.random.Generator
Curve = float | Sequence[float]  # a constant, or values spread evenly over a sound's length
Instrument = Callable[[float, float], Signal]  # from a pitch and a length


def count(seconds: float) -> int:
    return round(seconds * RATE)


def times(seconds: float) -> Signal:
    return np.arange(count(seconds)) / RATE


def decibels(level: float) -> float:
    return 10 ** (level / 20)


# Sources


def _phase(hertz: Curve, seconds: float, vibrato: tuple[float, float] = (0.0, 0.0)) -> Signal:
    """Glides are even in pitch rather than in hertz, as the ear hears them."""
    points, t = np.log(np.atleast_1d(hertz)), times(seconds)
    pitch = np.interp(t, np.linspace(0, seconds, len(points)), points)
    speed, depth = vibrato
    if depth:
        pitch += depth * np.sin(2 * np.pi * speed * t)
    return 2 * np.pi / RATE * np.cumsum(np.exp(pitch))


def tone(
    hertz: Curve, seconds: float, harmonics: Sequence[float] = (1,), vibrato: tuple[float, float] = (0.0, 0.0)
) -> Signal:
    """A sum of harmonics, so it cannot alias. `vibrato` is a speed, and a depth as a share of the pitch."""
    phase = _phase(hertz, seconds, vibrato).astype(np.float32)
    audible = harmonics[: int(0.45 * RATE / np.max(hertz))]
    return sum(
        (level * np.sin(n * phase) for n, level in enumerate(audible, 1) if level), np.zeros(len(phase))
    )


def saw(brightness: int) -> list[float]:
    return [(1 - n / brightness) / (n + 1) for n in range(brightness)]


def square(brightness: int) -> list[float]:
    return [level * (n % 2 == 0) for n, level in enumerate(saw(brightness))]


def noise(rng: Rng, seconds: float, low: float, high: float) -> Signal:
    """About as strong as a tone, whatever its band."""
    signal = band(rng.standard_normal(count(seconds)), low, high)
    return 0.5 * signal / signal.std()


def whoosh(rng: Rng, hertz: Curve, seconds: float, width: float) -> Signal:
    """A band of noise whose middle glides."""
    return 1.4 * noise(rng, seconds, 0, width / 2) * np.sin(_phase(hertz, seconds))


def ring(hertz: float, seconds: float, modes: Sequence[tuple[float, float, float]]) -> Signal:
    """A struck object. Each mode is a multiple of the pitch, a level, and the share of the time it lasts."""
    return mix(*(level * struck(tone(hertz * ratio, seconds * lasts)) for ratio, level, lasts in modes))


# Envelopes


def fade(signal: Signal, attack: float, release: float) -> Signal:
    """Eases in from silence and out to it."""
    signal = signal.copy()
    for end, seconds in ((signal, attack), (signal[::-1], release)):
        length = min(count(seconds), len(signal))
        end[:length] *= np.sin(np.linspace(0, np.pi / 2, length)) ** 2
    return signal


def struck(signal: Signal, attack: float = 0.001, fall: float = 40.0) -> Signal:
    """Dies away by `fall` decibels over its length."""
    dying = np.exp(np.linspace(0, np.log(decibels(-fall)), len(signal)))
    return fade(signal * dying, attack, 0.2 * len(signal) / RATE)


def swell(signal: Signal, peak: float) -> Signal:
    """Rises for the share `peak` of its length, and falls for the rest."""
    seconds = len(signal) / RATE
    return fade(signal, peak * seconds, (1 - peak) * seconds)


# Effects


def _fast(length: int) -> int:
    """At least this long, and quick to transform."""
    return min(size << ((length - 1) // size).bit_length() for size in (2, 3, 5))


def _filter(signal: Signal, response: Callable[[Signal], Signal]) -> Signal:
    """`response` is an analogue filter's, of i × hertz: being causal, it puts no echo before an attack."""
    size = _fast(len(signal) + count(0.05))
    gains = response(1j * np.fft.rfftfreq(size, 1 / RATE))
    return np.fft.irfft(np.fft.rfft(signal, size) * gains, size)[: len(signal)]


def band(signal: Signal, low: float = 0.0, high: float = np.inf) -> Signal:
    """Falls by 12 dB an octave on either side."""

    def response(s: Signal) -> Signal:
        over = s * s / (s * s + 2**0.5 * low * s + low * low) if low else 1.0
        under = s * (1 / high)
        return over / (under * under + 2**0.5 * under + 1)

    return _filter(signal, response)


def vowel(signal: Signal, *formants: float) -> Signal:
    """Rings at these pitches, as a throat or a horn's bell does."""
    return _filter(
        signal, lambda s: np.sum([s * f / 3 / (s * s + s * f / 3 + f * f) for f in formants], axis=0)
    )


def drive(signal: Signal, amount: float) -> Signal:
    """Saturates to a peak of 1. The overtones let a small speaker suggest a bass that it cannot play."""
    return np.tanh(amount * signal / np.abs(signal).max()) / np.tanh(amount)


def reverb(rng: Rng, signal: Signal, seconds: float, wet: float) -> Signal:
    room = struck(noise(rng, seconds, 250, 4500), attack=0.015, fall=45)
    length = len(signal) + len(room)
    size = _fast(length)
    echoes = np.fft.irfft(np.fft.rfft(signal, size) * np.fft.rfft(room / np.linalg.norm(room), size), size)
    return mix(signal, wet * echoes[:length])


def peaks(signal: Signal, block: int) -> Signal:
    return np.maximum.reduceat(np.abs(signal), np.arange(0, len(signal), block))


def limit(signal: Signal, ceiling: float) -> Signal:
    """Turns down smoothly around each peak that would pass the ceiling, and leaves the rest alone."""
    block, reach = count(0.002), 4
    allowed = ceiling / np.maximum(peaks(signal, block), ceiling)
    windows = np.lib.stride_tricks.sliding_window_view
    # The least gain over one block more than the average spans, so no sample gets more than it may.
    least = windows(np.pad(allowed, 2 * reach + 1, "edge"), 2 * reach + 3).min(axis=1)
    gains = windows(least, 2 * reach + 1).mean(axis=1)
    return signal * np.interp(np.arange(len(signal)) / block, np.arange(len(gains)), gains)


def loudness(signal: Signal) -> float:
    """The RMS of the loudest tenth of a second, without the bass that a laptop's speakers leave out."""
    window = count(0.1)
    energy = np.cumsum(np.pad(band(signal, 200) ** 2, window))
    return float(np.sqrt((energy[window:] - energy[:-window]).max() / window))


# Arranging


def mix(*parts: Signal | tuple[float, Signal]) -> Signal:
    """Each part is a signal, or its start and a signal."""
    placed = [(count(part[0]), part[1]) if isinstance(part, tuple) else (0, part) for part in parts]
    total = np.zeros(max(start + len(signal) for start, signal in placed))
    for start, signal in placed:
        total[start : start + len(signal)] += signal
    return total


def looped(signal: Signal, seconds: float) -> Signal:
    """Exactly this long: what rings on past the end is heard under the start."""
    return mix(signal[: count(seconds)], signal[count(seconds) :], (seconds, np.zeros(0)))


def semitones(steps: float) -> float:
    return 2 ** (steps / 12)


def note(name: str) -> float:
    """The pitch of "A4", "F#5" or "Bb3"."""
    step = "C.D.EF.G.A.B".index(name[0]) + name.count("#") - name.count("b")
    return 440 * semitones(step - 9 + 12 * (int(name[-1]) - 4))


def tune(score: str, beat: float, instrument: Instrument) -> Signal:
    """A "C5" lasts a beat and "C5:3" three; "C5+E5" is a chord, "-" a rest."""
    parts, start = [], 0.0
    for word in score.split():
        chord, _, beats = word.partition(":")
        seconds, names = beat * float(beats or 1), chord.split("+")
        parts += [(start, instrument(note(n), seconds) / len(names) ** 0.5) for n in names if n != "-"]
        start += seconds
    return mix(*parts)


# What things are made of, for `ring`

WOOD = ((1, 1, 1), (1.58, 0.6, 0.7), (2.57, 0.5, 0.5), (4.1, 0.3, 0.3), (6.3, 0.15, 0.2))
TIN = ((1, 1, 0.8), (1.47, 0.8, 1), (2.09, 0.7, 0.7), (2.95, 0.6, 0.6), (4.33, 0.4, 0.5), (6.1, 0.25, 0.3))
BELL = ((1, 1, 1), (2, 0.3, 0.6), (3, 0.12, 0.4), (4.16, 0.15, 0.2))
MARIMBA = ((1, 1, 1), (3.98, 0.3, 0.35), (9.1, 0.06, 0.15))
