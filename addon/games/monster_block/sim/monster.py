"""The monster's body: it goes where the player means, and never into a building or off the platform.

Each step has three parts. `_heading` bends the wish along walls and round corners, seeing only the
monster's width. `_turn` and `_advance` then move the whole footprint, and take only poses that are free.
"""

import math
from collections.abc import Iterator
from typing import Any

from . import city
from .numbers import ACCELERATION, RATE, SPEED, TURN_SPEED, steps
from .shapes import Box, Contact, Outline, Vector, angle, clamp, clipped, least_push, turned, unit
from .streets import EDGE, Streets, placed

MARGIN = 0.04  # kept between the footprint and a wall
STILL = (0.0, 0.0)
_WIDEST, _LONGEST = 2.72, 3.88  # the half width that passes any avenue, and radius that turns at any crossing
_LOOK_AHEAD = 1.6
_FACE_ON = 0.9  # a way with this share along one axis meets walls squarely, and runs down avenues
_CORNER = 0.4  # pointing at this much of a wall's end is pointing past it
_SQUEEZE = 0.3  # seconds for which a monster that caught on something holds exactly to the avenue's line
_WITH_THE_WALL = math.radians(20)  # favour for the way along a wall that the wish leans to
_RESOLVE = math.radians(40)  # and for the way that it has begun to take, while the wish stays the same
_SAME_WISH = math.radians(15)
_ALONG_EDGE = 0.3  # the least share of a wish that runs along the platform's edge
_TURN_EASE = 20.0  # a turn slows to this many times what is left of it, each second
_TURN_PUSH = 0.1  # how far a turn may push the body off a wall in one step
_TURN_DRAG = 0.02  # and how far against the way that it is running
_BEHIND = math.radians(125)  # with no room to turn this far, the monster backs out tail first
_SIDESTEP = 1.5  # how far it will move to find that room
_TOUCH = 0.25  # walls farther off than this cannot be met in one step


class Monster:
    def __init__(self, measures: dict[str, Any], streets: Streets) -> None:
        self.x, _, self.z = city.START
        self.yaw = math.pi / 2  # along the avenue, towards the yellow car
        self.velocity = STILL  # as it really moved
        self.pointing = self.facing  # the last wish, which the body may have no room to follow
        self._drive = STILL
        self._blocked = False
        self._squeeze = 0
        self._rounding: tuple[Box | None, int, Vector] = None, 0, STILL
        self.fit(measures, streets)

    @property
    def facing(self) -> Vector:
        return math.sin(self.yaw), math.cos(self.yaw)

    def fit(self, measures: dict[str, Any], streets: Streets) -> None:
        """Takes new measurements, and the nearest pose that is free."""
        self.streets, self.height = streets, measures["bounds"]["max"][1]
        self.measured = whole = Outline(measures["footprint"])
        # A model that fails its slot's check can still be played: it overlaps walls, and `problems` says so.
        scale = min(1.0, _WIDEST / whole.half_width, _LONGEST / whole.radius)
        self.outline = Outline((x * scale, z * scale) for x, z in whole.corners)
        # What stands on the road, without the air that arms and tail sweep.
        self.trunk = Outline(clipped(self.outline.corners, placed(measures["bounds"])) or whole.corners)
        self.x, self.z, self.yaw = self._nearest_free()

    def gap(self, box: Box) -> float:
        return self.outline.contact(self.x, self.z, self.yaw, box, 1.0)[0]

    def walk(self, wish: Vector, charging: bool = False) -> None:
        """One step. A charging monster makes for the building that it points at, and not round it."""
        pace, way = min(math.hypot(*wish), 1.0), unit(*wish)
        heading, passing = self._heading(way, charging) if pace else (STILL, False)
        self._squeeze = steps(_SQUEEZE) if self._blocked and passing else max(self._squeeze - 1, 0)
        if self._squeeze and passing and max(map(abs, heading)) > _FACE_ON:
            heading = float(round(heading[0])), float(round(heading[1]))
        reversing = passing and angle(self.facing, heading) > _BEHIND and not self._can_turn_about()
        self._move(heading, pace, (-heading[0], -heading[1]) if reversing else heading, passing)

    def _can_turn_about(self) -> bool:
        for eighths in (2, 1, 3):
            push = least_push(self._contacts(self.x, self.z, self.yaw + eighths * math.pi / 4, _SIDESTEP))
            if push is None or math.hypot(*push) > _SIDESTEP:
                return False
        return True

    def square_up(self, box: Box, close_in: bool) -> None:
        """One step of facing a building, as far as there is room."""
        x, z = box.nearest(self.x, self.z)
        way = unit(x - self.x, z - self.z)
        self._move(way, float(close_in and self.gap(box) > _TOUCH), way, False)

    def _move(self, heading: Vector, pace: float, face: Vector, passing: bool) -> None:
        x, z = self.x, self.z
        more_x, more_z = (to * pace * SPEED - now for to, now in zip(heading, self._drive, strict=True))
        share = min(1.0, ACCELERATION / RATE / (math.hypot(more_x, more_z) or 1.0))
        self._drive = self._drive[0] + more_x * share, self._drive[1] + more_z * share
        # A monster that is blocked and backs off to turn must not run on into the same wedge.
        backing = face != STILL and self._turn(face, heading, passing)
        if not (backing and self._blocked):
            self._advance(passing)
        self.velocity = (self.x - x) * RATE, (self.z - z) * RATE

    def _heading(self, way: Vector, charging: bool) -> tuple[Vector, bool]:
        """The way to go, and whether it leads past things rather than up against one."""
        x, z, width = self.x, self.z, self.outline.half_width + MARGIN
        look = _LOOK_AHEAD + max(self.outline.front - width, 0.0)
        ahead, first = None, look
        for box in self.streets.near(x, z).values():
            room = max(abs(x - box.x) - box.half_x, abs(z - box.z) - box.half_z)
            if (distance := box.ray(x, z, way, min(width, room - 1e-3))) < first:
                ahead, first = box, distance
        if ahead is None:
            return self._along_edge(way)
        to_x, to_z = ahead.x - x, ahead.z - z
        if ahead.ray(x, z, way) == math.inf:
            sides = (-1,) if to_x * way[1] - to_z * way[0] > 0 else (1,)
        else:
            square = abs(way[abs(to_z) - ahead.half_z > abs(to_x) - ahead.half_x]) > _FACE_ON
            if charging or (square and ahead.ray(x, z, way, -_CORNER) < math.inf):
                return way, False
            sides = (-1, 1)
        side, heading = min(self._round(ahead, way, first, width, sides))[1:]
        self._rounding = ahead, side, way
        return heading, True

    def _round(
        self, box: Box, way: Vector, distance: float, width: float, sides: tuple[int, ...]
    ) -> Iterator[tuple[float, int, Vector]]:
        """The ways past a box that is met at that distance: cost, side (1 is left) and heading."""
        to_x, to_z = box.x - self.x, box.z - self.z
        half_x, half_z = box.half_x + width + MARGIN, box.half_z + width + MARGIN
        # From nearer a wall than its width, the monster keeps along that wall.
        if abs(to_x) - half_x > abs(to_z) - half_z:
            half_x = min(half_x, abs(to_x) - 1e-3)
        else:
            half_z = min(half_z, abs(to_z) - 1e-3)
        corners = [(to_x + a * half_x, to_z + b * half_z) for a in (-1, 1) for b in (-1, 1)]
        corners.sort(key=lambda to: math.atan2(to[0] * to_z - to[1] * to_x, to[0] * to_x + to[1] * to_z))
        met_x, met_z = way[0] * distance - to_x, way[1] * distance - to_z
        along = 1 if abs(met_x) - box.half_x > abs(met_z) - box.half_z else 0
        last, last_side, last_way = self._rounding
        for side in sides:
            corner = corners[0 if side < 0 else -1]
            favour = _WITH_THE_WALL * (
                math.copysign(1, corner[along] - (to_x, to_z)[along]) * way[along] > 0.5
            )
            favour += _RESOLVE * (last is box and last_side == side and angle(way, last_way) < _SAME_WISH)
            yield angle(way, corner) - favour, side, unit(*corner)

    def _along_edge(self, way: Vector) -> tuple[Vector, bool]:
        limit = EDGE - max(self.outline.front, self.outline.half_width) - _TOUCH
        x = 0.0 if abs(self.x) > limit and self.x * way[0] > 0 else way[0]
        z = 0.0 if abs(self.z) > limit and self.z * way[1] > 0 else way[1]
        return (unit(x, z), True) if math.hypot(x, z) > _ALONG_EDGE else (way, False)

    def _turn(self, face: Vector, heading: Vector, passing: bool) -> bool:
        """Turns as far as it can, pushing off walls. Whether that took it backwards."""
        left = math.remainder(math.atan2(*face) - self.yaw, math.tau)
        if abs(left) < 1e-4:
            return False
        turn = clamp(left * _TURN_EASE, TURN_SPEED) / RATE
        for _ in range(4):
            contacts = self._contacts(self.x, self.z, self.yaw + turn)
            push = least_push(contacts)
            if push is None:
                turn /= 4
                continue
            size = math.hypot(*push)
            back = -(push[0] * heading[0] + push[1] * heading[1])
            if not passing and back < 0.7 * size and _wedged(contacts, push):
                break
            excess = size / _TURN_PUSH
            if passing and not self._blocked:  # better to back out at speed, and turn where there is room
                excess = max(excess, back / _TURN_DRAG)
            if excess <= 1:
                self.x, self.z, self.yaw = self.x + push[0], self.z + push[1], self.yaw + turn
                return back > 1e-3
            turn *= 0.8 / excess
        return False

    def _advance(self, passing: bool) -> None:
        if self._drive == STILL:
            self._blocked = False
            return
        step_x, step_z = self._drive[0] / RATE, self._drive[1] / RATE
        contacts = self._contacts(self.x, self.z, self.yaw)

        def slid(x: float, z: float) -> Vector:
            push = least_push([(gap + a * x + b * z, a, b) for gap, a, b in contacts])
            return (x + push[0], z + push[1]) if push else STILL

        x, z = slid(step_x, step_z)
        length = math.hypot(step_x, step_z)
        self._blocked = x * step_x + z * step_z < 0.5 * length**2
        if self._blocked and passing and (side := self._free_side(unit(step_x, step_z))):
            x, z = slid((step_x + side * step_z) * 0.7, (step_z - side * step_x) * 0.7)
        if passing or not _wedged(contacts, (x, z)):
            self.x, self.z = self.x + x, self.z + z

    def _free_side(self, way: Vector) -> int:
        """Which way to slip, 1 for left, when one shoulder has caught on a corner."""
        sides = set()
        for box in self.streets.near(self.x, self.z).values():
            gap, x, z = self.outline.contact(self.x, self.z, self.yaw, box, _TOUCH)
            if gap < _TOUCH and x * way[0] + z * way[1] < -0.5:
                sides.add(-1 if (box.x - self.x) * way[1] - (box.z - self.z) * way[0] > 0 else 1)
        return sum(sides)

    def _contacts(self, x: float, z: float, yaw: float, within: float = _TOUCH) -> list[Contact]:
        outline = self.outline
        reach = outline.radius + within
        found = [
            outline.contact(x, z, yaw, box, within)
            for box in self.streets.near(x, z).values()
            if box.distance(x, z) < reach
        ]
        if max(abs(x), abs(z)) > EDGE - reach:
            left, right, back, front = outline.extent(yaw)
            found += [(EDGE + x + left, 1.0, 0.0), (EDGE - x - right, -1.0, 0.0)]
            found += [(EDGE + z + back, 0.0, 1.0), (EDGE - z - front, 0.0, -1.0)]
        return [(gap - MARGIN, a, b) for gap, a, b in found if gap < within]

    def _nearest_free(self) -> tuple[float, float, float]:
        # The middle of a crossing has room for any pose.
        x, z = (min(city.AVENUES, key=lambda line: abs(line - at)) for at in (self.x, self.z))
        poses = [(math.inf, x, z, self.yaw)]
        square = round(self.yaw / (math.pi / 2)) * math.pi / 2
        for yaw in (self.yaw, *(square + n * math.pi / 8 for n in range(-4, 5))):
            for start_x, start_z in ((self.x, self.z), (x, self.z), (self.x, z), (x, z)):
                push = least_push(self._contacts(start_x, start_z, yaw, 2.0))
                if push is None:
                    continue
                at = start_x + push[0], start_z + push[1]
                if least_push(self._contacts(*at, yaw)) == STILL:
                    poses.append((math.dist(at, (self.x, self.z)) + abs(yaw - self.yaw), *at, yaw))
                    if not poses[-1][0]:  # it is free where it stands
                        return poses[-1][1:]
        return min(poses)[1:]

    def corners(self) -> list[Vector]:
        """The model's measured footprint, where it stands."""
        about = (turned(x, z, self.yaw) for x, z in self.measured.corners)
        return [(self.x + x, self.z + z) for x, z in about]


def _wedged(contacts: list[Contact], move: Vector) -> bool:
    """Whether a move ends against two walls: it would squeeze the body away from what it is pressing on."""
    return sum(gap + x * move[0] + z * move[1] < 1e-6 for gap, x, z in contacts) > 1
