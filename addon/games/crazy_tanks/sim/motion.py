"""How tanks move: on their tracks, and when a blast throws them or takes the ground away."""

import itertools
import math
from collections.abc import Sequence

from .ballistics import Vector
from .island import Island
from .numbers import DRIVE_SPEED, GRAVITY, GRIP, REVERSE_BEYOND, SILT_GRIP, STEER_RATE, STEP, WADE
from .props import Thing
from .tanks import Disc, Tank

_LEVEL_ENOUGH = 1 / math.hypot(1, GRIP)  # the least y of a hull's up at which it holds
_SWERVES = tuple(math.radians(angle) for angle in (0, 25, -25, 50, -50, 72, -72))
_NUDGES, _TOUCH = 4, 1e-3
_RIGHTING = 8 * STEP  # the share of the way to the ground's tilt that a loose hull turns in a step
_WEDGED_STEPS, _WEDGED_WITHIN = 60, 0.2
_SEARCH_STEP, _SEARCH_WAYS = 0.5, 16


def turned(angle: float, goal: float, most: float = math.pi) -> float:
    """Towards the goal by the shorter way, without wrapping."""
    return angle + max(-most, min(most, math.remainder(goal - angle, math.tau)))


class Motion:
    def __init__(self, island: Island, tanks: list[Tank], rocks: list[Thing]) -> None:
        self._island, self._tanks, self._rocks = island, tanks, rocks

    def drive(self, tank: Tank, stick: Sequence[float], left: float) -> float:
        """One step towards a world direction. Returns the metres that it took."""
        way, before = math.atan2(stick[0], stick[1]), tank.pose
        backing = abs(math.remainder(way - tank.heading, math.tau)) > REVERSE_BEYOND
        nose = way + math.pi * backing
        steered = turned(tank.heading, nose, STEER_RATE * STEP)
        pace = min(math.hypot(stick[0], stick[1]), 1.0) * max(math.cos(nose - steered), 0.0)
        stride = min(DRIVE_SPEED * STEP * pace, left)
        nx, ny, nz = tank.up
        obstacles = self._obstacles(tank)
        # What bars the way is skirted, more slowly the more squarely it is met.
        for heading, swerve in itertools.product((steered, tank.heading), _SWERVES):
            x, z = math.sin(way + swerve), math.cos(way + swerve)
            run = stride * math.cos(swerve) / math.hypot(1, (nx * x + nz * z) / ny)
            tank.x, tank.z, tank.heading = before[0] + x * run, before[2] + z * run, heading
            if self._nudge(tank, obstacles):
                y, up = tank.footing(self._island)
                # A tank may always leave a bad place for a better one.
                if up[1] >= min(_LEVEL_ENOUGH, ny) and y >= min(-WADE, before[1]):
                    tank.y, tank.up = y, up
                    gone = math.dist(before[:3], tank.place)
                    tank.moving = gone > _TOUCH or heading != before[3]
                    return gone
        tank.x, tank.y, tank.z, tank.heading = before[:4]
        return 0.0

    def throw(self, tank: Tank, velocity: Vector = (0.0, 0.0, 0.0)) -> None:
        (x, y, z), tank.loose, tank.watched = tank.velocity, True, (0, tank.place)
        tank.velocity = x + velocity[0], y + velocity[1], z + velocity[2]

    def fall(self, tank: Tank) -> float:
        """One step of a loose tank. Returns the speed at which it struck the ground, if it did."""
        (vx, vy, vz), (x, _, z) = tank.velocity, tank.place
        if vx or vz:
            tank.x, tank.z = x + vx * STEP, z + vz * STEP
            if not self._nudge(tank, self._obstacles(tank)):
                tank.x, tank.z = x, z
            # What it hits can slow it, never fling it.
            slowed = (tank.x - x) / STEP, (tank.z - z) / STEP
            vx, vz = slowed if math.hypot(*slowed) <= math.hypot(vx, vz) + _TOUCH else (0.0, 0.0)
        vy -= GRAVITY * STEP
        ground, up = tank.footing(self._island)
        tank.y = max(tank.y + vy * STEP, ground)
        nx, ny, nz = (a + (b - a) * _RIGHTING for a, b in zip(tank.up, up, strict=True))
        size = math.hypot(nx, ny, nz)
        tank.up = nx / size, ny / size, nz / size
        struck = max(-(vx * up[0] + vy * up[1] + vz * up[2]), 0.0) if tank.y == ground else 0.0
        grip = GRIP if ground >= 0 else SILT_GRIP
        if struck:
            vx, vy, vz = vx + up[0] * struck, vy + up[1] * struck, vz + up[2] * struck
            speed = math.hypot(vx, vy, vz)
            kept = max(1 - grip * struck / speed, 0.0) if speed else 0.0
            vx, vy, vz = vx * kept, vy * kept, vz * kept
        tank.velocity = vx, vy, vz
        holds = math.hypot(up[0], up[2]) <= grip * up[1]
        stopped = holds and not (vx or vy or vz) and math.dist(tank.up, up) < 0.01
        if self._wedged(tank, ground) or (stopped and struck):
            tank.loose, tank.velocity, tank.y, tank.up = False, (0.0, 0.0, 0.0), ground, up
        return struck

    def seat(self, tank: Tank) -> None:
        """Puts a tank on the nearest free ground that is no deeper under the sea."""
        x, z = tank.x, tank.z
        floor = min(self._island.height(x, z), 0.0)
        for ring, way in ((ring, way) for ring in itertools.count() for way in range(_SEARCH_WAYS)):
            yaw, out = math.tau * way / _SEARCH_WAYS, ring * _SEARCH_STEP
            tank.x, tank.z = x + math.sin(yaw) * out, z + math.cos(yaw) * out
            dry = self._island.height(tank.x, tank.z) >= floor or out > 2 * tank.reach
            if dry and not _deepest(tank, self._obstacles(tank)):
                break
        ground, up = tank.footing(self._island)
        tank.y, tank.up = (max(tank.y, ground), tank.up) if tank.loose else (ground, up)

    def _wedged(self, tank: Tank, ground: float) -> bool:
        """Against a rock on a steep slope, friction alone never stops it."""
        steps, place = tank.watched
        if math.dist(place, tank.place) > _WEDGED_WITHIN:
            steps, place = 0, tank.place
        tank.watched = steps + 1, place
        return steps >= _WEDGED_STEPS and tank.y - ground < _WEDGED_WITHIN

    def _obstacles(self, tank: Tank) -> list[Disc]:
        x, z, reach = tank.x, tank.z, tank.reach
        found = [
            (rock.x, rock.z, rock.radius)
            for rock in self._rocks
            if abs(rock.x - x) < reach + rock.radius > abs(rock.z - z)
        ]
        for other in self._tanks:
            if other is not tank and math.hypot(other.x - x, other.z - z) < reach + other.reach:
                found += other.discs()
        return found

    def _nudge(self, tank: Tank, obstacles: list[Disc]) -> bool:
        """Pushes a tank out of what it overlaps, and says whether it came free."""
        for _ in range(_NUDGES):
            if not (push := _deepest(tank, obstacles)):
                return True
            tank.x, tank.z = tank.x + push[0], tank.z + push[1]
        return False


def _deepest(tank: Tank, obstacles: list[Disc]) -> tuple[float, float] | None:
    """The move that undoes a tank's worst overlap."""
    if not obstacles:
        return None
    depth, x, z = max(
        (radius + size - math.hypot(x - ox, z - oz), x - ox, z - oz)
        for x, z, radius in tank.discs()
        for ox, oz, size in obstacles
    )
    yaw = math.atan2(x, z)
    return (math.sin(yaw) * depth, math.cos(yaw) * depth) if depth > _TOUCH else None
