"""Edit, Save to Slot, and what the buttons under a finding do."""

from typing import Any

from bpy.props import EnumProperty, StringProperty
from bpy.types import Event, Operator

from ..core.refusal import Refusal
from .build_operators import GameOperator
from .session import active_slot
from .task import Task
from .untyped import ARGUMENT, Context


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


class PLAYSET_OT_show_finding(ModelOperator, Operator):
    """Select what this finding is about, bringing the model into the scene if need be"""

    bl_idname = "playset.show_finding"
    bl_label = "Select"

    where: StringProperty(options=ARGUMENT)  # as JSON

    def execute(self, context: Context) -> set[Any]:
        import json

        from . import pointing
        from .edit_tasks import current_copy, push_undo

        game, _, slot = self.target()
        try:
            if not (copy := current_copy(game, slot)):
                return super().execute(context)
            self.report({"INFO"}, pointing.show(copy, json.loads(self.where)))
        except (Refusal, OSError) as error:
            self.report({"ERROR"}, str(error))
            return {"CANCELLED"}
        pointing.look_at(list(copy.collection.all_objects))
        push_undo("Select Finding")
        return {"FINISHED"}

    def task(self, context: Context) -> Task:
        import json

        from .edit_tasks import EditTask

        return EditTask(*self.target(), json.loads(self.where))


class PLAYSET_OT_fix(ModelOperator, Operator):
    """Write a key of the slot's .toml, and check again"""

    bl_idname = "playset.fix"
    bl_label = "Fix"

    key: StringProperty(options=ARGUMENT)
    value: StringProperty(options=ARGUMENT)  # as JSON

    @classmethod
    def description(cls, context: Context, properties: Any) -> str:
        return f"Write {properties.key} = {properties.value} in the slot's .toml, and check again"

    def task(self, context: Context) -> Task:
        import json

        from .edit_tasks import FixTask

        return FixTask(*self.target(), self.key, json.loads(self.value))


class PLAYSET_OT_choose_fix(ModelOperator, Operator):
    """Choose one of the file's clips, write it in the slot's .toml, and check again"""

    bl_idname = "playset.choose_fix"
    bl_label = "Choose"
    bl_options = {"INTERNAL"}

    remedy: StringProperty(options=ARGUMENT)  # as JSON

    def invoke(self, context: Context, event: Event) -> set[Any]:
        import json

        from .finding_buttons import fix_button

        slot, remedy = self.slot, json.loads(self.remedy)

        def draw(menu: Any, _: Context) -> None:
            menu.layout.operator_context = "INVOKE_DEFAULT"
            for label, value in remedy["choices"].items():
                fix_button(menu.layout, slot, remedy["key"], value, label)

        context.window_manager.popup_menu(draw, title=remedy["label"])
        return {"FINISHED"}


class PLAYSET_OT_place_socket(ModelOperator, Operator):
    """Move it to the 3D cursor or the middle of the selection, in the slot's .toml, and check again"""

    bl_idname = "playset.place_socket"
    bl_label = "Move Socket"

    key: StringProperty(options=ARGUMENT)
    to: EnumProperty(items=(("cursor", "3D Cursor", ""), ("selection", "Selection", "")), options=ARGUMENT)

    def task(self, context: Context) -> Task:
        from .edit_tasks import PlaceTask

        return PlaceTask(*self.target(), self.key, self.to)


CLASSES = (
    PLAYSET_OT_edit_slot,
    PLAYSET_OT_save_to_slot,
    PLAYSET_OT_show_finding,
    PLAYSET_OT_fix,
    PLAYSET_OT_choose_fix,
    PLAYSET_OT_place_socket,
)
