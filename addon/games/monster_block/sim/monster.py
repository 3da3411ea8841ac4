"""The monster's body: it goes where the player means, and never into a building or off the platform.

Each step has three parts. `_heading` bends the wish along walls and round corners, seeing only the
monster's width. `_turn` and `_advance` then move the whole footprint, and take only poses that are free.
"""

import math
from typing import Any

from . import city
from .numbers import ACCELERATION, RATE, SPEED, TURN_SPEED
from .shapes import Box, Contact, Outline, Vector, angle, clamp, clipped, least_push, turned, unit
from .streets import EDGE, Streets, placed

MARGIN = 0.04  # kept between the footprint and a wall
STILL = (0.0, 0.0)
_WIDEST, _LONGEST = 2.72, 3.88  # the half width that passes any avenue, and radius that turns at any crossing
_LOOK_AHEAD = 1.6
_HEAD_ON = math.radians(66)  # a way round that bends the wish more than this is not what the player meant
_WITH_THE_WALL = math.radians(20)  # favour for the way along a wall that the wish leans to
_ALONG_EDGE = 0.3  # the least share of a wish that runs along the platform's edge
_TURN_EASE = 20.0  # a turn slows to this many times what is left of it, each second
_TURN_PUSH = 0.1  # how far a turn may push the body off a wall in one step
_TURN_DRAG = 0.03  # and how far against the way that it is running
_WEDGE = 2.0  # a push this many times the overlap is the body being squeezed out from between two walls
_TOUCH = 0.25  # walls farther off than this cannot be met in one step


class Monster:
    def __init__(self, measures: dict[str, Any], streets: Streets) -> None:
        self.x, _, self.z = city.START
        self.yaw = math.pi / 2  # along the avenue, towards the yellow car
        self.velocity = STILL  # as it really moved
        self.pointing = self.facing  # the last wish, which the body may have no room to follow
        self._drive = STILL
        self._blocked = False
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
        self._move(heading, pace, heading, passing)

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
        if face != STILL:
            self._turn(face, passing)
        if self._drive != STILL:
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
        at_it = ahead.ray(x, z, way) < math.inf
        if at_it and charging:
            return way, False
        bend, heading = self._round(ahead, way, first, width)
        return (way, False) if at_it and bend > _HEAD_ON else (heading, True)

    def _round(self, box: Box, way: Vector, distance: float, width: float) -> tuple[float, Vector]:
        """Towards the better end of the wall that is met at that distance, and how far off the wish it is."""
        here = self.x, self.z
        met = [here[axis] + way[axis] * distance - box[axis] for axis in (0, 1)]
        across = 0 if abs(met[0]) - box.half_x > abs(met[1]) - box.half_z else 1
        along, options = 1 - across, []
        for end in (-1, 1):
            to = [0.0, 0.0]
            to[across] = box[across] + math.copysign(box[across + 2] + width, met[across]) - here[across]
            to[along] = box[along] + end * (box[along + 2] + width + MARGIN) - here[along]
            if to[across] * met[across] > 0:  # already nearer the wall than its width: keep along it
                to[across] = 0.0
            heading = unit(*to)
            bend = angle(way, heading)
            options.append((bend - _WITH_THE_WALL * (way[along] * end > 0.5), bend, heading))
        return min(options)[1:]

    def _along_edge(self, way: Vector) -> tuple[Vector, bool]:
        limit = EDGE - max(self.outline.front, self.outline.half_width) - _TOUCH
        x = 0.0 if abs(self.x) > limit and self.x * way[0] > 0 else way[0]
        z = 0.0 if abs(self.z) > limit and self.z * way[1] > 0 else way[1]
        return (unit(x, z), True) if math.hypot(x, z) > _ALONG_EDGE else (way, False)

    def _turn(self, face: Vector, passing: bool) -> None:
        left = math.remainder(math.atan2(*face) - self.yaw, math.tau)
        if abs(left) < 1e-4:
            return
        turn = clamp(left * _TURN_EASE, TURN_SPEED) / RATE
        for _ in range(3):
            contacts = self._contacts(self.x, self.z, self.yaw + turn)
            push = least_push(contacts)
            if push is None:
                turn /= 4
                continue
            size = math.hypot(*push)
            if size and not passing and size > -_WEDGE * min(contacts)[0]:
                return
            excess = size / _TURN_PUSH
            if passing and not self._blocked:  # better to back out at speed, and turn where there is room
                excess = max(excess, -(push[0] * face[0] + push[1] * face[1]) / _TURN_DRAG)
            if excess <= 1:
                self.x, self.z, self.yaw = self.x + push[0], self.z + push[1], self.yaw + turn
                return
            turn *= 0.8 / excess

    def _advance(self, passing: bool) -> None:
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
        return min(poses)[1:]

    def corners(self) -> list[Vector]:
        """The model's measured footprint, where it stands."""
        about = (turned(x, z, self.yaw) for x, z in self.measured.corners)
        return [(self.x + x, self.z + z) for x, z in about]
