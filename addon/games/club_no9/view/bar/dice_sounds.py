"""The sounds of high or low. The rattle is the dice's own knocks, one at a time."""

from .....play.rules import Event
from .....play.sound.cues import Cue, Sound
from .....play.sound.synth import WOOD, Rng, Signal, band, mix, noise, ring, struck, swell
from ..sounds import in_room

HARD = 1.3  # m/s: a knock at full volume
# For each surface: the sound, its volume and its pitch.
_KNOCKS = {
    "die": ("dice.click", 1.0, 1.0),
    "tray": ("dice.rattle", 0.9, 1.3),
    "cup": ("dice.rattle", 1.0, 1.0),
    "felt": ("dice.rattle", 0.65, 0.72),
}
_PLAIN = {
    "dice_call": Sound("dice.click", 0.8, 0.7),
    "dice_cover": Sound("dice.down", 0.5, 1.35),
    "dice_down": Sound("dice.down"),
    "dice_lift": Sound("dice.lift"),
}


def click(rng: Rng) -> Signal:
    knock = mix(ring(rng.uniform(2400, 3200), 0.02, WOOD), struck(noise(rng, 0.008, 2000, 5500), 0.0002))
    return band(knock, high=6000)


def rattle(rng: Rng) -> Signal:
    """A corner on stiff leather, and the hollow of the cup."""
    hollow = ring(rng.uniform(620, 820), 0.055, WOOD)
    return mix(hollow, struck(noise(rng, 0.02, 900, 3800), 0.0003), 0.5 * band(click(rng), high=3500))


def down(rng: Rng) -> Signal:
    return mix(ring(rng.uniform(170, 200), 0.14, WOOD), 0.7 * struck(noise(rng, 0.04, 250, 1600), 0.001))


def lift(rng: Rng) -> Signal:
    return swell(noise(rng, 0.28, 350, 2200), 0.25)


CUES = {
    "dice.click": Cue(in_room(click, 0.2), variants=4, level=-11, voices=4),
    "dice.rattle": Cue(in_room(rattle, 0.2), variants=5, level=-9, voices=6),
    "dice.down": Cue(in_room(down), variants=2, level=-8),
    "dice.lift": Cue(in_room(lift, 0.2), level=-22, voices=1),
}


def heard(event: Event) -> list[Sound]:
    kind, data = event
    if kind == "dice_knock":
        (name, volume, pitch), force = _KNOCKS[data["on"]], min(data["speed"] / HARD, 1.0)
        return [Sound(name, volume * force**0.7, pitch * (0.92 + 0.16 * force))]
    if kind == "dice_result":
        cheer = [Sound("applause", delay=0.2)] if data["run"] >= 3 else []
        return [Sound("pass" if data["verdict"] == "won" else "retry"), *cheer]
    return [_PLAIN[kind]] if kind in _PLAIN else []
