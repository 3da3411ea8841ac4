"""Play's settings in the add-on's preferences. They are kept in the player's folder, as in a game."""

import time
from collections.abc import Callable
from typing import Any

from ..core.refusal import Refusal
from ..games import GAMES
from ..play.host import keys
from ..play.store import Settings, Store
from . import playing, until_reload
from .play_operators import game_named
from .preferences import player_folder
from .session import FRESH_SECONDS
from .untyped import blender

_read: tuple[float, Settings] | None = None
_waiting: tuple[str, str, int] | None = None  # the game, action and place that the next key goes to
_message = ""


def settings() -> Settings:
    global _read
    if playing.visit:
        return playing.visit.session.settings
    if not _read or time.monotonic() > _read[0]:
        until_reload(_forget)
        _read = time.monotonic() + FRESH_SECONDS, Store(player_folder()).settings()
    return _read[1]


def change(edit: Callable[[Settings], object]) -> None:
    """Whatever goes wrong is shown under the settings, since a property cannot report."""
    global _read, _message
    _read, _message = None, ""
    try:
        edit(current := settings())
        Store(player_folder()).save_settings(current)
    except (Refusal, OSError) as error:
        _read, _message = None, str(error)


def _forget() -> None:
    global _read, _waiting, _message
    _read, _waiting, _message = None, None, ""


def choose(name: str, value: object) -> None:
    def edit(stored: Settings) -> None:
        from ..play.host.looks import forget

        setattr(stored, name, value)
        if name == "look":
            forget(stored)

    change(edit)


def wait_for_key(where: tuple[str, str, int] | None) -> None:
    global _waiting
    _waiting = where
    _redraw()


def rebind(game: str, action: str, place: int, key: str) -> None:
    def edit(stored: Settings) -> None:
        global _message
        if other := keys.rebind(stored, game_named(game), action, place, key):
            _message = f"{_key_name(key)} was taken from {keys.label(other)}."

    change(edit)


def reset_keys(game: str) -> None:
    change(lambda stored: keys.reset(stored, game_named(game)))


def draw_play_settings(layout: Any) -> None:
    column = layout.column()
    column.use_property_split, column.use_property_decorate = True, False
    for name in ("look", "language", "volume", "muted", "reduced_motion"):
        column.prop(blender.context.window_manager.playset_settings, name)
    if _message:
        layout.label(text=_message, icon="INFO", translate=False)
    for game in GAMES:
        if game.actions:
            header, body = layout.panel(f"playset_keys_{game.id}", default_closed=len(GAMES) > 1)
            header.label(text=f"{game.title} Keys")
            if body:
                _draw_keys(body, game)


def _draw_keys(layout: Any, game: Any) -> None:
    bound = settings().bindings(game.id, game.actions)
    column = layout.column()
    for action, taken in bound.items():
        split = column.split(factor=0.4)
        name = split.row()
        name.alignment = "RIGHT"
        name.label(text=keys.label(action))
        row = split.row(align=True)
        for place in range(max(2, len(taken))):
            waiting = _waiting == (game.id, action, place)
            text = "Press a key…" if waiting else _key_name(taken[place]) if place < len(taken) else "Add…"
            button = row.operator("playset.rebind", text=text, depress=waiting, translate=False)
            button.game, button.action, button.place = game.id, action, place
    split = column.split(factor=0.4)
    split.enabled = bound != dict(game.actions)
    split.label()
    split.operator("playset.reset_keys", icon="LOOP_BACK").game = game.id


def _key_name(key: str) -> str:
    item = blender.types.Event.bl_rna.properties["type"].enum_items.get(key)
    return item.name if item else key


def _redraw() -> None:
    for window in blender.context.window_manager.windows:
        for area in window.screen.areas:
            if area.type == "PREFERENCES":
                area.tag_redraw()
