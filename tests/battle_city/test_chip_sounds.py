"""Battle City 3D's cues as signals, and when each is heard."""

from collections import Counter

import numpy as np
import pytest
from playset.addon.games.battle_city import GAME
from playset.addon.games.battle_city.sim.numbers import BOOSTED, MOVING
from playset.addon.games.battle_city.sim.rules import RULES
from playset.addon.games.battle_city.view.sounds import CHUG, CUES, Sounds
from playset.addon.play.assets import Assets
from playset.addon.play.round import Round
from playset.addon.play.rules import Event
from playset.addon.play.sound.cues import PEAK, variants, with_ui
from playset.addon.play.sound.synth import RATE
from playset.addon.play.sound.track import soundtrack
from support.sounds import assert_clean, assert_slots


def state(seconds=0.0, flags=0):
    return {"seconds": seconds, "tank.1": ("player1", 9.0, 25.0, 2, 1, 0, flags)}


@pytest.mark.parametrize("name", CUES)
def test_every_variant_is_clean(name):
    assert_clean(CUES[name], longest={"opening": 4.4, "game_over": 3}.get(name, 1.3))


def test_fifteen_cues_have_slots_and_the_opening_keeps_its_time(tmp_path):
    assert len(CUES) == 15
    assert len(variants(CUES["opening"])[0]) / RATE == pytest.approx(4.333, abs=0.001)
    assert_slots(GAME, with_ui(CUES), tmp_path)


@pytest.mark.parametrize("rate", [20, 60, 240])
@pytest.mark.parametrize(("flags", "name"), [(0, "idle"), (MOVING, "engine"), (MOVING | BOOSTED, "engine")])
def test_the_engine_runs_end_to_end_at_any_frame_rate_and_stops_with_the_clock(rate, flags, name):
    hear = Sounds({"seed": 1})
    assert hear(state(0.0, flags), []) == []
    timed = [(n / rate, sound) for n in range(1, 2 * rate) for sound in hear(state(n / rate, flags), [])]
    assert {sound.name for _, sound in timed} == {name}
    gaps = np.diff([at + sound.delay for at, sound in timed])
    assert gaps == pytest.approx(CHUG / (1.25 if flags & BOOSTED else 1))
    assert hear(state(2 - 1 / rate, flags), []) == []
    assert [sound.name for sound in hear(state(3.0, flags), [Event("end", {"outcome": "eagle"})])] == [
        "game_over"
    ]


def test_far_hits_are_quieter_and_a_grenades_kills_come_one_after_another():
    hear = Sounds({"seed": 1})
    near, far = hear(state(), [Event("brick", {"point": [9.0, 0.5, z]}) for z in (23.0, 1.0)])
    assert near.volume == 1 and 0 < far.volume < 0.4
    blasts = hear(state(), [Event("destroy", {"kind": "fast"})] * 3)
    assert [sound.delay for sound in blasts] == pytest.approx([0, 0.09, 0.18])


def test_a_bots_battle_asks_only_for_cues_that_exist_and_mixes_cleanly(tmp_path):
    played = Round(GAME.id, RULES, RULES.setup(3), Assets(GAME, tmp_path, blends=False).wait().models, None)
    hear, timed, kinds = Sounds(played.setup), [], Counter()
    for frame in range(30 * 20):
        events = played.advance(1 / 30)
        kinds.update(event.kind for event in events)
        timed += [(frame / 30, sound) for sound in hear(played.state, events)]
    heard = Counter(sound.name for _, sound in timed)
    assert heard.keys() <= CUES.keys() and heard["opening"] == 1 and heard["engine"]
    assert heard["fire"] == kinds["fire"] > 0
    assert heard["enemy_down"] + heard["player_down"] == kinds["destroy"] + kinds["eagle"] > 0
    assert 0.4 < np.abs(soundtrack(CUES, timed, 20)).max() <= PEAK + 1e-6
