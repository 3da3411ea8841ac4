"""Club No.9's sounds, and when each is heard. All are in one room, and the jingles are in the band's key."""

import functools
import math
from collections.abc import Callable
from typing import Any

import numpy as np

from ....play.rules import Event, Setup, State
from ....play.sound.cues import Cue, Sound
from ....play.sound.synth import (
    WOOD,
    Rng,
    Signal,
    band,
    drive,
    mix,
    noise,
    reverb,
    ring,
    semitones,
    struck,
    swell,
    tone,
    tune,
    vowel,
)
from ..sim import layout
from ..sim.game import USUAL
from ..sim.table_play import COMPUTER
from .music import bass, music, piano, vibes

SOFT = 0.7  # m/s: slower balls stay in touch for longer, and sound duller
HARD = 4.0  # m/s: an impact at full volume
FAINTEST = 0.03  # m/s
BREAK = 3.5  # m/s, into a pack
APPLAUDED = 4  # pots in a row
NEAR = 2.5  # metres within which nothing is fainter for its distance
_RESIN = ((1, 1, 1), (1.37, 0.8, 0.7), (0.62, 0.5, 0.9), (1.9, 0.35, 0.5), (0.3, 0.2, 1))
_WALLS = ((0.007, 0.3), (0.013, 0.2), (0.021, 0.16), (0.034, 0.1))  # the first echoes: when, and how strong


def in_room(make: Callable[[Rng], Signal], wet: float = 0.4) -> Callable[[Rng], Signal]:
    def heard(rng: Rng) -> Signal:
        dry = make(rng)
        dull = band(dry, high=3500)
        return reverb(rng, mix(dry, *((at, wet * level * dull) for at, level in _WALLS)), 0.55, wet)

    return heard


def _size(rng: Rng) -> float:
    return semitones(rng.uniform(-1, 1))


def _click(rng: Rng, hertz: float = 2700) -> Signal:
    hertz *= _size(rng)
    snap = struck(noise(rng, 0.012, 0.5 * hertz, 1.6 * hertz), 0.0003)
    return drive(mix(ring(hertz, 0.035, _RESIN), 1.2 * snap), 1.6)


def _thud(rng: Rng, hertz: float, seconds: float) -> Signal:
    hertz *= _size(rng)
    body = struck(tone((1.3 * hertz, hertz, 0.9 * hertz), seconds, (1, 0.5, 0.3)), 0.002)
    return mix(body, 1.1 * struck(noise(rng, 0.5 * seconds, 2 * hertz, 7 * hertz), 0.002))


def _clatter(rng: Rng, clicks: int, seconds: float, hertz: float) -> Signal:
    """Crowded at first, then ever fewer and fainter."""
    shares = np.append(0, rng.uniform(0, 1, clicks) ** 2.2)
    return mix(*((seconds * s, rng.uniform(0.4, 1) * (1 - 0.85 * s) * _click(rng, hertz)) for s in shares))


# The table


def kiss(rng: Rng) -> Signal:
    return band(_click(rng, 1900), high=2600)


def cue(rng: Rng) -> Signal:
    """Leather on resin, and the shaft's ring after it."""
    tip = struck(noise(rng, 0.018, 700, 2600), 0.0005)
    return mix(1.3 * tip, ring(620 * _size(rng), 0.06, WOOD), 0.4 * _thud(rng, 190, 0.07))


def cushion(rng: Rng) -> Signal:
    return mix(_thud(rng, 135, 0.13), (0.004, 0.3 * ring(330 * _size(rng), 0.09, WOOD)))


def pocket(rng: Rng) -> Signal:
    """It slaps the leather, drops, and runs down the rail to the others."""
    run = rng.uniform(0.4, 0.55)
    return mix(
        _thud(rng, 210, 0.09),
        (rng.uniform(0.09, 0.12), mix(0.9 * _thud(rng, 120, 0.18), 0.6 * ring(390 * _size(rng), 0.1, WOOD))),
        (0.21, 0.3 * ring(430 * _size(rng), 0.07, WOOD)),
        (0.2, 0.09 * swell(noise(rng, run + 0.05, 180, 800), 0.7)),
        (0.2 + run, 0.3 * kiss(rng)),
        (0.29 + run, 0.1 * kiss(rng)),
    )


def break_off(rng: Rng) -> Signal:
    crack = drive(mix(_click(rng, 2300), _clatter(rng, 9, 0.025, 2600), 0.7 * _thud(rng, 170, 0.12)), 2)
    return mix(crack, (0.02, 0.45 * _clatter(rng, 14, 0.3, 2500)), 0.05 * swell(noise(rng, 1, 120, 600), 0.1))


def rack(rng: Rng) -> Signal:
    """The balls are gathered, pushed up to the spot, and the triangle is lifted off."""
    return mix(
        _clatter(rng, 16, 0.45, 2000),
        (0.35, 0.07 * swell(noise(rng, 0.5, 200, 1100), 0.5)),
        (0.8, 0.6 * _clatter(rng, 7, 0.08, 1800)),
        (1.1, 0.35 * ring(480 * _size(rng), 0.09, WOOD)),
    )


def place(rng: Rng) -> Signal:
    return _thud(rng, 230, 0.06)


# People


def step(rng: Rng) -> Signal:
    """Heel, then sole, on boards."""
    sole = mix(0.35 * _thud(rng, 130, 0.08), 0.12 * swell(noise(rng, 0.09, 600, 2600), 0.3))
    return mix(_thud(rng, 95, 0.12), 0.3 * ring(290 * _size(rng), 0.06, WOOD), (rng.uniform(0.07, 0.1), sole))


def chalk(rng: Rng) -> Signal:
    rubs = (
        swell(vowel(noise(rng, 0.11, 1200, 4200), hertz * _size(rng)), 0.2) for hertz in (2300, 2900, 2400)
    )
    return mix(*((0.13 * n, rub) for n, rub in enumerate(rubs)))


def applause(rng: Rng, people: int, seconds: float) -> Signal:
    """Each has a pair of hands and a pace of their own, joins in late, and tires."""
    claps = []
    for person in range(people):
        hollow, pace, near = rng.uniform(750, 2100), rng.uniform(0.19, 0.3), rng.uniform(0.35, 1)
        hands = [struck(vowel(noise(rng, 0.04, 400, 5000), hollow * _size(rng)), 0.0006) for _ in range(2)]
        at, end = rng.uniform(0.05, 0.45) if person else 0.0, seconds * rng.uniform(0.55, 1)
        while at < end:
            claps.append((at, near * rng.uniform(0.7, 1) * (1 - 0.7 * (at / end) ** 2) * rng.choice(hands)))
            at += pace * rng.uniform(0.92, 1.1)
    return mix(*claps)


# Jingles


def _phrase(melody: str, under: str = "") -> Callable[[Rng], Signal]:
    lines = (melody, vibes, 1.0), (under, bass, 0.7)
    return lambda _: mix(*(level * tune(score, 0.11, player) for score, player, level in lines if score))


def _keys(melody: str) -> Callable[[Rng], Signal]:
    return lambda _: tune(melody, 0.07, piano)


# In the order that they are made: the title screen needs only the music.
CUES = {
    "music": Cue(music, level=-17, voices=1, loop=True),
    "step": Cue(in_room(step), variants=5, level=-21),
    "chalk": Cue(in_room(chalk, 0.2), variants=2, level=-23, voices=1),
    "cue": Cue(in_room(cue), variants=3, level=-7),
    "ball": Cue(in_room(_click, 0.5), variants=5, level=-4, voices=6),
    "kiss": Cue(in_room(kiss), variants=4, level=-6, voices=4),
    "cushion": Cue(in_room(cushion), variants=4, level=-7, voices=4),
    "pocket": Cue(in_room(pocket), variants=3, level=-5, voices=3),
    "break": Cue(in_room(break_off, 0.5), variants=3, voices=1),
    "rack": Cue(in_room(rack), variants=2, level=-9, voices=1),
    "place": Cue(in_room(place), variants=2, level=-16),
    "applause": Cue(in_room(functools.partial(applause, people=7, seconds=2), 0.8), 3, level=-13, voices=1),
    "ovation": Cue(in_room(functools.partial(applause, people=22, seconds=4), 0.8), 2, level=-8, voices=1),
    "turn": Cue(_phrase("Bb4 Eb5:2"), level=-17, voices=1),
    "foul": Cue(_keys("D4+Ab4:3 Db4+G4:8"), level=-12, voices=1),
    "badge": Cue(_phrase("G5 Bb5 D6 F6:6"), level=-11, voices=1),
    "pass": Cue(_phrase("Eb5 G5 Bb5+Eb6:5"), level=-11, voices=1),
    "retry": Cue(_keys("Bb4:2 G4:5"), level=-16, voices=1),
    "win": Cue(
        _phrase("Bb4:2 C5 Eb5:2 G5 F5:2 Bb5 G5+C6+F6:12", "Bb2:3 G2:3 E2:3 Eb2:12"), level=-8, voices=1
    ),
    "lose": Cue(_phrase("G5:3 F5:2 D5 B4:3 G4+D5:10", "Ab2:3 G2:3 Db2:3 C2:10"), level=-10, voices=1),
    "ui.click": Cue(_keys("Bb4 Eb5:3"), level=-13),
    "ui.move": Cue(in_room(kiss, 0.15), variants=3, level=-22),
    "ui.back": Cue(_keys("Bb4 Eb4:3"), level=-14),
    "ui.pause": Cue(_keys("G4 Eb4 Bb3:4"), level=-14, voices=1),
}
_PLAIN = {
    "step": "step",
    "approach": "chalk",
    "rack": "rack",
    "place": "place",
    "respot": "place",
    "turn": "turn",
    "foul": "foul",
    "refused": "retry",
}
_GREAT = ("century", "maximum", "graduate")  # badges
# One jingle at a time: each of these is left out when it comes with greater news.
_DROWNED = {"turn": {"foul"}, "foul": {"frame"}, "badge": {"frame"}, "points": {"badge", "frame"}}


def force(speed: float) -> float:
    """An impact's volume. It grows more slowly than the speed, so that a soft touch is still heard."""
    return min(1.0, speed / HARD) ** 0.6


def impact(kind: str, speed: float) -> list[Sound]:
    if kind == "pocket":  # it falls as far, however slowly it came
        return [Sound(kind, 0.55 + 0.45 * force(speed))]
    name = "kiss" if kind == "ball" and speed < SOFT else kind
    return [Sound(name, force(speed), 0.92 + 0.14 * force(speed))] if speed > FAINTEST else []


def _nearness(state: State, data: dict[str, Any]) -> float:
    """Balls roll on behind someone who has walked away."""
    if data.get("table") not in layout.TABLES or data["table"] == state["at"]:
        return 1.0
    return NEAR / max(NEAR, math.dist(state["you"][:2], layout.TABLES[data["table"]].centre))


class Sounds:
    """Listens to one visit, frame by frame."""

    def __init__(self, setup: Setup) -> None:
        self._computer = COMPUTER if (USUAL | setup)["opponent"] == "bot" else None
        self._breaking = False  # until the cue ball reaches the pack

    def __call__(self, state: State, events: list[Event]) -> list[Sound]:
        kinds, heard = {event.kind for event in events}, []
        for event in events:
            if event.kind in _DROWNED and kinds & _DROWNED[event.kind]:
                continue
            near = _nearness(state, event.data)
            heard += [sound._replace(volume=near * sound.volume) for sound in self._of(event)]
        # Of two alike that come together only the first is played, so that must be the louder.
        return sorted(heard, key=lambda sound: -sound.volume)

    def _of(self, event: Event) -> list[Sound]:
        kind, data = event
        match kind:
            case "strike":
                self._breaking, strength = data["opening"], force(math.hypot(*data["velocity"]) / 1.5)
                return [Sound("cue", strength, 0.9 + 0.2 * strength)]
            case "ball" | "cushion" | "pocket":
                smash = kind == "ball" and self._breaking and data["speed"] > BREAK
                self._breaking &= kind != "ball"
                return [Sound("break", force(data["speed"] / 1.5))] if smash else impact(kind, data["speed"])
            case "points" if data["combo"] % APPLAUDED == 0:
                return [Sound("applause", min(1.0, 0.5 + data["combo"] / 20))]
            case "badge":
                return [Sound("badge"), Sound("ovation" if data["name"] in _GREAT else "applause", delay=0.2)]
            case "frame" if data["winner"] == self._computer:
                return [Sound("lose"), Sound("applause", delay=0.3)]
            case "frame":
                return [Sound("win"), Sound("ovation", delay=0.3)]
            case "exercise":
                return [Sound("pass" if data["passed"] else "retry")]
            case "lesson" if data["passed"]:
                return [Sound("applause")]
            case "rack" if data["mode"] == "lesson":  # there are only a few balls to put back
                return [Sound("place")]
        return [Sound(_PLAIN[kind])] if kind in _PLAIN else []
