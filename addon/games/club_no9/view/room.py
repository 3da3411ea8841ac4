"""The room and both tables on the stage, with all of the light."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import bmesh
import numpy as np

from ....play.assets import Asset
from ....play.stage.library import own_name
from ....play.stage.shapes import sheet
from ....play.stage.space import TO_BLENDER, from_blender, to_blender
from ....play.stage.stage import Stage
from ....play.store import Settings
from ..models.clearing import HEADROOM, in_the_way
from ..sim import layout
from .fire import Fire
from .lights import Lights

_BELOW, _BESIDE = 0.1, 1.2  # how near the eye may come to something overhead before that makes way


class Room:
    def __init__(self, stage: Stage, settings: Settings) -> None:
        self._stage, self._settings = stage, settings
        self._tables = {name: stage.instance(name) for name in layout.TABLES}
        for name, table in layout.TABLES.items():
            stage.place(self._tables[name], (table.centre[0], 0, table.centre[1]))
        self.lights, self.fire = Lights(stage), Fire(stage)
        # Just under the room's own, for one that is smaller than where people walk.
        plan = [[(x, -0.03, z) for x in (layout.LEFT, layout.RIGHT)] for z in (layout.BACK, layout.FRONT)]
        self._floor = stage.add("floor", stage.mesh("floor", sheet(plan), "#2a1810"))
        self.pieces: dict[str, Any] = {}
        self._made: list[Any] = []
        self._overhead: list[tuple[Any, Any, list[float], list[float]]] = []  # with its place and bounds
        self._collection: Any = None
        self._files: Mapping[str, Path] = {}
        self._time = 0.0

    def set_models(self, assets: Mapping[str, Asset]) -> None:
        for name, thing in self._tables.items():
            self._stage.dress(thing, assets[f"{name}-table"])
        bounds = assets["room"].measures["bounds"]
        to_plan = layout.to_plan(bounds["min"], bounds["max"])
        self._stage.place(self._floor, (0, 0, 0), size=0.0 if to_plan else 1.0)
        if (collection := self._stage.library.collection(assets["room"])) != self._collection:
            self._collection = collection
            self._furnish(list(collection.all_objects))

    def _furnish(self, originals: list[Any]) -> None:
        """Piece by piece, so that each can get out of the way. An empty named "fire" gets the flames."""
        self._stage.discard(self._made)
        self.pieces, self._made, self._overhead = {}, [], []
        hearth = None
        for original in originals:
            if original.type == "MESH" and len(original.data.polygons):
                self._set_out(original)
            elif own_name(original) == "fire":
                hearth = from_blender(_placed(original).translation)
        self.fire.light(hearth)
        self.fire.show(self._time)
        self.lights.fire.hide_viewport = self.lights.fire.hide_render = hearth is None
        if hearth:
            self.lights.fire.location = to_blender(np.add(hearth, (0, 0.35, 0.55)))

    def _set_out(self, original: Any) -> None:
        mesh, matrix = original.data, _placed(original)
        points, corners = np.empty(3 * len(mesh.vertices), np.float32), np.empty(len(mesh.loops), np.int32)
        mesh.vertices.foreach_get("co", points)
        mesh.loops.foreach_get("vertex_index", corners)  # a slot's model has only triangles
        points = (points.reshape(-1, 3) @ np.array(matrix)[:3, :3].T + matrix.translation) @ TO_BLENDER.T
        gone = in_the_way(points[corners.reshape(-1, 3)])
        if gone.all():
            return
        if gone.any():
            mesh = self._without(mesh, gone)
        thing = self.pieces[original.name] = self._stage.add(original.name, mesh)
        # The lamps shine on the tables alone, and Rich would draw the room into each rolling ball's shadow.
        thing.matrix_basis, thing.visible_shadow = matrix, False
        self._made.append(thing)
        if points[:, 1].min() > HEADROOM:
            low, high = points.min(axis=0) - (_BESIDE, _BELOW, _BESIDE), points.max(axis=0) + _BESIDE
            self._overhead.append((thing, matrix, low.tolist(), high.tolist()))

    def _without(self, mesh: Any, faces: np.ndarray) -> Any:
        cut, work = self._stage.blocks.new("meshes", mesh.name), bmesh.new()
        for material in mesh.materials:
            cut.materials.append(material)
        work.from_mesh(mesh)
        unwanted: Any = [face for face, out in zip(work.faces, faces, strict=True) if out]
        bmesh.ops.delete(work, geom=unwanted, context="FACES")
        work.to_mesh(cut)
        work.free()
        self._made.append(cut)
        return cut

    def begin(self, seed: int) -> None:
        self._time = float(seed % 100)
        self.fire.show(self._time)

    def update(self, seconds: float) -> None:
        stage = self._stage
        if stage.files is not self._files:
            self._files = stage.files
            self.lights.use_panorama(stage.files.get("environment"))
        x, y, z = stage.eye
        for thing, matrix, low, high in self._overhead:
            if y > low[1] and low[0] < x < high[0] and low[2] < z < high[2]:
                stage.hide(thing)
            elif not stage.shows(thing):
                stage.place(thing, (0, 0, 0))
                thing.matrix_basis = matrix
        if seconds and not self._settings.reduced_motion and self._sees_fire():
            self._time += seconds
            self.fire.show(self._time)

    def _sees_fire(self) -> bool:
        stage = self._stage
        spot = self.fire.at and stage.project(self.fire.at)
        return bool(spot) and abs(spot[0] / stage.width - 0.5) < 0.8 and abs(spot[1] / stage.height - 0.5) < 1


def _placed(thing: Any) -> Any:
    """A linked object that is in no scene has no world matrix yet."""
    own = thing.matrix_basis
    return _placed(thing.parent) @ thing.matrix_parent_inverse @ own if thing.parent else own.copy()
