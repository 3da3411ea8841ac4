"""The island as it is seen: ground that opens into craters, the sea, the sky, and all that stands about."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from ....play.assets import Asset
from ....play.stage.space import TO_BLENDER, move_points
from ....play.stage.stage import Stage
from ....play.stage.workshop import Workshop
from ..models import ground, water
from ..models.meadow import Meadow
from ..sim.island import BEDROCK, Box, Island
from .scenery import KINDS, Scenery
from .sea import Sea
from .sheet import Sheet

OPEN_SECONDS, OPEN_SECONDS_A_METRE = 0.14, 0.014  # a crater takes longer the wider it is
_QUICK = 1 / 40  # seconds of a frame
_SUNLIGHT, _SUN_STRENGTH, _SKYLIGHT = (1.0, 0.9, 0.74), 3.1, (0.38, 0.6, 0.74)


@dataclass
class _Opening:
    x: float
    z: float
    radius: float
    box: Box
    drop: np.ndarray  # how far each point in the box has to go
    share: float = 0.0


class Terrain:
    """`island` is dug at once, as the match's own is. `heights` is what is drawn, and follows it."""

    def __init__(self, stage: Stage, settings: object = None) -> None:
        self._stage, self._workshop = stage, Workshop(stage)
        self._assets: Mapping[str, Asset] = {}
        self._state: Mapping[str, Any] = {}
        self._built = False
        self.island = Island(0)
        stage.camera.data.clip_end = 2 * water.HORIZON
        stage.scene.eevee.use_raytracing = True  # for what the sea mirrors
        stage.lighting.set_background(water.HAZE)
        stage.lighting.set_daylight(ground.SUN, _SUNLIGHT, _SUN_STRENGTH, _SKYLIGHT)
        stage.lighting.sun.data.specular_factor = 0.2  # or its glitter on the sea is one white blot

    def set_models(self, assets: Mapping[str, Asset]) -> None:
        """In the middle of a match, the island stays as it is."""
        before, self._assets = self._assets, {kind: assets[kind] for kind in (*KINDS, "islet")}
        if self._built and self._assets != before:
            state = self._state
            self.begin(self.island.seed)
            self.update(state, (), np.inf)

    def begin(self, seed: int) -> None:
        workshop, island = self._workshop, Island(seed)
        workshop.clear(water.HAZE)
        self.island, self.heights, self._built = island, island.heights.copy(), True
        self._state, self._dug, self._openings = {}, 0, list[_Opening]()
        self._owed, self._waited, self._behind, self._torn = 0.0, 0.0, list[Box](), False
        self.scenery = Scenery(self._stage, workshop, island, self._assets)
        self._sea = Sea(self._stage, workshop, island, self.scenery.coast)

        land = self._land = ground.Ground(island)
        land.cast_all((thing.prop for thing in self.scenery.things.values()), self.scenery.shadows)
        primitive, self._used = land.surface(ground.chart(1.0))
        self._mesh = workshop.mesh("ground", [primitive], normals=False)
        self._points = primitive.attributes["POSITION"] @ TO_BLENDER
        self._sheet = Sheet(self._mesh, land.uv(self.heights), self._used)
        workshop.add("ground", self._mesh, changing=True)
        self._soften_in_rich(self._mesh.materials[0].node_tree)

        meadow = Meadow(island, land)
        self._roots, self._blades = meadow.roots, meadow.surface.attributes["POSITION"] @ TO_BLENDER
        self._meadow = workshop.mesh("meadow", [meadow.surface], normals=False)
        workshop.add("meadow", self._meadow, changing=True)

    def _soften_in_rich(self, tree: Any) -> None:
        """Fast shows the active picture, with the sun painted in. Rich takes the one wired to the shader."""
        painted, soft = tree.nodes.active, tree.nodes.new("ShaderNodeTexImage")
        soft.image = self._workshop.image(
            ground.chart(ground.SHADE_IN_SUN)
            .json["pbrMetallicRoughness"]["baseColorTexture"]["index"]
            .image.data
        )
        soft.extension = painted.extension
        tree.links.new(soft.outputs[0], painted.outputs[0].links[0].to_socket)
        tree.nodes.active = painted

    def update(self, state: Mapping[str, Any], events: Iterable[Any], seconds: float) -> None:
        self._state, dug = state, self._dug
        while crater := state.get(f"crater.{self._dug}"):
            self._dig(*crater)
        boxes = self._unseat(state, events)
        # Quick frames take turns: the burst in one, the ground in the next, and all else in a third.
        quick, burst = seconds < _QUICK, self._dug > dug
        self._owed += seconds if self._openings and not (quick and burst) else 0.0
        opens = self._openings and not (quick and (self._behind or burst))
        if opens:
            boxes += self._open(self._owed)
            self._owed = 0.0
        if boxes:
            (top, _, left, _), (_, bottom, _, right) = np.min(boxes, 0).tolist(), np.max(boxes, 0).tolist()
            box = top, bottom, left, right
            self._sheet.paint(box, self._land.uv(self.heights, box))
            self._behind += [box] if opens else []
        self._waited += seconds
        if not (quick and (boxes or burst)):
            self._catch_up()
            self.scenery.update(min(self._waited, 60.0), self.heights)
            self._sea.update(min(self._waited, 1.0))
            self._waited = 0.0

    def _catch_up(self) -> None:
        for box in self._behind:
            if self.heights[ground.window(box)].min() < water.DRY:
                self._sea.flood(self.heights, box)
        if self._torn:
            move_points(self._meadow, self._blades)
        self._behind, self._torn = [], False

    def _dig(self, x: float, y: float, z: float, radius: float, depth: float) -> None:
        self._dug += 1
        before = self.island.heights.copy()
        box = self.island.dig(x, y, z, radius, depth)
        drop = (before - self.island.heights)[ground.window(box)]
        if drop.any():
            self._openings.append(_Opening(x, z, radius, box, drop))
            self.scenery.blow(x, z, radius)
            torn = np.hypot(self._roots[:, 0] - x, self._roots[:, 2] - z) < radius + 2
            self._blades[torn] = (x, -z, BEDROCK)
            self._torn |= bool(torn.any())

    def _open(self, seconds: float) -> list[Box]:
        boxes = []
        for crater in self._openings:
            before = crater.share
            crater.share = min(before + seconds / (OPEN_SECONDS + OPEN_SECONDS_A_METRE * crater.radius), 1)
            done, now = (share * (2 - share) for share in (before, crater.share))
            self.heights[ground.window(crater.box)] -= crater.drop * (now - done)
            boxes.append(self._land.scar(crater.x, crater.z, crater.radius * now))
            boxes.append(crater.box)
        self._openings = [crater for crater in self._openings if crater.share < 1]
        if not self._openings:
            self.heights[:] = self.island.heights
        self._points[:, 2] = self.heights.ravel()[self._used]
        move_points(self._mesh, self._points)
        return boxes

    def _unseat(self, state: Mapping[str, Any], events: Iterable[Any]) -> list[Box]:
        """Returns where shadows have gone."""
        ways = {event.data["prop"]: event.data["direction"] for event in events if event.kind == "topple"}
        boxes = []
        for n, thing in self.scenery.things.items():
            if (row := state.get(thing.key)) and not thing.gone:
                if row[1]:
                    prop = thing.prop
                    self.scenery.topple(n, ways.get(n))
                    boxes.append(self._land.cast(prop, self.scenery.shadows[prop.kind], -1.0))
                else:
                    self.scenery.seat(n, row[0])
        return boxes
