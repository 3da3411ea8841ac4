"""The toy revolver. It lies on its table, or is held up: to the left for you, to the right for the house."""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import TYPE_CHECKING

import numpy as np

from .....core import transforms
from .....core.measure import bounds, standing
from .....core.model import Model
from .....core.pose import Surface
from .....play.assets import Asset
from .....play.rules import Event, Setup, State
from .....play.stage.effects import Shadows
from .....play.stage.motion import Spring, mix, smooth
from .....play.stage.puppet import Puppet
from ...sim import layout
from ...sim.bar.revolver import CHAMBERS, LYING, lying
from ..camera import Pose, Viewpoint
from .revolver_flag import Flag
from .revolver_glove import Glove

if TYPE_CHECKING:
    from ..show import Show

X, Y, Z = layout.STATIONS["revolver"].prop
EYE, TARGET, DEGREES = (X - 0.86, Y + 0.4, Z), (X, Y + 0.255, Z), 36.5
CLOSER, WIDER = 5.0, 8.0  # degrees, at the height of the suspense and for the flag
TILT = 0.004  # radians upwards for each of those degrees
HEIGHT, ASIDE = 0.25, 0.07  # of its middle, from the table's
RAISED, TURNED = math.radians(32), math.radians(72)  # from level, and from straight away from the player
# Parts that move if the model has them: the axis, and the radians for each unit of the state's number.
PARTS = {
    "cylinder": ((0, 0, 1), math.tau / CHAMBERS),
    "hammer": ((1, 0, 0), -0.75),
    "trigger": ((1, 0, 0), 0.55),
}


def _pin(model: Model, name: str) -> tuple[str, np.ndarray, np.ndarray]:
    """A part's name, its origin and what it turns about: the cylinder's middle, or a point of the others."""
    node = next(node for node in model.nodes if node.name == name)
    matrix = node.world_matrix()
    origin = matrix[:3, 3]
    if not node.mesh:
        return name, origin, origin
    low, high = bounds(
        transforms.apply(matrix, np.vstack([p.attributes["POSITION"] for p in node.mesh.primitives]))
    )
    return name, origin, (low + high) / 2 if name.lower() == "cylinder" else origin.clip(low, high)


class Revolver:
    def __init__(self, show: Show) -> None:
        self._show, self._stage = show, show.stage
        self.gun = show.stage.add("revolver")
        self.flag, self.glove = Flag(show.stage, self.gun), Glove(show.stage, self.gun)
        self._shadow = Shadows(show.stage, 1, colour="#04140c")
        self._shadow.put(0, (0, 0, 0), 0.085, 0.15)
        self.puppet: Puppet | None = None
        self._asset: Asset | None = None
        self.begin({})

    def set_models(self, assets: Mapping[str, Asset]) -> None:
        if (asset := assets["revolver"]) == self._asset:
            return
        if self.puppet:
            self.puppet.remove()
        self._asset, self.puppet = asset, (puppet := Puppet(self._stage, asset))
        puppet.root.parent = self.gun
        model = self._stage.library.model(asset)
        names = {node.name.lower(): node.name for node in model.nodes if puppet.has([node.name])}
        if not names.keys() & {"hammer", "trigger"}:  # then "Cylinder" is only what Blender calls any tube
            names = {name: own for name, own in names.items() if own == name}
        self._pins = {name: _pin(model, names[name]) for name in PARTS if name in names}
        points = standing(Surface(model))
        self.glove.fit(points)
        front = points[points[:, 2] > points[:, 2].max() - 0.01]
        x, y, z = ((front.min(axis=0) + front.max(axis=0)) / 2).tolist()
        self.flag.muzzle, self._lying = (x, y, z), lying(float(np.ptp(points[:, 0])))
        self._held = self._posed = None

    def begin(self, setup: Setup) -> None:
        self._side, self._kick, self._zoom = Spring(-1, 8, 0.85), Spring(0, 16, 0.4), Spring(0, 4)
        self._held = self._posed = None
        self.flag.begin()

    def update(self, state: State, events: list[Event], seconds: float, playing: bool) -> Viewpoint | None:
        (phase, player, pulls), lift = state["revolver"], state["revolver.lift"]
        calm, kinds = self._show.settings.reduced_motion, {event.kind for event in events}
        for kind, kick in (("revolver.spin", 0.12), ("revolver.click", 0.07), ("revolver.bang", 0.5)):
            if kind in kinds:
                self._kick.push(kick)
        tension = (pulls + 1) / CHAMBERS if phase in ("squeeze", "hold") else 0.0
        time = self._show.time if lift else 0.0
        sway = 0.012 * math.sin(1.7 * time) + 0.009 * tension * math.sin(47 * time)
        side = self._side.step(-1.0 if phase == "idle" else 2.0 * player - 1, seconds)
        self._hold(lift, side, abs(self._kick.step(0.0, seconds)) + sway)
        self._pose(state["revolver.parts"])
        self._shadow.update()
        if "revolver.bang" in kinds and not calm:
            self.flag.pop(self.muzzle)
        self.flag.update(out := phase in ("bang", "over"), seconds)
        if not playing or state["at"] != "revolver":
            self._zoom.snap(WIDER * calm)
            return None
        self._zoom.pace = 14 if out else 4
        zoom = self._zoom.step(WIDER if out or calm else -CLOSER * tension, seconds)
        pose = Pose.looking(EYE, TARGET, DEGREES + zoom)
        return Viewpoint("revolver", pose._replace(pitch=pose.pitch + TILT * max(zoom, 0)), 0.7)

    def seen(self) -> None:
        """Nothing of it depends on the camera."""

    @property
    def muzzle(self) -> np.ndarray:
        return self._place + transforms.rotation_matrix(self.rotation) @ self.flag.muzzle

    def _hold(self, lift: float, side: float, kick: float) -> None:
        """It rises before it rolls upright, so as to clear the table, and changes hands muzzle away."""
        if (lift, side, kick) == self._held:
            return
        self._held, risen, turned = (lift, side, kick), smooth(1.3 * lift), smooth(1.3 * lift - 0.3)
        held = X + 0.03 * side, Y + HEIGHT + 0.04 * (1 - side * side), Z + ASIDE * side
        self._place = np.array([mix(a, b, risen) for a, b in zip(self._lying, held, strict=True)])
        raised = RAISED + kick + 0.5 * max(1 - side * side, 0)
        upright = -raised, math.pi / 2 - TURNED * side, 0.0
        self.rotation = transforms.euler(*(mix(a, b, turned) for a, b in zip(LYING, upright, strict=True)))
        self._stage.put(self.gun, self._place, self.rotation.tolist())
        self.glove.reach(lift, (raised - RAISED) * turned)
        under = self._place[0], Y + 0.001, self._place[2]
        self._stage.place(self._shadow.thing, under, mix(LYING[1], upright[1], turned), (risen, 0.2, risen))

    def _pose(self, values: tuple[float, ...]) -> None:
        if values == self._posed or not self.puppet:
            return
        self._posed, places = values, {}
        for (name, (axis, radians)), value in zip(PARTS.items(), values, strict=True):
            if name in self._pins:
                own, origin, pin = self._pins[name]
                turn = transforms.turn(axis, radians * value)
                places[own] = pin + transforms.rotation_matrix(turn) @ (origin - pin), turn.tolist()
        self.puppet.reach(places)
