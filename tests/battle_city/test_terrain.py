"""The battlefield as Blender holds it, and as the world's file describes it."""

import math
from dataclasses import replace

import bpy
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from playset.addon.core.model import Mesh, Model, Node
from playset.addon.games.battle_city import GAME
from playset.addon.games.battle_city.models import ground, level, outskirts, tiles
from playset.addon.games.battle_city.sim import field
from playset.addon.games.battle_city.view.scenery import in_the_way
from playset.addon.games.battle_city.view.terrain import Terrain
from playset.addon.modelling.pictures import pictured
from playset.addon.play.assets import Assets
from playset.addon.play.stage.space import TO_BLENDER, placement
from playset.addon.play.stage.stage import Stage
from playset.addon.play.store import Settings
from playset.addon.slots.gltf import read_gltf

SIZE = field.SIZE
KINDS = ("objects", "meshes", "materials", "images", "collections", "libraries", "scenes")


def with_tiles(letters, places, letter):
    letters = list(letters)
    for column, row in places:
        letters[row * SIZE + column] = letter
    return "".join(letters)


def every_kind_of_tile():
    letters = field.EMPTY * SIZE**2
    for n, letter in enumerate("BSIWT"):
        letters = with_tiles(letters, [(3 + 4 * n + x, 8 + z) for x in range(4) for z in range(3)], letter)
    letters = with_tiles(letters, field.FORT, field.BRICK)
    return field.Plan("test", tuple(letters[n : n + SIZE] for n in range(0, SIZE**2, SIZE)), (), "snow")


PLAN = every_kind_of_tile()


def counts():
    return {kind: len(getattr(bpy.data, kind)) for kind in KINDS}


@pytest.fixture(scope="module")
def assets(tmp_path_factory):
    return Assets(GAME, tmp_path_factory.mktemp("no_slots")).wait().current


@pytest.fixture(scope="module")
def shown(assets):
    before, stage = counts(), Stage("Test")
    terrain = Terrain(stage, Settings())
    terrain.set_models(assets)
    terrain.begin(PLAN, 3)
    yield stage, terrain
    stage.close()
    assert counts() == before


def points_of(mesh):
    points = np.zeros(len(mesh.vertices) * 3, np.float32)
    mesh.vertices.foreach_get("co", points)
    return points.reshape(-1, 3) @ TO_BLENDER.T


def walls_on(stage):
    """Each tile over which a wall stands at its whole height, and what that is made of."""
    found = set()
    for mesh in (thing.data for thing in stage.scene.objects if "walls" in thing.name):
        points = points_of(mesh)
        for face in mesh.polygons:
            x, y, z = points[list(face.vertices)].mean(axis=0)
            if y > 0.9 * tiles.WALL_HEIGHT:
                found.add(
                    (
                        int(z) * SIZE + int(x),
                        "B" if "brick" in mesh.materials[face.material_index].name else "S",
                    )
                )
    return found


def test_the_walls_shown_are_the_states(shown):
    stage, terrain = shown
    shot = with_tiles(PLAN.tiles, [(4, 9), (9, 8), field.FORT[0]], field.EMPTY)
    shovelled = with_tiles(shot, field.FORT, field.STEEL)
    for letters in (PLAN.tiles, shot, shovelled, with_tiles(shot, field.FORT, field.BRICK), shovelled):
        for _ in range(15):
            terrain.update(letters, 1 / 60)
        assert walls_on(stage) == {(n, letter) for n, letter in enumerate(letters) if letter in "BS"}
    terrain.begin(PLAN, 3)
    assert walls_on(stage) == {(n, letter) for n, letter in enumerate(PLAN.tiles) if letter in "BS"}


def test_waves_move_below_the_banks_and_are_one_surface(shown):
    _, terrain = shown
    mesh = terrain.water.mesh
    before = points_of(mesh)
    terrain.update(PLAN.tiles, 0.4)
    after = points_of(mesh)
    assert abs(after - before)[:, 1].max() > ground.SWELL / 2
    assert after[:, 1].max() < 0
    assert len(np.unique(after[:, ::2], axis=0)) == len(after)  # so no edge between tiles can open
    spots = {
        (loop.vertex_index, uv.vector[:]) for loop, uv in zip(mesh.loops, mesh.uv_layers[0].uv, strict=True)
    }
    assert len(spots) == len(after)


def blocks_a_sight_line(eye, place, radius, height):
    targets = np.mgrid[0:SIZE:14j, 0:1, 0:SIZE:14j].reshape(3, -1).T
    x, y, z = (targets + (np.array(eye) - targets) * np.linspace(0, 1, 60)[:, None, None]).T
    return ((np.hypot(x - place[0], z - place[1]) < radius) & (y < height)).any()


METRES = st.floats(-25, 50)


@given(METRES, st.floats(1, 30), METRES, st.floats(0.3, 0.9), st.floats(0.3, 4), st.floats(0.5, 12))
def test_whatever_crosses_a_sight_line_is_in_the_way(x, y, z, along, radius, height):
    place = np.array([x, z]) * along + np.array([SIZE, 0]) * (1 - along)
    said = in_the_way((x, y, z), place[None], np.array([radius]), np.array([height]))[0]
    assert said or not blocks_a_sight_line((x, y, z), place, radius, height)


def standing_spots(stage, spots):
    """Those at which Blender shows a whole copy, turned the right way."""
    with bpy.context.temp_override(scene=stage.scene, view_layer=stage.scene.view_layers[0]):
        copies = [i.matrix_world.copy() for i in bpy.context.evaluated_depsgraph_get().object_instances]
    wanted = (placement(spot.position, spot.yaw, spot.scale, None) for spot in spots)
    apart = abs(np.array(list(wanted))[:, None] - np.array(copies)).max(axis=(2, 3)).min(axis=1)
    return [spot for spot, gap in zip(spots, apart, strict=True) if gap < 0.01]


def test_scenery_clears_the_view_at_any_orbit_and_comes_back(shown):
    stage, terrain = shown
    spots = terrain.scenery.spots
    for yaw in np.arange(0.3, math.tau, 1.3):
        eye = 13 + 30 * math.sin(yaw), 4.0, 13 + 30 * math.cos(yaw)
        stage.point_camera(eye, (13, 0, 13), 60)
        terrain.update(PLAN.tiles, 0.2)
        standing = standing_spots(stage, spots)
        assert 0.7 * len(spots) < len(standing) < len(spots)
        near = [spot for spot in standing if math.dist(spot.position, eye) < 25]
        assert not any(blocks_a_sight_line(eye, s.position[::2], s.radius, s.height) for s in near)
    stage.point_camera((13, 25, 20), (13, 0, 13), 60)
    terrain.update(PLAN.tiles, 0.2)
    assert standing_spots(stage, spots) == spots


def test_other_models_and_stages_leave_nothing_behind(shown, assets):
    _, terrain = shown
    before = counts()
    terrain.set_models(assets | {"environment-tree": assets["environment-building"]})
    terrain.set_models(assets)
    terrain.begin(replace(PLAN, name="another"), 3)
    assert counts() == before


def test_snow_lies_only_on_what_faces_up():
    (silo,) = outskirts.works()["silo"].primitives
    (snow,) = outskirts.snow_cap(outskirts.works()["silo"]).primitives
    assert snow.attributes["NORMAL"][:, 1].min() > 0.4
    assert snow.attributes["POSITION"][:, 1].max() > silo.attributes["POSITION"][:, 1].max()


def test_no_snow_lies_on_leaves_that_are_cut_from_cards():
    leaves = pictured("leaves", np.ones((2, 2, 4)), alpha=0.9)
    (silo,) = outskirts.works()["silo"].primitives
    assert (
        outskirts.snow_cap(Model([Node("tree", mesh=Mesh("tree", [replace(silo, material=leaves)]))])) is None
    )


def test_heavy_scenery_is_thinned_and_stays_off_the_field(assets):
    heavy = Model(read_gltf(assets["environment-building"].glb).model.nodes)
    spots = outskirts.scatter("grass", 1, dict.fromkeys(outskirts.KINDS, heavy))
    assert outskirts.TRIANGLES / 2 < len(spots) * heavy.triangle_count <= outskirts.TRIANGLES
    assert all(ground.beyond(*np.array(spot.position[::2])) > spot.radius for spot in spots)


def test_the_world_is_the_seeds_map(assets):
    world = level.build(5, lambda name: read_gltf(assets[name].glb).model)
    plan, names = field.plan_for({"seed": 5}), {"B": "brick", "S": "steel", "W": "water"}
    boxes = {
        (c["min"][2] * SIZE + c["min"][0], c["kind"])
        for c in world.extras["colliders"]
        if c["kind"] != "eagle"
    }
    assert boxes == {(n, names[letter]) for n, letter in enumerate(plan.tiles) if letter in names}
    assert [tuple(spawn["position"][::2]) for spawn in world.extras["spawns"]] == [
        *field.PLAYERS,
        *field.GATES,
    ]
    assert len(world.meshes) < 40
