"""Munch: a pot-bellied green dinosaur with a round snout, a toothy grin and a long, spiny tail."""

import numpy as np

from ....core.model import Model
from ....modelling.biped import SIDEARM, Style
from ....modelling.clay import blob, limb
from ....modelling.outlines import spline
from ....modelling.palette import Paint, Palette
from ....modelling.rig import Skeleton
from ....modelling.shape import Shape, join, ramp
from ....modelling.solids import ball, loft
from .monster import FACE_PAINTS, Eyes, dot, finish, spike

HEIGHT = 5.6
PALETTE = Palette(
    "munch",
    green=Paint("#6cc24a", 0.55, shadow="#2c7d45"),
    moss=Paint("#3f9c46", 0.55, shadow="#1f6540"),
    pine=Paint("#1f5c38", 0.6),
    cream=Paint("#fff0c4", 0.55, shadow="#dcae72"),
    crease=Paint("#e8c688", 0.6, shadow="#c79a60"),
    orange=Paint("#ff9430", 0.5, shadow="#e0501c"),
    blush=Paint("#f9a47c", 0.6, shadow="#e0805c"),
    amber=Paint("#f0a020", 0.3, shadow="#7a3510"),
    **FACE_PAINTS,
)
EYES = Eyes((0.54, 4.85, 0.68), 0.41, splay=22, lid=62)
TAIL = [(0, 1.7, -0.5), (0, 1.2, -1.45), (0, 1.0, -2.2), (0, 1.15, -2.85), (0, 1.55, -3.25)]
SKELETON = Skeleton(
    {
        "root": (None, (0, 0, 0)),
        "hips": ("root", (0, 1.65, 0)),
        "spine": ("hips", (0, 2.1, 0)),
        "chest": ("spine", (0, 2.75, 0.05)),
        "neck": ("chest", (0, 3.3, 0.05)),
        "head": ("neck", (0, 3.7, 0.1)),
        "jaw": ("head", (0, 3.95, 0.2)),
        "brow.L": ("head", (0.58, 5.3, 0.57)),
        **EYES.bones,
        "upper_arm.L": ("chest", (0.8, 2.92, 0.25)),
        "forearm.L": ("upper_arm.L", (1.2, 2.5, 0.45)),
        "hand.L": ("forearm.L", (1.22, 2.42, 0.98)),
        "thigh.L": ("hips", (0.88, 1.7, 0)),
        "shin.L": ("thigh.L", (0.95, 1.05, 0.3)),
        "foot.L": ("shin.L", (0.98, 0.42, -0.05)),
        **{f"tail.{i}": (f"tail.{i - 1}" if i > 1 else "hips", at) for i, at in enumerate(TAIL[:-1], 1)},
    }
)
STYLE = Style(
    cycle=0.5,
    sole=(-0.3, 0.95),
    lean=15,
    waddle=5,
    arm_swing=38,
    elbow=10,
    squash=0.06,
    strike=SIDEARM,
    swell=0.7,
    lunge=12,
    roar=34,
)


def build() -> Model:
    trunk = join(_body(), _head(), _leg().mirror())
    return finish("munch", HEIGHT, trunk, _arm(), PALETTE, SKELETON, STYLE, EYES.act)


def _fin(size: float) -> Shape:
    return (
        spike(size, 0.24 * size + 0.04, 0.55 * size, sides=10)
        .paint("orange")
        .shade(ramp((0, 0, -size), (0, 0, size)))
    )


def _body() -> Shape:
    clay = (
        blob((0, 1.9, 0.12), (1.18, 1.1, 1.15))
        .add(limb([(0, 2.65, 0.08), (0, 3.45, -0.1)], (0.86, 0.6)), 0.3)
        .add(limb(spline(TAIL, 2), spline((0.78, 0.55, 0.39, 0.27, 0.17), 2)), 0.3)
    )
    skin = clay.shape(0.175).bind("hips").bind("spine", ramp((0, 1.5, -0.2), (0, 2.5, 0)))
    skin = skin.bind("chest", ramp((0, 2.3, 0), (0, 3.1, 0))).bind("head", ramp((0, 3.2, 0), (0, 3.9, 0)))
    for i, (joint, way) in enumerate(zip(np.array(TAIL[:-1]), np.gradient(TAIL, axis=0), strict=False), 1):
        joint[2] -= 0.4 * (i == 1)
        skin = skin.bind(f"tail.{i}", ramp(joint - way * (0, 0.2, 0.55), joint + way * (0, 0.2, 0.55)))
    belly, back = skin.paint("green").split(blob((0, 2.15, 1.05), (0.9, 1.45, 1.0)))
    belly = belly.paint("cream")
    for y in (1.4, 1.85, 2.3, 2.75):
        belly = belly.stripe("crease", lambda p, y=y: p[:, 1] - y - 0.16 * p[:, 0] ** 2, 0.05)
    fins = [
        skin.stick(_fin(size), (0, y, z), (0, np.sin(np.radians(rise)), -np.cos(np.radians(rise))))
        for y, z, size, rise in (
            (3.25, -0.65, 0.62, 18),
            (2.65, -0.92, 0.72, 32),
            (2.13, -1.35, 0.64, 48),
            (1.7, -1.85, 0.52, 64),
            (1.42, -2.32, 0.42, 85),
            (1.42, -2.74, 0.32, 108),
            (1.52, -3.04, 0.22, 122),
        )
    ]
    spots = [
        skin.stick(dot(size).paint("moss"), place)
        for place, size in (
            ((0.52, 2.95, -0.5), 0.15),
            ((0.62, 2.5, -0.68), 0.2),
            ((0.85, 2.62, -0.3), 0.1),
            ((0.52, 1.85, -1.25), 0.17),
            ((0.38, 1.42, -1.8), 0.13),
            ((0.29, 1.22, -2.3), 0.09),
        )
    ]
    return join(belly, back, fins, join(spots).mirror())


def _jaw_side(points: np.ndarray) -> np.ndarray:
    """Negative below the grin, which curls up towards the cheeks."""
    x, y, z = points.T
    return np.maximum(y - 3.76 - 0.24 * x**2 - 0.2 * np.maximum(1.35 - z, 0) ** 2, 0.3 - z)


def _head() -> Shape:
    skull = (
        blob((0, 4.35, 0.12), (1.08, 0.9, 0.95), 2.2)
        .add(blob((0, 4.08, 1.08), (0.98, 0.52, 0.85), 2.5), 0.25)
        .add(blob((0, 3.68, 0.85), (0.88, 0.42, 0.95), 2.3), 0.1)
    )
    upper = (
        skull.cut(_jaw_side, 0.14)
        .add(blob((0.8, 4.14, 0.25), (0.4, 0.38, 0.44)).mirror(), 0.15)
        .add(blob((0.52, 4.86, 0.46), 0.46).mirror(), 0.15)
        .add(blob((0.38, 4.46, 1.55), (0.2, 0.16, 0.22)).mirror(), 0.15)
    )
    head = upper.shape(0.135).paint("green").bind("head")
    gums = skull.grow(-0.1)
    jaw = (
        skull.grow(-0.03)
        .keep(lambda p: _jaw_side(p) - 0.04, 0.26)
        .add(blob((0, 3.62, 0.3), (0.55, 0.34, 0.4)), 0.1)
    )
    jaw = jaw.shape(0.125).paint("cream").paint("mouth", skull.grow(-0.16))
    teeth = [
        spike(size, 0.115, 0.075).turn(x=90).turn(y=turn).move(x, y, z)
        for x, y, z, size, turn in (
            (0.25, 3.83, 1.77, 0.17, 10),
            (0.61, 3.91, 1.62, 0.28, 45),
            (0.89, 4.0, 1.2, 0.21, 80),
        )
    ]
    horn = spike(0.62, 0.21, hook=-0.25, sides=10).paint("cream")
    brow = loft([(0.33, 5.32, 0.62), (0.58, 5.35, 0.57), (0.83, 5.21, 0.48)], (0.07, 0.085, 0.055), 8, 2)
    details = join(
        join(teeth).paint("white").bind("head"),
        brow.paint("moss").bind("brow.L"),
        head.stick(horn, (0.62, 5.08, -0.15), (0.5, 1, -0.15)),
        head.stick(dot(0.085, 0.065).paint("pine"), (0.41, 4.55, 1.7)),
        head.stick(dot(0.2, 0.15, 12).paint("blush"), (1.12, 4.27, 0.48)),
        head.stick(dot(0.16).paint("moss"), (0.58, 4.68, -0.58)),
        head.stick(dot(0.1).paint("moss"), (0.8, 4.4, -0.47)),
    )
    return join(
        head.paint("mouth", gums),
        (jaw + ball(0.4, 0.11, 0.5, sides=14).move(0, 3.8, 1.0).paint("tongue")).bind("jaw"),
        details.mirror(),
        EYES.shape("amber", "green", "pine"),
        head.stick(_fin(0.38), (0, 5.2, 0.0), (0, 1, -0.2)),
        head.stick(_fin(0.48), (0, 4.95, -0.55), (0, 0.8, -0.7)),
        head.stick(_fin(0.52), (0, 4.3, -0.8), (0, 0.15, -1)),
    )


def _arm() -> Shape:
    shoulder, elbow, wrist = (SKELETON[f"{bone}.L"] for bone in ("upper_arm", "forearm", "hand"))
    arm = loft(
        [shoulder, elbow, wrist, wrist + np.array([0, -0.02, 0.18])], (0.34, 0.28, 0.27, 0.31), 14, 3, 0.8
    )
    arm = arm.paint("green").bind("upper_arm.L").bind("forearm.L", ramp((1.0, 2.75, 0.25), (1.25, 2.45, 0.7)))
    claw = spike(0.28, 0.11, hook=-0.35).paint("cream")
    claws = [claw.turn(10, 32 * i).move(1.22 + 0.16 * i, 2.4, 1.34 - 0.06 * abs(i)) for i in (-1, 0, 1)]
    return join(arm.bind("hand.L", ramp((0, 0, 0.8), (0, 0, 1.15))), join(claws).bind("hand.L"))


def _leg() -> Shape:
    toes = [(1.02 + 0.36 * i, 0.23, 0.82 - 0.1 * abs(i)) for i in (-1, 0, 1)]
    clay = blob((1.02, 0.24, 0.25), (0.56, 0.38, 0.72), 2.4)
    for toe in toes:
        clay = clay.add(blob(toe, (0.22, 0.25, 0.28)), 0.06)
    clay = clay.add(limb([(0.95, 1.0, 0.1), (0.98, 0.5, 0)], 0.4), 0.2)
    clay = clay.add(blob((0.86, 1.42, 0.05), (0.56, 0.68, 0.68)), 0.2).keep(lambda p: -p[:, 1], 0.08)
    leg = clay.shape(0.16).paint("green").bind("thigh.L").bind("shin.L", ramp((0, 1.35, 0), (0, 0.8, 0)))
    leg = leg.bind("foot.L", ramp((0, 0.9, 0), (0, 0.45, 0.08)))
    claw = spike(0.28, 0.17, 0.15, hook=-0.2).paint("cream").bind("foot.L")
    return join(
        leg,
        (claw.turn(y=14 * (i - 1)).move(x + 0.04 * (i - 1), y, z + 0.22) for i, (x, y, z) in enumerate(toes)),
        leg.stick(dot(0.17).paint("moss"), (1.33, 1.68, -0.15)),
        leg.stick(dot(0.1).paint("moss"), (1.4, 1.5, 0.2)),
    )
