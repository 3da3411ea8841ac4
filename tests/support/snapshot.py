"""The open file as plain values, to compare before and after something that must not change it."""

import bpy

# Bookkeeping that Blender changes by itself.
_VOLATILE = {"rna_type", "tag", "is_runtime_data", "has_data", "bindcode", "pixels", "depsgraph"}
if bpy.app.version >= (5, 0):
    _VOLATILE.add("use_nodes")  # always true, and reading it warns


def snapshot():
    data_blocks = {
        f"{kind.identifier}/{block.name_full}": _values(block)
        for kind in bpy.data.bl_rna.properties
        if kind.type == "COLLECTION" and kind.identifier not in ("window_managers", "all_ids")
        for block in getattr(bpy.data, kind.identifier)
    }
    scene, layer = bpy.context.scene, bpy.context.view_layer
    return data_blocks | {
        "file": (bpy.data.filepath, bpy.data.is_dirty),
        "scene": scene.name,
        "settings": [_values(s) for s in (scene.render, scene.unit_settings, scene.tool_settings)],
        "collections": [(c.name, c.objects.keys(), c.children.keys()) for c in _collections(scene)],
        "active": (layer.objects.active and layer.objects.active.name, layer.active_layer_collection.name),
        "selected": sorted(item.name for item in layer.objects if item.select_get()),
    }


def changes(before, after):
    """The names of what differs."""
    return sorted(key for key in before.keys() | after.keys() if before.get(key) != after.get(key))


def _collections(scene):
    return [scene.collection, *scene.collection.children_recursive]


def _values(struct):
    values = {
        field.identifier: _plain(getattr(struct, field.identifier))
        for field in struct.bl_rna.properties
        if field.identifier not in _VOLATILE and not field.identifier.startswith(("bound_box", "dimensions"))
    }
    if isinstance(struct, bpy.types.ID):
        values["custom"] = sorted(struct.keys())
    if isinstance(struct, bpy.types.Screen | bpy.types.WorkSpace):
        del values["users"]  # which Blender miscounts as windows open, and mends when any data-block goes
    return values


def _plain(value):
    if isinstance(value, bpy.types.ID):
        return value.name_full
    if isinstance(value, bpy.types.bpy_struct):
        return type(value).__name__
    if isinstance(value, bpy.types.bpy_prop_collection):
        return len(value)
    if value is None or isinstance(value, (str, bytes, int, float, set)):
        return value
    return [_plain(item) for item in value]


def layout():
    """Every window: what it shows, its editors and their views."""
    found = {}
    for number, window in enumerate(bpy.context.window_manager.windows):
        shown = window.scene, window.view_layer, window.workspace, window.screen
        found[f"window {number}"] = [item.name for item in shown], window.screen.is_animation_playing
        for index, area in enumerate(window.screen.areas):
            name, space = f"window {number} area {index}", area.spaces.active
            found[name] = area.ui_type, area.x, area.y, area.width, area.height
            if area.type == "VIEW_3D":
                parts = [space, space.shading, space.overlay, space.region_3d, *space.region_quadviews]
                for place, part in enumerate(parts):
                    for key, value in _values(part).items():
                        if not key.endswith("_matrix"):  # these follow from the rest at each redraw
                            found[f"{name} part {place} {key}"] = _rounded(value)
    return found


def _rounded(value):
    if isinstance(value, list):
        return [_rounded(item) for item in value]
    return round(value, 4) if isinstance(value, float) else value
