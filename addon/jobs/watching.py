"""Notices that files in the slots folder were saved, for a running game and for `build --watch`.

It compares sizes and dates on a thread of its own. That works alike on every system, on network drives,
and for programs that save by renaming.
"""

import contextlib
import os
import threading
import time
from collections.abc import Callable, Iterable
from pathlib import Path

from ..slots.find import entries, files_under

Stamps = dict[Path, tuple[int, int, int, int]]

_LOOK_EVERY = 0.025  # seconds
_BUSY_SHARE = 0.01  # of one core, at most: a large folder is looked at less often
# Who has just saved a file is likely to save it again, so those few are glanced at between the looks.
_GLANCE_EVERY, _RECENT_FILES, _RECENT_SECONDS = 0.002, 4, 600
_SETTLE = 0.005
# Half of such a file reads as a whole one, and a missing file may be in the middle of a rename.
_SETTLE_UNSURE, _NO_END_MARK = 0.25, (".obj", ".mtl", ".wav", ".mp3", ".ogg", ".flac")


class Watcher:
    """Calls `changed`, on its own thread, with the files that were saved or removed since it last did."""

    def __init__(
        self, slots: Path, wanted: Callable[[Path], bool], changed: Callable[[set[Path]], object]
    ) -> None:
        """`wanted` chooses among the entries of `slots`, which need not exist yet."""
        self._slots, self._wanted, self._changed = slots.absolute(), wanted, changed
        self._others: Stamps = {}  # each as it was when it was first followed
        self._followed: frozenset[Path] = frozenset()
        self._recent: list[Path] = []
        self._recent_until = 0.0
        self._stop = threading.Event()
        self._seen = self._look()
        self._thread = threading.Thread(target=self._run, name="playset-watch", daemon=True)
        self._thread.start()

    def follow(self, paths: Iterable[Path]) -> None:
        """Also watches these, wherever they are: the textures and buffers that models use."""
        fresh = set(paths) - self._followed
        self._others = self._others | _stamps(fresh)
        self._followed |= fresh

    def _look(self) -> Stamps:
        paths = set(self._followed)
        with contextlib.suppress(OSError):  # a folder went while it was read; the next look is right
            for top in filter(self._wanted, entries(self._slots)):
                paths.update(files_under(top) if top.is_dir() else [top])
        return _stamps(paths)

    def _run(self) -> None:
        pause, last, known = _LOOK_EVERY, self._seen, frozenset[Path]()
        while self._wait(pause, last):
            began, clock, followed = time.thread_time(), time.perf_counter(), self._followed
            now = self._look()
            # Windows counts a thread's time in steps of 16 ms, and one step would mean a pause of seconds.
            cost = min(time.thread_time() - began, time.perf_counter() - clock)
            pause = max(_LOOK_EVERY, cost / _BUSY_SHARE)
            self._seen = {p: self._others[p] for p in followed - known if p in self._others} | self._seen
            known = followed
            paths = {path for path, _ in now.items() ^ self._seen.items()}
            if paths and (now == last or all(map(_whole_glb, paths))):
                self._seen = now
                self._recent = list(dict.fromkeys([*paths, *self._recent]))[:_RECENT_FILES]
                self._recent_until = time.monotonic() + _RECENT_SECONDS
                self._changed(paths)
            elif paths:
                unsure = (p not in now or not now[p][0] or p.suffix.lower() in _NO_END_MARK for p in paths)
                pause = _SETTLE_UNSURE if any(unsure) else _SETTLE
            last = now

    def _wait(self, pause: float, last: Stamps) -> bool:
        """Whether to look again. Only a settled folder's pause is cut short."""
        if last != self._seen or time.monotonic() > self._recent_until:
            return not self._stop.wait(pause)
        end, before = time.monotonic() + pause, {path: last[path] for path in self._recent if path in last}
        while not self._stop.wait(_GLANCE_EVERY):
            if time.monotonic() > end or _stamps(before) != before:
                return True
        return False

    def close(self) -> None:
        self._stop.set()
        self._thread.join()


def _whole_glb(path: Path) -> bool:
    """A GLB begins with its length, so there is no need to wait and see whether it grows."""
    with contextlib.suppress(OSError):
        if path.suffix.lower() == ".glb":
            with path.open("rb") as file:
                return 0 < int.from_bytes(file.read(12)[8:], "little") == os.fstat(file.fileno()).st_size
    return False


def _stamps(paths: Iterable[Path]) -> Stamps:
    found = {}
    for path in paths:
        with contextlib.suppress(OSError):
            status = os.stat(path)
            found[path] = status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino
    return found
