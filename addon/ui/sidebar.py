"""The Playset tab of the 3D viewport's sidebar."""

from typing import TYPE_CHECKING, Any

from bpy.types import Panel, UILayout, UIList

from ..games import GAMES
from . import task, widgets
from .menu import TAB
from .preferences import draw_settings
from .session import Row, active_slot, listing, session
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
        if any(game.id == found.game for game in GAMES):
            row = layout.row(align=True)
            row.scale_y = 1.6
            row.operator("playset.play", icon="PLAY").game = found.game
            watch = row.operator("playset.play", text="", icon="HIDE_OFF")
            watch.game, watch.watch = found.game, True
        if found.has_world:
            row = layout.row(align=True)
            row.prop(session(), "seed")
            row.operator("playset.build_world")
        row = layout.row(align=True)
        row.scale_y = 1.3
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
        _draw_optimizer(layout)


def _draw_optimizer(layout: UILayout) -> None:
    from ..export.tools import optimizer_missing

    if reason := optimizer_missing():
        box = layout.box()
        widgets.paragraph(box, f"Exports are not optimized. {reason}", "INFO")
        box.operator("playset.install_optimizer", icon="IMPORT")


class PLAYSET_UL_slots(UIList):
    def draw_item(  # pyright: ignore[reportIncompatibleMethodOverride]
        self, context: Context, layout: UILayout, data: Any, item: Any, icon: int, owner: Any, name: str
    ) -> None:
        if row := listing().rows.get(item.name):
            line = layout.row()
            line.label(text=item.name, icon=widgets.ICONS[row.state], translate=False)
            if row.filled:
                line.label(text="", icon="FILE")


class PLAYSET_PT_slots(SidebarPanel):
    bl_label = "Slots"

    def draw(self, context: Context) -> None:
        layout, rows, items = self.layout, listing().rows, session().slots
        if items.keys() != list(rows):
            items.clear()
            for name in rows:
                items.add().name = name
        if not rows:
            widgets.paragraph(layout, "This game has no slots yet.", "INFO")
            return
        layout.template_list("PLAYSET_UL_slots", "", session(), "slots", session(), "slot_index", rows=6)
        _draw_slot(layout, rows[active_slot()])


def _draw_slot(layout: UILayout, slot: Row) -> None:
    if slot.about:
        widgets.paragraph(layout, slot.about, "NONE")
    row = layout.row(align=True)
    row.label(text=slot.source, icon="FILE" if slot.filled else "MESH_MONKEY", translate=False)
    if slot.filled:
        row.operator("playset.reset_slot", text="", icon="LOOP_BACK")
    row = layout.row(align=True)
    row.operator("playset.fill_from_file", text="From File…")
    if slot.kind == "model":
        row.operator("playset.fill_from_selection", text="From Selection")

    if slot.state == "unchecked":
        widgets.paragraph(layout, "Not checked yet.", widgets.ICONS[slot.state], dim=True)
    elif slot.state == "ok":
        size = f": {slot.entry['triangles']:,} triangles" if slot.entry.get("triangles") else ""
        widgets.paragraph(layout, f"Passed{size}.", widgets.ICONS[slot.state])
    for finding in slot.findings:
        widgets.finding(layout, finding)


class PLAYSET_PT_settings(SidebarPanel):
    bl_label = "Folders and Compression"
    bl_options = {"DEFAULT_CLOSED"}

    def draw(self, context: Context) -> None:
        draw_settings(self.layout)
        row = self.layout.row(align=True)
        row.operator("playset.open_folder", text="Slots", icon="FILE_FOLDER").folder = "slots"
        row.operator("playset.open_folder", text="Exports", icon="FILE_FOLDER").folder = "exports"


CLASSES = (PLAYSET_UL_slots, PLAYSET_PT_game, PLAYSET_PT_slots, PLAYSET_PT_settings)
