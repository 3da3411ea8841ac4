"""The sidebar's list of slots, and all about the chosen one."""

from dataclasses import replace
from typing import Any

from bpy.types import UILayout

from ..core.findings import Finding
from . import finding_buttons, glance, previews, task, widgets
from .copies import copies_of
from .session import active_slot, earlier_files, listing, session
from .shelves import Listing, Row
from .untyped import blender

VIEWS = {"side": "side", "three_quarter": "three-quarter"}  # each silhouette, and what a finding calls it
RECENT = 3  # earlier files that show without a click
LOW = 620  # a sidebar lower than this, at a UI scale of 1, has a shorter list to keep the buttons in sight


def list_item(layout: Any, name: str) -> None:
    if not (row := listing().rows.get(name)):
        return
    line = layout.split(factor=0.62 if row.filled else 0.88, align=True)
    line.label(text=name.removeprefix("sounds/"), translate=False, **widgets.slot_icon(row))
    right = line.row(align=True)
    right.alignment = "RIGHT"
    source = row.source.rpartition(".")[2].upper() if "/" not in row.source else "Folder"
    right.label(text=source if row.filled and row.has_file else "", translate=False)
    right.label(text="", icon=widgets.ICONS[row.state] if row.kind == "model" or row.findings else "BLANK1")


def slots(layout: Any) -> None:
    found, items = listing(), session().slots
    glance.wake()
    if items.keys() != list(found.rows):
        items.clear()
        for name in found.rows:
            items.add().name = name
    kinds = [row.kind for row in found.rows.values()]
    if len(set(kinds)) > 1:
        tabs = layout.row(align=True)
        for kind in (kind for kind in widgets.KIND_ICONS if kind in kinds):
            tabs.prop_enum(session(), "kind", kind)
    if kinds:
        region = blender.context.region
        low = region and region.height < LOW * blender.context.preferences.system.ui_scale
        rows = min(kinds.count(session().kind), 3 if low else 6)
        listed = session(), "slots", session(), "slot_index"
        layout.template_list("PLAYSET_UL_slots", "", *listed, rows=rows, maxrows=rows)
    elif not found.globs:
        widgets.paragraph(layout, "This game has no slots yet.", "INFO")
    for pattern, kind in found.globs.items():
        column = layout.column(align=True)
        column.label(text=f"New slot in {pattern}", icon="ADD", translate=False)
        _draw_fills(column.row(align=True), pattern, kind)
    if kinds:
        _draw_slot(layout, found, active_slot())


def _draw_fills(row: UILayout, name: str, kind: str) -> None:
    row.operator("playset.fill_from_file", text="File…", icon="FILEBROWSER").slot = name
    if kind == "model":
        row.operator("playset.fill_from_selection", text="Selection", icon="RESTRICT_SELECT_OFF").slot = name


def _draw_slot(layout: UILayout, found: Listing, name: str) -> None:
    slot = found.rows[name]
    _draw_state(layout.box().column(align=True), name, slot)
    if task.refused and task.refused[0] == (found.game, name):
        refusal = task.refused[1]
        widgets.finding(layout, replace(refusal, message=f"Not filled: {refusal.message}"))
    if slot.kind == "model" and found.built_in:
        row = layout.row()
        row.scale_y = 1.4
        play = row.operator("playset.play", text="Play with This", icon="PLAY")
        play.game, play.slot = found.game, name
    row = layout.row(align=True)
    _draw_fills(row, name, slot.kind)
    if slot.filled:
        row.operator("playset.reset_slot", text="", icon="X").slot = name
    if slot.kind == "model":
        _draw_edit(layout, name)
    # The last check stays, dimmed, until the next is done: a panel that shrank would lose its scroll.
    shown, results = slot.before or slot, layout.column()
    results.enabled = not slot.before
    _draw_picture(results, shown)
    notes = [finding for finding in shown.findings if finding.level == "note"]
    for finding in shown.findings[: len(shown.findings) - len(notes)]:
        results.separator(factor=0.5)
        _draw_finding(results, name, shown, finding)
    _draw_earlier(layout, name)
    if notes and (body := _section(layout, "notes", "Guesses and Changes")):
        body.enabled = not slot.before
        for finding in notes:
            _draw_finding(body, name, shown, finding)


def _draw_edit(layout: UILayout, slot_name: str) -> None:
    found = copies_of(listing().game, slot_name)
    row: Any = layout.row(align=True)
    row.operator("playset.edit_slot", text="Edit", icon="EDITMODE_HLT").slot = slot_name
    if found:
        row.operator("playset.save_to_slot", icon="FILE_TICK").slot = slot_name
    if len(found) > 1:
        layout.label(text=f"Saves {found[0].collection.name}", icon="OUTLINER_COLLECTION", translate=False)


def _draw_state(column: UILayout, name: str, slot: Row) -> None:
    source = slot.source if slot.has_file else f"{name}: {slot.source}"
    column.label(
        text=source, icon="FILE" if slot.has_file else widgets.KIND_ICONS[slot.kind], translate=False
    )
    if slot.kind == "model" and slot.state != "empty":
        column.label(text=_verdict(slot), icon=widgets.ICONS[slot.state], translate=False)


def _draw_picture(layout: UILayout, slot: Row) -> None:
    portrait = previews.icon(slot.pictures.get("thumbnail"))
    box = layout.box() if portrait or slot.about else layout
    if portrait:
        row = box.row()
        row.template_icon(portrait, scale=5.5)
        if views := [icon for view in VIEWS if (icon := previews.icon(slot.pictures.get(view)))]:
            column = row.column()
            for icon in views:
                column.template_icon(icon, scale=2.6)
    if slot.about:
        widgets.paragraph(box, slot.about, "NONE", dim=True)


def _verdict(slot: Row) -> str:
    count = sum(finding.level == slot.state for finding in slot.findings)
    counted = f"{count} {slot.state}{'s' * (count > 1)}"
    state = {"unchecked": "Checking…", "ok": "Passed"}.get(slot.state, counted)
    return state + (f"  ·  {slot.entry['triangles']:,} triangles" if slot.entry.get("triangles") else "")


def _draw_finding(layout: UILayout, name: str, slot: Row, finding: Finding) -> None:
    column = widgets.finding(layout, finding)
    if finding.check.startswith("silhouette."):
        row = column.row()
        for view in [
            view for view, word in VIEWS.items() if f"{word} silhouette " in finding.message
        ] or VIEWS:
            if icon := previews.icon(slot.pictures.get(view)):
                row.template_icon(icon, scale=4)
    finding_buttons.draw_actions(column, name, slot, finding)


def _draw_earlier(layout: UILayout, name: str) -> None:
    kept = earlier_files(name)
    if kept and (body := _section(layout, "earlier", "Earlier Files")):
        _draw_restores(body, name, kept[:RECENT])
        if kept[RECENT:] and (body := _section(body, "older", "Older", closed=True)):
            _draw_restores(body, name, kept[RECENT:])


def _draw_restores(layout: UILayout, name: str, kept: list[tuple[str, str]]) -> None:
    column = layout.column(align=True)
    for folder, label in kept:
        button = column.operator("playset.restore_slot", text=label, icon="LOOP_BACK", translate=False)
        button.slot, button.earlier = name, folder


def _section(layout: Any, name: str, title: str, closed: bool = False) -> Any:
    header, body = layout.panel(f"playset_{name}", default_closed=closed)
    header.label(text=title)
    return body
