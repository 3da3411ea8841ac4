"""Build World, Check, Export, the report and the optimizer."""

from typing import Any

import bpy
from bpy.props import IntProperty, StringProperty
from bpy.types import Operator

from ..core.refusal import Refusal
from .preferences import exports_folder
from .session import listing, refresh, session
from .task import Task, TaskOperator
from .untyped import ARGUMENT, Context, blender


class GameOperator(TaskOperator):
    """Its arguments default to what the sidebar shows."""

    game: StringProperty(name="Game", options=ARGUMENT)
    seed: IntProperty(name="Seed", min=0, options=ARGUMENT)

    def chosen(self: Any) -> tuple[str, int]:
        refresh()
        seed = self.seed if self.properties.is_property_set("seed") else session().seed
        return self.game or listing().game, seed


class PLAYSET_OT_build_world(GameOperator, Operator):
    """Add the game's world to this scene, as editable objects in a new collection"""

    bl_idname = "playset.build_world"
    bl_label = "Build World"

    @classmethod
    def poll(cls, context: Context) -> bool:
        if context.mode != "OBJECT":
            cls.poll_message_set("Switch to Object Mode first")
            return False
        return super().poll(context)

    def task(self, context: Context) -> Task:
        from .building import WorldTask

        return WorldTask(*self.chosen())


class PLAYSET_OT_check(GameOperator, Operator):
    """Fit and check the game's models, and list the findings in the sidebar. Exports nothing"""

    bl_idname = "playset.check"
    bl_label = "Check"

    slot: StringProperty(name="Slot", description="All if empty", options=ARGUMENT)

    def task(self, context: Context) -> Task:
        from .building import BuildTask

        return BuildTask(*self.chosen(), self.slot)


class PLAYSET_OT_export(GameOperator, Operator):
    """Check the game's models, and write GLBs, a manifest and a report to the exports folder"""

    bl_idname = "playset.export"
    bl_label = "Export"

    slot: StringProperty(name="Slot", description="All if empty", options=ARGUMENT)

    def task(self, context: Context) -> Task:
        from .building import BuildTask

        return BuildTask(*self.chosen(), self.slot, out=exports_folder())


class PLAYSET_OT_open_report(Operator):
    """Show the last export's pictures, sizes and findings in the web browser"""

    bl_idname = "playset.open_report"
    bl_label = "Open Report"

    @classmethod
    def poll(cls, context: Context) -> bool:
        try:
            cls.poll_message_set("Export first")
            return (exports_folder() / "report.html").is_file()
        except Refusal:
            return False

    def execute(self, context: Context) -> set[Any]:
        return blender.ops.wm.url_open(url=(exports_folder() / "report.html").as_uri())


class PLAYSET_OT_install_optimizer(TaskOperator, Operator):
    """Download glTF Transform with npm, once, into Playset's cache. It makes exports much smaller"""

    bl_idname = "playset.install_optimizer"
    bl_label = "Install Optimizer"

    @classmethod
    def poll(cls, context: Context) -> bool:
        if not bpy.app.online_access:
            cls.poll_message_set("Turn on Allow Online Access in Preferences > System > Network")
            return False
        return super().poll(context)

    def task(self, context: Context) -> Task:
        from .building import InstallTask

        return InstallTask()


CLASSES = (
    PLAYSET_OT_build_world,
    PLAYSET_OT_check,
    PLAYSET_OT_export,
    PLAYSET_OT_open_report,
    PLAYSET_OT_install_optimizer,
)
