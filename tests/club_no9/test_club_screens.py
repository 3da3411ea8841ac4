"""Club No.9's screens and keys, used as a player uses them."""

import math
import random
from dataclasses import replace
from types import SimpleNamespace

import bpy  # noqa: F401 (it brings mathutils)
import pytest
from playset.addon.games.club_no9 import GAME
from playset.addon.games.club_no9.sim.lessons import LESSONS
from playset.addon.games.club_no9.sim.physics import POOL
from playset.addon.games.club_no9.sim.referee import BADGES
from playset.addon.games.club_no9.view import view
from playset.addon.games.club_no9.view.director import Director
from playset.addon.games.club_no9.view.screens.activity import FINE
from playset.addon.games.club_no9.view.screens.calls import Call
from playset.addon.games.club_no9.view.screens.cueing import AIM
from playset.addon.games.club_no9.view.texts import TEXTS
from playset.addon.play.assets import Assets
from playset.addon.play.session import Session
from playset.addon.play.store import LANGUAGES, Settings
from support.hud import VIEWS, click, layout_faults, tap, text_faults, wait, words

FEW_VIEWS = (480, 360, 1), (640, 480, 1), (1280, 720, 1)
ODD_CREDIT = {"kind": "file", "file": "cue.glb", "author": "{name} <b>%s", "licence": "CC-BY-4.0"}


class NoScene:
    """The scene has tests of its own. These need only its options, and a replay of each stroke."""

    def __init__(self, stage, settings):
        self.options = SimpleNamespace(guide=True, close_ups=True)
        self.replay = replay = SimpleNamespace(shots=[], duration=4.0, marks=[1.0], speed=1.0, passed=[])
        replay.open = lambda index: vars(replay).update(
            index=index % len(replay.shots), is_open=True, time=0.0, playing=True
        )
        replay.close = lambda: vars(replay).update(index=None, is_open=False)
        self.attractions = {"whisky": SimpleNamespace(line_end=(0, 0, 0))}
        stage.point_camera((0, 5, 0), (0, 9, -1), 40)  # signs go where their tables are, and are not laid out

    def set_models(self, assets):
        pass

    def begin(self, setup):
        self.replay.shots.clear()

    def update(self, state, events, seconds, screen):
        self.replay.shots += [event for event in events if event.kind == "strike"]


@pytest.fixture(scope="module")
def assets(tmp_path_factory):
    """Loaded once for all these sessions, with an artist's credits on the cue."""
    loaded = Assets(GAME, tmp_path_factory.mktemp("slots"), blends=False).wait()
    loaded.built_in = {"cue": None} | loaded.built_in  # on the credits' first page
    loaded.own = {"cue": replace(loaded.built_in["cue"], origin=ODD_CREDIT)}
    return loaded


@pytest.fixture
def session(monkeypatch, tmp_path, assets):
    monkeypatch.setattr("gc.collect", lambda: 0)  # each start's collection would be most of these tests' time
    monkeypatch.setattr("playset.addon.play.session.Assets", lambda *_, **__: assets)
    monkeypatch.setattr(view, "VIEW", replace(view.VIEW, show=NoScene))
    session = Session(GAME, tmp_path, settings=Settings(language="en"))
    wait(session)
    yield session
    session.close()


def at_table(session, **setup):
    session.start({"seed": 1, "table": "pool", "opponent": "friend", "mode": "match", "walk": False} | setup)
    wait(session)
    return session.round.sim.tables[session.round.setup["table"]]


def lay_out(session, table, angle=0.0, **frame):
    table._take(replace(table.frame, opening=False, in_hand="", **frame))
    table.cue.turn(angle)
    wait(session, 0.2)


def shoot(session):
    tap(session, "SPACE")
    while session.round.state["doing"] == "roll":
        session.frame(0.25, 1280, 720)


def pot(session, table, name, others, **frame):
    """Straight into a middle pocket."""
    x = POOL.width / 2
    lay_out(
        session, table, math.pi / 2, balls={"cue": (x - 0.6, 0.0), name: (x - 0.1, 0.0), **others}, **frame
    )
    table.cue.power, table.cue.top = 0.4, -0.6
    shoot(session)


def hold(session, key, seconds):
    session.key(key, True)
    wait(session, seconds)
    session.key(key, False)
    wait(session)


def test_every_text_has_four_languages_and_every_badge_and_exercise_a_text():
    assert not list(text_faults(TEXTS))
    tasks = {f"task.{step.key}" for lesson in LESSONS for step in lesson.steps}
    assert len(tasks) == 16 and tasks | {f"badge.{name}" for name in BADGES} <= TEXTS.keys()


def test_the_title_starts_what_was_chosen_and_remembers_it(session):
    for name in ("table.snooker", "level.3", "play"):
        click(session, name)
    setup = session.round.setup
    assert (setup["table"], setup["opponent"], setup["level"], setup["walk"]) == ("snooker", "bot", 3, True)
    assert session.controls.grab and not session.hud.widgets  # the hidden cursor has nothing to press
    assert Director(session).choices["level"] == 3
    session.settings.memory |= {"club_no9.level": True, "club_no9.table": ["pool"]}
    assert (Director(session).choices["level"], Director(session).choices["table"]) == (1, "pool")


def test_the_mouse_turns_the_head_and_a_prompt_leads_to_the_table(session):
    click(session, "play")
    yaw = session.round.state["you"][2]
    session.controls.move(-220, 0)
    wait(session)
    assert session.round.state["you"][2] > yaw + 0.4  # to the left
    hold(session, "W", 0.8)
    assert "Play 8-ball" in words(session.hud)
    tap(session, "E")
    assert "Move to aim" in words(session.hud)


def test_no_movement_of_the_mouse_is_lost_and_shift_makes_it_fine(session):
    cue = at_table(session).cue
    start = cue.angle
    for _ in range(20):
        session.controls.move(5, 0)
        session.frame(0.011, 1280, 720)
    wait(session, 0.3)
    assert cue.angle - start == pytest.approx(100 * AIM, abs=1e-5)
    session.key("LEFT_SHIFT", True)
    session.controls.move(-1, 0)
    wait(session, 0.3)
    assert cue.angle - start == pytest.approx((100 - FINE) * AIM, abs=1e-5)
    hold(session, "LEFT_ARROW", 0.5)
    assert 0 < start + (100 - FINE) * AIM - cue.angle < math.radians(1)


def test_charging_the_wheel_and_spin_show_on_the_gauges(session):
    cue = at_table(session).cue
    hold(session, "LEFTMOUSE", 0.5)
    charged = cue.power
    session.controls.scroll(3)
    hold(session, "S", 0.4)
    assert 0.2 < charged < 0.35 and cue.power == pytest.approx(charged + 0.03)
    assert {f"{round(cue.power * 100)}%", "Back"} <= set(words(session.hud))


def test_a_foul_is_explained_and_the_ball_in_hand_follows_the_mouse(session):
    table = at_table(session)
    lay_out(session, table, balls={"cue": (0.0, 0.0), "1": (0.4, -1.0), "8": (-0.4, -1.0)})
    table.cue.power = 0.1
    shoot(session)
    wait(session)
    assert {"Foul · ball in hand: Player 2", "The cue ball touched no ball."} <= set(words(session.hud))
    x, y = table.frame.balls["cue"]
    session.controls.move(50, 100)
    wait(session)
    assert table.frame.balls["cue"] == pytest.approx((x + 0.11, y - 0.22), abs=1e-3)
    power = table.cue.power
    hold(session, "LEFTMOUSE", 0.2)
    assert (table.doing, table.cue.power) == ("aim", power)  # the click that puts it down does not charge


@pytest.mark.parametrize("answer", ["again", "RET", "T", "Q"])
def test_a_won_frame_gives_the_cursor_back_and_offers_another(session, answer):
    table = at_table(session, opponent="bot")
    pot(session, table, "8", {"9": (0.0, 1.0)}, groups=("solids", "stripes"))
    wait(session, 2.2)
    assert "YOU WIN" in words(session.hud) and not session.controls.grab
    assert Director(session).has("badge.winner") and not Director(session).has("badge.century")
    (click if answer == "again" else tap)(session, answer)
    wait(session)
    assert session.controls.grab and not session.hud.widgets
    assert session.round.state["doing"] == "walk" if answer == "Q" else len(table.frame.balls) == 16


def test_the_timeline_scrubs_and_changes_speed_while_the_cue_stays_still(session):
    table, replay = at_table(session, mode="practice"), session.show.replay
    tap(session, "V")
    assert not replay.is_open and session.notices
    for name in "12":
        pot(session, table, name, {"8": (0.0, 1.0)})
    angle = table.cue.angle
    tap(session, "V")
    steps = session.round.steps
    session.controls.move(200, 0)
    click(session, "timeline")
    assert (replay.time, replay.playing, session.controls.grab) == (2.0, False, False)
    click(session, "speed.0.1")
    tap(session, "A")
    tap(session, "SPACE")
    assert (replay.speed, replay.index, session.round.steps) == (0.1, 0, steps)
    tap(session, "Q")
    assert not replay.is_open and (table.strokes, table.cue.angle, table.doing) == (2, angle, "aim")


def test_a_passed_lesson_is_remembered_and_a_skipped_one_is_not(session):
    table = at_table(session, mode="lesson", lesson=1)
    tap(session, "E")
    for step in LESSONS[1].steps[1:]:
        table.cue.turn(step.solution.angle)
        table.cue.power, table.cue.side, table.cue.top = step.solution[2:5]
        shoot(session)
    for _ in range(4):
        tap(session, "E")
    later = Director(session)
    assert session.round.state["lesson"][0] == 3
    assert (later.learnt(1), later.learnt(2), later.choices["lesson"]) == (True, False, 0)


def test_settings_reach_the_scene_and_credits_are_shown_as_written(session):
    for name in ("settings", "close_ups", "close", "credits"):
        click(session, name)
    wait(session)
    assert not session.show.options.close_ups
    assert {"CC-BY-4.0", "{name} <b>%s · cue.glb"} <= set(words(session.hud))


@pytest.mark.parametrize("seed", [0, *(pytest.param(n, marks=pytest.mark.soak) for n in range(1, 16))])
def test_whatever_is_pressed_the_cursor_is_either_hidden_or_has_something_to_press(session, seed):
    chance = random.Random(seed)
    keys = [*"WASDEQRFTGHVP", "SPACE", "SPACE", "LEFTMOUSE", "RET", "TAB", "LEFT_SHIFT", "UP_ARROW"]
    at_table(session, table=("pool", "snooker")[seed % 2], mode=("match", "practice", "lesson")[seed % 3])
    for _ in range(800 if seed else 150):
        session.key(chance.choice(keys), chance.random() < 0.6)
        session.controls.move(chance.gauss(0, 40), chance.gauss(0, 40))
        for _ in range(3):
            session.frame(0.04, 640, 480)
        assert session.screen != "play" or session.controls.grab != bool(session.hud.widgets)


def test_every_task_and_explanation_fits_the_smallest_view(session):
    course, faults = at_table(session, mode="lesson").course, []
    reasons = [key for key in TEXTS if key.startswith(("foul.", "miss.")) and TEXTS[key][0].endswith(".")]
    for n in range(16):
        course.lesson, course.step = divmod(n, 4)
        for session.settings.language in LANGUAGES:
            title = session.text("foul.hand", name=session.text("who.player", number=2))
            session.director.calls.say(Call(title, session.text(reasons[n % len(reasons)])))
            wait(session, 0.4, FEW_VIEWS[0])
            faults += layout_faults(session.hud)
    assert not faults


def screens(session):
    """Shows each in turn."""
    for name in (
        "table.snooker",
        "company.lesson",
        "company.friend",
        "help",
        "tab.pool",
        "tab.snooker",
        "tab.badges",
    ):
        click(session, name)
        yield name
    for name in ("credits", "settings"):
        click(session, "close")
        click(session, name)
        yield name
    table = at_table(session)
    yield "break"
    pot(session, table, "3", {"1": (0.0, 1.0), "12": (0.2, 1.0), "8": (0.4, 1.0)}, combo=4)
    table.cue.side = table.cue.top = -0.6
    tap(session, "T")
    yield "groups"
    tap(session, "Q")
    tap(session, "V")
    yield "replay"
    tap(session, "V")
    pot(session, table, "8", {"1": (0.0, 1.0)})
    wait(session, 1.5)
    yield "frame"
    table = at_table(session, table="snooker")
    lay_out(session, table, math.pi, on="colour", scores=(102, 38), run=102, combo=12)
    yield "snooker"
    table.cue.power = 0.05
    shoot(session)
    yield "foul"
    hidden = {"cue": (0.0, -0.2), "blue": (0.0, 0.0), "yellow": (0.0, 0.7), "black": (0.0, 1.4)}
    table.resume(replace(table.frame, balls=hidden, on="yellow", player=0, in_hand=""))
    table.cue.turn(math.pi)
    table.cue.power = 0.0
    shoot(session)
    assert table.frame.free
    yield "free ball"
    tap(session, "P")
    yield "pause"
    at_table(session, mode="practice")
    tap(session, "F")
    yield "practice"
    at_table(session, mode="lesson", lesson=2)
    for _ in range(3):
        tap(session, "E")
    yield "lesson"
    session.director.watch()
    yield "watch"
    session.screen = "result"
    yield "result"


@pytest.mark.parametrize(
    "views", [FEW_VIEWS, pytest.param(VIEWS, marks=pytest.mark.soak)], ids=["few", "all"]
)
def test_nothing_overlaps_or_is_cut(session, views):
    faults = []
    for name in screens(session):
        wait(session, 0.5)
        assert (session.hud.dialog == "frame") == (name == "frame")
        for session.settings.language in LANGUAGES:
            for size in views:
                session.frame(0.0, *size)
                faults += [
                    f"{name} {session.settings.language} {size}: {f}" for f in layout_faults(session.hud)
                ]
        session.settings.language = "en"
    assert not faults, "\n".join(faults)
