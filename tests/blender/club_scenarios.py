"""What test_play.py does in the club, in a real window. This file runs inside Blender."""

import dataclasses
import math
import runpy
from pathlib import Path
from types import SimpleNamespace

import bpy

tanks = SimpleNamespace(**runpy.run_path(str(Path(__file__).with_name("tank_scenarios.py"))))
hurry, common = tanks.hurry, tanks.common
BALLS = {"cue": (-0.3, -0.15), "1": (0.3, -0.05), "2": (0.0, 0.9)}


def pot_and_replay(window):
    before = common.everything()
    with bpy.context.temp_override(window=window.window):
        bpy.ops.playset.play(game="club_no9")
    session = common.visit(window).session
    show, session.settings.look = session.show, "fast"
    yield from window.until(lambda: session.screen == "title" and not session.assets.loading)
    session.director.choose(company="practice")

    def state(key):
        return session.round.state.get(key)

    def send(*events):
        for event in events:
            window.send(*event)
        yield from common.frames(window, 1)

    def tap(key):
        yield from send((key, "PRESS"), (key, "RELEASE"))
        hurry(session, 0.1)

    def hurry_until(condition):
        for _ in range(600):
            if condition():
                return
            hurry(session, 1 / 30)
        raise AssertionError(f"waited in vain: {state('doing')}, {state('you')}")

    def turn(pixels):
        """As a hand does, with the cursor going back to the middle whenever the game sends it there."""
        region = window.region()
        x, y = region.x + region.width // 2, region.y + region.height // 2
        while pixels:
            window.pointer = x, y
            window.send("MOUSEMOVE", "NOTHING")
            step = int(math.copysign(min(abs(pixels), 250), pixels))
            window.pointer, pixels = (x + step, y), pixels - step
            yield from send(("MOUSEMOVE", "NOTHING"))
            hurry(session, 0.05)

    yield from common.frames(window, 1)
    yield from tap("RET")
    assert (session.screen, state("doing")) == ("play", "walk")
    table = session.round.sim.tables["pool"]
    table._take(dataclasses.replace(table.frame, balls=BALLS, opening=False, in_hand=""))

    yaw = state("you")[2]
    yield from turn(-250)
    assert 0.5 < state("you")[2] - yaw < 0.8
    yield from send(("W", "PRESS"))
    hurry_until(lambda: state("near") == "pool")
    yield from send(("W", "RELEASE"))
    yield from tap("E")
    assert (state("doing"), state("at")) == ("aim", "pool")

    # The ghost ball of a cut into the middle pocket, as near as whole pixels come
    (x, y), (ball_x, ball_y), pocket = BALLS["cue"], BALLS["1"], table.frame.table.pockets[1].mouth
    back = 2 * table.frame.table.radius / math.dist(BALLS["1"], pocket)
    wanted = math.atan2(ball_x + (ball_x - pocket[0]) * back - x, ball_y + (ball_y - pocket[1]) * back - y)
    rate = window.module("addon.games.club_no9.view.screens.cueing").AIM
    for _ in range(3):
        pixels = round((wanted - state("aim")[0]) / rate)
        if abs(pixels) > 1:  # far enough each way to be sent back to the middle
            yield from turn(int(math.copysign(250, -pixels)))
            yield from turn(pixels + int(math.copysign(250, pixels)))
    assert abs(state("aim")[0] - wanted) < 3 * rate

    yield from send(("LEFTMOUSE", "PRESS"))
    hurry_until(lambda: state("aim")[1] > 0.3)
    yield from send(("LEFTMOUSE", "RELEASE"))
    hurry(session, 0.1)
    power = state("aim")[1]
    yield from send(("WHEELUPMOUSE", "PRESS"))
    hurry(session, 0.8)
    assert state("aim")[1] > power and state("doing") == "aim"
    assert show.attractions["billiards"].guide.forecast.struck == "1"
    yield from window.shot("club_aim")

    yield from tap("SPACE")
    hurry_until(lambda: state("doing") != "roll")
    ball = show.attractions["billiards"].balls["pool"].things["1"]
    assert state("ball.pool.1") is None and not session.stage.shows(ball)

    yield from tap("V")
    assert show.replay.is_open and show.replay.playing
    for _ in range(3):
        yield from tap("S")
    assert show.replay.speed == 0.1 and session.stage.shows(ball)
    yield from window.shot("club_replay")
    yield from tap("V")
    assert not show.replay.is_open and not session.stage.shows(ball)

    hurry_until(lambda: state("doing") in ("aim", "place"))
    yield from tap("Q")
    assert state("doing") == "walk"
    yield from common.leave(window)
    common.assert_same(before)
