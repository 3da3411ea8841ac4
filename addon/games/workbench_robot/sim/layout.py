"""The fixed props and the robot's outline as the models measure, and where the one fits among the others."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from ....play.rules import Models
from . import bench
from .body import Body
from .intent import Disc
from .space import Place, Pose, away, clamp, gap

HEADINGS = np.arange(16) * (math.tau / 16)
CELL = 0.02
_SPANS = (bench.LEFT, bench.RIGHT), (bench.WALL, bench.FRONT)
_RIM = 0.006  # that the robot leaves between itself and the bench's edge
_CORNER = 0.03
_TOES = 0.012  # the bowl's sloping side may pass this far under its chest
_HEAD = 0.045
_TAIL = 0.02
STOOPED_HEAD = 0.04  # round a thing that it picks off the bench


def size(models: Models, slot: str) -> tuple[float, float, float]:
    box = models[slot]["bounds"]
    x, y, z = (max(high - low, 0.004) for low, high in zip(box["min"], box["max"], strict=True))
    return x, y, z


def _round(models: Models, slot: str, place: Place) -> Disc:
    width, height, length = size(models, slot)
    return Disc(*place, max(width, length) / 2, height)


class Layout:
    def __init__(self, models: Models, body: Body) -> None:
        # The lamp's and the pad's bounds take in the shade and the coil, so those go by their nominal sizes.
        self.lamp = Disc(*bench.LAMP, bench.LAMP_RADIUS, math.inf)
        self.pad = Disc(*bench.PAD, bench.PAD_RADIUS, bench.PAD_HEIGHT)
        self.jar, self.bowl = _round(models, "jar", bench.JAR), _round(models, "bowl", bench.BOWL)
        length, height, width = size(models, "cloth")
        half = max(length - width, 0.0) / 2
        cloth = [
            Disc(bench.CLOTH[0] + half * i / 3, bench.CLOTH[1], width * 0.55, height) for i in range(-3, 4)
        ]
        others = [self.lamp, self.jar, Disc(*bench.COIL, bench.COIL_RADIUS, bench.COIL_HEIGHT), *cloth]
        self.props = [self.bowl, *others]
        self.walls = [Disc(*bench.BOWL, self.bowl.radius - _TOES, self.bowl.height), *others]

        # From above the robot is a rounded box on four feet, with a head and a tail that overhang low things.
        robot = models["robot"]
        feet = [place for name, place in robot.get("bones", {}).items() if name.startswith("foot.")]
        self.half_width = max((abs(x) + y for x, y, _ in feet), default=body.radius) + 0.003
        self.half_length = max((abs(z) for _, _, z in feet), default=body.half_length) + 0.032
        (_, _, tail), (_, self.tall, nose) = robot["bounds"]["min"], robot["bounds"]["max"]
        self.ends = ((nose - _HEAD, _HEAD), (tail + _TAIL, _TAIL))  # how far ahead, and the radius
        self.nose = nose

        x, z = (np.arange(low, high + CELL / 2, CELL, np.float32) for low, high in _SPANS)
        self.grid = x[None, :, None], z[None, None, :], HEADINGS.astype(np.float32)[:, None, None]
        self.open = self.room(*self.grid)
        stand_off = body.stand_off(0.0)
        x, z, yaw = self.grid
        room = self.room(x - np.sin(yaw) * stand_off, z - np.cos(yaw) * stand_off, yaw)
        self._reach = (np.minimum(room, self.stoop(x, z, yaw, self.props)) > 0.008).any(axis=0)

    def cell(self, x: float, z: float) -> tuple[float, float]:
        """A place in the grid's own units."""
        return (x - bench.LEFT) / CELL, (z - bench.WALL) / CELL

    def in_reach(self, x: float, z: float) -> bool:
        """Whether the mouth can get to a place on an otherwise empty bench."""
        across, along = self.cell(x, z)
        return bool(self._reach[round(across), round(along)])

    # Many poses at once, for planning

    def room(self, x: np.ndarray, z: np.ndarray, yaw: np.ndarray) -> np.ndarray:
        """The least gap between the robot and anything fixed, the bench's edges included."""
        sin, cos = np.sin(yaw), np.cos(yaw)
        wide, deep = self._extent(np.abs(sin), np.abs(cos))
        room = np.minimum(bench.RIGHT - wide - np.abs(x), bench.FRONT - deep - np.abs(z))
        for forward, radius in self.ends:
            room = np.minimum(room, z + cos * forward - radius - bench.WALL)
        room = np.minimum(room, self.overhang(x, z, yaw, self.lamp, self.ends))
        for disc in self.walls:
            room = np.minimum(room, self.beside(x, z, yaw, disc))
        return room

    def beside(self, x: np.ndarray, z: np.ndarray, yaw: np.ndarray, disc: Disc) -> np.ndarray:
        sin, cos, to_x, to_z = np.sin(yaw), np.cos(yaw), disc.x - x, disc.z - z
        across = np.maximum(np.abs(to_x * cos - to_z * sin) - (self.half_width - _CORNER), 0)
        along = np.maximum(np.abs(to_x * sin + to_z * cos) - (self.half_length - _CORNER), 0)
        return np.sqrt(across * across + along * along) - (_CORNER + disc.radius)

    def overhang(
        self, x: np.ndarray, z: np.ndarray, yaw: np.ndarray, disc: Disc, ends: Sequence[Place]
    ) -> np.ndarray:
        sin, cos = np.sin(yaw), np.cos(yaw)
        gaps = [np.sqrt((x + sin * on - disc.x) ** 2 + (z + cos * on - disc.z) ** 2) - r for on, r in ends]
        return np.minimum.reduce(gaps) - disc.radius

    def stoop(self, x: np.ndarray, z: np.ndarray, yaw: np.ndarray, discs: Sequence[Disc]) -> np.ndarray:
        """The room for its head with the mouth down at these places."""
        head = [(0.0, STOOPED_HEAD)]
        room = z - STOOPED_HEAD - bench.WALL + 0 * (x + yaw)
        for disc in discs:
            if disc.height > 0.03:
                room = np.minimum(room, self.overhang(x, z, yaw, disc, head))
        return room

    def _extent(self, sin: Any, cos: Any) -> tuple[Any, Any]:
        width, length, round_ = self.half_width - _CORNER, self.half_length - _CORNER, _CORNER + _RIM
        return width * cos + length * sin + round_, width * sin + length * cos + round_

    # One pose, for every step

    def contact(self, pose: Pose, x: float, z: float) -> tuple[float, float, float]:
        """How far a place is outside the robot's box, and the direction out of it."""
        sin, cos, to_x, to_z = math.sin(pose[2]), math.cos(pose[2]), x - pose[0], z - pose[1]
        width, length = self.half_width - _CORNER, self.half_length - _CORNER
        across, along = to_x * cos - to_z * sin, to_x * sin + to_z * cos
        out_x, out_z = across - clamp(across, -width, width), along - clamp(along, -length, length)
        far = math.hypot(out_x, out_z)
        out_x, out_z = (out_x / far, out_z / far) if far else (math.copysign(1.0, across), 0.0)
        return far - _CORNER, out_x * cos + out_z * sin, out_z * cos - out_x * sin

    def eased(self, pose: Pose, discs: Sequence[Disc]) -> tuple[float, float, float]:
        """A place nearby where the robot is on the bench and out of the discs, and how deep it still is."""
        x, z, yaw = pose
        sin, cos = math.sin(yaw), math.cos(yaw)
        wide, deep = self._extent(abs(sin), abs(cos))
        back = bench.WALL + max(deep, *(radius - cos * forward for forward, radius in self.ends))
        depth = 0.0
        for _ in range(6):
            start = x, z
            depth = 0.0
            for disc in [disc for disc in discs if gap(disc, x, z) < self.half_width + self.half_length]:
                far, out_x, out_z = self.contact((x, z, yaw), disc.x, disc.z)
                if (inside := disc.radius - far) > 0:
                    x, z, depth = x - out_x * inside, z - out_z * inside, max(depth, inside)
            for forward, radius in self.ends:
                end = x + sin * forward, z + cos * forward
                if (inside := radius - gap(self.lamp, *end)) > 0:
                    out_x, out_z = away(self.lamp, *end)
                    x, z, depth = x + out_x * inside, z + out_z * inside, max(depth, inside)
            x, z = clamp(x, bench.LEFT + wide, bench.RIGHT - wide), clamp(z, back, bench.FRONT - deep)
            if depth < 1e-4 and math.dist(start, (x, z)) < 1e-4:
                break
        return x, z, depth
