"""What test_play.py does in a real window. This file runs inside Blender."""

import gc
import threading
import time
from pathlib import Path

import bmesh
import bpy
import numpy as np
from bpy_extras.view3d_utils import location_3d_to_region_2d
from support.snapshot import changes, layout, snapshot

GAME = "monster_block"
ADDON = "bl_ext.user_default.playset"


def visit(window):
    return window.module("addon.ui.playing").visit


def everything():
    handlers = {
        name: len(found)
        for name in dir(bpy.app.handlers)
        if isinstance(found := getattr(bpy.app.handlers, name), list)
    }
    modals = [op.bl_idname for each in bpy.context.window_manager.windows for op in each.modal_operators]
    running = {"handlers": handlers, "modals": modals, "threads": threading.active_count()}
    # A maximised area has a screen of its own, which Blender makes anew each time.
    kept = {key: value for key, value in snapshot().items() if not key.endswith("-nonnormal")}
    return kept | layout() | running


def assert_same(before, but=()):
    after = everything()
    changed = {key: difference(before.get(key), after.get(key)) for key in changes(before, after)}
    assert changed.keys() <= set(but), changed


def difference(old, new):
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: (old.get(key), new.get(key)) for key in changes(old, new)}
    return str(old)[:200], str(new)[:200]


def run(window, operator, *arguments, **options):
    with window.context():
        return operator(*arguments, **options)


def refusal(window, operator, **options):
    try:
        run(window, operator, **options)
    except RuntimeError as error:
        return str(error)
    return ""


def frames(window, count=2):
    last = visit(window).frames + count
    yield from window.until(lambda: visit(window).frames >= last)


def reach(window, screen):
    yield from window.until(lambda: visit(window).session.screen == screen)
    yield from frames(window)


def play(window, screen="title", **options):
    with bpy.context.temp_override(window=window.window):
        bpy.ops.playset.play(game=GAME, **options)
    yield from reach(window, screen)


def left(window):
    yield from window.until(lambda: not visit(window) and not window.module("addon.ui.playing").timers)
    yield from window.steps()


def leave(window):
    yield from window.tap("ESC", shift=True)
    yield from left(window)


def press_until(window, key, screen):
    """A dialog ignores keys at first."""
    for _ in range(40):
        if visit(window).session.screen == screen:
            return
        yield from window.tap(key)
        yield from frames(window, 1)
    raise AssertionError(f"{key} did not lead to {screen}")


def pixels(image):
    return np.array(image.pixels[:]).round(4).tolist()


def cube_heights():
    cube = bpy.data.objects["Cube"]
    vertices = bmesh.from_edit_mesh(cube.data).verts if cube.mode == "EDIT" else cube.data.vertices
    return sorted({round(vertex.co.z, 3) for vertex in vertices})


def assert_picture_agrees(window):
    viewport, stage = visit(window).viewport, visit(window).session.stage
    region = viewport.region
    assert (region.width, region.height) == (stage.width, stage.height)
    assert region.width >= window.window.width - 4 and region.height >= window.window.height - 4
    assert not [r.type for r in viewport.area.regions if r.type != "WINDOW" and min(r.width, r.height) > 1]
    window.window.view_layer.update()  # the last frame has not been drawn yet
    with window.context():
        viewport.space.region_3d.update()
    for corner in ((0, 0), (stage.width, stage.height), (40, stage.height - 30)):
        origin, way = stage.ray(*corner)
        x, y, z = (a + 30 * b for a, b in zip(origin, way, strict=True))
        seen = location_3d_to_region_2d(region, viewport.space.region_3d, (x, -z, y))
        assert np.allclose((seen.x, region.height - seen.y), corner, atol=1), (seen, corner)


def a_round(window, folder):
    """From Edit Mode, with unsaved paint, through the menu; then the recovery copy is opened."""
    folder = Path(folder)
    skin = bpy.data.images.new("skin", 4, 4)
    skin.use_fake_user, skin.filepath_raw = True, str(folder / "skin.png")
    skin.save()
    run(window, bpy.ops.wm.save_as_mainfile, filepath=str(folder / "work.blend"))
    skin.filepath = "//skin.png"
    on_disk = [(folder / name).read_bytes() for name in ("work.blend", "skin.png")]
    yield from window.tap("TAB")
    for _ in range(2):
        run(window, bpy.ops.transform.translate, "EXEC_DEFAULT", True, value=(0, 0, 1))
    painted = [skin, bpy.data.images.new("unused", 2, 2, float_buffer=True)]
    for image, top in zip(painted, (1, 7), strict=True):
        image.pixels = np.linspace(0, top, len(image.pixels))
    paint = {image.name: pixels(image) for image in painted}
    yield from window.steps()
    before = everything()
    assert bpy.data.is_dirty and bpy.context.mode == "EDIT_MESH"

    yield from window.choose("Playset Play Monster Block")
    yield from reach(window, "title")
    session = visit(window).session
    yield from window.shot("title")
    assert "already being played" in refusal(window, bpy.ops.playset.play, game=GAME)
    assert visit(window).session is session

    yield from press_until(window, "RET", "play")
    start = session.round.state["monster"]
    window.send("W", "PRESS")
    yield from window.until(lambda: session.round.state["monster"][:2] != start[:2])
    yield from window.tap("SPACE")
    yield from window.until(lambda: session.round.state["claw"][0] == 1)
    window.send("WINDOW_DEACTIVATE", "NOTHING")
    yield from reach(window, "pause")
    steps = session.round.steps
    assert not session.controls.holds("up")
    for key, held in (("Z", "ctrl"), ("S", "ctrl"), ("SPACE", "ctrl"), ("N", "ctrl"), ("F3", "alt")):
        window.send(key, "PRESS", **{held: True})
        window.send(key, "RELEASE")
        yield from frames(window, 1)
        assert len(window.window.screen.areas) == 1 and window.window.scene == session.stage.scene
        if key == "S":
            assert session.round.steps == steps
    session.pause()
    yield from frames(window)
    assert_picture_agrees(window)
    yield from window.shot("pause")
    yield from press_until(window, "ESC", "play")
    session.speed = 40
    yield from reach(window, "result")
    first = session.round
    yield from press_until(window, "RET", "play")
    assert session.round is not first and session.round.setup == first.setup
    yield from press_until(window, "ESC", "pause")
    yield from leave(window)

    assert_same(before)
    assert {image.name: pixels(image) for image in painted if image.is_dirty} == paint
    assert [(folder / name).read_bytes() for name in ("work.blend", "skin.png")] == on_disk
    assert cube_heights() == [1, 3]
    yield from window.tap("Z", ctrl=True)
    assert cube_heights() == [0, 2]

    assert "unsaved work" in refusal(window, bpy.ops.playset.recover)
    run(window, bpy.ops.playset.recover, "INVOKE_DEFAULT")
    yield from window.shot("recover")
    assert bpy.data.filepath == str(folder / "work.blend")
    yield from window.tap("RET")
    yield from window.until(lambda: bpy.data.filepath == str(folder / "work-recovered.blend"))
    assert cube_heights() == [1, 3] and bpy.data.images["skin"].filepath == "//skin.png"
    assert {image.name: pixels(image) for image in bpy.data.images if image.is_dirty} == paint
    assert [(folder / name).read_bytes() for name in ("work.blend", "skin.png")] == on_disk


def layouts(window):
    """Twenty visits, from every layout that could be left changed."""
    screen, view3d = bpy.ops.screen, bpy.ops.view3d

    def visit_and_compare(whole=False):
        yield from window.steps()
        before = everything()
        yield from play(window) if whole else start(window)
        if whole:
            assert_picture_agrees(window)
        yield from leave(window)
        assert_same(before)

    def start(window):
        with bpy.context.temp_override(window=window.window):
            bpy.ops.playset.play(game=GAME)
        yield

    window.window.view_layer = bpy.context.scene.view_layers.new("Second")
    bpy.data.scenes.new("Another")
    run(window, view3d.view_camera)
    window.viewport.spaces.active.lock_camera = True
    run(window, screen.screen_full_area)
    yield from visit_and_compare()
    run(window, screen.back_to_previous)
    assert not bpy.data.is_dirty

    run(window, screen.animation_play)
    yield from start(window)
    assert not window.window.screen.is_animation_playing
    yield from leave(window)
    assert window.window.screen.is_animation_playing
    run(window, screen.animation_cancel)

    run(window, bpy.ops.wm.window_new)
    yield from window.steps()
    second = bpy.context.window_manager.windows[1]
    before = everything()
    yield from start(window)
    for key in ("X", "RET", "N", "NUMPAD_1"):
        second.event_simulate(key, "PRESS", x=200, y=200)
        second.event_simulate(key, "RELEASE", x=200, y=200)
    yield from window.steps()
    yield from leave(window)
    assert_same(before)
    with bpy.context.temp_override(window=second):
        bpy.ops.playset.play(game=GAME)
    yield from window.steps()
    with bpy.context.temp_override(window=second):
        bpy.ops.wm.window_close()
    yield from left(window)
    found = bpy.data.scenes.keys(), window.window.scene.name, window.window.view_layer.name
    assert found == (["Another", "Scene"], "Scene", "Second"), found
    assert window.viewport.spaces.active.region_3d.view_perspective == "CAMERA"

    viewport = window.viewport
    viewport.type = "IMAGE_EDITOR"
    yield from visit_and_compare()
    viewport.type = "VIEW_3D"
    # With no other editor to borrow, the user's own viewport must do.
    while others := [area for area in window.window.screen.areas if area.type != "VIEW_3D"]:
        with bpy.context.temp_override(window=window.window, area=others[0]):
            screen.area_close()
        yield from window.steps()
    yield from visit_and_compare()
    run(window, view3d.view_axis, type="FRONT")
    yield from visit_and_compare()
    bpy.data.objects["Cube"].select_set(True, view_layer=window.window.view_layer)
    run(window, view3d.localview, frame_selected=False)
    run(window, screen.region_quadview)
    yield from window.steps()
    window.viewport.spaces.active.region_quadviews[0].view_distance = 3
    yield from visit_and_compare(whole=True)
    run(window, view3d.localview, frame_selected=False)
    assert bpy.data.objects["Cube"].visible_get()
    run(window, screen.region_quadview)

    # None of these waits for a redraw. Every other one gets as far as the title screen.
    yield from window.steps()
    before, playing = everything(), window.module("addon.ui.playing")
    for number in range(20):
        run(window, bpy.ops.playset.play, game=GAME)
        while number % 2 and playing.visit.session.screen != "title":
            playing.visit.session.frame(0.02, 640, 480)
            time.sleep(0.01)
        playing.leave()
    yield from left(window)
    assert_same(before)
    gc.collect()
    assert not [found for found in gc.get_objects() if type(found).__name__ == "Visit"]


def interruptions(window, folder):
    folder, playing = Path(folder), window.module("addon.ui.playing")
    run(window, bpy.ops.wm.save_as_mainfile, filepath=str(folder / "work.blend"))
    yield from window.steps()
    before = everything()

    def fault(*_):
        raise ZeroDivisionError("on purpose")

    for part, method in (("session.director", "frame"), ("painter", "draw")):
        yield from play(window, "play", watch=True)
        owner = visit(window)
        for name in part.split("."):
            owner = getattr(owner, name)
        setattr(owner, method, fault)
        yield from left(window)
        yield from window.shot("fault")
        yield from window.tap("ESC")
        assert_same(before)

    yield from play(window)
    with bpy.context.temp_override(window=window.window):
        bpy.ops.wm.save_mainfile()
    yield from left(window)
    assert_same(before)
    with bpy.data.libraries.load(str(copy_of(folder / "work.blend"))) as (saved, _):
        assert (saved.scenes, sorted(saved.objects)) == (["Scene"], ["Camera", "Cube", "Light"])

    yield from play(window)
    bpy.ops.wm.open_mainfile(filepath=str(folder / "work.blend"))
    yield from left(window)
    assert bpy.data.scenes.keys() == ["Scene"] and threading.active_count() == 1
    yield from window.move()
    before = everything()

    (folder / "bad.playset").write_text("no replay")
    message = refusal(window, bpy.ops.playset.open_replay, filepath=str(folder / "bad.playset"))
    assert "bad.playset is not a Playset replay" in message
    assert_same(before)

    # The game's own buttons lead to a file browser, and from there back to the game.
    yield from play(window, "play", watch=True)
    (folder / "good.playset").write_bytes(visit(window).session.round.replay().to_bytes())
    visit(window).session.desk.open_replay()
    yield from browse(window, folder / "good.playset")
    assert visit(window).session.player == "replay"
    visit(window).session.desk.open_replay()
    yield from browse(window, None)
    assert visit(window).session.screen == "title"
    for path in folder / "good.playset", folder, None:
        visit(window).session.desk.pick_file("Any file")
        yield from browse(window, path)
        assert visit(window).session.desk.picked == path
    (folder / "car.glb").write_bytes(visit(window).session.assets.built_in["city_car"].glb.read_bytes())
    visit(window).session.desk.fill_slot("city_car")
    yield from browse(window, folder / "car.glb")
    yield from window.until(lambda: visit(window).session.assets.own)

    bpy.ops.preferences.addon_disable(module=ADDON)
    yield from window.steps()
    assert not playing.visit and not playing.timers
    assert_same(before, but=["handlers", "modals"])
    assert not [op for op in window.window.modal_operators if op]
    bpy.ops.preferences.addon_enable(module=ADDON)
    yield from window.steps()
    yield from play(window)  # and Blender quits in the middle of it
    return layout_of(before)


def layout_of(state):
    return {key: value for key, value in state.items() if key.startswith("window") and "part" not in key}


def copy_of(path):
    copy = path.with_stem("copy")
    copy.write_bytes(path.read_bytes())
    return copy


def browse(window, path):
    """Answers the file browser, with Cancel if there is no path, and waits for the game."""
    windows = bpy.context.window_manager.windows
    yield from window.until(lambda: len(windows) == 2)
    yield from window.steps()
    assert not visit(window)
    (area,) = windows[1].screen.areas
    if path:
        area.spaces.active.params.directory = bytes(path if path.is_dir() else path.parent)
        area.spaces.active.params.filename = "" if path.is_dir() else path.name
        yield from window.steps()
    with bpy.context.temp_override(window=windows[1], area=area):
        (bpy.ops.file.execute if path else bpy.ops.file.cancel)()
    yield from window.until(lambda: visit(window) and visit(window).session.round)


def last_session_and_preferences(window, path):
    with bpy.data.libraries.load(str(copy_of(Path(path)))) as (saved, _):
        assert len(saved.scenes) == 2
    bpy.ops.wm.open_mainfile(filepath=path)
    yield from window.steps()
    assert bpy.data.scenes.keys() == ["Scene"] and bpy.data.objects.keys() == ["Camera", "Cube", "Light"]
    assert not bpy.data.libraries and not bpy.data.collections.keys()[1:]
    found = layout_of(layout())

    tiled = bpy.data.images.new("tiled", 4, 4, tiled=True)
    tiled.tiles.new(1002)
    tiled.pixels[0] = 1
    bpy.context.window_manager.playset_settings.volume = 0.25
    bpy.context.window_manager.playset_settings.language = "ja"
    for key in ("M", "E"):
        run(window, bpy.ops.playset.rebind, "INVOKE_DEFAULT", game=GAME, action="claw")
        yield from window.tap(key)
    run(window, bpy.ops.playset.play, game=GAME)
    session = visit(window).session
    assert [notice.values for notice in session.notices] == [{"reason": "tiled"}]
    assert (session.settings.volume, session.settings.language) == (0.25, "ja")
    assert (session.controls.bindings["claw"], session.controls.bindings["grab"]) == (("E",), ("SPACE",))
    yield from leave(window)
    return found
