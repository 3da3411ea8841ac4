"""The physics never tunnels, overlaps, escapes or loops, and refuses what cannot be played."""

from math import dist, inf, nan, pi

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from playset.addon.games.club_no9.sim.physics import POOL, SNOOKER, BadShot, simulate, strike
from playset.addon.games.club_no9.sim.physics import shot as shot_module
from playset.addon.games.club_no9.sim.physics.contacts import meets
from support.billiards import assert_sound, rack, seeded_shot, towards

tables = pytest.mark.parametrize("table", [POOL, SNOOKER], ids=lambda table: table.name)
quick = settings(max_examples=40, derandomize=True, deadline=None, database=None)


def played(table, layout, *stroke):
    shot = simulate(table, layout, *strike(table, *stroke))
    assert_sound(shot, samples=10)
    return shot


@tables
@pytest.mark.parametrize("speed", [1e-6, 0.01, 1, 12])
def test_a_ball_frozen_on_a_cushion_and_struck_into_it(table, speed):
    x = table.width / 2 - table.radius
    for top in (-1, 0, 1):
        first = played(table, {"cue": (x, 0.5)}, pi / 2, speed, 0, top).events[0]
        assert (first.time, first.kind) == (0, "cushion")
        played(table, {"cue": (x - 2 * table.radius, 0.5), "1": (x, 0.5)}, pi / 2, speed, 0, top)


@tables
def test_exact_hits_on_jaws_and_corners(table):
    corners = [(table.width / 2, table.length / 2), (table.width / 2, 0)]
    for target in corners + [point for jaw in table.jaws[:4] for point in (jaw.centre, jaw.start, jaw.end)]:
        assert played(table, {"cue": (0.0, 0.0)}, towards((0, 0), target), 6).events
    # Square on to the very point where a cushion becomes a jaw.
    for jaw in table.jaws[:4]:
        assert played(table, {"cue": (0.0, jaw.start[1])}, pi / 2, 3).events[0].point == pytest.approx(
            jaw.start
        )


@tables
def test_a_line_of_touching_balls_passes_the_blow_along(table):
    line = {str(n): (0.0, n * 2 * table.radius) for n in range(6)}
    shot = played(table, {"cue": (0.0, -0.2)} | line, 0, 2)
    speeds = [vy for _, vy in shot.velocities_at(shot.events[0].time + 1e-6).values()]
    assert speeds == sorted(speeds) and sum(speeds) == pytest.approx(shot.events[0].speed, rel=1e-4)
    # Each of the six contacts hands on about (1 + e) / 2.
    assert speeds[-1] == pytest.approx(0.975**6 * shot.events[0].speed, rel=0.02)


@tables
def test_topspin_pressing_a_line_of_balls_into_a_cushion_ends(table):
    line = {str(n): (0.0, table.length / 2 - (2 * n + 1) * table.radius) for n in range(4)}
    line["cue"] = line.pop("3")
    assert_sound(simulate(table, line, (0, 0.01), (-150, 0, 0)))


@tables
def test_a_rack_with_no_gaps_breaks(table):
    shot = played(table, {"cue": (0.0, table.baulk)} | rack(table), 0, 8)
    assert sum(shot.final.get(name) != place for name, place in shot.layout.items()) == 16


def test_the_thinnest_graze_is_a_hit_and_a_hair_wider_is_not():
    for hair, kind in ((-1e-8, "ball"), (1e-8, "cushion")):
        shot = simulate(POOL, {"cue": (0, -1), "1": (2 * POOL.radius + hair, 0)}, (0, 14))
        assert shot.events[0].kind == kind


def test_contact_times_are_the_first_roots_of_the_quartic():
    rng, hits = np.random.default_rng(0), 0
    for p, v, h in rng.normal(size=(300, 3, 2)):
        if p @ p > 0.25:
            roots = np.roots([h @ h, 2 * v @ h, v @ v + 2 * p @ h, 2 * p @ v, p @ p - 0.25])
            first = min((root.real for root in roots if not root.imag and 0 < root.real < 3), default=inf)
            assert meets(*p, *v, *h, 0.5, 3) == pytest.approx(first, abs=1e-7)
            hits += first < inf
    assert hits > 20


def test_a_ball_that_spins_off_a_jaw_and_back_meets_the_cushion_at_its_face():
    shot = simulate(POOL, {"cue": (-0.60148, 1.1908)}, (0.3388, -0.3073), (-45.3, -74.2, -104.9))
    assert shot.events[0].point[0] == pytest.approx(-POOL.width / 2, abs=1e-9)
    assert_sound(shot)


@pytest.mark.parametrize("seeds", [range(1, 21), pytest.param(range(10_000), marks=pytest.mark.soak)])
def test_seeded_shots(seeds):
    for seed in seeds:
        assert_sound(seeded_shot(seed), samples=20)


unit = st.floats(-1, 1)


@quick
@given(
    st.sampled_from([POOL, SNOOKER]),
    st.lists(st.tuples(unit, unit), min_size=1, max_size=5),
    st.tuples(*[unit] * 5),
)
def test_any_velocity_and_spin_on_any_layout(table, places, stroke):
    x, y = table.width / 2 - table.radius, table.length / 2 - table.radius
    layout = {str(n or "cue"): (u * x, v * y) for n, (u, v) in enumerate(places)}
    try:
        shot = simulate(table, layout, np.multiply(stroke[:2], 10), np.multiply(stroke[2:], 300))
    except BadShot:
        assume(False)
    assert_sound(shot, samples=10)


def test_a_shot_is_the_same_however_the_work_is_divided():
    layout, stroke = {"cue": (0.1, -0.6)} | rack(POOL, 1e-4), strike(POOL, -0.08, 8, 0.3, -0.2)
    whole = simulate(POOL, layout, *stroke)
    by_steps, by_events, by_time = (simulate(POOL, layout, *stroke, steps=0) for _ in range(3))
    assert not by_steps.advance(steps=7) and by_steps.steps == 7
    assert not by_events.advance(events=1) and by_events.duration == whole.events[0].time
    assert not by_time.advance(until=0.5) and by_time.final == whole.positions_at(0.5)
    while not all(
        [by_steps.advance(steps=7), by_events.advance(events=3), by_time.advance(by_time.duration + 0.1)]
    ):
        pass
    for shot in (by_steps, by_events, by_time):
        assert (shot.events, shot.final, shot.duration) == (whole.events, whole.final, whole.duration)


def test_numpy_numbers_are_taken_as_plain_floats():
    plain = simulate(POOL, {"cue": (0.25, -0.5)}, (1.0, 2.0), (0.0, 0.0, 8.0))
    given = simulate(POOL, {"cue": np.float32([0.25, -0.5])}, np.float32([1, 2]), np.array([0, 0, 8]))
    assert given.final == plain.final and type(given.final["cue"][0]) is float


def test_the_last_resort_stops_the_balls(monkeypatch):
    monkeypatch.setattr(shot_module, "MOST_STEPS", 30)
    assert played(POOL, {"cue": (0.0, -0.6)} | rack(POOL, 1e-4), 0, 8).steps == 30


def test_positions_rounded_into_each_other_count_as_touching():
    x = POOL.width / 2 - POOL.radius + 5e-5
    shot = simulate(POOL, {"cue": (x - 2 * POOL.radius + 5e-5, 0.5), "1": (x, 0.5)}, (2, 0))
    assert [(event.time, event.kind) for event in shot.events[:2]] == [(0, "ball"), (0, "cushion")]


@pytest.mark.parametrize(
    ("layout", "stroke", "message"),
    [
        ({"white": (0, 0)}, [(0, 1)], "no ball named 'cue'"),
        ({"cue": (0, 0), "1": (0.05, 0)}, [(0, 1)], "'cue' and '1' overlap by 7.2 mm"),
        ({"cue": (0, 0), "1": (0, 0)}, [(0, 1)], "overlap by 57.2 mm"),
        ({"cue": (0.61, 0.5)}, [(0, 1)], "'cue' at .* is in a cushion"),
        ({"cue": (0, 600)}, [(0, 1)], "in metres"),
        ({"cue": POOL.pockets[1].centre}, [(0, 1)], "in a pocket"),
        ({"cue": (0, nan)}, [(0, 1)], "position of 'cue' must be 2 finite numbers"),
        ({"cue": (0, 0, 0)}, [(0, 1)], "position of 'cue' must be 2"),
        ({"cue": (0, 0)}, [2.0], "velocity must be 2"),
        ({"cue": (0, 0)}, [(0, 1), (0, inf, 0)], "spin must be 3"),
        ({"cue": (0, 0)}, [(0, 1e6)], "the limit is 50"),
        ({"cue": (0, 0)}, [(0, 1), (1e6, 0, 0)], "spin is .* the limit"),
    ],
)
def test_bad_shots_are_refused_by_name(layout, stroke, message):
    with pytest.raises(BadShot, match=message):
        simulate(POOL, layout, *stroke)


@tables
def test_a_table_holds_just_the_places_that_a_ball_can_roll_to(table):
    def free(x, y):
        circles = [(jaw.centre, jaw.radius + table.radius) for jaw in table.jaws]
        circles += [(pocket.centre, pocket.radius) for pocket in table.pockets]
        (_, low), (side, high), _ = table.cushions[1]
        (far, end), _, _ = table.cushions[2]
        in_cushion = (x > side - table.radius and low <= abs(y) <= high) or (
            y > end - table.radius and x <= far
        )
        return not in_cushion and all(dist((x, y), centre) > radius for centre, radius in circles)

    for mx, my in (pocket.mouth for pocket in table.pockets[1:3]):
        grid = {(i, j): (mx + i * 0.005, my + j * 0.005) for i in range(-25, 26) for j in range(-25, 26)}
        reached, todo = set(), [(-25, -25)]
        while todo:
            i, j = cell = todo.pop()
            if cell in grid and cell not in reached and free(*grid[cell]):
                reached.add(cell)
                todo += [(i + di, j + dj) for di in (-1, 0, 1) for dj in (-1, 0, 1)]
        assert reached == {cell for cell, point in grid.items() if table.holds(point)}
