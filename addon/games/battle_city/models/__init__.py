"""The tank game's built-in models and its level. Builders are imported only when they are wanted."""

from __future__ import annotations

from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ....core.model import Model
    from ....slots.spec import Spec


def build(spec: Spec, inputs: dict[str, Path]) -> Model:
    """The built-in model of a slot."""
    if spec.name.startswith("environment-"):
        return import_module(".scenery", __name__).build(spec)
    if spec.name.startswith("pickup-"):
        return import_module(".pickups", __name__).build(spec.name)
    return import_module(f".{spec.name}", __name__).build()


def world(seed: int, asset: Callable[[str], Model]) -> Model:
    """A whole stage, without tanks. `asset` gives the fitted model of a slot."""
    return import_module(".level", __name__).build(seed, asset)
