"""A scene of its own for one visit to a game. It needs no window, and takes Y-up metres."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import bpy
import numpy as np
from mathutils import Matrix

from ..assets import Asset
from .blocks import TAG, Blocks, remove_leftovers
from .colours import swatch, swatch_image, swatch_material
from .library import Library
from .lighting import VIEWPORT, Lighting
from .shapes import Form
from .space import TO_BLENDER, Point, Size, fill_mesh, placement, rigid, to_blender

__all__ = ["TAG", "Stage", "remove_leftovers"]

Triple = tuple[float, float, float]
TINY = 1e-4
_UNSEEN_ZOOM = 1e-4  # a tenth of a pixel at the side of a wide picture
_OUT_OF_SIGHT = (0.0, -600.0, 0.0)  # beyond the camera's reach, where nothing costs a draw


class Stage:
    """Make every object before the round: adding one takes a hundred times as long as moving it."""

    def __init__(self, title: str) -> None:
        self.blocks = Blocks()
        self.library = Library(self)
        self.width = self.height = 0
        self.look = ""
        self.tempo = 1.0  # the round's seconds in each real one
        self.files: Mapping[str, Path] = {}  # of the filled image slots; a new mapping at each look at them
        self.pools: dict[Any, Any] = {}  # of effects, by their objects: a bake takes them apart
        self._hidden: set[Any] = set()
        self._hiding_place: Point = _OUT_OF_SIGHT
        self._materials: dict[float, Any] = {}
        self._fast_only: list[Any] = []
        self._degrees = 0.0
        try:
            self.scene = self.blocks.new("scenes", title)
            # Blender goes through a whole collection whenever a mesh in it changes, so the many that never do
            # are kept apart from the few that do.
            self.rigid, self.changing = (
                self.blocks.new("collections", name) for name in ("rigid", "changing")
            )
            for collection in (self.rigid, self.changing):
                self.scene.collection.children.link(collection)
            self.scene.frame_current = 0  # in which models are measured
            self.scene.render.resolution_percentage = 100
            self.camera = self.scene.camera = self.add(
                "camera", self.blocks.new("cameras", "camera"), changing=True
            )
            lens = self.camera.data
            lens.sensor_fit, lens.clip_start, lens.clip_end, lens.passepartout_alpha = "VERTICAL", 1, 400, 1
            self.lighting = Lighting(self.blocks, self.scene)
            self._swatches = swatch_image(self.blocks)
            self.lighting.set_background("#f6eedb")
            self.set_look("rich")
            self.resize(1280, 720)
            self.point_camera((0, 10, 20), (0, 0, 0), 40)
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        """Safe to call twice, and after another file was loaded."""
        self._hidden, self._fast_only, self.pools = set(), [], {}
        self.blocks.close()
        self.library.close()

    # The picture

    def resize(self, width: int, height: int) -> None:
        size = max(width, 4), max(height, 4)
        if size != (self.width, self.height):
            self.width, self.height = self.scene.render.resolution_x, self.scene.render.resolution_y = size

    def set_look(self, look: str) -> None:
        """Either "rich" or "fast". It sets the engine too, so that a render equals the viewport."""
        if look != self.look:
            self.look = look
            self.lighting.set_look(look)
            for thing in self._fast_only:
                thing.hide_viewport = thing.hide_render = look != "fast"

    def only_in_fast(self, thing: Any) -> None:
        self._fast_only.append(thing)
        thing.hide_viewport = thing.hide_render = self.look != "fast"

    def viewport_shading(self) -> dict[str, Any]:
        """What a viewport's View3DShading needs in order to equal a render."""
        return dict(VIEWPORT)

    def warm_up(self, wanted: bool) -> None:
        """Brings all that is hidden before the camera, too small to see, so that its shaders compile."""
        self._hiding_place = self._target if wanted else _OUT_OF_SIGHT
        for thing in self._hidden:
            thing.matrix_basis = placement(self._hiding_place, 0, TINY, None)

    # The camera

    def point_camera(self, eye: Point, target: Point, degrees: float) -> None:
        """`degrees` is the vertical field of view. The camera cannot look straight down."""
        x, y, z = (b - a for a, b in zip(eye, target, strict=True))
        length, level = math.hypot(x, y, z), math.hypot(x, z)
        self.eye, self._target = tuple(eye), tuple(target)
        self._ahead = x / length, y / length, z / length
        self._right = -z / level, 0.0, x / level
        self._up = -x * y / level / length, level / length, -z * y / level / length
        axes = Matrix(
            [to_blender(way)[:] for way in (self._right, self._up, (-x / length, -y / length, -z / length))]
        )
        axes.transpose()
        self.camera.matrix_basis = Matrix.LocRotScale(to_blender(eye), axes, None)
        if degrees != self._degrees:
            self._degrees, self._spread = degrees, math.tan(math.radians(degrees) / 2)
            lens = self.camera.data.sensor_height / 2 / self._spread
            # An eased zoom never quite ends.
            if not math.isclose(lens, self.camera.data.lens, rel_tol=_UNSEEN_ZOOM):
                _set_lens(self.camera.data, lens)

    @property
    def viewpoint(self) -> tuple[Point, Point, float]:
        """As `point_camera` last took it."""
        return self.eye, self._target, self._degrees

    @property
    def axes(self) -> tuple[Triple, Triple, Triple]:
        """The camera's right, up and ahead."""
        return self._right, self._up, self._ahead

    def project(self, point: Point) -> tuple[float, float] | None:
        """Pixels from the top left, which may be off the picture. None behind the camera."""
        x, y, z = point[0] - self.eye[0], point[1] - self.eye[1], point[2] - self.eye[2]
        across, up, depth = (x * a + y * b + z * c for a, b, c in (self._right, self._up, self._ahead))
        if depth < 1e-3:
            return None
        pixels = self.height / 2 / self._spread / depth
        return self.width / 2 + across * pixels, self.height / 2 - up * pixels

    def project_all(self, points: np.ndarray) -> np.ndarray:
        """As `project`, for rows of points. Those behind the camera come out as NaN."""
        seen = (points - self.eye) @ np.array(self.axes).T
        pixels = self.height / 2 / self._spread / np.where(seen[:, 2:] < 1e-3, np.nan, seen[:, 2:])
        return seen[:, :2] * (1, -1) * pixels + (self.width / 2, self.height / 2)

    def ray(self, x: float, y: float) -> tuple[Triple, Triple]:
        """The origin and unit direction of the line of sight through a pixel."""
        step = self._spread * 2 / self.height
        across, up = (x - self.width / 2) * step, (self.height / 2 - y) * step
        length = math.hypot(1, across, up)
        axes = zip(self._ahead, self._right, self._up, strict=True)
        a, b, c = ((ahead + across * right + up * above) / length for ahead, right, above in axes)
        return (self.eye[0], self.eye[1], self.eye[2]), (a, b, c)

    # Objects

    def add(self, name: str, data: Any = None, parent: Any = None, changing: bool = False) -> Any:
        thing = self.blocks.new("objects", name, data)
        thing.rotation_mode, thing.parent = "QUATERNION", parent
        (self.changing if changing else self.rigid).objects.link(thing)
        return thing

    def instance(self, name: str, parent: Any = None) -> Any:
        """An object that shows whichever still model `dress` gives it."""
        thing = self.add(name, parent=parent)
        thing.instance_type, thing.empty_display_size = "COLLECTION", TINY
        return thing

    def dress(self, instance: Any, asset: Asset) -> None:
        if instance.instance_collection != (collection := self.library.collection(asset)):
            instance.instance_collection = collection

    def mesh(self, name: str, form: Form, colour: str | Iterable[str] = "#ffffff", glow: float = 0.0) -> Any:
        """In one colour, or with one for each face."""
        mesh = self.blocks.new("meshes", name)
        fill_mesh(mesh, form.points @ TO_BLENDER, form.faces)
        if not form.smooth:
            mesh.shade_flat()
        spots = [swatch(colour)] * len(form.faces) if isinstance(colour, str) else [*map(swatch, colour)]
        mesh.uv_layers.new().uv.foreach_set(
            "vector", np.repeat(np.array(spots, np.float32), form.faces.shape[1], 0).ravel()
        )
        if glow not in self._materials:
            self._materials[glow] = swatch_material(self.blocks, self._swatches, glow)
        mesh.materials.append(self._materials[glow])
        return mesh

    def place(
        self,
        thing: Any,
        position: Point,
        yaw: float = 0.0,
        size: Size = 1.0,
        lean: tuple[float, float] | None = None,
    ) -> None:
        """`lean` tips its top towards that (x, z) direction, by its length in radians. Size 0 hides it."""
        if (size if isinstance(size, float | int) else min(size)) <= TINY:
            self.hide(thing)
        else:
            self._hidden.discard(thing)
            thing.matrix_basis = placement(position, yaw, size, lean)

    def put(self, thing: Any, position: Point, rotation: Sequence[float]) -> None:
        """For what tumbles. `rotation` is a quaternion as x, y, z, w."""
        self._hidden.discard(thing)
        thing.matrix_basis = rigid(position, rotation)

    def hide(self, thing: Any) -> None:
        if thing not in self._hidden:
            self._hidden.add(thing)
            thing.matrix_basis = placement((0, 0, 0) if thing.parent else self._hiding_place, 0, TINY, None)

    def shrinking(self, things: Iterable[Any]) -> Callable[[float], None] | None:
        """Shows those things at a share of their present size. None if all of them are hidden."""
        matrices = [(thing, thing.matrix_basis.copy()) for thing in things if self.shows(thing)]

        def resize(share: float) -> None:
            scale = Matrix.Scale(max(share, TINY), 4)
            for thing, matrix in matrices:
                thing.matrix_basis = matrix @ scale

        return resize if matrices else None

    def shows(self, thing: Any) -> bool:
        return thing not in self._hidden

    def discard(self, things: Iterable[Any]) -> None:
        things = list(things)
        self._hidden.difference_update(things)
        self._fast_only = [thing for thing in self._fast_only if thing not in things]
        bpy.data.batch_remove(things)


def _set_lens(camera: Any, lens: float) -> None:
    """Plain assignment has Blender look over the whole scene. Other cameras keep the lens that they have."""
    cameras = bpy.data.cameras
    cameras.foreach_set("lens", [lens if each == camera else each.lens for each in cameras])
    camera.clip_start = camera.clip_start  # which says that the camera alone has changed
