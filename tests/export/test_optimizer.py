"""Geometry, clips and the process itself. three.js and Playset's reader say what came out."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from playset.addon.core.findings import Refusal
from playset.addon.core.glb import to_glb
from playset.addon.core.model import Clip, Mesh, Model, Node, Skin, Track
from playset.addon.core.pose import Surface
from playset.addon.export.optimizer import Optimizer
from playset.addon.export.readback import read_back
from playset.addon.slots.gltf import read_gltf
from support import models, web
from support.glb_files import document, everything, rewrite

MODES = ["quantize", "meshopt", "none"]
LOSSY = MODES[:2]


def farthest(points, others):
    """How far any of the points is, along any axis, from the nearest of the others."""
    return np.abs(points[:, None] - others).max(axis=2).min(axis=1).max()


@pytest.mark.parametrize("mode", MODES)
def test_everything_survives(export, decoded, mode):
    model = everything()
    source, target = export(model, mode)
    assert web.validate([source, target, decoded(target)]) == {}  # it does not look inside meshopt data
    assert read_back(source, target) == []
    loaded = web.load_in_three([target], decoder=mode == "meshopt")[target]
    web.assert_three_agrees(loaded, model, 1e-5 if mode == "none" else 0.003)
    assert loaded["morphs"] == {"face": ["smile", "rest"]}
    assert loaded["clips"]["smile"]["bounds"][-1][1][1] == pytest.approx(4.25, abs=1e-3)
    assert loaded["geometries"] == 3
    before, after = document(source), document(target)
    for key in ("asset", "materials"):
        assert after[key] == before[key]
    assert [mesh.get("extras") for mesh in after["meshes"]] == [m.get("extras") for m in before["meshes"]]
    assert {"ACME_materials_fur", "KHR_materials_clearcoat"} <= set(after["extensionsUsed"])


@pytest.mark.parametrize("mode", MODES)
def test_every_triangle_keeps_its_corners_winding_normals_and_uvs(export, decoded, mode):
    def triangles(model):
        """A row for each triangle, starting from each of its corners."""
        surface = Surface(model)
        tables = [piece.primitive.attributes for piece in surface.pieces]
        others = [np.vstack([table[name] for table in tables]) for name in ("NORMAL", "TEXCOORD_0")]
        corners = np.hstack([surface.at(model.clip("run"), 0.3), *others])[surface.triangles]
        return np.vstack([np.roll(corners, turn, axis=1).reshape(len(corners), -1) for turn in range(3)])

    model = models.biped()
    # These two share their indices, normals and UVs in the plain file.
    model.nodes += models.objects(a=models.box((1, 2, 3), cuts=3), b=models.box((3, 1, 2), cuts=3)).nodes
    before, after = triangles(model), triangles(read_gltf(decoded(export(model, mode)[1])).model)
    assert len(after) == len(before) and farthest(before, after) < 0.01


def test_each_mode_is_smaller_and_asks_only_for_what_it_uses(export):
    files = [export(everything(), mode)[1] for mode in ("none", "quantize", "meshopt")]
    plain, quantized, packed = (file.stat().st_size for file in files)
    assert packed < 0.7 * quantized and quantized < 0.75 * plain
    assert [document(file).get("extensionsRequired") for file in files] == [
        None,
        ["EXT_texture_webp", "KHR_mesh_quantization"],
        ["EXT_meshopt_compression", "EXT_texture_webp", "KHR_mesh_quantization"],
    ]


@pytest.mark.parametrize("mode", LOSSY)
@pytest.mark.parametrize(("size", "away", "scale"), [(52.6, 0, 1), (900, 0, 1), (5, 300, 1), (0.526, 0, 100)])
def test_small_parts_of_a_large_mesh_keep_their_place(export, decoded, mode, size, away, scale):
    rng = np.random.default_rng(1)
    studs = [models.box([0.02 / scale] * 3, rng.uniform(-0.5, 0.5, 3) * size + away) for _ in range(12)]
    model = models.objects(level=models.join([models.box((size, size / 50, size), [away] * 3), *studs]))
    model.nodes[0].scale = np.full(3, scale)
    result = read_gltf(decoded(export(model, mode)[1])).model
    assert (
        farthest(Surface(model).at(), Surface(result).at()) < {"quantize": 0.00055, "meshopt": 0.00105}[mode]
    )


@pytest.mark.parametrize("mode", LOSSY)
def test_a_tiny_model_keeps_its_shape(export, decoded, mode):
    model = models.crate((0.00123, 0.00234, 0.00345), cuts=7)
    result = read_gltf(decoded(export(model, mode)[1])).model
    assert farthest(Surface(model).at(), Surface(result).at()) < 0.00345 / 8000


@pytest.mark.parametrize("mode", LOSSY)
@pytest.mark.parametrize(("repeats", "tiling"), [(1, 1), (300, 1), (-7, 1), (1, 200)])
def test_uvs_stay_within_a_fraction_of_a_texel(export, decoded, mode, repeats, tiling):
    paint = models.material(pixels=np.zeros((256, 256, 3)))
    use = paint.json["pbrMetallicRoughness"]["baseColorTexture"]
    use["extensions"] = {"KHR_texture_transform": {"scale": [tiling, tiling]}}
    model = models.crate(paint=paint, cuts=3)
    uvs = model.primitives[0].attributes["TEXCOORD_0"]
    uvs[:] = np.random.default_rng(2).random(uvs.shape) * repeats
    result = read_gltf(decoded(export(model, mode)[1])).model
    assert farthest(uvs, result.primitives[0].attributes["TEXCOORD_0"]) * 256 * tiling <= 1 / 8


@pytest.mark.parametrize("mode", LOSSY)
@pytest.mark.parametrize(("width", "height"), [(32, 2), (24, 3)])
def test_uvs_stay_in_the_middle_of_a_palettes_texels(export, decoded, mode, width, height):
    model = models.crate(paint=models.material(pixels=np.zeros((height, width, 3))))
    uvs = model.primitives[0].attributes["TEXCOORD_0"]
    uvs[:] = (np.arange(24)[:, None] % (width, height) + 0.5) / (width, height)
    found = read_gltf(decoded(export(model, mode)[1])).model.primitives[0].attributes["TEXCOORD_0"]
    assert farthest(uvs * (width, height), found * (width, height)) < 1 / 255


@pytest.mark.parametrize("mode", LOSSY)
def test_dark_vertex_colours_do_not_band(export, decoded, mode):
    model = models.crate()
    dark = np.linspace(0, 0.01, 24 * 3, dtype=np.float32).reshape(24, 3)
    model.primitives[0].attributes["COLOR_0"] = dark
    result = read_gltf(decoded(export(model, mode)[1])).model
    assert farthest(dark, result.primitives[0].attributes["COLOR_0"][:, :3]) < 1e-4


@pytest.mark.parametrize("mode", LOSSY)
def test_a_mesh_shown_with_two_skins_and_eight_influences(export, mode):
    model = models.biped(cuts=2)
    body = model.node("body")
    attributes = body.mesh.primitives[0].attributes
    attributes["JOINTS_1"], attributes["WEIGHTS_1"] = (
        np.zeros_like(attributes[name]) for name in ("JOINTS_0", "WEIGHTS_0")
    )
    binds = body.skin.inverse_binds.copy()
    binds[:, 0, 3] += 3
    model.nodes.append(Node("twin", mesh=body.mesh, skin=Skin(body.skin.joints, binds)))
    source, target = export(model, mode)
    assert web.validate([target]) == {}
    assert read_back(source, target) == []
    web.assert_three_agrees(web.load_in_three([target], decoder=True)[target], model, 0.003)


def test_a_still_track_stays_only_if_another_clip_moves_its_node(export):
    model = models.biped()
    times = np.linspace(0, 2, 30)
    model.clip("idle").tracks += [
        Track(model.node(name), "rotation", times, np.tile([0, 0, 0, 1.0], (30, 1)))
        for name in ("arm.R", "neck")
    ]
    idle = read_gltf(export(model)[1]).model.clip("idle")
    assert {track.node.name: len(track.times) for track in idle.tracks} == {
        "head": 25,
        "arm.L": 25,
        "arm.R": 1,
    }


def test_blended_triangles_keep_their_order(export):
    model = models.crate(paint=models.material(alphaMode="BLEND"), cuts=4)
    np.random.default_rng(3).shuffle(model.primitives[0].triangles)
    before, after = Surface(model), Surface(read_gltf(export(model)[1]).model)
    np.testing.assert_allclose(after.at()[after.triangles], before.at()[before.triangles], atol=1e-4)


@pytest.mark.parametrize("mode", MODES)
def test_odd_but_valid_models(export, mode):
    point = models.box((0, 0, 0))
    empty = Node("empty", extras=7)
    hidden = models.crate(cuts=8)
    hidden.nodes[0].scale = np.zeros(3)
    pose = Clip("pose", [Track(empty, "translation", np.zeros(1), np.ones((1, 3)))])
    for model in (Model([empty]), Model([empty], [pose]), Model([Node("", mesh=Mesh("", [point]))]), hidden):
        source, target = export(model, mode)
        assert web.validate([target]) == {}
        assert read_back(source, target) == []


def test_bytes_do_not_depend_on_the_batch_or_on_threads(export, tmp_path):
    jobs = [(*export(everything(), mode, size), mode, size) for mode in MODES for size in (None, 4)]
    with Optimizer() as fresh, ThreadPoolExecutor(3) as threads:

        def again(job):
            source, target, mode, size = job
            fresh.optimize(source, tmp_path / "again" / target.name, mode, size)
            return (tmp_path / "again" / target.name).read_bytes() == target.read_bytes()

        assert all(threads.map(again, reversed(jobs)))


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda data: b"", "not a GLB"),
        (lambda data: data[:-100], "cut off"),
        (lambda data: data.replace(b"\x89PNG", b"junk"), 'image "paint" cannot be read'),
    ],
)
def test_a_bad_file_is_refused_and_harms_nothing(optimizer, export, tmp_path, damage, cause):
    source, target = export(everything())
    good, earlier = source.read_bytes(), target.read_bytes()
    source.write_bytes(damage(good))
    with pytest.raises(Refusal, match=f"{source.name}.*{cause}"):
        optimizer.optimize(source, target, "quantize", None)
    assert target.read_bytes() == earlier
    assert set(tmp_path.iterdir()) == {source, target}
    assert export(everything())[1].read_bytes() == earlier


def test_the_batch_outlives_a_crash_but_not_a_kill(export):
    source, target = export(models.crate())
    with Optimizer() as own:
        own._process.kill()
        with pytest.raises(Refusal, match=r"Node\.js ended"):
            own.optimize(source, target, "none", None)
        own.optimize(source, target, "none", None)
        assert "extensionsRequired" not in document(target)
        own.kill()
        with pytest.raises(Refusal, match="stopped"):
            own.optimize(source, target, "none", None)


@pytest.mark.parametrize("compression", ["draco", "meshopt"])
def test_decoding_loses_nothing(export, decoded, tmp_path, compression):
    model = models.biped(cuts=3)
    source, packed = export(model, "meshopt")
    if compression == "draco":
        web.compress_with_draco(source, packed)
    marked = document(packed)
    assert any(compression in name for name in marked["extensionsRequired"])
    marked["extensionsUsed"].append("ACME_physics")
    marked["nodes"][0] |= {"extensions": {"ACME_physics": {"mass": 2}}, "extras": [1, "two"]}
    rewrite(packed, marked)

    plain = decoded(packed)
    found = document(plain)
    assert compression not in str(found)
    assert found["nodes"] == marked["nodes"] and "ACME_physics" in found["extensionsUsed"]
    assert web.validate([plain]) == {}
    web.assert_three_agrees(web.load_in_three([plain])[plain], model, 0.003)


def test_damaged_draco_is_refused(optimizer, tmp_path):
    source, packed = tmp_path / "plain.glb", tmp_path / "packed.glb"
    source.write_bytes(to_glb(models.crate()))
    web.compress_with_draco(source, packed)
    packed.write_bytes(packed.read_bytes().replace(b"DRACO", b"xxxxx"))
    with pytest.raises(Refusal, match=r"Could not decode packed\.glb"):
        optimizer.decode(packed, tmp_path / "out.glb")
