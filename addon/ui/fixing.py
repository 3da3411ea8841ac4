"""The buttons under a finding."""

from bpy.types import UILayout

from ..core.findings import Finding


def draw_actions(layout: UILayout, slot_name: str, finding: Finding) -> None:
    """Draws nothing for a finding that has no place and no mechanical fix."""
