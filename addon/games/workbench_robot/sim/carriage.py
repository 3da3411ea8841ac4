"""How trunk, head and tail ride on the legs: where the robot's weight shows."""

import math
import random
from dataclasses import dataclass

from .drive import Drive
from .gait import Gait
from .motion import Spring, capped, clamp, swung, waver
from .postures import Build, Charge, Stance

# In leg lengths.
DIP, BOUNCE, SWAY = 0.05, 0.055, 0.028
STRIDING = 0.02  # it walks a little lower than it stands
LEAN = 0.75  # for each metre a second that it means to gain or lose
SHIFT = 0.06  # of its weight, at rest
STRAIN = 0.2  # how far a full load lets the shoulders down


@dataclass
class Mood:
    """What this step's Intent comes to."""

    stance: Stance
    charge: Charge
    vigour: float  # its pace, as a share of a practised robot's at 4 cells
    wobble: float
    load: float
    running: float  # from 0 to 1
    still: bool
    calm: float  # 1 when it must hold steady: reaching, scratched or asleep
    drowsy: bool  # folding up, or just woken


class Trunk:
    def __init__(self, build: Build, chance: random.Random) -> None:
        self._build, self._chance = build, chance
        self.front, self.rear = Spring(9.0, 0.85), Spring(8.0, 0.85)
        self.left, self.ahead = Spring(11.0, 0.7), Spring(12.0, 0.62)
        self.roll, self.nod, self.twist = Spring(9.5, 0.45), Spring(13.0, 0.5), Spring(12.0, 0.8)
        self.bob, self.sway = Spring(38.0, 0.7), Spring(22.0, 0.8)
        self._shift = Spring(3.2)
        self._shift_to, self._shift_in = 0.0, 1.2
        self.help = (0.0, 0.0, 0.0)  # left, up and ahead: what the mouth or a paw asks of it
        self._rise = Spring(13.0)
        self.pitch = 0.0

    def jolt(self, left: float, ahead: float, down: float) -> None:
        """Metres a second."""
        leg = self._build.leg
        self.roll.speed = clamp(self.roll.speed - 1.35 * left / leg, -4.5, 4.5)
        self.nod.speed = clamp(self.nod.speed + 0.7 * ahead / leg, -3.0, 3.0)
        for end in (self.front, self.rear):
            end.speed = min(end.speed + down / leg * 1.8 * max(0.0, 1 - end.value), 8.0)

    def step(self, drive: Drive, gait: Gait, mood: Mood, time: float, dt: float) -> tuple[float, ...]:
        """The pose that it would like: "robot.body"."""
        build, leg, stance, feet = self._build, self._build.leg, mood.stance, gait.feet
        lively = 1 - mood.calm
        self._shift_in -= dt
        if self._shift_in < 0:
            self._shift_in = self._chance.uniform(2.2, 4.0)
            self._shift_to = -math.copysign(self._chance.uniform(0.5, 1.0), self._shift_to)
        shift = self._shift.follow(self._shift_to * mood.still * lively, dt)

        # It leans the way it means to go. Braking, its weight carries on instead, and rocks back.
        vx, vz = drive.walk
        if drive.airborne:
            lean = swung(*capped(*drive.velocity, 0.5), -drive.yaw)
        else:
            gx, gz = drive.wish[0] - vx, drive.wish[1] - vz
            if gx * vx + gz * vz < 0:
                gx, gz = (0.0, 0.0) if drive.skidding else (-gx, -gz)
            lean = swung(*capped(gx + 0.12 * vx, gz + 0.12 * vz, 0.2), -drive.yaw)
        lean = lean if not drive.stagger else swung(*capped(*drive.push, 0.1), -drive.yaw)
        bank = drive.spin * math.hypot(vx, vz)

        # The pair on the ground takes the weight: the trunk sinks onto it and sways to its front foot.
        first, second = (feet[0].raised + feet[3].raised) / 2, (feet[1].raised + feet[2].raised) / 2
        heavy = 1 + 0.5 * mood.load + 0.3 * mood.wobble
        bounce = BOUNCE * math.cos(math.tau * (gait.beat + 0.12)) - 0.04
        bob = mood.running * bounce - (1 - mood.running) * DIP * heavy * max(first, second)
        bob -= STRIDING * drive.under_way
        bob = self.bob.follow(bob * leg, dt)
        sway = self.sway.follow((second - first) * (1 - 0.6 * mood.running), dt)

        # Unpractised or tired it totters, most of all on the move; under a load it trembles.
        totter = mood.wobble * (0.25 if mood.still else 1.0) * (1 - 0.8 * mood.calm)
        tremble = mood.load * (0.3 + mood.wobble) * math.sin(43 * time)
        height, pitch = build.trunk(*self._ends(mood, dt))
        left = self.left.follow(
            self.help[0] + leg * (LEAN * lean[0] + SHIFT * shift + 0.06 * totter * waver(time, 0)), dt
        )
        free = 1 - clamp(1.5 * self.front.value * self.rear.value, 0.0, 1.0)  # lying, it cannot lean
        ahead = self.ahead.follow(free * (self.help[2] + leg * (stance.ahead + LEAN * lean[1])), dt)
        roll = -0.5 * lean[0] - 0.16 * bank - 0.055 * shift + 0.085 * totter * waver(time, 1)
        roll = self.roll.follow(roll, dt) - 0.03 * heavy * sway + 0.012 * tremble
        nod = self.nod.follow(0.55 * lean[1] + 0.04 * totter * waver(time, 2), dt)
        twist = 0.045 * drive.spin + 0.03 * shift + 0.06 * totter * waver(time, 3)
        twist = self.twist.follow(twist, dt) + 0.025 * sway
        step = (feet[2].floor + feet[3].floor - feet[0].floor - feet[1].floor) / 2
        self.pitch = pitch + nod + mood.running * 0.25 * self.bob.speed + step / build.wheelbase / 2
        x, z = swung(build.centre[0] + left + SWAY * leg * heavy * sway, build.centre[2] + ahead, drive.yaw)
        y = drive.y + height + bob + self._rise.follow(self.help[1], dt)
        return drive.x + x, y, drive.z + z, self.pitch, drive.yaw + twist, roll

    def _ends(self, mood: Mood, dt: float) -> tuple[float, float]:
        """It lies down haunches first, and gets up shoulders first."""
        front, rear = mood.stance.front, mood.stance.rear
        if front >= 1:
            dt *= 0.65
            front = front if self.rear.value > 0.65 else max(0.2, self.front.value)
        elif mood.drowsy:
            front, rear = self.front.value, self.rear.value
        elif self.front.value > 0.5 and self.rear.value > 0.85:
            rear = self.rear.value
        return min(self.front.follow(front, dt), 1.0), min(self.rear.follow(rear, dt), 1.0)


class Head:
    """The head is quick and the neck follows, so a glance starts with the lenses."""

    def __init__(self) -> None:
        self._neck = Spring(10.0, 0.9), Spring(12.0, 0.9)
        self._head = Spring(19.0, 0.8), Spring(21.0, 0.78), Spring(11.0, 0.6)
        self.angles = (0.0, 0.0, 0.0, 0.0, 0.0)  # "robot.head"

    def step(self, goals: tuple[float, ...], trunk: tuple[float, ...], quick: float, dt: float) -> None:
        """Goals as `angles`, but with pitch and roll against the level: the head rides steady."""
        neck_pitch, neck_yaw, pitch, yaw, roll = (
            spring.follow(goal, dt * quick)
            for spring, goal in zip(self._neck + self._head, goals, strict=True)
        )
        # Turned aside, it feels the trunk's pitch as roll, and the other way round.
        c, s = math.cos(yaw), math.sin(yaw)
        pitch, roll = pitch - c * trunk[3], roll - s * trunk[3] - 0.7 * c * trunk[5]
        self.angles = (neck_pitch - trunk[3], neck_yaw, pitch, yaw, roll)


class Tail:
    """A counterweight: it goes the other way from the head, and from wherever the trunk is thrown."""

    def __init__(self) -> None:
        self._pitch, self._yaw, self._wag = Spring(11.0, 0.35), Spring(10.0, 0.32), Spring(5.0)
        self.angles = (0.0, 0.0)

    def step(self, trunk: Trunk, head: Head, spin: float, mood: Mood, time: float, dt: float) -> None:
        up = mood.stance.tail + mood.charge.tail * mood.stance.heed + 0.45 * mood.load
        pitch = self._pitch.follow(up - 3.0 * trunk.bob.speed - trunk.nod.value, dt)
        thrown = 9.0 * trunk.left.value - 1.6 * trunk.roll.value + 0.16 * trunk.sway.value
        yaw = self._yaw.follow(0.35 * head.angles[1] - 0.16 * spin + thrown, dt)
        wag = self._wag.follow(mood.charge.wag * (mood.stance.pace > 0 or mood.stance.heed > 0), dt)
        self.angles = (math.tanh(pitch), math.tanh(yaw + wag * math.sin(math.tau * time / 0.52)))
