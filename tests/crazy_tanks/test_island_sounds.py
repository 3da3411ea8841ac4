"""Crazy Tanks' cues as signals, and when each is heard."""

import numpy as np
import pytest
from playset.addon.games.crazy_tanks import GAME
from playset.addon.games.crazy_tanks.view.music import BAR
from playset.addon.games.crazy_tanks.view.sounds import CUES, Sounds
from playset.addon.play.rules import Event
from playset.addon.play.sound.cues import PEAK, variants, with_ui
from playset.addon.play.sound.synth import RATE, count, peaks
from playset.addon.play.sound.track import soundtrack
from support.sounds import assert_clean, assert_slots

EFFECTS = {name: cue for name, cue in CUES.items() if not cue.loop}
SETUP = {"seed": 1, "players": ["person", "ai"]}


def state(**more):
    return {"phase": "aim", "move": 18.0, "active": 0} | more


@pytest.mark.parametrize("name", EFFECTS)
def test_every_variant_is_clean(name):
    assert_clean(CUES[name], longest=6.3 if name == "charge" else 3.7)


def test_every_cue_has_a_slot(tmp_path):
    assert_slots(GAME, with_ui(CUES), tmp_path)


def test_the_music_is_whole_bars_with_no_gap_and_no_click_where_it_meets_itself():
    (music,) = variants(CUES["music"])
    assert len(music) / RATE == pytest.approx(24 * BAR)
    levels = peaks(music, count(BAR / 4))
    assert levels.max() / 10 < levels.min() and levels.max() < PEAK / 2
    assert abs(music[0] - music[-1]) <= np.abs(np.diff(music[-200:])).max()


@pytest.mark.parametrize("seconds", [0.008, 1.0])
@pytest.mark.parametrize("cause", [{"phase": "charge"}, {"shell.0": ("he", 0, 50, 0, 9, -20, 0)}])
def test_the_whine_and_the_whistle_stop_with_their_causes(cause, seconds):
    hear = Sounds(SETUP)
    frames = (0, state(**cause)), (seconds / 2, state(**cause)), (seconds, state())
    timed = [(at, sound) for at, now in frames for sound in hear(now, [])]
    track = soundtrack(EFFECTS, timed, 2.0)
    assert len(timed) == 2 and track[: count(seconds)].any() and not track[count(seconds + 0.02) :].any()


def test_tracks_clank_by_the_metre_and_not_at_a_new_turn():
    hear = Sounds(SETUP)
    assert sum(len(hear(state(move=left), [])) for left in np.linspace(18, 0, 1000)) == 16
    assert [sound.name for sound in hear(state(active=1), [Event("turn", {})])] == ["rival"]


@pytest.mark.parametrize(
    ("kind", "data", "name"),
    [
        ("turn", {}, "turn"),
        ("blast", {"kind": "he"}, "impact"),
        ("blast", {"kind": "cataclysm"}, "heavy"),
        ("damage", {"cause": "fire", "amount": 8}, "flames"),
        ("out", {"cause": "water"}, "splash"),
        ("out", {"cause": "blast"}, "wreck"),
        ("end", {"outcome": "won"}, "win"),
        ("end", {"outcome": "draw"}, "lose"),
    ],
)
def test_an_event_is_heard_once_a_frame(kind, data, name):
    assert [sound.name for sound in Sounds(SETUP)(state(), [Event(kind, data)] * 3)] == [name]
