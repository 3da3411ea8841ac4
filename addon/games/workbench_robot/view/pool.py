"""The lamp's pool of light for the Fast look, which has no lamp: a tinted film on the bench's model."""

import numpy as np

from ....core.pose import Surface
from ....core.transforms import unit
from ....play.stage.colours import linear, swatch_material
from ....play.stage.shapes import Form
from ....play.stage.space import Point
from ....play.stage.stage import Stage
from ..sim import bench

OPACITY, GAP = 0.56, 0.0002
REACH = 1.25
# Unlit and fully lit: of the bench, and of the room round it.
TINTS = (("#1c0e06", "#ffe2b0"), ("#040706", "#adb09a"))
STEPS = 128


class Pool:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        ends = np.array([[linear(colour) for colour in pair] for pair in TINTS])
        shown = (ends[:, :1] + (ends[:, 1:] - ends[:, :1]) * np.linspace(0, 1, STEPS)[:, None] ** 2) ** (
            1 / 2.2
        )
        image = stage.blocks.new("images", "lamplight", STEPS, len(TINTS))
        image.pixels.foreach_set(np.dstack([shown, np.ones(shown.shape[:2])]).astype(np.float32).ravel())
        image.pack()
        self._material = swatch_material(stage.blocks, image, 0.0)
        texture = self._material.node_tree.nodes.active
        texture.interpolation, texture.extension = "Linear", "EXTEND"
        self._material.diffuse_color = (1, 1, 1, OPACITY)
        self._thing = stage.add("lamplight", stage.blocks.new("meshes", "lamplight"))
        stage.only_in_fast(self._thing)

    def spread(self, surface: Surface, bulb: Point, aim: Point) -> None:
        points, triangles = surface.at(), surface.triangles
        corners, normals = points[triangles], np.zeros_like(points)
        faces = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
        np.add.at(normals, triangles, faces[:, None])
        normals = unit(normals)

        way = points - bulb
        distance = np.maximum(np.linalg.norm(way, axis=1), 1e-3)
        on_axis = 0.5 + 0.5 * way @ unit(np.subtract(aim, bulb)) / distance
        below = 0.12 + 0.88 * np.exp(np.minimum(points[:, 1], 0) / 0.09)  # the bench's own shadow
        lit = (1 - np.exp(-REACH * on_axis**4 / (0.3 + distance) ** 3.2)) * below

        x, _, z = corners.mean(axis=1).T
        room = (x < bench.LEFT - GAP) | (x > bench.RIGHT + GAP) | (z < bench.WALL) | (z > bench.FRONT + GAP)
        spots = np.broadcast_arrays(np.sqrt(lit)[triangles], ((room + 0.5) / len(TINTS))[:, None])
        mesh = self._stage.mesh("lamplight", Form(points + normals * GAP, triangles, smooth=True))
        mesh.uv_layers[0].uv.foreach_set("vector", np.dstack(spots).astype(np.float32).ravel())
        mesh.materials[0] = self._material
        old, self._thing.data = self._thing.data, mesh
        self._stage.discard([old])
