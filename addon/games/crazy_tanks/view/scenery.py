"""Rocks, palms and cacti, which sink with the ground and topple, and the islets in the haze."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from ....play.assets import Asset
from ....play.stage.crowd import Crowd
from ....play.stage.motion import clamp, smooth
from ....play.stage.stage import Stage
from ....play.stage.workshop import Workshop, standing_parts
from ..models import ground, water
from ..sim.island import Island, Prop

KINDS = ("rock", "palm", "cactus")
FALL_SECONDS, SINK_SECONDS = 0.8, 1.3
SWAY_SECONDS, _SWAY_REACH = 1.6, 22.0  # plants this far outside a crater bend in its blast
_CAST = {"rock": (0.5, 0.4), "palm": (0.36, 0.8), "cactus": (0.3, 0.45)}  # shares of its width and height
_HAZES = ((380.0, 0.14), (520.0, 0.3), (math.inf, 0.42))  # islets nearer than this, and their haze


@dataclass
class Thing:
    key: str  # in the state
    prop: Prop
    place: int  # in its crowd
    y: float
    rooting: float
    gone: bool = False
    way: tuple[float, float] = (1.0, 0.0)  # that it falls or bends
    age: float = math.inf  # of that fall or bend
    force: float = 0.0


class Scenery:
    def __init__(self, stage: Stage, workshop: Workshop, island: Island, assets: Mapping[str, Asset]) -> None:
        self.things: dict[int, Thing] = {}  # by their index among the island's props
        self.shadows: dict[str, ground.Shadow] = {}
        self._crowds: dict[str, tuple[Crowd, np.ndarray]] = {}
        self._moving: set[int] = set()

        def crowd(kind: str, props: list[Prop], heights: list[float]) -> tuple[Crowd, np.ndarray]:
            places = [(prop.x, y, prop.z) for prop, y in zip(props, heights, strict=True)]
            made = Crowd(stage, kind, places, [prop.yaw for prop in props])
            made.resize(sizes := np.array([prop.scale for prop in props]))
            workshop.keep(made.thing)
            workshop.keep(made.mesh)
            return made, sizes

        for kind in KINDS:
            members = [(n, prop) for n, prop in enumerate(island.props) if prop.kind == kind]
            for place, (n, prop) in enumerate(members):
                rooting = ground.rooting(island, kind, prop.x, prop.z, prop.scale)
                self.things[n] = Thing(f"prop.{n}", prop, place, island.height(prop.x, prop.z), rooting)
            things = [self.things[n] for n, _ in members]
            self._crowds[kind] = crowd(kind, [t.prop for t in things], [t.y - t.rooting for t in things])
            stage.dress(workshop.keep(stage.instance(kind, self._crowds[kind][0].thing)), assets[kind])
            bounds = assets[kind].measures["bounds"]
            width, height, length = np.subtract(bounds["max"], bounds["min"]).tolist()
            self.shadows[kind] = _CAST[kind][0] * (width + length) / 2, _CAST[kind][1] * height

        parts, nearest = standing_parts(stage.library.model(assets["islet"])), 0.0
        self.coast = water.coast(np.vstack([part.attributes["POSITION"] for part in parts]))
        for furthest, haze in _HAZES:
            if islets := [i for i in island.islets if nearest <= math.hypot(i.x, i.z) < furthest]:
                far, _ = crowd("islet", islets, [-water.ISLET_DRAUGHT * islet.scale for islet in islets])
                mesh = workshop.mesh("islet", parts, haze)
                islet, reflection = workshop.add("islet", mesh), workshop.add("reflection", mesh)
                islet.parent = reflection.parent = far.thing
                reflection.scale.z, reflection.location.z = -1, 0.8 * water.ISLET_DRAUGHT
                stage.only_in_fast(reflection)
            nearest = furthest

    def seat(self, n: int, y: float) -> None:
        if not self.things[n].gone and self.things[n].y != y:
            self.things[n].y = y
            self._moving.add(n)

    def topple(self, n: int, way: tuple[float, float] | None) -> None:
        """Without a way to fall, it is simply no longer there."""
        thing = self.things[n]
        thing.gone, thing.way, thing.age = True, way or thing.way, 0.0 if way else math.inf
        self._moving.add(n)

    def blow(self, x: float, z: float, radius: float) -> None:
        for n, thing in self.things.items():
            east, south = thing.prop.x - x, thing.prop.z - z
            away = math.hypot(east, south)
            if thing.prop.kind != "rock" and not thing.gone and 0 < away < radius + _SWAY_REACH:
                thing.way, thing.age = (east / away, south / away), 0.0
                thing.force = 0.4 * clamp(1 - (away - radius) / _SWAY_REACH)
                self._moving.add(n)

    def update(self, seconds: float, heights: np.ndarray) -> None:
        """What has toppled lies on these heights."""
        kinds = set()
        for n in list(self._moving):
            thing = self.things[n]
            prop, (crowd, sizes) = thing.prop, self._crowds[thing.prop.kind]
            thing.age += seconds
            lasts = FALL_SECONDS + SINK_SECONDS if thing.gone else SWAY_SECONDS
            age, sunk = min(thing.age, lasts), 0.0
            if thing.gone:
                fallen, sunk = clamp(age / FALL_SECONDS), smooth(clamp((age - FALL_SECONDS) / SINK_SECONDS))
                angle = (0.5 if prop.kind == "rock" else 1.45) * fallen * (0.35 + 0.65 * fallen)
                floor = max(heights[ground.window(ground.round_about(prop.x, prop.z, 1.0))].item(0), -3.0)
                thing.y = max(floor, thing.y - 30 * age * seconds)
                sizes[thing.place] = prop.scale * (1 - sunk**2)
            else:
                angle = thing.force * math.sin(9 * age) * (1 - age / lasts) ** 2
            place = prop.x, thing.y - thing.rooting - 2 * sunk, prop.z
            crowd.place(thing.place, place, prop.yaw, (thing.way[0] * angle, thing.way[1] * angle))
            kinds.add(prop.kind)
            if thing.age >= lasts:
                self._moving.discard(n)
        for crowd, sizes in map(self._crowds.__getitem__, kinds):
            crowd.resize(sizes)
