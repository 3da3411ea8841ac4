"""What test_play.py does with the artillery game in a real window. This file runs inside Blender."""

import math
import runpy
from pathlib import Path
from types import SimpleNamespace

tanks = SimpleNamespace(**runpy.run_path(str(Path(__file__).with_name("tank_scenarios.py"))))
hurry, hold, common = tanks.hurry, tanks.hold, tanks.common


def send(window, *events):
    for event in events:
        window.send(*event)
    yield from common.frames(window, 1)


def full_turn(window):
    before = common.everything()
    session, happened = yield from tanks.begin(window, "crazy_tanks", seed=1, tanks=2)
    show = session.show

    def told(kind):
        return [event.data for event in happened if event.kind == kind]

    def hurry_until(condition):
        for _ in range(1800):
            if condition():
                return
            hurry(session, 1 / 30)
        raise AssertionError(f"waited in vain, in {session.round.state['phase']}")

    hurry(session, 1.5)
    played, right = session.round, session.stage.axes[0]
    first = played.state

    yield from hold(window, session, "D", "UP_ARROW", "E", "R")
    moved = [b - a for a, b in zip(first["tank.0"][:3], played.state["tank.0"], strict=False)]
    assert played.state["move"] < first["move"] and moved[0] * right[0] + moved[2] * right[2] > 0
    _, elevation, power, kind, _ = played.state["aim.0"]
    assert elevation > first["aim.0"][1] and power > first["aim.0"][2] and kind == "cluster"

    # Losing the focus ends a charge, and the key's late release fires nothing.
    yield from send(window, ("SPACE", "PRESS"))
    hurry(session, 0.3)
    assert played.state["phase"] == "charge"
    yield from send(window, ("WINDOW_DEACTIVATE", "NOTHING"), ("SPACE", "RELEASE"))
    assert session.screen == "pause"
    yield from send(window, ("P", "PRESS"), ("P", "RELEASE"))
    hurry(session, 0.2)
    assert played.state["phase"] == "aim" and told("cancel") and not told("release")

    landing, aim = show.arc[1], played.state["aim.0"]
    yield from send(window, ("SPACE", "PRESS"))
    hurry_until(lambda: played.state["phase"] == "charge")
    yield from send(window, ("LEFT_ARROW", "PRESS"))
    hurry_until(lambda: played.state["charge"] > 40)
    assert show.arc[1] == landing and played.state["aim.0"] == aim
    yield from send(window, ("LEFT_ARROW", "RELEASE"), ("SPACE", "RELEASE"))
    hurry_until(lambda: show.camera.sequence == "shell")
    assert [shot["power"] for shot in told("fire")] == [played.state["charge"]]
    yield from send(window, ("WHEELUPMOUSE", "PRESS"), ("TWO", "PRESS"), ("TWO", "RELEASE"))
    assert not show.camera.sequence and session.round is played

    hurry_until(lambda: played.state["active"] == 1)
    assert len(told("blast")) == 5 and math.dist(played.state["wind"], first["wind"]) > 1
    yield from send(window, ("F", "PRESS"), ("F", "RELEASE"))
    hurry(session, 0.1)
    assert session.speed > 1
    hurry_until(lambda: played.state["active"] == 0)
    assert session.speed == 1 and [shot["tank"] for shot in told("fire")] == [0, 1]

    yield from common.leave(window)
    common.assert_same(before)
