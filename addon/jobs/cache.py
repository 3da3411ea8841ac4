"""Fitted and checked models, kept for the next build or round.

An entry is a folder named after its content, and never changes. A key, made from everything that went
into an entry, leads to it through a small index file that also lists the companion files that were read.
"""

import contextlib
import functools
import hashlib
import json
import os
import shutil
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..core.files import ROOT, cache_folder, file_hash, write_atomic
from .hashes import Hashes, pending

SOURCE, REDUCED = "source.glb", "reduced.glb"
_KEEP_BYTES = 2 * 2**30
_KEEP_SECONDS = 3600  # whatever the size: another build or a round may be using it


@dataclass(frozen=True)
class Entry:
    folder: Path
    result: dict[str, Any]  # what the worker answered, and "files": the hash of each file here

    @property
    def runtime(self) -> Path:
        """The model to play with and to optimize."""
        return self.folder / (REDUCED if REDUCED in self.result["files"] else SOURCE)

    @property
    def light(self) -> bool:
        """A draft that play makes by itself, with no .blend."""
        return self.result.get("light", False)


def digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts, default=str, sort_keys=True).encode()).hexdigest()[:32]


@functools.cache
def code_digest(*folders: Path) -> str:
    """So that a new version of Playset, or an edit to a builder, makes its models again."""
    return digest([file_hash(path) for folder in folders for path in sorted(folder.rglob("*.py"))])


def entries_folder() -> Path:
    """Each folder in it is pruned by its date."""
    return cache_folder() / "fitted"


class Cache:
    def __init__(self, hashes: Hashes) -> None:
        self._hashes = hashes
        self._index, self._entries = cache_folder() / "index", entries_folder()
        self._grew = False

    def find(self, key: str) -> Entry | None:
        """None also for a damaged entry, which is then simply made again."""
        try:
            index = json.loads((self._index / key).read_bytes())
            entry = Entry(self._entries / index["entry"], index["result"])
            if (
                index["check"] != digest(entry.result)
                or any(self._companion_hash(n) != h for n, h in index["companions"].items())
                or any(self._hashes.of(entry.folder, n) != h for n, h in entry.result["files"].items())
            ):
                return None
            os.utime(entry.folder)
        except (OSError, ValueError, LookupError, TypeError, AttributeError):
            return None
        return entry

    def _companion_hash(self, name: str) -> str | None:
        return file_hash(Path(name)) if os.path.isabs(name) else self._hashes.of(ROOT, name)

    def add(self, key: str | None, made: Path, result: dict[str, Any], started: float) -> Entry:
        """Takes the files in `made`. With no key, the entry serves once and is never found again."""
        result["files"] = {path.name: file_hash(path) for path in sorted(made.iterdir())}
        entry = Entry(self._entries / digest(result["files"]), result)
        for name, content in result["files"].items():
            if self._hashes.of(entry.folder, name) != content:
                self._hashes.place(pending(entry.folder, name, (made / name).read_bytes()))
        os.utime(entry.folder)
        shutil.rmtree(made, ignore_errors=True)
        self._grew = True
        # Playset's own files are named from its root, since several installs may share this cache.
        companions = {name: ROOT / name for name in result["companions"]}
        # One that was saved while the worker read it may be newer than the entry.
        if key and not any(
            path.exists() and started < path.stat().st_mtime <= time.time() for path in companions.values()
        ):
            hashes = {name: self._companion_hash(name) for name in companions}
            index = {
                "entry": entry.folder.name,
                "result": result,
                "check": digest(result),
                "companions": hashes,
            }
            write_atomic(self._index / key, json.dumps(index).encode())
        return entry

    def prune(self) -> None:
        """Drops the entries used longest ago, once the cache is over its size."""
        if not self._grew:
            return
        with contextlib.suppress(OSError):  # another process may be pruning too
            total, now = 0, time.time()
            for used, folder in sorted(
                ((p.stat().st_mtime, p) for p in self._entries.iterdir()), reverse=True
            ):
                total += sum(file.stat().st_size for file in os.scandir(folder))
                if total > _KEEP_BYTES and now - used > _KEEP_SECONDS:
                    shutil.rmtree(folder)
            for index in os.scandir(self._index):
                if now - index.stat().st_mtime > 90 * 86400:
                    os.unlink(index)
