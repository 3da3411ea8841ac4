"""The buttons under a finding: one that selects what it is about, and those that mend it."""

import json
from typing import Any

from bpy.types import UILayout

from ..core.findings import Finding
from .copies import copies_of
from .session import listing
from .shelves import Row

_TURN_ICONS = {"Left": "LOOP_BACK", "Round": "FILE_REFRESH", "Right": "LOOP_FORWARDS"}
_KEY_ICONS = {"drop": "CHECKMARK", "reduce": "MOD_DECIM", "auto_rig": "ARMATURE_DATA"}


def draw_actions(layout: UILayout, slot_name: str, row: Row, finding: Finding) -> None:
    """Draws nothing for a finding that has no place and no mechanical fix."""
    # A sidecar corrects an artist's file, never a built-in model.
    remedy = finding.remedy if row.entry.get("origin", {}).get("kind") == "file" else None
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
    label, key, choices = remedy["label"], remedy["key"], remedy["choices"]
    if not choices:
        for to, icon in (("cursor", "PIVOT_CURSOR"), ("selection", "VERTEXSEL")):
            _button(layout, "place_socket", f"Move to {to.title()}", icon, slot=slot, key=key, to=to)
    elif key.startswith("clips."):
        _button(layout, "choose_fix", f"{label}…", "ACTION", slot=slot, remedy=json.dumps(remedy))
    else:
        for way, value in choices.items():
            icon = _TURN_ICONS.get(way) or _KEY_ICONS.get(key, "NONE")
            fix_button(layout, slot, key, value, f"{label} {way}".strip(), icon)


def fix_button(layout: UILayout, slot: str, key: str, value: Any, text: str, icon: str = "NONE") -> None:
    _button(layout, "fix", text, icon, slot=slot, key=key, value=json.dumps(value, ensure_ascii=False))


def _button(layout: UILayout, operator: str, text: str, icon: Any, **arguments: str) -> None:
    button = layout.operator(f"playset.{operator}", text=text, icon=icon, translate=False)
    for name, value in arguments.items():
        setattr(button, name, value)
