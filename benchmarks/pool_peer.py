"""pooltool's side of pool.py, run in its own environment: a line of JSON in for a shot, and one out."""

import json
import math
import sys
import time
from typing import Any


def play(ask: dict[str, Any], stick_speed: float) -> dict[str, Any]:
    import pooltool
    from pooltool.objects import PocketTableSpecs, SnookerTableSpecs

    width, length, radius = ask["width"], ask["length"], ask["radius"]
    specs = SnookerTableSpecs if ask["table"] == "snooker" else PocketTableSpecs
    table = pooltool.Table.from_table_specs(specs(l=length, w=width, cushion_height=ask["nose"]))
    # Its origin is a corner of the table, and its angles are degrees from +x.
    balls = {
        name: pooltool.Ball.create(name, xy=(x + width / 2, y + length / 2), R=radius, u_r=ask["rolling"])
        for name, (x, y) in ask["layout"].items()
    }
    phi = (90 - math.degrees(ask["angle"])) % 360
    cue = pooltool.Cue(V0=stick_speed, phi=phi, a=ask["side"], b=ask["top"], cue_ball_id="cue")
    system = pooltool.System(cue=cue, table=table, balls=balls)

    started = time.perf_counter()
    pooltool.simulate(system, inplace=True)
    took = time.perf_counter() - started

    _, velocity, spin = next(state.rvw for state in balls["cue"].history if state.rvw[1].any())
    places = {name: ball.state.rvw[0] for name, ball in balls.items()}
    return {
        "seconds": took,
        "velocity": velocity[:2].tolist(),
        "spin": spin.tolist(),
        "final": {name: (x - width / 2, y - length / 2) for name, (x, y, _) in places.items()},
        "kinds": [event.event_type.value for event in system.events],
    }


def main() -> None:
    for line in sys.stdin:
        ask = json.loads(line)
        # V0 is the stick's speed: find what one m/s of it gives a lone ball.
        gain = math.hypot(*play(ask | {"layout": {"cue": (0.0, 0.0)}}, 1.0)["velocity"])
        print(json.dumps(play(ask, ask["speed"] / gain)), flush=True)


if __name__ == "__main__":
    main()
