"""`blender -b -P pipeline/build.py`, in a Blender that has never seen Playset."""

import json
import os
import subprocess
from pathlib import Path

import pytest
from support.tools import blender

pytestmark = pytest.mark.install

SCRIPT = Path(__file__).parents[2] / "pipeline/build.py"


def build(folder, *arguments):
    return subprocess.run(
        [blender(), "-b", "--factory-startup", "-P", SCRIPT, "--", *arguments],
        cwd=folder,
        env=os.environ | {"BLENDER_USER_RESOURCES": str(folder / "profile")},
        capture_output=True,
        text=True,
        timeout=300,
    )


def test_it_exports_what_it_can_and_its_exit_status_tells(slots, tmp_path):
    (slots / "crate.obj").write_text(
        "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n"
    )
    (slots / "hero.glb").touch()
    done = build(tmp_path, "mine/crate")
    assert done.returncode == 0, done.stdout + done.stderr
    assert (
        json.loads((tmp_path / "exports/manifest.json").read_bytes())["assets"]["mine/crate"]["triangles"]
        == 4
    )

    refused = build(tmp_path, "mine/hero")
    assert refused.returncode == 1
    assert "hero.glb is empty" in refused.stdout + refused.stderr
    assert "Traceback" not in refused.stdout + refused.stderr
    assert build(tmp_path, "--no-such-option").returncode == 2
