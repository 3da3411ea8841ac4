"""The parts of the host that need no window: choosing a look, rebinding keys and reading events."""

from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from playset.addon.core.findings import Refusal
from playset.addon.jobs.game import Game
from playset.addon.play.controls import Controls
from playset.addon.play.host import keys
from playset.addon.play.host.events import Events
from playset.addon.play.host.looks import Chooser
from playset.addon.play.store import Settings

GAME = Game("toy", "Toy", "", actions={"up": ("W", "UP_ARROW"), "fire": ("SPACE",), "grab": ("E",)})


def shown(chooser, frames, **state):
    """The look of each frame, and how often Rich was given up."""
    steps = [(chooser.measure(seconds, **state), chooser.look) for seconds in frames]
    return [look for _, look in steps], sum(dropped for dropped, _ in steps)


def test_software_rendering_never_tries_rich():
    looks, _ = shown(Chooser(Settings(), "llvmpipe (LLVM 19.1.7, 256 bits)"), [0.001] * 2000)
    assert set(looks) == {"fast"}


@pytest.mark.parametrize(
    ("seconds", "verdict"), [(1 / 144, "rich"), (1 / 50, "rich"), (1 / 30, "fast"), (4, "fast")]
)
def test_the_trial_is_held_once_for_each_gpu(seconds, verdict):
    stored = Settings()
    looks, _ = shown(Chooser(stored, "card"), [0.01, 6.0, *[seconds] * 200])
    assert looks[0] == "rich" and looks[-1] == verdict
    assert set(shown(Chooser(stored, "card"), [seconds] * 200)[0]) == {verdict}
    assert shown(Chooser(stored, "another card"), [0.01])[0] == ["rich"]


def test_a_trial_that_never_ends_is_not_repeated():
    stored = Settings()
    assert shown(Chooser(stored, "card"), [0.01])[0] == ["rich"]
    assert set(shown(Chooser(stored, "card"), [0.01] * 200)[0]) == {"fast"}


def test_a_machine_that_freezes_at_every_start_gets_fast():
    stored = Settings(memory={"look.card": "rich"})
    assert shown(Chooser(stored, "card"), [0.01, 5.0]) == (["rich", "fast"], 1)
    assert Chooser(stored, "card").look == "fast"


def test_rich_is_dropped_for_slow_play_but_not_for_a_hitch_a_menu_or_a_busy_machine():
    chooser = Chooser(Settings(memory={"look.card": "rich"}), "card")
    assert shown(chooser, [*[1 / 60] * 100, 5.0, *[1 / 60] * 400], playing=True)[1] == 0
    assert shown(chooser, [0.1] * 100)[1] == shown(chooser, [0.1] * 100, playing=True, fair=False)[1] == 0
    looks, drops = shown(chooser, [0.1] * 100, playing=True)
    assert drops == 1 and looks.index("fast") <= 31


def test_a_choice_holds_at_once_and_auto_measures_anew():
    stored = Settings(memory={"look.card": "fast"})
    chooser = Chooser(stored, "card")
    stored.look = "rich"
    assert chooser.look == "rich" and shown(chooser, [1.0] * 20, playing=True) == (["rich"] * 20, 0)
    stored.look = "auto"
    assert shown(chooser, [0.01] * 200)[0][-1] == "rich"


def test_a_key_in_use_is_exchanged():
    stored = Settings(keys={"other.up": ["I"]})
    assert keys.rebind(stored, GAME, "fire", 0, "E") == "grab"
    assert stored.keys == {"other.up": ["I"], "toy.fire": ["E"], "toy.grab": ["SPACE"]}
    with pytest.raises(Refusal, match="only key for Grab"):
        keys.rebind(stored, GAME, "fire", 1, "SPACE")
    with pytest.raises(Refusal, match="mutes"):
        keys.rebind(stored, GAME, "fire", 0, "M")
    keys.reset(stored, GAME)
    assert stored.keys == {"other.up": ["I"]}


CHANGES = st.tuples(
    st.sampled_from(list(GAME.actions)), st.integers(0, 1), st.sampled_from(["W", "E", "SPACE", "Q", "ESC"])
)


@settings(derandomize=True, deadline=None)
@given(st.lists(CHANGES, max_size=12))
def test_every_action_keeps_a_key_of_its_own(changes):
    stored = Settings()
    for action, place, key in changes:
        before = dict(stored.keys)
        try:
            keys.rebind(stored, GAME, action, place, key)
        except Refusal:
            assert stored.keys == before
        else:
            assert key in stored.bindings(GAME.id, GAME.actions)[action]
    bound = stored.bindings(GAME.id, GAME.actions).values()
    used = [key for some in bound for key in some]
    assert all(bound) and len(used) == len(set(used)) and "ESC" not in used


def test_a_grabbed_cursor_gives_endless_motion_and_comes_back():
    calls, region = [], SimpleNamespace(x=0, y=0, width=400, height=400)
    window = SimpleNamespace(
        cursor_warp=lambda *place: calls.append(place),
        cursor_modal_set=calls.append,
        cursor_modal_restore=lambda: calls.append("restored"),
    )
    session = SimpleNamespace(controls=Controls({}), screen="play", player="person", point=lambda x, y: None)
    session.controls.grab = True
    events = Events(session, window)
    events.follow_grab(region)
    # 330 was on its way before the jump to 200, and in a slow frame the cursor is far off again by the end.
    for frame in ((200, 260, 320), (330, 200, 270, 390), (205, 230)):
        for x in frame:
            kind = "MOUSEMOVE" if x == frame[-1] else "INBETWEEN_MOUSEMOVE"
            events.take(SimpleNamespace(type=kind, mouse_x=x, mouse_y=199), region)
        events.follow_grab(region)
    assert session.controls.take_motion() == (130 + 190 + 30, 0)
    session.screen = "pause"
    events.follow_grab(region)
    assert calls == ["NONE", (200, 199), (200, 199), "restored"]
