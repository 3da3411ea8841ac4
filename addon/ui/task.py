"""One slow job at a time, on a thread that touches no bpy. A timer shows its progress and ends it."""

import contextlib
import threading
from typing import TYPE_CHECKING, Any

import bpy
from bpy.app.handlers import persistent
from bpy.props import StringProperty
from bpy.types import Event, Operator

from ..core.refusal import Refusal
from . import playing, session
from .untyped import Context, blender

if TYPE_CHECKING:
    from ..core.findings import Finding

POLL_SECONDS = 0.1
Verdict = tuple[bool, str]  # whether all went well, and what to tell the user


class Task:
    """Made on the main thread. `work` then runs on its own thread, and `finish` on the main one again."""

    title = ""
    progress: tuple[float, str] = (0.0, "")
    cancelled = False
    fills: tuple[str, str] | None = None  # the game and slot whose card says so, if it is refused

    def work(self) -> None:
        raise NotImplementedError

    def interrupt(self) -> None:
        """Makes `work` return soon. Called from the main thread."""

    def ready(self) -> bool:
        """Whether `finish` may run now."""
        return True

    def finish(self) -> Verdict:
        raise NotImplementedError

    def then(self, ok: bool) -> None:
        """After `finish`, if the task was invoked and not cancelled."""


def can_add(task: Task) -> bool:
    """Another mode's undo steps would not hold a task's new objects, and a drag's would swallow them."""
    if blender.context.mode != "OBJECT":
        task.progress = 1.0, "waiting for Object Mode"
        return False
    return not any("UNDO" in operator.bl_options for operator in blender.context.window.modal_operators)


class _Run:
    def __init__(self, task: Task) -> None:
        self.task = task
        self.window = blender.context.window
        self.shown: object = None
        self.error: Exception | None = None
        self.thread = threading.Thread(target=self.work, name="playset", daemon=True)

    def work(self) -> None:
        try:
            self.task.work()
        except Exception as error:  # raised again on the main thread
            self.error = error

    def end(self) -> Verdict:
        global refused
        try:
            if self.error:
                raise self.error
            return self.task.finish()
        except (Refusal, OSError) as error:
            refused = self.task.fills, (error if isinstance(error, Refusal) else Refusal(str(error))).finding
            if self.task.fills:
                session.show(*self.task.fills)
            return False, str(error)


_run: _Run | None = None
last: Verdict | None = None
refused: "tuple[tuple[str, str] | None, Finding] | None" = None  # the last task's slot, and what stopped it


def running() -> Task | None:
    return _run.task if _run else None


def cancel() -> None:
    if _run:
        _run.task.cancelled = True
        _run.task.interrupt()


class TaskOperator:
    """Invoked, it returns at once and its task goes on. Executed, or with no window, it waits."""

    def task(self, context: Context) -> Task:
        raise NotImplementedError

    @classmethod
    def poll(cls: Any, context: Context) -> bool:
        if _run:
            cls.poll_message_set("Playset is busy")
        return _run is None

    def execute(self: Any, context: Context) -> set[Any]:
        global _run, last, refused
        refused = None
        try:
            run = _Run(self.task(context))
        except (Refusal, OSError) as error:
            last = False, str(error)
        else:
            if self.options.is_invoke and not bpy.app.background:
                _run, last = run, None
                run.thread.start()
                bpy.app.timers.register(_poll, first_interval=POLL_SECONDS)
                redraw()
                return {"FINISHED"}
            run.work()
            last = run.end()
        self.report({"INFO" if last[0] else "ERROR"}, last[1])
        redraw()
        return {"FINISHED" if last[0] else "CANCELLED"}

    def invoke(self, context: Context, event: Event) -> set[Any]:
        return self.execute(context)


def _poll() -> float | None:
    import traceback

    global _run, last
    assert _run
    if playing.visit:  # a task ends in the user's scene
        return POLL_SECONDS
    if _run.shown != (shown := (_run.task.title, _run.task.progress, _run.task.cancelled)):
        _run.shown = shown
        redraw()
    run, windows = _run, blender.context.window_manager.windows
    with blender.context.temp_override(window=run.window if run.window in windows[:] else windows[0]):
        if run.thread.is_alive() or not (run.task.cancelled or run.error or run.task.ready()):
            return POLL_SECONDS
        _run = None
        redraw()
        if run.task.cancelled:
            return None
        try:
            last = run.end()
        except Exception as error:  # a timer's exception would reach the console alone
            traceback.print_exc()
            last = False, f"{run.task.title} failed: {error!r}"
        blender.ops.playset.announce("INVOKE_DEFAULT", level="INFO" if last[0] else "WARNING", text=last[1])
        run.task.then(last[0])
    return None


def redraw() -> None:
    for window in blender.context.window_manager.windows:
        for area in window.screen.areas:
            # Not the viewport itself, where a redraw would restart a render.
            for region in area.regions if area.type == "VIEW_3D" else ():
                if region.type in ("HEADER", "UI"):
                    region.tag_redraw()


class PLAYSET_OT_cancel(Operator):
    """Stop what Playset is doing"""

    bl_idname = "playset.cancel"
    bl_label = "Cancel"

    @classmethod
    def poll(cls, context: Context) -> bool:
        return _run is not None

    def execute(self, context: Context) -> set[Any]:
        cancel()
        return {"FINISHED"}


class PLAYSET_OT_announce(Operator):
    """Blender shows a report in the status bar only if it comes from an event, so this waits for one"""

    bl_idname = "playset.announce"
    bl_label = "Playset"
    bl_options = {"INTERNAL"}

    level: StringProperty()
    text: StringProperty()

    def invoke(self, context: Context, event: Event) -> set[Any]:
        self._timer = context.window_manager.event_timer_add(0.01, window=context.window)
        context.window_manager.modal_handler_add(self)
        return {"RUNNING_MODAL"}

    def modal(self, context: Context, event: Event) -> set[Any]:
        self.report({self.level}, self.text)
        self.cancel(context)
        return {"FINISHED", "PASS_THROUGH"}

    def cancel(self, context: Context) -> None:
        context.window_manager.event_timer_remove(self._timer)


@persistent
def _stop(*_: object) -> None:
    """Leaves no thread, worker or timer behind."""
    global _run, last, refused
    if _run:
        cancel()
        _run.thread.join(timeout=5)  # a download cannot be interrupted, and ends by itself
        with contextlib.suppress(ValueError):
            bpy.app.timers.unregister(_poll)
    _run = last = refused = None


def attach() -> None:
    bpy.app.handlers.load_pre.append(_stop)


def detach() -> None:
    bpy.app.handlers.load_pre.remove(_stop)
    _stop()


CLASSES = (PLAYSET_OT_cancel, PLAYSET_OT_announce)
