"""A tank, and how it drives: four directions, boxes that never overlap, help round corners, and ice."""

import math
from dataclasses import dataclass

from .field import ICE, TREES, Point
from .ground import HAIR, STOPS_TANKS, Ground
from .numbers import AHEAD, CORNER_HELP, ENEMIES, HULL, ICE_DRAG, ICE_GRIP, PLAYERS, STEP

_APART = 2 * HULL


@dataclass(slots=True, eq=False)
class Tank:
    id: int
    kind: str
    x: float
    z: float
    direction: int
    health: int
    speed: float
    player: int = 0  # 1 or 2, and 0 for an enemy
    level: int = 0
    carrier: bool = False
    arriving: float = 0.0  # seconds left, in which it holds its place but takes no part
    shield: float = 0.0  # likewise, of the shield that it arrives with
    loaded_at: float = 0.0
    vx: float = 0.0
    vz: float = 0.0
    moving: bool = False
    on_ice: bool = False
    skidding: bool = False

    @property
    def side(self) -> int:
        return PLAYERS if self.player else ENEMIES

    @property
    def point(self) -> Point:
        return round(self.x), round(self.z)

    def turning_place(self) -> tuple[float, float]:
        """Where a turn begun now would leave it: further on, on ice."""
        if not self.on_ice:
            return self.x, self.z
        slip = 1 / (2 * ICE_GRIP)
        return self.x + self.vx * abs(self.vx) * slip, self.z + self.vz * abs(self.vz) * slip

    def halt(self) -> None:
        self.vx = self.vz = 0.0
        self.moving = self.skidding = False


def hidden(tank: Tank, ground: Ground) -> bool:
    """Under vegetation, all but the rim of the hull."""
    x, z = tank.x, tank.z
    return ground.under(x, z) == TREES and all(
        ground.under(x + dx, z + dz) == TREES for dx in (-0.4, 0.4) for dz in (-0.4, 0.4)
    )


def vacant(x: float, z: float, tanks: list[Tank], but: Tank | None = None) -> bool:
    near = _APART - HAIR
    return not any(abs(tank.x - x) < near and abs(tank.z - z) < near and tank is not but for tank in tanks)


def drive(tank: Tank, direction: int | None, ground: Ground, tanks: list[Tank]) -> None:
    """One step. The hull turns at once, whatever the tracks do."""
    wanted_x = wanted_z = 0.0
    if direction is not None:
        tank.direction = direction
        wanted_x, wanted_z = AHEAD[direction][0] * tank.speed, AHEAD[direction][1] * tank.speed
    x, z = tank.x, tank.z
    tank.on_ice = ground.under(x, z) == ICE
    if tank.on_ice:
        grip = (ICE_DRAG if direction is None else ICE_GRIP) * STEP
        tank.skidding = (wanted_x - tank.vx) * tank.vx + (wanted_z - tank.vz) * tank.vz < -HAIR
        tank.vx += max(-grip, min(grip, wanted_x - tank.vx))
        tank.vz += max(-grip, min(grip, wanted_z - tank.vz))
    else:
        tank.vx, tank.vz, tank.skidding = wanted_x, wanted_z, False
    stopped = False
    if tank.vx and not _move(tank, 1 if tank.vx > 0 else 3, abs(tank.vx) * STEP, ground, tanks):
        stopped, tank.vx = tank.vx * wanted_x > 0, 0.0
    if tank.vz and not _move(tank, 0 if tank.vz > 0 else 2, abs(tank.vz) * STEP, ground, tanks):
        stopped, tank.vz = stopped or tank.vz * wanted_z > 0, 0.0
    if stopped:
        _round_the_corner(tank, tank.speed * STEP - abs(tank.x - x) - abs(tank.z - z), ground, tanks)
    tank.moving = abs(tank.x - x) + abs(tank.z - z) > HAIR


def _move(tank: Tank, direction: int, far: float, ground: Ground, tanks: list[Tank]) -> bool:
    """Along one axis, up to the first wall or hull. Whether it went all the way."""
    x, z, near = tank.x, tank.z, _APART - HAIR
    dx, dz = AHEAD[direction]
    room = ground.sweep(x, z, direction, far, HULL, STOPS_TANKS)[0]
    if dx:
        for other in tanks:
            if -near < other.z - z < near and 0 < (ahead := (other.x - x) * dx) < room + _APART:
                room = max(0.0, ahead - _APART)
        tank.x += dx * room
    else:
        for other in tanks:
            if -near < other.x - x < near and 0 < (ahead := (other.z - z) * dz) < room + _APART:
                room = max(0.0, ahead - _APART)
        tank.z += dz * room
    return room == far


def _round_the_corner(tank: Tank, far: float, ground: Ground, tanks: list[Tank]) -> None:
    """A tank that catches a corner slips sideways towards the nearest lane that is open."""
    x, z, direction = tank.x, tank.z, tank.direction
    if far <= 0 or not ground.sweep(x, z, direction, 0.01, HULL, STOPS_TANKS)[1]:
        return
    across = z if direction % 2 else x
    slack = 1 - HULL  # either side of a hull in the middle of a gap
    for lane in sorted({math.floor(across), math.ceil(across)}, key=lambda lane: abs(lane - across)):
        shift = lane - across
        there = (x, lane) if direction % 2 else (lane, z)
        if not 0 < abs(shift) - slack <= CORNER_HELP:
            continue
        if not ground.sweep(*there, direction, 0.01, HULL, STOPS_TANKS)[1] and ground.free(*there):
            aside = (0 if shift > 0 else 2) if direction % 2 else (1 if shift > 0 else 3)
            _move(tank, aside, min(far, abs(shift)), ground, tanks)
            return
