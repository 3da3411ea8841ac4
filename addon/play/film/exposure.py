"""Renders a scene into an array."""

from pathlib import Path
from typing import Any

import bpy
import numpy as np

_TARGA_HEADER = 18  # bytes


def expose(scene: Any, width: int, height: int, scratch: Path) -> np.ndarray:
    """uint8 sRGB, top row first; with alpha if the scene's film is transparent.

    Python cannot read a render's pixels, so they pass through the plainest file that Blender writes.
    """
    render, path = scene.render, scratch / "exposure.tga"
    wanted = {"resolution_x": width, "resolution_y": height, "resolution_percentage": 100}
    wanted |= {"filepath": str(path), "use_persistent_data": True, "dither_intensity": 0.0}
    for name, value in wanted.items():
        if getattr(render, name) != value:  # setting one has the whole scene evaluated again
            setattr(render, name, value)
    render.image_settings.file_format = "TARGA_RAW"
    render.image_settings.color_mode = "RGBA" if render.film_transparent else "RGB"
    bpy.ops.render.render(write_still=True, scene=scene.name)
    order = [2, 1, 0, 3] if render.film_transparent else [2, 1, 0]
    pixels = np.fromfile(path, np.uint8, width * height * len(order), offset=_TARGA_HEADER)
    return pixels.reshape(height, width, -1)[::-1].take(order, axis=2)


def use_cycles(scene: Any) -> None:
    """The one engine that needs no graphics driver."""
    import _cycles  # pyright: ignore[reportMissingImports]

    scene.render.engine, cycles = "CYCLES", scene.cycles
    cycles.device, cycles.max_bounces = "CPU", 3
    cycles.use_denoising = _cycles.with_openimagedenoise  # some Linux distributions leave it out
    cycles.samples = 12 if cycles.use_denoising else 48
    cycles.denoising_prefilter, cycles.denoising_quality = "NONE", "FAST"


def try_graphics(scratch: Path) -> bool:
    """Raises, or aborts the process, where Blender can draw nothing."""
    scene: Any = bpy.data.scenes.new("Trial")
    scene.camera = camera = bpy.data.objects.new("Trial", lens := bpy.data.cameras.new("Trial"))
    scene.render.engine, scene.display.render_aa = "BLENDER_WORKBENCH", "OFF"
    expose(scene, 4, 4, scratch)
    bpy.data.batch_remove([lens, camera, scene])
    return True
