"""How the robot's origin gets about: walking, skidding, staggering and being carried."""

import math

from .gait import Travel
from .ground import Ground
from .intent import Intent, Point
from .motion import Spring, approach, capped, clamp, swung, towards

# Metres and seconds.
SPEEDING_UP, SLOWING, SKIDDING = 1.0, 1.5, 1.0
SKIDS_FROM = 0.2
SIDEWAYS, BACKWARDS = 0.6, 0.7  # of its speed
TURN, TURNING_UP = 2.1, 14.0
LEAN_FIRST = 0.13  # how long it leans before it moves
HARDEST_SHOVE, SHOVE_FADES = 0.6, 5.5
STAGGER = 1.05
FASTEST_CARRY, FALLING = 1.6, 3.0
EDGING = 0.25  # how fast it gets back within bounds


class Drive:
    def __init__(self, x: float, z: float, yaw: float, stance: tuple[float, float]) -> None:
        self.x, self.y, self.z, self.yaw = x, 0.0, z, yaw
        self._stance = stance  # half its width and length
        self.velocity = self.walk = self.push = self.wish = (0.0, 0.0)
        self.spin = self.to_turn = self.stagger = self.climb = 0.0
        self.skidding = self.airborne = False
        self._leaned = 0.0
        self._hand = Spring(16.0), Spring(16.0), Spring(16.0)

    @property
    def travel(self) -> Travel:
        return Travel(self.x, self.z, self.yaw, *self.velocity, self.spin)

    @property
    def under_way(self) -> bool:
        return math.hypot(*self.velocity) > 0.004 or abs(self.spin) > 0.08

    def shove(self, x: float, z: float) -> None:
        self.push = capped(self.push[0] + x, self.push[1] + z, HARDEST_SHOVE)
        self.stagger, self.skidding = STAGGER, False

    def step(self, intent: Intent, top: float, agility: float, ground: Ground, dt: float) -> None:
        """`agility` scales its turning, and is 0 when it cannot walk."""
        x, z = self.x, self.z
        self.stagger = max(0.0, self.stagger - dt)
        if intent.carried or self.airborne:
            self._fly(intent.carried, ground, dt)
            top = 0.0
        else:
            self._walk(intent, top, ground, dt)
        self.velocity = ((self.x - x) / dt, (self.z - z) / dt)

        wanted = intent.heading is not None and agility and not (self.stagger or self.airborne)
        self.to_turn = math.remainder((intent.heading or 0.0) - self.yaw, math.tau) if wanted else 0.0
        if abs(self.to_turn) > 3.0 and self.to_turn * self.spin < 0:  # about face: either way will do
            self.to_turn = -self.to_turn
        most = 0.0 if self.skidding else TURN * agility
        self.spin = towards(self.spin, clamp(7.0 * self.to_turn, -most, most), TURNING_UP * dt)
        self.yaw += self.spin * dt

    def _walk(self, intent: Intent, top: float, ground: Ground, dt: float) -> None:
        speed = math.hypot(*self.walk)
        self.skidding = speed > 0 and (self.skidding or (intent.skid and speed > SKIDS_FROM))
        self.wish = (0.0, 0.0)
        if not (self.stagger or self.skidding or intent.skid):
            left, ahead = swung(*intent.velocity, -self.yaw)
            effort = math.hypot(left / SIDEWAYS, ahead if ahead > 0 else ahead / BACKWARDS)
            share = min(1.0, top / effort) if effort else 0.0
            self.wish = (intent.velocity[0] * share, intent.velocity[1] * share)
        wished = math.hypot(*self.wish)
        self._leaned = self._leaned + dt if wished or speed else 0.0
        goal = self.wish if self._leaned > LEAN_FIRST else (0.0, 0.0)
        rate = SKIDDING if self.skidding else SPEEDING_UP if wished > speed else SLOWING
        vx, _, vz = approach((self.walk[0], 0.0, self.walk[1]), (goal[0], 0.0, goal[1]), rate * dt)
        self.walk = vx, vz
        fade = math.exp(-SHOVE_FADES * dt) if self.stagger else 0.0
        self.push = (self.push[0] * fade, self.push[1] * fade)
        vx, vz = vx + self.push[0], vz + self.push[1]
        if self.stagger or self.skidding:  # nobody is steering
            for end in (-0.6, 0.6):
                x, z = swung(0.0, end * self._stance[1], self.yaw)
                vx, vz = ground.glance_off(self.x + x, self.z + z, 1.25 * self._stance[0], vx, vz)
        # It never goes further out of bounds, and edges back if a turn has put it there.
        home = self._within(self.x, self.z, ground)
        x, z = self._within(home[0] + vx * dt, home[1] + vz * dt, ground)
        back = capped(home[0] - self.x, home[1] - self.z, EDGING * dt)
        self.x, self.z = self.x + x - home[0] + back[0], self.z + z - home[1] + back[1]

    def _within(self, x: float, z: float, ground: Ground) -> tuple[float, float]:
        wide, long = self._stance
        c, s = abs(math.cos(self.yaw)), abs(math.sin(self.yaw))
        return ground.inside(x, z, c * wide + s * long, s * wide + c * long)

    def _fly(self, hand: Point | None, ground: Ground, dt: float) -> None:
        place = (self.x, self.y, self.z)
        if not self.airborne:
            for spring, speed in zip(self._hand, (self.velocity[0], 0.0, self.velocity[1]), strict=True):
                spring.speed = speed
        self.airborne, self.skidding, self.stagger = True, False, 0.0
        self.walk = self.push = self.wish = (0.0, 0.0)
        x, y, z = hand or place
        x, z = self._within(x, z, ground)
        floor = ground.height(x, z)
        goal = approach(place, (x, max(y, floor), z), FASTEST_CARRY / 8)
        for spring, value, wanted in zip(self._hand, place, goal, strict=True):
            spring.value = value
            spring.follow(wanted, dt)
        self.x, y, self.z = (spring.value for spring in self._hand)
        if hand is None:
            y = max(self.y + (self.climb - FALLING * dt) * dt, min(floor, self.y))
            self.airborne = y > floor or math.hypot(*self.velocity) > SKIDS_FROM
        self.climb, self.y = (y - self.y) / dt, y
