"""The clock, controls and replays, on a toy game."""

import contextlib
import gc
import gzip
import json
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from playset.addon.core.findings import Refusal
from playset.addon.play.clock import Clock
from playset.addon.play.controls import Controls
from playset.addon.play.playtest import playtest
from playset.addon.play.replay import read_replay
from playset.addon.play.round import Playback, Round, rerun
from playset.addon.play.rules import Event, Inputs, Rules, blend


class Walk:
    def __init__(self, setup, models):
        self.x, self.steps, self.hops, self.outcome = 0.0, 0, 0, None
        self.swap(models)

    def swap(self, models):
        self.stride = models["walker"]["stride"]

    def step(self, inputs):
        self.steps += 1
        self.x += self.stride * inputs.values.get("move", (0.0,))[0]
        self.hops += "hop" in inputs.pressed
        self.outcome = "done" if self.steps == 300 else None
        return [Event("hop", {"at": self.steps})] if "hop" in inputs.pressed else []

    def state(self):
        return {"x": self.x, "hops": self.hops} | ({"late": (1, self.x)} if 100 < self.steps < 200 else {})

    def summary(self):
        return {"score": self.hops}

    def problems(self):
        return ["too far"] * (self.x > 1000)


def bot(sim, seed):
    dice = random.Random(seed)
    return lambda: Inputs(
        pressed=frozenset(["hop"] * (dice.random() < 0.1)), values={"move": (dice.random(),)}
    )


RULES = Rules(100, Walk, bot, lambda seed: {"seed": seed}, longest=5)
MODELS = {"walker": {"stride": 1.0}}


def played(source=None):
    return Round("walk", RULES, {"seed": 1}, MODELS, source)


def finish(round_, seconds=1 / 60):
    events = []
    while not round_.over:
        events += round_.advance(seconds)
    return events


@given(st.lists(st.floats(0.0, 2.0), min_size=1, max_size=9).filter(lambda frames: sum(frames) > 0.01))
def test_any_frame_times_give_the_same_round(frames):
    one, other = played(), played()
    finish(one)
    while not other.over:
        for seconds in frames:
            other.advance(seconds)
    assert (one.state_hash(), one.replay()) == (other.state_hash(), other.replay())


def test_catching_up_is_bounded():
    clock = Clock(100)
    assert [clock.advance(seconds) for seconds in (60, 0.004, 0.004, 0.004, -1)] == [25, 0, 0, 1, 0]


def test_the_view_is_between_the_last_two_steps():
    round_ = played(lambda: Inputs(values={"move": (1.0,)}))
    round_.advance(0.105)
    assert round_.state["x"] == pytest.approx(9.5)


def test_only_floats_blend_and_a_changed_phase_jumps():
    before = {"x": 0.0, "n": 0, "car": ("held", 0.0), "ball": ("up", 0.0)}
    after = {"x": 2.0, "n": 2, "car": ("flying", 2.0), "ball": ("up", 2.0), "new": 2.0}
    assert blend(before, after, 0.5) == after | {"x": 1.0, "ball": ("up", 1.0)}


def test_a_tap_shorter_than_a_frame_counts_once():
    controls = Controls({"hop": ("SPACE", "J")})
    round_ = played(controls.take)
    controls.key("SPACE", True)
    controls.key("SPACE", False)
    assert round_.advance(0.001) == []  # no step was due, and the tap waits
    assert round_.advance(0.1) == [Event("hop", {"at": 1})]


def test_an_action_is_held_while_any_of_its_keys_is():
    controls = Controls({"hop": ("SPACE", "J")})
    for key, down in (("SPACE", True), ("J", True), ("SPACE", False)):
        controls.key(key, down)
    controls.take()
    assert controls.take() == Inputs(held=frozenset({"hop"}))
    controls.clear()
    assert controls.take() == Inputs()


@pytest.fixture(scope="module")
def recorded(tmp_path_factory):
    round_ = played()
    events = round_.advance(0.2)
    round_.swap({"walker": {"stride": 3.0}})
    round_.note("pause")
    events += finish(round_)
    path = tmp_path_factory.mktemp("replay") / "a.playset"
    path.write_bytes(round_.replay().to_bytes())
    return round_, events, path


def test_a_replays_inputs_and_swaps_repeat_the_round(recorded):
    round_, _, path = recorded
    assert rerun(read_replay(path), RULES).state_hash() == round_.state_hash()


def test_a_replay_plays_without_its_rules(recorded):
    round_, events, path = recorded
    playback, seen = Playback(read_replay(path)), []
    while not playback.over:
        seen += playback.advance(1 / 144)
        assert playback.state["hops"] == len(seen)
        assert "late" not in playback.state or 100 < playback.steps < 205
    assert (seen, playback.outcome) == (events, "done")
    assert playback.state == pytest.approx(round_.state, abs=1e-4)


def test_a_bad_replay_is_refused_by_name(recorded, tmp_path):
    whole, path = recorded[2].read_bytes(), tmp_path / "bad.playset"
    newer = gzip.compress(b'{"playset_replay": 2}')
    bomb = gzip.compress(bytes(65 * 2**20), 1)
    for data, said in ((b"", "damaged"), (whole[:-20], "damaged"), (newer, "newer"), (bomb, "limit")):
        path.write_bytes(data)
        with pytest.raises(Refusal, match=f"bad.playset.*{said}"):
            read_replay(path)


@given(st.data(), st.sampled_from([None, -1, 0, 1.5, "x", [], {}, [[]], [[0, 0]]]))
def test_a_replay_with_any_damage_plays_or_is_refused(recorded, data, junk):
    table = place = json.loads(gzip.decompress(recorded[2].read_bytes()))
    key = data.draw(st.sampled_from(sorted(table)))
    while isinstance(place[key], list) and data.draw(st.booleans()) and place[key]:
        place, key = place[key], data.draw(st.integers(0, len(place[key]) - 1))
    place[key] = junk
    path = recorded[2].with_name("damaged.playset")
    path.write_bytes(gzip.compress(json.dumps(table).encode()))
    with contextlib.suppress(Refusal):
        playback = Playback(read_replay(path))
        assert all(isinstance(event.data, dict) for event in finish(playback, 0.25))


def test_a_playtest_reports_problems_and_rounds_that_do_not_end():
    result = playtest("walk", RULES, range(1, 3), {"walker": {"stride": 50.0}}, 30)
    assert [(p["seed"], p["message"]) for p in result["problems"]] == [(1, "too far"), (2, "too far")]
    short = Rules(100, Walk, bot, RULES.setup, longest=1)
    assert "had not ended" in playtest("walk", short, range(1), MODELS, 30)["problems"][0]["message"]


def test_a_long_round_leaves_the_garbage_collector_nothing_more_to_walk():
    round_ = played(lambda: Inputs(pressed=frozenset({"hop"}), values={"move": (1.0,)}))
    round_.sim.steps = 300  # past its end, so that it has none
    gc.collect()
    before = len(gc.get_objects())
    events = [len(round_.advance(0.25)) for _ in range(200)]
    gc.collect()
    assert len(gc.get_objects()) - before < 500
    replay = round_.replay()
    assert [row[0] for row in replay.events] == [*range(1, sum(events) + 1)]
    assert replay == round_.replay()
