"""Edit and Save to Slot."""

from bpy.types import UILayout


def draw_buttons(layout: UILayout, slot_name: str) -> None:
    """For a model slot."""
