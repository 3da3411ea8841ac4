"""Opens a round with a look at one slot's model, in any game: the camera circles its nearest copy.

A model that is out of sight or yet to appear, such as a shell, turns in front of the game's camera instead.
"""

import math
import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import product
from typing import Any, NamedTuple

from mathutils import Matrix, Vector

from ..assets import Asset, Assets
from .blocks import PREFIX
from .space import from_blender, to_blender
from .stage import Stage

HOLD_SECONDS, LEAVE_SECONDS = 2.6, 0.9
DEGREES = 32.0
ROOM = 1.15  # the picture's height, in diameters of the model
SWING = math.radians(24)  # how far the camera goes round
# Degrees round from the model's front and above it, best first.
ANGLES = [(yaw, up) for yaws in ((35, -35, 0), (90, -90, 145, -145)) for up in (16, 38) for yaw in yaws]
MOST_COPIES = 5
_SMALLEST, _DEEPEST = 0.02, -300.0  # a hidden copy is smaller or deeper than this


class Copy(NamedTuple):
    asset: Asset
    frame: Any  # from the model's space to the world's, both Z-up

    @property
    def box(self) -> tuple[Vector, Vector]:
        """Its middle and half its size, in its own space."""
        low, high = (to_blender(self.asset.measures["bounds"][end]) for end in ("min", "max"))
        return (low + high) / 2, Vector([abs(side) / 2 for side in high - low])

    @property
    def middle(self) -> Vector:
        return self.frame @ self.box[0]

    @property
    def radius(self) -> float:
        return (self.frame.to_3x3() @ self.box[1]).length

    def holds(self, point: Vector) -> bool:
        middle, half = self.box
        offset = self.frame.inverted_safe() @ point - middle
        return all(abs(offset[axis]) <= half[axis] + 0.08 * half.length for axis in range(3))

    def eye(self, yaw: float, pitch: float, aspect: float) -> Vector:
        front = self.frame.to_3x3() @ Vector((0, -1, 0))
        yaw += math.atan2(front.x, -front.y)
        way = Vector((math.sin(yaw) * math.cos(pitch), -math.cos(yaw) * math.cos(pitch), math.sin(pitch)))
        return self.middle + way * (self.radius * ROOM / math.tan(math.radians(DEGREES) / 2) / min(aspect, 1))


class Spotlight:
    def __init__(self, stage: Stage, assets: Assets, slot: str, still: bool) -> None:
        self._stage, self._still, self._age = stage, still, 0.0
        family = [asset for name, asset in assets.current.items() if slot in (name, name.partition(".")[0])]
        self._assets = [asset for asset in family if (asset.name in assets.own) == (slot in assets.own)]
        self._game: tuple[Any, Any, float, float] | None = None  # its camera, with the near clip
        self._angle: tuple[float, float] = 0.0, 0.0
        self.copy: Copy | None = None  # the one that is shown, from the first frame on
        self.stand_in: Any = None

    @property
    def holding(self) -> bool:
        """The round waits meanwhile."""
        return self._age < HOLD_SECONDS

    def release(self) -> None:
        self._age = max(self._age, HOLD_SECONDS)

    @contextmanager
    def over_game(self, seconds: float) -> Iterator[None]:
        """The game moves its own camera inside this, and never sees the spotlight's."""
        stage, lens = self._stage, self._stage.camera.data
        if self._game:
            stage.point_camera(*self._game[:3])
            lens.clip_start, self._game = self._game[3], None
        yield
        if self._age >= HOLD_SECONDS + LEAVE_SECONDS:
            return
        if self.copy:
            self._age += seconds
        else:
            self._choose()
        gone = min(max((self._age - HOLD_SECONDS) / LEAVE_SECONDS, 0.0), 1.0)
        gone = float(gone > 0) if self._still else gone * gone * (3 - 2 * gone)
        turn = 0.0 if self._still else self._age / HOLD_SECONDS - 0.5
        if self.stand_in:
            self._present(turn, gone)
        elif self.copy:
            self._circle(self.copy, turn, gone)

    def _circle(self, copy: Copy, turn: float, gone: float) -> None:
        stage, lens = self._stage, self._stage.camera.data
        if gone >= 1:
            return
        eye, target, degrees, near = self._game = *stage.viewpoint, lens.clip_start
        own = copy.eye(self._angle[0] + SWING * turn, self._angle[1], stage.width / stage.height)
        stage.point_camera(
            from_blender(own.lerp(to_blender(eye), gone)),
            from_blender(copy.middle.lerp(to_blender(target), gone)),
            DEGREES + (degrees - DEGREES) * gone,
        )
        lens.clip_start = min(near, copy.radius)

    def _present(self, turn: float, gone: float) -> None:
        assert self.copy
        stage, (middle, half) = self._stage, self.copy.box
        right, up, ahead = map(to_blender, stage.axes)
        spread = math.tan(math.radians(stage.viewpoint[2]) / 2) * min(stage.width / stage.height, 1)
        distance = 4 * stage.camera.data.clip_start
        size = 0.85 * distance * spread / math.hypot(1, spread) / max(half.length, 1e-6) * (1 - gone)
        facing = Matrix((right[:], ahead[:], up[:])).transposed() @ Matrix.Rotation(math.radians(16), 3, "X")
        facing @= Matrix.Rotation(math.radians(-35) - 2 * SWING * turn, 3, "Z")
        place = to_blender(stage.eye) + ahead * distance - facing @ middle * size
        self.stand_in.matrix_basis = Matrix.LocRotScale(place, facing, (size,) * 3)
        self.copy = Copy(self.copy.asset, self.stand_in.matrix_basis.copy())
        if gone >= 1:
            stage.hide(self.stand_in)

    def _choose(self) -> None:
        stage = self._stage
        layer = stage.scene.view_layers[0]
        layer.update()
        eye, target = map(to_blender, stage.viewpoint[:2])
        copies = sorted(self._copies(layer.depsgraph), key=lambda copy: (copy.middle - target).length)
        if around := next((copy for copy in copies if copy.holds(eye)), None):  # such as a room
            self.copy, self._age = around, HOLD_SECONDS + LEAVE_SECONDS
            return
        for copy, angle in product(copies[:MOST_COPIES], ANGLES):
            yaw, pitch = map(math.radians, angle)
            if all(self._sees(layer.depsgraph, copy, yaw + SWING * turn, pitch) for turn in (0, -0.5, 0.5)):
                self.copy, self._angle = copy, (yaw, pitch)
                return
        self.copy, self.stand_in = Copy(self._assets[0], Matrix()), stage.instance("spotlight")
        stage.dress(self.stand_in, self._assets[0])

    def _copies(self, graph: Any) -> list[Copy]:
        """Known by the meshes that they share with the model, or else by bearing the slot's name."""
        library, names = self._stage.library, {PREFIX + asset.name: asset for asset in self._assets}
        meshes = {
            o.data: a for a in self._assets for o in library.collection(a).all_objects if o.type == "MESH"
        }
        found = {}
        for each in graph.object_instances:
            thing, frame = each.object.original, each.matrix_world.copy()
            if asset := meshes.get(thing.data):
                if each.is_instance:
                    frame @= each.instance_object.matrix_world.inverted_safe()
                elif thing.parent:
                    continue  # a puppet's part: its root has the name
                else:
                    frame = Matrix()
            elif each.is_instance or (thing.type == "EMPTY" and thing.instance_type == "NONE"):
                asset = names.get(re.sub(r"\.\d{3,}$", "", thing.name))
            if asset and min(map(abs, frame.to_scale()[:])) > _SMALLEST and frame.translation.z > _DEEPEST:
                found[asset.name, frame.translation.to_tuple(2)] = Copy(asset, frame)
        return list(found.values())

    def _sees(self, graph: Any, copy: Copy, yaw: float, pitch: float) -> bool:
        """Whether nothing stands between that eye and the model's middle, top and sides."""
        eye, (middle, half) = copy.eye(yaw, pitch, self._stage.width / self._stage.height), copy.box
        for x, y, z in (
            (0, 0, 0),
            (0, 0, 0.7),
            (0.6, 0.6, 0),
            (-0.6, -0.6, 0),
            (0.6, -0.6, 0),
            (-0.6, 0.6, 0),
        ):
            way = copy.frame @ (middle + Vector((x * half.x, y * half.y, z * half.z))) - eye
            hit, place, *_ = self._stage.scene.ray_cast(graph, eye, way.normalized(), distance=way.length)
            if hit and not copy.holds(place):
                return False
        return True
