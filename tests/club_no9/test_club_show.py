"""What the camera sees at the club's tables."""

import math
from dataclasses import replace

import bpy
import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from mathutils import Vector
from playset.addon.games.club_no9 import GAME
from playset.addon.games.club_no9.models.balls import ball_mesh
from playset.addon.games.club_no9.sim import layout
from playset.addon.games.club_no9.sim.numbers import stroke_speed
from playset.addon.games.club_no9.sim.physics import POOL, simulate, strike
from playset.addon.games.club_no9.sim.rules import RULES
from playset.addon.games.club_no9.view import cue, viewpoints
from playset.addon.games.club_no9.view.camera import Viewpoint
from playset.addon.games.club_no9.view.guide import forecast
from playset.addon.games.club_no9.view.show import Options, Show
from playset.addon.games.club_no9.view.takes import LEAD_IN, TABLES
from playset.addon.play.round import Round
from playset.addon.play.rules import Inputs
from playset.addon.play.stage.space import from_blender
from playset.addon.play.store import Settings

FRAME = 1 / 60


@pytest.fixture(scope="module")
def show(stage, assets):
    stage.set_look("fast")
    made = Show(stage, Settings())
    made.set_models(assets.current)
    return made


class Visit:
    def __init__(self, show, balls=None, **setup):
        self.show, self.inputs, self.table = show, Inputs(), show.attractions["billiards"]
        setup = {"seed": 1, "table": "pool", "mode": "practice"} | setup
        self.round = Round(GAME.id, RULES, setup, {}, lambda: self.inputs)
        if balls:
            self.round.sim.tables["pool"]._take(lay_out(self.round.sim.tables["pool"].frame, balls))
        self.balls, show.options = self.table.balls["pool"], Options()
        show.begin(setup)
        self.run(0.8, "reset")

    def run(self, seconds=FRAME, *pressed, **values):
        for _ in range(round(seconds / FRAME)):
            self.inputs, pressed = Inputs(frozenset(pressed), frozenset(pressed), values), ()
            events = self.round.advance(FRAME)
            self.show.update(self.round.state, events, FRAME, "play")

    def pot(self):
        self.run(3 * FRAME, aim=math.pi / 2)
        self.run(FRAME, "shoot")

    def where(self, name):
        return from_blender(self.balls.things[name].matrix_basis.translation)


def lay_out(frame, balls):
    return replace(frame, balls=balls, opening=False, in_hand="")


POT = {"cue": (-0.4, 0.0), "1": (0.35, 0.0), "2": (0.0, 0.9)}


def test_each_ball_shows_its_own_part_of_the_picture(show):
    for balls in show.attractions["billiards"].balls.values():
        for name, thing in balls.things.items():
            own = ball_mesh(name).primitives[0]
            u, v = own.attributes["TEXCOORD_0"][own.triangles[0, 0]]
            assert thing.data.uv_layers[0].uv[0].vector[:] == pytest.approx((u, 1 - v), abs=1e-5)


def test_a_rolling_ball_does_not_slip(show):
    visit = Visit(show, {"cue": (0.0, -1.0), "1": (0.5, 1.0)})
    visit.run(3 * FRAME, aim=0.1)
    visit.run(0.8, "shoot")
    thing = visit.balls.things["cue"]
    before = thing.matrix_basis.copy()
    visit.run()
    gone = thing.matrix_basis.translation - before.translation
    turned = (thing.matrix_basis @ before.inverted()).to_quaternion().to_exponential_map()
    assert gone.length > 0.005
    assert (turned.cross(Vector((0, 0, POOL.radius))) - gone).length < 0.02 * gone.length


def test_a_potted_ball_sinks_in_close_up_and_the_camera_never_jumps(show):
    visit, heights, names, eyes = Visit(show, POT), [], set(), []
    visit.pot()
    visit.run(0.1)
    while visit.round.state["doing"] == "roll" or len(eyes) % 60:
        visit.run()
        eyes.append(show.stage.eye)
        if "ball.pool.1" not in visit.round.state and show.stage.shows(visit.balls.things["1"]):
            heights.append(visit.where("1")[1])
            names.add(show.camera.name[0])
            x, y = show.stage.project(visit.where("1"))
            assert 0 < x < show.stage.width and 0 < y < show.stage.height * 1.2
    assert heights == sorted(heights, reverse=True) and heights[-1] < layout.TABLES["pool"].bed - POOL.radius
    assert names == {"pocket"} and not show.stage.shows(visit.balls.things["1"])
    assert np.linalg.norm(np.diff(eyes, axis=0), axis=1).max() < 0.13


def test_the_close_up_ends_with_the_frame(show):
    visit = Visit(show, POT)
    visit.pot()
    while "ball.pool.1" in visit.round.state:
        visit.run()
    assert show.camera.name[0] == "pocket"
    mode, turn, _, *rest = visit.round.state["frame.pool"]
    show.update(visit.round.state | {"frame.pool": (mode, turn, 0, *rest)}, [], FRAME, "result")
    assert show.camera.name[0] == "standing"


def test_the_guide_sits_out_a_frame_that_catches_a_re_rack_half_done(show):
    visit = Visit(show, POT)
    state = visit.round.state
    show.update(state | {"ball.pool.2": (0.36, 0.0)}, [], FRAME, "play")
    assert not visit.table.guide.forecast
    show.update(state, [], FRAME, "play")
    assert visit.table.guide.forecast


def test_close_ups_and_the_guide_can_be_turned_off_but_not_in_a_lesson(show):
    visit = Visit(show, POT)
    assert visit.table.guide.forecast
    show.options = Options(guide=False, close_ups=False)
    visit.run()
    assert not visit.table.guide.forecast
    visit.pot()
    while "ball.pool.1" in visit.round.state:
        visit.run()
    assert show.camera.name[0] == "standing"
    visit = Visit(show, mode="lesson")
    show.options.guide = False
    visit.run(0.2, "next")
    assert visit.table.guide.forecast


def test_the_mouse_turns_the_eyes_with_no_easing(show):
    visit = Visit(show, walk=True)
    visit.run(2 * FRAME, look=(2.0, -0.3))
    assert show.camera.pose[3:5] == pytest.approx((2.0, -0.3))
    visit = Visit(show, POT)
    visit.run(2 * FRAME, aim=1.0)
    assert show.camera.pose.yaw == pytest.approx(math.pi - 1.0)


def test_a_replay_passes_each_sound_once_and_a_drag_passes_none(show):
    visit, replay, kinds = Visit(show, POT), show.replay, []
    visit.pot()
    visit.run(0.2)
    replay.open()
    replay.speed = 1.0
    while replay.playing:
        replay.advance(0.05)
        kinds += [event.kind for event in replay.passed]
    assert kinds == ["strike", *(event.kind for event in replay.take.work().events)] and "pocket" in kinds
    replay.time = LEAD_IN
    replay.advance(0.05)
    assert not replay.passed


def test_the_lens_reaches_the_picture_and_no_other_camera(show):
    other, stage = bpy.data.cameras.new("the artist's"), show.stage
    with bpy.context.temp_override(scene=stage.scene, view_layer=stage.scene.view_layers[0]):
        for degrees in (30, 90):
            stage.point_camera((0, 1, 2), (0, 0, 0), degrees)
            seen = stage.camera.evaluated_get(bpy.context.evaluated_depsgraph_get())
            assert math.degrees(seen.data.angle_y) == pytest.approx(degrees) and other.lens == 50


def test_a_replay_can_be_dragged_either_way_and_leaves_the_table_as_it_was(show):
    visit, replay = Visit(show, POT), show.replay
    visit.pot()
    visit.run(7)
    live = {name: thing.matrix_basis.copy() for name, thing in visit.balls.things.items()}
    replay.open()
    replay.speed = 0.1
    visit.run(1)
    assert replay.time == pytest.approx(0.1)
    replay.playing = False
    for time, shown in ((replay.duration, False), (LEAD_IN, True), (replay.marks[0] + 0.4, False), (0, True)):
        replay.time = time
        visit.run()
        assert show.stage.shows(visit.balls.things["1"]) == shown
    assert visit.where("1") == pytest.approx(layout.TABLES["pool"].world(*POT["1"], POOL.radius), abs=1e-5)
    replay.close()
    visit.run()
    for name, thing in visit.balls.things.items():
        assert np.allclose(thing.matrix_basis, live[name], atol=1e-5), name


@pytest.mark.parametrize("size", [(1280, 720), (640, 480), (500, 800)])
@pytest.mark.parametrize("table", TABLES)
def test_every_pocket_is_in_the_picture_from_above_and_while_watching(show, table, size):
    show.stage.resize(*size)
    poses = [viewpoints.standing(table, n * math.tau / 40) for n in range(40)]
    for pose in (viewpoints.overhead(table), *poses):
        show.camera.update(Viewpoint(pose, pose, 0), FRAME)
        for pocket in TABLES[table].pockets:
            x, y = show.stage.project(layout.TABLES[table].world(*pocket.centre))
            assert 0 < x < size[0] and 0 < y < size[1], pose
    show.stage.resize(1280, 720)


def test_a_glide_to_the_other_end_keeps_the_table_in_view(show):
    show.camera.begin()
    for angle in (0.0, 3.0):
        for _ in range(60):
            show.camera.update(Viewpoint(angle, viewpoints.standing("pool", angle)), FRAME)
            x, y = show.stage.project(layout.TABLES["pool"].world(0, 0))
            assert 0 < x < show.stage.width and 0 < y < show.stage.height


SPOTS = st.tuples(st.floats(-0.6, 0.6), st.floats(-1.24, 1.24))
AIMS = st.tuples(st.floats(-4, 4), st.floats(0.1, 1), st.floats(-0.7, 0.7), st.floats(-0.7, 0.7))


@settings(max_examples=60, deadline=None, derandomize=True)
@given(SPOTS, AIMS, st.floats(0.07, 0.8), st.floats(-0.04, 0.04))
def test_the_cue_passes_through_no_ball_and_no_rail(show, white, aim, behind, aside):
    sin, cos, site = math.sin(aim[0]), math.cos(aim[0]), layout.TABLES["pool"]
    other = white[0] - behind * sin + aside * cos, white[1] - behind * cos - aside * sin
    held = show.attractions["billiards"].cue
    held.begin()
    held.hold("pool", white, aim, 0.0, [white, other], 5.0)
    assume(held.raised < cue.STEEPEST)
    line = np.array([from_blender(held.thing.matrix_basis @ Vector((0, n / 200, 0))) for n in range(290)])
    assert math.dist(line[0], site.world(*white, POOL.radius)) == pytest.approx(POOL.radius, abs=1e-4)
    assert np.linalg.norm(line - site.world(*other, POOL.radius), axis=1).min() > POOL.radius + 0.005
    beyond = (abs(line[:, ::2] - site.centre) > (POOL.width / 2, POOL.length / 2)).any(axis=1)
    assert (line[beyond, 1] > site.bed + POOL.nose_height + 0.005).all()


@settings(max_examples=60, deadline=None, derandomize=True)
@given(AIMS, st.floats(-0.08, 0.08))
def test_the_guide_lies_where_the_balls_then_go(aim, angle):
    balls, aim = {"cue": (0.0, -0.3), "1": (0.0, 0.1)}, (angle, max(aim[1], 0.3), *aim[2:])
    seen = forecast(POOL, balls, aim)
    shot = simulate(POOL, balls, *strike(POOL, angle, stroke_speed(aim[1]), *aim[2:]))
    assert seen.struck == "1" and math.dist(seen.ghost, balls["1"]) == pytest.approx(2 * POOL.radius)
    moments = [shot.positions_at(shot.duration * (n / 300) ** 3) for n in range(301)]
    for name, path in (("cue", seen.white), ("1", seen.other)):
        real = np.array([moment[name] for moment in moments if name in moment])
        assert np.linalg.norm(real - path[-1], axis=1).min() < 0.03
