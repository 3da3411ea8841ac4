"""Pieces that the menu and the sidebar share."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import blf
from bpy.types import UILayout

from ..export.tools import optimizer_missing
from . import previews
from .task import Task
from .untyped import blender

if TYPE_CHECKING:
    from ..core.findings import Finding
    from .shelves import Listing, Row

ICONS: dict[str, Any] = {
    "empty": "BLANK1",
    "unchecked": "SORTTIME",
    "ok": "CHECKMARK",
    "note": "INFO",
    "warning": "ERROR",
    "error": "CANCEL",
}
KIND_ICONS: dict[str, Any] = {"model": "MESH_CUBE", "image": "IMAGE_DATA", "sound": "SOUND"}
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


def slot_icon(row: "Row") -> dict[str, Any]:
    """As arguments for a label or a button."""
    thumbnail = previews.icon((row.before or row).pictures.get("thumbnail"))
    return {"icon_value": thumbnail} if thumbnail else {"icon": KIND_ICONS[row.kind]}


def slots_for(found: "Listing", kind: str) -> dict[str, dict[str, Any]]:
    """The slots and globs that take this kind of file, with their icons."""
    slots = {name: slot_icon(row) for name, row in found.rows.items() if row.kind == kind}
    return slots | {pattern: {"icon": "ADD"} for pattern, takes in found.globs.items() if takes == kind}


def finding(layout: UILayout, found: "Finding") -> UILayout:
    column = layout.box().column()
    paragraph(column, found.message, ICONS[found.level])
    if found.fix:
        paragraph(column, f"Fix: {found.fix}")
    offer_optimizer(column, found)
    return column


def offer_optimizer(layout: UILayout, found: "Finding") -> None:
    if found.check == "file.undecodable" and optimizer_missing():
        install_button(layout)


def install_button(layout: UILayout) -> None:
    layout.operator("playset.install_optimizer", icon="IMPORT")
    if not blender.app.online_access:  # the button is then grey
        paragraph(layout, "Needs Allow Online Access, in Preferences > System > Network.", "NONE")


def progress(layout: UILayout, task: Task) -> None:
    share, detail = task.progress
    row = layout.row(align=True)
    row.progress(factor=share, text="Stopping…" if task.cancelled else f"{task.title} {detail}".strip() + "…")
    row.operator("playset.cancel", text="", icon="X")
