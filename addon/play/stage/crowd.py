"""Many copies of one model, as a single object."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from .space import TO_BLENDER, Point, move_points, placement
from .stage import Stage

_SQUARE = np.array([(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)])
_DEPTH = 600.0  # a viewport shows the original too, so that stays far underground
GONE = 2e-3  # the size of a copy that is not wanted; a face with no area has no direction either


class Crowd:
    """Each copy stands on a face of one mesh. Blender's work in a frame grows with every object in the
    scene, moving or not, but not with these. Parent what is to be copied to `thing`.
    """

    def __init__(self, stage: Stage, name: str, places: Sequence[Point], yaws: Sequence[float]) -> None:
        self.mesh = stage.blocks.new("meshes", name)
        self.mesh.from_pydata(
            [(0, 0, 0)] * 4 * len(places), [], np.arange(4 * len(places)).reshape(-1, 4).tolist()
        )
        self.thing: Any = stage.add(name, self.mesh, changing=True)
        self.thing.location.z = -_DEPTH
        self.thing.instance_type, self.thing.use_instance_faces_scale = "FACES", True
        self.thing.show_instancer_for_viewport = self.thing.show_instancer_for_render = False
        self.move(places)
        (x, y), cos, sin = _SQUARE.T, np.cos(yaws)[:, None], np.sin(yaws)[:, None]
        self._corners = np.stack([x * cos - y * sin, x * sin + y * cos, 0 * x * cos], axis=2)

    def move(self, places: Sequence[Point] | np.ndarray) -> None:
        """It shows at the next `resize`."""
        self._middles = (np.array(places) @ TO_BLENDER + (0, 0, _DEPTH))[:, None]

    def place(self, n: int, place: Point, yaw: float, lean: tuple[float, float] | None = None) -> None:
        """One copy, as `Stage.place` does an object. It shows at the next `resize`."""
        matrix = np.array(placement(place, yaw, 1.0, lean))
        self._middles[n], self._corners[n] = matrix[:3, 3] + (0, 0, _DEPTH), _SQUARE @ matrix[:3, :2].T

    def resize(self, sizes: np.ndarray) -> None:
        points = self._middles + self._corners * np.maximum(sizes, GONE)[:, None, None]
        move_points(self.mesh, points.astype(np.float32))
