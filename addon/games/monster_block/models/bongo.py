"""Bongo: an orange gorilla who is mostly shoulders and fists, in a wrestler's trunks and cuffs."""

import numpy as np

from ....core.model import Model
from ....modelling.biped import Style
from ....modelling.clay import blob, limb
from ....modelling.outlines import circle
from ....modelling.palette import Paint, Palette
from ....modelling.rig import Motion, Skeleton
from ....modelling.shape import Shape, join, ramp
from ....modelling.solids import ball, box, cylinder, extrude, loft
from .monster import FACE_PAINTS, Eyes, dot, finish, spike, springing

HEIGHT = 4.5
PALETTE = Palette(
    "bongo",
    fur=Paint("#fb8a26", 0.65, shadow="#c2431a"),
    rust=Paint("#cf5219", 0.65, shadow="#8f2f16"),
    skin=Paint("#ffd9a6", 0.55, shadow="#d87f50"),
    cocoa=Paint("#6b3020", 0.6),
    teal=Paint("#1fa6a0", 0.55, shadow="#12606e"),
    yellow=Paint("#ffd53e", 0.4, shadow="#e09a20"),
    hazel=Paint("#b9702a", 0.3, shadow="#47210f"),
    **FACE_PAINTS,
)
EYES = Eyes((0.3, 3.69, 1.06), 0.27, splay=12, lid=56)
FIST = (1.68, 0.98, 1.02)
SKELETON = Skeleton(
    {
        "root": (None, (0, 0, 0)),
        "hips": ("root", (0, 1.35, -0.2)),
        "spine": ("hips", (0, 1.7, -0.15)),
        "chest": ("spine", (0, 2.4, -0.1)),
        "neck": ("chest", (0, 3.05, 0.2)),
        "head": ("neck", (0, 3.25, 0.45)),
        "jaw": ("head", (0, 3.2, 0.65)),
        "brow.L": ("head", (0.36, 4.03, 1.02)),
        "quiff": ("head", (0, 4.1, 0.5)),
        **EYES.bones,
        "upper_arm.L": ("chest", (1.25, 2.9, -0.05)),
        "forearm.L": ("upper_arm.L", (1.68, 2.06, 0.22)),
        "hand.L": ("forearm.L", (1.72, 1.4, 0.64)),
        "thigh.L": ("hips", (0.52, 1.35, -0.25)),
        "shin.L": ("thigh.L", (0.62, 0.82, 0.02)),
        "foot.L": ("shin.L", (0.66, 0.3, -0.25)),
    }
)
STYLE = Style(
    cycle=0.48,
    stride=1.0,
    bounce=0.08,
    sole=(-0.3, 0.85),
    lean=11,
    waddle=4,
    twist=8,
    arm_swing=34,
    elbow=64,
    strike=((125, -2, -2, 42), (66, -14, 0, -22), (30, -16, 16, 2)),
    swell=0.12,
    lunge=5,
    roar=30,
)


def build() -> Model:
    trunk = join(_body(), _head(), _leg().mirror())
    return finish("bongo", HEIGHT, trunk, _arm(), PALETTE, SKELETON, STYLE, _act)


def _act(m: Motion) -> None:
    EYES.act(m)
    m.turn("quiff", x=springing(m, 12))


def _star(radius: float) -> Shape:
    outline = circle(radius, 10)[:, ::-1] * np.tile((1, 0.52), 5)[:, None]
    return extrude(outline, 0.16, 0.025).paint("yellow")


def _body() -> Shape:
    clay = (
        blob((0, 1.42, -0.22), (0.82, 0.52, 0.72))
        .add(blob((0, 1.95, 0), (0.95, 0.72, 0.85)), 0.2)
        .add(blob((0, 2.7, -0.1), (1.25, 0.78, 0.9), 2.3), 0.25)
        .add(blob((0, 3.15, -0.05), (0.8, 0.55, 0.7)), 0.3)
        .add(blob((0.46, 2.55, 0.55), (0.52, 0.4, 0.38), 2.4).mirror(), 0.1)
    )
    skin = clay.shape(0.155).bind("hips").bind("spine", ramp((0, 1.4, 0), (0, 2.0, 0)))
    skin = skin.bind("chest", ramp((0, 1.9, 0), (0, 2.7, 0)))

    def waist(points: np.ndarray) -> np.ndarray:
        return points[:, 1] - 1.62 + 0.14 * points[:, 2]

    bib = (
        blob((0.42, 2.58, 0.9), (0.56, 0.45, 0.5)).mirror().add(blob((0, 1.9, 0.85), (0.62, 0.62, 0.5)), 0.1)
    )
    saddle = blob((0, 3.15, -0.6), (0.92, 0.85, 0.75)).add(blob((0, 2.3, -0.9), (0.3, 0.45, 0.5)), 0.35)
    trunks, top = skin.split(waist)
    belt = cylinder(1, 0.2, 0.05, 24).scale(0.93, 1, 0.86).turn(x=8).move(0, 1.63, -0.1)
    return join(
        trunks.paint("teal"),
        top.paint("fur").paint("skin", bib).paint("rust", saddle),
        (belt.paint("white") + _star(0.3).move(0, 1.56, 0.78))
        .bind("hips")
        .bind("spine", ramp((0, 1.4, 0), (0, 2, 0))),
        skin.stick(_star(0.42).move(z=-0.03), (0, 2.85, -1.0)),
    )


def _jaw_side(points: np.ndarray) -> np.ndarray:
    """Negative below the grin, which curls up at its corners."""
    x, y, z = points.T
    return np.maximum(y - 3.05 - 0.42 * x**2, 0.7 - z)


def _head() -> Shape:
    muzzle = blob((0, 3.13, 1.08), (0.66, 0.42, 0.52), 2.3)
    skull = blob((0, 3.55, 0.55), (0.8, 0.66, 0.7), 2.3).add(blob((0, 3.92, 0.42), (0.45, 0.36, 0.5)), 0.25)
    skull = skull.add(blob((0.6, 3.25, 0.6), (0.32, 0.3, 0.36)).mirror(), 0.15)
    mask = blob((0.29, 3.66, 1.12), (0.42, 0.44, 0.45)).mirror().add(muzzle.grow(0.09), 0.2)
    upper = skull.add(muzzle, 0.1).cut(_jaw_side, 0.1).add(blob((0, 3.44, 1.36), (0.27, 0.13, 0.18)), 0.08)
    head = upper.shape(0.108).bind("head")
    gums = muzzle.grow(-0.08)
    jaw = muzzle.grow(0.035).keep(_jaw_side, 0.1).shape(0.1).paint("skin").paint("mouth", gums)
    tusk = spike(0.2, 0.085).turn(x=-85).move(0.4, 3.1, 1.45).paint("white")
    tooth = box(0.19, 0.2, 0.08, 0.03).turn(y=10).move(0.1, 3.04, 1.48).paint("white")
    ear = ball(0.24, 0.27, 0.13, sides=12).paint("fur") + dot(0.15, 0.18).move(z=0.1).paint("skin")
    brow = loft([(0.14, 4.03, 1.08), (0.36, 4.05, 1.02), (0.58, 3.93, 0.93)], (0.075, 0.09, 0.06), 8, 2)
    details = join(
        (tooth + ear.turn(y=25).move(0.88, 3.66, 0.55)).bind("head"),
        tusk.bind("jaw"),
        brow.paint("cocoa").bind("brow.L"),
        head.stick(dot(0.075, 0.055).turn(z=25).paint("cocoa"), (0.12, 3.46, 1.52)),
    )
    quiff = [
        loft(
            [(0, 4.1, z), (0, 4.1 + 0.7 * size, z + 0.04), (0, 4.1 + size, z + 0.3)],
            (0.25, 0.17, 0.04),
            10,
            3,
        )
        for z, size in ((0.62, 0.28), (0.36, 0.44), (0.1, 0.3))
    ]
    return join(
        head.paint("fur").paint("skin", mask).paint("mouth", gums),
        (jaw + ball(0.25, 0.07, 0.26, sides=10).move(0, 3.05, 1.15).paint("tongue")).bind("jaw"),
        details.mirror(),
        join(quiff).paint("rust").bind("quiff"),
        EYES.shape("hazel", "skin", "cocoa"),
    )


def _up_the_shoulder(points: np.ndarray) -> np.ndarray:
    x, y, z = points.T
    return y - 2.02 - 0.55 * x - 0.35 * (z + 0.05) ** 2


def _arm() -> Shape:
    shoulder, elbow, wrist = (SKELETON[f"{bone}.L"] for bone in ("upper_arm", "forearm", "hand"))
    forearm = wrist - elbow
    clay = blob(shoulder, 0.64).add(limb([shoulder, elbow], (0.5, 0.42)), 0.15)
    clay = clay.add(limb([elbow, elbow + 0.6 * forearm], (0.42, 0.52)), 0.1)
    arm = clay.shape(0.19).paint("fur").bind("upper_arm.L")
    arm = arm.bind("forearm.L", ramp(elbow + np.array([0, 0.35, 0]), elbow + 0.35 * forearm))
    for height in (0, 0.3):
        arm = arm.stripe("rust", lambda p, height=height: _up_the_shoulder(p) - height, 0.15)
    cuff = cylinder(0.56, 0.34, 0.08, 18, 2).paint("teal")
    cuff += dot(0.09, sides=8).move(z=0.57).paint("yellow").around(6)
    # The fist is drawn with its knuckles down and its back outward.
    finger = loft([(0.26, -0.12, 0), (0.2, -0.42, 0), (-0.3, -0.4, 0)], (0.18, 0.19, 0.17), 8, 3)
    fist = join(
        ball(0.52, 0.46, 0.6, 2.8, 14).move(0.03, 0.02),
        finger.at([(0, 0.04 * abs(i), 0.29 * i) for i in (-1.5, -0.5, 0.5, 1.5)]),
        loft([(-0.05, 0.15, 0.42), (-0.32, -0.02, 0.58), (-0.5, -0.22, 0.34)], (0.24, 0.2, 0.16), 8, 3),
    )
    return join(
        arm,
        cuff.turn(x=-36).move(*wrist).bind("forearm.L"),
        fist.scale(1.1).paint("skin").turn(y=-40).turn(x=-40).move(*FIST).bind("hand.L"),
    )


def _leg() -> Shape:
    joints = [SKELETON[f"{bone}.L"] for bone in ("thigh", "shin", "foot")]
    leg = (
        loft(joints, (0.46, 0.41, 0.3), 12, 3, 0.5)
        .bind("thigh.L")
        .bind("shin.L", ramp((0, 1.05, 0), (0, 0.6, 0)))
    )
    leg = (
        leg.bind("foot.L", ramp((0, 0.6, 0), (0, 0.25, 0)))
        .paint("fur")
        .paint("teal", lambda p: 0.98 - p[:, 1] + 0.4 * p[:, 2])
    )
    toes = [
        ball(size, size, 0.2, sides=8).move(x, size, z)
        for x, z, size in ((0.42, 0.48, 0.16), (0.69, 0.53, 0.135), (0.92, 0.45, 0.12))
    ]
    return leg + join(ball(0.4, 0.2, 0.58, 2.6).move(0.67, 0.2, -0.02), toes).paint("skin").bind("foot.L")
