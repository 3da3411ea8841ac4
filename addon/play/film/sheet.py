"""A model sheet: three views, the silhouettes, and a strip of each clip."""

import math
from collections.abc import Generator
from pathlib import Path
from typing import Any

import bpy
import numpy as np
from mathutils import Matrix

from ...core import compat, measure, raster
from ...core.model import Clip
from ...core.pose import Surface
from ...export.thumbnail import ground_shade
from ...slots.blender.library import FPS
from ...slots.blender.opening import empty_file
from ...slots.gltf import read_gltf
from ..hud.canvas import overlay, paint
from ..hud.shapes import Box, Image, Text, rgb
from .exposure import expose, use_cycles

WIDTH = 1600  # the layout's own pixels; any other width scales it
MARGIN, GAP, HEADER, CAPTION = 40, 16, 124, 44
SILHOUETTE, SILHOUETTE_PANEL = 64, 128
POSES = 7  # in a strip
VIEWS = {"Front": (0.0, 5.0), "Side": (90.0, 5.0), "Three-quarter": (38.0, 20.0)}  # yaw and pitch
STRIP_VIEW = 52.0, 12.0
PAPER, PANEL, INK, FAINT = rgb("#f8f5ee"), rgb("#e4e1da"), rgb("#25302f"), rgb("#68716f")
_TO_BLENDER = np.array([[1, 0, 0], [0, 0, -1], [0, 1, 0]])
# Lights go round with the camera: yaw from it, pitch, strength, colour and softness in degrees.
_LIGHTS = (
    (-38, 48, 2.5, (1.0, 0.93, 0.82), 22),
    (135, 40, 1.2, (0.8, 0.9, 1.0), 50),
)
_SKY = 0.6, 0.62, 0.67, 1.0


def model_sheet(
    title: str, glb: Path, blend: Path, silhouettes: list[str], width: int, scratch: Path
) -> Generator[float, None, np.ndarray]:
    """Yields its progress."""
    surface = Surface(read_gltf(glb).model)
    model, standing, scale = surface.model, measure.standing(surface), width / WIDTH
    large = (WIDTH - 2 * MARGIN - SILHOUETTE_PANEL - len(VIEWS) * GAP) / len(VIEWS)
    small = (WIDTH - 2 * MARGIN) / POSES
    height = HEADER + large + len(model.clips) * (CAPTION + GAP + small) + MARGIN
    page = _Page(width, round(height * scale), scale)
    low, high = measure.bounds(standing)
    extent = " × ".join(f"{side:.3g}" for side in high - low)
    page.write(MARGIN, 66, title, 36, bold=1.2)
    page.write(MARGIN, 100, f"{extent} m   ·   {len(surface.triangles):,} triangles", 19, FAINT)

    studio = _Studio(surface, blend, measure.standing_clip(model), scratch)
    reach = max(_framing(standing, *view)[1] for view in VIEWS.values())  # so that all are to one scale
    for column, (name, view) in enumerate(VIEWS.items()):
        x = MARGIN + column * (large + GAP)
        page.panel(x, HEADER, large, large)
        page.lay(x, HEADER, studio.shoot(view, _framing(standing, *view)[0], reach, round(large * scale)))
        page.write(x + 18, HEADER + 32, name, 17, FAINT)
        yield (column + 1) / len(VIEWS) / (1 + len(model.clips))

    x = WIDTH - MARGIN - SILHOUETTE_PANEL
    page.panel(x, HEADER, SILHOUETTE_PANEL, large, rgb("#ffffff"))
    page.write(x + 18, HEADER + 32, f"{SILHOUETTE} px", 17, FAINT)
    for row, path in enumerate(silhouettes):
        side = SILHOUETTE * min(1.0, scale * 1.6)  # their own size, for as long as that fits
        middle = HEADER + CAPTION + (row + 0.5) * (large - CAPTION - GAP) / len(silhouettes)
        left, top = (x + SILHOUETTE_PANEL / 2) * scale - side / 2, middle * scale - side / 2
        paint(page.picture, [Image(left, top, side, side, path)])

    for row, clip in enumerate(model.clips):
        y = HEADER + large + GAP + row * (CAPTION + GAP + small)
        page.panel(MARGIN, y, WIDTH - 2 * MARGIN, CAPTION + small)
        page.write(MARGIN + 18, y + 32, f"{clip.name}   ·   {clip.duration:.2f} s", 17, FAINT)
        times = np.arange(POSES) * clip.duration / POSES
        centre, reach = _framing(surface.through(clip, times, surface.thinned()).reshape(-1, 3), *STRIP_VIEW)
        studio = _Studio(surface, blend, clip, scratch)  # or what one clip moved would stay so in the next
        for column, time in enumerate(times):
            pose = studio.shoot(STRIP_VIEW, centre, reach, round(small * scale), time)
            page.lay(MARGIN + column * small, y + CAPTION - GAP / 2, pose)
            yield (row + 1 + (column + 1) / POSES) / (1 + len(model.clips))
    return page.picture


def _framing(points: np.ndarray, yaw: float, pitch: float) -> tuple[np.ndarray, float]:
    """The middle of the points as seen from there, and the side of a square that holds them."""
    axes = raster.view_axes(yaw, pitch)
    below = points * (1, 0, 1) + (0, points[:, 1].min(), 0)  # where its shade lies
    low, high = measure.bounds(np.vstack([points, below]) @ axes.T)
    return (low + high) / 2 @ axes, float((high - low)[:2].max()) * 1.18


class _Page:
    def __init__(self, width: int, height: int, scale: float) -> None:
        self.picture, self._scale = np.zeros((height, width, 3), np.uint8), scale
        self.picture[:] = np.round(np.array(PAPER[:3]) * 255)

    def panel(self, x: float, y: float, width: float, height: float, colour: Any = PANEL) -> None:
        k = self._scale
        paint(self.picture, [Box(x * k, y * k, width * k, height * k, 16 * k, colour)])

    def write(self, x: float, y: float, text: str, size: float, colour: Any = INK, bold: float = 0.0) -> None:
        k = self._scale
        paint(self.picture, [Text(x * k, y * k, text, size * k, colour, bold * k)])

    def lay(self, x: float, y: float, layers: tuple[np.ndarray, ...]) -> None:
        for layer in layers:
            overlay(self.picture, round(x * self._scale), round(y * self._scale), layer)


class _Studio:
    """The model alone in a new file, playing one clip."""

    def __init__(self, surface: Surface, blend: Path, clip: Clip | None, scratch: Path) -> None:
        empty_file()
        self._surface, self._clip, self._scratch = surface, clip, scratch
        low, high = measure.bounds(measure.standing(surface))
        self._floor, self._size = low[1], float(np.linalg.norm(high - low))
        self._scene: Any = bpy.context.scene
        scene = self._scene
        with bpy.data.libraries.load(str(blend)) as (stored, loaded):  # pyright: ignore[reportGeneralTypeIssues]
            loaded.collections = stored.collections
        scene.collection.children.link(loaded.collections[0])
        for owner in (*bpy.data.objects, *bpy.data.shape_keys):
            if data := owner.animation_data:
                data.action = None
                for track in data.nla_tracks:
                    track.mute = not clip or track.name != clip.name
        scene.camera = self._add(bpy.data.cameras.new("Camera"))
        scene.camera.data.type = "ORTHO"
        self._suns = [self._add(bpy.data.lights.new("Sun", "SUN")) for _ in _LIGHTS]
        for sun, (_, _, strength, colour, softness) in zip(self._suns, _LIGHTS, strict=True):
            sun.data.energy, sun.data.color, sun.data.angle = strength, colour, math.radians(softness)
        scene.world = bpy.data.worlds.new("Sky")
        next(n for n in compat.node_tree(scene.world).nodes if n.type == "BACKGROUND").inputs[
            0
        ].default_value = _SKY
        scene.render.film_transparent, scene.view_settings.view_transform = True, "Khronos PBR Neutral"
        use_cycles(scene)

    def _add(self, data: Any) -> Any:
        thing = bpy.data.objects.new(data.name, data)
        self._scene.collection.objects.link(thing)
        return thing

    def shoot(
        self, view: tuple[float, float], centre: np.ndarray, reach: float, pixels: int, time: float = 0.0
    ) -> tuple[np.ndarray, np.ndarray]:
        """The shade on the ground, and the model."""
        below = self._surface.at(self._clip, time) * (1, 0, 1) + (0, self._floor, 0)
        ground = (below - centre) @ raster.view_axes(*view).T * (1, -1, -1) * pixels / reach + pixels / 2
        shade = np.zeros((pixels, pixels, 4), np.float32)
        shade[..., 3] = 255 * ground_shade(ground.astype(np.float32), self._surface.triangles, pixels)
        scene, away = self._scene, 2 * max(reach, self._size)
        scene.frame_set(int(time * FPS), subframe=time * FPS % 1)
        scene.camera.matrix_world = _facing(*view, centre + raster.view_axes(*view)[2] * away * 5)
        lens = scene.camera.data
        lens.ortho_scale, lens.clip_start, lens.clip_end = reach, away / 100, away * 10
        for sun, (yaw, pitch, *_) in zip(self._suns, _LIGHTS, strict=True):
            sun.matrix_world = _facing(view[0] + yaw, pitch, centre)
        return shade, expose(scene, pixels, pixels, self._scratch)


def _facing(yaw: float, pitch: float, place: np.ndarray) -> Matrix:
    matrix = np.eye(4)
    matrix[:3] = _TO_BLENDER @ np.column_stack([*raster.view_axes(yaw, pitch), place])
    return Matrix(matrix.tolist())
