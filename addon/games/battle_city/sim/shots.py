"""Shots in flight. Each is swept to the first thing in its way, so no speed carries it through anything."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from .field import Tile
from .ground import STOPS_SHOTS, Ground, span
from .numbers import AHEAD, BLAST, HULL, PLAYERS, SHOT_RADIUS, STEP
from .tanks import Tank

REACH = HULL + SHOT_RADIUS  # a shot nearer than this to a hull's middle has hit it


@dataclass(slots=True, eq=False)
class Shot:
    id: int
    owner: Tank
    side: int
    x: float
    y: float
    z: float
    direction: int
    speed: float
    power: int = 0

    def advance(self, seconds: float) -> None:
        dx, dz = AHEAD[self.direction]
        self.x += dx * self.speed * seconds
        self.z += dz * self.speed * seconds

    @property
    def nose(self) -> list[float]:
        dx, dz = AHEAD[self.direction]
        return [round(self.x + dx * SHOT_RADIUS, 3), self.y, round(self.z + dz * SHOT_RADIUS, 3)]


Struck = Tank | Shot | list[Tile]


def launch(number: int, tank: Tank, height: float, speed: float, power: int) -> Shot:
    """It starts just inside the hull, because a barrel may poke through a wall."""
    dx, dz = AHEAD[tank.direction]
    out = HULL - SHOT_RADIUS
    x, z = tank.x + dx * out, tank.z + dz * out
    return Shot(number, tank, tank.side, x, height, z, tank.direction, speed, power)


def fly(shots: list[Shot], ground: Ground, tanks: list[Tank]) -> Iterator[tuple[Shot, Struck]]:
    """One step, giving each hit in order of time. What the caller destroys stops no later shot."""
    left = STEP
    while hit := _first_hit(shots, ground, tanks, left):
        seconds, shot, struck = hit
        for each in shots:
            each.advance(seconds)
        left -= seconds
        shots.remove(shot)
        if isinstance(struck, Shot):
            shots.remove(struck)
        yield shot, struck
    for shot in shots:
        shot.advance(left)


def blast(shot: Shot, struck: list[Tile]) -> list[Tile]:
    """One layer of wall, wide enough for the tank that fired to follow."""
    column, row = struck[0]
    if shot.direction % 2:
        return [(column, lane) for lane in span(shot.z, BLAST)]
    return [(lane, row) for lane in span(shot.x, BLAST)]


def _first_hit(
    shots: list[Shot], ground: Ground, tanks: list[Tank], seconds: float
) -> tuple[float, Shot, Struck] | None:
    first: tuple[float, Shot, Struck] | None = None
    players = [tank for tank in tanks if tank.player]
    hostile = [shot for shot in shots if shot.side != PLAYERS]
    fastest = max([shot.speed for shot in hostile], default=0.0)
    for shot in shots:
        x, z, far = shot.x, shot.z, shot.speed * seconds
        room, tiles = ground.sweep(x, z, shot.direction, far, SHOT_RADIUS, STOPS_SHOTS)
        if tiles:
            seconds = room / shot.speed
            first = seconds, shot, tiles
        near = REACH + far
        for tank in tanks if shot.side == PLAYERS else players:
            if -near < tank.x - x < near and -near < tank.z - z < near:
                if tank is shot.owner or tank.arriving:
                    continue
                if (when := _meeting(shot, tank.x, tank.z, 0, 0, REACH)) < seconds:
                    seconds, first = when, (when, shot, tank)
        if shot.side == PLAYERS:
            near = 2 * SHOT_RADIUS + far + fastest * seconds
            for other in hostile:
                if -near < other.x - x < near and -near < other.z - z < near:
                    vx, vz = (part * other.speed for part in AHEAD[other.direction])
                    if (when := _meeting(shot, other.x, other.z, vx, vz, 2 * SHOT_RADIUS)) < seconds:
                        seconds, first = when, (when, shot, other)
    return first


def _meeting(shot: Shot, x: float, z: float, vx: float, vz: float, reach: float) -> float:
    """When a shot first comes within `reach` of a moving point on both axes; infinity if never."""
    dx, dz = AHEAD[shot.direction]
    enters, leaves = 0.0, math.inf
    for gap, closing in (x - shot.x, dx * shot.speed - vx), (z - shot.z, dz * shot.speed - vz):
        if closing:
            early, late = sorted(((gap - reach) / closing, (gap + reach) / closing))
            enters, leaves = max(enters, early), min(leaves, late)
        elif abs(gap) >= reach:
            return math.inf
    return enters if enters < leaves else math.inf
