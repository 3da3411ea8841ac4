"""Challenge codes: a block to play and a score to beat, as text that people paste to each other."""

import re
import unicodedata
from datetime import UTC, datetime

# Chat programs wrap lines, decorate text and escape signs, so only the words and the numbers count.
_GAP = r"[\W_]{0,8}"
_NUMBER = r"(\d{1,3}(?:,\d{3}){1,4}|\d{1,15})(?!\d)"
_CODE = re.compile(rf"block{_GAP}{_NUMBER}(?:{_GAP}(?:amp;)?beat{_GAP}{_NUMBER})?", re.ASCII)
_LONGEST = 10_000  # characters of a message that are searched


def todays_block() -> int:
    """The same all over the world: the UTC date, as 20270102."""
    return int(datetime.now(UTC).strftime("%Y%m%d"))


def to_code(block: int, beat: int | None) -> str:
    return f"block={block}" if beat is None else f"block={block}&beat={beat}"


def from_code(text: str) -> tuple[int, int | None] | None:
    """The block and the score to beat, from anywhere in a message."""
    plain = unicodedata.normalize("NFKC", text[:_LONGEST]).casefold()
    plain = "".join(letter for letter in plain if unicodedata.category(letter) != "Cf")
    # "Monster Block 45 s" may come first, so prefer what looks most like a code.
    found = max(_CODE.finditer(plain), key=lambda code: (bool(code[2]), "=" in code[0]), default=None)
    if not found or not (found[2] or "=" in found[0]):
        return None
    # A line break may fall inside a word or a number of a whole code.
    block, beat = (int(number.replace(",", "")) if number else None for number in found.groups())
    return block or 0, beat
