"""What the camera sees of bots' rounds."""

import itertools
import math
from dataclasses import replace

import bpy
import numpy as np
import pytest
from mathutils import Vector
from mathutils.bvhtree import BVHTree
from playset.addon.core import transforms
from playset.addon.core.measure import standing
from playset.addon.core.pose import Surface
from playset.addon.games.monster_block import GAME
from playset.addon.games.monster_block.models import level
from playset.addon.games.monster_block.sim import city
from playset.addon.games.monster_block.sim.numbers import CLAW_INTERVAL, MONSTERS, SPEED
from playset.addon.games.monster_block.sim.rules import RULES
from playset.addon.games.monster_block.view.show import Show
from playset.addon.play.round import Round
from playset.addon.play.stage.space import TO_BLENDER, from_blender, to_blender
from playset.addon.play.store import Settings

FRAME = 1 / 30


@pytest.fixture(scope="module")
def show(stage, assets):
    made = Show(stage, Settings())
    made.set_models(assets.current)
    return made


def begin(show, assets, monster="munch", seed=5):
    show.stage.resize(1280, 720)
    played = Round(GAME.id, RULES, {"seed": seed, "monster": monster}, assets.models, None)
    show.begin(played.setup)
    return played


def play(show, played, seconds=60, screen="play"):
    for _ in range(round(seconds / FRAME)):
        if played.over and screen == "play":
            return
        events = played.advance(FRAME) if screen == "play" else []
        show.update(played.state, events, FRAME, screen)
        yield played.state


def run(*arguments):
    return list(play(*arguments))[-1]


def skin(show):
    """The monster's vertices as Blender shows them."""
    graph = bpy.context.evaluated_depsgraph_get()
    (thing,) = (each for each in show.monster.body.puppet.root.children_recursive if each.type == "MESH")
    thing = thing.evaluated_get(graph)
    points = np.zeros(len(thing.data.vertices) * 3, np.float32)
    thing.data.vertices.foreach_get("co", points)
    return transforms.apply(np.array(thing.matrix_world), points.reshape(-1, 3)) @ TO_BLENDER.T


def test_the_city_stands_as_the_exported_world_does(show, assets):
    run(show, begin(show, assets, seed=177), 2, "title")
    bpy.context.view_layer.update()
    world = level.build(177, lambda name: show.stage.library.model(assets.current[name]))
    shown = [
        (thing.instance_collection.name, from_blender(thing.matrix_world.translation))
        for thing in show.stage.scene.objects
        if thing.instance_collection and show.stage.shows(thing)
    ]
    holders = [node for node in world.nodes if node.extras and "asset" in node.extras]
    missing = [
        node
        for node in holders
        if not any(
            name == node.extras["asset"] and np.allclose(at, node.world_matrix()[:3, 3], atol=0.02)
            for name, at in shown
        )
    ]
    # Only what would stand before the monster is put away.
    assert len(shown) == len(holders) - len(missing) and len(missing) <= 4
    assert all(node.translation[2] == city.RIM_LINE for node in missing)


@pytest.mark.parametrize("monster", MONSTERS)
def test_the_monster_is_never_hidden(show, assets, monster):
    stage, trees = show.stage, {}
    for name in city.DESIGNS:
        surface = Surface(stage.library.model(assets.current[name]))
        trees[name] = BVHTree.FromPolygons(
            (standing(surface) @ TO_BLENDER).tolist(), surface.triangles.tolist()
        )

    def blocked(building, point, matrix):
        start, eye = (matrix.inverted() @ to_blender(each) for each in (point, stage.eye))
        return trees[building.name].ray_cast(start, Vector(eye - start))[0] is not None

    # Down the whole city's avenues, behind every row of buildings. A bot knocks them down too soon.
    played, saved = begin(show, assets, monster, 2), 0
    run(show, played, 1)
    start = played.state
    corners = [(0, 10.4), (-20.8, 10.4), (-20.8, -10.4), (10.4, -10.4), (10.4, 0), (-10.4, 0), (-10.4, -20.8)]
    for (x0, z0), (x1, z1) in itertools.pairwise(corners):
        yaw, frames = math.atan2(x1 - x0, z1 - z0), round(math.hypot(x1 - x0, z1 - z0) / SPEED * 30)
        for x, z in np.linspace((x0, z0), (x1, z1), frames).tolist():
            moving = {"monster": (x, z, yaw), "velocity": (SPEED * math.sin(yaw), SPEED * math.cos(yaw))}
            show.update(start | moving, [], 1 / 30, "play")
            for share in (0.4, 0.7, 1.0):
                point = x, share * show.monster.body.height, z
                across, down = stage.project(point)
                assert 0.15 < across / stage.width < 0.85 and 0.15 < down / stage.height < 0.85
                for building in show.buildings.all:
                    matrix = building.body.matrix_basis.copy()
                    assert not blocked(building, point, matrix), (x, z, building.name, share)
                    saved += blocked(building, point, matrix.normalized())
    assert saved > 10  # at their full height, buildings would have hidden it


@pytest.mark.parametrize("monster", MONSTERS)
def test_the_monster_keeps_to_its_footprint(show, assets, monster):
    outline = np.array(assets.models[monster]["footprint"])
    angles = np.arange(len(outline)) * 2 * np.pi / len(outline)
    ways = np.array([np.cos(angles), np.sin(angles)])
    played = begin(show, assets, monster, 2)
    run(show, played, 1)
    for frame, state in enumerate(play(show, played)):
        x, z, yaw = state["monster"]
        room = 0.08 if state["claw"][1] < CLAW_INTERVAL else 0.2  # half idle and half run is neither clip
        if frame % 4 == 0:
            own = (skin(show) - (x, 0, z)) @ transforms.rotation_matrix(transforms.euler(y=yaw))
            beyond = (own[:, ::2] @ ways).max(axis=0) - (outline @ ways).max(axis=0)
            assert (beyond < room).all(), (frame, beyond.max(), np.degrees(angles[beyond.argmax()]))


@pytest.mark.parametrize("monster", MONSTERS)
@pytest.mark.parametrize("size", [(1280, 720), (1024, 768), (390, 844)])
def test_the_title_shows_the_monster_large_and_clear_of_the_panels(show, assets, monster, size):
    played = begin(show, assets, monster)
    show.stage.resize(*size)
    run(show, played, 2, "title")
    spots = np.array([show.stage.project(point) for point in skin(show)[::9]]) / size
    (left, top), (right, bottom) = spots.min(axis=0), spots.max(axis=0)
    if size[0] > size[1]:
        assert left > 0.42 and right < 0.97 and top > 0.1 and bottom < 0.93 and bottom - top > 0.38
    else:
        assert left > 0 and right < 1 and top > 0.25 and bottom < 0.75 and bottom - top > 0.25


def test_a_round_makes_no_objects_and_a_retry_puts_everything_back(show, assets):
    def places():
        return np.array(
            [thing.matrix_basis for thing in show.stage.scene.objects if thing.instance_collection]
        )

    run(show, begin(show, assets), 3, "title")
    before, count = places(), len(bpy.data.objects)
    played = begin(show, assets)
    state = run(show, played)
    run(show, played, 2, "result")
    assert state["down"] > 8 and len(bpy.data.objects) == count
    for building, health in zip(show.buildings.all, state["health"], strict=True):
        assert (show.stage.shows(building.body), show.stage.shows(building.rubble)) == (
            health > 0,
            not health,
        )
    run(show, begin(show, assets), 3, "title")
    assert np.abs(places() - before).max() < 0.02


def test_a_held_car_rides_in_the_hand_and_never_jumps(show, assets):
    played, held, last = begin(show, assets), 0, None
    run(show, played, 1)
    for state in play(show, played):
        now = np.array([car.middle for car in show.cars.all])
        step = np.zeros(1) if last is None else np.linalg.norm(now - last, axis=1)
        assert step.max() < 2.5, state[f"car.{step.argmax()}"]
        last = now
        if state["holding"] >= 0 and state[f"car.{state['holding']}"][0] == "held":
            held += 1
            assert np.linalg.norm(now[state["holding"]] - show.monster.hand()) < 1.3
            x, _, z = now[state["holding"]]
            assert min(box.distance(x, z) for box in played.sim.streets.standing.values()) > 0.5
    assert held


def test_a_swap_in_the_middle_of_a_round_keeps_the_damage(show, assets):
    played = begin(show, assets)
    state = run(show, played, 8)
    count = len(bpy.data.objects)
    show.set_models(assets.current | {"munch": replace(assets.current["bolt"], name="munch")})
    show.update(state, [], 0, "pause")
    assert np.ptp(skin(show)[:, 1]) > 3
    assert np.linalg.norm(skin(show).mean(axis=0)[::2] - state["monster"][:2]) < 1.5
    show.set_models(assets.current)
    run(show, played, 1, "result")
    assert [show.stage.shows(each.body) for each in show.buildings.all] == [h > 0 for h in state["health"]]
    assert len(bpy.data.objects) == count
