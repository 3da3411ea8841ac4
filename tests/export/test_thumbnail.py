import numpy as np
import pytest
from playset.addon.core import texels, transforms
from playset.addon.core.model import Model, Node
from playset.addon.export.thumbnail import thumbnail
from support.models import biped, box, crate, material, objects

UNLIT = {"extensions": {"KHR_materials_unlit": {}}}
RED, GREEN, BLUE = (180, 0, 0), (0, 180, 0), (0, 0, 180)


def front(model):
    """A pixel low on the left of a crate's front."""
    return thumbnail(model, 64)[42, 16].astype(int)


def test_the_model_is_whole_and_smooth_on_a_clear_background():
    picture = thumbnail(biped(), 96)
    assert (picture.shape, picture.dtype) == ((96, 96, 4), np.uint8)
    assert not picture[[0, -1]].any()
    assert not picture[:, [0, -1]].any()
    assert np.ptp(np.nonzero(picture[..., 3] == 255)[0]) > 80
    assert {0, 64, 128, 191, 255} <= set(picture[:48, :, 3].ravel())
    assert np.array_equal(picture, thumbnail(biped(), 96))


def test_factor_texture_and_vertex_colour_multiply_in_linear_light():
    model = crate(paint=material((1, 0.5, 1, 1), [[(188, 188, 188)]], **UNLIT))  # 188 is a linear half
    model.primitives[0].attributes["COLOR_0"] = np.tile(np.float32([1, 1, 0.25]), (24, 1))
    assert front(model) == pytest.approx([188, 137, 99, 255], abs=1)


def test_textures_stand_upright_and_follow_their_transform():
    paint = material((1, 1, 1, 1), [[RED, GREEN], [BLUE, RED]], **UNLIT)
    use = paint.json["pbrMetallicRoughness"]["baseColorTexture"]
    use["index"].sampler["magFilter"] = 9728
    assert tuple(front(crate(paint=paint))[:3]) == BLUE
    use["extensions"] = {"KHR_texture_transform": {"offset": [1.5, 0], "scale": [0.5, 0.5]}}
    assert tuple(front(crate(paint=paint))[:3]) == GREEN
    use["extensions"] = {"KHR_texture_transform": {"offset": [0, 0.5], "rotation": np.pi / 2}}
    assert tuple(front(crate(paint=paint))[:3]) == GREEN


@pytest.mark.parametrize(
    ("mode", "alpha", "shown"),
    [("OPAQUE", 0, 255), ("MASK", 100, 0), ("MASK", 160, 255), ("BLEND", 128, 128)],
)
def test_alpha(mode, alpha, shown):
    model = crate(paint=material(pixels=[[(*RED, alpha)]], alphaMode=mode))
    assert thumbnail(model, 64)[24, 20, 3] == shown


def test_emission_shows_on_black():
    assert front(crate(paint=material((0, 0, 0, 1))))[:3].max() < 50
    red, green, _, _ = front(crate(paint=material((0, 0, 0, 1), emissiveFactor=[0, 0.5, 0])))
    assert green - red > 130


def test_normals_follow_the_pose_and_may_be_absent():
    turned, mirrored, bare = crate(), crate(), crate()
    turned.nodes[0].rotation = transforms.euler(y=np.pi / 2)
    mirrored.nodes[0].scale[0] = -1
    del bare.primitives[0].attributes["NORMAL"]
    for model in (turned, mirrored, bare):
        assert front(model) == pytest.approx(front(crate()), abs=2)
    skinned, flat = biped(), biped()
    del flat.primitives[0].attributes["NORMAL"]
    for model in (skinned, flat):
        model.node("hips").rotation = transforms.euler(y=2.0)
    assert np.abs(thumbnail(skinned, 64).astype(int) - thumbnail(flat, 64)).max() <= 2


def test_the_nearer_object_hides_the_farther():
    near, far = box(centre=(1.1, 0.5, 1.6), paint=material((1, 0, 0, 1))), box(paint=material((0, 0, 1, 1)))
    for model in (objects(a=near, b=far), objects(b=far, a=near)):
        red, _, blue, _ = thumbnail(model, 64)[24, 32]
        assert red > blue


@pytest.mark.parametrize("data", [b"", b"not a picture", b"\x89PNG\r\n\x1a\n\0\0"])
def test_a_broken_texture_shows_the_plain_colour_and_leaves_nothing_in_blender(data):
    import bpy

    before, model = len(bpy.data.images), crate(paint=material(pixels=[[RED]]))
    model.images[0].data = data
    texels.decode.cache_clear()
    assert np.array_equal(front(model), front(crate()))
    assert len(bpy.data.images) == before


@pytest.mark.filterwarnings("error")
def test_odd_models_do_not_crash_it():
    assert not thumbnail(Model([Node("empty")]), 32).any()
    assert not thumbnail(crate((0, 0, 0)), 32).any()
    assert thumbnail(crate((1, 0, 1)), 32)[16, 16, 3] == 255
    model = biped()
    model.primitives[0].attributes["POSITION"][0] = np.nan
    assert (thumbnail(model, 64)[..., 3] == 255).sum() > 500
