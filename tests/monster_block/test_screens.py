"""Monster Block's screens, used as a player uses them."""

import math
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import parse_qsl, urlsplit

import bpy  # noqa: F401 (it brings mathutils)
import pytest
from playset.addon.games.monster_block import GAME
from playset.addon.games.monster_block.sim.challenge import todays_block
from playset.addon.games.monster_block.view import shots
from playset.addon.games.monster_block.view.director import Director
from playset.addon.games.monster_block.view.feedback import Feedback
from playset.addon.play.desk import Desk
from playset.addon.play.hud.hud import Hud
from playset.addon.play.rules import Event, Inputs
from playset.addon.play.session import Session
from playset.addon.play.store import Settings
from support.hud import click, faults_everywhere, tap, wait, words


@pytest.fixture(scope="module")
def opened(tmp_path_factory):
    session = Session(GAME, tmp_path_factory.mktemp("slots"))
    while not session.round or session.assets.loading:
        wait(session)
    # The scene has tests of its own, and these need only its camera.
    session.stage.point_camera(shots.EYE, shots.TARGET, 38)
    session.show = SimpleNamespace(
        begin=lambda setup: None,
        update=lambda *_: None,
        set_models=lambda _: None,
        markers=session.show.markers,
    )
    yield session
    session.close()


@pytest.fixture
def session(opened):
    """On the home screen. `done` lists what it asked of the desk."""
    done = opened.done = []
    opened.clipboard = ""
    opened.desk = Desk(
        copy=done.append,
        paste=lambda: opened.clipboard,
        open_url=done.append,
        open_folder=done.append,
        fill_slot=done.append,
        open_replay=lambda: done.append("replay"),
    )
    vars(opened.settings).update(vars(Settings()))
    opened.hud = Hud(opened.view.theme, opened.text, opened.settings, lambda sound: None)
    opened.director, opened.notices, opened.best = Director(opened), [], 0
    opened.leaving = opened.filming = False
    opened.sharing.last = None
    opened.director.go_home()
    wait(opened, 0.6)
    return opened


def go(session, screen):
    if screen != "title":
        click(session, "play")
    if screen == "pause":
        tap(session, "ESC")
    if screen == "result":
        session.round.last_step = session.round.steps + 1
        wait(session, session.view.linger + 0.1)
    wait(session, 1.2)
    assert session.screen == screen


def notes(session, kind):
    return [data for _, name, data in session.round.replay().events if name == f"player.{kind}"]


def test_home_fits(session):
    assert faults_everywhere(session) == []
    session.director.block, session.director.beat, session.best = 99_999, 123_456, 123_456
    assert faults_everywhere(session) == []


@pytest.mark.parametrize("name", ["settings", "create"])
def test_dialogs_fit(session, name):
    click(session, name)
    wait(session, 0.5)
    assert session.hud.dialog == name
    assert faults_everywhere(session) == []


@pytest.mark.parametrize("pad", [False, True])
def test_play_fits(session, pad):
    session.settings.pad, session.director.beat = pad, 123_456
    go(session, "play")
    if pad:
        click(session, "pad.claw")
    assert faults_everywhere(session) == []
    tap(session, "R")
    wait(session, 1.5)  # until its points have popped up and gone
    tap(session, "R")
    wait(session, 0.4)
    assert any(line.startswith("Stomp is back in") for line in words(session.hud))
    assert faults_everywhere(session) == []


def test_the_longest_figures_fit_in_play(session, monkeypatch):
    session.director.play("bot")
    session.round.state |= {
        "score": 123_456,
        "combo": 16,
        "multiplier": 5,
        "combo_left": 2.0,
        "health": (0,) * 16,
    }
    monkeypatch.setattr(session.round, "advance", lambda *_: [])
    wait(session, 2)
    assert {"123,456", "16/16", "×5", "Combo 16", "Watching the bot"} <= set(words(session.hud))
    assert faults_everywhere(session) == []


def test_pause_fits_with_create_above_resume(session):
    go(session, "pause")
    assert session.hud.widgets["create"].rect.bottom < session.hud.widgets["resume"].rect.y
    assert faults_everywhere(session) == []


@pytest.mark.parametrize("rank", range(6))
def test_results_fit(session, monkeypatch, rank):
    session.director.beat = (None, None, None, None, 5, 999_999)[rank]
    go(session, "result")
    summary = {"score": 123_456, "down": 16, "best_combo": 16, "bonus": 4500, "title": f"title.{rank}"}
    monkeypatch.setattr(session.round.sim, "summary", lambda: summary)
    monkeypatch.setattr(type(session.sharing), "progress", 1.0 if rank % 2 else None)
    session.best, session.new_best, session.player = 234_567, rank == 1, "bot" if rank == 2 else "person"
    session.sharing.last = Path("card.png")
    assert faults_everywhere(session) == []
    assert "123,456" in words(session.hud)


def test_play_and_create_weigh_the_same_and_leave_room_for_the_monster(session):
    play, create = (session.hud.widgets[name].rect for name in ("play", "create"))
    assert play[1:] == create[1:]
    assert create.right <= 0.4 * session.hud.area.width


def test_the_chosen_monster_plays_and_is_remembered(session):
    click(session, "bolt")
    assert session.round.setup == {"seed": todays_block(), "monster": "bolt"}
    tap(session, "RET")
    assert (session.screen, session.round.setup["monster"]) == ("play", "bolt")
    assert notes(session, "monster")[-1] == {"monster": "bolt"}
    assert Director(session).monster == "bolt"
    session.settings.memory["monster_block.monster"] = ["nobody"]
    assert Director(session).monster == "munch"


@pytest.mark.parametrize(
    ("screen", "clicks", "placement"),
    [
        ("title", ["header_logo"], "header_logo"),
        ("title", ["footer_logo"], "footer_logo"),
        ("title", ["create", "tripo"], "hero_create"),
        ("pause", ["create", "tripo"], "pause_create"),
        ("result", ["create", "tripo"], "result_create"),
    ],
)
def test_links_open_only_on_a_click_and_say_where_it_was(session, screen, clicks, placement):
    go(session, screen)
    for name in clicks:
        assert session.done == []
        click(session, name)
    [link] = map(urlsplit, session.done)
    assert link[:3] == ("https", "www.tripo3d.ai", "/")
    assert dict(parse_qsl(link.query)) == {
        "utm_source": "monster_block",
        "utm_medium": "referral",
        "utm_campaign": "monster_block_game",
        "utm_content": placement,
    }


def test_your_own_model_goes_to_the_chosen_monsters_slot(session):
    for name in ("bongo", "create", "own"):
        click(session, name)
    assert session.done == ["bongo"]


def test_a_challenge_is_pasted_retried_and_copied(session):
    click(session, "paste")
    assert [notice.key for notice in session.notices] == ["challenge.missing"]
    session.clipboard = "try this: block=77&beat=4500"
    click(session, "paste")
    go(session, "result")
    click(session, "challenge")
    assert session.done == ["block=77&beat=0"]
    assert notes(session, "share") == [{"what": "challenge"}]
    tap(session, "RET")
    assert (session.screen, session.round.setup) == ("play", {"seed": 77, "monster": "munch", "beat": 4500})
    session.director.go_home()
    click(session, "another")
    assert "beat" not in session.round.setup


@pytest.mark.parametrize(
    ("key", "way"), [("W", (0, -1)), ("LEFT_ARROW", (-1, 0)), ("S", (0, 1)), ("D", (1, 0))]
)
def test_keys_move_the_monster_as_seen_on_screen(session, key, way):
    go(session, "play")
    session.key(key, True)
    x, z = session.director.inputs(session.controls.take()).values["move"]
    (x0, y0), (x1, y1) = session.stage.project((0, 0.4, 0)), session.stage.project((x, 0.4, z))
    length = math.hypot(x1 - x0, y1 - y0)
    assert ((x1 - x0) / length, (y1 - y0) / length) == pytest.approx(way, abs=0.01)


def test_a_diagonal_is_no_faster_and_first_actions_are_noted_once(session):
    go(session, "play")
    for _ in range(2):
        inputs = session.director.inputs(Inputs(frozenset({"up", "left", "claw"})))
    assert math.hypot(*inputs.values["move"]) == pytest.approx(1, abs=0.002)
    assert notes(session, "first_action") == [{"action": "claw"}, {"action": "move"}]


def test_one_pointer_can_claw_and_steer(session):
    session.settings.pad = True
    go(session, "play")
    click(session, "pad.claw")
    start, stick = session.round.state["monster"], session.hud.widgets["stick"].rect
    session.point(stick.right - 5, stick.centre[1])
    session.key("LEFTMOUSE", True)
    wait(session, 1)
    assert session.round.state["claw"][0] >= 3
    assert session.round.state["monster"][0] > start[0] + 0.5


def test_a_round_is_watched_again_and_then_played(session):
    go(session, "result")
    click(session, "replay.watch")
    assert "Replay" in words(session.hud) and "pad.claw" not in session.hud.widgets
    wait(session, 3)
    assert session.screen == "result" and "Your turn" in words(session.hud)
    tap(session, "RET")
    assert (session.screen, session.player) == ("play", "person")


def test_a_film_has_the_figures_and_no_buttons(session):
    go(session, "play")
    session.filming = True
    wait(session)
    assert not session.hud.widgets
    assert "Score" in words(session.hud) and "Hold to claw" not in words(session.hud)


def test_points_pop_up_and_go(session):
    feedback, state = Feedback(1), session.round.state
    events = [Event("demolish", {"point": [0, 3, 0], "points": 1365})]
    for seconds, shown in ((0.0, True), (0.5, True), (1.0, False)):
        feedback.take(state, events, seconds)
        session.hud.begin("play", 1280, 720, 1, 0)
        feedback.draw(session, state)
        assert ("+1,365" in words(session.hud)) == shown
        events = []
