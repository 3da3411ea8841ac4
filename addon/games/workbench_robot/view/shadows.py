"""The lamp's shadows for the Fast look, which casts none. Each thing is a few capsules."""

from collections.abc import Sequence

import numpy as np

from ....play.stage.colours import linear
from ....play.stage.space import Point
from ....play.stage.stage import Stage
from ....play.stage.veils import Veils
from ..sim import bench

Capsule = tuple[float, ...]  # one end, the other end, the radius, and the height of what it falls on
NOTHING: Capsule = (0.0,) * 8
LAYERS, CORNERS = 8, 12
COLOUR, OPACITY = "#2a1c12", 0.085  # of each layer
BLUR, BLUR_A_METRE = 0.004, 0.075  # a shadow softens with the height of what throws it
CLEARANCE = 0.0006
HIGHEST = 0.8  # of the lamp's height: anything above would throw its shadow on the ceiling
_OVERHEAD = np.array([0.0, 50.0, 0.01])
_LOW, _HIGH = np.array([bench.LEFT, 0, bench.WALL]), np.array([bench.RIGHT, 1, bench.FRONT])


class Shadows:
    def __init__(self, stage: Stage, name: str, thrown: int, contact: int) -> None:
        """So many are thrown by the lamp, and so many lie straight under things."""
        material = stage.blocks.new("materials", "shadow")
        material.diffuse_color, material.roughness = (*linear(COLOUR), OPACITY), 1.0
        self._veils = Veils(stage, name, material, thrown + contact, LAYERS, CORNERS)
        stage.only_in_fast(self._veils.thing)
        self._thrown, self._lights = thrown, np.tile(_OVERHEAD, (thrown + contact, 1))
        self._spread = np.linspace(1, -1, LAYERS)[:, None]
        self._drawn: Sequence[Capsule] = ()

    def light(self, bulb: Point) -> None:
        self._lights[: self._thrown], self._drawn = bulb, ()

    def draw(self, capsules: Sequence[Capsule], eye: Point | None = None, above: float = 0.0) -> None:
        """With an `eye`, they are slid towards it up to a height, and so fall on anything lower than that."""
        if capsules == self._drawn and eye is None:
            return
        self._drawn, rows, lights = capsules, np.array(capsules), self._lights[:, None]
        ends, radii, floors = rows[:, :6].reshape(-1, 2, 3), rows[:, 6, None, None], rows[:, 7, None]
        heights = np.clip(ends[..., 1], floors, HIGHEST * lights[..., 1])
        way = ends - lights
        grown = (lights[..., 1] - floors) / (lights[..., 1] - heights)
        centres = lights[..., ::2] + way[..., ::2] * grown[..., None]
        # A ball's shadow is an ellipse, drawn out along the light by its slant.
        slant = way.mean(axis=1)
        slant = slant[:, ::2] / np.minimum(slant[:, 1:2], -0.1)
        pull = slant / (1 + np.sqrt(1 + (slant * slant).sum(axis=1, keepdims=True)))
        circle = self._veils.circle
        ellipse = circle + (slant @ circle.T)[..., None] * pull[:, None]
        # Each corner goes round the end that lies furthest its way.
        far = ((centres[:, 1] - centres[:, 0]) @ circle.T > 0).astype(int)
        each = np.arange(len(rows))[:, None]
        blur = (BLUR + BLUR_A_METRE * (heights - floors))[each, far][:, None]
        # What is thinner than its blur keeps only the outer layers, and so is fainter.
        size = np.maximum(radii + blur * self._spread, 0) * grown[each, far][:, None] * (radii > 0)
        points = np.empty((len(rows), LAYERS, CORNERS, 3))
        points[..., ::2] = centres[each, far][:, None] + size[..., None] * ellipse[:, None]
        points[..., 1] = floors[..., None] + CLEARANCE
        np.clip(points, _LOW, _HIGH, out=points)
        if eye is not None:
            points += (eye - points) * (above / eye[1])
        self._veils.write(points)


def capsule_round(low: Point, high: Point) -> tuple[np.ndarray, np.ndarray, float]:
    """The ends and radius of one that about fills a box."""
    half, middle = np.subtract(high, low) / 2, np.add(high, low) / 2
    radius = float(np.sort(half)[:2].mean())
    along = np.eye(3)[half.argmax()] * (half.max() - radius)
    return middle - along, middle + along, radius
