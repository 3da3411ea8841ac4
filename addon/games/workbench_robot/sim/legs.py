"""Four feet, and the rule that binds them to the trunk: no leg is ever asked for more than it has."""

import math
from collections.abc import Sequence

from .ground import Ground
from .intent import Point
from .motion import approach, between, clamp, ease, euler, turned
from .skeleton import Leg

FASTEST = 17.0  # radians a second: how fast a foot may go round its hip
COMMITTED = 0.7  # from this share of a swing on, its foothold stays as it is


class Foot:
    """Planted, swinging to a foothold, or (neither) led by `drift`."""

    def __init__(self, leg: Leg, place: Point) -> None:
        self.leg, self.place, self.radius = leg, place, max(0.0, leg.foot[1])
        self.planted, self.swinging = True, False
        self.floor = place[1] - leg.foot[1]  # the height of the ground that it last chose
        self.home = (leg.foot[0], leg.foot[2])  # where it belongs: left and ahead of the origin
        self.beyond = (0.0, 0.0)  # how far past that this swing goes, in the world
        self.share, self.duration, self.height = 0.0, 1.0, 0.0
        self._span = leg.length  # from its hip
        self._path = self._goal = place  # the swing without its arc

    @property
    def raised(self) -> float:
        """From 0 to 1 and back through a swing."""
        return math.sin(math.pi * self.share) if self.swinging else 0.0

    def lift(self, duration: float, height: float, beyond: tuple[float, float] = (0.0, 0.0)) -> None:
        self.planted, self.swinging = False, True
        self.share, self.duration, self.beyond = 0.0, duration, beyond
        self.height = min(height, 0.6 * (self._span - self.leg.shortest))
        self._path = self.place

    def put_down(self, ground: Ground) -> None:
        """After a drift. One that is on the ground grips where it is."""
        x, y, z = self.place
        over = y - self.radius - ground.height(x, z)
        if abs(over) < 2e-4 and ground.foothold(x, z, self.radius * 0.9) == (x, z):
            self.planted, self.floor = True, ground.height(x, z)
        else:
            self.lift(0.12 + math.sqrt(max(0.0, over)), 0.05 * self.leg.length)

    def swing(self, x: float, z: float, ground: Ground, dt: float) -> None:
        before, self.share = self.share, min(1.0, self.share + dt / self.duration)
        if before < COMMITTED:
            x, z = ground.foothold(x + self.beyond[0], z + self.beyond[1], self.radius)
            self.floor = ground.height(x, z)
            self._goal = (x, self.floor + self.leg.foot[1], z)
        left = 1 - ease(before)
        part = (ease(self.share) - ease(before)) / left if left > 1e-9 else 1.0
        x, _, z = between(self._path, self._goal, part)
        # A foot that starts high, as from a ball, draws back before it comes down.
        y = self._path[1] + (self._goal[1] - self._path[1]) * (part if self.share > 0.4 else part / 4)
        self._path = (x, y, z)
        # Picked up smartly and set down gently: the arc peaks early.
        arc = math.sin(math.pi * self.share**0.8) * min(1.0, 0.4 + 4 * self.share)
        self.place = approach(self.place, (x, y + self.height * arc, z), FASTEST * self._span * dt)

    def land(self) -> None:
        """Once the swing is over and the foot is really down, which a trunk too far off can delay."""
        if self.swinging and self.share >= 1:
            if math.dist(self.place, self._goal) < 1e-9:
                self.planted, self.swinging = True, False
            else:
                self.lift(self.duration / 2, 0.0)

    def drift(self, goal: Point, rate: float, dt: float, climb: float | None = None) -> None:
        self.planted = self.swinging = False
        x, _, z = between(self.place, goal, min(1.0, rate * dt))
        y = self.place[1] + (goal[1] - self.place[1]) * min(1.0, (climb or rate) * dt)
        self.place = approach(self.place, (x, y, z), FASTEST * self._span * dt)

    def keep_to(self, hip: Point) -> None:
        """Brings a foot that is off the ground within its leg's reach."""
        apart = math.dist(hip, self.place)
        self._span = clamp(apart, self.leg.shortest, self.leg.longest)
        if self._span != apart and apart and not self.planted:
            self.place = between(hip, self.place, self._span / apart)


def supported(
    wanted: Sequence[float], before: Sequence[float], feet: Sequence[Foot], lowest: float
) -> tuple[float, ...]:
    """The trunk's pose nearest to `wanted` that every planted foot can reach. They all reach `before`.

    A foot left far behind must not pull it below `lowest`, where the other legs would have no room.
    """
    planted = [foot for foot in feet if foot.planted]
    turn = euler(*wanted[3:])
    place = (wanted[0], wanted[1], wanted[2])
    # Each foot keeps the trunk's origin within a shell round one of these.
    shells = [
        (turned(turn, (-foot.leg.hip[0], -foot.leg.hip[1], -foot.leg.hip[2]), foot.place), foot.leg)
        for foot in planted
    ]
    for _ in range(6):
        start = place
        for centre, leg in shells:
            apart = math.dist(centre, place)
            if apart and not leg.shortest <= apart <= leg.longest:
                allowed = clamp(apart, leg.shortest * 1.002, leg.longest * 0.999)
                x, y, z = between(centre, place, allowed / apart)
                place = (x, max(y, min(lowest, wanted[1])), z)
        if place is start:
            return (*place, *wanted[3:])
    # The feet are too far apart for that attitude, so it goes only part of the way.
    for share in (1.0, 0.5, 0.25, 0.1):
        tried = (*between(before, place, share), *between(before[3:], wanted[3:], share))
        turn = euler(*tried[3:])
        spans = ((foot.leg, math.dist(turned(turn, foot.leg.hip, tried), foot.place)) for foot in planted)
        if all(leg.shortest <= span <= leg.longest for leg, span in spans):
            return tried
    return tuple(before)
