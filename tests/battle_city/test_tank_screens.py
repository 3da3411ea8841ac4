"""Battle City's screens and keys, used as a player uses them."""

import json
import math
from pathlib import Path
from types import SimpleNamespace

import bpy  # noqa: F401 (it brings mathutils)
import pytest
from playset.addon.games.battle_city import GAME
from playset.addon.games.battle_city.sim import classic
from playset.addon.games.battle_city.sim.field import SIZE
from playset.addon.games.battle_city.sim.numbers import AHEAD, DURATIONS, ENEMIES, HIDDEN, PICKUPS
from playset.addon.games.battle_city.view import pins, radar, terrain
from playset.addon.games.battle_city.view.choices import Choices
from playset.addon.games.battle_city.view.director import Director
from playset.addon.games.battle_city.view.theme import ENEMY, THEME
from playset.addon.play.desk import Desk
from playset.addon.play.host import keys
from playset.addon.play.hud.hud import Hud
from playset.addon.play.hud.pen import Pen
from playset.addon.play.hud.rect import Rect
from playset.addon.play.hud.shapes import Box, Image, Triangle
from playset.addon.play.rules import Event
from playset.addon.play.session import Session
from playset.addon.play.store import LANGUAGES, Memory, Settings, Store
from support.hud import VIEWS, click, layout_faults, tap, wait, words

FEW_VIEWS = (480, 360, 1), (480, 900, 1), (1280, 720, 1)
PACK = "\n".join(["." * SIZE] * SIZE)


@pytest.fixture(scope="module")
def opened(tmp_path_factory):
    session = Session(GAME, tmp_path_factory.mktemp("slots"))
    while not session.round or session.assets.loading:
        wait(session)
    # The scene has tests of its own, and these need only its camera.
    camera = session.show.camera
    session.show = SimpleNamespace(
        camera=camera, begin=lambda setup: None, update=lambda *_: None, set_models=lambda _: None
    )
    yield session
    session.close()


@pytest.fixture
def session(opened, monkeypatch):
    monkeypatch.setattr("gc.collect", lambda: 0)  # each start's collection would be most of these tests' time
    vars(opened.settings).update(vars(Settings(memory={"battle_city.seed": 7})))
    opened.store, opened.best, opened.filming = None, 0, False
    opened.show.camera.yaw, opened.show.camera.tactical = 0.0, False
    opened.use_slot_models(True)
    visit(opened)
    return opened


def visit(session, picked=None):
    """As when the game is opened anew, with the settings that it has."""
    session.asked = []
    session.desk = Desk(pick_file=session.asked.append, picked=picked)
    session.hud = Hud(session.view.theme, session.text, session.settings, lambda sound: None)
    session.director, session.notices = Director(session), []
    session.director.go_home()
    wait(session, 0.6)


def finish(session, outcome, score=1500):
    """Ends the round with that outcome, whatever the battle is doing."""
    sim = session.round.sim
    summary = sim.summary() | {"outcome": outcome, "score": score, "kills": {"basic": 11, "heavy": 1}}
    wait(session, 0.05)
    session.round.sim = SimpleNamespace(outcome=outcome, summary=lambda: summary, state=sim.state)
    wait(session, session.view.linger + 0.1)
    assert session.screen == "result"


def hold(session, changes, events=()):
    """Stops the round at a state of the test's own."""
    waiting = list(events)
    session.round.state = session.round.state | changes
    session.round.advance = lambda *_: [waiting.pop() for _ in range(len(waiting))]
    wait(session)


def step(session, *changes):
    """The sim's next input, after these keys went down ("W") or up ("-W")."""
    for key in changes:
        session.key(key.lstrip("-"), not key.startswith("-"))
    return session.director.inputs(session.controls.take())


@pytest.mark.parametrize("degrees", [0, 40, 50, 140, -60, 400])
def test_a_key_drives_along_the_axis_nearest_its_way_on_the_screen(session, degrees):
    session.director.play()
    yaw = session.show.camera.yaw = math.radians(degrees)
    session.stage.point_camera((9 * math.sin(yaw), 30, 9 * math.cos(yaw)), (0, 0, 0), 60)
    middle = session.stage.project((0, 0, 0))
    for pair, way in {
        ("W", "UP_ARROW"): (0, -1),
        ("A", "LEFT_ARROW"): (-1, 0),
        ("S", "DOWN_ARROW"): (0, 1),
        ("D", "RIGHT_ARROW"): (1, 0),
    }.items():
        spots = [session.stage.project((x, 0, z)) for x, z in AHEAD]
        along = [(x - middle[0]) * way[0] + (y - middle[1]) * way[1] for x, y in spots]
        for key in pair:
            assert step(session, key, f"-{key}").values == {"move.1": along.index(max(along))}


def test_the_latest_key_wins_and_no_tap_is_lost(session):
    session.director.play()
    ways = [step(session, *keys).values.get("move.1") for keys in (["W"], ["D"], [], ["-D"], ["-W"])]
    assert ways == [2, 1, 1, 2, None]
    ways = [step(session, *keys).values.get("move.1") for keys in (["S", "-S", "A", "-A"], [], [])]
    assert ways == [0, 3, None]
    assert [step(session, *keys).values["move.1"] for keys in (["D", "W"], [], [])] == [1, 2, 2]
    assert step(session, "RET", "-RET").held == {"fire.1"}


def test_in_co_op_each_set_of_keys_has_its_own_tank(session):
    click(session, "players.2")
    click(session, "play")
    session.show.camera.yaw = math.pi / 2
    inputs = step(session, "W", "RIGHT_ARROW", "RET")
    assert (inputs.values, inputs.held) == ({"move.1": 3, "move.2": 2}, {"fire.2"})
    assert step(session, "-RET", "J").held == {"fire.1"}


def test_the_pad_drives_and_its_fire_latches(session):
    session.settings.pad = True
    click(session, "play")
    click(session, "pad.fire.1")
    stick = session.hud.widgets["stick"].rect
    session.point(stick.right - 4, stick.centre[1] - 12)
    session.key("LEFTMOUSE", True)
    wait(session)
    inputs = step(session)
    assert (inputs.values, inputs.held, session.show.camera.yaw) == ({"move.1": 1}, {"fire.1"}, 0)


@pytest.mark.parametrize("button", ["play", "watch"])
def test_the_camera_and_pause_answer_keys_and_pointer(session, button):
    camera = session.show.camera
    click(session, button)
    for start, orbits in ((session.hud.widgets["camera"].rect.centre, False), ((600, 400), True)):
        session.point(*start)
        session.key("LEFTMOUSE", True)
        wait(session)
        session.point(300, 400)
        wait(session)
        session.key("LEFTMOUSE", False)
        assert bool(camera.yaw) == orbits
    tap(session, "C")
    assert camera.tactical
    click(session, "camera")
    assert not camera.tactical
    for screen in ("pause", "play"):
        tap(session, "P")
        assert session.screen == screen


def test_choices_are_remembered_and_nonsense_is_not(session):
    for name in ("players.2", "biome.snow", "roll", "campaign.classic", "previous"):
        click(session, name)
    assert session.round.setup["stage"] == 35
    click(session, "stages")
    click(session, "stage.12")
    wait(session)
    chosen = session.round.setup
    assert (chosen["stage"], chosen["biome"], chosen["players"]) == (12, "snow", 2) and chosen["seed"] != 7
    assert session.text(classic.stages()[11].name) in words(session.hud)

    def recalled(memory):
        return Choices(Memory(Settings(memory=memory), GAME.id))

    assert recalled(json.loads(json.dumps(session.settings.memory))).setup() == chosen
    odd = recalled(
        {f"battle_city.{name}": [99] for name in ("players", "campaign", "biome", "classic_stage")}
    )
    assert (odd.players, odd.campaign, odd.biome, odd.stage) == (1, "endless", "grass", 1)


def test_next_stage_carries_the_score_and_retry_goes_back_to_its_start(session, tmp_path):
    session.store = Store(tmp_path)
    click(session, "play")
    finish(session, "cleared")
    wait(session, 1.2)
    assert "New best!" in words(session.hud) and session.store.record(GAME.id) == 1500
    tap(session, "RET")
    second = session.round.setup
    assert (session.screen, second["stage"], second["score"], second["seed"]) == ("play", 2, 1500, 7)
    finish(session, "eagle", 1500)
    wait(session, 1.2)
    assert "next" not in session.hud.widgets and "Your best 1,500" in words(session.hud)
    tap(session, "RET")
    assert (session.screen, session.round.setup) == ("play", second)


def test_the_next_stage_is_modelled_while_a_cleared_one_is_cheered(session, monkeypatch):
    asked = []
    monkeypatch.setattr(terrain, "prepare", lambda *stage: asked.append(stage))
    for outcome in ("eagle", "cleared"):
        session.director.play()
        hold(session, {}, [Event("end", {"outcome": outcome})])
    session.director.next_stage()
    assert asked == [(session.director.plan, 7)]


@pytest.mark.parametrize(("tiles", "pinned"), [({}, 0), ({11: "B"}, 1), ({8: "B"}, 0), ({10: "T"}, 1)])
def test_a_pointer_marks_a_player_who_is_hidden(session, tiles, pinned):
    session.director.play()
    session.stage.point_camera((13, 6, 20), (13, 0, 10), 60)
    state = {key: value for key, value in session.round.state.items() if not key.startswith("tank.")}
    session.round.state = state | {"tiles": "".join(tiles.get(row, ".") * SIZE for row in range(SIZE))}
    hold(session, {"tank.1": ("player1", 13.0, 10.2, 2, 1, 0, 0)})
    wait(session, 0.2)
    tip = session.stage.project((13, pins.HEIGHT, 10.2))
    assert any(type(shape) is Triangle and shape[0] == tip for shape in session.hud.shapes) == pinned


def test_mashed_keys_do_not_skip_the_result(session):
    click(session, "play")
    finish(session, "cleared")
    for key in ("RET", "UP_ARROW", "SPACE", "RET") * 3:
        tap(session, key)
        wait(session, 0.3)
    assert session.screen == "result"
    wait(session, 0.7)
    tap(session, "RET")
    assert session.screen == "play"


def test_a_pack_is_picked_played_to_its_end_and_kept_when_another_is_bad(session, tmp_path):
    click(session, "campaign.pack")
    click(session, "pack")
    assert session.asked == ["Open pack"]
    (folder := tmp_path / "mine").mkdir()
    (folder / "1.txt").write_text(PACK)
    (folder / "2.txt").write_text(PACK[:135] + "BB" + PACK[137:])
    (bad := tmp_path / "bad.txt").write_text(PACK[:-3])
    visit(session, folder)
    visit(session, bad)
    assert "bad.txt" in session.notices[0].values["reason"]
    click(session, "play")
    finish(session, "cleared")
    click(session, "next")
    assert session.round.setup["plan"]["rows"][5].startswith("BB")
    finish(session, "cleared")
    assert "CAMPAIGNWON" in "".join(words(session.hud)).replace(" ", "")
    click(session, "again")
    assert (session.round.setup["stage"], session.round.setup["score"]) == (1, 0)
    session.director.go_home()
    for campaign in ("endless", "pack", "classic"):
        click(session, f"campaign.{campaign}")
        assert session.round.setup["campaign"] == campaign


def test_the_switch_keeps_the_round_and_its_tank_leaves_with_it(session):
    click(session, "play")
    played, tank = session.round, session.director.switch._tank
    click(session, "models.built_in")
    assert not session.assets.use_slots and session.round is played and session.stage.shows(tank)
    session.filming = True
    wait(session)
    assert not session.hud.widgets and not session.stage.shows(tank)


def test_the_base_warns_of_what_can_be_seen(session):
    click(session, "play")
    hold(session, {"tank.90": ("basic", 13.0, 21.0, 0, 1, 0, HIDDEN)})
    assert "Base in danger!" not in words(session.hud)
    hold(session, {}, [Event("brick", {"side": ENEMIES, "tiles": [[12, 23]], "point": [12, 0, 23]})])
    assert "Base in danger!" in words(session.hud)


@pytest.mark.parametrize("turns", range(4))
def test_the_radar_shows_every_tile_the_cameras_way_up_and_no_hidden_enemy(turns):
    pen, tiles = Pen(THEME), classic.stages()[20].tiles
    tanks = {f"tank.{n}": ("basic", 3.0, 3.0 + n, 0, 1, 0, flags) for n, flags in enumerate((0, HIDDEN))}
    radar.radar(
        pen,
        Rect(-3, -3, 266, 266),
        {"tiles": tiles, "eagle": 1} | tanks,
        turns * math.pi / 2 + 0.3,
        True,
        False,
    )
    boxes = [shape for shape in pen.shapes if isinstance(shape, Box)]
    assert sum(box.colour == ENEMY for box in boxes) == 1
    letters = {colour: letter for letter, colour in radar.TILE_COLOURS.items()}
    drawn = [["."] * SIZE for _ in range(SIZE)]
    for box in (box for box in boxes if box.colour in letters):
        for row in drawn[box.y // 10 : (box.y + box.height) // 10]:
            row[box.x // 10 : (box.x + box.width) // 10] = letters[box.colour] * (box.width // 10)
    for _ in range(turns):  # with the camera on the +X side, the gates are at the right
        drawn = list(zip(*drawn, strict=True))[::-1]
    assert "".join(map("".join, drawn)) == tiles


def busy(session):
    session.director.choose(players=2, campaign="classic", classic_stage=8)
    session.director.play()
    timers = {f"timer.{name}" + ".1" * (name not in ("clock", "shovel")): 8.0 for name in DURATIONS}
    collect = Event("collect", {"kind": "ammo", "points": 0, "point": [9, 0, 9]})
    hold(session, timers | {"score": 1234500, "lives": 12})
    wait(session, 2.3)
    hold(session, {"tank.90": ("heavy", 13.0, 21.0, 0, 4, 0, 0)}, [collect])


def ended(session, outcome):
    session.director.play()
    finish(session, outcome, 1234500)
    session.sharing.last = Path("film.mp4")


SCREENS = {
    "endless": lambda s: None,
    "classic": lambda s: s.director.choose(campaign="classic", players=2, classic_stage=8),
    "no pack": lambda s: s.director.choose(campaign="pack"),
    "stages": lambda s: (s.director.choose(campaign="classic"), click(s, "stages")),
    "guide": lambda s: click(s, "guide"),
    "start": lambda s: s.director.play(),
    "busy": busy,
    "pad": lambda s: (setattr(s.settings, "pad", True), busy(s)),
    "watch": lambda s: s.director.play("bot"),
    "pause": lambda s: (s.director.play(), s.pause()),
    "cleared": lambda s: ended(s, "cleared"),
    "defeat": lambda s: ended(s, "eagle"),
    "film": lambda s: (ended(s, "lives"), setattr(s, "filming", True)),
}


@pytest.mark.parametrize(
    "views", [FEW_VIEWS, pytest.param(VIEWS, marks=pytest.mark.soak)], ids=["few", "all"]
)
@pytest.mark.parametrize("screen", SCREENS)
def test_every_screen_fits(session, screen, views):
    session.best = 123400
    SCREENS[screen](session)
    wait(session, 1.0)
    faults = []
    for session.settings.language in ("en", "ja") if views is FEW_VIEWS else LANGUAGES:
        for view in views:
            session.frame(0.0, *view)
            faults += [
                f"{fault} ({session.settings.language}, {view})" for fault in layout_faults(session.hud)
            ]
    assert not faults, "\n".join(faults)


@pytest.mark.soak
def test_every_stages_name_fits_the_smallest_view(session):
    for stage in range(1, 36):
        session.director.choose(campaign="classic", classic_stage=stage)
        for session.screen in ("title", "play"):
            for session.settings.language in ("en", "ja"):
                session.frame(0.0, 480, 360)
                assert not session.hud.cut


def test_the_guide_pictures_every_pickup(session):
    click(session, "guide")
    wait(session)
    shown = {shape.path for shape in session.hud.shapes if isinstance(shape, Image)}
    assert shown == {str(session.assets.current[f"pickup-{kind}"].picture) for kind in PICKUPS}


def test_enter_can_be_given_back_to_player_two():
    settings = Settings()
    keys.rebind(settings, GAME, "fire.2", 0, "RIGHT_SHIFT")
    keys.rebind(settings, GAME, "fire.2", 0, "RET")
    assert settings.keys == {} and keys.label("fire.2") == "Player 2 Fire"
