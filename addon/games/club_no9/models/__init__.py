"""The club's built-in models and its level. Builders are imported only when they are wanted."""

from __future__ import annotations

from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ....core.model import Model
    from ....slots.spec import Spec


def build(spec: Spec, inputs: dict[str, Path]) -> Model:
    """The built-in model of a slot. `inputs` holds the artist's picture of wood, if there is one."""
    if spec.name == "room":
        return import_module(".room", __name__).build()
    if spec.name == "revolver":
        return import_module(".bar.revolver", __name__).build()
    if spec.name in ("dice-cup", "die"):
        dice = import_module(".bar.dice", __name__)
        return dice.die() if spec.name == "die" else dice.cup()
    if spec.name in ("whisky-bottle", "whisky-glass"):
        whisky = import_module(".bar.whisky", __name__)
        return whisky.bottle() if spec.name == "whisky-bottle" else whisky.glass()
    if spec.name in ("dartboard", "dart", "dart-cabinet"):
        return import_module(".bar.darts", __name__).build(spec.name)
    if spec.name == "cue":
        return import_module(".cue", __name__).build(inputs.get("wood"))
    return import_module(".tables", __name__).build(spec.name.removesuffix("-table"), inputs.get("wood"))


def measure(room: Model) -> dict[str, object]:
    return {"furniture": import_module(".floor_plan", __name__).furniture(room)}


def world(seed: int, asset: Callable[[str], Model]) -> Model:
    """The room with its tables. `asset` gives the fitted model of a slot."""
    return import_module(".level", __name__).build(seed, asset)
