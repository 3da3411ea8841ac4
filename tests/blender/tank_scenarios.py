"""What test_play.py does with the tank game in a real window. This file runs inside Blender."""

import runpy
from pathlib import Path
from types import SimpleNamespace

import bpy

common = SimpleNamespace(**runpy.run_path(str(Path(__file__).with_name("robot_scenarios.py"))))
hurry, common = common.hurry, common.common
SOUTH, EAST, NORTH, WEST = range(4)


def rows(session, group):
    return [row for key, row in session.round.state.items() if key.startswith(f"{group}.")]


def players(session):
    return {row[0]: row[1:4] for row in rows(session, "tank") if row[0].startswith("player")}


def hold(window, session, *keys):
    for value in ("PRESS", "RELEASE"):
        for key in keys:
            window.send(key, value)
        yield from common.frames(window, 1)
        if value == "PRESS":
            hurry(session, 0.2)


def begin(window, game, **choices):
    """Starts a round from the title. Returns the session, and a list that gathers its events."""
    with bpy.context.temp_override(window=window.window):
        bpy.ops.playset.play(game=game)
    session = common.visit(window).session
    session.settings.look = "fast"
    yield from window.until(lambda: session.screen == "title" and not session.assets.loading)
    draw, happened = session.show.update, []

    def update(state, events, *rest):
        happened.extend(events)
        draw(state, events, *rest)

    session.show.update = update
    session.director.choose(**choices)
    yield from common.press_until(window, "RET", "play")
    return session, happened


def solo_and_together(window, folder):
    """`folder` has a model in the player's slot."""
    common.run(window, bpy.ops.wm.save_as_mainfile, filepath=str(Path(folder) / "work.blend"))
    yield from window.steps()
    before, on_disk = common.everything(), Path(bpy.data.filepath).read_bytes()
    session, happened = yield from begin(window, "battle_city", seed=1)
    show = session.show

    def fired():
        return {event.data["kind"] for event in happened if event.kind == "fire"}

    hurry(session, 1.2)
    start = players(session)["player1"]
    yield from hold(window, session, "W", "SPACE")
    assert players(session)["player1"][1] < start[1] and "player1" in fired()
    yield from hold(window, session, "LEFT_ARROW")
    assert players(session)["player1"][2] == WEST and show.camera.yaw == 0

    low = session.stage.eye[1]
    yield from hold(window, session, "C")
    hurry(session, 0.5)
    assert show.camera.tactical and session.stage.eye[1] > 2 * low
    (tank,) = (tank for tank in show.tanks.live.values() if tank.is_player)
    own, played, where = tank.body, session.round, players(session)
    yield from hold(window, session, "TWO")
    assert tank.body is not own and session.round is played and players(session) == where
    yield from hold(window, session, "ONE")
    assert tank.body is own

    session.director.choose(players=2)
    yield from common.press_until(window, "RET", "play")
    hurry(session, 1.2)
    happened.clear()
    yield from hold(window, session, "A", "RIGHT_ARROW", "RET")
    assert [row[2] for _, row in sorted(players(session).items())] == [WEST, EAST]
    assert "player2" in fired() and "player1" not in fired()

    yield from common.leave(window)
    common.assert_same(before)
    assert Path(bpy.data.filepath).read_bytes() == on_disk
