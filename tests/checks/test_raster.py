import tracemalloc

import numpy as np
from hypothesis import example, given, settings
from hypothesis import strategies as st
from playset.addon.core import raster


def brute_force(screen, triangles, size, margin=0.0):
    y, x = np.indices((size, size)) + 0.5
    depths = np.full((len(triangles), size, size), np.inf)
    for depth, corners in zip(depths, screen[triangles].astype(float), strict=True):
        shares = np.stack([x, y, 1 + 0 * x], axis=-1) @ np.linalg.inv(np.c_[corners[:, :2], np.ones(3)])
        inside = (shares >= margin).all(axis=-1)
        depth[inside] = (shares @ corners[:, 2])[inside]
    return np.where(np.isinf(depths).all(axis=0), -1, depths.argmin(axis=0)), depths.min(axis=0)


@settings(max_examples=30, deadline=None, derandomize=True)
@given(st.integers(0, 10_000))
@example(630)
def test_it_matches_brute_force(seed):
    screen = np.random.default_rng(seed).uniform(-20, 50, (18, 3)).astype(np.float32)
    triangles = np.arange(18).reshape(-1, 3)
    owner, depth = brute_force(screen, triangles, 32)
    found = raster.nearest(screen, triangles, 32)
    # A pixel's centre that lies on an edge, to within float32's rounding, may fall either way.
    clear = brute_force(screen, triangles, 32, 1e-6)[0] == brute_force(screen, triangles, 32, -1e-6)[0]
    assert clear.mean() > 0.99
    assert np.array_equal(found[0][clear], owner[clear])
    assert np.allclose(found[1][clear], depth[clear], atol=0.01)
    assert np.array_equal(raster.coverage(screen, triangles, 32), found[0] >= 0)


def test_neighbours_leave_no_crack_on_pixel_centres():
    screen = np.array([[0.5, 0.5, 0], [8.5, 0.5, 0], [8.5, 8.5, 0], [0.5, 8.5, 0]], np.float32)
    assert raster.coverage(screen, np.array([[0, 1, 2], [0, 2, 3]]), 16).sum() == 64


def test_many_huge_triangles_take_bounded_memory():
    screen = np.array([[-1e4, -1e4, 0], [1e4, -1e4, 0], [0, 1e4, 0]], np.float32)
    tracemalloc.start()
    owner, _ = raster.nearest(screen, np.tile([0, 1, 2], (150, 1)), 256)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (owner == 0).all()
    assert peak < 25e6  # one array of all ten million fragments would be 80 MB
