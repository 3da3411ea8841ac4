"""A level proving ground for Crazy Tanks, with plain boxes for models."""

import math

from playset.addon.games.crazy_tanks.sim import numbers as n
from playset.addon.games.crazy_tanks.sim.props import Thing
from playset.addon.games.crazy_tanks.sim.rules import RULES
from playset.addon.games.crazy_tanks.sim.shells import Shell
from playset.addon.play.rules import Inputs

EAST = math.pi / 2
IDLE, HOLD = Inputs(), Inputs(frozenset({"fire"}))
PRESS, CANCEL = Inputs(HOLD.held, HOLD.held), Inputs(HOLD.held, frozenset({"cancel"}))


def boxes(length=9.0, height=4.0, barrel=6.0, rock=5.0):
    def box(low, high, **sockets):
        return {"bounds": {"min": low, "max": high}, "sockets": sockets}

    body = box([-length / 2, 0, -length / 3], [length / 2, height, length / 3], mount=[0, height * 0.8, 0])
    cannon = box([-1, -1, -1], [barrel, 1, 1], muzzle=[barrel, 0, 0])
    models = {"rock": box([-rock / 2, 0, -rock / 2], [rock / 2, rock * 0.6, rock / 2])}
    return (
        models | {f"{name}-body": body for name in n.NAMES} | {f"{name}-cannon": cannon for name in n.NAMES}
    )


def proving_ground(*places, level=30.0, wind=(0, 0), models=None):
    """People's tanks, facing east, on a bare plain."""
    places = places or ((-100, 0), (100, 60))
    game = RULES.start({"seed": 1, "players": ["person"] * len(places), "wind": wind}, models or boxes())
    game.island.heights[:] = level
    game.props.standing.clear()
    game.props.rocks.clear()
    for tank, (x, z) in zip(game.tanks, places, strict=True):
        tank.x, tank.z, tank.heading, tank.azimuth = float(x), float(z), EAST, EAST
    game.swap(game.models)
    return game


def add(game, kind, x, z):
    thing = Thing(len(game.props.standing), kind, float(x), game.island.height(x, z), float(z), 1.0)
    game.props.standing.append(thing)
    if kind == "rock":
        game.props.rocks.append(thing)
    game.swap(game.models)
    return thing


def run(game, seconds, inputs=IDLE):
    return [event for _ in range(round(seconds * n.RATE)) for event in game.step(inputs)]


def control(game, seconds=n.STEP, **values):
    return run(game, seconds, Inputs(values=values))


def finish(game):
    """Until the turn is over."""
    turn, events = game.turn, []
    while game.turn == turn and not game.outcome:
        events += game.step(IDLE)
        assert game.phase_steps < 30 * n.RATE
    assert not game.problems()
    return events


def shoot(game, power, **values):
    events = control(game, **values) + game.step(PRESS)
    return events + run(game, power / n.CHARGE_RATE, HOLD) + finish(game)


def drop(game, kind, x, z, velocity=(0.0, -50.0, 0.0), height=6.0):
    """Spends the turn on a shell that is already about to land."""
    place = float(x), max(game.island.height(x, z), 0) + height, float(z)
    game.battle.shells.flying.append(Shell(0, kind, place, velocity))
    game.phase, game.phase_steps = "flight", 0
    return finish(game)


def skip(game):
    """Spends the turn on nothing."""
    game.phase, game.phase_steps = "settle", round(n.SETTLE_SECONDS * n.RATE)
    return finish(game)


def told(events, kind):
    return [event.data for event in events if event.kind == kind]
