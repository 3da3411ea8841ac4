"""The Playset menu in the 3D viewport's header."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import bpy
from bpy.types import Menu, Operator

from . import task, widgets
from .play_operators import recovery_copies
from .session import listing, session
from .untyped import Context, blender

TAB = "Playset"


class PLAYSET_OT_show_sidebar(Operator):
    """Open the sidebar's Playset tab, which lists the slots and their findings"""

    bl_idname = "playset.show_sidebar"
    bl_label = "Show Slots and Findings"

    @classmethod
    def poll(cls, context: Context) -> bool:
        return context.area is not None and context.area.type == "VIEW_3D"

    def execute(self, context: Context) -> set[Any]:
        context.space_data.show_region_ui = True
        region = next(region for region in context.area.regions if region.type == "UI")
        bpy.app.timers.register(partial(_turn_to_tab, region.as_pointer(), iter(range(20))))
        return {"FINISHED"}


def _turn_to_tab(pointer: int, tries: Iterator[int]) -> float | None:
    """A sidebar has no tabs until it has been drawn. By then its region may be gone, so it is looked up."""
    areas = (area for window in blender.context.window_manager.windows for area in window.screen.areas)
    for region in (region for area in areas for region in area.regions if region.as_pointer() == pointer):
        try:
            region.active_panel_category = TAB
        except (AttributeError, TypeError):
            return None if next(tries, None) is None else 0.05
        region.tag_redraw()
    return None


class SlotMenu(Menu):
    operator = ""
    kinds = ("model", "image", "sound")

    def draw(self, context: Context) -> None:
        self.layout.operator_context = "INVOKE_DEFAULT"
        found, columns = listing(), self.layout.row()
        for kind in self.kinds:
            slots = widgets.slots_for(found, kind)
            column = columns.column() if slots else columns
            for name, icon in slots.items():
                column.operator(self.operator, text=name, translate=False, **icon).slot = name


class PLAYSET_MT_fill_from_file(SlotMenu):
    bl_label = "Fill Slot from File"
    operator = "playset.fill_from_file"


class PLAYSET_MT_fill_from_selection(SlotMenu):
    bl_label = "Fill Slot from Selection"
    operator = "playset.fill_from_selection"
    kinds = ("model",)


class GameMenu(Menu):
    watch = False

    def draw(self, context: Context) -> None:
        from ..games import GAMES

        for game in GAMES:
            button = self.layout.operator("playset.play", text=game.title, translate=False)
            button.game, button.watch = game.id, self.watch


class PLAYSET_MT_play(GameMenu):
    bl_label = "Play"


class PLAYSET_MT_watch(GameMenu):
    bl_label = "Watch"
    watch = True


class PLAYSET_MT_recover(Menu):
    bl_label = "Recover Unsaved Work"

    def draw(self, context: Context) -> None:
        self.layout.operator_context = "INVOKE_DEFAULT"
        copies = recovery_copies()
        for copy in copies:
            self.layout.operator("playset.recover", text=copy.title, translate=False).copy = copy.folder.name
        if not copies:
            self.layout.label(text="Unsaved work is copied here before each game")


class PLAYSET_MT_main(Menu):
    bl_label = "Playset"

    def draw(self, context: Context) -> None:
        from ..export.tools import optimizer_missing

        layout, found = self.layout, listing()
        layout.operator_context = "INVOKE_DEFAULT"
        layout.menu("PLAYSET_MT_play", icon="PLAY")
        layout.menu("PLAYSET_MT_watch", icon="HIDE_OFF")
        layout.operator("playset.open_replay", text="Open Replay…", icon="FILE_MOVIE")
        layout.menu("PLAYSET_MT_bake", icon="KEYINGSET")
        layout.separator()
        layout.prop_menu_enum(session(), "game", text=f"Game: {found.games[found.game]}")
        if found.has_world:
            layout.prop(session(), "seed")
            layout.operator("playset.build_world", icon="WORLD")
        layout.separator()
        layout.menu("PLAYSET_MT_fill_from_file", icon="FILEBROWSER")
        layout.menu("PLAYSET_MT_fill_from_selection", icon="RESTRICT_SELECT_OFF")
        layout.operator("playset.show_sidebar", icon="MENU_PANEL")
        layout.separator()
        layout.operator("playset.check", icon="CHECKMARK")
        layout.operator("playset.export", icon="EXPORT")
        layout.operator("playset.open_report", icon="URL")
        layout.separator()
        folder = layout.operator("playset.open_folder", text="Replays and Records", icon="FILE_FOLDER")
        folder.folder = "player"
        layout.menu("PLAYSET_MT_recover", icon="RECOVER_LAST")
        if optimizer_missing():
            layout.operator("playset.install_optimizer", icon="IMPORT")


def _in_header(self: Menu, context: Context) -> None:
    self.layout.menu("PLAYSET_MT_main")
    if running := task.running():
        row = self.layout.row()
        row.ui_units_x, row.emboss = 10, "NORMAL"
        widgets.progress(row, running)


def attach() -> None:
    bpy.types.VIEW3D_MT_editor_menus.append(_in_header)


def detach() -> None:
    bpy.types.VIEW3D_MT_editor_menus.remove(_in_header)


CLASSES = (
    PLAYSET_OT_show_sidebar,
    PLAYSET_MT_fill_from_file,
    PLAYSET_MT_fill_from_selection,
    PLAYSET_MT_play,
    PLAYSET_MT_watch,
    PLAYSET_MT_recover,
    PLAYSET_MT_main,
)
