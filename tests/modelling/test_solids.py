"""Every solid is closed, wound outward and the size it was asked to be."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from playset.addon.modelling.outlines import circle, rectangle, rounded
from playset.addon.modelling.solids import ball, box, cylinder, extrude, lathe, loft, torus

ELL = [(0, 0), (2, 0), (2, 1), (1, 1), (1, 2), (0, 2)]
PI = np.pi
SOLIDS = {
    "box": (lambda: box(1, 2, 3, 0.02), 6),
    "sharp box": (lambda: box(1, 2, 3, 0), 6),
    "divided box": (lambda: box(1, 2, 3, 0.05, steps=3, cell=0.4), 6),
    "ball": (lambda: ball(1, 2, 3, sides=48), 8 * PI),
    "cushion": (lambda: ball(1, square=4, sides=48), 6.48),
    "cylinder": (lambda: cylinder(1, 2, sides=48), 2 * PI),
    "cone": (lambda: lathe([(1, 0), (0, 3)], 48), PI),
    "cone drawn downwards": (lambda: lathe([(0, 3), (1, 0)], 48), PI),
    "torus": (lambda: torus(2, 0.5, 48, 32), PI**2),
    "capsule": (lambda: loft([(0, 0, 0), (2, 0, 0)], 1, 48), 2 * PI + 4 * PI / 3),
    "spike": (lambda: loft([(0, 0, 0), (0, 3, 0)], [(1, 2), (0, 0)], 48, dome=0), 2 * PI),
    "concave": (lambda: extrude(ELL[::-1], 1, 0.03, steps=2), 3),
    "round corners": (lambda: extrude(rounded(ELL, 0.1), 1, 0.02), 3),
    "holes": (
        lambda: extrude(rectangle(5, 3), 1, 0.02, [rectangle(1, 1) + np.array([x, 0]) for x in (-1, 1)]),
        13,
    ),
    "mirrored": (lambda: box(1, 1, 1).move(x=2).mirror().turn(10, 20, 30), 2),
    "tapered": (lambda: box(1, 3, 1, 0.01).taper(0.5), 1.75),
    "bent": (lambda: box(1, 4, 1, 0.01, cell=0.2).bend(60), 4),
    "two colours": (lambda: ball(1, sides=48).paint("a").paint("b", lambda p: p[:, 1]), 4 * PI / 3),
}


def assert_solid(shape, volume):
    a, b, c = shape.points[shape.triangles.T]
    faces = np.cross(b - a, c - a)
    assert np.linalg.norm(faces, axis=1).min() > 1e-9
    assert ((faces * shape.normals[shape.triangles].sum(axis=1)).sum(axis=1) > 0).all()
    assert np.allclose(np.linalg.norm(shape.normals, axis=1), 1)
    welded = np.unique(shape.points.round(6) + 0.0, axis=0, return_inverse=True)[1].ravel()[shape.triangles]
    edges = np.column_stack([welded.ravel(), welded[:, [1, 2, 0]].ravel()])
    assert sorted(edges.tolist()) == sorted(edges[:, ::-1].tolist())
    assert (a * faces).sum() / 6 == pytest.approx(volume, rel=0.02)


@pytest.mark.parametrize("name", SOLIDS)
def test_solid(name):
    make, volume = SOLIDS[name]
    assert_solid(make(), volume)


@settings(max_examples=30, deadline=None, derandomize=True)
@given(st.lists(st.floats(2, 5), min_size=6, max_size=24), st.integers(0, 3))
def test_any_star_with_holes_extrudes(radii, count):
    outline = circle(1, len(radii)) * np.array(radii)[:, None]
    holes = [rectangle(0.5, 0.5) + centre for centre in circle(0.9, 3)[:count]]
    area = (np.array(radii) * np.roll(radii, 1)).sum() * np.sin(2 * PI / len(radii)) / 2
    assert_solid(extrude(outline, 1, holes=holes), area - count / 4)


def test_a_bevelled_box_is_cheap_and_its_faces_are_flat():
    shape = box(1, 2, 3)
    assert len(shape.triangles) == 44
    assert np.allclose(np.abs(shape.normals).max(axis=1), 1)
