"""Baking in a real window. This file runs inside Blender."""

import bpy


def artists_work():
    scene = bpy.data.scenes["Scene"]
    return scene.render.engine, scene.frame_end, [(o.name, o.data.name, o.location[:]) for o in scene.objects]


def press(window, session, name):
    yield from window.until(lambda: name in session.hud.widgets, 20)
    x, y = (round(part * session.hud.scale) for part in session.hud.widgets[name].rect.centre)
    region = window.region()
    yield from window.click(region.x + x, region.y + region.height - y)


def a_result_and_the_menu(window):
    task, playing = window.module("addon.ui.task"), window.module("addon.ui.playing")
    before = artists_work()
    with window.context():
        bpy.ops.playset.play(game="monster_block")
    session = playing.visit.session
    session.settings.look = "fast"
    yield from window.until(lambda: session.round)
    session.start(player="bot")
    session.round.last_step = session.rules.rate
    while session.screen != "result":
        session.frame(0.2, session.stage.width, session.stage.height)
    for _ in range(15):
        session.frame(0.2, session.stage.width, session.stage.height)
    yield from window.shot("bake-result")
    yield from press(window, session, "share.bake")
    yield from window.until(lambda: session.sharing.progress is not None, 20)
    yield from window.tap("ESC", shift=True)  # the bake goes on without the game
    yield from window.until(lambda: task.last)
    assert task.last[0], task.last
    scene = window.window.scene
    assert (scene.name, len(bpy.data.scenes), len(bpy.data.libraries)) == ("Monster Block", 2, 0)
    assert artists_work() == before
    assert any(thing.type == "ARMATURE" and thing.animation_data.action for thing in scene.objects)
    assert not any(thing.type == "ARMATURE" and thing.visible_get() for thing in scene.objects)
    assert window.viewport.spaces.active.shading.color_type == "TEXTURE"
    start = scene.camera.matrix_world.copy()
    scene.frame_set(scene.frame_end)
    assert scene.camera.matrix_world != start
    yield from window.shot("bake-scene")

    yield from window.choose("Bake to Timeline Monster Block")
    yield from window.shot("bake-dialog")
    yield from window.tap("RET")
    yield from window.until(task.running, 20)
    task.cancel()
    yield from window.until(lambda: not task.running())
    assert len(bpy.data.scenes) == 2
    with window.context():
        bpy.ops.ed.undo()
    assert [scene.name for scene in bpy.data.scenes] == ["Scene"]
    assert artists_work() == before
