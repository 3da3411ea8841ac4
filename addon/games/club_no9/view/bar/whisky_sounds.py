"""The sounds of a pour. It is a run of short splashes, which rise as the air in the glass gets shorter."""

from .....play.rules import Event
from .....play.sound.cues import Cue, Sound
from .....play.sound.synth import Rng, Signal, mix, noise, ring, struck, swell, tone, vowel
from ..sounds import in_room

_GLASS = ((1, 1, 1), (2.32, 0.5, 0.6), (4.25, 0.2, 0.3))
_VERDICTS = {"perfect": ("badge", "applause"), "good": ("pass",), "fair": ("turn",), "spilt": ("foul",)}


def _bubble(hertz: float, seconds: float) -> Signal:
    """It rings higher as it nears the surface."""
    return struck(tone((hertz, 1.15 * hertz, 1.6 * hertz), seconds), 0.003)


def trickle(rng: Rng) -> Signal:
    bubbles = (
        (rng.uniform(0, 0.12), rng.uniform(0.2, 0.6) * _bubble(rng.uniform(600, 1300), 0.04))
        for _ in range(6)
    )
    hollow = vowel(noise(rng, 0.2, 300, 3000), 700, 2100)
    return mix(swell(hollow / abs(hollow).max(), 0.4), *bubbles)


def splash(rng: Rng) -> Signal:
    return mix(*((n * rng.uniform(0.02, 0.03), struck(noise(rng, 0.05, 500, 2600), 0.002)) for n in range(4)))


def glug(rng: Rng) -> Signal:
    hertz = rng.uniform(290, 330)
    return mix(_bubble(hertz, 0.15), (0.012, 0.5 * _bubble(2.4 * hertz, 0.08)))


def lift(rng: Rng) -> Signal:
    return mix(0.3 * ring(1500, 0.12, _GLASS), (0.04, 0.5 * _bubble(330, 0.12)), (0.15, 0.3 * glug(rng)))


def down(rng: Rng) -> Signal:
    return mix(struck(noise(rng, 0.07, 110, 600), 0.002), 0.25 * ring(1250, 0.16, _GLASS))


def slide(rng: Rng) -> Signal:
    away, back = (0.2 * swell(noise(rng, 0.45, 400, 1800), peak) for peak in (0.6, 0.25))
    return mix(0.25 * ring(2100, 0.15, _GLASS), away, (0.5, back), (0.92, 0.5 * ring(2300, 0.4, _GLASS)))


CUES = {
    "whisky.trickle": Cue(trickle, variants=5, level=-12, voices=4),
    "whisky.splash": Cue(splash, variants=3, level=-16, voices=3),
    "whisky.glug": Cue(in_room(glug, 0.15), variants=3, level=-11),
    "whisky.lift": Cue(in_room(lift, 0.2), level=-18, voices=1),
    "whisky.down": Cue(in_room(down), level=-14, voices=1),
    "whisky.serve": Cue(in_room(slide), level=-15, voices=1),
}


def heard(event: Event) -> list[Sound]:
    kind, data = event
    match kind:
        case "whisky.trickle":
            volume = 0.25 + 0.75 * data["flow"] ** 0.5
            pour = Sound(kind, volume, 0.75 / (1 - 0.6 * data["fill"]))
            return [pour, Sound("whisky.splash", volume)] if data["over"] else [pour]
        case "whisky.glug":  # lower as the air in the bottle grows
            return [Sound(kind, pitch=0.75 + 0.6 * data["left"])]
        case "whisky.grade":
            return [Sound(name) for name in _VERDICTS.get(data["grade"], ("retry",))]
    return [Sound(kind)] if kind in CUES else []
