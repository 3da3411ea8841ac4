"""Monster Block's cues as signals, and when each is heard."""

from collections import Counter

import numpy as np
import pytest
from playset.addon.games.monster_block import GAME
from playset.addon.games.monster_block.sim.numbers import MONSTERS, ROUND_SECONDS, SPEED
from playset.addon.games.monster_block.sim.rules import RULES
from playset.addon.games.monster_block.view.sounds import CUES, STRIDE, Sounds
from playset.addon.play.assets import Assets
from playset.addon.play.round import Round
from playset.addon.play.rules import Event
from playset.addon.play.sound.cues import PEAK, variants, with_ui
from playset.addon.play.sound.synth import RATE, band, loudness
from playset.addon.play.sound.track import soundtrack
from support.sounds import assert_clean, assert_slots, share

ALL = with_ui(CUES)
STILL = {"time": ROUND_SECONDS, "velocity": (0.0, 0.0), "stomp": (0, 0.0), "health": (3,) * 16}


def fall(combo):
    return Event("demolish", {"combo": combo, "multiplier": min(5, 1 + combo // 2)})


def listener():
    return Sounds({"seed": 1, "monster": "munch"})


@pytest.mark.parametrize("name", ALL)
def test_every_variant_is_clean(name):
    assert_clean(ALL[name], longest=3 if name in ("time_up", "cleared") else 1.6)


def test_a_hit_is_sudden_heavy_and_loud_where_a_miss_is_none_of_these():
    for hit in variants(CUES["hit"]):
        for miss in variants(CUES["miss"]):
            assert np.abs(hit[: RATE // 200]).max() > 10 * np.abs(miss[: RATE // 200]).max()
            assert share(hit, 0, 250) > 0.25 and share(miss, 0, 250) < 0.01
            assert loudness(band(hit, 400)) > 1.5 * loudness(miss)


def test_every_cue_has_a_slot_that_a_file_fills(tmp_path):
    assert_slots(GAME, ALL, tmp_path)


@pytest.mark.parametrize("monster", MONSTERS)
def test_a_monster_roars_once_when_the_clock_starts(monster):
    hear = Sounds({"seed": 1, "monster": monster})
    heard = [hear(STILL | {"time": ROUND_SECONDS - passed}, []) for passed in (0, 0, 0.01, 0.02)]
    assert [[sound.name for sound in sounds] for sounds in heard] == [[], [], [f"roar_{monster}"], []]
    assert heard[2][0].name in CUES


@pytest.mark.parametrize("rate", [15, 60, 240])
def test_footsteps_follow_the_ground_at_any_frame_rate_and_stop_with_the_clock(rate):
    hear = listener()
    states = [STILL | {"time": ROUND_SECONDS - n / rate, "velocity": (SPEED, 0.0)} for n in range(9 * rate)]
    heard = Counter(sound.name for state in states for sound in hear(state, []))
    assert heard["step"] == pytest.approx(9 * SPEED / STRIDE, abs=1)
    assert not any(hear(states[-1], []) for _ in range(rate))


def test_chimes_climb_with_the_combo_and_start_again_after_it():
    hear = listener()
    heard = [sound for combo in range(1, 17) for sound in hear(STILL, [fall(combo)])]
    pitches = [sound.pitch for sound in heard if sound.name == "combo"]
    assert (np.diff(pitches[:9]) > 0).all() and np.diff(pitches).all() and max(pitches) <= 3
    assert sum(sound.name == "multiplier" for sound in heard) == 4
    again = hear(STILL, [Event("combo_end", {"combo": 16}), fall(1)])
    assert [(sound.name, sound.pitch) for sound in again] == [("combo_end", 1), ("demolish", 1), ("combo", 1)]


def test_buildings_that_fall_together_are_heard_one_after_another():
    heard = listener()(STILL, [fall(combo) for combo in (1, 2, 3, 4)])
    delays = [sound.delay for sound in heard if sound.name == "demolish"]
    assert delays[0] == 0 and len(delays) == 4 and (np.diff(delays) > 0.05).all()


def test_a_bots_round_asks_only_for_cues_that_exist_and_mixes_cleanly(tmp_path):
    models = Assets(GAME, tmp_path, blends=False).wait().models
    played = Round("monster_block", RULES, RULES.setup(3), models, None)
    hear, timed, kinds = Sounds(played.setup), [], Counter()
    while not played.over:
        events = played.advance(1 / 30)
        kinds.update(event.kind for event in events)
        timed += [(played.steps / RULES.rate, sound) for sound in hear(played.state, events)]
    heard = Counter(sound.name for _, sound in timed)
    assert heard.keys() <= CUES.keys() and heard["hit"] and heard["step"]
    assert heard["time_up"] + heard["cleared"] == 1
    assert all(heard[kind] == kinds[kind] > 0 for kind in ("swing", "demolish", "stomp"))
    assert 0.5 < np.abs(soundtrack(CUES, timed, ROUND_SECONDS + 3)).max() <= PEAK + 1e-6
