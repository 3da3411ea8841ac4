"""A firing range for the tank game: a stage laid out by hand, with no wave coming."""

from playset.addon.games.battle_city.sim import numbers as n
from playset.addon.games.battle_city.sim.field import BRICK, EMPTY, FORT, SIZE, Plan
from playset.addon.games.battle_city.sim.pickups import Pickup
from playset.addon.games.battle_city.sim.rules import RULES
from playset.addon.play.rules import Inputs


def block(letter, columns, rows):
    return {(column, row): letter for column in columns for row in rows}


def setup_of(tiles=None, **more):
    letters = dict.fromkeys(FORT, BRICK) | (tiles or {})
    rows = tuple("".join(letters.get((c, r), EMPTY) for c in range(SIZE)) for r in range(SIZE))
    plan = Plan("range", rows, ("basic",) * 20, "grass")
    return {"seed": 1, "campaign": "pack", "plan": plan.to_json()} | more


def firing_range(tiles=None, at=(5, 12), models=None, **more):
    game = RULES.start(setup_of(tiles, **more), models or {})
    game._next_arrival = float("inf")
    tank = game.players[1]
    tank.x, tank.z, tank.shield = float(at[0]), float(at[1]), 0.0
    return game, tank


def dummy(game, kind, x, z, direction=n.SOUTH):
    """An enemy that does nothing by itself."""
    tank = game.add_enemy(kind, x, z)
    tank.direction = direction
    game.minds[tank].act = lambda: (None, False)
    return tank


def run(game, seconds, move=None, fire=False):
    inputs = Inputs(frozenset({"fire.1"} if fire else ()), values={} if move is None else {"move.1": move})
    return [event for _ in range(round(seconds * n.RATE)) for event in game.step(inputs)]


def shoot(game, seconds=1.0):
    return run(game, n.STEP, fire=True) + run(game, seconds)


def give(game, kind, seat=1):
    tank = game.players[seat]
    game.pickups.lying.append(Pickup(9000 + game.steps, kind, tank.x, tank.z))
    return run(game, n.STEP)


def only(events, kind):
    return [event.data for event in events if event.kind == kind]


def bot_round(setup, seconds=n.LONGEST):
    game, problems = RULES.start(setup, {}), set()
    bot = RULES.bot(game, setup["seed"])
    while not game.outcome and game.seconds < seconds:
        game.step(bot())
        if game.steps % 10 == 0:
            problems.update(game.problems())
    return game, problems
