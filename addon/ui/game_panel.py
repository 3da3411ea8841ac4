"""What the sidebar shows of the chosen game, and of the folders."""

from typing import Any

from ..export.tools import optimizer_missing
from . import task, widgets
from .preferences import draw_settings
from .session import listing, session


def game(layout: Any) -> None:
    found = listing()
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
        box = layout.box()
        widgets.paragraph(box, text, widgets.ICONS["ok" if ok else "error"])
        if task.refused:
            widgets.offer_optimizer(box, task.refused[1])
    for problem in found.problems:
        widgets.finding(layout, problem)


def folders(layout: Any) -> None:
    draw_settings(layout)
    row = layout.row(align=True)
    row.operator("playset.open_folder", text="Slots", icon="FILE_FOLDER").folder = "slots"
    row.operator("playset.open_folder", text="Exports", icon="FILE_FOLDER").folder = "exports"
    if reason := optimizer_missing():
        box = layout.box()
        widgets.paragraph(box, f"Exports are not optimized. {reason}", "INFO")
        widgets.install_button(box)
