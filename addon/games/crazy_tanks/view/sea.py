"""The water and the sky over it."""

import math
from functools import cache
from typing import Any

import numpy as np

from ....core.model import Primitive
from ....modelling.outlines import circle
from ....modelling.pictures import edge, encoded, over, pictured, rgb, surface
from ....modelling.solids import grid
from ....play.stage.colours import linear
from ....play.stage.lighting import before_neutral
from ....play.stage.stage import Stage
from ....play.stage.workshop import Workshop, unlit
from ..models import water
from ..sim.island import SEA_BED, Box, Island
from .sheet import Sheet

WAVE_SECONDS = 4.4
MIRROR = 0.27  # the share of what is under the water that shows in Fast
_SKY, _CLOUD, _CLOUD_SHADE = "#6fc3ee", "#fffffb", "#d3e9f3"
_SKY_TOP, _SKY_PIXELS, _SKY_REPEATS = 760.0, (200, 1024), 3
_RIPPLE_SETS, _RIPPLES, _RIPPLE_HEIGHT, _RIPPLE_COLOUR = 3, 330, 0.22, "#6ad2d8"


@cache
def _clouds() -> np.ndarray:
    """Flat-bottomed, over the haze."""
    dice, (rows, columns) = np.random.default_rng(5), _SKY_PIXELS
    up, along = np.arange(rows, 0, -1, np.float32)[:, None], np.arange(columns, dtype=np.float32)
    picture = over(rgb(water.HAZE), _SKY, (1 - np.exp(-np.maximum(up - 3, 0) / 55)) + 0 * along)
    for n in range(11):
        base = (9, 52, 22, 96)[n % 4] + dice.uniform(-3, 6)
        middle, size = 50 + n * 92 + dice.uniform(-8, 8), dice.uniform(6, 8) + base / 16
        near = slice(max(int(middle - 4 * size), 0), int(middle + 4 * size))
        puffs = [
            (k * size * 0.95, size * (1.15 - 0.27 * abs(k)) * dice.uniform(0.8, 1.2)) for k in range(-2, 3)
        ]
        inside = np.max(
            [r - np.hypot(along[near] - middle - x, up - base - 0.55 * r) for x, r in puffs], axis=0
        )
        cloud = over(rgb(_CLOUD_SHADE), _CLOUD, edge(up - base + 0 * inside, 0, size))
        share = edge(np.minimum(inside, up - base), -0.7, 0.9) * min(0.55 + base / 80, 0.95)
        picture[:, near] = over(picture[:, near], cloud, share)
    return picture


@cache
def sky() -> Primitive:
    turns, far = np.linspace(0, 1, 49), water.HORIZON * 0.98
    rings = ((far, -20.0), (far, 0.0), (far, _SKY_TOP), (0.6 * far, 2 * _SKY_TOP), (1.0, 2.3 * _SKY_TOP))
    points = [(-r * np.sin(math.tau * t), y, r * np.cos(math.tau * t)) for r, y in rings for t in turns]
    uv = [(t * _SKY_REPEATS, np.clip(1 - y / _SKY_TOP, 0.02, 0.99)) for _, y in rings for t in turns]
    material = pictured("sky", _clouds(), repeats=True)
    return surface(points, grid(len(rings), len(turns)), uv, material, water.facing_in(np.array(points)))


@cache
def mirrored_sky() -> Primitive:
    """What shows through the water in Fast, which has no reflections. It fades as one looks further down."""
    dome, steep = sky(), np.linspace(1, 0, _SKY_PIXELS[0] // 2)[:, None] ** 2
    clouds = _clouds()[::2, ::2]
    material = pictured("mirror", over(clouds, water.OPEN_SEA, steep + 0 * clouds[..., 0]), repeats=True)
    points = dome.attributes["POSITION"] * (1, -1, 1)
    # Its floor rises in the middle, to hide the originals that crowds keep far underground.
    floor = -np.interp(np.hypot(points[:, 0], points[:, 2]), (0, 0.97 * water.HORIZON), (300, _SKY_TOP))
    points[:, 1] = np.clip(points[:, 1], floor, -1)
    # The band under the horizon has no height here, and would spoil its neighbours' normals.
    kept = dome.triangles[(dome.attributes["POSITION"][dome.triangles, 1] >= 0).all(axis=1)]
    return surface(points, kept[:, ::-1], dome.attributes["TEXCOORD_0"], material)


def _ripples(island: Island, dice: np.random.Generator) -> Primitive:
    """Low ridges in open water. As they rise through the surface and sink again, they grow and fade."""
    way, far = dice.uniform(0, math.tau, _RIPPLES), 100 + 620 * dice.random(_RIPPLES) ** 1.7
    x, z = far * np.sin(way), far * np.cos(way)
    clear = island.heights_at(x, z) < SEA_BED + 0.6
    for islet in island.islets:
        clear &= np.hypot(x - islet.x, z - islet.z) > 30 * islet.scale + 14
    sizes = (dice.uniform(0.6, 1.2, _RIPPLES) * (1 + far / 260))[clear, None, None]
    outline = circle((2.2, 0.28), 8)
    outline[:, 1] -= 0.12 * outline[:, 0] ** 2
    flat = np.vstack([outline, (0, 0)]) * sizes
    points = np.insert(flat + np.column_stack([x, z])[clear, None], 1, [0] * 8 + [_RIPPLE_HEIGHT], axis=2)
    fan = np.array([(8, (n + 1) % 8, n) for n in range(8)]) + 9 * np.arange(len(points))[:, None, None]
    return surface(points, fan, 0 * flat + 0.5, pictured("ripple", rgb(_RIPPLE_COLOUR)[None, None], 0.3))


class Sea:
    def __init__(self, stage: Stage, workshop: Workshop, island: Island, coast: np.ndarray) -> None:
        self._stage, self._water = stage, water.Water(island)
        inshore = workshop.mesh("sea", [self._water.inshore(island.heights)], normals=False)
        offshore = workshop.mesh("sea", self._water.offshore(coast, to_horizon=True))
        for mesh in (inshore, offshore):
            workshop.add("sea", mesh, changing=mesh is inshore).visible_shadow = False
        self._sheet = Sheet(inshore, self._water.uv(island.heights))
        self._image = _polish(inshore.materials[0], workshop)
        # Twice over, so that any turn of the chart is one slice.
        chart = np.insert(water.picture()[::-1], 3, 1, axis=2).astype(np.float32)
        self._charts, self._row, self._clock = np.vstack([chart, chart]), 0, 0.0

        dome = workshop.add("sky", workshop.mesh("sky", [sky()]))
        dome.visible_shadow = dome.visible_diffuse = False
        unlit(dome.data.materials[0])
        inshore.materials[0].diffuse_color[3] = 1 - MIRROR
        stage.only_in_fast(workshop.add("mirror", workshop.mesh("mirror", [mirrored_sky()])))
        dice = np.random.default_rng(abs(island.seed))
        self._ripples = [
            workshop.add("ripples", workshop.mesh("ripples", [_ripples(island, dice)]))
            for _ in range(_RIPPLE_SETS)
        ]
        for ripples in self._ripples:
            ripples.visible_shadow = False
        self._drift()

    def flood(self, heights: np.ndarray, box: Box) -> None:
        """Brings the shallows and foam up to date with the ground there."""
        self._sheet.paint(box, self._water.uv(heights, box))

    def update(self, seconds: float) -> None:
        self._clock += seconds
        rows = len(self._charts) // 2
        row = int(-self._clock / WAVE_SECONDS * rows) % rows
        if row != self._row:
            self._row = row
            self._image.pixels.foreach_set(self._charts[row : row + rows].ravel())
            self._image.update()
            self._drift()

    def _drift(self) -> None:
        for n, ripples in enumerate(self._ripples):
            share = (self._clock / WAVE_SECONDS + n / _RIPPLE_SETS) % 1
            ripples.location = (0, -3 * share, _RIPPLE_HEIGHT * (math.sin(math.pi * share) - 1))


def _polish(material: Any, workshop: Workshop) -> Any:
    """For Rich: a rippled mirror that fades into the haze. Returns the chart's image."""
    tree = material.node_tree
    new, link, chart = tree.nodes.new, tree.links.new, tree.nodes.active
    shader = next(node for node in tree.nodes if node.type == "BSDF_PRINCIPLED")
    shader.inputs["Roughness"].default_value, shader.inputs["IOR"].default_value = 0.08, 1.33
    place, noise, bump = new("ShaderNodeNewGeometry"), new("ShaderNodeTexNoise"), new("ShaderNodeBump")
    noise.inputs["Scale"].default_value, noise.inputs["Detail"].default_value = 0.22, 1.0
    bump.inputs["Distance"].default_value, bump.inputs["Strength"].default_value = 0.35, 0.22
    link(place.outputs["Position"], noise.inputs["Vector"])
    link(noise.outputs[0], bump.inputs["Height"])
    link(bump.outputs[0], shader.inputs["Normal"])

    out, glow, mix = new("ShaderNodeTexImage"), new("ShaderNodeEmission"), new("ShaderNodeMixShader")
    out.image, out.extension = workshop.image(encoded(water.haze(water.OUT)[None] ** (1.6 / 2.2))), "EXTEND"
    glow.inputs[0].default_value = (*before_neutral(linear(water.HAZE)), 1)
    for n, node in enumerate((out, shader, glow)):
        link(node.outputs[0], mix.inputs[n])
    link(mix.outputs[0], next(node for node in tree.nodes if node.type == "OUTPUT_MATERIAL").inputs[0])
    tree.nodes.active = chart
    return chart.image
