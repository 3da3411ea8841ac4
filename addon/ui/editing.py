"""Edit and Save to Slot."""

from typing import Any

from bpy.props import StringProperty
from bpy.types import Operator, UILayout

from .build_operators import ARGUMENT, GameOperator
from .session import active_slot, listing
from .task import Task
from .untyped import Context


class ModelOperator(GameOperator):
    slot: StringProperty(name="Slot", options=ARGUMENT)

    def target(self) -> tuple[str, int, str]:
        return *self.chosen(), self.slot or active_slot()


class PLAYSET_OT_edit_slot(ModelOperator, Operator):
    """Bring the slot's model into this scene, in a new collection, with its rig, clips and sockets"""

    bl_idname = "playset.edit_slot"
    bl_label = "Edit Slot"

    def task(self, context: Context) -> Task:
        from .edit_tasks import EditTask

        return EditTask(*self.target())


class PLAYSET_OT_save_to_slot(ModelOperator, Operator):
    """Put the edited collection in its slot, without the guides, and check it. The earlier file is kept"""

    bl_idname = "playset.save_to_slot"
    bl_label = "Save to Slot"

    def task(self, context: Context) -> Task:
        from .edit_tasks import SaveTask

        return SaveTask(*self.target(), context)


def draw_buttons(layout: UILayout, slot_name: str) -> None:
    """For a model slot."""
    from .copies import copies_of

    found = copies_of(listing().game, slot_name)
    row: Any = layout.row(align=True)
    row.operator("playset.edit_slot", text="Edit", icon="EDITMODE_HLT").slot = slot_name
    if found:
        row.operator("playset.save_to_slot", icon="FILE_TICK").slot = slot_name
    if len(found) > 1:
        layout.label(text=f"Saves {found[0].collection.name}", icon="OUTLINER_COLLECTION", translate=False)


CLASSES = (PLAYSET_OT_edit_slot, PLAYSET_OT_save_to_slot)
