import numpy as np
import pytest
from playset.addon.slots.gltf import read_gltf
from support import models, web


def noise(height, width, channels=3):
    return np.random.default_rng(4).integers(0, 256, (height, width, channels), np.uint8)


def photo(side, channels=3):
    """Smooth waves, different in each channel, under a little grain."""
    y, x = np.mgrid[:side, :side]
    waves = np.dstack([np.sin(x / (9 + 4 * i) + i) * np.cos(y / (17 - 3 * i)) for i in range(channels)])
    return (125 + 110 * waves + noise(side, side, channels) / 32).astype(np.uint8)


@pytest.fixture
def through(export):
    """From pixels to the exported image's type, bytes and pixels."""

    def run(pixels, mode="quantize", limit=None, use=None, sampler=None):
        paint = models.material(pixels=pixels)
        pbr = paint.json["pbrMetallicRoughness"]
        pbr["baseColorTexture"]["index"].sampler = sampler or {}
        if use:
            paint.json[use] = pbr.pop("baseColorTexture")
        model = models.crate(paint=paint)
        target = export(model, mode, limit)[1]
        assert web.validate([target]) == {}
        (image,) = read_gltf(target).model.images
        return image.mime, len(image.data) / len(model.images[0].data), web.pixels(image.data).astype(int)

    return run


@pytest.mark.parametrize("pixels", [noise(16, 16), noise(4, 64, 4), noise(8, 8).repeat(64, 0).repeat(64, 1)])
def test_palettes_stay_exact(through, pixels):
    _, share, found = through(pixels, limit=512)
    assert share <= 1
    np.testing.assert_array_equal(found[..., : pixels.shape[2]], pixels)


@pytest.mark.parametrize(("mode", "mime"), [("quantize", "image/webp"), ("none", "image/png")])
@pytest.mark.parametrize(("limit", "shape"), [(64, (32, 64)), (256, (128, 256)), (1024, (128, 256))])
def test_images_shrink_to_the_limit_and_never_grow(through, mode, mime, limit, shape):
    found_mime, share, found = through(photo(256)[:128], mode, limit)
    assert (found_mime, found.shape[:2]) == (mime, shape)
    assert share <= 1


def test_a_photo_is_small_and_close_and_its_alpha_exact(through):
    pixels = photo(256, 4)
    _, share, found = through(pixels)
    assert share < 0.4
    assert np.abs(found[..., :3] - pixels[..., :3]).mean() < 4
    np.testing.assert_array_equal(found[..., 3], pixels[..., 3])


def test_a_normal_map_keeps_its_channels_apart(through):
    pixels = photo(256)
    pixels[:, ::2, 0] = 30  # detail a pixel wide, in one channel
    mime, _, found = through(pixels, use="normalTexture")
    assert mime == "image/webp"
    assert np.abs(found[..., :3] - pixels).max() <= 2


@pytest.mark.parametrize("mode", ["quantize", "none"])
def test_colour_under_clear_pixels_survives_shrinking(through, mode):
    pixels = np.full((64, 64, 4), (40, 200, 90, 255))
    pixels[:, 32:, 3] = 0
    found = through(pixels, mode, 16)[2]
    assert (found[..., :3] == (40, 200, 90)).all()
    assert (found[:, :7, 3] == 255).all() and (found[:, 9:, 3] == 0).all()


def test_grey_images_shrink(through):
    assert (through(np.full((64, 64), 77), limit=16)[2] == np.full((16, 16, 4), (77, 77, 77, 255))).all()


def test_pixel_art_gains_no_new_colours(through):
    pixels = noise(16, 16)
    found = through(pixels.repeat(4, 0).repeat(4, 1), limit=16, sampler={"magFilter": 9728})[2]
    np.testing.assert_array_equal(found[..., :3], pixels)


def test_none_requires_no_extension_even_of_an_artists_webp(export):
    pixels = noise(8, 8, 4).repeat(32, 0).repeat(32, 1)
    model = read_gltf(export(models.crate(paint=models.material(pixels=pixels)))[1]).model
    assert [image.mime for image in model.images] == ["image/webp"]
    target = export(model, "none")[1]
    assert web.validate([target]) == {}
    assert b"extensionsRequired" not in target.read_bytes() and b"webp" not in target.read_bytes()
    np.testing.assert_array_equal(web.pixels(read_gltf(target).model.images[0].data), pixels)
