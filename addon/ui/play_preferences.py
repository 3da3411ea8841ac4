"""Play's settings in the add-on's preferences. They are kept in the player's folder, as in a game."""

import time
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from bpy.props import BoolProperty, EnumProperty, FloatProperty, IntProperty, PointerProperty, StringProperty
from bpy.types import Event, Operator, PropertyGroup

from ..core.refusal import Refusal
from . import playing
from .build_operators import ARGUMENT
from .play_operators import game_named
from .preferences import player_folder
from .session import FRESH_SECONDS
from .untyped import Context, blender

if TYPE_CHECKING:
    from ..play.store import Settings

LOOKS = (
    ("auto", "Automatic", "Rich if this computer keeps up with it. Choose this anew to measure again"),
    ("rich", "Rich", "EEVEE, with soft shadows and glow"),
    ("fast", "Fast", "Solid shading"),
)
LANGUAGES = (
    ("blender", "As Blender", ""),
    ("en", "English", ""),
    ("zh", "简体中文", ""),
    ("ja", "日本語", ""),
    ("ko", "한국어", ""),
)
_read: "tuple[float, Settings] | None" = None
_waiting: tuple[str, str, int] | None = None  # the game, action and place that the next key goes to
_message = ""


def settings() -> "Settings":
    from ..play.store import Store

    global _read
    if playing.visit:
        return playing.visit.session.settings
    if not _read or time.monotonic() > _read[0]:
        _read = time.monotonic() + FRESH_SECONDS, Store(player_folder()).settings()
    return _read[1]


def change(edit: Callable[["Settings"], object]) -> None:
    """Whatever goes wrong is shown under the settings, since a property cannot report."""
    from ..play.store import Store

    global _read, _message
    _read, _message = None, ""
    try:
        edit(current := settings())
        Store(player_folder()).save_settings(current)
    except (Refusal, OSError) as error:
        _read, _message = None, str(error)


def _stored(name: str) -> dict[str, Any]:
    return {
        "get": lambda _: getattr(settings(), name),
        "set": lambda _, value: change(lambda stored: setattr(stored, name, value)),
    }


def _set_look(stored: "Settings", index: int) -> None:
    from ..play.host.looks import forget

    stored.look = LOOKS[index][0]
    forget(stored)


class PlaySettings(PropertyGroup):
    look: EnumProperty(
        name="Look",
        items=LOOKS,
        get=lambda _: [row[0] for row in LOOKS].index(settings().look),
        set=lambda _, index: change(lambda stored: _set_look(stored, index)),
    )
    language: EnumProperty(
        name="Language",
        items=LANGUAGES,
        get=lambda _: [row[0] for row in LANGUAGES].index(settings().language or "blender"),
        set=lambda _, index: change(lambda s: setattr(s, "language", LANGUAGES[index][0] if index else "")),
    )
    volume: FloatProperty(name="Volume", subtype="FACTOR", min=0, max=1, default=0.7, **_stored("volume"))
    muted: BoolProperty(name="Mute", **_stored("muted"))
    reduced_motion: BoolProperty(
        name="Reduced Motion",
        description="No camera shake, flying debris or scaling text",
        **_stored("reduced_motion"),
    )


class PLAYSET_OT_rebind(Operator):
    """Click, then press the new key. Esc keeps the old one"""

    bl_idname = "playset.rebind"
    bl_label = "Change Key"
    bl_options = {"INTERNAL"}

    game: StringProperty(options=ARGUMENT)
    action: StringProperty(options=ARGUMENT)
    place: IntProperty(min=0, options=ARGUMENT)

    def invoke(self, context: Context, event: Event) -> set[Any]:
        global _waiting
        _waiting = self.game, self.action, self.place
        context.window_manager.modal_handler_add(self)
        _redraw()
        return {"RUNNING_MODAL"}

    def modal(self, context: Context, event: Event) -> set[Any]:
        key = event.type
        if key == "WINDOW_DEACTIVATE" or (key in ("ESC", "LEFTMOUSE") and event.value == "PRESS"):
            self.cancel(context)
            return {"CANCELLED"}
        if event.value != "PRESS" or event.is_repeat or key in ("", "NONE") or key.startswith("WHEEL"):
            return {"RUNNING_MODAL"}
        change(lambda stored: self._rebind(stored, key))
        self.cancel(context)
        return {"FINISHED"}

    def _rebind(self, stored: "Settings", key: str) -> None:
        from ..play.host import keys

        global _message
        if other := keys.rebind(stored, game_named(self.game), self.action, self.place, key):
            _message = f"{_key_name(key)} was taken from {keys.label(other)}."

    def cancel(self, context: Context) -> None:
        global _waiting
        _waiting = None
        _redraw()


class PLAYSET_OT_reset_keys(Operator):
    """Go back to the game's own keys"""

    bl_idname = "playset.reset_keys"
    bl_label = "Reset Keys"
    bl_options = {"INTERNAL"}

    game: StringProperty(options=ARGUMENT)

    def execute(self, context: Context) -> set[Any]:
        from ..play.host.keys import reset

        change(lambda stored: reset(stored, game_named(self.game)))
        return {"FINISHED"}


def draw_play_settings(layout: Any) -> None:
    from ..games import GAMES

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
    from ..play.host.keys import label

    bound = settings().bindings(game.id, game.actions)
    column = layout.column()
    for action, keys in bound.items():
        split = column.split(factor=0.4)
        name = split.row()
        name.alignment = "RIGHT"
        name.label(text=label(action))
        row = split.row(align=True)
        for place in range(max(2, len(keys))):
            waiting = _waiting == (game.id, action, place)
            text = "Press a key…" if waiting else _key_name(keys[place]) if place < len(keys) else "Add…"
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


def attach() -> None:
    blender.types.WindowManager.playset_settings = PointerProperty(type=PlaySettings)


def detach() -> None:
    global _read, _waiting, _message
    del blender.types.WindowManager.playset_settings
    _read, _waiting, _message = None, None, ""


CLASSES = (PlaySettings, PLAYSET_OT_rebind, PLAYSET_OT_reset_keys)
