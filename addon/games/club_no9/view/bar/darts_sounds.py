"""What darts sound like."""

from .....play.rules import Event
from .....play.sound.cues import Cue, Sound
from .....play.sound.synth import WOOD, Rng, Signal, mix, noise, ring, struck, swell, tone
from ...sim.bar.darts import MAXIMUM
from ..sounds import in_room

_STEEL = ((1, 1, 1), (2.76, 0.6, 0.6), (5.4, 0.25, 0.3))
APPLAUDED = 100


def swish(rng: Rng) -> Signal:
    return swell(noise(rng, 0.22, 900, 3800), 0.25)


def thunk(rng: Rng) -> Signal:
    """Into the sisal, and the flights' shiver after it."""
    hertz = rng.uniform(135, 160)
    body = struck(tone((1.5 * hertz, hertz, 0.9 * hertz), 0.11, (1, 0.5, 0.25)), 0.001)
    shiver = ((0.03 * n, 0.2 / n * struck(noise(rng, 0.02, 1200, 3200), 0.002)) for n in range(1, 6))
    return mix(body, 0.9 * struck(noise(rng, 0.03, 400, 2600), 0.0005), *shiver)


def knock(rng: Rng) -> Signal:
    return mix(ring(rng.uniform(380, 450), 0.12, WOOD), 0.6 * struck(noise(rng, 0.02, 900, 4000), 0.0005))


def ping(rng: Rng) -> Signal:
    return mix(ring(rng.uniform(1700, 1950), 0.25, _STEEL), 0.5 * knock(rng))


CUES = {
    "dart_throw": Cue(in_room(swish, 0.2), variants=2, level=-21),
    "dart_board": Cue(in_room(thunk), variants=3, level=-7),
    "dart_wood": Cue(in_room(knock), variants=2, level=-10),
    "dart_wire": Cue(in_room(ping), variants=2, level=-11),
}
_LANDINGS = {"board": "dart_board", "wire": "dart_wire", "cabinet": "dart_wood", "wall": "dart_wood"}


def heard(event: Event) -> list[Sound]:
    kind, data = event
    match kind:
        case "approach" | "darts.fumble":
            return [Sound("dart_wire", 0.2, 1.4)]
        case "darts.draw":
            return [Sound("dart_throw", 0.4, 0.6)]
        case "darts.throw":
            return [Sound("dart_throw")]
        case "darts.land":
            return [Sound(_LANDINGS[data["on"]])]
        case "darts.drop":
            return [Sound("dart_wood", 0.5, 0.8), Sound("dart_wire", 0.25, 1.2, delay=0.09)]
        case "darts.collect":
            return [Sound("dart_board", 0.3, 1.4)]
        case "darts.turn" if data["result"] == "won":
            return [Sound("win"), Sound("applause", delay=0.3)]
        case "darts.turn" if data["result"] == "bust":
            return [Sound("foul", delay=0.15)]
        case "darts.turn":
            cheer = "ovation" if data["points"] == MAXIMUM else "applause"
            return [Sound("chalk", delay=0.2), *[Sound(cheer, delay=0.2)] * (data["points"] >= APPLAUDED)]
    return []
