"""One table's balls, which turn as the physics spins them, and the shade and gloss that Fast cannot cast."""

import math
import random
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from mathutils import Matrix, Quaternion

from ....core.model import Mesh
from ....play.stage.motion import overshoot
from ....play.stage.stage import Stage
from ....play.stage.veils import Veils
from ....play.stage.workshop import Workshop
from ..models.balls import COLOURS, ball_mesh, tile_middle
from ..sim import layout
from .takes import TABLES, Place

NAMES = {
    "pool": ("cue", *map(str, range(1, 16))),
    "snooker": ("cue", *(f"red{n}" for n in range(1, 16)), *(name for name in COLOURS if name != "red")),
}
GROW_SECONDS = 0.28
BOUNCED = 0.25  # the share of its colour that a ball gives off, for the light that the cloth throws up
SHADE_SIZES, SHADE_OPACITY = np.array([1.5, 1.3, 1.12, 0.94, 0.72]), 0.2  # in radii, and of each layer
GLINT_SIZES, GLINT_OPACITY = np.array([0.135, 0.085]), 0.68
GLINT_SLACK = 0.012  # how far the eye may move before glints follow, by its distance squared

Spins = Mapping[str, Sequence[float]]
Shapes = dict[str, Mesh]  # by table


def ball_shapes() -> Shapes:
    """Each table's white. They share one material, and any other ball only shows another part of it."""
    return {table: ball_mesh("cue", TABLES[table].radius) for table in NAMES}


def _kind(name: str) -> str:
    return "red1" if name.startswith("red") else name


def _polish(material: Any) -> None:
    """In Rich the lamps are overhead, and the side that a player sees would be grey."""
    material.roughness, tree = 0.2, material.node_tree
    shader = next(node for node in tree.nodes if node.type == "BSDF_PRINCIPLED")
    tree.links.new(shader.inputs["Base Color"].links[0].from_socket, shader.inputs["Emission Color"])
    shader.inputs["Emission Strength"].default_value = BOUNCED


class Balls:
    def __init__(self, stage: Stage, workshop: Workshop, table: str, shapes: Shapes) -> None:
        self._stage, self._site, self.radius = stage, layout.TABLES[table], TABLES[table].radius
        self.things: dict[str, Any] = {}
        meshes = {"cue": (white := workshop.mesh("ball", shapes[table].primitives))}
        uv = np.empty((len(white.loops), 2), np.float32)
        white.uv_layers[0].uv.foreach_get("vector", uv.ravel())
        for name in NAMES[table]:
            kind = _kind(name)
            if kind not in meshes:
                meshes[kind] = workshop.keep(stage.blocks.adopt(white.copy()))  # far quicker than a new one
                shifted = uv + (tile_middle(name) - tile_middle("cue")) * (1, -1)
                layers = meshes[kind].uv_layers
                layers.remove(layers[0])  # in Blender 4.5, writing to it would change the original's too
                layers.new().uv.foreach_set("vector", shifted.astype(np.float32).ravel())
            self.things[name] = workshop.add(f"{table} {name}", meshes[kind])
            stage.hide(self.things[name])
        _polish(white.materials[0])
        self._shine = _Shine(stage, table)
        self.places: Mapping[str, Place | tuple[()]] = {}
        self.turns: dict[str, Any] = {}
        self._ages: dict[str, float] = {}  # of those that are still growing

    def begin(self, seed: int) -> None:
        """Each lies with its number roughly up, as a careful hand would leave it."""
        luck = random.Random(seed)
        for name, thing in self.things.items():
            tilt = Quaternion((1, 0, 0), luck.uniform(-1.2, -0.4))
            self.turns[name] = Quaternion([luck.uniform(-0.5, 0.5) for _ in range(3)]) @ tilt
            self._stage.hide(thing)
        self.places, self._ages = {}, {}

    def turn_to(self, turns: Mapping[str, Any]) -> None:
        """It shows at the next `show`, and nothing rolls on its way there."""
        self.turns, self.places = dict(turns), dict.fromkeys(self.places, ())

    def grow(self, name: str, delay: float = 0.0) -> None:
        """For a ball that is set down rather than rolled there."""
        self._ages[name] = -delay

    def show(self, places: dict[str, Place], spins: Spins, spun: float, seconds: float) -> None:
        """`spins` last for `spun` seconds, which may be negative. A ball with none turns as if it rolled."""
        changed = places != self.places or bool(self._ages)
        for name in self.places.keys() - places.keys():
            self._stage.hide(self.things[name])
            self._ages.pop(name, None)
        for name, place in places.items() if changed or spins else ():
            before, spin = self.places.get(name), spins.get(name)
            if spin is not None and spun and any(spin):
                self._turn(name, spin[0] * spun, spin[1] * spun, spin[2] * spun)
            elif before == place and name not in self._ages:
                continue
            elif before and spin is None:
                self._turn(
                    name, (before[1] - place[1]) / self.radius, (place[0] - before[0]) / self.radius, 0
                )
            self._put(name, place, before is None, seconds)
        self.places = places
        if changed:
            rows = [(*places.get(name, (0, 0, -1)), self._size(name)) for name in self.things]
            self._shine.lay(np.array(rows))

    def glint(self) -> None:
        """After the camera has moved."""
        self._shine.glint()

    def _turn(self, name: str, x: float, y: float, z: float) -> None:
        """A table's own axes are Blender's."""
        self.turns[name] = (Quaternion((x, y, z)) @ self.turns[name]).normalized()

    def _size(self, name: str) -> float:
        return max(overshoot(self._ages[name] / GROW_SECONDS, 1.0), 0.01) if name in self._ages else 1.0

    def _put(self, name: str, place: Place, hidden: bool, seconds: float) -> None:
        if name in self._ages:
            self._ages[name] += seconds
            if self._ages[name] >= GROW_SECONDS:
                del self._ages[name]
        thing, size = self.things[name], self._size(name)
        x, y, z = self._site.world(place[0], place[1], place[2] + self.radius * size)
        if hidden:
            self._stage.place(thing, (x, y, z))
        thing.matrix_basis = Matrix.LocRotScale((x, -z, y), self.turns[name], (size, size, size))


class _Shine:
    """A pool of shade under each ball, and on it the mirror image of each lamp."""

    def __init__(self, stage: Stage, table: str) -> None:
        self._stage, self._radius, site = stage, TABLES[table].radius, layout.TABLES[table]
        self._origin, self._lamps = np.array(site.world(0, 0)), np.array(layout.LAMPS[table])
        count = len(NAMES[table])
        self._shade = self._veils("shade", (0, 0.004, 0.002, SHADE_OPACITY), count, len(SHADE_SIZES), 12)
        white = (2.0, 1.9, 1.7, GLINT_OPACITY)
        self._glints = self._veils("glints", white, count * len(self._lamps), len(GLINT_SIZES), 6)
        rim = np.insert(self._shade.circle, 1, 0, axis=1)
        self._pool = SHADE_SIZES[:, None, None] * rim
        self._centres, self._sizes = np.zeros((count, 3)), np.zeros(count)
        self._eye: tuple[float, ...] | None = None

    def _veils(self, name: str, colour: tuple[float, ...], count: int, layers: int, corners: int) -> Veils:
        material = self._stage.blocks.new("materials", name)
        material.diffuse_color, material.roughness = colour, 1.0
        veils = Veils(self._stage, name, material, count, layers, corners)
        self._stage.only_in_fast(veils.thing)
        return veils

    def lay(self, rows: np.ndarray) -> None:
        """Each row is a ball's place and size."""
        sizes = rows[:, 3] * self._radius
        feet = self._origin + rows[:, (0, 2, 1)] * (1, 0, -1)
        spread = sizes * np.clip(1 + rows[:, 2] / 0.006, 0, 1)
        self._shade.write(feet[:, None, None] + (0, 0.0007, 0) + spread[:, None, None, None] * self._pool)
        feet[:, 1] += rows[:, 2] + sizes
        self._centres, self._sizes, self._eye = feet, sizes * (rows[:, 2] > -self._radius), None

    def glint(self) -> None:
        eye = self._stage.eye
        slack = GLINT_SLACK * math.dist(eye, self._origin) ** 2
        if self._stage.look != "fast" or (self._eye and math.dist(eye, self._eye) <= slack):
            return
        self._eye, centres = eye, self._centres[:, None]
        normals = _unit(_unit(self._lamps - centres) + _unit(eye - centres))
        across = _unit(normals[..., (2, 1, 0)] * (1, 0, -1) + (1e-6, 0, 0))
        up = _unit((0, 1, 1e-6) - normals * normals[..., 1:2])
        rims = self._glints.circle @ np.stack([across, 0.7 * up], axis=2)
        spots = 1.004 * normals[:, :, None, None] + GLINT_SIZES[:, None, None] * rims[:, :, None]
        self._glints.write(centres[:, None, None] + self._sizes.reshape(-1, 1, 1, 1, 1) * spots)


def _unit(ways: np.ndarray) -> np.ndarray:
    return ways / np.sqrt((ways * ways).sum(axis=-1, keepdims=True) + 1e-18)
