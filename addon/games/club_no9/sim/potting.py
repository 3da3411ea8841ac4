"""What a player sees at a glance: which balls go into which pockets, and how likely each pot is."""

import functools
from collections.abc import Iterable, Iterator
from math import asin, atan2, dist, erf, hypot, sqrt
from typing import NamedTuple

from .frames import CUE, Balls, Point
from .physics import Table, simulate, squirt, strike

# Fitted to the physics. A pocket plays wider than its gap, since a ball may glance in off a jaw; from an
# angle it narrows, and its middle moves towards the far jaw. Metres, the last two by the angle's sine.
CORNER, MIDDLE = (0.008, 0.029, 0.022), (0.010, 0.035, 0.0235)
STEEPEST = 0.82  # that sine, beyond which a pocket is shut
HANGING = 0.07  # metres from the mouth, within which a ball only needs a push towards the hole
THINNEST = 0.2  # the cosine of the finest cut worth trying
THROW = 0.004  # radians of an object ball's line that nobody can judge


class Line(NamedTuple):
    """An object ball's way into a pocket."""

    end: Point
    way: Point  # a unit vector
    ghost: Point  # where the cue ball must be as they meet
    run: float
    slack: float  # radians either side that still go in


class Pot(NamedTuple):
    chance: float
    ball: str
    cue: Point
    line: Line
    reach: float  # from the cue ball to the ghost
    fullness: float  # the cosine of the cut


def bearing(start: Point, end: Point) -> float:
    return atan2(end[0] - start[0], end[1] - start[1])


@functools.lru_cache(256)
def lines(table: Table, point: Point) -> tuple[Line, ...]:
    found, (x, y) = [], point
    for index, (centre, _, mouth) in enumerate(table.pockets):
        run, depth = dist(point, mouth), dist(centre, mouth)
        glance, narrowing, far_jaw = CORNER if centre[1] else MIDDLE
        half = dist(table.jaws[2 * index].end, mouth) - table.radius + glance
        end = centre
        if run > HANGING:
            dx, dy = (mouth[0] - x) / run, (mouth[1] - y) / run
            sine = (dx * (centre[1] - mouth[1]) - dy * (centre[0] - mouth[0])) / depth
            half -= narrowing * sine * sine
            if abs(sine) > STEEPEST or half <= 0:
                continue
            end = mouth[0] + far_jaw * sine * dy, mouth[1] - far_jaw * sine * dx
        run = dist(point, end)
        dx, dy = (end[0] - x) / run, (end[1] - y) / run
        ghost = x - 2 * table.radius * dx, y - 2 * table.radius * dy
        if table.holds(ghost, 0.001):
            found.append(Line(end, (dx, dy), ghost, run, half / run))
    return tuple(found)


def is_clear(table: Table, balls: Balls, start: Point, end: Point, but: str) -> bool:
    """Whether a ball can run from start to end, past all but the cue ball and one other."""
    (x, y), length, reach = start, dist(start, end) or 1.0, 2 * table.radius
    dx, dy = (end[0] - x) / length, (end[1] - y) / length
    for name, (bx, by) in balls.items():
        across = (bx - x) * dy - (by - y) * dx
        if -reach < across < reach and name != but and name != CUE:
            along = (bx - x) * dx + (by - y) * dy
            if 0 < along < length + sqrt(reach * reach - across * across):
                return False
    return True


def odds(table: Table, line: Line, reach: float, fullness: float, wobble: float) -> float:
    """An error of aim grows with the distance to the ball, and with the thinness of the cut."""
    return erf(line.slack / hypot(wobble * reach / (2 * table.radius * fullness), THROW) / sqrt(2))


def pots(table: Table, balls: Balls, targets: Iterable[str], cue: Point, wobble: float) -> Iterator[Pot]:
    """The pots that nothing blocks, likeliest first, for a hand whose aim is off by `wobble` radians."""
    found = []
    for ball in targets:
        for line in lines(table, balls[ball]):
            dx, dy = line.ghost[0] - cue[0], line.ghost[1] - cue[1]
            reach, along = hypot(dx, dy), dx * line.way[0] + dy * line.way[1]
            if along > THINNEST * reach:
                chance = odds(table, line, reach, along / reach, wobble)
                found.append(Pot(chance, ball, cue, line, reach, along / reach))
    for pot in sorted(found, reverse=True):
        ways = (balls[pot.ball], pot.line.end), (cue, pot.line.ghost)
        if all(is_clear(table, balls, start, end, pot.ball) for start, end in ways):
            yield pot


def glancing(table: Table, cue: Point, ball: Point, offset: float) -> float:
    """The aim that hits a ball full at an offset of 0, and just clips its left or right at -1 or 1."""
    return bearing(cue, ball) + asin(offset * min(1.0, 2 * table.radius / dist(cue, ball)))


def aim(table: Table, pot: Pot, ball: Point, speed: float, side: float, top: float) -> float:
    """At the ghost ball, and then allowing for the squirt and the throw that the physics shows."""
    angle, (dx, dy) = bearing(pot.cue, pot.line.ghost) - squirt(side), pot.line.way
    for _ in range(2):
        shot = simulate(
            table, {CUE: pot.cue, pot.ball: ball}, *strike(table, angle, speed, side, top), events=1
        )
        vx, vy = shot.velocities_at(shot.duration).get(pot.ball, (0.0, 0.0))
        if vx or vy:
            off = atan2(vx * dy - vy * dx, vx * dx + vy * dy)
            angle += off * 2 * table.radius * pot.fullness / max(pot.reach, table.radius)
    return angle
