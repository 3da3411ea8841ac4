"""Shells in flight, each with a ribbon of a trail and a shadow."""

import math
from collections import deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ....play.assets import Asset
from ....play.stage import shapes
from ....play.stage.effects import Pool
from ....play.stage.motion import clamp
from ....play.stage.space import TO_BLENDER, Point
from ....play.stage.stage import Stage
from ....play.stage.tint import tinted
from ..sim.island import Island
from ..sim.numbers import PARTS
from . import forms, paints

KNOTS, TRAIL_SECONDS = 18, 0.8
FAR = 45.0  # metres from the camera past which a shell is drawn larger, so that it stays in sight
_AGES = np.linspace(0, TRAIL_SECONDS, KNOTS)
_TAPER = (np.minimum(_AGES / 0.04 + 0.5, 1) * (1 - _AGES / TRAIL_SECONDS))[:, None]


@dataclass
class _Trail:
    width: float
    path: deque[tuple[float, ...]] = field(default_factory=deque)  # time, x, y, z


class Trails(Pool):
    """Ribbons that face the camera, and that run out into the place where their shell burst."""

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage, "trails", shapes.sheet(np.zeros((2, KNOTS, 3)), True), PARTS + 1, 1.0)
        self._stage, self._time = stage, 0.0
        self.live: dict[int, _Trail] = {}
        self._next = 0

    def start(self, look: paints.Look) -> int:
        self._next = (self._next + 1) % self.count
        self.live[self._next] = _Trail(0.24 * look.size)
        self._paint([self._next], [look.glow])
        return self._next

    def extend(self, n: int, at: Point, seconds: float) -> None:
        if trail := self.live.get(n):
            trail.path.append((self._time + seconds, *at))

    def update(self, seconds: float) -> None:
        self._time += seconds
        if not (self.live and seconds):
            return
        for n, trail in list(self.live.items()):
            path = trail.path
            while len(path) > 1 and path[1][0] < self._time - TRAIL_SECONDS:
                path.popleft()
            if not path or path[-1][0] < self._time - TRAIL_SECONDS:
                self._points[n] = 0
                del self.live[n]
                continue
            times, *places = np.array(path).T
            spine = np.array([np.interp(self._time - _AGES, times, place) for place in places]).T
            (a, b, c), sight = (spine[0] - spine[-1]).tolist(), spine - self._stage.eye
            side = sight @ ((0, c, -b), (-c, 0, a), (b, -a, 0))  # across both the line of sight and the path
            side *= (
                _TAPER
                * trail.width
                * enlarged(self._stage, spine[0])
                / (np.sqrt((side * side).sum(1))[:, None] + 1e-6)
            )
            self._points[n] = np.vstack([spine - side, spine + side]) @ TO_BLENDER
        self._write()


def enlarged(stage: Stage, at: Point) -> float:
    return max(1.0, math.sqrt(math.dist(at, stage.eye) / FAR))


@dataclass
class _Flying:
    kind: str
    thing: Any
    shadow: Any
    trail: int
    age: float = 0.0


class Shells:
    def __init__(self, stage: Stage) -> None:
        self._stage, self.trails = stage, Trails(stage)
        self._all = {
            kind: [stage.instance(kind) for _ in range(PARTS if kind == "part" else 1)]
            for kind in paints.SHELLS
        }
        self._spare = {kind: list(things) for kind, things in self._all.items()}
        self._shadows = forms.blob(stage, PARTS)
        self.flying: dict[str, _Flying] = {}
        for things in self._all.values():
            for thing in things:
                stage.hide(thing)

    def set_models(self, assets: Mapping[str, Asset]) -> None:
        asset, stage = assets["shell"], self._stage
        for kind, things in self._all.items():
            tint = paints.SHELLS[kind].tint
            coat = tinted(stage, asset, tint) if tint else stage.library.collection(asset)
            for thing in things:
                thing.instance_collection = coat

    def update(self, rows: Mapping[str, Sequence[Any]], island: Island, seconds: float) -> None:
        stage = self._stage
        for key in self.flying.keys() - rows.keys():
            shell = self.flying.pop(key)
            stage.hide(shell.thing)
            stage.hide(shell.shadow)
            self._spare[shell.kind].append(shell.thing)
            self._shadows.append(shell.shadow)
        for key, (kind, x, y, z, vx, vy, vz) in rows.items():
            look = paints.SHELLS[kind]
            if key not in self.flying:
                self.flying[key] = _Flying(
                    kind, self._spare[kind].pop(), self._shadows.pop(), self.trails.start(look)
                )
            shell = self.flying[key]
            shell.age += seconds
            size = (
                look.size * clamp(0.35 + 1.6 * shell.age) * enlarged(stage, (x, y, z))
            )  # it leaves a narrow bore
            azimuth, elevation = math.atan2(vx, vz), math.atan2(vy, math.hypot(vx, vz))
            stage.place(shell.thing, (x, y, z), azimuth - math.pi / 2, size, forms.raised(azimuth, elevation))
            floor = island.height(x, z)
            lean = forms.lean(island.normal(x, z)) if floor > 0 else None
            stage.place(shell.shadow, (x, max(floor, 0) + 0.3, z), 0.0, (look.size, 8, look.size), lean)
            if seconds:
                self.trails.extend(shell.trail, (x, y, z), seconds)
        self.trails.update(seconds)
