"""A whole visit with no window: screens, keys, slot models, records and replays."""

import time
from dataclasses import replace

import pytest
from playset.addon.games import GAMES
from playset.addon.jobs.catalog import open_game
from playset.addon.play.assets import Assets
from playset.addon.play.playtest import playtest
from playset.addon.play.replay import read_replay
from playset.addon.play.round import rerun
from playset.addon.play.session import Session
from playset.addon.play.store import Store
from support.cli import playset, playset_json, save
from support.models import biped, crate

GAME = GAMES[0]


def run(session, seconds):
    for _ in range(round(seconds * 20)):
        session.frame(0.05, 960, 540)


def tap(session, key, shift=False):
    session.key(key, True, shift)
    session.key(key, False)


@pytest.fixture
def visit(tmp_path):
    sessions = []

    def opened():
        sessions.append(Session(GAME, tmp_path / "slots", Store(tmp_path / "user")))
        sessions[-1].assets.wait()
        sessions[-1].frame(0.0, 960, 540)
        return sessions[-1]

    yield opened
    for session in sessions:
        session.close()


def test_a_round_by_keys_is_kept_and_can_be_repeated(visit, tmp_path):
    session = visit()
    run(session, 0.6)
    tap(session, "RET")
    run(session, 0.1)
    assert session.screen == "play"
    for key in ("W", "SPACE"):
        session.key(key, True)
    run(session, 3)
    session.lose_focus()
    paused = session.round.state
    run(session, 1)
    assert session.screen == "pause" and session.round.state == paused
    tap(session, "ESC")
    run(session, 1)
    assert session.screen == "play" and session.round.state["velocity"] == (0, 0)  # the keys were let go
    session.speed = 20
    run(session, 4)
    score = session.round.summary["score"]
    assert session.screen == "result" and session.new_best and score > 0
    assert Store(tmp_path / "user").record(GAME.id) == score
    replay = read_replay(tmp_path / "user" / "replays" / "monster_block-last.playset")
    assert rerun(replay, session.rules).state_hash() == session.round.state_hash()
    assert {"player.enter", "player.start", "player.pause", "player.result"} <= {
        row[1] for row in replay.events
    }

    session.start(player="bot")
    session.speed = 20
    run(session, 4)
    assert session.round.summary["score"] > score == Store(tmp_path / "user").record(GAME.id)
    tap(session, "M")
    tap(session, "ESC", shift=True)
    session.close()
    assert session.leaving and Store(tmp_path / "user").settings().muted


def test_slot_models_swap_mid_round_and_a_broken_one_says_so(visit, tmp_path):
    save(tmp_path / "slots" / GAME.id / "munch.glb", biped(13))  # over budget, which never stops play
    save(tmp_path / "slots" / GAME.id / "bongo.glb", b"")
    session = visit()
    assert list(session.assets.own) == ["munch"]
    assert [n.values["slot"] for n in session.notices if n.key == "problem.model"] == ["bongo"]
    session.start({"seed": 4, "monster": "munch"}, "bot")
    for key, kind in (("TWO", "built-in"), ("ONE", "file")):
        run(session, 2)
        before = session.round.state
        tap(session, key)
        assert session.assets.current["munch"].origin["kind"] == kind
        assert session.round.state["health"] == before["health"] and not session.round.sim.problems()
    run(session, 1)
    assert rerun(session.round.replay(), session.rules).state_hash() == session.round.state_hash()


def test_the_letters_of_a_round_are_drawn_unseen_once_before_it(visit):
    session = visit()
    session.settings.language = "ja"
    first, second = (session.frame(0.0, 960, 540) for _ in range(2))
    unseen = [shape for shape in first[len(second) :] if shape.colour[3] == 0]
    assert len(unseen) == len(first) - len(second) > 20


def test_a_folder_that_cannot_be_written_does_not_end_the_game(visit, tmp_path):
    session = visit()
    save(tmp_path / "user" / "replays", "a file where the folder should be")
    session.start()
    run(session, 0.2)
    session.home()
    assert session.screen == "title" and "problem.save" in [notice.key for notice in session.notices]


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.id)
def test_the_frame_rate_never_changes_a_round(game, tmp_path):
    rules, models = game.load("sim.rules").RULES, Assets(game, tmp_path, blends=False).wait().models
    opening = replace(rules, longest=8.0, endless=True)
    first, *others = (playtest(game.id, opening, range(5, 6), models, fps) for fps in (10, 30, 60, 144))
    assert first["problems"] == [] and first["rounds"][0]["steps"] > 100
    assert all(other == first for other in others)


def test_empty_slots_take_no_build_of_their_own_yet_follow_what_comes_and_goes(tmp_path):
    assets = Assets(GAME, tmp_path, blends=False)
    while not assets.built_in:
        assets.poll()
        time.sleep(0.01)
    assert assets.ready and not assets.loading and not assets.own
    model = save(tmp_path / GAME.id / "city_decor.glb", crate((1, 2, 1)))
    assets.reload()
    assert "city_decor" in assets.wait().own
    model.unlink()
    assets.reload()
    assert not assets.wait().own and not assets.failures


def test_a_sounds_credits_come_from_its_sidecar(tmp_path):
    sound = next(
        name for name, spec in open_game(GAMES, tmp_path, GAME.id).specs.items() if spec.kind == "sound"
    )
    save(tmp_path / GAME.id / f"{sound}.wav", b"RIFF")
    save(tmp_path / GAME.id / f"{sound}.toml", 'author = "A band"\nlicence = "CC-BY-4.0"')
    credit = Assets(GAME, tmp_path, blends=False).wait().credits[sound]
    assert (credit["author"], credit["licence"]) == ("A band", "CC-BY-4.0")


@pytest.mark.soak
@pytest.mark.parametrize("game", [game.id for game in GAMES])
def test_the_frame_rate_never_changes_a_playtest(game, tmp_path):
    call = ("playtest", game, "--rounds", 1, "--seed", 5, "--slots", tmp_path)
    first, *others = (playset_json(*call, "--fps", fps) for fps in (10, 30, 60, 144))
    assert first["problems"] == [] and first["rounds"][0]["steps"] > 100
    assert all(other == first for other in others)


def test_a_playtest_names_a_broken_slot_or_game(tmp_path):
    save(tmp_path / GAME.id / "bolt.glb", b"junk")
    assert playset_json("playtest", GAME.id, "--slots", tmp_path)["problems"][0]["slot"] == "bolt"
    assert playset("playtest", "monster_blok").returncode == 2


def test_a_game_that_opens_before_its_slots_are_read_says_so_until_they_are(tmp_path, monkeypatch):
    session = Session(GAME, tmp_path / "slots")
    try:
        session.assets.wait()
        with monkeypatch.context() as patch:
            patch.setattr(Assets, "loading", True)
            run(session, 7)
            assert session.round and [notice.key for notice in session.notices] == ["models.coming"]
        run(session, 0.05)
        assert not session.notices
    finally:
        session.close()


def test_a_wait_for_shaders_is_covered_and_a_long_one_is_named_until_it_ends(visit):
    session = visit()
    session.notices.clear()

    def shown(blind_for):
        session.blind_for = blind_for
        first = session.frame(0.05, 960, 540)[0]
        covered = first.colour == session.view.theme.backdrop and first.width >= 960
        return covered, [notice.key for notice in session.notices if notice.key.startswith("look")]

    assert shown(0.0) == (False, []) and shown(0.1) == (True, [])
    assert [shown(n / 20) for n in range(10, 200)] == [(True, ["look.coming"])] * 190
    assert shown(0.0) == (False, [])
