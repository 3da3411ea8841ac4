"""The club's light in Rich: a lamp over each table, the fire, and a panorama for everything to reflect."""

import contextlib
import math
from pathlib import Path
from typing import Any

import bpy
import numpy as np

from ....modelling.pictures import edge
from ....play.stage.blocks import PREFIX
from ....play.stage.kept import kept
from ....play.stage.space import to_blender
from ....play.stage.stage import Stage
from ..models.lamplight import FIRELIGHT, MOON, ROSE, WARM
from ..sim import layout

_LAMP_COLOUR, _LAMP_WATTS = (1.0, 0.9, 0.78), 11.5  # for each square metre of table
_LAMP_WIDTH, _LAMP_SPREAD = 0.25, math.radians(140)
_FIRE_WATTS = 16.0
_FILL = 0.3  # the panorama's mean brightness, whatever its exposure
_SIZE = 256, 128
# What a ball sees round it: degrees round, degrees up, degrees across, colour and brightness.
_GLEAMS = (
    *((turn, 12, 4, WARM, 7) for turn in range(10, 360, 45)),
    *((turn, 14, 8, MOON, 0.8) for turn in (-12, 32, 168, 212)),
    (75, 0, 7, FIRELIGHT, 9),
    (105, 6, 13, WARM, 2),
    (105, 20, 6, ROSE, 4),
)


def panorama() -> np.ndarray:
    """Linear RGBA, bottom row first."""
    width, height = _SIZE
    turn, up = np.meshgrid(np.linspace(0, 360, width), np.linspace(-90, 90, height))
    picture = (0.22 + 0.2 * edge(up, -20, 40))[..., None] * np.array([1.0, 0.86, 0.8])
    for at, rise, size, colour, brightness in _GLEAMS:
        apart = np.hypot((turn - at + 180) % 360 - 180, up - rise)
        picture += edge(apart, size, size / 3)[..., None] * np.multiply(colour, brightness)
    return np.dstack([picture, np.ones((height, width))]).astype(np.float32)


class Lights:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        stage.lighting.set_background("#120b09")
        stage.lighting.sun.hide_viewport = stage.lighting.sun.hide_render = True
        for name, table in layout.TABLES.items():
            lamp = self._light(name, "AREA", _LAMP_COLOUR, _LAMP_WATTS * 4 * math.prod(table.half) / 2)
            light, row = lamp.data, layout.LAMPS[name]
            light.shape, light.size, light.size_y = "RECTANGLE", _LAMP_WIDTH, math.dist(row[0], row[-1])
            light.spread = _LAMP_SPREAD
            lamp.location = to_blender((table.centre[0], layout.SHADE_HEIGHT - 0.06, table.centre[1]))
        self.fire = self._light("fire", "POINT", FIRELIGHT, _FIRE_WATTS)
        glow = self.fire.data
        glow.use_shadow, glow.shadow_soft_size, glow.specular_factor = False, 0.25, 0.0
        self._own = stage.blocks.adopt(bpy.data.images.new(PREFIX + "panorama", *_SIZE, float_buffer=True))
        self._own.pixels.foreach_set(kept(panorama).ravel())
        self._own.pack()
        self._shown: Any = self._own
        self.use_panorama(None)

    def _light(self, name: str, kind: str, colour: tuple[float, float, float], watts: float) -> Any:
        light = self._stage.blocks.new("lights", name, kind)
        light.color, light.energy = colour, watts
        thing = self._stage.add(name, light)
        thing.visible_camera = False
        return thing

    def use_panorama(self, file: Path | None) -> None:
        """With no file, the club's own. One that is no picture with some light in it changes nothing."""
        stage = self._stage
        image = self._read(file) if file else self._own
        if brightness := _brightness(image):
            stage.lighting.use_panorama(image, _FILL / brightness)
            image, self._shown = self._shown, image
        elif file:
            stage.library.failures.append(("environment", f"{file.name} is black, or is no picture."))
        if image != self._own:
            stage.discard([image])

    def _read(self, file: Path) -> Any:
        image = self._stage.blocks.new("images", "panorama", 1, 1)  # black
        with contextlib.suppress(OSError):
            if data := file.read_bytes():
                image.pack(data=data, data_len=len(data))
                image.source = "FILE"
        return image


def _brightness(image: Any) -> float:
    """Its mean over the sphere, in linear light."""
    width, height = image.size
    if not width * height:
        return 0.0
    pixels = np.empty(width * height * image.channels, np.float32)
    image.pixels.foreach_get(pixels)
    colours = np.nan_to_num(pixels.reshape(height, width, -1)[..., :3], posinf=0).clip(0)
    rows = (colours if image.is_float else colours**2.2).mean(axis=(1, 2))
    return float(np.average(rows, weights=np.sin((np.arange(height) + 0.5) * np.pi / height)))
