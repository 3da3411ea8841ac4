"""Crazy Tanks' sounds, and when each is heard. The jingles share the music's key and its steel pan."""

from ....play.rules import Event, Setup, State
from ....play.sound.cues import Cue, Sound
from ....play.sound.synth import (
    BELL,
    TIN,
    WOOD,
    Rng,
    Signal,
    drive,
    fade,
    mix,
    noise,
    reverb,
    ring,
    saw,
    semitones,
    struck,
    swell,
    tone,
    tune,
    whoosh,
)
from ..sim.numbers import CHARGE_RATE
from .music import bass, marimba, music, pan

LINK = 1.1  # metres driven for each clank of the tracks
WHISTLES_FROM = -9.0  # m/s: a shell's rate of fall
HEAVY = {"seismic": 1.15, "cataclysm": 0.8}  # and how each is pitched


def _size(rng: Rng) -> float:
    return semitones(rng.uniform(-1, 1))


def _scatter(rng: Rng, grains: int, start: float, end: float, low: float, high: float) -> Signal:
    """Small things that land one after another, ever fainter."""
    shares = rng.uniform(0, 1, grains)
    return mix(
        *(
            (start + (end - start) * s, (1 - 0.85 * s) * ring(rng.uniform(low, high), 0.04, WOOD))
            for s in shares
        )
    )


def _boom(rng: Rng, hertz: float, seconds: float) -> Signal:
    """A crack, a thump, and a roar that darkens as it dies."""
    layers = ((900, 5000, 0.12, 0.7), (250, 1700, 0.5, 0.9), (60, 520, 1, 1))
    roar = (level * struck(noise(rng, lasts * seconds, low, high)) for low, high, lasts, level in layers)
    thump = struck(tone((2.4 * hertz, hertz, 0.8 * hertz, 0.7 * hertz), 0.45 * seconds), fall=30)
    return drive(mix(0.9 * thump, *roar), 2.2)


# A shot


def charge(_: Rng) -> Signal:
    """Climbs two octaves as the gauge fills, and rings when it is full."""
    seconds = 100 / CHARGE_RATE
    whine = tone((175, 698), seconds, (1, 0.7, 0.3, 0.2), (11, 0.012))
    pawls = ((seconds * n / 10, 0.9 * ring(700 + 60 * n, 0.05, WOOD)) for n in range(10))
    return mix(fade(whine, 0.02, 0.1), *pawls, (seconds, 1.3 * ring(1397, 0.6, BELL)))


def breech(rng: Rng) -> Signal:
    size = _size(rng)
    return mix(0.6 * ring(520 * size, 0.07, TIN), (0.08, ring(310 * size, 0.2, TIN)))


def cannon(rng: Rng) -> Signal:
    size = _size(rng)
    barrel = struck(tone((520 * size, 260 * size, 200 * size), 0.16, (1, 0.4)), fall=26)
    return reverb(rng, mix(_boom(rng, 80 * size, 0.6), 0.55 * barrel), 0.9, 0.3)


def whistle(rng: Rng) -> Signal:
    glide = [hertz * _size(rng) ** 0.3 for hertz in (1900, 1550, 1150, 760)]
    return fade(tone(glide, 3.2, (1, 0.06), (7, 0.004)) + 0.4 * whoosh(rng, glide, 3.2, 260), 0.1, 0.9)


def split(rng: Rng) -> Signal:
    pop = mix(struck(noise(rng, 0.07, 500, 4000)), struck(tone((900, 300), 0.08)))
    return mix(pop, *((0.02 + 0.045 * n + rng.uniform(0, 0.015), 0.6 * 0.9**n * pop) for n in range(1, 5)))


def bounce(rng: Rng) -> Signal:
    size = _size(rng)
    spring = tone((190 * size, 380 * size, 450 * size, 480 * size), 0.5, (1, 0.5, 0.2), (17, 0.09))
    return mix(struck(spring, fall=28), 0.7 * ring(240 * size, 0.1, WOOD))


# Where it lands


def impact(rng: Rng) -> Signal:
    return mix(_boom(rng, 62 * _size(rng), 1.2), 0.07 * _scatter(rng, 16, 0.3, 1.1, 450, 1500))


def heavy(rng: Rng) -> Signal:
    """The blast, the ground giving way under it, and the rubble."""
    return mix(
        _boom(rng, 48 * _size(rng), 2.2),
        (0.19, 0.55 * _boom(rng, 40, 1.6)),
        (0.3, 0.3 * swell(noise(rng, 2.6, 45, 300), 0.15)),
        0.1 * _scatter(rng, 44, 0.6, 2.5, 280, 1200),
    )


def flames(rng: Rng) -> Signal:
    roar = struck(whoosh(rng, (220, 620, 420, 300), 1.4, 600), 0.04, 22)
    return mix(roar, 0.4 * _scatter(rng, 30, 0.1, 1.3, 1200, 2800))


def douse(rng: Rng) -> Signal:
    return struck(noise(rng, 0.9, 1400, 3400), 0.03, 24)


def splash(rng: Rng) -> Signal:
    def drop(hertz: float) -> Signal:
        return struck(tone((hertz, 1.7 * hertz), 0.06), 0.003, 22)

    return mix(
        struck(tone((150, 420 * _size(rng)), 0.16), 0.004, 18),
        struck(noise(rng, 0.35, 400, 3500), 0.006, 26),
        (0.12, 0.3 * swell(noise(rng, 1.1, 900, 4000), 0.2)),
        *(
            (rng.uniform(0.2, 1.15), rng.uniform(0.08, 0.25) * drop(rng.uniform(500, 1500)))
            for _ in range(16)
        ),
    )


def topple(rng: Rng) -> Signal:
    return mix(ring(260 * _size(rng), 0.14, WOOD), 0.3 * swell(noise(rng, 0.6, 900, 3500), 0.3))


# Tanks


def tracks(rng: Rng) -> Signal:
    engine = swell(tone(66 * _size(rng) ** 0.3, 0.3, saw(12), (25, 0.05)), 0.3)
    links = ((0.06 * n, 0.55 * 0.8**n * ring(rng.uniform(380, 560), 0.06, TIN)) for n in range(3))
    return mix(0.4 * engine, *links)


def armour(rng: Rng) -> Signal:
    return mix(ring(340 * _size(rng), 0.55, TIN), struck(noise(rng, 0.04, 1000, 4500)))


def land(rng: Rng) -> Signal:
    return mix(_boom(rng, 70, 0.3), (0.03, 0.25 * ring(270 * _size(rng), 0.25, TIN)))


def wreck(rng: Rng) -> Signal:
    """A blast, a slide whistle, and the bits coming down."""
    bits = ((0.45 + 0.16 * n, 0.16 * 0.8**n * ring(rng.uniform(420, 900), 0.25, TIN)) for n in range(6))
    sigh = swell(tone((880, 620, 220), 1.0, (1, 0.3), (8, 0.03)), 0.2)
    return mix(_boom(rng, 58, 1.3), (0.25, 0.2 * sigh), *bits)


# Jingles


def crate(_: Rng) -> Signal:
    return mix(ring(330, 0.08, WOOD), (0.04, tune("F5 A5 C6 F6", 0.065, pan)))


def turn(_: Rng) -> Signal:
    return tune("C5 F5+A5", 0.13, pan)


def rival(_: Rng) -> Signal:
    return tune("F4 C4", 0.13, marimba)


def win(_: Rng) -> Signal:
    melody = tune("C5 F5 A5 C6:2 A5 Bb5+D6:3 G5+E6:3 A5+C6+F6:10", 0.135, pan)
    return mix(melody, 0.9 * tune("F2:3 A2:3 Bb2:3 C3:3 F2:10", 0.135, bass))


def lose(_: Rng) -> Signal:
    melody = tune("C5:2 Ab4:2 G4:2 Db5:3 E4+C5:3 F4+Ab4:7", 0.16, pan)
    return mix(melody, 0.8 * tune("F3:6 Db3:3 C3:3 F2:8", 0.16, bass))


# In the order that they are made: the title screen needs only the music.
CUES = {
    "music": Cue(music, level=-11, voices=1, loop=True),
    "turn": Cue(turn, level=-7, voices=1),
    "rival": Cue(rival, level=-11, voices=1),
    "tracks": Cue(tracks, variants=4, level=-16, voices=3),
    "charge": Cue(charge, level=-14, voices=1),
    "breech": Cue(breech, variants=2, level=-10),
    "cannon": Cue(cannon, variants=3, level=-2),
    "whistle": Cue(whistle, variants=2, level=-17, voices=1),
    "impact": Cue(impact, variants=4, level=-2, voices=5),
    "heavy": Cue(heavy, variants=2),
    "split": Cue(split, level=-7),
    "bounce": Cue(bounce, variants=2, level=-6),
    "flames": Cue(flames, variants=2, level=-7),
    "douse": Cue(douse, level=-13, voices=1),
    "splash": Cue(splash, variants=3, level=-5, voices=4),
    "topple": Cue(topple, variants=2, level=-14),
    "armour": Cue(armour, variants=3, level=-7),
    "land": Cue(land, variants=2, level=-9),
    "wreck": Cue(wreck, level=-2),
    "crate": Cue(crate, level=-6, voices=1),
    "win": Cue(win, level=-4, voices=1),
    "lose": Cue(lose, level=-5, voices=1),
    "ui.pause": Cue(lambda _: tune("A5 F5 C5", 0.07, marimba), level=-9, voices=1),
}
_PLAIN = {
    "release": Sound("breech"),
    "cancel": Sound("breech", volume=0.6, pitch=0.7),
    "fire": Sound("cannon"),
    "split": Sound("split"),
    "bounce": Sound("bounce"),
    "splash": Sound("splash"),
    "burn": Sound("flames"),
    "douse": Sound("douse"),
    "collect": Sound("crate"),
    "topple": Sound("topple", delay=0.25),
    "land": Sound("land"),
}


class Sounds:
    """Listens to one match, frame by frame."""

    def __init__(self, setup: Setup) -> None:
        self._players = setup["players"]
        self._clanked_at = 0.0  # the metres that were left at the last clank
        self._held: set[str] = set()

    def __call__(self, state: State, events: list[Event]) -> list[Sound]:
        # A frame of fast-forward holds many of one event, which would be heard as one.
        heard = list(dict.fromkeys(sound for event in events for sound in self._of(event, state)))
        if state["move"] > self._clanked_at:
            self._clanked_at = state["move"]
        elif state["move"] <= self._clanked_at - LINK:
            self._clanked_at = state["move"]
            heard.append(Sound("tracks"))
        return self._hold(state) + heard

    def _hold(self, state: State) -> list[Sound]:
        """The whine and the whistle last as long as their causes."""
        held = {"charge"} if state["phase"] == "charge" else set()
        if any(key.startswith("shell.") and shell[5] < WHISTLES_FROM for key, shell in state.items()):
            held.add("whistle")
        begun, ended, self._held = held - self._held, self._held - held, held
        # A silent request takes the cue's one voice. Its delay keeps it from counting as a double.
        return [*map(Sound, begun), *(Sound(name, volume=0, delay=0.05) for name in ended)]

    def _of(self, event: Event, state: State) -> list[Sound]:
        kind, data = event
        match kind:
            case "turn":
                return [Sound("turn" if self._players[state["active"]] == "person" else "rival")]
            case "blast" if data["kind"] in HEAVY:
                return [Sound("heavy", pitch=HEAVY[data["kind"]])]
            case "blast" if data["kind"] == "part":
                return [Sound("impact", volume=0.6, pitch=1.35)]
            case "blast":
                return [Sound("impact")]
            case "damage" if data["cause"] == "fire":
                return [Sound("flames", volume=0.7, pitch=1.2)]
            case "damage":
                return [Sound("armour", volume=min(1.0, 0.4 + data["amount"] / 50), delay=0.05)]
            case "out" if data["cause"] == "water":
                return [Sound("splash", pitch=0.6)]
            case "out":
                return [Sound("wreck", delay=0.15)]
            case "end":
                cheer = data["outcome"] == "won" or (
                    "person" not in self._players and data["outcome"] != "draw"
                )
                return [Sound("win" if cheer else "lose", delay=0.8)]
        return [_PLAIN[kind]] if kind in _PLAIN else []
