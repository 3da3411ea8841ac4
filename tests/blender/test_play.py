"""Playing in a real window, with the installed zip. The file must be found as it was left."""

import shutil
from pathlib import Path

import pytest

pytestmark = pytest.mark.window

SCENARIOS = Path(__file__).with_name("play_scenarios.py")
SMALL = (640, 480)
WEDGE = "v -1 0 -1\nv 1 0 -1\nv 0 1 -1\nv 0 0.5 2\nf 1 3 2\nf 1 2 4\nf 2 3 4\nf 3 1 4\n"


@pytest.fixture
def player(profile):
    """The player's folder, which starts empty."""
    folder = profile.folder / "profile/extensions/.user/user_default/playset/play"
    yield folder
    shutil.rmtree(folder, ignore_errors=True)


def test_a_round_from_the_menu_changes_nothing_and_unsaved_work_can_be_recovered(profile, player, tmp_path):
    profile.window(SCENARIOS, "a_round", SMALL, folder=tmp_path)
    assert (player / "replays/monster_block-last.playset").is_file()


def test_any_layout_comes_back_and_twenty_visits_leave_nothing(profile, player):
    profile.window(SCENARIOS, "layouts", SMALL)


def test_a_fault_a_save_a_load_disabling_and_quitting_all_end_play(profile, player, tmp_path, monkeypatch):
    monkeypatch.setitem(profile.env, "TMPDIR", str(tmp_path))  # where quit.blend goes
    before = profile.window(SCENARIOS, "interruptions", SMALL, faults=2, folder=tmp_path)
    assert profile.log.count("Monster Block stopped because of a fault in Playset: ZeroDivisionError") == 2
    after = profile.window(SCENARIOS, "last_session_and_preferences", SMALL, path=tmp_path / "quit.blend")
    assert after == before


def test_a_result_bakes_into_a_new_scene_and_the_artists_own_is_unchanged(profile, player):
    profile.window(SCENARIOS.with_name("bake_scenarios.py"), "a_result_and_the_menu", SMALL)


def test_the_robot_answers_mouse_drags_and_keeps_nothing(profile, player):
    profile.window(SCENARIOS.with_name("robot_scenarios.py"), "drags", SMALL)
    assert not [path for path in player.rglob("*") if path.is_file()]


def test_tanks_answer_keys_alone_and_together_and_the_file_is_unchanged(profile, player, tmp_path):
    slots = tmp_path / "asset_slots/battle_city"
    slots.mkdir(parents=True)
    (slots / "player.obj").write_text(WEDGE)
    profile.window(SCENARIOS.with_name("tank_scenarios.py"), "solo_and_together", SMALL, folder=tmp_path)
    assert (player / "replays/battle_city-last.playset").is_file()


def test_a_full_artillery_turn_is_played_by_keys(profile, player):
    profile.window(SCENARIOS.with_name("artillery_scenarios.py"), "full_turn", SMALL)
    assert (player / "replays/crazy_tanks-last.playset").is_file()


def test_a_visitor_walks_up_aims_pots_and_replays(profile, player):
    profile.window(SCENARIOS.with_name("club_scenarios.py"), "pot_and_replay", SMALL)
    assert (player / "replays/club_no9-last.playset").is_file()


def test_a_visitor_walks_to_each_bar_game_and_plays_it(profile, player):
    profile.window(SCENARIOS.with_name("club_scenarios.py"), "bar_games", SMALL)
    assert (player / "replays/club_no9-last.playset").is_file()


def test_both_hud_painters_agree(profile, tmp_path):
    profile.window(SCENARIOS.with_name("painter_scenarios.py"), "compare", SMALL, folder=tmp_path)


@pytest.mark.soak
def test_random_events_and_sizes_in_each_game_leave_the_file_unchanged(profile, player):
    print(profile.window(SCENARIOS.with_name("mashing_scenarios.py"), "each_game", SMALL, timeout=900))
