"""All that happens by itself once a shell is fired: bursts, craters, damage, falls and drowning."""

import math

from ....play.rules import Event, Models, State
from .fire import Fires
from .island import Island
from .motion import Motion
from .numbers import FIRE_DAMAGE, LANDING_DAMAGE, SAFE_LANDING, SEA_MUFFLE, THROW_LIFT, WEAPONS, Weapon
from .props import Props
from .shells import Burst, Shells
from .tanks import Tank

_THUD = 3.0  # the least speed, in m/s, of a landing worth an event


class Battle:
    def __init__(self, island: Island, tanks: list[Tank], models: Models) -> None:
        self.island, self.tanks = island, tanks
        self.events: list[Event] = []
        self.props, self.fires = Props(island, models, self.events), Fires(island, self.events)
        self.motion = Motion(island, tanks, self.props.rocks)
        self.shells = Shells(island, tanks, self.props.rocks, self.events)
        self.craters: State = {}
        self.shooter, self._scored = tanks[0], False
        self.measure(models)

    def measure(self, models: Models) -> None:
        self.props.measure(models)
        self.shells.measure()
        for tank in self.tanks:
            tank.measure(models)
        for tank in self.tanks:
            self.motion.seat(tank)

    @property
    def still(self) -> bool:
        return not (self.shells.flying or self.props.falling or any(tank.loose for tank in self.tanks))

    def tell(self, event: str, **data: object) -> None:
        self.events.append(Event(event, data))

    def fire(self, tank: Tank, power: float) -> None:
        self.shooter, self._scored = tank, False
        tank.shots += 1
        self.shells.fire(tank, power)

    def step(self, wind: tuple[float, float]) -> None:
        if self.shells.flying:
            for burst in self.shells.step(wind):
                self._burst(burst)
        self.props.step()
        for tank in self.tanks:
            if tank.loose:
                self._fall(tank)

    def burn(self) -> None:
        """At the end of every action."""
        for tank in self.tanks:
            if zone := self.fires.under(tank):
                self.hurt(tank, FIRE_DAMAGE, "fire", self.tanks[zone.owner])
        self.fires.age()

    def drown(self, tank: Tank) -> None:
        if tank.alive and tank.y < 0 and tank.top < 0:
            self.hurt(tank, tank.armour, "water", self.shooter)

    def hurt(self, tank: Tank, amount: int, cause: str, by: Tank) -> None:
        if (amount := min(amount, tank.armour)) <= 0:
            return
        tank.armour -= amount
        if by is not tank:
            by.dealt += amount
            if by is self.shooter and not self._scored and cause != "fire":
                by.hits, self._scored = by.hits + 1, True
        self.tell("damage", tank=tank.index, amount=amount, point=[*tank.centre], cause=cause, by=by.index)
        if not tank.alive:
            self.tell("out", tank=tank.index, point=[*tank.centre], cause=cause)

    def _burst(self, burst: Burst) -> None:
        kind, point, _, hit = burst
        weapon, wet = WEAPONS[kind], hit.surface == "water"
        self.tell(
            "blast", point=[*point], kind=kind, radius=weapon.radius, surface=hit.surface, tank=hit.tank
        )
        if wet:
            self.tell("splash", point=[point[0], 0.0, point[2]], size=weapon.radius, kind=kind)
        self._dig(burst, weapon)
        self.props.unseat(point, weapon.radius * (SEA_MUFFLE if wet else 1))
        for tank in self.tanks:
            self._strike(tank, burst, weapon)
        self.fires.flood()
        if kind == "incendiary":
            self.fires.light(point[0], point[2], self.shooter.index)

    def _dig(self, burst: Burst, weapon: Weapon) -> None:
        x, y, z = (round(at, 3) for at in burst.point)
        if y - self.island.height(x, z) < weapon.depth:
            crater = self.craters[f"crater.{len(self.craters)}"] = x, y, z, weapon.radius, weapon.depth
            self.island.dig(*crater)

    def _strike(self, tank: Tank, burst: Burst, weapon: Weapon) -> None:
        away = tank.distance(burst.point)
        force = max(1 - away / weapon.reach, 0.0) * (SEA_MUFFLE if burst.hit.surface == "water" else 1)
        self.hurt(tank, round(weapon.damage * force), "blast", self.shooter)
        if away < max(weapon.reach, weapon.radius + tank.reach):
            (x, y, z), (from_x, from_y, from_z) = tank.centre, burst.point
            speed = weapon.push * force
            out = speed / (math.hypot(x - from_x, y - from_y, z - from_z) or 1)
            self.motion.throw(tank, ((x - from_x) * out, speed * THROW_LIFT, (z - from_z) * out))

    def _fall(self, tank: Tank) -> None:
        afloat = tank.y >= 0
        speed = self.motion.fall(tank)
        if afloat and tank.y < 0:
            self.tell("splash", point=[tank.x, 0.0, tank.z], size=tank.reach, kind="tank")
        if speed > _THUD:
            self.tell("land", tank=tank.index, point=[*tank.place], speed=speed)
            if tank.y >= 0:  # water breaks a fall
                self.hurt(tank, round((speed - SAFE_LANDING) * LANDING_DAMAGE), "fall", self.shooter)
        self.props.meet(tank)
        self.drown(tank)
