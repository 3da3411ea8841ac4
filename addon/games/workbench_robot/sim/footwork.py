"""What the feet are doing: treading, propping against a shove, pawing, skidding or dangling."""

import math

from .carriage import Mood
from .drive import Drive
from .gait import RUN, SCRAMBLE, WALK, Gait, Stride
from .ground import Ground
from .intent import Point
from .legs import Foot
from .motion import add, approach, capped, clamp, euler, swung, turned

# In leg lengths.
WIDE = 0.38  # the foot that it plants against a shove
LONGEST_STANCE = 0.66
PADDLE = 0.15

CATCHES_AFTER = 0.3  # seconds of walking
PADDLE_PHASES = (0.0, 3.1, 4.0, 0.9)


class Footwork:
    def __init__(self, gait: Gait, drive: Drive, size: float) -> None:
        self._gait, self._drive, self._size = gait, drive, size
        self._feet, self._leg = gait.feet, gait.leg
        self.homes = [foot.home for foot in gait.feet]
        self.paw: Foot | None = None
        self._prop: tuple[Foot, tuple[float, float]] | None = None  # the foot planted wide, and how far
        self._walked, self._came = 0.0, (0.0, 0.0)  # for how long, and which way

    def prop(self, left: float, ahead: float) -> None:
        """The foot that lies furthest the way of a shove is thrown out further."""
        ahead_first = ahead + 0.1 * abs(left)
        foot = max(self._feet, key=lambda foot: foot.leg.foot[0] * left + foot.leg.foot[2] * ahead_first)
        self._prop = foot, capped(left * 2, ahead * 2, WIDE * self._leg)
        self._gait.hurry(foot)

    def tread(self, paw: Point | None, mood: Mood, ground: Ground, dt: float) -> None:
        drive, gait = self._drive, self._gait
        self._lay_paw(paw, dt)
        for foot, home in zip(self._feet, self.homes, strict=True):
            foot.home = home
            if not (foot.planted or foot.swinging or foot is self.paw):
                foot.put_down(ground)
        if self._prop and drive.stagger > 0.1:
            foot, (left, ahead) = self._prop
            foot.home = (foot.home[0] + left, foot.home[1] + ahead)

        stride, speed = None, math.hypot(*drive.velocity)
        if drive.stagger:
            stride = SCRAMBLE if speed > 0.05 else None
            self._walked = 0.0
        elif drive.under_way:
            stride = self._stride(speed, mood)
            gait.set_off()
            if speed > 0.06:
                self._walked, self._came = self._walked + dt, drive.velocity
        else:
            if self._walked > CATCHES_AFTER and not mood.calm:
                gait.catch(*self._came)
            self._walked = 0.0
        gait.step(drive.travel, stride, mood.wobble * (1 - mood.calm), ground, dt)

    def _stride(self, speed: float, mood: Mood) -> Stride:
        beat, swing, height = RUN if mood.running > 0.15 else WALK
        beat *= self._size / max(0.4, mood.vigour) ** 0.4
        # However it is driven, a stance must fit within the legs' reach.
        pace = speed + abs(self._drive.spin * self._feet[0].home[0])
        beat = max(0.1, min(beat, LONGEST_STANCE * self._leg / (2 - swing) / (pace or 1.0)))
        return Stride(beat, swing, height * mood.charge.spring * (1 - 0.35 * mood.load))

    def _lay_paw(self, point: Point | None, dt: float) -> None:
        if point is None:
            self.paw = None
            return
        drive = self._drive
        left, ahead = swung(point[0] - drive.x, point[2] - drive.z, -drive.yaw)
        foot = self.paw = self.paw or self._feet[0 if left > 0 else 1]
        # Up and over, so that it comes down on top of the thing. It stays ahead of its own shoulder.
        x, z = self._spot(left, max(ahead, foot.home[1] + 0.2 * self._leg))
        over = min(0.15 * self._leg, 0.6 * math.hypot(x - foot.place[0], z - foot.place[2]))
        y = clamp(point[1] + over, foot.floor, foot.floor + 0.8 * foot.leg.drop) + foot.radius
        foot.drift(approach(foot.place, (x, y, z), 0.6 * self._leg), 12.0, dt, 22.0)

    def slide(self, moved: Point, ground: Ground, dt: float) -> None:
        """The one time that feet move on the ground: thrust out ahead, and locked."""
        self.paw, self._walked = None, 0.0
        for foot, home in zip(self._feet, self.homes, strict=True):
            x, z = ground.foothold(*self._spot(*home), foot.radius)
            foot.floor = ground.height(x, z)
            along = ground.inside(foot.place[0] + moved[0], foot.place[2] + moved[2], 0.0, 0.0)
            foot.place = approach(foot.place, (along[0], foot.place[1], along[1]), math.hypot(*moved))
            foot.drift((x, foot.floor + foot.radius, z), 16.0, dt, 30.0)

    def dangle(
        self, trunk: tuple[float, ...], awake: float, moved: Point, ground: Ground, time: float, dt: float
    ) -> None:
        """The legs trail and paddle, and stretch for the ground as it comes near."""
        self.paw, self._walked = None, 0.0
        drive, turn = self._drive, euler(*trunk[3:])
        near = clamp(1.6 - (drive.y + 0.15 * drive.climb) / (0.25 * self._leg), 0.0, 1.0)
        for foot, phase in zip(self._feet, PADDLE_PHASES, strict=True):
            leg, beat = foot.leg, 6.0 * time + phase
            ahead = (PADDLE * math.sin(beat) * awake + (0.1 if leg.front else -0.14)) * (1 - near)
            x, z = self._spot(leg.foot[0], leg.foot[2] + ahead * self._leg)
            hang = (0.92 - awake * (0.18 * leg.front + 0.05 * math.cos(beat))) * (1 - near) + 0.96 * near
            foot.floor = ground.height(x, z)
            lowest = foot.floor + foot.radius
            trailed = add(foot.place, (0.75 * moved[0], moved[1], 0.75 * moved[2]))
            foot.place = (trailed[0], max(trailed[1], min(lowest, foot.place[1])), trailed[2])
            foot.drift((x, max(turned(turn, leg.hip, trunk)[1] - hang * leg.length, lowest), z), 11.0, dt)

    def _spot(self, left: float, ahead: float) -> tuple[float, float]:
        x, z = swung(left, ahead, self._drive.yaw)
        return self._drive.x + x, self._drive.z + z
