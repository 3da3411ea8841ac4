import json

import pytest
from playset.addon.play.store import Settings, Store


def test_settings_and_records_are_kept(tmp_path):
    chosen = Settings(language="ja", volume=0.2, keys={"game.hop": ["J"]})
    Store(tmp_path).save_settings(chosen)
    for score in (5, 9, 7):
        Store(tmp_path).add_score("game", score)
    Store(tmp_path).add_score("other", 1)
    store = Store(tmp_path)
    assert (store.settings(), store.record("game"), store.record("new")) == (chosen, 9, 0)
    assert chosen.bindings("game", {"hop": ("SPACE",), "run": ("W",)}) == {"hop": ("J",), "run": ("W",)}


@pytest.mark.parametrize("damage", [b"", b'{"format": 1, "ga', b"[]", b'{"format": "x"}'])
def test_a_damaged_file_is_put_aside_with_a_message(tmp_path, damage):
    (tmp_path / "records.json").write_bytes(damage)
    store = Store(tmp_path)
    assert store.record("game") == 0 and "records.json was damaged" in store.complaints[0]
    assert [path.read_bytes() for path in tmp_path.glob("*.damaged")] == [damage]


def test_a_newer_playsets_file_is_left_alone(tmp_path):
    (tmp_path / "records.json").write_text('{"format": 2}')
    Store(tmp_path).add_score("game", 3)
    assert (tmp_path / "records.json").read_text() == '{"format": 2}'


def test_odd_settings_fall_back_one_by_one(tmp_path):
    odd = {"format": 1, "volume": 10**400, "language": "xx", "muted": "yes", "pad": True, "keys": {"a": 1}}
    (tmp_path / "settings.json").write_text(json.dumps(odd))
    assert Store(tmp_path).settings() == Settings(volume=1.0, pad=True)
