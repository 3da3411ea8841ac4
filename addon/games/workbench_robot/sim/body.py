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
from .drive import SKIDDING, SKIDS_FROM, STAGGER, Drive
from .gait import RUN, SCRAMBLE, WALK, Gait, Stride
from .ground import Ground
from .intent import Disc, Intent, Point
from .legs import Foot, supported
from .motion import Spring, add, approach, capped, clamp, euler, minus, swung, towards, turned, waver
from .postures import CHARGES, HELD, LIMP, PAW, SKID, STANCES, Build, Stance, stooped
from .skeleton import skeleton_of, stand_in

__all__ = ["Body", "Disc", "Intent"]

# Metres a second for legs of this length, fully practised, at 4 cells.
LEG, WALKING, RUNNING = 0.125, 0.2, 0.48
UNPRACTISED_PACE, UNPRACTISED_WOBBLE = 0.78, 0.6
ARRIVED = 0.004
GAPE = 0.5
# In leg lengths.
HELP = 0.24  # how far the trunk shifts to bring the mouth to a point
WIDE = 0.36  # the foot that it plants against a shove


class Body:
    def __init__(self, measures: dict[str, Any], x: float, z: float, yaw: float, seed: int) -> None:
        skeleton = skeleton_of(measures.get("bones", {})) or stand_in(measures["bounds"])
        self._skeleton, self._leg = skeleton, skeleton.leg
        mouth = measures.get("sockets", {}).get("mouth") or add(skeleton.bones["head"], (0, 0, self._leg / 2))
        self._build = build = Build(skeleton, mouth)
        # The mind sets these three, at any time.
        self.bounds = (-math.inf, -math.inf, math.inf, math.inf)  # low x, low z, high x, high z: for the feet
        self.obstacles: Sequence[Disc] = ()  # feet land clear of them; steering round them is the mind's job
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
        self._time = self._walked = 0.0
        self._came = (0.0, 0.0)  # the way it last walked
        self._stance = STANCES["stand"]
        self._homes = build.homes(self._stance)
        self._paw: Foot | None = None
        self._prop: tuple[Foot, tuple[float, float]] | None = None  # the foot planted wide, and how far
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

    def shove(self, x: float, z: float) -> None:
        """A push, as the velocity that it gives: 0.2 m/s is a nudge, and 0.6 the most that counts."""
        x, z = capped(x, z, 0.6)
        left, ahead = swung(x, z, -self.yaw)
        lying = self._stance.rear >= 1
        self._trunk.jolt(left * (0.25 if lying else 1), ahead * (0.25 if lying else 1), math.hypot(x, z) / 2)
        if lying or self.airborne or not (x or z):
            return
        self._drive.shove(x * min(1.0, self._size**2), z * min(1.0, self._size**2))
        foot = max(self._feet, key=lambda f: f.leg.foot[0] * left + f.leg.foot[2] * (ahead + 0.1 * abs(left)))
        self._prop = foot, capped(left * 2, ahead * 2, WIDE * self._leg)
        self._gait.hurry(foot)

    def step(self, intent: Intent, dt: float) -> None:
        """At 60 steps a second or more."""
        drive, trunk = self._drive, self._trunk
        self._time += dt
        ground = Ground(self.bounds, self.obstacles, self.platforms)
        mood = self._mood(intent, dt)

        # It gets up before it walks.
        able = mood.stance.pace > 0 and trunk.rear.value < 0.6
        start, flew, fall, slid = (drive.x, drive.y, drive.z), drive.airborne, drive.climb, drive.skidding
        agility = able * min(1.0, 0.25 + 0.75 * _vigour(intent)) * min(1.0, 0.3 + mood.stance.pace)
        drive.step(intent, able * self.top_speed(intent), agility * min(1.0, self._size), ground, dt)
        moved = minus((drive.x, drive.y, drive.z), start)
        if flew and not drive.airborne:
            trunk.jolt(0.0, 0.0, -fall / 2)
        if slid and not drive.skidding:
            trunk.jolt(0.0, 0.25, 0.0)
        if drive.airborne:
            self._dangle(intent, moved, ground, dt)
        else:
            drive.y = towards(drive.y, sum(foot.floor for foot in self._feet) / 4, 0.05 * dt)
            if drive.skidding:
                self._slide(moved, ground, dt)
            else:
                self._tread(intent, mood, ground, dt)
        self._ride(trunk.step(drive, self._gait, mood, self._time, dt), moved, dt)
        self._attend(intent, mood, dt)

        still = mood.still and all(foot.planted for foot in self._feet)
        astray = abs(trunk.front.value - mood.stance.front) + abs(trunk.rear.value - mood.stance.rear)
        self.settled = still and astray < 0.08
        self.mouth_arrived = intent.mouth is not None and math.dist(self.mouth, intent.mouth) < ARRIVED
        self.paw_arrived = False
        if self._paw and intent.paw:
            sole = add(self._paw.place, (0.0, -self._paw.radius, 0.0))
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
            stance = Stance(0.22, 0.22, spread=0.03, neck=0.1, antenna=-0.3, heed=0.4)
        elif intent.mouth and stance.pace:
            stance, reaching = self._reach(intent.mouth, stance, dt), True
        elif intent.paw and stance.pace:
            stance = PAW
        elif not stance.pace and math.hypot(*drive.walk):
            stance = Stance(pace=0.0)  # it stops before it sits
        if not reaching:
            self._miss = (0.0, 0.0, 0.0)
        if stance != self._stance:
            self._stance, self._homes = stance, self._build.homes(stance)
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
        still = not (drive.airborne or drive.stagger or self._under_way())
        fast = not drive.skidding and math.hypot(*drive.walk) > 1.25 * WALKING * self._size * _vigour(intent)
        running = self._running.follow(float(fast and intent.run), dt)
        calm = float(reaching or posture in ("fold", "crouch") or stance.pace == PAW.pace)
        return Mood(stance, charge, wobble * (posture != "fold"), intent.load, running, still, calm)

    def _under_way(self) -> bool:
        return self.speed > 0.004 or abs(self._drive.spin) > 0.08

    def _reach(self, point: Point, stance: Stance, dt: float) -> Stance:
        """Stoops and turns the neck to get the mouth close; the trunk shifts to make up the rest."""
        drive, build, most = self._drive, self._build, HELP * self._leg
        back = euler(0.0, -drive.yaw)
        goal = turned(back, minus(point, (drive.x, drive.y, drive.z)))
        stoop = stooped(round(build.reach(goal[1])[0], 3))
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

    def _tread(self, intent: Intent, mood: Mood, ground: Ground, dt: float) -> None:
        drive, gait, leg = self._drive, self._gait, self._leg
        self._lay_paw(intent.paw if self._stance is PAW else None, dt)
        for foot, home in zip(self._feet, self._homes, strict=True):
            foot.home = home
            if not (foot.planted or foot.swinging or foot is self._paw):
                foot.lift(0.08 + 1.4 * math.sqrt(max(0.0, foot.place[1] - foot.radius - drive.y) / 2), 0.0)
        if self._prop and drive.stagger > 0.1 * STAGGER:
            foot, (left, ahead) = self._prop
            foot.home = (foot.home[0] + left, foot.home[1] + ahead)

        stride = None
        if drive.stagger:
            stride = SCRAMBLE if self.speed > 0.06 else None
            self._walked = 0.0
        elif self._under_way():
            stride = self._stride(intent, mood)
            gait.set_off()
            if self.speed > 0.4 * WALKING:
                self._walked, self._came = self._walked + dt, drive.velocity
        else:
            if self._walked > 0.3 and not mood.calm:
                gait.catch(*self._came)
            self._walked = 0.0
        gait.step(drive.travel, stride, mood.wobble * (1 - mood.calm), ground, dt)
        if self._paw:  # its weight goes over the other three
            self._trunk.help = (-0.09 * leg * self._paw.leg.side, 0.0, 0.0)

    def _stride(self, intent: Intent, mood: Mood) -> Stride:
        beat, swing, height = RUN if mood.running > 0.15 else WALK
        beat *= self._size / max(0.4, _vigour(intent)) ** 0.45
        # However it is driven, a stance must fit within the legs' reach.
        pace = self.speed + abs(self._drive.spin) * self.radius
        beat = max(0.1, min(beat, 0.62 * self._leg / (2 - swing) / (pace or 1.0)))
        return Stride(beat, swing, height * mood.charge.spring * (1 - 0.35 * mood.load))

    def _lay_paw(self, point: Point | None, dt: float) -> None:
        if point is None:
            self._paw = None
            return
        if self._paw is None:
            left = swung(point[0] - self.x, point[2] - self.z, -self.yaw)[0]
            self._paw = self._feet[0 if left > 0 else 1]
        foot = self._paw
        # Up and over, so that it comes down on top of the thing. It stays ahead of its own shoulder.
        left, ahead = swung(point[0] - self.x, point[2] - self.z, -self.yaw)
        x, z = swung(left, max(ahead, foot.home[1] + 0.3 * self._leg), self.yaw)
        x, z = self.x + x, self.z + z
        over = min(0.15 * self._leg, 0.6 * math.hypot(x - foot.place[0], z - foot.place[2]))
        y = clamp(point[1] + over, foot.floor, foot.floor + 0.75 * foot.leg.drop) + foot.radius
        foot.drift(approach(foot.place, (x, y, z), 0.6 * self._leg), 12.0, dt, 22.0)

    def _slide(self, moved: Point, ground: Ground, dt: float) -> None:
        """The one time that feet move on the ground: thrust out ahead, and locked."""
        self._paw, self._walked = None, 0.0
        for foot, home in zip(self._feet, self._homes, strict=True):
            x, z = swung(*home, self.yaw)
            x, z = ground.inside(self.x + x, self.z + z, foot.radius, foot.radius)
            foot.floor = ground.height(x, z)
            along = ground.inside(foot.place[0] + moved[0], foot.place[2] + moved[2], 0.0, 0.0)
            foot.place = approach(foot.place, (along[0], foot.place[1], along[1]), math.hypot(*moved))
            foot.drift((x, foot.floor + foot.radius, z), 16.0, dt, 30.0)

    def _dangle(self, intent: Intent, moved: Point, ground: Ground, dt: float) -> None:
        """The legs trail and paddle, and stretch for the ground as it comes near."""
        self._paw, self._walked = None, 0.0
        leg, awake, place = self._leg, self._stance.heed, self.back
        near = 1.0 if intent.carried is None else clamp(1.5 - self.y / (0.4 * leg), 0.0, 1.0)
        for index, foot in enumerate(self._feet):
            paddle = math.sin(6.0 * self._time + (0.0, 3.1, 4.0, 0.9)[index]) * awake * (1 - near)
            left = foot.leg.foot[0] + foot.leg.side * 0.08 * leg * near * awake
            x, z = swung(left, foot.leg.foot[2] + leg * (0.13 * paddle - 0.06 * (1 - near)), self.yaw)
            x, z = self.x + x, self.z + z
            foot.floor = ground.height(x, z)
            hip = place[1] + foot.leg.hip[1]
            hang = foot.leg.length * (0.84 + 0.12 * near + 0.06 * paddle - 0.1 * foot.leg.front * (1 - near))
            trailed = add(foot.place, (0.75 * moved[0], moved[1], 0.75 * moved[2]))
            lowest = foot.floor + foot.radius
            foot.place = (trailed[0], max(trailed[1], min(lowest, foot.place[1])), trailed[2])
            foot.drift((x, max(hip - hang, lowest), z), 11.0, dt)

    def _ride(self, wanted: tuple[float, ...], moved: Point, dt: float) -> None:
        before = self._pose
        # Let go by a foot that held it back, the trunk catches up at its own pace.
        place = approach(self.back, (wanted[0], wanted[1], wanted[2]), math.hypot(*moved) + 0.5 * dt)
        angles = approach((before[3], before[4], before[5]), (wanted[3], wanted[4], wanted[5]), 6.0 * dt)
        self._pose = supported((*place, *angles), before, self._feet)
        turn = euler(*self._pose[3:])
        for foot in self._feet:
            if not foot.planted:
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
        goals = (
            min(stance.neck + (0.3 * pitch + 0.25 * mood.running) * (1 - stance.neck), max(stance.neck, 1.1)),
            aim + 0.6 * yaw + clamp(0.25 * drive.to_turn, -0.25, 0.25) * heed,
            level + pitch + shake * waver(self._time, 4),
            aim + yaw + shake * waver(self._time, 5),
            tilt * heed + (0.25 if self._stance is STANCES["crouch"] else 0.0),
        )
        quick = 0.45 if self._stance.antenna > 0.7 else 0.5 + 0.5 * charge.pace
        self._head.step(goals, self._pose, quick, dt)
        head, turn = self._find_mouth()
        self._jaw.follow(GAPE * clamp(intent.jaw, 0.0, 1.0), dt)
        self._antenna.step(head, turn, stance.antenna + charge.antenna * heed, dt)
        self._tail.step(self._trunk, self._head, drive.spin, mood, self._time, dt)
        asleep = intent.posture == "fold" or not intent.cells
        light = 0.0 if asleep else 1.3 if drive.stagger else 0.5 if intent.posture == "crouch" else 1.0
        self._lenses.step(light * charge.lens, mood.still, dt)

    def _find_mouth(self) -> tuple[Point, tuple[float, float, float, float]]:
        head, turn = self._skeleton.forequarters(self._pose, self._head.angles)["head"]
        self.mouth = turned(turn, self._build.mouth, head)
        self.mouth_rotation = turn  # the head's, x y z w
        return head, turn


def _vigour(intent: Intent) -> float:
    practice = UNPRACTISED_PACE + (1 - UNPRACTISED_PACE) * intent.skill
    return CHARGES[intent.cells].pace * practice * (1 - 0.3 * intent.load)
