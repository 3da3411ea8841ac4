"""The sixteen buildings: they flinch, crack, duck out of the camera's way, and fall into rubble."""

import math
import operator
from collections.abc import Mapping, Sequence
from contextlib import suppress

import numpy as np

from ....core.findings import Refusal
from ....modelling.world import World
from ....play.assets import Asset
from ....play.stage import shapes
from ....play.stage.effects import Effects, Shadows
from ....play.stage.kept import kept
from ....play.stage.motion import Spring, clamp, overshoot, smooth
from ....play.stage.space import Point
from ....play.stage.stage import Stage
from ..models import level
from ..sim import city
from ..sim.numbers import EXTRA_HEALTH
from ..sim.shapes import Box
from . import paints
from .designs import CELLS, Design, measure, measure_all

FALL_SECONDS = 0.62
RISE_SECONDS = 0.45
SMOKE_SECONDS = 0.42
SHOWN_FROM = 0.2  # share of the monster's height above which nothing may hide it
_LOWEST_DUCK = 0.16
_BODY = 1.6  # from the monster's middle to the side of the view that is kept clear
_CLIMB = 3.0  # how steeply the height allowed rises outside that view
_RUBBLE_HEIGHT = 0.75  # flat enough to wade through


def _crack() -> shapes.Form:
    """A hole where bricks have fallen out, in a rim of bare plaster, facing +Z."""
    left = [
        (-0.3, 0.6),
        (-0.3, 0.34),
        (-0.62, 0.34),
        (-0.62, 0.06),
        (-0.8, 0.06),
        (-0.8, -0.22),
        (-0.4, -0.22),
    ]
    right = [
        (0.1, -0.52),
        (0.1, -0.28),
        (0.56, -0.28),
        (0.56, -0.02),
        (0.78, -0.02),
        (0.78, 0.28),
        (0.3, 0.28),
    ]
    edge = np.array([(x, y, 0) for x, y in (*left, (-0.4, -0.52), *right, (0.3, 0.6), left[0])])
    return shapes.sheet([edge * 0 + (0, 0, 0.1), edge * 0.8 + np.array((0, 0, 0.1)), edge - (0, 0, 0.1)])


class Building:
    """One design, on whichever lot the block gives it."""

    def __init__(self, stage: Stage, name: str, crack: object) -> None:
        self._stage, self.name = stage, name
        self.body, self.rubble = stage.instance(name), stage.instance("rubble")
        self._scenery = [stage.instance(asset, self.body) for asset, _ in city.BRANDED.get(name, ())]
        self._cracks = [stage.add("crack", crack, self.body) for _ in range(3)]
        for thing in self._cracks:
            thing.visible_shadow = False
        self.health = self.full = city.DESIGNS[name][0] + EXTRA_HEALTH
        self.plan: city.Building | None = None
        self.duck, self._squash = Spring(1, 17, 0.62), Spring(0, 27, 0.28)
        self._lean = Spring(0, 24, 0.3), Spring(0, 24, 0.3)
        self._opened = Spring(0, 30, 0.6)  # how many cracks
        self._away = 0.0, 0.0  # the way of the last blow
        self.age = 9.0  # seconds since it began to rise, or to fall
        self.smoke = 0.0
        self._worn: tuple[object, ...] = ()
        self._drawn = self._cracked = False

    def dress(self, design: Design, assets: Mapping[str, Asset]) -> None:
        worn = (
            design,
            *(assets[name] for name in (self.name, city.RUBBLE_ASSET, *(s[0] for s in design.scenery))),
        )
        if self._worn and all(map(operator.is_, worn, self._worn)):
            return
        self.design, self.height, self._worn = design, design.height, worn
        self._stage.dress(self.body, assets[self.name])
        self._stage.dress(self.rubble, assets[city.RUBBLE_ASSET])
        for thing, (asset, position, scale) in zip(self._scenery, design.scenery, strict=True):
            self._stage.dress(thing, assets[asset])
            self._stage.place(thing, position, 0, scale)
        self._drawn = self._cracked = False

    def stand(self, plan: city.Building, wait: float | None) -> None:
        """After that wait it springs out of the ground, unless it stands there already."""
        if wait is None or plan != self.plan or not self.health:
            self.age = 9.0 if wait is None else -wait
            self._opened.snap(0)
        self.plan, self.position, self.yaw = plan, plan.position, plan.turns * level.QUARTER
        self.health, self._drawn, self._cracked, self.smoke = self.full, False, False, 0.0

    def turned(self, points: np.ndarray) -> np.ndarray:
        return points[..., ::-1] * (1, 1, -1) if self.yaw else points

    @property
    def half(self) -> tuple[float, float]:
        width, depth = self.design.half
        return (depth, width) if self.yaw else (width, depth)

    def knock(self, source: Point, force: float) -> None:
        x, z = self.position[0] - source[0], self.position[2] - source[2]
        length = math.hypot(x, z) or 1.0
        self._away = x / length, z / length
        self._squash.push(-0.13 * force)
        for spring, way in zip(self._lean, self._away, strict=True):
            spring.push(0.085 * force * way)

    def set_health(self, health: int, at_once: bool) -> None:
        if bool(health) != bool(self.health):
            self.age = 9.0 if at_once else 0.0
        self.health, self._drawn = health, False

    def update(self, duck: float, seconds: float, shadows: Shadows, n: int, calm: bool) -> None:
        damage = 1 - self.health / self.full
        cracks = min(3.0, damage * 4.2)
        still = not (self._squash.speed or self._lean[0].speed or self._lean[1].speed or self._opened.speed)
        if self._drawn and still and (self.duck.rests_at(duck) or not self.health):
            return
        self.age += seconds
        self._drawn = self.age > FALL_SECONDS + 0.2
        stage, (x, y, z) = self._stage, self.position
        if not (self._cracked and self._opened.rests_at(cracks)):
            self._cracked, opened = True, self._opened.step(cracks, seconds)
            for k, (thing, spot) in enumerate(
                zip(self._cracks, self.design.cracks[bool(self.yaw)], strict=True)
            ):
                size = clamp((opened - k) * 1.4, 0, 1.15)
                stage.place(thing, *spot, (size, size, min(1, 3 * size)))
        squash, lean = self._squash.step(0, seconds), [spring.step(0, seconds) for spring in self._lean]
        tall = max(self.duck.step(duck if self.health else min(duck, self.duck.value), seconds), 0.1)
        tall *= 1 + squash
        if self.health:
            tall *= (1 - 0.07 * damage) * overshoot(self.age / RISE_SECONDS)
            wide, heap = (1 - 0.03 * damage) * smooth(0.2 + self.age / RISE_SECONDS * 2.5), 0.0
            slump = 0.04 * damage
        else:  # it jumps, hangs for a moment, and drops ever faster
            share = clamp(self.age / FALL_SECONDS)
            tall *= (1 - share**2.2) * (0.93 + 0.16 * math.sin(math.pi * clamp(share * 3)))
            wide, heap, slump = (
                0.97 - 0.2 * share**2,
                overshoot((share - 0.35) / 0.65),
                0.04 + 0.2 * share * (1 - share) * 4,
            )
            x += 0 if calm else 0.09 * math.sin(self.age * 70) * (1 - share)
        offset = self.turned(self.design.offset)
        lean = lean[0] + slump * self._away[0], lean[1] + slump * self._away[1]
        stage.place(self.body, (x + offset[0], y, z + offset[2]), self.yaw, (wide, tall, wide), lean)
        spread = min(1.0, 0.5 + heap)
        stage.place(self.rubble, self.position, n * level.QUARTER, (spread, _RUBBLE_HEIGHT * heap, spread))
        width, depth = (half * wide * smooth(tall * 4) for half in self.half)
        shadows.put(n, (x, y + 0.02, z), width, depth, height=0.55 * tall * self.height)


class Buildings:
    def __init__(self, stage: Stage, effects: Effects) -> None:
        self._stage, self._effects = stage, effects
        crack = stage.mesh("crack", _crack(), [paints.HOLE] * 16 + [paints.PLASTER] * 16)
        self._by_name = {name: Building(stage, name, crack) for name in city.DESIGNS}
        self._designs: dict[tuple[object, ...], Design] = {}
        self._unread: list[Design] = []  # whose colours no frame has yet had to find
        self.all: list[Building] = []  # in the sim's order
        self._shadows = Shadows(stage, len(city.DESIGNS), 1.0)
        self._platform = stage.instance("platform")
        self._placed: object = None  # the platform whose road level was last measured
        self._pavements = [stage.instance("pavement") for _ in city.DESIGNS]
        for thing, (x, z) in zip(
            self._pavements, ((x, z) for x in city.LOTS for z in city.LOTS), strict=True
        ):
            stage.place(thing, (x, city.GROUND, z))

    def set_models(self, assets: Mapping[str, Asset]) -> None:
        stage = self._stage
        world = World(lambda name: stage.library.model(assets[name]), city.DESIGNS)
        stage.dress(self._platform, platform := assets[city.PLATFORM_ASSET])
        if platform.glb != self._placed:
            stage.place(self._platform, level.under_roads(world.asset(city.PLATFORM_ASSET)))
            self._placed = platform.glb
        for thing in self._pavements:
            stage.dress(thing, assets[city.PAVEMENT_ASSET])
        known: dict[str, Design] = {}
        if not self._designs:
            with suppress(OSError, Refusal):  # each is then measured as the library has it
                known = kept(measure_all, assets)
        for name, building in self._by_name.items():
            key = (assets[name].glb, *(assets[each].glb for each, _ in city.BRANDED.get(name, ())))
            if key not in self._designs:
                self._designs[key] = known.get(name) or measure(world, name, assets)
                self._unread.append(self._designs[key])
            building.dress(self._designs[key], assets)
        self._survey()

    def begin(self, plan: city.City, at_once: bool) -> None:
        self.all = [self._by_name[each.asset] for each in plan.buildings]
        for building, each in zip(self.all, plan.buildings, strict=True):
            building.stand(each, None if at_once else wave(each.position))
        self._survey()

    def _survey(self) -> None:
        tops = [each.turned(each.design.skyline) + each.position for each in self.all]
        self._x, self._y, self._z = np.reshape(tops, (-1, CELLS**2, 3)).transpose(2, 0, 1).copy()

    def beside(self, x: float, z: float, half_x: float, half_z: float) -> tuple[float, float]:
        """The nearest place at which something that large is in no standing building."""
        for each in self.all:
            if each.health and abs(each.position[0] - x) < city.LOT > abs(each.position[2] - z):
                x, z = Box(each.position[0], each.position[2], *each.half).beside(x, z, half_x, half_z)
        return x, z

    def ducks(self, monster: Point, height: float) -> list[float]:
        """The share of its height at which each building stays under the camera's view of the monster."""
        eye, low = self._stage.eye, SHOWN_FROM * height
        dx, dz = eye[0] - monster[0], eye[2] - monster[2]
        far = math.hypot(dx, dz)
        x, z = self._x - monster[0], self._z - monster[2]
        along, aside = x * (dx / far) + z * (dz / far), abs(x * (dz / far) - z * (dx / far))
        allowed = np.maximum(along * ((eye[1] - low) / far), along * -4 * _CLIMB)
        allowed += low + _CLIMB * np.maximum(aside - _BODY, 0)
        return np.maximum(np.minimum((allowed / self._y).min(axis=1), 1), _LOWEST_DUCK).tolist()

    def update(self, health: Sequence[int], ducks: Sequence[float], seconds: float, at_once: bool) -> None:
        if self._unread and not at_once:
            _ = self._unread.pop().colours  # one a frame: after the first picture, and before the first blow
        for n, building in enumerate(self.all):
            if health[n] != building.health:
                building.set_health(health[n], at_once)
            if at_once:
                building.duck.snap(ducks[n])
            building.update(ducks[n], seconds, self._shadows, n, self._effects.calm)
            if 0 < building.health <= building.full / 2:
                building.smoke -= seconds
                if building.smoke < 0:
                    building.smoke = SMOKE_SECONDS
                    x, _, z = building.position
                    roof = x, 0.75 * building.height * building.duck.value, z
                    self._effects.burst(
                        self._effects.puffs,
                        roof,
                        1,
                        paints.SMOKE,
                        size=0.6,
                        life=1.2,
                        drift=(1.5, 6, -1.5),
                        radius=1.2,
                    )
        self._shadows.update()


def wave(position: Point) -> float:
    """When a thing springs up in a new block: those nearest the camera first."""
    return 0.003 * (2 * city.RIM_LINE - position[0] - position[2])
