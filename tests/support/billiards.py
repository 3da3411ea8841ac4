"""Layouts for the billiards physics, and what must hold of every shot."""

import random
from itertools import combinations
from math import atan2, cos, dist, hypot, pi, sin, sqrt

import numpy as np
from playset.addon.games.club_no9.sim.physics import POOL, SNOOKER, simulate, strike

DEPTH = 1e-7  # m: the deepest overlap allowed
STEPS = 5000  # a tenth of the physics' last resort


def rack(table, gap=0.0):
    pitch, apex = 2 * table.radius + gap, table.length / 4
    places = [
        ((k - row / 2) * pitch, apex + row * pitch * sqrt(3) / 2) for row in range(5) for k in range(row + 1)
    ]
    return {str(number): place for number, place in enumerate(places, 1)}


def towards(start, end):
    return atan2(end[0] - start[0], end[1] - start[1])


def seeded_shot(seed):
    """A break, or balls that are scattered, frozen to cushions and each other, or crowded in a pocket."""
    rng = random.Random(seed)
    table = rng.choice([POOL, SNOOKER])
    x, y, apart = table.width / 2 - table.radius, table.length / 2 - table.radius, 2 * table.radius
    if seed % 10 == 0:
        layout = {"cue": (rng.uniform(-x, x), table.baulk)} | rack(table, rng.choice([0.0, 1e-9, 1e-5, 1e-3]))
    else:
        places, count, mouth = [], rng.choice([1, 2, 3, 6, 12, 22]), rng.choice(table.pockets).mouth
        while len(places) < count:
            px, py, turn = rng.uniform(-x, x), rng.uniform(-y, y), rng.uniform(0, 2 * pi)
            beside = rng.choice(places or [(0.0, 0.0)])
            place = rng.choice(
                [
                    (px, py),
                    (rng.choice([-x, x]), py),
                    (px, rng.choice([-y, y])),
                    (beside[0] + apart * sin(turn), beside[1] + apart * cos(turn)),
                    (mouth[0] + rng.gauss(0, 0.05), mouth[1] + rng.gauss(0, 0.05)),
                ]
            )
            if table.holds(place, 1e-12) and all(dist(place, other) > apart - 1e-12 for other in places):
                places.append(place)
        layout = dict(zip(["cue", *map(str, range(1, count))], places, strict=True))
    targets = [rng.choice(list(layout.values())), rng.choice(table.jaws).end, rng.choice(table.pockets).mouth]
    angles = [towards(layout["cue"], target) for target in targets] + [rng.randrange(8) * pi / 4]
    angle = rng.choice(angles) + rng.choice([0.0, rng.gauss(0, 0.02), rng.uniform(-pi, pi)])
    if seed % 10 == 0:
        angle = towards(layout["cue"], layout["1"]) + rng.choice([0.0, rng.gauss(0, 0.01)])
    tip = [rng.choice([0.0, 1.0, -1.0, rng.uniform(-1, 1)]) for _ in range(2)]
    speed = rng.choice([rng.uniform(0.001, 0.5), rng.uniform(0.5, 4), rng.uniform(4, 14)])
    return simulate(table, layout, *strike(table, angle, speed, *tip))


def energy(shot, time):
    moving = sum(hypot(*velocity) ** 2 for velocity in shot.velocities_at(time).values())
    turning = sum(hypot(*spin) ** 2 for spin in shot.spins_at(time).values())
    return moving / 2 + turning * shot.table.radius**2 / 5


def assert_sound(shot, samples=40):
    """It ends, energy never rises, and no ball overlaps another or leaves the cloth except by a pocket.

    Looks at even times, at every event and just after it, where a missed contact would show.
    """
    table = shot.table
    assert shot.done and shot.steps < STEPS and shot.duration < 60
    assert not any(any(velocity) for velocity in shot.velocities_at(shot.duration).values())
    assert sorted([*shot.final, *shot.potted]) == sorted(shot.layout)
    moments = [event.time for event in shot.events]
    assert moments == sorted(moments)
    times = sorted(
        {*np.linspace(0, shot.duration, samples).tolist(), *moments, *(t + 0.002 for t in moments)}
    )
    energies = [energy(shot, time) for time in times]
    assert all(np.diff(energies) <= 1e-12 * energies[0])
    for time in times:
        places = shot.positions_at(time).values()
        assert all(table.holds(place, DEPTH) for place in places), time
        assert min((dist(*two) for two in combinations(places, 2)), default=1) > 2 * table.radius - DEPTH, (
            time
        )
