"""The conjuror's glove that holds the toy revolver, whatever model is in its slot."""

import math
from typing import Any

import numpy as np

from .....modelling.shape import Shape, join
from .....modelling.solids import ball, lathe, loft
from .....play.stage.motion import smooth
from .....play.stage.stage import Stage
from .revolver_flag import CREAM, RED, YELLOW, attached

KID, UNDERSIDE, SEAM, SLEEVE = "#f2e6d0", "#d3bda0", "#b89c80", "#252c4a"
ARM = 1.1  # metres, which is out of any picture
WRIST = math.radians(30)  # up from the barrel's line, so that the arm is about level
REACHING = 0.25  # the share of a lift in which the hand arrives


def _glove() -> Shape:
    """Round a grip at the origin. It is seen from both sides, so it is alike on both."""
    finger = loft(
        [(0.022, 0, -0.02), (0.027, 0, 0.008), (0.015, 0, 0.027), (0, 0, 0.031)], [0.0095] * 4, 8, 2
    )
    fingers = finger.at([(0, y, 0.35 * y) for y in (0.008, -0.012, -0.032)])
    forefinger = loft([(0.02, 0.022, -0.012), (0.024, 0.028, 0.028), (0.008, 0.016, 0.064)], 0.009, 8, 3)
    palm = ball(0.033, 0.042, 0.036, 2.5, 14).turn(x=16).move(0, -0.004, -0.026)
    seam = loft([(0.0325, 0, -0.018), (0.0315, 0, -0.034), (0.026, 0, -0.05)], 0.0013, 4, 2).paint(SEAM)
    hand = ((fingers + forefinger).mirror() + palm).paint(KID)
    hand = hand.paint(UNDERSIDE, lambda _, up=hand.normals[:, 1]: up + 0.3)  # no lamp parts the fingers
    return hand + seam.at([(0, y, 0) for y in (0.01, -0.003, -0.016)]).mirror()


def _arm() -> Shape:
    """From the wrist, which is at the origin."""
    arm = join(
        lathe([(0.012, 0.022), (0.025, 0.04), (0.024, 0.066), (0.033, 0.078), (0.03, 0.084)], 14).paint(KID),
        lathe([(0.031, 0.08), (0.033, 0.112)], 14).paint(CREAM),
        ball(0.003, 0.006, 0.006, sides=8).move(0.033, 0.097).paint(YELLOW).mirror(),
        lathe([(0.038, 0.11), (0.04, 0.122)], 14).paint(RED),
        lathe([(0.039, 0.12), (0.046, 0.3), (0.05, ARM)], 14).paint(SLEEVE),
        ball(0.003, 0.005, 0.005, sides=6)
        .at([(0.041, y, -0.012) for y in (0.14, 0.158)])
        .paint(YELLOW)
        .mirror(),
    )
    return arm.move(y=-0.04).turn(x=math.degrees(WRIST) - 90)


class Glove:
    def __init__(self, stage: Stage, gun: Any) -> None:
        self._stage, self.thing = stage, attached(stage, "glove", _glove, gun, smooth=True)
        self.arm, self._grip = attached(stage, "arm", _arm, gun, smooth=True), (0.0, 0.0)

    def fit(self, points: np.ndarray) -> None:
        """The grip is the lower part of the gun's back quarter."""
        back = points[points[:, 2] <= points[:, 2].min() + np.ptp(points[:, 2]) / 4]
        low, height = back[:, 1].min(), np.ptp(back[:, 1])
        grip = back[back[:, 1] <= low + height / 2, 2]
        self._grip = float(low + 0.34 * height), float(grip.min() + grip.max()) / 2

    def reach(self, lift: float, bent: float) -> None:
        """It slides in along its arm, which stays level while the wrist is `bent` up by so many radians."""
        (y, z), away = self._grip, 0.6 * (1 - smooth(lift / REACHING))
        at = 0.0, y + away * math.sin(WRIST), z - away * math.cos(WRIST)
        self._stage.place(self.thing, at, size=float(lift > 0))
        self._stage.place(self.arm, (0.0, at[1] + 0.002, at[2] - 0.036), 0.0, float(lift > 0), (0.0, bent))
