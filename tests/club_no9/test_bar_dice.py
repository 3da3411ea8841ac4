"""High or low: the dice's physics, the round, and the pips that are seen."""

import itertools
import math
from collections import Counter

import bpy  # noqa: F401
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from playset.addon.core import transforms
from playset.addon.games.club_no9.models.bar import dice as props
from playset.addon.games.club_no9.sim.bar.dice import Dice, laid_out, verdict
from playset.addon.games.club_no9.sim.bar.dice_world import RIM, ROUNDING, SIDE, WELL, Die, World
from playset.addon.games.club_no9.view.bar import dice_sounds
from playset.addon.games.club_no9.view.bar.dice import cup_pose
from playset.addon.play.rules import Inputs

UPRIGHT = 0, 0, 0, 1
CHI_SQUARED = {5: 15.09, 25: 44.31}  # passed by chance once in 100, by degrees of freedom


def press(action):
    return Inputs(frozenset({action}), frozenset({action}))


def finish(game, inputs=Inputs()):  # noqa: B008
    for _ in range(3000):
        if game.phase == "call":
            return
        yield inputs
    pytest.fail("The round never ended.")


def timid(game):
    """No shake at all."""
    yield press("low")
    yield press("lift")
    yield from finish(game)


def play(game, script):
    events = []
    for inputs in script:
        events += game.step(inputs)
        assert not game.problems()
    return events


def told(events, kind):
    return [event.data for event in events if event.kind == f"dice_{kind}"]


def check_counted(game, events):
    """By geometry of its own, from the state that the view draws."""
    (result,) = told(events, "result")
    poses = [np.array(game.state(True)[f"dice.{n}"]) for n in range(3)]
    core = np.array(list(itertools.product(np.linspace(-1, 1, 7), repeat=3))) * (SIDE / 2 - ROUNDING)
    frames = [(pose[:3], transforms.rotation_matrix(pose[3:])) for pose in poses]
    for at, matrix in frames:
        points = core @ matrix.T + at
        assert np.abs(matrix[1]).max() > math.cos(math.radians(3))
        assert points[:, 1].min() == pytest.approx(ROUNDING, abs=6e-4)
        assert np.hypot(points[:, 0], points[:, 2]).max() + ROUNDING < WELL + 3e-4
    for (at, matrix), (other, others) in itertools.permutations(frames, 2):
        inside = (core @ matrix.T + at - other) @ others
        assert np.linalg.norm((np.abs(inside) - core.max()).clip(0), axis=1).min() > 2 * ROUNDING - 3e-4
    assert result["faces"] == [Die(pose[:3], pose[3:].tolist()).top for pose in poses]
    return result["faces"]


def chi_squared(counts, cells):
    expected = sum(counts.values()) / len(cells)
    return sum((counts[cell] - expected) ** 2 / expected for cell in cells)


def shakes(count):
    faces = Counter()
    for seed in range(count):
        game = Dice({"seed": seed}, {})
        faces.update(check_counted(game, play(game, game.script(seed))))
    return faces


def test_shaken_dice_lie_flat_and_apart_in_the_tray():
    assert len(shakes(6)) > 3


@pytest.mark.soak
def test_600_shakes_are_sound_and_fair():
    faces = shakes(600)
    assert chi_squared(faces, range(1, 7)) < CHI_SQUARED[5], faces


@pytest.mark.soak
def test_the_least_shake_forgets_the_faces_that_were_seen():
    game, pairs, before = Dice({"seed": 1}, {}), Counter(), [die.top for die in laid_out()]
    for _ in range(600):
        after = check_counted(game, play(game, timid(game)))
        pairs.update(zip(before, after, strict=True))
        before = after
    rows = [Counter({b: pairs[a, b] for b in range(1, 7)}) for a in range(1, 7)]
    pooled = sum(rows, Counter())
    expected = [[row.total() * pooled[b] / pooled.total() for b in range(1, 7)] for row in rows]
    seen = [[row[b] for b in range(1, 7)] for row in rows]
    assert (np.subtract(seen, expected) ** 2 / expected).sum() < CHI_SQUARED[25]
    assert chi_squared(pooled, range(1, 7)) < CHI_SQUARED[5]


def test_an_unshaken_cup_is_shaken_before_it_is_lifted():
    game, seen = Dice({"seed": 2}, {}), [set(), set(), set()]
    events = []
    for inputs in timid(game):
        events += game.step(inputs)
        for faces, die in zip(seen, game.world.dice, strict=True):
            faces.add(die.top)
    assert told(events, "helped")
    assert min(map(len, seen)) >= 4
    check_counted(game, events)


def test_the_hand_decides_the_faces_and_the_same_hand_repeats_them():
    def rolled(hand):
        game = Dice({"seed": 0}, {})
        play(game, game.script(hand))
        return game.state(True)

    assert rolled(1) == rolled(1)
    assert rolled(1)["dice.read"] != rolled(2)["dice.read"]


def test_calls_are_even_and_three_alike_lose():
    rolls = list(itertools.product(range(1, 7), repeat=3))
    for call in ("low", "high"):
        assert Counter(verdict(call, roll) for roll in rolls) == {"won": 105, "lost": 105, "triple": 6}
    assert (verdict("low", (3, 3, 4)), verdict("high", (3, 4, 4))) == ("won", "won")


@pytest.mark.parametrize(
    "awkward",
    [
        Die((0, 1.5 * SIDE, 0), UPRIGHT),
        Die((0.0235, 0.0275, 0), transforms.euler(z=math.pi / 4).tolist()),
    ],
    ids=["stacked", "wedged"],
)
def test_a_cocked_die_is_not_counted(awkward):
    game = Dice({"seed": 3}, {})
    others = [Die((x, SIDE / 2, 0), UPRIGHT) for x in (0, 0.047)]
    game.world, game.phase, game.call = World([*others, awkward], 0.13), "open", "high"
    assert awkward.cocked
    events = play(game, finish(game))
    assert told(events, "cocked")
    check_counted(game, events)


def test_a_dropped_die_loses_energy_and_knocks_only_when_it_lands():
    die = Die((0, 0.08, 0), transforms.euler(0.3, 0.2, 0.5).tolist())
    world, knocks = World([die], 0.13), []
    world.covered, start = True, die.ceiling
    world.step(1 / 60, (0.0, -1.0, 0.0))
    for _ in range(180):
        if found := world.step(1 / 60):
            knocks.append((die.at[1], found))
        assert die.ceiling < start + 1e-3
    assert knocks[0][0] < 1.5 * SIDE
    assert knocks[0][1][0].on == "felt"
    assert world.asleep
    assert not die.cocked


@pytest.mark.parametrize("turn", [(math.pi, 0, 0), (0, math.pi, 0), (0, 0, math.pi / 2)])
def test_a_die_falls_the_same_way_whichever_way_its_pips_face(turn):
    tipped = transforms.euler(0.02, 0.2, 0.011)
    (*axis, w), (*other, v) = tipped, transforms.euler(*turn)
    turned = [
        *(w * np.array(other) + v * np.array(axis) + np.cross(axis, other)),
        w * v - np.dot(axis, other),
    ]
    ends = []
    for rotation in (tipped, turned):
        die = Die((0.01, 0.03, 0), [float(part) for part in rotation])
        world = World([die], 0.13)
        for _ in range(15):
            world.step(1 / 60, (0.5, -4.5, 0.0))
        ends.append(die.at + die.spin)
    assert ends[0] == pytest.approx(ends[1], abs=1e-6)


def test_leaving_calls_off_a_shake_but_not_a_lift():
    for lifted in (False, True):
        game = Dice({"seed": 4}, {})
        events = play(game, [press("high"), *[Inputs()] * 30, *[press("lift")] * lifted, press("back")])
        events += play(game, finish(game, None))
        assert len(told(events, "result")) == game.rounds == lifted
        play(game, [None] * 30)
        assert game.state(False)["dice.cup"] == 1
        assert game.state(False) is game.state(False)


@settings(max_examples=5, deadline=None, derandomize=True)
@given(st.lists(st.tuples(st.floats(), st.floats()), min_size=5, max_size=9), st.floats(0.001, 3))
def test_no_mouse_and_no_cup_lets_a_die_out(moves, height):
    game = Dice({"seed": 5}, {"dice-cup": {"bounds": {"min": [0, 0, 0], "max": [0.14, height, 0.14]}}})
    play(game, [press("high"), *(Inputs(values={"shake": by}) for by in moves * 4 for _ in range(3))])
    check_counted(game, play(game, itertools.chain([press("lift")], finish(game))))


def test_the_pips_on_top_are_the_reading():
    (part,) = props.die().nodes[0].mesh.primitives
    ivory = props.PAINTS.uv(np.array(["ivory"]), np.ones(1))[0, 0]
    painted = ~np.isclose(part.attributes["TEXCOORD_0"][:, 0], ivory)
    points, welded = np.unique(part.attributes["POSITION"].round(6), axis=0, return_inverse=True)
    triangles, read = welded.ravel()[part.triangles[painted[part.triangles].all(axis=1)]], set()
    for turns in itertools.product(np.arange(4) * math.pi / 2, repeat=3):
        rotation = transforms.euler(*turns)
        heights = points @ transforms.rotation_matrix(rotation)[1]
        top = triangles[(heights[triangles] > SIDE / 2).all(axis=1)]
        edges = {frozenset(edge) for triangle in top.tolist() for edge in itertools.combinations(triangle, 2)}
        pips = len(np.unique(top)) - len(edges) + len(top)  # Euler's count of separate patches
        assert pips == Die((0, 0, 0), rotation.tolist()).top
        read.add(pips)
    assert read == {1, 2, 3, 4, 5, 6}


@pytest.mark.parametrize("height", [0.07, 0.125, 0.24])
def test_the_cup_clears_the_dice_the_tray_and_the_mat(height):
    turns = np.linspace(0, math.tau, 24)
    rings = [(0.07 * math.cos(a), y, 0.07 * math.sin(a)) for a in turns for y in np.linspace(-0.5, 0.5, 9)]
    for off in np.linspace(0, 1, 60):
        middle, roll = cup_pose(off, (0.0, 0.0, 0.0), height)
        points = np.multiply(rings, (1, height, 1)) @ transforms.rotation_matrix(transforms.euler(z=roll)).T
        x, y, z = (points + middle).T
        assert y.min() > props.MAT - 1e-6
        assert (y[np.hypot(x, z) < 0.088] > props.FELT + RIM - 1e-6).all()
        assert (y[np.hypot(x, z) < WELL] > props.FELT + RIM + SIDE).all()


def test_the_rattle_is_the_knocks():
    game = Dice({"seed": 6}, {})
    still = play(game, [press("low"), *[Inputs()] * 90])
    assert not told(play(game, [Inputs()] * 30), "knock")
    events = still + play(game, itertools.chain([press("lift")], finish(game)))
    assert {knock["on"] for knock in told(events, "knock")} == {"felt", "tray", "cup", "die"}
    knocks = sorted((e for e in events if e.data.get("on") == "cup"), key=lambda e: e.data["speed"])
    (soft,), (hard,) = dice_sounds.heard(knocks[0]), dice_sounds.heard(knocks[-1])
    assert 0 < soft.volume < hard.volume <= 1
