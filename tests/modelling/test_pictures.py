import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from playset.addon.core.png import to_png
from playset.addon.modelling.pictures import encoded, enlarged, over
from playset.addon.modelling.shape import ease

COUNTS, PIXELS = st.integers(1, 12), st.integers(1, 40)


def shares(pixels, count, blur, wrap):
    """Of every cell in every pixel, with none left out for being far away."""
    apart = abs((np.arange(pixels)[:, None] + 0.5) * count / pixels - np.arange(count) - 0.5)
    weights = ease((0.5 + blur - (np.minimum(apart, count - apart) if wrap else apart)) / (2 * blur))
    return weights / weights.sum(axis=1, keepdims=True)


@settings(derandomize=True, deadline=None, max_examples=200)
@example(9, 7, 301, 257, 0.7, True)  # several strips, the last one short
@given(COUNTS, COUNTS, PIXELS, PIXELS, st.floats(0.01, 3), st.booleans())
def test_enlarging_misses_no_cell_that_reaches_a_pixel(rows, columns, height, width, blur, wrap):
    cells = np.random.default_rng(0).uniform(-1, 1, (rows, columns))
    wanted = shares(height, rows, blur, wrap) @ cells @ shares(width, columns, blur, wrap).T
    assert enlarged(cells, height, width, blur, wrap) == pytest.approx(wanted, abs=1e-5)


@pytest.mark.parametrize("share", [0.25, np.linspace(0, 1, 5), np.linspace(0, 1, 20).reshape(4, 5)])
@pytest.mark.parametrize("shape", [(3,), (4, 1, 3), (4, 5, 3)])
def test_colours_and_pictures_of_any_shape_blend(shape, share):
    under, top = np.random.default_rng(0).random((2, *shape))
    wanted = under + (top - under) * np.asarray(share)[..., None]
    assert over(under, top, share) == pytest.approx(wanted, abs=1e-6)


@pytest.mark.parametrize("shape", [(1, 1, 3), (301, 257), (301, 257, 4), (2, 40_000, 3)])
def test_every_pixel_is_encoded(shape):
    levels = np.random.default_rng(0).integers(-20, 276, shape)
    assert encoded(levels / 255) == to_png(levels.clip(0, 255).astype(np.uint8), quick=True)
