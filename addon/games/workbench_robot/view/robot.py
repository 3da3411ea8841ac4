"""The robot, posed from the state, with its lights and its shadow."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from ....core import transforms
from ....core.pose import Surface
from ....play.assets import Asset
from ....play.rules import State
from ....play.stage.motion import approach
from ....play.stage.puppet import Puppet
from ....play.stage.space import from_blender, rigid, to_blender
from ....play.stage.stage import Stage
from ..sim import bench, skeleton
from ..sim.skeleton import LEGS
from .glow import Glow
from .shadows import NOTHING, Capsule, Shadows, capsule_round

SOLIDS = ("body", "head", "tail")  # each throws the shadow of a capsule round its own part of the mesh
LIMBS = (
    ("neck", "head"),
    *(
        (f"{upper}.{leg}", f"{lower}.{leg}")
        for leg in LEGS
        for upper, lower in (("upper", "lower"), ("lower", "foot"))
    ),
)
# A model without the bones moves as one piece.
UNJOINTED = {"body": (0.0, 0.0, 0.0), "head": (0.0, 0.0, 0.0)}
BELLY = 0.45  # the radius of the patch under the trunk, in the trunk's own
TOE_RATE = 25.0
LIMB_RADIUS = 0.55  # of a foot's


class Robot:
    def __init__(self, stage: Stage) -> None:
        self._stage, self._asset = stage, None
        self.puppet: Puppet | None = None
        self.shadows = Shadows(stage, "robot's shadow", len(SOLIDS) + len(LIMBS), len(LEGS) + 1)
        self.glow = Glow(stage)
        self._toes: dict[str, float] = {}  # each foot's yaw

    def wear(self, asset: Asset) -> None:
        if asset == self._asset:
            return
        if self.puppet:
            self.puppet.remove()
        self._asset, self._bones, self.puppet = asset, asset.measures["bones"], Puppet(self._stage, asset)
        surface = Surface(self._stage.library.model(asset))
        self._jointed = bool(skeleton.skeleton_of(self._bones)) and self.puppet.has(self._bones)
        if self._jointed:
            self._solids = {n: _capsule(surface, n, self._bones[n]) for n in SOLIDS if n in self._bones}
        else:
            box = asset.measures["bounds"]
            first, last, radius = capsule_round(box["min"], box["max"])
            self._solids = {"body": ([to_blender(first), to_blender(last)], radius * 0.7)}
        self.glow.fit(self.puppet, surface, self._bones if self._jointed else UNJOINTED)

    def update(self, state: State, seconds: float) -> None:
        assert self.puppet
        stage = self._stage
        if self._jointed:
            posed = skeleton.pose(self._bones, state)
            self._level_feet(posed, state, seconds)
            self.puppet.reach(posed)
        else:
            *place, yaw = state["robot.at"]
            stage.place(self.puppet.root, place, yaw)
            posed = dict.fromkeys(UNJOINTED, (place, transforms.turn((0, 1, 0), yaw)))
        self.glow.update(posed, state["robot.lens"], state["glow"])
        if stage.look == "fast":
            self.shadows.draw(self._capsules(posed), stage.eye, bench.PAD_HEIGHT)

    def _level_feet(self, posed: dict[str, Any], state: State, seconds: float) -> None:
        """A foot turns only in the air, or its sole would twist on the bench as the body turns."""
        heading: float = state["robot.at"][3]
        for leg in LEGS:
            yaw = self._toes.get(leg, heading)
            if not state[f"robot.{leg}"][3]:
                yaw = approach(yaw, heading, TOE_RATE, seconds)
            self._toes[leg] = yaw
            posed[f"foot.{leg}"] = posed[f"foot.{leg}"][0], (0.0, math.sin(yaw / 2), 0.0, math.cos(yaw / 2))

    def _capsules(self, posed: Mapping[str, Any]) -> list[Capsule]:
        thrown = [NOTHING] * len(SOLIDS)
        for row, (name, (ends, radius)) in enumerate(self._solids.items()):
            place = rigid(*posed[name])
            thrown[row] = (*from_blender(place @ ends[0]), *from_blender(place @ ends[1]), radius, 0.0)
        belly = (*thrown[0][:6], thrown[0][6] * BELLY, 0.0)
        if not self._jointed:
            return [*thrown, *[NOTHING] * (len(LIMBS) + len(LEGS)), belly]
        foot = self._bones["foot.FL"][1]
        thrown += [(*posed[a][0], *posed[b][0], foot * LIMB_RADIUS, 0.0) for a, b in LIMBS]
        feet = [posed[f"foot.{leg}"][0] for leg in LEGS]
        # A lifted foot's patch shrinks away.
        under = [(x, 0.0, z, x, 0.0, z, max(foot * 1.5 - y * 0.35, 0.0), 0.0) for x, y, z in feet]
        return [*thrown, *under, belly]


def _capsule(surface: Surface, bone: str, joint: list[float]) -> tuple[list[Any], float]:
    """Its ends from the joint, in Blender's space, and its radius."""
    node = surface.model.node(bone)
    own = surface.part(node) if node else ()
    points = surface.at()[own] - joint if len(own) else np.zeros((1, 3))
    first, last, radius = capsule_round(points.min(axis=0), points.max(axis=0))
    return [to_blender(first), to_blender(last)], radius
