"""The house trio and a vibraphone: a slow swing in E flat, quiet enough to think over."""

import functools

import numpy as np

from ....play.sound.synth import (
    Rng,
    Signal,
    count,
    fade,
    looped,
    mix,
    noise,
    note,
    reverb,
    ring,
    struck,
    swell,
    times,
    tone,
    tune,
)

BEAT = 0.66  # seconds
BAR = 4 * BEAT
_THIRD = BEAT / 3  # the scores count in these, so "C5:2 D5" swings
_BARS = ((1, 1, 1), (4, 0.16, 0.3), (10.1, 0.02, 0.08))  # a vibraphone's
# The bass's walk, and the piano's voicing, which leaves the root to the bass.
_CHORDS = {
    "Eb": ("Eb2 G2 Bb2 D3", "G3+Bb3+D4+F4"),
    "C7": ("C3 Bb2 G2 E2", "Bb3+Db4+E4+Ab4"),
    "Fm": ("F2 Ab2 C3 A2", "Ab3+C4+Eb4+G4"),
    "Bb7": ("Bb2 Ab2 F2 D2", "Ab3+C4+D4+G4"),
    "Gm": ("G2 Bb2 D3 Db3", "F3+Bb3+C4+D4"),
    "Cm": ("C3 G2 Eb2 E2", "G3+Bb3+D4+Eb4"),
    "Ab": ("Ab2 C3 Eb3 C3", "G3+Bb3+C4+Eb4"),
    "Db7": ("Db3 B2 Ab2 F2", "F3+Bb3+B3+Eb4"),
    "F7": ("F2 A2 C3 B2", "A3+D4+Eb4+G4"),
}
_RHYTHMS = ("{0}:5 {0}:7", "-:2 {0}:10", "{0}:8 {0}:4", "-:3 {0}:5 {0}:4")


@functools.cache
def vibes(hertz: float, seconds: float) -> Signal:
    """The motor turns, and the pedal lifts a little after the note's time."""
    stroke = ring(hertz, 3.2, _BARS)[: count(seconds + 0.35)]
    return fade(stroke * (1 + 0.22 * np.sin(2 * np.pi * 4.6 * times(3.2)[: len(stroke)])), 0.003, 0.3)


@functools.cache
def piano(hertz: float, seconds: float) -> Signal:
    """Electric: a round tone, and a bark that goes first."""
    body = struck(tone(hertz, seconds + 0.1, (1, 0.3, 0.06)), 0.005, 14 + 6 * seconds)
    return mix(body, 0.25 * struck(tone(2 * hertz, 0.3, (1, 0.5, 0.2)), 0.003))


@functools.cache
def bass(hertz: float, seconds: float) -> Signal:
    finger = struck(tone(hertz, 0.22, (0, 0.3, 0.4, 0.3, 0.2, 0.1, 0.05)), 0.004, 30)
    return mix(struck(tone(hertz, seconds + 0.04, (1, 0.6, 0.22, 0.1)), 0.008, 14), finger)


def _brushes(rng: Rng) -> Signal:
    """One bar: the left hand stirs, and the right taps the ride's pattern."""
    stirs = ((n * BEAT, 0.03 * swell(noise(rng, BEAT, 1500, 5000), 0.6)) for n in range(4))
    taps = ((0, 0.05), (3, 0.1), (5, 0.04), (6, 0.05), (9, 0.1), (11, 0.04))
    return mix(
        *stirs, *((n * _THIRD, level * struck(noise(rng, 0.2, 2500, 7000), 0.004)) for n, level in taps)
    )


# Eight bars each: the chords, the melody and who plays it.
_VERSES = (
    (
        "Eb C7 Fm Bb7 Gm Cm Fm Bb7",
        "-:3 G4:2 Bb4 D5:5 C5  Bb4:8 -:4  -:3 Ab4:2 C5 Eb5:2 G5:3 F5  D5:8 -:4"
        "  -:2 F5 D5:2 Bb4 C5:2 D5:4  Eb5:2 D5 Bb4:2 G4:7  -:3 Ab4 C5 Eb5 G5:3 Eb5:2 C5  D5:2 G4:7 -:3",
        vibes,
    ),
    (
        "Ab Db7 Gm Cm F7 F7 Fm Bb7",
        "C5:2 Eb5 G5:6 Bb5:3  G5:2 F5 Eb5:2 B4:7  -:3 Bb4:2 D5 F5:5 D5  G5:9 -:3"
        "  -:2 A4 C5:2 Eb5 G5:2 F5 D5:3  C5:2 D5:7 -:3  Eb5:3 C5:2 Ab4 G4:2 Ab4 C5:3  Bb4:8 -:4",
        vibes,
    ),
    (
        "Eb Cm Ab Db7 Gm C7 Fm Bb7",
        "-:6 Bb4:2 C5 D5:2 F5  Eb5:5 G4:4 -:3  -:6 C5 Eb5 G5 F5:2 Eb5  F5:2 Bb4:7 -:3"
        "  -:5 D5 F5:2 D5 Bb4:3  Db5:2 C5 Bb4:2 E4:4 -:3  -:3 G4:2 Ab4 C5:2 Eb5:4  D5:6 -:6",
        piano,
    ),
)


def music(rng: Rng) -> Signal:
    drums, parts, bar = [_brushes(rng) for _ in range(3)], [], 0
    for chords, melody, instrument in _VERSES:
        parts.append((bar * BAR, reverb(rng, 0.36 * tune(melody, _THIRD, instrument), 1.2, 0.35)))
        for chord in chords.split():
            walk, voicing = _CHORDS[chord]
            comping = tune(_RHYTHMS[rng.integers(len(_RHYTHMS))].format(voicing), _THIRD, piano)
            parts += [(bar * BAR, rng.uniform(0.2, 0.26) * comping), (bar * BAR, drums[bar % 3])]
            parts += [
                (bar * BAR + n * BEAT, rng.uniform(0.3, 0.38) * bass(note(name), BEAT))
                for n, name in enumerate(walk.split())
            ]
            bar += 1
    return looped(mix(*parts), bar * BAR)
