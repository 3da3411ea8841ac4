"""The voices of an 8-bit console: two pulses, a triangle and a noise, with their harshest edge taken off."""

import math

import numpy as np

from ....play.sound.synth import RATE, Curve, Instrument, Rng, Signal, band, count, fade, struck, tone

_BRIGHTEST = 7000.0  # hertz
_TRIANGLE = [(n % 2) * (-1) ** (n // 2) / n**2 for n in range(1, 12)]


def pulse(hertz: Curve, seconds: float, duty: float = 0.5, vibrato: tuple[float, float] = (0, 0)) -> Signal:
    """Hollow at a duty of a half, reedy at a quarter and thin at an eighth."""
    top = min(24, max(2, int(_BRIGHTEST / np.max(hertz))))
    harmonics = [round(math.sin(math.pi * n * duty), 6) / n for n in range(1, top + 1)]
    return tone(hertz, seconds, harmonics, vibrato)


def triangle(hertz: Curve, seconds: float) -> Signal:
    return tone(hertz, seconds, _TRIANGLE)


def hiss(rng: Rng, clocks: tuple[float, ...], seconds: float) -> Signal:
    """Random bits, read at each of the `clocks` in turn: the slower, the more it rumbles."""
    length = count(seconds)
    speeds = np.array(clocks)[np.arange(length) * len(clocks) // length]
    ticks = np.cumsum(speeds / RATE).astype(int)
    return band(rng.choice((-1.0, 1.0), ticks[-1] + 1)[ticks], 0, 0.75 * _BRIGHTEST)


def lead(duty: float, fall: float = 9.0) -> Instrument:
    """A pulse that dies away by `fall` decibels, and wavers on a long note."""

    def play(hertz: float, seconds: float) -> Signal:
        return struck(pulse(hertz, seconds, duty, (6.5, 0.007 if seconds > 0.4 else 0)), 0.002, fall)

    return play


def bass(hertz: float, seconds: float) -> Signal:
    return fade(triangle(hertz, seconds), 0.003, 0.3 * seconds)
