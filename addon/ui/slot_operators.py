"""Filling and resetting a slot, and opening Playset's folders."""

from pathlib import Path
from typing import Any

import bpy
from bpy.props import BoolProperty, CollectionProperty, EnumProperty, StringProperty
from bpy.types import Event, FileHandler, Operator, OperatorFileListElement

from ..core.refusal import Refusal
from ..slots import SUFFIXES
from . import playing
from .build_operators import GameOperator
from .preferences import browsing_start, exports_folder, player_folder, slots_folder
from .session import active_slot, listing
from .task import Task
from .untyped import ARGUMENT, Context, blender


class SlotOperator(GameOperator):
    slot: StringProperty(name="Slot", options=ARGUMENT)
    keep_sidecar: BoolProperty(
        name="Keep Corrections and Credits",
        description="Keep the slot's .toml for the new file. Otherwise it is put aside with the earlier one",
        options={"SKIP_SAVE"},
    )

    def target(self, stem: str = "") -> tuple[str, int, str, bool]:
        """A glob stands for a new slot, named after `stem`."""
        from .filling import new_name
        from .shelves import open_shelf

        (game, seed), slot = self.chosen(), self.slot or active_slot()
        if stem and slot in (shelf := open_shelf(slots_folder(), game)).sheet.globs:
            slot = new_name(shelf, slot, stem)
        return game, seed, slot, self.keep_sidecar

    def has_sidecar(self) -> bool:
        row = listing().rows.get(self.slot or active_slot())
        return bool(row and row.described)


class PLAYSET_OT_fill_from_file(SlotOperator, Operator):
    """Copy a file into the slot, with its textures, and check it. The slot's earlier file is kept"""

    bl_idname = "playset.fill_from_file"
    bl_label = "Fill Slot"

    filepath: StringProperty(subtype="FILE_PATH", options=ARGUMENT)
    files: CollectionProperty(type=OperatorFileListElement, options=ARGUMENT)  # a model and its takes
    filter_glob: StringProperty(options=ARGUMENT)
    then_play: BoolProperty(description="Go back to the game afterwards", options=ARGUMENT)

    def invoke(self, context: Context, event: Event) -> set[Any]:
        if self.filepath:
            return self.execute(context)
        self.slot = self.slot or active_slot()
        row = listing().rows.get(self.slot)
        kind = row.kind if row else listing().globs.get(self.slot, "model")
        self.filter_glob = ";".join(f"*{suffix}" for suffix in SUFFIXES[kind])
        self.filepath = browsing_start()
        context.window_manager.fileselect_add(self)
        return {"RUNNING_MODAL"}

    def draw(self, context: Context) -> None:
        self.layout.label(text=f"Slot: {self.slot}", translate=False)
        if self.has_sidecar():
            self.layout.prop(self, "keep_sidecar")

    def task(self, context: Context) -> Task:
        from .slot_tasks import FileTask

        path = Path(bpy.path.abspath(self.filepath)).absolute()
        files = [path.parent / file.name for file in self.files if file.name] or [path]
        task = FileTask(*self.target(files[0].stem), files)
        if self.then_play:  # a file that was refused or failed a check stays in sight, with its findings
            task.then = lambda ok: playing.come_back() if ok else None
        elif self.options.is_invoke and context.area and context.area.type == "VIEW_3D":
            blender.ops.playset.show_sidebar()  # after a drop, the findings would be out of sight
        return task

    def cancel(self, context: Context) -> None:
        if self.then_play:
            playing.come_back()


class PLAYSET_OT_drop(Operator):
    """Choose one of the game's slots for this file"""

    bl_idname = "playset.drop"
    bl_label = "Put in a Playset Slot"
    bl_options = {"INTERNAL"}

    directory: StringProperty(subtype="DIR_PATH", options=ARGUMENT)
    files: CollectionProperty(type=OperatorFileListElement, options=ARGUMENT)

    def invoke(self, context: Context, event: Event) -> set[Any]:
        from .menus import offer_slots

        try:
            offer_slots(Path(self.directory), [file.name for file in self.files])
        except Refusal as refusal:
            self.report({"ERROR"}, str(refusal))
            return {"CANCELLED"}
        return {"FINISHED"}


class PLAYSET_FH_slots(FileHandler):
    """Where Blender has an importer for a dropped file too, it offers both."""

    bl_label = "Playset"
    bl_import_operator = "playset.drop"
    # A dropped .blend stays Blender's, to open, link or append.
    bl_file_extensions = ";".join(s for suffixes in SUFFIXES.values() for s in suffixes if s != ".blend")

    @classmethod
    def poll_drop(cls, context: Context) -> bool:  # pyright: ignore[reportIncompatibleMethodOverride]
        return bool(context.area and context.area.type == "VIEW_3D" and not playing.visit)


class PLAYSET_OT_fill_from_selection(SlotOperator, Operator):
    """Copy the selected objects into the slot, with their rig, clips and textures, and check them"""

    bl_idname = "playset.fill_from_selection"
    bl_label = "Fill Slot from Selection"

    @classmethod
    def poll(cls, context: Context) -> bool:
        if not context.view_layer.objects.selected and context.mode == "OBJECT":
            cls.poll_message_set("Select the model first")
            return False
        return super().poll(context)

    def invoke(self, context: Context, event: Event) -> set[Any]:
        if self.has_sidecar():  # only the artist knows whether this is still the same model
            return context.window_manager.invoke_props_dialog(self, confirm_text="Fill Slot")
        return self.execute(context)

    def task(self, context: Context) -> Task:
        from .slot_tasks import SelectionTask

        named = context.active_object if context.active_object in context.selected_objects else None
        return SelectionTask(*self.target(named.name if named else "model"), context)


class PLAYSET_OT_reset_slot(SlotOperator, Operator):
    """Empty the slot, which brings back the built-in model. Its files are kept under Earlier Files"""

    bl_idname = "playset.reset_slot"
    bl_label = "Reset Slot"

    def task(self, context: Context) -> Task:
        from .slot_tasks import ResetTask

        return ResetTask(*self.target())


class PLAYSET_OT_restore_slot(GameOperator, Operator):
    """Put this file, replaced at that time, back in the slot. The present one is kept in its place"""

    bl_idname = "playset.restore_slot"
    bl_label = "Restore Earlier File"

    slot: StringProperty(name="Slot", options=ARGUMENT)
    earlier: StringProperty(description="A folder in .earlier. If empty, the slot's newest", options=ARGUMENT)

    def task(self, context: Context) -> Task:
        from .slot_tasks import RestoreTask

        return RestoreTask(*self.chosen(), self.slot or active_slot(), self.earlier)


class PLAYSET_OT_open_folder(Operator):
    """Show the folder in the file manager"""

    bl_idname = "playset.open_folder"
    bl_label = "Open Folder"

    folder: EnumProperty(
        items=(("slots", "Slots", ""), ("exports", "Exports", ""), ("player", "Replays and Records", "")),
        options=ARGUMENT,
    )

    def execute(self, context: Context) -> set[Any]:
        try:
            others = {"exports": exports_folder, "player": player_folder}
            folder = slots_folder() / listing().game if self.folder == "slots" else others[self.folder]()
            folder.mkdir(parents=True, exist_ok=True)
        except (Refusal, OSError) as error:
            self.report({"ERROR"}, str(error))
            return {"CANCELLED"}
        return blender.ops.wm.path_open(filepath=str(folder))


CLASSES = (
    PLAYSET_OT_fill_from_file,
    PLAYSET_OT_drop,
    PLAYSET_FH_slots,
    PLAYSET_OT_fill_from_selection,
    PLAYSET_OT_reset_slot,
    PLAYSET_OT_restore_slot,
    PLAYSET_OT_open_folder,
)
