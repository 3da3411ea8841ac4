"""What is drawn round a model being edited: the room that its slot gives it, and the way it must face."""

from typing import Any

import bpy
import numpy as np
from bpy.types import Collection, Object

from ..slots.blender.hierarchy import Y_UP
from ..slots.fit.forward import AXES, gltf_axis
from ..slots.spec import Spec

GUIDE = "playset_guide"  # a property that holds "cage" or "arrow"
GAP = 0.15  # of the cage's size, between it and what is in the scene
FLAT = 0.02  # of the same: what rises less is a floor
REACH = 4.0  # of the same: the view that frames it is no further off
SHADE = 2.5  # a thing hides the ground for this many times its height, in a view from a little above
RING_SIDES = 48
ARROW_COLOUR = 1.0, 0.45, 0.05, 1.0
# Each corner's distance ahead and to the side, in lengths of the arrow.
ARROW = (0, 0.12), (0, -0.12), (0.55, -0.12), (0.55, -0.34), (1, 0), (0.55, 0.34), (0.55, 0.12)


def add_guides(collection: Collection, spec: Spec, bounds: dict[str, list[float]]) -> Object:
    """Returns the cage, which stands clear of the scene's objects. Its origin is the model's pivot."""
    low, high = _room(spec, np.array(bounds["min"]), np.array(bounds["max"]))
    points = [np.where([i & 1, i & 2, i & 4], high, low) for i in range(8)]
    edges = [(i, i | bit) for i in range(8) for bit in (1, 2, 4) if not i & bit]
    if spec.turning_circle:
        turns, radius = np.arange(RING_SIDES) * 2 * np.pi / RING_SIDES, spec.turning_circle / 2
        points += [np.array([radius * np.cos(turn), low[1], radius * np.sin(turn)]) for turn in turns]
        edges += [(8 + i, 8 + (i + 1) % RING_SIDES) for i in range(RING_SIDES)]
    cage = _guide(collection, "cage", f"{spec.name} size", points, edges, [])
    cage.location.x = _clear_of_scene(np.array(points) @ Y_UP[:3, :3])
    if spec.forward != "keep":
        ahead, length = np.array(AXES[gltf_axis(spec.forward)]), 0.3 * (high - low).max()
        start = (low + high) / 2 + ahead * ((high - low) / 2 + 0.1 * length)
        start[1] = low[1]
        outline = [start + length * (far * ahead + side * np.cross((0, 1, 0), ahead)) for far, side in ARROW]
        arrow = _guide(collection, "arrow", f"{spec.name} forward", outline, [], [range(len(ARROW))])
        paint: Any = bpy.data.materials.new("Playset guide")
        paint.diffuse_color = arrow.color = ARROW_COLOUR
        arrow.data.materials.append(paint)
        arrow.parent = cage
    return cage


def _room(spec: Spec, low: np.ndarray, high: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """A side that the slot leaves free is as long as the model's."""
    for side, axis in spec.axes.items():
        if side == "width" and spec.lane:
            low[axis], high[axis] = -spec.lane / 2, spec.lane / 2
        elif size := getattr(spec, side) or getattr(spec, f"max_{side}"):
            grounded = side == "height" and spec.pivot in ("ground", "keep")
            low[axis] = low[axis] if grounded else (low[axis] + high[axis] - size) / 2
            high[axis] = low[axis] + size
    return low, high


def _guide(collection: Collection, kind: str, name: str, points: Any, edges: Any, faces: Any) -> Any:
    mesh = bpy.data.meshes.new(name)
    mesh.from_pydata((np.array(points) @ Y_UP[:3, :3]).tolist(), edges, faces)
    guide = bpy.data.objects.new(name, mesh)
    guide[GUIDE], guide.hide_render, guide.hide_select = kind, True, True
    collection.objects.link(guide)
    return guide


def _clear_of_scene(points: np.ndarray) -> float:
    """The least shift along X at which nothing hides the cage, from any side. A floor is in nobody's way."""
    low, high = points.min(axis=0), points.max(axis=0)
    size, boxes = (high - low).max(), []
    for each in bpy.context.evaluated_depsgraph_get().object_instances:  # a world or a bake is instances
        if each.object and each.object.type not in ("CAMERA", "LIGHT", "EMPTY"):
            world = np.array(each.matrix_world)
            corners = np.array(each.object.bound_box) @ world[:3, :3].T + world[:3, 3]
            near, far = corners.min(axis=0), corners.max(axis=0)
            if (height := far[2] - low[2]) > FLAT * size:
                margin = np.clip(SHADE * height, GAP * size, REACH * size)
                boxes.append((near - margin, far + margin))
    shift = 0.0
    for near, far in sorted(boxes, key=lambda box: box[0][0]):
        if (near < high + np.array([shift, 0, 0])).all() and (far > low + np.array([shift, 0, 0])).all():
            shift = float(np.ceil(far[0] - low[0]))
    return shift
