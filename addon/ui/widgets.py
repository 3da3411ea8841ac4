"""Pieces that the menu and the sidebar share."""

from collections.abc import Iterator
from typing import Any

import blf
from bpy.types import UILayout

from ..core.findings import Finding
from .task import Task
from .untyped import blender

ICONS: dict[str, Any] = {
    "unchecked": "DOT",
    "ok": "CHECKMARK",
    "note": "INFO",
    "warning": "ERROR",
    "error": "CANCEL",
}
# What a boxed line with an icon loses of the sidebar's width, at a UI scale of 1.
MARGIN = 88


def paragraph(layout: UILayout, text: str, icon: Any = "BLANK1", dim: bool = False) -> None:
    """A label that wraps, which Blender's do not."""
    scale = blender.context.preferences.system.ui_scale
    blf.size(0, blender.context.preferences.ui_styles[0].widget.points * scale)
    column = layout.column(align=True)
    column.scale_y, column.active = 0.8, not dim
    for line in wrap(text, blender.context.region.width - MARGIN * scale):
        column.label(text=line, icon=icon, translate=False)
        icon = "NONE" if icon == "NONE" else "BLANK1"


def wrap(text: str, width: float) -> Iterator[str]:
    line = ""
    for letter in " ".join(text.split()):
        if line and letter != " " and blf.dimensions(0, line + letter)[0] > width:
            # At a space if there is one; paths and Chinese have none.
            full, line = line.rsplit(" ", 1) if " " in line else (line, "")
            yield full
        line += letter
    yield line


def finding(layout: UILayout, found: Finding) -> None:
    column = layout.box().column()
    paragraph(column, found.message, ICONS[found.level])
    if found.fix:
        paragraph(column, f"Fix: {found.fix}")


def progress(layout: UILayout, task: Task) -> None:
    share, detail = task.progress
    row = layout.row(align=True)
    row.progress(factor=share, text="Stopping…" if task.cancelled else f"{task.title} {detail}".strip() + "…")
    row.operator("playset.cancel", text="", icon="X")
