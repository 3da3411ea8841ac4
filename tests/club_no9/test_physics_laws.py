"""The physics against closed forms, and what a player knows of a table."""

from math import atan2, cos, degrees, dist, hypot, radians, sin

import pytest
from playset.addon.games.club_no9.sim.physics import (
    POOL,
    SNOOKER,
    clusters,
    collisions,
    simulate,
    squirt,
    strike,
)
from pytest import approx
from support.billiards import rack, towards

R, G = POOL.radius, 9.81
tables = pytest.mark.parametrize("table", [POOL, SNOOKER], ids=lambda table: table.name)


def heading(velocity):
    return degrees(atan2(*velocity))


def cut(angle, speed, spin):
    """The cue ball, moving along +y, at the moment it touches a ball that lies `angle` to the right."""
    ball = 2 * R * sin(radians(angle)), 2 * R * cos(radians(angle))
    return simulate(POOL, {"cue": (0.0, 0.0), "1": ball}, (0.0, speed), spin)


def test_the_documented_entry():
    shot = simulate(POOL, {"cue": (0.0, -0.6), "1": (0.0, 0.6)}, velocity=(0.0, 2.0), spin=(0.0, 0.0, 0.0))
    assert shot.potted == [] and 2 < shot.duration < 8
    assert shot.positions_at(0) == shot.positions_at(-1) == {"cue": (0.0, -0.6), "1": (0.0, 0.6)}
    assert shot.positions_at(0.1)["cue"] == approx((0, -0.6 + 0.2 - 0.2 * G * 0.01 / 2))
    assert shot.positions_at(shot.duration) == shot.positions_at(99) == shot.final
    first = shot.events[0]
    assert (first.kind, first.names, first.point) == ("ball", ("cue", "1"), approx((0, 0.6 - R)))


def test_the_tables_have_their_regulation_sizes():
    assert (POOL.length, POOL.width, 2 * POOL.radius) == (2.54, 1.26, 0.0572)
    assert (SNOOKER.length, SNOOKER.width, 2 * SNOOKER.radius) == (3.569, 1.778, 0.0525)
    top = SNOOKER.length / 2
    assert (SNOOKER.baulk + top, top - SNOOKER.spots["black"][1]) == approx((0.737, 0.324))
    assert SNOOKER.spots["pink"] == approx((0, top / 2)) and SNOOKER.spots["yellow"][0] == 0.292
    gaps = [dist(POOL.jaws[2 * index - 1].end, POOL.jaws[2 * index].end) for index in range(6)]
    assert gaps == approx([0.085, 0.088, 0.085] * 2)


@tables
def test_a_stunned_ball_rolls_at_five_sevenths_of_its_speed(table):
    shot = simulate(table, {"cue": (0.0, -1.0)}, (0.0, 0.7))
    grips, slide = 2 * 0.7 / (7 * table.sliding * G), 12 * 0.7**2 / (49 * table.sliding * G)
    assert shot.velocities_at(grips)["cue"] == approx((0, 0.5))
    assert shot.spins_at(grips)["cue"] == approx((-0.5 / table.radius, 0, 0))
    assert shot.duration == approx(grips + 0.5 / (table.rolling * G))
    assert shot.final["cue"] == approx((0, -1 + slide + 0.5**2 / (2 * table.rolling * G)))


def half_ball_deflection(speed):
    shot = cut(30, speed, (-speed / R, 0, 0))
    return -heading(shot.velocities_at(0.16 * speed)["cue"])


def test_a_rolling_half_ball_hit_deflects_about_33_7_degrees(monkeypatch):
    for speed in (0.7, 1.0, 1.5):
        assert half_ball_deflection(speed) == approx(33.7, abs=1)
    # The closed form is for perfect balls.
    monkeypatch.setattr(collisions, "BALL_BOUNCE", 1.0)
    monkeypatch.setattr(collisions, "ball_friction", lambda slip: 0.0)
    assert half_ball_deflection(1.0) == approx(33.67, abs=0.01)


def throw(angle, speed, side_spin=0.0):
    return angle - heading(cut(angle, speed, (0, 0, side_spin)).velocities_at(0)["1"])


def test_throw():
    assert throw(30, 1.34) == approx(3.5, abs=0.1)
    assert throw(30, 4.0) < throw(30, 1.34) < throw(30, 0.5)
    # Outside spin that rolls the cue ball round the other leaves nothing to rub.
    assert throw(30, 1.34, -1.34 * sin(radians(30)) / R) == approx(0, abs=1e-9)
    # Right side throws a straight shot to the left.
    assert throw(0, 1.0, 15.0) > 2


@pytest.mark.parametrize(("top", "low", "high"), [(-1, -1.0, -0.2), (0.1, -0.03, 0.08), (1, 0.2, 1.0)])
def test_draw_stop_and_follow(top, low, high):
    shot = simulate(POOL, {"cue": (0.0, -0.7), "1": (0.0, -0.6)}, *strike(POOL, 0, 2, 0, top))
    assert low < shot.positions_at(0.8)["cue"][1] - (-0.6 - 2 * R) < high


@pytest.mark.parametrize("speed", [0.5, 8])
def test_a_blow_in_a_cluster_bounces_as_a_lone_pair_does(speed):
    # The third ball is beside the first, so it makes a cluster and takes no part.
    pair = {"cue": (0.0, 0.0), "1": (0.0, 2 * R)}
    shot = simulate(POOL, pair | {"2": (2 * R, 0.0)}, (0, speed), events=1)
    assert [event.names for event in shot.events] == [("cue", "1")]
    assert shot.velocities_at(0)["1"] == approx(
        simulate(POOL, pair, (0, speed)).velocities_at(0)["1"], rel=0.01
    )


def test_a_blow_on_two_touching_balls_is_shared_evenly(monkeypatch):
    monkeypatch.setattr(clusters, "BALL_BOUNCE", 1.0)
    monkeypatch.setattr(collisions, "ball_friction", lambda slip: 0.0)
    layout = {"cue": (0.0, 0.0), "1": (R, R * 3**0.5), "2": (-R, R * 3**0.5)}
    after = simulate(POOL, layout, (0, 1)).velocities_at(0)
    # Momentum and energy alone settle it: back at 1/5, and on at 2√3/5 each.
    assert after["cue"] == approx((0, -0.2), abs=0.005)
    assert hypot(*after["1"]) == approx(hypot(*after["2"])) == approx(2 * 3**0.5 / 5, abs=0.005)


def test_a_break_scatters_a_tight_rack():
    shot = simulate(POOL, {"cue": (0.0, POOL.baulk)} | rack(POOL, 5e-5), *strike(POOL, 0.002, 8))
    assert shot.events[0].names == ("cue", "1")
    assert sum(dist(place, shot.layout[name]) > 0.25 for name, place in shot.final.items()) >= 10


def test_the_cue():
    velocity, spin = strike(POOL, radians(90), 2, 0, 0.8)
    assert velocity == approx((2, 0)) and spin == approx((0, 2 / R, 0))
    velocity, spin = strike(POOL, 0, 2, 1, 0)
    assert heading(velocity) == approx(degrees(squirt(1))) == approx(-1.89, abs=0.01)
    assert hypot(*velocity) == approx(2) and spin == approx((0, 0, 1.25 * 2 / R))
    assert hypot(*strike(POOL, 0, 2, 1, 1)[1]) == approx(1.25 * 2 / R)


def rebound(spin):
    shot = simulate(POOL, {"cue": (0.0, POOL.length / 2 - R)}, (0.0, 1.0), spin)
    return shot.velocities_at(0)["cue"], shot.final["cue"]


def test_cushions_answer_to_spin():
    (plain, _), (right, _), (left, _) = (rebound((0, 0, side)) for side in (0, 30, -30))
    assert plain[0] == 0 and -0.85 < plain[1] < -0.7
    assert right[0] == approx(-left[0]) and right[0] > 0.15
    assert rebound((1 / R, 0, 0))[1] != approx(rebound((-1 / R, 0, 0))[1], abs=0.05)


@tables
def test_every_pocket_takes_a_ball_at_any_pace(table):
    for pocket in table.pockets:
        (cx, cy), (mx, my) = pocket.centre, pocket.mouth
        start = mx + 8 * (mx - cx), my + 8 * (my - cy)
        for speed in (0.6, 12):
            shot = simulate(table, {"cue": start}, *strike(table, towards(start, pocket.mouth), speed))
            assert [(event.kind, event.point) for event in shot.events] == [("pocket", pocket.centre)]
            assert shot.final == {} and "cue" in shot.positions_at(shot.duration - 1e-6)


@tables
def test_jaws_let_a_ball_in_or_rattle_it_out(table):
    start, outcomes = (table.width / 2 - 0.2, table.length / 2 - 0.4), set()
    for error in range(-20, 21):
        aim = towards(start, table.pockets[2].mouth) + error * 0.004
        shot = simulate(table, {"cue": start}, *strike(table, aim, 3, 0, 0.8), until=0.5)
        jaws = {
            jaw for jaw in table.jaws for e in shot.events if dist(e.point, jaw.centre) == approx(jaw.radius)
        }
        outcomes.add((len(jaws), bool(shot.potted)))
    assert {(0, True), (1, True), (2, False)} <= outcomes


@tables
def test_a_ball_can_be_rolled_along_a_cushion_into_the_corner(table):
    start = table.width / 2 - table.radius, table.length / 2 - 0.5
    assert simulate(table, {"cue": start}, *strike(table, 0, 0.6, 0, 0.8)).potted == ["cue"]
