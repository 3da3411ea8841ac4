"""What a build remembers to save time must never change its result."""

import os
import time

import numpy as np
import pytest
from playset.addon.core import texels
from playset.addon.core.files import file_hash
from playset.addon.core.png import to_png
from playset.addon.jobs import hashes
from playset.addon.jobs.catalog import open_game
from playset.addon.jobs.hashes import Hashes


def test_an_untouched_file_is_not_read_again_by_the_next_build(tmp_path, monkeypatch):
    (tmp_path / "a").write_bytes(b"one")
    os.utime(tmp_path / "a", (1e9, 1e9))
    first, second = Hashes(), Hashes()
    content = first.of(tmp_path, "a")
    first.save(tmp_path / "kept")
    second.load(tmp_path / "kept")
    monkeypatch.setattr(hashes, "file_hash", lambda path: "read again")
    assert second.of(tmp_path, "a") == content == file_hash(tmp_path / "a")


def test_a_sheet_is_read_again_when_only_its_text_differs(tmp_path):
    (tmp_path / "mine").mkdir()
    for height in (1, 2, 1):
        (sheet := tmp_path / "mine" / "slots.toml").write_text(f"[box]\nheight = {height}")
        os.utime(sheet, (1e9, 1e9))
        assert open_game([], tmp_path, "mine").specs["box"].height == height


def test_a_write_straight_after_ours_is_noticed(tmp_path):
    known = Hashes()
    for _ in range(50):
        known.place(file := hashes.pending(tmp_path, "a", b"one"))
        assert file.content == known.of(tmp_path, "a")
        for data in (b"two", b"six"):
            (tmp_path / "a").write_bytes(data)
            assert known.of(tmp_path, "a") == file_hash(tmp_path / "a")
    (tmp_path / "a").unlink()
    assert known.of(tmp_path, "a") is None


def test_a_fresh_file_on_a_disk_with_a_coarse_clock_is_read_again(tmp_path, monkeypatch):
    known, now = Hashes(), int(time.time())
    (tmp_path / "a").write_bytes(b"one")
    os.utime(tmp_path / "a", (now, now))
    monkeypatch.setattr(hashes.time, "time", lambda: now + 1.9)
    known.of(tmp_path, "a")
    monkeypatch.setattr(hashes, "file_hash", lambda path: "read again")
    assert known.of(tmp_path, "a") == "read again"


@pytest.mark.parametrize("damage", [b"", b"[1]", b'{"a": 1}', b'{"a": [1]}', b"\xff"])
def test_a_damaged_list_of_hashes_is_passed_over(tmp_path, damage):
    (tmp_path / "a").write_bytes(damage)
    known = Hashes()
    known.load(tmp_path / "a")
    assert known.of(tmp_path, "a") == file_hash(tmp_path / "a")


def test_a_kept_texture_needs_no_blender_and_a_damaged_one_is_decoded_again(tmp_path, monkeypatch):
    pixels = np.random.default_rng(1).integers(0, 256, (16, 8, 4), np.uint8)
    png, decode, wanted = to_png(pixels), texels.decode.__wrapped__, pixels.transpose(2, 0, 1)
    monkeypatch.setattr(texels, "kept_in", tmp_path / "blender")
    decode(png)
    (kept,) = tmp_path.glob("*/*")
    whole = kept.read_bytes()
    for damaged in (b"", whole[:300], whole[:400] + bytes([whole[400] ^ 1]) + whole[401:]):
        kept.write_bytes(damaged)
        assert np.array_equal(decode(png), wanted)
    monkeypatch.setattr(texels, "_decode", lambda data: None)
    assert np.array_equal(decode(png), wanted) and decode(to_png(pixels[1:])) is None
