"""In a real window: the viewport's painter draws what the one for pictures does."""

from pathlib import Path

import bpy
import gpu
import numpy as np

SIDE = 96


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


def compare(window, folder):
    yield
    folder, to_png = Path(folder), window.module("addon.core.png").to_png
    paint, kit = window.module("addon.play.hud.canvas").paint, window.module("addon.play.hud.shapes")
    Arc, Box, Image, Line, Text, Triangle = kit.Arc, kit.Box, kit.Image, kit.Line, kit.Text, kit.Triangle
    rgb, red = kit.rgb, kit.rgb("#e65a24")
    picture = np.full((64, 64, 4), (20, 120, 200, 255), np.uint8)
    picture[:32, :, 3] = 0
    (path := folder / "half.png").write_bytes(to_png(picture))
    painter, images = window.module("addon.play.hud.painter").Painter(), len(bpy.data.images)
    word = Text(6, 60, "4\u200a7\u200aK", 40, red, 4, 0.8)
    for shape in (
        Box(10, 20, 70, 40, 12, red),
        Box(10, 20, 70, 40, 12, red, stroke=4),
        Box(20, 20, 50, 40, 12, rgb("#000000", 0.5), soft=10),
        Line((10, 10), (80, 50), 7, red),
        Arc((48, 48), 30, 0.1, 0.65, 8, red),
        Triangle((10, 10), (80, 30), (30, 70), red, 3),
        Image(16, 16, 32, 32, str(path)),
        word,
    ):
        expected = paint(np.full((SIDE, SIDE, 3), 255, np.uint8), [shape]).astype(int)
        error = np.abs(painted(painter, [shape]) - expected).sum() / (255 - expected).sum()
        assert error < (0.3 if shape is word else 0.05), (shape, error)
    before = painted(painter, [word])
    for n in range(40):  # more than the atlas holds
        painted(painter, [Text(0, 0, f"{n} wide words", 200, red)])
    assert np.array_equal(painted(painter, [word, Image(0, 0, 9, 9, str(folder / "gone.png"))]), before)
    painter.close()
    painter.close()
    assert len(bpy.data.images) == images
