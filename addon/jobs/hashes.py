"""Hashes of Playset's own files, which a build need not read again while they stay untouched.

A file is untouched while its size, number and both its dates are the same. Artists' files never come here.
"""

import contextlib
import hashlib
import json
import os
import time
from pathlib import Path
from typing import NamedTuple

from ..core.files import file_hash, move_over, write_atomic, write_beside

# Two writes within one tick of a disk's clock get the same date. FAT's tick is two seconds.
_TICK, _COARSE_TICK = 0.05, 3.0


def _stamp(status: os.stat_result) -> str:
    return f"{status.st_size} {status.st_ino} {status.st_mtime_ns} {status.st_ctime_ns}"


class Pending(NamedTuple):
    """A file that is written, but not yet in its place."""

    folder: Path
    name: str
    partial: Path
    content: str
    written: float


def pending(folder: Path, name: str, data: bytes) -> Pending:
    """Dated a moment back, so that even the very next write to it shows."""
    now = time.time()
    partial = write_beside(folder / name, data, date=now - 2 * _TICK)
    return Pending(folder, name, partial, hashlib.sha256(data).hexdigest(), now)


class Hashes:
    """Threads may share one."""

    def __init__(self) -> None:
        self._earlier: dict[str, list[str]] = {}
        self._known: dict[str, list[str]] = {}  # path -> stamp and hash

    def load(self, path: Path) -> None:
        with contextlib.suppress(OSError, ValueError, TypeError, AttributeError):  # it only saves time
            rows = json.loads(path.read_bytes()).items()
            self._earlier = {name: [stamp, content] for name, (stamp, content) in rows}

    def save(self, path: Path) -> None:
        """Keeps those that this build used."""
        if self._known != self._earlier:
            with contextlib.suppress(OSError):
                write_atomic(path, json.dumps(self._known).encode())

    def of(self, folder: Path, name: str) -> str | None:
        """As `file_hash`. Joining Paths would take longer than all the rest."""
        path, now = f"{folder}/{name}", time.time()
        try:
            status = os.stat(path)
        except (FileNotFoundError, NotADirectoryError):
            return None
        known = self._known.get(path) or self._earlier.get(path)
        if known and known[0] == _stamp(status):
            self._known[path] = known
            return known[1]
        if content := file_hash(folder / name):
            self._remember(path, status, content, now)
        return content

    def place(self, file: Pending) -> None:
        path = f"{file.folder}/{file.name}"
        try:
            move_over(file.partial, file.folder / file.name)
        finally:
            file.partial.unlink(missing_ok=True)
        self._remember(path, os.stat(path), file.content, file.written)

    def _remember(self, path: str, status: os.stat_result, content: str, now: float) -> None:
        if now - status.st_mtime > (_TICK if status.st_mtime_ns % 10**7 else _COARSE_TICK):
            self._known[path] = [_stamp(status), content]
