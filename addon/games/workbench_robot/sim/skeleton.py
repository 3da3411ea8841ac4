"""Where every bone is, from the few numbers of a State.

    robot.at       x, y, z and yaw of its origin; all that a model without the bones needs
    robot.body     the trunk's place, then its pitch, yaw and roll
    robot.head     the neck's pitch and yaw, then the head's pitch, yaw and roll, all against the trunk
    robot.FL ...   a foot's centre, and whether it is planted (1.0) or not (0.0; in between only in a blend)
    robot.antenna  pitch and roll of its stem, then of its tip
    robot.tail     pitch and yaw
    robot.jaw      its angle
    robot.lens     brightness: 0 is dark, 1 is normal

Knees are solved here and not stored, so a planted foot stays exact in a blend of two States.
"""

import functools
import math
from collections.abc import Mapping, Sequence
from typing import Any

from .intent import Point
from .motion import Quaternion, arc, clamp, cross, euler, hinge, inverse, minus, times, turned, unit

Bones = Mapping[str, Sequence[float]]
Pose = dict[str, tuple[Point, Quaternion]]

LEGS = ("FL", "FR", "BL", "BR")
JOINTS = ("upper", "lower", "foot")
NEEDED = ("body", "neck", "head", *(f"{joint}.{leg}" for leg in LEGS for joint in JOINTS))
STRETCH = 0.985  # of a leg's length: the last of it would snap the knee straight
TUCK = 0.14  # likewise, folded


class Leg:
    """Two bones and the hinge between them, as they rest."""

    def __init__(self, name: str, bones: Bones) -> None:
        self.name, self.key = name, f"robot.{name}"
        self.bones = tuple(f"{joint}.{name}" for joint in JOINTS)
        hip, knee, foot = (bones[bone] for bone in self.bones)
        self.front, self.side = name[0] == "F", 1 if name[1] == "L" else -1
        self.hip, self.foot = minus(hip, bones["body"]), foot
        self.thigh, self.shin = minus(knee, hip), minus(foot, knee)
        self.upper, self.lower = math.hypot(*self.thigh), math.hypot(*self.shin)
        self.length, self.drop = self.upper + self.lower, hip[1] - foot[1]
        self.longest = STRETCH * self.length
        self.shortest = abs(self.upper - self.lower) + TUCK * self.length
        self.way = unit(minus(foot, hip))
        pin = cross(self.way, self.thigh)
        if math.hypot(*pin) < 0.02 * self.length:  # too straight to tell: the knee goes back
            pin = cross(self.way, (0.0, 0.0, -1.0))
        self.pin = unit(pin)
        self.knee_way = cross(self.pin, self.way)
        # Turns that lay each bone along the line from hip to foot.
        self._straight = arc(unit(self.thigh), self.way), arc(unit(self.shin), self.way)

    def solve(self, span: Point) -> tuple[Quaternion, Quaternion]:
        """Both bones' turns against the trunk, for a foot that is `span` from the hip."""
        a, b, c = self.upper, self.lower, math.hypot(*span) or 1e-9
        aim = arc(self.way, (span[0] / c, span[1] / c, span[2] / c))
        at_hip = math.acos(clamp((a * a + c * c - b * b) / (2 * a * c), -1.0, 1.0))
        at_foot = math.acos(clamp((b * b + c * c - a * a) / (2 * b * c), -1.0, 1.0))
        return (
            times(aim, times(hinge(self.pin, at_hip), self._straight[0])),
            times(aim, times(hinge(self.pin, -at_foot), self._straight[1])),
        )


class Skeleton:
    def __init__(self, bones: Bones) -> None:
        self.bones = bones
        self.legs = [Leg(name, bones) for name in LEGS]
        self.leg = min(leg.length for leg in self.legs)
        self.neck = minus(bones["neck"], bones["body"])
        self.head = minus(bones["head"], bones["neck"])

    def offset(self, bone: str, parent: str) -> Point:
        return minus(self.bones[bone], self.bones[parent])

    def forequarters(self, trunk: Sequence[float], angles: Sequence[float]) -> Pose:
        """Trunk, neck and head, from "robot.body" and "robot.head"."""
        place, turn = (trunk[0], trunk[1], trunk[2]), euler(*trunk[3:])
        neck, neck_turn = turned(turn, self.neck, place), times(turn, euler(angles[0], angles[1]))
        head = turned(neck_turn, self.head, neck), times(turn, euler(*angles[2:]))
        return {"body": (place, turn), "neck": (neck, neck_turn), "head": head}

    def pose(self, state: Mapping[str, Any]) -> Pose:
        posed = self.forequarters(state["robot.body"], state["robot.head"])
        place, turn = posed["body"]
        back, level = inverse(turn), euler(0.0, state["robot.at"][3])
        for leg in self.legs:
            hip = turned(turn, leg.hip, place)
            upper, lower = leg.solve(turned(back, minus(state[leg.key], hip)))
            upper, lower = times(turn, upper), times(turn, lower)
            knee = turned(upper, leg.thigh, hip)
            posed[leg.bones[0]], posed[leg.bones[1]] = (hip, upper), (knee, lower)
            # Rolling with its shin, a foot's sole would scuff under a still centre.
            posed[leg.bones[2]] = turned(lower, leg.shin, knee), level
        antenna = state["robot.antenna"]
        for bone, parent, angles in (
            ("jaw", "head", (state["robot.jaw"], 0.0)),
            ("antenna", "head", (antenna[0], 0.0, antenna[1])),
            ("antenna.tip", "antenna", (antenna[2], 0.0, antenna[3])),
            ("tail", "body", state["robot.tail"]),
        ):
            if bone in self.bones and parent in posed:
                place, turn = posed[parent]
                posed[bone] = turned(turn, self.offset(bone, parent), place), times(turn, euler(*angles))
        return posed


def skeleton_of(bones: Bones) -> Skeleton | None:
    """None unless they make a trunk, a head and four legs that it can stand on."""
    return _skeleton(tuple((name, *place) for name, place in bones.items()))


@functools.lru_cache(maxsize=8)
def _skeleton(rows: tuple[tuple[Any, ...], ...]) -> Skeleton | None:
    bones = {row[0]: row[1:] for row in rows}
    if any(name not in bones for name in NEEDED):
        return None
    skeleton = Skeleton(bones)
    sound = (leg.drop > 0.3 * leg.length and leg.shortest < 0.6 * leg.length for leg in skeleton.legs)
    return skeleton if all(sound) else None


def pose(bones: Bones, state: Mapping[str, Any]) -> Pose:
    """{bone: (world position, world rotation from rest as x y z w)}, parents first.

    Empty for a model without the bones, which is moved as a whole by "robot.at".
    """
    skeleton = skeleton_of(bones)
    return skeleton.pose(state) if skeleton else {}


def stand_in(bounds: Bones) -> Skeleton:
    """A skeleton of a model's size, to walk with when it has none."""
    low, high = bounds["min"], bounds["max"]
    size = max(high[1], 0.1)
    bones = {"body": (0, 0.46, 0), "neck": (0, 0.53, 0.25), "head": (0, 0.73, 0.39)}
    for leg in LEGS:
        x = min((high[0] - low[0]) / size * 0.42, 0.3) * (1 if leg[1] == "L" else -1)
        z = 0.21 if leg[0] == "F" else -0.21
        joints = (x, 0.41, z), (x, 0.23, z - 0.12), (x, 0.04, z)
        bones |= {f"{joint}.{leg}": place for joint, place in zip(JOINTS, joints, strict=True)}
    return Skeleton({name: [size * part for part in place] for name, place in bones.items()})
