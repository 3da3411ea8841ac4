"""Idle, run and slash for any two-legged skeleton, sized by its own measures.

It needs hips, spine, chest, head and, on each side, upper_arm, forearm, hand, thigh, shin and foot.
A jaw and tail.1, tail.2 ... move too if it has them. The soles rest on Y = 0.
"""

from dataclasses import dataclass
from itertools import count, takewhile

import numpy as np
from numpy.typing import ArrayLike

from .rig import Motion, Skeleton

IDLE_SECONDS = 3.2
SLASH_SECONDS = 0.42
SLASH_CONTACT = 0.12
# Rest, wound up, contact, follow-through, rebound, rest.
SLASH_BEATS = (0.0, 0.06, SLASH_CONTACT + 0.02, 0.22, 0.35, SLASH_SECONDS)
SIDES = (("L", 1), ("R", -1))
_RUN_KEYS = 32

# The striking arm wound up, at contact and following through: degrees forward, out, across and of elbow.
Strike = tuple[tuple[float, float, float, float], ...]
OVERARM: Strike = ((135, -2, -2, 45), (78, -14, 0, -14), (40, -18, 20, 10))
# For short arms under a big head, which are modelled with bent elbows.
SIDEARM: Strike = ((65, 48, -28, 5), (22, 30, 32, -52), (18, 8, 48, -35))


@dataclass(frozen=True)
class Style:
    """How one character moves. Lengths are in leg lengths and angles in degrees."""

    speed: float = 9.0  # metres a second
    cycle: float = 0.5  # seconds for two steps
    stride: float = 0.9  # how far a planted foot travels
    lift: float = 0.28
    bounce: float = 0.06
    sole: tuple[float, float] = (-0.1, 0.25)  # heel and toe, from the ankle
    lean: float = 12.0
    waddle: float = 4.0
    twist: float = 10.0
    hang: float = 35.0  # an arm modelled further out than this, as in a T-pose, is lowered to it
    arm_swing: float = 40.0
    elbow: float = 55.0  # bend while running
    squash: float = 0.05
    strike: Strike = OVERARM
    swell: float = 0.25  # how much the hand grows as it lands
    lunge: float = 14.0
    roar: float = 32.0


def idle(skeleton: Skeleton, style: Style) -> Motion:
    """Breathes, shifts its weight and looks about. Legs, trunk and head start in the rest pose."""
    m, leg = Motion(skeleton, "idle", IDLE_SECONDS), _leg(skeleton)

    def sway(cycles: int, lag: float = 0.0) -> np.ndarray:
        return m.wave(cycles, lag) - m.wave(cycles, lag)[0]

    dip = sway(3, 0.25) / 2
    m.move("hips", x=0.05 * leg * sway(1), y=-0.06 * leg * dip)
    m.turn("hips", z=-1.5 * sway(1))
    m.stretch("spine", -0.3 * style.squash * sway(3, 0.35))
    m.turn("chest", x=1.5 * sway(3, 0.4), y=3 * sway(1, 0.1), z=2 * sway(1, 0.08))
    look = m.keys((0.45, 0.75, 0.9, 1.45, 1.85, 2.0, 2.6, 3.05), (0, 1.12, 1, 1, -1.12, -1, -1, 0))
    m.turn("head", x=1.8 * sway(3, 0.5), y=17 * look, z=-5 * look)
    for side, _ in SIDES:
        _arm(m, style, side, forward=3 * sway(3, 0.45), out=1.2 * sway(3, 0.4), elbow=5 * sway(3, 0.5) + 4)
    _stand(m)
    _jaw(m, 0.2 * style.roar * dip)
    for i, bone in enumerate(_tail(skeleton)):
        m.turn(bone, x=2 * sway(3, 0.4 + 0.1 * i), y=(5 + 2 * i) * m.wave(2, 0.12 * i))
    return m


def run(skeleton: Skeleton, style: Style) -> Motion:
    """On the spot: a planted foot goes back at the style's speed. The left foot lands first."""
    m, leg = Motion(skeleton, "run", style.cycle, _RUN_KEYS / style.cycle, style.speed), _leg(skeleton)
    travel = style.speed * style.cycle
    # A whole number of keys, so that the foot leaves the ground on one.
    planted = np.clip(round(style.stride * leg / travel * _RUN_KEYS), 2, _RUN_KEYS // 2) / _RUN_KEYS
    stride, low = planted * travel, planted + 0.25
    m.turn(
        "hips", x=0.4 * style.lean, y=-0.6 * style.twist * m.wave(1, -0.25), z=style.waddle * m.wave(1, -0.1)
    )
    m.move("hips", x=0.04 * leg * m.wave(1, -0.1), y=-style.bounce * leg * m.wave(2, low - 0.5))
    steps = {
        side: _step(m, style, side, (m.phase + (way < 0) / 2) % 1, planted, stride) for side, way in SIDES
    }
    m.move(
        "hips", y=-max(_crouch(m, side, ankle, 0.98)[down].max() for side, (ankle, _, down) in steps.items())
    )
    for side, (ankle, pitch, _) in steps.items():
        m.reach(f"foot.{side}", ankle, pitch=pitch)
    m.stretch("spine", -style.squash * m.wave(2, low - 0.42))
    m.turn("spine", x=0.6 * style.lean, z=-1.3 * style.waddle * m.wave(1, -0.05))
    m.turn("chest", x=2.5 * m.wave(2, low - 0.35), y=1.6 * style.twist * m.wave(1, -0.22))
    m.turn("head", x=-0.9 * style.lean + 4 * m.wave(2, low - 0.25), y=-0.7 * style.twist * m.wave(1, -0.18))
    for side, way in SIDES:
        elbow = style.elbow - 16 * way * m.wave(1, -0.12)
        _arm(m, style, side, forward=-style.arm_swing * way * m.wave(1, -0.22), out=3, elbow=elbow)
    _jaw(m, style.roar * (0.35 + 0.18 * m.wave(2, low - 0.2)))
    for i, bone in enumerate(_tail(skeleton)):
        m.turn(bone, x=6 * m.wave(2, low - 0.1 + 0.14 * i) - i, y=(7 + 2 * i) * m.wave(1, 0.13 * i - 0.1))
    return m


def slash(skeleton: Skeleton, style: Style) -> Motion:
    """The right hand comes over and across. The strike is all above the hips, so it layers over a run."""
    m, leg = Motion(skeleton, "slash", SLASH_SECONDS, 50), _leg(skeleton)

    def beats(wound: float, hit: float, through: float, lag: float = 0.0) -> np.ndarray:
        times = [min(time + lag, SLASH_SECONDS) if time else 0 for time in SLASH_BEATS]
        return m.keys(times, (0, wound, hit, through, -0.08 * through, 0))

    m.move("hips", y=leg * beats(-0.01, -0.1, -0.13), z=leg * beats(-0.05, 0.1, 0.12))
    m.turn("hips", y=beats(-5, 6, 9))
    m.stretch("spine", style.squash * beats(1.4, -0.6, -1.2))
    m.turn("spine", x=style.lunge * beats(-0.5, 0.7, 1), y=beats(-9, 9, 13))
    m.turn("chest", y=beats(-12, 12, 17), z=beats(-7, 3, 6))
    m.turn("head", x=beats(-4, -style.lunge - 8, -style.lunge - 5, 0.02), y=beats(14, -16, -22, 0.01))
    forward, out, across, elbow = (beats(*angles) for angles in zip(*style.strike, strict=True))
    _arm(m, style, "R", forward, out, elbow, across)
    swell = 1 + style.swell * beats(0.5, 1, 0.6)
    m.scale("hand.R", swell, swell, swell)
    m.turn("hand.R", x=beats(-25, 12, 25, 0.02))
    _arm(
        m,
        style,
        "L",
        forward=beats(14, -22, -30, 0.01),
        out=beats(-7, 0, 2),
        elbow=style.elbow * beats(0.7, 1, 1.2),
    )
    _stand(m)
    _jaw(m, style.roar * m.keys((0, 0.11, 0.26, SLASH_SECONDS), (0, 1, 0.9, 0)))
    for i, bone in enumerate(_tail(skeleton)):
        m.turn(bone, x=beats(-2, 6, 8, 0.012 * i), y=beats(6, -8, -13, 0.014 * i))
    return m


def _leg(skeleton: Skeleton) -> float:
    return skeleton.length("thigh.L", "shin.L", "foot.L")


def _tail(skeleton: Skeleton) -> list[str]:
    return list(takewhile(skeleton.__contains__, (f"tail.{i}" for i in count(1))))


def _jaw(m: Motion, degrees: np.ndarray) -> None:
    if "jaw" in m.skeleton:
        m.turn("jaw", x=degrees)


def _arm(
    m: Motion,
    style: Style,
    side: str,
    forward: ArrayLike,
    out: ArrayLike,
    elbow: ArrayLike,
    across: ArrayLike = 0,
) -> None:
    way, bone = dict(SIDES)[side], m.skeleton.offset(f"forearm.{side}")
    lowered = max(np.degrees(np.arctan2(abs(bone[0]), -bone[1])) - style.hang, 0)
    m.turn(
        f"upper_arm.{side}", np.negative(forward), np.multiply(across, -way), way * np.subtract(out, lowered)
    )
    m.hinge(f"forearm.{side}", np.cross(bone, (0, 0, 1)), elbow)


def _step(
    m: Motion, style: Style, side: str, phase: np.ndarray, planted: float, stride: float
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The ankle's place, the foot's pitch, and whether it is on the ground."""
    leg, down = _leg(m.skeleton), phase <= planted + 1e-9
    x, height, _ = m.skeleton[f"foot.{side}"]
    air = np.clip((phase - planted) / (1 - planted), 0, 1)
    # It leaves and meets the ground at the ground's speed, and makes up the whole cycle in between.
    z = (
        m.skeleton[f"thigh.{side}"][2]
        + 0.42 * stride
        + stride / planted * (air * air * (3 - 2 * air) - phase)
    )
    pitch = np.radians(np.sin(2 * np.pi * air) * (40 - 26 * air))
    lowest = np.maximum(*(leg * end * np.sin(pitch) for end in style.sole))
    y = height * np.cos(pitch) + np.hypot(lowest, style.lift * leg * np.sin(np.pi * air))
    return np.column_stack([np.full(len(y), x), y, z]), np.degrees(pitch), down


def _stand(m: Motion) -> None:
    """Keeps both feet where they rest, even on legs that were modelled straight."""
    drops = [_crouch(m, side, m.skeleton[f"foot.{side}"], 1) for side, _ in SIDES]
    m.move("hips", y=-np.max(drops, axis=0, initial=0))
    for side, _ in SIDES:
        m.reach(f"foot.{side}", m.skeleton[f"foot.{side}"])


def _crouch(m: Motion, side: str, ankle: np.ndarray, straightness: float) -> np.ndarray:
    """How far the hips must drop in each frame for the leg to reach the ankle."""
    x, y, z = (m.world(f"thigh.{side}")[1] - ankle).T
    return y - np.sqrt(np.maximum((straightness * _leg(m.skeleton)) ** 2 - x * x - z * z, 0))
