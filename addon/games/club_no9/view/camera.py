"""The player's eyes. They glide from one pose to the next, and within a pose follow the mouse at once."""

import math
from collections.abc import Hashable
from typing import NamedTuple

from ....play.stage.motion import arch, nearest_turn, smooth
from ....play.stage.space import Point
from ....play.stage.stage import Stage
from ....play.store import Settings
from ..sim import layout
from ..sim.numbers import DT, STRIDE

EYE_HEIGHT, WALKING_DEGREES = 1.62, 58.0
BOB, SWAY = 0.014, 0.008  # metres
NEAR, FAR = 0.04, 60.0
STEEPEST = 1.565  # a stage cannot look straight up or down
NARROWEST = 1.6  # a picture less wide than this for its height is made taller, and so loses nothing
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
        self._behind = [0.0] * len(self.pose)  # how far from its pose the glide began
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

    def drifting(self, time: float) -> Viewpoint:
        """From the corner by the door, across the 8-ball table towards the counter and the fire."""
        swing = math.sin(time * math.tau / DRIFT_SECONDS)
        x, z = layout.TABLES["pool"].centre
        eye = x - 0.9 + 0.8 * swing, 1.42, z + 2.75 - 0.25 * swing * swing
        return Viewpoint("title", Pose.looking(eye, (x - 1.0 - 0.2 * swing, 1.12, z - 1.5), 50.0), 0.0)

    def update(self, wanted: Viewpoint, seconds: float) -> None:
        goal = wanted.pose
        if wanted.name != self.name:
            self._glide = 0.0 if self.name is None else wanted.glide
            self.name, self._age = wanted.name, 0.0
        if self._age <= DT:  # a state's jump is blended over a step, and is all part of the glide
            start = self.pose._replace(yaw=nearest_turn(self.pose.yaw, goal.yaw))
            self._behind = [a - b for a, b in zip(start, goal, strict=True)]
        self._age += seconds
        if self._age < self._glide:
            share = self._age / self._glide
            left = 1 - smooth(share)
            goal = Pose(*(value + by * left for value, by in zip(goal, self._behind, strict=True)))
            if abs(self._behind[1]) < 0.5:  # a long way at one height goes over the balls, not through them
                goal = goal._replace(y=goal.y + min(0.05 * math.hypot(*self._behind[:3]), 0.1) * arch(share))
        self.pose = goal
        self._show(goal)

    def _show(self, pose: Pose) -> None:
        stage = self._stage
        taller = max(NARROWEST * stage.height / stage.width, 1.0)
        if (pose, taller) == self._shown:
            return
        self._shown = pose, taller
        pitch = max(min(pose.pitch, STEEPEST), -STEEPEST)
        ahead = math.sin(pose.yaw) * math.cos(pitch), math.sin(pitch), math.cos(pose.yaw) * math.cos(pitch)
        degrees = 2 * math.degrees(math.atan(math.tan(math.radians(pose.degrees) / 2) * taller))
        stage.point_camera(pose[:3], [a + b for a, b in zip(pose[:3], ahead, strict=True)], degrees)
        if abs(stage.camera.data.clip_start - pose.near) > 1e-5:
            stage.camera.data.clip_start = max(pose.near, NEAR)
