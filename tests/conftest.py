"""Shared by every test."""

import os
from pathlib import Path

import pytest
from hypothesis import settings

ROOT = Path(__file__).resolve().parents[1]

settings.register_profile("quick", max_examples=40, deadline=None, derandomize=True, database=None)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def shared():
    """Real artists' files and stages, which are not part of the project."""
    if not (folder := ROOT.parent / "shared").is_dir():
        pytest.skip("there is no ../shared folder")
    return folder


@pytest.fixture(scope="module")
def assets(request, tmp_path_factory):
    """The built-in models of the test module's GAME."""
    from playset.addon.play.assets import Assets

    return Assets(request.module.GAME, tmp_path_factory.mktemp("no_slots")).wait()


@pytest.fixture(scope="module")
def stage():
    """In an empty file, and on show."""
    import bpy
    from playset.addon.play.stage.stage import Stage

    bpy.ops.wm.read_factory_settings(use_empty=True)
    made = Stage("Test")
    bpy.context.window.scene = made.scene
    yield made
    made.close()


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    """The exports of one default build, shared by parallel test processes. Read it, never change it."""
    from playset.pipeline.cli import main

    base = tmp_path_factory.getbasetemp()
    base = base.parent if os.environ.get("PYTEST_XDIST_WORKER") else base
    (base / "no_slots").mkdir(exist_ok=True)
    assert main(["build", "--slots", str(base / "no_slots"), "--out", str(base / "built")]) == 0
    return base / "built"
