"""What test_window.py does in a real window. This file runs inside Blender."""

import sys
import threading
from pathlib import Path

import bpy
from support import studio
from support.snapshot import changes, snapshot


def finished(window):
    task = window.module("addon.ui.task")
    yield from window.until(lambda: task.last and not task.running())
    yield from window.steps()
    return task.last


def state():
    return {name: value for name, value in snapshot().items() if name != "file"}


def build_world_and_undo(window):
    assert not [name for name in sys.modules if ".playset.addon.core.model" in name or "pygltflib" in name]
    before = state()
    alive = False
    for _ in window.choose("Playset Build World"):  # from a warm cache it is done before the key is let go
        yield
        alive = alive or window.module("addon.ui.task").running()
    assert alive, "the window stays alive while it builds"
    ok, text = yield from finished(window)
    assert ok, text
    built = state()
    changed = [name for name in changes(before, built) if name in before]
    assert changed == ["collections", "scenes/Scene"], changed
    yield from window.choose("Playset Show Slots")
    assert window.region("UI").active_panel_category == "Playset"
    yield from window.shot("world")
    with window.context():
        bpy.ops.wm.call_menu(name="PLAYSET_MT_main")
    yield from window.shot("menu")
    yield from window.tap("ESC")

    yield from window.tap("Z", ctrl=True)
    assert not (changed := changes(before, state())), changed
    yield from window.tap("Z", ctrl=True, shift=True)
    return len(bpy.data.collections["Monster Block 1"].all_objects)


def fill_and_export(window, folder):
    """Fills a slot from a selection, then exports from a file full of things that could leak in."""
    folder = Path(folder)
    body = studio.box("body", 2, (3, 0, 1))
    studio.texture(body, folder / "skin.png")
    rig = studio.rig(body)
    studio.clip(rig, "idle")
    studio.clip(studio.rig(studio.box("hero"), "tail"), "run")
    studio.select(body)
    with window.context():
        bpy.ops.wm.save_as_mainfile(filepath=str(folder / "work.blend"))
    yield from window.steps()
    bpy.context.window_manager.playset.game = "mine"
    yield from window.choose("Playset Show Slots")
    before = snapshot()

    verdicts = []
    for entry in ("Fill Slot from Selection hero", "Playset Check", "Playset Export"):
        yield from window.choose(entry)
        verdicts.append((yield from finished(window)))
        assert not (changed := changes(before, snapshot())), changed
        yield from window.shot(entry.split()[1].lower())
    return verdicts


def interruptions(window):
    task, operators = window.module("addon.ui.task"), bpy.ops.playset
    addon = {"module": "bl_ext.user_default.playset"}
    changed, load = [], bpy.ops.wm.read_homefile
    for stop in (
        operators.cancel,
        load,
        lambda: bpy.ops.preferences.addon_disable(**addon),
    ):
        before = state()
        with window.context():
            operators.build_world("INVOKE_DEFAULT", seed=7)
        workers = task.running().build._workers
        yield from window.until(lambda: workers._started)  # noqa: B023
        assert not operators.export.poll()
        with window.context():
            stop()
        yield from window.until(lambda: not task.running())
        yield from window.steps()
        assert all(worker._child.poll() is not None for worker in workers._started)
        assert threading.active_count() == 1
        assert not bpy.app.timers.is_registered(task._poll)
        assert bpy.data.objects.keys() == ["Camera", "Cube", "Light"]
        if stop is not load:  # which makes every data-block anew
            changed += changes(before, state())
    assert not hasattr(bpy.types, "PLAYSET_MT_main")
    return changed


def browse(window, folder, name):
    with window.context():
        bpy.ops.wm.save_as_mainfile(filepath=str(Path(folder, "work.blend")))
        bpy.context.window_manager.playset.game = "mine"
        bpy.ops.playset.fill_from_file("INVOKE_DEFAULT", slot="logo")
    windows = bpy.context.window_manager.windows
    yield from window.until(lambda: len(windows) == 2)
    yield from window.steps()
    (area,) = windows[1].screen.areas
    assert "*.png" in area.spaces.active.params.filter_glob
    assert area.spaces.active.params.filename == ""
    area.spaces.active.params.directory, area.spaces.active.params.filename = folder.encode(), name
    yield from window.steps()
    with bpy.context.temp_override(window=windows[1], area=area):
        bpy.ops.file.execute()
    return (yield from finished(window))
