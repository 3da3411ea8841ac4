"""The picture of the bench's timber: grain, knots and the marks of use, the same on every build.

It is a plan of the top, in metres, with one more board in front for the frame to take its grain from.
"""

import numpy as np

from ....core.model import Image, Material, Texture
from ....core.png import to_png
from ....modelling.timber import late_wood
from ..sim.bench import (
    BOWL,
    BOWL_RADIUS,
    CLOTH,
    CLOTH_LENGTH,
    CLOTH_RADIUS,
    COIL,
    COIL_RADIUS,
    FRONT,
    JAR,
    JAR_RADIUS,
    LAMP,
    LAMP_RADIUS,
    LEFT,
    PAD,
    PAD_RADIUS,
    RIGHT,
    WALL,
)

JOINTS = (WALL, -0.158, -0.012, 0.148, FRONT)  # between the planks
SPARE = (0.35, 0.46)  # the frame's board
WIDTH, HEIGHT = 2048, 1024
_X = np.linspace(LEFT, RIGHT, WIDTH, dtype=np.float32)[None]
_Z = np.linspace(WALL, SPARE[1], HEIGHT, dtype=np.float32)[:, None]

_BOARDS = ((167, 151, 127), (179, 164, 139), (169, 154, 132), (178, 161, 135), (112, 97, 81))
_GRAIN, _STAIN, _SCUFF = np.array([(126, 104, 81), (98, 81, 65), (212, 200, 177)], np.float32)
_DUST = np.array((66, 54, 45), np.float32)
_KNOTS = ((0.09, -0.205), (-0.36, 0.205), (0.43, 0.045))
_RINGS = ((0.345, -0.085, 0.037, 0.6), (0.372, -0.066, 0.037, 0.34), (-0.2, 0.2, 0.03, 0.42))
_FOOTINGS = (
    (LAMP, LAMP_RADIUS),
    (PAD, PAD_RADIUS - 0.003),
    (COIL, COIL_RADIUS - 0.003),
    (JAR, JAR_RADIUS - 0.002),
    (BOWL, 0.8 * BOWL_RADIUS),
)
_LINEAR, _MIPMAPPED, _CLAMP = 9729, 9987, 33071


def uv(x: np.ndarray, z: np.ndarray) -> np.ndarray:
    return np.column_stack([(x - LEFT) / (RIGHT - LEFT), (z - WALL) / (SPARE[1] - WALL)])


def material() -> Material:
    sampler = {"magFilter": _LINEAR, "minFilter": _MIPMAPPED, "wrapS": _CLAMP, "wrapT": _CLAMP}
    colour = {"index": Texture(Image("wood", to_png(picture())), sampler)}
    finish = {"baseColorTexture": colour, "metallicFactor": 0.0, "roughnessFactor": 0.78}
    return Material({"name": "wood", "pbrMetallicRoughness": finish})


def picture() -> np.ndarray:
    rng = np.random.default_rng(7)
    board = np.searchsorted([*JOINTS[1:-1], SPARE[0] - 0.004], _Z[:, 0])
    pixels = np.repeat(np.array(_BOARDS, np.float32)[board, None], WIDTH, axis=1)
    # Hands and feet have rubbed the middle and the front edge pale, and half the grain with them.
    rubbed = np.exp(-((_X / 0.42) ** 2) - ((_Z - 0.08) / 0.2) ** 2) * (0.4 + _noise(rng, 0.12, 0.06))
    edge = np.exp(-(((_Z - FRONT) / 0.012) ** 2)) * _noise(rng, 0.05, 0.02)
    _tint(pixels, _GRAIN, _grain(rng, board) * (1 - 0.45 * rubbed))
    _tint(pixels, _SCUFF, 0.2 * rubbed + 0.6 * edge)
    _tint(pixels, _STAIN, _stains(rng))
    _scratch(pixels, rng)
    _tint(pixels, _DUST, _dust())
    return np.rint(pixels).astype(np.uint8)


def _tint(pixels: np.ndarray, colour: np.ndarray, share: np.ndarray) -> None:
    pixels += (colour - pixels) * np.clip(share, 0, 1)[..., None]


def _noise(rng: np.random.Generator, along: float, across: float) -> np.ndarray:
    """Smooth values from 0 to 1, in blotches of about this size."""
    field = rng.random((round(np.ptp(_Z) / across) + 2, round(np.ptp(_X) / along) + 2), np.float32)
    for places in ((_X[0] - LEFT) / along, (_Z[:, 0] - WALL) / across):
        cell, t = places.astype(int), places % 1
        field = (field[:, cell] + (field[:, cell + 1] - field[:, cell]) * (t * t * (3 - 2 * t))).T
    return field


def _grain(rng: np.random.Generator, board: np.ndarray) -> np.ndarray:
    """Each board is a slightly slanting cut through a trunk's rings, which gives the long arches."""
    middles = np.array([*np.convolve(JOINTS, (0.5, 0.5), "valid"), np.mean(SPARE)])
    pith = (middles + rng.uniform(-0.045, 0.045, len(middles)))[board, None]
    slant = np.array([0.04, -0.032, 0.036, -0.045, 0.02])[board, None]
    across = _Z - pith + 0.014 * (_noise(rng, 0.3, 0.08) - 0.5)
    rings = np.hypot(across, 0.04 + slant * _X) + 0.0016 * _noise(rng, 0.05, 0.008)
    knots = np.zeros_like(rings)
    for x, z in _KNOTS:
        distance = np.hypot((_X - x) / 2.1, _Z - z)
        rings += 0.02 * np.exp(-distance / 0.014)
        knots += np.exp(-((distance / 0.006) ** 2))
    late = late_wood(rings / 0.0095 + 0.4 * np.sin(rings * 190))
    fibres = 0.13 * _noise(rng, 0.07, 0.0016) + 0.22 * _noise(rng, 0.5, 0.022)
    return late * (0.36 + 0.7 * _noise(rng, 0.25, 0.04)) + fibres + 0.9 * knots - 0.16


def _stains(rng: np.random.Generator) -> np.ndarray:
    """Old oil, grime along the joints and the wall, and the rings that wet tins have left."""
    broken = _noise(rng, 0.028, 0.028)
    from_joint = np.abs(_Z - JOINTS[:-1]).min(axis=1, keepdims=True)
    stains = np.exp(-from_joint / 0.004) * (0.15 + 0.3 * broken) + 0.45 * np.exp((WALL - _Z) / 0.035)
    stains += 0.45 * (_noise(rng, 0.16, 0.07) * _noise(rng, 0.07, 0.05)) ** 2 + 0.2 * (_X / RIGHT) ** 8
    for x, z, radius, strength in _RINGS:
        out = np.hypot(_X - x, _Z - z) - radius
        stains += strength * (np.exp(-((out / 0.0027) ** 2)) * (1.7 * broken - 0.1) + 0.12 * (out < 0))
    # The front face is darker than the top, which draws the edge.
    return stains + 0.3 * np.clip((_Z - FRONT - 0.003) / 0.008, 0, 1)


def _dust() -> np.ndarray:
    """In the joints, and round the things that never move, which seats them where no shadow falls."""
    x, z = np.maximum(np.abs(_X - CLOTH[0]) - CLOTH_LENGTH / 2 + CLOTH_RADIUS, 0), _Z - CLOTH[1]
    away = np.hypot(x, z) - 0.8 * CLOTH_RADIUS
    for (x, z), radius in _FOOTINGS:
        away = np.minimum(away, np.hypot(_X - x, _Z - z) - radius)
    from_joint = np.abs(_Z - JOINTS[1:-1]).min(axis=1, keepdims=True)
    # The spare board lies under the top, and is darkest where it meets it.
    under = 0.75 * np.exp(-(((_Z - SPARE[0]) / 0.036) ** 2)) * (SPARE[0] - 0.004 < _Z)
    return under + 0.45 * np.exp(-np.maximum(away, 0) / 0.007) + 0.8 * np.exp(-((from_joint / 0.0027) ** 2))


def _scratch(pixels: np.ndarray, rng: np.random.Generator) -> None:
    """Little families of knife marks and dents."""
    for _ in range(34):
        x, z, angle = rng.uniform(-0.55, 0.55), rng.uniform(-0.2, 0.29), rng.uniform(0, np.pi)
        colour, depth = (_SCUFF, 0.8) if rng.random() < 0.5 else (_STAIN, 0.5)
        near = np.flatnonzero(np.abs(_Z - z) < 0.06), np.flatnonzero(np.abs(_X - x) < 0.06)
        rows, columns = (slice(found[0], found[-1]) for found in near)
        for _ in range(rng.integers(1, 4)):
            dx, dz = _X[:, columns] - x - rng.normal(0, 0.006), _Z[rows] - z - rng.normal(0, 0.006)
            way, length = angle + rng.normal(0, 0.15), rng.uniform(0.004, 0.032)
            along, across = dx * np.cos(way) + dz * np.sin(way), dz * np.cos(way) - dx * np.sin(way)
            cut = np.exp(-(((across + 2 * along**2) / 0.001) ** 2)) * (1 - (along / length) ** 2)
            _tint(pixels[rows, columns], colour, cut * depth)
