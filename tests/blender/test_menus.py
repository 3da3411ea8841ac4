"""The code that draws is loaded late, so enabling the add-on does not show that it is there."""

from types import SimpleNamespace
from unittest.mock import MagicMock

import bpy
import pytest
from playset.addon.ui import menu, widgets

DRAWN = [cls for cls in menu.CLASSES if issubclass(cls, bpy.types.Menu | bpy.types.Panel)]


@pytest.mark.parametrize("cls", DRAWN, ids=lambda cls: cls.__name__)
def test_each_menu_and_panel_draws_buttons_that_exist(playset, cls, monkeypatch):
    monkeypatch.setattr(widgets, "paragraph", MagicMock())  # it measures a region
    layout = MagicMock()
    layout.panel.return_value = MagicMock(), MagicMock()
    cls.draw(SimpleNamespace(layout=layout), bpy.context)
    assert layout.mock_calls
    for name, arguments, _ in layout.mock_calls:
        if name.rpartition(".")[2] == "operator":
            assert arguments[0].removeprefix("playset.") in dir(playset)
        elif name == "menu":
            assert hasattr(bpy.types, arguments[0])
