"""The player's eyes. They glide from one pose to the next, and within a pose follow the mouse at once."""

import math
from collections.abc import Hashable
from typing import NamedTuple

from ....play.stage.motion import clamp, nearest_turn, smooth
from ....play.stage.space import Point
from ....play.stage.stage import Stage
from ....play.store import Settings
from ..sim import layout
from ..sim.numbers import DT, STRIDE

EYE_HEIGHT, WALKING_DEGREES, TITLE_DEGREES = 1.62, 58.0, 50.0
BOB, SWAY = 0.014, 0.008  # metres
NEAR, FAR = 0.04, 60.0
STEEPEST = 1.565  # a stage cannot look straight up or down
NARROWEST = 1.6  # a picture less wide than this for its height is made taller, and so loses nothing
PIVOTS = 0.5, 2.5  # metres ahead, at least and at most
TURNING = 0.7  # the share by which half a turn makes a glide longer
DRIFT_SECONDS = 70.0  # there and back, behind the title


class Pose(NamedTuple):
    x: float
    y: float
    z: float
    yaw: float
    pitch: float  # up from level
    degrees: float  # the vertical field of view
    near: float = NEAR  # nothing nearer is drawn

    @staticmethod
    def looking(eye: Point, target: Point, degrees: float) -> "Pose":
        x, y, z = (b - a for a, b in zip(eye, target, strict=True))
        return Pose(eye[0], eye[1], eye[2], math.atan2(x, z), math.atan2(y, math.hypot(x, z)), degrees)

    def advanced(self, metres: float) -> "Pose":
        level = metres * math.cos(self.pitch)
        x, z = self.x + level * math.sin(self.yaw), self.z + level * math.cos(self.yaw)
        return Pose(x, self.y + metres * math.sin(self.pitch), z, *self[3:])


def _pivoted(pose: Pose) -> tuple[float, ...]:
    """Moved up to what it looks at, and by how far. A glide goes round that, and so keeps it in view."""
    far = clamp((pose.y - layout.TABLES["pool"].bed) / max(-math.sin(pose.pitch), 1e-3), *PIVOTS)
    return *pose.advanced(far), far


class Viewpoint(NamedTuple):
    name: Hashable  # a new one starts a glide
    pose: Pose
    glide: float = 0.55  # seconds; 0 cuts


class Camera:
    def __init__(self, stage: Stage, settings: Settings) -> None:
        self._stage, self._settings = stage, settings
        stage.camera.data.clip_end = FAR
        self.pose = Pose(0.0, EYE_HEIGHT, 0.0, 0.0, 0.0, WALKING_DEGREES)
        self.begin()

    def begin(self) -> None:
        """The next viewpoint is taken at once."""
        self.name: Hashable = None
        self._behind = [0.0] * (len(self.pose) + 1)  # how far from its pose the glide began
        self._age = self._glide = self._walked = self._pace = 0.0
        self._stood: tuple[float, float] | None = None
        self._shown: tuple[Pose, float] | None = None

    def interrupt(self) -> None:
        """The pose is about to jump under the same name, and must be glided to."""
        self.name = self.name and "interrupted"

    def walking(self, you: tuple[float, float, float, float], seconds: float) -> Viewpoint:
        x, z, yaw, pitch = you
        gone = min(math.dist(self._stood or (x, z), (x, z)), 4 * seconds)
        self._stood, self._walked = (x, z), self._walked + gone
        if seconds:
            self._pace += (min(gone / seconds / 2, 1) - self._pace) * -math.expm1(-8 * seconds)
        pace = 0.0 if self._settings.reduced_motion or self._pace < 1e-3 else self._pace
        phase = self._walked / STRIDE * math.pi
        sway, height = SWAY * pace * math.sin(phase), EYE_HEIGHT + BOB * pace * math.cos(2 * phase)
        eye = x + sway * math.cos(yaw), height, z - sway * math.sin(yaw)
        return Viewpoint("walk", Pose(*eye, yaw, pitch, WALKING_DEGREES))

    def drifting(self, time: float, covered: float) -> Viewpoint:
        """Across the 8-ball table to the neon sign, which stays in the middle of what is not `covered`."""
        swing = math.sin(time * math.tau / DRIFT_SECONDS)
        x, z = layout.TABLES["pool"].centre
        eye = x - 0.25 + 0.55 * swing, 1.3, z + 3.1 - 0.25 * swing * swing
        pose = Pose.looking(eye, (layout.COUNTER.x, 0.85, layout.BACK), TITLE_DEGREES)
        half_width = math.tan(math.radians(TITLE_DEGREES) / 2) * max(self._aspect, NARROWEST)
        down = 0.5 * (self._aspect < 1)  # in a tall view the card is below, and the table must clear it
        yaw = pose.yaw + math.atan(covered * half_width)
        return Viewpoint("title", pose._replace(yaw=yaw, pitch=pose.pitch - down), 0.0)

    @property
    def _aspect(self) -> float:
        return self._stage.width / self._stage.height

    def update(self, wanted: Viewpoint, seconds: float) -> None:
        goal = wanted.pose
        if wanted.name != self.name:
            turn = abs(math.remainder(goal.yaw - self.pose.yaw, math.tau)) / math.pi
            self._glide = 0.0 if self.name is None else wanted.glide * (1 + TURNING * turn)
            self.name, self._age = wanted.name, 0.0
        if self._age <= DT:  # a state's jump is blended over a step, and is all part of the glide
            start = self.pose._replace(yaw=nearest_turn(self.pose.yaw, goal.yaw))
            self._behind = [a - b for a, b in zip(_pivoted(start), _pivoted(goal), strict=True)]
        self._age += seconds
        if self._age < self._glide:
            left = 1 - smooth(self._age / self._glide)
            *values, far = (value + by * left for value, by in zip(_pivoted(goal), self._behind, strict=True))
            goal = Pose(*values).advanced(-far)
        self.pose = goal
        self._show(goal)

    def _show(self, pose: Pose) -> None:
        stage = self._stage
        taller = max(NARROWEST / self._aspect, 1.0)
        if (pose, taller) == self._shown:
            return
        self._shown = pose, taller
        ahead = pose._replace(pitch=clamp(pose.pitch, -STEEPEST, STEEPEST)).advanced(1)
        degrees = 2 * math.degrees(math.atan(math.tan(math.radians(pose.degrees) / 2) * taller))
        stage.point_camera(pose[:3], ahead[:3], degrees)
        if abs(stage.camera.data.clip_start - pose.near) > 1e-5:
            stage.camera.data.clip_start = max(pose.near, NEAR)
