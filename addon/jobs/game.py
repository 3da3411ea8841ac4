"""What the build knows of a built-in game."""

from dataclasses import dataclass
from pathlib import Path

from ..core.files import ROOT

WORLD = "world"


@dataclass(frozen=True)
class Game:
    """Its package has a `models` module with `build(spec, inputs)` and `world(seed, asset)`."""

    id: str
    title: str
    package: str
    world_slots: tuple[str, ...] = ()  # the slots that its level is made of

    @property
    def module(self) -> str:
        """From Playset's root, whose own name depends on how it was installed."""
        return "addon." + self.package.rpartition(".addon.")[2]

    @property
    def code_folder(self) -> Path:
        return ROOT.joinpath(*self.module.split("."))

    @property
    def sheet(self) -> Path:
        return ROOT / "asset_slots" / self.id / "slots.toml"
