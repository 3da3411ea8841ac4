"""When each foot lifts and where it lands: a trot on diagonal pairs, and the odd step that tidies up."""

import math
import random
from typing import NamedTuple

from .ground import Ground
from .legs import Foot
from .motion import capped, swung


class Stride(NamedTuple):
    beat: float  # seconds from one pair's lift to the other's
    swing: float  # in beats: past 1, all four feet are off the ground for a moment
    height: float  # in leg lengths


WALK = Stride(0.33, 0.85, 0.18)
RUN = Stride(0.19, 1.2, 0.23)
SCRAMBLE = Stride(0.15, 0.9, 0.13)  # staggering, and the catching step
SHUFFLE = Stride(0.2, 0.9, 0.1)  # standing

# In leg lengths.
UNTIDY = 0.06  # a standing foot this far from its place is moved
CATCH = 0.15  # how far the catching step goes past it
CLUMSY = 0.05  # how far a wobbly robot misplaces a foot
LONGEST_LEAD = 0.42


class Travel(NamedTuple):
    x: float
    z: float
    yaw: float
    vx: float
    vz: float
    spin: float


class Gait:
    def __init__(self, feet: list[Foot], leg: float, chance: random.Random) -> None:
        self.feet, self.leg, self._chance = feet, leg, chance
        self._pairs = ((feet[0], feet[3]), (feet[1], feet[2]))  # the front foot first
        self.pair = 0  # the one that lifted last
        self.beat = 1.0  # the share of the time until the next may lift
        self.stride = SHUFFLE
        self._resting = True
        self._catch: tuple[float, float] | None = None
        self._caught: tuple[Foot, tuple[float, float]] | None = None  # that foot, and its home then

    def catch(self, x: float, z: float) -> None:
        """The next step is short and quick, and lands a little too far this way."""
        self._catch = capped(x * 1e3, z * 1e3, CATCH * self.leg)

    def hurry(self, foot: Foot) -> None:
        """This foot steps at once."""
        self.pair, self.beat, self._resting = int(foot in self._pairs[0]), 1.0, False
        if foot.swinging:
            foot.lift(SCRAMBLE.beat, foot.height / 3)

    def step(self, travel: Travel, stride: Stride | None, wobble: float, ground: Ground, dt: float) -> None:
        """`stride` is None while it stands."""
        if stride:
            self._catch = self._caught = None
            if stride.beat < self.stride.beat:  # it must not outrun a slow step that is under way
                self.stride = stride
        self.beat += dt / self.stride.beat
        if self.beat >= 1 - 1e-9:
            self._lift(travel, stride, wobble, ground)
        for foot in self.feet:
            if foot.swinging:
                foot.duration = min(foot.duration, self.stride.beat * self.stride.swing)
                # It lands where its place will be halfway through the coming stance.
                stance = self.stride.beat * (2 - self.stride.swing)
                left = max(0.0, (1 - foot.share) * foot.duration - dt)
                foot.swing(*self._place(foot, travel, left, stance / 2), ground, dt)

    def _place(self, foot: Foot, travel: Travel, left: float, lead: float) -> tuple[float, float]:
        x, z = swung(*foot.home, travel.yaw + travel.spin * (left + lead))
        dx, dz = capped(travel.vx * lead, travel.vz * lead, LONGEST_LEAD * self.leg)
        return travel.x + travel.vx * left + x + dx, travel.z + travel.vz * left + z + dz

    def _astray(self, foot: Foot, travel: Travel, ground: Ground) -> float:
        if not foot.planted:
            return 0.0
        x, z = ground.foothold(*self._place(foot, travel, 0.0, 0.0), foot.radius)
        astray = math.hypot(x - foot.place[0], z - foot.place[2]) / self.leg
        # The foot that caught it stays where it fell, so it never stands quite square.
        astray -= CATCH * (self._caught == (foot, foot.home))
        return astray + (ground.height(foot.place[0], foot.place[2]) != foot.floor)

    def _lift(self, travel: Travel, stride: Stride | None, wobble: float, ground: Ground) -> None:
        pair, beyond = 1 - self.pair, self._catch or (0.0, 0.0)
        lifted = [foot for foot in self._pairs[pair] if foot.planted]
        if self._catch:
            front = self._pairs[pair][0]
            stride, self._catch, self._caught = SCRAMBLE, None, (front, front.home)
        elif not stride:
            worst = max(self.feet, key=lambda foot: self._astray(foot, travel, ground))
            pair = int(worst in self._pairs[1])
            lifted = [foot for foot in self._pairs[pair] if self._astray(foot, travel, ground) > UNTIDY]
            if not lifted:
                self.beat, self.stride, self._resting = 0.5, SHUFFLE, True
                return
            stride, wobble = SHUFFLE, 0.0
        if stride is SHUFFLE and any(not foot.planted and not foot.swinging for foot in self.feet):
            lifted = lifted[:1]  # with a paw up, it can spare only one more
        self.pair, self.stride, self._resting = pair, stride, False
        self.beat = min(self.beat - 1, 0.1)
        for foot in lifted:
            miss = CLUMSY * wobble * self.leg
            dx, dz = (self._chance.uniform(-miss, miss) for _ in "xz")
            # The front foot is lifted higher and lands a moment sooner, as a cat's does.
            front = foot.leg.front
            height = stride.height * self.leg * (1.0 if front else 0.75) * (1 + 4 * dx / self.leg)
            duration = stride.beat * stride.swing * (0.93 if front else 1.0)
            share = 1.0 if front else 0.3
            foot.lift(duration, height, (dx + beyond[0] * share, dz + beyond[1] * share))

    def set_off(self) -> None:
        """The first step of a walk comes without waiting, and from the pair that is out of place."""
        if self._resting:
            if self._caught:
                self.pair = int(self._caught[0] in self._pairs[0])
            self.beat = 1.0
