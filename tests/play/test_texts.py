"""Every text exists in four languages, and every text that the code asks for exists."""

import ast
from pathlib import Path

import pytest
from playset.addon.games import GAMES
from playset.addon.play.texts import HOST_TEXTS, Translator, language_of
from support.hud import placeholders, text_faults

ADDON = Path(__file__).parents[2] / "addon"


def asked_for(folder):
    """Each key that is written out in a call of text() or tell(), with the values that go with it."""
    for path in folder.rglob("*.py"):
        for call in (n for n in ast.walk(ast.parse(path.read_bytes())) if isinstance(n, ast.Call) and n.args):
            if getattr(call.func, "attr", getattr(call.func, "id", "")) in ("text", "tell"):
                keys = [call.args[0]]
                for key in keys:
                    if isinstance(key, ast.IfExp):
                        keys += [key.body, key.orelse]
                    elif isinstance(key, ast.Constant):
                        yield key.value, {keyword.arg for keyword in call.keywords}


def unanswered(folder, texts):
    asked = list(asked_for(folder))
    assert len(asked) > 10
    return [key for key, values in asked if key not in texts or placeholders(texts[key][0]) != values]


def test_the_hosts_texts_are_whole():
    assert not list(text_faults(HOST_TEXTS, untranslated=("key.space", "problem.other")))
    assert not unanswered(ADDON / "play", HOST_TEXTS)


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.id)
def test_a_games_texts_are_whole(game):
    module = game.load("view.texts")
    assert not list(text_faults(module.TEXTS))
    if prompts := getattr(module, "IN_HAND", None):  # its keys stand in tables, and not in calls
        prompts = *prompts.values(), *module.WITHIN_REACH.values(), module.WAY_OUT
        keys = {key for prompt in prompts for pair in prompt for key in pair}
        assert keys == {*module.TEXTS, "back"} and "back" in HOST_TEXTS
    else:
        assert not unanswered(ADDON / "games" / game.id / "view", {**HOST_TEXTS, **module.TEXTS})


def test_faults_in_a_table_are_found():
    texts = {"a": ("A", "一", "あ"), "b": ("{n}", "{n} 一", "{m} あ", "{n} 가"), "c": ("C", "一", "あ", "C")}
    assert list(text_faults(texts)) == [
        "a lacks a language",
        "b has different placeholders",
        "c is not in ko",
    ]


def test_a_value_is_never_a_pattern():
    text = Translator({}, lambda: "ja")
    assert text("share.saved", name="{0.x} %s {") == "{0.x} %s { を保存しました"


@pytest.mark.parametrize(
    ("language", "locales"),
    [
        ("zh", "zh_CN zh_HANS zh-Hans-HK zh_SG"),
        ("en", "zh_TW zh_HANT zh_HK en_US it_IT DEFAULT kok_IN"),
        ("ja", "ja_JP ja_JP.UTF-8"),
        ("ko", "ko_KR"),
    ],
)
def test_blenders_locale_picks_the_language(language, locales):
    assert {language_of(locale) for locale in locales.split()} == {language}
