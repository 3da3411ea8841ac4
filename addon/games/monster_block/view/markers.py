"""Marks on the building that a claw would hit, the car within reach, and where a throw would land."""

import math

from ....play.rules import State
from ....play.stage import shapes
from ....play.stage.motion import Spring, approach
from ....play.stage.space import Point
from ....play.stage.stage import Stage
from ....play.store import Settings
from ..sim import city
from ..sim.numbers import CAR_RADIUS
from . import paints
from .buildings import Buildings
from .street import Cars

_ON_GROUND = city.KERB + 0.1


def _dashes(radius: float, width: float, count: int, share: float) -> shapes.Form:
    step, band = 360 / count, [(radius - width, 0), (radius, 0)]
    return shapes.joined(
        [shapes.turned(band, 48 // count, n * step, (n + share) * step) for n in range(count)]
    )


def _brackets() -> shapes.Form:
    """The four corners of a lot."""
    bar = shapes.block().scaled((0.8, 0.05, 0.16)).moved((city.LOT / 2 - 0.14, 0, city.LOT / 2 + 0.5))
    bars = bar, bar._replace(points=bar.points[:, ::-1])
    return shapes.joined([each.scaled((x, 1, z)) for each in bars for x in (-1, 1) for z in (-1, 1)])


class Marker:
    """It grows where it is wanted, glides after a place that moves, and shrinks before going to another."""

    def __init__(self, stage: Stage, form: shapes.Form, colour: str, glow: float = 1.0) -> None:
        self._stage = stage
        self.thing = stage.add("marker", stage.mesh("marker", form, colour, glow))
        self.thing.visible_shadow = False
        self._size, self._key = Spring(0, 30, 0.6), -1
        self.at: Point = (0, 0, 0)
        stage.hide(self.thing)

    def update(self, key: int, at: Point | None, seconds: float, yaw: float = 0.0, bob: float = 0.0) -> None:
        if at is None and self._size.rests_at(0):
            return
        if at is not None and self._size.value < 0.3:
            self._key, self.at = key, at
        wanted = at is not None and key == self._key
        if at is not None and wanted:
            self.at = [approach(a, b, 30, seconds) for a, b in zip(self.at, at, strict=True)]
        if self._size.step(wanted, seconds) < 0.02 and not wanted:
            self._size.snap(0)
        x, y, z = self.at
        self._stage.place(self.thing, (x, y + bob, z), yaw, self._size.value)


class Markers:
    def __init__(self, stage: Stage, settings: Settings) -> None:
        self._settings, self._time = settings, 0.0
        pointer = shapes.turned([(0, 1.25), (0.5, 1.2), (0.66, 1.0), (0.56, 0.78), (0, 0)], 14)
        self.lot, self.roof = (
            Marker(stage, _brackets(), paints.TARGET),
            Marker(stage, pointer, paints.TARGET, 0.3),
        )
        self.car = Marker(stage, _dashes(1.75, 0.24, 6, 0.75), paints.GRAB)
        self.over_car = Marker(stage, pointer.scaled(0.7), paints.GRAB, 0.3)
        rings = [_dashes(CAR_RADIUS + 0.7, 0.32, 12, 0.62), _dashes(1.0, 0.25, 1, 1)]
        self.aim, self.over_aim = (
            Marker(stage, shapes.joined(rings), paints.GRAB),
            Marker(stage, pointer, paints.GRAB, 0.3),
        )

    def update(self, state: State, playing: bool, buildings: Buildings, cars: Cars, seconds: float) -> None:
        self._time += 0 if self._settings.reduced_motion else seconds
        bob, spin = 0.35 * abs(math.sin(5 * self._time)), 1.2 * self._time
        target, near = (state["target"], state["near_car"]) if playing else (-1, -1)
        aim = state.get("aim") if playing and state["holding"] >= 0 else None

        lot = roof = None
        if target >= 0:
            building = buildings.all[target]
            x, _, z = building.position
            lot, roof = (x, _ON_GROUND, z), (x, building.height * building.duck.value + 0.3, z)
        self.lot.update(target, lot, seconds)
        self.roof.update(target, roof, seconds, bob=bob)

        x, y, z = cars.all[near].middle
        self.car.update(near, (x, _ON_GROUND, z) if near >= 0 else None, seconds, spin)
        self.over_car.update(near, (x, y + 1.1, z) if near >= 0 else None, seconds, bob=bob)

        over = None
        if aim:  # a ring on the ground may be under a building, so a pointer stands above it
            under = (
                b for b in buildings.all if b.health and math.dist(b.position[::2], aim) < city.LOT * 0.75
            )
            over = aim[0], max((b.height * b.duck.value for b in under), default=0) + 0.4, aim[1]
        self.aim.update(0, (aim[0], _ON_GROUND + 0.03, aim[1]) if aim else None, seconds, -spin)
        self.over_aim.update(0, over, seconds, bob=bob)
