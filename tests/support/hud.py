"""Uses a HUD as a player does, and finds what is wrong with a screen's layout."""

import re
import string
from itertools import combinations

from playset.addon.play.hud.lettering import CAP_HEIGHT, width_of
from playset.addon.play.hud.pen import SMALLEST_TEXT
from playset.addon.play.hud.rect import Rect
from playset.addon.play.hud.shapes import Text
from playset.addon.play.store import LANGUAGES

# Width, height and UI scale: the smallest, tall, square, near each change of layout, and large.
VIEWS = (
    (480, 360, 1),
    (480, 360, 2),
    (480, 500, 1),
    (480, 660, 1),
    (480, 900, 1),
    (640, 640, 1),
    (800, 580, 1),
    (900, 420, 1),
    (900, 660, 1),
    (1280, 720, 0.5),
    (1280, 720, 1),
    (1920, 1080, 1.25),
    (2560, 1400, 3),
)
_SCRIPTS = {"zh": "[一-鿿]", "ja": "[ぁ-ヿ一-鿿]", "ko": "[가-힣]"}


def text_faults(texts, untranslated=()):
    """Missing languages, and placeholders that differ between them."""
    for key, row in texts.items():
        if len(row) != len(LANGUAGES) or not all(text.strip() for text in row):
            yield f"{key} lacks a language"
            continue
        if len({frozenset(placeholders(text)) for text in row}) > 1:
            yield f"{key} has different placeholders"
        for language, text in zip(LANGUAGES[1:], row[1:], strict=True):
            if key not in untranslated and not re.search(_SCRIPTS[language], text):
                yield f"{key} is not in {language}"


def placeholders(text):
    return {name for _, name, _, _ in string.Formatter().parse(text) if name is not None}


def words(hud):
    return [shape.text.replace("\u200a", "") for shape in hud.shapes if isinstance(shape, Text)]


def _overlap(a, b):
    return min(a.right, b.right) - max(a.x, b.x) > 1 and min(a.bottom, b.bottom) - max(a.y, b.y) > 1


def _inside(part, whole):
    return all(whole.inset(-1).holds(point) for point in ((part.x, part.y), (part.right, part.bottom)))


def _ink(text, scale):
    width = (width_of(text.text, text.size) + text.bold) * text.squeeze
    height = text.size * CAP_HEIGHT
    return Rect(*(number / scale for number in (text.x, text.y - height, width, height)))


def layout_faults(hud):
    """Of the last frame, which should be at rest. Text is measured afresh from the shapes."""
    yield from (f"{text!r} is cut short" for text in hud.cut)
    texts = [shape for shape in hud.shapes if isinstance(shape, Text)]
    yield from (f"{t.text!r} is too small" for t in texts if t.size < SMALLEST_TEXT * hud.scale - 0.6)
    lines = [(repr(text.text), _ink(text, hud.scale)) for text in texts]
    widgets = [(name, widget.rect) for name, widget in hud.widgets.items()]
    yield from (f"{name} is too small to press" for name, rect in widgets if min(rect[2:]) < 24)
    yield from (f"{name} leaves the screen" for name, rect in lines + widgets if not _inside(rect, hud.area))
    for (one, a), (other, b) in (*combinations(widgets, 2), *combinations(lines, 2)):
        if _overlap(a, b) and one != other:  # an outline is the same text again
            yield f"{one} overlaps {other}"
    for name, rect in widgets:
        if hud.widgets[name].kind != "pad":
            yield from (
                f"{t} spills over {name}"
                for t, ink in lines
                if _overlap(ink, rect) and not _inside(ink, rect)
            )


def faults_everywhere(session):
    """Of the screen that is showing, in each language and view."""
    found, chosen = [], session.settings.language
    for session.settings.language in LANGUAGES:
        for view in VIEWS:
            session.frame(0.0, *view)
            found += [
                f"{fault} ({session.settings.language}, {view})" for fault in layout_faults(session.hud)
            ]
    session.settings.language = chosen
    return found


def wait(session, seconds=0.1, view=(1280, 720, 1)):
    for _ in range(round(seconds / 0.05)):
        session.frame(0.05, *view)


def click(session, name):
    wait(session)
    session.point(*(number * session.hud.scale for number in session.hud.widgets[name].rect.centre))
    tap(session, "LEFTMOUSE")


def tap(session, key, shift=False):
    session.key(key, True, shift)
    session.key(key, False)
    wait(session)
