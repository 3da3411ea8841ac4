"""Textures painted with numpy, and the surfaces that carry them. Colours are sRGB from 0 to 1."""

from functools import lru_cache
from itertools import product

import numpy as np
from numpy.typing import ArrayLike

from ..core.model import Image, Json, Material, Primitive, Texture
from ..core.png import to_png
from .shape import ease

_CLAMP = 33071
_STRIP = 32_768  # pixels


def rgb(colour: str) -> np.ndarray:
    return np.array(list(bytes.fromhex(colour[1:])), np.float32) / 255


def over(under: np.ndarray, colour: str | np.ndarray, share: ArrayLike) -> np.ndarray:
    """A picture with so much of a colour, or of another picture, laid on each pixel."""
    top = rgb(colour) if isinstance(colour, str) else colour
    # Channel by channel, and stored so: numpy is several times slower along a last axis of three.
    share, top = np.asarray(share, np.float32), np.moveaxis(top, -1, 0)
    under = np.moveaxis(under, -1, 0)
    shape = np.broadcast_shapes(under.shape[1:], top.shape[1:], share.shape)
    picture = np.empty((len(under), *shape), np.result_type(under, top, share))
    for n, (a, b) in enumerate(zip(under, top, strict=True)):
        channel = np.subtract(b, a, out=picture[n, ...])
        channel *= share
        channel += a
    return np.moveaxis(picture, 0, -1)


def edge(values: np.ndarray, start: float, end: float) -> np.ndarray:
    """Eases from 0 where the values are `start` to 1 where they are `end`."""
    return ease((values - start) / (end - start))


def strips(height: int, width: int) -> list[slice]:
    """Runs of rows that fit the processor's cache, where a large picture is painted several times faster."""
    rows = max(_STRIP // width, 1)
    return [slice(top, top + rows) for top in range(0, height, rows)]


def enlarged(cells: np.ndarray, height: int, width: int, blur: float = 0.5, wrap: bool = True) -> np.ndarray:
    """A small grid as a picture, each cell spread over about `blur` cells."""
    picture = cells.astype(np.float32)
    for pixels in (width, height):
        # Not a matrix product: nearly all of its terms are zero, and some Blenders have a slow BLAS.
        near, weights = _spread(pixels, picture.shape[1], blur, wrap)
        lines, picture = np.ascontiguousarray(picture.T), np.empty((pixels, len(picture)), np.float32)
        for rows in strips(*picture.shape):
            np.einsum("pc,pck->pk", weights[rows], lines[near[rows]], out=picture[rows])
    return picture


@lru_cache(64)
def _spread(pixels: int, count: int, blur: float, wrap: bool) -> tuple[np.ndarray, np.ndarray]:
    """For each pixel along one side, the few cells that reach it and their shares."""
    at = (np.arange(pixels)[:, None] + 0.5) * count / pixels
    reach = int(np.ceil(1 + 2 * blur))
    near = np.floor(at - blur).astype(int) + np.arange(min(reach, count) if wrap else reach)
    apart = abs(at - (near % count if wrap else near) - 0.5)
    apart = np.minimum(apart, count - apart) if wrap else np.where(near == near % count, apart, np.inf)
    weights = ease((0.5 + blur - apart) / (2 * blur))
    return near % count, (weights / weights.sum(axis=1, keepdims=True)).astype(np.float32)


def noise(dice: np.random.Generator, size: int, *cells: int) -> np.ndarray:
    """Clouds from about -1 to 1 that repeat without a seam: each layer is finer and fainter than the last."""
    layers = (enlarged(dice.uniform(-1, 1, (n, n)), size, size, 0.7) * 0.6**k for k, n in enumerate(cells))
    return sum(layers, np.zeros((size, size), np.float32))


def centres(size: int) -> tuple[np.ndarray, np.ndarray]:
    """How far across and down a square picture each pixel is, from 0 to 1."""
    along = (np.arange(size, dtype=np.float32) + 0.5) / size
    return along[None] + 0 * along[:, None], along[:, None] + 0 * along[None]


def encoded(picture: np.ndarray) -> bytes:
    levels = np.empty((picture := np.atleast_3d(picture)).shape, np.uint8)
    for rows, channel in product(strips(*picture.shape[:2]), range(picture.shape[2])):
        levels[rows, :, channel] = np.clip(picture[rows, :, channel], 0, 1) * 255 + 0.5
    return to_png(levels, quick=True)  # made as a stage begins


def pictured(
    name: str,
    picture: np.ndarray,
    roughness: float = 0.95,
    metal: float = 0.0,
    alpha: float = 1.0,
    repeats: bool = False,
) -> Material:
    return textured(Image(name, encoded(picture)), roughness, metal, alpha, repeats)


def textured(
    image: Image, roughness: float, metal: float = 0.0, alpha: float = 1.0, repeats: bool = False
) -> Material:
    sampler = {} if repeats else {"wrapS": _CLAMP, "wrapT": _CLAMP}
    pbr: Json = {
        "baseColorTexture": {"index": Texture(image, sampler)},
        "baseColorFactor": [1.0, 1.0, 1.0, alpha],
        "roughnessFactor": roughness,
        "metallicFactor": metal,
    }
    return Material(
        {"name": image.name, "pbrMetallicRoughness": pbr, "alphaMode": "BLEND" if alpha < 1 else "OPAQUE"}
    )


def surface(
    points: ArrayLike,
    triangles: ArrayLike,
    uv: ArrayLike,
    material: Material | None,
    normals: ArrayLike = (0, 1, 0),
) -> Primitive:
    points = np.asarray(points, np.float32).reshape(-1, 3)
    attributes = {
        "POSITION": points,
        "NORMAL": np.broadcast_to(np.asarray(normals, np.float32), points.shape).copy(),
        "TEXCOORD_0": np.asarray(uv, np.float32).reshape(-1, 2),
    }
    return Primitive(attributes, np.asarray(triangles, np.uint32).reshape(-1, 3), material)


def squares(cells: np.ndarray, cuts: int = 1) -> tuple[np.ndarray, np.ndarray]:
    """Level points and triangles over the true cells of a grid of metres. Neighbours share their corners."""
    rows, columns = np.nonzero(cells.repeat(cuts, 0).repeat(cuts, 1))
    width = cells.shape[1] * cuts + 1
    corners = (rows * width + columns)[:, None] + (0, width, width + 1, 0, width + 1, 1)
    used, triangles = np.unique(corners.ravel(), return_inverse=True)
    return np.column_stack([used % width, 0 * used, used // width]) / cuts, triangles.reshape(-1, 3)
