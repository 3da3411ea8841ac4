"""Playing in a real window, with the installed zip. The file must be found as it was left."""

import shutil
from pathlib import Path

import pytest

pytestmark = pytest.mark.window

SCENARIOS = Path(__file__).with_name("play_scenarios.py")
SMALL = (640, 480)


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


def test_the_robot_answers_mouse_drags_and_keeps_nothing(profile, player):
    profile.window(SCENARIOS.with_name("robot_scenarios.py"), "drags", SMALL)
    assert not [path for path in player.rglob("*") if path.is_file()]
