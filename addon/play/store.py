"""The player's own folder: settings, records, replays and what they save to share."""

import contextlib
import json
import time
from collections.abc import Callable, Container, Mapping
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from ..core.files import locked, write_atomic
from ..core.findings import Refusal

FORMAT = 1
LANGUAGES = ("en", "zh", "ja", "ko")
LOOKS = ("auto", "rich", "fast")


@dataclass
class Settings:
    language: str = ""  # one of LANGUAGES, or empty to follow Blender
    look: str = "auto"
    volume: float = 0.7
    muted: bool = False
    reduced_motion: bool = False
    pad: bool = False  # the on-screen pad and buttons
    keys: dict[str, list[str]] = field(default_factory=dict)  # "game.action" -> keys, where rebound
    memory: dict[str, Any] = field(default_factory=dict)  # last choices, by "game.name"

    def bindings(self, game: str, defaults: Mapping[str, tuple[str, ...]]) -> dict[str, tuple[str, ...]]:
        return {action: tuple(self.keys.get(f"{game}.{action}", keys)) for action, keys in defaults.items()}


class Memory:
    """One game's share of the settings' memory, which anyone may have edited."""

    def __init__(self, settings: Settings, game: str) -> None:
        self._settings, self._prefix = settings, f"{game}."

    def recall(self, name: str, usual: Any, allowed: Container[Any] | None = None) -> Any:
        value = self._settings.memory.get(self._prefix + name)
        return value if type(value) is type(usual) and (allowed is None or value in allowed) else usual

    def keep(self, values: Mapping[str, Any]) -> None:
        self._settings.memory.update({self._prefix + name: value for name, value in values.items()})


class Store:
    """A damaged file is put aside, and `complaints` says so. Only writing raises, with OSError."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.complaints: list[str] = []

    def _read(self, name: str) -> dict[str, Any]:
        path = self.folder / name
        try:
            table = json.loads(path.read_bytes())
            if table["format"] > FORMAT:
                raise Refusal(f"{name} is from a newer Playset, and is left as it is.")
            return table
        except FileNotFoundError:
            return {}
        except (ValueError, LookupError, TypeError, RecursionError):
            kept = self.fresh_path(".", name, ".damaged")
            path.replace(kept)
            self.complaints.append(f"{name} was damaged. It is kept as {kept.name}.")
            return {}

    def _peek(self, name: str) -> dict[str, Any]:
        try:
            return self._read(name)
        except (Refusal, OSError) as error:
            self.complaints.append(str(error))
            return {}

    def _change(self, name: str, change: Callable[[dict[str, Any]], dict[str, Any]]) -> None:
        # Two Blenders may share this folder.
        with locked(self.folder / ".lock"), contextlib.suppress(Refusal):
            table = self._read(name)
            data = json.dumps(table | change(table) | {"format": FORMAT}, indent=2)
            write_atomic(self.folder / name, data.encode())

    def settings(self) -> Settings:
        stored, usual = self._peek("settings.json"), asdict(Settings())
        if type(stored.get("volume")) is int:
            stored["volume"] = float(stored["volume"] > 0)  # 0 or 1, once it is in range
        settings = Settings(
            **{k: stored[k] for k, value in usual.items() if type(stored.get(k)) is type(value)}
        )
        settings.language = settings.language if settings.language in LANGUAGES else ""
        settings.look = settings.look if settings.look in LOOKS else "auto"
        settings.volume = max(0.0, min(1.0, settings.volume))
        settings.keys = {
            action: [*map(str, keys)] for action, keys in settings.keys.items() if type(keys) is list
        }
        return settings

    def save_settings(self, settings: Settings) -> None:
        self._change("settings.json", lambda _: asdict(settings))

    def record(self, game: str) -> int:
        """The best score so far."""
        return _score(self._peek("records.json"), game)

    def add_score(self, game: str, score: int) -> None:
        self._change("records.json", lambda table: {game: {"score": max(score, _score(table, game))}})

    def fresh_path(self, folder: str, name: str, suffix: str) -> Path:
        """Dated, and never that of an existing file."""
        stem = f"{name}-{time.strftime('%Y%m%d-%H%M%S')}"
        paths = (self.folder / folder / f"{stem}{f'-{n}' * (n > 1)}{suffix}" for n in range(1, 10**6))
        return next(path for path in paths if not path.exists())


def _score(records: dict[str, Any], game: str) -> int:
    row = records.get(game)
    return row["score"] if isinstance(row, dict) and type(row.get("score")) is int else 0
