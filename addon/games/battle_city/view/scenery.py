"""Trees, ruins and works round the field. They fade into the haze, and get out of the camera's way."""

import math
from collections.abc import Mapping

import numpy as np
from numpy.typing import ArrayLike

from ....core import measure
from ....core.model import Model, Primitive
from ....core.pose import Surface
from ....modelling.outlines import circle
from ....play.assets import Asset
from ....play.stage.crowd import Crowd
from ....play.stage.kept import kept
from ....play.stage.space import Point
from ....play.stage.stage import Stage
from ....play.stage.workshop import Workshop, shade, standing_parts
from ..models import outskirts
from ..models.ground import PATCH, beyond
from ..models.lands import LANDS
from ..sim.field import SIZE
from .biomes import WEATHER, haze_at

# The shares of haze that things come in. Each costs a draw call and a texture for every kind of thing.
_HAZES = np.array([0.0, 0.28, 0.54, 0.78])
_SHADED_WITHIN = 0.2  # in more haze than this, the shade at a thing's foot would hardly show
# Leaves on cards always take some haze: its copy of their texture is cut out in Fast too. In the snow they
# take more, as frost, since a layer on them would show the cards.
_TRACE, _FROST = 0.015, 0.28
DUCK_SECONDS = 0.16
_LOOK_AGAIN = 0.3  # metres that the camera moves between looks at what is in its way
_SLACK = 0.5  # metres more that a thing needs in order to come back


def in_the_way(
    eye: Point, places: np.ndarray, radii: np.ndarray, heights: np.ndarray, margin: ArrayLike = 0.0
) -> np.ndarray:
    """Which upright boxes, at (n, 2) places, hide any of the field from within `margin` of the eye."""
    # A share t of the way up to the eye, sight lines pass between t × eye and t × eye + (1 - t) × SIZE.
    slopes = np.array([eye[0], eye[2], SIZE - eye[0], SIZE - eye[2]]) - np.reshape(margin, (-1, 1))
    limits = np.hstack([places, SIZE - places]) + radii[:, None]  # inside wherever slope × t < limit
    crossings = limits / np.where(abs(slopes) < 1e-9, np.copysign(1e-9, slopes + 0.0), slopes)
    lowest = np.where(slopes < 0, crossings, 0).max(axis=1, initial=0)
    highest = np.where(slopes < 0, 1, crossings).min(axis=1, initial=1)
    return lowest < np.minimum(highest, heights / np.maximum(eye[1] - np.asarray(margin), 1e-6))


class Scenery:
    def __init__(self, stage: Stage) -> None:
        self._stage, self._workshop = stage, Workshop(stage)
        self.spots: list[outskirts.Spot] = []
        self._crowds: list[tuple[Crowd, list[int]]] = []  # each with the numbers of its spots

    def lay_out(self, assets: Mapping[str, Asset], biome: str, seed: int) -> None:
        """Near things are the slots' own models. Farther ones share a mesh for each step of haze."""
        stage, workshop, land = self._stage, self._workshop, LANDS[biome]
        workshop.clear(WEATHER[biome].haze)
        works = kept(outskirts.works)
        models = {name: works.get(name) or stage.library.model(assets[name]) for name in land.scenery}
        bodies = {name: standing_parts(model) for name, model in models.items()}
        extras = {name: self._extras(model, land.snowy) for name, model in models.items()}
        self.spots = outskirts.scatter(biome, seed, models)
        self._places = np.array([spot.position[::2] for spot in self.spots])
        self._radii, self._heights = np.array([(spot.radius, spot.height) for spot in self.spots]).T
        hazes = haze_at(beyond(*self._places.T, margin=PATCH - 3))
        steps = _HAZES[abs(hazes[:, None] - _HAZES).argmin(axis=1)].tolist()
        leafy = {name for name, model in models.items() if any(map(outskirts.is_card, model.primitives))}
        groups: dict[tuple[str, float], list[int]] = {}
        for n, (spot, step) in enumerate(zip(self.spots, steps, strict=True)):
            least = (_FROST if land.snowy else _TRACE) if spot.kind in leafy else 0.0
            groups.setdefault((spot.kind, max(step, least)), []).append(n)
        self._scales, self._crowds = np.array([spot.scale for spot in self.spots]), []
        for (kind, step), members in groups.items():
            spots, itself = [self.spots[n] for n in members], not step and kind not in works
            crowd = Crowd(stage, kind, [spot.position for spot in spots], [spot.yaw for spot in spots])
            workshop.keep(crowd.thing)
            workshop.keep(crowd.mesh)
            foot, *snow = extras[kind]
            parts = [foot] * (step < _SHADED_WITHIN) + snow + ([] if itself else bodies[kind])
            workshop.add(kind, workshop.mesh(kind, parts, step)).parent = crowd.thing
            if itself:
                stage.dress(workshop.keep(stage.instance(kind, crowd.thing)), assets[kind])
            crowd.resize(self._scales[members])
            self._crowds.append((crowd, members))
        self._sizes, self._aside = np.ones(len(self.spots)), np.zeros(len(self.spots), bool)
        self._eye: Point | None = None
        self._moving: list[int] = []

    @staticmethod
    def _extras(model: Model, snowy: bool) -> list[Primitive]:
        """The shade at its foot, and the snow on it."""
        low, high = measure.bounds(measure.standing(Surface(model)))
        outline = circle(1, 10)[::-1] * (high - low)[::2] / 2
        parts = [shade(outline * np.array([1.08, 0.98, 0.86, 0.7])[:, None, None] + (high + low)[::2] / 2)]
        cap = outskirts.snow_cap(model) if snowy else None
        return parts + (cap.primitives if cap else [])

    def update(self, seconds: float) -> None:
        eye, first = self._stage.eye, self._eye is None
        if self._eye is None or math.dist(eye, self._eye) > _LOOK_AGAIN:
            self._eye, margin = eye, _LOOK_AGAIN + _SLACK * self._aside
            self._aside = in_the_way(eye, self._places, self._radii, self._heights, margin)
            self._moving = np.flatnonzero(self._sizes != ~self._aside).tolist()
        # The camera turns in a pause too, when no time passes.
        change = 1.0 if first or not seconds else seconds / DUCK_SECONDS
        if not self._moving:
            return
        for n in self._moving:
            self._sizes[n] = min(max(self._sizes[n] + (-change if self._aside[n] else change), 0), 1)
        shown, moving = self._scales * self._sizes * (2 - self._sizes), set(self._moving)
        for crowd, members in self._crowds:
            if not moving.isdisjoint(members):
                crowd.resize(shown[members])
        self._moving = [n for n in self._moving if self._sizes[n] == self._aside[n] or 0 < self._sizes[n] < 1]
