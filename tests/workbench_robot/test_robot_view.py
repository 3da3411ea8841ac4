"""What is on the stage and the screen: the camera's figures, the feet, the lights and the card."""

import itertools
import math
from dataclasses import replace

import bpy
import numpy as np
import pytest
from playset.addon.core import transforms
from playset.addon.core.glb import to_glb
from playset.addon.core.model import Node
from playset.addon.core.pose import Surface
from playset.addon.games.workbench_robot import GAME
from playset.addon.games.workbench_robot.sim import bench, numbers
from playset.addon.games.workbench_robot.sim.body import Body, Intent
from playset.addon.games.workbench_robot.sim.rules import PROMPTS
from playset.addon.games.workbench_robot.sim.skeleton import LEGS, pose
from playset.addon.games.workbench_robot.view import PROOFS, camera, glow, texts
from playset.addon.play.hud.shapes import Box
from playset.addon.play.rules import blend
from playset.addon.play.session import Session
from playset.addon.play.stage.space import TO_BLENDER, from_blender
from playset.addon.play.store import Store
from playset.addon.slots.gltf import read_gltf
from playset.pipeline.cli import main
from support import hud

FULL_HD = 1920, 1080
ORBIT = np.linspace(*camera.ORBIT, 7).tolist()


@pytest.fixture(scope="module")
def visit(tmp_path_factory):
    bpy.ops.wm.read_factory_settings(use_empty=True)
    folder = tmp_path_factory.mktemp("robot")
    session = Session(GAME, folder / "slots", Store(folder / "player"))
    session.first_shapes = session.frame(0.0, *FULL_HD)
    session.assets.wait()
    session.frame(0.0, *FULL_HD)
    session.first_screen = session.screen
    bpy.context.window.scene = session.stage.scene
    yield session
    session.close()


@pytest.fixture
def session(visit):
    visit.lose_focus()
    visit.start(visit.rules.setup(1))
    turn_to(visit, camera.HOME)
    hud.wait(visit, 0.3, FULL_HD)
    return visit


def turn_to(session, yaw, size=FULL_HD):
    lens = session.show.camera
    lens.orbit(yaw - lens.goal)
    session.stage.resize(*size)
    lens.update(10.0)


def point_at(session, place):
    session.point(*session.stage.project(place))


def drag(session, across):
    x, y = session.controls.pointer
    session.key("LEFTMOUSE", True)
    for step in range(10):
        session.frame(1 / 30, *FULL_HD)
        session.point(x + across * (step + 1) / 10, y)
    session.frame(1 / 30, *FULL_HD)


def show(session, robot):
    session.show.update(session.round.state | robot, [], 4 * numbers.STEP, "play")
    bpy.context.view_layer.update()


def vertices(things):
    """In the world, as Blender evaluated them."""
    graph, found = bpy.context.evaluated_depsgraph_get(), []
    for thing in (thing.evaluated_get(graph) for thing in things if thing.type == "MESH"):
        points = np.empty((len(thing.data.vertices), 3), np.float32)
        thing.data.vertices.foreach_get("co", points.ravel())
        found.append(transforms.apply(np.array(thing.matrix_world), points) @ TO_BLENDER.T)
    return np.vstack(found)


def on_screen(stage, points):
    return np.array([stage.project(point) for point in points.tolist()])


def standing_in_the_middle(session, yaw):
    body = Body(session.assets.models["robot"], 0.0, 0.0, yaw, 1)
    body.step(Intent(), numbers.STEP)
    show(session, body.state())
    return session.show.robot.puppet.objects


# The camera


@pytest.mark.parametrize("size", [FULL_HD, (2560, 1080), (1024, 768), (800, 800), (480, 1000), (3000, 500)])
def test_the_whole_bench_is_in_the_picture_all_round_the_orbit(session, size):
    corners = np.array(list(itertools.product((-0.6, 0.6), [0], (-0.3, 0.3))))
    for yaw in ORBIT:
        turn_to(session, yaw, size)
        pixels = on_screen(session.stage, corners)
        assert (pixels > 0).all() and (pixels < size).all()
        assert math.degrees(session.stage.camera.data.angle_y) == pytest.approx(40)


def test_in_the_middle_the_robot_fills_30_to_45_percent_of_the_height(session):
    for heading in np.linspace(0, math.tau, 8, endpoint=False).tolist():
        points = vertices(standing_in_the_middle(session, heading).values())[::7]
        for yaw in ORBIT:
            turn_to(session, yaw)
            assert 0.30 <= np.ptp(on_screen(session.stage, points)[:, 1]) / FULL_HD[1] <= 0.45


def test_each_cell_is_8_pixels_wide_at_1080p(session):
    objects = standing_in_the_middle(session, math.pi / 2)
    for name, yaw in itertools.product(glow.CELLS, ORBIT):
        turn_to(session, yaw)
        points = vertices([objects[name]])
        assert np.ptp(on_screen(session.stage, points[points[:, 2] > 0])[:, 0]) >= 8


def test_a_drag_on_nothing_orbits_60_degrees_and_never_cuts(session):
    stage, eyes, yaws = session.stage, [], []
    for start, across in ((1800, -1700), (100, 1700)):
        session.point(start, 30)
        session.key("LEFTMOUSE", True)
        hud.wait(session, 0.05, FULL_HD)
        session.point(start + across, 30)
        for _ in range(70):
            session.frame(1 / 60, *FULL_HD)
            eyes.append(stage.eye)
        session.key("LEFTMOUSE", False)
        yaws.append(math.degrees(math.atan2(-stage.axes[2][0], -stage.axes[2][2])))
    assert yaws[0] - yaws[1] == pytest.approx(60, abs=0.5)
    assert np.linalg.norm(np.diff(eyes, axis=0), axis=1).max() < 0.1


def test_a_press_on_a_thing_takes_it_even_with_no_hover_first(session):
    point_at(session, (bench.JAR[0], bench.JAR_HEIGHT / 2, bench.JAR[1]))
    drag(session, -100)
    assert session.round.state["dragging"] == "bolt"
    assert session.show.camera.goal == camera.HOME


# The feet


def lanky(path):
    """Long shins, a long trunk, bones that point anywhere, another scale, and a bone too many."""
    model = read_gltf(path).model
    surface, random = Surface(model), np.random.default_rng(3)

    def warp(points):
        x, y, z = np.asarray(points).T
        return np.stack([x * 1.15, y + np.clip(y - 0.025, 0, 0.03), z * 1.25], axis=-1)

    rest = warp(surface.at())
    wanted = {node: node.world_matrix() for node in model.nodes}
    for node, matrix in wanted.items():
        turn = transforms.unit(random.normal(size=4)) if node in model.bones else (0, 0, 0, 1)
        wanted[node] = np.eye(4) if node.skin else transforms.compose(warp(matrix[:3, 3]), turn, (0.01,) * 3)
    shin, spare = model.node("lower.FL"), Node("twist", model.node("upper.FL"))
    model.nodes.insert(model.nodes.index(shin), spare)
    shin.parent, wanted[spare] = spare, transforms.compose((0.07, 0.1, 0.05), (0.6, 0, 0, 0.8), (0.01,) * 3)
    for node, matrix in wanted.items():
        local = np.linalg.inv(wanted[node.parent]) @ matrix if node.parent else matrix
        node.translation, node.rotation, node.scale = transforms.decompose(local)
    for piece in surface.pieces:
        points = transforms.apply(np.linalg.inv(wanted[piece.node]), rest[piece.vertices])
        piece.primitive.attributes["POSITION"] = points.astype(np.float32)
    for skin in model.skins:
        skin.joints.append(spare)
        skin.inverse_binds = np.linalg.inv([wanted[joint] for joint in skin.joints])
    model.clips = []
    return to_glb(model)


@pytest.fixture(params=["built in", "an artist's"])
def walker(request, session):
    if request.param == "built in":
        yield session
        return
    (folder := session.slots / GAME.id).mkdir(parents=True)
    (folder / "robot.glb").write_bytes(lanky(session.assets.built_in["robot"].glb))
    session.assets.reload()
    session.assets.wait()
    session.use_slot_models(True)
    session.show.set_models(session.assets.current)
    ours, theirs = (
        assets["robot"].measures["bones"] for assets in (session.assets.built_in, session.assets.own)
    )
    assert theirs["upper.FL"][1] > 1.1 * ours["upper.FL"][1]
    yield session
    session.use_slot_models(False)


def test_a_planted_foot_slides_under_a_millimetre_through_turns(walker):
    measures, objects = walker.assets.models["robot"], walker.show.robot.puppet.objects
    bones, body = measures["bones"], Body(measures, -0.3, 0.1, math.pi / 2, 1)
    rig = next(thing for thing in objects.values() if thing.pose)
    states = [body.state()]
    for intent in (
        Intent((0.3, 0.0), math.pi / 2, cells=5),
        Intent((0.0, -0.2), math.pi),
        Intent(heading=0.5, cells=2),
    ):
        for _ in range(70):
            body.step(intent, numbers.STEP)
            states.append(body.state())
    soles, landed, slides = {}, {}, []
    for before, after in zip(states[::4], states[1::4], strict=False):
        show(walker, state := blend(before, after, 0.4))
        points = vertices(objects.values())
        for name, (place, _) in pose(bones, state).items():
            assert math.dist(from_blender(rig.matrix_world @ rig.pose.bones[name].head), place) < 2e-4
        for leg in LEGS:
            *centre, planted = state[f"robot.{leg}"]
            if planted < 1:
                landed.pop(leg, None)
            elif leg not in landed:  # the very vertices that touch the bench
                near = np.flatnonzero(np.linalg.norm(points - centre, axis=1) < 2 * centre[1])
                soles[leg] = near[np.argsort(points[near, 1])[:4]]
                landed[leg] = points[soles[leg]]
                assert abs(landed[leg][0, 1]) < 0.003
            else:
                slides.append(np.linalg.norm((points[soles[leg]] - landed[leg])[:, ::2], axis=1).max())
    assert len(slides) > 60 and max(slides) < 0.001
    assert np.ptp([state["robot.at"][3] for state in states]) > 1 and body.x > -0.2


def test_a_model_without_the_bones_moves_as_one_piece(session):
    session.stage.set_look("fast")
    robot = session.assets.current["robot"]
    session.show.set_models(
        session.assets.current | {"robot": replace(robot, measures=robot.measures | {"bones": {}})}
    )
    show(session, {"robot.at": (0.3, 0.0, 0.1, 0.0)})
    points = vertices(session.show.robot.puppet.objects.values())
    session.show.set_models(session.assets.current)
    assert points.min(axis=0) == pytest.approx(
        np.add(robot.measures["bounds"]["min"], (0.3, 0, 0.1)), abs=0.01
    )


# The lights


@pytest.mark.parametrize("look", ["rich", "fast"])
def test_each_cell_and_the_lenses_shine_as_the_state_says(session, look):
    session.stage.set_look(look)
    objects = session.show.robot.puppet.objects

    def reds(names):
        parts = [objects[name] for name in names]
        return [(p.color if look == "rich" else p.active_material.diffuse_color)[0] for p in parts]

    def bloom():
        return np.ptp(vertices([session.show.robot.glow.bloom.thing]).reshape(12, -1, 3), axis=1).max(axis=1)

    show(session, {"glow": (1.0, 1.0, 0.5, 0.0, 0.0), "robot.lens": 1.0})
    first, second, third, *rest = reds(glow.CELLS)
    assert first == second > third > max(rest) and max(rest) < 0.05 and reds(glow.LENSES) == [first] * 2
    assert np.count_nonzero(bloom()[2:]) == 3  # and only on the near flank
    show(session, {"glow": (0.0,) * 5, "robot.lens": 0.0})
    assert max(reds(glow.CELLS + glow.LENSES)) < 0.05 and not bloom().any()
    assert [thing.data.type for thing in session.stage.scene.objects if thing.type == "LIGHT"] == ["SPOT"]


# The screen


def test_it_starts_at_once_with_no_loading_art(visit):
    assert [type(shape) for shape in visit.first_shapes] == [Box] and visit.first_screen == "play"


def test_the_screen_holds_nothing_but_the_card_and_that_only_within_reach(session):
    for key in ("M", "ONE", "TAB", "RET", "SPACE"):
        hud.tap(session, key)
    session.tell("look.fast")
    session.lose_focus()
    session.point(5, 200)
    assert session.frame(0.05, *FULL_HD) == [] and session.screen == "play" and not session.settings.muted
    point_at(session, (bench.BALL[0], bench.BALL_RADIUS, bench.BALL[1]))
    faint = session.frame(0.05, *FULL_HD)[-1].colour[3]
    hud.wait(session, 0.3, FULL_HD)
    assert faint < session.hud.shapes[-1].colour[3] == 1
    assert hud.words(session.hud) == ["Drag and let go", "Roll the ball"] and not session.hud.widgets
    card = session.hud.shapes[1]
    assert card.x + card.width / 2 == pytest.approx(FULL_HD[0] / 2, abs=1) and card.y > 0.9 * FULL_HD[1]
    session.point(5, 200)
    hud.wait(session, 0.3, FULL_HD)
    assert session.hud.shapes == []
    session.point(5, 5)
    hud.wait(session, 0.3, FULL_HD)
    assert hud.words(session.hud) == ["Esc", "Back to Blender"]
    session.point(5, 200)


def test_every_prompt_fits_in_every_language_and_has_no_number(session):
    assert not [*hud.text_faults(texts.TEXTS)]
    assert not any(letter.isdigit() for row in texts.TEXTS.values() for letter in "".join(row))
    assert set(texts.WITHIN_REACH) == set(PROMPTS)
    for key, prompt in itertools.product(("hover", "dragging"), PROMPTS):
        session.round.state = session.round.state | {"hover": "", "dragging": "", key: prompt}
        for session.settings.language in ("ko", "zh", "ja", "en"):
            session.hud.begin("play", 480, 360, 1, 1.0)
            for _ in range(2):  # the last card goes, and this one comes
                session.hud.shapes = []
                session.director.frame(session.hud, [], 1.0)
            assert hud.words(session.hud) and not [*hud.layout_faults(session.hud)]
    session.settings.language = ""


def test_nothing_is_recorded_or_saved_and_esc_leaves(session):
    for step in range(120):
        session.point(600 + step, 700)
        session.frame(1 / 60, *FULL_HD)
    replay = session.round.replay()
    assert session.round.steps > 100 and not (replay.inputs or replay.events) and len(replay.states) == 1
    session.key("ESC", True)
    assert session.leaving
    session.start()
    assert not [path for path in session.store.folder.rglob("*") if path.is_file()]


def test_each_proof_takes_its_pictures_of_different_moments(session):
    def photograph(width, height):
        rig = next(thing for thing in session.show.robot.puppet.objects.values() if thing.pose)
        poses.append(tuple(rig.pose.bones["head"].rotation_quaternion) + session.stage.eye)
        return np.zeros((height, width, 3), np.uint8)

    for name, count in zip(PROOFS, (0, 12, 4, 2), strict=True):
        poses = []
        picture = session.view.proofs[name](session, photograph, 1, 400)
        assert picture.shape[1:] == (400, 3) and (picture == 0).any() and len(set(poses)) == count


def test_the_proofs_need_a_folder(tmp_path, capsys):
    assert main(["render", GAME.id, "--out", str(tmp_path / "one.png"), "--slots", str(tmp_path)]) == 2
    assert "Give --out a folder" in capsys.readouterr().err
