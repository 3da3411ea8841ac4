"""One material for many colours: U picks the paint, and V runs from light down to warm shadow."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..core.model import Image, Json, Material, Texture
from ..core.png import to_png

# A swatch is as wide as a WebP block, and still a whole pixel at the fourth mip level.
SWATCH_WIDTH, SWATCH_HEIGHT = 16, 32
# Rows of flat colour at each end, so that filtering and compression leave the ends true.
_MARGIN = 3
# What the deepest shade keeps of red, green and blue.
_SHADOW = np.array([0.56, 0.47, 0.48])
_LINEAR, _CLAMP = 9729, 33071


@dataclass(frozen=True)
class Paint:
    colour: str  # "#rrggbb"
    roughness: float = 0.7
    metal: float = 0.0
    glow: float = 0.0  # 0 to 1
    shadow: str | None = None  # its colour in the deepest shade; by default darker and warmer


class Palette:
    """Named paints: `Palette("toy", leaf="#6fae4e", lamp=Paint("#ffe9a8", glow=1))`."""

    def __init__(self, name: str, /, **paints: str | Paint) -> None:
        self.name = name
        self.paints = {key: Paint(p) if isinstance(p, str) else p for key, p in paints.items()}
        self._columns = 1 << (len(paints) - 1).bit_length()

    def uv(self, colours: np.ndarray, light: np.ndarray) -> np.ndarray:
        column = np.full(len(colours), -1)
        for i, name in enumerate(self.paints):
            column[colours == name] = i
        if (column < 0).any():
            unknown = str(colours[column.argmin()])
            raise KeyError(f"Palette {self.name} has no {unknown!r}." if unknown else "A shape is unpainted.")
        row = _MARGIN + 0.5 + (1 - np.clip(light, 0, 1)) * (SWATCH_HEIGHT - 2 * _MARGIN - 1)
        return np.column_stack([(column + 0.5) / self._columns, row / SWATCH_HEIGHT])

    @cached_property
    def material(self) -> Material:
        paints = list(self.paints.values())
        lit = np.array([_rgb(paint.colour) for paint in paints])
        dark = np.array([_rgb(p.shadow) if p.shadow else _rgb(p.colour) * _SHADOW for p in paints])
        depth = np.clip((np.arange(SWATCH_HEIGHT) - _MARGIN) / (SWATCH_HEIGHT - 2 * _MARGIN - 1), 0, 1)
        pbr = {
            "baseColorTexture": self._strip("colour", lit + (dark - lit) * depth[:, None, None]),
            "metallicRoughnessTexture": self._strip(
                "finish", np.array([(1, paint.roughness, paint.metal) for paint in paints])
            ),
        }
        json: Json = {"name": self.name, "pbrMetallicRoughness": pbr}
        glow = np.array([[paint.glow] for paint in paints])
        if glow.any():
            json |= {"emissiveTexture": self._strip("glow", lit * glow), "emissiveFactor": [1.0, 1.0, 1.0]}
        return Material(json)

    def _strip(self, kind: str, swatches: np.ndarray) -> Json:
        rows = np.broadcast_to(swatches, (SWATCH_HEIGHT, len(self.paints), 3))
        columns = np.minimum(np.arange(self._columns * SWATCH_WIDTH) // SWATCH_WIDTH, len(self.paints) - 1)
        image = Image(f"{self.name}_{kind}", to_png(np.rint(rows[:, columns] * 255).astype(np.uint8)))
        # Without mip-maps, neighbouring swatches never run together in the distance.
        sampler = {"magFilter": _LINEAR, "minFilter": _LINEAR, "wrapS": _CLAMP, "wrapT": _CLAMP}
        return {"index": Texture(image, sampler)}


def _rgb(colour: str) -> np.ndarray:
    return np.array(list(bytes.fromhex(colour.removeprefix("#")))) / 255
