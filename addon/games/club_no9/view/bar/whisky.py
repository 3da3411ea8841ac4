"""The bottle and the glass on their mat. Places are from the middle of the glass's foot."""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import numpy as np

from .....modelling.outlines import rectangle, rounded
from .....play.assets import Asset
from .....play.rules import Event, Setup, State
from .....play.stage.motion import Spring, mix, smooth
from .....play.stage.puppet import Puppet
from .....play.stage.shapes import sheet, turned
from .....play.stage.space import to_blender
from ...models.bar.whisky import BOTTLE_AT, LIQUID
from ...sim import layout
from ...sim.bar.whisky import BOTTLE_HOLDS, FALL, FASTEST, GLASS_HOLDS
from ...sim.bar.whisky_vessels import BOTTLE, Vessel
from ...sim.numbers import DT
from ..camera import Pose, Viewpoint
from . import whisky_liquid as liquid

if TYPE_CHECKING:
    from ..show import Show

MAT = 0.002  # its thickness
CARRIED = 1.0  # the tilt by which the bottle's mouth is over the glass
ABOVE_RIM, SLIDE = 0.055, 0.85
THICKEST, THROW = 0.0052, 0.022  # the fastest stream's radius, and how far forward it lands
PUDDLE_DEPTH = 0.003
_PROP = layout.STATIONS["whisky"].prop
_AGES = np.linspace(0, 1, FALL + 1)
_DOWN_THE_SIDE = np.linspace(1, 0, 8)
_RIPPLE = 0.05  # radians


def _at(x: float, y: float = 0.0, z: float = 0.0) -> tuple[float, float, float]:
    return _PROP[0] + x, _PROP[1] + MAT + y, _PROP[2] + z


def mouth(tilt: float, bottle: tuple[float, float], glass: tuple[float, float]) -> tuple[float, float]:
    """Where the bottle's mouth is. Each vessel is given as its radius and height."""
    carried = smooth(tilt / CARRIED)
    clear = bottle[1] * math.cos(tilt) + bottle[0] * math.sin(tilt) + 0.03 * smooth(tilt / 0.4)
    # Its heel comes off the mat before its neck comes down over the rim.
    return mix(BOTTLE_AT, 0.4 * glass[0], carried), max(clear, (glass[1] + ABOVE_RIM) * carried)


def _size(asset: Asset) -> tuple[float, float]:
    low, high = (asset.measures["bounds"][end] for end in ("min", "max"))
    return max(-low[0], high[0]), high[1]


class Pouring:
    def __init__(self, show: Show) -> None:
        stage = self._stage = show.stage
        self._settings, paint = show.settings, liquid.material(stage)
        self._glass, self._bottle = stage.instance("whisky glass"), None
        self._asset: Asset | None = None
        self._in_glass, self._in_bottle = liquid.InGlass(stage, paint), liquid.InBottle(stage, paint)
        self._stream = liquid.Stream(stage, "stream", paint, len(_AGES))
        self._runnel = liquid.Stream(stage, "runnel", paint, len(_DOWN_THE_SIDE))
        self._puddle = liquid.puddle(stage, paint)
        self._line = stage.add("line", stage.mesh("line", turned([(1, 1), (1, -1)], 40), "#6fffc8", 1.0))
        self._rings = stage.add("ripple", stage.mesh("ripple", turned([(0.86, 0), (1, 0)]), "#ffe2a0", 0.6))
        # A shadow, with the light that comes through in its middle, keeps each from floating.
        self._shadows = [stage.add("shade", self._shade()) for _ in range(2)]
        self._lay_mat()
        self._inside = self._hollow = Vessel(BOTTLE)
        self._glass_size = self._bottle_size = 0.04, 0.1
        self._slosh, self._time = Spring(pace=17, damping=0.14), 0.0
        self._drawn: object = None
        self._stood: object = None
        self._filled: object = None
        self.line_end = _at(0)

    def _shade(self) -> Any:
        form = turned([(0, 0), (0.7, 0), (0.95, 0), (1.1, 0), (1.2, 0)])
        colours = np.repeat(["#3a3110", "#101808", "#081810", "#082119"], len(form.faces) // 4).tolist()
        return self._stage.mesh("shade", form, colours, 0.3)

    def _lay_mat(self) -> None:
        """Dark leather with a brass rule, against which amber shows, and a light for Rich."""
        stage, rows = self._stage, []
        for inset in (0, 0.008, 0.0115, 0.15):
            edge = rounded(rectangle(0.5 - 2 * inset, 0.45 - 2 * inset), max(0.03 - inset, 1e-4), 5)
            rows.append([(x, 0, -z) for x, z in (*edge, edge[0])])
        rows[-1] = [(x, 0, 0.0) for x, _, _ in rows[-1]]  # closed along its middle
        colours = np.repeat(["#0b211b", "#c79a45", "#10302a"], len(rows[0]) - 1).tolist()
        stage.place(
            stage.add("mat", stage.mesh("mat", sheet(rows), colours, 0.3)), _at(0.07, -MAT / 3, -0.11)
        )
        lamp = stage.blocks.new("lights", "whisky", "POINT")
        lamp.color, lamp.energy, lamp.use_shadow, lamp.shadow_soft_size = (1, 0.88, 0.7), 4.0, False, 0.06
        stage.add("whisky lamp", lamp).location = to_blender(_at(-0.25, 0.5, 0.3))

    def set_models(self, assets: Mapping[str, Asset]) -> None:
        stage, glass, bottle = self._stage, assets["whisky-glass"], assets["whisky-bottle"]
        stage.dress(self._glass, glass)
        self._inside, self._glass_size = liquid.hollow(stage.library.model(glass), True), _size(glass)
        if bottle is not self._asset:
            if self._bottle:
                self._bottle.remove()
            self._asset, self._bottle = bottle, Puppet(stage, bottle)
            if still := self._bottle.objects.get(LIQUID):
                still.hide_viewport = still.hide_render = True
            self._hollow, self._bottle_size = liquid.hollow(stage.library.model(bottle), False), _size(bottle)
        self._drawn = self._filled = None

    def begin(self, setup: Setup) -> None:
        self._slosh.snap(0.0)

    def seen(self) -> None:
        pass

    def update(self, state: State, events: list[Event], seconds: float, playing: bool) -> Viewpoint | None:
        for kind, data in events:
            if kind == "whisky.trickle" and not self._settings.reduced_motion:
                self._slosh.push(_RIPPLE * data["flow"] * math.sin(17 * self._time) * 0.4)
        phase, clock = state["whisky.clock"]
        gone = clock if phase == "serve" else 0.0
        air = state["whisky.air"]
        self._time += seconds * any(air)
        slosh = self._slosh.step(0.0, seconds)
        now = state["whisky"][2], state["whisky.bottle"], state["whisky.glass"], air, gone, slosh
        if now != self._drawn:
            self._drawn, away = now, smooth(1 - abs(2 * gone - 1)) ** 1.5
            (_, tilt, left, changing), (_, poured, spilt, over) = now[1:3]
            lip = self._show_bottle(tilt, left, changing, away)
            level = self._show_glass(state["whisky"][2], poured, slosh, away)
            self._show_stream(air, lip, level)
            self._show_spill(spilt, over, away)
        if not playing or state["at"] != "whisky":
            return None
        close = smooth(state["whisky.bottle"][1] / 1.3) * (not self._settings.reduced_motion)
        target = _at(0.075, mix(0.108, 0.085, close))
        eye = _at(0.055, mix(0.33, 0.26, close), mix(0.72, 0.56, close))
        return Viewpoint("whisky", Pose.looking(eye, target, 30.0), 0.8)

    def _show_bottle(self, tilt: float, left: float, changing: bool, away: float) -> tuple[float, float]:
        """Gives the lowest point of its lip."""
        stage, sin, cos, length = self._stage, math.sin(tilt), math.cos(tilt), self._bottle_size[1]
        x, y = mouth(tilt, self._bottle_size, self._glass_size)
        foot = _at(x + length * sin + SLIDE * away * changing, y - length * cos)
        if self._bottle:
            stage.place(self._bottle.root, foot, lean=(-tilt, 0.0))
        self._in_bottle.fill(self._hollow, left / BOTTLE_HOLDS, tilt)
        stage.place(self._in_bottle.thing, foot, size=float(left > 0), lean=(-tilt, 0.0))
        shade = self._bottle_size[0] * (1 - smooth(tilt / 0.5)) * (1 - smooth(8 * away * changing))
        stage.place(self._shadows[0], _at(x + length * sin + 0.005, 0, -0.003), size=shade)
        lip = 0.7 * self._hollow.lip
        return x - lip * cos, y - lip * sin

    def _show_glass(self, line: int, poured: float, slosh: float, away: float) -> float:
        """Gives the liquid's level."""
        stage, inside, x = self._stage, self._inside, -SLIDE * away
        if (stood := (inside, line, away, poured > 0)) != self._stood:
            self._stood, height = stood, inside.level(line / GLASS_HOLDS)
            radius = float(inside.radius(np.array(height))) + 0.001
            shade = self._glass_size[0] * (1 - smooth(6 * away))
            stage.place(self._glass, _at(x))
            stage.place(self._shadows[1], _at(x + 0.005, 0, -0.003), size=shade)
            stage.place(self._in_glass.thing, _at(x), size=float(poured > 0))
            stage.place(self._line, _at(x, height), size=(radius, 0.0006, radius))
            self.line_end = _at(x - radius - 0.003, height)
        share = poured / GLASS_HOLDS
        level, slope = inside.level(share), slosh * min(1, 8 * share * (1 - share))
        if (level, slope) != self._filled:
            self._filled = level, slope
            self._in_glass.fill(inside, level, slope)
        return level

    def _show_stream(self, air: tuple[float, ...], lip: tuple[float, float], level: float) -> None:
        """It arcs further the faster it left, and thins as it gathers speed."""
        stage = self._stage
        stage.place(self._stream.thing, _at(0), size=float(any(air)))
        if not any(air):
            stage.hide(self._rings)
            return
        flows = np.sqrt(np.array((air[0], *air)) / (FASTEST * DT))
        x = lip[0] + 0.004 - (0.005 + THROW * flows.mean()) * _AGES**0.8
        y = lip[1] + (level - 0.002 - lip[1]) * _AGES**2
        self._stream.run(x, y, THICKEST * flows / (1 + 3 * _AGES) ** 0.4)
        spread = (0.15 + 0.4 * (4 * self._time % 1)) * self._inside.lip * bool(air[-1])
        stage.place(self._rings, _at(x[-1], level + 0.001), size=float(spread))

    def _show_spill(self, spilt: float, over: float, away: float) -> None:
        stage, (rim, height) = self._stage, self._glass_size
        wide = math.sqrt((0.8 * rim) ** 2 + spilt * 1e-6 / PUDDLE_DEPTH / math.pi) * (1 - away) * bool(spilt)
        deep = min(wide, 0.11)  # it runs along the counter, not off it
        stage.place(self._puddle, _at(0), size=(wide * wide / (deep or 1), PUDDLE_DEPTH, deep))
        stage.place(self._runnel.thing, _at(0), 0.8, size=float(over > 0))
        if over:
            y = _DOWN_THE_SIDE * height
            x = -(self._inside.radius(y) + rim - self._inside.lip)
            x[0], y[0], y[1] = x[0] + 0.008, height - 0.002, height
            wobble = 1 + 0.2 * np.sin(9 * _DOWN_THE_SIDE + 25 * self._time)
            self._runnel.run(x, y, 0.8 * THICKEST * math.sqrt(over / FASTEST / DT) * wobble)
