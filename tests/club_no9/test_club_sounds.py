"""Club No.9's cues as signals, and when each is heard."""

import numpy as np
import pytest
from playset.addon.games.club_no9 import GAME
from playset.addon.games.club_no9.view.bar.sounds import CUES, Sounds
from playset.addon.games.club_no9.view.music import BAR
from playset.addon.play.rules import Event
from playset.addon.play.sound.cues import PEAK, variants, with_ui
from playset.addon.play.sound.synth import RATE, count, peaks
from support.sounds import assert_clean, assert_slots

HERE = {"at": "pool", "you": (-2.4, 2.8, 0.0, 0.0)}


def event(kind, **data):
    return Event(kind, {"table": "pool"} | data)


def heard(*events, state=HERE, **setup):
    return Sounds({"seed": 1} | setup)(state, list(events))


def names(*events, **setup):
    return {sound.name for sound in heard(*events, **setup)}


@pytest.mark.parametrize("name", [name for name, cue in CUES.items() if not cue.loop])
def test_every_variant_is_clean(name):
    assert_clean(CUES[name], longest=5)


def test_every_cue_has_a_slot(tmp_path):
    assert_slots(GAME, with_ui(CUES), tmp_path)


@pytest.mark.soak
def test_the_music_is_quiet_whole_bars_with_no_gap_or_click():
    (music,) = variants(CUES["music"])
    assert len(music) / RATE == pytest.approx(24 * BAR)
    levels = peaks(music, count(BAR / 4))
    assert levels.max() / 10 < levels.min() and levels.max() < PEAK / 6
    assert abs(music[0] - music[-1]) <= np.abs(np.diff(music[-200:])).max()


@pytest.mark.parametrize("kind", ["ball", "cushion", "pocket"])
def test_a_harder_impact_is_louder_and_comes_first(kind):
    volumes = [sound.volume for sound in heard(*(event(kind, speed=speed) for speed in (0.1, 9, 1, 3)))]
    assert 1 == volumes[0] > volumes[1] > volumes[2] > volumes[3] > 0.1


def test_only_a_hard_opening_stroke_cracks_the_pack_and_only_once():
    def after(opening, *speeds):
        hits = (event("ball", speed=speed) for speed in speeds)
        return sorted(sound.name for sound in heard(event("strike", opening=opening, velocity=[0, 7]), *hits))

    assert after(True, 7, 6) == ["ball", "break", "cue"]
    assert after(False, 7) == ["ball", "cue"]
    assert after(True, 0.3, 0.001) == ["cue", "kiss"]


def test_a_table_is_fainter_from_across_the_room():
    (far,) = heard(event("ball", speed=9), state={"at": "", "you": (6.0, -3.0, 0.0, 0.0)})
    assert 0.2 < far.volume < 0.4


def test_the_greater_news_is_the_one_heard():
    assert names(event("foul"), event("turn")) == {"foul"}
    assert names(event("frame", winner=0), event("badge", name="winner")) == {"win", "ovation"}
    assert names(event("frame", winner=1)) == {"lose", "applause"}
    assert names(event("frame", winner=1), opponent="friend") == {"win", "ovation"}
    assert names(event("points", combo=1)) == set() and names(event("points", combo=4)) == {"applause"}
