"""What test_play.py does with Workbench Robot in a real window. This file runs inside Blender."""

import runpy
from pathlib import Path
from types import SimpleNamespace

import bpy

common = SimpleNamespace(**runpy.run_path(str(Path(__file__).with_name("play_scenarios.py"))))


def move(window, pixel):
    region = common.visit(window).viewport.region
    window.pointer = region.x + round(pixel[0]), region.y + region.height - 1 - round(pixel[1])
    window.send("MOUSEMOVE", "NOTHING")
    yield from common.frames(window)


def button(window, value):
    window.send("LEFTMOUSE", value)
    yield from common.frames(window)


def hurry(session, seconds):
    """Without drawing, which is slow with no graphics card."""
    for _ in range(round(seconds * 30)):
        session.frame(1 / 30, session.stage.width, session.stage.height)


def drags(window):
    before = common.everything()
    with bpy.context.temp_override(window=window.window):
        bpy.ops.playset.play(game="workbench_robot")
    yield from common.reach(window, "play")
    session, bench = common.visit(window).session, window.module("addon.games.workbench_robot.sim.bench")
    stage, camera = session.stage, session.show.camera

    home, eye = camera.goal, stage.eye
    yield from move(window, (400, 70))
    assert not session.hud.shapes
    yield from button(window, "PRESS")
    yield from move(window, (480, 70))
    yield from button(window, "RELEASE")
    hurry(session, 1.5)
    assert camera.goal < home - 0.1 and stage.eye[0] < eye[0]

    turned, place = camera.goal, (0.3, 0.0, 0.2)
    yield from move(window, stage.project((bench.JAR[0], bench.JAR_HEIGHT / 2, bench.JAR[1])))
    assert session.round.state["hover"] == "jar" and session.hud.shapes
    yield from button(window, "PRESS")
    yield from move(window, stage.project(place))
    assert session.round.state["dragging"] == "bolt"
    hurry(session, 0.5)
    yield from button(window, "RELEASE")
    hurry(session, 1.0)
    assert session.round.state["doing"] == "fetch"
    (key,) = (key for key in session.round.state if key.startswith("bolt."))
    assert stage.shows(session.show.things[key]) and session.round.state[key][2] > 0
    assert camera.goal == turned

    yield from window.tap("ESC")
    yield from common.left(window)
    common.assert_same(before)
