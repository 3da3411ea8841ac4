"""Decimation meets the budget and keeps what makes the model itself."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from playset.addon.core import transforms
from playset.addon.core.glb import to_glb
from playset.addon.core.model import Node, Primitive
from playset.addon.core.pose import Surface
from playset.addon.slots.blender.reduce import reduced
from support import models


def normals_of(primitive):
    a, b, c = primitive.attributes["POSITION"][primitive.triangles].transpose(1, 0, 2)
    return np.cross(b - a, c - a)


def ball(cuts, flat=False):
    part = models.box(cuts=cuts)
    part.attributes["POSITION"] = part.attributes["NORMAL"] = transforms.unit(
        part.attributes["POSITION"]
    ).astype("f4")
    if flat:
        split = {name: array[part.triangles.ravel()] for name, array in part.attributes.items()}
        split["NORMAL"] = transforms.unit(normals_of(part)).repeat(3, axis=0).astype("f4")
        part = Primitive(split, np.arange(part.triangles.size, dtype=np.uint32).reshape(-1, 3))
    return models.objects(ball=part)


def test_a_box_keeps_its_hard_edges_and_uv_seams():
    (part,) = reduced(models.crate(cuts=12), 12).primitives
    whole = models.crate().primitives[0]
    rows = [np.hstack([p.attributes[name] for name in whole.attributes]).tolist() for p in (part, whole)]
    assert len(part.triangles) == 12 and sorted(rows[0]) == sorted(rows[1])


@pytest.mark.parametrize("flat", [False, True])
def test_a_ball_stays_round_and_closed(flat):
    (part,) = reduced(ball(20, flat), 500).primitives
    corners, normals = part.attributes["POSITION"][part.triangles], normals_of(part)
    assert 490 <= len(corners) <= 500
    assert np.sum(corners[:, 0] * normals) / 6 == pytest.approx(4 / 3 * np.pi, rel=0.04)
    assert np.abs(normals.sum(axis=0)).max() < 1e-4
    wanted = transforms.unit(normals)[:, None].repeat(3, axis=1) if flat else corners
    assert part.attributes["NORMAL"][part.triangles] == pytest.approx(wanted, abs=1e-3)


def test_skin_clips_and_morphs_survive_and_the_input_is_untouched():
    model = models.biped(cuts=8)
    part = model.primitives[0]
    part.targets, model.meshes[0].weights = [{"POSITION": part.attributes["POSITION"] * 0.1}], [0.0]
    before = to_glb(model)
    small = reduced(model, 300)
    assert to_glb(model) == before and to_glb(reduced(model, 300)) == to_glb(small)
    assert [n.name for n in small.nodes] == [n.name for n in model.nodes] and not {*small.nodes} & {
        *model.nodes
    }
    (part,) = small.primitives
    assert part.targets[0]["POSITION"] == pytest.approx(part.attributes["POSITION"] * 0.1)
    ours, theirs = (Surface(each).at(each.clip("run"), 0.3) for each in (small, model))
    assert np.linalg.norm(ours[:, None] - theirs, axis=2).min(axis=1).max() < 1e-5
    assert np.ptp(ours, axis=0) == pytest.approx(np.ptp(theirs, axis=0), abs=1e-4)


@given(st.integers(0, 999), st.integers(0, 150))
def test_any_tangle_ends_within_any_budget(seed, budget):
    random = np.random.default_rng(seed)
    tangle = Primitive({"POSITION": random.random((15, 3), "f4")}, random.integers(0, 15, (40, 3), np.uint32))
    model = models.objects(tangle=tangle, box=models.box(cuts=2))
    model.nodes.append(Node("again", mesh=model.meshes[1]))
    small = reduced(model, budget)
    assert small.triangle_count <= budget and small.nodes[1].mesh is small.nodes[2].mesh


def test_small_meshes_outlast_large_ones():
    model = ball(12)
    model.nodes += models.objects(eye=models.box((0.01, 0.01, 0.01))).nodes
    assert len(reduced(model, 100).node("eye").mesh.primitives[0].triangles) == 12
