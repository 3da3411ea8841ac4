"""Solid mode shows one colour for each material, so a textured one is split by the colours of its faces."""

from typing import Any

import bpy
import numpy as np

MOST = 32  # copies of one material
_PIXELS = 512  # along a texture, as it is sampled
_ALIKE = 0.035  # colours this close in sRGB share a copy
_GAMMA = 2.2


def split(material: Any, image: Any, factor: list[float]) -> None:
    """The copies differ only in their viewport colour, so every other mode and a render stay the same."""
    pixels, users = _pixels(image), []
    for mesh in bpy.data.meshes:
        if mesh.uv_layers and material.name in mesh.materials:
            slots = _read(mesh.polygons, "material_index", np.int32)
            faces = np.flatnonzero(np.array([each == material for each in mesh.materials])[slots])
            users.append((mesh, slots, faces, _face_colours(mesh, faces, pixels)))
    if not users or not len(colours := np.vstack([user[3] for user in users])):
        return
    swatches, copies = _swatches(colours), {}
    for mesh, slots, faces, own in users:
        nearest = _nearest(own, swatches)
        for n in np.unique(nearest):
            if n not in copies:
                copies[n] = material.copy()
                copies[n].name = f"{material.name} #{bytes(round(255 * v) for v in swatches[n]).hex()}"
                copies[n].diffuse_color[:3] = swatches[n] ** _GAMMA * factor
            slots[faces[nearest == n]] = len(mesh.materials)
            mesh.materials.append(copies[n])
        mesh.polygons.foreach_set("material_index", slots)


def _read(items: Any, name: str, kind: type, width: int = 1) -> np.ndarray:
    values = np.empty(len(items) * width, kind)
    items.foreach_get(name, values)
    return values


def _pixels(image: Any) -> np.ndarray:
    small = image.copy()
    width, height = (max(min(side, _PIXELS), 1) for side in image.size)
    small.scale(width, height)
    pixels = np.empty(width * height * 4, np.float32)
    small.pixels.foreach_get(pixels)
    bpy.data.images.remove(small)
    return pixels.reshape(height, width, 4).clip(0, 1)


def _face_colours(mesh: Any, faces: np.ndarray, pixels: np.ndarray) -> np.ndarray:
    """From four points inside each triangle. What is see-through hardly counts."""
    uv = np.nan_to_num(_read(mesh.uv_layers[0].uv, "vector", np.float32, 2)).reshape(-1, 2)
    corners = uv[_read(mesh.polygons, "loop_start", np.int32)[faces, None] + np.arange(3)]
    middles = corners.mean(axis=1, keepdims=True)
    size = np.array(pixels.shape[1::-1])
    at = np.floor(np.hstack([middles, (corners + middles) / 2]) * size).astype(np.int64) % size
    samples = pixels[at[..., 1], at[..., 0]]
    weights = samples[..., 3:] + 1e-3
    return (samples[..., :3] * weights).sum(axis=1) / weights.sum(axis=1)


def _nearest(colours: np.ndarray, swatches: np.ndarray) -> np.ndarray:
    return ((swatches**2).sum(axis=1) - 2 * colours @ swatches.T).argmin(axis=1)


def _swatches(colours: np.ndarray) -> np.ndarray:
    """Each is the colour least like those before it, then moved to the mean of its own."""
    colours = np.unique(np.rint(colours * 63) / 63, axis=0)
    chosen, gaps = [], np.full(len(colours), np.inf)
    while len(chosen) < MOST and gaps.max() > _ALIKE:
        chosen.append(colours[gaps.argmax()])
        gaps = np.minimum(gaps, np.linalg.norm(colours - chosen[-1], axis=1))
    nearest = _nearest(colours, np.array(chosen))
    return np.array([colours[nearest == n].mean(axis=0) for n in np.unique(nearest)])
