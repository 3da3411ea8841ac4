"""The lenses and cells: the only things that shine, and the only ones with a bloom."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from ....core import compat
from ....core.pose import Surface
from ....play.stage.colours import linear
from ....play.stage.puppet import Puppet
from ....play.stage.stage import Stage
from ....play.stage.veils import Veils
from ..sim import numbers
from ..sim.motion import turned

LENSES = ("lens.L", "lens.R")
CELLS = tuple(f"cell.{n + 1}" for n in range(numbers.CELLS))
AMBER, DARK = linear("#ffa818"), linear("#241c16")
HOT = linear("#ffbc3c") * 3  # the bloom's layers pile up to a pale core
SHINE = {"rich": 1.15, "fast": 0.95}
STEPS = 48  # of brightness: a change smaller than one is not drawn
LAYERS, CORNERS = 12, 12
BLOOM, BLOOM_OPACITY = 2.0, 0.02  # its radius in the part's own, and of each layer
STANDS_OFF = 0.03  # towards the camera, so that it spills over what is round it
_AXES = (1.0, 0.0, 0.0), (0.0, 1.0, 0.0), (0.0, 0.0, 1.0)


class Glow:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._materials = [_glass(stage) for _ in (*LENSES, *CELLS)]
        self.bloom = Veils(stage, "bloom", _haze(stage), len(LENSES) + 2 * len(CELLS), LAYERS, CORNERS)
        self._sizes = np.geomspace(1, 0.13, LAYERS)[:, None, None] * self.bloom.circle

    def fit(self, puppet: Puppet, surface: Surface, bones: Mapping[str, Sequence[float]]) -> None:
        """A robot that lacks one of those objects simply has no light there."""
        self._parts: list[list[Any]] = []
        self._shown: list[object] = [None] * len(self._materials)
        points, spots = surface.at(), []
        for number, (name, material) in enumerate(zip((*LENSES, *CELLS), self._materials, strict=True)):
            # Blender numbers an object that shares its name with a bone or a socket.
            found = [o for key, o in puppet.objects.items() if re.fullmatch(rf"{name}(\.\d{{3}})?", key)]
            self._parts.append([o for top in found for o in (top, *top.children) if o.type == "MESH"])
            for part in self._parts[-1]:
                for slot in part.material_slots:
                    slot.link, slot.material = "OBJECT", material
            node = surface.model.node(name)
            own = np.concatenate(
                [points[p.vertices] for p in surface.pieces if node in [*p.node.lineage()]] or [points[:0]]
            )
            if name in LENSES:
                spots.append((number, *_spot(own, bones["head"]), 0, 0, 1))
            else:
                spots += [(number, *_spot(own[own[:, 0] * x > 0], bones["body"]), x, 0, 0) for x in (1, -1)]
        table = np.array(spots)
        self._owners, self._radii = table[:, 0].astype(int), table[:, 4]
        self._places = np.stack([table[:, 1:4], table[:, 5:]], axis=1)  # where each is, and the way it faces

    def update(self, posed: Mapping[str, Any], lens: float, cells: Sequence[float]) -> None:
        stage = self._stage
        levels = [round(level * STEPS) / STEPS for level in (lens, lens, *cells)]
        for number, level in enumerate(levels):
            if self._shown[number] != (level, stage.look):
                self._shown[number] = level, stage.look
                light = AMBER * SHINE[stage.look] * level * level
                if stage.look == "fast":
                    self._materials[number].diffuse_color = (*(DARK + light), 1)
                else:  # changing a material would have EEVEE build its shader again
                    for part in self._parts[number]:
                        part.color = (*light, 1)
        places = np.empty_like(self._places)
        for bone, rows in (("head", slice(len(LENSES))), ("body", slice(len(LENSES), None))):
            position, rotation = posed[bone]
            places[rows] = self._places[rows] @ np.array([turned(rotation, axis) for axis in _AXES])
            places[rows, 0] += position
        to_eye = stage.eye - places[:, 0]
        to_eye /= np.sqrt((to_eye * to_eye).sum(axis=1, keepdims=True))
        facing = np.clip((to_eye * places[:, 1]).sum(axis=1) * 1.9 - 0.4, 0, 1)
        radii = self._radii * BLOOM * facing * np.array(levels)[self._owners]
        discs = self._sizes @ np.array(stage.axes[:2])
        centres = places[:, 0] + to_eye * STANDS_OFF
        self.bloom.write(centres[:, None, None] + radii[:, None, None, None] * discs)


def _spot(points: np.ndarray, joint: Sequence[float]) -> tuple[float, ...]:
    """The middle of a part from the joint that carries it, and its radius."""
    if not len(points):
        return 0.0, 0.0, 0.0, 0.0
    low, high = points.min(axis=0), points.max(axis=0)
    return *((low + high) / 2 - joint), float(np.sort(high - low)[1:].mean()) / 2


def _glass(stage: Stage) -> Any:
    material = stage.blocks.new("materials", "glass")
    tree = compat.node_tree(material)
    shader = next(node for node in tree.nodes if node.type == "BSDF_PRINCIPLED")
    shader.inputs["Base Color"].default_value = (*DARK, 1)
    shader.inputs["Roughness"].default_value = material.roughness = 0.25
    shader.inputs["Specular IOR Level"].default_value = 0.15
    shader.inputs["Emission Strength"].default_value = 1.0
    tree.links.new(tree.nodes.new("ShaderNodeObjectInfo").outputs["Color"], shader.inputs["Emission Color"])
    return material


def _haze(stage: Stage) -> Any:
    material = stage.blocks.new("materials", "bloom")
    material.diffuse_color, material.roughness = (*HOT, BLOOM_OPACITY), 1.0
    material.surface_render_method = "BLENDED"
    tree = compat.node_tree(material)
    light, clear = tree.nodes.new("ShaderNodeEmission"), tree.nodes.new("ShaderNodeBsdfTransparent")
    light.inputs["Color"].default_value = (*HOT, 1)
    both = tree.nodes.new("ShaderNodeMixShader")
    both.inputs[0].default_value = BLOOM_OPACITY * 1.6  # Rich's film takes the edge off bright light
    tree.links.new(clear.outputs[0], both.inputs[1])
    tree.links.new(light.outputs[0], both.inputs[2])
    tree.links.new(both.outputs[0], next(n for n in tree.nodes if n.type == "OUTPUT_MATERIAL").inputs[0])
    return material
