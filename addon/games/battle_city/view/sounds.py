"""Battle City 3D's sounds: fifteen cues for an 8-bit console's voices. The tunes are in D."""

from ....play.rules import Event, Setup, State
from ....play.sound.cues import Cue, Sound
from ....play.sound.synth import Rng, Signal, fade, mix, semitones, struck, swell, times, tune
from ..sim.numbers import ARRIVING, BOOSTED, ENEMIES, KINDS, MOVING
from .chip import bass, hiss, lead, pulse, triangle

OPENING_SECONDS = 13 / 3
CHUG = 0.24  # seconds of engine in one cue; they are played end to end
AHEAD = 0.06  # how early the next is asked for, so that an uneven frame does not make it stumble
NEAR, FAR, FAINTEST = 5.0, 22.0, 0.3  # metres from a player between which a sound fades, and to what


def _size(rng: Rng) -> float:
    return semitones(rng.uniform(-1, 1))


# Tunes


def opening(rng: Rng) -> Signal:
    """A bugle's call, its answer a tone lower, and a run home."""
    beat = OPENING_SECONDS / 52
    call = "A4:3 A4 D5:4 A4:2 D5:2 F#5:4  G5:3 F#5 E5:2 C5:2 E5:4 G5:4  A5:2 G5 A5 B5:2 C#6:2 D6:12"
    second = "F#4:3 F#4 A4:4 F#4:2 A4:2 D5:4  E5:3 D5 C5:2 G4:2 C5:4 E5:4  E5:2 E5 E5 G5:2 A5:2 F#5:12"
    march = "D3:3 - A2:3 - D3:3 - A3:2 D3:2  C3:3 - G2:3 - C3:3 - G3:2 C3:2  A2:2 A3:2 A2:2 A3:2 D3:12"
    taps = (0, 3, 4, 8, 10, 12, 16, 19, 20, 24, 26, 28, 32, 34, 35, 36, 37, 38, 39)
    whole = mix(
        tune(call, beat, lead(0.25)),
        0.45 * tune(second, beat, lead(0.5)),
        0.9 * tune(march, beat, bass),
        *((beat * n, (0.3 if n % 4 else 0.55) * struck(hiss(rng, (11000,), 0.1), fall=30)) for n in taps),
        (beat * 40, 0.5 * struck(hiss(rng, (16000,), 0.8))),
    )
    return fade(whole, 0, 4 * beat)


def game_over(_: Rng) -> Signal:
    """The bugle's call again, falling, in the minor."""
    beat = 0.09
    return mix(
        tune("A5:3 A5 F5:4 D5:2 F5:2 Eb5:3 C#5:3 D5:10", beat, lead(0.25, 16)),
        0.4 * tune("F5:3 F5 D5:4 Bb4:2 D5:2 Bb4:3 G4:3 F4:10", beat, lead(0.5, 16)),
        0.7 * tune("D3:8 Bb2:4 G2:3 A2:3 D2:9", beat, bass),
    )


def _echoed(signal: Signal, seconds: float) -> Signal:
    """The second pulse repeats the first, softly: a console's only reverb."""
    return mix(signal, (seconds, 0.3 * signal))


def drop(_: Rng) -> Signal:
    return _echoed(tune("E6 B5 - E6 B5 - F#6:3", 0.045, lead(0.125, 14)), 0.09)


def collect(_: Rng) -> Signal:
    return _echoed(tune("D5 A5 E5 B5 F#5 A5 D6:4", 0.04, lead(0.5, 12)), 0.08)


def life(_: Rng) -> Signal:
    beat = 0.065
    notes = tune("D5 F#5 A5 D6:2 B5 D6 E6 F#6:6", beat, lead(0.25, 12))
    return mix(_echoed(notes, 2 * beat), 0.6 * tune("D4:3 G3:3 A3:2 D4:6", beat, bass))


def pause(_: Rng) -> Signal:
    return _echoed(tune("A5 D6 A4:3", 0.06, lead(0.5, 18)), 0.12)


# Tanks


def _strokes(rng: Rng, pitches: tuple[float, ...], duty: float, rattle: float) -> Signal:
    """Separate strokes, so that the join between two cues is only one more gap."""
    period = CHUG / len(pitches)
    seconds = 0.8 * period

    def stroke(hertz: float) -> Signal:
        body = pulse((1.15 * hertz, hertz), seconds, duty) + rattle * hiss(rng, (1900,), seconds)
        return struck(body, 0.005, 14)

    strokes = ((n * period, stroke(hertz * rng.uniform(0.98, 1.02))) for n, hertz in enumerate(pitches))
    return mix(0 * times(CHUG), *strokes)


def idle(rng: Rng) -> Signal:
    return _strokes(rng, (73, 65, 69), 0.125, 0.12)


def engine(rng: Rng) -> Signal:
    return _strokes(rng, (110, 92, 104, 92, 116, 98), 0.2, 0.25)


def slide(rng: Rng) -> Signal:
    size = _size(rng)
    squeal = pulse((1500 * size, 1750 * size, 1150 * size), 0.3, 0.125, (28, 0.035))
    return swell(squeal + 0.25 * hiss(rng, (14000,), 0.3), 0.12)


def fire(rng: Rng) -> Signal:
    size = _size(rng)
    zap = struck(pulse((1250 * size, 520 * size, 300 * size, 190 * size), 0.15, 0.25), fall=22)
    return mix(zap, 0.6 * struck(hiss(rng, (9000, 4000), 0.07)), 0.6 * struck(triangle((200, 70), 0.12)))


# Hits


def brick(rng: Rng) -> Signal:
    crunch = struck(hiss(rng, (5200, 2100, 3400, 1300, 900), 0.2), fall=26)
    return mix(crunch, 0.7 * struck(triangle((260 * _size(rng), 90), 0.09), fall=20))


def steel(rng: Rng) -> Signal:
    """Two pulses that do not agree, which is what makes metal."""
    hertz = 1560 * _size(rng)
    ping = pulse(hertz, 0.16) + 0.7 * pulse(1.41 * hertz, 0.16)
    return mix(struck(ping, fall=34), 0.6 * struck(hiss(rng, (15000,), 0.025)))


def armour(rng: Rng) -> Signal:
    def clang(hertz: float, seconds: float) -> Signal:
        return struck(pulse(hertz, seconds, 0.25) + 0.8 * pulse(1.48 * hertz, seconds, 0.125), fall=26)

    return mix(clang(440, 0.06), (0.05, clang(622, 0.22)), 0.7 * struck(hiss(rng, (6000, 2500), 0.08)))


def enemy_down(rng: Rng) -> Signal:
    blast = struck(hiss(rng, (7000, 3600, 2400, 3000, 1500, 1000, 700, 500), 0.55), fall=26)
    return mix(blast, 0.9 * struck(triangle((190 * _size(rng), 70, 45), 0.3), fall=18))


def player_down(rng: Rng) -> Signal:
    """Two blasts, and a wail that sinks under them."""
    return mix(
        struck(hiss(rng, (8000, 3000, 1800), 0.25), fall=14),
        (0.16, struck(hiss(rng, (4500, 2400, 1500, 1900, 1000, 700, 480, 340), 1.0), fall=28)),
        0.45 * struck(pulse((740, 330, 150, 75), 0.8, 0.25, (19, 0.08)), fall=20),
        0.9 * struck(triangle((150, 55, 38), 0.6), fall=18),
    )


# In the order that they are made, which is about the order that a round needs them.
CUES = {
    "opening": Cue(opening, level=-4, voices=1),
    "idle": Cue(idle, variants=3, level=-26),
    "engine": Cue(engine, variants=3, level=-20),
    "fire": Cue(fire, variants=3, level=-8, voices=3),
    "brick": Cue(brick, variants=4, level=-7, voices=3),
    "steel": Cue(steel, variants=3, level=-11),
    "armour": Cue(armour, variants=2, level=-5),
    "enemy_down": Cue(enemy_down, variants=3, level=-2, voices=3),
    "player_down": Cue(player_down, variants=2),
    "slide": Cue(slide, variants=2, level=-15, voices=1),
    "drop": Cue(drop, level=-7, voices=1),
    "collect": Cue(collect, level=-5, voices=1),
    "life": Cue(life, level=-4, voices=1),
    "ui.pause": Cue(pause, level=-8, voices=1),
    "game_over": Cue(game_over, level=-4, voices=1),
}
# Events that borrow another's cue, or have their own: each is quieter the further it is from a player.
_HITS = {
    "brick": Sound("brick"),
    "steel": Sound("steel"),
    "edge": Sound("steel", volume=0.45, pitch=0.6),
    "clash": Sound("steel", volume=0.8, pitch=1.3),
    "shielded": Sound("armour", volume=0.6, pitch=1.6),
}


class Sounds:
    """Listens to one round, frame by frame."""

    def __init__(self, _: Setup) -> None:
        self._seconds = 0.0
        self._next_chug = 0.0
        self._over = False

    def __call__(self, state: State, events: list[Event]) -> list[Sound]:
        players = [v for key, v in state.items() if key.startswith("tank.") and v[0].startswith("player")]
        heard: list[Sound] = []
        blasts = 0
        for kind, data in events:
            if kind in _HITS:
                hit = _HITS[kind]
                heard.append(hit._replace(volume=hit.volume * _nearness(data["point"], players)))
            elif kind == "fire" and data["side"] == ENEMIES:
                heard.append(Sound("fire", volume=0.5 * _nearness(data["point"], players), pitch=0.72))
            elif kind == "destroy" and data["kind"] in KINDS:
                # A grenade's kills are heard one after another.
                heard.append(
                    Sound("enemy_down", pitch=0.8 if data["kind"] == "heavy" else 1, delay=0.09 * blasts)
                )
                blasts += 1
            else:
                heard += _announce(kind, data)
            self._over |= kind == "end"
        return heard + self._engine(state["seconds"], players)

    def _engine(self, seconds: float, players: list[tuple]) -> list[Sound]:
        """The round's clock stands still on the title screen and in a pause, and so does the engine."""
        passed, self._seconds = seconds - self._seconds, seconds
        flags = [tank[6] for tank in players if not tank[6] & ARRIVING]
        if passed <= 0 or self._over or not flags or seconds + AHEAD < self._next_chug:
            return []
        moving = [bits for bits in flags if bits & MOVING]
        pitch = 1.25 if any(bits & BOOSTED for bits in moving) else 1.0
        start = max(self._next_chug, seconds)
        self._next_chug = start + CHUG / pitch
        return [Sound("engine" if moving else "idle", pitch=pitch, delay=start - seconds)]


def _nearness(point: list[float], players: list[tuple]) -> float:
    far = min((abs(complex(tank[1] - point[0], tank[2] - point[2])) for tank in players), default=FAR)
    return min(1.0, max(FAINTEST, 1 - (1 - FAINTEST) * (far - NEAR) / (FAR - NEAR)))


def _announce(kind: str, data: dict) -> list[Sound]:
    """What is as loud wherever it happens."""
    match kind:
        case "start":
            return [Sound("opening")]
        case "fire" | "slide" | "drop" | "life":
            return [Sound(kind)]
        case "collect" if data["kind"] != "life":
            return [Sound("collect")]
        case "armour":  # it rings higher as it weakens
            return [Sound("armour", pitch=semitones(2 * (3 - data["health"])))]
        case "destroy":
            return [Sound("player_down")]
        case "eagle":
            return [Sound("player_down", pitch=0.7)]
        case "end" if data["outcome"] == "cleared":
            return [Sound("life", pitch=semitones(-5), delay=0.5)]
        case "end":
            return [Sound("game_over", delay=0.9)]
    return []
