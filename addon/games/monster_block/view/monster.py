"""The monster on screen: which clips it plays, and how it leaps, squashes and leans."""

import math
from collections.abc import Mapping

import numpy as np

from ....play.assets import Asset
from ....play.rules import State
from ....play.stage.effects import Effects, Shadows
from ....play.stage.motion import Spring, approach, arch, clamp, mix, nearest_turn, overshoot, smooth
from ....play.stage.puppet import Puppet
from ....play.stage.space import Point
from ....play.stage.stage import Stage
from ..sim import city
from ..sim.numbers import CLAW_INTERVAL, MONSTERS, SPEED, STOMP_LEAP
from . import paints

STOMP_HEIGHT = 2.4
CHEER_SECONDS = 0.9
_CHANGE_SECONDS = 0.42
_WOUND_UP = 0.15  # the share of a slash at which the hand is highest
_LUNGE = 0.6  # how far running legs join in a slash, at its deepest
_RIGHT = r"(\W|_)?(r|right)(\W?\d+)?$"


class Body:
    """One model, and what its rig allows."""

    def __init__(self, stage: Stage, asset: Asset) -> None:
        self.asset, self.puppet = asset, Puppet(stage, asset)
        puppet, measures = self.puppet, asset.measures
        (left, _, self.tail), (right, self.height, self.nose) = (
            measures["bounds"]["min"],
            measures["bounds"]["max"],
        )
        self.half = min((right - left) / 2, 0.42 * self.height)
        # It leans no farther than the room that its clips take up beside it.
        room = min(
            max(x for x, _ in measures["footprint"]) - right, left - min(x for x, _ in measures["footprint"])
        )
        self.most_lean = clamp(room / self.height, 0, 0.12)
        self.stride = measures["speeds"].get("run") or SPEED
        legs = puppet.find("leg|thigh")
        trunks = (puppet.branch(part) for part in puppet.find("spine|abdomen|torso|chest"))
        self.upper = next((trunk for trunk in trunks if legs and not trunk[legs].any()), None)
        if self.upper is not None:
            self.legs = np.max([puppet.branch(leg) for leg in legs], axis=0)
            self.hips = 1 - self.legs - self.upper  # and the tail
        self.hand = next(iter(puppet.find(rf"(hand|palm\d?|wrist){_RIGHT}|(right|\br_)\W?hand$")), None)
        stage.hide(puppet.root)


class Monster:
    def __init__(self, stage: Stage, effects: Effects) -> None:
        self._stage, self._effects = stage, effects
        self.bodies: dict[str, Body] = {}
        self.name = self._leaving = ""
        self.position: Point = city.HOME
        self.yaw = 0.0
        self.squash, self._lean = Spring(0, 22, 0.36), Spring(0, 12)
        self._shadow = Shadows(stage, 1)
        self._time = self._cycle = self._running = self._carrying = self._striking = 0.0
        self._changed = self._thrown = self._leapt = 9.0  # seconds since
        # From x, y, z and yaw; its height and its seconds.
        self._leap: tuple[float, ...] = (0, 0, 0, 0, 0, 1)

    @property
    def body(self) -> Body:
        return self.bodies[self.name]

    @property
    def reach(self) -> float:
        return max(self.body.nose, -self.body.tail, self.body.half)

    def set_models(self, assets: Mapping[str, Asset]) -> None:
        for name in MONSTERS:
            if (old := self.bodies.get(name)) and old.asset == assets[name]:
                continue
            if old:
                old.puppet.remove()
            self.bodies[name] = Body(self._stage, assets[name])
            if name == self.name:
                self.squash.push(-0.2)

    def choose(self, name: str) -> None:
        if self.name and name != self.name:
            if self._leaving:
                self._stage.hide(self.bodies[self._leaving].puppet.root)
            self._leaving, self._changed = self.name, 0.0
            self.dust(10, 0.8, 7)
        self.name = name

    def leap_to(self, x: float, z: float) -> None:
        """From where it is shown to wherever the next frames put it, which is about there."""
        far = math.dist(self.position[::2], (x, z))
        if far > 0.3:
            self._leap = (*self.position, self.yaw, min(1 + 0.4 * far, 14), 0.36 + 0.008 * far)
            self._leapt = 0.0

    def throw(self) -> None:
        self._thrown = 0.0

    def dust(self, count: int, size: float, speed: float) -> None:
        feet = self.position[0], 0.3, self.position[2]
        self._effects.burst(
            self._effects.puffs, feet, count, paints.DUST, size=size, life=0.55, speed=speed, radius=1.3
        )

    def gap(self, x: float, z: float) -> tuple[float, tuple[float, float]]:
        """How far a spot, given from the monster's position, is from its body, and which way is away."""
        body, sin, cos = self.body, math.sin(self.yaw), math.cos(self.yaw)
        along = clamp(x * sin + z * cos, min(body.tail + body.half, 0), 0)
        x, z = x - along * sin, z - along * cos
        far = math.hypot(x, z)
        return far - body.half, (x / far, z / far) if far else (sin, cos)

    def hand(self) -> Point:
        """Without a right hand that can be found, it carries things on its head."""
        if self.body.hand is not None:
            return self.body.puppet.position(self.body.hand)
        x, y, z = self.position
        return x, y + self.body.height * (1 + self.squash.value), z

    def act(self, state: State, seconds: float) -> None:
        """As the round says."""
        x, z, yaw = state["monster"]
        stomps, since = state["stomp"]
        leap = since / STOMP_LEAP if stomps and since < STOMP_LEAP else 0.0
        swings, since = state["claw"]
        swing = since / CLAW_INTERVAL if swings else 9.0
        speed = math.hypot(*state["velocity"])
        # Walking backwards, as it may where there is no room to turn, runs the clip backwards.
        ahead = state["velocity"][0] * math.sin(yaw) + state["velocity"][1] * math.cos(yaw)
        self._pose(-speed if ahead < -0.3 * speed else speed, swing, state["holding"] >= 0, seconds)
        self._put(x, STOMP_HEIGHT * arch(leap**1.25), z, yaw, 0.16 * arch(leap), seconds)

    def stand(self, x: float, z: float, yaw: float, seconds: float, cheering: float = -1.0) -> None:
        """It idles, or has cheered for that many seconds: three jumps with a fist up, then a breather."""
        jump, share = divmod(cheering / CHEER_SECONDS * 1.6, 1)
        jumping = cheering >= 0 and jump % 6 < 3
        air = (share - 0.2) / 0.8 if jumping else 0.0
        self._pose(0.0, 9.0, jumping, seconds)
        stretch = 0.08 * arch(air) - 0.16 * arch(share / 0.3) * jumping
        self._put(x, 1.2 * arch(air), z, nearest_turn(yaw, self.yaw), stretch, seconds)

    def _pose(self, speed: float, swing: float, carrying: bool, seconds: float) -> None:
        body, puppet = self.body, self.body.puppet
        self._time += seconds
        self._thrown += seconds
        self._running = approach(self._running, clamp(abs(speed) / (0.45 * SPEED)), 18, seconds)
        self._carrying = approach(self._carrying, carrying, 20, seconds)
        before = self._cycle
        self._cycle += seconds * speed / body.stride
        step = puppet.lengths.get("run", 0.5) / 2 or 0.25
        if self._running > 0.6 and (foot := self._cycle // step) != before // step:
            self._footfall(1 if foot % 2 else -1)
        pose = puppet.at(
            "run" if self._running > 0.99 else "idle",
            self._cycle if self._running > 0.99 else self._time,
            True,
        )
        if 0.01 < self._running <= 0.99:
            pose = puppet.blend(pose, puppet.at("run", self._cycle, True), self._running)
        length = puppet.lengths.get("slash", 0.0)
        # Carrying is the slash, held at its wind-up. So the arm only ever takes the way that the clip takes,
        # for which the footprint has room.
        swing = min(swing, _WOUND_UP + self._thrown / CLAW_INTERVAL)
        raised = self._carrying if body.hand is not None and body.upper is not None else 0.0
        share, weight = _WOUND_UP * raised, smooth(4 * raised)
        strike = 0.0
        if swing < 1:
            strike = smooth(swing / 0.1) * smooth((1 - swing) / 0.15)
            weight = max(weight, strike)
            share = max(swing, share) if swing < 0.85 or raised < 0.5 else _WOUND_UP * (swing - 0.85) / 0.15
        self._striking = weight
        if weight > 0.01:
            if body.upper is not None and self._running > 0.01:
                # The hips strike too: on those of a run, the arm would swing outside the footprint.
                lunge = _LUNGE * smooth((swing - 0.15) / 0.15) * smooth((1 - swing) / 0.25)
                parts = body.upper + body.hips * max(strike, arch(raised)) + body.legs * lunge
                weight = weight * (parts * self._running + (1 - self._running))
            pose = puppet.blend(pose, puppet.at("slash", share * length), weight)
        puppet.show(pose)

    def _footfall(self, side: int) -> None:
        x, _, z = self.position
        out, sin, cos = -0.5 * side * self.body.half, math.sin(self.yaw), math.cos(self.yaw)
        at, behind = (x + out * cos, 0.25, z - out * sin), (-2.5 * sin, 0.6, -2.5 * cos)
        self._effects.burst(
            self._effects.puffs, at, 2, paints.DUST, size=0.42, life=0.45, speed=2, drift=behind
        )

    def _put(self, x: float, y: float, z: float, yaw: float, stretch: float, seconds: float) -> None:
        stage, body = self._stage, self.body
        *start, height, length = self._leap
        if self._leapt < length:
            self._leapt += seconds
            share = self._leapt / length
            start[3] = nearest_turn(start[3], yaw)
            x, y, z, yaw = (mix(a, b, smooth(share)) for a, b in zip(start, (x, y, z, yaw), strict=True))
            y, stretch = y + height * arch(share), 0.12 * arch(share)
            if share >= 1:
                self.position = x, y, z
                self.squash.push(-0.3)
                self.dust(8, 0.6, 7)
        size = 1.0
        if self._leaving:
            self._changed += seconds
            share = self._changed / _CHANGE_SECONDS
            stage.place(
                self.bodies[self._leaving].puppet.root, (x, y, z), yaw + 6 * share, 1 - smooth(share * 3.5)
            )
            size, y = overshoot((share - 0.1) / 0.7), y + 1.1 * arch(share)
            if share >= 1:
                self._leaving = ""
                self.squash.push(-0.25)
        turning = math.remainder(yaw - self.yaw, math.tau) / seconds if seconds else 0.0
        lean = self._lean.step(body.most_lean * clamp(turning / 6, -1, 1) * self._running, seconds)
        lean *= 1 - self._striking  # a strike takes up that room itself
        self.position, self.yaw = (x, y, z), yaw
        # A stretch makes it thinner, but a squash no wider, since its footprint has no room for that.
        tall = 1 + stretch + self.squash.step(0, seconds)
        wide = size / max(tall, 1) ** 0.5
        spin = -2.5 * (1 - smooth(self._changed / _CHANGE_SECONDS)) if self._leaving else 0.0
        sideways = lean * math.cos(yaw), -lean * math.sin(yaw)
        stage.place(
            body.puppet.root, (x, y + city.KERB / 2, z), yaw + spin, (wide, tall * size, wide), sideways
        )
        patch = min(body.half, 0.3 * body.height + 0.2) * size / (1 + 0.12 * y)
        self._shadow.put(0, (x, city.KERB + 0.05, z), patch, patch * 0.9, yaw, 0.25 * body.height)
        self._shadow.update()
