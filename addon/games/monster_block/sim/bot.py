"""A player made of rules of thumb. It sees the round, and acts only through Inputs."""

import math
import random
from dataclasses import dataclass

from ....play.rules import Inputs
from . import city
from . import numbers as n
from .aiming import throw_target
from .game import Game
from .monster import STILL
from .shapes import Vector, unit

_CROSSINGS = [(x, z) for x in city.AVENUES[1:-1] for z in city.AVENUES[1:-1]]
_DETOUR = 9.0  # the farthest that it goes for a car or a good stomp
_LOYALTY = 0.3  # seconds of favour for the building that it has chosen


@dataclass(frozen=True)
class Skill:
    reaction: float  # seconds between decisions
    dither: float  # seconds spent looking about after a demolition
    tools: float  # how often it remembers cars and the stomp, from one second to the next
    plans: bool  # whether it goes out of its way for them


SKILLS = {
    "new": Skill(0.5, 2.6, 0.08, False),
    "casual": Skill(0.35, 1.4, 0.2, False),
    "good": Skill(0.3, 0.8, 0.5, True),
    "great": Skill(0.25, 0.5, 0.8, True),
    "perfect": Skill(0.1, 0.15, 1.0, True),
}


class Bot:
    def __init__(self, game: Game, seed: int, skill: Skill = SKILLS["great"]) -> None:
        self._game, self._skill, self._random = game, skill, random.Random(seed).random
        self._inputs = Inputs()
        self._next = self._next_mood = self._down = 0
        self._handy = False
        self._building = -1

    def __call__(self) -> Inputs:
        game, skill = self._game, self._skill
        if game.now < self._next:
            return self._inputs
        if game.down > self._down:
            self._down, self._inputs = game.down, Inputs()
            self._next = game.now + n.steps(skill.dither * (0.5 + self._random()))
            return self._inputs
        if game.now >= self._next_mood:
            self._handy, self._next_mood = self._random() < skill.tools, game.now + n.RATE
        self._next = game.now + n.steps(skill.reaction * (0.75 + self._random() / 2))
        move, claw, pressed = self._decide()
        self._inputs = Inputs(frozenset(["claw"] if claw else []), values={"move": move})
        return Inputs(self._inputs.held | pressed, pressed, self._inputs.values)

    def _decide(self) -> tuple[Vector, bool, frozenset[str]]:
        game, monster = self._game, self._game.monster
        if not game.streets.standing:
            return STILL, False, frozenset()
        here, pressed = (monster.x, monster.z), set()
        errand = self._errand(here) if self._handy and self._skill.plans else None
        if self._handy:
            enough = min(2 * n.STOMP_DAMAGE - 1, sum(game.health)) if game.seconds_left > 2 else 1
            landing = tuple(
                at + speed * n.STOMP_LEAP / 2 for at, speed in zip(here, monster.velocity, strict=True)
            )
            damage = self._stomp_damage((landing[0], landing[1]))
            if not game.stomp_left and damage >= max(enough, errand[0] if errand else 0):
                pressed.add("stomp")
            if game.near_car >= 0:
                pressed.add("grab")
        if game.holding >= 0 and game.cars[game.holding].phase == "held":
            aimed = throw_target(monster)[0]
            if aimed >= 0 and game.health[aimed] >= min(n.CAR_DAMAGE - 1, max(game.health)):
                pressed.add("grab")
        goal = errand[1] if errand else self._choose(here)
        x, z = unit(goal[0] - here[0], goal[1] - here[1])
        pace = min(1.0, math.dist(goal, here) / (n.SPEED * self._skill.reaction * 1.5))
        return (round(x * pace, 2), round(z * pace, 2)), game.target >= 0, frozenset(pressed)

    def _choose(self, here: Vector) -> Vector:
        """The building that will fall soonest, and outlying ones before they are left behind."""
        game = self._game
        standing = game.streets.standing
        middle = [sum(box[axis] for box in standing.values()) / len(standing) for axis in (0, 1)]

        def seconds(index: int) -> float:
            box = standing[index]
            health = game.health[index]
            if game.holding >= 0 and health >= n.CAR_DAMAGE - 1:
                health -= n.CAR_DAMAGE
            walk = box.distance(*here) - 0.4 * self._skill.plans * math.dist(middle, box[:2])
            return walk / n.SPEED + health * n.CLAW_INTERVAL / 2 - _LOYALTY * (index == self._building)

        self._building = min(standing, key=seconds)
        return standing[self._building][:2]

    def _errand(self, here: Vector) -> tuple[int, Vector] | None:
        """A crossing worth stomping at, with the damage to be had there, or else a car worth fetching."""
        game = self._game
        if game.stomp_left < 0.5:
            spots = [(self._stomp_damage(spot), spot) for spot in _CROSSINGS if self._is_handy(here, spot)]
            if spots and max(spots)[0] > 2 * n.STOMP_DAMAGE:
                return max(spots)
        if game.holding < 0 and game.target < 0 and max(game.health) >= n.CAR_DAMAGE - 1:
            cars = [(car.x, car.z) for car in game.cars if car.phase == "parked"]
            if cars := [spot for spot in cars if self._is_handy(here, spot)]:
                return 0, min(cars, key=lambda spot: math.dist(here, spot))
        return None

    def _is_handy(self, here: Vector, spot: Vector) -> bool:
        distance, way = math.dist(here, spot), unit(spot[0] - here[0], spot[1] - here[1])
        return distance < _DETOUR and self._game.streets.first_on(*here, way, distance)[0] < 0

    def _stomp_damage(self, spot: Vector) -> int:
        near = self._game.streets.near(*spot).items()
        health = self._game.health
        return sum(min(health[i], n.STOMP_DAMAGE) for i, box in near if box.distance(*spot) <= n.STOMP_RADIUS)
