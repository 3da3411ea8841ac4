"""The bar: what is drawn is what one bumps into, and an artist's room leaves the play in sight."""

import math
import random
from itertools import pairwise

import bpy
import numpy as np
import pytest
from playset.addon.core.pose import Surface
from playset.addon.games.club_no9 import GAME
from playset.addon.games.club_no9.models import floor_plan, level, room
from playset.addon.games.club_no9.models.clearing import in_the_way
from playset.addon.games.club_no9.models.paints import PAINTS
from playset.addon.games.club_no9.models.walls import slab
from playset.addon.games.club_no9.sim import layout
from playset.addon.games.club_no9.sim.activity import Stance
from playset.addon.games.club_no9.sim.bot import ARRIVED
from playset.addon.games.club_no9.sim.numbers import BODY, DT, WALK_SPEED
from playset.addon.games.club_no9.sim.walking import Walker
from playset.addon.games.club_no9.view.room import Room
from playset.addon.modelling.assembly import Part, assemble
from playset.addon.play.assets import Assets
from playset.addon.play.rules import Inputs
from playset.addon.play.stage.stage import Stage
from playset.addon.play.store import Settings
from support.assets import asset_of
from support.cli import save

FURNITURE = [thing for thing in layout.OBSTACLES if thing.name not in layout.TABLES]
NEAREST = 0.1  # that anything drawn may come to the eye, which is more than twice the near clip


@pytest.fixture(scope="module")
def corners():
    pieces = (node for node in room.build().nodes if node.mesh)
    return {
        node.name: np.vstack([p.attributes["POSITION"][p.triangles] for p in node.mesh.primitives])
        for node in pieces
    }


def spots(triangles, low=0.02, high=1.85):
    points = triangles.reshape(-1, 3)
    return np.unique(points[(points[:, 1] > low) & (points[:, 1] < high)][:, ::2].round(2), axis=0)


def from_walls(x, z):
    return min(layout.RIGHT - abs(x), layout.FRONT - abs(z))


def test_nothing_drawn_can_be_walked_into(corners):
    for name, triangles in corners.items():
        for x, z in spots(triangles).tolist():
            near = from_walls(x, z) < BODY - NEAREST
            assert near or any(thing.distance(x, z) < BODY - NEAREST for thing in FURNITURE), (name, x, z)


@pytest.mark.parametrize("thing", FURNITURE, ids=lambda thing: thing.name)
def test_what_one_bumps_into_is_drawn_out_to_its_edges(corners, thing):
    own = np.array([spot for spot in spots(corners[thing.name]).tolist() if thing.distance(*spot) < 0.05])
    half = thing[3:] if isinstance(thing, layout.Box) else (thing.radius,) * 2
    assert own.min(axis=0) == pytest.approx(np.subtract(thing[1:3], half), abs=0.1)
    assert own.max(axis=0) == pytest.approx(np.add(thing[1:3], half), abs=0.1)


def test_the_cueing_space_is_clear(corners):
    assert [name for name, triangles in corners.items() if in_the_way(triangles).any()] == []


def test_the_start_and_every_station_can_be_stood_at_and_face_bare_surfaces(corners):
    for x, z in (layout.START[:2], *(station.stand for station in layout.STATIONS.values())):
        assert min(from_walls(x, z), *(thing.distance(x, z) for thing in layout.OBSTACLES)) >= BODY
    points = np.vstack(list(corners.values())).reshape(-1, 3)
    for name, ((x, y, z), stand, yaw) in layout.STATIONS.items():
        assert math.atan2(x - stand[0], z - stand[1]) == pytest.approx(yaw)
        assert not (abs(points - (x, y + 0.21, z)) < (0.3, 0.2, 0.27)).all(axis=1).any(), name


@pytest.fixture(scope="module")
def diorama():
    """Too small, with a table of its own, and a wall between the start and the play."""
    shell = slab("clay", (-6, 6), (0, 3), (-4.1, -4)) + slab("clay", (-6, 6), (0, 3), (4.5, 4.6))
    parts = {
        "shell": shell,
        "table": slab("green", (-6, -4), (0, 0.8), (0, 1)),
        "chair": slab("tan", (5.5, 6), (0, 0.8), (0, 1)),
        "lamp": slab("brass", (2, 3), (2.2, 2.5), (0, 1)),
        "fire": Part(pivot=(1, 0.2, -3.8)),
    }
    return assemble(PAINTS, parts)


def test_the_world_has_both_racks_and_nothing_of_an_artists_room_in_the_way(diorama):
    table = assemble(PAINTS, {"bed": slab("green", (-0.5, 0.5), (0, 0.82), (-1, 1))})
    world = level.build(1, lambda slot: diorama if slot == "room" else table)
    balls = [node for node in world.nodes if node.extras and node.extras["kind"] == "ball"]
    assert len(balls) == 16 + 22
    assert all(ball.translation[1] == pytest.approx(0.82 + ball.extras["radius"]) for ball in balls)
    assert world.node("room_00_table").mesh is None and world.node("room_00_chair").mesh
    assert world.node("flames").translation == pytest.approx((1, 0.2, -3.8)) and world.node("flames").mesh
    shell = world.node("room_00_shell").mesh.primitives[0]
    assert 0 < len(shell.triangles) < len(diorama.node("shell").mesh.primitives[0].triangles)
    assert not in_the_way(shell.attributes["POSITION"][shell.triangles]).any()
    kinds = [collider["kind"] for collider in world.extras["colliders"]]
    assert kinds[:2] == ["table", "table"] and set(kinds[2:]) == {"furniture"}
    assert len(Surface(world).triangles) == world.triangle_count


def walked(models, start, yaw):
    walker = Walker(Stance(*start, yaw), models)
    for _ in range(400):
        walker.step(Inputs(values={"walk": (0, 1)}))
        assert not walker.problems()
    return walker.x, walker.z


def test_one_bumps_into_what_is_left_of_an_artists_room_and_into_nothing_else(diorama, tmp_path):
    save(tmp_path / GAME.id / "room.glb", diorama)
    models = Assets(GAME, tmp_path, blends=False).wait().models
    assert walked(models, (1.0, -2.0), math.pi) == pytest.approx((1.0, -4 + BODY), abs=0.13), "the far wall"
    assert walked(models, (5.75, 2.0), math.pi)[1] == pytest.approx(1 + BODY, abs=0.13), "the chair"
    # Its own table and the near wall were in the way, and are not drawn.
    assert walked(models, (-4.5, 0.5), -math.pi / 2)[0] == layout.LEFT + BODY
    assert walked(models, (0.0, 3.0), 0.0)[1] == layout.FRONT - BODY


def test_every_bar_game_can_be_reached_through_a_room_full_of_posts():
    spots = [(x / 2, z / 2) for x in range(-14, 15) for z in range(-10, 11)]
    posts = {f"{x} {z}": slab("tan", (x, x + 0.1), (0, 1), (z, z + 0.1)) for x, z in spots}
    boxes = floor_plan.furniture(assemble(PAINTS, posts))
    assert len(boxes) > 100
    for station in layout.STATIONS.values():
        for a, b in pairwise([layout.START[:2], *layout.route(layout.START, station.stand)]):
            for x, z in np.linspace(a, b, 20):
                assert min(layout.Box("", *box).distance(x, z) for box in boxes) > BODY + ARRIVED


def test_a_walker_slides_past_the_measured_furniture_of_a_whole_bar_and_never_jumps():
    boxes, chance = floor_plan.furniture(room.build()), random.Random(1)
    for thing in (layout.FIREPLACE, layout.BOOKCASE, *layout.SOFAS, *layout.BOOTHS):
        assert min(layout.Box("", *box).distance(thing.x, thing.z) for box in boxes) < 0.2, thing.name
    walker = Walker(Stance(*layout.START), {"room": {"furniture": boxes}})
    for _ in range(30):
        inputs = Inputs(values={"walk": (0, 1), "look": (chance.uniform(-4, 4), 0.0)})
        for _ in range(300):
            before = walker.x, walker.z
            walker.step(inputs)
            assert not walker.problems() and math.dist(before, (walker.x, walker.z)) < 2 * WALK_SPEED * DT


@pytest.fixture
def cold(tmp_path):
    return asset_of(assemble(PAINTS, {"wall": slab("clay", (6, 7), (0, 3), (0, 1))}), tmp_path, "cold")


@pytest.fixture
def staged(diorama, tmp_path):
    asset = asset_of(diorama, tmp_path, "room")
    stage = Stage("club")
    shown = Room(stage, Settings())
    shown.set_models(dict.fromkeys(("room", "pool-table", "snooker-table"), asset))
    yield stage, shown, asset
    stage.close()


def test_an_artists_room_makes_way_on_the_stage(staged, diorama):
    stage, shown, _ = staged
    assert set(shown.pieces) == {"shell", "chair", "lamp"}
    whole = len(diorama.node("shell").mesh.primitives[0].triangles)
    assert 0 < len(shown.pieces["shell"].data.polygons) < whole
    for height, seen in ((1.6, True), (3.2, False), (1.6, True)):
        stage.point_camera((2.4, height, 0.8), (2.4, 0.8, 0), 50)
        shown.update(0.1)
        assert stage.shows(shown.pieces["lamp"]) == seen
    assert shown.pieces["lamp"].scale[:] == (1, 1, 1)


def test_the_fire_burns_where_the_room_says_and_goes_with_it(cold, staged):
    stage, shown, asset = staged
    assert shown.fire.at == pytest.approx((1, 0.2, -3.8))
    stage.point_camera((1, 1.6, 0), shown.fire.at, 50)
    before = shown.fire.things[0].scale.z
    shown.update(0.1)
    assert shown.fire.things[0].scale.z != before
    shown.set_models({"room": cold, "pool-table": asset, "snooker-table": asset})
    assert set(shown.pieces) == {"wall"} and not any(map(stage.shows, shown.fire.things))


@pytest.mark.parametrize("suffix, kind", [(".hdr", "HDR"), (".exr", "OPEN_EXR")])
def test_an_artists_panorama_lights_the_room_as_brightly_whatever_its_exposure(
    staged, tmp_path, suffix, kind
):
    stage, shown, _ = staged
    nodes = stage.scene.world.node_tree.nodes
    picture, gain = nodes["Environment Texture"], nodes["Vector Math"].inputs["Scale"]
    own, file = picture.image, tmp_path / f"environment{suffix}"
    for brightness in (0.25, 64.0):
        image = bpy.data.images.new("panorama", 16, 8, float_buffer=True)
        image.pixels.foreach_set([brightness, brightness, brightness, 1] * 128)
        image.filepath_raw, image.file_format = str(file), kind
        image.save()
        bpy.data.images.remove(image)
        stage.files = {"environment": file}
        shown.update(0)
        assert picture.image.size[:] == (16, 8)
        assert gain.default_value * brightness == pytest.approx(0.3, rel=0.02)
    file.write_text("not a picture")
    stage.files = {"environment": file}
    shown.update(0)
    assert picture.image.size[:] == (16, 8) and file.name in stage.library.failures[0][1]
    stage.files = {}
    shown.update(0)
    assert picture.image == own
