"""Crazy Tanks' screens and keys, used as a player uses them."""

import math
import random
from itertools import combinations
from types import SimpleNamespace

import bpy  # noqa: F401 (it brings mathutils)
import numpy as np
import pytest
from playset.addon.games.crazy_tanks import GAME
from playset.addon.games.crazy_tanks.sim.numbers import KINDS, MOVE
from playset.addon.games.crazy_tanks.view import callouts, sights
from playset.addon.games.crazy_tanks.view.director import Director
from playset.addon.games.crazy_tanks.view.texts import TEXTS
from playset.addon.games.crazy_tanks.view.theme import GOLD, MINT, TEAL
from playset.addon.play.hud.hud import Hud
from playset.addon.play.hud.rect import Rect
from playset.addon.play.hud.shapes import Box, Line
from playset.addon.play.rules import Event
from playset.addon.play.session import Session
from playset.addon.play.store import LANGUAGES, Settings
from support.hud import VIEWS, click, layout_faults, tap, text_faults, wait, words

FEW_VIEWS = (480, 360, 1), (640, 480, 1), (480, 800, 1), (1280, 720, 1)


@pytest.fixture(scope="module")
def opened(tmp_path_factory):
    session = Session(GAME, tmp_path_factory.mktemp("slots"))
    while not session.round or session.assets.loading:
        wait(session)
    # The scene has tests of its own, and these need only its camera and its arc.
    show = session.show
    session.show = stand_in = SimpleNamespace(camera=show.camera, island=show.island, arc=show.arc)
    stand_in.begin = stand_in.set_models = stand_in.update = lambda *_: None
    yield session
    session.close()


@pytest.fixture
def session(opened, monkeypatch):
    monkeypatch.setattr("gc.collect", lambda: 0)  # each start's collection would be most of these tests' time
    vars(opened.settings).update(vars(Settings(memory={"crazy_tanks.seed": 7})))
    opened.hud = Hud(opened.view.theme, opened.text, opened.settings, lambda sound: None)
    opened.director, opened.notices = Director(opened), []
    opened.director.go_home()
    opened.show.camera.mode = "trajectory"
    opened.stage.point_camera((0, 160, 240), (0, 0, 0), 40)
    wait(opened)
    return opened


@pytest.fixture
def game(session):
    click(session, "play")
    return session.round.sim


def point(session, name, across=0.5):
    rect = session.hud.widgets[name].rect
    session.point(rect.x + rect.width * across, rect.centre[1])


def press_fire(session, key):
    point(session, "fire")
    while key == "RET" and session.hud.focus != "fire":
        tap(session, "TAB")
    session.key(key, True)


def hold(session, key, seconds):
    session.key(key, True)
    wait(session, seconds)
    session.key(key, False)
    wait(session)


def releases(session):
    return [data["power"] for _, kind, data in session.round.replay().events if kind == "release"]


def aim(game):
    return game.state()["aim.0"]


FIRE_KEYS = pytest.mark.parametrize("key", ["SPACE", "RET", "LEFTMOUSE"])


@FIRE_KEYS
def test_holding_fire_charges_18_points_a_second_and_letting_go_fires_once(session, game, key):
    press_fire(session, key)
    wait(session, 1.0)
    shown = game.charge
    assert game.phase == "charge" and shown == pytest.approx(18, abs=0.2)
    session.key(key, False)
    wait(session, 0.5)
    assert releases(session) == [shown]


@FIRE_KEYS
def test_a_tap_between_two_frames_fires_at_no_power(session, game, key):
    press_fire(session, key)
    session.key(key, False)
    wait(session, 0.2)
    assert releases(session) == [0]


def test_the_charge_holds_at_100(session, game):
    session.key("SPACE", True)
    for _ in range(26):
        session.frame(0.25, 1280, 720)
    assert (game.phase, game.charge, releases(session)) == ("charge", 100, [])


def test_enter_fires_only_from_the_focused_button(session, game):
    hold(session, "RET", 0.2)
    click(session, "power")
    hold(session, "RET", 0.2)
    assert game.phase == "aim" and not releases(session)


@FIRE_KEYS
@pytest.mark.parametrize("cause", ["pause", "focus", "help", "pause with no frame"])
def test_pausing_or_losing_focus_cancels_without_firing(session, game, key, cause):
    press_fire(session, key)
    wait(session, 0.2)
    assert game.phase == "charge"
    session.lose_focus() if cause == "focus" else session.key("H" if cause == "help" else "P", True)
    if cause != "pause with no frame":
        wait(session)
    assert session.screen == "pause"
    session.resume()
    wait(session)
    session.key(key, False)
    wait(session)
    assert (game.phase, game.charge, releases(session)) == ("aim", 0, [])
    hold(session, "SPACE", 0.2)
    assert releases(session) == [pytest.approx(3.6, abs=0.2)]


def test_all_but_the_charge_is_locked_while_charging(session, game):
    def drawn(kind, colour):
        return [shape for shape in session.hud.shapes if type(shape) is kind and shape.colour == colour]

    session.key("SPACE", True)
    wait(session, 0.3)
    before, arc, marks, mint = game.state(), drawn(Line, TEAL), drawn(Line, GOLD), drawn(Box, MINT)
    for key in ("W", "LEFT_ARROW", "UP_ARROW", "E", "R", "T"):
        hold(session, key, 0.05)
    for name in ("azimuth", "power", "face.2", "shell.seismic", "fire"):
        assert (session.hud.widgets[name].kind == "disabled") == (name != "fire")
    assert {key for key, value in game.state().items() if value != before[key]} == {"charge"}
    assert arc and marks and (drawn(Line, TEAL), drawn(Line, GOLD)) == (arc, marks)
    assert drawn(Box, MINT) != mint


def test_the_gold_band_does_not_pull_the_shot_to_the_mark(session, game):
    game.tanks[0].power = 11.0
    hold(session, "SPACE", 0.5)
    assert releases(session) == [pytest.approx(9, abs=0.2)]


@pytest.mark.parametrize(
    ("name", "index", "step"), [("azimuth", 0, -1), ("elevation", 1, 1), ("power", 2, 1)]
)
def test_arrows_on_a_focused_slider_move_only_that_slider(session, game, name, index, step):
    click(session, name)
    expected = list(aim(game))
    for key in ("RIGHT_ARROW", "UP_ARROW", "UP_ARROW", "LEFT_ARROW"):
        hold(session, key, 0.1)
    expected[index] += 2 * (step if name == "power" else math.radians(step))
    assert list(aim(game)) == pytest.approx(expected)


def test_an_arrow_held_on_a_slider_repeats_until_it_is_let_go(session, game):
    click(session, "power")
    before = game.tanks[0].power
    hold(session, "RIGHT_ARROW", 1.0)
    wait(session, 0.3)
    assert 14 <= game.tanks[0].power - before <= 20


def test_sliders_reach_both_ends(session, game):
    for across, ends in ((0.01, (10, 0)), (0.99, (80, 100))):
        for name in ("elevation", "power"):
            point(session, name, across)
            tap(session, "LEFTMOUSE")
        assert (math.degrees(aim(game)[1]), aim(game)[2]) == pytest.approx(ends)


def test_keys_and_pads_aim(session, game):
    azimuth, elevation, power, *_ = aim(game)
    hold(session, "RIGHT_ARROW", 0.2)
    point(session, "pad.aim.up")
    hold(session, "LEFTMOUSE", 0.2)
    for key in "EEQE":
        tap(session, key)
    assert aim(game)[0] < azimuth and aim(game)[1] > elevation and aim(game)[2] == power + 2


@pytest.mark.parametrize(("key", "way"), [("W", (-1, 0)), ("D", (0, -1))])
def test_driving_is_relative_to_the_screen(session, game, key, way):
    session.stage.point_camera((240, 160, 0), (0, 0, 0), 40)
    x, _, z = game.tanks[0].place
    hold(session, key, 1.2)
    moved = np.subtract(game.tanks[0].place[::2], (x, z))
    assert game.move < MOVE and moved @ way > 0.7 * np.hypot(*moved)


def test_shells_and_opponents_are_picked_and_an_empty_shell_is_passed_over(session, game):
    game.tanks[0].ammo["bouncer"] = 0
    click(session, "shell.seismic")
    tap(session, "R")
    click(session, "shell.bouncer")
    before = aim(game)
    click(session, "face.2")
    assert aim(game)[3:] == ("cataclysm", 2) and aim(game)[0] != before[0] and aim(game)[1:3] == before[1:3]
    tap(session, "T")
    assert aim(game)[4] == 1


@pytest.mark.parametrize(("rivals", "stop"), [("ai", (0, 3)), ("person", (1, 2))])
def test_back_to_my_turn_stops_at_the_next_person(session, rivals, stop):
    for name in ("tanks.2", f"rivals.{rivals}", "play"):
        click(session, name)
    game = session.round.sim
    tap(session, "F")
    assert session.speed == 1
    hold(session, "SPACE", 1.5)
    click(session, "skip")
    assert session.speed > 1
    session.key("W", True)
    while session.speed > 1:
        session.frame(0.25, 1280, 720)
    assert (game.active, game.turn, game.phase, game.move) == (*stop, "aim", MOVE)


def test_the_wind_card_pauses_until_it_is_closed(session, game):
    click(session, "wind")
    wait(session)
    assert session.screen == "pause" and "The real shot" in words(session.hud)
    click(session, "close")
    assert session.screen == "play"


def test_the_deck_folds_and_gives_the_camera_its_room(session, game):
    before = session.show.camera.free
    click(session, "fold")
    assert "fire" in session.hud.widgets and "power" not in session.hud.widgets
    assert session.show.camera.free[1] < before[1] - 60


def test_the_title_remembers_its_choices(session):
    for name in ("tanks.2", "skill.hard", "rivals.person", "roll"):
        click(session, name)
    setup = Director(session).first_setup()
    assert setup == session.round.setup and setup["players"] == ["person"] * 2 and setup["seed"] != 7
    assert setup["skill"] == "hard"


def test_blows_close_together_add_up_to_one_number(session, game):
    blow = Event("damage", {"tank": 1, "amount": 12, "point": [0, 0, 0], "cause": "blast", "by": 0})
    game.battle.events += [blow, blow]
    wait(session)
    assert "−24" in words(session.hud)


def test_a_loss_is_announced_before_the_next_turn(session, game):
    game.battle.events.append(Event("out", {"tank": 2, "point": [0, 0, 0], "cause": "water"}))
    game.turn += 1
    wait(session)
    assert "Bolt sank!" in words(session.hud) and "Your turn" not in words(session.hud)
    wait(session, 1.7)
    assert "Your turn" in words(session.hud)


@pytest.mark.parametrize("down", [110, 150, 190])
def test_neither_a_banner_nor_a_notice_covers_a_label(session, game, monkeypatch, down):
    drawn = {callouts._label: [], callouts._banner: []}
    monkeypatch.setattr(session.hud, "stamp", lambda draw, rect, *_: drawn.get(draw, []).append(rect))
    monkeypatch.setattr(session.stage, "project", lambda _: (session.stage.width / 2, down))
    session.tell("sound.on")
    wait(session, 0.1)
    rects = [*drawn[callouts._label][-3:], drawn[callouts._banner][-1], *session.hud.toasts]
    assert len(rects) == 5
    for a, b in combinations(rects, 2):
        assert a.right <= b.x or b.right <= a.x or a.bottom <= b.y or b.bottom <= a.y


def test_a_drag_on_the_island_orbits_and_one_on_the_deck_does_not(session, game, monkeypatch):
    turns, clicks = [], []
    monkeypatch.setattr(session.show.camera, "orbit", lambda *by: turns.append(by))
    monkeypatch.setattr(session.show.camera, "zoom", clicks.append)
    for y in (300, 566):
        session.point(600, y)
        session.key("LEFTMOUSE", True)
        wait(session)
        session.point(640, y)
        wait(session)
        session.key("LEFTMOUSE", False)
        wait(session)
    session.controls.scroll(2)
    wait(session)
    assert (turns, clicks) == ([(40, 0)], [2])


def test_the_model_switch_keeps_the_match_and_the_charge(session, game):
    session.key("SPACE", True)
    click(session, "models.built_in")
    assert not session.assets.use_slots and session.round.sim is game and game.phase == "charge"
    session.use_slot_models(True)


def test_the_fire_button_keeps_the_focus_from_turn_to_turn(session):
    for name in ("rivals.person", "play"):
        click(session, name)
    game = session.round.sim
    press_fire(session, "RET")
    session.key("RET", False)
    while game.turn == 1:
        session.frame(0.25, 1280, 720)
    hold(session, "RET", 0.1)
    assert len(releases(session)) == 2


@pytest.mark.parametrize("seeds", [1, pytest.param(12, marks=pytest.mark.soak)])
def test_a_shot_leaves_only_when_fire_is_let_go_whatever_is_mashed(session, game, seeds):
    keys = ["SPACE", "RET", "LEFTMOUSE", "TAB", "UP_ARROW", "LEFT_ARROW", *"WDQERTCFHP"]
    shots = 0
    for seed in range(seeds):
        session.start(session.director.first_setup() | {"players": ["person"] * 3})
        dice, down, game = random.Random(seed), set(), session.round.sim
        for _ in range(250):
            key, charging = dice.choice(keys), game.phase == "charge"
            point(session, dice.choice(sorted(session.hud.widgets.keys() - {"leave", "home", "again"})))
            down ^= {key}
            session.key(key, key in down)
            if session.screen == "pause" and dice.random() < 0.5:
                session.resume()
            wait(session, 0.05)
            if session.round.sim is not game:  # Enter on a menu's button
                break
            if charging and game.phase == "ready":
                assert key in keys[:3] and key not in down
                shots += 1
    assert shots


def test_a_replay_and_a_film_have_no_gunners_controls(session, game, monkeypatch):
    hold(session, "SPACE", 0.5)
    session.watch(session.round.replay())
    wait(session)
    assert (
        "Replay" in words(session.hud) and "skip" in session.hud.widgets and "fire" not in session.hud.widgets
    )
    monkeypatch.setattr(session, "filming", True)
    wait(session)
    assert not {"skip", "pause"} & session.hud.widgets.keys()
    wait(session, 3.5)
    assert "UNFINISHED" in words(session.hud) and not session.hud.widgets


def test_the_ring_is_centred_on_the_landing_point(session, game):
    points, landing = np.array([(-60, 5, 0), (0, 50, 0), (60, 5, 0.0)]), (60, 5, 0)
    session.hud.shapes = []
    sights.Sights(session.stage).draw(session.hud, points, landing)
    ring = [shape.start for shape in session.hud.shapes[-17:-1]]
    assert tuple(np.mean(ring, axis=0)) == pytest.approx(session.stage.project(landing), abs=0.1)
    assert np.isnan(session.stage.project_all(np.array([(0, 200, 300.0)]))).all()


def test_dashes_are_even_on_the_screen_however_the_points_are_spaced():
    spots = np.array([(x**3, 50.0) for x in range(1, 9)] + [(np.nan, np.nan)])
    rows = sights.dashes(spots, Rect(0, 0, 600, 100), 1.5)
    assert len(rows) == 17
    assert np.diff(rows[:, 0]) == pytest.approx(-sights.PERIOD * 1.5)
    assert rows[:, 0] - rows[:, 2] == pytest.approx(sights.DASH * 1.5)


def test_every_text_has_four_languages():
    assert not list(text_faults(TEXTS))


def screens(session):
    """Shows each in turn."""
    yield "title"
    click(session, "help")
    yield "help"
    click(session, "close")
    click(session, "play")
    game = session.round.sim
    wait(session, 1.7)
    yield "aim"
    click(session, "fold")
    yield "folded"
    click(session, "fold")
    click(session, "wind")
    yield "wind"
    click(session, "close")
    click(session, f"shell.{KINDS[-2]}")
    session.key("SPACE", True)
    yield "charge"
    session.key("SPACE", False)
    yield "fired"
    tap(session, "P")
    yield "pause"
    tap(session, "P")
    game.outcome, game.winner = "won", 0
    wait(session, session.view.linger + 1)
    yield "result"


@pytest.mark.parametrize(
    "views", [FEW_VIEWS, pytest.param(VIEWS, marks=pytest.mark.soak)], ids=["few", "all"]
)
def test_nothing_overlaps_or_is_cut(session, views):
    session.stage.point_camera(
        (0, 900, 0), (0, 2000, 1), 40
    )  # labels go where their tanks are, and are not laid out
    faults = []
    for name in screens(session):
        wait(session, 0.5)
        for session.settings.language in LANGUAGES:
            for view in views:
                session.frame(0.0, *view)
                faults += [
                    f"{name} {session.settings.language} {view}: {f}" for f in layout_faults(session.hud)
                ]
        session.settings.language = "en"
    assert not faults, "\n".join(faults)
