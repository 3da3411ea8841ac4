"""What test_sidebar.py does in a real window. This file runs inside Blender."""

from pathlib import Path

import bpy


def press(window, operator, **arguments):
    """As its button would, and waits for what it starts."""
    task = window.module("addon.ui.task")
    task.last = None
    with window.context():
        getattr(bpy.ops.playset, operator)("INVOKE_DEFAULT", **arguments)
    yield from window.until(lambda: task.last and not task.running())
    return task.last


def from_drop_to_play(window, folder):
    folder = Path(folder)
    state, task = window.module("addon.ui.session"), window.module("addon.ui.task")
    slot = folder / "asset_slots/workbench_robot/crate.glb"

    def row():
        state.refresh()
        return state.listing().rows["crate"]

    with window.context():
        bpy.ops.wm.save_as_mainfile(filepath=str(folder / "work.blend"))
    state.show("workbench_robot", "crate")
    yield from window.move(300, 600)
    with window.context():
        bpy.ops.wm.drop_import_file("INVOKE_DEFAULT", directory=str(folder), files=[{"name": "Tall.glb"}])
    yield from window.shot("sidebar_drop")
    yield from window.tap("P")  # Blender asks which importer, so its own is still there
    yield from window.tap("ONE")
    yield from window.until(lambda: task.last and not task.running())
    assert slot.read_bytes() == (folder / "Tall.glb").read_bytes()
    assert list(bpy.data.objects.keys()) == ["Camera", "Cube", "Light"]
    yield from window.until(lambda: window.region("UI").active_panel_category == "Playset")
    assert {"budget.triangles", "silhouette.fill"} <= {finding.check for finding in row().findings}
    assert {"thumbnail", "side", "three_quarter"} <= set(row().pictures)
    yield from window.shot("sidebar_findings")

    remedy = next(finding.remedy for finding in row().findings if finding.check == "budget.triangles")
    yield from press(window, "fix", key=remedy["key"], value="true")
    assert row().entry["triangles"] <= 100

    yield from press(window, "edit_slot")
    yield from press(window, "save_to_slot")
    assert slot.read_bytes() != (folder / "Tall.glb").read_bytes()
    yield from window.shot("sidebar_saved")
    yield from press(window, "restore_slot", earlier=state.earlier_files("crate")[0][0])
    assert slot.read_bytes() == (folder / "Tall.glb").read_bytes() and row().entry["triangles"] <= 100

    slot.write_bytes(b"saved by another program")
    assert row().state == "unchecked"
    yield from window.until(lambda: state.listing().rows["crate"].state == "error")  # with no button pressed
    slot.write_bytes((folder / "Tall.glb").read_bytes())

    with window.context():
        bpy.ops.playset.play(game="workbench_robot", slot="crate")
    visit = window.module("addon.ui.playing").visit
    session = visit.session
    session.settings.look = "fast"
    yield from window.until(lambda: session.spotlight and session.spotlight.copy)
    assert session.spotlight.copy.asset == session.assets.own["crate"]
    yield from window.shot("sidebar_play")
    yield from window.tap("ESC")
    yield from window.until(lambda: visit.closed)
    return [label for _, label in state.earlier_files("crate")]
