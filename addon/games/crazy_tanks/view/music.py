"""The island tune: a calypso in F for steel pan, marimba, ukulele, bass and hand drums."""

import functools

import numpy as np

from ....play.sound.synth import (
    MARIMBA,
    WOOD,
    Rng,
    Signal,
    band,
    count,
    looped,
    mix,
    noise,
    note,
    ring,
    struck,
    tone,
    tune,
)

BEAT = 0.27  # an eighth note, in seconds; a bar has eight
BAR = 8 * BEAT
_PAN = ((1, 1, 1), (2.004, 0.6, 0.8), (3, 0.22, 0.5), (4.02, 0.1, 0.3), (1.006, 0.25, 0.9))
# The bass's root and fifth, and the ukulele's strings.
_CHORDS = {
    "F": ("F2", "C3", "A3 C4 F4 A4"),
    "Bb": ("Bb2", "F2", "Bb3 D4 F4 Bb4"),
    "C": ("C3", "G2", "G3 C4 E4 Bb4"),
    "Dm": ("D3", "A2", "A3 D4 F4 A4"),
    "Gm": ("G2", "D3", "Bb3 D4 G4 Bb4"),
    "Am": ("A2", "E2", "A3 C4 E4 A4"),
}


@functools.cache
def pan(hertz: float, seconds: float) -> Signal:
    """A pan cannot hold a note, so a long one is rolled."""
    stroke = ring(hertz, 0.9, _PAN)
    rolls = range(2, round(2 * seconds / BEAT) - 1) if seconds > 3.5 * BEAT else ()
    return mix(stroke, *((n * BEAT / 2, 0.4 * 0.88**n * stroke) for n in rolls))


@functools.cache
def marimba(hertz: float, _: float) -> Signal:
    return ring(hertz, 0.6, MARIMBA)


@functools.cache
def bass(hertz: float, seconds: float) -> Signal:
    return struck(tone(hertz, seconds, (1, 0.55, 0.3, 0.14, 0.06)), 0.006, 16)


def _strum(strings: list[str], seconds: float) -> Signal:
    plucks = (
        struck(tone(note(name), seconds, (1, 0.6, 0.45, 0.2, 0.14, 0.07)), 0.002, 34) for name in strings
    )
    return mix(*((0.009 * n, pluck) for n, pluck in enumerate(plucks)))


def _backing(chord: str) -> Signal:
    """One bar: the bass in three, three and two, and the ukulele between its steps."""
    root, fifth, strings = _CHORDS[chord]
    down, up = _strum(strings.split(), 0.42), _strum(strings.split()[::-1], 0.2)
    strokes = ((1, 0.6 * up), (2, down), (4, 0.5 * up), (5, 0.7 * up), (6, down))
    return mix(
        0.45 * tune(f"{root}:3 {fifth}:3 {root}:2", BEAT, bass),
        *((n * BEAT, 0.12 * stroke) for n, stroke in strokes),
    )


def _drums(rng: Rng) -> Signal:
    """Two bars of shaker, congas and claves."""
    shakes = [struck(noise(rng, 0.09, 3500, 7000), 0.012, 30) for _ in range(4)]
    low, high = (struck(tone((1.2 * hertz, hertz, hertz), 0.2, (1, 0.2))) for hertz in (165, 235))
    return mix(
        *((n * BEAT / 2, (0.06, 0.03, 0.11, 0.04)[n % 4] * shakes[n % 4]) for n in range(32)),
        *((n * BEAT, 0.3 * high) for n in (2, 10, 13.5)),
        *((n * BEAT, 0.34 * low) for n in (6, 7, 14, 15)),
        *((n * BEAT, 0.08 * ring(1400, 0.07, WOOD)) for n in (0, 3, 6, 10, 12)),
    )


# Eight bars each: the chords, the melody and who plays it. The marimba's verse leaves room to think.
_VERSES = (
    (
        "F Bb C F F Gm C F",
        "A4 C5:2 F5:2 E5 F5:2  D5:3 Bb4:2 D5 F5:2  E5 G5:2 E5:2 C5 D5 E5  C5:3 A4:4 -"
        "  A4 C5:2 F5:2 G5 A5:2  Bb5:3 G5:2 D5 G5:2  E5 G5:2 E5:2 D5 C5 E5  F5:6 -:2",
        pan,
    ),
    (
        "Dm Am Bb F Gm Dm Bb C",
        "-:2 D5 F5 A5:3 F5  E5:3 C5:3 -:2  -:2 Bb4 D5 F5:3 D5  C5:3 A4:3 -:2"
        "  - G4 Bb4 D5 G5:2 F5 E5  F5:3 D5:3 A4:2  Bb4 D5:2 F5:2 D5 F5:2  G5:3 E5:3 C5:2",
        marimba,
    ),
    (
        "Bb C Am Dm Gm C F C",
        "D5+Bb5:3 D5+Bb5:2 A5 G5 F5  E5+G5:3 C5+E5:4 -  C5+A5:3 C5+A5:2 G5 F5 E5  D5+F5:3 A4+D5:4 -"
        "  Bb4 D5:2 G5:2 A5 Bb5:2  G5 E5:2 C5:2 D5 E5:2  A4+F5:6 -:2  -:3 G4 Bb4 C5 Bb4 G4",
        pan,
    ),
)


def music(rng: Rng) -> Signal:
    bars, drums = {chord: _backing(chord) for chord in _CHORDS}, _drums(rng)
    parts = []
    for n, (chords, melody, instrument) in enumerate(_VERSES):
        start, sung = 8 * n * BAR, tune(melody, BEAT, instrument)
        parts += [(start, (0.5 if instrument is pan else 0.75) * sung), (start + 1.5 * BEAT, 0.09 * sung)]
        parts += [(start + bar * BAR, bars[chord]) for bar, chord in enumerate(chords.split())]
        parts += [(start + bar * BAR, drums) for bar in range(0, 8, 2)]
    for n in range(3 * len(_VERSES)):  # surf
        wave = band(rng.standard_normal(count(1.5)), 300, 2200) * np.hanning(count(1.5))
        parts.append((n * 8 * BAR / 3, 0.05 * wave))
    return looped(mix(*parts), 8 * len(_VERSES) * BAR)
