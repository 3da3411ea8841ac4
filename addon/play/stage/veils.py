"""Soft patches made of faint layers, one inside the next: the only blur that the Fast look can draw."""

import math
from typing import Any

import numpy as np

from .shapes import Form
from .space import TO_BLENDER, move_points
from .stage import Stage


class Veils:
    """One mesh of `count` patches."""

    def __init__(self, stage: Stage, name: str, material: Any, count: int, layers: int, corners: int) -> None:
        total = count * layers * corners
        self._mesh = stage.mesh(name, Form(np.zeros((total, 3)), np.arange(total).reshape(-1, corners)))
        self._mesh.uv_layers.remove(self._mesh.uv_layers[0])
        self._mesh.materials[0] = material
        self.thing = stage.add(name, self._mesh, changing=True)
        self.thing.visible_shadow = self.thing.visible_glossy = self.thing.visible_diffuse = False
        angles = (np.arange(corners) + 0.5) * math.tau / corners
        self.circle = np.column_stack([np.cos(angles), np.sin(angles)])

    def write(self, points: np.ndarray) -> None:
        """By patch, layer and corner."""
        move_points(self._mesh, points.reshape(-1, 3).astype(np.float32) @ TO_BLENDER)
