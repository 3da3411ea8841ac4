"""The bench, what is fixed on it, and the lamp's light."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from ....play.assets import Asset
from ....play.stage.colours import linear, swatch_material
from ....play.stage.puppet import Puppet
from ....play.stage.shapes import sheet
from ....play.stage.space import to_blender
from ....play.stage.stage import Stage
from ..sim import bench
from .shadows import Capsule, Shadows, capsule_round

PLACES = {
    "bench": (0.0, 0.0),
    "lamp": bench.LAMP,
    "pad": bench.PAD,
    "cloth": bench.CLOTH,
    "jar": bench.JAR,
    "bowl": bench.BOWL,
}
SHADE = 0.08  # how far behind the bulb the lamp's top is
SHADOWED = ("cloth", "jar", "bowl")

BACKGROUND = "#232622"
LAMPLIGHT, FROM_BELOW, FROM_ABOVE = "#ffeed6", "#c0b4a2", "#a0a6ac"
AIM = (0.15, 0.0, 0.16)
STRENGTH, SOFTNESS = 8.5, 0.075
# The light comes from this far behind the bulb, or the far end of the bench would be lost in the dark.
BEHIND = (-0.42, 0.3, 0.3)

# The Fast look has no lamp, so its pool of light is painted on a film over the bench and the wall.
POOL_PIXELS, POOL_OPACITY, POOL_GAP, POOL_REACH = 128, 0.5, 0.0003, 0.55
POOL_COLOURS = {"bench": ("#3c2414", "#ffe4b4"), "wall": ("#080c0c", "#b4ac8c")}  # unlit, and fully lit


class Room:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._worn: dict[str, tuple[Asset, Puppet]] = {}
        self._shadows = Shadows(stage, "fixed shadows", len(SHADOWED), len(SHADOWED) + 1)
        self._pools = {name: _Pool(stage, name) for name in POOL_COLOURS}
        stage.lighting.set_background(BACKGROUND)
        stage.lighting.use_lamp(LAMPLIGHT, FROM_BELOW, FROM_ABOVE)

    def dress(self, assets: Mapping[str, Asset]) -> None:
        for slot, (x, z) in PLACES.items():
            asset, puppet = self._worn.get(slot, (None, None))
            if asset != assets[slot]:
                if puppet:
                    puppet.remove()
                self._worn[slot] = assets[slot], (puppet := Puppet(self._stage, assets[slot]))
                self._stage.place(puppet.root, (x, 0.0, z))
                for part in puppet.objects.values():  # the light shines through these two
                    part.visible_shadow = slot not in ("lamp", "bench")
        boxes = {slot: _box(assets[slot], *place) for slot, place in PLACES.items()}
        lamp = assets["lamp"].measures
        bulb = np.add(
            lamp["sockets"].get("bulb", (0, lamp["bounds"]["max"][1], 0)), (bench.LAMP[0], 0, bench.LAMP[1])
        )
        self.light = bulb + BEHIND
        self.tallest = np.array([(bulb[0] - SHADE, boxes["lamp"][1][1], bulb[2])])
        self._stage.lighting.aim_lamp(self.light, AIM, STRENGTH, SOFTNESS)

        thrown: list[Capsule] = []
        under: list[Capsule] = [(bench.LAMP[0], 0.0, bench.LAMP[1]) * 2 + (bench.LAMP_RADIUS, 0.0)]
        for slot in SHADOWED:
            low, high = boxes[slot]
            first, last, radius = capsule_round(low, high)
            thrown.append((*first, *last, radius, 0.0))
            width = min(high[0] - low[0], high[2] - low[2])
            first, last, radius = capsule_round(low * (1, 0, 1), high * (1, 0, 1) + (0, width, 0))
            under.append((*first * (1, 0.3, 1), *last * (1, 0.3, 1), radius, 0.0))
        self._shadows.light(self.light)
        self._shadows.draw(thrown + under)

        low, high = boxes["bench"]
        top = [(x, POOL_GAP, z) for z in (bench.WALL, bench.FRONT) for x in (bench.LEFT, bench.RIGHT)]
        wall = [(x, y, bench.WALL + POOL_GAP) for y in (high[1], low[1]) for x in (low[0], high[0])]
        self._pools["bench"].paint(np.array(top), bulb)
        self._pools["wall"].paint(np.array(wall), bulb)


class _Pool:
    def __init__(self, stage: Stage, name: str) -> None:
        self._dark, self._bright = (linear(colour) for colour in POOL_COLOURS[name])
        self._image = stage.blocks.new("images", f"light on the {name}", POOL_PIXELS, POOL_PIXELS)
        self._mesh: Any = stage.mesh(f"light on the {name}", sheet(np.zeros((2, 2, 3))))
        material = self._mesh.materials[0] = swatch_material(stage.blocks, self._image, 0.0)
        material.node_tree.nodes.active.interpolation = "Linear"
        material.node_tree.nodes.active.extension = "EXTEND"
        material.diffuse_color = (1, 1, 1, POOL_OPACITY)
        self._mesh.uv_layers[0].uv.foreach_set("vector", (0, 0, 0, 1, 1, 1, 1, 0))
        stage.only_in_fast(stage.add(f"light on the {name}", self._mesh))

    def paint(self, corners: np.ndarray, light: np.ndarray) -> None:
        """The corners are two rows of two."""
        for vertex, corner in zip(self._mesh.vertices, corners, strict=True):
            vertex.co = to_blender(corner)
        shares = (np.arange(POOL_PIXELS) + 0.5) / POOL_PIXELS
        across, down = corners[1] - corners[0], corners[2] - corners[0]
        way = corners[0] + shares[None, :, None] * across + shares[:, None, None] * down - light
        distance, aim = np.linalg.norm(way, axis=2), np.subtract(AIM, light)
        on_axis = np.maximum(way @ aim / distance / math.hypot(*aim), 0)
        lit = 1 - np.exp(-POOL_REACH * on_axis**2 / distance**2.5)
        shown = (self._dark + (self._bright - self._dark) * lit[..., None]) ** (1 / 2.2)
        self._image.pixels.foreach_set(np.dstack([shown, np.ones_like(lit)]).astype(np.float32).ravel())
        self._image.pack()


def _box(asset: Asset, x: float, z: float) -> tuple[np.ndarray, np.ndarray]:
    bounds = asset.measures["bounds"]
    return np.add(bounds["min"], (x, 0, z)), np.add(bounds["max"], (x, 0, z))
