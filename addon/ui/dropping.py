"""A file dropped on the viewport. Where Blender has an importer for it too, Blender offers both."""

from pathlib import Path
from typing import Any

from bpy.props import CollectionProperty, StringProperty
from bpy.types import Event, FileHandler, Operator, OperatorFileListElement

from ..slots import SUFFIXES
from . import playing, widgets
from .build_operators import ARGUMENT
from .session import active_slot, listing
from .untyped import Context

COLUMN = 14  # slots in each of the menu's columns


class PLAYSET_OT_drop(Operator):
    """Choose one of the game's slots for this file"""

    bl_idname = "playset.drop"
    bl_label = "Put in a Playset Slot"
    bl_options = {"INTERNAL"}

    directory: StringProperty(subtype="DIR_PATH", options=ARGUMENT)
    files: CollectionProperty(type=OperatorFileListElement, options=ARGUMENT)

    def invoke(self, context: Context, event: Event) -> set[Any]:
        found, names = listing(), [file.name for file in self.files]
        first = Path(self.directory, names[0])
        kind = next(kind for kind, suffixes in SUFFIXES.items() if first.suffix.lower() in suffixes)
        names = [name for name in names if Path(name).suffix.lower() in SUFFIXES[kind]]
        if not (slots := widgets.slots_for(found, kind)):
            self.report({"ERROR"}, f"{found.games[found.game]} has no {kind} slot.")
            return {"CANCELLED"}

        def draw(menu: Any, _: Context) -> None:
            menu.layout.operator_context = "INVOKE_DEFAULT"
            columns, column = menu.layout.row(), menu.layout
            for n, slot in enumerate(sorted(slots, key=lambda name: name != active_slot())):
                column = column if n % COLUMN else columns.column()
                button = column.operator("playset.fill_from_file", text=slot, translate=False, **slots[slot])
                button.game, button.slot, button.filepath = found.game, slot, str(first)
                for name in names:
                    button.files.add().name = name

        context.window_manager.popup_menu(draw, title=f"{first.name} in {found.games[found.game]}")
        return {"FINISHED"}


class PLAYSET_FH_slots(FileHandler):
    bl_label = "Playset"
    bl_import_operator = "playset.drop"
    # A dropped .blend stays Blender's, to open, link or append.
    bl_file_extensions = ";".join(s for suffixes in SUFFIXES.values() for s in suffixes if s != ".blend")

    @classmethod
    def poll_drop(cls, context: Context) -> bool:  # pyright: ignore[reportIncompatibleMethodOverride]
        return bool(context.area and context.area.type == "VIEW_3D" and not playing.visit)


CLASSES = (PLAYSET_OT_drop, PLAYSET_FH_slots)
