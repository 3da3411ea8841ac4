"""Shells in the air: they fly, split and bounce, and say where they burst."""

import itertools
import math
from dataclasses import dataclass
from typing import NamedTuple

from ....play.rules import Event
from .ballistics import Vector, direction, launch_speed
from .island import Island
from .numbers import (
    BOUNCE_LIFT,
    BOUNCE_ROLL,
    BOUNCES,
    GRAVITY,
    PART_SPREAD,
    PARTS,
    SPLIT_SINK,
    STEP,
    WIND_PUSH,
)
from .props import Thing
from .sweep import Hit, along, sweep
from .tanks import Tank

_LIFT_OFF = 0.05  # a bounce starts this far off the surface


@dataclass(eq=False)
class Shell:
    id: int
    kind: str
    place: Vector
    velocity: Vector
    leaving: Tank | None = None  # the tank that fired it, until it is out of that hull's reach
    bounces: int = 0


class Burst(NamedTuple):
    kind: str
    point: Vector
    velocity: Vector
    hit: Hit


class Shells:
    def __init__(self, island: Island, tanks: list[Tank], rocks: list[Thing], events: list[Event]) -> None:
        self._island, self._tanks, self._rocks, self._events = island, tanks, rocks, events
        self._ids = itertools.count()
        self._sky = 0.0
        self.flying: list[Shell] = []

    def fire(self, tank: Tank, power: float) -> None:
        way, speed, point = direction(tank.azimuth, tank.elevation), launch_speed(power), tank.muzzle
        velocity = way[0] * speed, way[1] * speed, way[2] * speed
        self.flying.append(Shell(next(self._ids), tank.kind, point, velocity, tank))
        shot = {"tank": tank.index, "kind": tank.kind, "power": power}
        self._events.append(Event("fire", shot | {"point": [*point], "direction": [*way]}))
        self.measure()

    def measure(self) -> None:
        """Finds the height above which there is nothing to hit but tanks."""
        self._sky = max([0.0, float(self._island.heights.max()), *(r.y + r.height for r in self._rocks)])

    def step(self, wind: tuple[float, float]) -> list[Burst]:
        ax, ay, az = wind[0] * WIND_PUSH * STEP, -GRAVITY * STEP, wind[1] * WIND_PUSH * STEP
        sky = max(self._sky, *[tank.y + tank.reach for tank in self._tanks])
        bursts = []
        for shell in [*self.flying]:
            start, (vx, vy, vz) = shell.place, shell.velocity
            x, y, z = start
            end = x + (vx + ax / 2) * STEP, y + (vy + ay / 2) * STEP, z + (vz + az / 2) * STEP
            shell.place, shell.velocity = end, (vx + ax, vy + ay, vz + az)
            if shell.leaving and math.dist(start, shell.leaving.place) > shell.leaving.reach:
                shell.leaving = None
            hit = None
            if min(y, end[1]) <= sky:
                tanks = [tank for tank in self._tanks if tank is not shell.leaving]
                hit = sweep(start, end, self._island, self._rocks, tanks)
            if hit:
                shell.place = along(start, end, hit.share)
                if not self._bounce(shell, hit):
                    self.flying.remove(shell)
                    bursts.append(Burst(shell.kind, shell.place, shell.velocity, hit))
            elif shell.kind == "cluster" and vy < -SPLIT_SINK:
                self._split(shell)
        return bursts

    def _bounce(self, shell: Shell, hit: Hit) -> bool:
        """Only off land and rock, and not from inside them."""
        solid = hit.surface in ("ground", "rock") and hit.share > 0
        if shell.kind != "bouncer" or shell.bounces == BOUNCES or not solid:
            return False
        into = -sum(v * n for v, n in zip(shell.velocity, hit.normal, strict=True))
        vx, vy, vz = (
            (v + n * into) * BOUNCE_ROLL + n * abs(into) * BOUNCE_LIFT
            for v, n in zip(shell.velocity, hit.normal, strict=True)
        )
        self._events.append(Event("bounce", {"point": [*shell.place], "surface": hit.surface, "speed": into}))
        x, y, z = (at + n * _LIFT_OFF for at, n in zip(shell.place, hit.normal, strict=True))
        shell.place, shell.velocity = (x, y, z), (vx, vy, vz)
        shell.bounces += 1
        return True

    def _split(self, shell: Shell) -> None:
        """One part keeps the shell's course, and the others make a cross about it."""
        self.flying.remove(shell)
        vx, vy, vz = shell.velocity
        for part in range(PARTS):
            yaw, out = math.atan2(vx, vz) + math.tau * part / (PARTS - 1), PART_SPREAD if part else 0.0
            # Each sinks a little faster than the last, so that they land as a drum roll.
            velocity = vx + math.sin(yaw) * out, vy - part * PART_SPREAD / PARTS, vz + math.cos(yaw) * out
            self.flying.append(Shell(next(self._ids), "part", shell.place, velocity))
        self._events.append(Event("split", {"point": [*shell.place]}))
