"""The light of every lamp in the club, worked out ahead so that it shows in any viewer."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ....modelling.pictures import edge
from ....modelling.shape import Shape
from ..sim import layout
from .walls import SCONCE_HEIGHT, WALLS, WINDOW

WARM, FIRELIGHT, MOON, ROSE = (1.0, 0.8, 0.52), (1.0, 0.5, 0.17), (0.3, 0.5, 1.0), (1.0, 0.2, 0.5)
AMBIENT = np.array([0.085, 0.07, 0.085], np.float32)
PENDANTS = tuple((layout.COUNTER.x + x, 2.1, -4.0) for x in (-2.65, 2.65))
NEON = (layout.COUNTER.x, 2.72, layout.BACK + 0.07)


class Lamp(NamedTuple):
    at: tuple[float, ...]
    colour: tuple[float, float, float]
    power: float  # the light on a surface that faces it from a metre away
    size: float = 0.5  # nearer than this it grows no brighter
    shaded: bool = False  # it shines only downwards


def _lamps() -> list[Lamp]:
    lamps = [Lamp(at, WARM, 2.0, shaded=True) for row in layout.LAMPS.values() for at in row]
    lamps += [Lamp((x, 2.5, z), WARM, 0.8, 0.9) for x, z in (t.centre for t in layout.TABLES.values())]
    lamps += [Lamp(at, WARM, 0.9) for at in PENDANTS]
    lamps += [Lamp((layout.COUNTER.x + x, 1.7, layout.BACK + 0.8), WARM, 0.6) for x in (-2, 0, 2)]
    lamps += [Lamp((layout.COUNTER.x + x, 0.85, -3.0), WARM, 0.33, 0.7) for x in (-2.2, 0, 2.2)]
    lamps += [Lamp((booth.x, 1.15, booth.z), WARM, 0.4) for booth in layout.BOOTHS]
    lamps.append(Lamp((layout.FIRE[0], 0.55, layout.BACK + 1.45), FIRELIGHT, 2.2, 0.7))
    lamps.append(Lamp((layout.FIRE[0], 2.3, layout.BACK + 1.5), WARM, 0.7))
    lamps.append(Lamp((NEON[0], NEON[1], NEON[2] + 0.7), ROSE, 0.45, 0.8))
    lamps.append(Lamp((layout.DOOR_X, 2.6, layout.FRONT - 1.0), WARM, 1.3))
    lamps.append(Lamp((layout.ROUND_TABLE.x, 2.3, layout.ROUND_TABLE.z), WARM, 1.8, shaded=True))
    lamps.append(Lamp((layout.RIGHT - 0.9, 2.5, layout.STATIONS["darts"].prop[2]), WARM, 1.0))
    lamps.append(Lamp((layout.BOOKCASE.x, 2.0, layout.BACK + 1.4), WARM, 0.7))
    for wall in WALLS:
        lamps += [Lamp(tuple(wall.world((x, SCONCE_HEIGHT, 0.3))), WARM, 0.6, 0.3) for x in wall.sconces]
        lamps += [Lamp(tuple(wall.world((x, WINDOW[1] + 0.7, 0.6))), MOON, 0.12) for x in wall.windows]
    return lamps


LAMPS = _lamps()


def light_on(points: np.ndarray, normals: np.ndarray) -> np.ndarray:
    """Linear red, green and blue for each of (n, 3) points."""
    x, y, z = np.ascontiguousarray(points.T, np.float32)
    nx, ny, nz = np.ascontiguousarray(np.broadcast_to(normals, points.shape).T, np.float32)
    shares = np.empty((len(LAMPS), len(points)), np.float32)
    for share, lamp in zip(shares, LAMPS, strict=True):
        dx, dy, dz = (float(at) - own for at, own in zip(lamp.at, (x, y, z), strict=True))
        squared = dx * dx + dy * dy + dz * dz + 1e-6
        distance = np.sqrt(squared)
        facing = np.maximum(0.85 * (dx * nx + dy * ny + dz * nz) / distance + 0.15, 0)
        share[:] = lamp.power * facing / (squared + lamp.size**2)
        if lamp.shaded:
            share *= edge(dy / distance, 0.5, 0.8)
    return AMBIENT + shares.T @ np.array([lamp.colour for lamp in LAMPS], np.float32)


def exposed(light: np.ndarray) -> np.ndarray:
    """What a paint's sRGB colour is multiplied by in so much light. It levels off, as film does."""
    return 1.6 * (light / (light + 1.15)) ** 0.8


def lamplit(shape: Shape) -> Shape:
    brightness = exposed(light_on(shape.points, shape.normals)[:, :2].mean(axis=1))
    return replace(shape, light=shape.light * np.clip((brightness - 0.1) / 0.78, 0, 1))
