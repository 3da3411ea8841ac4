"""The add-on's preferences, and the folders that follow from them."""

import os
from pathlib import Path
from typing import Any

import bpy
from bpy.props import BoolProperty, EnumProperty, FloatProperty, IntProperty, PointerProperty, StringProperty
from bpy.types import Event, Operator, PropertyGroup

from ..core.refusal import Refusal
from .untyped import ARGUMENT, Context, blender

ADDON = __name__.removesuffix(".addon.ui.preferences")
IS_EXTENSION = ADDON.startswith("bl_ext.")
# The command line's defaults, so that it finds the same files when run beside the .blend.
SLOTS, EXPORTS = "asset_slots", "exports"
_DEFAULT = "If empty, {} beside the saved .blend, or in Playset's user folder until the file is saved"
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


class Preferences(bpy.types.AddonPreferences):
    bl_idname = ADDON

    slots_folder: StringProperty(
        name="Slots", subtype="DIR_PATH", description=f"Where your models are. {_DEFAULT.format(SLOTS)}"
    )
    exports_folder: StringProperty(
        name="Exports", subtype="DIR_PATH", description=f"Where Export writes. {_DEFAULT.format(EXPORTS)}"
    )
    compress: EnumProperty(
        name="Compression",
        items=(
            ("slot", "Per Slot", "As each slot's table in slots.toml says"),
            ("quantize", "Quantize", "Small, and needs no decoder in three.js. Not for Godot or Unity"),
            ("meshopt", "Meshopt", "Smallest, and needs a decoder in the engine"),
            ("none", "None", "Plain glTF at full precision, which Godot and Unity read too"),
        ),
    )

    def draw(self, context: Context) -> None:
        draw_settings(self.layout)
        self.layout.separator()
        _play().draw_play_settings(self.layout)


def _play() -> Any:
    from . import play_preferences

    return play_preferences


def _stored(name: str) -> dict[str, Any]:
    return {
        "get": lambda _: getattr(_play().settings(), name),
        "set": lambda _, value: _play().choose(name, value),
    }


def _choice(name: str, items: Any, unset: str = "") -> dict[str, Any]:
    """The item `unset` is stored as no text."""
    values = ["" if item[0] == unset else item[0] for item in items]
    return {
        "items": items,
        "get": lambda _: values.index(getattr(_play().settings(), name)),
        "set": lambda _, index: _play().choose(name, values[index]),
    }


class PlaySettings(PropertyGroup):
    look: EnumProperty(name="Look", **_choice("look", LOOKS))
    language: EnumProperty(name="Language", **_choice("language", LANGUAGES, "blender"))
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
        _play().wait_for_key((self.game, self.action, self.place))
        context.window_manager.modal_handler_add(self)
        return {"RUNNING_MODAL"}

    def modal(self, context: Context, event: Event) -> set[Any]:
        key = event.type
        if key == "WINDOW_DEACTIVATE" or (key in ("ESC", "LEFTMOUSE") and event.value == "PRESS"):
            self.cancel(context)
            return {"CANCELLED"}
        if event.value != "PRESS" or event.is_repeat or key in ("", "NONE") or key.startswith("WHEEL"):
            return {"RUNNING_MODAL"}
        _play().rebind(self.game, self.action, self.place, key)
        self.cancel(context)
        return {"FINISHED"}

    def cancel(self, context: Context) -> None:
        _play().wait_for_key(None)


class PLAYSET_OT_reset_keys(Operator):
    """Go back to the game's own keys"""

    bl_idname = "playset.reset_keys"
    bl_label = "Reset Keys"
    bl_options = {"INTERNAL"}

    game: StringProperty(options=ARGUMENT)

    def execute(self, context: Context) -> set[Any]:
        _play().reset_keys(self.game)
        return {"FINISHED"}


def preferences() -> Any:
    return blender.context.preferences.addons[ADDON].preferences


def draw_settings(layout: Any) -> None:
    column = layout.column()
    column.use_property_split, column.use_property_decorate = True, False
    where = "Beside the .blend" if bpy.data.filepath else "User folder"
    column.prop(preferences(), "slots_folder", placeholder=where)
    column.prop(preferences(), "exports_folder", placeholder=where)
    column.prop(preferences(), "compress")


def slots_folder() -> Path:
    return _folder(preferences().slots_folder, SLOTS)


def browsing_start() -> str:
    """For a file browser's `filepath`. Left to itself, Blender enters the open .blend as the chosen file."""
    return os.path.join(Path(bpy.data.filepath).parent if bpy.data.filepath else Path.home(), "")


def exports_folder() -> Path:
    return _folder(preferences().exports_folder, EXPORTS)


def player_folder() -> Path:
    """Settings, records, replays and recovery copies. `playset play` shares them with the extension."""
    if IS_EXTENSION:
        return Path(bpy.utils.extension_path_user(ADDON), "play")
    return Path(bpy.utils.user_resource("EXTENSIONS"), ".user", "user_default", "playset", "play")


def _folder(chosen: str, usual: str) -> Path:
    from ..core.files import ROOT

    if not chosen:
        folder = _home() / usual
    elif chosen.startswith("//") and bpy.data.filepath:
        folder = Path(bpy.path.abspath(chosen))
    else:  # an absolute path stays as it is
        folder = _home() / Path(chosen.removeprefix("//")).expanduser()
    if IS_EXTENSION and folder.resolve().is_relative_to(ROOT):
        fix = "Choose another folder in Playset's preferences."
        raise Refusal(f"{folder} is inside Playset's install folder, which every update replaces.", fix)
    return folder


def _home() -> Path:
    if bpy.data.filepath:
        file = Path(bpy.data.filepath)
        # A slot's own .blend belongs to the project around it.
        return next((folder.parent for folder in file.parents if folder.name == SLOTS), file.parent)
    if IS_EXTENSION:
        return Path(bpy.utils.extension_path_user(ADDON))
    return Path(bpy.utils.user_resource("DATAFILES", path=ADDON))


def attach() -> None:
    blender.types.WindowManager.playset_settings = PointerProperty(type=PlaySettings)


def detach() -> None:
    del blender.types.WindowManager.playset_settings


CLASSES = (Preferences, PlaySettings, PLAYSET_OT_rebind, PLAYSET_OT_reset_keys)
