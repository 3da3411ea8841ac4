"""Bolt: a friendly blue wind-up robot with a screen for a face, heavy gauntlets and heavier boots."""

from ....core.model import Model
from ....modelling.biped import OVERARM, SIDES, Style
from ....modelling.outlines import circle, rectangle, rounded
from ....modelling.palette import Paint, Palette
from ....modelling.rig import Motion, Skeleton
from ....modelling.shape import Shape, join, ramp
from ....modelling.solids import ball, box, cylinder, extrude, lathe, loft, torus
from .monster import FACE_PAINTS, blink, dot, finish, fury, glance, springing

HEIGHT = 4.9
PALETTE = Palette(
    "bolt",
    blue=Paint("#3f95ea", 0.45, shadow="#23489e"),
    navy=Paint("#27427e", 0.5, shadow="#1a2752"),
    cream=Paint("#fff4da", 0.5, shadow="#b9b4b4"),
    steel=Paint("#aab8cc", 0.4, 0.2, shadow="#56628a"),
    yellow=Paint("#ffcd30", 0.4, shadow="#e08a1c"),
    coral=Paint("#ff6a4a", 0.45, shadow="#c23a34"),
    screen=Paint("#12203f", 0.35),
    beam=Paint("#62ecff", 0.4, glow=0.7, shadow="#3fc0f0"),
    bulb=Paint("#ff7a50", 0.3, glow=0.4),
    **FACE_PAINTS,
)
EYE = (0.42, 3.91, 0.8)
SMILE = (0, 3.62, 0.79)
KEY = (0, 2.45, -0.8)
SKELETON = Skeleton(
    {
        "root": (None, (0, 0, 0)),
        "hips": ("root", (0, 1.55, 0)),
        "spine": ("hips", (0, 1.75, 0)),
        "chest": ("spine", (0, 2.05, 0)),
        "key": ("chest", KEY),
        "neck": ("chest", (0, 3.0, 0)),
        "head": ("neck", (0, 3.2, 0)),
        "jaw": ("head", (0, 3.3, -0.1)),
        "smile": ("head", SMILE),
        "antenna": ("head", (0, 4.45, 0)),
        "brow.L": ("head", (0.39, 4.24, 0.8)),
        "lid.L": ("head", EYE),
        "eye.L": ("lid.L", EYE),
        "upper_arm.L": ("chest", (1.2, 2.7, 0)),
        "forearm.L": ("upper_arm.L", (1.52, 2.0, -0.05)),
        "hand.L": ("forearm.L", (1.62, 1.3, 0.3)),
        "thigh.L": ("hips", (0.52, 1.55, 0)),
        "shin.L": ("thigh.L", (0.6, 0.98, 0.17)),
        "foot.L": ("shin.L", (0.66, 0.36, 0)),
    }
)
STYLE = Style(
    cycle=0.52,
    stride=1.0,
    sole=(-0.46, 0.72),
    lean=11,
    waddle=4,
    arm_swing=45,
    elbow=55,
    squash=0.035,
    strike=((135, 15, -4, 30), *OVERARM[1:]),
    lunge=11,
    roar=26,
)
LIGHTNING = [(0.1, 0.36), (-0.22, -0.06), (-0.03, -0.06), (-0.1, -0.36), (0.22, 0.08), (0.03, 0.08)]


def build() -> Model:
    trunk = join(_body(), _key(), _head(), _leg().mirror())
    return finish("bolt", HEIGHT, trunk, _arm(), PALETTE, SKELETON, STYLE, _act)


def _act(m: Motion) -> None:
    m.turn("key", z=360 * m.phase)
    m.turn("antenna", x=springing(m, 20))
    # His head pops up on its hose to roar, which leaves the jaw room to drop.
    m.move("head", y=0.26 * fury(m))
    m.scale("smile", 1 - 0.9 * fury(m) ** 2, 1 - 0.9 * fury(m) ** 2)
    for side, _ in SIDES:
        m.scale(f"lid.{side}", 1 + 0.12 * blink(m), (1 - 0.88 * blink(m)) * (1 - 0.3 * fury(m)))
        m.move(f"eye.{side}", x=0.06 * glance(m))


def _plate(width: float, height: float, corner: float, depth: float = 0.1) -> Shape:
    return extrude(rounded(rectangle(width, height), corner, 4), depth, min(0.03, corner / 4))


def _disc(radius: float, depth: float, sides: int = 16) -> Shape:
    """Facing +Z."""
    return cylinder(radius, depth, min(0.05, depth / 3), sides).turn(x=90)


def _bellows(radius: float, length: float, ribs: int) -> Shape:
    """A ribbed hose from the origin along +Z."""
    step = length / ribs
    profile = [
        (radius - 0.07 * abs(u) ** 2, (i + 0.5 + 0.47 * u) * step)
        for i in range(ribs)
        for u in (-1, -0.45, 0.45, 1)
    ]
    return lathe(profile, 14).turn(x=90).paint("steel")


def _body() -> Shape:
    barrel = box(1.65, 1.2, 1.4, 0.36, 4, 0.35).taper(1.2, 1.05).move(y=2.48).paint("blue")
    chest = join(
        barrel,
        _plate(1.16, 0.72, 0.26, 0.2).move(0, 2.46, 0.68).paint("cream"),
        _disc(0.33, 0.12, 20).move(0, 2.46, 0.79).paint("navy"),
        extrude(LIGHTNING, 0.1, 0.012).scale(0.85).move(0, 2.46, 0.87).paint("yellow"),
        dot(0.06).at([(0.44, 2.58, 0.78), (-0.44, 2.36, 0.78)]).paint("coral"),
        dot(0.06).at([(-0.44, 2.58, 0.78), (0.44, 2.36, 0.78)]).paint("beam"),
        _plate(1.16, 0.8, 0.2, 0.24).move(0, 2.46, -0.72).paint("navy"),
        dot(0.055, sides=6).at([(x, y, -0.84) for x in (-0.44, 0.44) for y in (2.2, 2.72)]).paint("steel"),
        cylinder(0.55, 0.14, 0.05).move(y=3.07).paint("navy"),
    )
    hips = join(
        box(1.78, 0.46, 1.04, 0.2, 3).move(y=1.53).paint("navy"),
        _plate(0.36, 0.22, 0.08).move(0, 1.54, 0.52).paint("yellow"),
    )
    waist = _bellows(0.6, 0.36, 2).turn(x=-90).scale(1, 1, 0.85).move(y=1.62)
    return join(
        chest.bind("chest"),
        hips.bind("hips"),
        waist.bind("hips").bind("chest", ramp((0, 1.65, 0), (0, 2.05, 0))),
    )


def _key() -> Shape:
    wing = extrude(circle(0.38, 16), 0.17, 0.05, [circle(0.15, 12)]).turn(x=90).move(0.39, 0, -0.72)
    stem = _disc(0.12, 0.86, 10).move(z=-0.43) + _disc(0.24, 0.2)
    return (wing.mirror() + stem).move(*KEY).paint("yellow").bind("key")


def _head() -> Shape:
    shell = (
        box(2.04, 1.28, 1.52, 0.34, 4, 0.4)
        .move(y=3.88)
        .paint("blue")
        .stripe("cream", lambda p: p[:, 0], 0.36)
    )
    ear = join(_disc(0.38, 0.2).paint("cream"), _disc(0.24, 0.2).move(z=0.1).paint("coral"))
    window = rounded(rectangle(1.56, 0.86), 0.3, 4)
    head = join(
        shell,
        extrude(rounded(rectangle(1.78, 1.06), 0.38, 4), 0.44, 0.045, [window], 2)
        .move(0, 3.9, 0.63)
        .paint("cream"),
        _plate(1.66, 0.94, 0.32).move(0, 3.9, 0.74).paint("screen"),
        ear.turn(y=90).move(1.02, 3.86).mirror(),
        box(0.9, 0.08, 0.08, 0.03).at([(0, y, -0.75) for y in (3.7, 3.86, 4.02)]).paint("navy"),
        box(1.2, 0.3, 0.8, 0.1).move(0, 3.25, -0.05).paint("screen"),
        cylinder(0.2, 0.12, 0.04, 12).move(y=4.54).paint("navy"),
        dot(0.09, 0.045).move(0.6, 3.61, 0.79).mirror().paint("bulb"),
    )
    jaw = join(
        box(1.5, 0.28, 1.15, 0.13, 2).move(0, 3.17, 0.2).paint("steel"),
        box(0.2, 0.2, 0.1, 0.035).at([(x, 3.34, 0.6) for x in (-0.46, -0.23, 0, 0.23, 0.46)]).paint("white"),
        box(1.0, 0.06, 0.6, 0.025).move(0, 3.3, 0.24).paint("coral"),
    )
    antenna = cylinder(0.04, 0.3, 0.01, 8).move(y=4.65).paint("steel") + ball(0.15, sides=12).move(
        y=4.86
    ).paint("bulb")
    eye = join(
        ball(0.22, 0.04, 0.25, 2.3, 20).turn(x=90).paint("beam").bind("lid.L"),
        (
            dot(0.125, 0.15, 14).move(-0.02, 0, 0.03).paint("screen")
            + dot(0.045, sides=8).move(0.03, 0.07, 0.07).paint("glint")
        ).bind("eye.L"),
    )
    brow = loft([(0.24, 4.2, 0.8), (0.39, 4.23, 0.8), (0.54, 4.19, 0.8)], 0.033, 6, 2).paint("beam")
    grin = [(-0.2, 0.05), (-0.15, -0.05), (-0.06, -0.1), (0.06, -0.1), (0.15, -0.05), (0.2, 0.05), (0, 0.02)]
    smile = extrude(grin, 0.05, 0.01).move(*SMILE).paint("beam").bind("smile")
    neck = _bellows(0.38, 0.5, 2).turn(x=-90).move(0, 2.78, -0.1).bind("head")
    return join(
        neck,
        smile,
        head.bind("head"),
        jaw.bind("jaw"),
        antenna.bind("antenna"),
        (eye.move(*EYE) + brow.bind("brow.L")).mirror(),
    )


def _arm() -> Shape:
    shoulder, elbow, wrist = (SKELETON[f"{bone}.L"] for bone in ("upper_arm", "forearm", "hand"))
    pad = ball(0.5, square=2.3, sides=20).paint("blue").stripe("yellow", lambda p: p[:, 1], 0.18)
    pad = pad.turn(z=-25).move(*shoulder).move(0.06, 0.04)
    # The forearm and hand are drawn along +Z, the back of the hand towards +X.
    gauntlet = join(
        ball(0.3, sides=12).paint("steel"),
        lathe([(0.33, 0.1), (0.46, 0.34), (0.5, 0.7)], 18, 0.07, 2).turn(x=90).paint("blue"),
        torus(0.45, 0.09, 18, 6).turn(x=90).move(z=0.7).paint("cream"),
        dot(0.1).turn(y=90).move(0.47, 0, 0.43).paint("beam"),
    )
    finger = loft([(0.16, 0, 0.2), (0.25, 0, 0.5), (0.0, 0, 0.7)], (0.15, 0.15, 0.135), 8, 3)
    hand = join(
        ball(0.35, 0.42, 0.32, 2.8, 12).move(z=0.13).paint("steel"),
        _disc(0.43, 0.2).move(z=0.02).paint("navy"),
        finger.at([(0, y, 0) for y in (-0.28, 0, 0.28)]).paint("steel"),
        finger.scale(0.9).turn(z=160).move(-0.08, 0.08, -0.08).paint("steel"),
    )
    return join(
        (pad + _bellows(0.31, 0.38, 2).aim(shoulder - elbow).move(*elbow)).bind("upper_arm.L"),
        gauntlet.aim(wrist - elbow).move(*elbow).bind("forearm.L"),
        hand.aim(wrist - elbow).move(*wrist).bind("hand.L"),
    )


def _leg() -> Shape:
    hip, knee, ankle = (SKELETON[f"{bone}.L"] for bone in ("thigh", "shin", "foot"))
    shin = join(
        ball(0.3, sides=12).move(*knee).paint("steel"),
        lathe([(0.47, 0), (0.44, 0.3), (0.35, 0.55)], 16, 0.07, 2).turn(x=12).move(*ankle).paint("blue"),
        ball(0.23, 0.22, 0.13, 2.6, 12).move(*knee).move(0, -0.02, 0.3).paint("yellow"),
    )
    boot = join(
        box(0.98, 0.44, 1.3, 0.21, 3, 0.5).move(y=0.29).paint("blue").paint("cream", lambda p: 0.3 - p[:, 2]),
        _plate(1.06, 1.4, 0.3, 0.17).turn(x=90).move(y=0.085).paint("navy"),
    )
    return join(
        _bellows(0.33, 0.56, 3).aim(knee - hip).move(*hip).bind("thigh.L"),
        shin.bind("shin.L"),
        boot.move(ankle[0], 0, 0.16).bind("foot.L"),
    )
