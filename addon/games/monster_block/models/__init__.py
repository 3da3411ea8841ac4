"""Monster Block's built-in models and its level. Builders are imported only when they are wanted."""

from __future__ import annotations

from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ....core.model import Model
    from ....slots.spec import Spec

MONSTERS = ("munch", "bongo", "bolt")


def build(spec: Spec, inputs: dict[str, Path]) -> Model:
    """The built-in model of a slot or variant. `inputs` holds the file of each filled slot in `spec.uses`."""
    if spec.name in MONSTERS:
        return import_module(f".{spec.name}", __name__).build()
    from . import catalogue

    return catalogue.build(spec, inputs)


def world(seed: int, asset: Callable[[str], Model]) -> Model:
    """The whole city, without a monster. `asset` gives the fitted model of a slot or variant."""
    from . import level

    return level.build(seed, asset)
