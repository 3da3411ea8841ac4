"""The robot, posed from the state, with its lights and its shadow."""

from typing import Any

import numpy as np

from ....core.pose import Surface
from ....play.assets import Asset
from ....play.rules import State
from ....play.stage.puppet import Puppet
from ....play.stage.space import from_blender, rigid, to_blender
from ....play.stage.stage import Stage
from ..sim import skeleton
from .glow import Glow
from .shadows import Capsule, Shadows, capsule_round

LEGS = ("FL", "FR", "BL", "BR")
SOLIDS = ("body", "head", "tail")  # each throws the shadow of a capsule round its own part of the mesh
LIMBS = (
    ("neck", "head"),
    *(
        (f"{upper}.{leg}", f"{lower}.{leg}")
        for leg in LEGS
        for upper, lower in (("upper", "lower"), ("lower", "foot"))
    ),
)
LIMB_RADIUS = 0.55  # of a foot's


class Robot:
    def __init__(self, stage: Stage) -> None:
        self._stage, self._asset = stage, None
        self.puppet: Puppet | None = None
        self.shadows = Shadows(stage, "robot's shadow", len(SOLIDS) + len(LIMBS), len(LEGS) + 1)
        self._glow = Glow(stage)

    def wear(self, asset: Asset) -> None:
        if asset == self._asset:
            return
        if self.puppet:
            self.puppet.remove()
        self._asset, self._bones, self.puppet = asset, asset.measures["bones"], Puppet(self._stage, asset)
        surface = Surface(self._stage.library.model(asset))
        self._jointed = bool(self._bones) and self.puppet.has(self._bones)
        if self._jointed:
            self._solids = [_capsule(surface, name, self._bones[name]) for name in SOLIDS]
            self._glow.fit(self.puppet, surface, self._bones)

    def update(self, state: State, pad_height: float) -> None:
        assert self.puppet
        stage = self._stage
        if not (self._jointed and (posed := skeleton.pose(self._bones, state))):
            stage.place(self.puppet.root, state["robot.at"][:3], state["robot.at"][3])
            return
        self.puppet.reach(posed)
        self._glow.update(posed, state["robot.lens"], state["glow"])
        if stage.look == "fast":
            self.shadows.draw(self._capsules(posed), stage.eye, pad_height)

    def _capsules(self, posed: dict[str, Any]) -> list[Capsule]:
        foot = self._bones["foot.FL"][1]
        thrown = []
        for name, (ends, radius) in zip(SOLIDS, self._solids, strict=True):
            place = rigid(*posed[name])
            thrown.append((*from_blender(place @ ends[0]), *from_blender(place @ ends[1]), radius, 0.0))
        thrown += [(*posed[a][0], *posed[b][0], foot * LIMB_RADIUS, 0.0) for a, b in LIMBS]
        feet = [posed[f"foot.{leg}"][0] for leg in LEGS]
        # A lifted foot's patch shrinks away.
        under = [(x, 0.0, z, x, 0.0, z, max(foot * 1.5 - y * 0.35, 0.0), 0.0) for x, y, z in feet]
        return [*thrown, *under, (*thrown[0][:6], thrown[0][6] * 0.45, 0.0)]


def _capsule(surface: Surface, bone: str, joint: list[float]) -> tuple[list[Any], float]:
    """Its ends from the joint, in Blender's space, and its radius."""
    node = surface.model.node(bone)
    own = surface.part(node) if node else ()
    points = surface.at()[own] - joint if len(own) else np.zeros((1, 3))
    first, last, radius = capsule_round(points.min(axis=0), points.max(axis=0))
    return [to_blender(first), to_blender(last)], radius
