"""The island's picture, from a match's states and events alone."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from ....play.assets import Asset
from ....play.rules import Event, Setup, State
from ....play.stage.motion import clamp
from ....play.stage.space import Point
from ....play.stage.stage import Stage
from ....play.store import Settings
from ....play.view import Screen
from ..sim.ballistics import Vector, reference_arc
from ..sim.island import Island
from ..sim.numbers import FULL_POWER, NAMES
from . import forms, paints
from .blasts import Blasts
from .camera import Camera, Subject
from .crates import Crates
from .fires import Fires
from .shells import Shells
from .tanks import Tank
from .terrain import Terrain
from .wind import Wind

Data = dict[str, Any]
BREATH, CONFETTI_GAP = 0.6, 1.5  # seconds from a match's end until the camera moves on, and between showers
PORTRAIT_SIDES = 1.25, 1.7, 0.8, 2.1, -1.25, -1.7, -0.8  # radians from the cannon's way
LEAST_BLAST = 4.5  # metres: a fireball's radius where the crater is smaller
SHAKE, MOST_SHAKE = 0.05, 0.8  # metres for each metre of a blast's radius, and at most


class Show:
    def __init__(self, stage: Stage, settings: Settings) -> None:
        self.stage, self._settings = stage, settings
        self.terrain, self.camera = Terrain(stage, settings), Camera(stage, settings)
        self.blasts = Blasts(stage, settings)
        shadows = forms.blob(stage, len(NAMES), 0.55)
        self.tanks = [Tank(stage, self.blasts, n, shadow) for n, shadow in enumerate(shadows)]
        self.shells, self.crates = Shells(stage), Crates(stage)
        self.fires, self.wind = Fires(stage, self.blasts), Wind(stage, settings)
        self.arc: tuple[np.ndarray, Vector] = np.zeros((2, 3)), (0.0, 0.0, 0.0)  # its points, and its landing
        self._arc_of: tuple[Any, ...] = ()
        self._time = self._over_for = self._confetti = 0.0

    @property
    def island(self) -> Island:
        return self.terrain.island

    def set_models(self, assets: Mapping[str, Asset]) -> None:
        for part in (self.terrain, *self.tanks, self.shells, self.crates):
            part.set_models(assets)

    def begin(self, setup: Setup) -> None:
        self.terrain.begin(setup["seed"])
        self.camera.mode = "trajectory"
        self.crates.begin(self.island)
        self.shells.update({}, self.island, 0.0)
        self.blasts.clear()
        for tank in self.tanks:
            tank.start()
        self._arc_of, self._over_for, self._confetti = (), 0.0, BREATH
        self._portrait: float | None = None

    def update(self, state: State, events: list[Event], seconds: float, screen: Screen) -> None:
        self._time += 0 if self._settings.reduced_motion else seconds
        rows: dict[str, dict[str, Any]] = {"tank": {}, "shell": {}, "fire": {}, "crater": {}}
        for key, row in state.items():
            if (group := rows.get(key.partition(".")[0])) is not None:
                group[key] = row
        self.terrain.update(state, events, seconds)
        island, craters = self.island, len(rows["crater"])
        self.camera.island, self.blasts.wind = island, state["wind"]  # a swap of models makes a new island
        self.blasts.land_on(island)
        for event in events:
            if react := getattr(self, f"_on_{event.kind}", None):
                react(event.data)
        strain = state["charge"] / FULL_POWER if state["phase"] in ("charge", "ready") else 0.0
        for n, tank in enumerate(self.tanks[: len(rows["tank"])]):
            tank.update(
                state[f"tank.{n}"], state[f"aim.{n}"], island, strain * (n == state["active"]), seconds
            )
        self._trace(state, craters)
        self._aim(state, rows, seconds, screen)
        self.shells.update(rows["shell"], island, seconds)
        self.crates.update(state, island, seconds)
        self.fires.update(rows["fire"], island, craters, seconds)
        self.wind.update(state["wind"], island, seconds)
        self.blasts.update(seconds)

    def _trace(self, state: State, craters: int) -> None:
        """The arc follows the aim until a shot is away. Neither the wind nor the charge is any part of it."""
        shot = state["launch"], *state[f"aim.{state['active']}"][:3]
        if not self._arc_of or (state["phase"] in ("aim", "charge") and (shot, craters) != self._arc_of):
            self._arc_of, self.arc = (shot, craters), reference_arc(self.island, *shot)

    def _aim(self, state: State, rows: dict[str, dict[str, Any]], seconds: float, screen: Screen) -> None:
        self._over_for += seconds if state["phase"] == "over" else 0.0
        standing = [n for n in range(len(rows["tank"])) if state[f"tank.{n}"][8]]
        won = self._over_for > BREATH and self.camera.sequence != "loss"
        if screen == "title" or (standing and (won or screen == "result")):
            (x, y, z), azimuth = self.tanks[standing[0]].at, state[f"aim.{standing[0]}"][0]
            if self._portrait is None:  # side on, and best from the sea, so that the island lies behind it
                side = math.copysign(1, math.sin(math.atan2(x, z) - azimuth))
                self._portrait = self.camera.clearest(
                    (x, y, z), [azimuth + side * by for by in PORTRAIT_SIDES]
                )
            self.camera.portrait((x, y, z), self._portrait + 0.12 * math.sin(0.25 * self._time), seconds)
            self._confetti -= seconds
            if self._confetti < 0 and screen != "title":
                self._confetti = CONFETTI_GAP
                self.blasts.confetti((x, y + 5, z))
        else:
            active = state["active"]
            if state[f"tank.{active}"][9]:  # whoever drives must see where to
                self.camera.cancel()
            tank = Subject(self.tanks[active].at, state[f"aim.{active}"][0], state["launch"], self.arc[0])
            self.camera.play(tank, [row[1:] for row in rows["shell"].values()], seconds)

    # What each event looks like

    def _shake(self, at: Point, radius: float) -> None:
        near = clamp(90 / (math.dist(at, self.stage.eye) + 1), 0.4)
        self.camera.rig.shake(min(SHAKE * radius, MOST_SHAKE) * near)

    def _on_turn(self, _: Data) -> None:
        self.camera.turn_begins()

    def _on_release(self, _: Data) -> None:
        self.camera.released()

    def _on_fire(self, data: Data) -> None:
        tank, (x, y, z) = self.tanks[data["tank"]], data["direction"]
        tank.fire((x, y, z))
        self.blasts.shot(data["point"], (x, y, z))
        self.blasts.dust(tank.at, 8, 3.6, paints.DUST if tank.at[1] > 0 else paints.SPRAY)
        self.camera.fired()
        self.camera.rig.kick(-0.3 * x, -0.3 * y, -0.3 * z)

    def _on_split(self, data: Data) -> None:
        self.blasts.cores.add(data["point"], 2.6, 0.25)
        self.blasts.ring(data["point"], 8, paints.SHELLS["cluster"].glow)
        self.blasts.sparks(data["point"], 8, 0.8)

    def _on_bounce(self, data: Data) -> None:
        self.blasts.dust(data["point"], 6, 3.0)
        self.blasts.sparks(data["point"], 6, 0.7, (paints.SHELLS["bouncer"].glow, paints.HOT))

    def _on_blast(self, data: Data) -> None:
        at, radius, surface = data["point"], max(data["radius"], LEAST_BLAST), data["surface"]
        if surface == "water":  # its splash is an event of its own
            self.blasts.cores.add(at, 0.45 * radius, 0.3)
        else:
            scrap = paints.STONE if surface == "rock" else paints.SOIL
            self.blasts.explosion(at, radius, paints.SHELLS[data["kind"]].glow, scrap)
        self.camera.burst(at, 1.5 * radius + 3)
        self._shake(at, radius)
        for tank in self.tanks:
            if 0 < (away := math.dist(tank.at, at)) < 2.5 * radius:
                tank.knock(np.subtract(tank.at, at).tolist(), 0.25 / away)

    def _on_splash(self, data: Data) -> None:
        self.blasts.splash(data["point"], data["size"])
        self.camera.burst(data["point"], 2 * data["size"] + 4)

    def _on_damage(self, data: Data) -> None:
        x, y, z = self.tanks[data["tank"]].at
        if data["cause"] != "water":
            self.blasts.fragments((x, y + 3, z), 2 + data["amount"] // 6, (paints.TANKS[data["tank"]],), 0.8)
        if data["cause"] == "fire":
            self.blasts.flames.add((x, y + 2.5, z), 3.2, 0.6)

    def _on_burn(self, data: Data) -> None:
        x, y, z = data["point"]
        self.blasts.ring((x, y + 1, z), data["radius"], paints.EMBER, 0.1)
        self.camera.burst(data["point"], data["radius"] + 5)

    def _on_douse(self, data: Data) -> None:
        self.blasts.smoke(data["point"], 7, 1.8, colours=paints.GUN_SMOKE)

    def _on_collect(self, data: Data) -> None:
        x, y, z = self.tanks[data["tank"]].at
        self.blasts.ring((x, y + 1.5, z), 9, paints.MINT)
        self.blasts.sparks(data["point"], 10, 0.7, (paints.MINT, paints.GOLD))

    def _on_topple(self, data: Data) -> None:
        x, y, z = data["point"]
        self.blasts.fragments((x, y + 2, z), 4, paints.SCRAP.get(data["kind"], paints.CRATE), 0.8)

    def _on_land(self, data: Data) -> None:
        if data["point"][1] > 0:
            self.blasts.dust(data["point"], 7, 4.0)

    def _on_out(self, data: Data) -> None:
        tank = self.tanks[data["tank"]]
        x, y, z = data["point"]
        self.camera.lost((x, y, z))
        if data["cause"] == "water":
            tank.drown()
            self.blasts.splash((x, y, z), 5.0)
        else:
            self.blasts.explosion(
                (x, y + 2, z), 6.5, paints.HOT, (paints.TANKS[data["tank"]], paints.CHARRED)
            )
            self._shake((x, y, z), 10)
