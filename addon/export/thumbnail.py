"""A model's portrait in studio light, drawn without a GPU."""

import numpy as np

from ..core import measure, raster, transforms
from ..core.model import Model
from ..core.paint import Finish, Paint
from ..core.pose import Surface, influences, world_matrices

YAW, PITCH = 35.0, 14.0  # degrees round from the front, and above
PITCH_OVER_FLAT = 34.0  # a level or a rug shows nothing from low down
MARGIN = 0.05
FINE_FROM = 256  # pictures this big get 3×3 samples a pixel and smaller ones 2×2


def _rgb(*values: float) -> np.ndarray:
    return np.array(values, np.float32)[:, None]


# Lights go round with the viewer: x is right, y up, z towards the viewer.
KEY_YAW, KEY_PITCH = -38.0, 36.0
KEY_AXES = raster.view_axes(KEY_YAW, KEY_PITCH).astype(np.float32)
KEY = _rgb(1.0, 0.9, 0.76) * 0.98
FILL_WAY, FILL = transforms.unit((0.8, 0.05, 0.6)).astype(np.float32), _rgb(0.13, 0.17, 0.25)
RIM_WAY, RIM = transforms.unit((0.75, 0.5, -0.45)).astype(np.float32), _rgb(0.7, 0.85, 1.0) * 0.6
SKY, BOUNCE = _rgb(0.40, 0.44, 0.52), _rgb(0.24, 0.20, 0.17)
GROUND_SHADE, GROUND_SHADE_COLOUR = 0.34, (0.012, 0.012, 0.025)
SHOULDER = 0.76  # brighter light is eased towards white, so that colours keep their hue


def thumbnail(model: Model, size: int) -> np.ndarray:
    """(size, size, 4) uint8 sRGB, top row first, on a transparent background."""
    with np.errstate(all="ignore"):  # a model that holds NaN still gets a picture of the rest
        surface = Surface(model)
        points = measure.standing(surface)
        sound = np.isfinite(points).all(axis=1)
        if not len(surface.triangles) or not sound.any():
            return np.zeros((size, size, 4), np.uint8)
        return _portrait(surface, points, *measure.bounds(points[sound]), size)


def _portrait(
    surface: Surface, points: np.ndarray, low: np.ndarray, high: np.ndarray, size: int
) -> np.ndarray:
    samples = 3 if size >= FINE_FROM else 2
    fine = size * samples
    tallness = (high - low)[1] / ((high - low).max() or 1.0)
    axes = raster.view_axes(YAW, float(np.interp(tallness, (0.3, 0.8), (PITCH_OVER_FLAT, PITCH))))
    # The model and, after it, its shadow on the ground: both must be in the picture.
    both = np.vstack([points, points * [1, 0, 1] + [0, low[1], 0]]) @ axes.T
    screen, ground = np.split(raster.to_screen(both, fine, MARGIN), 2)

    paint = Paint(surface)
    planes = raster.Planes(screen, surface.triangles)
    shown = np.flatnonzero(planes.front | paint.two_sided[paint.of_triangle])

    def solid(triangle: np.ndarray, x: np.ndarray, y: np.ndarray) -> np.ndarray:
        # Glass covers its share of each pixel's samples, so nothing needs sorting.
        turn = (x % samples + (x + y) % samples * samples + 0.5) / samples**2
        return paint.opacity(planes, np.array([shown[triangle], x, y])) > turn

    keep = solid if paint.see_through.any() else None
    nearest, depth = raster.nearest(screen, surface.triangles[shown], fine, keep)
    normals = (axes @ _normals(surface).T).astype(np.float32)
    # Leaves and glass would cast the shadow of their whole card, so they cast none.
    sun = _Sun(screen, surface.triangles[~paint.see_through[paint.of_triangle]], fine, size, samples)
    openness = _openness(depth[samples // 2 :: samples, samples // 2 :: samples] / samples)

    totals = np.zeros((4, size * size))
    covered = np.flatnonzero(nearest >= 0)
    for start in range(0, len(covered), raster.BATCH // 4):
        own = covered[start : start + raster.BATCH // 4]
        y, x = np.divmod(own, fine)
        at, pixel = np.array([shown[nearest.take(own)], x, y]), y // samples * size + x // samples
        normal = _facing(planes, normals, screen, at)
        place = np.array([x + 0.5, -y - 0.5, -depth.take(own)], np.float32)
        light = _shade(
            paint.finish(planes, at), normal, axes[:, 1], sun.reach(place, normal), openness[pixel]
        )
        for total, values in zip(totals, (*_ease(light), None), strict=True):
            total += np.bincount(pixel, values, size * size)
    shade = ground_shade(ground / samples, surface.triangles, size)
    return _develop(totals.reshape(4, size, size).astype(np.float32) / samples**2, shade)


def _normals(surface: Surface) -> np.ndarray:
    """(vertices, 3) in the standing pose; zero where a primitive has none, which means flat shading."""
    model = surface.model
    matrices = dict(zip(model.nodes, world_matrices(model, measure.standing_clip(model))[0], strict=True))
    normals = np.zeros((surface.vertex_count, 3), np.float32)
    for piece in surface.pieces:
        own, skin = piece.primitive.attributes.get("NORMAL"), piece.node.skin
        if own is None:
            continue
        if skin and "JOINTS_0" in piece.primitive.attributes:
            turns = _normal_matrix(np.array([matrices[joint] for joint in skin.joints]) @ skin.inverse_binds)
            for joints, weights in zip(*(array.T for array in influences(piece.primitive)), strict=True):
                if weights.any():
                    turned = np.einsum("vij,vj->vi", turns.take(joints, axis=0, mode="clip"), own)
                    normals[piece.vertices] += turned * weights[:, None]
        else:
            normals[piece.vertices] = own @ _normal_matrix(matrices[piece.node]).T
    return np.nan_to_num(transforms.unit(normals))


def _normal_matrix(matrix: np.ndarray) -> np.ndarray:
    """The inverse transpose but for its length, which exists even where a scale is zero."""
    linear = matrix[..., :3, :3]
    cofactors = np.cross(linear[..., [1, 2, 0], :], linear[..., [2, 0, 1], :])
    return (cofactors * np.sign(np.linalg.det(linear))[..., None, None]).astype(np.float32)


def _facing(planes: raster.Planes, normals: np.ndarray, screen: np.ndarray, at: np.ndarray) -> np.ndarray:
    """Unit normals at pixels, on the side of the surface that is seen."""
    normal = planes.blend(normals, *at)
    if (flat := ~normal.any(axis=0)).any():
        a, b, c = screen[planes.corners[:, at[0, flat]]] * np.array([1, -1, -1], np.float32)
        normal[:, flat] = np.cross(b - a, c - a).T
    length = np.maximum(np.sqrt((normal * normal).sum(axis=0)), 1e-20)
    return normal / np.where(planes.front[at[0]], length, -length)


class _Sun:
    """The key light's shadow map."""

    def __init__(self, screen: np.ndarray, triangles: np.ndarray, fine: int, size: int, samples: int) -> None:
        # Half as wide again as the picture, since the light sees the model from another side.
        self.size, self.texel = size, 1.5 * fine / size
        self.centre = np.array([[fine / 2], [-fine / 2], [0]], np.float32)
        seen = self._seen(screen.T * _rgb(1, -1, -1)).T
        facing = triangles[raster.Planes(seen, triangles).front]
        self.depths = np.pad(raster.nearest(seen, facing, size)[1], 4, constant_values=np.inf).ravel()
        self.taps = range(-1, 3) if samples > 2 else range(2)

    def _seen(self, places: np.ndarray) -> np.ndarray:
        scaled = KEY_AXES @ (places - self.centre) * _rgb(1, -1, -1) / np.float32(self.texel)
        return scaled + _rgb(self.size / 2, self.size / 2, 0)

    def reach(self, places: np.ndarray, normals: np.ndarray) -> np.ndarray:
        """From 0 in shadow to 1 in the light."""
        # Looked up a little off the surface, or it would shadow itself.
        seen = self._seen(places + normals * np.float32(self.texel * 0.6 * len(self.taps)))
        place = (seen[:2] + 3.5).clip(1, self.size + 4)
        corner = np.floor(place)
        (across, down), width, depth = place - corner, self.size + 8, seen[2] - 0.5
        first = (corner[1] * width + corner[0]).astype(np.int64)
        inner = [np.float32(1)] * (len(self.taps) - 2)
        lit = np.zeros_like(depth)
        for dy, row_share in zip(self.taps, (1 - down, *inner, down), strict=True):
            for dx, share in zip(self.taps, (1 - across, *inner, across), strict=True):
                lit += (self.depths.take(first + (dy * width + dx)) > depth) * (share * row_share)
        return lit / (len(self.taps) - 1) ** 2


def _openness(depth: np.ndarray) -> np.ndarray:
    """For each pixel, from 0 to 1: how little the surfaces round it stand in front of it."""
    size = len(depth)
    far = round(size * 0.045) + 1
    padded, shut = np.pad(depth, far, constant_values=np.inf), np.zeros_like(depth)
    taps = 10 if size < FINE_FROM else 24
    for tap in range(taps):
        angle, radius = tap * 2.39996, 1 + (far - 1) * (tap + 0.5) / taps  # a sunflower's spiral
        dx, dy = round(radius * np.cos(angle)), round(radius * np.sin(angle))
        one, other = (padded[far + s * dy :, far + s * dx :][:size, :size] for s in (1, -1))
        # Opposite taps cancel on a slope and add up in a crease; things far in front are not near.
        crease = (depth - (one + other) / 2) / np.float32(radius)
        shut += np.fmin(np.fmax(crease, 0), 1) * (crease < 3 * far / radius)
    return (1 - 1.1 * _blur(shut / taps, 1)).clip(0.3, 1).ravel()


def _shade(
    finish: Finish, normal: np.ndarray, up: np.ndarray, sun: np.ndarray, openness: np.ndarray
) -> np.ndarray:
    up, towards = up.astype(np.float32), normal[2].clip(0, 1)
    lit = KEY_AXES[2] @ normal
    key = ((lit + 0.1) / 1.1).clip(0, 1) * (0.12 + 0.88 * sun)
    around = BOUNCE + (SKY - BOUNCE) * (0.5 + 0.5 * (up @ normal)) + FILL * (FILL_WAY @ normal).clip(0, 1)
    # Metal keeps some diffuse light: a studio has little for it to mirror.
    light = finish.colour * (1 - 0.45 * finish.metal) * (KEY * key + around * openness)

    gloss = 1 - finish.roughness.clip(0, 1)
    halfway = transforms.unit(KEY_AXES[2] + [0, 0, 1]).astype(np.float32)
    spread = finish.roughness.clip(0.25, 1) ** 4
    highlight = spread / (4 * ((halfway @ normal) ** 2 * (spread - 1) + 1) ** 2) * key
    mirrored_up = 2 * towards * (up @ normal) - up[2]
    mirror = BOUNCE + (SKY * 1.6 - BOUNCE) * (0.5 + mirrored_up * (0.5 + 2 * gloss)).clip(0, 1)
    light += (0.04 + (finish.colour - 0.04) * finish.metal) * (KEY * highlight + mirror * (0.5 * openness))

    rim = (RIM_WAY @ normal).clip(0, 1) * (1 - towards) ** 2 * openness
    return light + RIM * rim * (finish.colour + 0.25 * (1 - finish.metal)) + finish.glow


def _ease(light: np.ndarray) -> np.ndarray:
    peak = np.maximum(light.max(axis=0), np.float32(SHOULDER))
    eased = 1 - (1 - SHOULDER) ** 2 / (peak + 1 - 2 * SHOULDER)
    bleach = 1 - 1 / (0.15 * (peak - eased) + 1)
    return np.nan_to_num(light * (eased / peak * (1 - bleach)) + eased * bleach, copy=False)


def _blur(picture: np.ndarray, radius: float) -> np.ndarray:
    steps = np.arange(len(picture), dtype=np.float32)
    kernel = np.exp(-np.minimum(((steps[:, None] - steps) / np.float32(radius)) ** 2 / 2, 20))
    kernel /= kernel[len(kernel) // 2].sum()
    return kernel @ picture @ kernel


def ground_shade(ground: np.ndarray, triangles: np.ndarray, size: int) -> np.ndarray:
    below = triangles[raster.Planes(ground, triangles).front]
    shade = _blur(raster.coverage(ground, below, size).astype(np.float32), size * 0.02)
    fade = (np.minimum(np.arange(size), np.arange(size)[::-1]) / (size * MARGIN)).clip(0, 1)
    return GROUND_SHADE * shade * np.outer(fade, fade).astype(np.float32)


def _develop(picture: np.ndarray, shade: np.ndarray) -> np.ndarray:
    """From linear light times coverage, over the ground's shade, to sRGB with plain alpha."""
    behind = shade * (1 - picture[3])
    alpha = picture[3] + behind
    light = (picture[:3] + _rgb(*GROUND_SHADE_COLOUR)[..., None] * behind) / np.maximum(alpha, 1e-6)
    light = light.clip(1e-6, 1)
    colour = np.where(light <= 0.0031308, 12.92 * light, 1.055 * light ** np.float32(1 / 2.4) - 0.055)
    pixels = (np.dstack([*colour, alpha]) * 255 + 0.5).astype(np.uint8)
    return pixels * (pixels[..., 3:] > 0)
