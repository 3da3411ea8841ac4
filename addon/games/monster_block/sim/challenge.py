"""Challenge codes: a block to play and a score to beat, as text that people paste to each other."""

import re
import unicodedata
from datetime import UTC, datetime

# Chat programs wrap lines, decorate text and escape signs, so only the words and the numbers count.
_GAP = r"[^a-z0-9]{0,8}(?:amp;)?"
_NUMBER = r"([0-9]{1,3}(?:,[0-9]{3}){1,4}|[0-9]{1,15})(?![0-9])"
_BLOCK, _BEAT = rf"block{_GAP}(?P<block>{_NUMBER})", rf"beat{_GAP}(?P<beat>{_NUMBER})"
# The surest form first: "Monster Block 45" is no code.
_FORMS = (_BLOCK + _GAP + _BEAT, _BEAT + _GAP + _BLOCK, r"(?=block\s*=)" + _BLOCK)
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
    for form in _FORMS:
        # Lines are joined only as a last resort, since the next may begin with a number of its own.
        if found := re.search(form, plain) or re.search(form, "".join(plain.splitlines())):
            numbers = {name: int(digits.replace(",", "")) for name, digits in found.groupdict().items()}
            return numbers["block"], numbers.get("beat")
    return None
