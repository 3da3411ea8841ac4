"""What a model's materials say at each pixel of a picture."""

from dataclasses import dataclass

import numpy as np

from . import texels
from .model import Json, Material, distinct
from .pose import Surface
from .raster import Planes

_PLAIN = Material({"pbrMetallicRoughness": {"baseColorFactor": [0.7, 0.7, 0.7, 1], "metallicFactor": 0}})


@dataclass
class Finish:
    """Linear values, one column a pixel."""

    colour: np.ndarray
    glow: np.ndarray
    roughness: np.ndarray
    metal: np.ndarray


def _pbr(material: Material) -> Json:
    return material.json.get("pbrMetallicRoughness", {})


def _extension(material: Material, name: str) -> Json | None:
    return material.json.get("extensions", {}).get(f"KHR_materials_{name}")


def _uses(material: Material) -> dict[str, Json]:
    pbr = _pbr(material)
    uses = {"base": pbr.get("baseColorTexture"), "finish": pbr.get("metallicRoughnessTexture")}
    if any(material.json.get("emissiveFactor", ())):
        uses["glow"] = material.json.get("emissiveTexture")
    return {kind: use for kind, use in uses.items() if use}


class Paint:
    def __init__(self, surface: Surface) -> None:
        self.materials = distinct(piece.primitive.material or _PLAIN for piece in surface.pieces)
        numbers = {material: i for i, material in enumerate(self.materials)}
        self.of_triangle = np.zeros(len(surface.triangles), np.int64)
        self._tints = np.ones((4, surface.vertex_count), np.float32)
        self._tinted: set[Material] = set()
        self._uvs = {k: np.zeros((2, surface.vertex_count), np.float32) for k in ("base", "finish", "glow")}
        for piece in surface.pieces:
            material = piece.primitive.material or _PLAIN
            self.of_triangle[piece.triangles] = numbers[material]
            if (tint := piece.primitive.attributes.get("COLOR_0")) is not None:
                self._tints[: tint.shape[1], piece.vertices] = np.nan_to_num(tint.T)
                self._tinted.add(material)
            for kind, use in _uses(material).items():
                self._uvs[kind][:, piece.vertices] = texels.coordinates(piece.primitive, use)
        self.two_sided = np.array([bool(m.json.get("doubleSided")) for m in self.materials], bool)
        self.see_through = np.array([m.json.get("alphaMode") in ("MASK", "BLEND") for m in self.materials])

    def _base(self, material: Material, planes: Planes, at: np.ndarray, channels: slice) -> np.ndarray:
        value = np.array(_pbr(material).get("baseColorFactor", (1, 1, 1, 1)), np.float32)[channels, None]
        if material in self._tinted:
            value = value * planes.blend(self._tints[channels], *at)
        return value * self._texture(material, "base", planes, at, channels, colour=channels.start == 0)

    def _texture(
        self, material: Material, kind: str, planes: Planes, at: np.ndarray, channels: slice, colour: bool
    ) -> np.ndarray | float:
        use = _uses(material).get(kind)
        return texels.sample(use, planes.blend(self._uvs[kind], *at), channels, colour) if use else 1.0

    def opacity(self, planes: Planes, at: np.ndarray) -> np.ndarray:
        """`at` has the rows triangle, x and y."""
        opacity, numbers = np.ones(at.shape[1], np.float32), self.of_triangle[at[0]]
        for number in np.unique(numbers[self.see_through[numbers]]):
            material, own = self.materials[number], np.flatnonzero(numbers == number)
            alpha = self._base(material, planes, at.take(own, axis=1), slice(3, 4))[0]
            masked = material.json["alphaMode"] == "MASK"
            opacity[own] = alpha >= material.json.get("alphaCutoff", 0.5) if masked else alpha
        return opacity

    def finish(self, planes: Planes, at: np.ndarray) -> Finish:
        values, numbers = np.zeros((8, at.shape[1]), np.float32), self.of_triangle[at[0]]
        for number in np.flatnonzero(np.bincount(numbers)):
            material, own = self.materials[number], numbers == number
            own, here = (slice(None), at) if own.all() else (np.flatnonzero(own), at.compress(own, axis=1))
            pbr, rgb = _pbr(material), slice(0, 3)
            colour = self._base(material, planes, here, rgb)
            if _extension(material, "unlit") is not None:
                values[3:6, own], values[6:, own] = colour, 1
                continue
            strength = (_extension(material, "emissive_strength") or {}).get("emissiveStrength", 1)
            glow = np.array(material.json.get("emissiveFactor", (0, 0, 0)), np.float32)[:, None] * strength
            finish = np.array([[pbr.get("roughnessFactor", 1)], [pbr.get("metallicFactor", 1)]], np.float32)
            values[:3, own] = colour
            values[3:6, own] = glow * self._texture(material, "glow", planes, here, rgb, colour=True)
            values[6:, own] = finish * self._texture(material, "finish", planes, here, slice(1, 3), False)
        return Finish(values[:3], values[3:6], values[6], values[7])
