"""Playset as a Blender extension. Importing this loads nothing: the command line shares the package."""


def register() -> None:
    from .addon import ui

    ui.register()


def unregister() -> None:
    from .addon import ui

    ui.unregister()
