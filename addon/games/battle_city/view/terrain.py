"""The battlefield and all that lies round it."""

from collections.abc import Mapping
from itertools import product
from threading import Thread

import numpy as np

from ....core.model import Mesh, Primitive
from ....modelling.pictures import pictured, rgb, squares, surface
from ....play.assets import Asset
from ....play.stage.kept import kept
from ....play.stage.space import TO_BLENDER, move_points
from ....play.stage.stage import Stage
from ....play.stage.workshop import Workshop, unlit
from ....play.store import Settings
from ..models import ground, outskirts, tiles
from ..models.lands import LANDS
from ..sim.field import BRICK, SIZE, STEEL, TREES, Plan
from .biomes import WEATHER, haze_at, sky
from .scenery import Scenery
from .walls import Pieces, Walls, moved

_UNDER_ICE = "#74aed2"
_WAVE_SECONDS = 1 / 35  # the least time between two shapes of the water


class Water:
    """One mesh for all the pools, whose tiles share their corners."""

    def __init__(self, workshop: Workshop, primitive: Primitive) -> None:
        self.mesh = workshop.mesh("water", [primitive], normals=False)
        workshop.add("water", self.mesh, changing=True).visible_shadow = False
        self._x, _, self._z = primitive.attributes["POSITION"].T.copy()
        self._points = primitive.attributes["POSITION"] @ TO_BLENDER
        self._corners = primitive.triangles.ravel().astype(np.intp)
        self._time = self._drawn = 0.0
        tree = self.mesh.materials[0].node_tree
        shader = next(node for node in tree.nodes if node.type == "BSDF_PRINCIPLED")
        ripples = tree.nodes.new("ShaderNodeBump")
        ripples.inputs["Strength"].default_value, ripples.inputs["Distance"].default_value = 0.5, 0.1
        tree.links.new(shader.inputs["Base Color"].links[0].from_socket, ripples.inputs["Height"])
        tree.links.new(ripples.outputs[0], shader.inputs["Normal"])

    def update(self, seconds: float) -> None:
        self._time += seconds
        if self._time - self._drawn < _WAVE_SECONDS:
            return
        self._drawn = self._time
        self._points[:, 2], uv = ground.waves(self._x, self._z, self._time)
        uv[:, 1] = 1 - uv[:, 1]
        self.mesh.uv_layers[0].uv.foreach_set("vector", uv.astype(np.float32).take(self._corners, 0).ravel())
        move_points(self.mesh, self._points)


def _ground(plan: Plan, seed: int) -> dict[str, Mesh]:
    return ground.meshes(plan, seed) | {"clutter": outskirts.clutter(plan, seed)}


def _pieces(biome: str) -> Pieces:
    """Each variant of each tile. They are kept together, as they share their materials."""
    wanted = product((BRICK, STEEL, TREES), range(tiles.VARIANTS))
    return {(letter, n): tiles.tile(letter, biome, n).primitives[0] for letter, n in wanted}


def _modelled(plan: Plan, seed: int) -> tuple[dict[str, Mesh], Pieces, Primitive]:
    """The part of laying out a stage that needs no Blender."""
    meshes = kept(_ground, plan, seed) | kept(ground.surroundings, plan.biome)
    return meshes, kept(_pieces, plan.biome), kept(sky, plan.biome)


def prepare(plan: Plan, seed: int) -> None:
    """Models a stage meanwhile, so that it is found kept when it begins."""
    Thread(target=_modelled, args=(plan, seed), name="playset-stage").start()


class Terrain:
    def __init__(self, stage: Stage, settings: Settings) -> None:
        self._stage, self._settings = stage, settings
        self._workshop, self.scenery = Workshop(stage), Scenery(stage)
        self._assets: Mapping[str, Asset] = {}
        self._shown: tuple[Plan, int] | None = None
        self._dressed: object = None
        self.water: Water | None = None

    def set_models(self, assets: Mapping[str, Asset]) -> None:
        self._assets = assets
        self._dress()

    def begin(self, plan: Plan, seed: int) -> None:
        """Trying a stage again only puts its walls back."""
        if (plan, seed) != self._shown:
            self._shown = plan, seed
            self._lay_out(plan, seed)
            self._dress()
        self.walls.update(plan.tiles, np.inf)

    def update(self, tiles: str, seconds: float) -> None:
        """Call it after the camera has moved."""
        self.walls.update(tiles, seconds)
        self.scenery.update(seconds)
        if self.water:
            self.water.update(seconds * (0.3 if self._settings.reduced_motion else 1))

    def _dress(self) -> None:
        if self._shown:
            plan, seed = self._shown
            wanted = plan.biome, seed, [self._assets.get(name) for name in LANDS[plan.biome].scenery]
            if wanted != self._dressed:
                self._dressed = wanted
                self.scenery.lay_out(self._assets, plan.biome, seed)

    def _lay_out(self, plan: Plan, seed: int) -> None:
        workshop, weather = self._workshop, WEATHER[plan.biome]
        workshop.clear(weather.haze)
        self._stage.lighting.set_daylight(weather.way, weather.sun, weather.strength, weather.fill)
        self._stage.lighting.set_background(weather.haze)
        meshes, pieces, dome = _modelled(plan, seed)
        parts = {name: mesh.primitives for name, mesh in meshes.items()}
        parts["thickets"] = [
            moved(pieces[TREES, tiles.variant(x, z)], x + 0.5, z + 0.5)
            for z, x in np.argwhere(ground.letters(plan) == TREES).tolist()
        ]
        self.walls = Walls(workshop, pieces, plan.tiles)
        self.water = Water(workshop, parts.pop("water")[0]) if "water" in parts else None
        haze = haze_at(ground.beyond(*ground.country_places(), ground.PATCH))
        for name, primitives in parts.items():
            if primitives:
                thing = workshop.add(
                    name, workshop.mesh(name, primitives, haze if name == "country" else 0.0)
                )
                thing.visible_shadow = name in ("clutter", "thickets")
        self._backdrop("sky", dome)
        if "ice" in parts:
            points, triangles = squares(np.ones((1, 1), bool))
            below = points * 3 * SIZE - (SIZE, 1.0, SIZE)
            depths = pictured("depths", rgb(_UNDER_ICE)[None, None])
            self._backdrop("depths", surface(below, triangles, points[:, ::2], depths))

    def _backdrop(self, name: str, primitive: Primitive) -> None:
        thing = self._workshop.add(name, self._workshop.mesh(name, [primitive]))
        thing.visible_shadow = thing.visible_diffuse = False
        unlit(thing.data.materials[0])
