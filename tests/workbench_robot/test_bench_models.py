"""The bench and its things: their sizes, their light, and the room round them."""

import math
from functools import cache
from itertools import combinations, product

import bpy  # noqa: F401 (mathutils comes with it)
import numpy as np
import pytest
from mathutils.bvhtree import BVHTree
from playset.addon.checks.run import run_checks
from playset.addon.games.workbench_robot import GAME
from playset.addon.games.workbench_robot.models import catalogue, world
from playset.addon.games.workbench_robot.sim import bench
from playset.addon.games.workbench_robot.view import camera
from playset.addon.modelling.world import World
from playset.addon.slots.sheet import Sheet


@cache
def built(slot):
    return catalogue.BUILDERS[slot]()


def measured(slot):
    return World(built).asset(slot)


def tree(slot):
    return BVHTree.FromPolygons(measured(slot).points.tolist(), measured(slot).triangles.tolist())


@pytest.mark.parametrize(
    ("slot", "size"),
    [
        ("jar", (2 * bench.JAR_RADIUS, bench.JAR_HEIGHT, 2 * bench.JAR_RADIUS)),
        ("bowl", (2 * bench.BOWL_RADIUS, bench.BOWL_HEIGHT, 2 * bench.BOWL_RADIUS)),
        ("crate", (bench.CRATE_SIZE,) * 3),
        ("ball", (2 * bench.BALL_RADIUS,) * 3),
        ("bolt", (2 * bench.BOLT_RADIUS, math.sqrt(3) * bench.BOLT_RADIUS, bench.BOLT_LENGTH)),
    ],
)
def test_a_thing_stands_on_its_origin_at_its_nominal_size(slot, size):
    low, high = measured(slot).bounds
    assert high - low == pytest.approx(size, abs=0.0005)
    assert low == pytest.approx((-size[0] / 2, 0, -size[2] / 2), abs=0.0003)


@pytest.mark.parametrize("slot", GAME.world_slots)
def test_a_thing_passes_its_slots_checks(slot):
    findings = run_checks(built(slot), Sheet([GAME.sheet]).named[slot]).findings
    assert [finding.message for finding in findings if finding.level != "note"] == []


def test_feet_and_bolts_rest_where_the_rules_put_them():
    spots = np.array(list(product((-0.7, -0.31, 0.02, 0.33, 0.69), repeat=2)))
    top = measured("bench").surface_at(spots * (bench.RIGHT, bench.FRONT))
    assert top == pytest.approx(0, abs=0.0002)
    assert measured("pad").surface_at(spots * 0.9 * bench.PAD_RADIUS) == pytest.approx(
        bench.PAD_HEIGHT, abs=0.0005
    )
    floor = measured("bowl").surface_at(spots * bench.BOWL_FLAT * bench.BOWL_RADIUS)
    assert floor == pytest.approx(bench.BOWL_FLOOR, abs=0.0006)


def test_the_jar_is_open_and_its_bolts_are_inside_it():
    heights = measured("jar").surface_at(list(product(np.linspace(-0.02, 0.02, 9), repeat=2)))
    assert heights.max() == pytest.approx(bench.JAR_FILL, abs=0.005)


def test_the_robot_fits_under_the_lamp():
    x, y, z = measured("lamp").points.T
    assert y[np.hypot(x, z) > bench.LAMP_RADIUS + 1e-6].min() > bench.HEADROOM


def test_the_lamp_hides_none_of_the_open_bench_from_its_bulb():
    lamp, bulb = tree("lamp"), built("lamp").node("bulb").world_matrix()[:3, 3]
    across = np.linspace(bench.LEFT, bench.RIGHT, 25) - bench.LAMP[0]
    out = np.linspace(bench.WALL, bench.FRONT, 13) - bench.LAMP[1]
    for x, y, z in product(across, (0.0, 0.25), out):
        if z > bench.LAMP_RADIUS or x > 0.2:
            assert lamp.ray_cast(bulb, (x, y, z) - bulb)[0] is None, (x, y, z)


@pytest.mark.parametrize("aspect", [32 / 9, 21 / 9, 16 / 9, 1, 9 / 16, 9 / 21])
def test_the_camera_never_sees_past_the_room(aspect):
    room, half = tree("bench"), math.tan(math.radians(camera.DEGREES) / 2)
    for yaw in np.linspace(*camera.ORBIT, 5):
        eye, ahead = camera._framing(camera.TOP, yaw, aspect)
        right = np.array([math.cos(yaw), 0, -math.sin(yaw)])
        for u, v in product(np.linspace(-half, half, 9), repeat=2):
            way = ahead + u * aspect * right + v * np.cross(right, ahead)
            _, normal, _, _ = room.ray_cast(eye, way)
            assert normal is not None, (yaw, u, v)
            assert way @ normal < 0, "it sees the back of a face"


def test_nothing_on_the_bench_glows():
    assert not [
        m.name for slot in GAME.world_slots for m in built(slot).materials if "emissiveFactor" in m.json
    ]


def test_the_world_has_each_thing_apart_on_the_bench_and_the_robots_spawn():
    level = world(0, built)
    boxes = level.extras["colliders"]
    assert sorted(box["kind"] for box in boxes) == sorted(
        ["lamp", "pad", "cloth", "jar", "bowl", "ball", *["crate"] * 3]
    )
    loose = [box for box in boxes if box["kind"] not in ("lamp", "pad")]  # their boxes are mostly air
    for a, b in combinations(loose, 2):
        assert (np.minimum(a["max"], b["max"]) < np.maximum(a["min"], b["min"])).any(), (a, b)
    for box in loose:
        assert np.all(np.array(box["min"]) >= (bench.LEFT, -0.0003, bench.WALL))
        assert np.all(np.array(box["max"])[::2] <= (bench.RIGHT, bench.FRONT))
    (spawn,) = level.extras["spawns"]
    assert (spawn["name"], tuple(spawn["position"][::2])) == ("robot", bench.ROBOT)
