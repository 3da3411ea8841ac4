"""Everything on the stage: the room, the robot, the loose things and the camera."""

import math
from collections.abc import Mapping

from ....play.assets import Asset
from ....play.rules import Event, Setup, State
from ....play.stage.space import from_blender, rigid, to_blender
from ....play.stage.stage import Stage
from ....play.store import Settings
from ....play.view import Screen
from ..sim import bench, numbers
from .camera import Camera
from .robot import Robot
from .room import Room
from .shadows import NOTHING, Capsule, Shadows, capsule_round

LOOSE = (
    "ball",
    *(f"crate.{n}" for n in range(len(bench.CRATES))),
    *(f"bolt.{n}" for n in range(numbers.BOLTS)),
)
# The radius of the patch under a thing, in its own: a ball touches at a point, and a crate has corners.
FOOTING = {"ball": 0.65, "crate": 1.25, "bolt": 0.9}


class Show:
    def __init__(self, stage: Stage, settings: Settings) -> None:
        self._stage = stage
        self.camera, self.room, self.robot = Camera(stage), Room(stage), Robot(stage)
        self.things = {key: stage.instance(key) for key in LOOSE}
        self._shadows = Shadows(stage, "things' shadows", len(LOOSE), len(LOOSE))
        self._placed: dict[str, tuple[float, ...] | None] = {}
        self._shades: dict[str, tuple[Capsule, Capsule]] = {}

    def set_models(self, assets: Mapping[str, Asset]) -> None:
        self.room.dress(assets)
        self.robot.wear(assets["robot"])
        self.camera.keep(self.room.tallest)
        for shadows in (self._shadows, self.robot.shadows):
            shadows.light(self.room.light)
        for key, thing in self.things.items():
            self._stage.dress(thing, assets[key.partition(".")[0]])
        bounds = {slot: assets[slot].measures["bounds"] for slot in FOOTING}
        self._capsules = {slot: capsule_round(box["min"], box["max"]) for slot, box in bounds.items()}
        self._placed = {}

    def begin(self, setup: Setup) -> None:
        """Every round is on the same bench, and the state says where things are."""

    def update(self, state: State, events: list[Event], seconds: float, screen: Screen) -> None:
        stage = self._stage
        self.camera.update(seconds)
        self.robot.update(state, seconds)
        for key, thing in self.things.items():
            if self._placed.get(key, ()) != (place := state.get(key)):
                self._placed[key] = place
                if place:
                    stage.put(thing, place[:3], place[3:])
                else:
                    stage.hide(thing)
                self._shades[key] = self._shade(key.partition(".")[0], place) if place else (NOTHING, NOTHING)
        if stage.look == "fast":
            self._shadows.draw([shade[kind] for kind in (0, 1) for shade in self._shades.values()])

    def _shade(self, slot: str, place: tuple[float, ...]) -> tuple[Capsule, Capsule]:
        """What the lamp throws, and the patch under it, which also shows where a held thing will land."""
        *ends, radius = self._capsules[slot]
        matrix = rigid(place[:3], place[3:])
        first, last = (from_blender(matrix @ to_blender(end)) for end in ends)
        floor = bench.PAD_HEIGHT * (math.dist(first[::2], bench.PAD) < bench.PAD_RADIUS)
        return (*first, *last, radius, floor), (*first, *last, radius * FOOTING[slot], floor)
