"""The artillery game's built-in models and its island. Builders are imported only when they are wanted."""

from __future__ import annotations

from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ....core.model import Model
    from ....slots.spec import Spec


def build(spec: Spec, inputs: dict[str, Path]) -> Model:
    """The built-in model of a slot: `jade-cannon` is jade.py's `cannon()`, and `rock` rock.py's `build()`."""
    module, _, part = spec.name.partition("-")
    return getattr(import_module(f".{module}", __name__), part or "build")()


def world(seed: int, asset: Callable[[str], Model]) -> Model:
    """A whole island, without tanks. `asset` gives the fitted model of a slot."""
    return import_module(".level", __name__).build(seed, asset)
