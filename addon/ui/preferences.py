"""The add-on's preferences, and the folders that follow from them."""

from pathlib import Path
from typing import Any

import bpy
from bpy.props import EnumProperty, StringProperty

from ..core.refusal import Refusal
from .untyped import Context, blender

ADDON = __name__.removesuffix(".addon.ui.preferences")
IS_EXTENSION = ADDON.startswith("bl_ext.")
# The command line's defaults, so that it finds the same files when run beside the .blend.
SLOTS, EXPORTS = "asset_slots", "exports"
_DEFAULT = "If empty, {} beside the saved .blend, or in Playset's user folder until the file is saved"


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
        from .play_preferences import draw_play_settings

        draw_settings(self.layout)
        self.layout.separator()
        draw_play_settings(self.layout)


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


CLASSES = (Preferences,)
