"""The island as the rules know it, as it is drawn, and as it is exported."""

import itertools
import math
from dataclasses import replace

import bpy  # noqa: F401 (brings mathutils)
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from playset.addon.games.crazy_tanks import GAME
from playset.addon.games.crazy_tanks.models import ground, level, water
from playset.addon.games.crazy_tanks.sim import island as land
from playset.addon.games.crazy_tanks.sim.island import Island
from playset.addon.games.crazy_tanks.view.terrain import Terrain
from playset.addon.play.assets import Assets
from playset.addon.play.rules import Event
from playset.addon.play.stage.stage import Stage

SEEDS = [*range(5), *(pytest.param(seed, marks=pytest.mark.soak) for seed in range(5, 200))]


def areas(primitive):
    """Seen from above; negative where a face looks down."""
    a, b, c = primitive.attributes["POSITION"].astype(float)[primitive.triangles.T]
    return np.cross(b - a, c - a)[:, 1] / 2


def values(items, name, width):
    found = np.empty(len(items) * width, np.float32)
    items.foreach_get(name, found)
    return found.reshape(-1, width)


@pytest.mark.parametrize("seed", SEEDS)
def test_an_island_is_fit_to_fight_on(seed):
    island = Island(seed)
    rows, columns = np.nonzero(island.heights > 0)
    assert np.ptp(land.XS[columns]) > 205 and np.abs(land.XS[columns]).max() <= land.HALF_X
    assert np.ptp(land.ZS[rows]) > 135 and np.abs(land.ZS[rows]).max() <= land.HALF_Z
    for x, z in island.starts(3):
        under = island.heights_at(x + np.array([0, 5, -5, 0, 0]), z + np.array([0, 0, 0, 5, -5]))
        assert under.min() > 4 and np.ptp(under) < 1
        assert min(math.hypot(prop.x - x, prop.z - z) for prop in island.props) > 15
    for a, b in itertools.combinations(island.starts(3), 2):
        assert math.dist(a, b) > 85
        line = island.heights_at(*np.linspace(a, b).T)
        assert line.min() > 0 and line.max() > max(line[0], line[-1]) + 4  # a hill to lob over
    assert {prop.kind for prop in island.props} == {"rock", "palm", "cactus", "crate"}
    assert all(island.height(prop.x, prop.z) > 0 for prop in island.props)


@pytest.mark.parametrize("seed", SEEDS[3:])
def test_the_sea_is_one_sheet_with_no_gap_or_overlap(seed):
    island = Island(seed)
    sea = water.Water(island)
    widest = water.coast(np.array([(500.0, 0, 0)]))
    faces = np.concatenate([*map(areas, [sea.inshore(island.heights), *sea.offshore(widest, True)])])
    assert faces.min() > -1e-2
    assert faces.sum() == pytest.approx(12 * math.sin(math.tau / 24) * water.HORIZON**2, abs=2)


@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.floats(-170, 170), st.floats(-130, 130), st.floats(1, 23), st.floats(0, 22))
def test_digging_only_lowers_the_ground_within_the_crater(x, z, radius, depth):
    whole = Island(1)
    dug = whole.copy()
    box = dug.dig(x, dug.height(x, z), z, radius, depth)
    drop = whole.heights - dug.heights
    assert drop.min() >= 0 and drop.max() <= depth + 1e-9
    assert not drop[np.hypot(land.XS - x, land.ZS[:, None] - z) > radius].any()
    assert np.count_nonzero(drop) == np.count_nonzero(drop[ground.window(box)])
    assert dug.height(x, z) == pytest.approx(dug.heights_at(x, z))


def test_heights_and_normals_are_those_of_the_drawn_triangles():
    island = Island(2)
    a, b, c = ground.points(island.heights)[ground.triangles()[::97].T]
    for (x, y, z), normal in zip(0.2 * a + 0.3 * b + 0.5 * c, np.cross(b - a, c - a), strict=True):
        assert island.height(x, z) == pytest.approx(y)
        assert island.normal(x, z) == pytest.approx(normal / np.linalg.norm(normal))


@pytest.fixture(scope="module")
def shown(tmp_path_factory):
    stage, assets = Stage("island"), Assets(GAME, tmp_path_factory.mktemp("slots")).wait().current
    terrain = Terrain(stage)
    terrain.set_models(assets)
    yield stage, terrain, assets
    stage.close()


def drawn(stage):
    """The points and texture coordinates of all that can change."""
    meshes = {thing.name.split()[1]: thing.data for thing in stage.changing.objects if thing.type == "MESH"}
    points = {name: values(mesh.vertices, "co", 3) for name, mesh in meshes.items()}
    return points, {name: values(meshes[name].uv_layers[0].uv, "vector", 2) for name in ("ground", "sea")}


def test_a_crater_opens_gradually_floods_and_outlasts_a_change_of_models(shown):
    stage, terrain, assets = shown
    terrain.begin(1)
    (points, uv), island = drawn(stage), terrain.island
    n, palm = next((n, prop) for n, prop in enumerate(island.props) if prop.kind == "palm")
    state = {"crater.0": (palm.x, island.height(palm.x, palm.z), palm.z, 23, 22), f"prop.{n}": (0, 1)}
    terrain.update(state, [Event("topple", {"prop": n, "direction": [1, 0]})], 1 / 60)
    terrain.update(state, [], 1 / 60)  # the burst has the first frame to itself
    assert 0 < (points["ground"] - drawn(stage)[0]["ground"]).max() < 3
    for _ in range(25):
        terrain.update(state, [], 0.1)
    after, painted = drawn(stage)
    x, south, y = after["ground"].T
    assert y == pytest.approx(island.heights_at(x, -south), abs=1e-4) and y.min() < -12
    assert all((painted[name] != uv[name]).any() for name in uv)
    widths = np.ptp(after["palm"].reshape(-1, 4, 3), axis=1).max(axis=1)
    assert widths[0] < 0.01 < widths[1:].min()

    scenery = terrain.scenery
    terrain.set_models(assets | {"tank": assets["rock"]})
    assert terrain.scenery is scenery, "no model of the island's has changed"
    terrain.set_models(assets | {"rock": replace(assets["rock"], origin={})})
    assert terrain.scenery is not scenery
    again, repainted = drawn(stage)
    assert np.allclose(again["ground"], after["ground"])
    assert all(np.allclose(repainted[name], painted[name], atol=1e-3) for name in uv)


def test_the_exported_world_has_every_prop_and_start(shown):
    stage, _, assets = shown
    world, island = level.build(4, lambda name: stage.library.model(assets[name])), Island(4)
    kinds = [node.extras["kind"] for node in world.roots]
    props = [prop.kind for prop in island.props + island.islets]
    assert sorted(kinds) == sorted(["ground", "meadow", "sea", *props, *["spawn"] * 3])
    assert [tuple(row["position"][::2]) for row in world.extras["spawns"]] == [
        pytest.approx(start, abs=1e-3) for start in island.starts(3)
    ]
    assert len(world.extras["colliders"]) == 1 + props.count("rock") + props.count("crate")
