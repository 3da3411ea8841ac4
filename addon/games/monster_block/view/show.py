"""Monster Block's picture, from a round's states and events alone."""

import math
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from ....play.assets import Asset
from ....play.rules import Event, Setup, State
from ....play.stage.camera import Rig
from ....play.stage.effects import Effects
from ....play.stage.space import Point
from ....play.stage.stage import Stage
from ....play.store import Settings
from ....play.view import Screen
from ..sim import city
from ..sim.numbers import CLAW_CONTACT, ROUND_SECONDS
from . import paints, shots
from .buildings import Buildings
from .markers import Markers
from .monster import CHEER_SECONDS, Monster
from .street import Cars, Props

_BREATH = 0.55  # seconds from a round's end until the monster leaps off to celebrate
_CLEARING = 0.14  # seconds in which what is left of the last round shrinks away
_HOME_YAW = 0.04
_LOOK_AHEAD = 0.14  # seconds: buildings duck before the monster gets behind them


class Show:
    def __init__(self, stage: Stage, settings: Settings) -> None:
        self.stage, self._settings = stage, settings
        stage.lighting.set_background(paints.BACKGROUND)
        self.rig, self.effects = Rig(stage, settings), Effects(stage, settings)
        self.effects.set_floor(city.KERB / 2, city.PLATFORM / 2)
        for pool in (self.effects.chunks, self.effects.puffs, self.effects.flakes):
            pool.thing.visible_shadow = False  # or Rich would redraw its shadows wherever they fly
        self.buildings, self.monster = Buildings(stage, self.effects), Monster(stage, self.effects)
        self.props, self.cars = Props(stage, self.effects), Cars(stage, self.effects, self.buildings)
        self.markers = Markers(stage, settings)
        self._seen = False  # nothing eases into the very first frame
        self._time = self._confetti = 0.0
        self._over_for: float | None = None
        self._podium: Point | None = None
        self._begun = False
        self._state: State = {}
        self._seed: int | None = None
        # The block to come, what shrinks the last one away, and for how long it has.
        self._clearing: tuple[city.City, Callable[[float], None], float] | None = None

    def set_models(self, assets: Mapping[str, Asset]) -> None:
        for part in (self.buildings, self.monster, self.props, self.cars):
            part.set_models(assets)

    def begin(self, setup: Setup) -> None:
        plan, buildings = city.layout(setup["seed"]), self.buildings.all
        going = [each.rubble for each in buildings] + [
            car.thing for car in self.cars.all if car.phase != "parked"
        ]
        if self._seen and plan.seed != self._seed:
            going += [each.body for each in buildings] + [
                each.thing for each in (*self.props.all, *self.cars.all)
            ]
        if self._clearing:  # what had begun to go goes on
            self._clearing = plan, *self._clearing[1:]
        elif self._seen and (shrink := self.stage.shrinking(going)):
            self._clearing = plan, shrink, 0.0
        else:
            self._lay_out(plan)
        self.effects.clear()
        self.monster.choose(setup["monster"])
        self._over_for, self._podium, self._begun = None, None, self._seen

    def _lay_out(self, plan: city.City) -> None:
        self._seed, self._clearing = plan.seed, None
        for part in (self.buildings, self.props, self.cars):
            part.begin(plan, not self._seen)

    def update(self, state: State, events: list[Event], seconds: float, screen: Screen) -> None:
        monster, at_once, self._seen, self._state = self.monster, not self._seen, True, state
        self._time += 0 if self._settings.reduced_motion else seconds
        aspect = self.stage.width / self.stage.height
        if self._begun:
            self._begun = False
            monster.leap_to(*(city.HOME[::2] if screen == "title" else state["monster"][:2]))
        if self._over_for is not None:
            self._over_for += seconds
        elif screen == "result" or any(event.kind == "end" for event in events):
            self._over_for = _BREATH if screen == "result" else 0.0
        cheering = -1.0 if self._over_for is None else self._over_for - _BREATH
        velocity = state["velocity"] if self._over_for is None and screen != "title" else (0.0, 0.0)

        if screen == "title":
            spot = city.HOME
            monster.stand(spot[0], spot[2], _HOME_YAW, seconds)
        elif cheering >= 0:
            spot = self._celebrate(cheering, seconds, at_once)
        else:
            spot = None
            monster.act(state if self._over_for is None else self._run_on(state, self._over_for), seconds)
        if spot:
            self._shot = shots.portrait(spot, monster.body.height, aspect, self._time, screen != "title")
        else:
            self._shot = shots.follow(monster.position, velocity, aspect, ROUND_SECONDS - state["time"])
        for event in events:
            if react := getattr(self, f"_on_{event.kind}", None):
                react(event.data)
        self.rig.update(self._shot, seconds, 4.5)

        if self._clearing:
            plan, shrink, age = self._clearing
            self._clearing = plan, shrink, age + seconds
            shrink(1 - ((age + seconds) / _CLEARING) ** 2)
            if age + seconds >= _CLEARING:
                self._lay_out(plan)
        if not self._clearing:
            self._update_city(state, velocity, spot is not None, seconds, at_once)
        playing = screen != "title" and self._over_for is None and not self._clearing
        self.markers.update(state, playing, self.buildings, self.cars, seconds)
        self.effects.update(seconds)

    def _update_city(
        self, state: State, velocity: tuple[float, float], posing: bool, seconds: float, at_once: bool
    ) -> None:
        monster = self.monster
        x, _, z = monster.position
        ducks = self.buildings.ducks((x, 0, z), monster.body.height)
        if any(velocity):
            ahead = x + _LOOK_AHEAD * velocity[0], 0, z + _LOOK_AHEAD * velocity[1]
            ducks = list(map(min, ducks, self.buildings.ducks(ahead, monster.body.height)))
        self.buildings.update(state["health"], ducks, seconds, at_once)
        self.props.update(monster, posing, seconds, at_once)
        self.cars.update(state, monster, seconds, at_once)

    # The ending

    @staticmethod
    def _run_on(state: State, seconds: float) -> State:
        """The last state stands still, but the monster finishes its swing or its leap."""
        timers = {key: (state[key][0], state[key][1] + seconds) for key in ("claw", "stomp")}
        return state | timers | {"velocity": (0.0, 0.0)}

    def _celebrate(self, cheering: float, seconds: float, at_once: bool) -> Point:
        """On the nearest crossing, where any monster has room to turn to the camera."""
        if not self._podium:
            # Not at the far edges, where there would be no city behind it.
            x, z, _ = self._state["monster"]
            x = min(city.AVENUES[1:4], key=lambda avenue: abs(avenue - x))
            z = min(city.AVENUES[2:], key=lambda avenue: abs(avenue - z))
            self._podium, self._confetti = (x, 0.0, z), 0.3
            if not at_once:
                self.monster.leap_to(x, z)
        x, _, z = self._podium
        self.monster.stand(x, z, shots.PORTRAIT_YAW - 0.3, seconds, cheering - 0.45)
        self._confetti -= seconds
        if self._confetti < 0 and self._state["down"]:
            self._confetti = CHEER_SECONDS * (1 if cheering < 4 else 3)
            effects = self.effects
            effects.burst(
                effects.flakes,
                (x, self.monster.body.height, z),
                40,
                paints.CONFETTI,
                size=0.24,
                life=2.4,
                speed=11,
                drift=(0, 12, 0),
                radius=1.5,
            )
        return self._podium

    # What each event looks like

    def _facing(self) -> tuple[float, float]:
        return math.sin(self.monster.yaw), math.cos(self.monster.yaw)

    def _claw_marks(self, colours: tuple[str, ...], width: float, life: float, wait: float = 0.0) -> None:
        """Arcs from high on the monster's right to low on its left."""
        (sin, cos), body, (x, y, z) = self._facing(), self.monster.body, self.monster.position
        ahead, across = np.array((sin, 0, cos)), np.array((0.82 * cos, -0.57, -0.82 * sin))
        up = np.array((0.57 * cos, 0.82, -0.57 * sin))
        for n, colour in enumerate(colours):
            apart = n - (len(colours) - 1) / 2
            centre = up * 0.62 * apart + (x, y + 0.58 * body.height, z)
            radius = max(body.nose, 1.6) + 1.25 - 0.2 * abs(apart)
            self.effects.strokes.slash(
                centre, (ahead, across), radius, width, life, colour, 2.7, wait + 0.012 * n
            )

    def _scratch(self, point: Point) -> None:
        """Hot claw marks that face the camera from a little way off, so that no wall hides them."""
        out = np.subtract(self.stage.eye, point)
        out /= np.linalg.norm(out)
        right = np.array((math.cos(shots.YAW), 0, -math.sin(shots.YAW)))
        up, way = np.cross(out, right), 1 if self._state["claw"][0] % 2 else -1
        bulge, along = 0.6 * up + 0.8 * way * right, 0.6 * way * right - 0.8 * up
        front, effects = out * 4 + point, self.effects
        for n in (-1, 0, 1):
            for colour, lift, width in ((paints.TARGET, 0.0, 0.44), (paints.FLASH, 0.1, 0.22)):
                centre = front + out * lift + bulge * (0.6 * n - 3 - lift)
                effects.strokes.slash(centre, (bulge, along), 3.2, width, 0.28, colour, 1.15 - 0.2 * abs(n))
        effects.burst(effects.stars, front, 5, paints.SPARKS, size=0.5, life=0.32, speed=15, drift=(0, 4, 0))

    def _on_swing(self, _: dict[str, Any]) -> None:
        self._claw_marks((paints.FLASH,) * 3, 0.42, 0.24, CLAW_CONTACT * 0.35)

    def _on_miss(self, data: dict[str, Any]) -> None:
        (sin, cos), effects = self._facing(), self.effects
        effects.burst(
            effects.puffs,
            data["point"],
            3,
            (paints.WHIFF,),
            size=0.26,
            life=0.35,
            speed=2,
            drift=(5 * cos, -2, -5 * sin),
        )

    def _on_hit(self, data: dict[str, Any]) -> None:
        building, effects, point = self.buildings.all[data["building"]], self.effects, data["point"]
        clawed, (sin, cos) = data["by"] == "claw", self._facing()
        building.knock(point if data["by"] == "car" else self.monster.position, 1.0 if clawed else 1.5)
        back = (-3 * sin, 9, -3 * cos) if clawed else (0, 11, 0)
        colours = building.design.colours
        effects.burst(effects.chunks, point, 7, colours, size=0.3, life=1.3, speed=6, drift=back, height=1.2)
        if clawed:
            self._scratch(point)
            effects.burst(effects.puffs, point, 3, paints.DUST, size=0.55, life=0.45, speed=4, radius=0.5)
            self.rig.kick(0.17 * sin, 0, 0.17 * cos)
            self.monster.squash.push(-0.05)

    def _on_demolish(self, data: dict[str, Any]) -> None:
        building, effects = self.buildings.all[data["building"]], self.effects
        (x, _, z), tall, colours = (
            building.position,
            building.height * building.duck.value,
            building.design.colours,
        )
        effects.burst(
            effects.chunks,
            (x, 1, z),
            20,
            colours,
            size=0.46,
            life=1.5,
            speed=7,
            drift=(0, 8, 0),
            radius=2.2,
            height=0.8 * tall,
        )
        effects.burst(
            effects.puffs, (x, 0.4, z), 12, paints.DUST, size=0.85, life=0.8, speed=7, radius=2.2, wait=0.26
        )
        effects.burst(
            effects.puffs,
            (x, 0.8, z),
            5,
            paints.DUST,
            size=0.9,
            life=0.8,
            speed=2,
            drift=(0, 4, 0),
            radius=1.2,
            wait=0.45,
        )
        stars = 2 + 2 * data["multiplier"]
        effects.burst(
            effects.stars,
            (x, tall * 0.8, z),
            stars,
            paints.SPARKS,
            size=0.7,
            life=0.7,
            speed=13,
            drift=(0, 9, 0),
        )
        effects.strokes.ring((x, 0.25, z), 6.0, 0.8, 0.55, paints.FLASH, 0.45)
        self.props.blast(building.position, 3.6)
        self.rig.kick(0, -0.3, 0)
        self.rig.shake(0.1 + 0.02 * data["multiplier"])

    def _on_jump(self, _: dict[str, Any]) -> None:
        self.monster.dust(5, 0.5, 4)

    def _on_stomp(self, data: dict[str, Any]) -> None:
        effects, (x, _, z), radius = self.effects, data["point"], data["radius"]
        for n, colour in enumerate((paints.TARGET, paints.FLASH, paints.GRAB)):
            effects.strokes.ring(
                (x, 0.22 + 0.04 * n, z), radius * (1.45 - 0.22 * n), 1.3 - 0.3 * n, 0.55, colour, 0.06 * n
            )
        effects.burst(
            effects.puffs, (x, 0.3, z), 14, paints.DUST, size=0.75, life=0.6, speed=3 * radius, radius=1.6
        )
        self._blast((x, 0, z), radius)
        self.monster.squash.push(-0.45)
        self.rig.kick(0, -0.5, 0)

    def _on_stomp_ready(self, _: dict[str, Any]) -> None:
        x, _y, z = self.monster.position
        self.effects.strokes.ring((x, 0.22, z), 2.8, 0.35, 0.5, paints.TARGET)

    def _on_grab(self, data: dict[str, Any]) -> None:
        self.monster.squash.push(-0.16)
        effects = self.effects
        effects.burst(
            effects.puffs, self.cars.all[data["car"]].middle, 4, paints.DUST, size=0.4, life=0.4, speed=4
        )

    def _on_throw(self, _: dict[str, Any]) -> None:
        sin, cos = self._facing()
        self.monster.throw()
        self.rig.kick(0.14 * sin, 0, 0.14 * cos)

    def _on_crash(self, data: dict[str, Any]) -> None:
        effects, point = self.effects, data["point"]
        effects.burst(
            effects.puffs,
            point,
            9,
            paints.FIRE,
            size=1.15,
            life=0.55,
            speed=7,
            drift=(0, 5, 0),
            radius=0.6,
            height=1,
        )
        effects.burst(effects.puffs, point, 3, paints.SMOKE, size=0.8, life=1.1, speed=2, drift=(0, 10, 0))
        effects.burst(
            effects.chunks,
            point,
            10,
            self.cars.colours(data["car"]),
            size=0.28,
            life=1.4,
            speed=9,
            drift=(0, 11, 0),
        )
        effects.burst(effects.stars, point, 8, paints.SPARKS, size=0.7, life=0.5, speed=18, drift=(0, 8, 0))
        effects.strokes.ring((point[0], 0.3, point[2]), 1.5 * data["radius"], 1.0, 0.45, paints.GRAB)
        self._blast(point, data["radius"])

    def _on_refuse(self, _: dict[str, Any]) -> None:
        self.monster.squash.push(-0.07)

    def _blast(self, point: Point, radius: float) -> None:
        self.props.blast(point, radius)
        self.cars.blast(point, radius)
        self.rig.shake(0.16)
