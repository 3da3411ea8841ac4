"""Score cards, films and `playset render`, each made by a real worker and read back by Blender."""

import time
from dataclasses import replace
from types import SimpleNamespace

import bpy
import numpy as np
import pytest
from playset.addon.core import compat
from playset.addon.core.png import to_png
from playset.addon.core.refusal import Refusal
from playset.addon.games.monster_block import GAME
from playset.addon.play import sharing
from playset.addon.play.assets import Assets
from playset.addon.play.film import video
from playset.addon.play.film.order import Order
from playset.addon.play.film.shoot import LIVELY_DELAY, liveliest
from playset.addon.play.hud.canvas import read_image
from playset.addon.play.playtest import play_round
from playset.addon.play.replay import Replay, read_replay
from playset.addon.play.session import Session
from playset.addon.play.store import Settings, Store
from playset.pipeline.cli import main
from support import models
from support.cli import save
from support.tools import need_sound

SMALL = 160, 90


@pytest.fixture(scope="module")
def replay(tmp_path_factory):
    measures = Assets(GAME, tmp_path_factory.mktemp("slots")).wait().models
    return play_round(GAME.id, GAME.load("sim.rules").RULES, 1, measures)[0].replay()


@pytest.fixture
def folder(tmp_path, monkeypatch, replay):
    monkeypatch.chdir(tmp_path)
    save(tmp_path / "round.playset", replay.to_bytes())
    return tmp_path


@pytest.fixture
def session(folder, replay):
    settings = Settings(language="zh", look="fast", muted=True)
    session = Session(GAME, folder / "asset_slots", Store(folder / "mine"), replay=replay, settings=settings)
    session.stage.set_look("fast")
    run(session, lambda: not session.round)
    session.notices.clear()
    yield session
    session.close()


def run(session, busy=None):
    while busy() if busy else session.sharing.progress is not None:
        session.frame(0.02, 640, 360)
        time.sleep(0.02)


def files(folder):
    return sorted(
        path
        for path in folder.rglob("*")
        if path.is_file() and path.suffix in (".mp4", ".png", ".playset", ".part")
    )


def shorten(monkeypatch, **arguments):
    monkeypatch.setattr(sharing, "Order", lambda kind, **own: Order(kind, **own | arguments))


def movie(path):
    """Its size, frames and rate, and whether it has sound."""
    scene = bpy.data.scenes.new("Reader")
    strip = compat.strips(scene).new_movie("Film", str(path), 1, 1)
    first = strip.elements[0]
    sound = compat.strips(scene).new_sound("Sound", str(path), 2, 1).sound
    facts = (
        (first.orig_width, first.orig_height),
        strip.frame_duration,
        round(strip.fps),
        sound.samplerate > 0,
    )
    bpy.data.batch_remove([scene, sound])
    return facts


def test_a_replay_becomes_an_mp4_with_sound(folder, capsys):
    aud = need_sound()
    call = "render round.playset --size 160x90 --fps 10 --start 5 --end 5.6"
    assert main(call.split()) == 0
    made = folder / capsys.readouterr().out.strip()
    assert made == folder / "renders" / "round.mp4"
    assert movie(made) == (SMALL, 6, 10, True)
    assert b"avc1" in made.read_bytes() and b"mp4a" in made.read_bytes()
    assert np.abs(aud.Sound(str(made)).data()).max() > 0.02


def test_a_blender_without_sound_refuses_a_film_before_its_first_frame(monkeypatch, tmp_path):
    options = SimpleNamespace(codec_ffmpeg=True, audaspace=False)
    monkeypatch.setattr(video, "bpy", SimpleNamespace(app=SimpleNamespace(build_options=options)))
    with pytest.raises(Refusal, match="without sound"):
        video.Video(tmp_path, 16, 16, 10)


def test_an_endless_replay_is_refused_at_once(folder, capsys, replay):
    need_sound()
    save(folder / "long.playset", replace(replay, steps=10**9).to_bytes())
    assert main(["render", "long.playset"]) == 1
    assert "at most 60 minutes" in capsys.readouterr().err


def test_a_card_and_a_film_are_made_while_another_round_begins(session, monkeypatch):
    need_sound()
    session.sharing.card()
    shorten(monkeypatch, size=SMALL, end=0.1)
    session.sharing.film()
    session.sharing.film()  # a second click on the same round
    session.start(player="bot")
    run(session)
    card, film = files(session.store.folder)
    assert read_image(str(card)).shape == (1350, 1080, 4)
    assert movie(film) == (SMALL, 3, 30, True)
    assert session.sharing.last in (card, film)
    assert [(n.key, n.values) for n in session.notices] == [
        ("share.saved", {"name": session.sharing.last.name})
    ]
    noted = {data["what"] for _, kind, data in session.round.replay().events if kind == "player.share"}
    assert noted == {"card", "film"}


def test_leaving_stops_a_film_and_keeps_its_replay(session, replay):
    session.sharing.film()
    session.start(player="bot")
    session.close()
    (kept,) = files(session.store.folder)
    assert read_replay(kept).summary == replay.summary


def test_a_cancelled_film_leaves_nothing_and_says_nothing(session):
    session.sharing.film()
    session.sharing.cancel()
    run(session)
    assert (files(session.store.folder), session.notices, session.sharing.last) == ([], [], None)


def test_without_graphics_a_film_says_why_and_keeps_its_replay(session, monkeypatch):
    monkeypatch.setattr(Order, "_has_graphics", lambda self: False)
    session.sharing.film()
    run(session)
    (notice,) = session.notices
    assert notice.key == "share.failed" and "no graphics driver" in notice.values["reason"]
    assert [path.suffix for path in files(session.store.folder)] == [".playset"]


def test_without_graphics_a_still_is_rendered_all_the_same(folder, monkeypatch):
    monkeypatch.setattr(Order, "_has_graphics", lambda self: False)
    assert main(["render", "monster_block", "--size", "96x64", "--seed", "2"]) == 0
    picture = read_image(str(folder / "renders" / "monster_block-2.png"))
    assert picture.shape == (64, 96, 4)
    assert picture[..., :3].mean() > 100 and picture[..., 0].std() > 20


def test_the_liveliest_moment_follows_the_most_events_early_in_the_round():
    steps = [150, 300, 310, 320, 400, *range(900, 910)]
    replay = Replay("", 100, {}, 1000, events=[[step, "hit", {}] for step in steps])
    assert liveliest(replay) == pytest.approx(3.2 + LIVELY_DELAY)
    assert 0 < liveliest(Replay("", 100, {}, 1000)) < 10


def test_a_slot_of_ones_own_game_gets_a_sheet(folder):
    save(folder / "asset_slots/mine/slots.toml", "[crate]\nheight = 1\n")
    save(folder / "asset_slots/mine/crate.glb", models.crate(paint=models.material((0.8, 0.02, 0.02, 1))))
    assert main(["render", "mine/crate", "--size", "400x400"]) == 0
    red, green, _, _ = read_image(str(folder / "renders/mine/crate.png")).transpose(2, 0, 1)
    for x in (65, 180, 295):  # each view
        assert red[85, x] > 140 and green[85, x] < 90


@pytest.mark.parametrize(
    ("call", "status", "said"),
    [
        ("monster_blok", 2, 'Did you mean "monster_block"'),
        ("monster_block/munsh", 2, 'Did you mean "munch"'),
        ("monster_block/city_car --out a.png", 2, "Give --out a folder"),
        ("monster_block --fps 30", 2, "--fps does not apply"),
        ("monster_block --out asset_slots/Monster-Block/tripo_logo.png", 2, "among the slots' own files"),
        ("round.playset --out round.playset", 2, "must end in .mp4"),
        ("copy.mp4 --out .", 2, "is the replay itself"),
        ("round.playset --size 161x90", 2, "must be even"),
        ("round.playset --start 99", 2, "past the end"),
        ("round.playset --start 2 --end 1", 2, "later than --start"),
        ("none.playset", 1, "There is no file"),
        ("asset_slots/Monster-Block/tripo_logo.png", 1, "not a Playset replay"),
    ],
)
def test_a_call_that_cannot_be_served_says_why_and_writes_nothing(folder, capsys, replay, call, status, said):
    save(folder / "copy.mp4", replay.to_bytes())
    save(folder / "asset_slots/Monster-Block/tripo_logo.png", to_png(np.full((8, 8, 4), 200, np.uint8)))
    before = {path: path.read_bytes() for path in files(folder)}
    assert main(["render", *call.split()]) == status
    assert said in capsys.readouterr().err
    assert {path: path.read_bytes() for path in files(folder)} == before
