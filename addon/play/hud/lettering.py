"""Measuring text, breaking it into lines and fitting it to a box. All in pixels."""

import re
from functools import lru_cache

import bpy  # noqa: F401 (as a module, Blender has no blf until this is imported)

# isort: split
import blf

FONT = 0
CAP_HEIGHT = 0.73  # of the size
LEADING = 1.32
HAIR_SPACE = "\u200a"
_CJK = "\u2e80-\u30ff\u3400-\u9fff\uf900-\ufaff\uff00-\uffef"  # Korean has spaces, and breaks at them
_NEVER_FIRST = "、。，．：；！？）」』》”…・ーぁぃぅぇぉっゃゅょァィゥェォッャュョ々,.!?:;)%"
_NEVER_LAST = "（「『《“("
# What stays together on a line: one CJK character or one word, with the marks that cling to it.
_PIECE = re.compile(rf"\s*[{_NEVER_LAST}]*(?:[{_CJK}]|[^\s{_CJK}]+)[{_NEVER_FIRST}]*")
_LONGEST = 600  # characters; more than any box shows


def printable(text: str) -> str:
    """A file's name may hold bytes that are no characters, which blf refuses."""
    return text.encode(errors="replace").decode()


@lru_cache(maxsize=4096)
def width_of(text: str, size: float) -> float:
    blf.size(FONT, size)
    return blf.dimensions(FONT, printable(text))[0]


def wrap(text: str, size: float, width: float) -> list[str]:
    lines = [""]
    for piece in _PIECE.findall(text):
        # A word that no line can hold, such as a path, breaks anywhere.
        for part in piece if width_of(piece.strip(), size) > width else (piece,):
            if lines[-1] and width_of(lines[-1] + part, size) > width:
                lines.append("")
            lines[-1] = (lines[-1] + part).lstrip()
    return lines


def _balanced(text: str, size: float, width: float) -> list[str]:
    """As few lines as `wrap` makes, but with no lone word on the last."""
    lines = wrap(text, size, width)
    longest = max((width_of(piece.strip(), size) for piece in _PIECE.findall(text)), default=0)
    while len(lines) > 1 and (width := width * 0.94) > longest:
        narrower = wrap(text, size, width)
        if len(narrower) > len(lines):
            break
        lines = narrower
    return lines


@lru_cache(maxsize=1024)
def fit(text: str, size: int, least: int, width: float, most: int) -> tuple[tuple[str, ...], int, bool]:
    """At most `most` lines, their size, and whether they are whole. Text shrinks to `least`, then is cut."""
    text = re.sub("[\0- ]+", " ", printable(text[:_LONGEST])).strip()
    for tried in range(size, least - 1, -1):
        if width_of(text, tried) <= width:
            return (text,), tried, True
        if most > 1 and len(wrap(text, tried, width)) <= most:
            return tuple(_balanced(text, tried, width)), tried, True
    *lines, last = wrap(text, least, width)[:most]
    while last and width_of(last + "…", least) > width:
        last = last[:-1]
    return (*lines, last + "…"), least, False
