"""What a test does when a program that it needs is missing."""

import os
import shutil

import pytest


def need(name, found):
    """Returns `found`. If that is falsy the test skips, or fails in CI, which must have every tool."""
    if found:
        return found
    if os.environ.get("CI"):
        pytest.fail(f"{name} is missing, and CI must have it", pytrace=False)
    pytest.skip(f"needs {name}")


def need_sound():
    """Blender's audio module, which its 4.2 wheel lacks."""
    from playset.addon.play.sound.files import audio

    return need("a Blender built with sound", audio())


def blender():
    """A real Blender's executable: PLAYSET_BLENDER, or else the one on PATH."""
    name = os.environ.get("PLAYSET_BLENDER", "blender")
    return need("Blender (on PATH, or named by PLAYSET_BLENDER)", shutil.which(name))
