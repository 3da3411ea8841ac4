"""`playset play` finds a Blender, or says why it cannot."""

import sys

import pytest
from playset.pipeline import launching
from playset.pipeline.cli import main

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the stand-in Blenders are shell scripts")


def stand_in(folder, version):
    folder.mkdir()
    path = folder / "blender"
    path.write_text(f'#!/bin/sh\necho "Blender {version}"\necho "$@" > "$0.arguments"\n')
    path.chmod(0o755)
    return path


def test_an_old_blender_is_passed_over_unless_it_was_named(tmp_path, monkeypatch, capsys):
    old, new = stand_in(tmp_path / "old", "3.4.1"), stand_in(tmp_path / "new one", "4.10.0 LTS")
    monkeypatch.setenv("PATH", str(old.parent))
    monkeypatch.setenv("DISPLAY", "unused")
    monkeypatch.delenv("PLAYSET_BLENDER", raising=False)
    monkeypatch.setattr(launching, "_usual_places", lambda: [new])
    assert main(["play", "monster_block", "--watch"]) == 0
    arguments = new.with_suffix(".arguments").read_text()
    assert "--factory-startup" in arguments and '"watch": true' in arguments

    assert main(["play", "monster_block", "--blender", str(old.parent)]) == 1
    assert f"{old} is Blender 3.4." in capsys.readouterr().err
    monkeypatch.setenv("PLAYSET_BLENDER", str(tmp_path / "none"))
    assert main(["play", "monster_block"]) == 1
    assert "There is no program" in capsys.readouterr().err
    assert main(["play", "chess"]) == 2
