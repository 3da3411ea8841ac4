"""These tests run with Blender as a module, and inside a real Blender through pytest-blender."""

import bpy
import pytest
from support.window import Profile

SHEET = """
[hero]
[crate]
triangles = 100
[logo]
kind = "image"
"""


@pytest.fixture
def slots(tmp_path):
    """The folder of a user's own game, "mine", beside where tests save their .blend."""
    folder = tmp_path / "asset_slots" / "mine"
    folder.mkdir(parents=True)
    (folder / "slots.toml").write_text(SHEET)
    return folder


@pytest.fixture
def playset(tmp_path, slots):
    """Playset's operators, in a saved file that holds Blender's cube."""
    import addon_utils

    def fail(error):
        raise error

    bpy.ops.wm.read_homefile(use_factory_startup=True)
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "work.blend"))
    addon_utils.enable("playset", default_set=True, handle_error=fail)
    yield bpy.ops.playset
    addon_utils.disable("playset", default_set=True, handle_error=fail)
    bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)


@pytest.fixture(scope="session")
def profile(tmp_path_factory):
    return Profile(tmp_path_factory.mktemp("profile"))
