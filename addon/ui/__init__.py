"""Playset's menu, sidebar and preferences. These modules import heavy ones only when an operator runs."""

from contextlib import ExitStack
from types import ModuleType

_registered = ExitStack()


def _modules() -> tuple[ModuleType, ...]:
    """Each lists its CLASSES, and may have attach() and detach() for what is not a class."""
    from . import (
        baking,
        build_operators,
        dropping,
        editing,
        fixing,
        glance,
        menu,
        play_operators,
        play_preferences,
        playing,
        preferences,
        previews,
        session,
        sidebar,
        slot_operators,
        slots_panel,
        task,
    )

    operators = baking, build_operators, editing, fixing, slot_operators, play_operators, play_preferences
    slots = previews, glance, dropping, slots_panel
    return preferences, session, task, *operators, menu, sidebar, *slots, playing  # play is the first to end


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
        _registered.push(undo.pop_all())


def unregister() -> None:
    _registered.close()
