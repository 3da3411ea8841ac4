"""Checks the slots that the sidebar shows, unasked, whenever Playset has nothing else to do."""

import threading
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import bpy

from ..core.refusal import Refusal
from . import playing, session, task, until_reload
from .menu import TAB
from .preferences import slots_folder
from .untyped import blender

if TYPE_CHECKING:
    from .shelves import Listing

POLL_SECONDS = 0.25
BATCH = 8  # slots that share a worker's start-up; their pictures appear together


class _Glance:
    """Blocks no button: it gives way to any task and to play."""

    def __init__(self, game: str, names: list[str]) -> None:
        from ..games import GAMES
        from ..jobs.build import Build, Request
        from .shelves import open_shelf, stamps

        slots = slots_folder()
        self.game, self.names, self.shelf = game, names, open_shelf(slots, game)
        self.stamps = stamps(self.shelf)
        self.build = Build(Request(slots, targets=tuple(f"{game}/{name}" for name in names), jobs=1), GAMES)
        self.rows: dict[str, Any] | None = None  # stays None if it is cancelled
        self.problems: list[Any] = []
        self.thread = threading.Thread(target=self._work, name="playset", daemon=True)
        self.thread.start()

    def _work(self) -> None:
        try:
            outcome = self.build.run()
        except Refusal as refusal:  # a slot has gone since it was listed
            self.rows, self.problems = {}, [refusal.finding]
        else:
            self.rows, self.problems = None if outcome.cancelled else outcome.assets, outcome.problems

    def finish(self) -> None:
        if self.rows is None:
            return
        blocked = {"findings": [vars(problem) for problem in self.problems]}
        for name, stamp in self.stamps.items():
            if entry := self.rows.get(f"{self.game}/{name}", blocked if name in self.names else None):
                session.remember(self.shelf, name, stamp, entry)
        session.refresh()


_glance: _Glance | None = None
_shown: object = None


def wake() -> None:
    """The Slots panel calls this as it is drawn. It sleeps again when no sidebar shows the tab."""
    if not bpy.app.timers.is_registered(_poll):
        bpy.app.timers.register(_poll, first_interval=POLL_SECONDS)
        until_reload(_sleep)


def _sidebars() -> Iterator[Any]:
    for window in blender.context.window_manager.windows:
        for area in window.screen.areas:
            if area.type == "VIEW_3D" and area.spaces.active.show_region_ui:
                yield from (r for r in area.regions if r.type == "UI" and r.active_panel_category == TAB)


def _poll() -> float | None:
    global _glance, _shown
    if playing.visit or not any(_sidebars()):
        _stop()
        return None
    found = session.listing()
    if _glance and (task.running() or _glance.game != found.game):
        _stop()
    elif _glance and not _glance.thread.is_alive():
        _glance.finish()
        _glance, found = None, session.listing()
    if not _glance and not task.running() and (names := _next(found)):
        try:
            _glance = _Glance(found.game, names)
        except (Refusal, OSError):  # the listing shows it
            session.refresh()
    if found != _shown:  # also when another program saved a slot's file
        _shown = found
        task.redraw()
    return POLL_SECONDS


def _next(found: "Listing") -> list[str]:
    """The artist's own files come first, and do not wait for built-in models."""
    waiting = [name for name, row in found.rows.items() if row.state == "unchecked" and row.kind == "model"]
    waiting.sort(key=lambda name: name != session.active_slot())
    return ([name for name in waiting if found.rows[name].filled] or waiting)[:BATCH]


def _stop() -> None:
    global _glance
    if _glance:
        _glance.build.cancel()
        _glance.thread.join()
    _glance = None


def _sleep() -> None:
    if bpy.app.timers.is_registered(_poll):
        bpy.app.timers.unregister(_poll)
    _stop()
