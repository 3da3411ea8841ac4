"""The Playset menu in the 3D viewport's header, and the sidebar's tab."""

from collections.abc import Iterator
from functools import partial
from importlib import import_module
from typing import Any

import bpy
from bpy.types import Menu, Operator, Panel, UIList

from . import task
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


def _drawn_by(module: str, function: str, *arguments: object) -> Any:
    """The code that draws is loaded when it is first needed, and not as Blender starts."""

    def draw(self: Any, context: Context) -> None:
        getattr(import_module(f".{module}", __package__), function)(self.layout, *arguments)

    return draw


class PLAYSET_MT_main(Menu):
    bl_label = "Playset"
    draw = _drawn_by("menus", "main")


class PLAYSET_MT_play(Menu):
    bl_label = "Play"
    draw = _drawn_by("menus", "play")


class PLAYSET_MT_watch(Menu):
    bl_label = "Watch"
    draw = _drawn_by("menus", "play", True)


class PLAYSET_MT_bake(Menu):
    bl_label = "Bake to Timeline"
    draw = _drawn_by("menus", "bake")


class PLAYSET_MT_fill_from_file(Menu):
    bl_label = "Fill Slot from File"
    draw = _drawn_by("menus", "fill", "playset.fill_from_file")


class PLAYSET_MT_fill_from_selection(Menu):
    bl_label = "Fill Slot from Selection"
    draw = _drawn_by("menus", "fill", "playset.fill_from_selection", ("model",))


class PLAYSET_MT_recover(Menu):
    bl_label = "Recover Unsaved Work"
    draw = _drawn_by("menus", "recover")


class SidebarPanel(Panel):
    bl_space_type = "VIEW_3D"
    bl_region_type = "UI"
    bl_category = TAB


class PLAYSET_PT_game(SidebarPanel):
    bl_label = "Game"
    draw = _drawn_by("game_panel", "game")


class PLAYSET_PT_slots(SidebarPanel):
    bl_label = "Slots"
    bl_order = 1
    draw = _drawn_by("slots_panel", "slots")


class PLAYSET_PT_settings(SidebarPanel):
    bl_label = "Folders and Compression"
    bl_options = {"DEFAULT_CLOSED"}
    bl_order = 2
    draw = _drawn_by("game_panel", "folders")


class PLAYSET_UL_slots(UIList):
    def draw_item(  # pyright: ignore[reportIncompatibleMethodOverride]
        self, context: Context, layout: Any, data: Any, item: Any, icon: int, owner: Any, name: str
    ) -> None:
        from .slots_panel import list_item

        list_item(layout, item.name)

    def filter_items(self, context: Context, data: Any, property: str | None) -> Any:  # pyright: ignore[reportIncompatibleMethodOverride]
        rows, kind, wanted = listing().rows, session().kind, self.filter_name.casefold()
        names = data.slots.keys()
        shown = (name in rows and rows[name].kind == kind and wanted in name.casefold() for name in names)
        return [self.bitflag_filter_item * each for each in shown], []


def _in_header(self: Menu, context: Context) -> None:
    self.layout.menu("PLAYSET_MT_main")
    if running := task.running():
        from . import widgets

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
    PLAYSET_MT_bake,
    PLAYSET_MT_main,
    PLAYSET_PT_game,
    PLAYSET_PT_slots,
    PLAYSET_PT_settings,
    PLAYSET_UL_slots,
)
