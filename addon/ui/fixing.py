"""The buttons under a finding: one that selects what it is about, and those that mend it."""

from typing import TYPE_CHECKING, Any

from bpy.props import EnumProperty, StringProperty
from bpy.types import Event, Operator, UILayout

from ..core.refusal import Refusal
from .build_operators import ARGUMENT
from .editing import ModelOperator
from .session import listing
from .task import Task
from .untyped import Context

if TYPE_CHECKING:
    from ..core.findings import Finding

_TURN_ICONS = {"Left": "LOOP_BACK", "Round": "FILE_REFRESH", "Right": "LOOP_FORWARDS"}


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

        slot, remedy = self.slot, json.loads(self.remedy)

        def draw(menu: Any, _: Context) -> None:
            menu.layout.operator_context = "INVOKE_DEFAULT"
            for label, value in remedy["choices"].items():
                _fix_button(menu.layout, slot, remedy["key"], value, label)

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


def draw_actions(layout: UILayout, slot_name: str, finding: "Finding") -> None:
    """Draws nothing for a finding that has no place and no mechanical fix."""
    import json

    from .copies import copies_of

    row = listing().rows.get(slot_name)
    # A sidecar corrects an artist's file, never a built-in model.
    remedy = finding.remedy if row and row.entry.get("origin", {}).get("kind") == "file" else None
    to_place = remedy and not remedy["choices"]
    absent = to_place and not copies_of(listing().game, slot_name)
    if finding.where:
        text = f"{remedy['label']}…" if remedy and absent else "Select"
        where = json.dumps(finding.where)
        _button(layout, "show_finding", text, "RESTRICT_SELECT_OFF", slot=slot_name, where=where)
    elif remedy and absent:
        _button(layout, "edit_slot", f"{remedy['label']}…", "EDITMODE_HLT", slot=slot_name)
    if remedy and not absent:
        _draw_remedy(layout.column(align=True), slot_name, remedy)


def _draw_remedy(layout: UILayout, slot: str, remedy: dict[str, Any]) -> None:
    import json

    label, key, choices = remedy["label"], remedy["key"], remedy["choices"]
    if not choices:
        for to, icon in (("cursor", "PIVOT_CURSOR"), ("selection", "VERTEXSEL")):
            _button(layout, "place_socket", f"Move to {to.title()}", icon, slot=slot, key=key, to=to)
    elif key.startswith("clips."):
        _button(layout, "choose_fix", f"{label}…", "ACTION", slot=slot, remedy=json.dumps(remedy))
    else:
        for way, value in choices.items():
            _fix_button(layout, slot, key, value, f"{label} {way}".strip(), _TURN_ICONS.get(way, "MOD_DECIM"))


def _fix_button(layout: UILayout, slot: str, key: str, value: Any, text: str, icon: str = "NONE") -> None:
    import json

    _button(layout, "fix", text, icon, slot=slot, key=key, value=json.dumps(value, ensure_ascii=False))


def _button(layout: UILayout, operator: str, text: str, icon: Any, **arguments: str) -> None:
    button = layout.operator(f"playset.{operator}", text=text, icon=icon, translate=False)
    for name, value in arguments.items():
        setattr(button, name, value)


CLASSES = (PLAYSET_OT_show_finding, PLAYSET_OT_fix, PLAYSET_OT_choose_fix, PLAYSET_OT_place_socket)
