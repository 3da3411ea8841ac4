"""Looks at the bench from the front three-quarters, from as near as shows all of it."""

import math
from itertools import product

import numpy as np

from ....play.stage.motion import Spring, clamp
from ....play.stage.stage import Stage
from ..sim import bench

DEGREES = 40.0
PITCH = math.radians(18)
HOME = math.radians(20)  # round from the front, towards +X
ORBIT = math.radians(-20), math.radians(40)
MARGIN = 0.985  # the share of the picture that the bench may reach
EDGE = 0.02  # of the bench's thickness, which shows too
LOW = 0.8  # where there is height to spare, the share of it that goes above the bench
CLIP = 0.05, 30.0
TOP = np.array(list(product((bench.LEFT, bench.RIGHT), (0.0, -EDGE), (bench.WALL, bench.FRONT))))


class Camera:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self.goal = HOME
        self.yaw = Spring(HOME, pace=9.0)
        self._kept, self._framed = TOP, ()
        stage.camera.data.clip_start, stage.camera.data.clip_end = CLIP

    def keep(self, points: np.ndarray) -> None:
        """What must be in the picture besides the bench."""
        self._kept, self._framed = np.vstack([TOP, points]), ()

    def orbit(self, by: float) -> None:
        self.goal = clamp(self.goal + by, *ORBIT)

    def update(self, seconds: float) -> None:
        stage = self._stage
        yaw = clamp(self.yaw.step(self.goal, seconds), *ORBIT)
        if self._framed != (framed := (yaw, stage.width / stage.height)):
            self._framed = framed
            eye, ahead = _framing(self._kept, *framed)
            stage.point_camera(eye.tolist(), (eye + ahead).tolist(), DEGREES)


def _framing(points: np.ndarray, yaw: float, aspect: float) -> tuple[np.ndarray, np.ndarray]:
    """The nearest eye that sees all the points, and the way it looks."""
    sin, cos, rise, level = math.sin(yaw), math.cos(yaw), math.sin(PITCH), math.cos(PITCH)
    axes = np.array([(cos, 0, -sin), (-rise * sin, level, -rise * cos), (-level * sin, -rise, -level * cos)])
    seen = points @ axes.T
    spread = math.tan(math.radians(DEGREES) / 2) * MARGIN * np.array([aspect, 1.0])
    # From an eye at depth 0, it may be no further left or down than `least`, nor right or up than `most`.
    least = (seen[:, :2] - seen[:, 2:] * spread).max(axis=0)
    most = (seen[:, :2] + seen[:, 2:] * spread).min(axis=0)
    depth = ((most - least) / (2 * spread)).min()
    least, most = least + depth * spread, most - depth * spread
    tall = clamp(aspect - 0.5)  # a narrow picture has the bench in its middle
    across, up = least + (most - least) * (0.5, 0.5 + (LOW - 0.5) * tall)
    return np.array([across, up, depth]) @ axes, axes[2]
