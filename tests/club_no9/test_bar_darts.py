"""Darts: the board, the throw, the game of 301, and what is drawn."""

import math
import random
from itertools import product
from types import SimpleNamespace

import bpy
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from playset.addon.games.club_no9.models.bar import darts as models
from playset.addon.games.club_no9.models.bar.darts_figures import strokes
from playset.addon.games.club_no9.sim.activity import Stance
from playset.addon.games.club_no9.sim.bar import darts
from playset.addon.games.club_no9.sim.bar.darts import AIM_LIMITS, DRAW, HAND, Darts, advice
from playset.addon.games.club_no9.sim.bar.darts_board import MISS, Bed, Flight, bed_at, middle_of, solve
from playset.addon.games.club_no9.sim.bar.darts_places import world
from playset.addon.games.club_no9.sim.game import Game
from playset.addon.games.club_no9.sim.layout import STATIONS
from playset.addon.games.club_no9.sim.numbers import DT
from playset.addon.games.club_no9.view.bar.darts import DartsCorner
from playset.addon.games.club_no9.view.bar.darts_sounds import heard
from playset.addon.play.rules import Inputs
from playset.addon.play.stage.space import from_blender
from playset.addon.play.stage.stage import Stage
from playset.addon.play.store import Settings

# The regulations, in millimetres, apart from the code's own.
ORDER = [20, 1, 18, 4, 13, 6, 10, 15, 2, 17, 3, 19, 7, 16, 8, 11, 14, 9, 12, 5]
RINGS = [6.35, 15.9, 99, 107, 162, 170]
HOLD = Inputs(frozenset({"charge"}))


def polar(millimetres, degrees):
    return tuple(millimetres / 1000 * way(math.radians(degrees)) for way in (math.sin, math.cos))


def regions():
    """Each one's inner and outer radius, middle angle and bed."""
    for n, number in enumerate(ORDER):
        beds = (25, 2), (25, 1), (number, 1), (number, 3), (number, 1), (number, 2), (0, 0)
        for inner, outer, bed in zip([0, *RINGS], [*RINGS, 225], beds, strict=True):
            yield inner, outer, 18 * n, bed


def lands(x, y):
    return Flight.launched(HAND, *solve(HAND, x, y)).landing()[1]


def press(action):
    return Inputs(frozenset({action}), frozenset({action}))


def throw(game, point, held=DRAW):
    """Waits for a dart, throws it, and gives the last event of each kind until it has landed."""
    while not game.ready:
        game.step(Inputs())
    for inputs in (Inputs(values={"point": point}), *[HOLD] * round(held / DT)):
        game.step(inputs)
    events = {}
    while "darts.land" not in events:
        events |= dict(game.step(Inputs()))
    return events


@pytest.fixture
def steady(monkeypatch):
    """A game with a hand that never shakes."""
    monkeypatch.setattr(darts, "TREMOR", 0.0)
    return Darts({"seed": 1}, {})


def test_every_region_scores_into_its_corners():
    for inner, outer, angle, bed in regions():
        for radius, aside in product((inner + 0.01, outer - 0.01), (-8.99, 0, 8.99)):
            assert bed_at(*polar(radius, angle + aside)) == bed


def test_every_wire_turns_a_dart_away_and_no_bed_does():
    for inner, outer, angle, (number, _) in regions():
        assert lands(*polar((inner + outer) / 2, angle + 9)) == ("wire" if number in ORDER else "board")
        if outer in RINGS:
            found = [lands(*polar(outer + off, angle)) for off in (-0.2, 0, 0.2)]
            assert found == ["board", "wire", "board"]


def test_the_board_hangs_by_the_regulations():
    x, y, z = world((0, 0, 0))
    assert (y, math.dist((x, z), STATIONS["darts"].stand)) == pytest.approx((1.73, 2.37))
    assert world((1, 0, 0))[2] > z, "facing +X, one's right is +Z"


@settings(max_examples=40, deadline=None, derandomize=True)
@given(*(st.floats(-limit, limit) for limit in AIM_LIMITS))
def test_the_solver_hits_its_aim(x, y):
    velocity, place = list(Flight.launched(HAND, *solve(HAND, x, y)).velocity), list(HAND)
    tick = HAND[2] / -velocity[2] / 200
    for _ in range(200):  # stepped here, so as not to trust the flight's own formula
        velocity[1] -= 9.81 * tick / 2
        place = [at + speed * tick for at, speed in zip(place, velocity, strict=True)]
        velocity[1] -= 9.81 * tick / 2
    assert place == pytest.approx([x, y, 0], abs=1e-9)


def test_the_drawn_beds_are_the_ones_that_score():
    (disc, _), picture = models.build("dartboard").nodes[0].mesh.primitives, models.face()
    flat = np.column_stack([disc.attributes["POSITION"][:, :2], np.ones(len(disc.attributes["POSITION"]))])
    to_pixel = np.linalg.lstsq(flat, disc.attributes["TEXCOORD_0"], rcond=None)[0] * len(picture)
    dyes = {"black": (0, 0, 0), "pale": (0.9, 0.85, 0.7), "red": (0.8, 0.1, 0.1), "green": (0.1, 0.5, 0.3)}
    for inner, outer, angle, _ in regions():
        for radius, aside in product((inner + 1.5, outer - 1.5), (-3, 3)):
            point = polar(radius, angle + aside)
            column, row = (np.array([*point, 1]) @ to_pixel).astype(int)
            colour = np.median(picture[row - 1 : row + 2, column - 1 : column + 2], axis=(0, 1))
            number, times = bed_at(*point)
            odd = ORDER.index(number) % 2 if number in ORDER else times == 1
            wanted = ("red", "green") if times > 1 or number == 25 else ("black", "pale")
            assert min(dyes, key=lambda dye: math.dist(dyes[dye], colour)) == wanted[odd]


def test_the_drawn_wires_and_numbers_are_where_the_score_changes():
    x, y, _ = models.spider().points.T * 1000
    radius, angle = np.hypot(x, y), np.degrees(np.arctan2(x, y))
    from_rings = np.abs(radius[:, None] - RINGS)
    from_spoke = radius * np.abs(np.sin(np.radians(angle % 18 - 9)))
    assert np.minimum(from_rings.min(axis=1), from_spoke).max() < 0.6 and from_rings.min(axis=0).max() < 0.6
    assert len(set(angle[radius > 172] // 18)) == 20
    points = models.build("dartboard").nodes[0].mesh.primitives[1].attributes["POSITION"][:, :2]
    for n, number in enumerate(ORDER):
        middle = np.array(polar(197, 18 * n))
        near = points[np.linalg.norm(points - middle, axis=1) < 0.025] - middle
        wanted = np.vstack(strokes(number, models.NUMBER_HEIGHT))
        assert np.linalg.norm(wanted[:, None] - near, axis=2).min(axis=1).max() < 0.0015


def test_early_is_high_and_late_is_low(steady):
    heights = [throw(steady, (0.05, 0.0), DRAW + late)["darts.land"]["point"][1] for late in (-0.2, 0, 0.2)]
    assert heights[0] > 0.04 and heights[1] == pytest.approx(0, abs=1e-6) and heights[2] < -0.04


@pytest.mark.parametrize(
    ("point", "on", "depth"),
    [((0.2, 0.05), "board", 0), ((0.3, 0), "cabinet", -0.04), ((0, 0.33), "wall", -0.07)],
)
def test_a_miss_sticks_in_what_it_meets(steady, point, on, depth):
    landing = throw(steady, point)["darts.land"]
    assert (landing["on"], landing["point"][2], steady.left) == (on, pytest.approx(depth), 301)
    assert steady.state(True)["darts.0"][:4] == ("stuck", *landing["point"])


def test_a_dart_off_the_wire_scores_nothing_and_falls(steady):
    assert throw(steady, polar(107, 0))["darts.land"]["on"] == "wire"
    kinds = [event.kind for _ in range(90) for event in steady.step(Inputs())]
    doing, *point = steady.state(True)["darts.0"][:4]
    assert (kinds, steady.turn, doing) == (["darts.drop"], [MISS], "fallen")
    assert 0 < world(point)[1] < 0.02 and point[2] > 0.2


def test_a_maximum_earns_the_badge_and_a_double_wins(steady):
    *first, third = (throw(steady, middle_of(Bed(20, 3))) for _ in range(3))
    assert not any("darts.turn" in events for events in first)
    assert (third["darts.turn"]["points"], third["badge"]["name"]) == (180, "one_eighty")
    *_, last = (throw(steady, middle_of(Bed(*bed))) for bed in ((20, 3), (11, 1), (25, 2)))
    assert last["darts.turn"]["result"] == "won" and "badge" not in last
    assert steady.state(True)["darts.chalk"] == (180, 121, 121, 0)
    steady.step(press("charge"))
    assert steady.state(True)["darts.score"] == (301, 0, 6)


@pytest.mark.parametrize("left", [25, 31, 30], ids=["below nothing", "leaves one", "no double"])
def test_a_bust_turn_does_not_count(steady, left):
    steady.left = left
    throw(steady, middle_of(Bed(10, 1)))
    assert throw(steady, middle_of(Bed(20, 1)))["darts.turn"]["result"] == "bust" and steady.left == left


def test_the_advice_wins_from_every_score():
    for start in range(2, 302):
        left = start
        while left:
            bed = bed_at(*middle_of(advice(left)))
            left -= bed.points
            assert bed.points and (left > 1 or (left, bed.times) == (0, 2)), start


def test_the_prompt_shows_from_the_oche_up_to_the_board_for_someone_facing_it(steady):
    for out in (0.4, 1.2, 2.0, 3.0):
        x, _, z = world((0.2, 0, out))
        assert steady.distance(Stance(x, z, math.pi / 2)) < math.inf == steady.distance(Stance(x, z, -1.5))


def test_neither_a_tap_nor_leaving_throws(steady):
    steps = [HOLD, Inputs(), *[HOLD] * 30, press("back"), None, None]
    kinds = [event.kind for inputs in steps for event in steady.step(inputs)]
    assert kinds == ["darts.draw", "darts.fumble", "darts.draw", "leave"]


def test_a_dart_lands_after_its_thrower_has_left_and_the_tables_are_untouched():
    game = Game({"seed": 3, "walk": True}, {})
    game.walker.stand(game.bar["darts"].leave())
    before = {key: value for key, value in game.state().items() if key.startswith(("ball.", "frame."))}
    for inputs in (press("use"), *[HOLD] * 42, Inputs(), press("back"), *[Inputs()] * 30):
        game.step(inputs)
    state = game.state()
    assert (state["doing"], state["near"], state["darts.0"][0]) == ("walk", "darts", "stuck")
    assert before and before.items() <= state.items()


@pytest.mark.parametrize("seeds", [1, pytest.param(100, marks=pytest.mark.soak)])
def test_any_input_keeps_the_score_true(seeds):
    for seed in range(seeds):
        game, chance, held, left = Darts({"seed": seed}, {}), random.Random(seed), frozenset(), 301
        for _ in range(6000):
            held = held ^ {"shoot"} if chance.random() < 0.04 else held
            point = chance.choice([math.nan, 1e9, *[chance.gauss(0, 0.1)] * 8]), chance.gauss(0, 0.1)
            for event in game.step(Inputs(held, frozenset(), {"point": point})):
                assert heard(event) or event.kind == "badge"
                if event.kind == "darts.turn":
                    left -= event.data["points"]
                    assert game.left == left != 1 and left >= 0 and len(game.turn) <= 3
                    left = left or 301
        assert left < 301 or game.summary()["legs"]


def test_a_dart_is_shown_where_it_scored_with_its_tail_up_and_out(steady):
    stage = Stage("Test")
    try:
        corner, events = (
            DartsCorner(SimpleNamespace(stage=stage, settings=Settings())),
            throw(steady, (0.05, 0.12)),
        )
        blank, meshes = sum(face.area for face in corner.chalk.data.polygons), set(bpy.data.meshes)
        for _ in range(40):
            corner.update(steady.state(True) | {"at": "darts"}, [], DT, True)
        matrix = corner.darts[0].thing.matrix_basis
        assert from_blender(matrix.translation) == pytest.approx(world(events["darts.land"]["point"]))
        x, y, _ = from_blender(-matrix.col[1])
        assert x > 0.9 and y < -0.1
        assert sum(face.area for face in corner.chalk.data.polygons) != blank
        assert set(bpy.data.meshes) == meshes
    finally:
        stage.close()


def test_no_number_takes_more_chalk_than_the_slate_has_room_for():
    assert max(range(1000), key=lambda n: sum(len(path) - 1 for path in strokes(n, 1))) == 888
