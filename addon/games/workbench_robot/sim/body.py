"""The robot's body: it turns an Intent into motion.

Each step, the drive moves the origin, the gait moves the feet, and the trunk goes as near to where it would
like to be as the planted feet allow. Everything that an Intent can change at once reaches the pose only
through a spring or a limit on speed.
"""

import math
import random
from collections.abc import Sequence
from typing import Any

from .attention import Antenna, Gaze, Lenses
from .carriage import STRAIN, Head, Mood, Tail, Trunk
from .drive import HARDEST_SHOVE, SKIDDING, SKIDS_FROM, Drive
from .footwork import Footwork
from .gait import Gait
from .ground import Ground
from .intent import Disc, Intent, Point
from .legs import Foot, supported
from .motion import (
    Quaternion,
    Spring,
    add,
    approach,
    capped,
    clamp,
    euler,
    minus,
    swung,
    towards,
    turned,
    waver,
)
from .postures import CHARGES, HELD, LIMP, PAW, SKID, STAGGERED, STANCES, Build, Stance, stooped
from .skeleton import skeleton_of, stand_in

__all__ = ["Body", "Disc", "Intent"]

# Metres a second for legs of this length, fully practised, at 4 cells.
LEG, WALKING, RUNNING = 0.125, 0.2, 0.48
UNPRACTISED_PACE, UNPRACTISED_WOBBLE = 0.78, 0.6
ARRIVED = 0.004
GAPE = 0.5
HELP = 0.24  # how far the trunk shifts to bring the mouth to a point, in leg lengths
DOWN = 0.6  # an end that is let down further than this is on the ground
WAKING = 0.45  # seconds for which only its lenses and head stir


class Body:
    def __init__(self, measures: dict[str, Any], x: float, z: float, yaw: float, seed: int) -> None:
        own = skeleton_of(measures.get("bones", {}))
        skeleton = own or stand_in(measures["bounds"])
        self._skeleton, self._leg = skeleton, skeleton.leg
        mouth = own and measures.get("sockets", {}).get("mouth")
        mouth = mouth or add(skeleton.bones["head"], (0, -0.1 * self._leg, self._leg / 2))
        self._build = build = Build(skeleton, mouth)
        # The mind sets these four, at any time.
        self.bounds = (-math.inf, -math.inf, math.inf, math.inf)  # low x, low z, high x, high z: for the feet
        self.obstacles: Sequence[Disc] = ()  # feet land clear of them; steering round them is the mind's job
        self.wall = -math.inf  # the z of what stands behind it: the head keeps off that and the obstacles
        self.platforms: Sequence[Disc] = ()  # low things that it stands on

        wide, long = (max(abs(leg.foot[axis]) + leg.foot[1] for leg in skeleton.legs) for axis in (0, 2))
        # Its outline: a capsule of this radius, from `half_length` behind its origin to as far ahead.
        self.radius, self.half_length = wide, 0.6 * long
        self.paw_stand_off = skeleton.legs[0].foot[2] + 0.56 * self._leg  # where a point for a paw is best
        self._size = math.sqrt(self._leg / LEG)  # as a pendulum's, both speed and time go by the root

        chance = random.Random(seed)
        self._drive = Drive(x, z, yaw, (wide, long))
        self._feet = [Foot(leg, turned(euler(0, yaw), leg.foot, (x, 0.0, z))) for leg in skeleton.legs]
        self._gait = Gait(self._feet, self._leg, chance)
        self._trunk, self._head, self._tail = Trunk(build, chance), Head(), Tail()
        self._gaze, self._lenses = Gaze(yaw, chance), Lenses(chance)
        aerial = "antenna.tip" in skeleton.bones
        self._antenna = Antenna(skeleton.offset("antenna.tip" if aerial else "head", "head"), self._leg / 4)
        self._jaw, self._running = Spring(24.0), Spring(12.0)
        self._footwork = Footwork(self._gait, self._drive, self._size)
        self._time = self._load = self._drowsy = 0.0
        self._stance = STANCES["stand"]
        self._homes = build.homes(self._stance)
        self._miss: Point = (0.0, 0.0, 0.0)  # what the mouth's reach has turned out to lack
        self._aim = 0.0  # the neck's yaw in a reach

        place = (build.centre[0], build.trunk(0.0, 0.0)[0], build.centre[2])
        self._pose = (*turned(euler(0, yaw), place, (x, 0.0, z)), 0.0, float(yaw), 0.0)
        self._find_mouth()
        self.mouth_arrived = self.paw_arrived = False
        self.settled = True  # still, in the posture asked for, on all its feet

    @property
    def x(self) -> float:
        return self._drive.x

    @property
    def y(self) -> float:
        """The ground under it, or the hand's height."""
        return self._drive.y

    @property
    def z(self) -> float:
        return self._drive.z

    @property
    def yaw(self) -> float:
        return self._drive.yaw

    @property
    def velocity(self) -> tuple[float, float]:
        return self._drive.velocity

    @property
    def speed(self) -> float:
        return math.hypot(*self._drive.velocity)

    @property
    def back(self) -> Point:
        """The middle of its trunk."""
        return self._pose[0], self._pose[1], self._pose[2]

    @property
    def staggering(self) -> bool:
        return self._drive.stagger > 0

    @property
    def skidding(self) -> bool:
        return self._drive.skidding

    @property
    def airborne(self) -> bool:
        return self._drive.airborne

    @property
    def skid_length(self) -> float:
        """How far it would slide if it braked now."""
        return self.speed**2 / (2 * SKIDDING) if self.skidding or self.speed > SKIDS_FROM else 0.0

    @property
    def cycle(self) -> float:
        """Seconds for both pairs to step, at its present gait."""
        return 2 * self._gait.stride.beat

    def top_speed(self, intent: Intent) -> float:
        """As charge, skill, load and posture allow. It stops from a walk in about 0.1 s of travel."""
        held = intent.mouth or intent.paw
        pace = min(STANCES[intent.posture].pace, 0.6 if held else 1.0)
        return (RUNNING if intent.run and pace == 1 else WALKING) * self._size * pace * _vigour(intent)

    def stand_off(self, height: float) -> float:
        """How far ahead of its origin the mouth best reaches a point at this height, give or take 2 cm."""
        return self._build.reach(height - self.y * (not self.airborne))[1]

    def stop_at(self, x: float, z: float, yaw: float) -> None:
        """Something solid holds it back. Its feet stay where they are, and step to catch up."""
        self._drive.x, self._drive.z, self._drive.yaw = x, z, yaw

    def shove(self, x: float, z: float) -> None:
        """A push, as the velocity that it gives: 0.2 m/s is a nudge, and 0.6 the most that counts."""
        x, z = capped(x, z, HARDEST_SHOVE)
        left, ahead = swung(x, z, -self.yaw)
        trunk = self._trunk
        lying = self._stance.rear >= 1 or trunk.front.value > 0.9
        loose = 1 - 0.75 * clamp(trunk.rear.value, 0.0, 1.0)  # the lower it is, the less it rocks
        trunk.jolt(left * loose, ahead * loose, math.hypot(x, z) / 2)
        if lying or self.airborne or not (x or z):
            return
        self._drive.shove(x * min(1.0, self._size**2), z * min(1.0, self._size**2))
        if trunk.rear.value > DOWN:  # it springs up from sitting
            trunk.rear.speed = -5.0
        self._footwork.prop(left, ahead)

    def step(self, intent: Intent, dt: float) -> None:
        """At 60 steps a second or more."""
        drive, trunk, footwork = self._drive, self._trunk, self._footwork
        self._time += dt
        ground = Ground(self.bounds, self.obstacles, self.platforms)
        mood = self._mood(intent, dt)

        # It gets up before it walks.
        able = mood.stance.pace > 0 and trunk.rear.value < DOWN
        start, flew, fall, slid = (drive.x, drive.y, drive.z), drive.airborne, drive.climb, drive.skidding
        agility = able * min(1.0, 0.25 + 0.75 * _vigour(intent)) * min(1.0, 0.3 + mood.stance.pace)
        drive.step(intent, able * self.top_speed(intent), agility * min(1.0, self._size), ground, dt)
        moved = minus((drive.x, drive.y, drive.z), start)
        if flew and not drive.airborne:
            trunk.jolt(0.0, 0.0, -fall / 2)
        if slid and not drive.skidding:
            trunk.jolt(0.0, 0.25, 0.0)
        if drive.airborne:
            footwork.dangle(self._pose, mood.stance.heed, moved, ground, self._time, dt)
        else:
            drive.y = towards(drive.y, sum(foot.floor for foot in self._feet) / 4, 0.05 * dt)
            if drive.skidding:
                footwork.slide(moved, ground, dt)
            else:
                up = self._stance is PAW and trunk.front.value < 0.45
                footwork.tread(intent.paw if up else None, mood, ground, dt)
        if footwork.paw and intent.paw:  # it leans on the other three, and stretches for a far point
            far = swung(intent.paw[0] - self.x, intent.paw[2] - self.z, -self.yaw)[1] - self.paw_stand_off
            far = clamp(far, 0.0, 1.3 * HELP * self._leg)
            trunk.help = (-0.09 * self._leg * footwork.paw.leg.side, -0.3 * far, far)
        self._ride(trunk.step(drive, self._gait, mood, self._time, dt), moved, dt)
        self._attend(intent, mood, dt)

        still = mood.still and all(foot.planted for foot in self._feet)
        astray = abs(trunk.front.value - mood.stance.front) + abs(trunk.rear.value - mood.stance.rear)
        self.settled = still and astray < 0.08
        self.mouth_arrived = intent.mouth is not None and math.dist(self.mouth, intent.mouth) < ARRIVED
        self.paw_arrived = False
        if footwork.paw and intent.paw:
            sole = add(footwork.paw.place, (0.0, -footwork.paw.radius, 0.0))
            self.paw_arrived = math.dist(sole, intent.paw) < 1.5 * ARRIVED

    def state(self) -> dict[str, Any]:
        """The State's "robot.*" keys, which skeleton.py lists."""
        drive = self._drive
        return {
            "robot.at": (float(drive.x), drive.y, float(drive.z), float(drive.yaw)),
            "robot.body": self._pose,
            "robot.head": self._head.angles,
            "robot.antenna": self._antenna.angles,
            "robot.tail": self._tail.angles,
            "robot.jaw": self._jaw.value,
            "robot.lens": self._lenses.brightness,
        } | {foot.leg.key: (*foot.place, float(foot.planted)) for foot in self._feet}

    def _mood(self, intent: Intent, dt: float) -> Mood:
        drive, charge = self._drive, CHARGES[intent.cells]
        posture = intent.posture if intent.cells else "fold"
        stance, reaching = STANCES[posture], False
        self._trunk.help = (0.0, 0.0, 0.0)
        if drive.airborne:
            stance = LIMP if posture == "fold" else HELD
        elif drive.skidding:
            stance = SKID
        elif drive.stagger:
            stance = STAGGERED
        elif intent.mouth and stance.pace:
            stance, reaching = self._reach(intent.mouth, intent.load, stance, dt), True
        elif intent.paw and stance.pace:
            stance = PAW
        elif not stance.pace and math.hypot(*drive.walk):
            stance = Stance(pace=0.0)  # it stops before it sits
        if not reaching:
            self._miss = (0.0, 0.0, 0.0)
        if stance != self._stance:
            self._stance, self._homes = stance, self._build.homes(stance)
        # Folded legs have no room to step until their end is up.
        for end, goal, feet in (
            (self._trunk.front, stance.front, (0, 1)),
            (self._trunk.rear, stance.rear, (2, 3)),
        ):
            if end.value < DOWN or (goal > DOWN and self._trunk.front.value < DOWN) or drive.stagger:
                for foot in feet:
                    self._footwork.homes[foot] = self._homes[foot]
        self._drowsy = WAKING if stance.front >= 1 else max(0.0, self._drowsy - dt)
        if stance.front >= 1:
            stance = stance._replace(neck=self._build.resting_neck)
        self._trunk.rear.speed += 2.0 * (intent.load - self._load)  # it feels a weight come on or off
        self._load = intent.load
        if stance.heed:
            # A load pulls the shoulders down, and it sits back against that.
            sag = charge.sag + STRAIN * intent.load
            stance = stance._replace(
                front=stance.front + sag * (1 - stance.front) * (stance.rear < 0.9),
                rear=stance.rear + (0.7 * charge.sag + 1.2 * STRAIN * intent.load) * (1 - stance.rear),
                ahead=stance.ahead - 0.08 * intent.load,
                neck=stance.neck + charge.neck * (1 - stance.neck),
                head=stance.head + 0.3 * charge.neck,
            )
        wobble = charge.wobble + UNPRACTISED_WOBBLE * (1 - intent.skill)
        still = not (drive.airborne or drive.stagger or drive.under_way)
        speed, vigour = max(math.hypot(*drive.walk), math.hypot(*drive.wish)), _vigour(intent)
        fast = intent.run and not drive.skidding and speed > 1.25 * WALKING * self._size * vigour
        running = self._running.follow(float(fast), dt)
        calm = float(reaching or posture in ("fold", "crouch") or stance.pace == PAW.pace)
        wobble *= posture != "fold"
        return Mood(stance, charge, vigour, wobble, intent.load, running, still, calm, self._drowsy > 0)

    def _reach(self, point: Point, load: float, stance: Stance, dt: float) -> Stance:
        """Stoops and turns the neck to get the mouth close; the trunk shifts to make up the rest."""
        drive, build, most = self._drive, self._build, HELP * self._leg
        back = euler(0.0, -drive.yaw)
        goal = turned(back, minus(point, (drive.x, drive.y, drive.z)))
        stoop = stooped(round(build.reach(goal[1])[0], 3))
        # It widens its stance and sits back to heave.
        stoop = stoop._replace(rear=stoop.rear + 1.5 * STRAIN * load, spread=stoop.spread + 0.08 * load)
        if stance.rear_feet < 0:
            stoop = stoop._replace(rear_feet=stance.rear_feet, spread=stance.spread, pace=stance.pace)
        neck = build.centre[2] + self._skeleton.neck[2]
        self._aim = clamp(math.atan2(goal[0], max(goal[2] - neck, 0.3 * self._leg)), -0.7, 0.7)
        miss = turned(back, minus(point, self.mouth))
        # Only once it is nearly there, or it would overshoot by all it had wound up on the way.
        if math.hypot(*miss) < most / 2:
            miss = add(self._miss, [3.0 * dt * part for part in miss])
            self._miss = approach((0.0, 0.0, 0.0), miss, most / 2)
        lack = add(minus(goal, build.mouth_in(stoop, self._aim)), self._miss)
        left, ahead = capped(lack[0], lack[2], most)
        self._trunk.help = (left, clamp(lack[1], -most / 2, most / 2), ahead)
        return stoop

    def _ride(self, wanted: tuple[float, ...], moved: Point, dt: float) -> None:
        before, wanted = self._pose, self._build.clear(wanted, self.y)
        # Let go by a foot that held it back, the trunk catches up at its own pace.
        place = approach(self.back, (wanted[0], wanted[1], wanted[2]), math.hypot(*moved) + 0.5 * dt)
        angles = approach((before[3], before[4], before[5]), (wanted[3], wanted[4], wanted[5]), 6.0 * dt)
        lowest = self._build.clear((0.0, -math.inf, 0.0, *angles), self.y)[1]
        self._pose = supported((*place, *angles), before, self._feet, lowest)
        turn = euler(*self._pose[3:])
        for foot in self._feet:
            foot.keep_to(turned(turn, foot.leg.hip, self._pose))
            foot.land()

    def _attend(self, intent: Intent, mood: Mood, dt: float) -> None:
        drive, stance, charge = self._drive, mood.stance, mood.charge
        eye = turned(euler(*self._pose[3:]), self._skeleton.offset("head", "body"), self._pose)
        pitch, yaw, tilt = self._gaze.step(eye, drive.yaw, intent.look, mood.still, charge.pace, dt)
        if intent.look is None:  # it looks where it is about to turn
            yaw = clamp(yaw + 0.8 * drive.to_turn, -1.1, 1.1)
        heed = stance.heed
        pitch, yaw = pitch * heed, yaw * heed
        shake = 0.07 * mood.wobble * heed * (0.3 if mood.still else 1.0)
        # Watching something, it aims true however it holds its neck.
        level = stance.head * (1 - heed if intent.look else 1.0)
        aim = self._aim if mood.calm and intent.mouth and stance.pace else 0.0
        neck = stance.neck + (0.3 * pitch + 0.25 * mood.running) * max(0.0, 1 - stance.neck)
        # A low head comes up to clear its shoulder, and a sitting robot does not hunch.
        neck -= max(0.0, neck) * (0.4 * abs(yaw) + heed * max(0.0, -0.6 * self._pose[3]))
        goals = (
            neck,
            aim + 0.6 * yaw + clamp(0.25 * drive.to_turn, -0.25, 0.25) * heed,
            level + pitch + shake * waver(self._time, 4),
            aim + yaw + shake * waver(self._time, 5),
            tilt * heed + (0.25 if self._stance is STANCES["crouch"] else 0.0),
        )
        if not intent.mouth:
            goals = (self._build.over(self._pose, goals, self.obstacles, self.wall), *goals[1:])
        quick = 0.3 if self._stance.antenna > 0.7 else 0.5 + 0.5 * charge.pace
        self._head.step(goals, self._pose, quick, dt)
        head, turn = self._find_mouth()
        room = (self.mouth[1] - drive.y) / (0.16 * self._leg)  # the lower plate must not open into the bench
        self._jaw.follow(GAPE * clamp(min(intent.jaw, room), 0.0, 1.0), dt)
        self._antenna.step(head, turn, stance.antenna + charge.antenna * heed, dt)
        self._tail.step(self._trunk, self._head, drive.spin, mood, self._time, dt)
        asleep = intent.posture == "fold" or not intent.cells
        light = 0.0 if asleep else 1.3 if drive.stagger else 0.5 if intent.posture == "crouch" else 1.0
        self._lenses.step(light * charge.lens, mood.still, dt)

    def _find_mouth(self) -> tuple[Point, Quaternion]:
        head, turn = self._skeleton.forequarters(self._pose, self._head.angles)["head"]
        self.mouth = turned(turn, self._build.mouth, head)
        self.mouth_rotation = turn  # the head's, x y z w
        return head, turn


def _vigour(intent: Intent) -> float:
    practice = UNPRACTISED_PACE + (1 - UNPRACTISED_PACE) * intent.skill
    return CHARGES[intent.cells].pace * practice * (1 - 0.3 * intent.load)
