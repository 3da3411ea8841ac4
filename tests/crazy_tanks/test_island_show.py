"""What the camera sees of the artillery game."""

import math

import bpy
import numpy as np
import pytest
from mathutils import Vector
from playset.addon.games.crazy_tanks import GAME
from playset.addon.games.crazy_tanks.sim import ballistics
from playset.addon.games.crazy_tanks.sim.island import Island
from playset.addon.games.crazy_tanks.sim.numbers import FIRE_RADIUS, KINDS, NAMES, PARTS, READY_SECONDS
from playset.addon.games.crazy_tanks.sim.rules import RULES
from playset.addon.games.crazy_tanks.view.camera import CLEARANCE, PITCH, RING_ROOM, Camera, Subject
from playset.addon.games.crazy_tanks.view.sea import mirrored_sky
from playset.addon.games.crazy_tanks.view.show import Show
from playset.addon.play.round import Round
from playset.addon.play.rules import Event, Inputs
from playset.addon.play.stage.space import from_blender, to_blender
from playset.addon.play.store import Settings

FRAME, WIDE, PANELS = 1 / 15, (1280, 720), (90, 190)


@pytest.fixture(scope="module")
def show(stage, assets):
    made = Show(stage, Settings())
    made.set_models(assets.current)
    return made


class Match:
    def __init__(self, show, assets, **setup):
        self.show, self.inputs = show, Inputs()
        setup = {"seed": 1, "players": ["person"] * 3, "wind": [0, 0]} | setup
        self.round = Round(GAME.id, RULES, setup, assets.models, lambda: self.inputs)
        show.stage.resize(*WIDE)
        show.camera.free = PANELS
        show.begin(setup)
        self.run(FRAME)

    def frame(self):
        events = self.round.advance(FRAME)
        self.show.update(self.round.state, events, FRAME, "play")
        return [event.kind for event in events]

    def run(self, seconds, held=(), **values):
        self.inputs = Inputs(frozenset(held), values=values)
        for _ in range(round(seconds / FRAME)):
            self.frame()
        self.inputs = Inputs()

    def shoot(self, kind="he", power=36):
        """The kinds of event in each frame, from the release until the next turn."""
        self.run(FRAME, shell=kind)
        self.inputs = Inputs(frozenset({"fire"}))
        self.round.advance(FRAME)
        while self.round.state["charge"] < power:
            self.round.advance(FRAME)
        self.inputs = Inputs()
        while "turn" not in (kinds := self.frame()):
            yield kinds


@pytest.fixture(scope="module")
def duel(show, assets):
    """A first state, for tests that change it by hand."""
    return Match(show, assets, players=["person"] * 2).round.state


def between_panels(stage, point, panels=PANELS):
    spot = stage.project(point)
    return spot and 0 <= spot[0] <= stage.width and panels[0] <= spot[1] <= stage.height - panels[1]


def above_land_and_sea(stage, island):
    x, y, z = stage.eye
    return y >= max(island.height(x, z), 0) + CLEARANCE - 1e-6


def subject(island, azimuth, elevation=0.8, power=50):
    x, z = island.starts(3)[0]
    y = island.height(x, z)
    arc, _ = ballistics.reference_arc(island, (x, y + 6, z), azimuth, elevation, power)
    return Subject((x, y, z), azimuth, (x, y + 6, z), arc)


@pytest.mark.parametrize(
    ("size", "panels"),
    [(WIDE, PANELS), ((420, 860), (170, 330)), ((2400, 420), (70, 130)), ((600, 600), (0, 300))],
)
def test_the_trajectory_view_fills_the_room_between_the_panels_with_tank_arc_and_ring(stage, size, panels):
    stage.resize(*size)
    island, dice = Island(1), np.random.default_rng(1)
    for elevation, power in [(10, 0), (10, 100), (80, 0), (80, 100), (45, 50), (45, 100)]:
        camera, tank = (
            Camera(stage, Settings()),
            subject(island, dice.uniform(-9, 9), math.radians(elevation), power),
        )
        camera.island, camera.free = island, panels
        for drag in ((0, 0), dice.uniform(-200, 200, 2)):
            camera.orbit(*drag)
            camera.play(tank, [], 10.0)
            rim = [(math.sin(turn), 0, math.cos(turn)) for turn in range(12)]
            points = [
                *tank.arc,
                *(tank.arc[-1] + 0.9 * RING_ROOM * np.array(rim)),
                *(tank.at + 5.5 * np.array(rim)),
                np.add(tank.at, (0, 9, 0)),
            ]
            assert all(between_panels(stage, point, panels) for point in points)
            across, down = np.ptp([stage.project(point) for point in points], axis=0)
            assert max(across / size[0], down / (size[1] - sum(panels))) > 0.55


@pytest.mark.parametrize("mode", PITCH)
def test_no_drag_or_zoom_takes_the_eye_under_ground_or_water(stage, mode):
    stage.resize(*WIDE)
    island, camera, dice = Island(2).copy(), Camera(stage, Settings()), np.random.default_rng(2)
    x, y, z = subject(island, 0).at
    island.dig(x, y, z, 14, 13)
    camera.island, camera.mode, tank = island, mode, subject(island, 0)
    for _ in range(80):
        camera.orbit(dice.uniform(-400, 400), dice.uniform(-300, 100))
        camera.zoom(dice.uniform(-2, 6))
        camera.play(tank, [], 0.1)
        assert above_land_and_sea(stage, island)


def test_a_shot_shows_the_tank_the_muzzle_the_shell_and_the_impact(show, assets):
    match, order = Match(show, assets), []
    for kinds in match.shoot():
        state = match.round.state
        order.append(show.camera.sequence)
        assert above_land_and_sea(show.stage, show.island)
        if "fire" in kinds:
            assert between_panels(show.stage, state["launch"]) and show.stage.shows(show.tanks[0].flash)
            assert math.dist(show.stage.eye, state["launch"]) < 45
        if shell := state.get("shell.0"):
            assert between_panels(show.stage, shell[1:4], (0, PANELS[1]))
        if "blast" in kinds:
            assert between_panels(show.stage, state["crater.0"][:3])
    assert list(dict.fromkeys(order)) == ["tank", "muzzle", "shell", "impact"]
    assert order.count("tank") * FRAME == pytest.approx(READY_SECONDS, abs=1.5 * FRAME)
    assert not show.camera.sequence and not show.shells.flying


@pytest.mark.parametrize(
    "move", [lambda c: c.orbit(3, 0), lambda c: c.zoom(1), lambda c: setattr(c, "mode", "top")]
)
def test_moving_the_camera_ends_the_sequence_until_the_next_shot(stage, move):
    camera, island = Camera(stage, Settings()), Island(1)
    camera.island = island
    camera.released()
    move(camera)
    camera.fired()
    camera.play(subject(island, 0), [(0, 30, 0, 1, 1, 1)], 1.0)
    assert not camera.sequence
    camera.released()
    assert camera.sequence == "tank"


def test_a_fast_forward_keeps_the_chosen_view(stage, monkeypatch):
    camera, island = Camera(stage, Settings()), Island(1)
    camera.island = island
    monkeypatch.setattr(stage, "tempo", 6.0)
    camera.released()
    camera.play(subject(island, 0), [], 0.1)
    assert not camera.sequence


def test_the_arc_follows_the_aim_but_neither_wind_nor_charge(show, duel):
    def landing(**changes):
        show.update(duel | changes, [], FRAME, "play")
        return show.arc[1]

    calm = landing()
    assert landing(**{"aim.0": (duel["aim.0"][0] + 0.1, *duel["aim.0"][1:])}) != calm
    assert landing(wind=(9.0, 0.0), phase="charge", charge=80.0) == calm


@pytest.mark.parametrize("index", range(len(NAMES)))
def test_on_a_slope_the_drawn_muzzle_is_where_the_shell_starts(show, assets, duel, index):
    state = duel | {"tank.2": duel["tank.1"], "aim.2": duel["aim.1"]}
    pose, aim = (3.0, 20.0, -4.0, 2.2, 0.36, 0.8, -0.48, 100, 1, 0), (-7.0, 1.1, *state["aim.0"][2:])
    show.update(state | {f"tank.{index}": pose, f"aim.{index}": aim}, [], FRAME, "play")
    body, cannon = (thing.matrix_basis for thing in show.tanks[index].whole)
    socket = to_blender(ballistics.muzzle_socket(assets.models, index))
    assert from_blender(cannon @ socket) == pytest.approx(
        ballistics.muzzle(pose, aim, assets.models, index), abs=1e-3
    )
    assert from_blender(cannon.to_3x3() @ Vector((1, 0, 0))) == pytest.approx(
        ballistics.direction(*aim[:2]), abs=1e-4
    )
    assert from_blender(body.to_3x3() @ Vector((0, 0, 1))) == pytest.approx(pose[4:7], abs=1e-4)


def test_a_wreck_is_charred_a_drowned_tank_sinks_and_a_duel_has_two(show, assets):
    state, shows = Match(show, assets, players=["person"] * 2).round.state, show.stage.shows
    out = {key: (*state[key][:7], 0, 0, 0) for key in ("tank.0", "tank.1")}
    events = [
        Event("out", {"tank": n, "point": [0, 0, 0], "cause": cause})
        for n, cause in enumerate(("blast", "water"))
    ]
    show.update(state | out, events, 2.0, "play")
    burnt, drowned, absent = show.tanks
    assert all(map(shows, burnt.wreck)) and not any(map(shows, (*burnt.whole, *absent.whole, *absent.wreck)))
    assert drowned.whole[0].matrix_basis.translation.z < state["tank.1"][1] - 1


def test_the_camera_stays_with_a_sunken_tanks_lifebelt_into_the_next_turn(show, assets):
    state = Match(show, assets, players=["person"] * 2).round.state
    state = state | {"tank.1": (*state["tank.1"][:7], 0, 0, 0)}
    out = Event("out", {"tank": 1, "point": state["tank.1"][:3], "cause": "water"})
    show.camera.sequence = "impact"
    show.update(state, [out, Event("turn", {})], 1.5, "play")
    assert show.camera.sequence == "loss" and show.stage.shows(show.tanks[1].buoy)
    assert math.dist(show.stage.viewpoint[1], state["tank.1"][:3]) < 15
    show.update(state, [], 1.0, "play")
    assert not show.camera.sequence


def test_tracks_roll_only_while_their_tank_drives(show, assets):
    match = Match(show, assets)
    show.camera.mode = "tank"
    match.run(1.0)
    keys = [tank.puppet.objects["tracks"].data.shape_keys.key_blocks[1] for tank in show.tanks]
    before = [key.value for key in keys]
    match.run(0.4, move=(1.0, 0.0))
    assert [key.value != was for key, was in zip(keys, before, strict=True)] == [True, False, False]


def test_fragments_stay_above_the_ground(show, assets):
    match = Match(show, assets)
    show.blasts.fragments(show.tanks[0].at, 12, ("#ffffff",), 0.5)
    match.run(0.9)
    chunks = show.blasts.effects.chunks
    x, y, z = chunks._at[chunks._age < chunks._life].T
    assert len(y) and (y >= show.island.heights_at(x, z)).all()


def test_flames_mark_the_zone_on_dry_land_and_go_with_it(show, duel):
    state = duel
    x, _, z = state["tank.0"][:3]
    show.update(
        state | {"fire.0": (x, z, FIRE_RADIUS, 6), "fire.1": (400.0, 0.0, FIRE_RADIUS, 6)}, [], 1.0, "play"
    )
    assert sorted(show.fires.sizes.any(axis=1))[-2:] == [False, True]
    show.update(state, [], 1.0, "play")
    assert not show.fires.sizes.any()


def test_wisps_drift_with_the_wind_and_a_calm_has_none(show, duel):
    def blow(wind, frames):
        for _ in range(frames):
            show.update(duel | {"wind": wind}, [], FRAME, "play")
        return np.array([from_blender(thing.matrix_basis.translation) for thing in show.wind.things])

    x, _, z = np.median(-blow((6.0, -3.0), 36) + blow((6.0, -3.0), 1), axis=0)
    assert x > 0 and z == pytest.approx(-x / 2, rel=0.2)
    blow((0.0, 0.0), 36)
    assert not any(map(show.stage.shows, show.wind.things))


@pytest.mark.parametrize(
    "kind", [pytest.param(kind, marks=[] if kind == "cluster" else pytest.mark.soak) for kind in KINDS]
)
def test_every_shell_is_drawn_and_no_object_is_made_in_play(show, assets, kind):
    match = Match(show, assets)
    objects = len(bpy.data.objects)
    most = max(
        sum(show.stage.shows(shell.thing) for shell in show.shells.flying.values()) for _ in match.shoot(kind)
    )
    assert most == (PARTS if kind == "cluster" else 1) and len(bpy.data.objects) == objects
    assert np.array_equal(show.island.heights, match.round.sim.island.heights)


def test_a_swap_of_models_leaves_tanks_and_camera_on_the_same_dug_island(show, assets):
    state = Match(show, assets).round.state | {"crater.0": (0.0, 10.0, 0.0, 14.0, 13.0)}
    show.update(state, [], 1.0, "play")
    heights, hull = show.island.heights.copy(), show.tanks[0].whole[0].matrix_basis.copy()
    show.set_models(assets.current)
    show.update(state, [], FRAME, "play")
    assert show.camera.island is show.island and np.array_equal(show.island.heights, heights)
    assert show.tanks[0].whole[0].matrix_basis == hull


def test_the_mirrored_sky_has_no_face_without_area_to_spoil_its_shading():
    mirror = mirrored_sky()
    a, b, c = mirror.attributes["POSITION"][mirror.triangles].transpose(1, 0, 2)
    assert np.linalg.norm(np.cross(b - a, c - a), axis=1).min() > 0
