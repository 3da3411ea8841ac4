"""The HUD kit: who gets a press or a key, and how text fits."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from playset.addon.play.hud import pad, screens
from playset.addon.play.hud.hud import Hud
from playset.addon.play.hud.icons import ICONS
from playset.addon.play.hud.lettering import fit, width_of, wrap
from playset.addon.play.hud.rect import Rect
from playset.addon.play.hud.shapes import Box
from playset.addon.play.hud.theme import Theme
from playset.addon.play.hud.widgets import button, dialog, key_names, slider
from playset.addon.play.session import Notice
from playset.addon.play.store import LANGUAGES, Settings
from playset.addon.play.texts import HOST_TEXTS, Translator
from support.hud import VIEWS, layout_faults


class Bench:
    """Buttons a and b in a row, c (the main one) and a disabled one below, then a slider and a pad."""

    def __init__(self, screen="title"):
        self.screen, self.clicks, self.sounds, self.value, self.modal = screen, [], [], 0.5, False
        self.settings = Settings(language="en")
        text = Translator({}, lambda: self.settings.language)
        self.hud = Hud(Theme(), text, self.settings, lambda sound: self.sounds.append(sound.name))
        self.frame()

    def frame(self, seconds=0.02):
        hud = self.hud
        hud.begin(self.screen, 800, 600, 1, seconds)
        if self.modal or hud.dialog:
            with dialog(hud, 300, 200):
                pass
        for n, name in enumerate(("a", "b", "c", "off")):
            if button(hud, name, Rect(n % 2 * 100, n // 2 * 50, 90, 40), main=n == 2, enabled=n < 3):
                self.clicks.append(name)
        self.value = slider(hud, "slider", Rect(0, 100, 120, 40), self.value)
        pad.action(hud, "fire", Rect(400, 400, 60, 60), latch=True)
        pad.stick(hud, Rect(100, 400, 100, 100))
        hud.end()

    def keys(self, *keys, shift=False):
        taken = [self.hud.key(key, shift) for key in keys]
        self.frame()
        return all(taken)

    def pointer(self, x, y, *buttons):
        self.hud.pointer_move(x, y)
        taken = [self.hud.pointer_button(down) for down in buttons]
        self.frame()
        return all(taken)


def test_a_click_shorter_than_a_frame_counts_once_and_sounds():
    bench = Bench()
    assert bench.pointer(10, 10, True, False)
    bench.frame()
    assert (bench.clicks, bench.sounds) == (["a"], ["ui.click"])
    assert not bench.pointer(700, 10, True)


def test_a_press_must_begin_and_end_on_an_enabled_button():
    bench = Bench()
    bench.pointer(10, 10, True)
    bench.pointer(110, 10, False)
    bench.pointer(110, 60, True, False)
    assert bench.clicks == []


@pytest.mark.parametrize("change", ["screen", "dialog", "focus"])
def test_a_press_belongs_to_the_screen_it_began_on(change):
    bench = Bench()
    bench.pointer(10, 10, True)
    {
        "screen": lambda: setattr(bench, "screen", "result"),
        "dialog": lambda: bench.hud.open("x"),
        "focus": bench.hud.release,
    }[change]()
    bench.frame(1)
    bench.pointer(10, 10, False)
    assert bench.clicks == []


def test_enter_takes_the_main_action_until_another_has_the_focus():
    bench = Bench()
    bench.keys("RET")
    bench.keys("TAB", "UP_ARROW", "RIGHT_ARROW", "RIGHT_ARROW", "RET")
    assert bench.clicks == ["c", "b"]


def test_tab_goes_round_what_is_enabled():
    bench, seen = Bench(), []
    for shift in (False,) * 5 + (True,) * 2:
        bench.keys("TAB", shift=shift)
        seen.append(bench.hud.focus)
    assert seen == ["c", "slider", "a", "b", "c", "b", "a"]


def test_arrows_on_a_slider_move_only_it():
    bench = Bench()
    bench.keys("TAB", "TAB", "RIGHT_ARROW", "RIGHT_ARROW")
    assert (bench.value, bench.hud.focus) == (0.6, "slider")
    bench.pointer(30, 120, True)
    assert bench.value == 0.2
    bench.pointer(700, 500)
    assert bench.value == 1


def test_in_play_the_keys_are_the_games_unless_a_slider_is_picked():
    bench = Bench("play")
    assert not any(bench.keys(key) for key in ("RET", "SPACE", "LEFT_ARROW", "UP_ARROW", "W", "ESC"))
    bench.pointer(60, 120, True, False)
    assert bench.keys("UP_ARROW") and not bench.keys("SPACE")
    assert (bench.value, bench.clicks) == (0.55, [])
    bench.pointer(700, 10, True, False)
    assert not bench.keys("UP_ARROW")


def test_a_dialog_ignores_keys_for_half_a_second():
    bench = Bench("play")
    bench.screen, bench.modal = "result", True
    bench.frame()
    bench.frame(0.45)
    assert bench.keys("RET", "ESC") and bench.clicks == []
    bench.frame(0.05)
    bench.keys("RET")
    assert bench.clicks == ["c"]


def test_escape_closes_only_the_dialog():
    bench = Bench()
    bench.hud.open("settings")
    bench.frame()
    bench.frame(0.5)
    assert bench.keys("ESC", "ESC")
    assert (bench.hud.dialog, bench.sounds) == ("", ["ui.back"])


def test_a_tap_latches_and_frees_the_pointer_for_the_stick():
    bench = Bench("play")
    bench.pointer(430, 430, True, False)
    assert bench.hud.pressed == {"fire"}
    bench.pointer(150, 450, True)
    bench.pointer(700, 450)
    assert (bench.hud.held, bench.hud.pressed, bench.hud.stick) == ({"fire"}, set(), (1, 0))
    bench.pointer(430, 430, False, True, False)
    assert (bench.hud.held, bench.hud.stick) == (set(), (0, 0))


def test_a_long_press_does_not_latch_and_losing_focus_unlatches():
    bench = Bench("play")
    bench.pointer(430, 430, True)
    bench.frame(0.5)
    assert bench.hud.held == {"fire"}
    bench.pointer(430, 430, False)
    assert not bench.hud.held
    bench.pointer(430, 430, True, False)
    bench.hud.release()
    bench.frame()
    assert not bench.hud.held


@pytest.mark.parametrize("reduced", [False, True])
def test_reduced_motion_keeps_sizes(reduced):
    bench = Bench()
    bench.settings.reduced_motion, hud = reduced, bench.hud
    hud.begin("title", 800, 600, 1, 0)
    with hud.group(0.5, (5, 0), 2):
        hud.box(Rect(10, 10, 10, 10), (1, 1, 1, 1), 0)
    assert hud.shapes == [Box(*((10,) * 4 if reduced else (25, 20, 20, 20)), 0, (1, 1, 1, 0.5))]


def test_key_caps_show_the_binding():
    bindings = {"a": ("LEFT_SHIFT", "Q"), "b": (), "c": ("NUMPAD_0",), "d": ("SEVEN",), "e": ("SPACE",)}
    assert key_names(Bench().hud, bindings, *"abcde") == ("L Shift", "Num 0", "7", "Space")


def test_icons_keep_to_their_square():
    for name, parts in ICONS.items():
        assert all(0 <= n <= 24 for kind, numbers in parts if kind != "arc" for n in numbers), name


@pytest.mark.parametrize("width", range(60, 200, 7))
def test_cjk_breaks_between_characters_but_not_before_a_stop(width):
    text = "选择「文件」，适配并检查后，就会上场。チェック、Tripo です。"
    lines = wrap(text, 14, width)
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")
    assert all(width_of(line, 14) <= width for line in lines)
    assert not any(line[0] in "，。、」ェッ" or line[-1] == "「" for line in lines)
    assert any("Tripo" in line for line in lines)


def test_korean_breaks_at_spaces():
    assert wrap("도전장 붙여넣기", 14, width_of("도전장 붙여", 14)) == ["도전장", "붙여넣기"]


@given(
    st.text(st.characters(max_codepoint=0x24F) | st.sampled_from("怪。「가 "), max_size=90),
    st.integers(40, 300),
    st.integers(1, 3),
)
def test_any_text_fits_its_box(text, width, most):
    lines, size, _ = fit(text, 16, 11, width, most)
    assert 1 <= len(lines) <= most
    assert all(width_of(line, size) <= width for line in lines)


def test_a_file_name_that_is_not_unicode_can_be_shown():
    assert fit("caf\udce9.glb", 14, 11, 200, 1)[0] == ("caf?.glb",)


@pytest.mark.parametrize("language", LANGUAGES)
def test_loading_and_every_notice_fit(language):
    bench = Bench()
    bench.settings.language, hud = language, bench.hud
    values = {
        "slot": "munch",
        "name": "game-20270102-120000.mp4",
        "reason": "The file has no mesh in it. " * 3,
    }
    keys = [
        key
        for key in HOST_TEXTS
        if key.startswith(("models.", "sound.", "problem.", "look.", "share.saved", "share.failed"))
    ]
    for view in VIEWS:
        for key in keys:
            hud.begin("title", *view, 1)
            screens.notices(hud, [Notice(key, values, 1.0)] * 3, 6)
            assert not list(layout_faults(hud)), (key, view)
        hud.begin("loading", *view, 1)
        screens.loading(hud, "A Game With a Long Name", 0.5)
        assert not list(layout_faults(hud))


def test_the_layout_check_finds_faults():
    hud = Bench().hud
    hud.begin("title", 480, 360, 1, 0)
    button(hud, "a", Rect(0, 0, 60, 30), "Far too long for this")
    button(hud, "b", Rect(40, 10, 500, 30))
    found = list(layout_faults(hud))
    assert {"'Far too long for this' is cut short", "a overlaps b", "b leaves the screen"} <= set(found)


def test_a_shouts_rim_fades_before_its_letters():
    hud = Bench().hud
    hud.shapes.clear()
    hud.shout((100, 100), "+300", 30, (1, 1, 0, 1), alpha=0.5)
    *rims, letters = (shape.colour[3] for shape in hud.shapes)
    assert letters == 0.5 and rims and max(rims) < 0.1
