"""Gathers frames and a soundtrack into an MP4, with Blender's own FFmpeg."""

from pathlib import Path
from typing import Any

import bpy
import numpy as np

from ...core import compat
from ...core.findings import Refusal


class Video:
    """Frames wait on disk as JPEG: a round's worth of plain pixels would fill gigabytes."""

    def __init__(self, folder: Path, width: int, height: int, fps: int) -> None:
        for option, name in (("codec_ffmpeg", "FFmpeg"), ("audaspace", "sound")):
            if not getattr(bpy.app.build_options, option):
                raise Refusal(f"This Blender was built without {name}, so it cannot write an MP4.")
        self._folder, self._size, self._fps = folder, (width, height), fps
        self._frames: list[Path] = []
        self._image: Any = bpy.data.images.new("Frame", width, height)
        self._image.file_format = "JPEG"
        self._pixels = np.ones((height, width, 4), np.float32)

    def add(self, picture: np.ndarray) -> None:
        np.multiply(picture[::-1], np.float32(1 / 255), out=self._pixels[..., :3])
        self._image.pixels.foreach_set(self._pixels.ravel())
        self._frames.append(self._folder / f"{len(self._frames):06}.jpg")
        self._image.save(filepath=str(self._frames[-1]), quality=97)

    def write(self, path: Path, sound: Path) -> None:
        """H.264 with AAC, which plays everywhere."""
        scene: Any = bpy.data.scenes.new("Video")
        render, ffmpeg = scene.render, scene.render.ffmpeg
        (render.resolution_x, render.resolution_y), render.fps = self._size, self._fps
        render.filepath, render.use_file_extension, render.dither_intensity = str(path), False, 0.0
        scene.view_settings.view_transform, scene.frame_end = "Standard", len(self._frames)
        strip = compat.strips(scene).new_image("Frames", str(self._frames[0]), 1, 1)
        for frame in self._frames[1:]:
            strip.elements.append(frame.name)
        compat.strips(scene).new_sound("Sound", str(sound), 2, 1)
        compat.write_video(scene)
        ffmpeg.format, ffmpeg.codec, ffmpeg.audio_codec, ffmpeg.audio_bitrate = "MPEG4", "H264", "AAC", 160
        ffmpeg.constant_rate_factor, ffmpeg.ffmpeg_preset, ffmpeg.gopsize = "MEDIUM", "GOOD", 2 * self._fps
        ffmpeg.audio_channels = "MONO"
        bpy.ops.render.render(animation=True, scene=scene.name)
