"""Clay comes out closed, outward and on its own surface."""

import numpy as np
import pytest
from playset.addon.modelling.clay import blob, limb

CAPSULE = limb([(0, -1, 0), (0, 1, 0)], 1)
FORMS = {
    "turned ellipsoid": (blob((1, 2, 3), (1, 1.5, 2), turn=(20, 30, 40)), 4 * np.pi),
    "capsule": (CAPSULE, 10 * np.pi / 3),
    "half capsule": (CAPSULE.keep(lambda p: p[:, 1], 0.1), 5 * np.pi / 3),
    "mirrored": (blob((2, 0, 0), 1).mirror(), 8 * np.pi / 3),
    "grown": (blob((0, 0, 0), 0.5).grow(0.5), 4 * np.pi / 3),
}


@pytest.mark.parametrize("name", FORMS)
def test_form(name):
    clay, volume = FORMS[name]
    shape = clay.shape(0.13)
    a, b, c = shape.points[shape.triangles.T]
    assert (a * np.cross(b, c)).sum() / 6 == pytest.approx(volume, rel=0.02)
    assert np.abs(clay(shape.points)).max() < 0.01
    edges = np.column_stack([shape.triangles.ravel(), shape.triangles[:, [1, 2, 0]].ravel()])
    assert sorted(edges.tolist()) == sorted(edges[:, ::-1].tolist())


def test_blending_fills_the_crease():
    left, right, crease = blob((-0.8, 0, 0), 1), blob((0.8, 0, 0), 1), np.array([(0, 0.65, 0)])
    assert left.add(right, 0)(crease) > 0 > left.add(right, 0.3)(crease)
