"""A monster as a generator makes one: a single dense mesh, cut into many UV islands, with no rig."""

import numpy as np
from playset.addon.core import transforms
from playset.addon.core.model import Image, Material, Primitive, Texture
from playset.addon.core.png import to_png
from playset.addon.modelling.clay import blob, limb

from . import models

_TRIANGLES_AT_A_METRE = 9.4  # of the clay, were its cells a metre across
_ISLAND = 0.22


def _clay():
    body = blob((0, 1.15, 0), (0.27, 0.38, 0.2)).add(blob((0, 1.72, 0.05), (0.17, 0.19, 0.19)), 0.08)
    arm = limb([(0.24, 1.38, 0), (0.52, 1.2, 0), (0.8, 1.02, 0.04)], (0.1, 0.075, 0.08))
    leg = limb(
        [(0.15, 0.85, 0), (0.19, 0.48, 0.03), (0.2, 0.1, 0), (0.2, 0.08, 0.18)], (0.13, 0.1, 0.08, 0.08)
    )
    return body.add(arm, 0.05).add(leg, 0.05).mirror()


def _quartered(table, triangles):
    edges = np.sort(np.stack([triangles, np.roll(triangles, -1, axis=1)], axis=-1), axis=-1)
    keys, middle = np.unique(edges[..., 0] * len(table) + edges[..., 1], return_inverse=True)
    (a, b, c), (ab, bc, ca) = triangles.T, (middle.reshape(-1, 3) + len(table)).T
    table = np.vstack([table, (table[keys // len(table)] + table[keys % len(table)]) / 2])
    return table, np.array([a, ab, ca, b, bc, ab, c, ca, bc, ab, bc, ca]).T.reshape(-1, 3)


def _texture(name, colour, size, seed):
    wave = np.sin(np.linspace(0, 60, size))
    grain = np.random.default_rng(seed).integers(0, 4, (size, size, 1), np.uint8)
    pixels = (20 + 20 * np.outer(wave, wave)).astype(np.uint8)[..., None] + grain + np.uint8(colour)
    return {"index": Texture(Image(name, to_png(pixels, quick=True)))}


def ogre(triangles, texture):
    """With about that many triangles, and three textures that many pixels square."""
    shape = _clay().shape(np.sqrt(16 * _TRIANGLES_AT_A_METRE / triangles))
    table, faces = np.hstack([shape.points, shape.normals]), shape.triangles.astype(np.int64)
    facing = np.abs(shape.normals[faces].sum(axis=1)).argmax(axis=1)
    cells = np.column_stack([shape.points[faces].mean(axis=1) // _ISLAND, facing])
    island = np.unique(cells, axis=0, return_inverse=True)[1].ravel().repeat(16)
    table, faces = _quartered(*_quartered(table, faces))
    normals = transforms.unit(table[:, 3:])
    points = table[:, :3] + 0.002 * normals * np.sin(70 * table[:, :3]).prod(axis=1, keepdims=True)
    _, first, corners = np.unique((island[:, None] * len(points) + faces).ravel(), True, True)
    rows, island, facing = faces.ravel()[first], island[first // 3], facing[first // 48]
    flat = np.take_along_axis(points[rows], (facing[:, None] + (1, 2)) % 3, axis=1)
    attributes = {
        "POSITION": points[rows],
        "NORMAL": normals[rows],
        "TEXCOORD_0": 0.2 + flat / 8 + 0.5 * np.random.default_rng(0).random((island.max() + 1, 2))[island],
    }
    pbr = {
        "baseColorTexture": _texture("colour", (90, 130, 60), texture, 1),
        "metallicRoughnessTexture": _texture("finish", (0, 170, 0), texture, 2),
    }
    bumps = _texture("bumps", (106, 106, 210), texture, 3)
    paint = Material({"name": "skin", "pbrMetallicRoughness": pbr, "normalTexture": bumps})
    attributes = {name: values.astype(np.float32) for name, values in attributes.items()}
    return models.objects(ogre=Primitive(attributes, corners.reshape(-1, 3).astype(np.uint32), paint))
