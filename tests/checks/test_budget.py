import struct

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from playset.addon.checks.run import run_checks
from playset.addon.core.images import image_size
from playset.addon.core.model import Model, Node, Primitive
from playset.addon.slots.spec import Silhouette, Spec
from support.findings import findings, only
from support.models import biped, box, crate, join, material, objects


def test_triangles_count_as_drawn():
    model = crate()
    assert findings(model, triangles=12) == []
    model.nodes.append(Node("copy", mesh=model.meshes[0]))
    finding = only("budget.triangles", model, triangles=12)
    assert (finding.level, finding.measured, finding.limit) == ("error", 24, 12)


def test_materials():
    model = objects(a=box(paint=material()), b=box(paint=material()))
    assert findings(model, materials=2) == []
    assert only("budget.materials", model, materials=1).level == "error"


def test_textures():
    model = crate(paint=material(pixels=np.zeros((8, 32, 3))))
    assert findings(model, texture=32) == []
    large = only("budget.texture", model, texture=16)
    assert (large.level, large.measured) == ("note", 32)
    (missing,) = run_checks(model, Spec("hero"), ["skin.png", "skin.png"]).findings
    assert (missing.check, missing.level, missing.measured) == ("texture.missing", "error", 1)
    model.images[0].data = b"not a picture"
    only("texture.unreadable", model)


@pytest.mark.parametrize(
    ("kind", "alpha", "quality"),
    [("PNG", True, 90), ("JPEG", False, 90), ("WEBP", False, 80), ("WEBP", True, 80), ("WEBP", False, 100)],
)
def test_image_sizes_come_from_the_header(tmp_path, kind, alpha, quality):
    import bpy

    image = bpy.data.images.new("sample", 300, 70, alpha=alpha)
    image.generated_color = (1, 0, 0, 0.5 if alpha else 1)
    image.file_format = kind
    image.save(filepath=str(tmp_path / "sample"), quality=quality)
    bpy.data.images.remove(image)
    data = (tmp_path / "sample").read_bytes()
    assert image_size(data) == (300, 70)
    assert {image_size(data[:end]) for end in range(400)} == {None, (300, 70)}


def test_a_jpegs_own_thumbnail_is_not_its_size():
    def frame(width, height):
        return b"\xff\xc2" + struct.pack(">HBHH", 7, 8, height, width)

    exif = b"\xff\xe1" + struct.pack(">H", 11) + frame(16, 9)
    assert image_size(b"\xff\xd8" + exif + b"\xff" + frame(1600, 900)) == (1600, 900)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("bad", [np.nan, np.inf])
@pytest.mark.parametrize(
    "array",
    [
        lambda model: model.primitives[0].attributes["POSITION"],
        lambda model: model.primitives[0].attributes["WEIGHTS_0"],
        lambda model: model.primitives[0].attributes["NORMAL"],
        lambda model: model.node("hips").scale,
        lambda model: model.skins[0].inverse_binds,
        lambda model: model.clip("idle").tracks[0].values,
        lambda model: model.clip("run").tracks[0].times,
    ],
)
def test_nan_is_an_error_and_the_other_checks_go_on(array, bad):
    model = biped()
    array(model).flat[0] = bad
    found = findings(model, height=1.8, lane=2, clips=("idle", "run"), triangles=10)
    assert [(f.check, f.level) for f in found] == [("mesh.nan", "error"), ("budget.triangles", "error")]


def test_a_model_with_no_triangles():
    only("mesh.empty", Model([Node("empty")]))


def test_degenerate_faces():
    model = crate(cuts=4)
    primitive = model.primitives[0]
    primitive.triangles = np.vstack([primitive.triangles, [[0, 0, 1], [0, 1, 2]]])  # a point twice; a line
    few = only("mesh.degenerate", model)
    assert (few.level, few.measured) == ("note", 2)
    primitive.triangles = np.vstack([primitive.triangles, [[0, 0, 1]] * 20])
    assert only("mesh.degenerate", model).level == "warning"


@pytest.mark.parametrize("flipped", [1, 30, 48])
def test_inside_out_faces_are_counted(flipped):
    model = objects(pair=join([box(cuts=2, paint=material()), box(centre=(5, 0, 0))]))
    triangles = model.primitives[0].triangles
    triangles[:flipped] = triangles[:flipped, ::-1].copy()
    finding = only("mesh.inside_out", model)
    assert (finding.level, finding.measured) == ("warning", flipped)
    model.materials[0].json["doubleSided"] = True
    assert only("mesh.inside_out", model).level == "note"


def test_mirrored_open_and_two_faced_meshes_are_not_inside_out():
    cup, card = box(), box()
    cup.triangles = cup.triangles[2:, ::-1]
    card.triangles = np.vstack([card.triangles[:2], card.triangles[:2, ::-1]])
    model = objects(mirrored=box(), cup=cup, card=card, touching=join([box(), box(centre=(1, 0, 0))]))
    model.node("mirrored").scale[0] = -1
    assert findings(model) == []


@pytest.mark.filterwarnings("error")
@settings(max_examples=40, deadline=None, derandomize=True)
@given(st.integers(0, 10_000), st.integers(1, 8), st.sampled_from([0, 1e-6, 1, 1e6]))
def test_any_heap_of_triangles_is_checked(seed, count, scale):
    random = np.random.default_rng(seed)
    points = (random.integers(0, 3, (count, 3)) * scale).astype(np.float32)
    heap = Primitive({"POSITION": points}, random.integers(0, count, (count, 3)).astype(np.uint32))
    hollow = Primitive({"POSITION": points[:0]}, heap.triangles[:0])
    limits = Silhouette(fill=(0, 1), masses=(0, 999), gaps=(0, 999))
    found = findings(objects(heap=heap, hollow=hollow), silhouette=limits, lane=1e8)
    assert {finding.check for finding in found} <= {"mesh.degenerate", "mesh.inside_out"}
