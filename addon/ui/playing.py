"""The one visit to a game that may be going on, and everything that must end it."""

import contextlib
import sys
from typing import TYPE_CHECKING, Any

import bpy
from bpy.app.handlers import persistent

from ..core.refusal import Refusal
from .untyped import blender

if TYPE_CHECKING:
    from ..play.host.visit import Visit

visit: "Visit | None" = None
timers: list[Any] = []  # of the modal operators; each wakes its operator until that ends
_returning = ""  # the game to go back to when a slot has been filled
_picked = ""  # the path to bring to it


def leave() -> None:
    """Safe at any time, and twice."""
    global visit
    ending, visit = visit, None
    if ending:
        ending.close()


def explain(title: str, error: Exception) -> str:
    import traceback

    if isinstance(error, Refusal | OSError):
        return str(error)
    message = f"{title} stopped because of a fault in Playset: {type(error).__name__}: {error}"
    traceback.print_exception(error)
    print(message, file=sys.stderr)
    return f"{message}\nYour file is as you left it. The system console has the details."


def drop_timer(timer: Any) -> None:
    if timer in timers:
        timers.remove(timer)
        blender.context.window_manager.event_timer_remove(timer)


def expect_return(game: str) -> None:
    global _returning, _picked
    _returning, _picked = game, ""


def come_back(picked: str = "") -> None:
    """On a timer, so that a file browser has closed by then."""
    global _picked
    _picked = picked
    if _returning and not bpy.app.timers.is_registered(_resume):
        bpy.app.timers.register(_resume, first_interval=0.05)


def _resume() -> None:
    game, picked = _returning, _picked
    expect_return("")
    windows = [w for w in blender.context.window_manager.windows if not w.screen.is_temporary]
    if game and not visit:
        with blender.context.temp_override(window=windows[0]), contextlib.suppress(RuntimeError):
            blender.ops.playset.play(game=game, picked=picked)  # which reports its own failure


@persistent
def _interrupt(*_: object) -> None:
    """A script or another add-on can save, load or undo during play. The play scene goes first."""
    leave()


@persistent
def _before_load(*_: object) -> None:
    expect_return("")
    leave()


@persistent
def _after_load(*_: object) -> None:
    """Quitting during play writes the play scene into the file that Recover Last Session opens."""
    if any(key.startswith("playset") for scene in bpy.data.scenes for key in scene.keys()):  # noqa: SIM118
        from ..play.host.viewport import mend_loaded_layout
        from ..play.stage.stage import remove_leftovers

        try:
            mend_loaded_layout()
        finally:
            remove_leftovers()


def _handlers() -> list[tuple[Any, Any]]:
    lists = bpy.app.handlers
    interruptions = [(each, _interrupt) for each in (lists.save_pre, lists.undo_pre, lists.redo_pre)]
    return [*interruptions, (lists.load_pre, _before_load), (lists.load_post, _after_load)]


def attach() -> None:
    for handlers, handler in _handlers():
        handlers.insert(0, handler)  # so that other add-ons' handlers see the user's scene


def detach() -> None:
    for handlers, handler in _handlers():
        handlers.remove(handler)
    if bpy.app.timers.is_registered(_resume):
        bpy.app.timers.unregister(_resume)
    for timer in timers[:]:
        drop_timer(timer)
    _before_load()


CLASSES = ()
