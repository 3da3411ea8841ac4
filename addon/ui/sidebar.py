"""The Playset tab of the 3D viewport's sidebar."""

from typing import TYPE_CHECKING, Any

from bpy.types import Panel, UILayout

from . import task, widgets
from .menu import TAB
from .preferences import draw_settings
from .session import listing, session
from .untyped import Context


class SidebarPanel(Panel):
    bl_space_type = "VIEW_3D"
    bl_region_type = "UI"
    bl_category = TAB
    if TYPE_CHECKING:  # Blender reads annotations as properties
        layout: Any


class PLAYSET_PT_game(SidebarPanel):
    bl_label = "Game"

    def draw(self, context: Context) -> None:
        layout, found = self.layout, listing()
        layout.prop(session(), "game", text="")
        if found.built_in:
            row = layout.row(align=True)
            row.scale_y = 1.3
            row.operator("playset.play", icon="PLAY").game = found.game
            watch = row.operator("playset.play", text="", icon="HIDE_OFF")
            watch.game, watch.watch = found.game, True
        if found.has_world:
            row = layout.row(align=True)
            row.prop(session(), "seed")
            row.operator("playset.build_world")
        row = layout.row(align=True)
        row.operator("playset.check", icon="CHECKMARK")
        row.operator("playset.export", icon="EXPORT")
        row.operator("playset.open_report", text="", icon="URL")
        if running := task.running():
            widgets.progress(layout, running)
        elif task.last:
            ok, text = task.last
            widgets.paragraph(layout.box(), text, widgets.ICONS["ok" if ok else "error"])
        for problem in found.problems:
            widgets.finding(layout, problem)


def _draw_optimizer(layout: UILayout) -> None:
    from ..export.tools import optimizer_missing

    if reason := optimizer_missing():
        box = layout.box()
        widgets.paragraph(box, f"Exports are not optimized. {reason}", "INFO")
        box.operator("playset.install_optimizer", icon="IMPORT")


class PLAYSET_PT_settings(SidebarPanel):
    bl_label = "Folders and Compression"
    bl_options = {"DEFAULT_CLOSED"}
    bl_order = 2

    def draw(self, context: Context) -> None:
        draw_settings(self.layout)
        row = self.layout.row(align=True)
        row.operator("playset.open_folder", text="Slots", icon="FILE_FOLDER").folder = "slots"
        row.operator("playset.open_folder", text="Exports", icon="FILE_FOLDER").folder = "exports"
        _draw_optimizer(self.layout)


CLASSES = (PLAYSET_PT_game, PLAYSET_PT_settings)
