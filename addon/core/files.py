"""Writing files so that a crash never leaves half of one, and where Playset keeps its own."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
_PARTIAL = f".{'[0-9a-f]' * 32}.part"
_PATIENCE = (0.01, 0.05, 0.2, 0.5, 1.0) if sys.platform == "win32" else ()  # seconds


def write_atomic(path: Path, data: bytes, date: float | None = None) -> None:
    partial = write_beside(path, data, date)
    try:
        move_over(partial, path)
    finally:
        partial.unlink(missing_ok=True)


def write_beside(path: Path, data: bytes, date: float | None = None) -> Path:
    """A hidden file, for `move_over`. An error names `path`."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{os.urandom(16).hex()}.part")
    try:
        partial.write_bytes(data)
    except BaseException as error:
        with suppress(OSError):
            partial.unlink()
        if isinstance(error, OSError):
            error.filename = str(path)
        raise
    if date is not None:
        with suppress(OSError):  # some network drives keep their own dates
            os.utime(partial, (date, date))
    return partial


def move_over(source: Path, target: Path) -> None:
    """Windows refuses while either is open, as it briefly is in a virus scanner or an engine's importer."""
    for seconds in _PATIENCE:
        try:
            return os.replace(source, target)
        except PermissionError:
            time.sleep(seconds)
    os.replace(source, target)


def sweep(folder: Path) -> None:
    """Removes what killed processes were writing. No other may be writing there now."""
    for partial in folder.glob(_PARTIAL):
        with suppress(OSError):
            partial.unlink()


def file_hash(path: Path) -> str | None:
    """SHA-256 of a file, or None where there is none."""
    import hashlib  # slow to load, and enabling the add-on needs only ROOT from here

    if not path.is_file():
        return None
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def cache_folder() -> Path:
    """Per user; anything in it can be made again. PLAYSET_CACHE moves it."""
    if chosen := os.environ.get("PLAYSET_CACHE"):
        return Path(chosen).absolute()
    if sys.platform == "win32":
        return Path(os.environ.get("LOCALAPPDATA") or Path.home()) / "playset" / "cache"
    if sys.platform == "darwin":
        return Path.home() / "Library" / "Caches" / "playset"
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "playset"


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Waits until no other process holds this lock. The system frees it if the holder dies."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("ab") as file:
        if sys.platform == "win32":
            import errno
            import msvcrt

            while True:
                try:
                    msvcrt.locking(file.fileno(), msvcrt.LK_LOCK, 1)
                    break
                except OSError as error:  # Windows gives up after ten seconds
                    if error.errno != errno.EDEADLOCK:
                        raise
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX)
        yield
