"""What test_editing.py does in a real window. This file runs inside Blender."""

import json
from pathlib import Path

import bpy
import numpy as np
from mathutils import Vector


def a_gun(window, folder):
    task, session = window.module("addon.ui.task"), window.module("addon.ui.session")

    def press(name, **arguments):
        with window.context():
            getattr(bpy.ops.playset, name)("INVOKE_DEFAULT", game="mine", slot="gun", **arguments)
        yield from window.until(lambda: not task.running())
        yield from window.steps()
        assert task.last[0], task.last
        return session.listing().rows["gun"].entry

    bpy.ops.wm.save_as_mainfile(filepath=str(Path(folder, "work.blend")))
    before = bpy.data.objects.keys()
    yield from press("show_finding", where=json.dumps({"parts": ["muzzle"]}))
    assert [thing.name for thing in bpy.context.view_layer.objects.selected] == ["muzzle"]
    assert window.viewport.spaces.active.shading.color_type == "TEXTURE"
    yield from window.tap("Z", ctrl=True)
    assert bpy.data.objects.keys() == before
    yield from window.tap("Z", ctrl=True, shift=True)

    origin = bpy.data.objects["gun size"].location.copy()
    bpy.data.objects["muzzle"].matrix_world.translation = origin + Vector((3, 0, 0.25))
    entry = yield from press("place_socket", key="sockets.muzzle", to="selection")
    assert np.allclose(entry["sockets"]["muzzle"], (3, 0.25, 0), atol=1e-3)
    bpy.context.scene.cursor.location = origin + Vector((1, 0, 0))
    moved = yield from press("place_socket", key="joint", to="cursor")
    assert np.allclose(moved["sockets"]["muzzle"], (2, 0.25, 0), atol=1e-3)
    assert np.allclose(np.subtract(entry["bounds"]["min"], moved["bounds"]["min"]), (1, 0, 0), atol=1e-3)

    saved = yield from press("save_to_slot")
    assert np.allclose(saved["sockets"]["muzzle"], (2, 0.25, 0), atol=1e-3)
    assert np.allclose(saved["bounds"]["max"], moved["bounds"]["max"], atol=1e-3)
