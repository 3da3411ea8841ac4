"""Rounds of Monster Block with made-up measurements, so that no model need be built."""

from playset.addon.games.monster_block.sim import city
from playset.addon.games.monster_block.sim import numbers as n
from playset.addon.games.monster_block.sim.rules import RULES
from playset.addon.play.rules import Inputs


def _mirrored(*points):
    return [(side * x, z) for x, z in points for side in (-1, 1)]


SHAPES = {
    "dinosaur": _mirrored((0.8, 2.9), (2.2, 1.1), (0.8, -3.45)),
    "ape": _mirrored((0.5, 3.6), (2.6, 1.2), (1.6, -1.5)),
    "fox": _mirrored((0.7, 3.7), (0.7, -3.7)),
    "dragon": _mirrored((2.65, 0.6), (2.65, -0.6)),
    "slab": _mirrored((2.65, 2.7), (2.65, -2.7)),
    "slim": _mirrored((0.6, 0.5), (0.6, -0.5)),
}


def measures(outline, height):
    xs, zs = zip(*outline, strict=True)
    return {"footprint": outline, "bounds": {"min": [min(xs), 0, min(zs)], "max": [max(xs), height, max(zs)]}}


def _box(width, height, length):
    return measures(_mirrored((width / 2, length / 2), (width / 2, -length / 2)), height)


def models(outline=SHAPES["dinosaur"], lot=4.6):
    return (
        {name: measures(outline, 5.6) for name in n.MONSTERS}
        | {name: _box(lot, height, lot) for name, (_, height) in city.DESIGNS.items()}
        | {name: _box(1.2, 1.2, 2.0) for name in (*city.CARS, city.YELLOW_CAR)}
        | {name: _box(2.5, 2.0, 0.4) for mounted in city.BRANDED.values() for name, _ in mounted}
    )


def block(outline=SHAPES["dinosaur"], seed=1, lot=4.6):
    return RULES.start({"seed": seed, "monster": "munch"}, models(outline, lot))


def place(game, x, z, yaw):
    monster = game.monster
    monster.x, monster.z, monster.yaw = float(x), float(z), float(yaw)
    monster.pointing = monster.facing


def play(game, seconds, move=(0.0, 0.0), held=(), pressed=()):
    """The events. What is pressed goes down in the first step only."""
    events = []
    for step in range(n.steps(seconds)):
        down = frozenset(() if step else pressed)
        events += game.step(Inputs(down.union(held), down, {"move": move}))
    return events
