"""What an enemy does. It runs errands (roam, hunt, or besiege the base), and shoots what is in its way."""

import random
from typing import TYPE_CHECKING

from . import numbers as n
from .atlas import Route
from .field import BRICK, EAGLE, SIZE, STEEL
from .ground import EDGE, STOPS_TANKS, relative, towards
from .shots import REACH
from .tanks import Tank, hidden, vacant

if TYPE_CHECKING:
    from .game import Game

ROAM, HUNT, SIEGE = range(3)
_LOOK_EVERY = 12  # steps; enemies take turns
_UNDIGGABLE = STOPS_TANKS - {BRICK}
_ARMOURED = frozenset((STEEL, EDGE))
_FORT_HALF = 2 + n.SHOT_RADIUS
_JAM_SECONDS = 0.35
_STAND_SECONDS = 2.5  # the longest that it stands to shoot before moving on
_NO_MANS_LAND = SIZE * 0.6  # roaming stays north of this during the truce


def points_at_fort(tank: Tank, direction: int) -> bool:
    ahead, aside = relative(direction, EAGLE[0] - tank.x, EAGLE[1] - tank.z)
    return ahead > 0 and abs(aside) < _FORT_HALF


class Mind:
    def __init__(self, game: "Game", tank: Tank, chance: random.Random) -> None:
        self._game, self._tank, self._chance = game, tank, chance
        self._kind = n.KINDS[tank.kind]
        self._truce = n.on_stage(n.TRUCE, game.stage)
        self._aiming = n.on_stage(n.AIMING, game.stage)
        self.reload = self._kind.reload * n.on_stage(n.RELOAD_SHARE, game.stage)
        self._errand, self._errand_ends = ROAM, 0.0
        self._route: Route = {}
        self._heading, self._next = tank.direction, tank.point
        self._detour = 0  # points still to go straight on, out of a jam
        self._jammed = 0.0
        self._aim: int | None = None
        self._aim_since = self._restless_until = 0.0

    def act(self) -> tuple[int | None, bool]:
        """Where to drive, and whether to fire."""
        game, tank = self._game, self._tank
        looking = (game.steps + tank.id) % _LOOK_EVERY == 0
        if looking:
            self._look()
        if self._aim is not None:
            # It stops and turns first, which is a player's warning.
            tank.direction = self._aim
            return None, game.seconds - self._aim_since >= self._aiming
        x, z = tank.turning_place()
        dx, dz = n.AHEAD[self._heading]
        self._jammed = 0.0 if tank.moving else self._jammed + n.STEP
        if (self._next[0] - x) * dx + (self._next[1] - z) * dz <= tank.speed * n.STEP / 2:
            self._choose(round(x), round(z))
        elif looking and self._jammed > _JAM_SECONDS + (self.reload if self._digging() else 0):
            self._back_out()
        fire = looking and game.seconds >= tank.loaded_at and tank.direction == self._heading
        return self._heading, fire and self._worth_a_shot()

    def _look(self) -> None:
        now = self._game.seconds
        aim = self._target() if now >= self._restless_until else None
        if aim != self._aim:
            self._aim, self._aim_since = aim, now
            self._jammed = 0.0
        elif aim is not None and now - self._aim_since > _STAND_SECONDS:
            self._aim, self._restless_until = None, now + _STAND_SECONDS

    def _target(self) -> int | None:
        game, tank = self._game, self._tank
        at_war = game.seconds >= self._truce
        for player in game.players.values():
            dx, dz = player.x - tank.x, player.z - tank.z
            far, direction = max(abs(dx), abs(dz)), towards(dx, dz)
            if min(abs(dx), abs(dz)) > REACH or far > n.SIGHT or player.arriving:
                continue
            # Only a hunter looks round; the others can be taken from the side or behind.
            noticed = direction == tank.direction or self._errand == HUNT
            allowed = at_war or not points_at_fort(tank, direction)
            covered = game.ground.line_of_fire(tank.x, tank.z, direction, far - n.HULL)
            if noticed and allowed and not covered and not hidden(player, game.ground):
                return direction
        if self._errand == SIEGE:
            dx, dz = EAGLE[0] - tank.x, EAGLE[1] - tank.z
            far, direction = max(abs(dx), abs(dz)), towards(dx, dz)
            lined_up = min(abs(dx), abs(dz)) < 1 and far <= n.SIEGE_RANGE
            if lined_up and not game.ground.line_of_fire(tank.x, tank.z, direction, far - 1, _ARMOURED):
                return direction
        return None

    def _digging(self) -> bool:
        tank, ground = self._tank, self._game.ground
        wall = ground.line_of_fire(tank.x, tank.z, self._heading, 2.0)
        spared = points_at_fort(tank, self._heading) and self._game.seconds < self._truce
        return not spared and any(ground.at(*tile) == BRICK for tile in wall)

    def _worth_a_shot(self) -> bool:
        """No stray shot goes towards the base: it falls only to a tank that a player can see coming."""
        return self._digging() or (
            not points_at_fort(self._tank, self._heading) and self._chance.random() < 0.06
        )

    def _new_errand(self) -> None:
        game, kind = self._game, self._kind
        war = game.seconds - self._truce
        roams = kind.roams * max(0.0, 1 - max(0.0, war) / n.on_stage(n.PATIENCE, game.stage))
        roll = self._chance.random()
        self._errand_ends = game.seconds + self._chance.uniform(*n.ERRAND_SECONDS)
        if roll < kind.hunts and game.players and game.seconds > self._truce / 3:
            self._errand, self._route = HUNT, game.atlas.route_near(self._prey().point)
        elif roll > kind.hunts + roams and war >= 0:
            self._errand, self._route = SIEGE, game.atlas.to_base
        else:
            marks = [*game.atlas.landmarks]
            marks = [mark for mark in marks if war >= 0 or mark[1] < _NO_MANS_LAND] or marks
            self._errand, self._route = ROAM, game.atlas.landmarks[self._chance.choice(marks)]

    def _prey(self) -> Tank:
        x, z = self._tank.x, self._tank.z
        return min(self._game.players.values(), key=lambda player: abs(player.x - x) + abs(player.z - z))

    def _choose(self, x: int, z: int) -> None:
        """At each point, the open way that is shortest, with a liking for straight on."""
        if self._game.seconds >= self._errand_ends or not self._route.get((x, z)):
            self._new_errand()
        self._detour = max(0, self._detour - 1)
        if self._detour and self._open(x, z, self._heading):
            self._head(x, z, self._heading)
            return
        ways = [
            (self._route.get((x + dx, z + dz), SIZE * SIZE) - 0.5 * (way == self._heading), way)
            for way, (dx, dz) in enumerate(n.AHEAD)
        ]
        way = next((way for _, way in sorted(ways) if self._open(x, z, way)), self._heading)
        self._head(x, z, way)

    def _open(self, x: int, z: int, way: int) -> bool:
        return not self._game.ground.sweep(x, z, way, 1.0, n.HULL, _UNDIGGABLE)[1]

    def _head(self, x: int, z: int, way: int) -> None:
        self._heading, self._next = way, (x + n.AHEAD[way][0], z + n.AHEAD[way][1])

    def _back_out(self) -> None:
        game, tank = self._game, self._tank
        ways = [way for way in range(4) if way != self._heading]
        clear = [
            way
            for way in ways
            if vacant(tank.x + n.AHEAD[way][0] / 2, tank.z + n.AHEAD[way][1] / 2, game.tanks, tank)
            and not game.ground.sweep(tank.x, tank.z, way, 0.5, n.HULL, STOPS_TANKS)[1]
        ]
        self._head(*tank.point, self._chance.choice(clear or ways))
        self._detour, self._jammed = self._chance.randint(2, 4), 0.0
        if self._chance.random() < 0.3:
            self._errand_ends = 0.0
