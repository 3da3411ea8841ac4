"""Colours as "#rrggbb", and one texture that holds them all, so that any effect shows in both looks."""

from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from ...core import compat, texels
from .blocks import Blocks

_LEVELS, _WIDTH, _HEIGHT = 32, 256, 128
_PLAIN = "#c6bda3"


def linear(colour: str) -> np.ndarray:
    shown = np.array(list(bytes.fromhex(colour[1:]))) / 255
    return np.where(shown < 0.04045, shown / 12.92, ((shown + 0.055) / 1.055) ** 2.4)


@lru_cache(maxsize=1024)
def swatch(colour: str) -> tuple[float, float]:
    """Where the texture has that colour."""
    red, green, blue = (round(part * (_LEVELS - 1) / 255) for part in bytes.fromhex(colour[1:]))
    row, column = divmod((red * _LEVELS + green) * _LEVELS + blue, _WIDTH)
    return (column + 0.5) / _WIDTH, (row + 0.5) / _HEIGHT


def main_colours(picture: Path | None, count: int = 4) -> list[str]:
    """The commonest colours of a model's thumbnail, lifted out of its shade."""
    return list(_main_colours(picture.read_bytes() if picture and picture.is_file() else b"", count))


@lru_cache(maxsize=64)
def _main_colours(picture: bytes, count: int) -> list[str]:
    pixels = texels.decode(picture)
    if pixels is None or not (solid := pixels[:3].reshape(3, -1).compress(pixels[3].ravel() > 250, 1)).size:
        return [_PLAIN]
    red, green, blue = solid // 43
    bins = red * 36 + green * 6 + blue
    # Walls are what a model is known by, more than its dark windows and its grey roof.
    scores = np.bincount(bins, (np.ptp(solid, axis=0) + 20.0) * (solid.max(axis=0) / 255) ** 2 + 1e-6)
    means = [solid.compress(bins == n, 1).mean(axis=1) for n in np.argsort(-scores)[:count] if scores[n]]
    lifted = (mean * min(1.25, 250 / max(mean.max(), 1)) for mean in means)
    return ["#" + bytes(colour.astype(np.uint8)).hex() for colour in lifted]


def swatch_image(blocks: Blocks) -> Any:
    image = blocks.new("images", "swatches", _WIDTH, _HEIGHT)
    pixels = np.ones((_LEVELS**3, 4), np.float32)
    pixels[:, :3] = np.mgrid[:_LEVELS, :_LEVELS, :_LEVELS].reshape(3, -1).T / (_LEVELS - 1)
    image.pixels.foreach_set(pixels.ravel())
    image.pack()
    return image


def see_through(blocks: Blocks, name: str, colour: str, opacity: float) -> Any:
    """A matt film of one colour, in both looks."""
    material = blocks.new("materials", name)
    shader = next(node for node in compat.node_tree(material).nodes if node.type == "BSDF_PRINCIPLED")
    shader.inputs["Base Color"].default_value = material.diffuse_color = (*linear(colour), opacity)
    shader.inputs["Alpha"].default_value = opacity
    shader.inputs["Roughness"].default_value = material.roughness = 1.0
    shader.inputs["Specular IOR Level"].default_value = 0.0
    material.surface_render_method = "BLENDED"
    return material


def swatch_material(blocks: Blocks, image: Any, glow: float) -> Any:
    """`glow` is the share of its colour that it shows whatever the light."""
    material = blocks.new("materials", "paint")
    tree = compat.node_tree(material)
    shader = next(node for node in tree.nodes if node.type == "BSDF_PRINCIPLED")
    texture = tree.nodes.new("ShaderNodeTexImage")
    texture.image, texture.interpolation = image, "Closest"
    tree.nodes.active = texture
    shader.inputs["Base Color"].default_value = (0, 0, 0, 1)
    if glow < 1:
        tree.links.new(texture.outputs[0], shader.inputs["Base Color"])
    tree.links.new(texture.outputs[0], shader.inputs["Emission Color"])
    shader.inputs["Emission Strength"].default_value = glow * 1.25
    shader.inputs["Roughness"].default_value = material.roughness = 1.0
    shader.inputs["Specular IOR Level"].default_value = 0.0
    return material
