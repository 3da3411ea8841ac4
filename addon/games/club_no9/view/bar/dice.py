"""High or low on the counter: the tray in the hand, the cup on it or beside it, the dice, and the chip."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from .....play.assets import Asset
from .....play.rules import Event, Setup, State
from .....play.stage.kept import kept
from .....play.stage.motion import Spring, arch, clamp, mix, smooth
from .....play.stage.shapes import Form
from .....play.stage.space import to_blender
from .....play.stage.trinkets import blot, film
from .....play.stage.workshop import Workshop
from ...models.bar import dice as props
from ...sim import layout
from ...sim.bar.dice import CUP_HEIGHT
from ...sim.bar.dice_world import RIM, SIDE
from ..camera import Pose, Viewpoint

if TYPE_CHECKING:
    from ..show import Show

MIDDLE = layout.STATIONS["dice"].prop
# The eye and what it looks at, from the mat's middle: over the whole mat, and leaning in to read the dice.
WIDE, CLOSE = ((0.0, 0.44, 0.47), (0.0, 0.08, -0.01)), ((0.0, 0.3, 0.165), (0.0, 0.02, -0.008))
READING = 2.2  # seconds for which it stays close
DEGREES = 42.0
LAMP, LAMP_WATTS = (-0.3, 0.55, 0.25), 11.0  # for Rich, in which the counter is dim
RISE, RISING = 0.1, 0.4  # the cup goes straight up at first: how far, and for what share of its way
HOP, HOP_SECONDS = 0.07, 0.35  # the chip's
_KEYS = "dice.0", "dice.1", "dice.2"


def on_mat(spot: Sequence[float]) -> tuple[float, float, float]:
    return MIDDLE[0] + spot[0], MIDDLE[1] + spot[1], MIDDLE[2] + spot[2]


def cup_pose(off: float, tray: Sequence[float], height: float) -> tuple[tuple[float, float, float], float]:
    """The middle of the cup, and its roll: upside down on the tray at 0, and upright on the mat at 1."""
    x, y, tilt = tray
    arm, carried = RIM + height / 2, smooth((off - 0.7 * RISING) / (1 - 0.7 * RISING))
    up = RISE * (smooth(off / RISING) - smooth((off - 0.7) / 0.3))
    seated = x - arm * math.sin(tilt), props.FELT + y + arm * math.cos(tilt), 0.0
    stood = props.CUP_SPOT[0], props.CUP_SPOT[1] + height / 2, props.CUP_SPOT[2]
    x, y, z = (mix(a, b, carried) for a, b in zip(seated, stood, strict=True))
    return (x, y + up, z), mix(math.pi + tilt, 0.0, smooth((off - 0.7 * RISING) / (0.9 - 0.7 * RISING)))


def _rolled(angle: float, twist: float = 0.0) -> list[float]:
    """About the line of sight, after a twist about its own upright."""
    sin, cos, across, along = (part(turn / 2) for turn in (angle, twist) for part in (math.sin, math.cos))
    return [-sin * across, cos * across, sin * along, cos * along]


def _shade(radius: float, squareness: float = 0.0) -> Form:
    return blot(0, squareness).scaled((1.25 * radius, 0.04, 1.25 * radius))


class DicePicture:
    def __init__(self, show: Show) -> None:
        stage = self._stage = show.stage
        workshop = Workshop(stage)
        mat, self.tray, self.chip = (
            workshop.add(mesh.name, workshop.mesh(mesh.name, mesh.primitives))
            for mesh in map(kept, (props.mat, props.tray, props.chip))
        )
        stage.place(mat, MIDDLE)
        self.cup, self.dice = stage.add("dice cup"), [stage.add("die", parent=self.tray) for _ in _KEYS]
        self._models = [("dice-cup", stage.instance("dice cup model", self.cup))]
        self._models += [("die", stage.instance("die model", die)) for die in self.dice]
        self._tray_shade, self._cup_shade = (
            stage.add("dice shade", film(stage, "dice shade", _shade(radius), "#020806", 0.18))
            for radius in (0.088, 0.056)
        )
        under_die = film(stage, "die shade", _shade(0.56 * SIDE, 0.5), "#021a10", 0.2)
        self._die_shades = [stage.add("die shade", under_die, self.tray) for _ in _KEYS]
        for shade in (self._tray_shade, self._cup_shade, *self._die_shades):
            shade.visible_shadow = False
        lamp = stage.blocks.new("lights", "dice", "POINT")
        lamp.color, lamp.energy, lamp.use_shadow = (1.0, 0.92, 0.8), LAMP_WATTS, False
        stage.add("dice lamp", lamp).location = to_blender(on_mat(LAMP))
        self._cup_height = CUP_HEIGHT
        self.begin({})

    def set_models(self, assets: Mapping[str, Asset]) -> None:
        """Each turns about its middle, and a die of any shape fills the cube that the physics rolls."""
        for slot, model in self._models:
            low, high = (np.array(assets[slot].measures["bounds"][end], float) for end in ("min", "max"))
            scale = SIDE / np.maximum(high - low, SIDE / 10) if slot == "die" else np.ones(3)
            self._stage.dress(model, assets[slot])
            self._stage.place(model, ((low + high) * -0.5 * scale).tolist(), size=tuple(scale.tolist()))
            if slot == "dice-cup":
                self._cup_height = float(high[1] - low[1])
        self._drawn = {}

    def begin(self, setup: Setup) -> None:
        self._drawn: dict[str, Any] = {}
        self._lean, self._reading = Spring(pace=7), 0.0
        self._call, self._chip_from, self._chip_age = "", props.CHIP_SPOTS[""], HOP_SECONDS

    def _changed(self, name: str, value: object) -> bool:
        before, self._drawn[name] = self._drawn.get(name), value
        return before != value

    def update(self, state: State, events: list[Event], seconds: float, playing: bool) -> Viewpoint | None:
        if "dice" not in state:  # a replay of a club without it
            return None
        (phase, call), tray, off = state["dice"], state["dice.tray"], state["dice.cup"]
        if self._changed("tray", tray):
            self._stage.put(self.tray, on_mat((tray[0], props.FELT + tray[1], 0)), _rolled(tray[2]))
            self._stage.place(self._tray_shade, on_mat((tray[0], props.MAT + 5e-4, 0)), size=1 - 2 * tray[1])
        if self._changed("cup", (off, tray)):
            spot, roll = cup_pose(off, tray, self._cup_height)
            twist = math.pi * (1 - smooth(2 * off - 0.6))  # so that its back comes to the front
            self._stage.put(self.cup, on_mat(spot), _rolled(roll, twist))
            self._stage.place(self._cup_shade, on_mat((spot[0], props.MAT + 5e-4, spot[2])), size=smooth(off))
        for key, die, shade in zip(_KEYS, self.dice, self._die_shades, strict=True):
            if self._changed(key, pose := state[key] if off else ()):
                self._show_die(die, shade, pose)
        self._move_chip(call, seconds)
        if not playing or state["at"] != "dice":
            self._reading = 0.0
            return None
        self._reading = READING if phase == "open" else (self._reading - seconds) * (phase == "call")
        lean = self._lean.step(float(self._reading > 0), seconds)
        eye, target = (
            [mix(a, b, lean) for a, b in zip(*ends, strict=True)] for ends in zip(WIDE, CLOSE, strict=True)
        )
        return Viewpoint("dice", Pose.looking(on_mat(eye), on_mat(target), DEGREES), 0.7)

    def _show_die(self, die: Any, shade: Any, pose: Sequence[float]) -> None:
        """Under the cup they are hidden, so that none shows through an artist's narrower one."""
        if not pose:
            self._stage.hide(die)
            self._stage.hide(shade)
            return
        self._stage.put(die, pose[:3], pose[3:])
        x, y, z, w = pose[3:]
        # Of a die's X and Z, at least one lies nearly level.
        sides = (0.5 - y * y - z * z, x * z - y * w), (x * z + y * w, 0.5 - x * x - y * y)
        yaw = math.atan2(*max(sides, key=lambda side: math.hypot(*side)))
        self._stage.place(shade, (pose[0], 2e-4, pose[2]), yaw, clamp(1.2 - 0.4 * pose[1] / SIDE, 0.3))

    def _move_chip(self, call: str, seconds: float) -> None:
        if call != self._call:
            self._call, self._chip_from, self._chip_age = call, props.CHIP_SPOTS[self._call], 0.0
        self._chip_age = min(self._chip_age + seconds, HOP_SECONDS)
        if self._changed("chip", (call, share := self._chip_age / HOP_SECONDS)):
            x, y, z = (mix(a, b, share) for a, b in zip(self._chip_from, props.CHIP_SPOTS[call], strict=True))
            self._stage.put(
                self.chip, on_mat((x, y + HOP * arch(share), z)), _rolled(math.tau * smooth(share))
            )

    def seen(self) -> None:
        """Nothing here depends on the camera."""
