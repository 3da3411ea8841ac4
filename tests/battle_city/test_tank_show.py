"""What the camera sees of the tank game."""

import math
import shutil

import bpy
import numpy as np
import pytest
from playset.addon.core.measure import standing
from playset.addon.core.pose import Surface
from playset.addon.games.battle_city import GAME
from playset.addon.games.battle_city.sim.numbers import AHEAD, FROZEN, HIDDEN, NORTH, RETURN_SECONDS, SHIELDED
from playset.addon.games.battle_city.sim.rules import RULES
from playset.addon.games.battle_city.view.bodies import TRACKS
from playset.addon.games.battle_city.view.camera import Camera
from playset.addon.games.battle_city.view.show import Show
from playset.addon.play.assets import Assets
from playset.addon.play.round import Round
from playset.addon.play.rules import Inputs
from playset.addon.play.stage.space import from_blender
from playset.addon.play.store import Settings

FRAME = 1 / 30
WIDE, NARROW = (1280, 720), (420, 800)


@pytest.fixture(scope="module")
def settings():
    return Settings()


@pytest.fixture(scope="module")
def show(stage, settings, assets):
    made = Show(stage, settings)
    made.set_models(assets.current)
    return made


def begin(show, assets, source=None, **setup):
    show.stage.resize(*WIDE)
    played = Round(GAME.id, RULES, RULES.setup(3) | {"players": 1} | setup, assets.models, source)
    show.begin(played.setup)
    return played


def play(show, played, seconds):
    for _ in range(round(seconds / FRAME)):
        if played.over:
            return
        events = played.advance(FRAME)
        show.update(played.state, events, FRAME, "play")
        yield played.state, events


def hold(show, state, seconds=0.6, screen="play"):
    for _ in range(round(seconds / FRAME)):
        show.update(state, [], FRAME, screen)


def rows(state, group):
    return {key: row for key, row in state.items() if key.startswith(f"{group}.")}


def place(thing):
    return from_blender(thing.matrix_basis.translation)


def facing(thing):
    x, _, z = from_blender(-thing.matrix_basis.col[1].xyz.normalized())
    return x, z


@pytest.mark.parametrize("seconds", [25, pytest.param(600, marks=pytest.mark.soak)])
def test_the_picture_agrees_with_the_state_and_makes_nothing_mid_round(show, assets, seconds):
    played, kinds, blocks = begin(show, assets, players=2), set(), len(bpy.data.objects)
    for state, events in play(show, played, seconds):
        kinds |= {event.kind for event in events}
        assert show.tanks.live.keys() == rows(state, "tank").keys()
        for key, (_, x, z, direction, _, _, flags) in rows(state, "tank").items():
            tank = show.tanks.live[key]
            if show.stage.shows(tank.hull):
                assert place(tank.hull)[::2] == pytest.approx((x, z), abs=1e-4)
                assert facing(tank.hull) == pytest.approx(AHEAD[direction], abs=0.05)
            else:
                assert flags & HIDDEN
        for key, (x, y, z, *_) in rows(state, "shot").items():
            assert place(show.shots.flying[key][0]) == pytest.approx((x, y, z), abs=1e-4)
        for key, (kind, x, z, _) in rows(state, "pickup").items():
            model = show.pickups.lying[key].model
            assert model.instance_collection.name == f"pickup-{kind}"
            assert place(model)[::2] == pytest.approx((x, z), abs=1e-4)
    assert kinds >= {"arrive", "fire", "brick", "destroy"}
    assert len(bpy.data.objects) == blocks


def test_tracks_run_while_the_tank_drives_and_only_then(show, assets):
    for values, places in ({"move.1": NORTH}, 2), ({}, 1):
        played, seen = begin(show, assets, lambda values=values: Inputs(values=values)), set()
        for _ in play(show, played, 0.4):
            (tank,) = show.tanks.live.values()
            seen.add(round(facing(tank.parts[TRACKS])[1]))
        assert len(seen) == places and tank.body.parts[TRACKS].objects


def test_armour_cover_frost_shields_and_stars_show(show, assets):
    state, shows = begin(show, assets).state, show.stage.shows
    for health in (4, 3, 2, 1):
        hold(show, state | {"tank.90": ("heavy", 5.0, 5.0, 0, health, 0, FROZEN)})
        heavy = show.tanks.live["tank.90"]
        assert heavy.body.plated and sum(map(shows, heavy.plates)) == health
    assert shows(heavy.badges["frost"].thing) and not heavy.badges["balloon"].thing
    covered = {
        "tank.90": ("heavy", 5.0, 5.0, 0, 1, 0, FROZEN | HIDDEN),
        "tank.91": ("player2", 9.0, 5.0, 0, 1, 2, SHIELDED | HIDDEN),
    }
    hold(show, state | covered)
    assert not shows(heavy.hull) and not any(badge.thing for badge in heavy.badges.values())
    player = show.tanks.live["tank.91"]
    assert shows(player.hull)
    assert {name for name, badge in player.badges.items() if badge.thing} == {
        "player2",
        "shield",
        "rank2",
    }


@pytest.mark.parametrize("size", [WIDE, NARROW])
def test_a_friend_who_comes_back_is_in_frame_from_the_start(show, assets, size):
    state = {key: value for key, value in begin(show, assets).state.items() if not key.startswith("tank.")}
    show.stage.resize(*size)
    state |= {"tank.90": ("player1", 1.0, 1.0, 0, 1, 0, 0)}
    hold(show, state | {"tank.91": ("player2", 3.0, 1.0, 0, 1, 0, 0)}, 2)
    hold(show, state, RETURN_SECONDS)
    assert in_frame(show.stage, 1, 1) and in_frame(show.stage, 17, 25)


def test_reduced_motion_keeps_the_camera_and_the_tanks_steady(show, assets, settings, monkeypatch):
    monkeypatch.setattr(settings, "reduced_motion", True)
    played = begin(show, assets, lambda: Inputs(frozenset({"fire.1"})))
    hold(show, played.state, 5)
    eye, fired = show.stage.eye, 0
    for _, events in play(show, played, 3):
        fired += sum(event.kind == "fire" for event in events)
        assert show.stage.eye == eye and not show.blasts.effects.chunks.alive
        assert all(tank.y == 0 for tank in show.tanks.live.values())
    assert fired and len(show.tanks.live) > 1


def test_an_artists_tank_swaps_in_place_faces_forwards_and_fires_from_its_barrel(
    show, assets, shared, tmp_path
):
    (tmp_path / GAME.id).mkdir()
    shutil.copy(shared / "models/tank.fbx", tmp_path / GAME.id / "player.fbx")
    own, held = Assets(GAME, tmp_path).wait(), set()
    played = begin(show, assets, lambda: Inputs(frozenset(held)))
    list(play(show, played, 1.2))
    (tank,) = (tank for tank in show.tanks.live.values() if tank.is_player)
    before, built_in = {thing: thing.matrix_basis.copy() for thing in show.stage.rigid.objects}, tank.body
    show.set_models(own.current)
    played.swap(own.models)
    assert tank.body is not built_in
    assert all(thing.matrix_basis == matrix for thing, matrix in before.items())

    held.add("fire.1")
    next(None for _, events in play(show, played, 1) if any(event.kind == "fire" for event in events))
    # The barrel's end is the model's foremost point, and the tank faces north.
    points = standing(Surface(show.stage.library.model(own.current["player"])))
    tip = points[points[:, 2] > points[:, 2].max() - 0.02].mean(axis=0)
    assert tip[1] > 0.3 and np.ptp(points[points[:, 2] > tip[2] - 0.05, 0]) < 0.3
    assert place(tank.badges["flash"].thing) == pytest.approx(
        (tank.x - tip[0], tip[1], tank.z - tip[2]), abs=0.05
    )
    assert facing(tank.badges["flash"].thing) == pytest.approx(AHEAD[NORTH], abs=1e-4)
    assert [row[1] for row in rows(played.state, "shot").values()] == pytest.approx([tip[1]], abs=0.05)
    show.set_models(assets.current)


@pytest.mark.parametrize(("size", "free"), [(WIDE, (0.4, 0, 1, 1)), (NARROW, (0, 0.25, 1, 0.75))])
def test_the_title_turns_the_tank_clear_of_the_menu(show, assets, size, free):
    state = begin(show, assets).state
    show.stage.resize(*size)
    hold(show, state, 3, "title")
    (tank,) = show.tanks.live.values()
    corners = [(tank.x + x, y, tank.z + z) for x in (-1, 1) for y in (0, tank.body.height) for z in (-1, 1)]
    shares = np.array([show.stage.project(corner) for corner in corners]) / size
    assert (shares > free[:2]).all() and (shares < free[2:]).all() and np.ptp(shares[:, 0]) > 0.3
    was = facing(tank.hull)
    hold(show, state, 1, "title")
    assert 0.2 < math.dist(was, facing(tank.hull)) < 0.8


def settle(camera, players, seconds=5):
    for _ in range(round(seconds / FRAME)):
        camera.follow(players, FRAME)


def in_frame(stage, x, z):
    across, down = stage.project((x, 0.5, z))
    return 0 < across < stage.width and 0 < down < stage.height


def test_the_chase_camera_keeps_its_figures_looks_ahead_and_never_turns_by_itself(stage):
    stage.resize(*WIDE)
    camera = Camera(stage, Settings())
    for direction, (x, z) in enumerate(AHEAD):
        for _ in range(150):
            camera.follow([(13.0, 13.0, direction)], FRAME)
            assert stage.axes[2] == pytest.approx((0, -math.sin(0.43), -math.cos(0.43)))
        target = np.add(stage.eye, np.multiply(stage.axes[2], 13))
        assert target == pytest.approx((13 + 2.2 * x, 0.6, 13 + 2.2 * z), abs=0.01)
    assert math.degrees(stage.camera.data.angle_y) == pytest.approx(60, abs=0.01)
    camera.orbit(-math.pi / 2 / 0.006, 0)
    camera.zoom(3)
    settle(camera, [(13.0, 13.0, NORTH)])
    assert camera.yaw == pytest.approx(math.pi / 2) and 19 < stage.eye[0] < 23


@pytest.mark.parametrize("size", [WIDE, NARROW])
@pytest.mark.parametrize("drag", [0, 130, 400])
def test_both_players_stay_in_frame_and_the_tactical_view_has_the_whole_field(stage, size, drag):
    stage.resize(*size)
    camera = Camera(stage, Settings())
    camera.orbit(drag, 0)
    camera.zoom(10)
    for step in range(150):  # apart at a boosted speed
        far = min(6.3 * step * FRAME, 12.0)
        players = [(13 - far, 13 - far, 2), (13 + far, 13 + far, 0)]
        camera.follow(players, FRAME)
        assert all(in_frame(stage, x, z) for x, z, _ in players)
    camera.toggle()
    settle(camera, players[:1])
    assert all(in_frame(stage, x, z) for x in (0, 26) for z in (0, 26))
