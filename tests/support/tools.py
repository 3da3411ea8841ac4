"""What a test does when a program that it needs is missing."""

import os

import pytest


def need(name, found):
    """Returns `found`. If that is falsy the test skips, or fails in CI, which must have every tool."""
    if found:
        return found
    if os.environ.get("CI"):
        pytest.fail(f"{name} is missing, and CI must have it", pytrace=False)
    pytest.skip(f"needs {name}")
