"""Monster Block's sounds: a toy box of wooden blocks, tin cars and a plastic trumpet, all in C major."""

import math

import numpy as np

from ....play.rules import Event, Setup, State
from ....play.sound.cues import Cue, Sound
from ....play.sound.synth import (
    BELL,
    MARIMBA,
    TIN,
    WOOD,
    Rng,
    Signal,
    band,
    drive,
    fade,
    mix,
    noise,
    note,
    reverb,
    ring,
    saw,
    semitones,
    square,
    struck,
    swell,
    tone,
    tune,
    vowel,
    whoosh,
)
from ..sim.numbers import MAX_MULTIPLIER, ROUND_SECONDS, SPEED, STOMP_LEAP, TICKS

STRIDE = 2.25  # metres from one footfall to the next
TOPPLE = 0.07  # seconds between buildings that fall in one step, so that each is heard
CHIME_STEPS = (0, 2, 4, 7, 9, 12, 14, 16, 19)  # semitones, up a pentatonic scale as the combo grows

# Parts


def _size(rng: Rng) -> float:
    return semitones(rng.uniform(-1.5, 1.5))


def _thump(hertz: float, seconds: float, grit: float = 2.5) -> Signal:
    """A drum that drops onto its pitch."""
    body = tone((3.2 * hertz, 1.5 * hertz, 1.15 * hertz, hertz, 0.95 * hertz, 0.9 * hertz), seconds)
    return drive(struck(body, fall=36), grit)


def _crack(rng: Rng, seconds: float, low: float = 900, high: float = 5000) -> Signal:
    return struck(noise(rng, seconds, low, high))


def _scatter(
    rng: Rng, pieces: int, seconds: float, pitches: tuple[float, float], made_of: tuple = WOOD
) -> Signal:
    """Pieces landing: many large ones at first, then a few small ones."""
    low, high = pitches
    shares = ((np.arange(pieces) + rng.random(pieces)) / pieces) ** 1.7
    clacks = []
    for share in shares:
        hertz = low * (high / low) ** (0.5 * share + 0.5 * rng.random())
        clack = ring(hertz, rng.uniform(0.05, 0.11), made_of)
        clacks.append((share * seconds, rng.uniform(0.5, 1) * (1 - 0.85 * share) * clack))
    return mix(*clacks)


def _trumpet(hertz: float, seconds: float) -> Signal:
    wobble = (6.0, 0.008 if seconds > 0.3 else 0.0)
    reeds = tone(hertz, seconds, saw(12), wobble) + 0.35 * tone(hertz * 1.004, seconds, square(7))
    return fade(struck(reeds, attack=0.012, fall=5), 0, 0.25 * seconds)


def _bell(hertz: float, seconds: float) -> Signal:
    return ring(hertz, seconds + 0.4, BELL)


def _honk(hertz: tuple[float, ...], seconds: float) -> Signal:
    """Two reeds, a third apart."""
    reeds = mix(*(tone([pitch * ratio for pitch in hertz], seconds, saw(14)) for ratio in (1, 1.26)))
    return fade(drive(vowel(reeds, 900, 2100), 1.5), 0.008, 0.3 * seconds)


# The claw


def swing(rng: Rng) -> Signal:
    size = _size(rng)
    return swell(whoosh(rng, (700 * size, 2300 * size, 1300 * size), 0.16, 900), 0.45)


def miss(rng: Rng) -> Signal:
    """Only air, sinking: no knock and no bass."""
    size = _size(rng)
    fall = (1500 * size, 900 * size, 620 * size)
    return swell(whoosh(rng, fall, 0.24, 350) + 0.3 * tone(fall, 0.24), 0.2)


def hit(rng: Rng) -> Signal:
    size = _size(rng)
    knock = mix(0.7 * _thump(105 * size, 0.2), 1.1 * ring(340 * size, 0.22, WOOD), 1.1 * _crack(rng, 0.07))
    return mix(drive(knock, 2.8), (0.06, 0.1 * _scatter(rng, 4, 0.17, (900, 2200))))


def demolish(rng: Rng) -> Signal:
    size = _size(rng)
    blow = mix(
        _thump(68 * size, 0.5, 3.5), 0.8 * ring(210 * size, 0.3, WOOD), 1.3 * _crack(rng, 0.22, 400, 4000)
    )
    whole = mix(
        drive(blow, 2.5),
        0.35 * struck(noise(rng, 1.1, 110, 800), attack=0.06, fall=30),
        (0.08, 0.42 * _scatter(rng, 28, 1.0, (330, 1700))),
        (0.24, 0.4 * _thump(85 * size, 0.3)),  # the roof lands
    )
    return reverb(rng, whole, 0.35, 0.18)


def combo(rng: Rng) -> Signal:
    notes = mix(0.7 * ring(note("G4"), 0.2, MARIMBA), (0.06, ring(note("C5"), 0.6, BELL)))
    return reverb(rng, mix(notes, (0.06, 0.4 * ring(note("C6"), 0.45, BELL))), 0.4, 0.2)


def multiplier(rng: Rng) -> Signal:
    return reverb(rng, tune("C6 E6 G6 C7", 0.045, lambda hertz, _: ring(hertz, 0.3, BELL)), 0.4, 0.25)


def combo_end(_: Rng) -> Signal:
    return tune("E5 C5 G4", 0.08, lambda hertz, _: ring(hertz, 0.25, MARIMBA))


# Cars


def grab(rng: Rng) -> Signal:
    """A clink, and a cork's pop as it leaves the road."""
    size = _size(rng)
    pop = struck(tone((260 * size, 620 * size, 900 * size), 0.17, (1, 0.3, 0.1)), attack=0.01, fall=16)
    return mix(0.35 * ring(820 * size, 0.12, TIN), (0.03, pop))


def throw(rng: Rng) -> Signal:
    """A heave, and a slide whistle."""
    size = _size(rng)
    whistle = tone((650 * size, 1350 * size, 1500 * size, 1250 * size), 0.42, (1, 0.12), (17, 0.02))
    return mix(swell(whoosh(rng, (380, 1300, 800), 0.3, 600), 0.25), (0.03, 0.35 * swell(whistle, 0.3)))


def crash(rng: Rng) -> Signal:
    size = _size(rng)
    bang = mix(_thump(85 * size, 0.3), 0.7 * ring(410 * size, 0.5, TIN), 1.4 * _crack(rng, 0.25, 700, 6500))
    horn = 370 * size
    whole = mix(
        drive(bang, 2.5),
        (0.07, 0.1 * _scatter(rng, 10, 0.6, (900, 2300), TIN)),
        (0.26, 0.55 * _honk((horn, horn), 0.1)),
        (0.4, 0.55 * _honk((horn, horn, horn * 0.94, horn * 0.68), 0.38)),  # running out of breath
    )
    return reverb(rng, whole, 0.3, 0.15)


# The monster


def step(rng: Rng) -> Signal:
    size = _size(rng)
    return mix(
        _thump(88 * size, 0.11), 1.1 * ring(330 * size, 0.08, WOOD), 0.3 * _crack(rng, 0.04, 400, 1500)
    )


def jump(rng: Rng) -> Signal:
    """A spring, let go for as long as the leap."""
    size = _size(rng)
    return swell(tone((190 * size, 380 * size, 620 * size), STOMP_LEAP, square(6), (32, 0.06)), 0.3)


def stomp(rng: Rng) -> Signal:
    size = _size(rng)
    blow = mix(
        _thump(52 * size, 0.8, 6), 1.2 * ring(190 * size, 0.55, WOOD), 2 * _crack(rng, 0.25, 250, 2400)
    )
    whole = mix(
        drive(blow, 2.5),
        0.8 * struck(whoosh(rng, (1100, 450, 260), 0.8, 300), attack=0.03, fall=24),  # the ring spreads
        (0.2, 0.14 * _scatter(rng, 9, 0.45, (600, 1500))),  # and all that it lifted comes down
    )
    return reverb(rng, whole, 0.5, 0.22)


def stomp_ready(rng: Rng) -> Signal:
    """A clockwork, wound up."""
    clicks = ((0.035 * n, 0.25 * ring(700 + 130 * n, 0.04, WOOD)) for n in range(4))
    return reverb(
        rng, mix(*clicks, (0.15, _bell(note("G5"), 0)), (0.15, 0.6 * _bell(note("D6"), 0))), 0.3, 0.2
    )


def refuse(_: Rng) -> Signal:
    return tune("G4 Eb4:1.5", 0.085, lambda hertz, time: struck(tone(hertz, time, square(5)), 0.008, 24))


def _roar(rng: Rng, voice: Signal, breath: float, *formants: float) -> Signal:
    seconds = 0.75
    throat = vowel(mix(voice, breath * noise(rng, seconds, 300, 3000)), *formants)
    return reverb(rng, fade(band(drive(throat, 2.5), 0, 5000), 0.05, 0.35), 0.4, 0.2)


def roar_munch(rng: Rng) -> Signal:
    return _roar(rng, tone((95, 165, 175, 150, 115, 80), 0.75, saw(30), (31, 0.13)), 0.35, 620, 1150, 2500)


def roar_bongo(rng: Rng) -> Signal:
    """Beats his chest, and hoots."""
    beats = [(0.085 * n, 0.7 * drive(ring(190 + 35 * (n % 2), 0.14, WOOD), 2)) for n in range(4)]
    hoots = [swell(tone((170 * up, 290 * up, 240 * up), 0.2, saw(14)), 0.3) for up in (1, 1.12, 1.3)]
    voice = mix(*((0.17 * n, hoot) for n, hoot in enumerate(hoots)))
    return mix(*beats, (0.3, _roar(rng, voice, 0.03, 420, 850)))


def roar_bolt(rng: Rng) -> Signal:
    """Powers up."""
    motor = tone((70, 150, 240, 262, 262), 0.75, square(24), (22, 0.03))
    bleeps = tune("C5 G5 C6:2", 0.08, lambda hertz, time: struck(tone(hertz, time, square(7)), 0.004, 10))
    return mix(_roar(rng, motor * tone(47, 0.75), 0.03, 600, 1500), (0.45, 0.5 * bleeps))


# The round


def tick(rng: Rng) -> Signal:
    return mix(ring(note("G5"), 0.2, MARIMBA), 0.7 * ring(note("G5"), 0.08, WOOD), 0.3 * _crack(rng, 0.015))


def time_up(rng: Rng) -> Signal:
    """An alarm clock, and a short bow."""
    alarm = ((0.045 * n, 0.22 * ring(note("G6" if n % 2 else "E6"), 0.2, BELL)) for n in range(8))
    horns = tune("E4+G4 - D4+F4 D4+B4 E4+G4+C5:6", 0.11, _trumpet)
    return reverb(rng, mix(*alarm, (0.42, 0.5 * horns), (0.86, 0.4 * _thump(note("C2"), 0.4))), 0.6, 0.22)


def cleared(rng: Rng) -> Signal:
    beat = 0.095
    whole = mix(
        tune("G4 C5 E5 G5:2 E5 F5+A5:2 G5+B5:2 E5+G5+C6:9", beat, _trumpet),
        0.6 * tune("C3:3 E3:3 F3:2 G3:2 C3+G3:9", beat, _trumpet),
        0.35 * tune("-:10 C6 E6 G6 C7 G6 C7", beat, _bell),
        *((beat * n, 0.8 * _thump(note("C2"), 0.3)) for n in (0, 6, 8, 10)),
        (beat * 10, 0.3 * _crack(rng, 1.0, 4000, 9000)),
    )
    return reverb(rng, whole, 0.7, 0.25)


# In the order that they are made, which is about the order that a round needs them.
CUES = {
    "roar_munch": Cue(roar_munch, level=-2, voices=1),
    "roar_bongo": Cue(roar_bongo, level=-2, voices=1),
    "roar_bolt": Cue(roar_bolt, level=-3, voices=1),
    "step": Cue(step, variants=4, level=-17),
    "swing": Cue(swing, variants=4, level=-14),
    "miss": Cue(miss, variants=3, level=-11),
    "hit": Cue(hit, variants=5, level=-2, voices=3),
    "demolish": Cue(demolish, variants=4, voices=4),
    "combo": Cue(combo, level=-4, voices=4),
    "multiplier": Cue(multiplier, level=-8),
    "combo_end": Cue(combo_end, level=-13, voices=1),
    "grab": Cue(grab, variants=3, level=-6),
    "throw": Cue(throw, variants=3, level=-6),
    "crash": Cue(crash, variants=3, level=-1),
    "jump": Cue(jump, variants=2, level=-7),
    "stomp": Cue(stomp, variants=2),
    "stomp_ready": Cue(stomp_ready, level=-8, voices=1),
    "refuse": Cue(refuse, level=-11, voices=1),
    "tick": Cue(tick, level=-5),
    "time_up": Cue(time_up, level=-2, voices=1),
    "cleared": Cue(cleared, level=-1, voices=1),
}
_AS_NAMED = {"swing", "miss", "grab", "throw", "crash", "jump", "stomp", "stomp_ready", "refuse"}


class Sounds:
    """Listens to one round, frame by frame."""

    def __init__(self, setup: Setup) -> None:
        self._roar = Sound(f"roar_{setup['monster']}")
        self._time = ROUND_SECONDS
        self._to_step = 0.0
        self._multiplier = 1

    def __call__(self, state: State, events: list[Event]) -> list[Sound]:
        heard = self._moving(state)
        fallen = 0
        for kind, data in events:
            if kind in _AS_NAMED:
                heard.append(Sound(kind))
            elif kind == "hit" and data["by"] == "claw":  # a stomp or a car is its own blow
                # A building rings higher as it weakens.
                heard.append(Sound("hit", pitch=semitones(3 - state["health"][data["building"]])))
            elif kind == "demolish":
                heard += self._demolition(data["combo"], data["multiplier"], TOPPLE * fallen)
                fallen += 1
            elif kind == "combo_end":
                heard += [Sound("combo_end")] * (self._multiplier > 1)
                self._multiplier = 1
            elif kind == "tick":
                heard.append(Sound("tick", pitch=semitones(TICKS - data["seconds"])))
            elif kind == "end":
                won = data["outcome"] == "cleared"
                heard.append(Sound("cleared", delay=0.35) if won else Sound("time_up"))
        return heard

    def _moving(self, state: State) -> list[Sound]:
        """The clock stands still on the title screen, in a pause and after the end, and so do the feet."""
        passed = self._time - state["time"]
        if passed <= 0:
            return []
        heard = [self._roar] if self._time == ROUND_SECONDS else []
        self._time = state["time"]
        speed, (stomps, since) = math.hypot(*state["velocity"]), state["stomp"]
        if speed < 0.2 * SPEED or (stomps and since < STOMP_LEAP):
            self._to_step = STRIDE / 3
            return heard
        self._to_step -= speed * passed
        if self._to_step < 0:
            self._to_step %= STRIDE
            heard.append(Sound("step", volume=min(1.0, speed / SPEED)))
        return heard

    def _demolition(self, combo: int, multiplier: int, delay: float) -> list[Sound]:
        # Past the top of the scale it turns between the two highest notes.
        top = len(CHIME_STEPS)
        climb = CHIME_STEPS[combo - 1 if combo <= top else top - 1 - (combo - top) % 2]
        heard = [Sound("demolish", delay=delay), Sound("combo", pitch=semitones(climb), delay=delay + 0.1)]
        if multiplier > self._multiplier:
            heard.append(
                Sound("multiplier", volume=0.5 + 0.5 * multiplier / MAX_MULTIPLIER, delay=delay + 0.25)
            )
        self._multiplier = multiplier
        return heard
