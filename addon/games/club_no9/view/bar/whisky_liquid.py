"""Whisky that moves: in a vessel, in the air and on the counter. Each is a small grid of points."""

import math
from typing import Any

import numpy as np
from mathutils import Vector
from mathutils.bvhtree import BVHTree

from .....core import compat, transforms
from .....core.model import Model
from .....play.stage.shapes import sheet
from .....play.stage.space import TO_BLENDER, move_points
from .....play.stage.stage import Stage
from ...models.bar.whisky import LIQUID, amber
from ...sim.bar.whisky_vessels import UPRIGHT, Vessel

_ARC = 11
_ROUND = np.concatenate([np.linspace(-1, 1, _ARC), [1, 1, -1]])
_KNOTS, _CUTS, _FINE = np.append(0, np.linspace(0, 1, 12)), np.linspace(0, 1, 11), np.linspace(0, 1, 200)
_SURFACE = 0.12  # how far down the picture the surface's colours are
_CLEARANCE = 0.0006  # between the liquid and the wall


def material(stage: Stage) -> Any:
    picture = amber()[::-1]
    image = stage.blocks.new("images", "whisky", *picture.shape[:2])
    image.pixels.foreach_set(np.dstack([picture, np.ones(picture.shape[:2])]).astype(np.float32).ravel())
    image.pack()
    made = stage.blocks.new("materials", "whisky")
    tree = compat.node_tree(made)
    shader = next(node for node in tree.nodes if node.type == "BSDF_PRINCIPLED")
    texture = tree.nodes.active = tree.nodes.new("ShaderNodeTexImage")
    texture.image, texture.extension = image, "EXTEND"
    for name in ("Base Color", "Emission Color"):
        tree.links.new(texture.outputs[0], shader.inputs[name])
    shader.inputs["Emission Strength"].default_value, shader.inputs["Roughness"].default_value = 0.6, 0.08
    return made


def hollow(model: Model, open_top: bool) -> Vessel:
    """The room inside a model that stands on the origin, found by rays from its axis."""
    parts = [
        (node, p) for node in model.nodes if node.mesh and node.name != LIQUID for p in node.mesh.primitives
    ]
    corners = np.concatenate(
        [transforms.apply(n.world_matrix(), p.attributes["POSITION"])[p.triangles] for n, p in parts]
        or [np.eye(3)[None] * 0.01]
    )
    top, widest = float(corners[..., 1].max()), float(abs(corners[..., ::2]).max())
    turns = np.arange(6) * math.tau / 6
    # The rays keep to three upright planes, and few triangles touch those.
    aside = np.stack([corners[:, n, ::2] @ (np.cos(turns[:3]), -np.sin(turns[:3])) for n in range(3)])
    met = corners[((aside.min(axis=0) < 1e-4) & (aside.max(axis=0) > -1e-4)).any(axis=1)].reshape(-1, 3)
    tree: Any = BVHTree.FromPolygons(met.tolist(), np.arange(len(met)).reshape(-1, 3).tolist())

    def reach(height: float, way: tuple[float, float, float]) -> float | None:
        return tree.ray_cast(Vector((1e-5, height, 2e-5)), Vector(way))[3]

    start = top if open_top else top / 3  # a bottle may have a cork
    floor = start - (reach(start, (0, -1, 0)) or start)
    floor = floor if floor < 0.8 * top else 0.1 * top  # solid, or lidded
    ways = [(math.sin(turn), 0.0, math.cos(turn)) for turn in turns]
    heights = floor + _CLEARANCE + (0.985 * top - floor) * np.linspace(0, 1, 40)
    walls = [min(reach(y, way) or widest for way in ways) for y in heights]
    return Vessel([(max(wall - _CLEARANCE, _CLEARANCE), y) for wall, y in zip(walls, heights, strict=True)])


class Grid:
    def __init__(self, stage: Stage, name: str, paint: Any, rows: int, columns: int) -> None:
        form = sheet(np.zeros((rows, columns, 3)), True)
        self._stage, self._corners, self._mesh = stage, form.faces.ravel(), stage.mesh(name, form)
        self._mesh.materials[0] = paint
        self.thing = stage.add(name, self._mesh, changing=True)
        self.thing.visible_shadow = False

    def write(self, points: np.ndarray) -> None:
        move_points(self._mesh, points.reshape(-1, 3).astype(np.float32) @ TO_BLENDER)

    def tint(self, across: np.ndarray, down: np.ndarray) -> None:
        """Where each point is in the picture of whisky."""
        uv = np.stack(np.broadcast_arrays(across, 1 - down), -1).reshape(-1, 2).astype(np.float32)
        self._mesh.uv_layers[0].uv.foreach_set("vector", uv[self._corners].ravel())


def filling(vessel: Vessel, level: float, tilt: float) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The liquid's skin in the vessel's own space, and its tints. A row is an arc of wall, then its chord."""
    sin, cos = math.sin(max(tilt, UPRIGHT)), math.cos(tilt)
    fine = vessel.heights[0] + (vessel.top - vessel.heights[0]) * _FINE
    depths, reach = level - fine * cos, vessel.radius(fine) * sin
    wet = np.flatnonzero(depths > -reach)
    first, last = (max(wet[0] - 1, 0), min(wet[-1] + 1, len(fine) - 1)) if len(wet) else (0, 0)
    low, high = fine[first], fine[last]
    if tilt < 0.6:  # the surface is a narrow band of heights, and needs rows of its own
        band = sin * float(vessel.radius(np.array(level / cos)))
        cuts = (level - band * np.cos(math.pi * _CUTS)) / cos
    else:
        cuts = high - (high - low) * (0.01 + 0.44 * _CUTS)
    y = np.sort(np.concatenate([low + (high - low) * _KNOTS, cuts]).clip(low, high))[:, None]
    radius = vessel.radius(y)
    half = np.arccos(np.clip((y * cos - level) / (radius * sin), -1, 1))
    turn = half * _ROUND
    x, z = -radius * np.cos(turn), radius * np.sin(turn)
    z[:, -2] = 0
    x[0], z[0] = x[0].mean(), 0  # closes the foot
    # A dry row is a single point on the wall. Those at the ends come down to the surface.
    above = np.maximum(y * cos + x * sin - level, 0) * ((y <= low) | (y > high - 1e-9))
    x, y = x - above * sin, y - above * cos
    down = 0.3 + 0.7 * np.clip((level - y * cos - x * sin) / 0.045, 0, 1)
    across = 0.5 + 0.5 * x / radius
    down[:, _ARC:], across[:, _ARC:] = _SURFACE, (1.0, 0.5, 0.0)
    return np.stack([x, y, z], -1), across, down


class InBottle(Grid):
    def __init__(self, stage: Stage, paint: Any) -> None:
        super().__init__(stage, "in bottle", paint, len(_KNOTS) + len(_CUTS), len(_ROUND))
        self._shown: object = None

    def fill(self, vessel: Vessel, share: float, tilt: float) -> None:
        if (vessel, share, tilt) != self._shown:
            self._shown = vessel, share, tilt
            points, across, down = filling(vessel, vessel.level(share, tilt), tilt)
            self.write(points)
            self.tint(across, down)


class InGlass(Grid):
    """It stands upright, so it is only rings: the middle of its surface, its wall from the top, its floor."""

    _TURNS = np.linspace(0, math.tau, 25)
    _CIRCLE = np.column_stack([np.sin(_TURNS), 0 * _TURNS, np.cos(_TURNS)])
    _HEIGHTS = np.array([1, 1, 1, 1, 0.7, 0.4, 0.15, 0.05, 0, 0])[:, None]
    _WIDTHS = np.array([0, 0.85, 1, 1, 1, 1, 1, 1, 1, 0])[:, None]

    def __init__(self, stage: Stage, paint: Any) -> None:
        super().__init__(stage, "in glass", paint, len(self._HEIGHTS), len(self._TURNS))
        across = 0.5 + 0.5 * self._WIDTHS * self._CIRCLE[:, 0]
        down = 1 - 0.65 * self._HEIGHTS
        across[:3], down[:3] = [[0.5], [0.75], [1.0]], _SURFACE
        self.tint(across, down)

    def fill(self, vessel: Vessel, level: float, slope: float) -> None:
        y = vessel.heights[0] + (level - vessel.heights[0]) * self._HEIGHTS
        points = (vessel.radius(y) * self._WIDTHS)[..., None] * self._CIRCLE
        points[..., 1] = y + slope * self._HEIGHTS * points[..., 0]
        self.write(points)


class Stream(Grid):
    """A tube through points in one upright plane."""

    _TURNS = np.linspace(0, math.tau, 7)

    def __init__(self, stage: Stage, name: str, paint: Any, rows: int) -> None:
        super().__init__(stage, name, paint, rows, len(self._TURNS))
        self._last, self._next = ((np.arange(rows) + way).clip(0, rows - 1) for way in (-1, 1))
        self.tint(0.6 + 0.3 * np.cos(self._TURNS), np.full((rows, 1), 0.9))

    def run(self, x: np.ndarray, y: np.ndarray, radii: np.ndarray) -> None:
        slope = np.arctan2(x[self._next] - x[self._last], y[self._last] - y[self._next])[:, None]
        out, z = radii[:, None] * np.cos(self._TURNS), radii[:, None] * np.sin(self._TURNS)
        self.write(np.stack([x[:, None] + out * np.cos(slope), y[:, None] + out * np.sin(slope), z], -1))


def puddle(stage: Stage, paint: Any) -> Any:
    """About 1 in radius, with a rounded edge."""
    turns, rings = np.linspace(0, math.tau, 49), np.array([[0.0], [0.8], [0.95], [1.0]])
    radii = rings * (1 + 0.1 * np.sin(3 * turns + 1) + 0.07 * np.sin(5 * turns) + 0.08 * np.cos(2 * turns))
    heights = np.array([[1.0], [1.0], [0.8], [0.0]]) + 0 * turns
    made = Grid(stage, "puddle", paint, *radii.shape)
    made.write(np.stack([radii * np.sin(turns), heights, radii * np.cos(turns)], -1))
    made.tint(np.array([[0.2], [0.3], [0.15], [0.68]]) + 0 * turns, np.array([[0.3], [0.4], [0.4], [0.9]]))
    return made.thing
