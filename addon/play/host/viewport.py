"""Borrows one area of a window for play, and gives everything back.

An editor other than the 3D viewport is the first choice, so that the user's own view is never touched. What
must be put back is kept as plain values, on the play scene too: a file written by quitting is then put right.
"""

import json
import operator
from collections.abc import Iterator, Mapping
from typing import Any

import bpy

_blender: Any = bpy
RECORD = "playset_layout"  # a custom property of the play scene
# At this zoom a camera's frame is exactly the region: Blender's factor is (sqrt(2) + zoom / 50)² / 4.
_FILL = 50 * (2 - 2**0.5)
_BARE = {
    "overlay.show_overlays": False,
    "show_gizmo": False,
    "show_region_hud": False,
    "lock_camera": False,
    "use_render_border": False,
    "use_local_collections": False,
    "use_local_camera": True,
    "region_3d.view_perspective": "CAMERA",
    "region_3d.view_camera_zoom": _FILL,
    "region_3d.view_camera_offset": (0.0, 0.0),
    "region_3d.use_clip_planes": False,
    **{f"show_object_viewport_{kind}": True for kind in ("mesh", "curve", "font", "empty", "light")},
}
# Looking through a camera overwrites these. In this order, since the last depends on the first.
_VIEW = ("view_rotation", "view_location", "view_distance", "view_perspective", "is_orthographic_side_view")


class Viewport:
    def __init__(self, window: Any) -> None:
        self.window = window
        self._record: dict[str, Any] = {}
        self._described: list[dict[str, Any]] = []

    @property
    def area(self) -> Any:
        return self.window.screen.areas[0]

    @property
    def space(self) -> Any:
        return self.area.spaces.active

    @property
    def region(self) -> Any:
        return _main_region(self.area)

    def take(self, scene: Any) -> None:
        """If this fails half way, `give_back` undoes what it did."""
        window, record = self.window, self._record
        record["scene"] = window.scene.name_full
        record["windows"] = self._described = [_describe(other) for other in _windows()]
        if window.screen.is_animation_playing:
            _run(window, window.screen.areas[0], "animation_cancel", restore_frame=False)
            record["playing"] = True
        if window.screen.show_fullscreen:
            space = self.space
            # Only the way that it was maximised undoes it, and nothing else tells which that was.
            _run(window, self.area, "screen_full_area")
            if bare := window.screen.show_fullscreen:
                _run(window, self.area, "screen_full_area", use_hide_panels=True)
            record["maximised"] = [area.spaces.active for area in window.screen.areas].index(space), bare
        index, area = min(enumerate(window.screen.areas), key=lambda pair: _reluctance(pair[1]))
        record["area"], record["editor"] = index, area.ui_type
        area.type = "VIEW_3D"
        space = area.spaces.active
        record["camera"], record["values"] = space.camera and space.camera.name_full, {}
        if space.region_quadviews:
            record["quad"] = [_view(view) for view in space.region_quadviews]
            _run(window, area, "region_quadview")
        record["view"] = _view(space.region_3d)
        _run(window, area, "screen_full_area", use_hide_panels=True)
        record["full"] = window.screen.name
        self.set(_BARE)
        scene.eevee.use_taa_reprojection = False  # which blends in earlier frames, and smears what moves
        # Redrawing shadows is most of a Rich frame, and they are softer than a pixel. Films keep them whole.
        scene.eevee.shadow_resolution_scale = 0.5
        scene[RECORD] = json.dumps(record)
        window.scene = scene
        window.cursor_set("DEFAULT")  # not Edit Mode's cross; Blender sets it anew when the mouse next moves
        self.follow_camera()

    def set(self, values: Mapping[str, Any]) -> None:
        """Properties of the 3D view by their paths, such as "shading.type"."""
        for path, value in values.items():
            before = operator.attrgetter(path)(self.space)
            self._record["values"].setdefault(path, _plain(before))
            with _within(self.window, self.area):
                _assign(self.space, path, value)
        if RECORD in self.window.scene:
            self.window.scene[RECORD] = json.dumps(self._record)

    def follow_camera(self) -> None:
        space, camera = self.space, self.window.scene.camera
        if camera and (space.camera != camera or space.region_3d.view_perspective != "CAMERA"):
            space.camera, space.region_3d.view_perspective = camera, "CAMERA"

    def give_back(self) -> None:
        """Safe to call twice."""
        record, self._record = self._record, {}
        if record:
            _restore(self.window, record)

    def settle(self) -> None:
        """After the play scene is removed. If a closing window showed it, that moves its parent's scene."""
        _put_windows_back(self._described)


def mend_loaded_layout() -> None:
    """For a file that was written during play, before its play scene is removed."""
    windows = [window for window in _windows() if RECORD in window.scene]
    if windows:
        record = json.loads(windows[0].scene[RECORD]) | {"playing": False}
        # There is no such window if the file was opened without its layout.
        _restore(next((window for window in windows if window.screen.name == record["full"]), None), record)


def _restore(window: Any, record: dict[str, Any]) -> None:
    for other in _windows():
        if RECORD in other.scene and (scene := _named(bpy.data.scenes, record["scene"])):
            other.scene = scene
    if window in _windows():  # one that is being closed takes no more operators
        _restore_areas(window, record)
    _put_windows_back(record.get("windows", []))
    if record.get("playing") and window in _windows() and not window.screen.is_animation_playing:
        _run(window, window.screen.areas[0], "animation_play")


def _put_windows_back(described: list[dict[str, Any]]) -> None:
    for window in _windows():
        for row in described:
            if row["screen"] == window.screen.name:
                _put_back(window, row)


def _restore_areas(window: Any, record: dict[str, Any]) -> None:
    if "full" in record:
        space = window.screen.areas[0].spaces.active
        # Last first: which values a property accepts may depend on one that was set before it.
        for path, value in reversed(record["values"].items()):
            if path == "use_local_camera":
                space.camera = _named(bpy.data.objects, record["camera"])
            with _within(window, window.screen.areas[0]):
                _assign(space, path, value)
        _set_view(space.region_3d, record["view"])
        # Back to Previous would leave the panels and bars hidden.
        _run(window, window.screen.areas[0], "screen_full_area", use_hide_panels=True)
    areas = window.screen.areas
    if "area" in record:
        area = areas[record["area"]]
        if "quad" in record and not area.spaces.active.region_quadviews:
            _run(window, area, "region_quadview")
            for view, values in zip(area.spaces.active.region_quadviews, record["quad"], strict=True):
                _set_view(view, values)
        area.ui_type = record["editor"]
    if "maximised" in record:
        index, bare = record["maximised"]
        _run(window, areas[index], "screen_full_area", use_hide_panels=bare)


def _describe(window: Any) -> dict[str, Any]:
    """What a change of scene disturbs, also in the windows that follow this one's scene."""
    cameras = [
        [space.camera and space.camera.name_full, space.region_3d.view_perspective]
        for space in _views(window.screen.areas)
    ]
    shown = {"scene": window.scene.name_full, "layer": window.view_layer.name}
    return {"screen": window.screen.name, **shown, "cameras": cameras}


def _put_back(window: Any, described: dict[str, Any]) -> None:
    _assign(window, "scene", _named(bpy.data.scenes, described["scene"]) or window.scene)
    if window.view_layer.name != described["layer"] and described["layer"] in window.scene.view_layers:
        window.view_layer = window.scene.view_layers[described["layer"]]
    for space, (name, perspective) in zip(_views(window.screen.areas), described["cameras"], strict=False):
        if space.use_local_camera:
            _assign(space, "camera", _named(bpy.data.objects, name))
        _assign(space, "region_3d.view_perspective", perspective)


def _reluctance(area: Any) -> tuple[bool, ...]:
    views = [space for space in area.spaces if space.type == "VIEW_3D"]
    return (
        any(view.region_quadviews or view.local_view for view in views),
        area.type == "VIEW_3D",
        area.type in ("FILE_BROWSER", "CONSOLE", "TEXT_EDITOR"),  # the script that called may live there
        not views,  # an area keeps each editor that it has ever shown
    )


def _windows() -> list[Any]:
    return list(_blender.context.window_manager.windows)


def _views(areas: Any) -> Iterator[Any]:
    return (area.spaces.active for area in areas if area.type == "VIEW_3D")


def _main_region(area: Any) -> Any:
    """In quad view, the last is the one that the user can turn."""
    return [region for region in area.regions if region.type == "WINDOW"][-1]


def _within(window: Any, area: Any) -> Any:
    """Not for operators alone: showing a region with no area in the context crashes Blender."""
    return _blender.context.temp_override(window=window, area=area, region=_main_region(area))


def _run(window: Any, area: Any, name: str, **options: Any) -> None:
    with _within(window, area):
        getattr(_blender.ops.screen, name)(**options)


def _named(blocks: Any, name: str | None) -> Any:
    return next((block for block in blocks if block.name_full == name), None)


def _plain(value: Any) -> Any:
    return value if isinstance(value, str | int | float) else list(value)


def _assign(owner: Any, path: str, value: Any) -> None:
    *parents, name = path.split(".")
    for parent in parents:
        owner = getattr(owner, parent)
    if getattr(owner, name) != value:
        setattr(owner, name, value)


def _view(view: Any) -> dict[str, Any]:
    return {name: _plain(getattr(view, name)) for name in _VIEW}


def _set_view(view: Any, values: dict[str, Any]) -> None:
    for name, value in values.items():
        _assign(view, name, value)
