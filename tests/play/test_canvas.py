"""The canvas paints what the shapes say, where they say it."""

import math

import bpy
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from playset.addon.core.png import to_png
from playset.addon.play.hud.canvas import paint, read_image
from playset.addon.play.hud.shapes import Arc, Box, Image, Line, Text, Triangle

WHITE = (1.0, 1.0, 1.0, 1.0)


def cover(*shapes, width=100, height=100):
    return paint(np.zeros((height, width, 3), np.uint8), shapes)[..., 0] / 255


def extent(picture):
    rows, columns = np.nonzero(picture > 0.5)
    return columns.min(), rows.min(), columns.max() + 1, rows.max() + 1


@pytest.mark.parametrize(
    ("shape", "area"),
    [
        (Box(10.3, 20.6, 40, 30, 0, WHITE), 1200),
        (Box(10, 10, 40, 40, 99, WHITE), math.pi * 400),
        (Box(10, 10, 40, 40, 99, WHITE, stroke=4), math.pi * (400 - 256)),
        (Line((20, 20), (50, 60), 6, WHITE), 300 + math.pi * 9),
        (Line((20, 20), (20, 20), 12, WHITE), math.pi * 36),
        (Arc((50, 50), 30, 0.9, 0.25, 6, WHITE), math.pi * 15 * 6 + math.pi * 9),
        (Arc((50, 50), 30, 0, 1, 6, WHITE), math.tau * 30 * 6),
        (Triangle((10, 10), (70, 10), (10, 90), WHITE), 2400),
        (Triangle((10, 10), (10, 90), (70, 10), WHITE, grow=3), 2400 + 240 * 3 + math.pi * 9),
    ],
)
def test_a_shape_covers_its_area(shape, area):
    assert cover(shape).sum() == pytest.approx(area, rel=0.01)


def test_an_arc_runs_clockwise_from_the_top():
    assert extent(cover(Arc((50, 50), 30, 0, 0.25, 4, WHITE))) == (48, 18, 82, 52)


def test_a_soft_edge_fades_evenly():
    row = cover(Box(30, 0, 60, 100, 0, WHITE, soft=10))[50]
    assert (row[19], row[40]) == (0, 1)
    assert row[29] + row[30] == pytest.approx(1, abs=0.01)


def test_later_shapes_lie_over_earlier_ones():
    shapes = Box(0, 0, 4, 4, 0, (1, 0, 0, 1)), Box(0, 0, 4, 4, 0, (0, 0, 1, 0.2))
    assert paint(np.zeros((4, 4, 3), np.uint8), shapes)[2, 2].tolist() == [204, 0, 51]


@given(st.integers(-150, 150), st.integers(-150, 150))
def test_a_shape_is_cut_off_at_the_edge_and_not_moved(x, y):
    def shapes(x, y):
        return (
            Box(x, y, 40, 30, 9, WHITE, 3),
            Text(x, y, "Ag", 30, WHITE),
            Line((x, y), (x - 9, y + 40), 5, WHITE),
        )

    whole = cover(*shapes(x + 200, y + 200), width=400, height=400)
    assert np.abs(cover(*shapes(x, y)) - whole[200:300, 200:300]).max() < 0.01


@pytest.mark.parametrize("text", ["Hamburg AVATAR 12,345 ×5", "阿猛 橘拳", "スコアカード", "점수 카드"])
def test_text_is_as_blender_draws_it(text, tmp_path):
    import blf  # the module exists only once bpy is loaded

    ours = cover(Text(10, 70, text, 48, WHITE), width=700)
    blf.size(0, 48)
    assert extent(ours)[2] - 10 == pytest.approx(blf.dimensions(0, text)[0], abs=6)
    if bpy.app.version >= (4, 5):
        import imbuf

        with blf.bind_imbuf(0, buffer := imbuf.new((700, 100))):
            blf.color(0, *WHITE)
            blf.position(0, 10, 30, 0)
            blf.draw_buffer(0, text)
        imbuf.write(buffer, filepath=str(tmp_path / "blf.png"))
        theirs = read_image(str(tmp_path / "blf.png"))[..., 3] / 255
        assert np.minimum(ours, theirs).sum() / np.maximum(ours, theirs).sum() > 0.7


def test_bold_reaches_right_and_up_and_squeeze_narrows():
    left, top, right, bottom = extent(cover(Text(0, 80, "H", 80, WHITE)))
    assert extent(cover(Text(0, 80, "H", 80, WHITE, bold=8))) == (left, top - 4, right + 8, bottom)
    assert extent(cover(Text(0, 80, "H", 80, WHITE, squeeze=0.5)))[2] == pytest.approx(right / 2, abs=1)


def test_blank_text_paints_nothing():
    assert not cover(Text(9, 50, "", 20, WHITE), Text(9, 50, "  ", 20, WHITE)).any()


def test_an_image_stands_upright_and_its_clear_pixels_do_not_bleed(tmp_path):
    pixels = np.zeros((64, 64, 4), np.uint8)
    pixels[:31], pixels[31:] = (200, 0, 0, 255), (0, 255, 0, 0)
    (path := tmp_path / "half.png").write_bytes(to_png(pixels))
    picture = paint(np.zeros((20, 20, 3), np.uint8), [Image(5, 5, 10, 10, str(path), 0.5)])
    assert picture[6, 8].tolist() == [100, 0, 0]
    assert not picture[12:].any()
    assert not picture[..., 1].any()
