"""Challenge codes come back from whatever a chat program makes of them."""

from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st
from playset.addon.games.monster_block.sim import challenge
from playset.addon.games.monster_block.sim.challenge import from_code, to_code


def test_a_code_is_short_and_readable():
    assert to_code(20270102, 18450) == "block=20270102&beat=18450"


@given(st.integers(0, 10**12), st.none() | st.integers(0, 10**6))
def test_a_code_comes_back(block, beat):
    assert from_code(to_code(block, beat)) == (block, beat)


@pytest.mark.parametrize(
    "text",
    [
        "Monster Block 45 s! Try block=20270102&beat=18450. 3 tries each",
        "BLOCK = 20270102 & Beat = 18450",
        "block=20270102\r\n> &beat=18450\n12:41",
        "block=2027\n0102&be\nat=18450",
        "`block=20270102&amp;beat=18450`",
        "**block 20270102, beat 18,450**",
        "beat=18450&block=20270102",
        "来挑战\uff42lock\uff1d20270102\u200b&beat=18450吧",
    ],
)
def test_a_code_survives_chat(text):
    assert from_code(text) == (20270102, 18450)


@pytest.mark.parametrize("text", ["", "hello", "Monster Block 45", "block=", "beat=5", "block=" + "9" * 5000])
def test_other_text_is_no_code(text):
    assert from_code(text) is None


def test_todays_block_is_the_utc_date(monkeypatch):
    class Late(datetime):
        @classmethod
        def now(cls, tz=None):
            assert tz is UTC
            return datetime(2027, 1, 2, 23, 59, tzinfo=UTC)

    monkeypatch.setattr(challenge, "datetime", Late)
    assert challenge.todays_block() == 20270102
