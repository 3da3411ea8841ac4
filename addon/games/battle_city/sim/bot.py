"""Plays for one or two, with the same keys as a person: dodges, shoots, guards the base, fetches pickups."""

import random

from ....play.rules import Inputs
from . import numbers as n
from . import routes
from .atlas import Route
from .field import BRICK, FORT, SIZE, STEEL, Point
from .game import Game
from .ground import STOPS_SHOTS, STOPS_TANKS, relative, towards
from .shots import REACH
from .tanks import Tank, vacant

_PLAN_EVERY = 60  # steps; two players take turns, so that no frame holds two searches
_LOOK_EVERY = 4
_RANGE = 12.0
_DANGER = 16  # an enemy this few steps from the base comes before any pickup
_WARNING = 0.55  # seconds before a shot lands
_FAR = SIZE * SIZE

Order = tuple[int | None, bool]  # where to drive, and whether to fire


class Bot:
    def __init__(self, game: Game, seed: int) -> None:
        self._game, chance = game, random.Random(seed)
        self._claims: dict[int, object] = {}  # what each player is after
        self._drivers = [_Driver(game, seat, chance, self._claims) for seat in game.seats]

    def __call__(self) -> Inputs:
        held, values = set(), {}
        for driver in self._drivers:
            if tank := self._game.players.get(driver.seat):
                move, fire = driver.order(tank)
                if move is not None:
                    values[f"move.{driver.seat}"] = move
                if fire:
                    held.add(f"fire.{driver.seat}")
        return Inputs(frozenset(held), values=values)


class _Driver:
    def __init__(self, game: Game, seat: int, chance: random.Random, claims: dict[int, object]) -> None:
        self.seat, self._game, self._chance, self._claims = seat, game, chance, claims
        self._path: list[Point] = []  # the next point is last
        self._reflex: Order | None = None
        self._jammed = 0
        self._detour, self._detour_ends = 0, 0

    def order(self, tank: Tank) -> Order:
        steps = self._game.steps
        if (steps + self.seat * _PLAN_EVERY // 2) % _PLAN_EVERY == 0:
            self._plan(tank)
        if (steps + self.seat) % _LOOK_EVERY == 0:
            self._reflex = self._evade(tank) or self._attack(tank)
        if self._reflex:
            return self._reflex
        if steps < self._detour_ends:
            return self._detour, False
        return self._travel(tank)

    def _evade(self, tank: Tank) -> Order | None:
        """Shoots down a shot that comes straight on, and steps out of the way of any other."""
        game = self._game
        if tank.shield > _WARNING or game.timers.get(f"helmet.{self.seat}", 0.0) > _WARNING:
            return None
        for shot in game.shots:
            if shot.side == n.PLAYERS:
                continue
            ahead, aside = relative(shot.direction, tank.x - shot.x, tank.z - shot.z)
            if not 0 < ahead < REACH + shot.speed * _WARNING or abs(aside) > REACH + 0.2:
                continue
            if game.ground.line_of_fire(shot.x, shot.z, shot.direction, ahead - REACH):
                continue
            if abs(aside) > REACH + 0.02:
                return None, False  # let it pass
            facing = (shot.direction + 2) % 4
            if abs(aside) < 2 * n.SHOT_RADIUS:
                if game.can_fire(tank):
                    return facing, True
                for own in game.shots:
                    gap, off = relative(facing, shot.x - own.x, shot.z - own.z)
                    if own.owner is tank and own.direction == facing and gap > 0 and abs(off) < 0.3:
                        return None, False
            for sign in (1, -1) if aside > 0 else (-1, 1):
                way, far = (shot.direction + sign) % 4, REACH + 0.03 - aside * sign
                there = tank.x + n.AHEAD[way][0] * far, tank.z + n.AHEAD[way][1] * far
                if game.ground.free(*there) and vacant(*there, game.tanks, tank):
                    return way, False
            if abs(aside) >= 2 * n.SHOT_RADIUS:
                return (shot.direction + (-1 if aside > 0 else 1)) % 4, False
            return facing, True
        return None

    def _attack(self, tank: Tank) -> Order | None:
        game, best = self._game, None
        frozen = "clock" in game.timers
        for enemy in game.minds:
            dx, dz = enemy.x - tank.x, enemy.z - tank.z
            far, way = max(abs(dx), abs(dz)), towards(dx, dz)
            if far > _RANGE or enemy.arriving > 0.3 or (best and far > best[0]):
                continue
            flight = 0.0 if frozen else max(0.0, far - 2 * n.HULL) / n.SHOT_SPEED
            aside = relative(way, dx + enemy.vx * flight, dz + enemy.vz * flight)[1]
            if abs(aside) < REACH - 0.08 and not game.ground.line_of_fire(tank.x, tank.z, way, far - REACH):
                best = far, way
        if not best:
            return None
        far, way = best
        return (way if way != tank.direction or far > _RANGE / 2 else None), True

    def _travel(self, tank: Tank) -> Order:
        game, path = self._game, self._path
        x, z = tank.turning_place()
        while path and abs(path[-1][0] - x) < 0.27 and abs(path[-1][1] - z) < 0.27:
            turning = len(path) > 1 and towards(path[-2][0] - x, path[-2][1] - z) != tank.direction
            if turning and relative(tank.direction, path[-1][0] - x, path[-1][1] - z)[0] > 0.04:
                break  # right up to a corner
            path.pop()
        if not path:
            return None, False
        dx, dz = path[-1][0] - x, path[-1][1] - z
        way = tank.direction if relative(tank.direction, dx, dz)[0] > 0.04 else towards(dx, dz)
        wall = game.ground.line_of_fire(tank.x, tank.z, way, 1.3)
        digging = any(game.ground.at(*tile) == BRICK and tile not in FORT for tile in wall)
        digging = digging and not game.ground.free(*path[-1])
        self._jammed = 0 if tank.moving else self._jammed + 1
        if self._jammed > n.RATE * (1.0 if digging else 0.3):
            ways = [w for w in range(4) if not game.ground.sweep(x, z, w, 0.3, n.HULL, STOPS_TANKS)[1]]
            self._detour, self._jammed = self._chance.choice(ways or [way]), 0
            self._detour_ends = game.steps + self._chance.randint(20, 60)
        return way, digging

    def _plan(self, tank: Tank) -> None:
        tiles = [*self._game.ground.tiles]
        for column, row in FORT:  # it never digs through its own fort
            if tiles[row * SIZE + column] == BRICK:
                tiles[row * SIZE + column] = STEEL
        x, z = tank.turning_place()
        far = routes.distances("".join(tiles), [(round(x), round(z))], n.DIGGING)
        point = self._goal(far)
        self._path = []
        while point and far[point]:
            self._path.append(point)
            point = min((p for p in routes.neighbours(point) if p in far), key=far.__getitem__)
        if point and (not self._path or self._off_lane(tank, point)):
            self._path.append(point)

    def _off_lane(self, tank: Tank, start: Point) -> bool:
        x, z = tank.turning_place()
        return abs(z - start[1] if self._path[-1][1] == start[1] else x - start[0]) > 0.1

    def _goal(self, far: Route) -> Point | None:
        game = self._game
        taken = [claim for seat, claim in self._claims.items() if seat != self.seat and seat in game.players]

        def threat(enemy: Tank) -> int:
            return game.atlas.to_base.get(enemy.point, _FAR)

        def urgency(enemy: Tank) -> float:
            bias = 10 * (enemy in taken) - 3 * (enemy is self._claims.get(self.seat))
            return threat(enemy) + 0.4 * far.get(enemy.point, _FAR) + bias

        enemy = min(game.minds, key=urgency, default=None)
        for pickup in game.pickups.lying:
            point = round(pickup.x), round(pickup.z)
            steps = far.get(point, _FAR)
            safe = not enemy or steps < 6 or threat(enemy) > max(_DANGER, steps)
            if safe and pickup not in taken and steps < pickup.seconds * n.SPEED:
                self._claims[self.seat] = pickup
                return point
        self._claims[self.seat] = enemy
        return enemy and self._firing_place(enemy, far)

    def _firing_place(self, enemy: Tank, far: Route) -> Point | None:
        """In line with where the enemy is going, and for choice not in front of its gun."""
        ground, places = self._game.ground, []
        x, z = round(enemy.x + enemy.vx * 0.3), round(enemy.z + enemy.vz * 0.3)
        for way, (dx, dz) in enumerate(n.AHEAD):
            room = ground.sweep(x, z, way, 7.0, n.SHOT_RADIUS, STOPS_SHOTS)[0]
            for out in range(2, int(room) + 1):
                if (place := (x + dx * out, z + dz * out)) in far:
                    places.append((far[place] + 2 * (way == enemy.direction) + 0.4 * abs(out - 4), place))
        return min(places)[1] if places else enemy.point if enemy.point in far else None
