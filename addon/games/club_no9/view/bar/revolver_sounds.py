"""The toy revolver's sounds: tin clockwork, a heartbeat, and a party popper."""

from .....play.rules import Event
from .....play.sound.cues import Cue, Sound
from .....play.sound.synth import Rng, Signal, drive, fade, mix, noise, ring, saw, struck, swell, tone, vowel
from ...sim.bar.revolver import CHAMBERS, TIMES, YOU
from ..sounds import in_room

_TIN = ((1, 1, 1), (1.59, 0.7, 0.7), (2.31, 0.5, 0.5), (0.44, 0.4, 0.8))


def _tick(rng: Rng, hertz: float = 2600, seconds: float = 0.025) -> Signal:
    return mix(
        ring(hertz * rng.uniform(0.95, 1.05), seconds, _TIN), struck(noise(rng, 0.008, 1500, 7000), 0.0003)
    )


def cock(rng: Rng) -> Signal:
    """Three teeth of the ratchet, and the catch."""
    teeth = ((0.07 * n, 0.45 * _tick(rng, 1900 + 250 * n)) for n in range(3))
    return mix(*teeth, (0.8 * TIMES["squeeze"], _tick(rng, 1500, 0.06)))


def click(rng: Rng) -> Signal:
    return drive(mix(_tick(rng, 1150, 0.09), 0.6 * struck(tone((330, 240), 0.05))), 1.5)


def beat(_: Rng) -> Signal:
    thump = drive(struck(tone((135, 95, 80), 0.16, (1, 0.8, 0.6, 0.3)), 0.008), 2.5)
    return mix(thump, (0.15, 0.65 * thump))


def bang(rng: Rng) -> Signal:
    """A cork, the spring behind the flag, a paper horn, and confetti coming down."""
    cork = drive(mix(struck(tone((900, 260, 170), 0.09)), struck(noise(rng, 0.07, 500, 6000), 0.0004)), 2.5)
    spring = struck(tone((170, 330, 300), 0.5, (1, 0.6, 0.3), (19.0, 0.08)), 0.005, 30)
    horn = fade(drive(vowel(tone((390, 466, 466, 466, 440), 0.5, saw(12)), 1300, 2500), 1), 0.03, 0.1)
    paper = swell(noise(rng, 1.1, 4000, 9000), 0.15)
    return mix(cork, (0.04, 0.35 * spring), (0.16, 0.25 * horn), (0.05, 0.04 * paper))


CUES = {
    "revolver.notch": Cue(in_room(_tick, 0.15), variants=3, level=-17, voices=4),
    "revolver.cock": Cue(in_room(cock, 0.2), level=-13, voices=1),
    "revolver.click": Cue(in_room(click), variants=2, level=-8, voices=1),
    "revolver.beat": Cue(beat, level=-11),
    "revolver.bang": Cue(in_room(bang), level=-4, voices=1),
}


def heard(event: Event) -> list[Sound]:
    kind, data = event
    match kind:
        case "revolver.lift":
            return [Sound("revolver.notch", pitch=0.6) if data["up"] else Sound("place")]
        case "revolver.spin":
            return [Sound("revolver.click", 0.5, 1.4)]
        case "revolver.notch":
            return [Sound(kind, pitch=0.85 + 0.4 * data["speed"])]
        case "revolver.turn" if data["player"] == YOU:
            return [Sound("turn")]
        case "revolver.beat":
            return [Sound(kind, 1.1 - 0.6 * data["chambers"] / CHAMBERS)]
        case "revolver.bang" if data["player"] == YOU:
            return [Sound(kind), Sound("lose", delay=0.7)]
        case "revolver.bang":
            return [Sound(kind), Sound("pass", delay=0.7), Sound("applause", delay=0.5)]
    return [Sound(kind)] if kind in CUES else []
