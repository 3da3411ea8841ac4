"""How the robot holds itself: in each posture, at each charge, and reaching with its mouth."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from .intent import Disc, Point, Posture
from .motion import clamp, euler, minus, turned
from .skeleton import Leg, Skeleton

SLACK = 0.86  # of a leg's length: the tallest it stands, so that there is some left to stride with
LYING = 0.27  # likewise, a hip's height over its foot when that end is down
SKULL = 0.7  # the radius of a ball round the head, as a share of its length
CRANED = -0.3  # the neck at its highest, to keep the head out of something
CHIN = 0.25  # the mouth's height asleep, as a share of the head's length


class Stance(NamedTuple):
    """Lengths are shares of a leg's; angles are radians, and positive for nose down."""

    front: float = 0.0  # how far the shoulders are let down: 0 standing, 1 lying
    rear: float = 0.0
    ahead: float = 0.0  # the trunk
    front_feet: float = 0.0  # ahead
    rear_feet: float = 0.0
    spread: float = 0.0
    neck: float = 0.0  # against the level
    head: float = 0.0
    tail: float = 0.0  # up
    antenna: float = 0.0  # forward
    pace: float = 1.0  # of its speed
    heed: float = 1.0  # how much of the way the head turns to what it watches


STANCES: dict[Posture, Stance] = {
    "stand": Stance(),
    "sit": Stance(-0.06, 0.95, -0.1, -0.1, neck=-0.25, tail=0.65, pace=0.0),
    "crouch": Stance(
        0.55, 0.42, spread=0.03, neck=0.3, head=0.1, tail=0.35, antenna=-0.6, pace=0.0, heed=0.0
    ),
    "brace": Stance(0.42, 0.2, 0.06, -0.06, -0.24, 0.08, 0.55, 0.1, 0.3, -0.35, pace=0.45, heed=0.5),
    "peer": Stance(0.45, -0.05, 0.16, 0.0, 0.04, 0.03, 0.85, 0.55, 0.4, 0.3, pace=0.4, heed=0.6),
    "fold": Stance(1.0, 1.0, neck=1.32, head=0.26, tail=-0.35, antenna=0.75, pace=0.0, heed=0.0),
}
SKID = Stance(0.12, 0.5, -0.1, 0.42, 0.14, 0.07, -0.25, 0.0, 0.7, 0.2)
LIMP = Stance(0.3, 0.3, neck=0.9, head=0.6, tail=-0.6, antenna=0.75, pace=0.0, heed=0.0)  # carried, flat
STAGGERED = Stance(0.22, 0.22, spread=0.03, neck=0.1, antenna=-0.3, heed=0.4)
HELD = Stance(-0.15, 0.2, neck=0.15, head=0.1, tail=-0.3, pace=0.0)
PAW = Stance(-0.04, 0.16, -0.05, neck=0.1, tail=0.3, pace=0.3)


class Charge(NamedTuple):
    pace: float
    sag: float  # as a Stance's `front`
    neck: float
    tail: float
    antenna: float
    wobble: float
    spring: float  # how high it steps and bounces
    wag: float
    lens: float


CHARGES = (
    Charge(0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.6, 0.0, 0.0),
    Charge(0.52, 0.27, 0.78, -0.55, 0.6, 0.8, 0.5, 0.0, 0.5),
    Charge(0.64, 0.17, 0.52, -0.38, 0.38, 0.55, 0.62, 0.0, 0.68),
    Charge(0.82, 0.07, 0.26, -0.18, 0.15, 0.15, 0.82, 0.0, 0.85),
    Charge(1.0, 0.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 1.0),
    Charge(1.15, -0.05, -0.34, 0.3, -0.08, 0.0, 1.3, 0.42, 1.15),
)


def stooped(depth: float) -> Stance:
    """Reaching with the mouth: 0 is standing, 1 is down to the ground or beyond, and under 0 is up."""
    if depth < 0:
        return Stance(0.1 * depth, -0.6 * depth, neck=0.6 * depth, head=0.7 * depth, pace=0.6, heed=0.0)
    # The head stays level for as long as it can, so that what it holds does too.
    head = 1.05 * depth**2.5
    front, rear = 0.8 * depth, 0.14 * depth
    return Stance(
        front, rear, -0.06 * depth, 0.0, 0.0, 0.09 * depth, 1.6 * depth, head, 0.3 * depth, 0, 0.6, 0
    )


class Build:
    """What stances come to, in metres, on one skeleton."""

    def __init__(self, skeleton: Skeleton, mouth: Point) -> None:
        self.skeleton, self.leg = skeleton, skeleton.leg
        self.centre = skeleton.bones["body"]
        self.mouth = minus(mouth, skeleton.bones["head"])
        legs = skeleton.legs
        self._ends = [(legs[i].hip[2] + legs[i + 1].hip[2]) / 2 for i in (0, 2)]
        self.wheelbase = max(self._ends[0] - self._ends[1], 0.3 * self.leg)
        # Straight legs stand a little bent.
        self._bend = max(0.0, *(leg.drop - _drop(leg, SLACK * leg.length) for leg in legs))
        lowest = (leg.drop - max(LYING * leg.length, 1.15 * leg.shortest) for leg in legs)
        self.travel = max(0.0, min(lowest) - self._bend)
        # Asleep, its chin rests just clear of the ground.
        fold = STANCES["fold"]
        while fold.neck > 0 and self.mouth_in(fold)[1] < CHIN * math.hypot(*self.mouth):
            fold = fold._replace(neck=fold.neck - 0.02)
        self.resting_neck = fold.neck
        self._reaches = [(depth, self.mouth_in(stooped(depth))) for depth in (n / 20 for n in range(-12, 23))]

    def trunk(self, front: float, rear: float) -> tuple[float, float]:
        """Its height and pitch with each end let down so far."""
        pitch = math.asin(clamp((front - rear) * self.travel / self.wheelbase, -0.6, 0.6))
        middle = (self._ends[0] + self._ends[1]) / 2
        drop = self._bend + (front + rear) / 2 * self.travel
        return self.centre[1] - drop + middle * math.sin(pitch), pitch

    def homes(self, stance: Stance) -> list[tuple[float, float]]:
        """Where each foot belongs: left and ahead of the origin."""
        turn = euler(self.trunk(stance.front, stance.rear)[1], 0.0)
        homes = []
        for leg in self.skeleton.legs:
            z = leg.foot[2] + (stance.front_feet if leg.front else stance.rear_feet) * self.leg
            if (stance.front if leg.front else stance.rear) > 0.9:
                # The shin lies flat on the ground, wherever that puts the foot.
                thigh = math.sqrt(max(0.0, leg.upper**2 - self._lying(leg) ** 2))
                hip = self.centre[2] + turned(turn, leg.hip)[2] + stance.ahead * self.leg
                z = hip + leg.knee_way[2] * (thigh - leg.lower)
            homes.append((leg.foot[0] + leg.side * stance.spread * self.leg, z))
        return homes

    def clear(self, trunk: tuple[float, ...], floor: float) -> tuple[float, ...]:
        """The trunk raised, if need be, until no hip is lower than when it lies down."""
        turn = euler(*trunk[3:])
        lowest = max(
            leg.foot[1] - turned(turn, leg.hip)[1] + 0.95 * self._lying(leg) for leg in self.skeleton.legs
        )
        return trunk[0], max(trunk[1], floor + lowest), *trunk[2:]

    def over(
        self, trunk: Sequence[float], angles: Sequence[float], discs: Sequence[Disc], wall: float
    ) -> float:
        """The neck's pitch in `angles`, raised until the head is over the discs and off the wall."""
        radius = SKULL * math.hypot(*self.mouth)
        middle = 0.45 * self.mouth[0], 0.45 * self.mouth[1] + 0.6 * radius, 0.45 * self.mouth[2]

        def clear(neck: float) -> bool:
            pose = self.skeleton.forequarters(trunk, (neck - trunk[3], *angles[1:]))
            x, y, z = turned(pose["head"][1], middle, pose["head"][0])
            return z - radius > wall and all(
                y - radius > disc.height or math.hypot(x - disc.x, z - disc.z) > disc.radius + radius
                for disc in discs
            )

        high, low = CRANED, angles[0]
        if low <= high or clear(low):
            return low
        for _ in range(6):
            neck = (high + low) / 2
            high, low = (neck, low) if clear(neck) else (high, neck)
        return high

    def _lying(self, leg: Leg) -> float:
        return leg.drop - self._bend - self.travel

    def mouth_in(self, stance: Stance, yaw: float = 0.0) -> Point:
        """From the origin, with neck and head turned by `yaw`."""
        height, pitch = self.trunk(stance.front, stance.rear)
        trunk = (self.centre[0], height, self.centre[2] + stance.ahead * self.leg, pitch, 0.0, 0.0)
        angles = (stance.neck - pitch, yaw, stance.head - pitch, yaw, 0.0)
        place, turn = self.skeleton.forequarters(trunk, angles)["head"]
        return turned(turn, self.mouth, place)

    def reach(self, height: float) -> tuple[float, float]:
        """The depth of stoop that brings the mouth nearest to a height, and how far ahead it then is."""
        above, high = self._reaches[0]
        for depth, low in self._reaches[1:]:
            if low[1] <= height and low[1] < high[1]:
                share = max(0.0, (high[1] - height) / (high[1] - low[1]))
                return above + (depth - above) * share, high[2] + (low[2] - high[2]) * share
            above, high = depth, low
        return above, high[2]


def _drop(leg: Leg, span: float) -> float:
    """A hip's height over its resting foot, when they are `span` apart."""
    aside = leg.drop * math.hypot(leg.way[0], leg.way[2]) / leg.way[1]
    return math.sqrt(max(span * span - aside * aside, (0.3 * leg.length) ** 2))
