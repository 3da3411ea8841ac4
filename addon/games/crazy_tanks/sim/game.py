"""The rule book: whose turn it is, what they may do, and who has won.

Setup: "seed", "players" (two or three of "person" and "ai"), and optionally "skill" (the computer's, a key of
SKILLS) and, to fix it for the match, "wind" (x, z).

State:
  phase      "aim", "charge", "ready" (released, about to leave), "flight", "settle" or "over"
  turn       counts from 1; `round` counts the times that play has gone round; `active` is a tank's index
  worn       1 from round WEAR_ROUND on, when each shot costs its tank WEAR armour, so that every match ends
  wind       x, z in m/s; `charge` 0 to 100, kept until the next turn; `move` is the metres left
  barred     1 while the active tank is told to drive where it cannot
  launch     the active tank's muzzle
  tank.N     x, y, z, heading, nx, ny, nz, armour, alive, moving (ballistics.body_axes turns the model)
  aim.N      azimuth, elevation, reference power, shell kind, target
  ammo.N     a count for each of KINDS; -1 is unlimited
  shell.ID   kind, x, y, z, vx, vy, vz
  crater.ID  x, y, z, radius, depth: the arguments of Island.dig, in the order of their IDs
  fire.ID    x, z, radius, actions left
  prop.I     y, gone: only for those of Island.props that have changed

Events, a point being [x, y, z]:
  turn      tank, turn, person (a boolean), wind
  charge    tank                      cancel   tank                 release  tank, power
  fire      tank, kind, power, point, direction
  split     point                     bounce   point, surface, speed
  blast     point, kind, radius (the crater's at most), surface ("ground", "rock", "tank" or "water"), tank
  splash    point, size (metres), kind (a shell's, or "tank")
  damage    tank, amount, point, cause ("blast", "fall", "fire", "water" or "wear"), by (a tank)
  burn      point, radius, fire (its ID): a fire starts
  douse     point, fire (its ID, or -1 if it never caught), cause ("water" or "spent")
  collect   tank, prop, amount, point
  topple    prop, kind, point, direction (x, z), cause ("blast", "tank" or "water"): it is gone
  land      tank, point, speed
  out       tank, point, cause (as for damage)
  end       outcome, winner (-1 in a draw)

Summary: winner, score, turns, rounds, and for each tank its damage (dealt), hits, shots and armour.

A Mind may read `game.island`, `.models`, `.tanks` (tanks.Tank), `.props.standing` (props.Thing),
`.fires.zones` (fire.Zone), `.phase`, `.turn`, `.active`, `.wind`, `.charge` and `.move`, or `.state()`.
"""

import math
import random
from collections.abc import Mapping
from typing import Any

from ....play.rules import Event, Inputs, Models, Setup, State
from . import numbers as n
from .battle import Battle
from .island import Island
from .mind import Mind
from .motion import turned
from .referee import problems
from .tanks import Tank

_SPENT = 0.005  # metres of movement that count as none


class Game:
    def __init__(self, setup: Setup, models: Models) -> None:
        seed, players = setup["seed"], setup["players"]
        if not 2 <= len(players) <= len(n.NAMES) or any(player not in ("person", "ai") for player in players):
            raise ValueError(f'A match needs two or three players, each "person" or "ai", not {players}.')
        if (skill := setup.get("skill", n.USUAL_SKILL)) not in n.SKILLS:
            raise ValueError(f"The computer's skill is one of {', '.join(n.SKILLS)}, not {skill}.")
        self.models, self.island = models, Island(seed)
        self.tanks = [
            Tank(index, players[index] == "person", x, z, math.atan2(-x, -z), models)
            for index, (x, z) in enumerate(self.island.starts(len(players)))
        ]
        self.battle = Battle(self.island, self.tanks, models)
        self.props, self.fires, self._tell = self.battle.props, self.battle.fires, self.battle.tell
        for tank in self.tanks:
            tank.target = self._after(tank.index)
            tank.azimuth = turned(tank.heading, tank.bearing(self.tanks[tank.target]))
        self._weather, self._fixed_wind = random.Random(f"wind {seed}"), setup.get("wind")
        self.outcome: str | None = None
        self.winner = -1
        self.turn, self.round, self.wind = 0, 1, (0.0, 0.0)
        self._begin_turn(0)
        self._armed = True  # whether Fire has been let go since the last turn or cancelled charge
        self._barred = False
        self._minds = {
            tank.index: Mind(self, tank.index, seed, skill) for tank in self.tanks if not tank.person
        }

    def step(self, inputs: Inputs) -> list[Event]:
        tank, phase = self.tanks[self.active], self.phase
        self.phase_steps += 1
        tank.moving = False
        if phase in ("aim", "charge"):
            # A person's keys count on a person's turn only, and only their own shot ends that turn.
            given = inputs if tank.person else self._minds[tank.index].inputs()
            (self._aim if phase == "aim" else self._charge)(tank, given)
        elif phase == "ready":
            if self.phase_steps >= n.READY_SECONDS * n.RATE:
                self._fire(tank)
        elif phase != "over":
            self.battle.step(self.wind)
            if phase == "flight" and not self.battle.shells.flying:
                self._enter("settle")
            elif phase == "settle" and self.phase_steps >= n.SETTLE_SECONDS * n.RATE and self.battle.still:
                self._end_turn(tank)
        events = self.battle.events[:]
        self.battle.events.clear()
        return events

    def swap(self, models: Models) -> None:
        """A lower model never drowns a tank on the spot, only when it next moves or lowers its cannon."""
        self.models = models
        self.battle.measure(models)
        for tank in self.tanks:
            tank.spared = tank.top < 0

    def state(self) -> State:
        state = {
            "phase": self.phase,
            "turn": self.turn,
            "round": self.round,
            "worn": int(self.round >= n.WEAR_ROUND),
            "active": self.active,
            "wind": self.wind,
            "charge": self.charge,
            "move": self.move,
            "barred": int(self._barred and self.phase == "aim"),
            "launch": self.tanks[self.active].muzzle,
        }
        for index, tank in enumerate(self.tanks):
            state[f"tank.{index}"] = *tank.pose, tank.armour, int(tank.alive), int(tank.moving)
            state[f"aim.{index}"] = tank.azimuth, tank.elevation, tank.power, tank.kind, tank.target
            state[f"ammo.{index}"] = tuple(tank.ammo.values())
        for shell in self.battle.shells.flying:
            state[f"shell.{shell.id}"] = shell.kind, *shell.place, *shell.velocity
        for zone in self.fires.zones:
            state[f"fire.{zone.id}"] = zone.x, zone.z, zone.radius, zone.left
        return state | self.battle.craters | self.props.changed

    def summary(self) -> dict[str, Any]:
        """The score is that of the best person."""

        def score(tank: Tank) -> int:
            prize = n.SCORE_WIN + n.SCORE_ARMOUR * tank.armour if tank.index == self.winner else 0
            return n.SCORE_DAMAGE * tank.dealt + prize

        return {
            "winner": self.winner,
            "score": max((score(tank) for tank in self.tanks if tank.person), default=0),
            "turns": self.turn,
            "rounds": self.round,
            "damage": [tank.dealt for tank in self.tanks],
            "hits": [tank.hits for tank in self.tanks],
            "shots": [tank.shots for tank in self.tanks],
            "armour": [tank.armour for tank in self.tanks],
        }

    def problems(self) -> list[str]:
        return problems(self)

    # A turn, in order

    def _enter(self, phase: str) -> None:
        self.phase, self.phase_steps = phase, 0

    def _begin_turn(self, index: int) -> None:
        tank = self.battle.shooter = self.tanks[index]
        self.turn, self.active = self.turn + 1, index
        self.move, self.charge, self.wind = n.MOVE, 0.0, self._next_wind()
        self._armed = self._facing = False
        if not self.tanks[tank.target].alive:
            tank.target = self._after(index)
        self._enter("aim")
        self._tell("turn", tank=index, turn=self.turn, person=tank.person, wind=[*self.wind])

    def _next_wind(self) -> tuple[float, float]:
        if self._fixed_wind is not None:
            return float(self._fixed_wind[0]), float(self._fixed_wind[1])
        while True:
            yaw, speed = self._weather.uniform(0, math.tau), self._weather.uniform(*n.WIND)
            wind = round(math.sin(yaw) * speed, 2), round(math.cos(yaw) * speed, 2)
            if math.dist(wind, self.wind) >= n.WIND_CHANGE:
                return wind

    def _aim(self, tank: Tank, inputs: Inputs) -> None:
        values, place, elevation = inputs.values, tank.place, tank.elevation
        self._choose(tank, values)
        self._lay_cannon(tank, values)
        held = "fire" in inputs.held
        starts = held and (self._armed or "fire" in inputs.pressed) and "cancel" not in inputs.pressed
        self._armed, self._barred = not held, False
        if not starts and self.move and any(stick := values.get("move", ())):
            left = self.move - self.battle.motion.drive(tank, stick, self.move)
            self.move = left if left > _SPENT else 0.0
            self._barred = not tank.moving
            self.props.meet(tank)
        if tank.place != place or tank.elevation < elevation:
            self.battle.drown(tank)
        if not tank.alive:
            self._enter("settle")
        elif starts:
            self._facing = False
            self._enter("charge")
            self._tell("charge", tank=tank.index)

    def _choose(self, tank: Tank, values: Mapping[str, Any]) -> None:
        if tank.ammo.get(values.get("shell", "")):
            tank.kind = values["shell"]
        if "power" in values:
            tank.power = _within(values["power"], 0.0, n.FULL_POWER)
        for other in self.tanks:
            if other.index == values.get("target") and other.alive and other is not tank:
                tank.target, self._facing = other.index, True

    def _lay_cannon(self, tank: Tank, values: Mapping[str, Any]) -> None:
        around, up = (_within(rate, -1.0, 1.0) for rate in values.get("turn", (0.0, 0.0)))
        if around or "azimuth" in values:
            self._facing = False
            tank.azimuth = turned(tank.azimuth, values.get("azimuth", tank.azimuth))
            tank.azimuth += around * n.AZIMUTH_RATE * n.STEP
        elif self._facing:
            goal = tank.bearing(self.tanks[tank.target])
            tank.azimuth = turned(tank.azimuth, goal, n.FACING_RATE * n.STEP)
            self._facing = abs(math.remainder(goal - tank.azimuth, math.tau)) > 1e-9
        raised = values.get("elevation", tank.elevation) + up * n.ELEVATION_RATE * n.STEP
        tank.elevation = _within(raised, *n.ELEVATION)

    def _charge(self, tank: Tank, inputs: Inputs) -> None:
        if "cancel" in inputs.pressed:
            self.charge, self._armed = 0.0, False
            self._enter("aim")
            self._tell("cancel", tank=tank.index)
        elif "fire" in inputs.held:
            self.charge = min(self.phase_steps * n.CHARGE_RATE / n.RATE, n.FULL_POWER)
        else:
            self._enter("ready")
            self._tell("release", tank=tank.index, power=self.charge)

    def _fire(self, tank: Tank) -> None:
        self.battle.fire(tank, self.charge)
        if tank.ammo[tank.kind] > 0:
            tank.ammo[tank.kind] -= 1
        if not tank.ammo[tank.kind]:
            tank.kind = n.KINDS[0]
        self._enter("flight")

    def _end_turn(self, tank: Tank) -> None:
        # Once a shot has left one tank standing, neither fire nor wear takes its win away.
        if self._left() > 1:
            self.battle.burn()
        if self._left() > 1 and self.round >= n.WEAR_ROUND:
            self.battle.hurt(tank, n.WEAR, "wear", tank)
        following = self._after(tank.index)
        if self._left() > 1:
            self.round += following < tank.index
            self._begin_turn(following)
            return
        self.winner = following
        self.outcome = "draw" if following < 0 else "won" if self.tanks[following].person else "lost"
        self._enter("over")
        self._tell("end", outcome=self.outcome, winner=self.winner)

    def _left(self) -> int:
        return sum(tank.alive for tank in self.tanks)

    def _after(self, index: int) -> int:
        """The next tank in play, or -1."""
        order = self.tanks[index + 1 :] + self.tanks[: index + 1]
        return next((tank.index for tank in order if tank.alive), -1)


def _within(value: float, low: float, high: float) -> float:
    return float(min(high, max(low, value)))
