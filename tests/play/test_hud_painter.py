"""The viewport's painter draws what the one for pictures does. It needs gpu.init(), from Blender 5.2."""

import subprocess
import sys
from pathlib import Path

import bpy
import gpu
import numpy as np
import pytest
from playset.addon.core.png import to_png
from playset.addon.play.hud.canvas import paint
from playset.addon.play.hud.painter import Painter
from playset.addon.play.hud.shapes import Arc, Box, Image, Line, Text, Triangle, rgb

SIDE = 96
RED = rgb("#e65a24")


def painted(painter, shapes):
    screen = gpu.types.GPUOffScreen(SIDE, SIDE)
    with screen.bind():
        target = gpu.state.active_framebuffer_get()
        target.clear(color=(1.0, 1.0, 1.0, 1.0))
        painter.draw(shapes, SIDE, SIDE)
        assert gpu.state.blend_get() == "NONE"
        pixels = target.read_color(0, 0, SIDE, SIDE, 4, 0, "UBYTE")
    screen.free()
    pixels.dimensions = SIDE * SIDE * 4
    return np.array(pixels, int).reshape(SIDE, SIDE, 4)[::-1, :, :3]


def compare(folder):
    gpu.init()
    picture = np.full((64, 64, 4), (20, 120, 200, 255), np.uint8)
    picture[:32, :, 3] = 0
    (path := folder / "half.png").write_bytes(to_png(picture))
    painter, images = Painter(), len(bpy.data.images)
    word = Text(6, 60, "4\u200a7\u200aK", 40, RED, 4, 0.8)
    for shape in (
        Box(10, 20, 70, 40, 12, RED),
        Box(10, 20, 70, 40, 12, RED, stroke=4),
        Box(20, 20, 50, 40, 12, rgb("#000000", 0.5), soft=10),
        Line((10, 10), (80, 50), 7, RED),
        Arc((48, 48), 30, 0.1, 0.65, 8, RED),
        Triangle((10, 10), (80, 30), (30, 70), RED, 3),
        Image(16, 16, 32, 32, str(path)),
        word,
    ):
        expected = paint(np.full((SIDE, SIDE, 3), 255, np.uint8), [shape]).astype(int)
        error = np.abs(painted(painter, [shape]) - expected).sum() / (255 - expected).sum()
        assert error < (0.3 if shape is word else 0.05), (shape, error)
    before = painted(painter, [word])
    for n in range(40):  # more than the atlas holds
        painted(painter, [Text(0, 0, f"{n} wide words", 200, RED)])
    assert np.array_equal(painted(painter, [word, Image(0, 0, 9, 9, str(folder / "gone.png"))]), before)
    painter.close()
    painter.close()
    assert len(bpy.data.images) == images


@pytest.mark.skipif(not hasattr(gpu, "init"), reason="this Blender cannot draw without a window")
def test_both_painters_agree(tmp_path):
    # In a process of its own, as the GPU cannot be shut down again.
    run = subprocess.run([sys.executable, __file__, tmp_path], capture_output=True, text=True, timeout=120)
    assert run.returncode == 0, run.stderr


if __name__ == "__main__":
    compare(Path(sys.argv[1]))
