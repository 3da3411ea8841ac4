"""Playset's menu, sidebar and preferences. Enabling loads only what it registers."""

from collections.abc import Callable
from contextlib import ExitStack
from types import ModuleType

_registered = ExitStack()
_to_end: dict[Callable[[], None], None] = {}


def _modules() -> tuple[ModuleType, ...]:
    """Each lists its CLASSES, and may have attach() and detach() for what is not a class."""
    from . import (
        build_operators,
        menu,
        model_operators,
        play_operators,
        playing,
        preferences,
        session,
        slot_operators,
        task,
    )

    operators = build_operators, model_operators, slot_operators, play_operators
    return preferences, session, task, *operators, menu, playing  # play is the first to end


def until_reload(end: Callable[[], None]) -> None:
    """Calls `end` once, when another file is opened or the add-on is disabled."""
    _to_end[end] = None


def _end_all(*_: object) -> None:
    while _to_end:
        _to_end.popitem()[0]()


def register() -> None:
    import bpy

    with ExitStack() as undo:  # a failure half way leaves nothing registered
        for module in _modules():
            for cls in module.CLASSES:
                bpy.utils.register_class(cls)
                undo.callback(bpy.utils.unregister_class, cls)
            if hasattr(module, "attach"):
                module.attach()
                undo.callback(module.detach)
        bpy.app.handlers.load_pre.append(bpy.app.handlers.persistent(_end_all))
        undo.callback(bpy.app.handlers.load_pre.remove, _end_all)
        undo.callback(_end_all)
        _registered.push(undo.pop_all())


def unregister() -> None:
    _registered.close()
