"""What the build knows of a built-in game."""

import importlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from types import ModuleType

from ..core.files import ROOT

WORLD = "world"


@dataclass(frozen=True)
class Game:
    """Its package has a `models` module with `build(spec, inputs)` and `world(seed, asset)`."""

    id: str
    title: str
    package: str
    world_slots: tuple[str, ...] = ()  # the slots that its level is made of
    actions: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # with their default keys
    measured: tuple[str, ...] = ()  # slots whose artist's model its `models.measure(model)` says more of

    def load(self, module: str) -> ModuleType:
        """One of its modules, such as "sim.rules". None is imported until it is needed."""
        return importlib.import_module(f"{self.package}.{module}")

    @property
    def module(self) -> str:
        """From Playset's root, whose own name depends on how it was installed."""
        return "addon." + self.package.rpartition(".addon.")[2]

    @cached_property
    def code_folder(self) -> Path:
        return ROOT.joinpath(*self.module.split("."))

    @property
    def sheet(self) -> Path:
        return ROOT / "asset_slots" / self.id / "slots.toml"
