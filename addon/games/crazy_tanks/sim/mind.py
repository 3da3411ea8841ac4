"""The computer's turn, played with a person's controls: pick a rival, drive, load, aim, charge, let go."""

import math
import random
from collections.abc import Generator, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeVar

import numpy as np

from ....play.rules import Inputs
from .ballistics import Vector, joint, mount_socket, muzzle_socket
from .gunnery import BLOCKED, Shot, lay
from .numbers import (
    ARMOUR,
    AZIMUTH_RATE,
    CRATE_ARMOUR,
    ELEVATION,
    ELEVATION_RATE,
    FULL_POWER,
    RATE,
    SKILLS,
    STEP,
    USUAL_SKILL,
    WEAPONS,
)
from .routes import HULL, Place, Scene, places, survey
from .tanks import Tank

if TYPE_CHECKING:
    from .game import Game

T = TypeVar("T")
Doing = Generator[Inputs, None, T]  # an input for each step, so that no step has much thinking to do
IDLE, FIRE = Inputs(), Inputs(held=frozenset({"fire"}))

USUAL_RANGE = 130.0  # at which a Skill's doubts are given
UNSETTLING = 0.3  # the doubt added by each metre that either tank has moved since
RANGED = 12.0  # with less doubt than this, it spends its best shells
DESPERATE = 25  # and with no more armour than this, its Cataclysm


@dataclass
class _Ranging:
    """What the shots so far at one rival have taught it."""

    doubt: float
    side: float  # the way that the last shot erred: 0 is long, pi is short
    source: Vector
    mark: Vector


class Mind:
    def __init__(self, game: "Game", index: int, seed: int, skill: str = USUAL_SKILL) -> None:
        self._skill = SKILLS[skill]
        self._game, self._index, self._chance = game, index, random.Random(f"mind {seed} {index}")
        self._turn, self._doing = 0, iter(list[Inputs]())
        self._rangings: dict[int, _Ranging] = {}
        self._armour = ARMOUR  # as it left its last turn

    def inputs(self) -> Inputs:
        game = self._game
        if game.active != self._index or game.phase not in ("aim", "charge"):
            return IDLE
        if game.turn != self._turn or (inputs := next(self._doing, None)) is None:
            self._turn, self._doing = game.turn, self._play()
            return IDLE
        return inputs

    @property
    def _tank(self) -> Tank:
        return self._game.tanks[self._index]

    def _play(self) -> Iterator[Inputs]:
        yield from self._wait(0.5)
        if not (rivals := [tank for tank in self._game.tanks if tank.alive and tank is not self._tank]):
            return
        rival = max(rivals, key=lambda rival: self._appeal(rival, rivals))
        yield Inputs(values={"target": rival.index})
        scene, liked = self._scene(rivals), math.radians(self._chance.uniform(38, 56))
        place = yield from self._choose_place(scene, rival, liked)
        yield from self._drive(place)
        yield from self._wait(0.35)

        ranging = self._range(rival)
        yield Inputs(values={"shell": self._choose_shell(rival, ranging.doubt)})
        if self._tank.y + self._tank.high[1] < 0:  # only its cannon is keeping it from drowning
            liked = ELEVATION[1]
        yield IDLE
        shot = self._lay(scene, rival, ranging, liked)
        yield from self._aim(shot)
        yield from self._wait(0.3)
        self._armour = self._tank.armour
        yield from self._fire(shot.power + self._chance.gauss(0, self._skill.thumb))

    # Thinking

    def _appeal(self, rival: Tank, rivals: list[Tank]) -> float:
        """It keeps to a rival that it has ranged, but does not join in on one that is already under fire."""
        tank = self._tank
        appeal = self._chance.uniform(0, 25) - math.dist(tank.place, rival.place) / 8 + rival.armour / 8
        appeal += 15 * (rival.index in self._rangings and rival.index == tank.target)
        appeal += 10 * bool(rival.shots and rival.target == tank.index)
        for third in rivals:
            if third is not rival and third.shots and third.target == rival.index:
                appeal -= math.inf if self._skill.spares and rival.person and not third.person else 20
        return appeal

    def _scene(self, rivals: list[Tank]) -> Scene:
        props = self._game.props
        rows = (
            [(t.x, t.y, t.z, max(t.radius, t.height)) for t in props.rocks],
            [(t.x, t.y, t.z, t.radius) for t in props.standing if t.kind == "crate"],
            [(zone.x, 0, zone.z, zone.radius) for zone in self._game.fires.zones],
            [(*rival.place, HULL) for rival in rivals],
        )
        return Scene(*(np.array(things, float).reshape(-1, 4) for things in rows))

    def _choose_place(self, scene: Scene, rival: Tank, liked: float) -> Doing[Place]:
        """The best place to stand from which the rival can be reached."""
        game, tank = self._game, self._tank
        restless = self._chance.uniform(0, 0.7 if tank.armour < self._armour else 0.4)
        mending = min(CRATE_ARMOUR, ARMOUR - tank.armour)
        yield IDLE
        drives = survey(game.island, scene, tank.place, self._chance.random())
        yield IDLE
        options = places(drives, scene, mending, restless)
        height, judged = mount_socket(game.models, self._index)[1], list[Place]()
        for place in options:
            yield IDLE
            gun = place.x, game.island.height(place.x, place.z) + height, place.z
            shot = lay(game.island, scene.rocks, gun, self._barrel(), rival.centre, game.wind, liked)
            judged.append(place._replace(worth=place.worth - min(3 * shot.cost, 30 + shot.cost / 10)))
            if len(judged) > 3 and shot.cost < BLOCKED:
                break
        return max(judged, key=lambda place: place.worth)

    def _barrel(self) -> float:
        return muzzle_socket(self._game.models, self._index)[0]

    def _range(self, rival: Tank) -> _Ranging:
        """Like any gunner it brackets: a long shot is followed by a short one, and nearer."""
        skill = self._skill
        here, doubt, side = self._tank.place, skill.first_doubt, self._chance.choice((0, math.pi))
        if last := self._rangings.get(rival.index):
            moved = math.dist(here, last.source) / 2 + math.dist(rival.place, last.mark)
            doubt = min(max(last.doubt * skill.learning + UNSETTLING * moved, skill.least_doubt), doubt)
            side = math.pi - last.side
        self._rangings[rival.index] = ranging = _Ranging(doubt, side, here, rival.place)
        return ranging

    def _choose_shell(self, rival: Tank, doubt: float) -> str:
        tank, ranged = self._tank, doubt < RANGED
        apart = math.dist(tank.place, rival.place)
        # A Cataclysm can sink a tank outright, which is no way to end a match that has hardly begun.
        sinkable, finishing = (
            rival.top < WEAPONS["seismic"].depth,
            rival.armour <= WEAPONS["cataclysm"].damage,
        )
        uses = {
            "he": 1.0,
            "cluster": 0.8 if ranged else 1.05,  # its spread forgives a poor aim
            "seismic": 1.8 if ranged and sinkable else 0.7,
            "bouncer": 1.3 if ranged and self._level_before(rival) else 0.0,
            "cataclysm": 2.0 * ((finishing and ranged) or tank.armour <= DESPERATE),
            "incendiary": 0.0 if rival.y < 1 or self._game.fires.under(rival) else 0.8,
        }
        safe = [kind for kind in uses if tank.ammo[kind] and apart > WEAPONS[kind].reach + doubt + HULL]
        return max(safe, key=lambda kind: uses[kind] + self._chance.uniform(0, 0.6), default="he")

    def _level_before(self, rival: Tank) -> bool:
        way, height = rival.bearing(self._tank), self._game.island.height
        ground = [height(rival.x + math.sin(way) * far, rival.z + math.cos(way) * far) for far in (8, 16, 24)]
        return min(ground) > 0 and all(abs(y - rival.y) < 2 for y in ground)

    def _lay(self, scene: Scene, rival: Tank, ranging: _Ranging, liked: float) -> Shot:
        """A true shot at the wrong spot, in the wind as it feels it."""
        game, tank, chance = self._game, self._tank, self._chance
        apart, bearing = math.dist(tank.place, rival.place), tank.bearing(rival)
        miss = ranging.doubt * chance.uniform(0.5, 1.4) * min(apart / USUAL_RANGE, 1.0) ** 0.7
        miss *= 1 + self._skill.careless * (tank.armour - rival.armour) / ARMOUR
        way = bearing + ranging.side + chance.gauss(0, 0.55)
        short = 0.16 * apart * (tank.kind == "bouncer")  # it bounces the rest
        x = rival.x + miss * math.sin(way) - short * math.sin(bearing)
        z = rival.z + miss * math.cos(way) - short * math.cos(bearing)
        mark, sense = (x, max(game.island.height(x, z), 0.0) + 0.5, z), chance.gauss(*self._skill.wind_sense)
        gun, wind = joint(tank.pose, game.models, self._index), [sense * speed for speed in game.wind]
        return lay(game.island, scene.rocks, gun, self._barrel(), mark, wind, liked)

    # Working the controls

    def _wait(self, seconds: float) -> Iterator[Inputs]:
        for _ in range(round(seconds * self._chance.uniform(0.8, 1.3) * RATE)):
            yield IDLE

    def _drive(self, place: Place) -> Iterator[Inputs]:
        tank, nearest, stalled = self._tank, math.inf, 0
        while self._game.move > 0 and stalled < RATE:
            x, z = place.x - tank.x, place.z - tank.z
            if (left := math.hypot(x, z)) < 0.8:
                return
            nearest, stalled = (left, 0) if left < nearest - 0.1 else (nearest, stalled + 1)
            yield Inputs(values={"move": (x / left, z / left)})

    def _aim(self, shot: Shot) -> Iterator[Inputs]:
        """Swings the gun, slowing as it comes on, and slides the reference power along with it."""
        tank = self._tank
        for _ in range(10 * RATE):
            across = math.remainder(shot.azimuth - tank.azimuth, math.tau)
            up, more = shot.elevation - tank.elevation, shot.power - tank.power
            if max(abs(across), abs(up), abs(more) / FULL_POWER) < 0.002:
                return
            turn = _eased(across / AZIMUTH_RATE), _eased(up / ELEVATION_RATE)
            yield Inputs(values={"turn": turn, "power": tank.power + 50 * STEP * _eased(more / 50)})

    def _fire(self, power: float) -> Iterator[Inputs]:
        yield Inputs(FIRE.held, FIRE.held)
        while self._game.phase == "charge" and self._game.charge < min(power, FULL_POWER):
            yield FIRE
        yield IDLE


def _eased(seconds: float) -> float:
    """The rate for a control that is this far, at full speed, from where it is wanted."""
    return max(-1.0, min(1.0, seconds / 0.12))
