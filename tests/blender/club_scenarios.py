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
COASTING = 0.2  # metres that a walker goes on for


def come_in(window):
    """Starts a visit at the door, and gives its session and the ways to act in it."""
    with bpy.context.temp_override(window=window.window):
        bpy.ops.playset.play(game="club_no9")
    session = common.visit(window).session
    session.settings.look = "fast"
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
    return session, state, send, tap, hurry_until, turn


def pot_and_replay(window):
    before = common.everything()
    session, state, send, tap, hurry_until, turn = yield from come_in(window)
    show = session.show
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


def bar_games(window):
    before = common.everything()
    session, state, send, tap, hurry_until, turn = yield from come_in(window)
    layout = window.module("addon.games.club_no9.sim.layout")
    look = window.module("addon.games.club_no9.view.screens.walking").LOOK

    def tables():
        return {
            key: value for key, value in session.round.state.items() if set(key.split(".")) & {*layout.TABLES}
        }

    def face(x, z):
        you = state("you")
        yield from turn(round(math.remainder(you[2] - math.atan2(x - you[0], z - you[1]), math.tau) / look))

    def hold(key, condition):
        yield from send((key, "PRESS"))
        hurry_until(condition)
        yield from send((key, "RELEASE"))

    def walk_to(point):
        start = state("you")[:2]
        if (far := math.dist(start, point) - COASTING) > COASTING:
            yield from face(*point)
            yield from hold("W", lambda: math.dist(start, state("you")[:2]) > far)
            hurry(session, 0.3)

    def whisky():
        yield from hold("LEFTMOUSE", lambda: state("whisky.glass")[1] > 0.7 * state("whisky")[2])
        hurry_until(lambda: state("whisky")[0] == "judged")
        assert state("whisky")[3] and state("whisky.score")[0] == 1

    def dice():
        yield from tap("D")
        hurry_until(lambda: state("dice") == ("shake", "high"))
        hurry(session, 0.6)
        for pixels in (200, -200) * 2:
            yield from turn(pixels)
        assert state("dice.mixed") > 0
        yield from tap("SPACE")
        hurry_until(lambda: state("dice.read"))
        assert state("dice.score")[1] == 1

    def revolver():
        for _ in range(4):  # the spin, and three pulls at most
            if state("revolver")[0] != "over":
                yield from tap("LEFTMOUSE")
                assert state("revolver")[0] in ("spin", "squeeze")
                hurry_until(lambda: state("revolver")[0] == "over" or state("revolver")[:2] == ("ready", 0))
        assert sum(state("revolver.wins")) == 1
        assert session.stage.shows(session.show.attractions["revolver"].flag.banner)

    def darts():
        aim, left = state("darts.aim"), state("darts.score")[0]
        yield from turn(40)
        assert state("darts.aim")[0] > aim[0]
        draw = window.module("addon.games.club_no9.sim.bar.darts").DRAW
        yield from hold("LEFTMOUSE", lambda: state("darts.draw")[1] > draw - 0.04)
        hurry_until(lambda: state("darts.turn"))
        assert state("darts.score")[:2] == (left - math.prod(state("darts.turn")), 1)

    racked = tables()
    for play, leave in ((whisky, "Q"), (dice, "RIGHTMOUSE"), (revolver, "Q"), (darts, "RIGHTMOUSE")):
        name, station = play.__name__, layout.STATIONS[play.__name__]
        for point in layout.route(state("you")[:2], station.stand):
            yield from walk_to(point)
        yield from face(station.prop[0], station.prop[2])
        assert state("near") == name
        yield from tap("E")
        assert state("doing") == name
        hurry(session, 0.8)
        yield from play()
        yield from window.shot(f"club_{name}")
        yield from tap(leave)
        assert (state("doing"), session.screen, tables()) == ("walk", "play", racked)
    assert racked and not session.round.sim.problems()
    yield from common.leave(window)
    common.assert_same(before)
