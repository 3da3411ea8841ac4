"""How Playset tells an artist what it saw."""

import math
from dataclasses import dataclass, field
from typing import Any, Literal

from .refusal import Refusal as Refusal

# A note is a guess or a mend that needs no action. Only an error stops an export.
Level = Literal["error", "warning", "note"]


@dataclass(frozen=True)
class Finding:
    level: Level
    check: str  # "group.name", such as "budget.triangles"; scripts may match on it
    message: str
    measured: float | str | None = None
    limit: float | str | None = None
    fix: str = ""
    # A change to <slot>.toml that mends it: a "label", a dotted "key" and, unless it is a place, "choices".
    remedy: dict[str, Any] | None = field(default=None, compare=False)
    # What to select: "parts" by name, or "vertices" with a fault; and the "clip" and "time" that show it.
    where: dict[str, Any] | None = field(default=None, compare=False)

    def __post_init__(self) -> None:
        for name in ("measured", "limit"):  # JSON has no word for these
            if isinstance(value := getattr(self, name), float) and not math.isfinite(value):
                object.__setattr__(self, name, str(value))

    def __str__(self) -> str:
        return f"{self.level} [{self.check}] {self.message}" + (f" Fix: {self.fix}" if self.fix else "")


def remedy(label: str, key: str, choices: dict[str, Any] | None = None) -> dict[str, Any]:
    """`choices` gives the key's value for each label. With none, the artist points at a place."""
    return {"label": label, "key": key, "choices": choices}
