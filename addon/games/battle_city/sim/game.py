"""The rule book of one stage: hold the base until twenty enemies are destroyed.

State:
    score, lives (shared, counting the tank in play), left (enemies not yet destroyed),
    waiting (not yet on the field), eagle (1 while the base stands), seconds (since the start)
    tiles       676 letters, row by row; the same object while unchanged
    tank.ID     (kind, x, z, direction, health, level, flags); the flags' bits are in numbers.py
    shot.ID     (x, y, z, direction, side, power); side 0 is the players', power 1 breaks steel
    pickup.ID   (kind, x, z, seconds left)
    timer.NAME  seconds left of clock, shovel, and helmet.N, ammo.N, magnet.N, boost.N for player N

Events, where a point is [x, y, z], a tank or pickup is its ID, and tiles are [column, row] pairs:
    start     stage
    arrive    tank, kind, point: it begins to arrive
    fire      tank, kind, shot, point (the muzzle), direction, side
    brick     point, direction, side, tiles (those broken)
    steel     point, direction, side, tiles (those broken, mostly none)
    edge      point, direction, side
    clash     point: two shots met
    armour    tank, kind, point, health: hit, and still going
    shielded  tank, kind, point: hit to no effect, by an enemy or a friend
    destroy   tank, kind, point, points (0 for a player), by (a player's number, or 0)
    drop      pickup, kind, point
    collect   pickup, kind, point, points, tank, player
    life      lives: one was gained
    slide     tank, kind, point: a player begins to skid
    eagle     point: the base fell
    end       outcome ("cleared", "eagle" or "lives")

Summary: score, lives, stars (each player's level), kills (by kind), stage, seconds, outcome.
"""

import itertools
import random
from typing import Any

from ....play.rules import Event, Inputs, Models, Setup, State
from . import field, shots
from . import numbers as n
from .atlas import atlas_of
from .field import BRICK, EMPTY, STEEL, Tile
from .ground import BASE, EDGE, Ground, span, tiles_touched
from .minds import Mind
from .pickups import Pickup, Pickups
from .referee import Referee
from .shots import Shot
from .tanks import Tank, drive, hidden, vacant

_SHARED_TIMERS = ("clock", "shovel")
_FORT_EVERY = 12  # steps between tries at the parts of the fort that a tank was in the way of


class Game:
    def __init__(self, setup: Setup, models: Models) -> None:
        self.plan = field.plan_for(setup)
        self.stage: int = setup.get("stage", 1)
        self.score: int = setup.get("score", 0)
        self.lives: int = setup.get("lives", n.LIVES)
        self.seats = range(1, setup.get("players", 1) + 1)
        self.outcome: str | None = None
        self.steps, self.seconds = 0, 0.0
        self.ground, self.atlas = Ground(self.plan.tiles), atlas_of(self.plan.tiles)
        self.tanks: list[Tank] = []
        self.players: dict[int, Tank] = {}
        self.minds: dict[Tank, Mind] = {}
        self.shots: list[Shot] = []
        self.waiting = [*self.plan.wave]
        self.kills = dict.fromkeys(n.KINDS, 0)
        self.timers: dict[str, float] = {}
        self._chance = random.Random(f"{setup['seed']} {self.stage}")
        self.pickups = Pickups(self.atlas.places, random.Random(self._chance.random()))
        self._ids = itertools.count(1)
        self._events = [Event("start", {"stage": self.stage})]
        self._next_arrival, self._gate = n.FIRST_ARRIVAL, 0
        self._returns: dict[int, float] = {}  # when each fallen player is due back
        self._triggers = dict.fromkeys(self.seats, -1.0)  # until when a press still counts
        self._unbuilt: list[Tile] = []
        self._referee = Referee()
        self.swap(models)
        for seat, level in zip(self.seats, [*setup.get("stars", ()), 0, 0], strict=False):
            self._enter(seat, level)

    # What the host asks for

    def step(self, inputs: Inputs) -> list[Event]:
        if self.outcome:
            return []
        self.steps += 1
        self.seconds = self.steps / n.RATE
        self._count_down()
        self._bring_on()
        for tank in self.tanks:
            if tank.arriving:
                tank.arriving = max(0.0, tank.arriving - n.STEP)
            elif tank.player:
                self._play(tank, inputs)
            elif "clock" in self.timers:
                tank.halt()
            else:
                self._raid(tank)
        if self.shots:
            for shot, struck in shots.fly(self.shots, self.ground, self.tanks):
                self._strike(shot, struck)
        if self.pickups.lying:
            players = [*self.players.values()]
            magnets = [tank for tank in players if self.has(tank, "magnet")]
            for pickup, tank in self.pickups.step(self.steps, players, magnets, self.ground):
                self._collect(pickup, tank)
        self._judge()
        events, self._events = self._events, []
        return events

    def swap(self, models: Models) -> None:
        """Hulls are the same size whatever the model, so only the muzzles move."""
        self._models = models
        self._muzzles = {
            slot: models.get(slot, {}).get("sockets", {}).get("muzzle", n.MUZZLE)
            for slot in ("player", "enemy", "heavy")
        }

    def state(self) -> State:
        state: State = {
            "score": self.score,
            "lives": self.lives,
            "left": len(self.waiting) + len(self.minds),
            "waiting": len(self.waiting),
            "eagle": int(self.outcome != "eagle"),
            "seconds": self.seconds,
            "tiles": self.ground.tiles,
        }
        for t in self.tanks:
            state[f"tank.{t.id}"] = t.kind, t.x, t.z, t.direction, t.health, t.level, self._flags(t)
        for s in self.shots:
            state[f"shot.{s.id}"] = s.x, s.y, s.z, s.direction, s.side, s.power
        for p in self.pickups.lying:
            state[f"pickup.{p.id}"] = p.kind, p.x, p.z, p.seconds
        for name, seconds in self.timers.items():
            state[f"timer.{name}"] = seconds
        return state

    def summary(self) -> dict[str, Any]:
        return {
            "score": self.score,
            "lives": self.lives,
            "stars": [self.players[seat].level if seat in self.players else 0 for seat in self.seats],
            "kills": dict(self.kills),
            "stage": self.stage,
            "seconds": round(self.seconds, 2),
            "outcome": self.outcome,
        }

    def problems(self) -> list[str]:
        fired = {n.slot_of(shot.owner.kind) for shot in self.shots}
        return self._referee.problems(self.state(), self._models, fired)

    # Arriving

    def _bring_on(self) -> None:
        for seat, due in [*self._returns.items()]:
            if self.seconds >= due:
                del self._returns[seat]
                self._enter(seat).arriving = n.ARRIVAL_SECONDS / 2
        if not self.waiting or self.seconds < self._next_arrival:
            return
        friends = len(self.seats) - 1
        if len(self.minds) >= round(n.on_stage(n.AT_ONCE, self.stage)) + friends * n.AT_ONCE_FOR_A_FRIEND:
            return
        self._gate = (self._gate + 1) % len(field.GATES)
        if vacant(*field.GATES[self._gate], self.tanks):
            carrier = len(self.plan.wave) - len(self.waiting) in n.CARRIERS
            tank = self.add_enemy(self.waiting.pop(0), *field.GATES[self._gate])
            tank.carrier, tank.arriving = carrier, n.ARRIVAL_SECONDS
            self._next_arrival = self.seconds + n.on_stage(n.ARRIVAL_GAP, self.stage)

    def add_enemy(self, kind: str, x: float, z: float) -> Tank:
        figures = n.KINDS[kind]
        tank = Tank(next(self._ids), kind, float(x), float(z), n.SOUTH, figures.health, figures.speed)
        self.tanks.append(tank)
        self.minds[tank] = Mind(self, tank, self._chance)
        self._tell_of("arrive", tank)
        return tank

    def _enter(self, seat: int, level: int = 0) -> Tank:
        """At the player's own place, or the nearest that is free."""
        home = self.atlas.homes[seat - 1]
        x, z = next((p for p in home if self.ground.free(*p) and vacant(*p, self.tanks)), home[0])
        tank = Tank(next(self._ids), f"player{seat}", float(x), float(z), n.NORTH, n.HEALTH, n.SPEED, seat)
        tank.level, tank.shield = level, n.ARRIVAL_SHIELD
        self.tanks.append(tank)
        self.players[seat] = tank
        self._tell_of("arrive", tank)
        return tank

    # Driving and firing

    def _play(self, tank: Tank, inputs: Inputs) -> None:
        seat, skidded = tank.player, tank.skidding
        tank.shield = max(0.0, tank.shield - n.STEP)
        tank.speed = n.BOOSTED_SPEED if self.has(tank, "boost") else n.SPEED
        move = inputs.values.get(f"move.{seat}")
        drive(tank, int(move) if move in (0, 1, 2, 3) else None, self.ground, self.tanks)
        if tank.skidding and not skidded:
            self._tell_of("slide", tank)
        if f"fire.{seat}" in inputs.pressed:
            self._triggers[seat] = self.seconds + n.TRIGGER_MEMORY
        if (f"fire.{seat}" in inputs.held or self.seconds <= self._triggers[seat]) and self.can_fire(tank):
            self._triggers[seat] = -1.0
            speed = n.FAST_SHOT_SPEED if tank.level >= n.FAST_LEVEL else n.SHOT_SPEED
            self._fire(tank, speed, n.RAPID_RELOAD if self.has(tank, "ammo") else n.RELOAD)

    def _raid(self, tank: Tank) -> None:
        mind = self.minds[tank]
        direction, fire = mind.act()
        drive(tank, direction, self.ground, self.tanks)
        if fire and self.can_fire(tank):
            self._fire(tank, n.KINDS[tank.kind].shot_speed, mind.reload)

    def can_fire(self, tank: Tank) -> bool:
        if self.seconds < tank.loaded_at:
            return False
        most = n.RAPID_SHOTS if self.has(tank, "ammo") else 2 if tank.level >= n.TWIN_LEVEL else 1
        return [shot.owner for shot in self.shots].count(tank) < most

    def _fire(self, tank: Tank, speed: float, reload: float) -> None:
        left, height, forward = self._muzzles[n.slot_of(tank.kind)]
        shot = shots.launch(next(self._ids), tank, float(height), speed, int(tank.level >= n.STEEL_LEVEL))
        self.shots.append(shot)
        tank.loaded_at = self.seconds + reload
        dx, dz = n.AHEAD[tank.direction]
        muzzle = [tank.x + dx * forward + dz * left, shot.y, tank.z + dz * forward - dx * left]
        self._tell_of("fire", tank, point=muzzle, shot=shot.id, direction=tank.direction, side=tank.side)

    # Hits

    def _strike(self, shot: Shot, struck: shots.Struck) -> None:
        if isinstance(struck, Shot):
            self._tell("clash", point=shot.nose)
        elif isinstance(struck, list):
            self._strike_wall(shot, struck)
        elif struck.side == shot.side or self.shielded(struck):
            self._tell_of("shielded", struck, point=shot.nose)
        elif struck.health > 1:
            struck.health -= 1
            self._tell_of("armour", struck, point=shot.nose, health=struck.health)
        else:
            self._destroy(struck, shot.owner.player)

    def _strike_wall(self, shot: Shot, struck: list[Tile]) -> None:
        """Only an enemy's shot harms the base."""
        letters = {self.ground.at(*tile) for tile in struck}
        facts = {"point": shot.nose, "direction": shot.direction, "side": shot.side}
        if EDGE in letters:
            self._tell("edge", **facts)
        elif BASE in letters and shot.side == n.ENEMIES:
            if not self.outcome:
                self._tell("eagle", point=[float(field.EAGLE[0]), 0.0, float(field.EAGLE[1])])
            self.outcome = "eagle"
        else:
            weak = {BRICK, STEEL} if shot.power else {BRICK}
            reached = shots.blast(shot, struck) if letters & weak else []
            broken = [tile for tile in reached if self.ground.at(*tile) in weak]
            self.ground.put(broken, EMPTY)
            self._tell("brick" if BRICK in letters else "steel", tiles=[[*tile] for tile in broken], **facts)

    def _destroy(self, tank: Tank, by: int) -> None:
        self.tanks.remove(tank)
        points = 0 if tank.player else n.KINDS[tank.kind].points
        self.score += points
        self._tell_of("destroy", tank, points=points, by=by)
        if seat := tank.player:
            del self.players[seat]
            self.timers = {name: left for name, left in self.timers.items() if not name.endswith(f".{seat}")}
            self.lives = max(0, self.lives - 1)
            self._recall()
            return
        del self.minds[tank]
        self.kills[tank.kind] += 1
        if tank.carrier:
            pickup = self.pickups.deal(next(self._ids), [*self.players.values()])
            self._tell("drop", pickup=pickup.id, kind=pickup.kind, point=[pickup.x, 0.0, pickup.z])

    def _recall(self) -> None:
        """While there is a life left, whoever has fallen comes back."""
        for seat in self.seats:
            if self.lives and seat not in self.players:
                self._returns.setdefault(seat, self.seconds + n.RETURN_SECONDS)

    def _judge(self) -> None:
        if not self.outcome:
            if not self.waiting and not self.minds:
                self.outcome = "cleared"
            elif not self.players and not self._returns:
                self.outcome = "lives"
        if self.outcome:
            self.shots.clear()
            for tank in self.tanks:
                tank.halt()
            self._tell("end", outcome=self.outcome)

    # Pickups

    def has(self, tank: Tank, effect: str) -> bool:
        return bool(self.timers) and f"{effect}.{tank.player}" in self.timers

    def shielded(self, tank: Tank) -> bool:
        return tank.shield > 0 or self.has(tank, "helmet")

    def _collect(self, pickup: Pickup, tank: Tank) -> None:
        kind, point = pickup.kind, [pickup.x, 0.0, pickup.z]
        self.score += n.PICKUP_POINTS
        facts = {"pickup": pickup.id, "points": n.PICKUP_POINTS, "tank": tank.id, "player": tank.player}
        self._tell("collect", kind=kind, point=point, **facts)
        if kind in n.DURATIONS:
            self.timers[kind if kind in _SHARED_TIMERS else f"{kind}.{tank.player}"] = n.DURATIONS[kind]
        if kind == "star":
            tank.level = min(n.STEEL_LEVEL, tank.level + 1)
        elif kind == "repair":
            tank.health = min(n.MOST_HEALTH, tank.health + n.REPAIR)
        elif kind == "life":
            self.lives += 1
            self._tell("life", lives=self.lives)
            self._recall()
        elif kind == "grenade":
            for enemy in [enemy for enemy in self.minds if not enemy.arriving]:
                self._destroy(enemy, tank.player)
        elif kind == "shovel":
            self._unbuilt = [*field.FORT]
            self._build_fort()

    def _build_fort(self) -> None:
        """In steel, but for any tile that a tank is on or needs in order to leave. Those follow later."""
        needed: set[Tile] = set()
        for tank in self.tanks:
            needed.update(tiles_touched(tank.x, tank.z), self.atlas.way_out(tank.point))
        for shot in self.shots:
            needed.update(itertools.product(span(shot.x, n.SHOT_RADIUS), span(shot.z, n.SHOT_RADIUS)))
        self.ground.put([tile for tile in self._unbuilt if tile not in needed], STEEL)
        self._unbuilt = [tile for tile in self._unbuilt if tile in needed]

    def _count_down(self) -> None:
        if self._unbuilt and self.steps % _FORT_EVERY == 0:
            self._build_fort()
        for name, left in [*self.timers.items()]:
            self.timers[name] = left - n.STEP
            if left < 1.5 * n.STEP:
                del self.timers[name]
                if name == "shovel":
                    self._unbuilt = []
                    lent = [(c, r) for c, r in field.FORT if self.plan.rows[r][c] != STEEL]
                    self.ground.put([tile for tile in lent if self.ground.at(*tile) == STEEL], BRICK)

    # Telling the view

    def _flags(self, tank: Tank) -> int:
        flags = n.ARRIVING * (tank.arriving > 0) | n.MOVING * tank.moving
        if tank.player:
            return flags | n.SHIELDED * self.shielded(tank) | n.BOOSTED * self.has(tank, "boost")
        frozen = "clock" in self.timers
        return flags | n.FROZEN * frozen | n.HIDDEN * hidden(tank, self.ground) | n.CARRIER * tank.carrier

    def _tell(self, event: str, **data: Any) -> None:
        self._events.append(Event(event, data))

    def _tell_of(self, event: str, tank: Tank, **data: Any) -> None:
        self._tell(event, **{"tank": tank.id, "kind": tank.kind, "point": [tank.x, 0.0, tank.z]} | data)
