"""The battlefield's picture, from a round's states and events alone."""

import math
from collections.abc import Mapping
from typing import Any

from ....play.assets import Asset
from ....play.rules import Event, Setup, State
from ....play.stage.motion import clamp
from ....play.stage.space import Point
from ....play.stage.stage import Stage
from ....play.store import Settings
from ....play.view import Screen
from ..sim.field import PLAYERS, plan_for
from ..sim.numbers import AHEAD, CARRIER, FROZEN, HIDDEN, NORTH
from . import paints
from .base import SPOT, Base
from .blasts import Blasts
from .camera import Camera, Followed
from .pickups import Pickups
from .shots import Shots
from .tanks import Tank, Tanks
from .terrain import Terrain

Data = dict[str, Any]
TURNTABLE, TURNTABLE_START = 0.45, -2.0  # radians a second on the title screen, and from where
BREATH = 0.5  # seconds from a round's end, or a player's, until the camera moves on
CONFETTI_GAP = 1.6
FELT = 14.0  # metres within which an explosion shakes the camera


class Show:
    def __init__(self, stage: Stage, settings: Settings) -> None:
        self.stage, self._settings = stage, settings
        self.terrain, self.camera = Terrain(stage, settings), Camera(stage, settings)
        self.blasts = Blasts(stage, settings)
        self.tanks, self.shots = Tanks(stage, self.blasts), Shots(stage)
        self.pickups, self.base = Pickups(stage, settings), Base(stage, self.blasts)
        self._seen = False  # nothing eases into the very first frame
        self._time = self._confetti = 0.0
        self._over_for: float | None = None
        self._followed: dict[str, Followed] = {}
        self._missed: dict[str, float] = {}  # seconds for which each has been gone

    def set_models(self, assets: Mapping[str, Asset]) -> None:
        for part in (self.terrain, self.tanks, self.pickups, self.base):
            part.set_models(assets)

    def begin(self, setup: Setup) -> None:
        plan = plan_for(setup)
        self.terrain.begin(plan, setup["seed"])
        self.blasts.dust_colours = paints.DUST[plan.biome]
        self.blasts.clear()
        self.tanks.clear()
        self.shots.update({})
        self._over_for, self._confetti = None, BREATH
        self._followed = {"player1": (*PLAYERS[0], NORTH)}

    def update(self, state: State, events: list[Event], seconds: float, screen: Screen) -> None:
        self._time += 0 if self._settings.reduced_motion else seconds
        if self._over_for is not None:
            self._over_for += seconds
        elif screen == "result" or any(event.kind == "end" for event in events):
            self._over_for = BREATH if screen == "result" else 0.0
        rows: dict[str, dict[str, Any]] = {"tank": {}, "shot": {}, "pickup": {}}
        for key, row in state.items():
            if type(row) is tuple and (group := rows.get(key.partition(".")[0])) is not None:
                group[key] = row
        if screen == "title" or self._over_for is not None:  # the state stands still, and so must they
            kept = 0 if screen == "title" else FROZEN | HIDDEN | CARRIER
            rows["tank"] = {key: (*row[:-1], row[-1] & kept) for key, row in rows["tank"].items()}

        self.tanks.follow(rows["tank"], seconds, at_once=not self._seen)
        self._seen = True
        players = [tank for tank in self.tanks.live.values() if tank.is_player]
        self._follow(players, state["lives"], seconds)
        for event in events:
            if react := getattr(self, f"_on_{event.kind}", None):
                react(event.data)
        self._aim(state, players, seconds, screen)
        ahead = self.stage.axes[2]
        self.tanks.draw(seconds, round(math.atan2(-ahead[0], -ahead[2]), 2), state)
        self.shots.update(rows["shot"], 1 - clamp((self._over_for or 0) / 0.12))
        self.pickups.update(rows["pickup"], seconds)
        self.base.update(bool(state["eagle"]), seconds)
        self.terrain.update(state["tiles"], seconds)
        self.blasts.update(seconds)

    def _follow(self, players: list[Tank], lives: int, seconds: float) -> None:
        """The camera dwells on a wreck, and is at the start by the time that the next tank is."""
        for tank in players:
            self._followed[tank.kind], self._missed[tank.kind] = (tank.x, tank.z, tank.direction), 0.0
        for kind in sorted(self._followed.keys() - {tank.kind for tank in players}):
            self._missed[kind] = self._missed.get(kind, 0.0) + seconds
            if self._missed[kind] > BREATH and lives > len(players):
                self._followed[kind] = (*PLAYERS[int(kind[-1]) - 1], NORTH)
            elif self._missed[kind] > BREATH and players:
                del self._followed[kind]

    def _aim(self, state: State, players: list[Tank], seconds: float, screen: Screen) -> None:
        camera, sway = self.camera, 0.07 * math.sin(0.3 * self._time)
        if screen == "title":
            x, z, _ = self._followed[min(self._followed)]
            for tank in players:
                tank.yaw = TURNTABLE_START + TURNTABLE * self._time
            # From one side, with the eagle behind it.
            camera.portrait((x + 0.25, 0.5, z + 0.3), -0.88 + sway, 0.26, 4.3, seconds)
        elif self._over_for is None or self._over_for < BREATH:
            camera.follow(list(self._followed.values()), seconds)
        elif state["eagle"] and players:
            hero = players[0]
            camera.portrait((hero.x, 0.5, hero.z), camera.yaw + 0.45 + sway, 0.7, 5.5, seconds)
            self._confetti -= seconds
            if self._confetti < 0:
                self._confetti = CONFETTI_GAP
                self.blasts.confetti((hero.x, 1.2, hero.z))
        else:
            camera.portrait((SPOT[0], 0.7, SPOT[2]), 0.35 + sway, 0.6, 6.5, seconds)

    # What each event looks like

    def _tank(self, data: Data) -> Tank | None:
        return self.tanks.live.get(f"tank.{data['tank']}")

    def _shake(self, point: Point, metres: float) -> None:
        away = min(math.hypot(x - point[0], z - point[2]) for x, z, _ in self._followed.values())
        self.camera.rig.shake(metres * clamp(1 - away / FELT, 0.2))

    def _on_arrive(self, data: Data) -> None:
        x, _, z = data["point"]
        colour = paints.RINGS.get(data["kind"], paints.EMBER)
        self.blasts.ripple((x, 0, z), 1.7, colour)
        self.blasts.sparks((x, 0.4, z), 7, (colour, paints.HOT))

    def _on_fire(self, data: Data) -> None:
        if tank := self._tank(data):
            tank.fire()
            if tank.is_player:
                x, z = AHEAD[data["direction"]]
                self.camera.rig.kick(-0.06 * x, 0, -0.06 * z)

    def _on_brick(self, data: Data) -> None:
        self.blasts.pop(data["point"])
        self.blasts.debris(data["point"], 4 + 2 * len(data["tiles"]), paints.BRICK, data["direction"])
        self.blasts.puff(data["point"], 2, paints.MORTAR, 0.3, 0.3)

    def _on_steel(self, data: Data) -> None:
        self.blasts.pop(data["point"], 0.26)
        self.blasts.sparks(data["point"], 7, direction=data["direction"])
        if data["tiles"]:
            self.blasts.debris(data["point"], 8, paints.STEEL, data["direction"], 1.2)

    def _on_edge(self, data: Data) -> None:
        self.blasts.pop(data["point"], 0.26)

    def _on_clash(self, data: Data) -> None:
        self.blasts.pop(data["point"], 0.45)
        self.blasts.sparks(data["point"], 8)

    def _on_armour(self, data: Data) -> None:
        self.blasts.pop(data["point"], 0.5)
        self.blasts.sparks(data["point"], 5)
        self.blasts.debris(data["point"], 5, (paints.SCRAP[data["kind"]], *paints.STEEL[:1]), force=1.3)
        if tank := self._tank(data):
            tank.squash(0.25)
            if tank.is_player:
                self.camera.rig.shake(0.12)

    def _on_shielded(self, data: Data) -> None:
        self.blasts.sparks(data["point"], 6, (paints.SHIELD, paints.HOT))

    def _on_destroy(self, data: Data) -> None:
        kind, own = data["kind"], data["kind"] in paints.RINGS
        size = 1.25 if own or kind == "heavy" else 1.0
        self.blasts.explosion(data["point"], (paints.SCRAP[kind], paints.STEEL[2]), size)
        self._shake(data["point"], 0.24 if own else 0.1)

    def _on_drop(self, data: Data) -> None:
        self.blasts.ripple(data["point"], 2.4, paints.PICKUPS[data["kind"]])

    def _on_collect(self, data: Data) -> None:
        (x, _, z), colour = data["point"], paints.PICKUPS[data["kind"]]
        self.blasts.ripple((x, 0, z), 9.0 if data["kind"] in ("grenade", "clock") else 2.4, colour)
        self.blasts.sparks((x, 1.0, z), 8, (colour, paints.HOT))
        if tank := self._tank(data):
            tank.squash(-0.2)

    def _on_slide(self, data: Data) -> None:
        x, _, z = data["point"]
        self.blasts.puff((x, 0.1, z), 4, (paints.FROST,), 0.15, 0.6)

    def _on_eagle(self, _: Data) -> None:
        self.blasts.explosion(SPOT, paints.GOLD, 1.7)
        self.blasts.ripple(SPOT, 6.0, paints.FLAME)
        self.camera.rig.shake(0.3)
