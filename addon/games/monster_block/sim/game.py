"""A round of Monster Block, rule by rule. Timers count whole steps."""

import math
from bisect import bisect_right
from typing import Any

from ....play.rules import Event, Inputs, Models, Setup, State
from . import city
from . import numbers as n
from .aiming import claw_target, leans_on, throw_target
from .cars import Car
from .monster import STILL, Monster
from .numbers import RATE, steps
from .referee import Referee
from .shapes import Vector, unit
from .streets import Streets

_LONG_AGO = -steps(100)
_DEAD_ZONE = 0.05
_ROUND_A_CORNER = 2.0  # a car can be grabbed from this far behind a wall


class Game:
    def __init__(self, setup: Setup, models: Models) -> None:
        self.plan, self._slot = city.layout(setup["seed"]), setup.get("monster", n.MONSTERS[0])
        self.health = [building.floors + n.EXTRA_HEALTH for building in self.plan.buildings]
        self.streets = Streets(self.plan, models, list(range(len(self.health))))
        self.monster = Monster(models[self._slot], self.streets)
        self.cars = [Car(prop, models[prop.asset]) for prop in self.plan.cars]
        self.outcome: str | None = None
        self.now = self.score = self.bonus = self.combo = self.best_combo = 0
        self.holding = -1
        self.target = claw_target(self.monster, -1)
        self._parked = list(self.cars)
        self._swings = self._stomps = 0
        self._swung_at = self._stomped_at = self._demolished_at = _LONG_AGO
        self._swung_for = -1
        self._asked = {"claw": _LONG_AGO, "grab": _LONG_AGO, "stomp": _LONG_AGO}  # when last pressed
        self._referee = Referee(self.monster, self._slot)
        self._events: list[Event] = []

    @property
    def multiplier(self) -> int:
        return min(n.MAX_MULTIPLIER, 1 + self.combo // n.DEMOLITIONS_A_MULTIPLIER)

    @property
    def down(self) -> int:
        return len(self.health) - len(self.streets.standing)

    @property
    def seconds_left(self) -> float:
        return self._left(0, n.ROUND_SECONDS)

    @property
    def stomp_left(self) -> float:
        return self._left(self._stomped_at, n.STOMP_COOLDOWN)

    @property
    def near_car(self) -> int:
        if self.holding >= 0:
            return -1
        x, z = self.monster.x, self.monster.z
        best, least = -1, max(self.monster.outline.radius + n.GRAB_REACH, n.LEAST_GRAB_RANGE)
        for car in self._parked:
            distance = math.hypot(car.x - x, car.z - z)
            if (
                distance < least
                and self.streets.first_on(x, z, unit(car.x - x, car.z - z), distance - _ROUND_A_CORNER)[0] < 0
            ):
                best, least = self.cars.index(car), distance
        return best

    def step(self, inputs: Inputs) -> list[Event]:
        if self.outcome:
            return []
        self._events = []
        self.now += 1
        for action in self._asked.keys() & inputs.pressed:
            self._asked[action] = self.now
        self._walk(inputs.values.get("move", STILL), "claw" in inputs.held)
        self._stomp("stomp" in inputs.pressed)
        self._claw("claw" in inputs.held)
        self._cars()
        self._keep_time()
        if self.target not in self.streets.standing and self._events:
            self.target = claw_target(self.monster, -1)
        return self._events

    def _walk(self, wish: Vector, clawing: bool) -> None:
        monster = self.monster
        steering = _DEAD_ZONE < math.hypot(*wish) < math.inf
        if steering:
            monster.pointing = unit(*wish)
        else:
            wish = STILL
        self.target = claw_target(monster, self.target)
        clawing = clawing or self._left(self._swung_at, n.CLAW_INTERVAL) > 0
        box = self.streets.standing.get(self.target)
        # Clawing digs in: a key that would slide the monster past its target holds it there instead.
        if clawing and box and (not steering or leans_on(monster, box)):
            monster.square_up(box, close_in=steering)
            wish = STILL
        else:
            monster.walk(wish, charging=clawing)
        self._referee.watch(wish)

    def _claw(self, held: bool) -> None:
        busy = self._left(self._swung_at, n.CLAW_INTERVAL) or self._left(self._stomped_at, n.STOMP_LEAP)
        if not busy and (self._take("claw") or held):
            self._swings, self._swung_at, self._swung_for = self._swings + 1, self.now, self.target
            self._tell("swing")
        if self._just(self._swung_at, n.CLAW_CONTACT):
            monster, standing = self.monster, self.streets.standing
            # What was in reach when the swing began is still hit.
            index = self.target if self.target in standing else self._swung_for
            if index in standing:
                self._hit(index, n.CLAW_DAMAGE, "claw", (monster.x, monster.height / 2, monster.z))
            else:
                (x, z), reach = monster.facing, monster.outline.front
                self._tell("miss", point=[monster.x + x * reach, monster.height / 2, monster.z + z * reach])

    def _stomp(self, pressed: bool) -> None:
        if self._just(self._stomped_at, n.STOMP_COOLDOWN):
            self._tell("stomp_ready")
        if not self.stomp_left and self._take("stomp"):
            self._stomps, self._stomped_at = self._stomps + 1, self.now
            self._tell("jump")
        elif pressed and self.stomp_left > n.BUFFER_SECONDS:
            self._tell("refuse", action="stomp", why="cooldown")
        if self._just(self._stomped_at, n.STOMP_LEAP):
            point = self.monster.x, city.GROUND, self.monster.z
            self._tell("stomp", point=list(point), radius=n.STOMP_RADIUS)
            self._blast(point, n.STOMP_RADIUS, n.STOMP_DAMAGE, "stomp")

    def _cars(self) -> None:
        monster = self.monster
        for index, car in enumerate(self.cars):
            if car.phase == "parked":
                if math.hypot(car.x - monster.x, car.z - monster.z) < monster.trunk.radius + 1.6:
                    car.make_way(monster, self._parked)
            elif index == self.holding:
                car.carry(monster)
            elif car.phase == "flying" and car.fly(self.streets):
                point, points = (car.x, car.y, car.z), self._award(n.CAR_POINTS)
                self._tell("crash", car=index, point=list(point), radius=n.CAR_RADIUS, points=points)
                self._blast(point, n.CAR_RADIUS, n.CAR_DAMAGE, "car")
        if self.holding < 0:
            if self._take("grab"):
                self._grab()
        elif self.cars[self.holding].phase == "held" and self._take("grab"):
            building, spot = throw_target(monster)
            self.cars[self.holding].throw(spot, building >= 0, monster)
            self._tell("throw", car=self.holding)
            self.holding = -1

    def _grab(self) -> None:
        self.holding = self.near_car
        if self.holding < 0:
            self._tell("refuse", action="grab", why="no_car")
            return
        self._parked.remove(self.cars[self.holding])
        self.cars[self.holding].lift(self.monster)
        self._tell("grab", car=self.holding)

    def _blast(self, point: city.Point, radius: float, damage: int, by: str) -> None:
        distances = [(box.distance(point[0], point[2]), i) for i, box in self.streets.standing.items()]
        for distance, index in sorted(distances):
            if distance <= radius:
                self._hit(index, damage, by, point)

    def _hit(self, index: int, damage: int, by: str, source: city.Point) -> None:
        x, z = self.streets.boxes[index].nearest(source[0], source[2])
        point = [x, min(max(source[1], 1.0), self.streets.tops[index]), z]
        self.health[index] = max(self.health[index] - damage, 0)
        self._tell("hit", building=index, point=point, damage=damage, points=self._award(n.HIT_POINTS), by=by)
        if not self.health[index]:
            self._demolish(index)

    def _demolish(self, index: int) -> None:
        building = self.plan.buildings[index]
        self.streets.open(index)
        self.combo, self._demolished_at = self.combo + 1, self.now
        self.best_combo = max(self.best_combo, self.combo)
        # The layout's height, so that a block is worth the same with anyone's models. Halves round up.
        worth = math.floor(round(n.DEMOLITION_POINTS + n.POINTS_A_METRE * building.height, 6) + 0.5)
        self._tell(
            "demolish",
            building=index,
            point=list(building.position),
            points=self._award(worth),
            combo=self.combo,
            multiplier=self.multiplier,
        )

    def _keep_time(self) -> None:
        left = self.seconds_left
        if self.combo and not self._left(self._demolished_at, n.COMBO_SECONDS):
            self._tell("combo_end", combo=self.combo)
            self.combo = 0
        if not self.streets.standing:
            self.outcome, self.bonus = "cleared", math.ceil(left) * n.BONUS_A_SECOND
            self.score += self.bonus
        elif not left:
            self.outcome = "time"
        elif left <= n.TICKS and left.is_integer():
            self._tell("tick", seconds=int(left))
        if self.outcome:
            self.monster.velocity = STILL
            self._tell("end", outcome=self.outcome, bonus=self.bonus)

    def _award(self, points: int) -> int:
        self.score += points * self.multiplier
        return points * self.multiplier

    def _take(self, action: str) -> bool:
        """Uses up a press, if there was one lately."""
        asked, self._asked[action] = self._asked[action], _LONG_AGO
        return self.now - asked <= steps(n.BUFFER_SECONDS)

    def _left(self, since: int, seconds: float) -> float:
        return max(since + steps(seconds) - self.now, 0) / RATE

    def _just(self, since: int, seconds: float) -> bool:
        return self.now == since + steps(seconds)

    def _tell(self, kind: str, **data: Any) -> None:
        self._events.append(Event(kind, data))

    def swap(self, models: Models) -> None:
        self.streets = Streets(self.plan, models, list(self.streets.standing))
        self.monster.fit(models[self._slot], self.streets)
        for car in self._parked:
            car.fit(models[car.prop.asset])
            car.settle(self.streets)
        self.target = claw_target(self.monster, self.target)

    def state(self) -> State:
        monster = self.monster
        state: State = {
            "time": self.seconds_left,
            "score": self.score,
            "down": self.down,
            "combo": self.combo,
            "best_combo": self.best_combo,
            "multiplier": self.multiplier,
            "combo_left": self._left(self._demolished_at, n.COMBO_SECONDS),
            "stomp_left": self.stomp_left,
            "monster": (monster.x, monster.z, monster.yaw),
            "velocity": monster.velocity,
            "claw": (self._swings, (self.now - self._swung_at) / RATE),
            "stomp": (self._stomps, (self.now - self._stomped_at) / RATE),
            "health": tuple(self.health),
            "target": self.target,
            "near_car": self.near_car,
            "holding": self.holding,
        }
        for index, car in enumerate(self.cars):
            state[f"car.{index}"] = car.state()
        if self.holding >= 0:
            state["aim"] = throw_target(monster)[1]
        return state

    def summary(self) -> dict[str, Any]:
        return {
            "score": self.score,
            "down": self.down,
            "best_combo": self.best_combo,
            "bonus": self.bonus,
            "title": f"title.{bisect_right(n.TITLE_SCORES, self.score) - 1}",
        }

    def problems(self) -> list[str]:
        return self._referee.problems()
