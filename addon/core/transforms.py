"""Quaternions (x, y, z, w) and 4×4 matrices. Each function takes any leading dimensions."""

import numpy as np
from numpy.typing import ArrayLike


def unit(vectors: ArrayLike) -> np.ndarray:
    """Vectors scaled to length 1; zero vectors stay zero."""
    vectors = np.asarray(vectors, float)
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-30)


def turn(axis: ArrayLike, radians: ArrayLike) -> np.ndarray:
    half = np.asarray(radians, float)[..., None] / 2
    vector = unit(axis) * np.sin(half)
    return np.concatenate([vector, np.broadcast_to(np.cos(half), (*vector.shape[:-1], 1))], axis=-1)


def multiply(after: ArrayLike, first: ArrayLike) -> np.ndarray:
    a, b = np.asarray(after, float), np.asarray(first, float)
    vector = a[..., 3:] * b[..., :3] + b[..., 3:] * a[..., :3] + np.cross(a[..., :3], b[..., :3])
    scalar = a[..., 3:] * b[..., 3:] - np.sum(a[..., :3] * b[..., :3], axis=-1, keepdims=True)
    return np.concatenate([vector, scalar], axis=-1)


def euler(x: ArrayLike = 0.0, y: ArrayLike = 0.0, z: ArrayLike = 0.0) -> np.ndarray:
    """Roll about Z, then pitch about X, then yaw about Y, in radians."""
    halves = np.array(np.broadcast_arrays(x, y, z), float) / 2
    (sin_x, sin_y, sin_z), (cos_x, cos_y, cos_z) = np.sin(halves), np.cos(halves)
    a, b, c, d = sin_x * cos_z, -sin_x * sin_z, cos_x * sin_z, cos_x * cos_z  # before the yaw
    parts = cos_y * a + sin_y * c, cos_y * b + sin_y * d, cos_y * c - sin_y * a, cos_y * d - sin_y * b
    return np.stack(parts, axis=-1) + 0.0  # no negative zeros


def slerp(a: np.ndarray, b: np.ndarray, share: np.ndarray) -> np.ndarray:
    cosine = np.sum(a * b, axis=-1, keepdims=True)
    angle = np.maximum(np.arccos(np.minimum(np.abs(cosine), 1.0)), 1e-6)
    share = share[..., None]
    return unit(np.sin((1 - share) * angle) * a + np.sin(share * angle) * np.where(cosine < 0, -b, b))


def rotation_matrix(rotation: ArrayLike) -> np.ndarray:
    q = np.asarray(rotation, float)
    x, y, z, w = q[..., 0], q[..., 1], q[..., 2], q[..., 3]
    cells = [
        *(1 - 2 * (y * y + z * z), 2 * (x * y - z * w), 2 * (x * z + y * w)),
        *(2 * (x * y + z * w), 1 - 2 * (x * x + z * z), 2 * (y * z - x * w)),
        *(2 * (x * z - y * w), 2 * (y * z + x * w), 1 - 2 * (x * x + y * y)),
    ]
    return np.stack(cells, axis=-1).reshape(*q.shape[:-1], 3, 3)


def quaternion(matrix: np.ndarray) -> np.ndarray:
    """The rotation nearest to a 3×3 matrix, which may be slightly sheared."""
    (xx, xy, xz), (yx, yy, yz), (zx, zy, zz) = np.moveaxis(matrix, (-2, -1), (0, 1))
    fit = np.array(
        [
            [xx - yy - zz, yx + xy, zx + xz, zy - yz],
            [yx + xy, yy - xx - zz, zy + yz, xz - zx],
            [zx + xz, zy + yz, zz - xx - yy, yx - xy],
            [zy - yz, xz - zx, yx - xy, xx + yy + zz],
        ]
    )
    best = np.linalg.eigh(np.moveaxis(fit, (0, 1), (-2, -1)))[1][..., -1]
    return np.where(best[..., 3:] < 0, -best, best)


def compose(translation: ArrayLike, rotation: ArrayLike, scale: ArrayLike = (1, 1, 1)) -> np.ndarray:
    linear = rotation_matrix(rotation) * np.asarray(scale, float)[..., None, :]
    translation = np.asarray(translation, float)
    matrix = np.zeros((*np.broadcast_shapes(linear.shape[:-2], translation.shape[:-1]), 4, 4))
    matrix[..., :3, :3] = linear
    matrix[..., :3, 3] = translation
    matrix[..., 3, 3] = 1
    return matrix


def decompose(matrix: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Translation, rotation and scale. A mirror comes out as a negative X scale."""
    linear = matrix[..., :3, :3]
    scale = np.linalg.norm(linear, axis=-2)
    scale[..., 0] *= np.where(np.linalg.det(linear) < 0, -1, 1)
    rotation = quaternion(linear / np.where(scale == 0, 1, scale)[..., None, :])
    return matrix[..., :3, 3].copy(), rotation, scale


def apply(matrix: np.ndarray, points: ArrayLike) -> np.ndarray:
    """Points moved by one 4×4 matrix."""
    return np.asarray(points) @ matrix[:3, :3].T + matrix[:3, 3]
