"""Selects what a finding is about, and finds the place that the artist points at."""

from typing import Any

import bmesh
import bpy
import numpy as np
from mathutils import Matrix, Vector

from ..checks.rig import MOST_INFLUENCES
from ..checks.topology import Topology
from ..checks.wording import counted, listed
from ..core import compat
from ..core.findings import Refusal
from ..core.model import Mesh, Primitive
from ..slots.blender.arrays import positions, read
from ..slots.blender.hierarchy import Y_UP, go_to
from ..slots.blender.objects import rig_of
from .copies import Copy
from .untyped import blender

SENSOR = 72  # millimetres across a viewport's longer side, to go with its lens


def to_object_mode() -> None:
    if blender.context.mode != "OBJECT":
        bpy.ops.object.mode_set(mode="OBJECT")


def select_only(things: list[Any]) -> None:
    layer = blender.context.view_layer
    for thing in layer.objects.selected[:]:
        thing.select_set(False)
    for thing in things:
        if thing.name in layer.objects:
            thing.hide_set(False)
        if not thing.visible_get():
            raise Refusal(f'"{thing.name}" is hidden.', "Show its collection in the Outliner.")
        thing.select_set(True)
    layer.objects.active = things[0]


def main_viewport() -> Any:
    """The window's largest, if it has any."""
    screen = blender.context.window.screen if blender.context.window else None
    areas = [area for area in screen.areas if area.type == "VIEW_3D"] if screen else []
    return max(areas, key=lambda area: area.width * area.height, default=None)


def show_colours(space: Any) -> None:
    if space.shading.type == "SOLID" and space.shading.color_type == "MATERIAL":
        space.shading.color_type = "TEXTURE"  # which leaves what has no texture as it was


def look_at(things: list[Any]) -> None:
    """Frames them, in their colours, in the part of the main viewport that no panel covers."""
    if not (area := main_viewport()):
        return
    space, view = area.spaces.active, area.spaces.active.region_3d
    for thing in things if space.local_view else ():
        thing.local_view_set(space, True)
    if view.view_perspective == "CAMERA":
        view.view_perspective = "PERSP"
    corners = np.array([thing.matrix_world @ Vector(c) for thing in things for c in thing.bound_box])
    region = [region for region in area.regions if region.type == "WINDOW"][-1]
    left, right = _uncovered(area, region)
    span = max(np.linalg.norm(np.ptp(corners, axis=0)), 0.01)
    pixel = span / max(min(right - left, 0.8 * region.height), 1)  # in metres
    aside = view.view_rotation @ Vector((pixel * (region.width - left - right) / 2, 0, 0))
    view.view_location = Vector((corners.min(axis=0) + corners.max(axis=0)) / 2) + aside
    view.view_distance = pixel * max(region.width, region.height) * space.lens / SENSOR
    show_colours(space)
    area.tag_redraw()


def _uncovered(area: Any, region: Any) -> tuple[int, int]:
    """From where to where, in the region's pixels, between the toolbar and the sidebar."""
    left, right = 0, region.width
    for panel in (each for each in area.regions if each.type in ("TOOLS", "UI") and each.width > 1):
        if panel.alignment == "LEFT":
            left = max(left, panel.x + panel.width - region.x)
        else:
            right = min(right, panel.x - region.x)
    return (left, right) if right - left > region.width / 5 else (0, region.width)


def show(copy: Copy, where: dict[str, Any]) -> str:
    """Returns what to tell the artist."""
    to_object_mode()
    if "vertices" in where:
        return _select_vertices(copy, where["vertices"])
    said = _select_parts(copy, where["parts"])
    strips = [(owner, strip) for owner, clip, strip in copy.strips() if clip == where.get("clip")]
    for owner, strip in strips:
        compat.assign_action(owner, strip.action, getattr(strip, "action_slot", None))
    if strips:
        go_to(round(where["time"] * frame_rate()))
        return f'{said}, in "{where["clip"]}".'
    return f"{said}."


def frame_rate() -> int:
    render = blender.context.scene.render
    return max(round(render.fps / render.fps_base), 1)


def _select_parts(copy: Copy, names: list[str]) -> str:
    rigs = [rig for rig in copy.objects if rig.pose and any(name in rig.pose.bones for name in names)]
    things = rigs or [thing for name in names if (thing := copy.named(name))]
    if not things:
        raise Refusal(f'"{copy.collection.name}" has no {listed(names)}.')
    select_only(things)
    if rigs:
        bpy.ops.object.mode_set(mode="POSE")
    for rig in rigs:
        for bone in rig.pose.bones:
            compat.select_bone(bone, bone.name in names)
            if bone.name in names:
                rig.data.bones.active = bone.bone
    return f"Selected {listed(names)}"


def _select_vertices(copy: Copy, fault: str) -> str:
    """Measured on the meshes as they are now, so a second click shows what is left to mend."""
    found = {thing: _faulty(thing, fault) for thing in copy.objects if thing.type == "MESH"}
    found = {thing: indices for thing, indices in found.items() if len(indices)}
    if not found:
        return f'"{copy.collection.name}" has none of them now. Save to Slot checks it again.'
    by_face = fault in ("degenerate", "inside_out")
    select_only(list(found))
    bpy.ops.object.mode_set(mode="EDIT")
    bpy.ops.mesh.reveal()
    bpy.ops.mesh.select_mode(type="FACE" if fault == "inside_out" else "VERT")
    bpy.ops.mesh.select_all(action="DESELECT")
    for thing, indices in found.items():
        edited = bmesh.from_edit_mesh(thing.data)
        elements: Any = edited.faces if by_face else edited.verts
        elements.ensure_lookup_table()
        for index in indices.tolist():
            elements[index].select_set(True)
        edited.select_flush_mode()
        bmesh.update_edit_mesh(thing.data)
    count = sum(map(len, found.values()))
    return f"Selected {counted(count, 'face') if by_face else counted(count, 'vertex', 'vertices')}."


def _faulty(thing: Any, fault: str) -> np.ndarray:
    """The numbers of its vertices with faulty weights, or of its faulty faces."""
    mesh = thing.data
    if fault in ("unweighted", "influences"):
        rig: Any = rig_of(thing)
        if not rig:
            return np.zeros(0, int)
        bones = {bone.name for bone in rig.data.bones if bone.use_deform} - {"neutral_bone"}
        groups = {group.index for group in thing.vertex_groups if group.name in bones}
        counts = np.array([sum(g.weight > 0 and g.group in groups for g in v.groups) for v in mesh.vertices])
        return np.flatnonzero(counts == 0 if fault == "unweighted" else counts > MOST_INFLUENCES)
    triangles = read(mesh.loop_triangles, "vertices", 3, np.int32)
    if not len(triangles):
        return np.zeros(0, int)
    topology = Topology(Mesh("", [Primitive({"POSITION": positions(mesh)}, triangles)]))
    wrong = topology.degenerate if fault == "degenerate" else topology.inside_out()
    return np.unique(read(mesh.loop_triangle_polygons, "value", 1, np.int32)[wrong])


def pointed_at(to: str) -> Vector:
    """The 3D cursor, or the middle of the selection as Blender's own snapping takes it."""
    cursor = blender.context.scene.cursor
    before = cursor.location.copy()
    if to == "cursor":
        return before
    try:
        snap = blender.ops.view3d.snap_cursor_to_selected
        if not snap.poll() or "FINISHED" not in snap():
            raise Refusal("Nothing is selected.", "Select vertices, a bone or an object of the model.")
        return cursor.location.copy()
    finally:
        cursor.location = before


def in_model(copy: Copy, point: Vector) -> np.ndarray:
    """From the scene's axes to those of the model's export."""
    frame = copy.cage.matrix_world if copy.cage else Matrix()
    return Y_UP[:3, :3] @ np.array(frame.inverted_safe() @ point)


def move_marker(copy: Copy, name: str, point: Vector) -> None:
    marker = copy.named(name)
    if not marker:
        marker = bpy.data.objects.new(name, None)
        marker.parent, marker.show_name = copy.cage, True
        copy.collection.objects.link(marker)
        names = copy.record["names"]
        copy.note(names=names | {"objects": names["objects"] | {marker.name: name}})
        blender.context.view_layer.update()
    if marker.type == "EMPTY" and not marker.children:
        marker.matrix_world.translation = point
