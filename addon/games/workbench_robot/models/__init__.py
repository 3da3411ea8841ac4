"""Workbench Robot's built-in models and its level. Builders are imported only when they are wanted."""

from __future__ import annotations

from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ....core.model import Model
    from ....slots.spec import Spec


def build(spec: Spec, inputs: dict[str, Path]) -> Model:
    """The built-in model of a slot. None of them is made from an artist's file, so `inputs` is empty."""
    if spec.name == "robot":
        return import_module(".robot", __name__).build()
    from . import catalogue

    return catalogue.build(spec)


def world(seed: int, asset: Callable[[str], Model]) -> Model:
    """The bench with its things in their starting places. `asset` gives the fitted model of a slot."""
    from . import level

    return level.build(seed, asset)
