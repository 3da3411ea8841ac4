"""A script for a Blender of its own: turns what selection.py wrote into a .blend that stands alone.

It reads JSON from standard input, and imports nothing of Playset's.
"""

import json
import sys
from pathlib import Path
from typing import Any

import bpy
import numpy as np


def extract(order: dict[str, Any]) -> None:
    bpy.ops.wm.open_mainfile(filepath=order["library"], load_ui=False, use_scripts=False)
    chosen = [thing for thing in bpy.data.objects if not thing.library and thing.name in order["objects"]]
    chosen += [
        thing
        for thing in bpy.data.objects
        if thing.library and [thing.name, thing.library.name] in order["linked"]
    ]
    # Whatever only a driver or a constraint brought along stays out of the new scene.
    earlier = bpy.data.scenes[:]
    scene = bpy.data.scenes.new("Model")
    for thing in chosen:
        scene.collection.objects.link(thing)
    scene.render.fps, scene.render.fps_base = order["fps"]
    scene.frame_start, scene.frame_end, scene.frame_current = order["frames"]
    scene.unit_settings.scale_length = order["unit"]
    bpy.data.window_managers[0].windows[0].scene = scene
    for other in earlier:
        bpy.data.scenes.remove(other)
    for action in bpy.data.actions:
        action.use_fake_user = action.name in order["actions"]
    bpy.data.orphans_purge(do_recursive=True)  # pyright: ignore[reportCallIssue]
    bpy.ops.object.make_local(type="ALL")

    for image in bpy.data.images[:]:
        if image.name in order["painted"]:
            _repaint(image, *order["painted"][image.name])
        elif image.source in ("FILE", "TILED") and not image.packed_file:
            _pack(image)
    bpy.ops.wm.save_as_mainfile(filepath=order["out"], compress=True, relative_remap=False)


def _pack(image: bpy.types.Image) -> None:
    try:
        image.pack()
    except RuntimeError:
        return  # its file is missing, which Check reports
    image.filepath_raw = f"//textures/{Path(image.filepath_raw).name}"


def _repaint(image: bpy.types.Image, file: str, is_float: bool) -> None:
    if image.source == "TILED":
        sys.exit(f'The tiled image "{image.name}" has unsaved paint. Save it first.')
    pixels, name = np.load(file), image.name
    height, width, channels = pixels.shape
    rgba = np.ones((height, width, 4), np.float32)
    rgba[..., : max(channels, 3)] = pixels
    settings: Any = image.colorspace_settings
    fresh: Any = bpy.data.images.new(name, width, height, alpha=True, float_buffer=is_float)
    if settings.is_data or not is_float:  # float pixels are linear already
        fresh.colorspace_settings.name = settings.name
    fresh.alpha_mode = image.alpha_mode
    fresh.pixels.foreach_set(rgba.ravel())
    fresh.pack()
    image.user_remap(fresh)
    bpy.data.images.remove(image)
    fresh.name = name


if __name__ == "__main__":
    extract(json.load(sys.stdin))
