"""Trees and street furniture, which bend out of the monster's way, and the cars that it throws."""

import math
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from ....play.assets import Asset
from ....play.rules import State
from ....play.stage.colours import main_colours
from ....play.stage.effects import Effects, Shadows
from ....play.stage.motion import Spring, arch, clamp, mix, nearest_turn, overshoot, smooth
from ....play.stage.space import Point
from ....play.stage.stage import Stage
from ..models.level import QUARTER
from ..sim import city
from . import paints
from .buildings import RISE_SECONDS, Buildings, wave
from .monster import Monster

_BEND_WITHIN, _TRAMPLE_WITHIN = 1.3, 0.25  # of the monster's body
_FLAT = 1.42  # radians
_REBOUND = 1.5
_SWAY = 1.6  # of a blast's radius
_WRECK = (1.1, 0.34, 1.02)


def _props(plan: city.City) -> tuple[city.Prop, ...]:
    return *plan.trees, *plan.lamps, *plan.furniture


class _Prop:
    def __init__(self, stage: Stage) -> None:
        self.thing = stage.instance("prop")
        self.lean = Spring(0, 15, 0.3), Spring(0, 15, 0.3)
        self.size = Spring(1, 14, 0.7)
        self.fallen: tuple[float, float] | None = None
        self.wait = 0.0


class Props:
    def __init__(self, stage: Stage, effects: Effects) -> None:
        self._stage, self._effects = stage, effects
        self.all = [_Prop(stage) for _ in _props(city.layout(0))]
        self._shadows = Shadows(stage, len(self.all))
        self._plan: tuple[city.Prop, ...] = ()
        self._moving: set[int] = set()
        self._aside: set[int] = set()
        self._assets: Mapping[str, Asset] = {}

    def set_models(self, assets: Mapping[str, Asset]) -> None:
        before, self._assets = self._assets, assets
        self._dress(n for n, each in enumerate(self._plan) if assets[each.asset] is not before[each.asset])

    def begin(self, plan: city.City, at_once: bool) -> None:
        before, self._plan = self._plan, _props(plan)
        self._x, _, self._z = np.array([each.position for each in self._plan]).T.copy()
        for prop, each in zip(self.all, self._plan, strict=True):
            prop.fallen = None
            if before != self._plan and not at_once:
                prop.size.snap(0)
                prop.wait = wave(each.position)
        self._dress(range(len(self._plan)))

    def _dress(self, chosen: Iterable[int]) -> None:
        for n in chosen:
            self._stage.dress(self.all[n].thing, self._assets[self._plan[n].asset])
            self._moving.add(n)

    def blast(self, point: Point, radius: float) -> None:
        """Flattens what is near, and sways what is farther."""
        distances = np.hypot(self._x - point[0], self._z - point[2]) + 1e-6
        for n in np.flatnonzero(distances < _SWAY * radius).tolist():
            far = float(distances[n])
            away = float(self._x[n] - point[0]) / far, float(self._z[n] - point[2]) / far
            if far < 0.75 * radius:
                self._fell(n, away)
            elif not self.all[n].fallen:
                for spring, way in zip(self.all[n].lean, away, strict=True):
                    spring.push(0.9 * way * (1 - far / (_SWAY * radius)))
                self._moving.add(n)

    def _fell(self, n: int, away: tuple[float, float]) -> None:
        if not self.all[n].fallen:
            self.all[n].fallen = away[0] * _FLAT, away[1] * _FLAT
            self._moving.add(n)

    def update(self, monster: Monster, posing: bool, seconds: float, at_once: bool) -> None:
        """While the monster poses, what stands between it and the camera gets out of the picture."""
        x, z = self._x - monster.position[0], self._z - monster.position[2]
        bends, aside = {}, set()
        if posing:
            along, across = (x * math.sin(0.45) + z * math.cos(0.45), x * math.cos(0.45) - z * math.sin(0.45))
            aside = set(np.flatnonzero((along > 0) & (along < 13) & (abs(across) < 3.4)).tolist())
        if monster.position[1] < 1:
            for n in np.flatnonzero(x * x + z * z < (monster.reach + _BEND_WITHIN) ** 2).tolist():
                gap, away = monster.gap(float(x[n]), float(z[n]))
                if gap < _TRAMPLE_WITHIN and not posing:
                    self._fell(n, away)
                elif gap < _BEND_WITHIN:
                    bend = 0.8 * clamp(1 - gap / _BEND_WITHIN)
                    bends[n] = away[0] * bend, away[1] * bend
        self._moving |= bends.keys() | (aside ^ self._aside)
        self._aside = aside
        for n in list(self._moving):
            prop, each = self.all[n], self._plan[n]
            lean, grown = prop.fallen or bends.get(n, (0.0, 0.0)), float(n not in aside)
            prop.wait -= seconds
            if at_once:
                prop.size.snap(grown)
            size = each.scale * max(prop.size.step(grown, seconds if prop.wait <= 0 else 0), 0)
            a, b = prop.lean[0].step(lean[0], seconds), prop.lean[1].step(lean[1], seconds)
            angle = math.hypot(a, b)
            if angle > _FLAT:  # it bounces off the ground
                a, b = (way * (2 * _FLAT / angle - 1) for way in (a, b))
            size *= 1 - 0.3 * smooth(angle - 0.5)
            self._stage.place(prop.thing, each.position, each.turns * QUARTER, size, (a, b))
            if prop.size.speed or not angle:
                _, tall, half = self._assets[each.asset].measures["bounds"]["max"]
                px, py, pz = each.position
                self._shadows.put(n, (px, py + 0.02, pz), half * size, half * size, height=0.25 * tall * size)
            if (
                prop.size.rests_at(grown)
                and not (angle and not prop.fallen)
                and not (prop.lean[0].speed or prop.lean[1].speed)
            ):
                self._moving.discard(n)
        self._shadows.update()


class _Car:
    def __init__(self, stage: Stage) -> None:
        self.thing = stage.instance("car")
        self.shown: Any = None  # the state in which it was last drawn at rest
        self.phase, self.age = "parked", 9.0
        self.middle: Point = (0, 0, 0)
        self.yaw = 0.0
        self.start: tuple[Point, float] = self.middle, 0.0  # where its phase began
        self.thrown_from: Point | None = None
        self.hop = 9.0
        self.trail = 0.0


def _rebound(start: Point | None, x: float, z: float) -> tuple[float, float]:
    """A car that met a wall falls back into the street."""
    if start is None:
        return x, z
    share = min(_REBOUND / (math.hypot(start[0] - x, start[2] - z) + 1e-6), 1)
    return mix(x, start[0], share), mix(z, start[2], share)


class Cars:
    def __init__(self, stage: Stage, effects: Effects, buildings: Buildings) -> None:
        self._stage, self._effects, self._buildings = stage, effects, buildings
        self.all = [_Car(stage) for _ in city.layout(0).cars]
        self._shadows = Shadows(stage, len(self.all), 0.7)
        self._plan: tuple[city.Prop, ...] = ()
        self._colours: dict[object, list[str]] = {}

    def set_models(self, assets: Mapping[str, Asset]) -> None:
        self._assets = assets
        for name in (*city.CARS, city.YELLOW_CAR):
            self._colours[name] = main_colours(assets[name].picture, 3)
        self._dress()

    def begin(self, plan: city.City, at_once: bool) -> None:
        before, self._plan = self._plan, plan.cars
        for car, each in zip(self.all, plan.cars, strict=True):
            if before != plan.cars or car.phase != "parked":
                car.age = 9.0 if at_once else -wave(each.position)
            car.phase, car.thrown_from = "parked", None
        self._dress()

    def _dress(self) -> None:
        for car, each in zip(self.all, self._plan, strict=False):
            self._stage.dress(car.thing, self._assets[each.asset])
            car.shown = None

    def colours(self, n: int) -> list[str]:
        return self._colours[self._plan[n].asset]

    def blast(self, point: Point, radius: float) -> None:
        for car in self.all:
            far = math.dist(car.middle[::2], point[::2])
            if far < 2 * radius and car.phase in ("parked", "wrecked"):
                car.hop, car.shown = -0.015 * far, None

    def update(self, state: State, monster: Monster, seconds: float, at_once: bool) -> None:
        for n, car in enumerate(self.all):
            row = state[f"car.{n}"]
            phase, x, y, z, yaw, share = row
            if row == car.shown:
                continue
            if phase != car.phase:
                car.phase, car.age = phase, 9.0 if at_once else 0.0
                car.start = car.middle, car.yaw
            car.age += seconds
            car.hop += seconds
            width, height, length = self._assets[self._plan[n].asset].measures["bounds"]["max"]
            size, lean, middle = [1.0, 1.0, 1.0], (0.0, 0.0), (x, y, z)
            if phase in ("lifting", "held"):
                done = 1.0 if phase == "held" or at_once else smooth(share)
                hand, sin, cos = monster.hand(), math.sin(monster.yaw), math.cos(monster.yaw)
                middle = [
                    mix(a, b, done)
                    for a, b in zip(
                        car.start[0],
                        (hand[0] - 0.5 * width * cos, hand[1] + 0.6 * height, hand[2] + 0.5 * width * sin),
                        strict=True,
                    )
                ]
                middle[1] += 0.6 * arch(done)
                yaw = mix(nearest_turn(car.start[1], monster.yaw), monster.yaw, done)
                sin, cos = math.sin(yaw), math.cos(yaw)
                lean, long = (-0.3 * done * sin, -0.3 * done * cos), length + 0.1 * done * height
                # The footprint has no room for it, so it slides along walls, in the hand.
                halves = abs(width * cos) + abs(long * sin), abs(width * sin) + abs(long * cos)
                middle[0], middle[2] = self._buildings.beside(middle[0], middle[2], *halves)
            elif phase == "flying":
                if car.thrown_from is None:  # it leaves from the hand, wherever this model's is
                    car.thrown_from = middle
                    car.start = (
                        [0.0 if at_once else a - b for a, b in zip(car.middle, middle, strict=True)],
                        car.yaw,
                    )
                middle = [b + a * (1 - share) for a, b in zip(car.start[0], middle, strict=True)]
                middle[1] = max(middle[1], height / 2)
                tumble = math.tau * share - 0.3 * (1 - share)
                lean = tumble * math.sin(yaw), tumble * math.cos(yaw)
                yaw = mix(nearest_turn(car.start[1], yaw), yaw, share) + 0.6 * arch(share)
                car.trail -= seconds
                if car.trail < 0:
                    car.trail = 0.045
                    self._effects.burst(self._effects.puffs, middle, 1, paints.DUST, size=0.38, life=0.45)
            else:
                if phase == "wrecked":  # the shell is thrown up by the burst, and comes down flat
                    fall = clamp(car.age / 0.5)
                    size = [mix(1, flat, smooth(fall * 3)) for flat in _WRECK]
                    x, z = _rebound(car.thrown_from, x, z) if y > height else (x, z)
                    x, y, z = (mix(a, b, fall) for a, b in zip(car.start[0], (x, city.KERB, z), strict=True))
                    y += 1.4 * arch(fall) - (1 - fall) * size[1] * height / 2
                    lean = math.tau * fall + 0.08, 0.0
                else:
                    size = [each * overshoot(car.age / RISE_SECONDS) for each in size]
                jump = arch(car.hop / 0.4)
                middle = x, y + 0.9 * jump + size[1] * height / 2, z
                lean = lean[0] + 0.25 * jump * math.sin(car.hop * 20 + n), lean[1]
            car.middle, car.yaw = middle, yaw
            self._put(car, size, lean, height / 2 * size[1])
            self._shadows.put(
                n, (middle[0], 0.05, middle[2]), 1.15 * width * size[0], length * size[2], yaw, 0.4
            )
            resting = phase in ("parked", "wrecked") and min(car.age, car.hop) > 0.6
            car.shown = row if resting else phase
        self._shadows.update()

    def _put(self, car: _Car, size: list[float], lean: tuple[float, float], half: float) -> None:
        """It turns about its middle, and its model's origin is on the ground."""
        angle = math.hypot(*lean)
        out = half * math.sin(angle) / angle if angle else 0.0
        x, y, z = car.middle
        self._stage.place(
            car.thing, (x - out * lean[0], y - half * math.cos(angle), z - out * lean[1]), car.yaw, size, lean
        )
